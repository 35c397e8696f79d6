//! How many squares a path still needs, judged by its distance from those that it must visit. It is exact for a path
//! that has only to reach its end, which makes the search for that as quick as a breadth-first one.

use super::move_graph::{HalfEdge, MoveGraph, Node};

/// The tables have at most so many entries, which limits the required squares that are looked at.
const MOST_ENTRIES: usize = 1 << 25;
const UNREACHABLE: u32 = u32::MAX;

pub(super) struct Distances {
    /// Some required squares, each with the moves to it from every square.
    targets: Vec<(Node, Vec<u32>)>,
    /// For each square, the fewest that must follow it.
    tails: Vec<u32>,
}

fn moves_to(graph: &MoveGraph, target: Node) -> Vec<u32> {
    let (mut moves, mut queue) = (vec![UNREACHABLE; graph.squares.len()], std::collections::VecDeque::from([target]));
    moves[target as usize] = 0;
    while let Some(node) = queue.pop_front() {
        for half in graph.moves_from(node).map(|half| graph.half_edge(half)) {
            if !graph.half_edge(half.back).is_wrong && moves[half.to as usize] == UNREACHABLE {
                moves[half.to as usize] = moves[node as usize] + 1;
                queue.push_back(half.to);
            }
        }
    }
    moves
}

impl Distances {
    /// For the cycles through a root, which may be the hub.
    pub fn new(graph: &MoveGraph, root: Node) -> Self {
        let is_end = |half: &&HalfEdge| half.is_forced && half.is_wrong;
        let tails = match graph.half_edges_from(root).map(|half| graph.half_edge(half)).find(is_end) {
            _ if graph.hub.is_none() => {
                let before_root = |moves: u32| if moves == UNREACHABLE { moves } else { moves.saturating_sub(1) };
                moves_to(graph, root).into_iter().map(before_root).collect()
            }
            Some(end) => moves_to(graph, end.to),
            None => vec![0; graph.squares.len()],
        };
        let required = graph.square_nodes().filter(|&node| graph.is_required[node as usize] && node != root);
        Self {
            targets: required
                .take(MOST_ENTRIES / graph.node_count())
                .map(|node| (node, moves_to(graph, node)))
                .collect(),
            tails,
        }
    }

    fn lacking<'a>(&'a self, is_used: &'a [bool]) -> impl Iterator<Item = &'a (Node, Vec<u32>)> {
        self.targets.iter().filter(|target| !is_used[target.0 as usize])
    }

    /// The fewest squares after one. It is above the size of any graph if there is no way.
    pub fn after(&self, node: Node, is_used: &[bool]) -> u64 {
        let by_way_of = |(target, moves): &(Node, Vec<u32>)| {
            u64::from(moves[node as usize]) + u64::from(self.tails[*target as usize])
        };
        self.lacking(is_used).map(by_way_of).fold(self.tails[node as usize].into(), u64::max)
    }

    /// The moves from a square to the nearest that is lacking. An end comes last, and so does not count.
    pub fn to_next(&self, node: Node, is_used: &[bool]) -> u32 {
        let on_the_way =
            self.lacking(is_used).filter(|target| self.tails[target.0 as usize] > 0 || self.tails[node as usize] == 0);
        on_the_way.map(|target| target.1[node as usize]).min().unwrap_or(self.tails[node as usize])
    }

    pub fn work_of_a_look(&self) -> u64 {
        self.targets.len() as u64
    }
}
