//! The jobs that take more than one engine. Engines do not import each other; they meet here.

mod count;
mod draw;
mod list;
mod symmetric;

use std::io::Write;

pub use count::{Count, CountOptions, count};
pub use draw::draw;
pub use list::{Tours, list};
pub use symmetric::construct_symmetric;

use crate::construct::{Construction, construct};
use crate::error::Error;
use crate::model::{Outcome, Problem};
use crate::notation::{Format, write_outcome, write_walk};
use crate::options::{Control, Options};

/// Up to this size a plain board without a tour gets the solver's reason, which points at squares.
/// Beyond it, the theorem answers at once.
const LARGEST_SEARCHED_REFUTATION: u64 = 100_000;

/// Finds a tour, or proves that there is none. The tour is verified before it is returned.
///
/// A plain board without a seed is constructed, and anything else is searched. The board may have
/// at most 10^8 squares; [`construct`] has no such limit.
///
/// ```
/// use knighttour::{Options, Outcome, Problem, solve};
///
/// let Outcome::NoTour(reason) = solve(&Problem::new(7, 7)?, &Options::new())? else { panic!() };
/// assert_eq!(reason.figures(), [("light", 24), ("dark", 25)]);
/// # Ok::<(), knighttour::Error>(())
/// ```
pub fn solve(problem: &Problem, options: &Options) -> Result<Outcome, Error> {
    solve_under(problem, options.seed, &options.start())
}

fn is_constructed(problem: &Problem, seed: Option<u64>) -> bool {
    problem.is_plain() && seed.is_none()
}

fn solve_under(problem: &Problem, seed: Option<u64>, control: &Control) -> Result<Outcome, Error> {
    if is_constructed(problem, seed) {
        match construct(problem)? {
            Outcome::Tour(construction) => {
                control.report("construct", problem.board.held_area()?, "squares");
                return Outcome::or_stopped(construction.gather(control).map(Outcome::Tour));
            }
            Outcome::NoTour(reason) if problem.board.area() > LARGEST_SEARCHED_REFUTATION => {
                return Ok(Outcome::NoTour(reason));
            }
            _ => {}
        }
    }
    crate::solve::search(problem, seed.unwrap_or(0), control)
}

impl Construction {
    /// Streams the tour in constant memory, checking each move. An error from `out` stops it.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> Result<(), Error> {
        write_walk(self, format, false, out)
    }
}

impl Outcome<Construction> {
    /// As for the outcome of [`solve`], but streamed.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> Result<(), Error> {
        write_outcome(self, format, out)
    }
}
