//! The best tour that can be found, and how much better any could be.

use super::Tours;
use super::solve::solve_under;
use crate::best::{Contest, Longest, bound_by_border};
use crate::construct::straight_tour;
use crate::error::{Error, ErrorKind};
use crate::model::{Cause, Goal, Outcome, Problem, Reason, Square, Tour};
use crate::options::{Control, Options};
use crate::tuning::best::{
    FIXED_ROUNDS, LARGEST_LISTED, LARGEST_LISTED_NUMBERING, LISTED_NUMBERINGS, LISTING_STEPS, SOLVING_WORK,
};
use crate::verify::certify;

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

    /// The squares that the tour does not visit, row by row. Only [`Goal::MostSquares`] leaves any.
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

    /// Measures and verifies a tour afresh. `least_cost` is the bound, as a cost.
    fn new(problem: &Problem, goal: Goal, tour: Tour, least_cost: i64) -> Result<Self, Error> {
        let left_out = if goal == Goal::MostSquares { problem.missed_by(&tour) } else { Vec::new() };
        let (problem, cost) = (problem.without_squares(&left_out), goal.cost_of(&tour));
        certify(&problem, &tour)?;
        if cost < least_cost {
            return Err(Error::internal("a tour beats its bound"));
        }
        Ok(Self { tour, problem, left_out, value: cost.unsigned_abs(), bound: least_cost.unsigned_abs() })
    }
}

/// Looks for the tour with the fewest or most turns or crossings, or for the longest cycle or path.
///
/// It searches until it has a tour, and then for a fixed effort of some seconds, so that the seed decides the result.
/// With a time limit it goes on until then, or until the tour is optimal. If it is stopped it gives the best so far, and
/// [`Outcome::Stopped`] only if it has none. Turns and crossings need a [flat](Problem::is_flat) board.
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

/// As [`best`]. With `is_endless` it goes on as under a time limit, and `hear` gets the best after each round that changes it.
pub fn best_in_rounds(
    problem: &Problem,
    goal: Goal,
    options: &Options,
    is_endless: bool,
    hear: &mut dyn FnMut(&Best),
) -> Result<Outcome<Best>, Error> {
    let control = options.start();
    let is_endless = is_endless || control.time_left().is_some();
    let mut job = Job { problem, goal, seed: options.seed, control, is_endless, hear, best: None };
    let refutation = if goal == Goal::MostSquares { job.lengthen() } else { job.reshape() };
    match (refutation, job.best) {
        (Err(error), _) if error.kind() != ErrorKind::Stopped => Err(error),
        (_, Some(best)) => Ok(Outcome::Tour(best)),
        (Ok(Some(reason)), None) => Ok(Outcome::NoTour(reason)),
        (_, None) => Ok(Outcome::Stopped),
    }
}

struct Job<'a> {
    problem: &'a Problem,
    goal: Goal,
    seed: Option<u64>,
    control: Control,
    is_endless: bool,
    hear: &'a mut dyn FnMut(&Best),
    best: Option<Best>,
}

impl Job<'_> {
    fn check_size(&self) -> Result<(), Error> {
        let (board, movement) = (self.problem.board, &self.problem.movement);
        let leaps = board.area().saturating_mul(movement.offsets().count() as u64) + movement.extra.len() as u64;
        if board.area() > MOST_SQUARES || leaps > MOST_LEAPS {
            return Err(Error::limit(format!(
                "a board of {board} is too large to search for the best tour: the limit is 4,000,000 squares, and \
                 32,000,000 moves from them all"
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
        self.best.iter().for_each(|best| {
            self.control.report("best", best.value as usize, self.goal.measure());
            (self.hear)(best);
        });
        Ok(())
    }

    /// If there is to be another round, the fewest runs that it should have.
    fn goes_on(&self, rounds: u32) -> Result<Option<usize>, Error> {
        self.control.check()?;
        let is_due =
            self.best.as_ref().is_none_or(|best| !best.is_optimal() && (self.is_endless || rounds < FIXED_ROUNDS));
        // Beyond the fixed effort the result goes by the clock anyway.
        Ok(is_due.then(|| if self.is_endless && rounds >= FIXED_ROUNDS { self.control.threads.count() } else { 0 }))
    }

    /// Turns or crossings. Gives the reason if there is no tour.
    fn reshape(&mut self) -> Result<Option<Reason>, Error> {
        let (problem, goal) = (self.problem, self.goal);
        if !problem.is_flat() {
            let place = problem.movement.place(problem.board);
            return Err(Error::input(format!(
                "{} have no meaning on {place}, where a move is no straight line",
                goal.measure()
            ))
            .help("only a flat board has them; --most squares works on any"));
        }
        problem.held_area()?;
        let tour = match straight_tour(problem, goal) {
            Some(tour) => tour,
            None => match self.check_size().and_then(|()| solve_under(problem, self.seed, &self.control))? {
                Outcome::Tour(tour) => tour,
                Outcome::NoTour(reason) => return Ok(Some(reason)),
                Outcome::Stopped => return Ok(None),
            },
        };
        let (cost, squares) = (goal.cost_of(&tour), tour.indices.len() as i64);
        let plain_bound = match goal {
            _ if squares < 3 => cost,
            Goal::MostTurns => -squares,
            Goal::MostCrossings => -squares * (squares - 1) / 2,
            _ => 0,
        };
        self.offer(cost, || tour.clone(), plain_bound)?;
        if self.check_size().is_err() {
            return self.offer(cost, || tour, bound_by_border(problem, goal, &self.control)?).map(|()| None);
        } else if self.goes_on(0)?.is_none() {
            return Ok(None);
        }
        let mut contest = Contest::new(problem, goal, (&tour, cost), self.seed.unwrap_or(0), &self.control)?;
        self.offer(cost, || tour, contest.bound())?;
        let (mut listing, mut rounds) = (Listing::new(problem, &self.control)?, 0);
        while let Some(least_runs) = self.goes_on(rounds)? {
            rounds += 1;
            if let Some(listing) = &mut listing {
                self.list(listing, rounds, contest.bound())?;
            }
            if self.goes_on(0)?.is_some() {
                contest.round(contest.effort(), least_runs, &self.control);
                self.offer(contest.cost(), || contest.tour(), contest.bound())?;
            }
        }
        Ok(None)
    }

    /// Goes on with the list of all tours, if it can be finished with about the work that the rounds have had.
    fn list(&mut self, listing: &mut Listing, rounds: u32, bound: i64) -> Result<(), Error> {
        let share = if self.is_endless { u64::from(rounds.saturating_sub(FIXED_ROUNDS)).pow(2) } else { 0 } + 1;
        let (last_step, goal) = (LISTING_STEPS.saturating_mul(share), self.goal);
        let most_tours = if listing.tours.may_be_swept() { u64::MAX } else { LISTED_NUMBERINGS * share };
        let mut least = self.best.as_ref().map_or(i64::MAX, |best| goal.sign() * best.value as i64);
        while listing.steps <= last_step as f64
            && listing.listed < most_tours
            && least > bound
            && let Some(mut tour) = listing.tours.advance(last_step.saturating_mul(2))?
        {
            listing.listed += 1;
            if let Some(cost) = Some(goal.cost_of(&tour)).filter(|&cost| cost < least) {
                least = cost;
                self.problem.begin_by_clues(&mut tour);
                self.offer(cost, || tour, bound)?;
            }
        }
        match self.best.clone().filter(|_| listing.tours.is_exhausted()) {
            Some(best) => self.offer(least, || best.tour, least),
            None => Ok(()),
        }
    }

    /// Squares. Gives the reason if there is no cycle or path at all.
    fn lengthen(&mut self) -> Result<Option<Reason>, Error> {
        let (problem, squares) = (self.problem, self.problem.square_count());
        let mut whole = self.solve(0)?;
        if self.best.is_some() || whole.as_ref().is_some_and(Reason::holds_for_any_length) {
            return Ok(whole);
        }
        self.check_size()?;
        let mut longest = Longest::new(problem, lone_square(problem), self.seed.unwrap_or(0), &self.control)?;
        let mut rounds = 0;
        while let Some(least_runs) = self.goes_on(rounds)? {
            if whole.is_none() && rounds >= FIXED_ROUNDS && longest.bound() == squares {
                whole = self.solve(rounds)?;
            }
            longest.limit(squares.saturating_sub(whole.is_some().into()));
            let stop = if self.best.as_ref().is_some_and(Best::is_optimal) {
                Ok(())
            } else {
                longest.round(least_runs, &self.control)
            };
            if let Some(tour) = &longest.tour {
                self.offer(-(longest.length() as i64), || tour.clone(), -(longest.bound() as i64))?;
            } else if longest.bound() == 0 {
                return Ok(Some(Cause::NoLength { open: problem.open }.into()));
            }
            stop?;
            rounds += 1;
        }
        Ok(None)
    }

    /// Tries for a tour of every square, with more work after more rounds. Gives the reason if there is none.
    fn solve(&mut self, rounds: u32) -> Result<Option<Reason>, Error> {
        let (work, squares) = (SOLVING_WORK.saturating_mul(1 << rounds.min(40)), self.problem.square_count() as i64);
        match solve_under(self.problem, self.seed, &self.control.giving_up_after(work)) {
            Ok(Outcome::Tour(tour)) => self.offer(-squares, || tour, -squares).map(|()| None),
            Ok(Outcome::NoTour(reason)) => Ok(Some(reason)),
            Err(error) if error.kind() != ErrorKind::Memory => Err(error),
            _ => Ok(None),
        }
    }
}

/// The list of all tours, which is the complete search for turns and crossings.
struct Listing {
    tours: Tours,
    /// About how many the whole list takes.
    steps: f64,
    listed: u64,
}

impl Listing {
    /// `None` for a board that is too large for there to be any hope, unless forced moves leave little of it.
    fn new(problem: &Problem, control: &Control) -> Result<Option<Self>, Error> {
        let choices = problem.square_count().saturating_sub(2 * (problem.given.len() + problem.clues.len()) as u64);
        if choices > if problem.has_step_clues() { LARGEST_LISTED_NUMBERING } else { LARGEST_LISTED } {
            return Ok(None);
        }
        let tours = match Tours::new(problem, None, control.silent()) {
            Err(error) if error.kind() == ErrorKind::Memory => return Ok(None),
            tours => tours?,
        };
        Ok(Some(Self { steps: tours.estimate_steps()?, tours, listed: 0 }))
    }
}

/// A path of one square that obeys a problem, which no search looks for.
fn lone_square(problem: &Problem) -> Option<Tour> {
    let named = problem.start.or(problem.end).or(problem.clues.first().map(|clue| clue.square));
    let is_own_image =
        |&square: &Square| problem.symmetry.is_none_or(|each| each.image(problem.board, square) == square);
    let square =
        named.or_else(|| problem.squares().into_iter().find(is_own_image)).filter(|&each| problem.has_square(each))?;
    let tour = Tour { board: problem.board, closed: false, indices: vec![problem.board.index(square) as u32] };
    (problem.open && certify(&problem.without_squares(&problem.missed_by(&tour)), &tour).is_ok()).then_some(tour)
}
