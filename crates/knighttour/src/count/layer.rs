//! The states of the frontier after some steps, grouped by pattern, and the step to the next layer.
//!
//! A step touches only a few slots, so the groups that agree everywhere else form a *batch* whose
//! successors come from no other batch. Batches are small enough to be worked on in the cache, need
//! no locks, and are freed as they are done, so two whole layers never exist at once.

use std::collections::BTreeMap;
use std::sync::Mutex;

use num_bigint::BigUint;

use super::frontier::{Choice, Pattern, degree, ends};
use super::group::Group;
use super::memory::{Budget, too_wide};
use super::pairing::{Code, Rewiring, code_words, field_width};
use super::sweep_step::SweepStep;
use super::tally::{Feeding, Tally};
use crate::error::Error;
use crate::options::Control;
use crate::threads::Threads;

/// Threads take states a task at a time: small enough to finish together, large enough to seldom meet.
const TASKS_PER_THREAD: usize = 16;
/// The most states of a task, so that a stop is noticed soon.
const LARGEST_TASK: usize = 2048;
/// Fewer states take less time than starting a thread.
const STATES_WORTH_A_THREAD: usize = 256;

/// A group's entry is in the old list, in a thread's growing list, and in the new list.
const BYTES_PER_ENTRY: usize = 4 * size_of::<Group>();

/// The complete cycles of each length of board: those that meet the problem in both directions, and those that do in one.
#[derive(Clone, Default)]
pub(super) struct Totals(pub BTreeMap<usize, [BigUint; 2]>);

impl Totals {
    pub fn absorb(&mut self, other: Self) {
        for (length, found) in other.0 {
            self.0.entry(length).or_default().iter_mut().zip(found).for_each(|(total, found)| *total += found);
        }
    }
}

/// Takes layers through the steps of one sweep.
pub(super) struct Sweeper<'a> {
    pub directed: bool,
    pub threads: usize,
    pub budget: &'a Budget,
    pub control: &'a Control,
    pub totals: Totals,
}

impl Sweeper<'_> {
    pub fn advance(&mut self, layer: &mut Vec<Group>, sweep_step: &SweepStep) -> Result<(), Error> {
        let step = &sweep_step.step;
        if step.edges.is_empty() {
            // The node can only be finished already, so its slot is merely freed.
            let unfinished = layer.extract_if(.., |group| degree(group.pattern, step.slot) != 2);
            self.budget.release(unfinished.map(|group| group.bytes()).sum());
            for group in layer.iter_mut() {
                group.pattern &= !step.footprint();
            }
        } else {
            let entries = layer.len() * BYTES_PER_ENTRY;
            self.budget.claim(entries)?;
            self.decide(layer, sweep_step)?;
            self.budget.release(entries);
        }
        if let Some(fold) = &sweep_step.fold {
            fold.apply(layer, Threads(self.threads));
        }
        Ok(())
    }

    fn decide(&mut self, layer: &mut Vec<Group>, sweep_step: &SweepStep) -> Result<(), Error> {
        let states: usize = layer.iter().map(|group| group.states as usize).sum();
        let elsewhere = !sweep_step.step.footprint();
        layer.sort_unstable_by_key(|group| group.pattern & elsewhere);
        let task_size = states.div_ceil(TASKS_PER_THREAD * self.threads).min(LARGEST_TASK);
        let expected = layer.len() / self.threads;
        let batches = Mutex::new(Some(layer.chunk_by_mut(|one, other| (one.pattern ^ other.pattern) & elsewhere == 0)));
        let lock = || batches.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let work = || -> Result<(Vec<Group>, Totals), Error> {
            let mut worker = Worker::new(sweep_step, self.directed, self.budget);
            let (mut next, mut task) = (Vec::with_capacity(expected), Vec::new());
            loop {
                let mut size = 0;
                if let Some(batches) = lock().as_mut() {
                    while size < task_size
                        && let Some(batch) = batches.next()
                    {
                        size += batch.iter().map(|group| group.states as usize).sum::<usize>();
                        task.push(batch);
                    }
                }
                if task.is_empty() {
                    return Ok((next, std::mem::take(&mut worker.totals)));
                }
                let done = (self.control.check().map_err(Error::from))
                    .and_then(|()| task.drain(..).try_for_each(|batch| worker.advance(batch, &mut next)));
                // Taking the batches away stops the other threads too.
                done.inspect_err(|_| *lock() = None)?;
            }
        };
        let workers = self.threads.min(states / STATES_WORTH_A_THREAD).max(1);
        let parts = Threads(workers).map(0..workers, |_| work());
        layer.clear();
        for part in parts {
            let (groups, found) = part?;
            layer.extend(groups);
            self.totals.absorb(found);
        }
        Ok(())
    }
}

/// One thread's tools for advancing batches through one step.
struct Worker<'a> {
    sweep_step: &'a SweepStep,
    directed: bool,
    budget: &'a Budget,
    /// For the present batch: each target, the place of a source, and the choice that leads there.
    transitions: Vec<(Pattern, u32, Choice)>,
    narrow: Tally<u64>,
    wide: Tally<u128>,
    totals: Totals,
}

impl<'a> Worker<'a> {
    fn new(sweep_step: &'a SweepStep, directed: bool, budget: &'a Budget) -> Self {
        let (transitions, totals) = Default::default();
        Self { sweep_step, directed, budget, transitions, narrow: Tally::new(), wide: Tally::new(), totals }
    }

    /// Empties the groups of a batch, and appends their successors to `next`.
    fn advance(&mut self, batch: &mut [Group], next: &mut Vec<Group>) -> Result<(), Error> {
        let (step, directed, mut transitions) =
            (&self.sweep_step.step, self.directed, std::mem::take(&mut self.transitions));
        transitions.clear();
        for (source, &Group { pattern, .. }) in (0..).zip(&*batch) {
            let found = |choice: Choice| transitions.push((step.after(pattern, choice), source, choice));
            step.for_each_choice(|slot| degree(pattern, slot), found);
        }
        transitions.sort_unstable_by_key(|transition| transition.0);
        for transitions in transitions.chunk_by(|one, other| one.0 == other.0) {
            let (target, feeding) = (transitions[0].0, Feeding { step, directed, batch, transitions });
            if let Some(&(_, length)) = self.sweep_step.closings.iter().find(|closing| closing.0 == target) {
                self.close(&feeding, length);
            }
            if self.sweep_step.lookahead.as_ref().is_some_and(|lookahead| !lookahead.is_hopeful(target)) {
                continue;
            }
            if let [(_, source, [None, _])] = transitions {
                // A finished node has this one choice, so nothing else needs the group.
                let source = &mut batch[*source as usize];
                next.push(Group { pattern: target, words: std::mem::take(&mut source.words), ..*source });
                continue;
            }
            let patterns = feeding.sources().map(|source| source.0.pattern).chain([target]);
            next.extend(
                match patterns.map(|pattern| ends(pattern).count_ones()).max().unwrap_or(0) * field_width(directed) {
                    bits if bits < u64::BITS => self.narrow.gather(&feeding, self.budget)?,
                    bits if bits < u128::BITS => self.wide.gather(&feeding, self.budget)?,
                    _ => return Err(too_wide()),
                },
            );
        }
        self.transitions = transitions;
        self.budget.release(batch.iter_mut().map(|group| std::mem::take(group).bytes()).sum());
        Ok(())
    }

    /// The target has no ends and lacks no edge, so each cycle that closes on the way there is a tour.
    fn close(&mut self, feeding: &Feeding<'_>, length: usize) {
        for (group, choice) in feeding.sources() {
            let rewiring = Rewiring::new(feeding.step, choice, [group.pattern, feeding.target()], self.directed);
            let code_words = code_words(group.pattern, self.directed);
            for state in group.words.chunks_exact(code_words + group.digits as usize) {
                let (code, count) = state.split_at(code_words);
                if let Some(one_way) = rewiring.closure(u64::read(code), self.directed) {
                    self.totals.0.entry(length).or_default()[usize::from(one_way)] += BigUint::from_slice(count);
                }
            }
        }
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        self.budget.release(self.narrow.claimed + self.wide.claimed);
    }
}
