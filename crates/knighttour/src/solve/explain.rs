//! Which of the given moves are to blame.
//!
//! The moves are ranked by their distance from the squares that the first proof names. The shortest
//! prefix that has no tour is found by doubling and bisection; its last move is necessary, and the
//! search repeats on the moves before it. The doubling starts from the far end if the last prefix was
//! long. A conflict of k among n moves then takes about k log(n/k) solves.

use std::collections::HashSet;

use crate::error::{Error, ErrorKind};
use crate::model::{Given, Move, Outcome, Problem, Reason, Square};
use crate::options::{Control, Options};
use crate::verify::certify_weights;

/// The given moves that rule out a tour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    moves: Vec<Move>,
    minimal: bool,
    reason: Reason,
}

impl Explanation {
    /// Given moves that no tour makes all of. Empty when the board alone is at fault.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether dropping any one of the moves leaves a tour. False if the search was stopped first.
    pub fn is_minimal(&self) -> bool {
        self.minimal
    }

    /// Why there is no tour with just these moves. It has its deductions, unless the search was stopped.
    pub fn reason(&self) -> &Reason {
        &self.reason
    }
}

/// Cuts the given moves of a problem down to a conflict that is minimal by inclusion.
///
/// `reason` is what [`solve`](crate::solve()) answered for `problem`. If the job is stopped, the
/// smallest conflict so far is returned.
pub fn explain(problem: &Problem, reason: &Reason, options: &Options) -> Result<Explanation, Error> {
    let control = options.start();
    let mut seen = HashSet::new();
    let mut candidates: Vec<Given> = problem.given.iter().copied().filter(|given| seen.insert(given.step)).collect();
    let blamed = reason.moves();
    let focus: Vec<Square> =
        reason.squares().iter().copied().chain(blamed.iter().map(|step| step.from)).take(32).collect();
    candidates.sort_by_cached_key(|given| {
        (!blamed.iter().take(32).any(|&step| step == given.step), distance(given.step, &focus))
    });
    let mut shrinker = Shrinker {
        trial: problem.clone(),
        necessary: Vec::new(),
        candidates,
        reason: reason.clone(),
        seed: options.seed,
        control,
    };
    let minimal = shrinker.shrink()?;
    let Shrinker { mut trial, necessary, candidates, reason, control, .. } = shrinker;
    trial.given = [necessary, candidates].concat();
    let mut moves: Vec<Move> = trial.given_moves().collect();
    moves.sort_unstable();
    let reason = match super::deduce_under(&trial, &reason, &control) {
        Err(error) if error.kind() == ErrorKind::Stopped => reason,
        deduced => deduced?,
    };
    Ok(Explanation { moves, minimal, reason })
}

fn distance(step: Move, focus: &[Square]) -> u32 {
    let between = |one: Square, other: Square| one.row.abs_diff(other.row).max(one.column.abs_diff(other.column));
    focus.iter().map(|&square| between(square, step.from).min(between(square, step.to))).min().unwrap_or(0)
}

/// At all times `necessary` and `candidates` together have no tour, for `reason`.
struct Shrinker {
    trial: Problem,
    necessary: Vec<Given>,
    candidates: Vec<Given>,
    reason: Reason,
    seed: Option<u64>,
    control: Control,
}

impl Shrinker {
    /// Returns whether it finished.
    fn shrink(&mut self) -> Result<bool, Error> {
        let mut is_dense = false;
        while !self.candidates.is_empty() {
            // Every prefix shorter than `least` is known to have a tour.
            let (mut least, before) = (0, self.candidates.len());
            while least < self.candidates.len() {
                self.control.report("explain", self.necessary.len() + self.candidates.len(), "moves");
                let (most, middle) = (self.candidates.len(), least.midpoint(self.candidates.len()));
                let length = if is_dense {
                    most.saturating_sub((before - most).max(1)).max(middle)
                } else {
                    middle.min(2 * least)
                };
                match self.try_prefix(length)? {
                    Outcome::Tour(_) => least = length + 1,
                    Outcome::NoTour(reason) => {
                        self.candidates.truncate(length);
                        self.reason = reason;
                    }
                    Outcome::Stopped => return Ok(false),
                }
            }
            is_dense = 2 * self.candidates.len() > before;
            self.necessary.extend(self.candidates.pop());
        }
        Ok(true)
    }

    /// The last weights often refute fewer moves as well, and checking them is far quicker than solving.
    fn try_prefix(&mut self, length: usize) -> Result<Outcome, Error> {
        self.trial.given = self.necessary.iter().chain(&self.candidates[..length]).copied().collect();
        let weighed: Vec<_> =
            self.reason.squares().iter().copied().zip(self.reason.weights().iter().copied()).collect();
        if self.control.check().is_err() {
            Ok(Outcome::Stopped)
        } else if !weighed.is_empty()
            && let Some(reason) = certify_weights(&self.trial, weighed)
        {
            Ok(Outcome::NoTour(reason.about(&self.trial, None)))
        } else {
            super::search(&self.trial, self.seed.unwrap_or(0), &self.control.silent())
        }
    }
}
