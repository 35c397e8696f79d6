//! What follows from the given moves for a tour of any length.
//!
//! A square that is entered by one move is entered by no other, and one that must be visited and has one way in left is
//! entered by that. Likewise for leaving. Unlike the solver's rules, these never assume that a square is visited.

use super::move_graph::{HalfEdge, HalfEdgeId, MoveGraph, Node};

/// Forces and rules out moves. `None` if that leaves a required square without a way in or out.
pub(super) fn narrow(mut graph: MoveGraph) -> Option<MoveGraph> {
    let mut due: Vec<Node> = graph.nodes().filter(|&node| graph.is_required[node as usize]).collect();
    while let Some(node) = due.pop() {
        if graph.forced_count(node) >= 2 {
            // Given edges have no direction, and fill a square all the same.
            for half in graph.half_edges_from(node) {
                let HalfEdge { back, is_forced, .. } = *graph.half_edge(half);
                [half, back].into_iter().for_each(|side| graph.half_edges[side as usize].is_wrong |= !is_forced);
            }
        }
        for enters in [false, true] {
            let travelled =
                |graph: &MoveGraph, half: HalfEdgeId| if enters { graph.half_edge(half).back } else { half };
            let half_edges = graph.half_edges_from(node).map(|half| travelled(&graph, half));
            let left: Vec<HalfEdgeId> = half_edges.filter(|&half| !graph.half_edge(half).is_wrong).collect();
            let is_made = |&half: &HalfEdgeId| {
                graph.half_edge(half).is_forced && graph.half_edge(graph.half_edge(half).back).is_wrong
            };
            match (&left[..], left.iter().copied().find(is_made)) {
                ([], _) => return None,
                (&[only], None) => {
                    graph.force(graph.from(only), graph.half_edge(only).to)?;
                    due.extend([graph.from(only), graph.half_edge(only).to]);
                }
                (_, Some(made)) => {
                    for half in left.into_iter().filter(|&half| half != made) {
                        graph.half_edges[half as usize].is_wrong = true;
                        // The hub has so many half-edges that it is not worth another look.
                        let other = if enters { graph.from(half) } else { graph.half_edge(half).to };
                        due.extend(
                            Some(other).filter(|&other| graph.is_required[other as usize] && Some(other) != graph.hub),
                        );
                    }
                }
                _ => {}
            }
        }
    }
    graph.nodes().all(|node| graph.forced_count(node) <= 2).then_some(graph)
}
