//! The vertex order of a sweep, and the slots that the nodes of its frontier live in.
//!
//! The sweep takes the nodes one by one and decides all their links to later nodes. The *frontier*
//! is the later nodes that an earlier one could have reached.

use super::frontier::{Edge, MOST_SLOTS, Step};
use crate::graph::ResidualGraph;
use crate::graph::{Edges, Graph, Instance, Node};
use crate::model::Leaper;
use crate::options::{Control, Stopped};

/// Its steps are worked out as they are taken, since on a long board they would outweigh the states.
#[derive(Clone)]
pub(super) struct VertexOrder {
    pub residual: ResidualGraph,
    pub nodes: Vec<Node>,
    /// The most nodes on the frontier at once.
    pub width: usize,
}

pub(super) fn is_knight(instance: &Instance<'_>) -> bool {
    instance.problem.lone_leaper() == Some(Leaper::KNIGHT)
}

/// The width of an order, and a cost that grows about as its states do. `None` if it needs more than so many slots.
fn measure(residual: &ResidualGraph, nodes: &[Node], slots: usize) -> Option<(usize, f64)> {
    let (mut front, mut widest, mut cost) = (Front::new(residual, nodes, slots), 0, 0.0);
    for _ in nodes {
        front.next()?;
        let width = front.nodes().count();
        (widest, cost) = (widest.max(width), cost + (0..width).fold(1.0, |states, _| 4.0 * states));
    }
    Some((widest, cost))
}

impl VertexOrder {
    /// The cheapest of some orders, unless all need more than so many slots. The bridge is put before each.
    pub fn cheapest(residual: ResidualGraph, orders: Vec<Vec<Node>>, slots: usize) -> Option<Self> {
        let bridge = Some(residual.bridge()).filter(|&bridge| !residual.links(bridge).is_empty());
        let measured = orders.into_iter().filter_map(|order| {
            let nodes: Vec<Node> = bridge.into_iter().chain(order).collect();
            Some((measure(&residual, &nodes, slots)?, nodes))
        });
        let ((width, _), nodes) = measured.min_by(|one, other| one.0.1.total_cmp(&other.0.1))?;
        Some(Self { residual, nodes, width })
    }

    /// The orders that are worth measuring. Nothing beats lines for a knight on a rectangle.
    pub fn orders<E: Edges>(
        instance: &Instance<'_>,
        graph: &Graph<E>,
        slots: usize,
        control: &Control,
    ) -> Result<Vec<Vec<Node>>, Stopped> {
        match is_knight(instance) {
            true => Ok(vec![graph.by_lines(false, false), graph.by_lines(true, false)]),
            false => graph.sweep_orders(slots - 1, control),
        }
    }

    /// The cheapest way across an undirected graph, unless all are too wide.
    pub fn best<E: Edges>(
        instance: &Instance<'_>,
        graph: &Graph<E>,
        slots: usize,
        control: &Control,
    ) -> Result<Option<Self>, Stopped> {
        let orders = Self::orders(instance, graph, slots, control)?;
        let by_rows = orders[0].clone();
        Ok(Self::cheapest(ResidualGraph::new(instance, graph), orders, slots).map(|vertex_order| {
            let by_columns = !vertex_order.nodes.ends_with(&by_rows);
            vertex_order.in_pairs(instance, graph, by_columns, slots)
        }))
    }

    /// The same lines in the order that suits a knight, if this is one and there are slots enough.
    pub fn in_pairs<E: Edges>(self, instance: &Instance<'_>, graph: &Graph<E>, by_columns: bool, slots: usize) -> Self {
        let paired = || Self::cheapest(self.residual.clone(), vec![graph.by_lines(by_columns, true)], slots);
        is_knight(instance).then(paired).flatten().unwrap_or(self)
    }

    /// Before the first step and after each: about the logarithm, to base 2, of the patterns that the frontier can have.
    pub fn breadths(&self) -> Vec<f64> {
        let mut front = self.front();
        let after = std::iter::from_fn(|| front.next().map(|_| front.nodes().map(|seat| front.breadth(seat.1)).sum()));
        std::iter::once(0.0).chain(after).collect()
    }

    pub fn front(&self) -> Front<'_> {
        Front::new(&self.residual, &self.nodes, MOST_SLOTS)
    }
}

/// The sizes that layers of some breadths are likely to have, if the first has this one.
pub(super) fn foreseen(breadths: &[f64], size: f64) -> impl Iterator<Item = f64> + '_ {
    breadths.iter().map(move |breadth| size * (breadth - breadths[0]).exp2())
}

/// How far a sweep has got. It yields the steps, and ends early at one that finds no free slot.
#[derive(Clone)]
pub(super) struct Front<'a> {
    pub residual: &'a ResidualGraph,
    ahead: &'a [Node],
    done: Vec<bool>,
    /// How many of each node's links lead to nodes that are done.
    links_behind: Vec<u32>,
    slots: Vec<Option<Node>>,
}

impl<'a> Front<'a> {
    pub fn new(residual: &'a ResidualGraph, ahead: &'a [Node], slots: usize) -> Self {
        let nodes = residual.node_count();
        Self { residual, ahead, done: vec![false; nodes], links_behind: vec![0; nodes], slots: vec![None; slots] }
    }

    pub fn is_done(&self, node: Node) -> bool {
        self.done[node as usize]
    }

    /// The frontier, each node after its slot.
    pub fn nodes(&self) -> impl Iterator<Item = (u32, Node)> + '_ {
        (0..).zip(&self.slots).filter_map(|(slot, &node)| Some((slot, node?)))
    }

    pub fn slot_of(&self, node: Node) -> Option<u32> {
        self.slots.iter().position(|&slot| slot == Some(node)).map(|slot| slot as u32)
    }

    /// The forced links of a node that are still to come.
    pub fn ties_ahead(&self, node: Node) -> u64 {
        let forced = self.residual.links(node).iter().take_while(|link| link.forced);
        forced.filter(|link| !self.is_done(link.node)).count() as u64
    }

    fn breadth(&self, node: Node) -> f64 {
        let behind = self.links_behind[node as usize] as usize;
        let ahead = self.residual.links(node).len() - behind;
        [0.0, 1.0, 1.585, 1.9, 2.0][behind.min(ahead).min(4)]
    }

    pub fn seat(&mut self, node: Node) -> Option<u32> {
        let slot = self.slot_of(node).or_else(|| Some(self.slots.iter().position(Option::is_none)? as u32))?;
        self.slots[slot as usize] = Some(node);
        Some(slot)
    }
}

impl Iterator for Front<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let (&node, residual) = (self.ahead.split_off_first()?, self.residual);
        self.done[node as usize] = true;
        let mut step = Step { node, slot: self.seat(node)?, edges: Vec::new(), remaining: self.ahead.len() };
        residual.links(node).iter().for_each(|link| self.links_behind[link.node as usize] += 1);
        for &link in residual.links(node) {
            if !self.is_done(link.node) {
                let to_come = residual.links(link.node).len() as u64 - u64::from(self.links_behind[link.node as usize]);
                // A forced link and a free one to the same node are the last two of all, and both are taken.
                let twins = residual.links(node).iter().filter(|other| other.node == link.node).count() as u64 - 1;
                let (least, most) = (2u64.saturating_sub(to_come + twins), 2 - self.ties_ahead(link.node));
                step.edges.push(Edge { link, slot: self.seat(link.node)?, least, most });
            }
        }
        self.slots[step.slot as usize] = None;
        Some(step)
    }
}
