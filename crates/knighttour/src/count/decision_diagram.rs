//! A decision diagram: a sweep that keeps the choices that lead from each state to the next, so that it can be walked again.
//!
//! Counting backwards tells how many ways lead from each state to the end. A walk from the start that takes each choice
//! in proportion to that is a uniform draw; and with the forward counts, it tells how many tours make each choice.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::frontier::Choice;
use super::lookahead::GROUPS_WORTH_A_LOOKAHEAD;
use super::memory::Budget;
use super::numbers::Numbers;
use super::states::{Degrees, Mates, State};
use super::symmetric_sweep::{Round, Rounds, SweepPlan};
use super::vertex_order::foreseen;
use crate::error::Error;
use crate::graph::Node;
use crate::options::{Control, Stopped};
use crate::random::Random;

/// One thread takes so many states through a round at a time.
const STATES_IN_A_PIECE: usize = 2048;
/// What so many pieces lead to is held, until it is merged with the rest.
const PIECES_AT_ONCE: usize = 16;
/// From a layer of so many states, the size of the later ones can be foreseen.
const STATES_THAT_FORETELL: usize = 100_000;
/// A sweep gives up at once if it is foreseen to need so many times its memory.
const HOPELESS_EXCESS: f64 = 8.0;

/// A round, its lookahead and the heads of its lists.
const BYTES_PER_ROUND: usize = 1200;
/// Its start, its count and two arcs.
const KEPT_BYTES_PER_STATE: f64 = 24.0;
const NO_EDGE: u8 = u8::MAX;

/// The choices of one round.
struct Arcs {
    round: Round,
    /// Where the choices of each state begin, and where the last end.
    starts: Box<[u32]>,
    targets: Box<[u32]>,
    choices: Box<[[u8; 2]]>,
}

impl Arcs {
    /// Takes a layer through a round. What the arcs take stays claimed.
    fn new<S: State>(round: Round, states: &mut Vec<S>, budget: &Budget, control: &Control) -> Result<Self, Error> {
        let (mut starts, mut targets, mut choices) = (vec![0], Vec::new(), Vec::new());
        let (mut places, mut claimed) = (FxHashMap::<S, u32>::default(), 0);
        let expand = |piece: &[S]| {
            let (mut found, mut ends) = (Vec::with_capacity(2 * piece.len()), Vec::with_capacity(piece.len()));
            for state in piece {
                round.for_each_choice(state, |choice| found.extend(round.apply(state, choice).zip(Some(choice))));
                ends.push(found.len() as u32);
            }
            (found, ends)
        };
        for pieces in states.chunks(PIECES_AT_ONCE * STATES_IN_A_PIECE) {
            control.check()?;
            for (found, ends) in control.threads.map(pieces.chunks(STATES_IN_A_PIECE), expand) {
                // A table that grows has up to three and a half places for each state, and a list two for each entry.
                let due = (places.len() + found.len()) * (size_of::<(S, u32)>() + 1) * 7 / 2 + 12 * targets.len();
                budget.claim(due.saturating_sub(claimed))?;
                claimed = claimed.max(due);
                u32::try_from(targets.len() + found.len()).map_err(|_| super::too_wide())?;
                starts.extend(ends.iter().map(|end| targets.len() as u32 + end));
                for (state, choice) in found {
                    let next = places.len() as u32;
                    targets.push(*places.entry(state).or_insert(next));
                    choices.push(choice.map(|place| place.unwrap_or(NO_EDGE)));
                }
            }
        }
        budget.release(claimed + size_of_val(&states[..]));
        *states = Vec::new();
        states.resize(places.len(), S::INITIAL);
        for (state, place) in places {
            states[place as usize] = state;
        }
        let arcs = Self { round, starts: starts.into(), targets: targets.into(), choices: choices.into() };
        budget.claim(arcs.bytes() + size_of_val(&states[..]))?;
        Ok(arcs)
    }

    fn bytes(&self) -> usize {
        BYTES_PER_ROUND + 4 * self.starts.len() + 6 * self.targets.len()
    }

    fn of(&self, state: usize) -> std::ops::Range<usize> {
        self.starts[state] as usize..self.starts[state + 1] as usize
    }

    /// The source and the target of each.
    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + Clone + '_ {
        let from = |state| self.targets[self.of(state)].iter().map(move |&target| (state, target as usize));
        (0..self.starts.len() - 1).flat_map(from)
    }

    /// Gives `taken` each edge of a choice that is not forced.
    fn for_each_edge(&self, choice: [u8; 2], mut taken: impl FnMut([Node; 2])) {
        let choice: Choice = choice.map(|place| (place != NO_EDGE).then_some(place));
        self.round.for_each_edge(choice, |step, edge| {
            if !edge.link.forced {
                taken([step.node, edge.link.node]);
            }
        });
    }
}

/// A sweep under way.
struct Sweeping<'a, S> {
    plan: &'a SweepPlan,
    rounds: Rounds<'a>,
    states: Vec<S>,
    breadths: OnceCell<Vec<f64>>,
    keeps_arcs: bool,
    budget: Budget,
}

impl<'a, S: State> Sweeping<'a, S> {
    fn new(plan: &'a SweepPlan, keeps_arcs: bool, memory: u64) -> Result<Self, Error> {
        let budget = Budget::new(memory);
        budget.claim(size_of::<S>())?;
        Ok(Self {
            plan,
            rounds: plan.rounds(),
            states: vec![S::INITIAL],
            breadths: OnceCell::new(),
            keeps_arcs,
            budget,
        })
    }

    /// Takes the states through the next round, if there is one.
    fn advance(&mut self, control: &Control) -> Result<Option<Arcs>, Error> {
        let Some(round) = self.rounds.next(self.states.len() >= GROUPS_WORTH_A_LOOKAHEAD) else { return Ok(None) };
        control.report("sweep", round.steps[0].remaining, "squares to go");
        if self.states.len() >= STATES_THAT_FORETELL {
            let breadths = self.breadths.get_or_init(|| self.plan.vertex_order.breadths());
            // Of a node and its images only the first has a choice, and they make one layer.
            let (ahead, images) = (&breadths[breadths.len() - round.steps[0].remaining - 2..], round.steps.len());
            let ahead: Vec<f64> = ahead.iter().step_by(images).map(|breadth| breadth / images as f64).collect();
            let (all, most) = foreseen(&ahead, self.states.len() as f64)
                .fold((0.0, 0.0), |(all, most), size| (all + size, size.max(most)));
            let kept = if self.keeps_arcs { all * KEPT_BYTES_PER_STATE } else { 0.0 };
            self.budget.expect((most * 3.0 * size_of::<S>() as f64 + kept) / HOPELESS_EXCESS)?;
        }
        Arcs::new(round, &mut self.states, &self.budget, control).map(Some)
    }
}

/// A sweep that asks only whether there is a tour, and can be put down and taken up again.
pub(crate) struct SweepSearch<'a> {
    sweeping: Sweeping<'a, Mates>,
    /// The states that it may still take through a round.
    credit: u64,
}

impl<'a> SweepSearch<'a> {
    pub fn new(plan: &'a SweepPlan, memory: u64) -> Result<Self, Error> {
        Ok(Self { sweeping: Sweeping::new(plan, false, memory)?, credit: 0 })
    }

    /// Goes on for so many more states.
    pub fn has_tour(&mut self, states: u64, control: &Control) -> Result<Option<bool>, Error> {
        self.credit = self.credit.saturating_add(states);
        while let Some(left) = self.credit.checked_sub(self.sweeping.states.len() as u64) {
            let Some(arcs) = self.sweeping.advance(control)? else { return Ok(Some(!self.sweeping.states.is_empty())) };
            self.sweeping.budget.release(arcs.bytes());
            self.credit = left;
        }
        Ok(None)
    }
}

impl SweepPlan {
    /// The number of tours that the motions keep.
    pub fn count(&self, both_directions: bool, memory: u64, control: &Control) -> Result<BigUint, Error> {
        let (mut sweeping, mut ways) = (Sweeping::<Mates>::new(self, false, memory)?, Numbers::ones(1));
        sweeping.budget.claim(ways.bytes())?;
        while let Some(arcs) = sweeping.advance(control)? {
            let next = ways.spread(sweeping.states.len(), arcs.pairs());
            sweeping.budget.claim(next.bytes())?;
            sweeping.budget.release(arcs.bytes() + std::mem::replace(&mut ways, next).bytes());
        }
        let mut cycles = [BigUint::ZERO, BigUint::ZERO];
        for (place, state) in (0..).zip(sweeping.states) {
            cycles[usize::from(state.is_one_way())] += &*ways.get(place);
        }
        Ok(self.vertex_order.residual.tours(cycles, both_directions))
    }

    /// The diagram of the cycles through all nodes that can be run in some direction.
    pub fn tours(&self, memory: u64, control: &Control) -> Result<DecisionDiagram, Error> {
        self.diagram::<Mates>(memory, control)
    }

    /// The diagram of all covers, which is far smaller. It needs [`Self::has_patterns`].
    pub fn covers(&self, memory: u64, control: &Control) -> Result<DecisionDiagram, Error> {
        self.diagram::<Degrees>(memory, control)
    }

    fn diagram<S: State>(&self, memory: u64, control: &Control) -> Result<DecisionDiagram, Error> {
        let mut sweeping = Sweeping::<S>::new(self, true, memory)?;
        let layers: Vec<Arcs> =
            std::iter::from_fn(|| sweeping.advance(control).transpose()).collect::<Result<_, _>>()?;
        let mut futures = vec![Numbers::ones(sweeping.states.len())];
        for arcs in layers.iter().rev() {
            control.check()?;
            let backwards = arcs.pairs().map(|(source, target)| (target, source));
            let earlier = futures[futures.len() - 1].spread(arcs.starts.len() - 1, backwards);
            sweeping.budget.claim(earlier.bytes())?;
            futures.push(earlier);
        }
        futures.reverse();
        Ok(DecisionDiagram { layers, futures })
    }
}

pub(crate) struct DecisionDiagram {
    layers: Vec<Arcs>,
    /// The ways to the end from each state before each round, and after the last.
    futures: Vec<Numbers>,
}

impl DecisionDiagram {
    pub fn total(&self) -> BigUint {
        self.futures[0].get(0).into_owned()
    }

    /// Makes so many uniform draws, and gives `taken` the number of a draw with each of its free edges. They go through
    /// the layers together, so that none waits for another's look into memory. The total must not be 0.
    pub fn draw(&self, draws: usize, random: &mut Random, mut taken: impl FnMut(usize, [Node; 2])) {
        let mut states = vec![0; draws];
        for (arcs, futures) in self.layers.iter().zip(self.futures.windows(2)) {
            for (draw, state) in states.iter_mut().enumerate() {
                let own = arcs.of(*state);
                let arc = match own.len() {
                    1 => own.start,
                    _ => own.start + futures[0].draw(*state, &futures[1], &arcs.targets[own], random),
                };
                *state = arcs.targets[arc] as usize;
                arcs.for_each_edge(arcs.choices[arc], |edge| taken(draw, edge));
            }
        }
    }

    /// How many of the total have each free edge, with the lower node first.
    pub fn uses(&self, control: &Control) -> Result<BTreeMap<[Node; 2], BigUint>, Stopped> {
        let (mut uses, mut pasts) = (BTreeMap::<_, BigUint>::new(), Numbers::ones(1));
        for (arcs, futures) in self.layers.iter().zip(&self.futures[1..]) {
            let mut made = FxHashMap::<[u8; 2], BigUint>::default();
            for (turn, ((source, target), &choice)) in arcs.pairs().zip(&arcs.choices).enumerate() {
                control.check_at(turn)?;
                match (&pasts, futures) {
                    (Numbers::Small(pasts), Numbers::Small(futures)) => {
                        *made.entry(choice).or_default() += u128::from(pasts[source]) * u128::from(futures[target]);
                    }
                    _ => *made.entry(choice).or_default() += &*pasts.get(source) * &*futures.get(target),
                }
            }
            for (choice, times) in made {
                arcs.for_each_edge(choice, |[one, other]| {
                    *uses.entry([one.min(other), one.max(other)]).or_default() += &times
                });
            }
            control.check()?;
            pasts = pasts.spread(futures.len(), arcs.pairs());
        }
        Ok(uses)
    }
}
