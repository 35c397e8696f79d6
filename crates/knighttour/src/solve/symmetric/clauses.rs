//! A symmetry as clauses: if an edge is taken, so is one of its images.

use crate::algorithms::cdcl::Literal;
use crate::graph::{Edges, Graph, Node};
use crate::model::Motion;
use crate::solve::complete::sat::SatSearch;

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
        let network = search.network();
        let literal = |[one, other]: [Node; 2]| {
            let [one, other] = [one, other].map(|node| network.nodes.binary_search(&node).ok());
            Some(Literal::new(network.edge_between(one? as u32, other? as u32)?, true))
        };
        let denial = literal(edge).map(|literal| !literal);
        search.require(&mut denial.into_iter().chain(images.into_iter().filter_map(literal)).collect());
    }
    Ok(())
}
