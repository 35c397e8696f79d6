//! The edges of one leaper on a flat rectangle: a neighbour is found by adding one of eight strides.
//!
//! A node's edges are one word, in which leap `d ^ 3` is the way back from leap `d`.
//!
//! The `table` can hold these edges too, but a solve then takes 1.3 to 3 times as long.

use super::bits::StrideTable;
use super::{Bits, Node, Set, Slots};
use crate::model::{Board, Leaper};

pub(super) const LEAP_BITS: u16 = 0xFF;
pub(super) const START_BIT: u16 = 1 << Strides::HUB_SLOT;
pub(super) const END_BIT: u16 = 2 << Strides::HUB_SLOT;

#[derive(Clone)]
pub(crate) struct Strides {
    pub(super) leaper: Leaper,
    pub(super) board: Board,
    split: u32,
    pub(super) first_hub: Node,
    /// What each leap adds to a node, for even and for odd nodes.
    strides: [[u32; 8]; 2],
    pub(super) leaps_by_stride: [StrideTable; 2],
    pub(super) free: Vec<u16>,
    pub(super) taken: Vec<u16>,
}

impl Strides {
    pub(super) fn new(leaper: Leaper, board: Board, split: u32, mut free: Vec<u16>) -> Self {
        let first_hub = free.len() as Node;
        free.extend([0; 2]);
        let strides = [split, split.wrapping_neg()]
            .map(|turn| leaper.strides(board).map(|stride| (stride << split).wrapping_add(turn)));
        let leaps_by_stride = strides.map(StrideTable::new);
        Self { leaper, board, split, first_hub, strides, leaps_by_stride, taken: vec![0; free.len()], free }
    }

    #[inline]
    pub(super) fn strides(&self, node: Node) -> &[u32; 8] {
        &self.strides[(node & self.split & 1) as usize]
    }

    /// A bit for each free leap.
    #[inline]
    pub fn leaps(&self, node: Node) -> u8 {
        self.free[node as usize] as u8
    }

    /// Where a leap leads, if it stays on the board.
    #[inline]
    pub fn leap_target(&self, node: Node, leap: u32) -> Node {
        node.wrapping_add(self.strides(node)[leap as usize & 7])
    }

    #[inline]
    pub(super) fn leaps_between(&self, node: Node, other: Node) -> u8 {
        self.leaps_by_stride[(node & self.split & 1) as usize].leaps(other.wrapping_sub(node))
    }
}

impl Slots for Strides {
    const HUB_SLOT: u32 = 8;

    type Cursor = Bits;

    fn merged(&self) -> Self {
        let at = |node: Node| self.free[node as usize] | self.taken[node as usize];
        let mut free = Vec::with_capacity(self.board.area() as usize + 2);
        free.extend((0..self.first_hub).step_by(1 << self.split).map(|exit| at(exit) | at(exit | self.split)));
        Self::new(self.leaper, self.board, 0, free)
    }

    #[inline]
    fn cursor(&self, set: Set, node: Node) -> Bits {
        Bits(match set {
            Set::Free => self.free[node as usize],
            Set::Taken => self.taken[node as usize],
        })
    }

    #[inline]
    fn advance(&self, _: Set, cursor: &mut Bits) -> Option<u32> {
        cursor.next()
    }

    #[inline]
    fn target(&self, node: Node, slot: u32) -> Node {
        if slot < Self::HUB_SLOT { self.leap_target(node, slot) } else { self.first_hub + slot - Self::HUB_SLOT }
    }

    #[inline]
    fn free_slot(&self, node: Node, other: Node) -> Option<u32> {
        let hubs = u16::from(other == self.first_hub) | u16::from(other == self.first_hub + 1) << 1;
        Bits((u16::from(self.leaps_between(node, other)) | hubs << Self::HUB_SLOT) & self.free[node as usize]).next()
    }

    #[inline]
    fn degree(&self, node: Node) -> usize {
        self.free[node as usize].count_ones() as usize
    }

    #[inline]
    fn hub_bits(&self, node: Node) -> u8 {
        (self.free[node as usize] >> Self::HUB_SLOT) as u8
    }

    #[inline]
    fn leap_neighbours(&self, node: Node, first: u32) -> impl Iterator<Item = Node> {
        let (strides, rotated) = (self.strides(node), self.leaps(node).rotate_right(first & 7));
        Bits(rotated).map(move |bit| node.wrapping_add(strides[(bit.wrapping_add(first) & 7) as usize]))
    }

    #[inline]
    fn flip(&mut self, set: Set, node: Node, slot: u32) -> Node {
        let other = self.target(node, slot);
        let words = match set {
            Set::Free => &mut self.free,
            Set::Taken => &mut self.taken,
        };
        words[node as usize] ^= 1 << slot;
        if slot < Self::HUB_SLOT {
            words[other as usize] ^= 1 << (slot ^ 3);
        }
        other
    }

    /// It has no branch, so the processor does several nodes at once.
    fn suspects(&self, need: &[u8], far_end: &[Node]) -> Vec<u8> {
        // An edge between the ends of a path need only be seen from one of them.
        let strides = self.strides[0];
        let suspect = |(node, ((&free, &need), &far)): (usize, ((&u16, &u8), &Node))| {
            let but_one = free & free.wrapping_sub(1);
            let is_tight = (but_one == 0) | (need == 2) & (but_one & but_one.wrapping_sub(1) == 0);
            let may_close = strides.iter().fold(false, |any, &stride| any | (far.wrapping_sub(node as Node) == stride));
            u8::from((need > 0) & (is_tight | may_close))
        };
        self.free.iter().zip(need).zip(far_end).enumerate().map(suspect).collect()
    }
}
