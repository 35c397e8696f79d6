//! The best tour that can be found, and how much better any could be.

mod length;
mod shape;

use crate::best::FIXED_ROUNDS;
use crate::error::{Error, ErrorKind, Setting};
use crate::model::{Goal, Outcome, Problem, Square, Tour};
use crate::options::{Control, Options};
use crate::verify::certify;

/// The fixed effort for squares, while nothing at all has been found. Each further round is twice as long.
const ROUNDS_WITHOUT_A_TOUR: u32 = 5;

/// The most squares of a board that is searched, and the most leaps from all of them together.
const MOST_SQUARES: u64 = 4_000_000;
const MOST_LEAPS: u64 = 8 * MOST_SQUARES;

/// What [`best`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Best {
    tour: Tour,
    problem: Problem,
    left_out: Vec<Square>,
    value: u64,
    bound: u64,
}

impl Best {
    /// The tour. It has been verified as one of [`Self::problem`].
    pub fn tour(&self) -> &Tour {
        &self.tour
    }

    /// The problem, with the squares that are left out as holes.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The squares that the tour does not visit, row by row. Only the most or the fewest squares leave any.
    pub fn left_out(&self) -> &[Square] {
        &self.left_out
    }

    /// The turns, crossings or squares of the tour.
    pub fn value(&self) -> u64 {
        self.value
    }

    /// It is proved that no tour does better than this. After a complete search it is the value.
    pub fn bound(&self) -> u64 {
        self.bound
    }

    /// Whether the value meets the bound.
    pub fn is_optimal(&self) -> bool {
        self.value == self.bound
    }

    /// Verifies and measures a tour that was found elsewhere. Its bound is one that needs no search.
    pub fn of_tour(problem: &Problem, goal: Goal, tour: Tour) -> Result<Self, Error> {
        let has_measure = tour.board == problem.board && (goal.may_leave_out() || problem.is_flat());
        let best = has_measure.then(|| Self::new(problem, goal, tour, goal.trivial_bound(problem.square_count())));
        best.and_then(Result::ok).ok_or_else(|| Error::input("the best tour is no tour of its problem"))
    }

    /// Measures and verifies a tour afresh. `least_cost` is the bound, as a cost.
    fn new(problem: &Problem, goal: Goal, tour: Tour, least_cost: i64) -> Result<Self, Error> {
        let left_out = if goal.may_leave_out() { problem.missed_by(&tour) } else { Vec::new() };
        let (problem, cost) = (problem.without_squares(&left_out), goal.cost_of(&tour));
        certify(&problem, &tour)?;
        if cost < least_cost {
            return Err(Error::internal("a tour beats its bound"));
        }
        Ok(Self { tour, problem, left_out, value: cost.unsigned_abs(), bound: least_cost.unsigned_abs() })
    }
}

/// Looks for the tour with the fewest or most turns or crossings, or for the longest or shortest cycle or path.
///
/// It searches until it has a tour, and then for a fixed effort of some seconds, so that the seed decides the result.
/// With a time limit it goes on until then, or until the tour is optimal. If it is stopped it gives the best so far. It
/// fails with [`ErrorKind::Stopped`] only if it has none, or if the fixed effort finds no cycle or path at all. Turns and
/// crossings need a [flat](Problem::is_flat) board.
///
/// A board may have 4,000,000 squares. A larger one must be answered by construction, or have a tour of all its squares.
///
/// ```
/// use knighttour::{Goal, Options, Problem, best};
///
/// let longest = best(&Problem::new(7, 7)?, Goal::MostSquares, &Options::new())?.tour().unwrap();
/// assert_eq!((longest.value(), longest.left_out().len(), longest.is_optimal()), (48, 1, true));
/// # Ok::<(), knighttour::Error>(())
/// ```
pub fn best(problem: &Problem, goal: Goal, options: &Options) -> Result<Outcome<Best>, Error> {
    best_in_rounds(problem, goal, options, false, &mut |_| {})
}

/// As [`best`], for a caller that shows the search as it goes: `hear` gets the best after each round that changes it.
/// With `is_endless` it goes on as under a time limit, until it is stopped or the tour is optimal.
pub fn best_in_rounds(
    problem: &Problem,
    goal: Goal,
    options: &Options,
    is_endless: bool,
    hear: &mut dyn FnMut(&Best),
) -> Result<Outcome<Best>, Error> {
    let control = options.start();
    let is_endless = is_endless || control.time_left().is_some();
    let mut job = BestSearch { problem, goal, seed: options.seed, control, is_endless, hear, best: None };
    let refutation = match goal {
        Goal::MostSquares => job.lengthen(),
        Goal::FewestSquares => job.shorten(),
        _ => job.reshape(),
    };
    match (refutation, job.best) {
        (Err(error), _) if error.kind() != ErrorKind::Stopped => Err(error),
        (_, Some(best)) => Ok(Outcome::Tour(best)),
        (Ok(Some(reason)), None) => Ok(Outcome::NoTour(reason)),
        (Err(stopped), None) => Err(stopped),
        (Ok(None), None) => {
            Err(Error::new(ErrorKind::Stopped, "the fixed effort has found nothing, and proved nothing")
                .help(Setting::TimeLimit.to("search for longer")))
        }
    }
}

struct BestSearch<'a> {
    problem: &'a Problem,
    goal: Goal,
    seed: Option<u64>,
    control: Control,
    is_endless: bool,
    hear: &'a mut dyn FnMut(&Best),
    best: Option<Best>,
}

impl BestSearch<'_> {
    fn check_size(&self) -> Result<(), Error> {
        let (board, problem) = (self.problem.board, self.problem);
        let leaps = board.area().saturating_mul(problem.leap_count() as u64) + problem.extra.moves.len() as u64;
        if board.area() > MOST_SQUARES || leaps > MOST_LEAPS {
            return Err(Error::limit(format!(
                "a board of {} is too large to search for the best tour: the limit is 4,000,000 squares, and \
                 32,000,000 moves from them all",
                self.problem.size()
            )));
        }
        Ok(())
    }

    /// Keeps a tour if it is better, and the bound if it is tighter.
    fn offer(&mut self, cost: i64, tour: impl FnOnce() -> Tour, least_cost: i64) -> Result<(), Error> {
        let sign = self.goal.sign();
        match &mut self.best {
            Some(best) if sign * best.value as i64 <= cost => {
                if least_cost > sign * best.value as i64 {
                    return Err(Error::internal("a tour beats its bound"));
                } else if least_cost <= sign * best.bound as i64 {
                    return Ok(());
                }
                best.bound = least_cost.unsigned_abs();
            }
            _ => {
                let known = self.best.as_ref().map_or(least_cost, |best| sign * best.bound as i64);
                self.best = Some(Best::new(self.problem, self.goal, tour(), least_cost.max(known))?);
            }
        }
        if let Some(best) = &self.best {
            self.control.report("best", best.value as usize, self.goal.measure());
            (self.hear)(best);
        }
        Ok(())
    }

    /// If there is to be another round, the fewest runs that it should have.
    fn goes_on(&self, rounds: u32) -> Result<Option<usize>, Error> {
        self.control.check()?;
        let most_rounds = if self.best.is_some() { FIXED_ROUNDS } else { ROUNDS_WITHOUT_A_TOUR };
        let is_due = !self.best.as_ref().is_some_and(Best::is_optimal) && (self.is_endless || rounds < most_rounds);
        // Beyond the fixed effort the result goes by the clock anyway.
        Ok(is_due.then(|| if self.is_endless && rounds >= FIXED_ROUNDS { self.control.threads.count() } else { 0 }))
    }
}
