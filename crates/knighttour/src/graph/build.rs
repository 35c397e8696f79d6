//! From a problem to its graph.

use super::bits::Nonzero;
use super::{Conflict, Edges, Graph, Hub, Instance, Node};
use crate::model::{Basis, Problem, Reason, Stages};
use crate::model::{Cause, Move};
use crate::options::{Control, Stopped};

impl<E: Edges> Graph<E> {
    /// The bipartite graph whose cycles are the problem's tours, with all forced moves made.
    ///
    /// A graph that must be split is first propagated without direction, which sees what the split graph
    /// cannot: that a square with two neighbours uses both.
    pub fn propagated(instance: &Instance<'_>, control: &Control) -> Result<Result<Self, Reason>, Stopped> {
        match Self::deduced(instance, control)? {
            Ok(graph) => graph.split_if_due(instance, control),
            Err(reason) => Ok(Err(reason)),
        }
    }

    /// The first half of [`Self::propagated`]: the graph without direction, with all forced moves made.
    pub fn deduced(instance: &Instance<'_>, control: &Control) -> Result<Result<Self, Reason>, Stopped> {
        Self::undirected(instance).map_or_else(|reason| Ok(Err(reason)), |graph| graph.settled(control))
    }

    /// The second half of [`Self::propagated`].
    pub fn split_if_due(self, instance: &Instance<'_>, control: &Control) -> Result<Result<Self, Reason>, Stopped> {
        if instance.direction.splits { self.into_split(instance).settled(control) } else { Ok(Ok(self)) }
    }

    /// Propagates from every node.
    pub fn settled(mut self, control: &Control) -> Result<Result<Self, Reason>, Stopped> {
        Ok(match self.settle(control)? {
            Ok(()) => Ok(self),
            Err(conflict) => Err(self.explain(conflict)),
        })
    }

    /// As [`Self::settled`], for a caller that looks at the graph after a conflict too.
    pub fn settle(&mut self, control: &Control) -> Result<Result<(), Conflict>, Stopped> {
        (self.basis, self.stages.settled) = (self.basis.max(Basis::Forced), true);
        for (turn, node) in Nonzero::new(&self.edges.suspects(&self.need, &self.far_end)).enumerate() {
            control.check_at(turn)?;
            if let Err(conflict) = self.examine(node).and_then(|()| self.propagate()) {
                return Ok(Err(conflict));
            }
        }
        self.check_invariants();
        Ok(Ok(()))
    }

    /// The graph without direction, with the given moves and edges taken and nothing deduced.
    pub fn undirected(instance: &Instance<'_>) -> Result<Self, Reason> {
        let edges = E::undirected(instance);
        let side = instance.colouring.as_ref().map(|colouring| colouring.of_nodes(instance.problem.board));
        let need = instance.present.iter().map(|&present| 2 * u8::from(present)).collect();
        let mut graph = Self::assemble(instance.problem, 0, edges, need, side);
        for (node, slot) in E::given_slots(instance) {
            let other = graph.edges.target(node, slot);
            if graph.far_end(node) == other && graph.paths > 1 {
                return Err(graph.explain(Conflict::Loop(other)));
            }
            graph.join(node, slot);
        }
        instance.problem.given_edges().try_for_each(|edge| graph.take_given_edge(edge))?;
        graph.pending.clear();
        graph.check_invariants();
        Ok(graph)
    }

    fn take_given_edge(&mut self, edge: Move) -> Result<(), Reason> {
        let ends = [edge.from, edge.to];
        let [one, other] = ends.map(|end| self.exit(end));
        if self.partners(one).any(|partner| partner == other) {
            return Ok(());
        } else if !self.adjacent(one, other) {
            return Err(
                Cause::BadEdge { edge, crowded: ends.into_iter().find(|&end| self.need(self.exit(end)) == 0) }.into()
            );
        } else if self.far_end(one) == other && self.paths > 1 {
            return Err(self.explain(Conflict::Loop(other)));
        }
        self.take(one, other);
        Ok(())
    }

    /// Splits each square of an undirected graph, keeping the edges that it has not ruled out.
    ///
    /// A given edge becomes two free arcs, so the split graph may have more tours than the problem.
    pub fn into_split(self, instance: &Instance<'_>) -> Self {
        let Self { edges, need, far_end, side, hubs, basis, stages, .. } = self;
        drop((need, far_end, side, hubs));
        let edges = edges.into_split(instance);
        let need = instance.present.iter().map(|&present| [u8::from(present); 2]).collect::<Vec<_>>().into_flattened();
        // Exits are one side and entries the other. The start hub acts as an exit.
        let side = [false, true].repeat(instance.present.len() + 1);
        let mut graph = Self::assemble(instance.problem, 1, edges, need, Some(side));
        (graph.basis, graph.stages) = (graph.basis.max(basis), Stages { split: true, ..stages });
        E::given_slots(instance).for_each(|(index, slot)| _ = graph.join(2 * index, slot));
        graph.check_invariants();
        graph
    }

    /// Adds the hubs and ties to the nodes of the squares.
    fn assemble(problem: &Problem, split: u32, edges: E, mut need: Vec<u8>, side: Option<Vec<bool>>) -> Self {
        let first_hub = need.len() as Node;
        let hubs = [1, 2].map(|bit| {
            let nodes = if problem.open { 0..first_hub } else { 0..0 };
            let candidates: Vec<Node> = nodes.filter(|&node| edges.hub_bits(node) & bit != 0).collect();
            Hub { degree: candidates.len(), candidates, taken: None }
        });
        need.extend([u8::from(problem.open); 2]);
        let mut far_end: Vec<Node> = (0..first_hub + 2).map(|node| node ^ split).collect();
        far_end[first_hub as usize..].copy_from_slice(&[first_hub + 1, first_hub]);
        Self {
            board: problem.board,
            names: problem.names(),
            split,
            edges,
            is_bipartite: side.is_some(),
            side: side.unwrap_or_else(|| vec![false; need.len()]),
            need,
            far_end,
            first_hub,
            hubs,
            open: problem.open,
            squares: problem.square_count(),
            paths: problem.square_count() as usize + usize::from(problem.open),
            basis: if problem.given.is_empty() && problem.given_edges.is_empty() { Basis::Board } else { Basis::Given },
            stages: Stages::default(),
            pending: Vec::new(),
            trail: None,
        }
    }
}
