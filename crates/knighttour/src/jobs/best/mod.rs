//! The best tour that can be found, and how much better any could be.

mod found;
mod length;
mod shape;

use std::ops::RangeInclusive;

pub use found::{Best, Measure};

use crate::best::FIXED_ROUNDS;
use crate::error::{Error, ErrorKind, Setting};
use crate::model::{Goal, Outcome, Problem, Reason, Tour};
use crate::options::{Control, Options};
use crate::support::Job;

/// The fixed effort for squares, while nothing at all has been found. Each further round is twice as long.
const ROUNDS_WITHOUT_A_TOUR: u32 = 5;

/// The most squares of a board that is searched, and the most leaps from all of them together.
const MOST_SQUARES: u64 = 4_000_000;
const MOST_LEAPS: u64 = 8 * MOST_SQUARES;
/// Those times the square of their length, which the number of their crossings goes with.
const MOST_UNCROSSED_LEAPS: u64 = 8_000_000;

/// Looks for the tour with the fewest or most turns, crossings or angles, or for the longest or shortest cycle or path.
/// Of several goals the first decides, and the later ones break ties. Squares are left out only if the first is about them.
///
/// It searches until it has a tour, and then for a fixed effort of some seconds, so that the seed decides the result.
/// With a time limit it goes on until then, or until the tour is optimal. If it is stopped it gives the best so far. It
/// fails with [`ErrorKind::Stopped`] only if it has none, or if the fixed effort finds no cycle or path at all. Turns,
/// crossings and angles need a [flat](Problem::is_flat) board.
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
pub fn best(problem: &Problem, goals: impl AsRef<[Goal]>, options: &Options) -> Result<Outcome<Best>, Error> {
    best_in_rounds(problem, goals, options, false, &mut |_| {})
}

/// As [`best`], for a caller that shows the search as it goes: `hear` gets the best after each round that changes it.
/// With `is_endless` it goes on as under a time limit, until it is stopped or the tour is optimal.
pub fn best_in_rounds(
    problem: &Problem,
    goals: impl AsRef<[Goal]>,
    options: &Options,
    is_endless: bool,
    hear: &mut dyn FnMut(&Best),
) -> Result<Outcome<Best>, Error> {
    let (goals, control) = (goals.as_ref(), options.start());
    Goal::check_all(goals, problem)?;
    if goals.iter().any(|goal| !goal.may_leave_out()) {
        problem.engine_for(Job::TurnsAndCrossings)?;
    }
    let mut job = BestSearch {
        problem,
        goals,
        stage: 0,
        seed: options.seed,
        control: control.clone(),
        is_endless,
        hear,
        best: None,
    };
    let refutation = job.take_each_goal(&control);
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
    goals: &'a [Goal],
    /// The place of the goal in hand.
    stage: usize,
    seed: Option<u64>,
    control: Control,
    is_endless: bool,
    hear: &'a mut dyn FnMut(&Best),
    best: Option<Best>,
}

impl BestSearch<'_> {
    /// Each has an equal share of any time that is left. Gives the reason if there is no tour.
    fn take_each_goal(&mut self, control: &Control) -> Result<Option<Reason>, Error> {
        let (last, is_endless) = (self.goals.len() - 1, self.is_endless);
        while self.stage <= last {
            self.is_endless = control.time_left().is_some() || is_endless && self.stage == last;
            self.control = control.with_share_of_time(last + 1 - self.stage);
            let leaves_out = self.best.as_ref().is_some_and(|best| !best.left_out().is_empty());
            let result = match self.goals[self.stage] {
                Goal::MostSquares if self.stage == 0 => self.lengthen(),
                Goal::FewestSquares if self.stage == 0 => self.shorten(),
                Goal::MostSquares | Goal::FewestSquares => self.settle(self.stage..=self.stage).map(|()| None),
                _ if leaves_out => self.break_ties().map(|()| None),
                _ => self.reshape(),
            };
            match result {
                // Without a tour it tries again, with its share of what is left.
                Err(error)
                    if error.kind() == ErrorKind::Stopped
                        && control.check().is_ok()
                        && self.control.check().is_err() => {}
                Ok(None) if self.best.is_some() => {}
                result => return result,
            }
            self.stage += usize::from(self.best.is_some());
        }
        Ok(None)
    }

    fn check_size(&self) -> Result<(), Error> {
        let (board, problem) = (self.problem.board, self.problem);
        let leaps = board.area().saturating_mul(problem.leap_count() as u64) + problem.extra.moves.len() as u64;
        let reach = problem.leapers().map(|leaper| leaper.lengths().1 as u64).max().unwrap_or(1);
        if problem.forbids_crossings() && leaps.saturating_mul(reach * reach) > MOST_UNCROSSED_LEAPS {
            return Err(Error::limit(format!(
                "a board of {} is too large to search for the best uncrossed tour: the limit is 250,000 squares for the knight, and \
                 fewer for a longer leap",
                problem.size()
            )));
        } else if board.area() > MOST_SQUARES || leaps > MOST_LEAPS {
            return Err(Error::limit(format!(
                "a board of {} is too large to search for the best tour: the limit is 4,000,000 squares, and \
                 32,000,000 moves from them all",
                self.problem.size()
            )));
        }
        Ok(())
    }

    /// Keeps a tour if it is better, and a bound on the goal in hand if it is tighter.
    fn offer(&mut self, tour: &Tour, least_cost: i64) -> Result<(), Error> {
        let is_better = self.best.as_ref().is_none_or(|best| best.is_beaten_by(tour));
        let best = match &mut self.best {
            Some(best) if !is_better => best,
            slot => {
                let mut best = Best::new(self.problem, self.goals, tour.clone())?;
                slot.iter().try_for_each(|worse| best.inherit(worse))?;
                slot.insert(best)
            }
        };
        if best.raise(self.stage, least_cost)? || is_better {
            self.control.report("best", best.measures()[self.stage].value() as usize, self.goals[self.stage].measure());
            (self.hear)(best);
        }
        Ok(())
    }

    /// Takes note that no tour does better by these goals than the best.
    fn settle(&mut self, stages: RangeInclusive<usize>) -> Result<(), Error> {
        let Some(best) = &mut self.best else { return Ok(()) };
        stages.into_iter().try_for_each(|stage| best.raise(stage, best.measures()[stage].cost).map(drop))?;
        (self.hear)(best);
        Ok(())
    }

    fn is_optimal(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.measures()[self.stage].is_optimal())
    }

    /// If there is to be another round, the fewest runs that it should have.
    fn goes_on(&self, rounds: u32) -> Result<Option<usize>, Error> {
        self.control.check()?;
        let most_rounds = if self.best.is_some() { FIXED_ROUNDS } else { ROUNDS_WITHOUT_A_TOUR };
        let is_due = !self.is_optimal() && (self.is_endless || rounds < most_rounds);
        // Beyond the fixed effort the result goes by the clock anyway.
        Ok(is_due.then(|| if self.is_endless && rounds >= FIXED_ROUNDS { self.control.threads.count() } else { 0 }))
    }
}
