//! A maximum 2-matching, by push-relabel: the largest set of moves with at most two at each square.
//!
//! Each move joins a *giver* to a *taker*: a square of the rarer colour to one of the commoner or, where direction is kept,
//! a square that it leaves to one that it enters. A giver with room for a move takes one, and if the taker is full, that
//! gives up another, which passes the room on. It goes downhill, by labels that guess how far it is from a taker with room.
//! The labels are made exact now and then, and once they say that no room can get anywhere, no set is larger.

use super::move_graph::{HalfEdgeId, MoveGraph, NO_HALF_EDGE, Node};
use super::two_matching::TwoMatching;
use crate::options::{Control, Stopped};

/// The labels of a matching are made exact again after a push for every so many squares.
const SQUARES_PER_PUSH_BETWEEN_SURVEYS: usize = 2;

const UNREACHABLE: u32 = u32::MAX;

struct PushRelabel<'a> {
    graph: &'a MoveGraph,
    matching: TwoMatching,
    /// The slots that a giver uses, and those of a taker.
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
    let side = |gives: bool| {
        graph.square_nodes().filter(move |&node| colours.is_none_or(|each| (each[node as usize] == rarer) == gives))
    };
    let (mut givers, mut takers): (Vec<Node>, Vec<Node>) = (side(true).collect(), side(false).collect());
    let mut pushes = 3 * graph.node_count();
    while !givers.is_empty() {
        let mut queue = std::collections::VecDeque::from(givers);
        for turn in 0..pushes {
            control.check_at(turn)?;
            let Some(giver) = queue.pop_front() else { break };
            if flow.has_room(giver, 0) {
                queue.extend(flow.push(giver));
                queue.extend(
                    Some(giver).filter(|&giver| flow.has_room(giver, 0) && flow.labels[giver as usize] != UNREACHABLE),
                );
            }
        }
        takers.retain(|&taker| flow.has_room(taker, 1));
        flow.survey(&takers, control)?;
        givers =
            side(true).filter(|&giver| flow.has_room(giver, 0) && flow.labels[giver as usize] != UNREACHABLE).collect();
        pushes = givers.len() + graph.node_count() / SQUARES_PER_PUSH_BETWEEN_SURVEYS;
    }
    Ok(Some(flow.matching))
}

impl PushRelabel<'_> {
    /// `role` is 0 for a giver and 1 for a taker.
    fn has_room(&self, node: Node, role: usize) -> bool {
        self.links(node, role).any(|half| half == NO_HALF_EDGE)
    }

    #[inline]
    fn links(&self, node: Node, role: usize) -> impl Iterator<Item = HalfEdgeId> {
        let links = self.matching.at(node);
        self.slots[role].iter().map(move |&slot| links[slot])
    }

    /// Whether a move from a giver is not in the set, and may be.
    #[inline]
    fn is_spare(&self, giver: Node, half: HalfEdgeId) -> bool {
        self.links(giver, 0).all(|own| own != half)
            && (self.slots[0].len() == 2 || !self.graph.half_edge(half).is_wrong)
    }

    /// Where direction is kept, an edge that is forced only as an image may yet be made the other way.
    #[inline]
    fn is_pinned(&self, half: HalfEdgeId) -> bool {
        let half = self.graph.half_edge(half);
        half.is_forced && (self.slots[0].len() == 2 || half.is_wrong || self.graph.half_edge(half.back).is_wrong)
    }

    /// Takes the move that leads lowest, and returns the giver that has lost one.
    fn push(&mut self, giver: Node) -> Option<Node> {
        let (graph, mut lowest) = (self.graph, (UNREACHABLE, NO_HALF_EDGE, NO_HALF_EDGE));
        for taken in graph.moves_from(giver).filter(|&half| self.is_spare(giver, half)) {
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
        self.labels[giver as usize] = label;
        if label == UNREACHABLE {
            return None;
        } else if dropped != NO_HALF_EDGE {
            self.matching.unlink(graph, dropped, 1);
        }
        self.matching.link(graph, taken, 0);
        (dropped != NO_HALF_EDGE).then(|| graph.half_edge(dropped).to)
    }

    /// Labels each giver with the fewest pushes from it to one of these takers, less one.
    fn survey(&mut self, takers: &[Node], control: &Control) -> Result<(), Stopped> {
        let graph = self.graph;
        self.labels.fill(UNREACHABLE);
        let mut queue: Vec<(Node, u32)> = takers.iter().map(|&taker| (taker, 0)).collect();
        for place in 0.. {
            control.check_at(place)?;
            let Some(&(taker, label)) = queue.get(place) else { break };
            for half in graph.moves_from(taker).map(|half| graph.half_edge(half)) {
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
