//! Strongly connected components, by Tarjan's algorithm. The time is linear, and there is no recursion.

use super::adjacency::Adjacency;
use crate::options::{Control, Stopped};

/// Above every visiting number, so that a finished node lowers no one's.
const FINISHED: u32 = 1 << 31;

/// A number for each node, which those of one component share. It is 0 for a node that no root reaches.
pub(crate) fn strong_components<G: Adjacency>(
    graph: &G,
    node_count: usize,
    roots: impl Iterator<Item = u32>,
    control: &Control,
) -> Result<Vec<u32>, Stopped> {
    let mut low = vec![0u32; node_count];
    let mut unassigned: Vec<u32> = Vec::new();
    let mut stack: Vec<(u32, u32, G::Cursor)> = Vec::new();
    let mut visits = 0;
    for root in roots {
        let mut entering = (low[root as usize] == 0).then_some(root);
        loop {
            if let Some(node) = entering.take() {
                visits += 1;
                control.check_at(visits as usize)?;
                low[node as usize] = visits;
                unassigned.push(node);
                stack.push((node, visits, graph.cursor(node)));
            }
            let Some((node, number, cursor)) = stack.last_mut() else { break };
            let (node, number) = (*node, *number);
            match graph.next(node, cursor) {
                Some(other) if low[other as usize] == 0 => entering = Some(other),
                Some(other) => low[node as usize] = low[node as usize].min(low[other as usize]),
                None => {
                    stack.pop();
                    if low[node as usize] == number {
                        while let Some(member) = unassigned.pop() {
                            low[member as usize] = FINISHED | number;
                            if member == node {
                                break;
                            }
                        }
                    } else if let Some(&(parent, ..)) = stack.last() {
                        low[parent as usize] = low[parent as usize].min(low[node as usize]);
                    }
                }
            }
        }
    }
    Ok(low)
}
