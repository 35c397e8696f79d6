//! The proof for a graph that is long and thin: a sweep over its moves, with a clause against each state.
//!
//! Such a graph may have exponentially many loops, so they cannot be ruled out one by one. Instead the squares are
//! put in the order of the tour, and all that a state says of a path is that its head comes before its tail. That
//! needs direction, so this sweep has more states than the engine in `frontier_search`, which found the answer.
//!
//! A state says which places of the frontier have been left, which have been entered, and what the paths are. Only
//! one that leaves a choice gets a clause, as unit propagation finds the way from it to the next.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::history::History;
use super::limits::unfounded;
use super::rules::{Literal, OUTSIDE, Place, Rule, Variable};
use super::writer::Writer;
use crate::error::Error;
use crate::graph::{Edges, Graph, Instance, Node};
use crate::options::Control;
use crate::solve::complete::frontier_search::narrow_order;

/// The sweep gives up once it keeps so many states, whose clauses would near the limit on a proof.
const MOST_STATES: usize = 6_000_000;

const LEAVING: usize = 0;
const ENTERING: usize = 1;

/// What a state says of one place of the frontier.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Slot {
    /// Whether it has been left, and whether entered.
    done: [bool; 2],
    /// The slot of its path's other end: its own if it is untouched, and none if it is no end or the root is one.
    far: Option<u8>,
}

/// With the number of moves that had been decided after the earliest fork that leads here with no other between.
type State = (Vec<Slot>, usize);

/// The states before one move.
struct Layer {
    /// The place in each slot, and how many of its moves out and in have been decided.
    frontier: Vec<(Place, [usize; 2])>,
    /// Those in which the move may be made or not.
    forks: Vec<State>,
}

pub(super) struct FrontierProof<'a, E> {
    history: &'a History<'a, E>,
    moves: Vec<[Place; 2]>,
    /// The moves out of each place and into it, in order.
    ways: FxHashMap<Place, [Vec<Variable>; 2]>,
    layers: Vec<Layer>,
    frontier: Vec<(Place, [usize; 2])>,
    states: Vec<State>,
    kept: usize,
    /// The rules of order that were used, as the head, the move and the tail.
    joins: BTreeSet<[Place; 4]>,
}

impl<'a, E: Edges> FrontierProof<'a, E> {
    /// `None` if the graph is too wide or too long.
    pub fn new(history: &'a History<'a, E>, instance: &Instance<'_>, control: &Control) -> Result<Option<Self>, Error> {
        let Ok(graph) = Graph::<E>::deduced(instance, control)? else { return Ok(None) };
        let Some(order) = narrow_order(&graph, control)? else { return Ok(None) };
        let (rules, mut seen, mut moves) = (history.rules, FxHashSet::default(), Vec::new());
        let mut ways: FxHashMap<Place, [Vec<Variable>; 2]> = FxHashMap::default();
        for node in order {
            let path: Vec<Node> = graph.path_from(node).collect();
            let edges =
                path.windows(2).map(|pair| [pair[0], pair[1]]).chain(graph.neighbours(node).map(|other| [node, other]));
            for [one, other] in edges.map(|edge| edge.map(|node| rules.place_of(&graph, node))) {
                for [from, to] in [[one, other], [other, one]] {
                    let variable = Variable::Move(from, to);
                    if from != to && rules.allows(from, to) && history.is_possible(variable) && seen.insert(variable) {
                        moves.push([from, to]);
                        ways.entry(from).or_default()[LEAVING].push(variable);
                        ways.entry(to).or_default()[ENTERING].push(variable);
                    }
                }
            }
        }
        let (layers, frontier, joins) = Default::default();
        Ok(Some(Self { history, moves, ways, layers, frontier, states: vec![State::default()], kept: 0, joins }))
    }

    /// Goes on for about so much work, and returns whether no state is left. It gives up once it keeps too many.
    pub fn run(&mut self, work: u64, control: &Control) -> Result<bool, Error> {
        let (root, mut spent) = (self.history.rules.root(), 0);
        while !self.states.is_empty() && spent < work && self.kept + self.states.len() < MOST_STATES {
            control.check()?;
            spent += self.states.len() as u64;
            let step = *self.moves.get(self.layers.len()).ok_or_else(unfounded)?;
            self.decide(step, root);
        }
        Ok(self.states.is_empty())
    }

    fn slot(&mut self, place: Place, root: Place) -> usize {
        self.frontier.iter().position(|each| each.0 == place).unwrap_or_else(|| {
            let fresh = Slot { done: [false; 2], far: (place != root).then_some(self.frontier.len() as u8) };
            for state in &mut self.states {
                state.0.push(fresh);
            }
            self.frontier.push((place, [0; 2]));
            self.frontier.len() - 1
        })
    }

    fn decide(&mut self, step: [Place; 2], root: Place) {
        let slots = step.map(|place| self.slot(place, root));
        let mut layer = Layer { frontier: self.frontier.clone(), forks: Vec::new() };
        let is_last = [LEAVING, ENTERING].map(|way| {
            self.frontier[slots[way]].1[way] += 1;
            self.frontier[slots[way]].1[way] == self.ways[&step[way]][way].len()
        });
        let mut next = Vec::new();
        for (state, mut origin) in std::mem::take(&mut self.states) {
            let is_done = [LEAVING, ENTERING].map(|way| state[slots[way]].done[way]);
            let made = if is_done == [false; 2] { self.made(&state, slots) } else { None };
            let may_pass = (0..2).all(|way| is_done[way] || !is_last[way]);
            if may_pass && made.is_some() {
                layer.forks.push((state.clone(), origin));
                origin = self.layers.len() + 1;
            }
            next.extend(made.into_iter().chain(may_pass.then_some(state)).map(|state| (state, origin)));
        }
        for place in step {
            let decided = self.ways[&place].each_ref().map(Vec::len);
            if let Some(slot) = self.frontier.iter().position(|each| *each == (place, decided)) {
                self.frontier.remove(slot);
                for (state, _) in &mut next {
                    state.remove(slot);
                    for far in state.iter_mut().filter_map(|each| each.far.as_mut()) {
                        *far -= u8::from(usize::from(*far) > slot);
                    }
                }
            }
        }
        next.sort_unstable();
        next.dedup_by(|later, first| later.0 == first.0);
        self.kept += layer.forks.len();
        self.layers.push(layer);
        self.states = next;
    }

    /// The state after a move between two slots, unless that closes a loop without the root.
    fn made(&mut self, state: &[Slot], [from, to]: [usize; 2]) -> Option<Vec<Slot>> {
        let [head, tail] = [from, to].map(|slot| state[slot].far);
        if let Some((head, tail)) = head.zip(tail) {
            self.joins.insert([head.into(), from, to, tail.into()].map(|slot| self.frontier[slot].0));
            if usize::from(head) == to {
                return None;
            }
        }
        let mut state = state.to_vec();
        for (way, slot) in [from, to].into_iter().enumerate() {
            (state[slot].done[way], state[slot].far) = (true, None);
        }
        for (end, far) in [(head, tail), (tail, head)] {
            if let Some(end) = end {
                state[usize::from(end)].far = far;
            }
        }
        Some(state)
    }

    /// Writes the proof, once no state is left.
    pub fn write(self, writer: &mut Writer<'_>, control: &Control) -> Result<(), Error> {
        let (rules, mut known) = (self.history.rules, Vec::new());
        // For each place and way: "one of its first so many moves is made", from 1.
        let mut so_far: FxHashMap<Place, [Vec<Variable>; 2]> = FxHashMap::default();
        let places = || rules.squares().chain(rules.problem.open.then_some(OUTSIDE));
        for rule in places().flat_map(|place| [Rule::Leaves(place), Rule::Enters(place)]) {
            known.extend(self.history.about(&rule).filter(|literal| !literal.1));
            for sign in [1, -1] {
                writer.rule(&rule, sign).map(drop)?;
            }
        }
        super::chain::derive(self.history, known, writer, control)?;
        for (place, ways) in places().filter_map(|place| Some((place, self.ways.get(&place)?))) {
            for (moves, prefixes) in ways.iter().zip(so_far.entry(place).or_default()) {
                prefixes.extend(moves.first());
                for pair in moves.get(1..).unwrap_or_default().windows(2) {
                    let prefix = writer.either([prefixes[prefixes.len() - 1], pair[0]])?.0;
                    writer.clause([(prefix, false), (pair[1], false)])?;
                    prefixes.push(prefix);
                }
            }
        }
        for &[head, from, to, tail] in &self.joins {
            let before = |one: Place, other: Place| (one != other).then_some(Variable::Before(one, other));
            let (after, outcome) = if head == to { (None, None) } else { (before(to, tail), before(head, tail)) };
            let chain = [before(head, from), Some(Variable::Move(from, to)), after];
            writer.rule(&Rule::Order(chain.into_iter().flatten().collect(), outcome), -1)?;
        }
        // VeriPB slows down with every clause that it keeps.
        let mut needed_until = vec![Vec::new(); self.layers.len() + 1];
        for (decided, (layer, &[from, to])) in self.layers.iter().zip(&self.moves).enumerate().rev() {
            for (state, origin) in &layer.forks {
                let mut denial: Vec<Literal> = Vec::new();
                for (slot, &(place, counts)) in state.iter().zip(&layer.frontier) {
                    for way in (0..2).filter(|&way| (1..self.ways[&place][way].len()).contains(&counts[way])) {
                        denial.push((so_far[&place][way][counts[way] - 1], !slot.done[way]));
                    }
                    if let (Some(tail), true) = (slot.far, slot.done[LEAVING]) {
                        denial.push((Variable::Before(place, layer.frontier[usize::from(tail)].0), false));
                    }
                }
                let if_made = writer.clause(denial.iter().copied().chain([(Variable::Move(from, to), false)]))?;
                needed_until[*origin].push(writer.clause(denial)?);
                writer.forget(if_made);
            }
            for line in needed_until[decided + 1].drain(..) {
                writer.forget(line);
            }
        }
        Ok(())
    }
}
