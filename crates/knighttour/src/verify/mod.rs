//! The judge. It imports the model alone and shares no logic with the engines, so that it can
//! check them: it knows a leap by its two lengths, and a tour by walking it.

mod certifier;
mod legal;
mod moves;
mod sequence;
mod verdict;
mod weights;

pub(crate) use certifier::Certifier;
pub(crate) use legal::is_legal;
pub use verdict::{Fault, Verdict};
pub(crate) use verdict::{Flaw, Naming, Trace};
pub(crate) use weights::certify_weights;

use crate::error::Error;
use crate::model::{Board, Move, Problem, Route, Square, Tour};

/// A verdict keeps this many faults, and counts the rest.
const MOST_FAULTS: usize = 1000;

/// What is wrong with a route, before it is put into words.
#[derive(Default)]
pub(crate) struct Findings {
    flaws: Vec<Flaw>,
    count: u64,
}

impl Findings {
    #[cold]
    fn add(&mut self, flaw: Flaw) {
        self.count += 1;
        if self.flaws.len() < MOST_FAULTS {
            self.flaws.push(flaw);
        }
    }

    fn is_clean(&self) -> bool {
        self.count == 0
    }
}

/// Checks that `tour` is a tour of `problem`.
///
/// A closed tour may be listed from any square unless there are clues, and also answers an open problem.
pub fn verify(problem: &Problem, tour: &Tour) -> Result<Verdict, Error> {
    let route = Route::Squares { squares: tour.squares().collect(), closed: Some(tour.closed) };
    judge(problem.clone(), route, Some(tour.board), Naming::Pair { first: 1 }, false)
}

/// Turns an engine's mistake into an error, so that it is never given as an answer.
pub(crate) fn certify(problem: &Problem, tour: &Tour) -> Result<(), Error> {
    certify_until(problem, tour, |_| Ok(()))
}

/// The same for a long tour: `go_on` is given each step, and an error from it ends the check.
pub(crate) fn certify_until(
    problem: &Problem,
    tour: &Tour,
    go_on: impl Fn(usize) -> Result<(), Error>,
) -> Result<(), Error> {
    let (mut findings, mut stop) = (Findings::default(), Ok(()));
    let squares =
        tour.squares().enumerate().take_while(|&(step, _)| go_on(step).map_err(|error| stop = Err(error)).is_ok());
    sequence::check(problem, squares.map(|(_, square)| square), tour.closed, &mut findings);
    stop?;
    match findings.flaws.first() {
        Some(flaw) => Err(Error::internal(flaw.fault(problem, Naming::Pair { first: 1 }))),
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
    let mut findings = Findings::default();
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
                let good = tour.insert(Tour { board: problem.board, closed, indices });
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
        findings = Findings { flaws: vec![Flaw::WrongShape(shape)], count: 1 };
    }
    let numbers = if tour.is_none() { numbers } else { Vec::new() };
    Ok(Verdict::new(problem, tour, Trace { steps, numbers }, findings, naming))
}

/// The squares in the order of their numbers; or, if those skip or repeat, the steps that can be made out.
fn by_number(first: u64, cells: &mut [(u64, Square)], findings: &mut Findings) -> Result<Vec<Square>, Vec<Move>> {
    cells.sort_unstable();
    let mut expected = first;
    for same in cells.chunk_by(|one, other| one.0 == other.0) {
        let number = same[0].0;
        if number > expected {
            findings.add(Flaw::NumbersMissing { from: expected, to: number - 1 });
        }
        if same.len() > 1 {
            findings.add(Flaw::NumberRepeated { number, squares: same.iter().map(|cell| cell.1).collect() });
        }
        expected = number.saturating_add(1);
    }
    let last = (first + cells.len() as u64).saturating_sub(1);
    if !cells.is_empty() && expected <= last {
        findings.add(Flaw::NumbersMissing { from: expected, to: last });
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
