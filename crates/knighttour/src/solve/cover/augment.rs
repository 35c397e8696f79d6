//! Closing the gaps of a cover one at a time, by augmenting paths that need little search.
//!
//! First a sweep closes each gap by a short breadth-first search. The board ahead of the sweep is
//! still full of gaps, so there is nearly always one close by, and the work stays in the cache.
//! The gaps that remain are far apart. A search for one of those is steered by the board's
//! geometry, and so costs about the distance rather than its square.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::greedy::NEARBY;
use super::tiling::{Cell, TiledCover};
use crate::graph::{Bits, Graph, Node, Strides};
use crate::model::Square;
use crate::options::{Control, Stopped};
use crate::random::Random;

/// A large board is swept in bands, side by side. Each has at least so many nodes and is so many leaps
/// tall, and there are few, since the edges between pairs of bands leave gaps that are far apart.
const BAND_NODES: usize = 200_000;
/// A band is at least so many leaps tall, so that few of its nodes lie at an edge.
const BAND_LEAPS: usize = 150;
/// How many nodes a steered search may visit for each square of distance, pass by pass.
const STEERED_EFFORTS: [usize; 3] = [12, 100, 1000];

/// How a node was reached: the one at `parent` made a leap, and where that landed it displaced the
/// chosen leap to this one.
#[derive(Clone, Copy)]
struct Visit {
    node: Node,
    parent: u32,
    leaps: [u8; 2],
}

/// Works on a band of rows, or on all. Its nodes are counted from the band's first.
struct Augmenter<'a> {
    graph: &'a Graph<Strides>,
    first: Node,
    cells: &'a mut [Cell],
    visits: Vec<Visit>,
    /// Varies the order in which leaps are tried.
    scramble: u32,
    may_double_back: bool,
}

/// Closes the gaps that are easy to close, and returns the nodes that still have one.
pub(crate) fn augment(
    tiled: &mut TiledCover<'_>,
    random: &mut Random,
    control: &Control,
) -> Result<Vec<Node>, Stopped> {
    let (graph, scramble) = (tiled.graph, random.bits());
    let row = (graph.board.columns as usize) << u32::from(graph.is_split());
    let tallest_leap = graph.leaper().lengths().1 as usize;
    let pairs = (graph.node_count() / BAND_NODES).min(graph.board.rows as usize / tallest_leap / BAND_LEAPS) / 2;
    let bands = (2 * pairs.isqrt()).max(1);
    let band = graph.node_count().div_ceil(bands).next_multiple_of(row);
    let swept = control.threads.map(tiled.cells.chunks_mut(band).enumerate(), |(place, cells)| {
        let nodes = 0..cells.len() as Node;
        let mut augmenter = Augmenter::new(graph, (place * band) as Node, cells, scramble);
        // Two sweeps that run towards each other leave their last gaps side by side.
        if place % 2 == 0 { augmenter.sweep(nodes, control) } else { augmenter.sweep(nodes.rev(), control) }
    });
    let mut gaps = swept.into_iter().collect::<Result<Vec<_>, _>>()?.concat();
    let mut augmenter = Augmenter::new(graph, 0, &mut tiled.cells, scramble);
    if bands > 1 {
        gaps = augmenter.sweep(gaps.into_iter(), control)?;
    }
    gaps.retain(|&node| augmenter.has_gap(node));
    control.report("cover", gaps.len(), "gaps");
    // Where holes leave narrow passages, steering fails and push-relabel does better.
    let mut allowance = graph.path_count();
    for effort in STEERED_EFFORTS {
        augmenter.close_distant(&gaps, effort, &mut allowance, control)?;
        gaps.retain(|&node| augmenter.has_gap(node));
        augmenter.may_double_back = true;
    }
    Ok(gaps)
}

fn distance(one: Square, other: Square) -> u32 {
    let (rows, columns) = (one.row.abs_diff(other.row), one.column.abs_diff(other.column));
    rows.max(columns) + rows.min(columns) / 2
}

impl<'a> Augmenter<'a> {
    fn new(graph: &'a Graph<Strides>, first: Node, cells: &'a mut [Cell], scramble: u32) -> Self {
        Self { graph, first, cells, visits: Vec::new(), scramble, may_double_back: false }
    }

    #[inline]
    fn has_gap(&self, node: Node) -> bool {
        self.cells.get(node as usize).is_some_and(|cell| cell.has_gap())
    }

    /// Returns the graph's nodes whose gaps it could not close.
    fn sweep(&mut self, nodes: impl Iterator<Item = Node>, control: &Control) -> Result<Vec<Node>, Stopped> {
        let mut gaps = Vec::new();
        for node in nodes {
            control.check_at(node as usize)?;
            while self.has_gap(node) {
                if !self.search_nearby(node) {
                    gaps.push(self.first + node);
                    break;
                }
            }
        }
        self.forget();
        Ok(gaps)
    }

    fn forget(&mut self) {
        for visit in self.visits.drain(..) {
            self.cells[visit.node as usize].set_seen(false);
        }
    }

    fn begin(&mut self, gap: Node) {
        self.forget();
        self.cells[gap as usize].set_seen(true);
        self.visits.push(Visit { node: gap, parent: u32::MAX, leaps: [0; 2] });
    }

    #[inline]
    fn search_nearby(&mut self, gap: Node) -> bool {
        self.begin(gap);
        (0..NEARBY).map_while(|place| (place < self.visits.len()).then(|| self.expand(place))).any(|closed| closed)
    }

    /// Aims each gap of the false side at the nearest that could cancel it.
    fn close_distant(
        &mut self,
        gaps: &[Node],
        effort: usize,
        allowance: &mut usize,
        control: &Control,
    ) -> Result<(), Stopped> {
        let graph = self.graph;
        // In a split graph, moves from light squares and moves from dark ones are separate matchings.
        let matching = |node: Node| graph.side(node) ^ graph.leaper().side(graph.square(node));
        let along = |square: Square| if graph.board.rows >= graph.board.columns { square.row } else { square.column };
        let gaps = || gaps.iter().copied().filter(|&node| !graph.is_hub(node));
        let mut sinks: Vec<(Square, Node)> =
            gaps().filter(|&node| graph.side(node)).map(|node| (graph.square(node), node)).collect();
        sinks.sort_unstable_by_key(|sink| (along(sink.0), sink.1));
        let mut heap = BinaryHeap::new();
        for source in gaps().filter(|&node| !graph.side(node)) {
            control.check()?;
            while *allowance > 0 && self.has_gap(source) {
                let from = graph.square(source);
                let middle = sinks.partition_point(|sink| along(sink.0) < along(from));
                let mut nearest = (u32::MAX, from);
                let mut consider = |&(square, sink): &(Square, Node)| {
                    if distance(from, square) < nearest.0 && self.has_gap(sink) && matching(sink) == matching(source) {
                        nearest = (distance(from, square), square);
                    }
                    along(square).abs_diff(along(from)) < nearest.0
                };
                let _ = (sinks[middle..].iter().all(&mut consider), sinks[..middle].iter().rev().all(&mut consider));
                let budget = effort.saturating_mul(nearest.0.saturating_add(16) as usize);
                if nearest.0 == u32::MAX || !self.search_towards(source, nearest.1, budget, &mut heap) {
                    *allowance = allowance.saturating_sub(self.visits.len() + sinks.len() / 16);
                    break;
                }
            }
        }
        Ok(())
    }

    fn search_towards(
        &mut self,
        gap: Node,
        goal: Square,
        budget: usize,
        heap: &mut BinaryHeap<Reverse<(u32, u32)>>,
    ) -> bool {
        self.begin(gap);
        heap.clear();
        heap.push(Reverse((0, 0)));
        while self.visits.len() < budget
            && let Some(Reverse((_, place))) = heap.pop()
        {
            let known = self.visits.len();
            if self.expand(place as usize) {
                return true;
            }
            let found = (known as u32..).zip(&self.visits[known..]).filter(|(_, visit)| !self.graph.is_hub(visit.node));
            heap.extend(found.map(|(place, visit)| Reverse((distance(self.graph.square(visit.node), goal), place))));
        }
        false
    }

    /// The leaps from a node that would make a cycle of just two paths, such as a→b→a.
    #[inline]
    fn doubling_back(&self, node: Node) -> u8 {
        let (graph, node) = (self.graph, self.first + node);
        let far = graph.far_end(node);
        let chosen = self.cells.get(far.wrapping_sub(self.first) as usize).map_or(0, |cell| cell.chosen());
        match Bits(chosen).next() {
            Some(leap) if far != node => graph.leaps_between(node, graph.far_end(graph.leap_target(far, leap))),
            _ => 0,
        }
    }

    /// Tries each new edge of the node at `place`. Returns whether one closed the gap.
    #[inline]
    fn expand(&mut self, place: usize) -> bool {
        let node = self.visits[place].node;
        let back = if self.may_double_back { 0 } else { self.doubling_back(node) };
        let leaps = self.cells[node as usize].unchosen() & !back;
        self.scramble = self.scramble.wrapping_mul(0x9E37_79B1).wrapping_add(1);
        let (first, strides, return_strides) =
            (self.scramble >> 29, self.graph.strides(node), self.graph.strides(node ^ 1));
        for leap in Bits(leaps.rotate_right(first)).map(|bit| (bit + first) & 7) {
            let other = node.wrapping_add(strides[leap as usize]);
            let Some(&cell) = self.cells.get(other as usize) else { continue };
            if cell.has_gap() {
                self.augment(place, leap);
                return true;
            }
            for held in Bits(cell.chosen()) {
                let displaced = other.wrapping_add(return_strides[held as usize & 7]);
                if self.cells.get_mut(displaced as usize).is_some_and(|cell| !cell.set_seen(true)) {
                    self.visits.push(Visit { node: displaced, parent: place as u32, leaps: [leap as u8, held as u8] });
                }
            }
        }
        false
    }

    /// Chooses a leap or releases it, and returns its other end.
    #[inline]
    fn flip(&mut self, node: Node, leap: u32) -> Node {
        let other = self.graph.leap_target(node, leap);
        self.cells[node as usize].flip(leap, 1);
        self.cells[other as usize].flip(leap ^ 3, 1);
        other
    }

    fn augment(&mut self, place: usize, leap: u32) {
        let mut visit = self.visits[place];
        let closed = self.flip(visit.node, leap);
        while let Some(&parent) = self.visits.get(visit.parent as usize) {
            let via = self.flip(parent.node, visit.leaps[0].into());
            self.flip(via, visit.leaps[1].into());
            visit = parent;
        }
        for end in [closed, visit.node] {
            self.cells[end as usize].close_gaps(1);
        }
    }
}
