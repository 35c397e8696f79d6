//! Closing the gaps of a cover one at a time, by augmenting paths that need little search.
//!
//! First a sweep closes each gap by a short breadth-first search. The board ahead of the sweep is
//! still full of gaps, so there is nearly always one close by, and the work stays in the cache.
//! The gaps that remain are far apart. A search for one of those is steered by the board's
//! geometry, and so costs about the distance rather than its square.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::sketch::Sketch;
use crate::graph::{Bits, Graph, Node};
use crate::model::Square;
use crate::options::{Control, Stopped};
use crate::random::Random;

/// How many nodes a search of the sweep may expand.
const NEARBY: usize = 64;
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

struct Mender<'a, 'b> {
    graph: &'a Graph,
    sketch: &'b mut Sketch<'a>,
    visits: Vec<Visit>,
    /// Varies the order in which leaps are tried.
    scramble: u32,
    may_double_back: bool,
}

/// Closes the gaps that are easy to close, and returns the nodes that still have one.
pub(super) fn mend(sketch: &mut Sketch<'_>, random: &mut Random, control: &Control) -> Result<Vec<Node>, Stopped> {
    let graph = sketch.graph;
    let mut mender = Mender { graph, sketch, visits: Vec::new(), scramble: random.bits(), may_double_back: false };
    let mut gaps = Vec::new();
    for node in 0..graph.node_count() as Node {
        control.check_at(node as usize)?;
        while mender.sketch.has_gap(node) {
            if !mender.search_nearby(node) {
                gaps.push(node);
                break;
            }
        }
    }
    gaps.retain(|&node| mender.sketch.has_gap(node));
    control.report("cover", gaps.len(), "gaps");
    // Where holes leave narrow passages, steering fails and push-relabel does better.
    let mut allowance = graph.path_count();
    for effort in STEERED_EFFORTS {
        mender.close_distant(&gaps, effort, &mut allowance, control)?;
        gaps.retain(|&node| mender.sketch.has_gap(node));
        mender.may_double_back = true;
    }
    Ok(gaps)
}

fn distance(one: Square, other: Square) -> u32 {
    let (rows, columns) = (one.row.abs_diff(other.row), one.column.abs_diff(other.column));
    rows.max(columns) + rows.min(columns) / 2
}

impl Mender<'_, '_> {
    fn begin(&mut self, gap: Node) {
        self.visits.drain(..).for_each(|visit| self.sketch.cells[visit.node as usize].seen = false);
        self.sketch.cells[gap as usize].seen = true;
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
        let matching = |node: Node| graph.side(node) ^ graph.leaper.side(graph.square(node));
        let along = |square: Square| if graph.board.rows >= graph.board.columns { square.row } else { square.column };
        let gaps = || gaps.iter().copied().filter(|&node| !graph.is_hub(node));
        let mut sinks: Vec<(Square, Node)> =
            gaps().filter(|&node| graph.side(node)).map(|node| (graph.square(node), node)).collect();
        sinks.sort_unstable_by_key(|sink| (along(sink.0), sink.1));
        let mut heap = BinaryHeap::new();
        for source in gaps().filter(|&node| !graph.side(node)) {
            control.check()?;
            while *allowance > 0 && self.sketch.has_gap(source) {
                let from = graph.square(source);
                let middle = sinks.partition_point(|sink| along(sink.0) < along(from));
                let mut nearest = (u32::MAX, from);
                let mut consider = |&(square, sink): &(Square, Node)| {
                    if distance(from, square) < nearest.0
                        && self.sketch.has_gap(sink)
                        && matching(sink) == matching(source)
                    {
                        nearest = (distance(from, square), square);
                    }
                    along(square).abs_diff(along(from)) < nearest.0
                };
                let _ = (sinks[middle..].iter().all(&mut consider), sinks[..middle].iter().rev().all(&mut consider));
                let budget = effort * (16 + nearest.0 as usize);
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
        while let Some(Reverse((_, place))) = heap.pop().filter(|_| self.visits.len() < budget) {
            let known = self.visits.len();
            if self.expand(place as usize) {
                return true;
            }
            let found = (known as u32..).zip(&self.visits[known..]).filter(|(_, visit)| !self.graph.is_hub(visit.node));
            heap.extend(found.map(|(place, visit)| Reverse((distance(self.graph.square(visit.node), goal), place))));
        }
        false
    }

    /// Tries each new edge of the node at `place`. Returns whether one closed the gap.
    #[inline]
    fn expand(&mut self, place: usize) -> bool {
        let (graph, node) = (self.graph, self.visits[place].node);
        let back = if self.may_double_back { 0 } else { self.sketch.doubling_back(node) };
        self.scramble = self.scramble.wrapping_mul(0x9E37_79B1).wrapping_add(1);
        let (cells, first) = (&mut self.sketch.cells, self.scramble >> 29);
        let in_turn = |leaps: u8| Bits(leaps.rotate_right(first)).map(move |bit| (bit + first) & 7);
        let has_gap = |stride: &u32| cells.get(node.wrapping_add(*stride) as usize).is_some_and(|cell| cell.gaps > 0);
        let onto_gaps = graph.strides(node).iter().rev().fold(0, |bits, stride| bits << 1 | u8::from(has_gap(stride)));
        let leaps = cells[node as usize].unchosen & !back;
        if let Some(leap) = in_turn(onto_gaps & leaps).next() {
            self.augment(place, leap);
            return true;
        }
        for leap in in_turn(leaps) {
            let other = graph.leap_target(node, leap);
            for held in Bits(cells[other as usize].chosen) {
                let displaced = graph.leap_target(other, held);
                if !std::mem::replace(&mut cells[displaced as usize].seen, true) {
                    self.visits.push(Visit { node: displaced, parent: place as u32, leaps: [leap as u8, held as u8] });
                }
            }
        }
        false
    }

    fn augment(&mut self, place: usize, leap: u32) {
        let mut visit = self.visits[place];
        let closed = self.sketch.flip(visit.node, leap);
        while let Some(&parent) = self.visits.get(visit.parent as usize) {
            let via = self.sketch.flip(parent.node, visit.leaps[0].into());
            self.sketch.flip(via, visit.leaps[1].into());
            visit = parent;
        }
        [closed, visit.node].into_iter().for_each(|end| self.sketch.cells[end as usize].gaps -= 1);
    }
}
