//! The graph that these engines work on: plain lists of edges, some of which must be taken.

use crate::algorithms::adjacency::Lists;
use crate::algorithms::union_find::UnionFind;
use crate::graph::{Node, ResidualGraph, Way};

pub(crate) type Vertex = u32;
pub(crate) type Edge = u32;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub ends: [Vertex; 2],
    pub is_forced: bool,
    /// From its first end.
    pub way: Way,
}

/// It may have parallel edges, but no loops. Two parallel edges are a cycle.
#[derive(Clone, Debug, Default)]
pub(crate) struct Multigraph {
    pub vertex_count: usize,
    pub links: Vec<Link>,
}

impl Multigraph {
    /// The nodes that have links, and which node each vertex is.
    pub fn of(residual: &ResidualGraph) -> (Self, Vec<Node>) {
        let nodes: Vec<Node> =
            (0..residual.node_count() as Node).filter(|&node| !residual.links(node).is_empty()).collect();
        let mut links = Vec::new();
        for (vertex, &node) in (0..).zip(&nodes) {
            for link in residual.links(node).iter().filter(|link| link.node > node) {
                let other = nodes.partition_point(|&each| each < link.node) as Vertex;
                links.push(Link { ends: [vertex, other], is_forced: link.forced, way: link.way });
            }
        }
        (Self { vertex_count: nodes.len(), links }, nodes)
    }

    pub fn add(&mut self, ends: [Vertex; 2], is_forced: bool) {
        self.links.push(Link { ends, is_forced, way: Way::Both });
    }

    pub fn ends(&self) -> impl Iterator<Item = [Vertex; 2]> + Clone + '_ {
        self.links.iter().map(|link| link.ends)
    }

    /// A side for each vertex such that every edge joins the two, if there is one.
    pub fn sides(&self) -> Option<Vec<bool>> {
        // The sets of "this vertex is on that side".
        let mut sets = UnionFind::from_roots((0..2 * self.vertex_count as u32).collect());
        for [one, other] in self.ends() {
            sets.unite(2 * one, 2 * other + 1);
            sets.unite(2 * one + 1, 2 * other);
        }
        let roots = (0..self.vertex_count as Vertex).map(|vertex| [0, 1].map(|side| sets.find(2 * vertex + side)));
        roots.map(|[one, other]| (one != other).then_some(one < other)).collect()
    }

    /// Each vertex's edges, after their other ends.
    pub fn incidence(&self) -> Lists<(Vertex, Edge)> {
        let both = |(edge, [one, other]): (Edge, [Vertex; 2])| [(one, (other, edge)), (other, (one, edge))];
        Lists::new(self.vertex_count, (0..).zip(self.ends()).flat_map(both))
    }
}
