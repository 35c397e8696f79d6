//! The most squares: a whole tour if the solver finds one, and otherwise rounds of the search for the longest. The
//! fewest: rounds of branch and bound. Later goals choose among the tours of the length that is found.

use super::{Best, BestSearch};
use crate::best::{FIXED_ROUNDS, Longest, LongestUncrossed, Shortest, best_of_its_length};
use crate::error::{Error, ErrorKind};
use crate::graph::contradiction;
use crate::jobs::solve::solve_under;
use crate::model::{Cause, Outcome, Problem, Reason, Square, Tour};
use crate::side_constraints::end_out_of_order;
use crate::support::{Engine, Job};
use crate::verify::obeys_in_part;

/// The solver's work on a tour of every square, before shorter ones get their turn.
const SOLVING_WORK: u64 = 4_000_000;
/// That of branch and bound among ties in the first round.
const TIE_WORK: u64 = 10_000_000;

impl BestSearch<'_> {
    /// Gives the reason if there is no cycle or path at all.
    pub(super) fn lengthen(&mut self) -> Result<Option<Reason>, Error> {
        let (problem, squares) = (self.problem, self.problem.square_count());
        problem.engine_for(Job::MostSquares)?;
        let mut whole = self.solve(0)?;
        if self.best.is_some() || whole.as_ref().is_some_and(Reason::holds_for_any_length) {
            return Ok(whole);
        }
        self.check_size()?;
        let mut first = lone_square(problem);
        if problem.has_ordered_waypoints() || problem.forbids_crossings() {
            // These searches grow a short tour.
            let mut shortest = Shortest::new(problem, &self.control)?;
            shortest.round(0, &self.control);
            first = shortest.tour.or(first);
        }
        if problem.forbids_crossings() {
            return self.lengthen_uncrossed(first, squares - u64::from(whole.is_some()).min(squares));
        }
        let mut longest = Longest::new(problem, first, self.seed.unwrap_or(0), &self.control)?;
        let mut rounds = 0;
        while let Some(least_runs) = self.goes_on(rounds)? {
            if whole.is_none() && rounds >= FIXED_ROUNDS && longest.bound() == squares {
                whole = self.solve(rounds)?;
            }
            longest.limit(squares.saturating_sub(whole.is_some().into()));
            let stop = if self.is_optimal() { Ok(()) } else { longest.round(least_runs, &self.control) };
            if let Some(tour) = &longest.tour {
                self.offer(tour, -(longest.bound() as i64))?;
            } else if longest.bound() == 0 {
                return Ok(Some(no_length(problem)));
            }
            stop?;
            rounds += 1;
        }
        Ok(None)
    }

    fn lengthen_uncrossed(&mut self, first: Option<Tour>, most: u64) -> Result<Option<Reason>, Error> {
        let mut longest = LongestUncrossed::new(self.problem, first, &self.control)?;
        longest.bound = longest.bound.min(most);
        while self.goes_on(longest.effort())?.is_some() {
            let stop = longest.round(self.is_endless, &self.control);
            match &longest.tour {
                Some(tour) => self.offer(tour, -(longest.bound as i64))?,
                None if longest.bound == 0 => return Ok(Some(no_length(self.problem))),
                None => {}
            }
            stop?;
        }
        Ok(None)
    }

    /// Gives the reason if there is no cycle or path at all.
    pub(super) fn shorten(&mut self) -> Result<Option<Reason>, Error> {
        let problem = self.problem;
        problem.engine_for(Job::MostSquares)?;
        self.check_size()?;
        if let Some(tour) = lone_square(problem) {
            return self.offer(&tour, 1).map(|()| None);
        }
        let (mut shortest, mut rounds) = (Shortest::new(problem, &self.control)?, 0);
        while self.goes_on(rounds)?.is_some() {
            shortest.round(rounds, &self.control);
            match (&shortest.tour, shortest.bound) {
                (Some(tour), bound) => self.offer(tour, bound as i64)?,
                (None, u64::MAX) => return Ok(Some(no_length(problem))),
                (None, _) => {}
            }
            rounds += 1;
        }
        Ok(None)
    }

    /// For the goal in hand, when the best tour leaves squares out. Its shape is improved on the squares that it has,
    /// and branch and bound tries other squares too.
    pub(super) fn break_ties(&mut self) -> Result<(), Error> {
        let (goals, mut rounds) = (self.goals, 0);
        while let Some(best) = self.goes_on(rounds)?.and(self.best.clone()) {
            let work = TIE_WORK.saturating_mul(1 << rounds.min(40));
            let (tour, is_complete) =
                best_of_its_length(self.problem, goals, best.tour().clone(), work, &self.control)?;
            self.offer(&tour, i64::MIN)?;
            if is_complete {
                return self.settle(1..=goals.len() - 1);
            } else if best.problem().suits(Engine::Annealing) && rounds.is_multiple_of(FIXED_ROUNDS) {
                let mut on_its_squares = BestSearch {
                    problem: best.problem(),
                    goals: &goals[1..],
                    stage: self.stage - 1,
                    seed: Some(self.seed.unwrap_or(0).wrapping_add(rounds.into())),
                    control: self.control.silent(),
                    is_endless: false,
                    hear: &mut |_| {},
                    best: Some(Best::new(best.problem(), &goals[1..], best.tour().clone())?),
                };
                let result = on_its_squares.reshape();
                on_its_squares.best.iter().try_for_each(|found| self.offer(found.tour(), i64::MIN))?;
                result?;
            }
            rounds += 1;
        }
        Ok(())
    }

    /// Tries for a tour of every square, with more work after more rounds. Gives the reason if there is none.
    fn solve(&mut self, rounds: u32) -> Result<Option<Reason>, Error> {
        let (work, squares) = (SOLVING_WORK.saturating_mul(1 << rounds.min(40)), self.problem.square_count() as i64);
        match solve_under(self.problem, self.seed, &self.control.giving_up_after(work)) {
            Ok(Outcome::Tour(tour)) => self.offer(&tour, -squares).map(|()| None),
            Ok(Outcome::NoTour(reason)) => Ok(Some(reason)),
            Err(error) if matches!(error.kind(), ErrorKind::Memory | ErrorKind::Stopped) => Ok(None),
            Err(error) => Err(error),
        }
    }
}

/// The plainest reason why there is no cycle or path of any length, once a search has shown that.
fn no_length(problem: &Problem) -> Reason {
    let plain = [problem.clue_fault(), contradiction(problem), end_out_of_order(problem)];
    let plain = plain.into_iter().flatten().find(Reason::holds_for_any_length);
    plain.unwrap_or_else(|| Reason::from(Cause::NoLength { open: problem.open }).about(problem, None))
}

/// A path of one square that obeys a problem, which no search looks for.
fn lone_square(problem: &Problem) -> Option<Tour> {
    let named =
        problem.start.or(problem.end).or(problem.clues.first().map(|clue| clue.square)).or(problem.waypoints().next());
    let is_own_image =
        |&square: &Square| problem.symmetry.is_none_or(|each| each.image(problem.board, square) == square);
    let square =
        named.or_else(|| problem.squares().into_iter().find(is_own_image)).filter(|&each| problem.has_square(each))?;
    let tour = problem.tour(vec![problem.board.index(square) as u32]);
    (problem.open && obeys_in_part(problem, &tour)).then_some(tour)
}
