//! The order in which the `bounded_sweep` takes the squares, and its frontier at each step.
//!
//! The squares of a border can choose almost freely, and pay for it only some lines further in. Line by line, the states would
//! multiply all along the first border before any is dropped. So the first lines are taken together, from one side to the other,
//! which on 12×12 makes a fifteenth of the states.

use super::move_graph::{HalfEdgeId, MoveGraph, Node};

/// The most nodes on the frontier, which is enough for a knight on 18×18.
pub(super) const SLOTS: usize = 52;
/// The lines that a knight's frontier has.
const LINES_OF_A_FRONTIER: i32 = 2;

/// A link to a node that is later in the order.
#[derive(Clone, Copy)]
pub(super) struct Link {
    /// The places of its half-edges at either node, and the other's slot.
    pub own: usize,
    pub theirs: usize,
    pub slot: usize,
    pub to: Node,
}

/// A node of the frontier after some step.
pub(super) struct Waiting {
    pub node: Node,
    pub slot: usize,
    /// Its half-edges to later nodes, and for those that are on the frontier their slots.
    pub open: u16,
    pub on_frontier: Vec<(u16, usize)>,
}

pub(super) struct Step {
    pub node: Node,
    pub slot: usize,
    pub links: Vec<Link>,
    pub frontier: Vec<Waiting>,
    /// Whether that has all the later nodes.
    pub sees_all: bool,
}

/// The line of a square, and its place along that.
pub(super) fn place(graph: &MoveGraph, node: Node, by_columns: bool) -> [i32; 2] {
    let square = graph.squares[node as usize];
    if by_columns { [square.column, square.row] } else { [square.row, square.column] }
}

/// The steps by rows or by columns, whichever is narrower, and whether it is by columns. `None` if both need too many slots.
pub(super) fn plan(graph: &MoveGraph) -> Option<(Vec<Step>, bool)> {
    let along = |by_columns: bool| {
        let (place, mut order) = (|node: &Node| place(graph, *node, by_columns), Vec::from_iter(graph.square_nodes()));
        let [lines, width] = [0, 1].map(|axis| order.iter().map(|node| place(node)[axis]).max().unwrap_or(0));
        // On a square board, these and their frontier are the first half.
        let first_lines = lines.min(width) / 2 - LINES_OF_A_FRONTIER;
        order.sort_by_key(|node| (place(node)[0].max(first_lines), place(node)[1]));
        Some((steps(graph, &order)?, by_columns))
    };
    let plans = [false, true].into_iter().filter_map(along);
    plans.min_by_key(|plan| plan.0.iter().map(|step| step.frontier.len()).sum::<usize>())
}

/// The steps of an order, unless it needs too many slots.
fn steps(graph: &MoveGraph, order: &[Node]) -> Option<Vec<Step>> {
    let (mut is_done, mut seats) = (vec![false; graph.node_count()], [None; SLOTS]);
    let seat = |seats: &mut [Option<Node>; SLOTS], node: Node| {
        let slot =
            seats.iter().position(|&each| each == Some(node)).or_else(|| seats.iter().position(Option::is_none))?;
        seats[slot] = Some(node);
        Some(slot)
    };
    let step = |(number, &node): (usize, &Node)| {
        is_done[node as usize] = true;
        let ahead = |node: Node| {
            graph.half_edges_from(node).enumerate().filter(|each| !is_done[graph.half_edge(each.1).to as usize])
        };
        let slot = seat(&mut seats, node)?;
        let link = |(own, half): (usize, HalfEdgeId)| {
            let (to, back) = (graph.half_edge(half).to, graph.half_edge(half).back);
            // The hub's half-edges are all alike.
            let theirs = if Some(to) == graph.hub { 0 } else { (back - graph.half_edges_from(to).start) as usize };
            Some(Link { own, theirs, slot: seat(&mut seats, to)?, to })
        };
        let links = ahead(node).map(link).collect::<Option<_>>()?;
        seats[slot] = None;
        let waiting = |(slot, node): (usize, Node)| {
            let own = || ahead(node).take_while(|_| Some(node) != graph.hub);
            let seated = |(place, half): (usize, HalfEdgeId)| {
                Some((1 << place, seats.iter().position(|&each| each == Some(graph.half_edge(half).to))?))
            };
            Waiting {
                node,
                slot,
                open: own().fold(0, |bits, each| bits | 1 << each.0),
                on_frontier: own().filter_map(seated).collect(),
            }
        };
        let frontier: Vec<Waiting> =
            seats.iter().enumerate().filter_map(|(slot, node)| Some((slot, (*node)?))).map(waiting).collect();
        Some(Step { node, slot, links, sees_all: frontier.len() + number + 1 == graph.node_count(), frontier })
    };
    order.iter().enumerate().map(step).collect()
}
