//! What is left to decide of an undirected graph, as plain lists. Every kind of sweep works on this alone, and so
//! does `decompose`.
//!
//! A path of taken edges is one forced link between its ends, so that every node with links needs exactly two of them.
//! While the two hubs are tied only to each other, that tie runs through one more node, the *bridge*. A sweep takes it
//! first, which makes a state forget which end of the tour is which as soon as it has both.

use super::{Direction, Edges, Graph, Instance, Node};
use crate::algorithms::adjacency::Lists;
use crate::model::{Board, Move};

/// The directions in which a tour may use a link, seen from the node that lists it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Way {
    Both,
    Out,
    In,
    Neither,
}

impl Way {
    pub fn new(may_leave: bool, may_enter: bool) -> Self {
        match (may_leave, may_enter) {
            (true, true) => Self::Both,
            (true, false) => Self::Out,
            (false, true) => Self::In,
            (false, false) => Self::Neither,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub node: Node,
    pub forced: bool,
    pub way: Way,
}

#[derive(Clone)]
pub(crate) struct ResidualGraph {
    pub board: Board,
    pub direction: Direction,
    links: Lists<Link>,
}

fn way<E: Edges>(instance: Option<&Instance<'_>>, graph: &Graph<E>, path: impl Iterator<Item = Node>) -> Way {
    let Some(instance) = instance else { return Way::Both };

    let permits = |from: Node, to: Node| match (graph.is_hub(from), graph.is_hub(to)) {
        (false, false) => instance.permits(Move::new(graph.square(from), graph.square(to))),
        // The tour goes from its end to the second hub, to the first, to its start.
        (true, true) => from > to || !instance.problem.has_fixed_end(),
        _ => true,
    };
    let nodes: Vec<Node> = path.collect();
    let is_permitted = |from: usize| nodes.windows(2).all(|pair| permits(pair[from], pair[1 - from]));
    Way::new(is_permitted(0), is_permitted(1))
}

impl ResidualGraph {
    /// The graph must not be split.
    pub fn new<E: Edges>(instance: &Instance<'_>, graph: &Graph<E>) -> Self {
        Self { direction: instance.direction, ..Self::of(graph, instance.direction.matters.then_some(instance)) }
    }

    /// Of any graph, split or not. Links have a direction only if there is an instance to give it.
    pub fn of<E: Edges>(graph: &Graph<E>, instance: Option<&Instance<'_>>) -> Self {
        let bridge = graph.node_count() as Node;
        let hubs = [bridge - 2, bridge - 1];
        let has_bridge = graph.need(hubs[0]) > 0 && graph.far_end(hubs[0]) == hubs[1];
        let mut links = Lists::default();
        for node in 0..bridge {
            let far = graph.far_end(node);
            let path = (graph.need(node) == 1).then(|| {
                let other = if has_bridge && graph.is_hub(node) { bridge } else { far };
                Link { node: other, forced: true, way: way(instance, graph, graph.path_from(node)) }
            });
            let is_usable = |&other: &Node| graph.need(node) > 0 && (other != far || graph.path_count() == 1);
            let free =
                |other: Node| Link { node: other, forced: false, way: way(instance, graph, [node, other].into_iter()) };
            links.push(path.into_iter().chain(graph.neighbours(node).filter(is_usable).map(free)));
        }
        let tie = |[hub, from]: [Node; 2]| Link {
            node: hub,
            forced: true,
            way: way(instance, graph, [from, hub].into_iter()),
        };
        links.push([hubs, [hubs[1], hubs[0]]].into_iter().filter(|_| has_bridge).map(tie));
        Self { board: graph.board, direction: Direction::default(), links }
    }

    pub fn node_count(&self) -> usize {
        self.links.key_count()
    }

    pub fn bridge(&self) -> Node {
        self.node_count() as Node - 1
    }

    /// Whether a node is a square, and so neither a hub nor the bridge.
    pub fn is_square(&self, node: Node) -> bool {
        node + 2 < self.bridge()
    }

    /// Forced links come first.
    #[inline]
    pub fn links(&self, node: Node) -> &[Link] {
        self.links.of(node)
    }

    /// The number of tours, from the cycles that meet the problem both ways round and those that do one way.
    pub fn tours<N>(&self, [either_way, one_way]: [N; 2], both_directions: bool) -> N
    where
        N: std::ops::Add<Output = N> + std::ops::Mul<Output = N> + std::ops::Div<Output = N> + From<u8>,
    {
        let total = either_way * N::from(1 + u8::from(both_directions && self.direction.counts_twice())) + one_way;
        total / N::from(1 + u8::from(self.direction.has_twin_hubs))
    }
}
