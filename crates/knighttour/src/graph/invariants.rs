//! What is true of a graph between any two steps of an engine.

use super::{Edges, Graph, Node, Set};

impl<E: Edges> Graph<E> {
    /// Panics if the graph is not as `graph/mod.rs` describes it. Only a build with debug assertions looks, as the tests are.
    pub fn check_invariants(&self) {
        if !cfg!(debug_assertions) {
            return;
        }
        let (nodes, mut ends) = (0..self.node_count() as Node, 0);
        for node in nodes.filter(|&node| self.is_present(node)) {
            self.check_edges(node);
            ends += self.need(node);
            let far = self.far_end(node);
            match self.need(node) {
                0 => assert_eq!(self.degree(node), 0, "a node that needs no edge has none free"),
                1 => assert_eq!(self.path_from(node).last(), Some(far), "the end of a path knows the other"),
                _ => assert_eq!(far, node, "a node without edges is a path by itself"),
            }
        }
        assert_eq!(ends, 2 * self.paths, "each path needs two edges");
    }

    fn check_edges(&self, node: Node) {
        assert_eq!(self.partners(node).count() + self.need(node), 2, "a node has or needs two edges, its tie included");
        assert_eq!(self.neighbours(node).count(), self.degree(node), "the degree counts the free edges");
        for other in self.neighbours(node) {
            assert!(self.need(other) > 0, "a free edge has room at both ends");
            assert!(self.is_hub(other) || self.edges.free_slot(other, node).is_some(), "an edge is free at both ends");
            assert!(!self.is_bipartite || self.side(node) != self.side(other), "a free edge joins the two sides");
        }
        for other in self.slots(Set::Taken, node).map(|slot| self.edges.target(node, slot)) {
            assert!(self.partners(other).any(|back| back == node), "an edge is taken at both ends");
            assert!(!self.adjacent(node, other), "a taken edge is not free");
        }
    }
}
