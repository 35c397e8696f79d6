//! The judge. It shares no logic with the engines, so that it can check them: it knows a leap by its two lengths and a
//! tour by walking it, and then asks each constraint.

mod certifier;
mod moves;
mod sequence;
mod verdict;
mod weights;

pub(crate) use certifier::Certifier;
use verdict::Trace;
pub use verdict::Verdict;
pub(crate) use weights::certify_weights;

use crate::checks::{Fault, Findings, Naming, is_legal};
use crate::error::Error;
use crate::model::{Board, Move, Problem, Route, Square, Tour, listed};

/// Checks that `tour` is a tour of `problem`.
///
/// A closed tour may be listed from any square unless there are clues or sums, and also answers an open problem.
pub fn verify(problem: &Problem, tour: &Tour) -> Result<Verdict, Error> {
    let route = Route::Squares { squares: tour.squares().collect(), closed: Some(tour.closed) };
    judge(problem.clone(), route, Some(tour.board), Naming::Pair { first: 1 }, false)
}

/// Turns an engine's mistake into an error, so that it is never given as an answer.
pub(crate) fn certify(problem: &Problem, tour: &Tour) -> Result<(), Error> {
    certify_until(problem, tour, |_| Ok(()))
}

/// Whether a tour that an engine has made without regard to some rules obeys them all the same.
pub(crate) fn obeys(problem: &Problem, tour: &Tour) -> bool {
    certify(problem, tour).is_ok()
}

/// The same for a tour that may leave squares out.
pub(crate) fn obeys_in_part(problem: &Problem, tour: &Tour) -> bool {
    obeys(&problem.only_on(tour.squares()), tour)
}

/// The same for cycles and paths that must share no square, on a board without rules about its moves.
pub(crate) fn certify_strokes(problem: &Problem, strokes: &[Tour]) -> Result<(), Error> {
    let mut is_free = problem.presence();
    let mut is_sound = |stroke: &Tour| {
        stroke.indices.iter().all(|&index| std::mem::take(&mut is_free[index as usize]))
            && stroke.moves().all(|step| is_legal(problem, step))
    };
    if strokes.iter().all(&mut is_sound) { Ok(()) } else { Err(Error::internal("a stroke breaks the rules")) }
}

/// As [`certify`], for a long tour: `go_on` is given each step, and an error from it ends the check.
pub(crate) fn certify_until(
    problem: &Problem,
    tour: &Tour,
    go_on: impl Fn(usize) -> Result<(), Error>,
) -> Result<(), Error> {
    let (mut findings, mut stop) = (Findings::new(Naming::Pair { first: 1 }), Ok(()));
    let squares =
        tour.squares().enumerate().take_while(|&(step, _)| go_on(step).map_err(|error| stop = Err(error)).is_ok());
    sequence::check(problem, squares.map(|(_, square)| square), tour.closed, &mut findings);
    stop?;
    match findings.faults.first() {
        Some(fault) => Err(Error::internal(fault)),
        None if tour.closed == problem.open => {
            Err(Error::internal("it is open where it should be closed, or the reverse"))
        }
        None => Ok(()),
    }
}

/// Judges a route that was written for a board of `shape`, if it says. With `either`, the problem
/// is taken to be closed if the route is, and open if not.
pub(crate) fn judge(
    mut problem: Problem,
    route: Route<'_>,
    shape: Option<Board>,
    naming: Naming,
    either: bool,
) -> Result<Verdict, Error> {
    problem.held_board()?;
    let mut findings = Findings::new(naming);
    let mut numbers = Vec::new();
    let ordered = match route {
        Route::Squares { squares, closed } => Ok((squares, closed)),
        Route::Numbered(numbering) => {
            numbers = numbering.cells;
            by_number(numbering.first, &mut numbers, &mut findings).map(|squares| (squares, None))
        }
        Route::Moves(moves) => {
            moves::chain(&problem, moves, either, &mut findings).map(|(squares, closed)| (squares, Some(closed)))
        }
    };
    let (mut steps, mut tour) = (Vec::new(), None);
    let wrong_shape = shape.filter(|&shape| shape != problem.board);
    match ordered {
        Err(loose) => steps = loose,
        Ok((squares, claim)) => {
            let closes =
                sequence::closes(&problem, squares.len(), squares.last().copied().zip(squares.first().copied()));
            problem.open |= either && !claim.unwrap_or(closes);
            let closed = !problem.open || claim == Some(true);
            sequence::check(&problem, squares.iter().copied(), closed, &mut findings);
            if findings.is_clean() && wrong_shape.is_none() {
                let indices = squares.iter().map(|&square| problem.board.index(square) as u32).collect();
                let good = tour.insert(Tour { closed, ..problem.tour(indices) });
                if closed && let Some(start) = problem.start {
                    good.begin_at(start);
                }
            } else {
                let following = squares.iter().skip(1).chain(if closed { squares.first() } else { None });
                steps = squares.iter().zip(following).map(|(&from, &to)| Move::new(from, to)).collect();
            }
        }
    }
    if let Some(shape) = wrong_shape {
        let (board, order) =
            (problem.board, if shape.transposed() == problem.board { "; sizes give rows first" } else { "" });
        findings = Findings::new(naming);
        findings.add(|_| Fault::new(format!("the tour is of a {shape} board, but the problem's is {board}{order}")));
    }
    let numbers = if tour.is_none() { numbers } else { Vec::new() };
    Ok(Verdict::new(problem, tour, Trace { steps, numbers }, findings))
}

/// The verdict on a route that cannot even be followed.
pub(crate) fn reject(problem: Problem, naming: Naming, fault: String) -> Verdict {
    let mut findings = Findings::new(naming);
    findings.add(|_| Fault::new(fault));
    Verdict::new(problem, None, Trace { steps: Vec::new(), numbers: Vec::new() }, findings)
}

/// The squares in the order of their numbers; or, if those skip or repeat, the steps that can be made out.
fn by_number(first: u64, cells: &mut [(u64, Square)], findings: &mut Findings) -> Result<Vec<Square>, Vec<Move>> {
    cells.sort_unstable();
    let missing = |from: u64, to: u64| match from == to {
        true => Fault::new(format!("the number {from} is missing")),
        false => Fault::new(format!("the numbers {from} to {to} are missing")),
    };
    let mut expected = first;
    for same in cells.chunk_by(|one, other| one.0 == other.0) {
        let number = same[0].0;
        if number > expected {
            findings.add(|_| missing(expected, number - 1));
        }
        if same.len() > 1 {
            let (times, squares) = (same.len() as u64, same.iter().map(|cell| cell.1));
            findings.add(|_| {
                Fault::new(format!("the number {number} appears {times} times, at {}", listed(squares.clone(), times)))
                    .at(squares)
            });
        }
        expected = number.saturating_add(1);
    }
    let last = (first + cells.len() as u64).saturating_sub(1);
    if !cells.is_empty() && expected <= last {
        findings.add(|_| missing(expected, last));
    }
    if findings.is_clean() {
        return Ok(cells.iter().map(|cell| cell.1).collect());
    }
    Err(cells
        .windows(2)
        .filter(|pair| pair[1].0 - pair[0].0 == 1)
        .map(|pair| Move::new(pair[0].1, pair[1].1))
        .collect())
}

/// As [`certify`], for a cycle of a graph whose neighbours are a word of bits for each vertex.
pub(crate) fn certify_small(neighbours: &[u64], cycle: &[u32]) -> Result<(), Error> {
    let steps = cycle.iter().zip(cycle.iter().cycle().skip(1));
    let reached = steps.fold(0, |reached, (&from, &to)| reached | neighbours[from as usize] & 1 << to);
    let is_tour = cycle.len() >= 3 && cycle.len() == neighbours.len() && reached.count_ones() as usize == cycle.len();
    if is_tour { Ok(()) } else { Err(Error::internal("it is no Hamiltonian cycle")) }
}
