//! Random numbers that are the same on every platform and with every version of any dependency.
//!
//! The generator is SplitMix64 (Steele, Lea and Flood, 2014). Nothing here depends on the width of
//! `usize` or calls a mathematical library.

pub(crate) struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    /// A generator of its own, for work whose length must not affect this one.
    pub fn fork(&mut self) -> Self {
        Self(self.word())
    }

    #[inline]
    pub fn bits(&mut self) -> u32 {
        (self.word() >> 32) as u32
    }

    /// From 0 to `bound - 1`, with a bias below 2^-32.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u128::from(self.word()) * u128::from(bound)) >> 64) as u32
    }

    /// From 0 to `bound - 1`, with no bias at all.
    #[inline]
    pub fn exactly_below(&mut self, bound: u64) -> u64 {
        loop {
            let number = self.word() >> bound.leading_zeros();
            if number < bound {
                return number;
            }
        }
    }

    #[inline]
    pub fn one_in(&mut self, chances: u32) -> bool {
        self.below(chances) == 0
    }

    /// From 0 to just under 1.
    pub fn fraction(&mut self) -> f32 {
        (self.bits() >> 8) as f32 / (1 << 24) as f32
    }

    /// The same with all the digits of a double.
    pub fn fine_fraction(&mut self) -> f64 {
        (self.word() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Exponentially distributed, but flat between multiples of ln 2, so that it needs no logarithm.
    pub fn exponential(&mut self) -> f32 {
        (self.bits().leading_zeros() as f32 + self.fraction()) * std::f32::consts::LN_2
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}
