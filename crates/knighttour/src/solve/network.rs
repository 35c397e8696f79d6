//! A graph's unfinished nodes and free edges, or some of them, numbered without gaps.
//!
//! The Held-Karp bound and the SAT search keep a figure for each edge, which [`Graph`] has no number for.

use std::ops::Range;

use crate::algorithms::adjacency::Lists;
use crate::algorithms::bfs_forest::BfsForest;
use crate::graph::{Edges, Graph, Node};
use crate::options::{Control, Stopped};

/// The place of a node in a [`Network`].
pub(crate) type Vertex = u32;
pub(crate) type Edge = u32;

pub(crate) struct Network {
    /// The graph's node at each vertex.
    pub nodes: Vec<Node>,
    /// The vertices before this one must get the edges they need. The others are the border of a
    /// region, and may get fewer.
    pub inside: Vertex,
    pub need: Vec<u8>,
    pub side: Vec<bool>,
    /// The other end of the path that ends at each inside vertex.
    pub far_end: Vec<Vertex>,
    /// The hubs that are inside.
    pub hubs: Vec<Vertex>,
    /// The leaps, and then the edges to the hubs. The end on the false side comes first.
    pub edges: Vec<[Vertex; 2]>,
    pub leap_count: Edge,
    incident: Lists<(Vertex, Edge)>,
}

impl Network {
    pub fn whole<E: Edges>(graph: &Graph<E>, control: &Control) -> Result<Self, Stopped> {
        let mut inside = BfsForest::new(graph.node_count());
        graph.unfinished().for_each(|node| _ = inside.push(node, ()));
        Self::new(graph, inside, control)
    }

    /// About `size` nodes nearest to `centres`, or those alone if they are more, with both ends of each path and no hub.
    pub fn around<E: Edges>(
        graph: &Graph<E>,
        centres: &[Node],
        size: usize,
        control: &Control,
    ) -> Result<Self, Stopped> {
        let mut inside = BfsForest::new(graph.node_count());
        let add = |inside: &mut BfsForest<()>, node: Node| {
            let ends = [node, graph.far_end(node)];
            for end in ends {
                if inside.find(end).is_none() && !graph.is_hub(ends[0].max(ends[1])) {
                    inside.push(end, ());
                }
            }
        };
        for &centre in centres {
            add(&mut inside, centre);
        }
        let mut place = 0;
        while inside.visits.len() < size
            && let Some(&(node, ())) = inside.visits.get(place)
        {
            graph.neighbours(node).for_each(|other| add(&mut inside, other));
            place += 1;
        }
        Self::new(graph, inside, control)
    }

    fn new<E: Edges>(graph: &Graph<E>, mut members: BfsForest<()>, control: &Control) -> Result<Self, Stopped> {
        let inside = members.visits.len();
        let (mut edges, mut hub_edges) = (Vec::new(), Vec::new());
        for place in 0..inside {
            control.check_at(place)?;
            let node = members.visits[place].0;
            for other in graph.neighbours(node) {
                let theirs = members.find(other).unwrap_or_else(|| members.push(other, ()));
                if theirs > place {
                    let ends = if graph.side(node) { [theirs, place] } else { [place, theirs] };
                    let list = if graph.is_hub(node.max(other)) { &mut hub_edges } else { &mut edges };
                    list.push(ends.map(|end| end as Vertex));
                }
            }
        }
        members.check_invariants();
        let leap_count = edges.len() as Edge;
        edges.append(&mut hub_edges);
        let nodes: Vec<Node> = members.visits.iter().map(|visit| visit.0).collect();
        let both_ends = |(edge, &[one, other]): (Edge, &[Vertex; 2])| [(one, (other, edge)), (other, (one, edge))];
        let incident = Lists::new(nodes.len(), (0..).zip(&edges).flat_map(both_ends));
        let far_end = |&node: &Node| members.find(graph.far_end(node)).expect("a path has both ends inside") as Vertex;
        Ok(Self {
            inside: inside as Vertex,
            need: nodes.iter().map(|&node| graph.need(node) as u8).collect(),
            side: nodes.iter().map(|&node| graph.side(node)).collect(),
            far_end: nodes[..inside].iter().map(far_end).collect(),
            hubs: (0..inside as Vertex).filter(|&vertex| graph.is_hub(nodes[vertex as usize])).collect(),
            nodes,
            edges,
            leap_count,
            incident,
        })
    }

    pub fn vertices(&self) -> Range<Vertex> {
        0..self.nodes.len() as Vertex
    }

    /// A vertex's edges, each with its other end. Leaps come first.
    #[inline]
    pub fn incident(&self, vertex: Vertex) -> &[(Vertex, Edge)] {
        self.incident.of(vertex)
    }

    /// The vertices that are a leap away.
    #[inline]
    pub fn leap_neighbours(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> + '_ {
        self.incident(vertex).iter().take_while(|incident| incident.1 < self.leap_count).map(|incident| incident.0)
    }

    #[inline]
    pub fn other_end(&self, edge: Edge, vertex: Vertex) -> Vertex {
        let [one, other] = self.edges[edge as usize];
        one ^ other ^ vertex
    }

    /// The edge between two vertices, looked up at the one that has fewer.
    #[inline]
    pub fn edge_between(&self, one: Vertex, other: Vertex) -> Option<Edge> {
        let (near, far) =
            if self.incident(one).len() <= self.incident(other).len() { (one, other) } else { (other, one) };
        self.incident(near).iter().find(|incident| incident.0 == far).map(|incident| incident.1)
    }
}
