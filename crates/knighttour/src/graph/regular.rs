//! What the engines may ask where every square has the same eight leaps, and they have a faster way.

use super::{Graph, Node, Strides};
use crate::model::Leaper;

impl Graph<Strides> {
    pub fn leaper(&self) -> Leaper {
        self.edges.leaper
    }

    /// For each node, the bits of its free leaps and how many edges it needs.
    pub fn leaps_and_needs(&self) -> impl Iterator<Item = (u8, u8)> + '_ {
        self.edges.free.iter().zip(&self.need).map(|(&free, &need)| (free as u8, need))
    }

    /// The neighbour that one of the leaps reaches, if that edge is free.
    #[inline]
    pub fn leap_neighbour(&self, node: Node, leap: u32) -> Option<Node> {
        (self.edges.leaps(node) >> leap & 1 == 1).then(|| self.leap_target(node, leap))
    }

    /// What each leap adds to a node.
    #[inline]
    pub fn strides(&self, node: Node) -> &[u32; 8] {
        self.edges.strides(node)
    }

    #[inline]
    pub fn leap_target(&self, node: Node, leap: u32) -> Node {
        self.edges.leap_target(node, leap)
    }

    /// The bits of the leaps whose stride leads from one node to another, free or not.
    #[inline]
    pub fn leaps_between(&self, node: Node, other: Node) -> u8 {
        self.edges.leaps_between(node, other)
    }
}
