//! The ways in which a small tour runs along one border, as an automaton.
//!
//! A *slice* has the moves of the squares on one line from the border inwards. A state has the moves that cross from one slice
//! to the next, and the place in the weave's period. So any walk gives each square two moves.

use rustc_hash::FxHashMap;

use super::stencil::{LEAPS, Pair, Sheet, WOVEN_BORDER};
use crate::random::Random;

const DEPTH: usize = WOVEN_BORDER as usize;
/// So many slices at each end of a border touch the next border, and stay as they are.
pub(super) const CORNER: i32 = WOVEN_BORDER + 2;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Slice {
    /// The numbers of the states before and after it.
    from: usize,
    to: usize,
    turns: u32,
    moves: [u8; DEPTH],
}

pub(super) struct Border {
    /// It runs along this axis, at the near or the far end of the other.
    pub axis: usize,
    is_far: bool,
    slices: Vec<Slice>,
    states: usize,
    pub walk: Vec<Slice>,
}

impl Border {
    /// With the walk that the small tour has.
    pub fn new(small: &Sheet, period: i32, axis: usize, is_far: bool) -> Self {
        let border = Self { axis, is_far, slices: Vec::new(), states: 0, walk: Vec::new() };
        let moves = |along: i32| -> [u8; DEPTH] {
            std::array::from_fn(|depth| {
                small.index(border.square(small.size, along, depth)).map_or(0, |index| small.moves[index])
            })
        };
        let reaching =
            |distance: i32| (0..8).filter(|&leap| LEAPS[leap][axis] >= distance).map(|leap| 1 << leap).sum::<u8>();
        let mut states = FxHashMap::default();
        let mut state = |along: i32| {
            let (crossing, next) =
                ([1, 2].map(|back| moves(along - back).map(|moves| moves & reaching(back))), states.len());
            *states.entry((along % period, crossing)).or_insert(next)
        };
        let slice = |along: i32| Slice {
            from: state(along),
            to: state(along + 1),
            turns: turns(&moves(along)),
            moves: moves(along),
        };
        let walk: Vec<Slice> = (CORNER..small.size[axis] - CORNER).map(slice).collect();
        let slices =
            (0..walk.len()).filter(|&place| !walk[..place].contains(&walk[place])).map(|place| walk[place]).collect();
        Self { slices, states: states.len(), walk, ..border }
    }

    fn square(&self, size: Pair, along: i32, depth: usize) -> Pair {
        let across = if self.is_far { size[1 - self.axis] - 1 - depth as i32 } else { depth as i32 };
        if self.axis == 0 { [along, across] } else { [across, along] }
    }

    pub fn depth_of(&self, size: Pair, square: Pair) -> i32 {
        (self.square(size, 0, 0)[1 - self.axis] - square[1 - self.axis]).abs()
    }

    /// One of the cheapest walks of so many slices that begin and end as this one does.
    pub fn redraw(&self, old: &[Slice], length: usize, random: &mut Random) -> Option<Vec<Slice>> {
        const NEVER: u32 = u32::MAX / 2;
        // For each number of slices that are left, the fewest turns from each state.
        let mut fewest = vec![NEVER; self.states * (length + 1)];
        fewest[old.last()?.to] = 0;
        for left in 1..=length {
            let (later, own) = fewest[(left - 1) * self.states..].split_at_mut(self.states);
            for slice in &self.slices {
                own[slice.from] = own[slice.from].min(later[slice.to] + slice.turns);
            }
        }
        let mut state = old.first()?.from;
        let next = |left: usize| {
            let due = Some(fewest[left * self.states + state]).filter(|&turns| turns < NEVER)?;
            let is_cheapest = |slice: &&Slice| {
                slice.from == state && fewest[(left - 1) * self.states + slice.to] + slice.turns == due
            };
            let mut choices = self.slices.iter().filter(is_cheapest);
            let chosen = choices.nth(random.below(choices.clone().count() as u32) as usize)?;
            state = chosen.to;
            Some(*chosen)
        };
        (1..=length).rev().map(next).collect()
    }

    pub fn paint(&self, first: usize, slices: &[Slice], sheet: &mut Sheet) {
        for (along, slice) in (CORNER + first as i32..).zip(slices) {
            for (depth, &moves) in slice.moves.iter().enumerate() {
                sheet
                    .index(self.square(sheet.size, along, depth))
                    .into_iter()
                    .for_each(|index| sheet.moves[index] = moves);
            }
        }
    }
}

pub(super) fn turns(moves: &[u8]) -> u32 {
    moves.iter().filter(|&&moves| moves >> 4 != moves & 15).count() as u32
}
