//! The move graph, in the one shape that every engine works on.
//!
//! Every problem becomes: find one cycle through all nodes of an undirected bipartite graph in
//! which some edges are already taken.
//!
//! - Where direction does not matter, a square is one node that needs two edges.
//! - Where it does, the graph is *split*: a square is an exit node and an entry node, tied
//!   together, and a move is an edge from one square's exit to another's entry.
//! - An open tour is closed through two extra nodes, the *hubs*, tied to each other. The first
//!   is joined to every square where the tour may start, the second where it may end.
//!
//! Taken edges form paths. A path's two ends each need one more edge and know each other
//! ([`Graph::far_end`]); its inner nodes need none and drop out, so paths are contracted for free.
//! A node's edges are bits: one for each of the eight leaps, and one for each hub.

mod bits;
mod build;
mod moves;
mod premises;
mod propagate;
mod reasons;
mod tour;

pub(crate) use bits::Bits;
pub(crate) use moves::Moves;
pub(crate) use premises::Premises;
pub(crate) use propagate::{Conflict, Mark};
pub(crate) use tour::orient;

use crate::model::{Basis, Board, Leaper, Square};
use bits::{Nonzero, StrideTable};

pub(crate) type Node = u32;
pub(crate) const NO_NODE: Node = Node::MAX;

/// The bit of the edge to the first hub; the second hub's follows it.
const HUB_BIT: u32 = 8;
const LEAP_BITS: u16 = 0xFF;

#[derive(Clone)]
pub(crate) struct Graph {
    pub board: Board,
    pub leaper: Leaper,
    /// 1 if squares are split into exit (even) and entry (odd) nodes, else 0.
    split: u32,
    /// What each leap adds to a node, for even and for odd nodes.
    strides: [[u32; 8]; 2],
    leaps_by_stride: [StrideTable; 2],
    /// The edges that are neither taken nor ruled out.
    free: Vec<u16>,
    taken: Vec<u16>,
    /// How many more edges each node needs.
    need: Vec<u8>,
    far_end: Vec<Node>,
    side: Vec<bool>,
    /// The first of the two hubs, which come after all other nodes and need nothing in a closed tour.
    first_hub: Node,
    hubs: [Hub; 2],
    pub open: bool,
    /// The number of squares to visit.
    pub squares: u64,
    /// The number of paths, single nodes included. It is 0 once the tour is complete.
    paths: usize,
    /// How much has been deduced, for the wording of a reason.
    pub basis: Basis,
    /// Nodes that have changed since they were last looked at.
    pending: Vec<Node>,
    /// Changes to undo, kept once [`Graph::mark`] has been called.
    trail: Option<Vec<propagate::Change>>,
}

#[derive(Clone, Default)]
struct Hub {
    /// Every node that had an edge to this hub at first.
    candidates: Vec<Node>,
    degree: usize,
    taken: Option<Node>,
}

/// How far a visit of a node's free edges has got. It is small enough to keep a stack of.
#[derive(Clone, Copy)]
pub(crate) struct Scan {
    bits: Bits,
    hub_candidates_left: u32,
}

impl Scan {
    #[inline]
    pub fn next(&mut self, graph: &Graph, node: Node) -> Option<Node> {
        if let Some(bit) = self.bits.next() {
            return Some(graph.target(node, bit));
        }
        while self.hub_candidates_left > 0 {
            self.hub_candidates_left -= 1;
            let other = graph.hub(node).candidates[self.hub_candidates_left as usize];
            if graph.edge_bit(other, node).is_some() {
                return Some(other);
            }
        }
        None
    }
}

impl Graph {
    /// One more than the highest node.
    pub fn node_count(&self) -> usize {
        self.need.len()
    }

    /// The nodes that still need an edge.
    pub fn unfinished(&self) -> impl Iterator<Item = Node> + '_ {
        Nonzero::new(&self.need)
    }

    /// For each node, the bits of its free leaps and how many edges it needs.
    pub fn leaps_and_needs(&self) -> impl Iterator<Item = (u8, u8)> + '_ {
        self.free.iter().zip(&self.need).map(|(&free, &need)| (free as u8, need))
    }

    pub fn is_split(&self) -> bool {
        self.split == 1
    }

    pub fn is_complete(&self) -> bool {
        self.paths == 0
    }

    pub fn path_count(&self) -> usize {
        self.paths
    }

    #[inline]
    pub fn is_hub(&self, node: Node) -> bool {
        node >= self.first_hub
    }

    #[inline]
    pub fn need(&self, node: Node) -> usize {
        self.need[node as usize].into()
    }

    /// Whether a node is part of the problem, and no hole.
    #[inline]
    pub fn is_present(&self, node: Node) -> bool {
        self.need(node) > 0 || self.taken[node as usize] != 0
    }

    /// The other end of the path that ends at `node`; the node itself if it has no edge yet.
    #[inline]
    pub fn far_end(&self, node: Node) -> Node {
        self.far_end[node as usize]
    }

    /// Every free edge joins nodes of different sides.
    #[inline]
    pub fn side(&self, node: Node) -> bool {
        self.side[node as usize]
    }

    /// The number of free edges at a node.
    #[inline]
    pub fn degree(&self, node: Node) -> usize {
        if self.is_hub(node) { self.hub(node).degree } else { self.free[node as usize].count_ones() as usize }
    }

    #[inline]
    pub fn scan(&self, node: Node) -> Scan {
        let hub_candidates_left = if self.is_hub(node) { self.hub(node).candidates.len() as u32 } else { 0 };
        Scan { bits: Bits(self.free[node as usize]), hub_candidates_left }
    }

    /// The nodes that a free edge joins to `node`.
    #[inline]
    pub fn neighbours(&self, node: Node) -> impl Iterator<Item = Node> + use<'_> {
        let mut scan = self.scan(node);
        std::iter::from_fn(move || scan.next(self, node))
    }

    /// The neighbours that are a leap away, which leaves out hubs and gives a hub none.
    /// They begin at the leap `first` and go round, so that a caller can vary their order.
    #[inline]
    pub fn leap_neighbours(&self, node: Node, first: u32) -> impl Iterator<Item = Node> + '_ {
        let strides = self.strides(node);
        let rotated = (self.free[node as usize] as u8).rotate_right(first & 7);
        Bits(rotated).map(move |bit| node.wrapping_add(strides[(bit.wrapping_add(first) & 7) as usize]))
    }

    /// The neighbours that [`Self::leap_neighbours`] leaves out.
    pub fn hub_neighbours(&self, node: Node) -> impl Iterator<Item = Node> + '_ {
        let mut scan = Scan { bits: Bits(self.free[node as usize] & !LEAP_BITS), ..self.scan(node) };
        std::iter::from_fn(move || scan.next(self, node))
    }

    /// The neighbour that one of the leaps reaches, if that edge is free.
    #[inline]
    pub fn leap_neighbour(&self, node: Node, leap: u32) -> Option<Node> {
        (self.free[node as usize] >> leap & 1 == 1).then(|| self.target(node, leap))
    }

    /// Whether a free edge joins two nodes.
    #[inline]
    pub fn adjacent(&self, one: Node, other: Node) -> bool {
        self.edge_bit(one.min(other), one.max(other)).is_some()
    }

    /// The nodes that `node` is tied or joined to by a taken edge.
    #[inline]
    pub fn partners(&self, node: Node) -> impl Iterator<Item = Node> + '_ {
        let hub = self.is_hub(node);
        let tie = if hub {
            Some(self.first_hub + (node - self.first_hub + 1) % 2)
        } else {
            self.is_split().then_some(node ^ 1)
        };
        let hub_edge = if hub { self.hub(node).taken } else { None };
        tie.into_iter().chain(hub_edge).chain(Bits(self.taken[node as usize]).map(move |bit| self.target(node, bit)))
    }

    /// The square of a node that is no hub.
    pub fn square(&self, node: Node) -> Square {
        self.board.square((node >> self.split) as usize)
    }

    /// The node by which a square is left.
    #[inline]
    pub fn exit(&self, square: Square) -> Node {
        (self.board.index(square) as Node) << self.split
    }

    /// What each leap adds to the index of a square.
    fn square_strides(&self) -> [u32; 8] {
        self.strides[0].map(|stride| (stride.wrapping_sub(self.split) as i32 >> self.split) as u32)
    }

    fn hub(&self, node: Node) -> &Hub {
        &self.hubs[(node - self.first_hub) as usize]
    }

    /// What each leap adds to a node.
    #[inline]
    pub fn strides(&self, node: Node) -> &[u32; 8] {
        &self.strides[(node & self.split & 1) as usize]
    }

    /// Where a leap leads, if it stays on the board.
    #[inline]
    pub fn leap_target(&self, node: Node, leap: u32) -> Node {
        node.wrapping_add(self.strides(node)[leap as usize & 7])
    }

    #[inline]
    fn target(&self, node: Node, bit: u32) -> Node {
        if bit < HUB_BIT { self.leap_target(node, bit) } else { self.first_hub + bit - HUB_BIT }
    }

    /// The bit of the free edge from `node`, which is no hub, to `other`.
    #[inline]
    pub fn edge_bit(&self, node: Node, other: Node) -> Option<u32> {
        Bits(self.edge_mask(node, other)).next()
    }

    /// The bits of the leaps whose stride leads from one node to another, free or not.
    #[inline]
    pub fn leaps_between(&self, node: Node, other: Node) -> u8 {
        self.leaps_by_stride[(node & self.split & 1) as usize].leaps(other.wrapping_sub(node))
    }

    #[inline]
    fn edge_mask(&self, node: Node, other: Node) -> u16 {
        let leaps = u16::from(self.leaps_between(node, other));
        let hubs =
            u16::from(other == self.first_hub) << HUB_BIT | u16::from(other == self.first_hub + 1) << (HUB_BIT + 1);
        (leaps | hubs) & self.free[node as usize]
    }
}
