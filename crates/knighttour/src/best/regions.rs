//! The parts of a graph to one of which any tour is confined.

use std::ops::Range;

use super::move_graph::{HalfEdgeId, MoveGraph, Node};
use crate::algorithms::adjacency::Adjacency;
use crate::algorithms::biconnected::LowpointSearch;
use crate::options::{Control, Stopped};

/// The moves that may be made in some direction.
impl Adjacency for MoveGraph {
    type Cursor = Range<HalfEdgeId>;

    fn cursor(&self, node: Node) -> Self::Cursor {
        self.moves_from(node)
    }

    fn next(&self, _: Node, untried: &mut Self::Cursor) -> Option<Node> {
        let mut half_edges = untried.map(|half| self.half_edge(half));
        half_edges.find(|half| !(half.is_wrong && self.half_edge(half.back).is_wrong)).map(|half| half.to)
    }
}

/// For a path these are the connected components. For a cycle they are the biconnected components. Each is in order and
/// has all required squares, and the largest come first.
pub(super) fn regions(graph: &MoveGraph, control: &Control) -> Result<Vec<Vec<Node>>, Stopped> {
    let (mut regions, squares) = (Vec::new(), graph.squares.len());
    let mut search = LowpointSearch::new(squares);
    for root in graph.square_nodes() {
        if search.has_visited(root) {
            continue;
        }
        // The places, among the visited nodes before `next`, of those that are in no block yet.
        let (mut unplaced, mut next) = (Vec::new(), search.visited.len());
        search.run(graph, root, control, |cut_vertex, visited, first| {
            if graph.hub.is_none() {
                unplaced.extend(std::mem::replace(&mut next, visited.len())..visited.len());
                let block = unplaced.drain(unplaced.partition_point(|&place| place < first)..);
                regions.push(block.map(|place| visited[place]).chain([cut_vertex]).collect());
            }
        })?;
        if graph.hub.is_some() {
            regions.push(search.visited[next..].to_vec());
        }
    }
    let required =
        |nodes: &mut dyn Iterator<Item = Node>| nodes.filter(|&node| graph.is_required[node as usize]).count();
    let (all, least) = (required(&mut (0..squares as Node)), graph.fewest_squares() as usize);
    regions.retain(|nodes: &Vec<Node>| nodes.len() >= least && required(&mut nodes.iter().copied()) == all);
    for nodes in &mut regions {
        nodes.sort_unstable();
    }
    regions.sort_by_key(|nodes| std::cmp::Reverse(nodes.len()));
    Ok(regions)
}
