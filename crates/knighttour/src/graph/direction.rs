//! All that depends on which way round a tour runs.
//!
//! Most problems are solved without direction, and the tour is then turned to fit. A graph is split, so that
//! its cycles have a direction, if no such turning would do; or if it has no two sides, since a split graph always has.

use super::colouring::Colouring;
use super::given::GivenMoves;
use crate::model::{Problem, Tour};

#[derive(Clone, Copy, Default)]
pub(crate) struct Direction {
    /// A tour found without regard to direction could be wrong in both directions.
    pub matters: bool,
    /// The graph that is solved and listed is split.
    pub splits: bool,
    /// Either hub could stand for either end, so that the undirected graph has each tour twice.
    pub has_twin_hubs: bool,
    /// The problem has a given move or a fixed end, and so no tour meets it in both directions.
    pub is_fixed: bool,
}

impl Direction {
    pub fn of(problem: &Problem, given: &GivenMoves, colouring: Option<&Colouring>) -> Self {
        let matters = problem.has_one_way_move() || given.paths + usize::from(problem.has_fixed_end()) > 1;
        let ends_are_alike = colouring.is_none_or(|each| each.end_sides[0] == each.end_sides[1]);
        Self {
            matters,
            splits: matters || colouring.is_none(),
            has_twin_hubs: problem.open && !problem.has_fixed_end() && ends_are_alike,
            is_fixed: !problem.given.is_empty() || problem.has_fixed_end(),
        }
    }

    /// Turns a tour that was found without direction to follow the given moves, and begins a closed one at the start.
    pub fn orient(self, problem: &Problem, tour: &mut Tour) {
        if !self.splits
            && let Some(given) = problem.given.first()
            && !tour.moves().any(|step| step == given.step)
        {
            tour.reverse();
        }
        if tour.closed
            && let Some(start) = problem.start
        {
            tour.begin_at(start);
        }
    }

    fn is_reversible(self, problem: &Problem, tour: &Tour) -> bool {
        !self.is_fixed && (!self.matters || tour.moves().all(|step| !problem.bars(step.reversed())))
    }

    /// Whether a listing should drop a cycle of the graph, because its reverse is one too and stands for both.
    pub fn is_repeat(self, problem: &Problem, tour: &Tour, wants_both_ways: bool) -> bool {
        let comes_twice =
            if self.splits { !wants_both_ways && self.is_reversible(problem, tour) } else { self.has_twin_hubs };
        comes_twice && tour.indices[usize::from(tour.closed)] > tour.indices[tour.indices.len() - 1]
    }

    /// Whether the reverse of a listed tour meets the problem, and the listing would not come to it.
    pub fn hides_reverse(self, problem: &Problem, tour: &Tour) -> bool {
        !self.splits && self.is_reversible(problem, tour)
    }

    /// Whether a cycle of the undirected graph is two tours, when none of its edges is known to have a direction.
    pub fn counts_twice(self) -> bool {
        self.matters || !self.is_fixed
    }
}
