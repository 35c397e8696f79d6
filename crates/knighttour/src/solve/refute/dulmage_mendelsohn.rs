//! Deciding the edges that lie in no cover, or in every one.
//!
//! Point each chosen edge one way between the sides and each other edge the opposite way. Any two
//! covers differ by exchanges, and an exchange is a directed cycle, so an edge between two strong
//! components is in every cover or in none (Dulmage and Mendelsohn; Régin's filter).

use crate::algorithms::adjacency::Adjacency;
use crate::algorithms::strong_components::strong_components;
use crate::graph::{Conflict, Edges, Graph, Node, Scan};
use crate::model::Basis;
use crate::options::{Control, Stopped};
use crate::solve::cover::cycle_cover::Cover;

/// Drops the edges that lie in no cover, and propagates, which takes those that lie in all.
/// Returns whether the graph changed.
pub(crate) fn prune<E: Edges>(
    graph: &mut Graph<E>,
    cover: &Cover,
    control: &Control,
) -> Result<Result<bool, Conflict>, Stopped> {
    let components = residual_components(graph, cover, control)?;
    let mut crossing = Vec::new();
    for node in graph.unfinished() {
        control.check_at(node as usize)?;
        let apart = |&other: &Node| node < other && components[node as usize] != components[other as usize];
        crossing.extend(graph.neighbours(node).filter(apart).map(|other| (node, other)));
    }
    if crossing.is_empty() {
        return Ok(Ok(false));
    }
    graph.basis = Basis::Pruned;
    graph.stages.prunings[usize::from(graph.is_split())] += 1;
    for &(node, other) in crossing.iter().filter(|&&(node, other)| !cover.joins(node, other)) {
        graph.drop_edge(node, other);
    }
    for (turn, &(node, other)) in crossing.iter().enumerate().filter(|&(_, &(node, other))| cover.joins(node, other)) {
        control.check_at(turn)?;
        if let Err(conflict) = graph.propagate() {
            return Ok(Err(conflict));
        }
        // An edge of every cover that propagation has not taken yet. If it has been dropped for
        // closing a loop there is no cover any more, which the next matching will show.
        graph.take(node, other);
    }
    Ok(graph.propagate().inspect(|()| graph.check_invariants()).map(|()| true))
}

/// The graph with its edges pointed as a cover says.
struct Residual<'a, E: Edges> {
    graph: &'a Graph<E>,
    cover: &'a Cover,
}

impl<E: Edges> Adjacency for Residual<'_, E> {
    type Cursor = Scan<E>;

    #[inline]
    fn cursor(&self, node: Node) -> Scan<E> {
        self.graph.scan(node)
    }

    #[inline]
    fn next(&self, node: Node, scan: &mut Scan<E>) -> Option<Node> {
        std::iter::from_fn(|| scan.next(self.graph, node))
            .find(|&other| self.cover.joins(node, other) == self.graph.side(node))
    }
}

/// Nodes of one strong component get the same number.
pub(crate) fn residual_components<E: Edges>(
    graph: &Graph<E>,
    cover: &Cover,
    control: &Control,
) -> Result<Vec<u32>, Stopped> {
    strong_components(&Residual { graph, cover }, graph.node_count(), graph.unfinished(), control)
}
