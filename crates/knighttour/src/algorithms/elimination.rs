//! Tree decompositions from elimination orders, and such orders by the minimum fill-in heuristic.
//!
//! To eliminate a vertex is to join all its neighbours and remove it. Its *bag* is itself and those neighbours, and its
//! parent is the first of them to go.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::adjacency::Lists;
use crate::options::{Control, Stopped};

/// The vertices in order, as far as they could be eliminated.
#[derive(Default)]
pub(crate) struct Elimination {
    pub order: Vec<u32>,
    /// For each place in the order, the rest of that vertex's bag.
    pub separators: Lists,
}

/// A graph with its fill-in.
struct Filled {
    /// They may still name vertices that are gone.
    lists: Vec<Vec<u32>>,
    degrees: Vec<u32>,
    edges: FxHashSet<[u32; 2]>,
    is_gone: Vec<bool>,
    done: Elimination,
}

impl Filled {
    fn new(count: usize, edges: impl Iterator<Item = [u32; 2]>) -> Self {
        let (lists, degrees, is_gone) = (vec![Vec::new(); count], vec![0; count], vec![false; count]);
        let mut graph = Self { lists, degrees, edges: FxHashSet::default(), is_gone, done: Elimination::default() };
        edges.for_each(|[one, other]| _ = graph.join(one, other));
        graph
    }

    /// Returns whether the edge is new.
    fn join(&mut self, one: u32, other: u32) -> bool {
        let is_new = one != other && self.edges.insert([one.min(other), one.max(other)]);
        for [near, far] in [[one, other], [other, one]].into_iter().filter(|_| is_new) {
            self.lists[near as usize].push(far);
            self.degrees[near as usize] += 1;
        }
        is_new
    }

    fn has(&self, one: u32, other: u32) -> bool {
        self.edges.contains(&[one.min(other), one.max(other)])
    }

    fn tidy(&mut self, vertex: u32) {
        self.lists[vertex as usize].retain(|&other| !self.is_gone[other as usize]);
    }

    /// The edges that its elimination would add.
    fn fill_in(&mut self, vertex: u32) -> u32 {
        self.tidy(vertex);
        let list = &self.lists[vertex as usize];
        (1..list.len())
            .map(|place| list[..place].iter().filter(|&&other| !self.has(list[place], other)).count() as u32)
            .sum()
    }

    /// Gives `added` each new edge, and returns the neighbours.
    fn eliminate(&mut self, vertex: u32, mut added: impl FnMut(&mut Self, [u32; 2])) -> Vec<u32> {
        self.tidy(vertex);
        let list = std::mem::take(&mut self.lists[vertex as usize]);
        self.is_gone[vertex as usize] = true;
        for (place, &one) in list.iter().enumerate() {
            self.degrees[one as usize] -= 1;
            for &other in &list[..place] {
                if self.join(one, other) {
                    added(self, [one, other]);
                }
            }
        }
        self.done.order.push(vertex);
        self.done.separators.push(list.iter().copied());
        list
    }
}

impl Elimination {
    /// Follows an order, until a vertex has more than `widest` neighbours.
    pub fn along(count: usize, edges: impl Iterator<Item = [u32; 2]>, order: &[u32], widest: usize) -> Self {
        let mut graph = Filled::new(count, edges);
        for &vertex in order {
            if graph.degrees[vertex as usize] as usize > widest {
                break;
            }
            graph.eliminate(vertex, |_, _| {});
        }
        graph.done
    }

    /// Takes the vertex that adds the fewest edges, until each that is left has more than `widest` neighbours.
    /// The least of `ranks` breaks a tie.
    pub fn by_fill_in(
        edges: impl Iterator<Item = [u32; 2]>,
        ranks: &[u32],
        widest: usize,
        control: &Control,
    ) -> Result<Self, Stopped> {
        let (mut graph, mut heap) = (Filled::new(ranks.len(), edges), BinaryHeap::new());
        let (mut keys, mut changed) = (vec![None; ranks.len()], (0..ranks.len() as u32).collect::<Vec<_>>());
        loop {
            control.check_at(graph.done.order.len() << 6 | 0x3F)?;
            changed.sort_unstable();
            changed.dedup();
            for vertex in changed.drain(..) {
                let degree = graph.degrees[vertex as usize];
                let key = (degree as usize <= widest)
                    .then(|| (graph.fill_in(vertex), degree, ranks[vertex as usize], vertex));
                if std::mem::replace(&mut keys[vertex as usize], key) != key {
                    heap.extend(key.map(Reverse));
                }
            }
            let mut current = std::iter::from_fn(|| heap.pop()).filter(|key| keys[key.0.3 as usize] == Some(key.0));
            let Some(Reverse((.., vertex))) = current.next() else { return Ok(graph.done) };
            keys[vertex as usize] = None;
            // A new edge saves one for each common neighbour of its ends.
            let neighbours = graph.eliminate(vertex, |graph, mut ends| {
                ends.sort_unstable_by_key(|&end| graph.degrees[end as usize]);
                if graph.degrees[ends[0] as usize] as usize <= 4 * widest {
                    graph.tidy(ends[0]);
                    changed.extend(graph.lists[ends[0] as usize].iter().filter(|&&other| graph.has(other, ends[1])));
                }
            });
            changed.extend(neighbours);
        }
    }

    /// A measure that grows about as the states of a dynamic program do.
    pub fn cost(&self) -> f64 {
        let states = |place: u32| self.separators.of(place).iter().fold(1.0, |states, _| 3.0 * states);
        (0..self.order.len() as u32).map(states).sum()
    }

    /// The most vertices in a bag, less one.
    pub fn width(&self) -> usize {
        (0..self.order.len() as u32).map(|place| self.separators.of(place).len()).max().unwrap_or(0)
    }
}
