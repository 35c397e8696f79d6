//! Contradictions among nodes, restated in terms of squares.

use super::{Conflict, Edges, Graph, NO_NODE, Node};
use crate::model::{Cause, Passage, Provenance, Reason, Square};

impl<E: Edges> Graph<E> {
    pub fn explain(&self, conflict: Conflict) -> Reason {
        let (Conflict::DeadEnd(node) | Conflict::Loop(node)) = conflict;
        let cause = match conflict {
            Conflict::DeadEnd(node) if self.is_hub(node) => Cause::NoEnd { basis: self.basis },
            Conflict::DeadEnd(node) => {
                let square = self.square(node);
                let mut neighbours = self.squares_of(self.neighbours(node).chain(self.partners(node)));
                neighbours.retain(|&other| other != square);
                Cause::DeadEnd { square, passage: self.passage(node), neighbours, basis: self.basis }
            }
            Conflict::Loop(node) => {
                // A path is listed in its direction of travel, which in a split graph starts at an entry.
                let first = if self.is_split() && !self.side(node) { self.far_end(node) } else { node };
                let mut nodes: Vec<Node> = self.path_from(first).collect();
                let hub = nodes.iter().position(|&node| self.is_hub(node));
                nodes.rotate_left(hub.unwrap_or(0));
                let mut squares: Vec<Square> =
                    nodes.iter().filter(|&&node| !self.is_hub(node)).map(|&node| self.square(node)).collect();
                squares.dedup();
                match squares[..] {
                    [square] => {
                        Cause::DeadEnd { square, passage: Passage::Either, neighbours: Vec::new(), basis: self.basis }
                    }
                    _ => Cause::Loop { squares, total: self.squares, through_ends: hub.is_some(), basis: self.basis },
                }
            }
        };
        self.refutation(cause, &[node])
    }

    /// A reason that holds in the graph as it now stands.
    pub fn refutation(&self, cause: Cause, at_fault: &[Node]) -> Reason {
        Reason::from(cause).with(Provenance { stages: self.stages, nodes: at_fault.into(), deductions: Vec::new() })
    }

    /// A node with fewer free edges than it needs.
    pub fn dead_end(&self) -> Option<Reason> {
        self.unfinished()
            .find(|&node| self.degree(node) < self.need(node))
            .map(|node| self.explain(Conflict::DeadEnd(node)))
    }

    /// Which of its square's moves a node stands for.
    pub fn passage(&self, node: Node) -> Passage {
        match (self.is_split(), self.side(node)) {
            (false, _) => Passage::Either,
            (true, true) => Passage::Entry,
            (true, false) => Passage::Exit,
        }
    }

    /// The distinct squares of some nodes, row by row.
    pub fn squares_of(&self, nodes: impl IntoIterator<Item = Node>) -> Vec<Square> {
        let mut squares: Vec<Square> =
            nodes.into_iter().filter(|&node| !self.is_hub(node)).map(|node| self.square(node)).collect();
        squares.sort_unstable();
        squares.dedup();
        squares
    }

    /// The nodes of a path of taken edges, from one of its ends.
    pub fn path_from(&self, end: Node) -> impl Iterator<Item = Node> + '_ {
        let step = |&(previous, node): &(Node, Node)| {
            self.partners(node).find(|&next| next != previous).map(|next| (node, next))
        };
        std::iter::successors(Some((NO_NODE, end)), step).map(|(_, node)| node)
    }
}
