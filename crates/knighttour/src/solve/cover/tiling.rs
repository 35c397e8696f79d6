//! A partial cycle cover with four bytes for each node, so that the rows round a gap stay in the cache.
//!
//! It starts from a tiling of the board by small blocks, which is nearly complete and, unlike a
//! greedy start, leaves each gap close to the gap that cancels it. It holds leaps alone.
//!
//! From the `greedy` start, 1000×1000 with some given moves takes twice as long to solve.

use super::cycle_cover::Cover;
use crate::graph::{Graph, NO_NODE, Node, Strides};
use crate::model::Square;
use crate::options::{Control, Stopped};
use crate::threads::Threads;

/// A byte each, from the lowest: the free leaps that are not chosen, those that are, whether the search at
/// hand has been here, and how many more edges the node needs. As one word they change in one step.
#[derive(Clone, Copy)]
pub(crate) struct Cell(u32);

const SEEN: u32 = 1 << 16;
const ONE_GAP: u32 = 1 << 24;

impl Cell {
    #[inline]
    pub fn unchosen(self) -> u8 {
        self.0 as u8
    }

    #[inline]
    pub fn chosen(self) -> u8 {
        (self.0 >> 8) as u8
    }

    #[inline]
    pub fn has_gap(self) -> bool {
        self.0 >= ONE_GAP
    }

    /// Returns what it was before.
    #[inline]
    pub fn set_seen(&mut self, seen: bool) -> bool {
        let before = self.0 & SEEN != 0;
        self.0 = if seen { self.0 | SEEN } else { self.0 & !SEEN };
        before
    }

    /// Chooses a leap or releases it, if `times` is 1 and not 0.
    #[inline]
    pub fn flip(&mut self, leap: u32, times: u32) {
        self.0 ^= (times * 0x101) << leap;
    }

    #[inline]
    pub fn close_gaps(&mut self, count: u32) {
        self.0 -= count * ONE_GAP;
    }
}

pub(crate) struct TiledCover<'a> {
    pub graph: &'a Graph<Strides>,
    pub cells: Vec<Cell>,
    /// The edges to the hubs that were kept from an earlier cover.
    hub_edges: Vec<[Node; 2]>,
}

impl<'a> TiledCover<'a> {
    fn empty(graph: &'a Graph<Strides>) -> Self {
        let cell = |(leaps, need): (u8, u8)| Cell(u32::from(leaps) | (u32::from(need) * ONE_GAP));
        Self { graph, cells: graph.leaps_and_needs().map(cell).collect(), hub_edges: Vec::new() }
    }

    /// Blocks of 2a×2b pair off all their squares by (a,b)-leaps, and so do blocks of 2b×2a. A
    /// square takes one edge from each tiling, or leaves by one and is entered by the other.
    pub fn tiled(graph: &'a Graph<Strides>, control: &Control) -> Result<Self, Stopped> {
        let mut tiled = Self::empty(graph);
        let (short, long) = graph.leaper().lengths();
        let in_far_half = |position: i32, half: i32| ((position - 1) / half.max(1)) as u32 & 1;
        let columns = 1..=graph.board.columns as i32;
        let by_column: Vec<[u32; 2]> =
            columns.map(|column| [in_far_half(column, long) << 1, in_far_half(column, short) << 1]).collect();
        for row in 1..=graph.board.rows as i32 {
            control.check_at((row as usize) << 6 | 63)?;
            let by_row = [in_far_half(row, short), in_far_half(row, long) | 4];
            for (column, by_column) in (1..).zip(&by_column) {
                let square = Square::new(row, column);
                let (node, side) = (graph.exit(square), usize::from(graph.leaper().side(square)));
                if graph.is_split() {
                    tiled.offer(node, by_row[side] | by_column[side]);
                } else if side == 1 {
                    for tiling in 0..2 {
                        tiled.offer(node, by_row[tiling] | by_column[tiling]);
                    }
                }
            }
        }
        Ok(tiled)
    }

    /// As much of an earlier cover as the graph still allows.
    pub fn kept(graph: &'a Graph<Strides>, earlier: &Cover) -> Self {
        let mut tiled = Self::empty(graph);
        for node in graph.unfinished().filter(|&node| !graph.is_hub(node)) {
            for other in earlier.links[node as usize].into_iter().filter(|&other| other != NO_NODE) {
                if !graph.is_hub(other) {
                    graph.free_slot(node, other).into_iter().for_each(|leap| tiled.offer(node, leap));
                } else if graph.adjacent(node, other) && tiled.has_gap(node) && tiled.has_gap(other) {
                    tiled.hub_edges.push([node, other]);
                    for end in [node, other] {
                        tiled.cells[end as usize].close_gaps(1);
                    }
                }
            }
        }
        tiled
    }

    #[inline]
    pub fn has_gap(&self, node: Node) -> bool {
        self.cells[node as usize].has_gap()
    }

    /// Chooses a leap if it is free and both its ends have room. That cannot be predicted, so nothing branches on it.
    #[inline]
    fn offer(&mut self, node: Node, leap: u32) {
        let (other, mut own) = (self.graph.leap_target(node, leap), self.cells[node as usize]);
        let Some(theirs) = self.cells.get_mut(other as usize) else { return };
        let times = u32::from(own.unchosen()) >> leap & u32::from(own.has_gap() & theirs.has_gap());
        for (cell, leap) in [(theirs, leap ^ 3), (&mut own, leap)] {
            cell.flip(leap, times);
            cell.close_gaps(times);
        }
        self.cells[node as usize] = own;
    }

    pub fn into_cover(self, threads: Threads) -> Cover {
        // For even and for odd nodes: what to keep of a node and what to add, by its lowest leap or for none.
        let steps = [0, 1].map(|parity| -> [(Node, Node); 9] {
            std::array::from_fn(|leap| {
                self.graph.strides(parity).get(leap).map_or((0, NO_NODE), |&stride| (!0, stride))
            })
        });
        let link = |node: Node, leaps: u8| {
            let (kept, added) = steps[node as usize & 1][(u32::from(leaps) | 1 << 8).trailing_zeros() as usize];
            (node & kept).wrapping_add(added)
        };
        let mut cover = Cover { links: vec![[0; 2]; self.cells.len()] };
        threads.fill(&mut cover.links, |first, piece| {
            for (place, (links, cell)) in piece.iter_mut().zip(&self.cells[first..]).enumerate() {
                let (node, chosen) = ((first + place) as Node, cell.chosen());
                *links = [link(node, chosen), link(node, chosen & chosen.wrapping_sub(1))];
            }
        });
        for [node, hub] in self.hub_edges {
            cover.replace(node, NO_NODE, hub);
            cover.replace(hub, NO_NODE, node);
        }
        cover
    }
}
