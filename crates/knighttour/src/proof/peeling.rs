//! Why pruning may decide an edge: one sum for each strong component.
//!
//! Within a component the two sides give each other all the edges that they need. So once the edges that point out
//! of it are as in the cover, so are those that point in, and the other way round. The components are peeled off
//! their acyclic graph from either end, the smallest first, so that the largest is never summed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::graph::{Edges, Graph, Node};
use crate::options::{Control, Stopped};
use crate::solve::cover::cycle_cover::Cover;
use crate::solve::refute::dulmage_mendelsohn::residual_components;

/// Nodes whose one side needs all that the other can give.
pub(super) struct Tight {
    pub nodes: Vec<Node>,
    pub needy: bool,
    /// The edges that are taken or dropped for that.
    pub settles: Vec<([Node; 2], bool)>,
}

/// Each needs only what the earlier ones settle.
pub(super) fn peel<E: Edges>(graph: &Graph<E>, cover: &Cover, control: &Control) -> Result<Vec<Tight>, Stopped> {
    let mut numbers = residual_components(graph, cover, control)?;
    let mut nodes: Vec<Node> = graph.unfinished().collect();
    nodes.sort_by_key(|&node| numbers[node as usize]);
    let components: Vec<&[Node]> =
        nodes.chunk_by(|&one, &other| numbers[one as usize] == numbers[other as usize]).collect();
    for (number, members) in (0..).zip(&components) {
        for &node in *members {
            numbers[node as usize] = number;
        }
    }
    let component = |node: Node| numbers[node as usize] as usize;
    let crossing = |own: usize| {
        let edges = components[own].iter().flat_map(|&node| graph.neighbours(node).map(move |other| [node, other]));
        edges.filter(move |edge| component(edge[1]) != own)
    };
    let points_out = |[node, other]: [Node; 2]| cover.joins(node, other) == graph.side(node);
    // The unsettled edges that point into each component, and out of it.
    let mut open = vec![[0usize; 2]; components.len()];
    for (own, counts) in open.iter_mut().enumerate() {
        control.check_at(own)?;
        crossing(own).for_each(|edge| counts[usize::from(points_out(edge))] += 1);
    }
    let rank = |own: usize| Reverse((components[own].len(), own));
    let mut ready: BinaryHeap<_> = (0..open.len()).filter(|&own| open[own].contains(&0)).map(rank).collect();
    let (mut peeled, mut tights) = (vec![false; open.len()], Vec::new());
    while let Some(Reverse((_, own))) = ready.pop() {
        control.check_at(tights.len())?;
        if std::mem::replace(&mut peeled[own], true) || open[own] == [0; 2] {
            continue;
        }
        let mut settles = Vec::new();
        for edge in crossing(own).filter(|edge| !peeled[component(edge[1])]) {
            let count = &mut open[component(edge[1])][usize::from(!points_out(edge))];
            *count -= 1;
            ready.extend((*count == 0).then(|| rank(component(edge[1]))));
            settles.push((edge, cover.joins(edge[0], edge[1])));
        }
        tights.push(Tight { nodes: components[own].into(), needy: open[own][1] > 0, settles });
    }
    Ok(tights)
}
