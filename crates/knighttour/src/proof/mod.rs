//! A reason, spelt out: as a proof in cutting planes for VeriPB, and as a chain of deductions for people.
//!
//! The engines keep no record, so that solving pays nothing. A reason names the stages that its graph went through,
//! and those are done again with a clock (`history`). The reason then becomes one sum of `rules` that cannot be met
//! (`sums`, `held_karp`), and the deductions that this sum needs are traced back to the facts (`chain`). The `writer`
//! states just those rules and sums, and unit propagation does the rest. A complete search is run again and logged
//! (`clauses`, `frontier`). Clues have rules of their own (`steps`), and so have waypoints and crossings (`legs`).

mod case;
mod chain;
mod clauses;
mod deductions;
mod files;
mod frontier;
mod held_karp;
mod history;
mod legs;
mod limits;
mod peeling;
mod rules;
mod steps;
mod sums;
#[cfg(test)]
mod tests;
mod writer;

pub use files::Proof;

use crate::error::Error;
use crate::model::{Cause, Outcome, Problem, Provenance, Reason};
use crate::options::{Control, Options};
use crate::support::Job;
use case::Case;
use limits::{check_squares, unfounded};

/// Fails at once if [`prove`] would refuse the problem whatever its reason, which saves a search that would be in vain.
pub fn check_provable(problem: &Problem) -> Result<(), Error> {
    problem.engine_for(Job::Prove).map(drop)
}

/// Turns a reason into a proof that another program can check.
///
/// `reason` is what [`solve`](crate::solve()) answered for `problem`. A proof may take 4 GiB, and count over at
/// most 10^7 squares.
///
/// ```
/// use knighttour::{Options, Outcome, Problem, prove, solve};
///
/// let (problem, options) = (Problem::new(4, 4)?, Options::new());
/// let Outcome::NoTour(reason) = solve(&problem, &options)? else { panic!() };
/// let proof = prove(&problem, &reason, &options)?;
/// assert_eq!(proof.files()[0], ("lp", "size(4).\n"));
/// # Ok::<(), knighttour::Error>(())
/// ```
pub fn prove(problem: &Problem, reason: &Reason, options: &Options) -> Result<Proof, Error> {
    check_provable(problem)?;

    let control = options.start();
    control.report("prove", problem.square_count() as usize, "squares");
    if matches!(*reason.0, Cause::Theorem { .. } | Cause::Unbalanced { .. } | Cause::WrongEnds { .. }) {
        check_squares(problem.square_count())?;
    }
    let searched;
    // A theorem has no steps to go through again, and nor has a textbook search.
    let reason = if matches!(*reason.0, Cause::Theorem { .. } | Cause::Exhausted | Cause::NoLength { .. })
        && !reason.provenance().stages.settled
    {
        searched = crate::engine::search(problem, 0, &control.silent())?;
        match &searched {
            Outcome::NoTour(reason) => reason,
            Outcome::Tour(_) => return Err(unfounded()),
        }
    } else {
        reason
    };
    if let Cause::Clues { fault, .. } = &*reason.0 {
        return Ok(Proof::new(problem, steps::proof(problem, fault, &control)?));
    }
    let relaxed = relaxed(problem)?;
    let texts = match *reason.0 {
        Cause::Side { .. } => legs::proof(&problem.without_clues(), &control)?,
        _ => Case::new(&relaxed, reason, &control)?.proof()?,
    };
    Ok(Proof::new(problem, texts))
}

/// The same reason with its [`deductions`](Reason::deductions): the steps that matter to it, from the given moves on.
///
/// `reason` is what [`solve`](crate::solve()) answered for `problem`.
///
/// ```
/// use knighttour::{Options, Outcome, Problem, deduce, solve};
///
/// let (problem, options) = (Problem::new(4, 4)?, Options::new());
/// let Outcome::NoTour(reason) = solve(&problem, &options)? else { panic!() };
/// let reason = deduce(&problem, &reason, &options)?;
/// assert_eq!(reason.deductions()[0].kind(), "forced");
/// # Ok::<(), knighttour::Error>(())
/// ```
pub fn deduce(problem: &Problem, reason: &Reason, options: &Options) -> Result<Reason, Error> {
    deduce_under(problem, reason, &options.start())
}

pub(crate) fn deduce_under(problem: &Problem, reason: &Reason, control: &Control) -> Result<Reason, Error> {
    if !reason.rests_on_deductions() {
        return Ok(reason.clone());
    }
    control.report("deduce", problem.square_count() as usize, "squares");
    let relaxed = relaxed(problem)?;
    let deductions = Case::new(&relaxed, reason, control)?.deductions()?;
    Ok(reason.clone().with(Provenance { deductions, ..reason.provenance().clone() }))
}

/// The problem that a reason is about, unless it blames clues or side constraints.
fn relaxed(problem: &Problem) -> Result<Problem, Error> {
    problem.clue_fault().map_or_else(|| Ok(problem.without_clues().without_side_constraints()), |_| Err(unfounded()))
}
