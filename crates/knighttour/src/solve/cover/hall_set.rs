//! Why a gap cannot be closed: the nodes that it can displace, and so on, have too few neighbours
//! between them (Hall's theorem).

use super::cycle_cover::Cover;
use crate::algorithms::bfs_forest::BfsForest;
use crate::graph::{Edges, Graph, NO_NODE, Node};
use crate::model::{Cause, Reason};
use crate::options::{Control, Stopped};

/// How many gaps of each side compete to give the smallest set.
const CANDIDATES: usize = 16;

/// `cover` is as full as it can be, and `gaps` are those that remain on each side.
pub(crate) fn smallest<E: Edges>(
    graph: &Graph<E>,
    cover: &Cover,
    gaps: [&[Node]; 2],
    control: &Control,
) -> Result<Reason, Stopped> {
    let mut forest = BfsForest::new(graph.node_count());
    let mut smallest: Vec<Node> = Vec::new();
    for &gap in gaps.iter().flat_map(|gaps| gaps.iter().step_by(gaps.len().div_ceil(CANDIDATES).max(1))) {
        forest.visits.clear();
        forest.push(gap, ());
        let is_smaller = |size: usize| smallest.is_empty() || size < smallest.len();
        let mut place = 0;
        while is_smaller(forest.visits.len())
            && let Some(&(node, ())) = forest.visits.get(place)
        {
            control.check_at(place)?;
            place += 1;
            for displaced in graph
                .neighbours(node)
                .filter(|&other| !cover.joins(node, other))
                .flat_map(|other| cover.links[other as usize])
            {
                if displaced != NO_NODE && forest.find(displaced).is_none() {
                    forest.push(displaced, ());
                }
            }
        }
        if is_smaller(forest.visits.len()) {
            smallest = forest.visits.iter().map(|visit| visit.0).collect();
        }
    }
    Ok(reason(graph, &smallest))
}

fn reason<E: Edges>(graph: &Graph<E>, nodes: &[Node]) -> Reason {
    let mut reached: Vec<Node> = nodes.iter().flat_map(|&node| graph.neighbours(node)).collect();
    reached.sort_unstable();
    let available: usize =
        reached.chunk_by(|one, other| one == other).map(|edges| edges.len().min(graph.need(edges[0]))).sum();
    let needed: usize = nodes.iter().map(|&node| graph.need(node)).sum();
    assert!(available < needed, "a set that is closed under displacement has a shortage");
    let hubs = |nodes: &[Node]| nodes.chunk_by(Node::eq).filter(|same| graph.is_hub(same[0])).count() as u64;
    if hubs(nodes) == nodes.len() as u64 {
        return graph.refutation(Cause::NoEnd { basis: graph.basis }, nodes);
    }
    let cause = Cause::Shortage {
        needed: needed as u64,
        available: available as u64,
        ends: [hubs(&reached), hubs(nodes)],
        passage: graph.passage(nodes[0]),
        squares: graph.squares_of(nodes.iter().copied()),
        neighbours: graph.squares_of(reached),
        basis: graph.basis,
    };
    graph.refutation(cause, nodes)
}
