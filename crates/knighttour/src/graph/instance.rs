//! A problem as the engines take it: checked for impossible or clashing given moves, impossible ends and the count of
//! colours, and with its kind of edges and its direction decided.

use super::colouring::Colouring;
use super::given::GivenMoves;
use super::{Direction, Table};
use crate::model::{Cause, EndPlace, Ends, Move, Problem, Reason, Square, Tour};
use crate::options::{Control, Stopped};

/// Evaluates an expression in which a name stands for the kind of [`Edges`](super::Edges) that an instance has. The
/// engines are generic over that, and this is the one place that chooses.
macro_rules! with_edges {
    ($instance:expr, $kind:ident => $body:expr) => {
        if $instance.table.is_some() {
            type $kind = $crate::graph::Table;
            $body
        } else {
            type $kind = $crate::graph::Strides;
            $body
        }
    };
}
pub(crate) use with_edges;

/// A problem without clues that has passed those checks. [`Graph`](super::Graph)s are built from it.
pub(crate) struct Instance<'a> {
    pub problem: &'a Problem,
    /// Whether each index is a square to visit.
    pub present: Vec<bool>,
    pub given: GivenMoves,
    /// The edges, unless they are [`Strides`](super::Strides).
    pub table: Option<Table>,
    pub colouring: Option<Colouring>,
    pub direction: Direction,
}

/// The faults that need no look at the board as a whole. It must fit in memory.
pub(crate) fn contradiction(problem: &Problem) -> Option<Reason> {
    check_facts(problem, &problem.presence()).err().map(|reason| reason.about(problem, None))
}

fn check_facts(problem: &Problem, present: &[bool]) -> Result<GivenMoves, Reason> {
    let (given, squares) = (GivenMoves::check(problem, present)?, problem.square_count());
    if squares < if problem.open { 1 } else { 3 } {
        return Err(Cause::TooFewSquares { squares }.into());
    }
    let is_move = |step: Move| problem.moves_from(step.from).contains(&step.to);
    if let Some(edge) = problem.given_edges().find(|&edge| !is_move(edge) && !is_move(edge.reversed())) {
        return Err(Cause::BadEdge { edge, crowded: None }.into());
    }
    let waypoints = problem.waypoints().map(|square| (Some(square), "waypoint"));
    for (square, role) in [(problem.start, "start"), (problem.end, "end")].into_iter().chain(waypoints) {
        if let Some(square) = square.filter(|&square| !problem.has_square(square)) {
            return Err(Cause::MissingEnd { square, role, board: problem.board }.into());
        }
    }
    match problem.start {
        Some(square) if problem.start == problem.end && squares > 1 => Err(Cause::SameEnds { square }.into()),
        _ => Ok(given),
    }
}

impl<'a> Instance<'a> {
    /// Gives the reason if one of the checks fails. The graph must fit in memory.
    pub fn compile(problem: &'a Problem, control: &Control) -> Result<Result<Self, Reason>, Stopped> {
        let present = problem.presence();
        let given = match check_facts(problem, &present) {
            Ok(given) => given,
            Err(reason) => return Ok(Err(reason.about(problem, None))),
        };
        let (colouring, table) = match problem.lone_leaper() {
            Some(leaper) => (Colouring::of_leaper(problem, &present, leaper).map(Some), None),
            None => {
                let table = Table::bare(problem, control)?;
                (Colouring::of_table(problem, &present, &table, control)?, Some(table))
            }
        };
        Ok(colouring.map_err(|reason| reason.about(problem, None)).map(|colouring| {
            let direction = Direction::of(problem, &given, colouring.as_ref());
            Self { problem, present, given, table, colouring, direction }
        }))
    }

    /// Puts a reason that was found from this instance into the problem's terms.
    pub fn tell(&self, reason: Reason) -> Reason {
        let (problem, colouring) = (self.problem, self.colouring.as_ref());
        let places = [0, 1].map(|end| match (problem.fixed_ends()[end], colouring) {
            (Some(square), _) => EndPlace::Square(square),
            (None, Some(colouring)) => EndPlace::Kind(colouring.end_sides[end] != colouring.is_swapped),
            (None, None) => EndPlace::Anywhere,
        });
        let mentions_ends = problem.open && reason.weights().is_empty();
        reason.about(problem, mentions_ends.then(|| Ends { census: colouring.map(|each| each.census), places }))
    }

    /// Gives `found` each index where the first or the second end of an open tour may lie.
    #[inline]
    pub fn for_each_possible_end(&self, which: usize, mut found: impl FnMut(usize)) {
        let board = self.problem.board;
        if let Some(square) = self.problem.fixed_ends()[which] {
            found(board.index(square));
        } else if self.problem.open {
            for (row, line) in (0..).zip(self.present.chunks(board.columns as usize)) {
                for column in (0..line.len()).filter(|&column| line[column]) {
                    let square = Square::new(row + 1, column as i32 + 1);
                    if self.colouring.as_ref().is_none_or(|each| each.side(board, square) == each.end_sides[which]) {
                        found(row as usize * line.len() + column);
                    }
                }
            }
        }
    }

    /// The tour of a board with one square, which needs no graph.
    pub fn lone_square(&self) -> Option<Tour> {
        let index = (self.problem.square_count() == 1).then(|| self.present.iter().position(|&present| present))??;
        Some(self.problem.tour(vec![index as u32]))
    }
}

impl Instance<'_> {
    /// Whether a tour that joins these two squares may do so in this direction.
    pub fn permits(&self, step: Move) -> bool {
        !self.problem.bars(step) && !self.given.contains(self.problem, step.reversed())
    }

    /// Turns a tour that ignores direction the way in which fewer of its moves are wrong, if its ends allow.
    pub fn turn_to_fit(&self, tour: &mut Tour) {
        let lead = |step: Move| i64::from(self.permits(step)) - i64::from(self.permits(step.reversed()));
        if !self.problem.has_fixed_end() && tour.moves().map(lead).sum::<i64>() < 0 {
            tour.reverse();
        }
    }
}
