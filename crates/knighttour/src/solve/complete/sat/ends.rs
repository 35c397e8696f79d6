//! Variables for "this end of the tour lies somewhere in this part of the board".
//!
//! Without them, what is learnt about one square of a room must be learnt again for each of the
//! others. A hub's edges are the leaves of a binary tree, in the order of their clusters, and each fork
//! is true if one of its two branches is.

use std::ops::Range;

use crate::algorithms::cdcl::{Literal, Variable};
use crate::options::{Control, Stopped};
use crate::solve::clusters;
use crate::solve::network::{Edge, Network, Vertex};

const NO_FORK: Variable = Variable::MAX;

pub(crate) struct Fork {
    pub hub: Vertex,
    /// Edges, or earlier forks.
    pub branches: [Variable; 2],
    /// The ranks of its leaves.
    leaves: Range<u32>,
}

/// The edges to hubs and the forks have consecutive variables, from `first`.
pub(super) struct Ends {
    first: Variable,
    ranks: Vec<u32>,
    pub forks: Vec<Fork>,
    roots: Vec<Variable>,
    parents: Vec<Variable>,
    marked: Vec<bool>,
}

impl Ends {
    pub fn new(network: &Network, control: &Control) -> Result<Self, Stopped> {
        let leaves = network.edges.len() - network.leap_count as usize;
        let (forks, roots, marked) = Default::default();
        let (ranks, parents) = (vec![0; leaves], vec![NO_FORK; leaves]);
        let mut ends = Self { first: network.leap_count, ranks, forks, roots, parents, marked };
        let levels = if network.hubs.is_empty() { Vec::new() } else { clusters::levels(network, control)? };
        for &hub in network.hubs.iter().filter(|&&hub| !network.incident(hub).is_empty()) {
            let mut incident = network.incident(hub).to_vec();
            clusters::sort_by_cluster(&levels, &mut incident, |incident| incident.0);
            let root = ends.grow(hub, &incident, 0..incident.len() as u32);
            ends.roots.push(root);
        }
        ends.marked = vec![false; ends.parents.len()];
        Ok(ends)
    }

    fn grow(&mut self, hub: Vertex, incident: &[(Vertex, Edge)], leaves: Range<u32>) -> Variable {
        if leaves.len() == 1 {
            let edge = incident[leaves.start as usize].1;
            self.ranks[(edge - self.first) as usize] = leaves.start;
            return edge;
        }
        let middle = leaves.start.midpoint(leaves.end);
        let branches = [leaves.start..middle, middle..leaves.end].map(|half| self.grow(hub, incident, half));
        let fork = self.variable_count() as Variable;
        self.forks.push(Fork { hub, branches, leaves });
        self.parents.push(NO_FORK);
        for branch in branches {
            self.parents[(branch - self.first) as usize] = fork;
        }
        fork
    }

    pub fn variable_count(&self) -> usize {
        self.first as usize + self.parents.len()
    }

    fn fork(&self, variable: Variable) -> &Fork {
        &self.forks[(variable - self.first) as usize - self.ranks.len()]
    }

    /// What the forks mean, and that each hub has one edge.
    pub fn clauses(&self) -> impl Iterator<Item = Vec<Literal>> + '_ {
        let variables = self.first + self.ranks.len() as Variable..;
        let meanings = variables.zip(&self.forks).flat_map(|(variable, fork)| {
            let [fork, one, other] =
                [variable, fork.branches[0], fork.branches[1]].map(|each| Literal::new(each, true));
            [vec![!one, fork], vec![!other, fork], vec![!one, !other], vec![!fork, one, other]]
        });
        meanings.chain(self.roots.iter().map(|&root| vec![Literal::new(root, true)]))
    }

    /// The value of a fork, given the edge that each hub has.
    pub fn value(&self, fork: Variable, edge_of: impl Fn(Vertex) -> Edge) -> bool {
        let fork = self.fork(fork);
        fork.leaves.contains(&self.ranks[(edge_of(fork.hub) - self.first) as usize])
    }

    /// Writes each "this branch or that" in a clause as their fork.
    pub fn shorten(&mut self, clause: &mut Vec<Literal>) {
        let is_branch = |literal: &mut Literal| literal.is_positive() && literal.variable() >= self.first;
        let mut branches: Vec<Variable> = clause.extract_if(.., is_branch).map(Literal::variable).collect();
        let mut place = 0;
        while let Some(&branch) = branches.get(place) {
            place += 1;
            self.marked[(branch - self.first) as usize] = true;
            let parent = self.parents[(branch - self.first) as usize];
            if parent != NO_FORK
                && let both = self.fork(parent).branches.map(|each| (each - self.first) as usize)
                && both.iter().all(|&each| self.marked[each])
            {
                for each in both {
                    self.marked[each] = false;
                }
                branches.push(parent);
            }
        }
        branches.retain(|&branch| std::mem::take(&mut self.marked[(branch - self.first) as usize]));
        clause.extend(branches.into_iter().map(|branch| Literal::new(branch, true)));
    }
}
