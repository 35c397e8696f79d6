//! A symmetry as clauses: if an edge is taken, so is one of its images.

use crate::algorithms::cdcl::Literal;
use crate::graph::{Edges, Graph, Node};
use crate::model::{Motion, Move};
use crate::solve::complete::sat::SatSearch;
use crate::solve::network::Network;

/// `None` if the edge is not free.
fn literal(network: &Network, edge: [Node; 2]) -> Option<Literal> {
    let [one, other] = edge.map(|node| network.nodes.binary_search(&node).ok());
    Some(Literal::new(network.edge_between(one? as u32, other? as u32)?, true))
}

/// A given edge is made in one direction or the other. The graph is split.
pub(crate) fn require_edge<E: Edges>(graph: &Graph<E>, edge: Move, search: &mut SatSearch<'_, E>) {
    let arcs = [edge, edge.reversed()].map(|step| [graph.exit(step.from), graph.exit(step.to) ^ 1]);
    if !arcs.into_iter().any(|arc| graph.is_taken(arc)) {
        let mut clause = arcs.into_iter().filter_map(|arc| literal(search.network(), arc)).collect();
        search.require(&mut clause);
    }
}

/// Adds them to a search of the whole graph, and shows `stated` the edge and the images of each.
pub(crate) fn require_symmetry<E: Edges, Fault>(
    graph: &Graph<E>,
    motions: &[Motion],
    search: &mut SatSearch<'_, E>,
    mut stated: impl FnMut([Node; 2], &[[Node; 2]]) -> Result<(), Fault>,
) -> Result<(), Fault> {
    for edge in graph.possible_edges() {
        let image = |motion: &Motion| {
            let [one, other] = edge.map(|node| graph.image(motion, node));
            [one.min(other), one.max(other)]
        };
        let mut images: Vec<[Node; 2]> = motions.iter().map(image).collect();
        images.dedup();
        if images.iter().any(|&image| image == edge || graph.is_taken(image)) {
            continue;
        }
        stated(edge, &images)?;
        let literal = |edge: [Node; 2]| literal(search.network(), edge);
        let denial = literal(edge).map(|literal| !literal);
        let mut clause = denial.into_iter().chain(images.into_iter().filter_map(literal)).collect();
        search.require(&mut clause);
    }
    Ok(())
}
