//! Joining cycles two at a time, by 2-opt exchanges.
//!
//! ```text
//!   a ─── b        a     b
//!             →    │     │
//!   d ─── c        d     c
//! ```
//!
//! If a–b and c–d lie on different cycles and a–d and c–b are free, the exchange makes one cycle
//! of the two, whichever way round they run. Nothing is ever split, so union-find can keep track.

use crate::algorithms::union_find::UnionFind;
use crate::graph::{Edges, Graph, Node};
use crate::options::{Control, Stopped};
use crate::random::Random;
use crate::solve::cover::cycle_cover::Cover;

/// The seed picks the square where a pass begins among so many, which keeps the pass in the order of memory.
const LATEST_BEGINNING: usize = 1 << 14;

const UNLABELLED: u32 = u32::MAX;

/// Which cycle each node is on.
pub(crate) struct CycleLabels {
    /// The two halves of a split square share a label.
    labels: Vec<u32>,
    split: u32,
    sets: UnionFind,
    largest: u32,
    pub count: usize,
}

impl CycleLabels {
    pub fn new<E: Edges>(graph: &Graph<E>, cover: &Cover, control: &Control) -> Result<Self, Stopped> {
        let split = u32::from(graph.is_split());
        let mut this = Self {
            labels: vec![UNLABELLED; graph.node_count() >> split],
            split,
            sets: UnionFind::default(),
            largest: 0,
            count: 0,
        };
        let circuits = graph.circuits(&cover.links, control.threads);
        for first in graph.unfinished() {
            if this.labels[(first >> split) as usize] == UNLABELLED {
                let (label, mut size) = (this.count as u32, 0);
                circuits.follow(first, control, |node| {
                    this.labels[(node >> split) as usize] = label;
                    size += 1;
                })?;
                this.sets.add(size);
                this.count += 1;
                this.note_size(label);
            }
        }
        Ok(this)
    }

    #[inline]
    fn cycle(&mut self, node: Node) -> u32 {
        self.sets.find(self.labels[(node >> self.split) as usize])
    }

    fn note_size(&mut self, cycle: u32) {
        if self.sets.size(cycle) >= self.sets.size(self.largest) {
            self.largest = cycle;
        }
    }

    fn join(&mut self, one: u32, other: u32) -> u32 {
        let joined = self.sets.join(one, other);
        self.note_size(joined);
        self.count -= 1;
        joined
    }

    /// Makes every exchange that joins two cycles.
    pub fn merge<E: Edges>(
        &mut self,
        graph: &Graph<E>,
        cover: &mut Cover,
        random: &mut Random,
        control: &Control,
    ) -> Result<(), Stopped> {
        // Most exchanges leave no choice, so the seed also decides where to begin.
        let first = random.below(self.labels.len().min(LATEST_BEGINNING) as u32) as usize;
        for indices in [first..self.labels.len(), 0..first] {
            for index in indices {
                control.check_at(index)?;
                // An exchange can be seen from both its cycles, so the largest need not look.
                if self.labels[index] != UNLABELLED && self.sets.find(self.labels[index]) != self.largest {
                    let exit = (index as Node) << self.split;
                    for node in exit..=exit | self.split {
                        self.merge_at(graph, cover, node, random.bits());
                    }
                }
            }
        }
        cover.check_invariants(graph);
        Ok(())
    }

    #[inline]
    fn merge_at<E: Edges>(&mut self, graph: &Graph<E>, cover: &mut Cover, node: Node, first_leap: u32) {
        let mut own = self.cycle(node);
        for other in graph.leap_neighbours(node, first_leap) {
            let theirs = self.cycle(other);
            if theirs != own
                && let Some(ring) = square_through(graph, cover, node, other)
            {
                cover.exchange(&ring);
                own = self.join(own, theirs);
            }
        }
    }

    /// Free edges between cycles, just enough to connect them all if that can be done.
    pub fn contacts<E: Edges>(mut self, graph: &Graph<E>, control: &Control) -> Result<Vec<[Node; 2]>, Stopped> {
        let largest = self.largest;
        let is_outside: Vec<bool> =
            (0..self.sets.member_count()).map(|label| self.sets.find(label) != largest).collect();
        let labelled = (0..).zip(&self.labels).filter(|&(_, &label)| is_outside.get(label as usize) == Some(&true));
        let nodes = labelled.flat_map(|(index, _): (Node, _)| index << self.split..(index + 1) << self.split);
        let outside: Vec<Node> = nodes.filter(|&node| graph.need(node) > 0).collect();
        let mut contacts = Vec::new();
        // Edges to the hubs join everything to everything, and seldom help, so they come last.
        for by_hub in [false, true] {
            for (turn, &node) in outside.iter().enumerate() {
                control.check_at(turn)?;
                if self.count == 1 {
                    break;
                }
                for other in graph.neighbours(node).filter(|&other| by_hub == graph.is_hub(node.max(other))) {
                    let (own, theirs) = (self.cycle(node), self.cycle(other));
                    if own != theirs {
                        self.join(own, theirs);
                        contacts.push([node, other]);
                    }
                }
            }
        }
        Ok(contacts)
    }
}

/// A ring of four nodes whose exchange chooses the edge between `node` and `other`, which is not chosen now.
#[inline]
pub(crate) fn square_through<E: Edges>(graph: &Graph<E>, cover: &Cover, node: Node, other: Node) -> Option<[Node; 4]> {
    for &ours in cover.chosen(graph, node) {
        for &theirs in cover.chosen(graph, other) {
            if graph.adjacent(ours, theirs) && !cover.joins(ours, theirs) {
                return Some([node, ours, theirs, other]);
            }
        }
    }
    None
}
