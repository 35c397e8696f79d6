//! States of the frontier that stand alone, for the sweeps that must tell one from another.

use std::hash::{Hash, Hasher};

use super::frontier::{Edge, MOST_SLOTS, Pattern, SLOTS, degree};
use crate::graph::Way;

pub(super) trait State: Copy + Eq + Hash + Send + Sync {
    const INITIAL: Self;

    fn degree(&self, slot: u32) -> u64;

    /// Takes an edge between two nodes that have room for it. It fails if no tour could come of that.
    fn join(&mut self, slot: u32, edge: &Edge, may_close: bool) -> Option<()>;

    /// Forgets a node that is finished.
    fn free(&mut self, slot: u32);

    /// The degrees of the slots that a pattern has.
    fn pattern(&self) -> Pattern;
}

/// Enough to count the *covers*: the ways to give every node two edges, in any number of cycles.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Degrees(Pattern);

impl State for Degrees {
    const INITIAL: Self = Self(0);

    #[inline]
    fn degree(&self, slot: u32) -> u64 {
        degree(self.0, slot)
    }

    #[inline]
    fn join(&mut self, slot: u32, edge: &Edge, _: bool) -> Option<()> {
        self.0 += (1 << (2 * slot)) + (1 << (2 * edge.slot));
        Some(())
    }

    #[inline]
    fn free(&mut self, slot: u32) {
        self.0 &= !(3 << (2 * slot));
    }

    #[inline]
    fn pattern(&self) -> Pattern {
        self.0
    }
}

/// Enough to count tours: a byte for each slot, which for the end of a path names the slot of the other end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Mates([u8; MOST_SLOTS]);

const UNTOUCHED: u8 = 0;
const FULL: u8 = 1;
const END: u8 = 0x80;
/// The path can be run in one direction only, and arrives at this end.
const ARRIVES: u8 = 0x40;
const MATE: u8 = 0x3F;
/// This byte is 0 until the cycle closes; then 1 if it may be run either way, and 2 if not.
const CLOSED: usize = MOST_SLOTS - 1;

impl Mates {
    /// Whether the finished cycle can be run in one direction only.
    pub fn is_one_way(&self) -> bool {
        self.0[CLOSED] == 2
    }

    #[inline]
    pub fn degrees(&self) -> [u8; MOST_SLOTS] {
        self.0.map(|byte| if byte >= END { 1 } else { 2 * byte })
    }
}

impl Hash for Mates {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(&self.0);
    }
}

impl State for Mates {
    const INITIAL: Self = Self([UNTOUCHED; MOST_SLOTS]);

    #[inline]
    fn degree(&self, slot: u32) -> u64 {
        let byte = self.0[slot as usize % MOST_SLOTS];
        u64::from(if byte >= END { 1 } else { 2 * byte })
    }

    #[inline]
    fn join(&mut self, slot: u32, edge: &Edge, may_close: bool) -> Option<()> {
        let bytes = &mut self.0;
        let [near, far] = [slot, edge.slot].map(|slot| slot as usize % MOST_SLOTS);
        let [tail, head] = [near, far].map(|slot| if bytes[slot] >= END { (bytes[slot] & MATE).into() } else { slot });
        // The path that is made runs from its tail to `near`, `far` and its head, or the other way.
        let forward = (bytes[near] | bytes[head]) & ARRIVES != 0 || matches!(edge.link.way, Way::Out | Way::Neither);
        let backward = (bytes[far] | bytes[tail]) & ARRIVES != 0 || matches!(edge.link.way, Way::In | Way::Neither);
        if (forward && backward) || bytes[CLOSED] != 0 {
            return None;
        }
        (bytes[near], bytes[far]) = (FULL, FULL);
        if tail == far {
            bytes[CLOSED] = 1 + u8::from(forward || backward);
            return (may_close && bytes.iter().all(|&byte| byte < END)).then_some(());
        }
        bytes[tail] = END | (ARRIVES * u8::from(backward)) | head as u8;
        bytes[head] = END | (ARRIVES * u8::from(forward)) | tail as u8;
        Some(())
    }

    #[inline]
    fn free(&mut self, slot: u32) {
        self.0[slot as usize % MOST_SLOTS] = UNTOUCHED;
    }

    #[inline]
    fn pattern(&self) -> Pattern {
        let degrees = self.degrees();
        // The product moves the low two bits of each of four bytes side by side into the top one.
        let gathered = |four: &[u8; 4]| Pattern::from(u32::from_le_bytes(*four).wrapping_mul(0x0104_1040) >> 24);
        degrees[..SLOTS].as_chunks().0.iter().rev().fold(0, |pattern, four| pattern << 8 | gathered(four))
    }
}
