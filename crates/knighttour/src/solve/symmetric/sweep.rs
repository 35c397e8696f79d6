//! The sweep that counts symmetric tours, as a complete search.

use crate::algorithms::cdcl::Satisfiability;
use crate::count::{SweepPlan, SweepSearch};
use crate::error::{Error, ErrorKind};
use crate::graph::{Edges, Graph, Instance};
use crate::model::Tour;
use crate::options::{Control, Stopped};
use crate::random::Random;
use crate::solve::cover::cycle_cover::Cover;

const MOST_BYTES: u64 = 1 << 30;

pub(super) struct SymmetricSweep<'a, E> {
    instance: &'a Instance<'a>,
    graph: Graph<E>,
    plan: SweepPlan,
}

impl<'a, E: Edges> SymmetricSweep<'a, E> {
    /// `None` if the board is too wide, or propagation leaves nothing to sweep.
    pub fn new(instance: &'a Instance<'a>, control: &Control) -> Result<Option<Self>, Stopped> {
        let graph = Graph::<E>::symmetric(instance, None, control)?.filter(|found| !found.0.is_complete());
        let Some((graph, motions)) = graph else { return Ok(None) };
        Ok(SweepPlan::plan(instance, &graph, &motions, control)?.map(|plan| Self { instance, graph, plan }))
    }

    pub fn begin(&self) -> Option<SweepSearch<'_>> {
        SweepSearch::new(&self.plan, MOST_BYTES).ok()
    }

    /// Takes the search on for so many states, and drops it if it runs out of memory.
    pub fn run(
        &self,
        search: &mut Option<SweepSearch<'_>>,
        states: u64,
        random: &mut Random,
        control: &Control,
    ) -> Result<Satisfiability<Tour>, Stopped> {
        let Some(running) = search else { return Ok(Satisfiability::Undecided) };
        let verdict = running.has_tour(states, control).and_then(|has_tour| match has_tour {
            Some(true) => self.tour(random, control).map(Satisfiability::Possible),
            Some(false) => Ok(Satisfiability::Impossible),
            None => Ok(Satisfiability::Undecided),
        });
        verdict.or_else(|error| {
            *search = None;
            if error.kind() == ErrorKind::Stopped { Err(Stopped) } else { Ok(Satisfiability::Undecided) }
        })
    }

    /// This sweeps again, and takes far more memory.
    fn tour(&self, random: &mut Random, control: &Control) -> Result<Tour, Error> {
        let mut edges = Vec::new();
        self.plan.tours(MOST_BYTES, control)?.draw(1, random, |_, edge| edges.push(edge));
        let mut tour = self.graph.tour(&Cover::of_edges(&self.graph, edges.into_iter()).links, control)?;
        self.instance.turn_to_fit(&mut tour);
        Ok(tour)
    }
}

#[cfg(test)]
mod tests {
    use knighttour::brute;

    use super::*;
    use crate::graph::{Strides, Table};
    use crate::solve::tests::instance_of;

    fn has_tour<E: Edges>(instance: &Instance<'_>) -> Option<bool> {
        let (control, problem) = (&Control::default(), instance.problem);
        let sweep = SymmetricSweep::<E>::new(instance, control).unwrap()?;
        let mut search = sweep.begin();
        (0..30).find_map(|turn| match sweep.run(&mut search, 1 << turn, &mut Random::new(0), control).unwrap() {
            Satisfiability::Possible(mut tour) => {
                instance.direction.orient(problem, &mut tour);
                assert!(brute::is_tour(problem, &tour.squares().collect::<Vec<_>>()), "{problem}");
                Some(true)
            }
            Satisfiability::Impossible => Some(false),
            Satisfiability::Undecided => None,
        })
    }

    #[test]
    fn the_sweep_alone_agrees_with_brute_force() {
        let mut answers = [0; 2];
        for (problem, tours) in brute::symmetric_cases(7, 3000, true) {
            let Some(instance) = instance_of(&problem) else { continue };
            let answer =
                if instance.table.is_some() { has_tour::<Table>(&instance) } else { has_tour::<Strides>(&instance) };
            assert!(answer.is_none_or(|has_tour| has_tour != tours.is_empty()), "{problem}");
            answer.into_iter().for_each(|has_tour| answers[usize::from(has_tour)] += 1);
        }
        assert!(answers[0] > 5 && answers[1] > 100, "{answers:?}");
    }
}
