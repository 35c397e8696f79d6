//! Alternating cycles that bring one edge into the cover, found by bidirectional search.
//!
//! Choosing the edge displaces a chosen edge at each of its ends. Each displaced node needs a new
//! edge, which displaces another, and so on. A tree of such steps grows from both ends, and wherever
//! the two trees touch there is an exchange. Growing both keeps the trees shallow, and ends the
//! search early when either is walled in.
//!
//! In a split graph a step may double back, making a cycle a→b→a. Where moves are scarce, such
//! cycles are what stays stuck: banning them fails, and allowing them only moves them next door. So
//! they are negotiated, as wires are in the PathFinder router (McMurchie and Ebeling). A step that
//! doubles back must wait while its tree grows, and waits longer each time its node has been in one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use crate::algorithms::bfs_forest::BfsForest;
use crate::graph::{Edges, Graph, Node};
use crate::solve::cover::cycle_cover::Cover;

/// A step that doubles back waits for this many nodes to be expanded, before any grudge.
const TOLL: u64 = 24;

const NO_PARENT: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Branch {
    parent: u32,
    tree: u8,
    /// The node has lost an edge, and not gained one.
    is_displaced: bool,
}

/// How far a search may go.
#[derive(Clone, Copy)]
pub(crate) struct Scope {
    /// The most nodes to visit.
    pub budget: usize,
    pub may_move_ends: bool,
    /// Varies the order in which leaps are tried.
    pub scramble: u32,
}

/// What an exchange must do.
#[derive(Clone, Copy)]
pub(crate) enum Aim {
    Choose([Node; 2]),
    Drop([Node; 2]),
}

#[derive(Default)]
struct Tree {
    /// The displaced nodes, as places in the forest.
    queue: Vec<u32>,
    head: usize,
    /// Counts the nodes that have been expanded, and skips ahead when there are none.
    clock: u64,
    /// Steps that double back: when each is due, from which place, to which node.
    waiting: BinaryHeap<Reverse<(u64, u32, Node)>>,
}

pub(crate) struct AlternatingCycles {
    forest: BfsForest<Branch>,
    trees: [Tree; 2],
    /// How often each node has been found in a short cycle that was stuck.
    grudges: Vec<u8>,
    ring: Vec<Node>,
}

impl AlternatingCycles {
    pub fn new<E: Edges>(graph: &Graph<E>) -> Self {
        Self {
            forest: BfsForest::new(graph.node_count()),
            trees: Default::default(),
            grudges: vec![0; graph.node_count()],
            ring: Vec::new(),
        }
    }

    pub fn check_invariants(&self) {
        self.forest.check_invariants();
    }

    pub fn bear_grudge(&mut self, node: Node) {
        self.grudges[node as usize] = self.grudges[node as usize].saturating_add(1);
    }

    /// Shows `consider` rings, shorter ones first, whose exchange meets the aim, until it has seen
    /// enough. Returns the number of nodes visited.
    pub fn search<E: Edges>(
        &mut self,
        graph: &Graph<E>,
        cover: &Cover,
        aim: Aim,
        scope: Scope,
        mut consider: impl FnMut(&[Node]) -> ControlFlow<()>,
    ) -> usize {
        let (Aim::Choose(edge) | Aim::Drop(edge)) = aim;
        self.forest.visits.clear();
        for ((index, tree), node) in (0..).zip(&mut self.trees).zip(edge) {
            (tree.head, tree.clock) = (0, 0);
            tree.waiting.clear();
            tree.queue.clear();
            tree.queue.extend(matches!(aim, Aim::Drop(_)).then_some(u32::from(index)));
            self.forest
                .push(node, Branch { parent: NO_PARENT, tree: index, is_displaced: matches!(aim, Aim::Drop(_)) });
        }
        // A ring begins with a dropped edge.
        let mut consider = |ring: &mut [Node]| {
            ring.rotate_right(usize::from(matches!(aim, Aim::Drop(_))));
            consider(ring)
        };
        if matches!(aim, Aim::Drop(_))
            || (0..2).try_for_each(|root| self.displace(graph, cover, root, &mut consider)).is_continue()
        {
            let _ = self.grow(graph, cover, scope, &mut consider);
        }
        self.forest.visits.len()
    }

    fn grow<E: Edges>(
        &mut self,
        graph: &Graph<E>,
        cover: &Cover,
        scope: Scope,
        consider: &mut impl FnMut(&mut [Node]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut scramble = scope.scramble;
        while self.forest.visits.len() < scope.budget {
            let frontiers = self.trees.each_ref().map(|tree| tree.queue.len() - tree.head);
            let side = usize::from(frontiers[1] < frontiers[0]);
            let tree = &mut self.trees[side];
            if let Some(&Reverse((due, place, other))) =
                tree.waiting.peek().filter(|step| step.0.0 <= tree.clock || frontiers[side] == 0)
            {
                tree.waiting.pop();
                tree.clock = tree.clock.max(due);
                self.step(graph, cover, place as usize, other, consider)?;
                continue;
            }
            let Some(&place) = tree.queue.get(tree.head) else { break };
            (tree.head, tree.clock) = (tree.head + 1, tree.clock + 1);
            let node = self.forest.visits[place as usize].0;
            let back = cover.doubling_back(graph, node);
            scramble = scramble.wrapping_mul(0x9E37_79B1).wrapping_add(1);
            for other in graph.leap_neighbours(node, scramble.rotate_left(3)) {
                if other == back {
                    let grudge = u64::from(self.grudges[node as usize]);
                    let tree = &mut self.trees[side];
                    tree.waiting.push(Reverse((tree.clock + TOLL * (1 + grudge * grudge), place, other)));
                } else {
                    self.step(graph, cover, place as usize, other, consider)?;
                }
            }
            if scope.may_move_ends && graph.degree(node) <= scope.budget {
                for other in graph.hub_neighbours(node) {
                    self.step(graph, cover, place as usize, other, consider)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Gives the displaced node at `place` a new edge to `other`.
    #[inline]
    fn step<E: Edges>(
        &mut self,
        graph: &Graph<E>,
        cover: &Cover,
        place: usize,
        other: Node,
        consider: &mut impl FnMut(&mut [Node]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if cover.joins(self.forest.visits[place].0, other) {
            return ControlFlow::Continue(());
        }
        match self.claim(place, other, consider)? {
            Some(claimed) => self.displace(graph, cover, claimed, consider),
            None => ControlFlow::Continue(()),
        }
    }

    /// The node at `place` has gained an edge, and so loses one.
    #[inline]
    fn displace<E: Edges>(
        &mut self,
        graph: &Graph<E>,
        cover: &Cover,
        place: usize,
        consider: &mut impl FnMut(&mut [Node]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (node, Branch { tree, .. }) = self.forest.visits[place];
        for &displaced in cover.chosen(graph, node) {
            if let Some(claimed) = self.claim(place, displaced, consider)? {
                self.trees[usize::from(tree)].queue.push(claimed as u32);
            }
        }
        ControlFlow::Continue(())
    }

    /// Adds `other` to the tree under `place`. If the other tree has it, the two make a ring.
    #[inline]
    fn claim(
        &mut self,
        place: usize,
        other: Node,
        consider: &mut impl FnMut(&mut [Node]) -> ControlFlow<()>,
    ) -> ControlFlow<(), Option<usize>> {
        let Branch { tree, is_displaced, .. } = self.forest.visits[place].1;
        let Some(theirs) = self.forest.find(other) else {
            return ControlFlow::Continue(Some(
                self.forest.push(other, Branch { parent: place as u32, tree, is_displaced: !is_displaced }),
            ));
        };
        // Only in a graph without two sides can one node have an edge too many and the other too few.
        let met = self.forest.visits[theirs].1;
        if met.tree != tree && met.is_displaced == is_displaced {
            self.ring.clear();
            self.climb(place);
            self.ring.reverse();
            self.climb(theirs);
            consider(&mut self.ring)?;
        }
        ControlFlow::Continue(None)
    }

    fn climb(&mut self, mut place: usize) {
        while let Some(&(node, branch)) = self.forest.visits.get(place) {
            self.ring.push(node);
            place = branch.parent as usize;
        }
    }
}
