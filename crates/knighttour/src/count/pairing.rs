//! Which ends of the frontier belong to the same path, packed into one integer.
//!
//! There is a field for each end, in the order of their slots, and it holds the slot of the path's
//! other end. Where direction matters, one more bit says that the path *arrives* at this end. A
//! path with neither end so marked may still run either way.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use super::frontier::{Choice, Pattern, SLOTS, Step, degree, ends};
use crate::graph::Bits;
use crate::graph::Way;

const SLOT_MASK: u32 = 31;
const ARRIVES: u32 = 32;

/// The bits in a field.
pub(super) fn field_width(directed: bool) -> u32 {
    5 + u32::from(directed)
}

/// The 32-bit words that each pairing of a pattern is stored in.
#[inline]
pub(super) fn code_words(pattern: Pattern, directed: bool) -> usize {
    (ends(pattern).count_ones() * field_width(directed)).div_ceil(32) as usize
}

/// Nearly all pairings fit in 64 bits, where the arithmetic is twice as fast.
pub(super) trait Code:
    Copy
    + Eq
    + From<u32>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Sub<Output = Self>
{
    /// No pairing, as each leaves its top bit free.
    const DEAD: Self;

    fn low(self) -> u32;
    fn hash(self) -> u64;
    fn times(self, factor: u32) -> Self;

    #[inline(always)]
    fn read(words: &[u32]) -> Self {
        words.iter().rev().fold(Self::from(0), |code, &word| code << 32 | Self::from(word))
    }

    #[inline(always)]
    fn write(self, words: &mut [u32]) {
        for (place, word) in (0..).zip(words) {
            *word = (self >> (32 * place)).low();
        }
    }
}

const MIXER: u64 = 0x9E37_79B9_7F4A_7C15;

impl Code for u64 {
    const DEAD: Self = Self::MAX;

    fn low(self) -> u32 {
        self as u32
    }

    fn hash(self) -> u64 {
        (self ^ self >> 29).wrapping_mul(MIXER)
    }

    fn times(self, factor: u32) -> Self {
        self.wrapping_mul(factor.into())
    }
}

impl Code for u128 {
    const DEAD: Self = Self::MAX;

    fn low(self) -> u32 {
        self as u32
    }

    fn hash(self) -> u64 {
        (self as u64 ^ ((self >> 64) as u64).wrapping_mul(MIXER)).hash()
    }

    fn times(self, factor: u32) -> Self {
        self.wrapping_mul(factor.into())
    }
}

/// The lowest bit of the field of each end of a pattern, by slot. Other slots may have any field.
pub(super) struct Layout<C>([C; SLOTS]);

impl<C: Code> Layout<C> {
    pub fn new() -> Self {
        Self([C::from(0); SLOTS])
    }

    #[inline]
    pub fn set(&mut self, pattern: Pattern, directed: bool) {
        for (field, bit) in (0..).zip(Bits(ends(pattern))) {
            self.0[bit as usize / 2] = C::from(1) << (field * field_width(directed));
        }
    }

    /// A value in the field of a slot.
    #[inline(always)]
    fn at(&self, slot: u32, value: u32) -> C {
        self.0[slot as usize % SLOTS].times(value)
    }
}

/// One of the two edges of the node that a step finishes.
#[derive(Clone, Copy)]
struct Arm<C> {
    slot: u32,
    way: Way,
    /// It leads to the end of a path, whose field is taken out; or else to an untouched node, whose field is put in.
    meets_an_end: bool,
    /// The bit at which that field begins, and the bits below it.
    field: u32,
    below: C,
}

/// What one choice of edges does to every pairing of one pattern.
pub(super) struct Rewiring<C> {
    arms: [Arm<C>; 2],
    /// How many of the arms meet the end of a path; `None` if the node takes no edge, and so changes no pairing.
    pub ends_met: Option<usize>,
}

impl<C: Code> Rewiring<C> {
    #[inline]
    pub fn new(step: &Step, choice: Choice, [source, target]: [Pattern; 2], directed: bool) -> Self {
        let arm = |place: Option<u8>| {
            let edge = place.map(|place| &step.edges[usize::from(place)]);
            let (slot, way) = edge.map_or((step.slot, Way::Both), |edge| (edge.slot, edge.link.way));
            let meets_an_end = degree(source, slot) == 1;
            let earlier = ends(if meets_an_end { source } else { target }) & ((1 << (2 * slot)) - 1);
            let field = earlier.count_ones() * field_width(directed);
            Arm { slot, way, meets_an_end, field, below: (C::from(1) << field) - C::from(1) }
        };
        let mut arms = choice.map(arm);
        // Fields are removed from the top down and added from the bottom up, so that none moves the next.
        if match arms.map(|arm| arm.meets_an_end) {
            [true, true] => arms[0].slot < arms[1].slot,
            [false, false] => arms[0].slot > arms[1].slot,
            [_, second] => second,
        } {
            arms.swap(0, 1);
        }
        Self { arms, ends_met: choice[0].map(|_| arms.iter().filter(|arm| arm.meets_an_end).count()) }
    }

    /// The field that each arm leads on to. An untouched node is a path to itself.
    #[inline(always)]
    fn held(&self, code: C, ends_met: usize, directed: bool) -> [u32; 2] {
        let field = |this: usize| (code >> self.arms[this].field).low() & ((1 << field_width(directed)) - 1);
        [0, 1].map(|this| if this < ends_met { field(this) } else { self.arms[this].slot })
    }

    /// Whether the tour must go out along each arm, by the edges and the ends that they meet.
    #[inline(always)]
    fn outward(&self, held: [u32; 2]) -> [bool; 2] {
        let is_inward = |this: usize| (self.arms[this].way == Way::In) | (held[this] & ARRIVES != 0);
        [0, 1].map(|this| (self.arms[this].way == Way::Out) | is_inward(1 - this))
    }

    /// If this closes a cycle that can be run through, whether only one direction of it meets the problem.
    pub fn closure(&self, code: C, directed: bool) -> Option<bool> {
        let held = self.held(code, self.ends_met?, directed);
        let outward = self.outward(held);
        (held[0] & SLOT_MASK == self.arms[1].slot && outward != [true; 2]).then_some(outward != [false; 2])
    }

    /// The new pairing, or [`Code::DEAD`] if a cycle closes or two paths meet that must run against each other.
    /// With constants for `ends_met`, which must be its own, and for `directed`, it has no branch.
    #[inline(always)]
    pub fn apply(&self, mut code: C, target: &Layout<C>, ends_met: Option<usize>, directed: bool) -> C {
        let (Some(ends_met), width) = (ends_met, field_width(directed)) else { return code };
        let held = self.held(code, ends_met, directed);
        let far = held.map(|field| field & SLOT_MASK);
        let mut renaming = C::from(0);
        for (this, arm) in self.arms.iter().enumerate() {
            let (kept, is_met) = (code & arm.below, this < ends_met);
            code = kept | if is_met { code >> width & !arm.below } else { (code & !arm.below) << width };
            // The field of a far end holds the slot of the arm, and a new field nothing.
            renaming = renaming ^ target.at(far[this], far[1 - this] ^ if is_met { arm.slot } else { 0 });
        }
        let mut is_dead = (ends_met != 1) & (far[0] == self.arms[1].slot);
        code = code ^ renaming;
        if directed {
            let (outward, marks) = (self.outward(held), far.map(|slot| target.at(slot, ARRIVES)));
            let arrives = [0, 1].map(|this| outward[this] | (code & marks[this] != C::from(0)));
            is_dead |= arrives[0] & arrives[1];
            code = (0..2).fold(code, |code, this| code | marks[this].times(arrives[this].into()));
        }
        select_unpredictable(is_dead, C::DEAD, code)
    }
}

/// Gives the pairing that `code` becomes when the ends of `pattern` move to their `images`. It has no direction.
#[inline]
pub(super) fn relabel<C: Code>(mut code: C, pattern: Pattern, images: &[u8; SLOTS], target: &Layout<C>) -> C {
    Bits(ends(pattern)).fold(C::from(0), |moved, bit| {
        let far = images[(code.low() & SLOT_MASK) as usize];
        code = code >> field_width(false);
        moved | target.at(images[bit as usize / 2].into(), far.into())
    })
}
