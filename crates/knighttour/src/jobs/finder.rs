//! The complete searches that give the tours of a problem one by one, in each direction, where no move graph can hold its rules.

use crate::algorithms::cdcl::{Learner, Satisfiability};
use crate::clues::Numberings;
use crate::error::Error;
use crate::magic::Lister;
use crate::model::{Problem, Tour};
use crate::options::Control;
use crate::side_constraints::Solver;

/// A step of the search of a move graph takes as long as so much of their work.
const WORK_OF_A_STEP: u64 = 30;

pub(super) enum Finder {
    Clues(Box<Numberings>),
    Side(Box<Solver>),
    Magic(Box<Lister>),
}

impl Finder {
    /// The next tour, unless that takes about so many steps. `Impossible` once all have been given.
    pub fn next(&mut self, problem: &Problem, steps: u64, control: &Control) -> Result<Satisfiability<Tour>, Error> {
        let work = steps.saturating_mul(WORK_OF_A_STEP);
        Ok(match self {
            Self::Clues(numberings) => numberings.next(work, control)?,
            Self::Side(solver) => solver.solve(problem, work, control)?.map(|tour| {
                solver.pass_on();
                tour
            }),
            Self::Magic(search) => search.next(work, control)?,
        })
    }
}
