//! The turns and reflections that keep a problem.

use crate::constraints::CONSTRAINTS;
use crate::model::{Motion, Move, Problem, Square};

impl Problem {
    /// The different maps of the squares, by a turn or a reflection of the board, that take tours to tours.
    /// The identity is the first, and all that a graph has. Where direction is ignored, they may take a tour to the reverse of one.
    pub(crate) fn motions(&self, directed: bool) -> Vec<Motion> {
        let mut motions: Vec<Motion> = Vec::new();
        for motion in self.rigid_motions() {
            if motions.iter().all(|known| known.images != motion.images) {
                let mut ways =
                    [false, true].into_iter().take(2 - usize::from(directed)).map(|way| motion.reversing(way));
                motions.extend(ways.find(|motion| motion.is_identity() || (!self.is_graph() && keeps(motion, self))));
            }
        }
        motions
    }

    /// Those that keep the board's shape, from the identity on. Some may be the same map.
    fn rigid_motions(&self) -> Vec<Motion> {
        const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        let present = self.presence();
        if self.is_hexagonal() {
            return (0..12)
                .filter_map(|each| Motion::of_hexagons(self, &present, each / 2, each % 2 == 1).ok())
                .collect();
        }
        let (sides, mut motions) =
            ([self.layers(), self.height(), self.board.columns].map(|side| side as i32), Vec::new());
        for axes in ORDERS.into_iter().filter(|axes| axes.map(|axis| sides[axis]) == sides) {
            for flips in (0..8).filter(|flips| (0..3).all(|axis| flips >> axis & 1 == 0 || sides[axis] > 1)) {
                let image = |Square { row, column }: Square| {
                    let point = [(row - 1) / sides[1], (row - 1) % sides[1], column - 1];
                    let [layer, row, column] = [0, 1, 2].map(|axis| match flips >> axis & 1 {
                        0 => point[axes[axis]],
                        _ => sides[axis] - 1 - point[axes[axis]],
                    });
                    Square::new(layer * sides[1] + row + 1, column + 1)
                };
                motions.extend(Motion::new(self, &present, image));
            }
        }
        motions
    }
}

/// Whether a motion takes each tour of a problem to one.
fn keeps(motion: &Motion, problem: &Problem) -> bool {
    let is_move = |step: Move| problem.targets(step.from).any(|to| to == step.to);
    let keeps_moves = |from: Square| problem.targets(from).all(|to| is_move(motion.step(problem, Move::new(from, to))));
    CONSTRAINTS.iter().all(|constraint| constraint.is_kept_by(problem, motion))
        && problem.board.squares().filter(|&square| problem.has_square(square)).all(keeps_moves)
}
