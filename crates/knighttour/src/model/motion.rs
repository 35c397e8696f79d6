//! The turns and reflections of a rectangle or a box, as maps of its squares, and which of them keep a problem.

use std::sync::Arc;

use super::{Move, Problem, Square, Symmetry};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Motion {
    /// The index that each index goes to. A hole stays.
    pub images: Arc<[u32]>,
    /// It takes a move from A to B to the one from B's image to A's, and so swaps the ends of an open tour.
    pub reverses: bool,
}

impl Motion {
    /// The map that `image` describes; or else a square whose image is none.
    pub fn new(problem: &Problem, present: &[bool], image: impl Fn(Square) -> Square) -> Result<Self, Square> {
        let board = problem.board;
        let index = |(square, &is_present): (Square, &bool)| match image(square) {
            _ if !is_present => Ok(board.index(square) as u32),
            image if board.contains(image) && present[board.index(image)] => Ok(board.index(image) as u32),
            _ => Err(square),
        };
        Ok(Self { images: board.squares().zip(present).map(index).collect::<Result<_, _>>()?, reverses: false })
    }

    pub fn of_symmetry(problem: &Problem, present: &[bool], symmetry: Symmetry) -> Result<Self, Square> {
        Self::new(problem, present, |square| symmetry.image(problem.board, square))
    }

    #[must_use]
    pub fn reversing(&self, reverses: bool) -> Self {
        Self { images: Arc::clone(&self.images), reverses }
    }

    #[inline]
    pub fn of(&self, index: u32) -> u32 {
        self.images[index as usize]
    }

    pub fn is_identity(&self) -> bool {
        (0..).zip(&*self.images).all(|(index, &image)| index == image)
    }

    /// A square that is off the board stays.
    pub fn square(&self, problem: &Problem, square: Square) -> Square {
        let board = problem.board;
        if board.contains(square) { board.square(self.images[board.index(square)] as usize) } else { square }
    }

    pub fn step(&self, problem: &Problem, step: Move) -> Move {
        let image = Move::new(self.square(problem, step.from), self.square(problem, step.to));
        if self.reverses { image.reversed() } else { image }
    }

    /// Whether it takes each fact of a problem to one, and so each tour to one. `given` is sorted.
    fn keeps(&self, problem: &Problem, given: &[Move], own: Option<&Self>) -> bool {
        let Problem {
            board,
            movement: _,
            holes: _,
            given: _,
            forbidden: _,
            open: _,
            start: _,
            end: _,
            clues,
            symmetry: _,
            sources: _,
            spelling: _,
        } = problem;
        let mut ends = if clues.is_empty() { problem.fixed_ends() } else { [problem.start, problem.end] };
        let moved_ends = ends.map(|end| end.map(|end| self.square(problem, end)));
        ends.rotate_left(usize::from(self.reverses));
        let is_move = |step: Move| problem.targets(step.from).any(|to| to == step.to);
        let keeps_moves =
            |from: Square| problem.targets(from).all(|to| is_move(self.step(problem, Move::new(from, to))));
        // A tour with some symmetry becomes one with the same, if this commutes with it or turns it round.
        let keeps_own = |own: &Self| {
            let indices = || 0..self.images.len() as u32;
            indices().all(|index| self.of(own.of(index)) == own.of(self.of(index)))
                || indices().all(|index| own.of(self.of(own.of(index))) == self.of(index))
        };
        ends == moved_ends
            && clues.iter().all(|clue| !self.reverses && self.square(problem, clue.square) == clue.square)
            && given.iter().all(|&step| given.binary_search(&self.step(problem, step)).is_ok())
            && own.is_none_or(keeps_own)
            && board.squares().filter(|&square| problem.has_square(square)).all(keeps_moves)
    }
}

impl Problem {
    /// The different maps of the squares, by a turn or a reflection of the rectangle or box, that take tours to tours.
    /// The identity is the first. Where direction is ignored, they may take a tour to the reverse of one.
    pub(crate) fn motions(&self, directed: bool) -> Vec<Motion> {
        const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        let (present, mut given) = (self.presence(), self.given_moves().collect::<Vec<_>>());
        given.sort_unstable();
        let own = self.symmetry.and_then(|symmetry| Motion::of_symmetry(self, &present, symmetry).ok());
        let sides =
            [self.movement.layers, self.movement.height(self.board), self.board.columns].map(|side| side as i32);
        let mut motions: Vec<Motion> = Vec::new();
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
                if let Ok(motion) = Motion::new(self, &present, image)
                    && motions.iter().all(|known| known.images != motion.images)
                {
                    let mut ways =
                        [false, true].into_iter().take(2 - usize::from(directed)).map(|way| motion.reversing(way));
                    motions
                        .extend(ways.find(|motion| motion.is_identity() || motion.keeps(self, &given, own.as_ref())));
                }
            }
        }
        motions
    }
}
