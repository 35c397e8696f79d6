//! The record of a breadth-first search, which costs nothing to clear.

type Node = u32;

/// Visits in the order they were made, and the way from a node to its visit.
pub(crate) struct BfsForest<T> {
    /// May be stale: a slot counts only if its visit points back at the node.
    slots: Vec<u32>,
    pub visits: Vec<(Node, T)>,
}

impl<T: Copy> BfsForest<T> {
    pub fn new(node_count: usize) -> Self {
        Self { slots: vec![0; node_count], visits: Vec::new() }
    }

    #[inline]
    pub fn find(&self, node: Node) -> Option<usize> {
        let slot = self.slots[node as usize] as usize;
        self.visits.get(slot).is_some_and(|visit| visit.0 == node).then_some(slot)
    }

    /// Panics unless each node was visited once and leads to its visit. Only a build with debug assertions looks.
    pub fn check_invariants(&self) {
        debug_assert!(self.visits.iter().enumerate().all(|(place, visit)| self.find(visit.0) == Some(place)));
    }

    /// Records a node that has not been visited, and returns its place.
    #[inline]
    pub fn push(&mut self, node: Node, visit: T) -> usize {
        debug_assert!(self.find(node).is_none());
        let slot = self.visits.len();
        self.slots[node as usize] = slot as u32;
        self.visits.push((node, visit));
        slot
    }
}
