//! Stochastic beam search: a sweep that keeps only some of its states, with weights that leave its count unbiased.
//!
//! Each successor has a *promise*: its weight times `bethe`'s guess at its future. Those above a threshold are all kept.
//! One below it is kept with a chance in proportion to its promise, and its weight is divided by that chance (Fearnhead and
//! Clifford, 2003). A poor guess makes the count vary more, but never makes it biased.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::belief_propagation::Beliefs;
use super::bethe::BetheEstimate;
use super::frontier::Choice;
use super::states::{Mates, State};
use super::symmetric_sweep::{Round, SweepPlan};
use crate::options::{Control, Stopped};
use crate::random::Random;

/// The independent runs of a batch. With so many, two standard errors cover about 19 cases in 20.
const RUNS: usize = 40;
/// A run goes through so many rounds while its states are in the cache.
const ROUNDS_AT_ONCE: usize = 16;
/// More passes bring the number of states hardly any nearer to the width.
const THRESHOLD_PASSES: usize = 3;

/// A state and its weight in each run, and as much again for the lists of the runs that are at work.
pub(crate) const BYTES_PER_BEAM_STATE: u64 = 2 * RUNS as u64 * 72;

/// A number too large for a float: `value` times ten to the power of `exponent`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scaled {
    pub value: f64,
    pub exponent: i64,
}

/// The counts of some independent runs, and whether they kept every state, so that each is exact.
pub(crate) struct Batch {
    pub counts: Vec<Scaled>,
    pub is_exact: bool,
}

pub(crate) struct Beams {
    sweep_plan: SweepPlan,
    beliefs: Beliefs,
    roots: u32,
}

impl Beams {
    /// `images` is the number of moves that are decided together: 1, or the order of the symmetry.
    pub fn new(sweep_plan: SweepPlan, images: u64, control: &Control) -> Result<Self, Stopped> {
        Ok(Self {
            beliefs: Beliefs::new(&sweep_plan.vertex_order.residual, control)?,
            sweep_plan,
            roots: images.ilog2(),
        })
    }

    pub fn step_count(&self) -> usize {
        self.sweep_plan.vertex_order.nodes.len()
    }

    /// Runs that keep about `width` states each. They go side by side, so that they share the tables of the guess.
    pub fn batch(
        &self,
        width: usize,
        both_directions: bool,
        random: &mut Random,
        control: &Control,
    ) -> Result<Batch, Stopped> {
        let run = |_| Run { states: vec![(Mates::INITIAL, 1.0)], exponent: 0, is_exact: true, random: random.fork() };
        let (mut runs, mut rounds) = ((0..RUNS).map(run).collect::<Vec<_>>(), self.sweep_plan.rounds());
        loop {
            let next = || {
                let round = rounds.next(false)?;
                let guess = BetheEstimate::new(&rounds.front, &self.beliefs, &round.steps[0], self.roots);
                Some((round, guess))
            };
            let stage: Vec<(Round, BetheEstimate)> = std::iter::from_fn(next).take(ROUNDS_AT_ONCE).collect();
            let Some((first, _)) = stage.first() else { break };
            control.report("estimate", first.steps[0].remaining, "squares to go");
            let advance = |run: &mut Run| {
                let mut lists = Lists::default();
                stage.iter().try_for_each(|(round, guess)| {
                    control.check().map(|()| run.advance(round, guess, width, &mut lists))
                })
            };
            for done in control.threads.map(&mut runs, advance) {
                done?;
            }
        }
        let count = |run: &Run| {
            let mut cycles = [0.0; 2];
            for (state, weight) in &run.states {
                cycles[usize::from(state.is_one_way())] += weight;
            }
            Scaled {
                value: self.sweep_plan.vertex_order.residual.tours(cycles, both_directions),
                exponent: run.exponent,
            }
        };
        Ok(Batch { counts: runs.iter().map(count).collect(), is_exact: runs.iter().all(|run| run.is_exact) })
    }
}

struct Run {
    /// Each with its weight, which is short by a factor of ten to the power of `exponent`.
    states: Vec<(Mates, f64)>,
    exponent: i64,
    is_exact: bool,
    random: Random,
}

#[derive(Default)]
struct Lists {
    /// For each successor: its promise, and the place of its source with the choice that leads from there.
    promises: Vec<f64>,
    origins: Vec<(u32, Choice)>,
    kept: Vec<(Mates, f64)>,
    /// One more than the place in `kept` of the last state with each hash.
    table: Vec<u32>,
}

impl Run {
    fn advance(&mut self, round: &Round, guess: &BetheEstimate, width: usize, lists: &mut Lists) {
        self.weigh(round, guess, lists);
        let Lists { promises, origins, kept, table } = lists;
        let threshold = threshold(promises, width);
        self.is_exact &= threshold == 0.0;
        kept.clear();
        table.clear();
        table.resize((4 * width.min(promises.len())).next_power_of_two(), 0);
        let (mut due, mask) = (threshold * self.random.fine_fraction(), table.len() - 1);
        for (&promise, &(source, choice)) in promises.iter().zip(&*origins) {
            // Those below the threshold lie end to end on a line, which is cut at equal distances from a random start.
            due -= promise.min(threshold);
            if due >= 0.0 && threshold > 0.0 {
                continue;
            }
            due += threshold;
            let (state, weight) = &self.states[source as usize];
            let Some(state) = round.apply(state, choice) else { continue };
            let (weight, entry) =
                (weight * (threshold / promise).max(1.0), &mut table[FxBuildHasher.hash_one(state) as usize & mask]);
            match kept.get_mut((*entry as usize).wrapping_sub(1)).filter(|known| known.0 == state) {
                Some(known) => known.1 += weight,
                None => {
                    kept.push((state, weight));
                    *entry = kept.len() as u32;
                }
            }
        }
        std::mem::swap(&mut self.states, kept);
        if self.states.first().is_some_and(|first| first.1 > 1e50) {
            for state in &mut self.states {
                state.1 /= 1e50;
            }
            self.exponent += 50;
        }
    }

    fn weigh(&self, round: &Round, guess: &BetheEstimate, Lists { promises, origins, .. }: &mut Lists) {
        promises.clear();
        origins.clear();
        for (source, (state, weight)) in (0..).zip(&self.states) {
            let degrees = state.degrees();
            let common = round.is_lone().then(|| guess.common(&degrees));
            round.steps[0].for_each_choice(
                |slot| degrees[slot as usize].into(),
                |choice| {
                    let future = match &common {
                        Some(common) => guess.after(common, choice),
                        None => round
                            .apply(state, choice)
                            .map_or(0.0, |next| guess.after(&guess.common(&next.degrees()), [None; 2])),
                    };
                    if future > 0.0 {
                        promises.push(weight * future);
                        origins.push((source, choice));
                    }
                },
            );
        }
    }
}

/// A threshold at which about `width` are kept; 0 if all are. Any other would do too, but for the number.
fn threshold(promises: &[f64], width: usize) -> f64 {
    if promises.len() <= width {
        return 0.0;
    }
    (0..THRESHOLD_PASSES).fold(f64::INFINITY, |threshold, _| {
        let add =
            |(sum, above), &promise: &f64| if promise < threshold { (sum + promise, above) } else { (sum, above + 1) };
        let (sum, above) = promises.iter().fold((0.0, 0), add);
        if above < width && sum > 0.0 { sum / (width - above) as f64 } else { threshold }
    })
}
