//! The longest cycle of a narrow graph, by dynamic programming over a tree decomposition. That knows no clues,
//! waypoints or symmetry, so with those it gives only a bound.

use super::move_graph::{HalfEdgeId, MoveGraph, Node};
use super::two_matching::TwoMatching;
use crate::decompose::{Link, MostVertices, Multigraph, NarrowLongest};
use crate::graph::Way;
use crate::options::{Control, Stopped};

pub(super) struct Tables {
    search: NarrowLongest,
    /// One for each edge.
    half_edges: Vec<HalfEdgeId>,
}

/// No tour has more squares. If the tables have found one of so many, they give it with one of its nodes.
pub(super) struct Bound {
    pub squares: u64,
    pub found: Option<(TwoMatching, Node)>,
}

impl Tables {
    pub fn new(graph: &MoveGraph, control: &Control) -> Result<Self, Stopped> {
        let all = graph.nodes().flat_map(|node| graph.half_edges_from(node));
        let half_edges: Vec<HalfEdgeId> = all.filter(|&half| half < graph.half_edge(half).back).collect();
        let link = |&half: &HalfEdgeId| {
            let own = graph.half_edge(half);
            let way = Way::new(!own.is_wrong, !graph.half_edge(own.back).is_wrong);
            Link { ends: [graph.from(half), own.to], is_forced: own.is_forced, way }
        };
        let flat = Multigraph { vertex_count: graph.node_count(), links: half_edges.iter().map(link).collect() };
        let mut by_columns: Vec<Node> = graph.nodes().collect();
        by_columns[..graph.squares.len()].sort_by_key(|&node| graph.squares[node as usize].column);
        let orders = [graph.nodes().collect(), by_columns];
        Ok(Self { search: NarrowLongest::new(flat, &orders, graph.is_required.clone(), control)?, half_edges })
    }

    /// Goes on for about so many more states. A tour of `known` squares is to be beaten.
    pub fn run(
        &mut self,
        graph: &MoveGraph,
        known: u64,
        states: u64,
        control: &Control,
    ) -> Result<Option<Bound>, Stopped> {
        let (hubs, is_exact) = (usize::from(graph.hub.is_some()), !graph.is_ordered() && graph.images.is_empty());
        let Some(MostVertices(nodes, cycle)) = self.search.run(known as usize + hubs, states, control)? else {
            return Ok(None);
        };
        let found = cycle.filter(|_| is_exact).map(|cycle| {
            let mut matching = TwoMatching::empty(graph);
            cycle.iter().for_each(|&edge| matching.link(graph, self.half_edges[edge as usize], 0));
            (matching, graph.from(self.half_edges[cycle[0] as usize]))
        });
        Ok(Some(Bound { squares: (nodes - hubs) as u64, found }))
    }
}
