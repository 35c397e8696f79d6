//! Frontier-based search of a graph that is long and thin: depth-first, with a memo of the states that have failed.
//!
//! The nodes get their edges in an order that keeps the frontier small. All that the earlier edges mean for the
//! later ones is a *state*: which nodes of the frontier are untouched, finished, or the two ends of one path. A
//! state that has led nowhere is remembered, so the search takes at most as many steps as there are states.
//!
//! Graphs that are made to defeat local search and SAT, such as the generalised Petersen graphs, are often
//! a ring of small parts. They have a frontier of six or seven nodes, and some hundreds of states at each step.

use std::collections::HashSet;

use crate::algorithms::cdcl::Satisfiability;
use crate::graph::{Edges, Graph, NO_NODE, Node};
use crate::model::Tour;
use crate::options::{Control, Stopped};
use crate::solve::cover::cycle_cover::Cover;

/// A graph with more paths is not searched along a frontier, as each step keeps some hundreds of bytes.
const LONGEST_NARROW: usize = 200_000;
/// That search stops for good once it remembers so many states, in about 200 MB.
const MOST_DEAD_STATES: usize = 6_000_000;

/// A state has five bits for each node of the frontier.
const WIDEST: usize = 25;

/// A node, known by its place in the order.
struct Step {
    node: Node,
    /// The later end of each edge, and how many edges that end can still get afterwards.
    edges: Vec<(usize, usize)>,
    /// The first edge stands for a path of taken edges, and must be chosen.
    is_tied: bool,
    /// The step at which the path that ends here is chosen; 0 if there is none.
    tied_at: usize,
    /// Before this step.
    frontier: Vec<u32>,
    dead: HashSet<u128>,
}

/// An edge that was chosen, with the far ends of the two paths that it joined.
struct Join {
    from: usize,
    edge: usize,
    ends: [usize; 2],
}

pub(crate) struct FrontierSearch<E> {
    graph: Graph<E>,
    steps: Vec<Step>,
    degrees: Vec<usize>,
    far_ends: Vec<usize>,
    joins: Vec<Join>,
    /// For each step under way, how many of its choices have been tried.
    tried: Vec<usize>,
    dead_count: usize,
}

/// `None` if the graph is too wide or too long.
pub(crate) fn narrow_order<E: Edges>(graph: &Graph<E>, control: &Control) -> Result<Option<Vec<Node>>, Stopped> {
    if (1..=LONGEST_NARROW).contains(&graph.path_count()) { graph.narrow_order(WIDEST, control) } else { Ok(None) }
}

impl<E: Edges> FrontierSearch<E> {
    /// `None` if the graph is too wide or too long. It is undirected, and propagated.
    pub fn new(graph: Graph<E>, control: &Control) -> Result<Option<Self>, Stopped> {
        let Some(order) = narrow_order(&graph, control)? else { return Ok(None) };
        let mut places = vec![0; graph.node_count()];
        for (place, &node) in order.iter().enumerate() {
            places[node as usize] = place;
        }
        let mut to_come: Vec<usize> = order.iter().map(|&node| graph.degree(node) + 2 - graph.need(node)).collect();
        let (mut steps, mut frontier) = (Vec::new(), Vec::<u32>::new());
        for (place, &node) in order.iter().enumerate() {
            let ends =
                std::iter::once(graph.far_end(node)).chain(graph.neighbours(node)).map(|other| places[other as usize]);
            let (is_tied, before, mut edges) =
                (places[graph.far_end(node) as usize] > place, frontier.clone(), Vec::new());
            frontier.retain(|&other| other as usize != place);
            for other in ends.filter(|&other| other > place) {
                to_come[other] -= 1;
                edges.push((other, to_come[other]));
                frontier.extend((!frontier.contains(&(other as u32))).then_some(other as u32));
            }
            if frontier.len() > WIDEST {
                return Ok(None);
            }
            let tied_at = if graph.need(node) == 1 { place.min(places[graph.far_end(node) as usize]) } else { 0 };
            steps.push(Step { node, edges, is_tied, tied_at, frontier: before, dead: HashSet::new() });
        }
        let (degrees, far_ends) = (vec![0; steps.len()], (0..steps.len()).collect());
        Ok(Some(Self { graph, steps, degrees, far_ends, joins: Vec::new(), tried: vec![0], dead_count: 0 }))
    }

    /// Goes on for so many more choices. Its tour has no regard to direction.
    pub fn run(&mut self, work: u64, control: &Control) -> Result<Satisfiability<Tour>, Stopped> {
        for turn in 0..work {
            control.check_at(turn as usize)?;
            let Some(place) = self.tried.len().checked_sub(1) else { return Ok(Satisfiability::Impossible) };
            if self.joins.len() == self.steps.len() {
                return self.tour(control).map(Satisfiability::Possible);
            } else if self.dead_count > MOST_DEAD_STATES {
                break;
            }
            self.undo(place);
            self.tried[place] += 1;
            match self.choice(place, self.tried[place] - 1) {
                Some(choice) if self.make(place, choice) => self.tried.push(0),
                Some(_) => {}
                None => {
                    let state = self.state(place);
                    self.steps[place].dead.insert(state);
                    self.dead_count += 1;
                    self.tried.pop();
                }
            }
        }
        Ok(Satisfiability::Undecided)
    }

    /// One of the ways to give a node the edges that it lacks, as places among those of its step.
    fn choice(&self, place: usize, number: usize) -> Option<[Option<usize>; 2]> {
        let count = self.steps[place].edges.len();
        match self.degrees[place] {
            0 => (0..count)
                .flat_map(|first| (first + 1..count).map(move |second| [Some(first), Some(second)]))
                .nth(number),
            1 => (number < count).then_some([Some(number), None]),
            _ => (number == 0).then_some([None; 2]),
        }
    }

    /// Returns whether the search should go on from there.
    fn make(&mut self, place: usize, choice: [Option<usize>; 2]) -> bool {
        let keeps_tie = !self.steps[place].is_tied || choice[0] == Some(0);
        keeps_tie
            && choice.into_iter().flatten().all(|edge| self.join(place, edge))
            && self.steps[place].edges.iter().all(|&(other, to_come)| self.degrees[other] + to_come >= 2)
            && self.steps.get(place + 1).is_some_and(|next| !next.dead.contains(&self.state(place + 1)))
    }

    /// Fails if the other end has no room, or the edge would close a cycle that is no tour.
    fn join(&mut self, from: usize, edge: usize) -> bool {
        let to = self.steps[from].edges[edge].0;
        let ends = [self.far_ends[from], self.far_ends[to]];
        let is_full = self.degrees[to] + usize::from(self.steps[to].tied_at > from) == 2;
        if is_full || (ends[0] == to && self.joins.len() + 1 < self.steps.len()) {
            return false;
        }
        (self.far_ends[ends[0]], self.far_ends[ends[1]]) = (ends[1], ends[0]);
        for end in [from, to] {
            self.degrees[end] += 1;
        }
        self.joins.push(Join { from, edge, ends });
        true
    }

    fn undo(&mut self, place: usize) {
        while let Some(Join { from, edge, ends }) = self.joins.pop_if(|join| join.from == place) {
            for (near, far) in [from, self.steps[from].edges[edge].0].into_iter().zip(ends) {
                self.degrees[near] -= 1;
                (self.far_ends[near], self.far_ends[far]) = (far, near);
            }
        }
    }

    /// For each node of the frontier: the place there of its path's other end, which is its own if it is untouched.
    fn state(&self, place: usize) -> u128 {
        let frontier = &self.steps[place].frontier;
        let code = |&node: &u32| match self.degrees[node as usize] {
            2 => WIDEST,
            _ => frontier
                .iter()
                .position(|&other| other as usize == self.far_ends[node as usize])
                .expect("paths end on the frontier"),
        };
        frontier.iter().map(code).fold(0, |state, code| state << 5 | code as u128)
    }

    fn tour(&self, control: &Control) -> Result<Tour, Stopped> {
        let mut cover = Cover::empty(&self.graph);
        for join in self.joins.iter().filter(|join| join.edge > 0 || !self.steps[join.from].is_tied) {
            let step = &self.steps[join.from];
            let [one, other] = [step.node, self.steps[step.edges[join.edge].0].node];
            cover.replace(one, NO_NODE, other);
            cover.replace(other, NO_NODE, one);
        }
        cover.tie_paths(&self.graph);
        cover.check_invariants(&self.graph);
        self.graph.tour(&cover.links, control)
    }
}
