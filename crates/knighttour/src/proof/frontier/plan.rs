//! The sweeps of a proof, from a tree decomposition of the places.
//!
//! A sweep follows a heavy path of the tree. It decides the moves of small side trees itself, and takes each large one
//! as a single step, whose choices are the last states of a sweep of its own.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::decompose::{Multigraph, narrowest};
use crate::graph::{Edges, Graph, Node};
use crate::model::Motion;
use crate::options::{Control, Stopped};
use crate::proof::history::History;
use crate::proof::rules::{OUTSIDE, Place, Variable};

/// No sweep of a wider frontier has few enough states.
const WIDEST: usize = 25;
/// A side tree with more places gets a sweep of its own.
const LARGEST_INLINED: usize = 12;

#[derive(Clone, Copy)]
pub(super) enum Step {
    Move([Place; 2]),
    /// An earlier sweep.
    Branch(usize),
}

pub(super) struct Plan {
    pub steps: Vec<Step>,
    /// If the moves are those of one edge and its images: for each, a bit for each of its [`images`].
    pub orbit: Option<Vec<u8>>,
}

fn image(motion: &Motion, place: Place) -> Place {
    if place == OUTSIDE { place } else { motion.of(place) }
}

/// A tour that makes the move makes one of these.
pub(super) fn images(motions: &[Motion], [from, to]: [Place; 2]) -> impl Iterator<Item = [Place; 2]> + '_ {
    motions
        .iter()
        .map(move |motion| if motion.reverses { [to, from] } else { [from, to] }.map(|place| image(motion, place)))
}

/// The moves that a tour may still make between two places.
pub(super) fn moves_between<E: Edges>(history: &History<'_, E>, [one, other]: [Place; 2]) -> Vec<[Place; 2]> {
    let is_possible =
        |&[from, to]: &[Place; 2]| history.rules.allows(from, to) && history.is_possible(Variable::Move(from, to));
    [[one, other], [other, one]].into_iter().filter(is_possible).collect()
}

/// Each sweep comes after its branches, and otherwise the narrower first. Where the graph is too wide they leave that
/// part out. `graph` is undirected.
pub(super) fn plans<E: Edges>(
    history: &History<'_, E>,
    graph: &Graph<E>,
    motions: &[Motion],
    control: &Control,
) -> Result<Vec<Plan>, Stopped> {
    let rules = history.rules;
    let places: Vec<Place> = rules.squares().chain(rules.problem.open.then_some(OUTSIDE)).collect();
    // A place and its images are one vertex.
    let orbit = |edge: [Place; 2]| {
        let next = |edge: &[Place; 2]| motions.first().map(|motion| edge.map(|place| image(motion, place)));
        let mut edges: Vec<_> = std::iter::successors(Some(edge), next)
            .take(4)
            .map(|[one, other]| [one.min(other), one.max(other)])
            .collect();
        edges.sort_unstable();
        edges.dedup();
        edges
    };
    let first_of = |place: Place| orbit([place; 2])[0][0];
    let firsts: Vec<Place> = places.iter().copied().filter(|&place| first_of(place) == place).collect();
    let vertex = |place: Place| firsts.partition_point(|&first| first < first_of(place)) as u32;

    let (mut quotient, mut orbits) =
        (Multigraph { vertex_count: firsts.len(), links: Vec::new() }, FxHashMap::<u32, Vec<_>>::default());
    let mut seen = FxHashSet::default();
    for &place in &places {
        control.check_at(place as usize)?;
        for edge in rules.neighbours(place).into_iter().map(|other| [place, other]) {
            if !moves_between(history, edge).is_empty() && seen.insert(orbit(edge)[0]) {
                let ends = edge.map(vertex);
                quotient.add(ends, false);
                ends.into_iter().for_each(|end| orbits.entry(end).or_default().push(orbit(edge)));
            }
        }
    }
    let order = |nodes: Vec<Node>| {
        let all = nodes.into_iter().flat_map(|node| graph.path_from(node)).map(|node| rules.place_of(graph, node));
        let mut seen = FxHashSet::default();
        all.filter(|&place| place != OUTSIDE)
            .chain(places.iter().copied())
            .map(vertex)
            .filter(|&vertex| seen.insert(vertex))
            .collect()
    };
    let orders: Vec<Vec<u32>> = graph.sweep_orders(WIDEST, control)?.into_iter().map(order).collect();
    let elimination = narrowest(&quotient, &orders, WIDEST, control)?;

    // For each vertex, the trees that wait for it, each with its number of places and its width.
    let mut waiting = FxHashMap::<u32, Vec<(usize, usize, Vec<Step>)>>::default();
    let (mut plans, mut roots, mut is_decided) = (Vec::new(), Vec::new(), FxHashSet::default());
    let ranks: FxHashMap<u32, usize> = elimination.order.iter().copied().zip(0..).collect();
    for (rank, vertex) in (0..).zip(&elimination.order) {
        let mut children = waiting.remove(vertex).unwrap_or_default();
        children.sort_by_key(|child| child.0);
        let (mut size, mut width, mut steps) = children.pop().unwrap_or_default();
        for child in children.into_iter().rev() {
            (size, width) = (size + child.0, width.max(child.1));
            if child.0 <= LARGEST_INLINED {
                steps.extend(child.2);
            } else {
                steps.push(Step::Branch(plans.len()));
                plans.push((child.1, Plan { steps: child.2, orbit: None }));
            }
        }
        for edges in orbits.remove(vertex).into_iter().flatten().filter(|edges| is_decided.insert(edges[0])) {
            let is_edge = |edge: &&[Place; 2]| rules.neighbours(edge[0]).contains(&edge[1]);
            let moves: Vec<_> = edges.iter().filter(is_edge).flat_map(|&edge| moves_between(history, edge)).collect();
            let own = moves.iter().copied().map(Step::Move);
            if edges.len() == 1 {
                steps.extend(own);
            } else {
                steps.push(Step::Branch(plans.len()));
                let bit = |image| moves.iter().position(|&each| each == image).map_or(0, |place| 1 << place);
                let bits = moves.iter().map(|&each| images(motions, each).fold(0, |bits, image| bits | bit(image)));
                plans.push((0, Plan { steps: own.collect(), orbit: Some(bits.collect()) }));
            }
        }
        let separator = elimination.separators.of(rank);
        let tree = (size + 1, width.max(separator.len()), steps);
        match separator.iter().filter_map(|other| ranks.get(other)).min() {
            Some(&parent) => waiting.entry(elimination.order[parent]).or_default().push(tree),
            None => roots.push((tree.1, Plan { steps: tree.2, orbit: None })),
        }
    }
    plans.extend(roots);
    Ok(narrowest_first(plans))
}

/// No branch is wider than its sweep, so it stays before it.
fn narrowest_first(plans: Vec<(usize, Plan)>) -> Vec<Plan> {
    let mut plans: Vec<(usize, (usize, Plan))> = plans.into_iter().enumerate().collect();
    plans.sort_by_key(|plan| plan.1.0);
    let numbers: FxHashMap<usize, usize> = plans.iter().map(|plan| plan.0).zip(0..).collect();
    for step in plans.iter_mut().flat_map(|plan| &mut plan.1.1.steps) {
        if let Step::Branch(number) = step {
            *number = numbers[number];
        }
    }
    plans.into_iter().map(|plan| plan.1.1).collect()
}
