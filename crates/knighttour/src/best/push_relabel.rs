//! A maximum 2-matching, by push-relabel: the largest set of moves with at most two at each square.
//!
//! The graph is taken as bipartite. Each move joins a *left* square to a *right* one: a square of the rarer colour to one of
//! the commoner or, where direction is kept, the square that it leaves to the one that it enters. A left square with room
//! for a move takes one. If the right square is full it gives up another, which passes the room on. That goes downhill, by
//! labels that guess the distance to a right square with room. A global relabelling makes them exact now and then, and
//! once they say that no room can get anywhere, no set is larger.
//!
//! Unlike the solver's, it may leave any square out, and must find the largest set where no cover exists.

use super::move_graph::{HalfEdgeId, MoveGraph, NO_HALF_EDGE, Node};
use super::two_matching::TwoMatching;
use crate::options::{Control, Stopped};

/// The labels of a matching are made exact again after a push for every so many squares.
const SQUARES_PER_PUSH_BETWEEN_RELABELLINGS: usize = 2;

const UNREACHABLE: u32 = u32::MAX;

struct PushRelabel<'a> {
    graph: &'a MoveGraph,
    matching: TwoMatching,
    /// The slots that a left square uses, and those of a right square.
    slots: [&'static [usize]; 2],
    labels: Vec<u32>,
}

/// Adds moves to the forced edges. Without `colours` it keeps direction, and a move may then be made both ways.
pub(super) fn largest_set(
    graph: &MoveGraph,
    colours: Option<&[bool]>,
    control: &Control,
) -> Result<Option<TwoMatching>, Stopped> {
    let Some(matching) = TwoMatching::forced(graph, colours.is_none()) else { return Ok(None) };
    let slots: [&[usize]; 2] = if colours.is_some() { [&[0, 1]; 2] } else { [&[0], &[1]] };
    let mut flow = PushRelabel { graph, matching, slots, labels: vec![0; graph.node_count()] };
    let rarer = colours.is_some_and(|colours| 2 * colours.iter().filter(|&&colour| colour).count() < colours.len());
    let side = |is_left: bool| {
        graph.square_nodes().filter(move |&node| colours.is_none_or(|each| (each[node as usize] == rarer) == is_left))
    };
    let (mut lefts, mut rights): (Vec<Node>, Vec<Node>) = (side(true).collect(), side(false).collect());
    let mut pushes = 3 * graph.node_count();
    while !lefts.is_empty() {
        let mut queue = std::collections::VecDeque::from(lefts);
        for turn in 0..pushes {
            control.check_at(turn)?;
            let Some(left) = queue.pop_front() else { break };
            if flow.has_room(left, 0) {
                queue.extend(flow.push(left));
                queue.extend(
                    Some(left).filter(|&left| flow.has_room(left, 0) && flow.labels[left as usize] != UNREACHABLE),
                );
            }
        }
        rights.retain(|&right| flow.has_room(right, 1));
        flow.relabel_globally(&rights, control)?;
        lefts =
            side(true).filter(|&left| flow.has_room(left, 0) && flow.labels[left as usize] != UNREACHABLE).collect();
        pushes = lefts.len() + graph.node_count() / SQUARES_PER_PUSH_BETWEEN_RELABELLINGS;
    }
    Ok(Some(flow.matching))
}

impl PushRelabel<'_> {
    /// `role` is 0 for a left square and 1 for a right square.
    fn has_room(&self, node: Node, role: usize) -> bool {
        self.links(node, role).any(|half| half == NO_HALF_EDGE)
    }

    #[inline]
    fn links(&self, node: Node, role: usize) -> impl Iterator<Item = HalfEdgeId> {
        let links = self.matching.at(node);
        self.slots[role].iter().map(move |&slot| links[slot])
    }

    /// Whether a move from a left square is not in the set, and may be.
    #[inline]
    fn is_spare(&self, left: Node, half: HalfEdgeId) -> bool {
        self.links(left, 0).all(|own| own != half) && (self.slots[0].len() == 2 || !self.graph.half_edge(half).is_wrong)
    }

    /// Where direction is kept, a given edge, or one that is forced only as an image, may yet be made the other way.
    #[inline]
    fn is_pinned(&self, half: HalfEdgeId) -> bool {
        let half = self.graph.half_edge(half);
        half.is_forced && (self.slots[0].len() == 2 || half.is_wrong || self.graph.half_edge(half.back).is_wrong)
    }

    /// Takes the move that leads lowest, and returns the left square that has lost one.
    fn push(&mut self, left: Node) -> Option<Node> {
        let (graph, mut lowest) = (self.graph, (UNREACHABLE, NO_HALF_EDGE, NO_HALF_EDGE));
        for taken in graph.moves_from(left).filter(|&half| self.is_spare(left, half)) {
            for dropped in self.links(graph.half_edge(taken).to, 1).filter(|&half| !self.is_pinned(half)) {
                let label = if dropped == NO_HALF_EDGE {
                    0
                } else {
                    self.labels[graph.half_edge(dropped).to as usize].saturating_add(1)
                };
                lowest = lowest.min((label, taken, dropped));
            }
        }
        let (label, taken, dropped) = lowest;
        self.labels[left as usize] = label;
        if label == UNREACHABLE {
            return None;
        } else if dropped != NO_HALF_EDGE {
            self.matching.unlink(graph, dropped, 1);
        }
        self.matching.link(graph, taken, 0);
        (dropped != NO_HALF_EDGE).then(|| graph.half_edge(dropped).to)
    }

    /// Labels each left square with the fewest pushes from it to one of these right squares, less one.
    fn relabel_globally(&mut self, rights: &[Node], control: &Control) -> Result<(), Stopped> {
        let graph = self.graph;
        self.labels.fill(UNREACHABLE);
        let mut queue: Vec<(Node, u32)> = rights.iter().map(|&right| (right, 0)).collect();
        for place in 0.. {
            control.check_at(place)?;
            let Some(&(right, label)) = queue.get(place) else { break };
            for half in graph.moves_from(right).map(|half| graph.half_edge(half)) {
                if self.labels[half.to as usize] == UNREACHABLE && self.is_spare(half.to, half.back) {
                    self.labels[half.to as usize] = label;
                    let held = self.links(half.to, 0).filter(|&held| held != NO_HALF_EDGE && !self.is_pinned(held));
                    queue.extend(held.map(|held| (graph.half_edge(held).to, label + 1)));
                }
            }
        }
        Ok(())
    }
}
