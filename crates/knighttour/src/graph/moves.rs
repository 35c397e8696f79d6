//! The graph as squares again: the moves that are made or still possible, whatever their direction.

use super::{Bits, Graph, HUB_BIT, Node};

/// Marks a square, as opposed to a hole, above the bits of its edges.
const PRESENT: u16 = 1 << 15;

/// A square is known by its index on the board.
pub(crate) struct Moves {
    edges: Vec<u16>,
    strides: [u32; 8],
}

impl Graph {
    pub fn moves(&self) -> Moves {
        let at = |node: Node| self.free[node as usize] | self.taken[node as usize];
        let edges = (0..self.first_hub).step_by(1 << self.split);
        let edges =
            edges.map(|exit| if self.is_present(exit) { at(exit) | at(exit | self.split) | PRESENT } else { 0 });
        Moves { edges: edges.collect(), strides: self.square_strides() }
    }
}

impl Moves {
    pub fn area(&self) -> usize {
        self.edges.len()
    }

    pub fn squares(&self) -> impl Iterator<Item = u32> + '_ {
        (0..).zip(&self.edges).filter(|&(_, &edges)| edges != 0).map(|(square, _)| square)
    }

    /// A bit for each leap that can be made from a square.
    #[inline]
    pub fn leaps(&self, square: u32) -> u8 {
        self.edges[square as usize] as u8
    }

    #[inline]
    pub fn target(&self, square: u32, leap: u32) -> u32 {
        square.wrapping_add(self.strides[leap as usize & 7])
    }

    #[inline]
    pub fn neighbours(&self, square: u32) -> impl Iterator<Item = u32> + '_ {
        Bits(self.leaps(square)).map(move |leap| self.target(square, leap))
    }

    /// A bit for each end of an open tour that may lie on a square.
    pub fn ends(&self, square: u32) -> u8 {
        (self.edges[square as usize] >> HUB_BIT) as u8 & 3
    }
}
