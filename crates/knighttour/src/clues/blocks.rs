//! Squares that every open tour must visit first, by the decomposition of Dulmage and Mendelsohn.
//!
//! A clue tells on which colour the tour starts. Take some squares of that colour that have just as many neighbours. Each
//! is followed by one of those, which uses them all up. So each but the start also follows one, and the tour begins with
//! all these squares. On four rows they are half of the board. Any one tour shows every such set, as one of its beginnings.

use std::ops::Range;

use super::numbering::PartialNumbering;
use crate::graph::arcs::{Arcs, NONE};

pub(crate) struct Blocks {
    /// A tour without regard to the clues, but from the right colour.
    pub order: Vec<u32>,
    /// The steps at which a block other than the first begins.
    pub cuts: Vec<u32>,
    steps: Vec<u32>,
}

impl Blocks {
    /// `order` is a tour that may ignore the clues. Some step must be written in.
    pub fn new(arcs: &Arcs, numbering: &PartialNumbering, mut order: Vec<u32>) -> Self {
        let is_turned = order
            .iter()
            .zip(0..)
            .find(|each| !numbering.is_empty(*each.0))
            .is_some_and(|(&square, step)| (numbering.step_of[square as usize] ^ step) & 1 == 1);
        if is_turned {
            order.reverse();
        }
        let mut steps = vec![NONE; arcs.area];
        (0..).zip(&order).for_each(|(step, &square)| steps[square as usize] = step);
        let (mut cuts, mut latest) = (Vec::new(), 0);
        let mut has_two_sides = !arcs.closed && order.len().is_multiple_of(2);
        for (step, &square) in (0..).zip(&order) {
            cuts.extend((step > 0 && step % 2 == 0 && latest < step).then_some(step));
            for other in arcs.near.iter().flat_map(|near| near.of(square)).map(|&other| steps[other as usize]) {
                has_two_sides &= (other ^ step) & 1 == 1;
                latest = if step % 2 == 0 { latest.max(other) } else { latest };
            }
        }
        cuts.retain(|_| has_two_sides);
        Self { order, cuts, steps }
    }

    /// The steps of a square's block.
    pub fn range(&self, square: u32) -> Range<u32> {
        let block = self.cuts.partition_point(|&cut| cut <= self.steps[square as usize]);
        block.checked_sub(1).map_or(0, |before| self.cuts[before])
            ..self.cuts.get(block).copied().unwrap_or(self.order.len() as u32)
    }
}
