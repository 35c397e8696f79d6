//! What the tables keep for a state: one way to it, the number of ways, or the way that leaves out the fewest vertices.

use num_bigint::BigUint;

use super::multigraph::{Edge, Vertex};
use crate::algorithms::cdcl::Satisfiability;

pub(crate) trait Semiring {
    type Value: Clone;

    fn one(&self) -> Self::Value;
    fn edge(&self, edge: Edge) -> Self::Value;
    fn times(&mut self, one: &Self::Value, other: &Self::Value) -> Self::Value;
    /// Adds the product of two values to a third.
    fn add(&mut self, sum: &mut Self::Value, one: &Self::Value, other: &Self::Value);
    /// Takes whole cycles, which pass through so many vertices or leave them out. Returns whether it wants no more.
    fn close(&mut self, cycles: Self::Value, vertices: usize, is_one_way: bool) -> bool;
    fn bytes(&self) -> usize;

    fn is_required(&self, _vertex: Vertex) -> bool {
        true
    }

    /// Takes note that a vertex is eliminated, and returns whether the value is still of use.
    fn keeps(&self, _value: &mut Self::Value, is_skipped: bool) -> bool {
        !is_skipped
    }
}

/// A value is an edge, or a pair of earlier values.
#[derive(Default)]
pub(crate) struct Witness {
    pairs: Vec<[u32; 2]>,
    cycle: Option<u32>,
}

impl Witness {
    const EDGE: u32 = 1 << 31;
    const EMPTY: u32 = u32::MAX;

    /// Once the tables have finished.
    pub fn verdict(&self) -> Satisfiability<Vec<Edge>> {
        self.edges().map_or(Satisfiability::Impossible, Satisfiability::Possible)
    }

    pub fn edges(&self) -> Option<Vec<Edge>> {
        let (mut edges, mut stack) = (Vec::new(), vec![self.cycle?]);
        while let Some(value) = stack.pop() {
            match value {
                Self::EMPTY => {}
                Self::EDGE.. => edges.push(value - Self::EDGE),
                _ => stack.extend(self.pairs[value as usize]),
            }
        }
        Some(edges)
    }
}

impl Semiring for Witness {
    type Value = u32;

    fn one(&self) -> u32 {
        Self::EMPTY
    }

    fn edge(&self, edge: Edge) -> u32 {
        Self::EDGE + edge
    }

    fn times(&mut self, &one: &u32, &other: &u32) -> u32 {
        if one.max(other) == Self::EMPTY {
            return one.min(other);
        }
        self.pairs.push([one, other]);
        self.pairs.len() as u32 - 1
    }

    fn add(&mut self, _: &mut u32, _: &u32, _: &u32) {}

    fn close(&mut self, cycle: u32, _: usize, _: bool) -> bool {
        self.cycle = Some(cycle);
        true
    }

    fn bytes(&self) -> usize {
        8 * self.pairs.capacity()
    }
}

/// The cycles that may run either way, and those that may run only one way.
#[derive(Default)]
pub(crate) struct Census(pub [BigUint; 2]);

impl Semiring for Census {
    type Value = BigUint;

    fn one(&self) -> BigUint {
        1u8.into()
    }

    fn edge(&self, _: Edge) -> BigUint {
        self.one()
    }

    fn times(&mut self, one: &BigUint, other: &BigUint) -> BigUint {
        one * other
    }

    fn add(&mut self, sum: &mut BigUint, one: &BigUint, other: &BigUint) {
        *sum += one * other;
    }

    fn close(&mut self, cycles: BigUint, _: usize, is_one_way: bool) -> bool {
        self.0[usize::from(is_one_way)] += cycles;
        false
    }

    fn bytes(&self) -> usize {
        0
    }
}

/// The longest cycle. A value is the number of vertices that are left out, and a [`Witness`].
pub(crate) struct Longest {
    pub witness: Witness,
    /// The vertices of the longest cycle so far, or of one that was known.
    pub length: usize,
    pub is_required: Vec<bool>,
}

impl Semiring for Longest {
    type Value = (u32, u32);

    fn one(&self) -> (u32, u32) {
        (0, self.witness.one())
    }

    fn edge(&self, edge: Edge) -> (u32, u32) {
        (0, self.witness.edge(edge))
    }

    fn times(&mut self, one: &(u32, u32), other: &(u32, u32)) -> (u32, u32) {
        (one.0 + other.0, self.witness.times(&one.1, &other.1))
    }

    fn add(&mut self, sum: &mut (u32, u32), one: &(u32, u32), other: &(u32, u32)) {
        if one.0 + other.0 < sum.0 {
            *sum = self.times(one, other);
        }
    }

    fn close(&mut self, (skipped, cycle): (u32, u32), vertices: usize, _: bool) -> bool {
        if vertices - skipped as usize > self.length {
            (self.length, self.witness.cycle) = (vertices - skipped as usize, Some(cycle));
        }
        false
    }

    fn bytes(&self) -> usize {
        self.witness.bytes()
    }

    fn is_required(&self, vertex: Vertex) -> bool {
        self.is_required[vertex as usize]
    }

    fn keeps(&self, value: &mut (u32, u32), is_skipped: bool) -> bool {
        value.0 += u32::from(is_skipped);
        self.length + (value.0 as usize) < self.is_required.len()
    }
}
