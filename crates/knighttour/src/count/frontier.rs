//! The order of a sweep, and the slots that the nodes of its frontier live in.
//!
//! The sweep takes the nodes one by one and decides all their edges to later nodes. The *frontier*
//! is the later nodes that an earlier one could have reached. A path of taken edges counts as one
//! forced edge between its ends, so that every node here needs exactly two edges.

use crate::graph::{Bits, Edges, Graph, Node, Premises};
use crate::model::{Leaper, Move, Square};
use crate::options::{Control, Stopped};
use crate::tuning::sweep::{STAGGER, WIDEST_STAGGERED};

/// Two bits for each slot: how many edges its node has so far.
pub(super) type Pattern = u64;
pub(super) const SLOTS: usize = 32;

/// The directions in which a tour may use an edge, seen from its earlier node.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Way {
    Both,
    Out,
    In,
    Neither,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    /// The later node, and its slot.
    pub node: Node,
    pub slot: u32,
    pub forced: bool,
    pub way: Way,
    /// After this step the later node needs to have so many edges, or it can never get just two.
    pub least: u64,
    pub most: u64,
}

#[derive(Debug)]
pub(super) struct Step {
    pub node: Node,
    pub slot: u32,
    pub edges: Vec<Edge>,
    /// The number of nodes after this one.
    pub remaining: usize,
    /// The number of nodes on the frontier after it.
    width: usize,
}

/// The order of a sweep. Its steps are worked out as they are taken, since on a long board they would outweigh the states.
pub(super) struct Course {
    nodes: Vec<Node>,
    pub width: usize,
    /// Grows about as the number of states does.
    cost: f64,
}

fn way<E: Edges>(premises: &Premises<'_>, graph: &Graph<E>, path: impl Iterator<Item = Node>) -> Way {
    if !premises.direction.matters {
        return Way::Both;
    }
    let permits = |from: Node, to: Node| match (graph.is_hub(from), graph.is_hub(to)) {
        (false, false) => premises.permits(Move::new(graph.square(from), graph.square(to))),
        // The tour goes from its end to the second hub, to the first, to its start.
        (true, true) => from > to || !premises.problem.has_fixed_end(),
        _ => true,
    };
    let nodes: Vec<Node> = path.collect();
    match (
        nodes.windows(2).all(|pair| permits(pair[0], pair[1])),
        nodes.windows(2).all(|pair| permits(pair[1], pair[0])),
    ) {
        (true, true) => Way::Both,
        (true, false) => Way::Out,
        (false, true) => Way::In,
        (false, false) => Way::Neither,
    }
}

/// The nodes by rows or by columns, with one side of the graph `stagger` half lines behind the other. The hubs come last.
fn by_lines<E: Edges>(graph: &Graph<E>, by_columns: bool, stagger: i32) -> Vec<Node> {
    let mut nodes: Vec<Node> = graph.unfinished().collect();
    let line = |square: Square| if by_columns { square.column } else { square.row };
    nodes.sort_by_key(|&node| match graph.is_hub(node) {
        true => i32::MAX,
        false => 2 * line(graph.square(node)) + stagger * i32::from(graph.side(node)),
    });
    nodes
}

/// The cheapest sweep of an undirected graph, unless all are too wide. Nothing beats lines for a knight on a rectangle.
pub(super) fn best_order<E: Edges>(
    premises: &Premises<'_>,
    graph: &Graph<E>,
    control: &Control,
) -> Result<Option<Course>, Stopped> {
    let measured = |nodes: Vec<Node>| {
        let course = Course { nodes, width: 0, cost: 0.0 };
        let (width, cost) = course.steps(premises, graph).try_fold((0, 0.0), |(widest, cost), step| {
            step.map(|step| (step.width.max(widest), cost + 4f64.powi(step.width as i32)))
        })?;
        Some(Course { width, cost, ..course })
    };
    let both_ways = [false, true]
        .into_iter()
        .filter_map(|by_columns| Some((by_columns, measured(by_lines(graph, by_columns, 0))?)));
    let level = both_ways.min_by(|one, other| one.1.cost.total_cmp(&other.1.cost));
    if premises.problem.movement.lone_leaper() == Some(Leaper::KNIGHT) {
        return Ok(level.map(|(by_columns, level)| match level.width <= WIDEST_STAGGERED {
            true => measured(by_lines(graph, by_columns, STAGGER)).unwrap_or(level),
            false => level,
        }));
    }
    let others = graph.narrow_order(SLOTS - 1, control)?.and_then(measured);
    Ok(level.map(|level| level.1).into_iter().chain(others).min_by(|one, other| one.cost.total_cmp(&other.cost)))
}

impl Course {
    /// Each step, or `None` for one that needs more slots than there are.
    pub fn steps<E: Edges>(&self, premises: &Premises<'_>, graph: &Graph<E>) -> impl Iterator<Item = Option<Step>> {
        let mut done = vec![false; graph.node_count()];
        let mut free_edges_used = vec![0u32; graph.node_count()];
        let mut slots = [None; SLOTS];
        (0..self.nodes.len()).rev().zip(&self.nodes).map(move |(remaining, &node)| {
            let mut slot_of = |node: Node| {
                let slot = slots
                    .iter()
                    .position(|&slot| slot == Some(node))
                    .or_else(|| slots.iter().position(Option::is_none))?;
                slots[slot] = Some(node);
                Some(slot as u32)
            };
            done[node as usize] = true;
            let mut step = Step { node, slot: slot_of(node)?, edges: Vec::new(), remaining, width: 0 };
            let tie = std::iter::once((graph.far_end(node), true));
            for (other, forced) in tie
                .chain(graph.neighbours(node).map(|other| (other, false)))
                .filter(|&(other, _)| !done[other as usize])
            {
                free_edges_used[other as usize] += u32::from(!forced);
                let tie_to_come = u64::from(graph.need(other) == 1 && !done[graph.far_end(other) as usize]);
                let to_come = (graph.degree(other) - free_edges_used[other as usize] as usize) as u64 + tie_to_come;
                let way = if forced {
                    way(premises, graph, graph.path_from(node))
                } else {
                    way(premises, graph, [node, other].into_iter())
                };
                step.edges.push(Edge {
                    node: other,
                    slot: slot_of(other)?,
                    forced,
                    way,
                    least: 2u64.saturating_sub(to_come),
                    most: 2 - tie_to_come,
                });
            }
            slots[step.slot as usize] = None;
            Some(Step { width: slots.iter().flatten().count(), ..step })
        })
    }
}

#[inline]
pub(super) fn degree(pattern: Pattern, slot: u32) -> u64 {
    pattern >> (2 * slot) & 3
}

/// A bit for each slot whose node is the end of a path.
#[inline]
pub(super) fn ends(pattern: Pattern) -> Pattern {
    pattern & 0x5555_5555_5555_5555
}

/// One way to finish a step's node: the places in `Step::edges` of the edges that it takes.
pub(super) type Choice = [Option<u8>; 2];

impl Step {
    /// The bits of a pattern that this step reads or changes.
    pub fn footprint(&self) -> Pattern {
        self.edges.iter().fold(3 << (2 * self.slot), |bits, edge| bits | 3 << (2 * edge.slot))
    }

    /// Gives `found` each choice of edges that a pattern allows, with the pattern that it leads to.
    #[inline]
    pub fn for_each_choice(&self, pattern: Pattern, mut found: impl FnMut(Choice, Pattern)) {
        let (mut may_take, mut must_take) = (0u32, 0u32);
        for (place, edge) in self.edges.iter().enumerate() {
            let fits = |degree: u64| (edge.least <= degree) & (degree <= edge.most);
            let degree = degree(pattern, edge.slot);
            may_take |= u32::from(fits(degree + 1) & (edge.way != Way::Neither)) << place;
            must_take |= u32::from(!fits(degree) | edge.forced) << place;
        }
        let finished = pattern & !(3 << (2 * self.slot));
        let added = |place: u32| 1 << (2 * self.edges[place as usize].slot);
        let (wanted, mut firsts) = (2 - degree(pattern, self.slot), Bits(may_take));
        if wanted == 0 && must_take == 0 {
            found([None, None], finished);
        }
        while wanted > 0
            && let Some(first) = firsts.next()
        {
            let still_due = must_take & !(1 << first);
            if wanted == 1 && still_due == 0 {
                found([Some(first as u8), None], finished + added(first));
            }
            for second in firsts.filter(|&second| wanted == 2 && still_due & !(1 << second) == 0) {
                found([Some(first as u8), Some(second as u8)], finished + added(first) + added(second));
            }
        }
    }
}
