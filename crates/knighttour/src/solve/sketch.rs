//! A cover in the making, with four bytes for each node, so that the rows round a gap stay in the cache.
//!
//! It starts from a tiling of the board by small blocks, which is nearly complete and, unlike a
//! greedy start, leaves each gap close to the gap that cancels it. It holds leaps alone.

use super::cover::Cover;
use crate::graph::{Bits, Graph, NO_NODE, Node};
use crate::model::Square;
use crate::options::{Control, Stopped};
use crate::threads::Threads;

#[derive(Clone, Copy, Default)]
pub(super) struct Cell {
    /// A bit for each free leap that is not chosen, and for each that is.
    pub unchosen: u8,
    pub chosen: u8,
    /// How many more edges the node needs.
    pub gaps: u8,
    /// Whether the search at hand has been here.
    pub seen: bool,
}

impl Cell {
    #[inline]
    fn flip(&mut self, leaps: u8) {
        (self.unchosen, self.chosen) = (self.unchosen ^ leaps, self.chosen ^ leaps);
    }

    /// `times` is 0 or 1.
    #[inline]
    fn fill(&mut self, leap: u32, times: u8) {
        self.flip(times << leap);
        self.gaps -= times;
    }
}

pub(super) struct Sketch<'a> {
    pub graph: &'a Graph,
    pub cells: Vec<Cell>,
    /// The edges to the hubs that were kept from an earlier cover.
    hub_edges: Vec<[Node; 2]>,
}

impl<'a> Sketch<'a> {
    fn empty(graph: &'a Graph) -> Self {
        let cell = |(unchosen, gaps)| Cell { unchosen, gaps, ..Cell::default() };
        Self { graph, cells: graph.leaps_and_needs().map(cell).collect(), hub_edges: Vec::new() }
    }

    /// Blocks of 2a×2b pair off all their squares by (a,b)-leaps, and so do blocks of 2b×2a. A
    /// square takes one edge from each tiling, or leaves by one and is entered by the other.
    pub fn tiled(graph: &'a Graph, control: &Control) -> Result<Self, Stopped> {
        let mut sketch = Self::empty(graph);
        let (short, long) = graph.leaper.lengths();
        let in_far_half = |position: i32, half: i32| ((position - 1) / half.max(1)) as u32 & 1;
        let columns = 1..=graph.board.columns as i32;
        let by_column: Vec<[u32; 2]> =
            columns.map(|column| [in_far_half(column, long) << 1, in_far_half(column, short) << 1]).collect();
        for row in 1..=graph.board.rows as i32 {
            control.check_at(row as usize * 64 + 63)?;
            let by_row = [in_far_half(row, short), in_far_half(row, long) | 4];
            for (column, by_column) in (1..).zip(&by_column) {
                let square = Square::new(row, column);
                let (node, side) = (graph.exit(square), usize::from(graph.leaper.side(square)));
                if graph.is_split() {
                    sketch.offer(node, by_row[side] | by_column[side]);
                } else if side == 1 {
                    (0..2).for_each(|tiling| sketch.offer(node, by_row[tiling] | by_column[tiling]));
                }
            }
        }
        Ok(sketch)
    }

    /// As much of an earlier cover as the graph still allows.
    pub fn kept(graph: &'a Graph, earlier: &Cover) -> Self {
        let mut sketch = Self::empty(graph);
        for node in graph.unfinished().filter(|&node| !graph.is_hub(node)) {
            for other in earlier.links[node as usize].into_iter().filter(|&other| other != NO_NODE) {
                if !graph.is_hub(other) {
                    graph.edge_bit(node, other).into_iter().for_each(|leap| sketch.offer(node, leap));
                } else if graph.adjacent(node, other) && sketch.has_gap(node) && sketch.has_gap(other) {
                    sketch.hub_edges.push([node, other]);
                    [node, other].into_iter().for_each(|end| sketch.cells[end as usize].gaps -= 1);
                }
            }
        }
        sketch
    }

    #[inline]
    pub fn has_gap(&self, node: Node) -> bool {
        self.cells[node as usize].gaps > 0
    }

    /// Chooses a leap if it is free and both its ends have room. Whether it is cannot be predicted, so nothing branches on that.
    #[inline]
    fn offer(&mut self, node: Node, leap: u32) {
        let (other, own) = (self.graph.leap_target(node, leap), self.cells[node as usize]);
        let Some(theirs) = self.cells.get(other as usize) else { return };
        let chosen = own.unchosen >> leap & u8::from((own.gaps > 0) & (theirs.gaps > 0));
        self.cells[node as usize].fill(leap, chosen);
        self.cells[other as usize].fill(leap ^ 3, chosen);
    }

    /// Chooses a leap or releases it, and returns its other end. The gaps are left to the caller.
    #[inline]
    pub fn flip(&mut self, node: Node, leap: u32) -> Node {
        let other = self.graph.leap_target(node, leap);
        self.cells[node as usize].flip(1 << leap);
        self.cells[other as usize].flip(1 << (leap ^ 3));
        other
    }

    /// The leaps from a node that would make a cycle of just two paths, such as a→b→a.
    #[inline]
    pub fn doubling_back(&self, node: Node) -> u8 {
        let (graph, far) = (self.graph, self.graph.far_end(node));
        let Some(leap) = Bits(self.cells[far as usize].chosen).next().filter(|_| far != node) else { return 0 };
        graph.edge_mask(node, graph.far_end(graph.leap_target(far, leap))) as u8
    }

    pub fn into_cover(self, threads: Threads) -> Cover {
        let link = |node: Node, leaps: u8| {
            let target = self.graph.leap_target(node, (u32::from(leaps) | 1 << 8).trailing_zeros());
            target | (NO_NODE * Node::from(leaps == 0))
        };
        let mut cover = Cover { links: vec![[0; 2]; self.cells.len()] };
        threads.fill(&mut cover.links, |first, piece| {
            for (place, (links, &Cell { chosen, .. })) in piece.iter_mut().zip(&self.cells[first..]).enumerate() {
                let node = (first + place) as Node;
                let second = if self.graph.is_split() { NO_NODE } else { link(node, chosen & chosen.wrapping_sub(1)) };
                *links = [link(node, chosen), second];
            }
        });
        for [node, hub] in self.hub_edges {
            cover.replace(node, NO_NODE, hub);
            cover.replace(hub, NO_NODE, node);
        }
        cover
    }
}
