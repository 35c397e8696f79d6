//! The last few paths of a search, joined in every way, with each set of nodes in one word.
//!
//! Nearly all the steps of a listing are made when little is left to decide. There one path is grown from its *head*
//! until it comes back to its *tail*, and nothing needs to be undone.

use crate::graph::{Bits, Edges, Graph, LaneCounts, Node};
use crate::model::Tour;

/// The endgame deduces less than the search, so it takes over only so few paths, which is at most 32.
const ENDGAME_PATHS: usize = 24;
/// And only with so few more free edges than it needs, or a branch without tours could take long.
const ENDGAME_SPARE_EDGES: usize = 22;
/// Setting one up takes time for each node of the graph.
const ENDGAME_NODES: usize = 1024;

/// A bit for each node that needed an edge when the endgame began.
type Lanes = u64;

#[derive(Clone, Copy)]
struct Frame {
    head: u32,
    unvisited: Lanes,
    untried: Lanes,
}

pub(super) struct Endgame {
    nodes: Vec<Node>,
    neighbours: [Lanes; 64],
    far_end: [u8; 64],
    /// The nodes that need two edges.
    single: Lanes,
    tail: u32,
    stack: Vec<Frame>,
    /// For each node of the graph: its lane, and its two neighbours on the way, the chosen before the taken.
    lanes: Vec<u8>,
    links: Vec<[Node; 2]>,
}

impl Endgame {
    pub fn new() -> Self {
        let (nodes, stack, lanes, links) = Default::default();
        Self { nodes, neighbours: [0; 64], far_end: [0; 64], single: 0, tail: 0, stack, lanes, links }
    }

    pub fn is_on(&self) -> bool {
        !self.stack.is_empty()
    }

    /// Takes over a propagated graph that is not complete, if it is small and tight enough.
    pub fn begin<E: Edges>(&mut self, graph: &Graph<E>) -> bool {
        if !(2..=ENDGAME_PATHS).contains(&graph.path_count()) || graph.node_count() > ENDGAME_NODES {
            return false;
        }
        self.nodes.clear();
        self.nodes.extend(graph.unfinished());
        let edges = self.nodes.iter().map(|&node| graph.degree(node)).sum::<usize>() / 2;
        let end = self.nodes.iter().filter(|&&node| graph.need(node) == 1).min_by_key(|&&node| graph.degree(node));
        let Some(&head) = end.filter(|_| edges <= graph.path_count() + ENDGAME_SPARE_EDGES) else { return false };
        self.lanes.resize(graph.node_count(), 0);
        for (lane, &node) in (0..).zip(&self.nodes) {
            self.lanes[node as usize] = lane;
        }
        graph.taken_links(&mut self.links);
        let lane_of = |node: Node| self.lanes[node as usize];
        self.single = 0;
        for (lane, &node) in self.nodes.iter().enumerate() {
            self.neighbours[lane] = graph.neighbours(node).fold(0, |lanes, other| lanes | 1 << lane_of(other));
            self.far_end[lane] = lane_of(graph.far_end(node));
            self.single |= Lanes::from(graph.need(node) == 2) << lane;
        }
        let [head, tail] = [head, graph.far_end(head)].map(|node| u32::from(lane_of(node)));
        let unvisited = Lanes::MAX >> (64 - self.nodes.len()) & !(1 << head | 1 << tail);
        self.tail = tail;
        self.stack.push(Frame { head, unvisited, untried: self.ways_on(head, unvisited) });
        true
    }

    /// Where the head may go, given that a node with no edge to spare takes all that it has.
    #[inline]
    fn ways_on(&self, head: u32, unvisited: Lanes) -> Lanes {
        let at = |lane: u32| self.neighbours[lane as usize % 64];
        let (mut possible, mut sent) = (LaneCounts::default(), LaneCounts::default());
        let (open, single) = (unvisited | 1 << head | 1 << self.tail, unvisited & self.single);
        Bits(open).for_each(|lane| possible.add(at(lane)));
        possible.add(!single);
        if unvisited & !possible.two_or_more != 0 || at(self.tail) & unvisited == 0 {
            return 0;
        }
        let tight = unvisited & !possible.three_or_more;
        sent.add(!single);
        Bits(tight).for_each(|lane| sent.add(at(lane)));
        match tight & at(head) {
            _ if open & sent.three_or_more != 0 => 0,
            0 => at(head) & unvisited & !sent.two_or_more,
            forced => forced,
        }
    }

    #[inline]
    fn join(&mut self, head: u32, next: u32) {
        let [from, to] = [head, next].map(|lane| self.nodes[lane as usize]);
        self.links[from as usize][0] = to;
        self.links[to as usize][(self.single >> next & 1) as usize] = from;
    }

    /// The next tour, unless there are no more or `steps` reaches `last_step`.
    pub fn next<E: Edges>(&mut self, graph: &Graph<E>, steps: &mut u64, last_step: u64) -> Option<Tour> {
        while *steps < last_step {
            let Frame { mut head, mut unvisited, mut untried } = self.stack.pop()?;
            while untried != 0 {
                let next = untried.trailing_zeros();
                untried &= untried - 1;
                if untried != 0 {
                    self.stack.push(Frame { head, unvisited, untried });
                }
                *steps += 1;
                self.join(head, next);
                head = self.far_end[next as usize % 64].into();
                unvisited &= !(1 << next | 1 << head);
                if unvisited == 0 && self.neighbours[head as usize] >> self.tail & 1 == 1 {
                    self.join(head, self.tail);
                    return Some(graph.short_tour(&self.links));
                }
                untried = self.ways_on(head, unvisited);
            }
        }
        None
    }
}
