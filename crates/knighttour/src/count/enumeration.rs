//! Depth-first search over edges: take one, and later rule it out, propagating each time.
//!
//! Propagation removes dead ends and short cycles, but on a large board the search could still
//! wander for ever in a branch without tours. So when it has found nothing for a while, it asks a
//! complete solver about the whole branch. The answer either closes the branch, or is a tour that
//! guides the search straight down to it.

use super::endgame::Endgame;
use crate::error::Error;
use crate::graph::{Edges, Graph, Mark, Node};
use crate::model::{Motion, Move, Problem, Tour};
use crate::options::{Control, Stopped};
use crate::random::Random;

/// The steps without a tour, beyond a share for each path, after which the oracle is asked.
const LEAST_PATIENCE: u64 = 50_000;
/// How many nodes from the cursor on compete to be branched on.
const LOOKAHEAD: u32 = 16;
/// The random descents of an estimate, which need only get the order of magnitude.
const PROBES: usize = 300;

/// Finds a tour of a graph, or proves that there is none. It is told the problem if the graph is all of that, and
/// the motion that must keep the tour, if there is one.
pub(crate) type Oracle<E> = fn(Graph<E>, Option<&Problem>, &[Motion], &Control) -> Result<Option<Tour>, Error>;

const STEPS_BETWEEN_CHECKS: u64 = 256;

/// A state of the search. No node before `cursor` needs an edge.
#[derive(Clone, Copy)]
struct Point {
    mark: Mark,
    cursor: Node,
}

pub(crate) struct Enumeration<E: Edges> {
    graph: Graph<E>,
    /// What is done to an edge is done to its images under these.
    motions: Vec<Motion>,
    /// In a split graph, the two arcs of each given edge. One of them must be taken, which the graph does not know.
    given_edges: Vec<[[Node; 2]; 2]>,
    endgame: Endgame,
    root: Mark,
    cursor: Node,
    /// The edges that are taken by choice, each with the state before it.
    choices: Vec<(Point, [Node; 2])>,
    /// The widest branch that has given no tour yet, and the number of choices above it.
    barren: Option<(Point, usize)>,
    must_backtrack: bool,
    oracle: Option<Oracle<E>>,
    guide: Vec<[Node; 2]>,
    steps: u64,
    next_question: u64,
    next_check: u64,
    patience: u64,
    exhausted: bool,
}

/// An [`Enumeration`] of either kind of graph.
pub(crate) trait Enumerate: Send + Sync {
    fn is_exhausted(&self) -> bool;

    /// The next tour; `None` if there are no more, or the search has taken `last_step` steps in all.
    fn next(&mut self, problem: &Problem, last_step: u64, control: &Control) -> Result<Option<Tour>, Error>;

    /// The size of the whole search tree, by random descents (Knuth, 1975).
    fn estimate_steps(&self, control: &Control) -> Result<f64, Stopped>;
}

impl<E: Edges> Enumeration<E> {
    /// The motions must have been imposed on the graph.
    pub fn new(mut graph: Graph<E>, problem: &Problem, motions: Vec<Motion>, oracle: Option<Oracle<E>>) -> Self {
        let root = graph.mark();
        let arcs = |edge: Move| [edge, edge.reversed()].map(|arc| [graph.exit(arc.from), graph.exit(arc.to) + 1]);
        Self {
            motions,
            given_edges: problem.given_edges().filter(|_| graph.is_split()).map(arcs).collect(),
            endgame: Endgame::new(),
            root,
            cursor: 0,
            choices: Vec::new(),
            barren: Some((Point { mark: root, cursor: 0 }, 0)),
            must_backtrack: false,
            oracle,
            guide: Vec::new(),
            steps: 0,
            next_question: 0,
            next_check: STEPS_BETWEEN_CHECKS,
            patience: LEAST_PATIENCE + 4 * graph.path_count() as u64,
            exhausted: false,
            graph,
        }
    }

    fn return_to(&mut self, point: Point) {
        self.graph.undo(point.mark);
        self.cursor = point.cursor;
    }

    fn backtrack(&mut self) {
        let Some((point, [node, other])) = self.choices.pop() else {
            self.exhausted = true;
            return;
        };
        self.return_to(point);
        self.graph.drop_edge(node, other);
        self.must_backtrack = self.graph.follow(&self.motions, point.mark).is_err();
        if !self.must_backtrack && self.barren.is_none_or(|(_, depth)| self.choices.len() <= depth) {
            self.barren = Some((Point { mark: self.graph.mark(), ..point }, self.choices.len()));
        }
    }

    fn found(&mut self, tour: Tour) -> Option<Tour> {
        (self.must_backtrack, self.barren, self.next_question) = (true, None, self.steps + self.patience);
        Some(tour)
    }

    fn branch(&mut self) {
        let node = branching_node(&self.graph, &mut self.cursor);
        let mut guided = self.guide.get(node as usize).into_iter().flatten().copied();
        let guided = guided.find(|&other| self.graph.adjacent(node, other));
        let other = guided.or_else(|| self.graph.neighbours(node).next()).unwrap_or(node);
        self.choose([node, other]);
    }

    /// The arcs of a given edge that is not yet made.
    fn unmade_edge(&self) -> Option<[[Node; 2]; 2]> {
        self.given_edges.iter().copied().find(|arcs| !arcs.iter().any(|&arc| self.graph.is_taken(arc)))
    }

    /// Such edges are branched on first. The oracle does not know them, so it is asked only about what lies below.
    fn orient(&mut self, arcs: [[Node; 2]; 2]) {
        match arcs.into_iter().find(|&[node, other]| self.graph.adjacent(node, other)) {
            Some(arc) => self.choose(arc),
            None => self.must_backtrack = true,
        }
        let here = Point { mark: self.graph.mark(), cursor: self.cursor };
        self.barren = (!self.must_backtrack).then_some((here, self.choices.len()));
    }

    fn choose(&mut self, [node, other]: [Node; 2]) {
        let mark = self.graph.mark();
        self.choices.push((Point { mark, cursor: self.cursor }, [node, other]));
        self.graph.take(node, other);
        self.must_backtrack = self.graph.follow(&self.motions, mark).is_err();
    }

    fn ask(
        &mut self,
        oracle: Oracle<E>,
        (point, depth): (Point, usize),
        problem: &Problem,
        control: &Control,
    ) -> Result<(), Error> {
        let whole = (self.steps == 1).then_some(problem);
        self.choices.truncate(depth);
        self.return_to(point);
        match oracle(self.graph.snapshot(), whole, &self.motions, control)? {
            Some(tour) => self.guide = self.graph.links(&tour),
            None => self.must_backtrack = true,
        }
        self.graph.check_invariants();
        self.next_question = self.steps + self.patience;
        Ok(())
    }
}

impl<E: Edges> Enumerate for Enumeration<E> {
    fn is_exhausted(&self) -> bool {
        self.exhausted
    }

    fn next(&mut self, problem: &Problem, last_step: u64, control: &Control) -> Result<Option<Tour>, Error> {
        while self.steps < last_step && !self.exhausted {
            self.steps += 1;
            if self.steps >= self.next_check {
                self.next_check = self.steps + STEPS_BETWEEN_CHECKS;
                control.check()?;
            }
            if self.endgame.is_on() {
                let pause = self.steps + STEPS_BETWEEN_CHECKS;
                if let Some(tour) = self.endgame.next(&self.graph, &mut self.steps, pause) {
                    return Ok(self.found(tour));
                }
            } else if self.must_backtrack {
                self.backtrack();
            } else if let Some(arcs) = self.unmade_edge() {
                self.orient(arcs);
            } else if self.graph.is_complete() {
                return Ok(self.found(self.graph.completed_tour(control)?));
            } else if self.steps > self.next_question
                && let Some((oracle, barren)) = self.oracle.zip(self.barren)
            {
                self.ask(oracle, barren, problem, control)?;
            } else if self.motions.is_empty() && self.endgame.begin(&self.graph) {
                self.must_backtrack = true;
            } else {
                self.branch();
            }
        }
        Ok(None)
    }

    fn estimate_steps(&self, control: &Control) -> Result<f64, Stopped> {
        let (mut graph, mut random) = (self.graph.clone(), Random::new(0));
        let mut total = 0.0;
        for _ in 0..PROBES {
            control.check()?;
            graph.undo(self.root);
            let (mut cursor, mut weight) = (0, 1.0);
            while !graph.is_complete() && weight < 1e30 {
                let node = branching_node(&graph, &mut cursor);
                let other = graph.neighbours(node).next().unwrap_or(node);
                let mark = graph.mark();
                if random.one_in(2) {
                    graph.take(node, other)
                } else {
                    graph.drop_edge(node, other)
                }
                weight *= 2.0;
                total += weight;
                if graph.follow(&self.motions, mark).is_err() {
                    break;
                }
            }
        }
        Ok(total / PROBES as f64)
    }
}

/// A node near the cursor with few edges to spare. The graph must not be complete.
#[inline]
fn branching_node<E: Edges>(graph: &Graph<E>, cursor: &mut Node) -> Node {
    while graph.need(*cursor) == 0 {
        *cursor += 1;
    }
    let nearby = *cursor..(*cursor + LOOKAHEAD).min(graph.node_count() as Node);
    nearby.filter(|&node| graph.need(node) > 0).min_by_key(|&node| graph.degree(node)).unwrap_or(*cursor)
}
