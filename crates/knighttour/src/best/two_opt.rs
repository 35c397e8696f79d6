//! Joining neighbouring cycles by 2-opt exchanges, whatever they cost. It takes no longer than a look at each square.

use super::evaluation::Evaluation;
use super::move_graph::{HalfEdgeId, MoveGraph, Node};
use super::two_matching::TwoMatching;
use crate::algorithms::union_find::UnionFind;
use crate::options::{Control, Stopped};

/// Later passes over a cover join very few cycles.
const JOINING_PASSES: u32 = 4;

/// An edge at a node and one of another cycle, to be replaced by two that join their ends.
struct Exchange {
    /// That of the first edge, at the node.
    slot: usize,
    dropped: [HalfEdgeId; 2],
    taken: [HalfEdgeId; 2],
}

pub(super) fn join(
    graph: &MoveGraph,
    matching: &mut TwoMatching,
    keeps_direction: bool,
    control: &Control,
) -> Result<(), Stopped> {
    let mut cycles = UnionFind::default();
    for pass in 0..JOINING_PASSES {
        // The image of an exchange may part what that has joined.
        if pass == 0 || !graph.images.is_empty() {
            cycles = UnionFind::from_roots(Evaluation::with_cycles(graph, matching).1.heads);
        }
        let mut has_joined = false;
        for node in graph.square_nodes() {
            control.check_at(node as usize)?;
            if let Some(Exchange { slot, dropped, taken }) =
                exchange_at(graph, matching, keeps_direction, node, &mut cycles)
            {
                cycles.unite(node, graph.half_edge(taken[0]).to);
                has_joined = true;
                for (half, slot) in dropped.into_iter().zip([slot, 1 - slot]) {
                    graph.orbit(half).for_each(|half| matching.unlink(graph, half, slot));
                }
                taken.into_iter().flat_map(|half| graph.orbit(half)).for_each(|half| matching.link(graph, half, slot));
            }
        }
        if !has_joined {
            break;
        }
    }
    Ok(())
}

fn exchange_at(
    graph: &MoveGraph,
    matching: &TwoMatching,
    keeps_direction: bool,
    node: Node,
    cycles: &mut UnionFind,
) -> Option<Exchange> {
    let is_open = |half: HalfEdgeId, slot: usize| {
        !(graph.half_edge(half).is_shunned || keeps_direction && graph.is_wrong_in(half, slot))
    };
    for taken in graph.moves_from(node).filter(|_| !matching.is_unused(node)) {
        let other = graph.half_edge(taken).to;
        if matching.is_unused(other) || cycles.find(other) == cycles.find(node) {
            continue;
        }
        for (slot, other_slot) in [(0, 1), (1, 0), (0, 0), (1, 1)].into_iter().take(if keeps_direction { 2 } else { 4 })
        {
            let dropped = [matching.at(node)[slot], matching.at(other)[other_slot]];
            let [next, other_next] = dropped.map(|half| graph.half_edge(half).to);
            let corners = [node, other, next, other_next];
            let are_apart =
                || corners.iter().flat_map(|&each| graph.alike(each).skip(1)).all(|image| !corners.contains(&image));
            if let Some(closing) = graph.between(other_next, next)
                && [taken, closing].iter().all(|&half| is_open(half, slot) && !matching.has(graph, half))
                && dropped.iter().all(|&half| !graph.half_edge(half).is_settled())
                && are_apart()
            {
                return Some(Exchange { slot, dropped, taken: [taken, closing] });
            }
        }
    }
    None
}
