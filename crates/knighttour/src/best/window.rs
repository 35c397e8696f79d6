//! A part of a graph, to be changed while the rest stays as it is.
//!
//! Each path that leaves the part and comes back becomes one forced edge, so the window has the same cycles as the whole.

use super::move_graph::{HalfEdge, HalfEdgeId, MoveGraph, NO_HALF_EDGE, NO_NODE, Node};
use super::two_matching::TwoMatching;

pub(super) struct Window {
    pub graph: MoveGraph,
    /// The node and the half-edge of the whole that each of its own stands for.
    pub outer_nodes: Vec<Node>,
    pub outer_half_edges: Vec<HalfEdgeId>,
    /// For each half-edge, what lies along it outside the window.
    pub beyond: Vec<Beyond>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Beyond {
    pub squares: u32,
    pub has_required: bool,
}

/// The wanted nodes nearest to a centre, which come first, with their images. There are about `most`.
pub(super) fn ball(graph: &MoveGraph, centre: Node, most: usize, is_wanted: impl Fn(Node) -> bool) -> Vec<Node> {
    let (mut nodes, mut seen) = (vec![centre], rustc_hash::FxHashSet::from_iter([centre]));
    let mut next = 0;
    while next < nodes.len() && nodes.len() < most {
        let around = graph.neighbours(nodes[next]).chain(graph.alike(nodes[next]));
        nodes.extend(around.filter(|&other| is_wanted(other) && seen.insert(other)).collect::<Vec<_>>());
        next += 1;
    }
    let images: Vec<Node> = nodes.iter().flat_map(|&node| graph.alike(node)).collect();
    nodes.extend(images.into_iter().filter(|&image| seen.insert(image)));
    nodes
}

impl Window {
    /// The window of some squares, the hub, the clues and the waypoints, and what a 2-matching of cycles has in it. `outside` is empty,
    /// unless the whole is a window itself.
    pub fn new(
        whole: &MoveGraph,
        outside: &[Beyond],
        matching: &TwoMatching,
        mut nodes: Vec<Node>,
    ) -> (Self, TwoMatching) {
        nodes.extend(whole.hub);
        nodes.extend((0..).zip(&whole.steps).filter(|each| *each.1 > 0).flat_map(|each| whole.alike(each.0)));
        nodes.extend(
            (0..)
                .zip(&whole.stops)
                .filter(|each| *each.1 > 0 && Some(each.0) != whole.hub)
                .flat_map(|each| whole.alike(each.0)),
        );
        nodes.sort_unstable();
        nodes.dedup();
        let mut inner = vec![NO_NODE; whole.node_count()];
        for (node, &outer) in (0..).zip(&nodes) {
            inner[outer as usize] = node;
        }
        let is_inside = |node: Node| inner[node as usize] != NO_NODE;
        let [hub, origin] = [whole.hub, whole.origin].map(|node| node.map(|node| inner[node as usize]));
        let mut graph =
            MoveGraph { hub, origin, last_step: whole.last_step, stop_count: whole.stop_count, ..MoveGraph::default() };
        let mut outer_half_edges = vec![NO_HALF_EDGE];
        for &node in &nodes {
            graph.first.push(outer_half_edges.len() as HalfEdgeId);
            graph.squares.extend(whole.squares.get(node as usize));
            graph.steps.extend(whole.steps.get(node as usize));
            graph.stops.extend(whole.stops.get(node as usize));
            graph.is_required.push(whole.is_required[node as usize]);
            let is_kept = |half: &HalfEdgeId| is_inside(whole.half_edge(*half).to) || matching.at(node).contains(half);
            outer_half_edges.extend(whole.half_edges_from(node).filter(is_kept));
        }
        graph.first.push(outer_half_edges.len() as HalfEdgeId);
        let inner_half = |outer: HalfEdgeId| {
            let node = Some(inner[whole.from(outer) as usize]).filter(|&node| node != NO_NODE && outer != NO_HALF_EDGE);
            let among =
                node.map_or(0..0, |node| graph.first[node as usize] as usize..graph.first[node as usize + 1] as usize);
            outer_half_edges[among.clone()]
                .binary_search(&outer)
                .map_or(NO_HALF_EDGE, |place| (among.start + place) as HalfEdgeId)
        };
        let (mut half_edges, mut beyond) =
            (vec![HalfEdge::default(); outer_half_edges.len()], vec![Beyond::default(); outer_half_edges.len()]);
        for (id, &outer) in (0..).zip(&outer_half_edges).skip(1) {
            if half_edges[id as usize].back != NO_HALF_EDGE {
                continue;
            }
            let (mut last, mut passed, mut wrong) = (outer, Beyond::default(), [false; 2]);
            loop {
                let half = whole.half_edge(last);
                wrong = [wrong[0] | half.is_wrong, wrong[1] | whole.half_edge(half.back).is_wrong];
                let along = outside.get(last as usize).copied().unwrap_or_default();
                passed = Beyond {
                    squares: passed.squares + along.squares,
                    has_required: passed.has_required | along.has_required,
                };
                if is_inside(half.to) {
                    break;
                }
                passed.squares += 1;
                passed.has_required |= whole.is_required[half.to as usize];
                last = matching.after(whole, last);
            }
            let (outer_back, back) = (whole.half_edge(last).back, inner_half(whole.half_edge(last).back));
            for (own, outer, other, outer_other, is_wrong) in
                [(id, outer, back, outer_back, wrong[0]), (back, outer_back, id, outer, wrong[1])]
            {
                let (half, to) = (*whole.half_edge(outer), inner[whole.from(outer_other) as usize]);
                half_edges[own as usize] =
                    HalfEdge { to, back: other, is_wrong, is_forced: half.is_forced || passed.squares > 0, ..half };
                beyond[own as usize] = passed;
            }
        }
        let images = outer_half_edges.iter().filter_map(|&outer| whole.images.get(outer as usize));
        let images = images.map(|&image| inner_half(image)).collect();
        let own = TwoMatching(nodes.iter().map(|&node| matching.at(node).map(inner_half)).collect());
        (graph.half_edges, graph.images) = (half_edges, images);
        (Self { graph, outer_nodes: nodes, outer_half_edges, beyond }, own)
    }

    pub fn put_back(&self, own: &TwoMatching, matching: &mut TwoMatching) {
        for (&node, links) in self.outer_nodes.iter().zip(&own.0) {
            matching.0[node as usize] = links.map(|half| self.outer_half_edges[half as usize]);
        }
    }
}
