//! The best tour so far, with its measures.

use crate::error::Error;
use crate::model::{Goal, Problem, Square, Tour};
use crate::verify::certify;

/// How a tour does by one goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Measure {
    goal: Goal,
    /// Both are costs: the lower, the better.
    pub(super) cost: i64,
    least: i64,
}

impl Measure {
    /// The goal.
    pub fn goal(self) -> Goal {
        self.goal
    }

    /// The turns, crossings, angles or squares of the tour.
    pub fn value(self) -> u64 {
        self.cost.unsigned_abs()
    }

    /// It is proved that no tour does better than this, unless it differs by an earlier goal.
    pub fn bound(self) -> u64 {
        self.least.unsigned_abs()
    }

    /// Whether the value meets the bound.
    pub fn is_optimal(self) -> bool {
        self.cost == self.least
    }
}

/// What [`best`](crate::best()) found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Best {
    tour: Tour,
    problem: Problem,
    left_out: Vec<Square>,
    measures: Vec<Measure>,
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

    /// One for each goal, in their order.
    pub fn measures(&self) -> &[Measure] {
        &self.measures
    }

    /// The turns, crossings, angles or squares of the tour, whichever the first goal is about.
    pub fn value(&self) -> u64 {
        self.measures[0].value()
    }

    /// It is proved that no tour does better than this. After a complete search it is the value.
    pub fn bound(&self) -> u64 {
        self.measures[0].bound()
    }

    /// Whether the value meets the bound, for every goal.
    pub fn is_optimal(&self) -> bool {
        self.measures.iter().all(|measure| measure.is_optimal())
    }

    /// Verifies and measures a tour that was found elsewhere. Its bounds are those that need no search.
    pub fn of_tour(problem: &Problem, goals: impl AsRef<[Goal]>, tour: Tour) -> Result<Self, Error> {
        let goals = goals.as_ref();
        Goal::check_all(goals, problem)?;
        let has_measures =
            tour.board == problem.board && (problem.is_flat() || goals.iter().all(|goal| goal.may_leave_out()));
        let best = has_measures.then(|| Self::new(problem, goals, tour));
        best.and_then(Result::ok).ok_or_else(|| Error::input("the best tour is no tour of its problem"))
    }

    /// Measures and verifies a tour afresh.
    pub(super) fn new(problem: &Problem, goals: &[Goal], tour: Tour) -> Result<Self, Error> {
        let own = if goals[0].may_leave_out() { problem.only_on(tour.squares()) } else { problem.clone() };
        let left_out = own.holes().filter(|&square| !problem.is_hole(square)).collect();
        let measure = |&goal: &Goal| Measure {
            goal,
            cost: goal.cost_of(&tour),
            least: goal.trivial_bound(problem.square_count()),
        };
        let measures = goals.iter().map(measure).collect();
        certify(&own, &tour).map(|()| Self { tour, problem: own, left_out, measures })
    }

    /// Whether another tour is better by the first goal in which they differ.
    pub(super) fn is_beaten_by(&self, tour: &Tour) -> bool {
        self.measures
            .iter()
            .map(|measure| measure.goal.cost_of(tour))
            .lt(self.measures.iter().map(|measure| measure.cost))
    }

    /// Takes over the bounds of a worse tour.
    pub(super) fn inherit(&mut self, worse: &Self) -> Result<(), Error> {
        worse.measures.iter().enumerate().try_for_each(|(stage, measure)| self.raise(stage, measure.least).map(drop))
    }

    /// Takes note that no tour costs less by one goal. Whether that is news.
    pub(super) fn raise(&mut self, stage: usize, least: i64) -> Result<bool, Error> {
        let measure = &mut self.measures[stage];
        if least > measure.cost {
            return Err(Error::internal("a tour beats its bound"));
        }
        let earlier = measure.least;
        measure.least = earlier.max(least);
        Ok(least > earlier)
    }
}
