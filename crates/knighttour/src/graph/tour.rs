//! From a cycle through all nodes back to a tour.

use super::{Edges, Graph, NO_NODE, Node};
use crate::model::Tour;
use crate::options::{Control, Stopped};

impl<E: Edges> Graph<E> {
    #[inline]
    fn wrap(&self, indices: Vec<u32>) -> Tour {
        Tour { board: self.board, closed: !self.open, indices, names: self.names.clone() }
    }

    /// The tour of a cover that is one cycle. An open tour runs from the first hub to the second.
    pub fn tour(&self, links: &[[Node; 2]], control: &Control) -> Result<Tour, Stopped> {
        let mut indices = Vec::with_capacity(self.squares as usize);
        let present = |&node: &Node| self.is_present(node);
        let first = (0..if self.open { 0 } else { self.first_hub }).find(present).unwrap_or(self.first_hub);
        self.circuits(links, control.threads).follow(first, control, |node| {
            if !self.is_hub(node) {
                indices.push(node >> self.split);
            }
        })?;
        Ok(self.wrap(indices))
    }

    /// Lists what each node is tied or joined to, with [`NO_NODE`] first for each edge that it needs.
    pub fn taken_links(&self, links: &mut Vec<[Node; 2]>) {
        links.clear();
        links.extend((0..self.node_count() as Node).map(|node| {
            let is_on_the_way = if self.is_hub(node) { self.open } else { self.is_present(node) };
            let mut partners = self.partners(node).filter(|_| is_on_the_way);
            let last = partners.next().unwrap_or(NO_NODE);
            [partners.next().unwrap_or(NO_NODE), last]
        }));
    }

    /// As [`Self::tour`] with nothing to set up, from both neighbours of every node. If they make several cycles, it
    /// has only the squares of the first.
    #[inline]
    pub fn short_tour(&self, links: &[[Node; 2]]) -> Tour {
        let first = if self.open {
            self.first_hub
        } else {
            links.iter().position(|pair| pair[1] != NO_NODE).unwrap_or(0) as Node
        };
        let [one, other] = links[first as usize];
        let mut previous = match (self.open, self.split) {
            (true, _) => first + 1,
            (false, 1) => first ^ 1,
            (false, _) => one.max(other),
        };
        let (mut indices, mut node) = (Vec::with_capacity(self.squares as usize), first);
        loop {
            if node < self.first_hub && node & self.split == 0 {
                indices.push(node >> self.split);
            }
            let [one, other] = links[node as usize];
            (previous, node) = (node, one ^ other ^ previous);
            if node == first {
                return self.wrap(indices);
            }
        }
    }

    /// The tour of a graph that is complete.
    pub fn completed_tour(&self, control: &Control) -> Result<Tour, Stopped> {
        self.tour(&vec![[0; 2]; self.node_count()], control)
    }

    /// Each node's two neighbours in a tour that [`Self::tour`] gave.
    pub fn links(&self, tour: &Tour) -> Vec<[Node; 2]> {
        let hub = |which: Node| self.open.then_some(self.first_hub + which);
        let visited = tour
            .indices
            .iter()
            .flat_map(|&index| (0..=self.split).rev().map(move |entry| (index << self.split) + entry));
        let nodes: Vec<Node> = hub(0).into_iter().chain(visited).chain(hub(1)).collect();
        let mut links = vec![[NO_NODE; 2]; self.node_count()];
        for (&node, &next) in nodes.iter().zip(nodes.iter().cycle().skip(1)) {
            (links[node as usize][0], links[next as usize][1]) = (next, node);
        }
        links
    }
}
