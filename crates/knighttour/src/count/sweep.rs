//! Counting by a frontier sweep (the transfer-matrix method, as in Knuth's SIMPATH).
//!
//! Go through the squares in order, deciding for each its moves to later squares. The moves so far
//! form paths. All that matters for the rest is, for each later square that could be reached by now,
//! whether it is untouched, finished, or the end of a path, and if so where that path's other end
//! is. Ways of reaching the same such *state* are counted together and never told apart again.
//!
//! On 3×4, swept by columns, the first column `a b c` might take these moves:
//!
//! ```text
//!   a d g .      a–f  a–h      These make the paths
//!   b e h .      b–g  b–i      f–a–h–c–d and g–b–i.
//!   c f i .      c–d  c–h
//! ```
//!
//! The state is then a *pattern* (d, f, g, i have one move, h two, e none) and a *pairing* (d with
//! f, g with i). `frontier` has the patterns, `pairing` the pairings, and `layer` stores both.
//! `outlook` drops the patterns that can be seen to lead nowhere.

use std::sync::Mutex;

use num_bigint::BigUint;

use super::frontier::{self, Course, Step};
use super::layer::{Group, Totals, Worker};
use super::memory::{Budget, too_wide};
use super::outlook::{Lookout, Outlook};
use crate::error::Error;
use crate::graph::{Edges, Graph, Premises};
use crate::options::{Control, Stopped};
use crate::threads::Threads;
use crate::tuning::sweep::{GROUPS_WORTH_AN_OUTLOOK, LARGEST_TASK, STATES_WORTH_A_THREAD, TASKS_PER_THREAD};

/// A group's entry is in the old list, in a thread's growing list, and in the new list.
const BYTES_PER_ENTRY: usize = 4 * size_of::<Group>();
/// The graphs of the sweep and of the search that waits for it, and their tables.
const BYTES_PER_NODE: usize = 100;

pub(crate) struct Sweep<'a, E: Edges> {
    premises: &'a Premises<'a>,
    graph: Graph<E>,
    order: Course,
    threads: usize,
}

impl<'a, E: Edges> Sweep<'a, E> {
    /// The cheapest way across the board. `None` if all are too wide, or propagation leaves nothing to sweep.
    pub fn plan(premises: &'a Premises<'a>, control: &Control) -> Result<Option<Self>, Stopped> {
        let Ok(graph) = Graph::<E>::undirected(premises) else { return Ok(None) };
        let Some(graph) = graph.settled(control)?.ok().filter(|graph| !graph.is_complete()) else { return Ok(None) };
        Ok(frontier::best_order(premises, &graph, control)?.map(|order| Self {
            premises,
            graph,
            order,
            threads: control.threads.count(),
        }))
    }

    /// The most nodes on the frontier at once.
    pub fn width(&self) -> usize {
        self.order.width
    }

    pub fn count(&self, both_directions: bool, memory: u64, control: &Control) -> Result<BigUint, Error> {
        let budget = Budget::new(memory);
        let (mut layer, mut totals) = (vec![Group::initial()], Totals::default());
        budget.claim(layer[0].bytes() + self.graph.node_count() * BYTES_PER_NODE)?;
        let mut lookout = Lookout::new(&self.graph);
        for step in self.order.steps(self.premises, &self.graph) {
            let step = &step.ok_or_else(too_wide)?;
            lookout.pass(step);
            if step.edges.is_empty() {
                // Earlier steps have left the node no way but to be finished, so only its slot is freed.
                layer.iter_mut().for_each(|group| group.pattern &= !step.footprint());
                continue;
            }
            let outlook = (layer.len() >= GROUPS_WORTH_AN_OUTLOOK).then(|| lookout.outlook());
            let entries = layer.len() * BYTES_PER_ENTRY;
            budget.claim(entries)?;
            layer = self.advance(layer, step, outlook.as_ref(), &budget, &mut totals, control)?;
            budget.release(entries);
        }
        let ([either_way, one_way], direction) = (totals, self.premises.direction);
        let total = either_way * (1 + u8::from(both_directions && direction.counts_twice())) + one_way;
        Ok(total >> u8::from(direction.has_twin_hubs))
    }

    fn advance(
        &self,
        mut layer: Vec<Group>,
        step: &Step,
        outlook: Option<&Outlook>,
        budget: &Budget,
        totals: &mut Totals,
        control: &Control,
    ) -> Result<Vec<Group>, Error> {
        let states: usize = layer.iter().map(|group| group.states as usize).sum();
        control.report("sweep", step.remaining, "squares to go");
        let elsewhere = !step.footprint();
        layer.sort_unstable_by_key(|group| group.pattern & elsewhere);
        let task_size = states.div_ceil(TASKS_PER_THREAD * self.threads).min(LARGEST_TASK);
        let expected = layer.len() / self.threads;
        let batches = Mutex::new(Some(layer.chunk_by_mut(|one, other| (one.pattern ^ other.pattern) & elsewhere == 0)));
        let lock = || batches.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let work = || -> Result<(Vec<Group>, Totals), Error> {
            let (mut worker, mut next, mut task) = (
                Worker::new(step, outlook, self.premises.direction.matters, budget),
                Vec::with_capacity(expected),
                Vec::new(),
            );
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
                let done = control
                    .check()
                    .map_err(Error::from)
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
            totals.iter_mut().zip(found).for_each(|(total, found)| *total += found);
        }
        Ok(layer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::{Strides, Table};

    /// `None` if it gives up.
    fn swept<E: Edges>(premises: &Premises<'_>) -> Option<BigUint> {
        let control = Control::default();
        Sweep::<E>::plan(premises, &control).unwrap()?.count(true, 12 << 20, &control).ok()
    }

    #[test]
    fn the_sweep_alone_is_right_on_the_near_misses_or_gives_up() {
        let mut answered = 0;
        for (problem, has_tour) in knighttour::brute::near_misses() {
            let Ok(mut premises) = Premises::check(&problem, &Control::default()).unwrap() else { continue };
            let Some(count) = swept::<Strides>(&premises) else { continue };
            premises.table = Table::bare(&problem, &Control::default()).ok();
            assert_eq!(count > BigUint::ZERO, has_tour, "{problem}");
            assert!(swept::<Table>(&premises).is_none_or(|other| other == count), "{problem}");
            answered += 1;
        }
        assert!(answered > 10, "{answered}");
    }
}
