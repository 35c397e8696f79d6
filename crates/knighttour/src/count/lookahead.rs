//! Dropping patterns that the nodes ahead of the sweep could never complete.
//!
//! A node with just enough edges left must take them all, and a node that is thus sent two can take
//! no other. Following that up costs a few word operations for a whole group of states.

use super::frontier::{Pattern, SLOTS, ends};
use super::vertex_order::Front;
use crate::graph::{Bits, LaneCounts, Node};

/// For fewer groups, working out a lookahead costs more than it saves.
pub(super) const GROUPS_WORTH_A_LOOKAHEAD: usize = 16;

/// A bit for each watched node. The even bits are the slots, as in a pattern, and the odd bits are
/// as many neighbours of the frontier as fit.
type Lanes = u64;
const LANES: usize = 2 * SLOTS;

/// What is left of the graph near the frontier after one step.
#[derive(Clone)]
pub(super) struct Lookahead {
    /// Hubs are watched, but have too many edges to be listed here.
    listed: Lanes,
    watched: Lanes,
    /// The free edges still to come between watched nodes.
    neighbours: [Lanes; LANES],
    /// The nodes whose forced edge is still to come.
    tied: Lanes,
    /// The edges still to come that are forced, or lead to nodes which are not watched.
    beyond: LaneCounts,
    /// The watched nodes past the frontier, and `beyond` with the edges to them. Usually all are open.
    ahead: Lanes,
    past_frontier: LaneCounts,
}

impl Lookahead {
    /// Whether the pattern may still become a tour, as far as can be seen.
    #[inline]
    pub fn is_hopeful(&self, pattern: Pattern) -> bool {
        let mut taken = LaneCounts::default();
        taken.add(ends(pattern));
        taken.add(self.tied);
        let mut open = self.watched & !ends(pattern >> 1);
        let mut undecided = open & self.listed;
        loop {
            let (mut possible, uncounted) =
                if open & self.ahead == self.ahead { (self.past_frontier, ends(open)) } else { (self.beyond, open) };
            possible.add(ends(pattern));
            Bits(uncounted).for_each(|lane| possible.add(self.neighbours[lane as usize]));
            let tight = undecided & !possible.three_or_more;
            Bits(tight).for_each(|lane| taken.add(self.neighbours[lane as usize] & open));
            if undecided & !possible.two_or_more != 0 || open & taken.three_or_more != 0 {
                return false;
            }
            // A tight node stays open, so that its neighbours go on counting the edges that it sent.
            undecided &= !tight;
            let full = taken.two_or_more & open & (undecided | !self.listed);
            if full == 0 {
                return true;
            }
            open &= !full;
            undecided &= !full;
        }
    }

    /// The frontier must lie within [`SLOTS`].
    pub fn new(front: &Front<'_>) -> Self {
        let residual = front.residual;
        let ahead = |node: Node| {
            let free = residual.links(node).iter().filter(|link| !link.forced && !front.is_done(link.node));
            free.map(|link| link.node)
        };
        let (mut nodes, mut spare_lanes) = ([None; LANES], (1..LANES).step_by(2));
        front.nodes().for_each(|(slot, node)| nodes[2 * slot as usize] = Some(node));
        for other in front.nodes().map(|seat| seat.1).filter(|&node| residual.is_square(node)).flat_map(ahead) {
            if !nodes.contains(&Some(other))
                && let Some(lane) = spare_lanes.next()
            {
                nodes[lane] = Some(other);
            }
        }
        let none = LaneCounts::default();
        let mut lookahead = Self {
            listed: 0,
            watched: 0,
            neighbours: [0; LANES],
            tied: 0,
            beyond: none,
            ahead: 0,
            past_frontier: none,
        };
        for (lane, node) in nodes.iter().enumerate().filter_map(|(lane, &node)| Some((lane, node?))) {
            let bit = 1 << lane;
            lookahead.watched |= bit;
            if front.ties_ahead(node) > 0 {
                lookahead.tied |= bit;
            }
            if !residual.is_square(node) {
                continue;
            }
            lookahead.listed |= bit;
            for other in ahead(node) {
                match nodes.iter().position(|&watched| watched == Some(other)) {
                    Some(place) => {
                        lookahead.neighbours[lane] |= 1 << place;
                        lookahead.neighbours[place] |= bit;
                    }
                    None => lookahead.beyond.add(bit),
                }
            }
        }
        lookahead.beyond.add(lookahead.tied);
        lookahead.ahead = lookahead.watched & !ends(lookahead.watched);
        lookahead.past_frontier = lookahead.beyond;
        Bits(lookahead.ahead).for_each(|lane| lookahead.past_frontier.add(lookahead.neighbours[lane as usize]));
        lookahead
    }
}
