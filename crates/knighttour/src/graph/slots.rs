//! "The k-th neighbour, and the way back": all that an engine knows of how the piece moves.
//!
//! Each edge has a *slot* at each of its ends, and a bit there that says whether it is free or taken. Any move
//! between two squares is called a leap here. Two more slots of every node are for its edges to the hubs.

pub(crate) type Node = u32;
pub(crate) const NO_NODE: Node = Node::MAX;

/// The edges that are neither taken nor ruled out, or those that are taken.
#[derive(Clone, Copy)]
pub(crate) enum Set {
    Free,
    Taken,
}

/// A way of keeping a graph's edges. There are two, so that the engines are written once and one leaper on a rectangle pays nothing for the rest.
pub(crate) trait Slots: Clone + Send + Sync + 'static {
    /// The slot of the edge to the first hub; the second hub's follows it.
    const HUB_SLOT: u32;

    /// How far a visit of a node's slots has got.
    type Cursor: Copy;

    /// A node for each square, with each edge free that is free or taken here in either direction.
    fn merged(&self) -> Self;

    fn cursor(&self, set: Set, node: Node) -> Self::Cursor;

    fn advance(&self, set: Set, cursor: &mut Self::Cursor) -> Option<u32>;

    fn target(&self, node: Node, slot: u32) -> Node;

    /// The slot of the free edge from `node` to `other`, which may be any number.
    fn free_slot(&self, node: Node, other: Node) -> Option<u32>;

    /// The number of free edges.
    fn degree(&self, node: Node) -> usize;

    /// A bit for each hub that a free edge leads to.
    fn hub_bits(&self, node: Node) -> u8;

    /// The ends of the free leaps, in an order that the low bits of `first` vary.
    fn leap_neighbours(&self, node: Node, first: u32) -> impl Iterator<Item = Node>;

    /// Puts an edge into a set or takes it out, at both ends, and returns the other end. A hub has no slots of its own.
    fn flip(&mut self, set: Set, node: Node, slot: u32) -> Node;

    /// Not 0 for each node that a rule of propagation may apply to, before any hub has its edge.
    fn suspects(&self, need: &[u8], far_end: &[Node]) -> Vec<u8>;

    /// The hub that a slot leads to, from 0, if it is no leap.
    #[inline]
    fn hub_of(slot: u32) -> Option<usize> {
        Some(slot.wrapping_sub(Self::HUB_SLOT) as usize).filter(|&which| which < 2)
    }
}
