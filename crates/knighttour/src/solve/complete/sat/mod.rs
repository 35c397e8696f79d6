//! Complete search by CDCL, with subtour cuts that are added lazily.
//!
//! There is a variable for each free edge, and each node must get the edges it needs. A model is then
//! a cover; each of its cycles earns the clause "some edge leaves these nodes", and the solver tries
//! again (the subtour elimination of Dantzig, Fulkerson and Johnson).
//!
//! The same search on a *region* of the graph asks only that the nodes inside get their edges and
//! close no cycle. Every tour does that, so a region that fails refutes the whole problem, at a
//! cost that does not depend on the size of the board.

mod ends;
mod flow;
mod notes;
mod paths;
mod solver;

use crate::algorithms::cdcl::{Learner, Literal, Satisfiability};
use crate::graph::{Edges, Graph, Node};
use crate::options::{Control, Stopped};
use crate::random::Random;
use crate::solve::cover::cycle_cover::Cover;
use crate::solve::join::two_opt::CycleLabels;
use crate::solve::network::{Network, Vertex};
pub(crate) use ends::Fork;
pub(crate) use notes::Note;
use solver::Solver;

/// The solver's steps in one unit of the schedule's work.
const STEPS_PER_WORK: u64 = 12;
/// The steps that it takes to read, merge and cut a model, for each vertex.
const STEPS_PER_VERTEX_OF_A_MODEL: u64 = 30;

/// A search that keeps what it has learnt from one turn to the next.
pub(crate) struct SatSearch<'a, E: Edges> {
    graph: &'a Graph<E>,
    solver: Solver,
}

impl<'a, E: Edges> SatSearch<'a, E> {
    /// The search sets out from `start`, a cover of the graph.
    pub fn new(graph: &'a Graph<E>, network: Network, start: &Cover, control: &Control) -> Result<Self, Stopped> {
        let mut search = Self { graph, solver: Solver::new(network, graph.path_count(), control)? };
        search.adopt(start);
        Ok(search)
    }

    pub fn network(&self) -> &Network {
        &self.solver.network
    }

    /// Adds a clause before the search begins. Its variables are decided, where others are left to the cover.
    pub fn require(&mut self, clause: &mut Vec<Literal>) {
        for literal in clause.iter() {
            self.solver.core.activity.bump(literal.variable());
        }
        self.solver.core.require(clause);
    }

    /// The cover that a search of a whole network has just found.
    pub fn model(&self) -> Cover {
        let mut cover = Cover::empty(self.graph);
        self.write_model(&mut cover);
        cover
    }

    /// Looks for a tour of a whole network, for about so much more work. The cycles of each model are
    /// merged before they are cut, which leaves only those that matter, and often finishes it.
    pub fn find_tour(
        &mut self,
        work: u64,
        random: &mut Random,
        control: &Control,
    ) -> Result<Satisfiability<Cover>, Stopped> {
        let (graph, mut cover) = (self.graph, Cover::empty(self.graph));
        let verdict = self.solve_and_cut(work, control, |search| {
            search.write_model(&mut cover);
            let mut labels = CycleLabels::new(graph, &cover, control)?;
            labels.merge(graph, &mut cover, random, control)?;
            control.report("sat", labels.count, "cycles");
            search.adopt(&cover);
            Ok(())
        })?;
        Ok(verdict.map(|()| cover))
    }

    /// The nodes of a region, if so much work shows that no tour can pass through them all.
    pub fn refute(mut self, work: u64, control: &Control) -> Result<Option<Vec<Node>>, Stopped> {
        let refuted = matches!(self.search_region(work, control)?, Satisfiability::Impossible);
        Ok(refuted.then(|| self.network().nodes[..self.network().inside as usize].to_vec()))
    }

    /// Looks for a way through a region, for about so much more work.
    pub fn search_region(&mut self, work: u64, control: &Control) -> Result<Satisfiability<()>, Stopped> {
        self.solve_and_cut(work, control, |_| Ok(()))
    }

    /// What the search has found out since the last call. Before the first, it keeps no notes.
    pub fn take_notes(&mut self) -> Vec<Note> {
        self.solver.notes.take()
    }

    /// The meanings of the variables that come after the edges, in order.
    pub fn forks(&self) -> &[Fork] {
        &self.solver.ends.forks
    }

    fn solve_and_cut(
        &mut self,
        work: u64,
        control: &Control,
        mut improve: impl FnMut(&mut Self) -> Result<(), Stopped>,
    ) -> Result<Satisfiability<()>, Stopped> {
        let last_step = self.solver.core.trail.steps.saturating_add(work.saturating_mul(STEPS_PER_WORK));
        loop {
            match self.solver.search(last_step, control)? {
                Satisfiability::Possible(()) => improve(self)?,
                other => return Ok(other),
            }
            self.solver.core.trail.steps += STEPS_PER_VERTEX_OF_A_MODEL * u64::from(self.network().inside);
            let cuts = self.cuts();
            if cuts.is_empty() {
                return Ok(Satisfiability::Possible(()));
            }
            for (cycle, clauses) in cuts {
                for (side, mut clause) in [false, true].into_iter().zip(clauses) {
                    self.solver.notes.add(|| Note::Cycle { vertices: cycle.clone(), side });
                    self.solver.cut(&mut clause);
                }
            }
        }
    }

    fn adopt(&mut self, cover: &Cover) {
        let Solver { network, flow, .. } = &mut self.solver;
        let node = |vertex: Vertex| network.nodes[vertex as usize];
        flow.adopt(network, |[one, other]| cover.chosen(self.graph, node(one)).contains(&node(other)));
    }

    /// A vertex's two neighbours on its cycle, as in a [`Cover`].
    fn links(&self, vertex: Vertex) -> [Vertex; 2] {
        let (network, [first, second]) = (self.network(), self.solver.flow.chosen(vertex));
        let far = network.far_end[vertex as usize];
        [network.other_end(first, vertex), if far == vertex { network.other_end(second, vertex) } else { far }]
    }

    fn write_model(&self, cover: &mut Cover) {
        let nodes = &self.network().nodes;
        for (vertex, &node) in (0..).zip(nodes) {
            cover.links[node as usize] = self.links(vertex).map(|link| nodes[link as usize]);
        }
    }

    /// Each cycle of the model that lies wholly inside and is not the whole graph, with the clause of either side.
    fn cuts(&self) -> Vec<(Vec<Vertex>, [Vec<Literal>; 2])> {
        let network = self.network();
        let mut owners = vec![Vertex::MAX; network.nodes.len()];
        let mut cycles = Vec::new();
        for first in 0..network.inside {
            // A walk that leaves the region, or runs into an earlier one, is on no cycle.
            let (mut cycle, mut previous, mut vertex) = (Vec::new(), self.links(first)[1], first);
            while vertex < network.inside && owners[vertex as usize] == Vertex::MAX {
                owners[vertex as usize] = first;
                cycle.push(vertex);
                let [one, other] = self.links(vertex);
                (previous, vertex) = (vertex, one ^ other ^ previous);
            }
            cycles.extend((vertex == first && !cycle.is_empty()).then_some(cycle));
        }
        let edge_ends =
            |cycle: &Vec<Vertex>| cycle.iter().map(|&at| usize::from(network.need[at as usize])).sum::<usize>();
        // Where the cycles are the whole graph, the cut of the longest says little that the others do not.
        cycles.sort_by_key(Vec::len);
        if cycles.iter().map(edge_ends).sum::<usize>() == 2 * self.graph.path_count() {
            cycles.pop();
        }
        // A cycle's two sides need equally many edges, so as many leave it from each.
        let leaving = |cycle: &Vec<Vertex>, side: bool| {
            let on_side = cycle.iter().filter(|&&vertex| network.side[vertex as usize] == side);
            let edges = on_side.flat_map(|&vertex| network.incident(vertex));
            edges.filter(|edge| owners[edge.0 as usize] != cycle[0]).map(|edge| Literal::new(edge.1, true)).collect()
        };
        let clauses: Vec<_> = cycles.iter().map(|cycle| [leaving(cycle, false), leaving(cycle, true)]).collect();
        cycles.into_iter().zip(clauses).collect()
    }
}
