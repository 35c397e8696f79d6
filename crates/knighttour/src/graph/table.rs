//! The edges of any board, piece or graph: a neighbour is looked up in the square's row.
//!
//! A node has as many words of bits as its row needs. The way back is found by a search of the other row.

use std::ops::Range;
use std::sync::Arc;

use super::rows::{HUB_SLOTS, Row, Rows};
use super::{Bits, Node, Set, Slots};
use crate::model::{Move, Problem};
use crate::options::{Control, Stopped};

pub(super) const START_BIT: u32 = 1;
pub(super) const END_BIT: u32 = 2;
pub(super) const HUB_BITS: u32 = START_BIT | END_BIT;

#[derive(Clone)]
pub(crate) struct Table {
    pub(super) rows: Arc<Rows>,
    split: u32,
    pub(super) first_hub: Node,
    /// By [`Set`].
    pub(super) words: [Vec<u32>; 2],
}

#[derive(Clone, Copy)]
pub(crate) struct Cursor {
    bits: Bits<u32>,
    /// The slot of the lowest of those bits.
    base: u32,
    word: u32,
    last_word: u32,
}

impl Table {
    /// Every pair of squares that may be joined in some direction, whatever the given moves and the ends.
    pub fn bare(problem: &Problem, control: &Control) -> Result<Self, Stopped> {
        let rows = Rows::new(problem, control)?;
        let mut free = Vec::with_capacity(rows.word_count());
        for row in &rows.rows {
            let slots = row.length + HUB_SLOTS;
            let word =
                |word: u32| u32::MAX >> (32 * word + 32).saturating_sub(slots) & !if word == 0 { HUB_BITS } else { 0 };
            free.extend((0..row.words()).map(word));
        }
        let mut table = Self::new(Arc::new(rows), 0, free);
        for (turn, &hole) in problem.holes.iter().enumerate() {
            control.check_at(turn)?;
            table.isolate(problem.board.index(hole) as Node);
        }
        problem.barred().filter(|step| problem.bars(step.reversed())).for_each(|step| table.rule_out(problem, step));
        Ok(table)
    }

    pub(super) fn new(rows: Arc<Rows>, split: u32, free: Vec<u32>) -> Self {
        let (first_hub, taken) = ((rows.rows.len() as Node - 2) << split, vec![0; free.len()]);
        Self { rows, split, first_hub, words: [free, taken] }
    }

    #[inline]
    fn row(&self, node: Node) -> Row {
        self.rows.rows[(node >> self.split) as usize]
    }

    #[inline]
    fn span(&self, node: Node) -> Range<usize> {
        let row = self.row(node);
        let first = (row.word << self.split) + (node & self.split) * row.words();
        first as usize..(first + row.words()) as usize
    }

    #[inline]
    fn free(&self, node: Node) -> &[u32] {
        &self.words[Set::Free as usize][self.span(node)]
    }

    #[inline]
    pub(super) fn toggle(&mut self, set: Set, node: Node, slot: u32) {
        let word = self.span(node).start + slot as usize / 32;
        self.words[set as usize][word] ^= 1 << (slot % 32);
    }

    /// The node that a stride from `node` arrives at: an entry from an exit, and an exit from an entry.
    #[inline]
    fn arrival(&self, node: Node, stride: i32) -> Node {
        (node ^ self.split).wrapping_add_signed(stride << self.split)
    }

    pub(super) fn isolate(&mut self, node: Node) {
        let mut cursor = self.cursor(Set::Free, node);
        while let Some(slot) = self.advance(Set::Free, &mut cursor) {
            self.flip(Set::Free, node, slot);
        }
    }

    pub(super) fn rule_out(&mut self, problem: &Problem, step: Move) {
        let [from, to] = [step.from, step.to].map(|square| (problem.board.index(square) as Node) << self.split);
        if let Some(slot) = self.free_slot(from, to | self.split) {
            self.flip(Set::Free, from, slot);
        }
    }

    /// The words of the edges that are free or taken.
    pub(super) fn possible(&self, node: Node) -> impl Iterator<Item = u32> + '_ {
        let [free, taken] = self.words.each_ref().map(|words| &words[self.span(node)]);
        free.iter().zip(taken).map(|(free, taken)| free | taken)
    }
}

impl Slots for Table {
    const HUB_SLOT: u32 = 0;

    type Cursor = Cursor;

    fn merged(&self) -> Self {
        let mut free = Vec::with_capacity(self.rows.word_count());
        for exit in (0..self.first_hub).step_by(1 << self.split) {
            free.extend(self.possible(exit).zip(self.possible(exit | self.split)).map(|(exit, entry)| exit | entry));
        }
        free.extend([0; 2]);
        Self::new(Arc::clone(&self.rows), 0, free)
    }

    #[inline]
    fn cursor(&self, set: Set, node: Node) -> Cursor {
        let span = self.span(node);
        Cursor {
            bits: Bits(self.words[set as usize][span.start]),
            base: 0,
            word: span.start as u32,
            last_word: span.end as u32 - 1,
        }
    }

    #[inline]
    fn advance(&self, set: Set, cursor: &mut Cursor) -> Option<u32> {
        while cursor.bits.0 == 0 && cursor.word < cursor.last_word {
            (cursor.word, cursor.base) = (cursor.word + 1, cursor.base + 32);
            cursor.bits = Bits(self.words[set as usize][cursor.word as usize]);
        }
        cursor.bits.next().map(|bit| cursor.base + bit)
    }

    #[inline]
    fn target(&self, node: Node, slot: u32) -> Node {
        match slot.checked_sub(HUB_SLOTS) {
            Some(place) => self.arrival(node, self.rows.strides(self.row(node))[place as usize]),
            None => self.first_hub + slot,
        }
    }

    #[inline]
    fn free_slot(&self, node: Node, other: Node) -> Option<u32> {
        let slot = match other.checked_sub(self.first_hub) {
            Some(hub @ 0..HUB_SLOTS) => hub,
            None if (node ^ other) & self.split == self.split => {
                self.rows.slot(node >> self.split, other >> self.split)?
            }
            _ => return None,
        };
        (self.free(node)[slot as usize / 32] >> (slot % 32) & 1 == 1).then_some(slot)
    }

    #[inline]
    fn degree(&self, node: Node) -> usize {
        self.free(node).iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    fn hub_bits(&self, node: Node) -> u8 {
        (self.free(node)[0] & HUB_BITS) as u8
    }

    /// With a `first` of 0 they come in the order of their numbers.
    #[inline(always)]
    fn leap_neighbours(&self, node: Node, first: u32) -> impl Iterator<Item = Node> {
        let (words, strides) = (self.free(node), self.rows.strides(self.row(node)));
        let turn = (HUB_SLOTS + ((u64::from(first.reverse_bits()) * strides.len() as u64) >> 32) as u32) as usize;
        let load = move |word: usize| {
            Bits((words[word] & !if word == 0 { HUB_BITS } else { 0 }).rotate_right(turn as u32 % 32))
        };
        let (mut word, mut words_left) = ((turn / 32).min(words.len() - 1), words.len() - 1);
        let mut bits = load(word);
        std::iter::from_fn(move || {
            while bits.0 == 0 && words_left > 0 {
                (word, words_left) = (if word + 1 == words.len() { 0 } else { word + 1 }, words_left - 1);
                bits = load(word);
            }
            let slot = 32 * word + (bits.next()? as usize + turn) % 32;
            Some(self.arrival(node, strides[slot - HUB_SLOTS as usize]))
        })
    }

    #[inline]
    fn flip(&mut self, set: Set, node: Node, slot: u32) -> Node {
        let other = self.target(node, slot);
        self.toggle(set, node, slot);
        if slot >= HUB_SLOTS {
            let back = self.rows.slot(other >> self.split, node >> self.split).expect("an edge is listed at both ends");
            self.toggle(set, other, back);
        }
        other
    }

    fn suspects(&self, need: &[u8], far_end: &[Node]) -> Vec<u8> {
        let suspect = |(node, (&need, &far)): (Node, (&u8, &Node))| {
            u8::from(need > 0 && (self.degree(node) <= need.into() || (far ^ node) >> self.split != 0))
        };
        (0..).zip(need.iter().zip(far_end)).map(suspect).collect()
    }
}
