//! A greedy cycle cover of any graph. It does without geometry what `tiling` and `augment` do for a lone leaper.
//!
//! A sweep gives each node in turn its earliest neighbours that have room, and else looks nearby for an
//! augmenting path. The nodes ahead of the sweep are full of gaps, so on a board nearly all that stay
//! open lie near its end. A search for one of those keeps to the nodes that were swept last, and to
//! the first, which on a torus lie beside them.
//!
//! It works in a graph without two sides as well. There it may miss a path, so its failure proves nothing.

use std::ops::Range;

use super::cycle_cover::Cover;
use crate::algorithms::bfs_forest::BfsForest;
use crate::graph::{Edges, Graph, NO_NODE, Node};
use crate::options::{Control, Stopped};
use crate::random::Random;

/// How many nodes a search of the sweep may expand.
pub(crate) const NEARBY: usize = 64;
/// Without geometry, one split node in so many takes its second earliest neighbour. That breaks up the
/// parallel lines which no small exchange can join, and leaves few gaps.
const WAYWARD: u32 = 16;
/// An undirected graph needs none of that, but up to so many nodes gets it, so that seeds give many tours.
const LARGEST_RANDOMISED: usize = 50_000;
/// Without two sides a search can miss a path, so the last gaps get so many tries in other orders.
const LAST_TRIES: usize = 8;
/// Without geometry, a search for a distant gap first keeps to so many nodes before its own: a few rows of a large board.
const FIRST_WINDOW: usize = 4096;
/// Each pass has a window so many times as wide, so that all the narrower ones cost little.
const WIDENING: usize = 4;

/// How a node was reached: the one at `parent` takes its place at `via`.
#[derive(Clone, Copy)]
struct Displacement {
    parent: u32,
    via: Node,
}

struct Sweeper<'a, E> {
    graph: &'a Graph<E>,
    cover: Cover,
    forest: BfsForest<Displacement>,
    /// Varies the order in which leaps are tried.
    scramble: u32,
    uses_hubs: bool,
}

/// Keeps what it can of an earlier cover and closes the gaps that are easy to close. Returns the nodes that still have one.
pub(crate) fn greedy_cover<E: Edges>(
    graph: &Graph<E>,
    earlier: Option<Cover>,
    random: &mut Random,
    control: &Control,
) -> Result<(Cover, Vec<Node>), Stopped> {
    let mut sweeper = Sweeper {
        graph,
        cover: Cover::empty(graph),
        forest: BfsForest::new(graph.node_count()),
        scramble: random.bits(),
        uses_hubs: false,
    };
    if let Some(earlier) = earlier {
        sweeper.keep(&earlier);
    }
    let mut gaps = Vec::new();
    for node in graph.unfinished() {
        control.check_at(node as usize)?;
        while sweeper.has_gap(node) {
            if !sweeper.take_earliest(node) && !sweeper.search(node, 0..0, NEARBY, control)? {
                gaps.push(node);
                break;
            }
        }
    }
    gaps.retain(|&node| sweeper.has_gap(node));
    control.report("cover", gaps.len(), "gaps");
    // Where the gaps lie all over the board, push-relabel does better.
    let (mut window, mut allowance) = (FIRST_WINDOW, graph.path_count());
    while allowance > 0 && window < graph.node_count() && !gaps.is_empty() {
        for &gap in &gaps {
            while allowance > 0 && sweeper.has_gap(gap) {
                control.check()?;
                let is_closed =
                    sweeper.search(gap, window as Node..gap.saturating_sub(window as Node), 2 * window, control)?;
                allowance = allowance.saturating_sub(sweeper.forest.visits.len());
                if !is_closed {
                    break;
                }
            }
        }
        gaps.retain(|&node| sweeper.has_gap(node));
        window *= WIDENING;
    }
    // Push-relabel needs two sides, so without them the search must do the rest, hubs included.
    for _ in 0..if graph.is_bipartite { 0 } else { LAST_TRIES } {
        sweeper.uses_hubs = true;
        for &gap in &gaps {
            while sweeper.has_gap(gap) && sweeper.search(gap, 0..0, graph.node_count(), control)? {}
            if sweeper.has_gap(gap) {
                break;
            }
        }
        gaps.retain(|&node| sweeper.has_gap(node));
        random.shuffle(&mut gaps);
    }
    sweeper.forest.check_invariants();
    Ok((sweeper.cover, gaps))
}

impl<E: Edges> Sweeper<'_, E> {
    #[inline]
    fn has_gap(&self, node: Node) -> bool {
        self.cover.has_gap(self.graph, node)
    }

    #[inline]
    fn link(&mut self, one: Node, other: Node) {
        self.cover.replace(one, NO_NODE, other);
        self.cover.replace(other, NO_NODE, one);
    }

    fn keep(&mut self, earlier: &Cover) {
        let graph = self.graph;
        for node in graph.unfinished() {
            for other in earlier.links[node as usize] {
                if graph.adjacent(node, other)
                    && self.has_gap(node)
                    && self.has_gap(other)
                    && !self.cover.joins(node, other)
                {
                    self.link(node, other);
                }
            }
        }
    }

    #[inline]
    fn scrambled(&mut self) -> u32 {
        self.scramble = self.scramble.wrapping_mul(0x9E37_79B1).wrapping_add(1);
        self.scramble
    }

    /// Takes an edge to a neighbour that has room, unless that makes a cycle such as a→b→a.
    #[inline]
    fn take_earliest(&mut self, node: Node) -> bool {
        let (held, back) = (self.cover.links[node as usize], self.cover.doubling_back(self.graph, node));
        let may_stray = self.graph.is_split() || self.graph.node_count() <= LARGEST_RANDOMISED;
        let skipped = usize::from(may_stray && self.scrambled() < u32::MAX / WAYWARD);
        let is_vacant = |&other: &Node| self.has_gap(other) && other != back && !held.contains(&other);
        let vacant = self.graph.leap_neighbours(node, 0).filter(is_vacant).take(1 + skipped).last();
        vacant.map(|other| self.link(node, other)).is_some()
    }

    /// Closes one gap by a breadth-first search that expands so many nodes at most, and none that is `barred`.
    fn search(&mut self, gap: Node, barred: Range<Node>, most: usize, control: &Control) -> Result<bool, Stopped> {
        let graph = self.graph;
        self.forest.visits.clear();
        self.forest.push(gap, Displacement { parent: u32::MAX, via: NO_NODE });
        for place in 0..most {
            control.check_at(place)?;
            let Some(&(node, _)) = self.forest.visits.get(place) else { break };
            let first = self.scrambled().rotate_left(8);
            let back = if self.uses_hubs { NO_NODE } else { self.cover.doubling_back(graph, node) };
            let step = |this: &mut Self, via: Node| via != back && this.step(place, via, &barred);
            if graph.leap_neighbours(node, first).any(|via| step(self, via))
                || (self.uses_hubs && graph.hub_neighbours(node).any(|via| step(self, via)))
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Gives the node at `place` an edge to `via`. Returns whether that closed the gap.
    #[inline]
    fn step(&mut self, place: usize, via: Node, barred: &Range<Node>) -> bool {
        let graph = self.graph;
        if self.cover.joins(self.forest.visits[place].0, via) {
            return false;
        } else if self.has_gap(via) && (graph.is_bipartite || self.is_trail(place, via)) {
            self.augment(place, via);
            return true;
        }
        for &displaced in self.cover.chosen(graph, via) {
            if displaced != NO_NODE
                && !barred.contains(&displaced)
                && (self.uses_hubs || !graph.is_hub(displaced))
                && self.forest.find(displaced).is_none()
            {
                self.forest.push(displaced, Displacement { parent: place as u32, via });
            }
        }
        false
    }

    /// Whether the way from the gap to `vacant` has no edge twice, as it may after a cycle of odd length.
    fn is_trail(&self, mut place: usize, mut vacant: Node) -> bool {
        let gap = self.forest.visits[0].0;
        if vacant == gap && (self.graph.need(gap) < 2 || self.cover.links[gap as usize][0] != NO_NODE) {
            return false;
        }
        let mut edges = Vec::new();
        while let Some(&(node, Displacement { parent, via })) = self.forest.visits.get(place) {
            edges.extend([vacant, via].map(|other| [node.min(other), node.max(other)]));
            (place, vacant) = (parent as usize, via);
        }
        edges.sort_unstable();
        edges.windows(2).all(|pair| pair[0] != pair[1])
    }

    /// The node at `place` moves to `vacant`, its parent to where it was, and so on back to the gap.
    fn augment(&mut self, mut place: usize, mut vacant: Node) {
        let mut leaving = NO_NODE;
        while let Some(&(node, Displacement { parent, via })) = self.forest.visits.get(place) {
            self.cover.replace(vacant, leaving, node);
            self.cover.replace(node, via, vacant);
            (place, vacant, leaving) = (parent as usize, via, node);
        }
    }
}
