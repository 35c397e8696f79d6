//! Taking some shards of a layer through a *stage*: a few steps, which touch only some of the slots.
//!
//! The other slots decide the shard of a state, so states of different shards never meet within a stage. A task is
//! therefore a pure function from files to a file, which may run anywhere, and twice.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::file::{Footer, Origin, Slice};
use super::manifest::Plan;
use crate::count::Sweep;
use crate::count::frontier::Pattern;
use crate::count::layer::{Group, Totals};
use crate::count::memory::Budget;
use crate::count::turn::{Turn, Turns};
use crate::error::{Error, ErrorKind};
use crate::options::Control;
use crate::tuning::folder::{LONGEST_STAGE, SLOTS_OF_A_KEY};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Task {
    pub plan: Plan,
    pub(super) folder: PathBuf,
    pub(super) first_step: usize,
    pub(super) origin: Origin,
    pub(super) slices: Vec<Slice>,
    pub(super) memory: u64,
}

/// The turns of the next stage, and the bits of a pattern that they leave alone. A fold moves every bit, and so ends one.
pub(super) fn stage(turns: &mut Turns<'_>) -> (Vec<Turn>, Pattern) {
    let seated = turns.front().nodes().fold(0, |bits: Pattern, seat| bits | 3 << (2 * seat.0));
    let (mut stage, mut key) = (Vec::<Turn>::new(), seated);
    while stage.len() < LONGEST_STAGE && stage.last().is_none_or(|turn| turn.fold.is_none()) {
        let mut ahead = turns.clone();
        let Some(turn) = ahead.next(true) else { break };
        if !stage.is_empty() && (key & !turn.step.footprint()).count_ones() < 2 * SLOTS_OF_A_KEY {
            break;
        }
        (key, *turns) = (key & !turn.step.footprint(), ahead);
        stage.push(turn);
    }
    (stage, key)
}

impl Sweep {
    pub(super) fn turns_from(&self, step: usize) -> Turns<'_> {
        let mut turns = self.turns();
        (0..step).for_each(|_| _ = turns.next(false));
        turns
    }
}

/// Writes a layer that has come so far, in the shards of the stage that follows.
pub(super) fn store(
    layer: Vec<Group>,
    origin: Origin,
    turns: &Turns<'_>,
    mut totals: Totals,
    folder: &Path,
    control: &Control,
) -> Result<(), Error> {
    let cycles = totals.0.remove(&0).unwrap_or_default().map(|cycles| cycles.to_string());
    Footer { origin, key: stage(&mut turns.clone()).1, cycles, ends: Vec::new() }.write(layer, folder, control)
}

impl Task {
    /// Where the memory is too little, it does each half by itself.
    pub fn run(&self, sweep: &Sweep, control: &Control) -> Result<(), Error> {
        let shards = &self.origin.shards;
        match self.run_whole(sweep, control) {
            Err(error) if error.kind() == ErrorKind::Memory && shards.len() > 1 => {
                let middle = shards.start.midpoint(shards.end);
                let half =
                    |shards| Self { origin: Origin { shards, ..self.origin }, ..self.clone() }.run(sweep, control);
                half(shards.start..middle).and_then(|()| half(middle..shards.end))
            }
            result => result.map_err(super::with_advice),
        }
    }

    fn run_whole(&self, sweep: &Sweep, control: &Control) -> Result<(), Error> {
        let (budget, mut layer, mut turns) = (Budget::new(self.memory), Vec::new(), sweep.turns_from(self.first_step));
        let mut sweeper = sweep.sweeper(1, &budget, control);
        for slice in &self.slices {
            control.check()?;
            slice.read(&self.folder, &self.origin.shards, sweeper.directed, &budget, &mut layer)?;
        }
        stage(&mut turns).0.iter().try_for_each(|turn| sweeper.advance(&mut layer, turn))?;
        store(layer, self.origin.clone(), &turns, sweeper.totals, &self.folder, control)
    }
}
