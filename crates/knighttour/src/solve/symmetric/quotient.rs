//! Finding a symmetric tour as an ordinary one of a smaller graph, in which a node and its images are one vertex.
//!
//! A cycle of that graph is a shifted tour if it ends on another image than it began, and otherwise several loops. A
//! path between two pivots is half of a reversed tour. Direction needs no care, as a split graph has none.

use std::slice::from_ref;

use crate::graph::{Edges, Graph, Instance, NO_NODE, Node, Table};
use crate::model::{Board, Geometry, ListedMoves, Motion, Move, Problem, Square, Tour, Vertices};
use crate::options::{Control, Stopped};
use crate::random::Random;
use crate::solve::halt::Halt;
use crate::solve::portfolio::finders::{self, patience};
use crate::solve::worm_mcmc::randomised;

/// About the work of making a quotient and its graph, for each path.
const SETUP_PER_PATH: u64 = 10;
/// How often a cycle of the quotient is randomised before another is sought. Each has an even chance to be one tour.
const LIFTS: usize = 6;

/// One try, which adds its work to `spent`. The graph must be its own image.
pub(super) fn attempt<E: Edges>(
    graph: &Graph<E>,
    motion: &Motion,
    spent: &mut u64,
    random: &mut Random,
    control: &Control,
) -> Result<Option<Tour>, Stopped> {
    control.check()?;
    *spent += patience(graph) / 8 + SETUP_PER_PATH * graph.path_count() as u64;
    let mut graph = graph.clone();
    if motion.reverses && choose_pivots(&mut graph, motion, random).is_none() {
        return Ok(None);
    } else if graph.is_complete() {
        return graph.completed_tour(control).map(Some);
    }
    let quotient = Quotient::new(&graph, motion);
    match quotient.find_and_lift(&mut graph, motion, spent, random, control) {
        Ok(true) => graph.completed_tour(control).map(Some),
        Err(Halt::Stopped) => Err(Stopped),
        // Only the choice of pivots may be at fault.
        Ok(false) | Err(Halt::Refuted(_) | Halt::Failed(_)) => Ok(None),
    }
}

/// A node that is its own image, or the end of a path that is.
fn is_pivot<E: Edges>(graph: &Graph<E>, motion: &Motion, node: Node) -> bool {
    motion.reverses && graph.far_end(node) == graph.image(motion, node)
}

fn take<E: Edges>(graph: &mut Graph<E>, motion: &Motion, [one, other]: [Node; 2]) -> Option<()> {
    let mark = graph.mark();
    graph.take(one, other);
    graph.follow(from_ref(motion), mark).ok()
}

/// Chooses the ends of an open tour, and moves that are their own images until there are two pivots.
fn choose_pivots<E: Edges>(graph: &mut Graph<E>, motion: &Motion, random: &mut Random) -> Option<()> {
    let hub = graph.node_count() as Node - 1;
    if graph.need(hub) > 0 {
        let can_do_without = |node: Node| graph.leap_neighbours(node, 0).count() >= graph.need(node);
        let end = graph.neighbours(hub).min_by_key(|&node| (can_do_without(node), random.bits()))?;
        take(graph, motion, [end, hub])?;
    }
    loop {
        let halves = || graph.unfinished().filter(|&node| node <= graph.image(motion, node));
        if graph.is_complete() || halves().filter(|&node| is_pivot(graph, motion, node)).count() >= 2 {
            return Some(());
        }
        let swapped =
            halves().map(|node| [node, graph.image(motion, node)]).filter(|&[one, other]| graph.adjacent(one, other));
        let edge = swapped.min_by_key(|_| random.bits())?;
        take(graph, motion, edge)?;
    }
}

struct Quotient {
    problem: Problem,
    /// The vertex of each node that needs an edge.
    vertices: Vec<u32>,
    /// A node for each of the first vertices. The others stand for paths that are taken.
    nodes: Vec<Node>,
}

impl Quotient {
    fn new<E: Edges>(graph: &Graph<E>, motion: &Motion) -> Self {
        let (mut vertices, mut nodes) = (vec![NO_NODE; graph.node_count()], Vec::new());
        for first in graph.unfinished() {
            let (vertex, mut node) = (nodes.len() as u32, first);
            nodes.extend((vertices[first as usize] == NO_NODE).then_some(first));
            while vertices[node as usize] == NO_NODE {
                (vertices[node as usize], node) = (vertex, graph.image(motion, node));
            }
        }
        let square = |vertex: u32| Square::new(1, vertex as i32 + 1);
        let (mut moves, mut pivots, mut count) = (Vec::new(), Vec::new(), nodes.len() as u32);
        for (vertex, &node) in (0..).zip(&nodes) {
            let near = graph.neighbours(node).map(|other| vertices[other as usize]).filter(|&other| other != vertex);
            moves.extend(near.map(|other| Move::new(square(vertex), square(other))));
            let far = graph.far_end(node);
            pivots.extend(is_pivot(graph, motion, node).then(|| square(vertex)));
            if vertices[far as usize] > vertex {
                // One vertex or two stand between the ends, so that a graph with two sides keeps them.
                let between = count..count + 1 + u32::from(graph.side(node) != graph.side(far));
                let path: Vec<Square> =
                    [vertex].into_iter().chain(between.clone()).chain([vertices[far as usize]]).map(square).collect();
                moves.extend(
                    path.windows(2).flat_map(|pair| [Move::new(pair[0], pair[1]), Move::new(pair[1], pair[0])]),
                );
                count = between.end;
            }
        }
        let (start, end) = (pivots.first().copied(), pivots.last().copied());
        let problem = Problem {
            geometry: Geometry::Graph(Vertices::numbered(count, 1).into()),
            extra: ListedMoves::new(moves),
            open: motion.reverses,
            start,
            end,
            ..Problem::plain(Board { rows: 1, columns: count })
        };
        Self { problem, vertices, nodes }
    }

    /// Whether it has completed the graph.
    fn find_and_lift<E: Edges>(
        &self,
        graph: &mut Graph<E>,
        motion: &Motion,
        spent: &mut u64,
        random: &mut Random,
        control: &Control,
    ) -> Result<bool, Halt> {
        let instance = Instance::compile(&self.problem, control)??;
        if self.problem.extra.is_empty() {
            return Ok(false);
        }
        let mut attempt = |own: &Graph<Table>| {
            let (tour, work) = finders::attempt(own, None, patience(own), random, control)?;
            *spent += work;
            Ok::<_, Halt>(tour)
        };
        let undirected = Graph::<Table>::deduced(&instance, control)??;
        let found = if undirected.is_bipartite { None } else { attempt(&undirected)? };
        let own = undirected.split_if_due(&instance, control)??;
        let Some(mut tour) = (if found.is_some() { found } else { attempt(&own)? }) else { return Ok(false) };
        let mark = graph.mark();
        for _ in 0..LIFTS {
            // The finders reach few tours, and those might all end on the wrong image.
            tour = randomised(&own, tour, random, control)?;
            if self.lift(graph, motion, &tour, random).is_some() && graph.is_complete() {
                return Ok(true);
            }
            graph.undo(mark);
        }
        Ok(false)
    }

    fn lift<E: Edges>(&self, graph: &mut Graph<E>, motion: &Motion, tour: &Tour, random: &mut Random) -> Option<()> {
        for [from, to] in tour.moves().map(|step| [step.from, step.to].map(|square| square.column as u32 - 1)) {
            // An edge that is not free has been forced by those before it.
            if let Some(&node) = self.nodes.get(from as usize)
                && let others = graph.neighbours(node).filter(|&other| self.vertices[other as usize] == to)
                && let Some(other) = others.min_by_key(|_| random.bits())
                && graph.partners(node).all(|partner| self.vertices[partner as usize] != to)
            {
                take(graph, motion, [node, other])?;
            }
        }
        Some(())
    }
}
