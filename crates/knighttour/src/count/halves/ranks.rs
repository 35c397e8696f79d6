//! Pairings by their ranks, and what one more link makes of each.
//!
//! The ends of a frontier have a fixed order. The digits of a pairing's *rank* say, for the first end that is left, which of
//! the others is its mate. A link then changes ranks in a way that depends only on the number of ends and on its place
//! among them, so one table serves every pattern.

use std::sync::OnceLock;

pub(super) const MOST_ENDS: usize = 22;
/// There can be tables for so many ends. Each of the last has half a megabyte.
pub(super) const MOST_TABULATED: usize = 14;

/// The number of pairings of each number of ends.
pub(super) const PAIRINGS: [u64; MOST_ENDS + 1] = {
    let (mut counts, mut ends) = ([1; MOST_ENDS + 1], 2);
    while ends <= MOST_ENDS {
        counts[ends] = counts[ends - 2] * (ends as u64 - 1);
        ends += 2;
    }
    counts
};

/// The mate of each end.
type Mates = [u8; 32];

/// What a link does. A place is among the ends before it for one that goes, and after it for one that comes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rewiring {
    /// It makes a path of its own, with ends at these places, in order.
    Open([u8; 2]),
    /// It lengthens a path, whose end goes from the one place to the other.
    Extend([u8; 2]),
    /// It joins the ends at these places, in order.
    Join([u8; 2]),
}

impl Rewiring {
    pub fn ends_after(self, ends: usize) -> usize {
        match self {
            Self::Open(_) => ends + 2,
            Self::Extend(_) => ends,
            Self::Join(_) => ends - 2,
        }
    }

    /// The new rank. If a cycle closes, it is the number of pairings, which is no rank.
    pub fn apply(self, rank: u64, ends: usize) -> u64 {
        let (mut old, mut new) = (unrank(rank, ends), [0; 32]);
        let (without, with) =
            (|end: u8, gone: u8| end - u8::from(end > gone), |end: u8, new: u8| end + u8::from(end >= new));
        match self {
            Self::Open([one, other]) => {
                renumber(&old[..ends], &mut new, |end| with(with(end, one), other));
                (new[usize::from(one)], new[usize::from(other)]) = (other, one);
            }
            Self::Extend([from, to]) => {
                renumber(&old[..ends], &mut new, |end| if end == from { to } else { with(without(end, from), to) })
            }
            Self::Join([one, other]) => {
                let far = [one, other].map(|end| old[usize::from(end)]);
                if far[0] == other {
                    return PAIRINGS[ends - 2];
                }
                (old[usize::from(far[0])], old[usize::from(far[1])]) = (far[1], far[0]);
                // The two that are gone are put out of the way.
                renumber(&old[..ends], &mut new, |end| {
                    if end == one || end == other { 31 } else { without(without(end, other), one) }
                });
            }
        }
        rank_of(&new, self.ends_after(ends))
    }
}

#[inline]
fn renumber(old: &[u8], new: &mut Mates, place: impl Fn(u8) -> u8) {
    for (end, &mate) in (0..).zip(old) {
        new[usize::from(place(end) % 32)] = place(mate);
    }
}

#[inline]
fn rank_of(mates: &Mates, ends: usize) -> u64 {
    let (mut rank, mut left) = (0, u32::MAX);
    for pairs in (2..=ends as u64 / 2).rev() {
        let bit = 1 << mates[left.trailing_zeros() as usize % 32];
        left &= left - 1;
        rank = rank * (2 * pairs - 1) + u64::from((left & (bit - 1)).count_ones());
        left ^= bit;
    }
    rank
}

#[inline]
fn unrank(rank: u64, ends: usize) -> Mates {
    // By constants, and none waiting for another, the divisions are quick.
    let digits: [u64; MOST_ENDS / 2] = std::array::from_fn(|pairs| rank / PAIRINGS[2 * pairs] % (2 * pairs as u64 + 1));
    // The ends that are left, five bits each.
    let (mut mates, mut left) = ([0; 32], (0..MOST_ENDS as u128).fold(0, |all, end| all | end << (5 * end)));
    for digit in digits[..ends / 2].iter().rev() {
        let (first, rest, below) = (left as u8 & 31, left >> 5, (1 << (5 * digit)) - 1);
        let mate = (rest >> (5 * digit)) as u8 & 31;
        (mates[usize::from(first)], mates[usize::from(mate)]) = (mate, first);
        left = rest & below | rest >> 5 & !below;
    }
    mates
}

/// Each is made when it is first asked for.
pub(super) struct Tables(Vec<OnceLock<Box<[u32]>>>);

const PLACES: usize = MOST_TABULATED + 2;

impl Tables {
    pub fn new() -> Self {
        Self(vec![OnceLock::new(); 3 * PLACES * PLACES * (MOST_TABULATED / 2 + 1)])
    }

    /// The new rank for each old one.
    #[inline]
    pub fn of(&self, rewiring: Rewiring, ends: usize) -> &[u32] {
        let (kind, [one, other]) = match rewiring {
            Rewiring::Open(places) => (0, places),
            Rewiring::Extend(places) => (1, places),
            Rewiring::Join(places) => (2, places),
        };
        let table = &self.0[((ends / 2 * 3 + kind) * PLACES + usize::from(one)) * PLACES + usize::from(other)];
        table.get_or_init(|| (0..PAIRINGS[ends]).map(|rank| rewiring.apply(rank, ends) as u32).collect())
    }
}

/// The sums of the ways of each rank, for one pattern at a time.
pub(super) struct Tally {
    /// All are 0 in between.
    sums: Vec<u64>,
    /// The ranks whose sums are not 0, and room for one more.
    ranks: Vec<u32>,
    count: usize,
}

impl Tally {
    pub fn new() -> Self {
        let size = PAIRINGS[MOST_TABULATED] as usize + 2;
        Self { sums: vec![0; size], ranks: vec![0; size], count: 0 }
    }

    /// The ways are above 0. A closed cycle is added up as any other rank, which saves a branch.
    #[inline]
    pub fn add(&mut self, mut terms: impl Iterator<Item = (u32, u64)>) {
        let (sums, ranks, mut count) = (&mut self.sums[..], &mut self.ranks[..], self.count);
        let mut is_new = |(rank, ways): (u32, u64)| {
            let sum = &mut sums[rank as usize];
            std::mem::replace(sum, *sum + ways) == 0
        };
        let mut note = |rank: u32, is_new: bool| {
            ranks[count] = rank;
            count += usize::from(is_new);
        };
        // Some processors hold a load back until they know where each earlier store goes, so two sums are read before either is noted.
        while let Some(one) = terms.next() {
            let Some(other) = terms.next() else {
                note(one.0, is_new(one));
                break;
            };
            let are_new = [is_new(one), is_new(other)];
            note(one.0, are_new[0]);
            note(other.0, are_new[1]);
        }
        self.count = count;
    }

    /// Each rank of so many ends with its sum. It must be gone through to its end.
    #[inline]
    pub fn drain(&mut self, ends: usize) -> impl ExactSizeIterator<Item = (u32, u64)> + '_ {
        let (closed, mut count) = (PAIRINGS[ends] as u32, std::mem::take(&mut self.count));
        if std::mem::take(&mut self.sums[closed as usize]) > 0
            && let Some(place) = self.ranks[..count].iter().position(|&rank| rank == closed)
        {
            count -= 1;
            self.ranks[place] = self.ranks[count];
        }
        self.ranks[..count].iter().map(|&rank| (rank, std::mem::take(&mut self.sums[rank as usize])))
    }
}
