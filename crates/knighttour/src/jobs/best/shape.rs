//! The fewest or most turns or crossings: a first tour, rounds of annealing, and the list of all tours if it is short.

use super::BestSearch;
use crate::best::{FIXED_ROUNDS, MultiStart, bound_by_border};
use crate::construct::straight_tour;
use crate::error::{Error, ErrorKind};
use crate::jobs::Tours;
use crate::jobs::solve::solve_under;
use crate::model::{Outcome, Problem, Reason};
use crate::options::Control;
use crate::support::Job;

/// The steps of a list of all tours that are worth taking for a proof: under a second.
const LISTING_STEPS: u64 = 3_000_000;
/// With more squares to fill in than this, it is not worth asking how long the list is.
const LARGEST_LISTED: u64 = 400;
/// With clues each tour takes a solver, so few are listed, and only on a board with so few squares to fill in.
const LISTED_NUMBERINGS: u64 = 200;
const LARGEST_LISTED_NUMBERING: u64 = 100;

impl BestSearch<'_> {
    /// Gives the reason if there is no tour.
    pub(super) fn reshape(&mut self) -> Result<Option<Reason>, Error> {
        let (problem, goal) = (self.problem, self.goal);
        problem.engine_for(Job::TurnsAndCrossings)?;
        problem.held_area()?;
        let tour = match straight_tour(problem, goal) {
            Some(tour) => tour,
            None => match self.check_size().and_then(|()| solve_under(problem, self.seed, &self.control))? {
                Outcome::Tour(tour) => tour,
                Outcome::NoTour(reason) => return Ok(Some(reason)),
            },
        };
        let (cost, squares) = (goal.cost_of(&tour), problem.square_count());
        let plain_bound = if squares < 3 { cost } else { goal.trivial_bound(squares) };
        self.offer(cost, || tour.clone(), plain_bound)?;
        if self.check_size().is_err() {
            return self.offer(cost, || tour, bound_by_border(problem, goal, &self.control)?).map(|()| None);
        } else if self.goes_on(0)?.is_none() {
            return Ok(None);
        }
        let mut multi_start = MultiStart::new(problem, goal, (&tour, cost), self.seed.unwrap_or(0), &self.control)?;
        self.offer(cost, || tour, multi_start.bound())?;
        let (mut listing, mut rounds) = (Listing::new(problem, &self.control)?, 0);
        while let Some(least_runs) = self.goes_on(rounds)? {
            rounds += 1;
            if let Some(listing) = &mut listing {
                self.list(listing, rounds, multi_start.bound())?;
            }
            if self.goes_on(0)?.is_some() {
                multi_start.round(multi_start.effort(), least_runs, &self.control);
                self.offer(multi_start.cost(), || multi_start.tour(), multi_start.bound())?;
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
