//! Magic and semi-magic tours.
//!
//! The `theorems` rule out most boards. On the others two engines take turns. A `beam` search puts a tour together from
//! `quartes`, which finds one on a large board and proves nothing. The `backtracking` is complete, and also lists.
//! On four rows a search of the tour's two `halves` takes the place of both.

mod backtracking;
mod beam;
mod ground;
mod halves;
mod odds;
mod quartes;
#[cfg(test)]
mod tests;
mod theorems;

use std::sync::Arc;

use crate::algorithms::cdcl::Satisfiability;
use crate::error::Error;
use crate::model::{Cause, Magic, Outcome, Problem, Reason, SumFault, Tour};
use crate::options::Control;
use crate::random::Random;
use crate::verify::certify;
use backtracking::Backtracking;
use ground::Ground;
use halves::Halves;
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

/// The complete search, which gives every numbering in turn.
pub(crate) struct Lister {
    ground: Arc<Ground>,
    engine: Complete,
}

enum Complete {
    Backtracking(Box<Backtracking>),
    Halves(Halves),
}

impl Lister {
    /// Gives the reason if there is one that takes no search of the sums.
    pub fn new(problem: &Problem, random: &mut Random, control: &Control) -> Result<Result<Self, Reason>, Error> {
        if let Some(fault) = theorems::fault(problem)? {
            return Ok(Err(refutation(problem, fault)));
        }
        Ok(Ground::new(problem, control)?.map(Arc::new).map(|ground| {
            let backtracking = |random| Complete::Backtracking(Backtracking::new(Arc::clone(&ground), random).into());
            let engine =
                Halves::new(&ground, random.fork()).map_or_else(|| backtracking(random.fork()), Complete::Halves);
            Self { ground, engine }
        }))
    }

    /// The next tour, unless that takes more than so much work. `Impossible` once all have been given.
    pub fn next(&mut self, work: u64, control: &Control) -> Result<Satisfiability<Tour>, Error> {
        match &mut self.engine {
            Complete::Backtracking(search) => Ok(search.next(work, control)?),
            Complete::Halves(search) => search.next(&self.ground, work, control),
        }
    }
}

/// Finds a tour with the sums that are asked for and verifies it, or proves that there is none.
pub(crate) fn search(problem: &Problem, seed: u64, control: &Control) -> Result<Outcome, Error> {
    let mut random = Random::new(seed);
    let mut complete = match Lister::new(problem, &mut random, control)? {
        Ok(complete) => complete,
        Err(reason) => return Ok(Outcome::NoTour(reason)),
    };
    // The search of halves would have to begin again in each turn.
    let (mut quartes, mut work) = match complete.engine {
        Complete::Backtracking(_) => (Quartes::new(&complete.ground), FIRST_TURN),
        Complete::Halves(_) => (None, control.most_work.unwrap_or(u64::MAX)),
    };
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
        control.report("search", problem.square_count() as usize, "squares");
        match complete.next(work, control)? {
            Satisfiability::Possible(tour) => break tour,
            Satisfiability::Impossible => return Ok(Outcome::NoTour(refutation(problem, SumFault::Exhausted))),
            Satisfiability::Undecided => work = control.next_round(work)?,
        }
    };
    certify(problem, &tour).map(|()| Outcome::Tour(tour))
}
