//! What a k-opt exchange would do to the cycles, worked out before it is made.
//!
//! Dropping k edges cuts the cycles they lie on into k stretches. Sorting the cuts along their
//! cycles tells which two nodes bound each stretch, and following stretches and new edges in turn
//! gives the cycles that would result.

use super::splay_order::{Order, Place};
use crate::graph::Node;
use crate::solve::cover::cycle_cover::{Cover, new_partner};

/// The stretch that ends at one place of the ring.
#[derive(Clone, Copy, Default)]
struct Stretch {
    other_end: usize,
    length: u32,
    /// This end comes first in the cycle's present order.
    leads: bool,
    traced: bool,
}

/// The effect of the last ring that was weighed.
#[derive(Default)]
pub(crate) struct Exchange {
    /// For each dropped edge, its earlier node's place on its cycle and in the ring.
    cuts: Vec<(Place, usize)>,
    stretches: Vec<Stretch>,
    pub old_lengths: Vec<u32>,
    pub new_lengths: Vec<u32>,
    /// A place in the ring on each new cycle.
    new_starts: Vec<usize>,
}

impl Exchange {
    pub fn weigh(&mut self, order: &mut Order, ring: &[Node]) {
        self.cuts.clear();
        for (edge, pair) in ring.chunks_exact(2).enumerate() {
            let (one, other) = (order.place(pair[0]), order.place(pair[1]));
            let in_order = other.rank == one.rank + 1 || other.rank + one.cycle_length == one.rank + 1;
            self.cuts.push(if in_order { (one, 2 * edge) } else { (other, 2 * edge + 1) });
        }
        self.cuts.sort_unstable_by_key(|(place, _)| u64::from(place.cycle) << 32 | u64::from(place.rank));
        self.stretches.resize(ring.len(), Stretch::default());
        self.old_lengths.clear();
        for cuts in self.cuts.chunk_by(|one, other| one.0.cycle == other.0.cycle) {
            let (mut previous, mut previous_end) = cuts[cuts.len() - 1];
            self.old_lengths.push(previous.cycle_length);
            for &(place, last) in cuts {
                let wrap = if place.rank > previous.rank { 0 } else { place.cycle_length };
                let (first, length) = (previous_end ^ 1, place.rank + wrap - previous.rank);
                self.stretches[first] = Stretch { other_end: last, length, leads: true, traced: false };
                self.stretches[last] = Stretch { other_end: first, length, leads: false, traced: false };
                (previous, previous_end) = (place, last);
            }
        }
        self.new_lengths.clear();
        self.new_starts.clear();
        for start in 0..ring.len() {
            let (mut place, mut length) = (start, 0);
            while !self.stretches[place].traced {
                let stretch = self.stretches[place];
                self.stretches[place].traced = true;
                self.stretches[stretch.other_end].traced = true;
                length += stretch.length;
                place = new_partner(stretch.other_end, ring.len());
            }
            if length > 0 {
                self.new_lengths.push(length);
                self.new_starts.push(start);
            }
        }
    }

    /// How many more cycles there would be.
    pub fn gain(&self) -> isize {
        self.new_lengths.len() as isize - self.old_lengths.len() as isize
    }

    /// Makes the exchange that was weighed last.
    pub fn make(&self, order: &mut Order, cover: &mut Cover, ring: &[Node]) {
        cover.exchange(ring);
        for &(_, place) in &self.cuts {
            order.cut_after(ring[place]);
        }
        for &start in &self.new_starts {
            let (mut place, mut cycle) = (start, None);
            loop {
                let Stretch { other_end, leads, .. } = self.stretches[place];
                let (first, last) = if leads { (place, other_end) } else { (other_end, place) };
                let stretch = order.stretch(ring[first], ring[last]);
                if !leads {
                    order.reverse(stretch);
                }
                let joined = cycle.map_or(stretch, |so_far| order.join(so_far, stretch));
                (place, cycle) = (new_partner(other_end, ring.len()), Some(joined));
                if place == start {
                    order.close(joined);
                    break;
                }
            }
        }
    }
}
