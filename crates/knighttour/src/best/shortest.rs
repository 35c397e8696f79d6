//! The search for the shortest cycle or path: branch and bound, begun afresh in each round with more work.

use super::branch_and_bound::Exhaustion;
use super::move_graph::MoveGraph;
use super::propagation::narrow;
use crate::model::{Problem, Tour};
use crate::options::{Control, Stopped};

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

    /// If it is stopped, what it has found is kept.
    pub fn round(&mut self, rounds: u32, control: &Control) {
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
