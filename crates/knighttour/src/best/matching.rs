//! The largest set of moves with at most two at each square, by pushing and relabelling.
//!
//! Each move joins a *giver* to a *taker*: a square of the rarer colour to one of the commoner or, where direction is kept,
//! a square that it leaves to one that it enters. A giver with room for a move takes one, and if the taker is full, that
//! gives up another, which passes the room on. It goes downhill, by labels that guess how far it is from a taker with room.
//! The labels are made exact now and then, and once they say that no room can get anywhere, no set is larger.

use super::weave::Weave;
use super::web::{NO_WAY, Node, WayId, Web};
use crate::options::{Control, Stopped};

/// The labels of a matching are made exact again after a push for every so many squares.
const SQUARES_PER_PUSH_BETWEEN_SURVEYS: usize = 2;

const UNREACHABLE: u32 = u32::MAX;

struct Matching<'a> {
    web: &'a Web,
    weave: Weave,
    /// The slots that a giver uses, and those of a taker.
    slots: [&'static [usize]; 2],
    labels: Vec<u32>,
}

/// Adds moves to the forced edges. Without `colours` it keeps direction, and a move may then be made both ways.
pub(super) fn largest_set(web: &Web, colours: Option<&[bool]>, control: &Control) -> Result<Option<Weave>, Stopped> {
    let Some(weave) = Weave::forced(web, colours.is_none()) else { return Ok(None) };
    let slots: [&[usize]; 2] = if colours.is_some() { [&[0, 1]; 2] } else { [&[0], &[1]] };
    let mut matching = Matching { web, weave, slots, labels: vec![0; web.node_count()] };
    let rarer = colours.is_some_and(|colours| 2 * colours.iter().filter(|&&colour| colour).count() < colours.len());
    let side = |gives: bool| {
        web.square_nodes().filter(move |&node| colours.is_none_or(|each| (each[node as usize] == rarer) == gives))
    };
    let (mut givers, mut takers): (Vec<Node>, Vec<Node>) = (side(true).collect(), side(false).collect());
    let mut pushes = 3 * web.node_count();
    while !givers.is_empty() {
        let mut queue = std::collections::VecDeque::from(givers);
        for turn in 0..pushes {
            control.check_at(turn)?;
            let Some(giver) = queue.pop_front() else { break };
            if matching.has_room(giver, 0) {
                queue.extend(matching.push(giver));
                queue
                    .extend(Some(giver).filter(|&giver| {
                        matching.has_room(giver, 0) && matching.labels[giver as usize] != UNREACHABLE
                    }));
            }
        }
        takers.retain(|&taker| matching.has_room(taker, 1));
        matching.survey(&takers, control)?;
        givers = side(true)
            .filter(|&giver| matching.has_room(giver, 0) && matching.labels[giver as usize] != UNREACHABLE)
            .collect();
        pushes = givers.len() + web.node_count() / SQUARES_PER_PUSH_BETWEEN_SURVEYS;
    }
    Ok(Some(matching.weave))
}

impl Matching<'_> {
    /// `role` is 0 for a giver and 1 for a taker.
    fn has_room(&self, node: Node, role: usize) -> bool {
        self.links(node, role).any(|way| way == NO_WAY)
    }

    #[inline]
    fn links(&self, node: Node, role: usize) -> impl Iterator<Item = WayId> {
        let links = self.weave.at(node);
        self.slots[role].iter().map(move |&slot| links[slot])
    }

    /// Whether a move from a giver is not in the set, and may be.
    #[inline]
    fn is_spare(&self, giver: Node, way: WayId) -> bool {
        self.links(giver, 0).all(|own| own != way) && (self.slots[0].len() == 2 || !self.web.way(way).is_wrong)
    }

    /// Where direction is kept, an edge that is forced only as an image may yet be made the other way.
    #[inline]
    fn is_pinned(&self, way: WayId) -> bool {
        let way = self.web.way(way);
        way.is_forced && (self.slots[0].len() == 2 || way.is_wrong || self.web.way(way.back).is_wrong)
    }

    /// Takes the move that leads lowest, and returns the giver that has lost one.
    fn push(&mut self, giver: Node) -> Option<Node> {
        let (web, mut lowest) = (self.web, (UNREACHABLE, NO_WAY, NO_WAY));
        for taken in web.moves_from(giver).filter(|&way| self.is_spare(giver, way)) {
            for dropped in self.links(web.way(taken).to, 1).filter(|&way| !self.is_pinned(way)) {
                let label =
                    if dropped == NO_WAY { 0 } else { self.labels[web.way(dropped).to as usize].saturating_add(1) };
                lowest = lowest.min((label, taken, dropped));
            }
        }
        let (label, taken, dropped) = lowest;
        self.labels[giver as usize] = label;
        if label == UNREACHABLE {
            return None;
        } else if dropped != NO_WAY {
            self.weave.unlink(web, dropped, 1);
        }
        self.weave.link(web, taken, 0);
        (dropped != NO_WAY).then(|| web.way(dropped).to)
    }

    /// Labels each giver with the fewest pushes from it to one of these takers, less one.
    fn survey(&mut self, takers: &[Node], control: &Control) -> Result<(), Stopped> {
        let web = self.web;
        self.labels.fill(UNREACHABLE);
        let mut queue: Vec<(Node, u32)> = takers.iter().map(|&taker| (taker, 0)).collect();
        for place in 0.. {
            control.check_at(place)?;
            let Some(&(taker, label)) = queue.get(place) else { break };
            for way in web.moves_from(taker).map(|way| web.way(way)) {
                if self.labels[way.to as usize] == UNREACHABLE && self.is_spare(way.to, way.back) {
                    self.labels[way.to as usize] = label;
                    let held = self.links(way.to, 0).filter(|&held| held != NO_WAY && !self.is_pinned(held));
                    queue.extend(held.map(|held| (web.way(held).to, label + 1)));
                }
            }
        }
        Ok(())
    }
}
