//! Which steps a square can have, judged by distance alone.
//!
//! Between 16 and 20, a square can be 17 only if it is one move from 16 and three from 20, over empty squares. A walk
//! of so many moves needs a shortest walk that is no longer and is odd or even as it is. So two searches, over pairs of
//! a square and a parity, give each square a span of every other step.

use super::numbering::{Gap, PartialNumbering};
use crate::graph::arcs::{Arcs, BACK, FORWARD, NONE};

/// A square may be at every other offset in a gap, from `first` to `last`.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub square: u32,
    pub first: u32,
    pub last: u32,
}

impl Span {
    #[inline]
    pub fn offsets(self) -> impl Iterator<Item = u32> + Clone {
        (0..self.count()).map(move |place| self.first + 2 * place)
    }

    #[inline]
    pub fn count(self) -> u32 {
        (self.last - self.first) / 2 + 1
    }
}

impl Gap {
    /// How many of the gap's spans each offset is in.
    pub fn squares_of_each_step(self, spans: &[Span]) -> impl Iterator<Item = u32> + use<> {
        let mut counts = vec![0i32; self.length as usize + 2];
        for span in spans {
            counts[span.first as usize] += 1;
            counts[span.last as usize + 2] -= 1;
        }
        (0..self.length as usize).map(move |offset| {
            counts[offset + 2] += counts[offset];
            counts[offset] as u32
        })
    }
}

/// Room for the searches. A state is twice a square, plus the parity of its offset.
pub(crate) struct Reach {
    /// The earliest offset of each state, and the latest.
    bounds: [Vec<u32>; 2],
    found: [Vec<u32>; 2],
}

impl Reach {
    pub fn new(arcs: &Arcs) -> Self {
        Self { bounds: [(); 2].map(|()| vec![NONE; 2 * arcs.area]), found: Default::default() }
    }

    pub fn spans(&mut self, arcs: &Arcs, numbering: &PartialNumbering, gap: Gap) -> Vec<Span> {
        for direction in [FORWARD, BACK].into_iter().filter(|direction| gap.sides[1 - direction].is_some()) {
            self.spread(arcs, numbering, gap, direction);
        }
        let span = |&state: &u32| {
            let [first, last] = [FORWARD, BACK].map(|direction| self.bounds[direction][state as usize]);
            let first = if first == NONE { state & 1 } else { first };
            Span { square: state >> 1, first, last: last.min(gap.length - 1 - ((gap.length - 1 - first) & 1)) }
        };
        let spans = self.found[if gap.sides[FORWARD].is_some() { BACK } else { FORWARD }].iter().map(span).collect();
        for (bounds, found) in self.bounds.iter_mut().zip(&mut self.found) {
            for state in found.drain(..) {
                bounds[state as usize] = NONE;
            }
        }
        spans
    }

    /// The search back keeps to what the search forward has reached in time.
    fn spread(&mut self, arcs: &Arcs, numbering: &PartialNumbering, gap: Gap, direction: usize) {
        let ([earliest, latest], found) = (&mut self.bounds, &mut self.found[direction]);
        let (own, earliest) = match direction {
            FORWARD => (earliest, None),
            _ => (latest, gap.sides[BACK].map(|_| &*earliest)),
        };
        let mut layer = 0..0;
        for moves in 0..gap.length {
            let offset = if direction == FORWARD { moves } else { gap.length - 1 - moves };
            let mut visit = |from: u32, found: &mut Vec<u32>| {
                for &square in arcs.near[direction].of(from) {
                    let state = 2 * square as usize + (offset & 1) as usize;
                    if own[state] == NONE
                        && numbering.is_empty(square)
                        && earliest.is_none_or(|each| each[state] <= offset)
                    {
                        own[state] = offset;
                        found.push(state as u32);
                    }
                }
            };
            match gap.sides[1 - direction] {
                Some(side) if moves == 0 => visit(numbering.square_at[side as usize], found),
                _ if layer.is_empty() => return,
                _ => layer.clone().for_each(|place: usize| visit(found[place] >> 1, found)),
            }
            layer = layer.end..found.len();
        }
    }
}
