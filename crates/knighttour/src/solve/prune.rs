//! Deciding the edges that lie in no cover, or in every one.
//!
//! Point each chosen edge one way between the sides and each other edge the opposite way. Any two
//! covers differ by exchanges, and an exchange is a directed cycle, so an edge between two strong
//! components is in every cover or in none (Dulmage and Mendelsohn; Régin's filter).

use super::cover::Cover;
use crate::graph::{Conflict, Edges, Graph, Node, Scan};
use crate::model::Basis;
use crate::options::{Control, Stopped};

/// Drops the edges that lie in no cover, and propagates, which takes those that lie in all.
/// Returns whether the graph changed.
pub(super) fn prune<E: Edges>(
    graph: &mut Graph<E>,
    cover: &Cover,
    control: &Control,
) -> Result<Result<bool, Conflict>, Stopped> {
    let components = strong_components(graph, cover, control)?;
    let mut crossing = Vec::new();
    for node in graph.unfinished() {
        control.check_at(node as usize)?;
        let apart = |&other: &Node| node < other && components[node as usize] != components[other as usize];
        crossing.extend(graph.neighbours(node).filter(apart).map(|other| (node, other)));
    }
    if crossing.is_empty() {
        return Ok(Ok(false));
    }
    graph.basis = Basis::Pruned;
    graph.stages.prunings[usize::from(graph.is_split())] += 1;
    for &(node, other) in crossing.iter().filter(|&&(node, other)| !cover.joins(node, other)) {
        graph.drop_edge(node, other);
    }
    for (turn, &(node, other)) in crossing.iter().enumerate().filter(|&(_, &(node, other))| cover.joins(node, other)) {
        control.check_at(turn)?;
        if let Err(conflict) = graph.propagate() {
            return Ok(Err(conflict));
        }
        // An edge of every cover that propagation has not taken yet. If it has been dropped for
        // closing a loop there is no cover any more, which the next matching will show.
        graph.take(node, other);
    }
    Ok(graph.propagate().inspect(|()| graph.check_invariants()).map(|()| true))
}

/// Tarjan's algorithm without recursion. Nodes of one component get the same number.
pub(super) fn strong_components<E: Edges>(
    graph: &Graph<E>,
    cover: &Cover,
    control: &Control,
) -> Result<Vec<u32>, Stopped> {
    /// Above every visiting number, so that a finished node lowers no one's.
    const FINISHED: u32 = 1 << 31;
    let mut low = vec![0u32; graph.node_count()];
    let mut unassigned: Vec<Node> = Vec::new();
    let mut stack: Vec<(Node, u32, Scan<E>)> = Vec::new();
    let mut visits = 0;
    for root in graph.unfinished() {
        let mut entering = (low[root as usize] == 0).then_some(root);
        loop {
            if let Some(node) = entering.take() {
                visits += 1;
                control.check_at(visits as usize)?;
                low[node as usize] = visits;
                unassigned.push(node);
                stack.push((node, visits, graph.scan(node)));
            }
            let Some((node, number, scan)) = stack.last_mut() else { break };
            let (node, number) = (*node, *number);
            match scan.next(graph, node) {
                Some(other) if cover.joins(node, other) != graph.side(node) => {}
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
