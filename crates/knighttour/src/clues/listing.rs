//! Every tour that fits some clues, once each.

use rustc_hash::FxHashSet;

use super::segment_exchange::SegmentExchange;
use super::solver::Solver;
use super::{Clued, too_loose};
use crate::algorithms::cdcl::{Learner, Satisfiability};
use crate::error::Error;
use crate::model::Tour;
use crate::options::Control;
use crate::random::Random;

/// With no more steps for each square, as on any 8x8, the complete search lists tours from the first.
const FEW_STEPS_OF_A_SQUARE: u64 = 32;
/// These are kept, so as not to be listed twice.
const MOST_MIXED_TOURS: usize = 100;
/// About one turn in ten changes the tour.
const TURNS_BETWEEN_MIXED_TOURS: usize = 1000;

/// Where clues are few the complete search is slow to find anything, so the first tours come from mixing one.
pub(crate) struct Numberings {
    clued: Clued,
    mixed: FxHashSet<Vec<u32>>,
    last_mixed: Option<Vec<u32>>,
    solver: Option<Solver>,
}

impl Numberings {
    pub fn new(clued: Clued) -> Self {
        Self { clued, mixed: FxHashSet::default(), last_mixed: None, solver: None }
    }

    /// `Undecided` if the complete search takes more than so much work. `Impossible` once all have been given.
    pub fn next(&mut self, work: u64, control: &Control) -> Result<Satisfiability<Tour>, Error> {
        let Clued { arcs, candidates, .. } = &self.clued;
        let solver = match &mut self.solver {
            Some(solver) => solver,
            None if let Some(order) = Self::mix(&self.clued, &self.mixed, self.last_mixed.take(), control)? => {
                self.mixed.insert(order.clone());
                return Ok(Satisfiability::Possible(self.clued.tour(self.last_mixed.insert(order).clone())));
            }
            None if candidates.can_be_searched() => self.solver.insert(Solver::new(arcs, self.clued.steps(), control)?),
            None => return Err(too_loose()),
        };
        loop {
            let found = solver.solve(work, control)?.map(|order| {
                solver.pass_on();
                order
            });
            if !matches!(&found, Satisfiability::Possible(order) if self.mixed.contains(order)) {
                return Ok(found.map(|order| self.clued.tour(order)));
            }
        }
    }

    fn mix(
        clued: &Clued,
        seen: &FxHashSet<Vec<u32>>,
        last: Option<Vec<u32>>,
        control: &Control,
    ) -> Result<Option<Vec<u32>>, Error> {
        let Clued { arcs, numbering, candidates, .. } = clued;
        let is_tight = candidates.pairs <= FEW_STEPS_OF_A_SQUARE * u64::from(arcs.steps());
        if is_tight || seen.len() == MOST_MIXED_TOURS || !arcs.are_all_rules() {
            return Ok(None);
        }
        let Some(last) = last else {
            let found = clued.find(0, u64::MAX, control)?;
            return Ok(if let Satisfiability::Possible(order) = found { Some(order) } else { None });
        };
        let mut exchanger = SegmentExchange::new(arcs, numbering, &last);
        exchanger.mix(TURNS_BETWEEN_MIXED_TOURS, &mut Random::new(seen.len() as u64), control)?;
        Ok(Some(exchanger.order()).filter(|order| !seen.contains(order)))
    }
}
