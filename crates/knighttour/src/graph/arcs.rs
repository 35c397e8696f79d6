//! The moves of a problem as lists, in both directions. A square is known by its index on the board.

use super::Instance;
use crate::algorithms::adjacency::Lists;
use crate::model::{Board, Lines, Motion, Move, Problem};
use crate::options::{Control, Stopped};

/// No square, or no step.
pub(crate) const NONE: u32 = u32::MAX;
/// The two directions, as indices.
pub(crate) const FORWARD: usize = 0;
pub(crate) const BACK: usize = 1;

/// A given move is the only way to leave its square, and the only way to enter the next.
pub(crate) struct Arcs {
    pub near: [Lists; 2],
    /// Those that are no holes. There are as many steps.
    pub squares: Vec<u32>,
    pub area: usize,
    pub closed: bool,
    /// Where a given move leads from each square, and where one comes from.
    pub given: [Vec<u32>; 2],
    /// Every move can be made backwards too.
    pub is_two_way: bool,
    /// If there are any, one of them maps the tour onto itself. Only a complete search knows of that.
    pub motions: Vec<Motion>,
    /// The ends of each given edge. Likewise.
    pub edges: Vec<[u32; 2]>,
    /// In order, if any order of them would be wrong.
    pub waypoints: Vec<u32>,
    /// All moves, if none may cross another.
    pub lines: Option<Lines>,
    pub board: Board,
}

impl Arcs {
    /// The given moves and the waypoints must be possible, and must not clash. A symmetry that no tour can have is left out.
    pub fn new(problem: &Problem, control: &Control) -> Result<Self, Stopped> {
        let (board, area) = (problem.board, problem.board.area() as usize);
        let mut given = [vec![NONE; area], vec![NONE; area]];
        for [from, to] in problem.given_moves().map(|step| [step.from, step.to].map(|end| board.index(end))) {
            (given[FORWARD][from], given[BACK][to]) = (to as u32, from as u32);
        }
        let squares: Vec<u32> = (0..).zip(problem.presence()).filter(|each| each.1).map(|each| each.0).collect();
        let mut moves = Vec::with_capacity(8 * squares.len());
        for &from in &squares {
            control.check_at(from as usize)?;
            let is_open = |&to: &u32| {
                [NONE, to].contains(&given[FORWARD][from as usize]) && [NONE, from].contains(&given[BACK][to as usize])
            };
            let targets = problem.targets(board.square(from as usize)).map(|to| board.index(to) as u32);
            moves.extend(targets.filter(is_open).map(|to| (from, to)));
        }
        let near =
            [Lists::new(area, moves.iter().copied()), Lists::new(area, moves.iter().map(|&(from, to)| (to, from)))];
        let is_two_way = problem.given.is_empty() && !problem.has_one_way_move();
        let instance = problem.symmetry.map(|_| Instance::compile(problem, control)).transpose()?.and_then(Result::ok);
        let motions = instance.and_then(|instance| instance.symmetric_motions().ok()).unwrap_or_default();
        let edges = problem.given_edges().map(|edge| [edge.from, edge.to].map(|end| board.index(end) as u32)).collect();
        let waypoints =
            problem.waypoints().filter(|_| problem.has_ordered_waypoints()).map(|at| board.index(at) as u32).collect();
        let lines = problem.forbids_crossings().then(|| Lines::new(problem.edges().collect()));
        Ok(Self {
            near,
            squares,
            area,
            closed: !problem.open,
            given,
            is_two_way,
            motions,
            edges,
            waypoints,
            lines,
            board,
        })
    }

    /// Whether every tour along these arcs will do, so that segment exchange may be used.
    pub fn are_all_rules(&self) -> bool {
        self.motions.is_empty() && self.edges.is_empty() && self.waypoints.is_empty() && self.lines.is_none()
    }

    /// The pairs of squares, in both directions, whose moves may not be made together with this one.
    pub fn crossing(&self, ends: [u32; 2]) -> impl Iterator<Item = [u32; 2]> + '_ {
        let [from, to] = ends.map(|end| self.board.square(end as usize));
        let crossing = self
            .lines
            .iter()
            .flat_map(move |lines| lines.crossing(Move::new(from, to).undirected()).map(|place| lines.sorted[place]));
        let ends = crossing.map(|line| [line.from, line.to].map(|end| self.board.index(end) as u32));
        ends.flat_map(|[one, other]| [[one, other], [other, one]])
    }

    pub fn steps(&self) -> u32 {
        self.squares.len() as u32
    }

    #[inline]
    pub fn allows(&self, from: u32, to: u32) -> bool {
        self.near[FORWARD].of(from).contains(&to)
    }

    /// The step after or before another, if there is one. Steps count from 0.
    #[inline]
    pub fn beside(&self, step: u32, direction: usize) -> Option<u32> {
        let last = self.steps() - 1;
        match (direction, step) {
            (FORWARD, _) if step < last => Some(step + 1),
            (FORWARD, _) => self.closed.then_some(0),
            (_, 0) => self.closed.then_some(last),
            _ => Some(step - 1),
        }
    }
}
