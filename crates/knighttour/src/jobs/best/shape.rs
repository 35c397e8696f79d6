//! The fewest or most turns, crossings or angles: a first tour, rounds of annealing, and the list of all tours if it is short.
//! Annealing would spoil sums and cross moves, so with those rules each round solves the problem again instead.

use super::BestSearch;
use crate::best::{FIXED_ROUNDS, MultiStart, Objective, Prover, bound_by_border, fewest_turns_of_a_plain_board};
use crate::construct::{straight_tour, woven_tour};
use crate::engine::search_again;
use crate::error::{Error, ErrorKind};
use crate::jobs::Tours;
use crate::jobs::solve::solve_under;
use crate::model::{Goal, Outcome, Problem, Reason};
use crate::options::Control;
use crate::random::Random;
use crate::support::{Engine, Job};
use crate::verify::obeys;

/// The states of a sweep that are worth making for a proof: some seconds.
const SWEEPING_WORK: u64 = 10_000_000;
/// The steps of a list of all tours that are worth taking for a proof: under a second.
const LISTING_STEPS: u64 = 3_000_000;
/// With more squares to fill in than this, it is not worth asking how long the list is.
const LARGEST_LISTED: u64 = 400;
/// With clues or side constraints each tour takes a solver, so few are listed, and only on a board with so few squares to fill in.
const LISTED_NUMBERINGS: u64 = 200;
const LISTED_WITH_SIDE_CONSTRAINTS: u64 = 10_000;
const LARGEST_LISTED_NUMBERING: u64 = 100;
/// The searches of a round that has no annealing, and the work of each.
const RESTARTS: u32 = 8;
const WORK_OF_A_RESTART: u64 = 1 << 24;

impl BestSearch<'_> {
    /// Gives the reason if there is no tour.
    pub(super) fn reshape(&mut self) -> Result<Option<Reason>, Error> {
        let (problem, goal) = (self.problem, self.goals[self.stage]);
        let engine = problem.engine_for(Job::TurnsAndCrossings)?;
        problem.held_area()?;
        let mut tour = match self.best.as_ref().map(|best| best.tour().clone()).or_else(|| straight_tour(problem, goal))
        {
            Some(tour) => tour,
            None => match self.check_size().and_then(|()| solve_under(problem, self.seed, &self.control))? {
                Outcome::Tour(tour) => tour,
                Outcome::NoTour(reason) => return Ok(Some(reason)),
            },
        };
        self.offer(&tour, if problem.square_count() < 3 { goal.cost_of(&tour) } else { i64::MIN })?;
        if goal == Goal::FewestTurns {
            self.offer(&tour, fewest_turns_of_a_plain_board(problem, &self.control)?)?;
            if self.stage == 0
                && let Some(woven) = woven_tour(problem, tour.turns(), &self.control)
            {
                tour = woven;
                self.offer(&tour, i64::MIN)?;
            }
        }
        if self.check_size().is_err() {
            let least = if self.stage == 0 { bound_by_border(problem, goal, &self.control)? } else { i64::MIN };
            return self.offer(&tour, least).map(|()| None);
        } else if self.goes_on(0)?.is_none() {
            return Ok(None);
        }
        let shapes: Vec<Goal> =
            self.goals[..=self.stage].iter().copied().filter(|goal| !goal.may_leave_out()).collect();
        let mut random = Random::new(self.seed.unwrap_or(0));
        let mut multi_start =
            MultiStart::new(problem, Objective(&shapes), &tour, self.seed.unwrap_or(0), &self.control)?;
        self.offer(&tour, multi_start.bound())?;
        let (mut listing, mut rounds) = (Listing::new(problem, &self.control)?, 0);
        let mut prover = None;
        while let Some(least_runs) = self.goes_on(rounds)? {
            rounds += 1;
            if let Some(listing) = &mut listing {
                self.list(listing, rounds)?;
            }
            if self.goes_on(0)?.is_none() {
                break;
            } else if engine == Engine::Annealing {
                multi_start.round(multi_start.effort(), least_runs, &self.control);
                self.offer(&multi_start.tour(), i64::MIN)?;
                if rounds == 1 && !self.is_optimal() {
                    prover = multi_start.prover(&self.control)?;
                }
                prover.iter_mut().try_for_each(|prover| self.prove(prover, rounds))?;
                continue;
            }
            for _ in 0..RESTARTS {
                let found = search_again(problem, random.word(), &self.control.giving_up_after(WORK_OF_A_RESTART));
                self.control.unless_given_up(found)?.iter().try_for_each(|tour| self.offer(tour, i64::MIN))?;
            }
        }
        Ok(None)
    }

    /// Goes on with the complete search for turns or angles. Most of its fixed effort comes last, when the tour is at its best.
    fn prove(&mut self, prover: &mut Prover, rounds: u32) -> Result<(), Error> {
        let Some(best) = self.best.clone() else { return Ok(()) };
        let work = rounds
            .checked_sub(FIXED_ROUNDS)
            .map_or(SWEEPING_WORK / 8, |more| SWEEPING_WORK * u64::from(more.min(1000) + 1).pow(2));
        let result = prover.raise(self.problem, best.measures()[self.stage].cost, work, &self.control);
        if let Ok(Some(mut tour)) = result.clone() {
            // The sweep knows no direction, so either may be the right one.
            for _ in 0..2 {
                tour.reverse();
                if let Some(start) = self.problem.start.filter(|_| tour.closed) {
                    tour.begin_at(start);
                }
                self.problem.begin_by_clues(&mut tour);
                if obeys(self.problem, &tour) {
                    self.offer(&tour, i64::MIN)?;
                }
            }
        }
        self.offer(best.tour(), prover.bound)?;
        Ok(result.map(drop)?)
    }

    /// Goes on with the list of all tours, if it can be finished with about the work that the rounds have had.
    fn list(&mut self, listing: &mut Listing, rounds: u32) -> Result<(), Error> {
        let share = if self.is_endless { u64::from(rounds.saturating_sub(FIXED_ROUNDS)).pow(2) } else { 0 } + 1;
        let last_step = LISTING_STEPS.saturating_mul(share);
        let found_one_by_one =
            if self.problem.has_step_clues() { LISTED_NUMBERINGS } else { LISTED_WITH_SIDE_CONSTRAINTS };
        let most_tours = if listing.tours.may_be_swept() { u64::MAX } else { found_one_by_one * share };
        while listing.steps <= last_step as f64
            && listing.listed < most_tours
            && !self.is_optimal()
            && let Some(mut tour) = listing.tours.advance(last_step.saturating_mul(2))?
        {
            listing.listed += 1;
            self.problem.begin_by_clues(&mut tour);
            self.offer(&tour, i64::MIN)?;
        }
        if listing.tours.is_exhausted() { self.settle(self.stage..=self.goals.len() - 1) } else { Ok(()) }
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
        if choices > if problem.suits(Engine::Enumeration) { LARGEST_LISTED } else { LARGEST_LISTED_NUMBERING } {
            return Ok(None);
        }
        let tours = match Tours::new(problem, None, control.silent()) {
            Err(error) if error.kind() == ErrorKind::Memory => return Ok(None),
            tours => tours?,
        };
        Ok(Some(Self { steps: tours.estimate_steps()?, tours, listed: 0 }))
    }
}
