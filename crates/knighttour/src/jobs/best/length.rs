//! The most squares: a whole tour if the solver finds one, and otherwise rounds of the search for the longest. The
//! fewest: rounds of branch and bound.

use super::{Best, BestSearch};
use crate::best::{FIXED_ROUNDS, Longest, Shortest};
use crate::error::{Error, ErrorKind};
use crate::graph::contradiction;
use crate::jobs::solve::solve_under;
use crate::model::{Cause, Outcome, Problem, Reason, Square, Tour};
use crate::support::Job;
use crate::verify::certify;

/// The solver's work on a tour of every square, before shorter ones get their turn.
const SOLVING_WORK: u64 = 4_000_000;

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

    /// Likewise.
    pub(super) fn shorten(&mut self) -> Result<Option<Reason>, Error> {
        let problem = self.problem;
        problem.engine_for(Job::MostSquares)?;
        self.check_size()?;
        if let Some(tour) = lone_square(problem) {
            return self.offer(1, || tour, 1).map(|()| None);
        }
        let (mut shortest, mut rounds) = (Shortest::new(problem, &self.control)?, 0);
        while self.goes_on(rounds)?.is_some() {
            shortest.round(rounds, &self.control);
            match (&shortest.tour, shortest.bound) {
                (Some(tour), bound) => self.offer(tour.indices.len() as i64, || tour.clone(), bound as i64)?,
                (None, u64::MAX) => {
                    let plain =
                        problem.clue_fault().or_else(|| contradiction(problem)).filter(Reason::holds_for_any_length);
                    return Ok(Some(plain.unwrap_or_else(|| {
                        Reason::from(Cause::NoLength { open: problem.open }).about(problem, None)
                    })));
                }
                (None, _) => {}
            }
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
            Err(error) if matches!(error.kind(), ErrorKind::Memory | ErrorKind::Stopped) => Ok(None),
            Err(error) => Err(error),
        }
    }
}

/// A path of one square that obeys a problem, which no search looks for.
fn lone_square(problem: &Problem) -> Option<Tour> {
    let named = problem.start.or(problem.end).or(problem.clues.first().map(|clue| clue.square));
    let is_own_image =
        |&square: &Square| problem.symmetry.is_none_or(|each| each.image(problem.board, square) == square);
    let square =
        named.or_else(|| problem.squares().into_iter().find(is_own_image)).filter(|&each| problem.has_square(each))?;
    let tour = problem.tour(vec![problem.board.index(square) as u32]);
    (problem.open && certify(&problem.without_squares(&problem.missed_by(&tour)), &tour).is_ok()).then_some(tour)
}
