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
    /// If there is room for all stops after the root: each with the moves to it, and the fewest squares after it.
    legs: Vec<(Node, Vec<u32>, u64)>,
}

fn moves_to(graph: &MoveGraph, target: Node, avoids_stops: bool) -> Vec<u32> {
    let (mut moves, mut queue) = (vec![UNREACHABLE; graph.squares.len()], std::collections::VecDeque::from([target]));
    moves[target as usize] = 0;
    while let Some(node) = queue.pop_front() {
        for half in graph.moves_from(node).map(|half| graph.half_edge(half)) {
            if !graph.half_edge(half.back).is_wrong && moves[half.to as usize] == UNREACHABLE {
                moves[half.to as usize] = moves[node as usize] + 1;
                // No way between two stops passes through a third.
                queue.extend(Some(half.to).filter(|&to| graph.stop(to).is_none() || !avoids_stops));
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
                moves_to(graph, root, false).into_iter().map(before_root).collect()
            }
            Some(end) => moves_to(graph, end.to, false),
            None => vec![0; graph.squares.len()],
        };
        let mut required: Vec<Node> =
            graph.square_nodes().filter(|&node| graph.is_required[node as usize] && node != root).collect();
        required.sort_by_key(|&node| graph.stop(node).unwrap_or(u32::MAX));
        required.truncate(MOST_ENTRIES / graph.node_count());
        let stops =
            Some(graph.stop_count as usize).filter(|&count| graph.stop(root) == Some(1) && count <= required.len() + 1);
        let stops = stops.map_or(0, |count| count - 1);
        let mut targets: Vec<_> =
            required.iter().enumerate().map(|(place, &node)| (node, moves_to(graph, node, place < stops))).collect();
        let mut legs: Vec<_> =
            targets.drain(..stops).map(|(node, moves)| (node, moves, u64::from(tails[node as usize]))).collect();
        for place in (1..stops).rev() {
            legs[place - 1].2 = u64::from(legs[place].1[legs[place - 1].0 as usize]) + legs[place].2;
        }
        Self { targets, tails, legs }
    }

    /// The moves from a square to the stop that follows another, and the fewest squares after that.
    fn leg(&self, node: Node, stop: Option<u32>) -> Option<(u32, u64)> {
        self.legs.get(stop? as usize - 1).map(|(_, moves, rest)| (moves[node as usize], *rest))
    }

    fn lacking<'a>(&'a self, is_used: &'a [bool]) -> impl Iterator<Item = &'a (Node, Vec<u32>)> {
        self.targets.iter().filter(|target| !is_used[target.0 as usize])
    }

    /// The fewest squares after one, at or before which `stop` was the last. It is above the size of any graph if there is no way.
    pub fn after(&self, node: Node, stop: Option<u32>, is_used: &[bool]) -> u64 {
        let by_way_of = |(target, moves): &(Node, Vec<u32>)| {
            u64::from(moves[node as usize]) + u64::from(self.tails[*target as usize])
        };
        self.lacking(is_used)
            .map(by_way_of)
            .chain(self.leg(node, stop).map(|(moves, rest)| u64::from(moves) + rest))
            .fold(self.tails[node as usize].into(), u64::max)
    }

    /// The moves from a square to the next stop, or else to the nearest that is lacking. An end comes last, and so does not count.
    pub fn to_next(&self, node: Node, stop: Option<u32>, is_used: &[bool]) -> u32 {
        if let Some((moves, _)) = self.leg(node, stop) {
            return moves;
        }
        let on_the_way =
            self.lacking(is_used).filter(|target| self.tails[target.0 as usize] > 0 || self.tails[node as usize] == 0);
        on_the_way.map(|target| target.1[node as usize]).min().unwrap_or(self.tails[node as usize])
    }

    pub fn work_of_a_look(&self) -> u64 {
        self.targets.len() as u64
    }
}
