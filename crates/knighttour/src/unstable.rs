//! What the project's own command, page and Python package need beyond the public interface. Nothing here is promised to last.

use crate::error::Error;
pub use crate::files::{Draft, destination, links, would_replace};
pub use crate::jobs::{FolderCount, best_in_rounds, is_narrow, measured};
use crate::model::{Move, Problem, Reason, Spelling, Square};
use crate::notation::Source;
pub use crate::puzzle::unsolved;
use crate::verify::{Naming, Verdict};

/// Whether the problem is one row of vertices with edges, and no board.
pub fn is_graph(problem: &Problem) -> bool {
    problem.movement.is_graph(problem.board)
}

/// Whether the board has rows and columns to add a tour's numbers along, as a box and a graph have not.
pub fn has_sums(problem: &Problem) -> bool {
    problem.layers() == 1 && !is_graph(problem)
}

/// Whether a tour that leaves squares out might escape a reason, as none escapes a fact that cannot be met.
pub fn may_have_shorter_tour(reason: &Reason) -> bool {
    !reason.holds_for_any_length()
}

/// Whether the squares are easy to find by names such as c5.
pub fn has_lettered_files(problem: &Problem) -> bool {
    problem.has_lettered_files()
}

/// The same problem, whose messages name squares as in chess if it has lettered files.
pub fn with_plain_names(mut problem: Problem) -> Problem {
    if problem.has_lettered_files() {
        problem.spelling = Spelling::chess(problem.rows());
    }
    problem
}

/// Where the piece may go from a square.
pub fn targets(problem: &Problem, from: Square) -> Vec<Square> {
    if problem.has_square(from) { problem.targets(from).collect() } else { Vec::new() }
}

/// Refuses a path that the piece cannot walk, as [`advise`](crate::advise) does.
pub fn check_path(problem: &Problem, path: &[Square]) -> Result<(), Error> {
    crate::jobs::check_path(problem, path)
}

/// The unvisited squares that are a move from the end of a path, each with its number of moves to unvisited squares.
pub fn ways_on(problem: &Problem, path: &[Square]) -> Vec<(Square, usize)> {
    crate::jobs::ways_on(problem, path)
}

/// If a move can be made only across a join of the surface, the rows and columns of its leap from each end.
#[cfg(feature = "draw")]
pub fn leap_across_join(problem: &Problem, step: Move) -> Option<[[i32; 2]; 2]> {
    crate::draw::across_join(problem, step)
}

/// The moves of what was judged, and the numbers in its squares if it is a grid. They may be off the board.
pub fn trace(verdict: &Verdict) -> (&[Move], &[(u64, Square)]) {
    (&verdict.trace.steps, &verdict.trace.numbers)
}

/// The number of the first row and column in a verdict's sentences; none if they name squares as in chess.
pub fn first_of_axes(verdict: &Verdict) -> Option<i32> {
    match verdict.naming {
        Naming::Algebraic => None,
        Naming::Pair { first: 0 } => Some(0),
        _ => Some(1),
    }
}

/// The text in which an error's line and column are counted.
pub fn text(source: &Source) -> Result<&str, Error> {
    source.check_is_text().map(|()| source.text.as_str())
}
