//! The three rules of the graph's propagation, with the clause behind each step made only when it is asked for.

use crate::algorithms::cdcl::{self, Because, Literal};
use crate::solve::network::{Edge, Network, Vertex};

const NO_EDGE: Edge = Edge::MAX;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rule {
    /// The vertex has all the edges it needs, or has no others left.
    Degree(Vertex),
    /// The edge would join the two ends of a path.
    Loop,
}

/// The first variables are the network's edges.
pub(super) type Trail = cdcl::Trail<Rule>;

/// The paths that the true edges form inside the network.
pub(super) struct Paths {
    far_end: Vec<Vertex>,
    /// Each vertex's edges, in the order they were joined.
    links: Vec<[Edge; 2]>,
    /// For each edge that was joined, its position on the trail and the far ends of the two paths.
    joins: Vec<(usize, Edge, [Vertex; 2])>,
    /// The number of paths in the whole graph before any was joined.
    initial_count: usize,
    /// How much of the trail has been propagated.
    pub head: usize,
}

impl Paths {
    pub fn new(network: &Network, initial_count: usize) -> Self {
        let links = vec![[NO_EDGE; 2]; network.far_end.len()];
        Self { far_end: network.far_end.clone(), links, joins: Vec::new(), initial_count, head: 0 }
    }

    /// Propagates the next literal of the trail. Fails with a rule, whose clause is false in `conflict`.
    pub fn propagate_one(
        &mut self,
        network: &Network,
        trail: &mut Trail,
        conflict: &mut Vec<Literal>,
    ) -> Result<(), Rule> {
        let literal = trail.literals[self.head];
        self.head += 1;
        let Some(&ends) = network.edges.get(literal.variable() as usize) else { return Ok(()) };
        let is_leap = literal.variable() < network.leap_count;
        // A hub's own clauses count its edges.
        for vertex in ends.into_iter().filter(|vertex| is_leap || !network.hubs.contains(vertex)) {
            count_edges(network, vertex, literal.is_positive(), trail, conflict).map_err(|()| Rule::Degree(vertex))?;
        }
        if literal.is_positive() && ends[0].max(ends[1]) < network.inside {
            self.join(network, literal.variable(), trail, conflict).map_err(|()| Rule::Loop)?;
        }
        Ok(())
    }

    fn join(
        &mut self,
        network: &Network,
        edge: Edge,
        trail: &mut Trail,
        conflict: &mut Vec<Literal>,
    ) -> Result<(), ()> {
        let ends = network.edges[edge as usize];
        let far = ends.map(|end| self.far_end[end as usize]);
        let count = self.initial_count - self.joins.len();
        if far[0] == ends[1] && count > 1 {
            conflict.push(Literal::new(edge, false));
            self.explain_loop(network, edge, conflict);
            return Err(());
        }
        self.joins.push((self.head - 1, edge, far));
        for (end, which) in ends.into_iter().zip(0..) {
            let links = &mut self.links[end as usize];
            links[usize::from(links[0] != NO_EDGE)] = edge;
            self.far_end[far[which] as usize] = far[1 - which];
        }
        let closing = network.edge_between(far[0], far[1]);
        if let Some(closing) = closing.filter(|&closing| count > 2 && trail.value_of(closing).is_none()) {
            trail.assign(Literal::new(closing, false), Because::Rule(Rule::Loop));
        }
        Ok(())
    }

    /// Forgets all but the first `kept` literals of the trail.
    pub fn backtrack(&mut self, network: &Network, kept: usize) {
        self.head = self.head.min(kept);
        while let Some((_, edge, far)) = self.joins.pop_if(|join| join.0 >= kept) {
            for (end, far) in network.edges[edge as usize].into_iter().zip(far) {
                let links = &mut self.links[end as usize];
                links[usize::from(links[0] != edge)] = NO_EDGE;
                (self.far_end[end as usize], self.far_end[far as usize]) = (far, end);
            }
        }
    }

    /// Adds the denial of each edge of the path that `closing` would close.
    pub fn explain_loop(&self, network: &Network, closing: Edge, clause: &mut Vec<Literal>) {
        let ([mut vertex, last], mut arrival) = (network.edges[closing as usize], NO_EDGE);
        loop {
            vertex = network.far_end[vertex as usize];
            if vertex == last {
                return;
            }
            let [first, second] = self.links[vertex as usize];
            arrival = if first == arrival { second } else { first };
            clause.push(Literal::new(arrival, false));
            vertex = network.other_end(arrival, vertex);
        }
    }
}

/// Once a vertex has as many edges of one `value` as it can have, gives the rest the other.
#[inline]
pub(super) fn count_edges(
    network: &Network,
    vertex: Vertex,
    value: bool,
    trail: &mut Trail,
    conflict: &mut Vec<Literal>,
) -> Result<(), ()> {
    if !value && vertex >= network.inside {
        return Ok(());
    }
    let (edges, need) = (network.incident(vertex), isize::from(network.need[vertex as usize]));
    trail.steps += 3;
    let most = if value { need } else { edges.len() as isize - need };
    let count = edges.iter().filter(|incident| trail.value_of(incident.1) == Some(value)).count() as isize;
    if count > most {
        explain_count(network, vertex, value, u32::MAX, trail, conflict);
        return Err(());
    } else if count < most {
        return Ok(());
    }
    for &(_, edge) in edges {
        if trail.value_of(edge).is_none() {
            trail.assign(Literal::new(edge, !value), Because::Rule(Rule::Degree(vertex)));
        }
    }
    Ok(())
}

/// Adds the denial of each edge at a vertex that got `value` before a position on the trail.
pub(super) fn explain_count(
    network: &Network,
    vertex: Vertex,
    value: bool,
    position: u32,
    trail: &Trail,
    clause: &mut Vec<Literal>,
) {
    let denials = network.incident(vertex).iter().map(|incident| Literal::new(incident.1, !value));
    clause.extend(
        denials.filter(|&denial| trail.value(denial) == Some(false) && trail.assignment(denial).position < position),
    );
}
