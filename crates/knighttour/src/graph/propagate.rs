//! Taking and dropping edges, and what follows from it.
//!
//! Three rules run to a fixed point. A node with as many free edges as it needs takes them all.
//! A node that needs none drops the rest. The edge between the two ends of a path is dropped,
//! unless that path is the only one, because it would close a short cycle.

use super::{Change, Edges, Graph, Node, Set};

/// Why propagation failed.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Conflict {
    /// The node has fewer free edges than it needs.
    DeadEnd(Node),
    /// The path that ends at this node can only close on itself.
    Loop(Node),
}

impl Conflict {
    pub fn node(self) -> Node {
        let (Self::DeadEnd(node) | Self::Loop(node)) = self;
        node
    }
}

/// A state to come back to with [`Graph::undo`].
#[derive(Clone, Copy)]
pub(crate) struct Mark(pub(super) usize);

impl<E: Edges> Graph<E> {
    /// Takes the free edge between two nodes. It must not close a short cycle, and no free edge
    /// does after [`Self::propagate`].
    pub fn take(&mut self, one: Node, other: Node) {
        let node = one.min(other);
        if let Some(slot) = self.free_slot(node, one.max(other)) {
            self.take_slot(node, slot);
        }
    }

    /// Rules out the edge between two nodes, if it is free.
    pub fn drop_edge(&mut self, one: Node, other: Node) {
        let node = one.min(other);
        if let Some(slot) = self.free_slot(node, one.max(other)) {
            self.drop_slot(node, slot);
        }
    }

    /// Applies the rules to all that has changed.
    pub fn propagate(&mut self) -> Result<(), Conflict> {
        while let Some(node) = self.pending.pop() {
            self.examine(node)?;
        }
        Ok(())
    }

    /// From the first mark on, changes are recorded.
    pub fn mark(&mut self) -> Mark {
        Mark(self.trail.get_or_insert_default().len())
    }

    /// Hands over each edge that has been taken (`true`) or dropped since the first mark, in order. They cannot be
    /// undone after that.
    pub fn drain_decisions(&mut self) -> impl Iterator<Item = ([Node; 2], bool)> + '_ {
        let (mut changes, edges) = (self.trail.get_or_insert_default().drain(..).peekable(), &self.edges);
        std::iter::from_fn(move || {
            let (Change::Dropped { node, slot } | Change::Taken { node, slot, .. }) = changes.next()?;
            // An edge stops being free just before it is taken.
            let is_taken = changes.next_if(|change| matches!(change, Change::Taken { .. })).is_some();
            Some(([node, edges.target(node, slot)], is_taken))
        })
    }

    /// A copy of the present state that records nothing.
    pub fn snapshot(&mut self) -> Self {
        let trail = self.trail.take();
        let copy = self.clone();
        self.trail = trail;
        copy
    }

    pub fn undo(&mut self, mark: Mark) {
        self.pending.clear();
        let mut trail = self.trail.take().unwrap_or_default();
        for change in trail.drain(mark.0..).rev() {
            match change {
                Change::Dropped { node, slot } => {
                    self.toggle_free(node, slot, 1);
                }
                Change::Taken { node, slot, ends } => {
                    let other = self.toggle_taken(node, slot);
                    for (near, far) in [node, other].into_iter().zip(ends) {
                        self.need[near as usize] += 1;
                        self.far_end[near as usize] = far;
                        self.far_end[far as usize] = near;
                    }
                    self.paths += 1;
                }
            }
        }
        self.trail = Some(trail);
    }

    #[inline]
    pub(super) fn examine(&mut self, node: Node) -> Result<(), Conflict> {
        let need = self.need(node);
        if need == 0 {
            return Ok(());
        }
        let far = self.far_end(node);
        if need == 1 && self.paths > 1 && self.adjacent(node, far) {
            if self.degree(node) == 1 || self.degree(far) == 1 {
                return Err(Conflict::Loop(node));
            }
            self.drop_edge(node, far);
        }
        let degree = self.degree(node);
        if degree < need {
            return Err(Conflict::DeadEnd(node));
        }
        if degree == need
            && let Some(other) = self.scan(node).next(self, node)
        {
            self.take(node, other);
        }
        Ok(())
    }

    #[inline]
    fn take_slot(&mut self, node: Node, slot: u32) {
        self.toggle_free(node, slot, -1);
        let (other, ends) = (self.edges.target(node, slot), self.join(node, slot));
        if let Some(trail) = &mut self.trail {
            trail.extend([Change::Dropped { node, slot }, Change::Taken { node, slot, ends }]);
        }
        self.pending.extend(ends);
        for near in [node, other] {
            if self.need(near) == 0 {
                self.drop_all(near);
            }
        }
    }

    /// Takes an edge that is not free any more, and returns the ends of the path that it makes.
    #[inline]
    pub(super) fn join(&mut self, node: Node, slot: u32) -> [Node; 2] {
        let other = self.toggle_taken(node, slot);
        let ends = [self.far_end(node), self.far_end(other)];
        self.far_end[ends[0] as usize] = ends[1];
        self.far_end[ends[1] as usize] = ends[0];
        self.paths -= 1;
        self.need[node as usize] -= 1;
        self.need[other as usize] -= 1;
        ends
    }

    #[inline]
    fn drop_all(&mut self, node: Node) {
        if self.is_hub(node) {
            for other in self.neighbours(node).collect::<Vec<Node>>() {
                self.drop_edge(other, node);
            }
        }
        let mut cursor = self.edges.cursor(Set::Free, node);
        while let Some(slot) = self.edges.advance(Set::Free, &mut cursor) {
            self.drop_slot(node, slot);
        }
    }

    #[inline]
    fn drop_slot(&mut self, node: Node, slot: u32) {
        let other = self.toggle_free(node, slot, -1);
        if let Some(trail) = &mut self.trail {
            trail.push(Change::Dropped { node, slot });
        }
        for near in [node, other] {
            let need = self.need(near);
            if need > 0 && self.degree(near) <= need {
                self.pending.push(near);
            }
        }
    }

    /// Frees an edge or rules it out, and returns its other end.
    #[inline]
    fn toggle_free(&mut self, node: Node, slot: u32, degree_change: isize) -> Node {
        if let Some(which) = E::hub_of(slot) {
            self.hubs[which].degree = self.hubs[which].degree.wrapping_add_signed(degree_change);
        }
        self.edges.flip(Set::Free, node, slot)
    }

    #[inline]
    fn toggle_taken(&mut self, node: Node, slot: u32) -> Node {
        if let Some(which) = E::hub_of(slot) {
            self.hubs[which].taken = self.hubs[which].taken.xor(Some(node));
        }
        self.edges.flip(Set::Taken, node, slot)
    }
}
