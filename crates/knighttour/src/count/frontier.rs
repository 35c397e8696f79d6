//! One step of a sweep: the choices that it has, and what they do to the degrees of the frontier.

use crate::graph::{Bits, Node};
use crate::graph::{Link, Way};

/// Two bits for each slot: how many edges its node has so far.
pub(super) type Pattern = u64;
pub(super) const SLOTS: usize = 32;
/// The sweeps that keep each state apart have room for more.
pub(super) const MOST_SLOTS: usize = 64;

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    /// To a later node, which has this slot.
    pub link: Link,
    pub slot: u32,
    /// After this step the later node needs to have so many edges, or it can never get just two.
    pub least: u64,
    pub most: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Step {
    pub node: Node,
    pub slot: u32,
    pub edges: Vec<Edge>,
    /// The number of nodes after this one.
    pub remaining: usize,
}

#[inline]
pub(super) fn degree(pattern: Pattern, slot: u32) -> u64 {
    pattern >> (2 * slot) & 3
}

/// A bit for each slot whose node is the end of a path.
#[inline]
pub(super) fn ends(pattern: Pattern) -> Pattern {
    pattern & 0x5555_5555_5555_5555
}

/// One way to finish a step's node: the places in `Step::edges` of the edges that it takes.
pub(super) type Choice = [Option<u8>; 2];

impl Step {
    /// The bits of a pattern that this step reads or changes.
    pub fn footprint(&self) -> Pattern {
        self.edges.iter().fold(3 << (2 * self.slot), |bits, edge| bits | 3 << (2 * edge.slot))
    }

    /// Gives `found` each choice of edges that the degrees of the slots allow.
    #[inline]
    pub fn for_each_choice(&self, degree_of: impl Fn(u32) -> u64, mut found: impl FnMut(Choice)) {
        let (mut may_take, mut must_take) = (0u64, 0u64);
        for (place, edge) in self.edges.iter().enumerate() {
            let fits = |degree: u64| (edge.least <= degree) & (degree <= edge.most);
            let degree = degree_of(edge.slot);
            may_take |= u64::from(fits(degree + 1) & (edge.link.way != Way::Neither)) << place;
            must_take |= u64::from(!fits(degree) | edge.link.forced) << place;
        }
        let (wanted, mut firsts) = (2 - degree_of(self.slot), Bits(may_take));
        if wanted == 0 && must_take == 0 {
            found([None, None]);
        }
        while wanted > 0
            && let Some(first) = firsts.next()
        {
            let still_due = must_take & !(1 << first);
            if wanted == 1 && still_due == 0 {
                found([Some(first as u8), None]);
            }
            for second in firsts.filter(|&second| wanted == 2 && still_due & !(1 << second) == 0) {
                found([Some(first as u8), Some(second as u8)]);
            }
        }
    }

    #[inline]
    pub fn chosen(&self, choice: Choice) -> impl Iterator<Item = &Edge> {
        choice.into_iter().flatten().map(|place| &self.edges[usize::from(place)])
    }

    /// The pattern that a choice leads to.
    #[inline]
    pub fn after(&self, pattern: Pattern, choice: Choice) -> Pattern {
        let added = |place: Option<u8>| place.map_or(0, |place| 1 << (2 * self.edges[usize::from(place)].slot));
        (pattern & !(3 << (2 * self.slot))) + added(choice[0]) + added(choice[1])
    }
}
