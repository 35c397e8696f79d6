//! Where the states of a layer are kept: in blocks of one size, which are used again and again.
//!
//! Layers come and go all the time. If each had a list of its own, a fifth of the time would go on fresh pages of memory.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::ranks::PAIRINGS;
use crate::count::frontier::Pattern;
use crate::count::memory::Budget;
use crate::error::Error;

/// In states. A larger group has a block to itself.
const BLOCK: usize = 1 << 15;
/// A group is in a list that grows, in a copy of that, and in a list of keys.
const BYTES_PER_GROUP: usize = 3 * size_of::<Group>();

/// A state is one word: its ways, and in so many low bits its rank.
#[inline]
pub(super) fn rank_bits(ends: usize) -> u32 {
    if ends <= 16 { 24 } else { 64 - PAIRINGS[ends].leading_zeros() }
}

/// The states of one pattern. No rank comes twice, so their ways add up to less than 2^64.
#[derive(Clone, Copy)]
pub(super) struct Group {
    pub pattern: Pattern,
    block: u32,
    start: u32,
    length: u32,
    pub ends: u8,
}

/// Some groups of a layer.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub groups: &'a [Group],
    pub blocks: &'a [Vec<u64>],
}

impl<'a> View<'a> {
    #[inline]
    pub fn states(self, group: &Group) -> &'a [u64] {
        &self.blocks[group.block as usize][group.start as usize..][..group.length as usize]
    }

    /// Each rank with its ways.
    #[inline]
    pub fn terms(self, group: &Group) -> impl Iterator<Item = (u64, u64)> + 'a {
        let bits = rank_bits(group.ends.into());
        self.states(group).iter().map(move |word| (word & ((1 << bits) - 1), word >> bits))
    }
}

/// The blocks that are not in use. They stay claimed.
pub(in crate::count) struct Pool {
    budget: Budget,
    blocks: Mutex<Vec<Vec<u64>>>,
}

impl Pool {
    pub fn new(memory: u64) -> Self {
        Self { budget: Budget::new(memory), blocks: Mutex::default() }
    }

    fn blocks(&self) -> MutexGuard<'_, Vec<Vec<u64>>> {
        self.blocks.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// It gives up spare blocks if it must. A failure claims nothing.
    pub fn claim(&self, bytes: usize) -> Result<(), Error> {
        while let Err(error) = self.budget.claim(bytes) {
            self.budget.release(bytes);
            self.blocks().pop().ok_or(error)?;
            self.budget.release(8 * BLOCK);
        }
        Ok(())
    }

    pub fn expect(&self, bytes: usize) -> Result<(), Error> {
        self.budget.expect(bytes as f64)
    }

    fn block_for(&self, states: usize) -> Result<Vec<u64>, Error> {
        let spare = (states <= BLOCK).then(|| self.blocks().pop()).flatten();
        spare.map_or_else(|| self.claim(8 * states.max(BLOCK)).map(|()| Vec::with_capacity(states.max(BLOCK))), Ok)
    }
}

pub(super) struct Layer<'a> {
    pub groups: Vec<Group>,
    pub blocks: Vec<Vec<u64>>,
    pool: &'a Pool,
    claimed_groups: usize,
}

impl<'a> Layer<'a> {
    pub fn new(pool: &'a Pool) -> Self {
        Self { groups: Vec::new(), blocks: Vec::new(), pool, claimed_groups: 0 }
    }

    /// The one state before the first step.
    pub fn initial(pool: &'a Pool) -> Result<Self, Error> {
        let mut layer = Self::new(pool);
        layer.push(0, 0, [1 << rank_bits(0)].into_iter()).map(|()| layer)
    }

    pub fn view(&self) -> View<'_> {
        View { groups: &self.groups, blocks: &self.blocks }
    }

    pub fn bytes(&self) -> usize {
        8 * self.blocks.iter().map(Vec::capacity).sum::<usize>() + BYTES_PER_GROUP * self.groups.len()
    }

    /// Adds a group, unless it is empty.
    #[inline]
    pub fn push(
        &mut self,
        pattern: Pattern,
        ends: usize,
        states: impl ExactSizeIterator<Item = u64>,
    ) -> Result<(), Error> {
        let length = states.len();
        if self.blocks.last().is_none_or(|block| block.len() + length > block.capacity()) {
            self.grow(length)?;
        }
        let block = self.blocks.len() - 1;
        let group = Group {
            pattern,
            block: block as u32,
            start: self.blocks[block].len() as u32,
            length: length as u32,
            ends: ends as u8,
        };
        self.blocks[block].extend(states);
        self.groups.extend((length > 0).then_some(group));
        Ok(())
    }

    /// Their patterns must differ.
    pub fn append(&mut self, mut other: Self) {
        let first = self.blocks.len() as u32;
        self.groups.extend(other.groups.iter().map(|group| Group { block: first + group.block, ..*group }));
        self.blocks.append(&mut other.blocks);
        self.claimed_groups += std::mem::take(&mut other.claimed_groups);
    }

    #[cold]
    fn grow(&mut self, states: usize) -> Result<(), Error> {
        self.pool.claim(BYTES_PER_GROUP * (self.groups.len() - self.claimed_groups))?;
        self.claimed_groups = self.groups.len();
        self.pool.block_for(states).map(|block| self.blocks.push(block))
    }
}

impl Drop for Layer<'_> {
    fn drop(&mut self) {
        self.pool.budget.release(BYTES_PER_GROUP * self.claimed_groups);
        for mut block in self.blocks.drain(..) {
            block.clear();
            if block.capacity() == BLOCK {
                self.pool.blocks().push(block)
            } else {
                self.pool.budget.release(8 * block.capacity())
            }
        }
    }
}
