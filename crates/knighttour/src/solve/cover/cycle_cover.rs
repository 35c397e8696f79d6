//! A cycle cover, or 2-factor: disjoint cycles that pass through every node. A *gap* is an edge that a node still lacks.

use crate::graph::{Edges, Graph, NO_NODE, Node};

#[derive(Clone)]
pub(crate) struct Cover {
    /// A node's two neighbours on its cycle. Its chosen edges come first; the end of a path has
    /// one, and then the far end of that path.
    pub links: Vec<[Node; 2]>,
}

impl Cover {
    pub fn empty<E: Edges>(graph: &Graph<E>) -> Self {
        Self { links: vec![[NO_NODE; 2]; graph.node_count()] }
    }

    /// The cover that has these free edges.
    pub fn of_edges<E: Edges>(graph: &Graph<E>, edges: impl Iterator<Item = [Node; 2]>) -> Self {
        let mut cover = Self::empty(graph);
        for [one, other] in edges {
            cover.replace(one, NO_NODE, other);
            cover.replace(other, NO_NODE, one);
        }
        cover.tie_paths(graph);
        cover.check_invariants(graph);
        cover
    }

    /// Links the two ends of each path, once all edges are chosen.
    pub fn tie_paths<E: Edges>(&mut self, graph: &Graph<E>) {
        for (node, links) in (0..).zip(&mut self.links) {
            links[1] = std::hint::select_unpredictable(graph.need(node) == 1, graph.far_end(node), links[1]);
        }
    }

    /// Panics unless this is a whole cover of the graph. Only a build with debug assertions looks, as the tests are.
    pub fn check_invariants<E: Edges>(&self, graph: &Graph<E>) {
        if !cfg!(debug_assertions) {
            return;
        }
        for node in graph.unfinished() {
            let [first, second] = self.links[node as usize];
            match graph.need(node) {
                1 => assert_eq!(second, graph.far_end(node), "the end of a path is linked to the other"),
                _ => assert_ne!(first, second, "no edge is chosen twice"),
            }
            for &other in self.chosen(graph, node) {
                assert!(graph.adjacent(node, other), "a chosen edge is free");
                assert!(self.chosen(graph, other).contains(&node), "an edge is chosen at both ends");
            }
        }
    }

    /// Whether a node lacks an edge. Its links fill from the first.
    #[inline]
    pub fn has_gap<E: Edges>(&self, graph: &Graph<E>, node: Node) -> bool {
        self.links[node as usize][graph.need(node) >> 1] == NO_NODE
    }

    /// The other ends of a node's chosen edges.
    #[inline]
    pub fn chosen<E: Edges>(&self, graph: &Graph<E>, node: Node) -> &[Node] {
        &self.links[node as usize][..graph.need(node)]
    }

    #[inline]
    pub fn joins(&self, one: Node, other: Node) -> bool {
        let [first, second] = self.links[one as usize];
        first == other || second == other
    }

    #[inline]
    pub fn replace(&mut self, node: Node, old: Node, new: Node) {
        let links = &mut self.links[node as usize];
        links[usize::from(links[0] != old)] = new;
    }

    /// The node whose edge to `node` would make a cycle of just two paths, such as a→b→a.
    #[inline]
    pub fn doubling_back<E: Edges>(&self, graph: &Graph<E>, node: Node) -> Node {
        let far = graph.far_end(node);
        let before = self.links[far as usize][0];
        if far == node || before == NO_NODE { NO_NODE } else { graph.far_end(before) }
    }

    /// Drops the edges `(ring[0], ring[1])`, `(ring[2], ring[3])`, … and chooses those between them.
    #[inline]
    pub fn exchange(&mut self, ring: &[Node]) {
        for (place, &node) in ring.iter().enumerate() {
            self.replace(node, ring[place ^ 1], ring[new_partner(place, ring.len())]);
        }
    }

    /// The nodes from `first` on along its cycle, for ever, setting out away from `previous`.
    #[inline]
    pub fn walk(&self, previous: Node, first: Node) -> impl Iterator<Item = Node> + '_ {
        let mut step = (previous, first);
        std::iter::repeat_with(move || {
            let (previous, node) = step;
            let [one, other] = self.links[node as usize];
            step = (node, one ^ other ^ previous);
            node
        })
    }

    /// The nodes of a cycle, each once.
    #[inline]
    pub fn cycle(&self, first: Node) -> impl Iterator<Item = Node> + '_ {
        let rest = self.walk(first, self.links[first as usize][0]).take_while(move |&node| node != first);
        std::iter::once(first).chain(rest)
    }
}

/// The place in a ring that an exchange joins `place` to.
#[inline]
pub(crate) fn new_partner(place: usize, ring_length: usize) -> usize {
    match place {
        0 => ring_length - 1,
        _ if place + 1 == ring_length => 0,
        _ => ((place - 1) ^ 1) + 1,
    }
}
