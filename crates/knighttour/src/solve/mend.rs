//! Closing the gaps of a cover one at a time, by augmenting paths that need little search.
//!
//! First a sweep closes each gap by a short breadth-first search. The board ahead of the sweep is
//! still full of gaps, so there is nearly always one close by, and the work stays in the cache.
//! The gaps that remain are far apart. A search for one of those is steered by the board's
//! geometry, and so costs about the distance rather than its square.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::cover::Cover;
use super::forest::Forest;
use crate::graph::{Graph, NO_NODE, Node};
use crate::model::Square;
use crate::options::{Control, Stopped};
use crate::random::Random;

/// How many nodes a search of the sweep may expand.
const NEARBY: usize = 64;
/// How many nodes a steered search may visit for each square of distance, pass by pass.
const STEERED_EFFORTS: [usize; 3] = [12, 100, 1000];

/// How a node was reached: the node at `parent` took an edge to `via`, which displaced this one.
#[derive(Clone, Copy)]
struct Reached {
    parent: u32,
    via: Node,
}

struct Mender<'a> {
    graph: &'a Graph,
    cover: &'a mut Cover,
    forest: Forest<Reached>,
    first_leap: u32,
    may_double_back: bool,
}

/// Closes the gaps that are easy to close, and returns the nodes that still have one.
pub(super) fn mend(
    graph: &Graph,
    cover: &mut Cover,
    random: &mut Random,
    control: &Control,
) -> Result<Vec<Node>, Stopped> {
    let mut mender = Mender {
        graph,
        cover,
        forest: Forest::new(graph.node_count()),
        first_leap: random.bits(),
        may_double_back: false,
    };
    let mut gaps = Vec::new();
    for node in graph.unfinished() {
        control.check_at(node as usize)?;
        while mender.cover.has_gap(graph, node) && mender.search_nearby(node) {}
        gaps.extend(mender.cover.has_gap(graph, node).then_some(node));
    }
    gaps.retain(|&node| mender.cover.has_gap(graph, node));
    control.report("cover", gaps.len(), "gaps");
    // Where holes leave narrow passages, steering fails and push-relabel does better.
    let mut allowance = graph.path_count();
    for effort in STEERED_EFFORTS {
        mender.close_distant(&gaps, effort, &mut allowance, control)?;
        gaps.retain(|&node| mender.cover.has_gap(graph, node));
        mender.may_double_back = true;
    }
    Ok(gaps)
}

fn distance(one: Square, other: Square) -> u32 {
    let (rows, columns) = (one.row.abs_diff(other.row), one.column.abs_diff(other.column));
    rows.max(columns) + rows.min(columns) / 2
}

impl Mender<'_> {
    fn begin(&mut self, gap: Node) {
        self.forest.visits.clear();
        self.forest.push(gap, Reached { parent: NO_NODE, via: NO_NODE });
    }

    #[inline]
    fn search_nearby(&mut self, gap: Node) -> bool {
        self.begin(gap);
        (0..NEARBY)
            .map_while(|place| (place < self.forest.visits.len()).then(|| self.expand(place)))
            .any(|closed| closed)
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
            while *allowance > 0 && self.cover.has_gap(graph, source) {
                let from = graph.square(source);
                let middle = sinks.partition_point(|sink| along(sink.0) < along(from));
                let mut nearest = (u32::MAX, from);
                let mut consider = |&(square, sink): &(Square, Node)| {
                    if distance(from, square) < nearest.0
                        && self.cover.has_gap(graph, sink)
                        && matching(sink) == matching(source)
                    {
                        nearest = (distance(from, square), square);
                    }
                    along(square).abs_diff(along(from)) < nearest.0
                };
                let _ = (sinks[middle..].iter().all(&mut consider), sinks[..middle].iter().rev().all(&mut consider));
                let budget = effort * (16 + nearest.0 as usize);
                if nearest.0 == u32::MAX || !self.search_towards(source, nearest.1, budget, &mut heap) {
                    *allowance = allowance.saturating_sub(self.forest.visits.len() + sinks.len() / 16);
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
        while let Some(Reverse((_, place))) = heap.pop().filter(|_| self.forest.visits.len() < budget) {
            let known = self.forest.visits.len();
            if self.expand(place as usize) {
                return true;
            }
            let found =
                (known as u32..).zip(&self.forest.visits[known..]).filter(|(_, visit)| !self.graph.is_hub(visit.0));
            heap.extend(found.map(|(place, visit)| Reverse((distance(self.graph.square(visit.0), goal), place))));
        }
        false
    }

    /// Tries each new edge of the node at `place`. Returns whether one closed the gap.
    #[inline]
    fn expand(&mut self, place: usize) -> bool {
        let (graph, node) = (self.graph, self.forest.visits[place].0);
        let back = if self.may_double_back { NO_NODE } else { self.cover.doubling_back(graph, node) };
        self.first_leap = self.first_leap.wrapping_mul(0x9E37_79B1).wrapping_add(1);
        for other in graph.leap_neighbours(node, self.first_leap >> 29) {
            if other == back || self.cover.joins(node, other) {
                continue;
            }
            if self.cover.has_gap(graph, other) {
                self.augment(place, other);
                return true;
            }
            for displaced in self.cover.links[other as usize] {
                if displaced != NO_NODE && self.forest.find(displaced).is_none() {
                    self.forest.push(displaced, Reached { parent: place as u32, via: other });
                }
            }
        }
        false
    }

    fn augment(&mut self, mut place: usize, gap: Node) {
        let (mut other, mut displaced) = (gap, NO_NODE);
        while let Some(&(node, Reached { parent, via })) = self.forest.visits.get(place) {
            self.cover.replace(other, displaced, node);
            self.cover.replace(node, via, other);
            (place, other, displaced) = (parent as usize, via, node);
        }
    }
}
