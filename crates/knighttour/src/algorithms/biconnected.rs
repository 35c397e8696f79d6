//! Biconnected components (blocks) and cut vertices, by the lowpoint search of Hopcroft and Tarjan.
//!
//! A subtree of a depth-first search hangs on its parent alone if no edge leads from it to an earlier node. Its nodes
//! and that parent, less the smaller subtrees of this kind inside it, are one block. The time is linear, and there is no
//! recursion.

use super::adjacency::Adjacency;
use crate::options::{Control, Stopped};

pub(crate) struct LowpointSearch {
    /// A node's place in `visited`, from 1; or 0.
    numbers: Vec<u32>,
    /// In the order of their visits, so that a subtree is a range.
    pub visited: Vec<u32>,
}

struct Frame<Cursor> {
    node: u32,
    /// The lowest number that the subtree has an edge to.
    low: u32,
    untried: Cursor,
}

impl LowpointSearch {
    pub fn new(node_count: usize) -> Self {
        Self { numbers: vec![0; node_count], visited: Vec::new() }
    }

    pub fn has_visited(&self, node: u32) -> bool {
        self.numbers[node as usize] > 0
    }

    /// Visits the connected component of a node that has not been visited. For each subtree that hangs on its parent
    /// alone, inner ones first, `on_block` gets that parent, the nodes visited so far, and the place where the subtree
    /// begins among them. It runs to their end. Every subtree of the root is reported, cut vertex or not.
    pub fn run<G: Adjacency>(
        &mut self,
        graph: &G,
        root: u32,
        control: &Control,
        mut on_block: impl FnMut(u32, &[u32], usize),
    ) -> Result<(), Stopped> {
        let (numbers, visited) = (&mut self.numbers, &mut self.visited);
        let mut stack: Vec<Frame<G::Cursor>> = Vec::new();
        let mut entering = Some(root);
        loop {
            if let Some(node) = entering.take() {
                visited.push(node);
                control.check_at(visited.len())?;
                numbers[node as usize] = visited.len() as u32;
                stack.push(Frame { node, low: visited.len() as u32, untried: graph.cursor(node) });
            }
            let Some(frame) = stack.last_mut() else { return Ok(()) };
            match graph.next(frame.node, &mut frame.untried) {
                Some(other) if numbers[other as usize] == 0 => entering = Some(other),
                Some(other) => frame.low = frame.low.min(numbers[other as usize]),
                None => {
                    let (first, low) = (numbers[frame.node as usize] as usize - 1, frame.low);
                    stack.pop();
                    let Some(parent) = stack.last_mut() else { return Ok(()) };
                    parent.low = parent.low.min(low);
                    if low >= numbers[parent.node as usize] {
                        on_block(parent.node, visited, first);
                    }
                }
            }
        }
    }
}
