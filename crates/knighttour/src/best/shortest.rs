//! The search for the shortest cycle or path: branch and bound, begun afresh in each round with more work.

use super::branch_and_bound::Exhaustion;
use super::move_graph::MoveGraph;
use super::propagation::narrow;
use super::routing::through_waypoints;
use crate::model::{Problem, Tour};
use crate::options::{Control, Stopped};
use crate::random::Random;
use crate::verify::obeys_in_part;

/// The work of the first round, and so much more for each node. Each later round has twice as much.
const FIRST_WORK: u64 = 10_000_000;
const WORK_PER_NODE: u64 = 30;

pub(crate) struct Shortest<'a> {
    problem: &'a Problem,
    /// `None` if the facts contradict each other.
    graph: Option<MoveGraph>,
    pub tour: Option<Tour>,
    /// No tour has fewer squares. It is `u64::MAX` if there is none.
    pub bound: u64,
}

impl<'a> Shortest<'a> {
    /// It looks for tours of two squares or more.
    pub fn new(problem: &'a Problem, control: &Control) -> Result<Self, Stopped> {
        let graph = MoveGraph::new(problem, problem.squares(), true, control)?.and_then(narrow);
        Ok(Self {
            problem,
            bound: graph.as_ref().map_or(u64::MAX, |graph| graph.fewest_squares().into()),
            graph,
            tour: None,
        })
    }

    /// Tries for a shorter tour through the waypoints, without a complete search.
    pub fn route(&mut self, random: &mut Random, control: &Control) -> Result<(), Stopped> {
        let (problem, Some(graph), 1..) = (self.problem, &self.graph, self.problem.waypoints.len()) else {
            return Ok(());
        };
        let is_shorter = |tour: &Tour| self.tour.as_ref().is_none_or(|known| tour.indices.len() < known.indices.len());
        if let Some(mut tour) = through_waypoints(graph, problem, random, control)?.filter(is_shorter) {
            problem.start.into_iter().filter(|_| !problem.open).for_each(|start| tour.begin_at(start));
            let has_start = problem.start.is_none_or(|start| tour.squares().next() == Some(start));
            self.tour = Some(tour).filter(|tour| has_start && obeys_in_part(problem, tour)).or(self.tour.take());
        }
        Ok(())
    }

    /// If it is stopped, what it has found is kept.
    pub fn round(&mut self, rounds: u32, control: &Control) {
        let Ok(()) = self.route(&mut Random::new(rounds.into()), control) else { return };
        let Some(graph) = &self.graph else { return };
        let (colours, known) = (graph.colours(), self.tour.as_ref().map_or(u64::MAX, |tour| tour.indices.len() as u64));
        let mut search = Exhaustion::for_shortest(graph, colours.as_deref(), known);
        self.bound = self.bound.max(search.fewest_squares());
        let work = (FIRST_WORK + WORK_PER_NODE * graph.node_count() as u64).saturating_mul(1 << rounds.min(40));
        if search.run(self.bound, work, control) {
            self.bound = search.best;
        }
        if let Some((matching, root)) = search.found {
            self.tour = Some(matching.tour(graph, self.problem, root));
        }
    }
}
