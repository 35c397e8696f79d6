//! A count for each state of a layer: in words while they all fit, and of any size after that.

use std::borrow::Cow;

use num_bigint::BigUint;

use crate::random::Random;

pub(super) enum Numbers {
    Small(Vec<u64>),
    Large(Vec<BigUint>),
}

impl Numbers {
    pub fn ones(length: usize) -> Self {
        Self::Small(vec![1; length])
    }

    pub fn get(&self, place: usize) -> Cow<'_, BigUint> {
        match self {
            Self::Small(numbers) => Cow::Owned(numbers[place].into()),
            Self::Large(numbers) => Cow::Borrowed(&numbers[place]),
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Small(numbers) => numbers.len(),
            Self::Large(numbers) => numbers.len(),
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Small(numbers) => 8 * numbers.len(),
            Self::Large(numbers) => numbers.iter().map(|number| 48 + number.bits() as usize / 8).sum(),
        }
    }

    /// So many sums, with the number at the first place of each pair added to the sum at the second.
    pub fn spread(&self, length: usize, pairs: impl Iterator<Item = (usize, usize)> + Clone) -> Self {
        if let Self::Small(numbers) = self {
            let mut sums = vec![0u64; length];
            pairs.clone().for_each(|(from, to)| sums[to] = sums[to].saturating_add(numbers[from]));
            if !sums.contains(&u64::MAX) {
                return Self::Small(sums);
            }
        }
        let mut sums = vec![BigUint::ZERO; length];
        for (from, to) in pairs {
            sums[to] += &*self.get(from);
        }
        Self::Large(sums)
    }

    /// One of some places in `parts`, with exactly the chance that its number has of their sum, which is `self[whole]`.
    #[inline]
    pub fn draw(&self, whole: usize, parts: &Self, places: &[u32], random: &mut Random) -> usize {
        let mut places = places.iter().map(|&place| place as usize);
        let drawn = if let (Self::Small(sums), Self::Small(parts)) = (self, parts) {
            let mut rank = random.exactly_below(sums[whole]);
            places.position(|place| rank.checked_sub(parts[place]).map(|rest| rank = rest).is_none())
        } else {
            let (rank, mut sum) = (below(&self.get(whole), random), BigUint::ZERO);
            places.position(|place| {
                sum += &*parts.get(place);
                rank < sum
            })
        };
        drawn.expect("the parts add up to the whole")
    }
}

fn below(bound: &BigUint, random: &mut Random) -> BigUint {
    let digits = bound.bits().div_ceil(32);
    loop {
        let number = BigUint::new((0..digits).map(|_| random.bits()).collect()) >> (32 * digits - bound.bits());
        if number < *bound {
            return number;
        }
    }
}
