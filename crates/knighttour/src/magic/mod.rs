//! Magic and semi-magic tours.
//!
//! The `theorems` rule out most boards. On the others two engines take turns. A `beam` search puts a tour together from
//! `quartes`, which finds one on a large board and proves nothing. The `backtracking` is complete, and also lists.

mod backtracking;
mod beam;
mod ground;
mod odds;
mod quartes;
#[cfg(test)]
mod tests;
mod theorems;

pub(crate) use backtracking::Backtracking;

use crate::algorithms::cdcl::Satisfiability;
use crate::error::Error;
use crate::model::{Cause, Magic, Outcome, Problem, Reason, SumFault};
use crate::options::Control;
use crate::random::Random;
use crate::verify::certify;
use ground::Ground;
use quartes::Quartes;

/// The work of the first turn, in squares that the backtracking looks at: a few milliseconds.
const FIRST_TURN: u64 = 1 << 20;
/// What a state of the beam costs in each layer.
const WORK_OF_A_STATE: u64 = 400;
/// The beams of a turn, which may go side by side.
const BEAMS: usize = 2;

fn refutation(problem: &Problem, fault: SumFault) -> Reason {
    Cause::Sums { magic: problem.magic.unwrap_or(Magic::Semi), fault }.into()
}

/// What both engines need, or else a reason that takes no search of the sums.
fn prepare(problem: &Problem, control: &Control) -> Result<Result<Ground, Reason>, Error> {
    match theorems::fault(problem)? {
        Some(fault) => Ok(Err(refutation(problem, fault))),
        None => Ground::new(problem, control),
    }
}

/// The complete search, to list every numbering. `None` if there is plainly none.
pub(crate) fn lister(problem: &Problem, control: &Control) -> Result<Option<Backtracking>, Error> {
    Ok(prepare(problem, control)?.ok().map(|ground| Backtracking::new(ground, Random::new(0))))
}

/// Finds a tour with the sums that are asked for and verifies it, or proves that there is none.
pub(crate) fn search(problem: &Problem, seed: u64, control: &Control) -> Result<Outcome, Error> {
    let (mut random, mut work) = (Random::new(seed), FIRST_TURN);
    let mut complete = match prepare(problem, control)? {
        Ok(ground) => Backtracking::new(ground, random.fork()),
        Err(reason) => return Ok(Outcome::NoTour(reason)),
    };
    let mut quartes = Quartes::new(&complete.ground);
    let tour = loop {
        if let Some(own) = &quartes {
            let width = (work / (WORK_OF_A_STATE * problem.square_count() / 4)).max(1) as usize;
            control.report("beam", width, "states");
            let search = |random| beam::search(&complete.ground, own, width, random, control);
            let beams = control.threads.map([(); BEAMS].map(|()| random.fork()), search);
            let mut beams = beams.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter();
            match beams.find(|beam| !matches!(beam, Satisfiability::Undecided)) {
                Some(Satisfiability::Possible(tour)) => break tour,
                // No tour is made of quartes, which says nothing of the others.
                Some(_) => quartes = None,
                None => {}
            }
        }
        control.report("backtrack", work as usize, "units");
        match complete.next(work, control)? {
            Satisfiability::Possible(tour) => break tour,
            Satisfiability::Impossible => return Ok(Outcome::NoTour(refutation(problem, SumFault::Exhausted))),
            Satisfiability::Undecided => work = control.next_round(work)?,
        }
    };
    certify(problem, &tour).map(|()| Outcome::Tour(tour))
}
