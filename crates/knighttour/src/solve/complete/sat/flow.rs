//! A cover that agrees with the search at all times, which is how the search counts.
//!
//! An edge that the search takes or drops against the cover leaves gaps, and augmenting paths close
//! them. If none can, the nodes that were reached are short of edges (Hall's theorem), and the clause
//! "one of the edges across their boundary is otherwise" is false. Plain clauses would need
//! exponentially many steps to see that.

use super::paths::Trail;
use crate::algorithms::bfs_forest::BfsForest;
use crate::algorithms::cdcl::Literal;
use crate::solve::network::{Edge, Network, Vertex};

pub(super) const NO_EDGE: Edge = Edge::MAX;

pub(super) struct Flow {
    /// Each vertex's chosen edges, filled from the first.
    chosen: Vec<[Edge; 2]>,
    /// Vertices that may lack an edge.
    gaps: Vec<Vertex>,
    /// The edge by which each vertex was reached.
    forest: BfsForest<Edge>,
    /// How much of the trail the cover agrees with.
    pub head: usize,
}

impl Flow {
    pub fn new(network: &Network) -> Self {
        let size = network.nodes.len();
        Self { chosen: vec![[NO_EDGE; 2]; size], gaps: Vec::new(), forest: BfsForest::new(size), head: 0 }
    }

    /// Starts again from the edges of a cover of the graph.
    pub fn adopt(&mut self, network: &Network, is_chosen: impl Fn([Vertex; 2]) -> bool) {
        self.chosen.fill([NO_EDGE; 2]);
        for (edge, _) in (0..).zip(&network.edges).filter(|&(_, &ends)| is_chosen(ends)) {
            self.choose(network, edge);
        }
        self.gaps = (0..network.inside).filter(|&vertex| self.has_gap(network, vertex)).collect();
        self.head = 0;
    }

    pub fn chosen(&self, vertex: Vertex) -> [Edge; 2] {
        self.chosen[vertex as usize]
    }

    #[inline]
    pub fn is_chosen(&self, network: &Network, edge: Edge) -> bool {
        self.chosen[network.edges[edge as usize][0] as usize].contains(&edge)
    }

    #[inline]
    fn has_gap(&self, network: &Network, vertex: Vertex) -> bool {
        self.chosen[vertex as usize][usize::from(network.need[vertex as usize] >> 1)] == NO_EDGE
    }

    fn choose(&mut self, network: &Network, edge: Edge) {
        for end in network.edges[edge as usize] {
            let chosen = &mut self.chosen[end as usize];
            chosen[usize::from(chosen[0] != NO_EDGE)] = edge;
        }
    }

    fn release(&mut self, network: &Network, edge: Edge) {
        for end in network.edges[edge as usize] {
            let chosen = &mut self.chosen[end as usize];
            *chosen = [chosen[usize::from(chosen[0] == edge)], NO_EDGE];
        }
    }

    fn evict(&mut self, network: &Network, edge: Edge) {
        self.release(network, edge);
        self.gaps.extend(network.edges[edge as usize].into_iter().filter(|&end| end < network.inside));
    }

    /// Makes the cover agree with a trail that is fully propagated. Fails with a clause that is false in `conflict`.
    pub fn repair(&mut self, network: &Network, trail: &mut Trail, conflict: &mut Vec<Literal>) -> Result<(), ()> {
        let on_edges =
            trail.literals[self.head..].iter().filter(|literal| (literal.variable() as usize) < network.edges.len());
        for (edge, value) in on_edges.map(|literal| (literal.variable(), literal.is_positive())) {
            if self.is_chosen(network, edge) == value {
                continue;
            } else if !value {
                self.evict(network, edge);
                continue;
            }
            for end in network.edges[edge as usize] {
                if !self.has_gap(network, end) {
                    let [first, second] = self.chosen[end as usize];
                    let spare_first = second == NO_EDGE || trail.value_of(first) < trail.value_of(second);
                    let spare_first = spare_first || trail.value_of(second) == Some(true);
                    self.evict(network, if spare_first { first } else { second });
                }
            }
            self.choose(network, edge);
        }
        self.head = trail.literals.len();
        while let Some(&gap) = self.gaps.last() {
            if !self.has_gap(network, gap) {
                self.gaps.pop();
            } else if let Some(end) = self.search(network, gap, trail) {
                self.augment(network, gap, end);
            } else {
                self.explain(network, gap, trail, conflict);
                return Err(());
            }
        }
        Ok(())
    }

    /// Finds the end of an alternating path: a gap of the other side, or a vertex of the border, which can spare an edge.
    fn search(&mut self, network: &Network, gap: Vertex, trail: &mut Trail) -> Option<Vertex> {
        self.forest.visits.clear();
        self.forest.push(gap, NO_EDGE);
        let mut place = 0;
        while let Some(&(vertex, _)) = self.forest.visits.get(place) {
            place += 1;
            if network.side[vertex as usize] != network.side[gap as usize] {
                continue;
            }
            trail.steps += 2 * network.incident(vertex).len() as u64;
            let own = self.chosen[vertex as usize];
            for &(other, edge) in network.incident(vertex) {
                if own.contains(&edge) || trail.value_of(edge).is_some() || self.forest.find(other).is_some() {
                    continue;
                }
                self.forest.push(other, edge);
                if self.has_gap(network, other) {
                    return Some(other);
                }
                for held in self.chosen[other as usize] {
                    if held != NO_EDGE
                        && trail.value_of(held).is_none()
                        && let displaced = network.other_end(held, other)
                        && self.forest.find(displaced).is_none()
                    {
                        self.forest.push(displaced, held);
                        if displaced >= network.inside {
                            return Some(displaced);
                        }
                    }
                }
            }
        }
        None
    }

    fn augment(&mut self, network: &Network, gap: Vertex, end: Vertex) {
        // Releasing comes first, so that no vertex ever has too many.
        for choosing in [false, true] {
            let mut vertex = end;
            while vertex != gap
                && let Some(place) = self.forest.find(vertex)
            {
                let edge = self.forest.visits[place].1;
                match (choosing, network.side[vertex as usize] != network.side[gap as usize]) {
                    (true, true) => self.choose(network, edge),
                    (false, false) => self.release(network, edge),
                    _ => {}
                }
                vertex = network.other_end(edge, vertex);
            }
        }
    }

    /// The vertices that the last search reached, from its gap on.
    pub fn reached(&self) -> impl Iterator<Item = Vertex> + '_ {
        self.forest.visits.iter().map(|visit| visit.0)
    }

    /// After a search has failed: the dropped edges out of its own side, and the taken ones into the other.
    fn explain(&self, network: &Network, gap: Vertex, trail: &mut Trail, conflict: &mut Vec<Literal>) {
        for &(vertex, _) in &self.forest.visits {
            trail.steps += network.incident(vertex).len() as u64;
            let own_side = network.side[vertex as usize] == network.side[gap as usize];
            let blocking = network
                .incident(vertex)
                .iter()
                .filter(|&&(other, edge)| trail.value_of(edge) == Some(!own_side) && self.forest.find(other).is_none());
            conflict.extend(blocking.map(|incident| Literal::new(incident.1, own_side)));
        }
    }
}
