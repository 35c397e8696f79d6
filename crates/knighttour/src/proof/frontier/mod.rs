//! The proof for a graph with a narrow tree decomposition: sweeps over its moves, with a clause against each state.
//!
//! Such a graph may have exponentially many loops, so they cannot be ruled out one by one. Instead the squares are
//! put in the order of the tour, and all that a state says of a path is that its head comes before its tail. That
//! needs direction, so these sweeps have more states than the engine that found the answer.
//!
//! A state says which places of the frontier have been left, which have been entered, and what the paths are. Only
//! one that leaves a choice gets a clause, as unit propagation finds the way from it to the next.

mod plan;
mod sweep;
mod write;

use rustc_hash::FxHashMap;

use super::history::History;
use super::rules::{OUTSIDE, Rule, Variable};
use super::writer::Writer;
use crate::error::Error;
use crate::graph::{Edges, Graph, Instance};
use crate::model::Motion;
use crate::options::Control;
use plan::{Step, images, moves_between, plans};
use sweep::{Degrees, Sweep};

/// A larger problem gets no sweep, as each step keeps some hundreds of bytes.
const MOST_SQUARES: u64 = 200_000;
/// The sweeps give up once they keep so many states, whose clauses would near the limit on a proof.
const MOST_STATES: usize = 6_000_000;
/// So many pairs of states are compared in the time that it takes to make one.
const PAIRS_PER_STATE: usize = 8;

pub(super) struct FrontierProof<'a, E> {
    history: &'a History<'a, E>,
    motions: &'a [Motion],
    degrees: Degrees,
    sweeps: Vec<Sweep>,
    /// The sweeps before this one are finished.
    current: usize,
    kept: usize,
    /// Work that was given, and has not been done.
    credit: u64,
}

impl<'a, E: Edges> FrontierProof<'a, E> {
    /// If there are motions, it rules out only the tours that one of them keeps.
    pub fn new(
        history: &'a History<'a, E>,
        instance: &Instance<'_>,
        motions: &'a [Motion],
        control: &Control,
    ) -> Result<Self, Error> {
        let (rules, mut degrees) = (history.rules, Degrees::default());
        let mut sweeps = Vec::new();
        if rules.problem.square_count() <= MOST_SQUARES
            && let Ok(graph) = Graph::<E>::deduced(instance, control)?
        {
            sweeps.extend(
                plans(history, &graph, motions, control)?.into_iter().map(|plan| Sweep::new(plan, rules.root())),
            );
            for place in rules.squares().chain(rules.problem.open.then_some(OUTSIDE)) {
                let moves =
                    rules.neighbours(place).into_iter().flat_map(|other| moves_between(history, [place, other]));
                moves.for_each(|[_, to]| degrees.entry(place).or_default()[usize::from(to == place)] += 1);
            }
        }
        Ok(Self { history, motions, degrees, sweeps, current: 0, kept: 0, credit: 0 })
    }

    /// Goes on for about so much work, and returns whether a sweep has no state left. It gives up once it keeps too many.
    pub fn run(&mut self, work: u64, control: &Control) -> Result<bool, Error> {
        self.credit = self.credit.saturating_add(work);
        while let Some((earlier, [sweep, ..])) = self.sweeps.split_at_mut_checked(self.current) {
            control.check()?;
            if sweep.states.is_empty() {
                return Ok(true);
            } else if sweep.is_finished() {
                self.current += 1;
                continue;
            }
            let work = sweep.states.len().max(sweep.work_ahead(earlier) / PAIRS_PER_STATE);
            if self.kept + work > MOST_STATES {
                self.sweeps.clear();
            } else if let Some(left) = self.credit.checked_sub(work as u64) {
                (self.credit, self.kept) = (left, self.kept + sweep.advance(earlier, &self.degrees));
                continue;
            }
            break;
        }
        Ok(false)
    }

    /// Writes the proof, once a sweep has no state left.
    pub fn write(self, writer: &mut Writer<'_>, control: &Control) -> Result<(), Error> {
        let (rules, mut known) = (self.history.rules, Vec::new());
        let places = rules.squares().chain(rules.problem.open.then_some(OUTSIDE));
        for rule in places.flat_map(|place| [Rule::Leaves(place), Rule::Enters(place)]) {
            known.extend(self.history.about(&rule).filter(|literal| !literal.1));
            for sign in [1, -1] {
                writer.rule(&rule, sign).map(drop)?;
            }
        }
        super::chain::derive(self.history, known, writer, control)?;
        let mut needed = vec![self.current];
        for next in 0.. {
            let Some(sweep) = needed.get(next).map(|&number| &self.sweeps[number]) else { break };
            for step in &sweep.plan.steps[..sweep.layers.len()] {
                match *step {
                    Step::Branch(branch) => needed.push(branch),
                    Step::Move([from, to]) if sweep.plan.orbit.is_some() => {
                        let images = images(self.motions, [from, to])
                            .map(|[from, to]| Variable::Move(from, to))
                            .filter(|&image| rules.exists(image));
                        let terms = images.map(|image| (image, 1)).chain([(Variable::Move(from, to), -1)]).collect();
                        writer.rule(&Rule::Written { label: "@symmetry".into(), terms, least: 0 }, 1)?;
                    }
                    Step::Move(_) => {}
                }
            }
        }
        let mut lemmas = FxHashMap::default();
        for number in needed.into_iter().rev() {
            let lemma = self.sweeps[number].write(&lemmas, &self.degrees, writer)?;
            lemmas.insert(number, lemma);
        }
        Ok(())
    }
}
