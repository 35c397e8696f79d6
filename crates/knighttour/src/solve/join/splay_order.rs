//! The order of the nodes on each cycle, kept up to date in logarithmic time as cycles are cut
//! and rejoined.
//!
//! Nodes are numbered once, along their cycles. From then on a cycle is a sequence of runs of those
//! numbers, held in a splay tree (Sleator and Tarjan) whose subtrees can be reversed lazily. So the
//! cost of an exchange depends on the size of the exchange, never on that of the cycles.

use crate::graph::{Edges, Graph, Node};
use crate::options::{Control, Stopped};
use crate::solve::cover::cycle_cover::Cover;

/// Cutting a run relabels part of it, so runs are short.
const LONGEST_RUN: u32 = 64;
/// A query leaves a run where it is unless it lies deeper than this.
const TOLERATED_DEPTH: u32 = 6;

/// The index of the empty tree.
const NIL: u32 = 0;

/// A sequence of nodes: the root of its tree.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Sequence(u32);

#[derive(Clone, Copy, Default)]
struct Run {
    children: [u32; 2],
    parent: u32,
    first: u32,
    length: u32,
    /// The number of nodes in the subtree.
    size: u32,
    /// Names the cycle. Only a root's counts.
    cycle: u32,
    /// The run itself goes from high numbers to low.
    backwards: bool,
    /// The whole subtree is yet to be reversed.
    flipped: bool,
}

/// Where a node stands.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub cycle: u32,
    pub cycle_length: u32,
    pub rank: u32,
}

pub(crate) struct Order {
    numbers: Vec<u32>,
    run_of_number: Vec<u32>,
    runs: Vec<Run>,
    ancestors: Vec<u32>,
}

impl Order {
    pub fn new<E: Edges>(graph: &Graph<E>, cover: &Cover, control: &Control) -> Result<Self, Stopped> {
        // Number 0 is never used, and so marks a node that has none yet.
        let mut run_of_number = Vec::with_capacity(2 * graph.path_count() + 1);
        run_of_number.push(NIL);
        let mut order = Self {
            numbers: vec![0; graph.node_count()],
            run_of_number,
            runs: vec![Run::default()],
            ancestors: Vec::new(),
        };
        let circuits = graph.circuits(&cover.links, control.threads);
        for start in graph.unfinished() {
            if order.numbers[start as usize] == 0 {
                let first = order.run_of_number.len() as u32;
                let mut number = first;
                // The inner nodes of paths get numbers too, which are never looked at.
                let mut count = |node: Node| {
                    order.numbers[node as usize] = number;
                    number += u32::from(graph.need(node) > 0);
                };
                circuits.follow(start, control, |node| {
                    if graph.is_split() && !graph.is_hub(node) {
                        count(node + 1);
                    }
                    count(node);
                })?;
                order.add_cycle(first, number);
            }
        }
        Ok(order)
    }

    /// Makes the numbers `first..end` a cycle. Its tree starts as a chain, which splaying soon shortens.
    fn add_cycle(&mut self, first: u32, end: u32) {
        let mut root = NIL;
        for from in (first..end).step_by(LONGEST_RUN as usize) {
            let (run, length) = (self.runs.len() as u32, LONGEST_RUN.min(end - from));
            self.runs.push(Run { first: from, length, cycle: run, ..Run::default() });
            self.run_of_number.extend(std::iter::repeat_n(run, length as usize));
            self.attach(run, 0, root);
            root = run;
        }
    }

    #[inline]
    pub fn place(&mut self, node: Node) -> Place {
        let (lowest, offset) = self.run_and_offset(node);
        let (mut index, mut depth) = (lowest, 0);
        let mut run = self.run(index);
        let mut rank = self.run(run.children[0]).size + offset;
        loop {
            if run.flipped {
                rank = run.size - 1 - rank;
            }
            if run.parent == NIL {
                break;
            }
            let parent = self.run(run.parent);
            if parent.children[1] == index {
                rank += parent.size - run.size;
            }
            (index, run, depth) = (run.parent, parent, depth + 1);
        }
        let place = Place { cycle: run.cycle, cycle_length: run.size, rank };
        if depth > TOLERATED_DEPTH {
            self.splay(lowest);
        }
        place
    }

    /// Cuts the node's sequence in two after it.
    pub fn cut_after(&mut self, node: Node) {
        let index = self.sequence(node).0;
        let (_, offset) = self.run_and_offset(node);
        let whole = *self.run(index);
        let (kept, rest) = (offset + 1, whole.length - offset - 1);
        let mut after = whole.children[1];
        if rest > 0 {
            let (kept_first, rest_first) =
                if whole.backwards { (whole.first + rest, whole.first) } else { (whole.first, whole.first + kept) };
            let new = self.runs.len() as u32;
            self.runs.push(Run { first: rest_first, length: rest, backwards: whole.backwards, ..Run::default() });
            self.run_of_number[rest_first as usize..][..rest as usize].fill(new);
            self.attach(new, 1, after);
            after = new;
            (self.runs[index as usize].first, self.runs[index as usize].length) = (kept_first, kept);
        }
        self.runs[after as usize].parent = NIL;
        self.attach(index, 1, NIL);
    }

    /// The sequence that runs from `first` to `last`, which were consecutive on a cycle before it
    /// was cut. The cycle's own seam may lie between them.
    pub fn stretch(&mut self, first: Node, last: Node) -> Sequence {
        let tail = self.sequence(last);
        let head = self.sequence(first);
        if head != tail && self.run(tail.0).parent == NIL { self.join(head, tail) } else { head }
    }

    pub fn reverse(&mut self, sequence: Sequence) {
        self.runs[sequence.0 as usize].flipped ^= true;
    }

    pub fn join(&mut self, head: Sequence, tail: Sequence) -> Sequence {
        let mut last = head.0;
        self.settle(last);
        while self.run(last).children[1] != NIL {
            last = self.run(last).children[1];
            self.settle(last);
        }
        self.splay(last);
        self.attach(last, 1, tail.0);
        Sequence(last)
    }

    /// Declares a sequence to be a cycle. A run lies on one cycle only, so it can lend its name.
    pub fn close(&mut self, sequence: Sequence) {
        self.runs[sequence.0 as usize].cycle = sequence.0;
    }

    fn sequence(&mut self, node: Node) -> Sequence {
        let (index, _) = self.run_and_offset(node);
        self.splay(index);
        Sequence(index)
    }

    #[inline]
    fn run(&self, index: u32) -> &Run {
        &self.runs[index as usize]
    }

    #[inline]
    fn run_and_offset(&self, node: Node) -> (u32, u32) {
        let number = self.numbers[node as usize];
        let index = self.run_of_number[number as usize];
        let run = self.run(index);
        (index, if run.backwards { run.first + run.length - 1 - number } else { number - run.first })
    }

    #[inline]
    fn attach(&mut self, parent: u32, side: usize, child: u32) {
        let size = self.run(child).size + self.run(self.run(parent).children[1 - side]).size;
        self.runs[child as usize].parent = parent;
        let run = &mut self.runs[parent as usize];
        run.children[side] = child;
        run.size = size + run.length;
    }

    /// Passes a pending reversal down to the children.
    #[inline]
    fn settle(&mut self, index: u32) {
        let run = &mut self.runs[index as usize];
        if std::mem::take(&mut run.flipped) {
            run.backwards ^= true;
            run.children.swap(0, 1);
            for child in run.children {
                self.runs[child as usize].flipped ^= true;
            }
        }
    }

    #[inline]
    fn side_of(&self, index: u32) -> usize {
        usize::from(self.run(self.run(index).parent).children[1] == index)
    }

    #[inline]
    fn rotate(&mut self, index: u32) {
        let parent = self.run(index).parent;
        let (grandparent, side) = (self.run(parent).parent, self.side_of(index));
        if grandparent != NIL {
            let parent_side = self.side_of(parent);
            self.runs[grandparent as usize].children[parent_side] = index;
        }
        self.attach(parent, side, self.run(index).children[1 - side]);
        self.attach(index, 1 - side, parent);
        self.runs[index as usize].parent = grandparent;
    }

    fn splay(&mut self, index: u32) {
        let mut root = index;
        while self.run(root).parent != NIL {
            self.ancestors.push(root);
            root = self.run(root).parent;
        }
        self.runs[index as usize].cycle = self.run(root).cycle;
        self.settle(root);
        while let Some(ancestor) = self.ancestors.pop() {
            self.settle(ancestor);
        }
        while self.run(index).parent != NIL {
            let parent = self.run(index).parent;
            if self.run(parent).parent != NIL {
                self.rotate(if self.side_of(index) == self.side_of(parent) { parent } else { index });
            }
            self.rotate(index);
        }
    }
}
