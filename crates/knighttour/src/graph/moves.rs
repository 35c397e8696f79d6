//! The graph as squares again: the moves that are made or still possible, whatever their direction.

use std::any::Any;

use super::{Edges, Graph, Set, Strides};
use crate::algorithms::adjacency::Adjacency;

/// A square is known by its index on the board.
pub(crate) struct Moves<E> {
    edges: E,
    present: Vec<bool>,
}

impl<E: Edges> Graph<E> {
    pub fn moves(&self) -> Moves<E> {
        let edges = self.edges.merged();
        let is_present = |index: u32| self.need(index << self.split) > 0 || edges.degree(index) > 0;
        let present = (0..self.first_hub >> self.split).map(is_present).collect();
        Moves { edges, present }
    }
}

impl<E: Edges> Moves<E> {
    pub fn area(&self) -> usize {
        self.present.len()
    }

    pub fn squares(&self) -> impl Iterator<Item = u32> + '_ {
        (0..).zip(&self.present).filter(|&(_, &present)| present).map(|(square, _)| square)
    }

    #[inline]
    pub fn neighbours(&self, square: u32) -> impl Iterator<Item = u32> + '_ {
        self.edges.leap_neighbours(square, 0)
    }

    /// A bit for each end of an open tour that may lie on a square.
    pub fn ends(&self, square: u32) -> u8 {
        self.edges.hub_bits(square)
    }

    /// The leaps, if every square has the same eight.
    pub fn regular(&self) -> Option<&Strides> {
        (&self.edges as &dyn Any).downcast_ref()
    }
}

impl<E: Edges> Adjacency for Moves<E> {
    type Cursor = E::Cursor;

    #[inline]
    fn cursor(&self, square: u32) -> E::Cursor {
        self.edges.cursor(Set::Free, square)
    }

    #[inline(always)]
    fn next(&self, square: u32, cursor: &mut E::Cursor) -> Option<u32> {
        let mut slots = std::iter::from_fn(|| self.edges.advance(Set::Free, cursor));
        slots.find(|&slot| E::hub_of(slot).is_none()).map(|slot| self.edges.target(square, slot))
    }
}
