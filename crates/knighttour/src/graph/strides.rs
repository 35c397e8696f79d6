//! The edges of one leaper on a flat rectangle: a neighbour is found by adding one of eight strides.
//!
//! A node's edges are one word, in which leap `d ^ 3` is the way back from leap `d`.

use super::bits::StrideTable;
use super::{Bits, Edges, Graph, Node, Premises, Set};
use crate::model::{Board, Leaper, Problem};

const LEAP_BITS: u16 = 0xFF;
const START_BIT: u16 = 1 << Strides::HUB_SLOT;
const END_BIT: u16 = 2 << Strides::HUB_SLOT;

#[derive(Clone)]
pub(crate) struct Strides {
    leaper: Leaper,
    board: Board,
    split: u32,
    first_hub: Node,
    /// What each leap adds to a node, for even and for odd nodes.
    strides: [[u32; 8]; 2],
    pub(super) leaps_by_stride: [StrideTable; 2],
    pub(super) free: Vec<u16>,
    pub(super) taken: Vec<u16>,
}

impl Strides {
    fn new(leaper: Leaper, board: Board, split: u32, mut free: Vec<u16>) -> Self {
        let first_hub = free.len() as Node;
        free.extend([0; 2]);
        let strides = [split, split.wrapping_neg()]
            .map(|turn| leaper.strides(board).map(|stride| (stride << split).wrapping_add(turn)));
        let leaps_by_stride = strides.map(StrideTable::new);
        Self { leaper, board, split, first_hub, strides, leaps_by_stride, taken: vec![0; free.len()], free }
    }

    #[inline]
    fn strides(&self, node: Node) -> &[u32; 8] {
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
    fn leaps_between(&self, node: Node, other: Node) -> u8 {
        self.leaps_by_stride[(node & self.split & 1) as usize].leaps(other.wrapping_sub(node))
    }
}

impl Edges for Strides {
    const HUB_SLOT: u32 = 8;

    type Cursor = Bits;

    fn undirected(premises: &Premises<'_>) -> Self {
        let (problem, leaper) = (premises.problem, premises.problem.leaper());
        let mut free = leap_masks(problem, leaper);
        for step in problem.forbidden.iter().filter(|step| problem.forbids(step.reversed())) {
            free[problem.board.index(step.from)] &= !leaper.leap_of(*step).map_or(0, |leap| 1 << leap);
        }
        for (which, bit) in [START_BIT, END_BIT].into_iter().enumerate() {
            premises.for_each_possible_end(which, |index| free[index] |= bit);
        }
        let (exits, entries) = (&premises.given.exits, &premises.given.entries);
        let has_room = spread(exits.iter().zip(entries).map(|(&exit, &entry)| exit == 0 || entry == 0));
        let towards_room = towards(&has_room, leaper.strides(problem.board));
        for (((edges, &room), &towards_room), (&exit, &entry)) in
            free.iter_mut().zip(&has_room).zip(&towards_room).zip(exits.iter().zip(entries))
        {
            *edges &= usable(room, towards_room & !(exit | entry));
        }
        Self::new(leaper, problem.board, 0, free)
    }

    fn into_split(self, premises: &Premises<'_>) -> Self {
        let (problem, leaper) = (premises.problem, self.leaper);
        let either_end = if problem.has_fixed_end() { 0 } else { START_BIT | END_BIT };
        let [may_leave, may_enter] =
            [&premises.given.exits, &premises.given.entries].map(|given| spread(given.iter().map(|&bit| bit == 0)));
        let [towards_entries, towards_exits] =
            [&may_enter, &may_leave].map(|room| towards(room, leaper.strides(self.board)));
        let area = may_leave.len();
        let (own_free, own_taken, may_enter) = (&self.free[..area], &self.taken[..area], &may_enter[..area]);
        let (towards_entries, towards_exits) = (&towards_entries[..area], &towards_exits[..area]);
        let mut free: Vec<[u16; 2]> = Vec::with_capacity(area + 1);
        free.extend((0..area).map(|index| {
            let edges = own_free[index] | own_taken[index];
            let edges = edges | if edges & !LEAP_BITS != 0 { either_end } else { 0 };
            [
                edges & !START_BIT & usable(may_leave[index], towards_entries[index]),
                edges & !END_BIT & usable(may_enter[index], towards_exits[index]),
            ]
        }));
        let mut free = free.into_flattened();
        drop(self);
        for &step in &problem.forbidden {
            if let Some(leap) = leaper.leap_of(step) {
                free[2 * problem.board.index(step.from)] &= !(1 << leap);
                free[2 * problem.board.index(step.to) + 1] &= !(1 << (leap ^ 3));
            }
        }
        Self::new(leaper, problem.board, 1, free)
    }

    fn merged(&self) -> Self {
        let at = |node: Node| self.free[node as usize] | self.taken[node as usize];
        let mut free = Vec::with_capacity(self.board.area() as usize + 2);
        free.extend((0..self.first_hub).step_by(1 << self.split).map(|exit| at(exit) | at(exit | self.split)));
        Self::new(self.leaper, self.board, 0, free)
    }

    fn given_slots(premises: &Premises<'_>) -> impl Iterator<Item = (u32, u32)> {
        premises.given.leaps()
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

/// For the engines that have a faster way where every square has the same eight leaps.
impl Graph<Strides> {
    pub fn leaper(&self) -> Leaper {
        self.edges.leaper
    }

    /// For each node, the bits of its free leaps and how many edges it needs.
    pub fn leaps_and_needs(&self) -> impl Iterator<Item = (u8, u8)> + '_ {
        self.edges.free.iter().zip(&self.need).map(|(&free, &need)| (free as u8, need))
    }

    /// The neighbour that one of the leaps reaches, if that edge is free.
    #[inline]
    pub fn leap_neighbour(&self, node: Node, leap: u32) -> Option<Node> {
        (self.edges.leaps(node) >> leap & 1 == 1).then(|| self.leap_target(node, leap))
    }

    /// What each leap adds to a node.
    #[inline]
    pub fn strides(&self, node: Node) -> &[u32; 8] {
        self.edges.strides(node)
    }

    #[inline]
    pub fn leap_target(&self, node: Node, leap: u32) -> Node {
        self.edges.leap_target(node, leap)
    }

    /// The bits of the leaps whose stride leads from one node to another, free or not.
    #[inline]
    pub fn leaps_between(&self, node: Node, other: Node) -> u8 {
        self.edges.leaps_between(node, other)
    }
}

/// All bits for true, and none for false. Given moves rule out many edges, and in this form the
/// processor clears those of many squares at once.
fn spread(flags: impl Iterator<Item = bool>) -> Vec<u8> {
    flags.map(|flag| if flag { u8::MAX } else { 0 }).collect()
}

/// For each index, the leaps whose strides lead to an index with `room`.
fn towards(room: &[u8], strides: [u32; 8]) -> Vec<u8> {
    let mut leaps = vec![0; room.len()];
    for (bit, stride) in strides.into_iter().map(u32::cast_signed).enumerate() {
        let [from, to] = [stride.saturating_neg(), stride].map(|skipped| (skipped.max(0) as usize).min(room.len()));
        for (leaps, room) in leaps[from..].iter_mut().zip(&room[to..]) {
            *leaps |= room & 1 << bit;
        }
    }
    leaps
}

/// The edges that a node may keep: some leaps and the hubs if it has `room`, and otherwise none.
#[inline]
fn usable(room: u8, leaps: u8) -> u16 {
    u16::from_le_bytes([room & leaps, room])
}

/// For each index, the leaps that stay on the board and clear of holes.
fn leap_masks(problem: &Problem, leaper: Leaper) -> Vec<u16> {
    let leaps = leaper.leaps();
    let staying = |position: u32, length: u32, offset: fn((i32, i32)) -> i32| -> u16 {
        let stays = |&bit: &u32| position.checked_add_signed(offset(leaps[bit as usize])).is_some_and(|to| to < length);
        Bits(leaper.distinct_leaps()).filter(stays).map(|bit| 1 << bit).sum()
    };
    let by_column: Vec<u16> =
        (0..problem.columns()).map(|column| staying(column, problem.columns(), |leap| leap.1)).collect();
    let mut masks = Vec::with_capacity(problem.board.area() as usize + 2);
    for row in 0..problem.rows() {
        let by_row = staying(row, problem.rows(), |leap| leap.0);
        masks.extend(by_column.iter().map(|mask| mask & by_row));
    }
    let strides = leaper.strides(problem.board);
    for &hole in &problem.holes {
        let index = problem.board.index(hole);
        for bit in Bits(std::mem::take(&mut masks[index])) {
            masks[(index as u32).wrapping_add(strides[bit as usize]) as usize] &= !(1 << (bit ^ 3));
        }
    }
    masks
}
