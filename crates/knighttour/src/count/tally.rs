//! Adding up the counts of equal pairings, which is nearly all the work of a sweep.
//!
//! It is done in short passes without branches, in none of which one state waits for another's look into memory. Each
//! place of a table keeps the last state that hashes to it, and that state collects the counts of its equals. A few
//! pairings lose their place to others and are kept several times, which changes no count, and the next step mends it.

use std::hint::select_unpredictable;

use super::frontier::{Choice, Pattern, Step};
use super::group::Group;
use super::memory::{Budget, too_wide};
use super::pairing::{Code, Layout, Rewiring, code_words};
use crate::error::Error;
use crate::graph::Bits;

/// A fuller table keeps more pairings twice, and an emptier one leaves the cache sooner.
const TABLE_PER_STATE: usize = 4;

/// One group of a layer, and all that leads to it.
pub(super) struct Feeding<'a> {
    pub step: &'a Step,
    pub directed: bool,
    pub batch: &'a [Group],
    /// The target, the place of a source in the batch, and the choice that leads there.
    pub transitions: &'a [(Pattern, u32, Choice)],
}

impl Feeding<'_> {
    pub fn target(&self) -> Pattern {
        self.transitions[0].0
    }

    pub fn sources(&self) -> impl Iterator<Item = (&Group, Choice)> {
        self.transitions.iter().map(|&(_, source, choice)| (&self.batch[source as usize], choice))
    }
}

/// Runs some code with lengths, which are constants if they are among the common ones.
macro_rules! with_constants {
    ($lengths:expr, $($common:expr),+ => |$names:pat_param| $code:expr) => {
        match $lengths {
            $(lengths if lengths == $common => {
                let $names = $common;
                $code
            })+
            $names => $code,
        }
    };
}

pub(super) struct Tally<C> {
    /// The pairing that each state of the sources becomes, or [`Code::DEAD`].
    codes: Vec<C>,
    /// The digits of each count. Carries wait until the end, and cannot overflow before: fewer than
    /// 2^32 numbers below 2^32 are added.
    sums: Vec<u64>,
    /// For each state its place in the table, and then the state that collects its count. At last, those that are kept.
    places: Vec<u32>,
    table: Vec<u32>,
    layout: Layout<C>,
    /// The bytes that these take, which stay claimed.
    pub claimed: usize,
}

impl<C: Code> Tally<C> {
    pub fn new() -> Self {
        let (codes, sums, places, table) = Default::default();
        Self { codes, sums, places, table, layout: Layout::new(), claimed: 0 }
    }

    /// The group that some sources lead to, unless none of their states does.
    pub fn gather(&mut self, feeding: &Feeding<'_>, budget: &Budget) -> Result<Option<Group>, Error> {
        let (target, directed) = (feeding.target(), feeding.directed);
        let states: usize = feeding.sources().map(|(group, _)| group.states as usize).sum();
        let digits = feeding.sources().map(|(group, _)| group.digits as usize).max().unwrap_or(1);
        u32::try_from(2 * TABLE_PER_STATE * states).map_err(|_| too_wide())?;
        self.make_room(states, digits, budget)?;
        self.layout.set(target, directed);
        let (mut first, mut may_repeat) = (0, directed || feeding.transitions.len() > 1);
        for (group, choice) in feeding.sources() {
            let rewiring = Rewiring::new(feeding.step, choice, [group.pattern, target], directed);
            let lengths = [code_words(group.pattern, directed), group.digits as usize, digits, usize::from(directed)];
            with_constants!(lengths, [1, 1, 1, 0], [2, 1, 1, 0], [3, 1, 1, 0], [2, 2, 2, 0], [2, 1, 1, 1] =>
                |lengths| self.rewire(group, first, &rewiring, lengths));
            (first, may_repeat) = (first + group.states as usize, may_repeat || rewiring.ends_met == Some(2));
        }
        if may_repeat {
            with_constants!(digits, 1, 2 => |digits| self.merge(states, digits));
        } else {
            for (state, place) in (0..).zip(&mut self.places[..states]) {
                *place = state;
            }
        }
        let kept = self.select(states);
        let lengths = [code_words(target, directed), digits];
        (kept > 0).then(|| self.pack(target, kept, lengths, budget)).transpose()
    }

    #[inline]
    fn make_room(&mut self, states: usize, digits: usize, budget: &Budget) -> Result<(), Error> {
        if states <= self.codes.len() && states * digits <= self.sums.len() {
            return Ok(());
        }
        let sums = (states * digits).next_power_of_two().max(self.sums.len());
        let states = states.next_power_of_two().max(self.codes.len());
        let bytes = (size_of::<C>() + 4 + 4 * TABLE_PER_STATE) * states + 8 * sums;
        budget.claim(bytes - std::mem::replace(&mut self.claimed, bytes))?;
        (self.codes, self.sums, self.places, self.table) = Default::default();
        (self.codes, self.sums) = (vec![C::DEAD; states], vec![0; sums]);
        (self.places, self.table) = (vec![0; states], vec![0; TABLE_PER_STATE * states]);
        Ok(())
    }

    #[inline(always)]
    fn rewire(&mut self, group: &Group, first: usize, rewiring: &Rewiring<C>, lengths: [usize; 4]) {
        let [code_words, own_digits, digits, directed] = lengths;
        let states = || group.words().chunks_exact(code_words + own_digits);
        for (state, sum) in states().zip(self.sums[first * digits..].chunks_exact_mut(digits)) {
            for (sum, &digit) in sum[..own_digits].iter_mut().zip(&state[code_words..]) {
                *sum = digit.into();
            }
            sum[own_digits..].fill(0);
        }
        let rewired = states().map(|state| C::read(&state[..code_words])).zip(&mut self.codes[first..]);
        with_constants!(rewiring.ends_met, None, Some(0), Some(1), Some(2) => |ends_met| {
            rewired.for_each(|(old, new)| *new = rewiring.apply(old, &self.layout, ends_met, directed == 1))
        });
    }

    #[inline(always)]
    fn merge(&mut self, states: usize, digits: usize) {
        let table = &mut self.table[..TABLE_PER_STATE * states.next_power_of_two()];
        let (codes, places, shift) = (&self.codes[..states], &mut self.places[..states], 64 - table.len().ilog2());
        for (place, code) in places.iter_mut().zip(codes) {
            *place = (code.hash() >> shift) as u32;
        }
        for (state, &place) in (0..).zip(&*places) {
            table[place as usize] = state;
        }
        for (state, (place, &code)) in (0..).zip(places.iter_mut().zip(codes)) {
            let last = table[*place as usize];
            *place = select_unpredictable(codes[last as usize] == code, last, state);
        }
        // A state that collects comes after its equals, and adds nothing to itself.
        let sums = &mut self.sums[..states * digits];
        for (state, &place) in places.iter().enumerate() {
            let mask = u64::from(place as usize != state).wrapping_neg();
            for digit in 0..digits {
                sums[place as usize * digits + digit] += sums[state * digits + digit] & mask;
            }
        }
    }

    /// Lists the states that are kept in `places`, and returns their number.
    fn select(&mut self, states: usize) -> usize {
        let (codes, places, mut kept) = (&self.codes[..states], &mut self.places[..states], 0);
        for first in (0..states).step_by(64) {
            let block = (first..states.min(first + 64)).rev();
            let is_kept = |state: usize| (places[state] as usize == state) & (codes[state] != C::DEAD);
            for bit in Bits(block.fold(0u64, |bits, state| bits << 1 | u64::from(is_kept(state)))) {
                places[kept] = first as u32 + bit;
                kept += 1;
            }
        }
        kept
    }

    fn pack(&mut self, pattern: Pattern, states: usize, lengths: [usize; 2], budget: &Budget) -> Result<Group, Error> {
        let ([code_words, digits], kept, sums) = (lengths, &self.places[..states], &mut self.sums);
        let top = with_constants!(digits, 1, 2 => |digits| {
            kept.iter().fold(0, |top, &state| {
                let sum = &mut sums[state as usize * digits..][..digits];
                for place in 1..digits {
                    sum[place] += sum[place - 1] >> 32;
                }
                top | sum[digits - 1]
            })
        });
        let new_digits = digits + usize::from(top >> 32 != 0);
        let mut group = Group::new(pattern, states, [code_words, new_digits], budget)?;
        with_constants!([code_words, digits, new_digits], [1, 1, 1], [2, 1, 1], [3, 1, 1], [2, 2, 2] =>
            |[code_words, digits, new_digits]| {
                for (words, &state) in group.words_mut().chunks_exact_mut(code_words + new_digits).zip(kept) {
                    let ((code, count), sum) = (words.split_at_mut(code_words), &sums[state as usize * digits..][..digits]);
                    self.codes[state as usize].write(code);
                    count[new_digits - 1] = (sum[digits - 1] >> 32) as u32;
                    for (digit, &sum) in count.iter_mut().zip(sum) {
                        *digit = sum as u32;
                    }
                }
            }
        );
        Ok(group)
    }
}
