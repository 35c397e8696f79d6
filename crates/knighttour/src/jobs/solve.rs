//! The one place that chooses between constructing a tour and searching for one.

use std::io::Write;

use crate::construct::{Construction, construct};
use crate::error::Error;
use crate::model::{Outcome, Problem, Tour};
use crate::notation::{Format, write_outcome, write_walk};
use crate::options::{Control, Options};
use crate::puzzle::solved_by_rules;

/// Up to this size a plain board without a tour gets the solver's reason, which points at squares.
/// Beyond it, the theorem answers at once.
const LARGEST_SEARCHED_REFUTATION: u64 = 100_000;
/// A construction with more squares is streamed, and not held in memory to be verified whole.
pub(super) const LARGEST_HELD_CONSTRUCTION: u64 = 1 << 20;

/// The tour that [`solve_to_write`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Solution {
    /// It is in memory, and has been verified.
    Held(Tour),
    /// It is computed, and each move is checked, as it is written.
    Computed(Construction),
}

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

pub(super) fn solve_under(problem: &Problem, seed: Option<u64>, control: &Control) -> Result<Outcome, Error> {
    Ok(match construct_or_search(problem, seed, u64::MAX, control)? {
        Outcome::Tour(Solution::Held(tour)) => Outcome::Tour(tour),
        Outcome::Tour(Solution::Computed(tour)) => Outcome::Tour(tour.to_tour()?),
        Outcome::NoTour(reason) => Outcome::NoTour(reason),
    })
}

/// As [`solve`], for a tour that is only to be written. A large construction is not held in memory, so a
/// plain board may have any size.
pub fn solve_to_write(problem: &Problem, options: &Options) -> Result<Outcome<Solution>, Error> {
    construct_or_search(problem, options.seed, LARGEST_HELD_CONSTRUCTION, &options.start())
}

/// A construction is held in memory if it has no more squares than `most_held`.
pub(super) fn construct_or_search(
    problem: &Problem,
    seed: Option<u64>,
    most_held: u64,
    control: &Control,
) -> Result<Outcome<Solution>, Error> {
    if problem.is_plain() && seed.is_none() {
        match construct(problem)? {
            Outcome::Tour(tour) if problem.board.area() > most_held => {
                return Ok(Outcome::Tour(Solution::Computed(tour)));
            }
            Outcome::Tour(tour) => {
                control.report("construct", problem.board.held_area()?, "squares");
                return Ok(Outcome::Tour(Solution::Held(tour.gather(control)?)));
            }
            Outcome::NoTour(reason) if problem.board.area() > LARGEST_SEARCHED_REFUTATION => {
                return Ok(Outcome::NoTour(reason));
            }
            _ => {}
        }
    }
    if let Some(only) = solved_by_rules(problem, control)? {
        return Ok(Outcome::Tour(Solution::Held(only)));
    }
    let constructed = match problem.symmetry {
        Some(symmetry) if seed.is_none() => super::symmetric::by_construction(problem, symmetry, control)?,
        _ => None,
    };
    let outcome = constructed.map_or_else(|| crate::engine::search(problem, seed.unwrap_or(0), control), Ok)?;
    Ok(outcome.map(Solution::Held))
}

impl Solution {
    /// The notation that answers a graph by its vertices, and a board by facts.
    pub fn usual_format(&self) -> Format {
        if matches!(self, Self::Held(tour) if tour.names.0.is_some()) { Format::Vertices } else { Format::Asp }
    }

    /// Writes the tour as [`Outcome::write`] does, with its `status` in JSON. An error from `out` stops it.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> Result<(), Error> {
        match self {
            Self::Held(tour) => write_walk(tour, format, true, out),
            Self::Computed(tour) => write_walk(tour, format, true, out),
        }
    }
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
