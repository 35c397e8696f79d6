//! The longest uncrossed cycle or path.
//!
//! A `sweep` of the board keeps a `frontier` of what its edges so far rule out. As a beam search, wider in each round, it
//! finds tours; with all its states it proves them optimal. A wide board is swept in `strips`. The sweep knows nothing of
//! direction, order or symmetry, so with those it may give only a bound, and branch and bound has turns too.

mod frontier;
mod part;
mod strips;
mod sweep;

use super::FIXED_ROUNDS;
use super::branch_and_bound::Exhaustion;
use super::move_graph::{HalfEdgeId, MoveGraph, Node};
use super::propagation::narrow;
use super::two_matching::TwoMatching;
use crate::model::{Problem, Tour};
use crate::options::{Control, Stopped};
use crate::verify::obeys_in_part;
use frontier::Role;
use part::Part;
use strips::Strips;
use sweep::{GUESSES, Plan, Swept, sweep};

/// The first beam has so many states in all, and at least so many in a layer. Each round has three times more.
const FIRST_BEAM: usize = 120_000;
const NARROWEST: usize = 20;
/// The way back through so many takes 2 GB.
const LARGEST_BEAM: usize = 1 << 28;
/// The fixed effort begins no round after so many states, and so takes up to half a minute on two cores.
const FIXED_STATES: u64 = 70_000_000;
/// A proof is tried in this round, or once it seems only so many times wider than the beam.
const ROUND_OF_THE_PROOF: u32 = 2;
const PROOF_PER_BEAM: f64 = 50.0;
/// It must seem to have so many states in all. With a time limit it may have more, and so many in a layer, which take 3 GB.
const LONGEST_FIXED_PROOF: f64 = 5e8;
const WIDEST_PROOF: usize = 1 << 24;
/// Branch and bound also has turns on so many squares that cannot be swept whole, as with a long leaper.
const LARGEST_BRANCHED: usize = 200;
/// The work of branch and bound in the first round, and so much of it for the time of a state.
const FIRST_BRANCHING: u64 = 1_000_000;
const BRANCHING_PER_STATE: u64 = 4;

pub(crate) struct LongestUncrossed<'a> {
    problem: &'a Problem,
    /// `None` if the facts contradict each other.
    graph: Option<MoveGraph>,
    /// The whole board, while a sweep of it may have more to tell.
    whole: Option<Part>,
    /// A short tour, if the board is too wide for that.
    seed: Option<Tour>,
    pub tour: Option<Tour>,
    /// No tour has more squares.
    pub bound: u64,
    rounds: u32,
    has_tried_proof: bool,
    states: u64,
}

/// The states of a layer, roughly, as measured for the knight.
fn expected_states(part: &Part) -> f64 {
    let with_ends = [1.0, 8.0, 30.0][usize::from(part.drawing.first_frontier().spare_ends)];
    (0..part.span).fold(2e-5 * with_ends, |states, _| states * 3.45)
}

impl<'a> LongestUncrossed<'a> {
    /// It looks for tours of two squares or more, that beat `tour`.
    pub fn new(problem: &'a Problem, tour: Option<Tour>, control: &Control) -> Result<Self, Stopped> {
        let graph = MoveGraph::new(problem, problem.squares(), true, control)?.and_then(narrow);
        let whole = graph.as_ref().and_then(|graph| {
            let role = |node: Node| match graph.half_edges_from(node).next_back() {
                Some(last) if graph.meets_hub(last) && graph.half_edge(last).is_forced => Role::End,
                _ if graph.is_required[node as usize] => Role::Required,
                _ => Role::Optional,
            };
            let is_usable = |half: HalfEdgeId| {
                let own = graph.half_edge(half);
                own.is_forced || !own.is_wrong || !graph.half_edge(own.back).is_wrong
            };
            let part = |by_columns| {
                Part::new(graph, (graph.square_nodes().collect(), by_columns), role, is_usable, problem.open)
            };
            [false, true].into_iter().filter_map(part).min_by_key(|part| part.span)
        });
        let known = tour.as_ref().map_or(0, |tour| tour.indices.len() as u64);
        let bound = graph.as_ref().map_or(known, |graph| graph.squares.len() as u64);
        let seed = tour.clone().filter(|_| whole.is_none() && known > 1);
        Ok(Self { problem, graph, whole, seed, tour, bound, rounds: 0, has_tried_proof: false, states: 0 })
    }

    pub fn length(&self) -> u64 {
        self.tour.as_ref().map_or(0, |tour| tour.indices.len() as u64)
    }

    /// Its work so far, as a number of rounds of the other searches.
    pub fn effort(&self) -> u32 {
        (self.states * u64::from(FIXED_ROUNDS) / FIXED_STATES).min(u32::MAX.into()) as u32
    }

    /// If it is stopped, what it has found is kept.
    pub fn round(&mut self, is_endless: bool, control: &Control) -> Result<(), Stopped> {
        let (growth, squares) = (3usize.saturating_pow(self.rounds), self.problem.square_count().max(1) as usize);
        let width = (FIRST_BEAM / squares).max(NARROWEST).saturating_mul(growth).min(LARGEST_BEAM / squares);
        let is_small = self.whole.is_none() && squares <= LARGEST_BRANCHED;
        let mut branches = is_small || self.graph.as_ref().is_some_and(|graph| !graph.images.is_empty());
        for guess in GUESSES {
            control.report("beam", width, "states");
            branches |= !self.sweep(Plan::Beam(width, guess), control)?;
        }
        if let Some(states) = self.whole.as_ref().map(expected_states).filter(|_| !self.has_tried_proof)
            && (self.rounds >= ROUND_OF_THE_PROOF || states <= PROOF_PER_BEAM * width as f64)
            && (states * squares as f64 <= LONGEST_FIXED_PROOF || is_endless && states <= WIDEST_PROOF as f64)
        {
            self.has_tried_proof = true;
            control.report("prove", states as usize, "states");
            self.sweep(Plan::Proof(WIDEST_PROOF), control)?;
        }
        self.rounds += 1;
        if let Some(graph) = self.graph.as_ref().filter(|_| branches && self.length() < self.bound) {
            let (colours, work) = (graph.colours(), FIRST_BRANCHING.saturating_mul(growth as u64));
            let mut search = Exhaustion::new(graph, colours.as_deref(), self.length());
            if search.run(self.bound, work, control) {
                self.bound = search.best;
            }
            self.tour =
                search.found.map(|(matching, root)| matching.tour(graph, self.problem, root)).or(self.tour.take());
            self.states = self.states.saturating_add(work / BRANCHING_PER_STATE);
        }
        control.check()
    }

    /// Whether it has come to a tour that obeys the problem.
    fn sweep(&mut self, plan: Plan, control: &Control) -> Result<bool, Stopped> {
        let (problem, Some(graph), true) = (self.problem, &self.graph, self.length() < self.bound) else {
            return Ok(true);
        };
        let (mut found, mut stop) = (None, Ok(()));
        if let Some(part) = &self.whole {
            let Swept { bound, edges, states } = sweep(&part.drawing, plan, control)?;
            found = part
                .tour(graph, problem, TwoMatching::empty(graph), &edges)
                .filter(|tour| obeys_in_part(problem, tour));
            if let Some(edges) = bound {
                self.bound =
                    self.bound.min(if edges == 0 { self.length() } else { u64::from(edges) + u64::from(problem.open) });
            }
            self.whole.take_if(|_| bound.is_some() && matches!(plan, Plan::Beam(..)));
            self.states += states;
        } else if let Some(seed) = self.seed.clone() {
            let mut strips = Strips { problem, graph, plan, tour: seed.clone(), states: 0 };
            stop = strips.spread(control);
            (found, self.states) = (Some(strips.tour).filter(|tour| *tour != seed), self.states + strips.states);
        }
        let has_found = found.is_some();
        self.tour = found.filter(|tour| tour.indices.len() as u64 > self.length()).or(self.tour.take());
        stop.map(|()| has_found)
    }
}
