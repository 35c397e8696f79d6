//! The states of a layer that share a pattern, packed into one block of memory.

use super::frontier::Pattern;
use super::memory::Budget;
use crate::error::Error;

/// What the allocator adds to each block.
const BLOCK_OVERHEAD: usize = 24;

/// States of one pattern. Each is the words of a pairing, then the digits of its count in base 2^32.
/// A layer may have a pattern twice, and a group a pairing.
#[derive(Default)]
pub(super) struct Group {
    pub pattern: Pattern,
    pub words: Box<[u32]>,
    pub states: u32,
    pub digits: u32,
}

impl Group {
    /// Room for some states, which is claimed first.
    #[inline]
    pub fn new(
        pattern: Pattern,
        states: usize,
        [code_words, digits]: [usize; 2],
        budget: &Budget,
    ) -> Result<Self, Error> {
        let words = states * (code_words + digits);
        budget.claim(4 * words + BLOCK_OVERHEAD)?;
        Ok(Self { pattern, words: vec![0; words].into(), states: states as u32, digits: digits as u32 })
    }

    /// The one state before the first step.
    pub fn initial(budget: &Budget) -> Result<Self, Error> {
        let mut group = Self::new(0, 1, [0, 1], budget)?;
        group.words[0] = 1;
        Ok(group)
    }

    #[inline]
    pub fn words(&self) -> &[u32] {
        &self.words
    }

    #[inline]
    pub fn words_mut(&mut self) -> &mut [u32] {
        &mut self.words
    }

    pub fn bytes(&self) -> usize {
        if self.words.is_empty() { 0 } else { 4 * self.words.len() + BLOCK_OVERHEAD }
    }
}
