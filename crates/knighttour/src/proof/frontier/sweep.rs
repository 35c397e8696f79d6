//! One sweep of a proof: its states, and those among them that leave a choice.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::plan::{Plan, Step};
use crate::proof::rules::{Place, Variable};

pub(super) const LEAVING: usize = 0;
const ENTERING: usize = 1;

/// How many moves there are out of each place, and into it.
pub(super) type Degrees = FxHashMap<Place, [usize; 2]>;

/// A place of the frontier, with how many of its moves out and in have been decided.
pub(super) type Seat = (Place, [usize; 2]);

/// What a state says of one place of the frontier.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Slot {
    /// Whether it has been left, and whether entered.
    pub done: [bool; 2],
    /// The slot of its path's other end: its own if it is untouched, and none if it is no end or the path has the root.
    pub far: Option<u8>,
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct State {
    pub slots: Vec<Slot>,
    /// In the sweep of an orbit, a bit for each move that was made.
    pub made: u8,
    /// The number of steps that had been taken after the earliest fork that leads here with no other between.
    pub origin: usize,
}

/// The states before one step.
pub(super) struct Layer {
    pub frontier: Vec<Seat>,
    /// Those that leave a choice. If the step is a branch, each has the states of that whose degrees fit.
    pub forks: Vec<(State, Vec<usize>)>,
}

pub(super) struct Sweep {
    pub plan: Plan,
    root: Place,
    pub layers: Vec<Layer>,
    pub frontier: Vec<Seat>,
    pub states: Vec<State>,
    /// The rules of order that were used: the head of a path, what joins it to another, and the tail of that.
    pub joins: BTreeSet<(Place, Variable, Place)>,
}

impl Sweep {
    pub fn new(plan: Plan, root: Place) -> Self {
        let (layers, frontier, joins) = Default::default();
        Self { plan, root, layers, frontier, states: vec![State::default()], joins }
    }

    pub fn is_finished(&self) -> bool {
        self.states.is_empty() || self.layers.len() == self.plan.steps.len()
    }

    /// How many pairs of states the next step looks at.
    pub fn work_ahead(&self, earlier: &[Self]) -> usize {
        match self.plan.steps[self.layers.len()] {
            Step::Move(_) => self.states.len(),
            Step::Branch(branch) => self.states.len().saturating_mul(earlier[branch].states.len()),
        }
    }

    /// Takes the next step, and returns how many clauses it will need.
    pub fn advance(&mut self, earlier: &[Self], degrees: &Degrees) -> usize {
        let step = self.plan.steps[self.layers.len()];
        let seats: &[Seat] = match step {
            Step::Move([from, to]) => &[(from, [1, 0]), (to, [0, 1])],
            Step::Branch(branch) => &earlier[branch].frontier,
        };
        let slots: Vec<usize> = seats.iter().map(|seat| self.slot(seat.0)).collect();
        self.layers.push(Layer { frontier: self.frontier.clone(), forks: Vec::new() });
        let mut is_last = Vec::new();
        for (&slot, (place, counts)) in slots.iter().zip(seats) {
            is_last.push([LEAVING, ENTERING].map(|way| {
                self.frontier[slot].1[way] += counts[way];
                self.frontier[slot].1[way] == degrees[place][way]
            }));
        }
        let (mut next, mut forks) = (Vec::new(), Vec::new());
        for state in std::mem::take(&mut self.states) {
            let first = next.len();
            let choices = match step {
                Step::Move(_) => self.decide(&state, [slots[0], slots[1]], &is_last, &mut next),
                Step::Branch(branch) => self.join(&state, &earlier[branch].states, &slots, &is_last, &mut next),
            };
            if let Some(choices) = choices {
                next[first..].iter_mut().for_each(|state| state.origin = self.layers.len());
                forks.push((state, choices));
            }
        }
        for &(place, _) in seats {
            if let Some(slot) = self.frontier.iter().position(|seat| *seat == (place, degrees[&place])) {
                self.frontier.remove(slot);
                for state in &mut next {
                    state.slots.remove(slot);
                    state
                        .slots
                        .iter_mut()
                        .filter_map(|each| each.far.as_mut())
                        .for_each(|far| *far -= u8::from(usize::from(*far) > slot));
                }
            }
        }
        if let Some(images) = self.plan.orbit.as_ref().filter(|images| images.len() == self.layers.len()) {
            let is_symmetric =
                |made: u8| images.iter().enumerate().all(|(bit, images)| made >> bit & 1 == 0 || made & images != 0);
            next.retain_mut(|state| is_symmetric(std::mem::take(&mut state.made)));
        }
        next.sort_unstable();
        next.dedup_by(|later, first| (&later.slots, later.made) == (&first.slots, first.made));
        let clauses = forks.iter().map(|fork| 1 + fork.1.len() / 2).sum();
        let taken = self.layers.len() - 1;
        (self.states, self.layers[taken].forks) = (next, forks);
        clauses
    }

    fn slot(&mut self, place: Place) -> usize {
        self.frontier.iter().position(|seat| seat.0 == place).unwrap_or_else(|| {
            let fresh = Slot { done: [false; 2], far: (place != self.root).then_some(self.frontier.len() as u8) };
            self.states.iter_mut().for_each(|state| state.slots.push(fresh));
            self.frontier.push((place, [0; 2]));
            self.frontier.len() - 1
        })
    }

    /// Adds what follows from making a move and from passing it over. It is a fork if both are possible.
    fn decide(
        &mut self,
        state: &State,
        slots: [usize; 2],
        is_last: &[[bool; 2]],
        next: &mut Vec<State>,
    ) -> Option<Vec<usize>> {
        let is_done = [LEAVING, ENTERING].map(|way| state.slots[slots[way]].done[way]);
        let mut made = (is_done == [false; 2]).then(|| state.clone());
        made.take_if(|made| !self.add_path(&mut made.slots, slots, Variable::Move));
        if let Some(made) = made.as_mut().filter(|_| self.plan.orbit.is_some()) {
            made.made |= 1 << (self.layers.len() - 1);
        }
        let may_pass = [LEAVING, ENTERING].iter().all(|&way| is_done[way] || !is_last[way][way]);
        let is_fork = may_pass && made.is_some();
        next.extend(made.into_iter().chain(may_pass.then(|| state.clone())));
        is_fork.then(Vec::new)
    }

    /// Adds what follows from each state of a branch. It is a fork if the degrees of several fit.
    fn join(
        &mut self,
        state: &State,
        others: &[State],
        slots: &[usize],
        is_last: &[[bool; 2]],
        next: &mut Vec<State>,
    ) -> Option<Vec<usize>> {
        let fits = |other: &State| {
            slots.iter().zip(&other.slots).zip(is_last).all(|((&slot, theirs), is_last)| {
                let done = |way: usize| u8::from(state.slots[slot].done[way]) + u8::from(theirs.done[way]);
                [LEAVING, ENTERING].iter().all(|&way| (u8::from(is_last[way])..=1).contains(&done(way)))
            })
        };
        let choices: Vec<usize> = (0..others.len()).filter(|&choice| fits(&others[choice])).collect();
        for other in choices.iter().map(|&choice| &others[choice].slots) {
            let mut joined = state.clone();
            for (&slot, theirs) in slots.iter().zip(other).filter(|each| each.1.far.is_none()) {
                if let Some(far) = joined.slots[slot].far.take() {
                    joined.slots[usize::from(far)].far = None;
                }
                [LEAVING, ENTERING].into_iter().for_each(|way| joined.slots[slot].done[way] |= theirs.done[way]);
            }
            let mut paths = slots
                .iter()
                .zip(other)
                .filter(|each| each.1.done[LEAVING])
                .filter_map(|(&head, theirs)| Some([head, slots[usize::from(theirs.far?)]]));
            if paths.all(|ends| self.add_path(&mut joined.slots, ends, Variable::Before)) {
                next.push(joined);
            }
        }
        (choices.len() > 1).then_some(choices)
    }

    /// Adds a move or a path between two slots. Returns false if that closes a loop without the root.
    fn add_path(&mut self, state: &mut [Slot], [from, to]: [usize; 2], variable: fn(Place, Place) -> Variable) -> bool {
        let ([head, tail], place) = ([from, to].map(|slot| state[slot].far), |slot: usize| self.frontier[slot].0);
        if let Some((head, tail)) = head.zip(tail) {
            self.joins.insert((place(head.into()), variable(place(from), place(to)), place(tail.into())));
            if usize::from(head) == to {
                return false;
            }
        }
        for (way, slot) in [from, to].into_iter().enumerate() {
            (state[slot].done[way], state[slot].far) = (true, None);
        }
        for (end, far) in [(head, tail), (tail, head)] {
            if let Some(end) = end {
                state[usize::from(end)].far = far;
            }
        }
        true
    }
}
