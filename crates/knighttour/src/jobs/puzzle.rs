//! Making puzzles on a board, or on as much of it as a text needs.

use super::best::best;
use crate::error::Error;
use crate::model::{Goal, Outcome, Problem, Puzzle};
use crate::options::Options;
use crate::puzzle::{Maker, PuzzleOptions, no_room_for, parts};

/// Makes puzzles on the board of a problem, which may have 10,000 squares. The seed of `options` decides which.
///
/// Each has exactly one solution, and keeps any clues that the problem has. It is an error if the board does not seem
/// to have so many puzzles of the grade.
///
/// ```
/// use knighttour::{CountOptions, Difficulty, Options, Problem, PuzzleOptions, count, puzzle};
///
/// let (board, options) = (Problem::parse("size(6). puzzle(hidato).")?, Options::new());
/// let made = puzzle(&board, &PuzzleOptions::new().difficulty(Difficulty::Hard), &options)?.tour().expect("6x6 has tours");
/// assert_eq!(count(&Problem::parse(made[0].to_string())?, &CountOptions::new(), &options)?.to_u128(), Some(1));
/// # Ok::<(), knighttour::Error>(())
/// ```
pub fn puzzle(problem: &Problem, what: &PuzzleOptions, options: &Options) -> Result<Outcome<Vec<Puzzle>>, Error> {
    let (seed, control) = (options.seed.unwrap_or(0), options.start());
    Maker::check(problem).and_then(|()| what.shares())?;
    if what.text.is_some() && !(problem.clues.is_empty() && problem.waypoints.is_empty() && !problem.is_zip()) {
        return Err(Error::input("a puzzle with a text has neither clues nor a difficulty, and no waypoints"));
    }
    let reason = match &what.tour {
        Some(tour) => {
            let mut tour = tour.clone();
            tour.closed = !problem.open;
            if let Some(fault) = crate::verify::verify(problem, &tour)?.faults().first() {
                return Err(Error::input(format!("the chosen tour is no solution: {fault}")));
            }
            None
        }
        None if let Outcome::NoTour(reason) = crate::engine::search(problem, 0, &control)? => Some(reason),
        None => None,
    };
    let made = match (&what.text, reason) {
        (None, None) => Maker::new(problem, what, &control)?.with_clues(seed),
        (None, Some(reason)) => return Ok(Outcome::NoTour(reason)),
        (Some(text), None) => Maker::new(problem, what, &control)?.with_text(&parts(text, problem)?, seed),
        // A text may still fit along the longest path or cycle.
        (Some(text), Some(reason)) => {
            let Outcome::Tour(longest) = best(problem, Goal::MostSquares, options)? else {
                return Ok(Outcome::NoTour(reason));
            };
            let parts = parts(text, longest.problem()).map_err(|_| no_room_for(text, problem, longest.value()))?;
            Maker::new(longest.problem(), what, &control)?.with_text(&parts, seed)
        }
    };
    made.map(Outcome::Tour)
}
