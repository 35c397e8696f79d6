//! Keys and shards: the degrees of the gates that are settled, as a number.

use std::ops::Range;

use super::plan::{GATES_OF_A_SHARD, GateMap, Plan};
use crate::count::frontier::{Pattern, degree};

impl Plan {
    /// The degrees that the first half gives so many gates, as the digits of a number. The second half leaves them so many.
    #[inline]
    pub fn key(&self, half: usize, pattern: Pattern, gates: usize) -> u64 {
        let own = self.gates[..gates].iter().map(|gate| degree(pattern, gate.slots[half]));
        own.fold(0, |key, degree| 3 * key + if half == 0 { degree } else { 2 - degree })
    }

    /// The digits of a key of so many gates.
    pub fn degrees(key: u64, gates: usize) -> Vec<u64> {
        (0..gates as u32).rev().map(|place| key / 3u64.pow(place) % 3).collect()
    }

    /// What the symmetries make of a key of the first stage, in order and once each.
    pub fn images(&self, key: u64) -> Vec<u64> {
        let degrees = Self::degrees(key, self.stages[0].settled);
        let image = |map: &GateMap| {
            map.images
                .iter()
                .fold(0, |key, &gate| 3 * key + if map.swaps_halves { 2 - degrees[gate] } else { degrees[gate] })
        };
        let mut images: Vec<u64> = self.symmetries.iter().map(image).collect();
        images.sort_unstable();
        images.dedup();
        images
    }

    /// The shards that have a key of so many gates.
    pub fn shards_of(&self, key: u64, gates: usize) -> Range<u32> {
        let all = self.gates.len().min(GATES_OF_A_SHARD);
        let (unit, key) =
            (3u32.pow(all.saturating_sub(gates) as u32), key / 3u64.pow(gates.saturating_sub(all) as u32));
        key as u32 * unit..(key as u32 + 1) * unit
    }

    /// The key of the first stage that a shard has.
    pub fn first_key(&self, shard: u32) -> u64 {
        (shard / self.shards_of(0, self.stages[0].settled).end).into()
    }
}
