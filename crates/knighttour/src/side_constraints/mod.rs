//! Tours under side constraints, which no move graph can hold: waypoints in order, and no crossings.
//!
//! Two engines take turns. One makes a restriction of the problem that is an ordinary one, all of whose tours will do, and
//! hands it to the solver. It suits large boards, and proves nothing. The other is complete: CDCL over the moves and
//! the legs between waypoints (`encoding`, `solver`).

mod encoding;
mod restriction;
mod router;
mod solver;
#[cfg(test)]
mod tests;

pub(crate) use encoding::{Axiom, Meaning};
pub(crate) use router::Router;
pub(crate) use solver::Solver;

use crate::algorithms::cdcl::Satisfiability;
use crate::error::{Error, ErrorKind};
use crate::graph::arcs::Arcs;
use crate::model::{Cause, Outcome, Problem, Reason, SideFault};
use crate::options::Control;
use crate::random::Random;
use crate::verify::{certify, obeys};

/// The work of the first turn, in steps of the SAT solver: under a millisecond.
const FIRST_TURN: u64 = 1 << 16;
/// What it takes to solve one restriction, and to set up the complete search.
const WORK_OF_A_SQUARE: u64 = 200;
const WORK_OF_A_VARIABLE: u64 = 20;
/// A turn with so much for each square lets one short tour grow. A smaller board counts as one of so many.
const WORK_OF_GROWING: u64 = 1000;
const SQUARES_WORTH_GROWING: u64 = 2000;
/// They take about 500 MB.
const MOST_VARIABLES: u64 = 5_000_000;
/// The restrictions that are tried where no complete search can take over.
const MOST_RESTRICTIONS_ALONE: u64 = 20;

fn too_large() -> Error {
    Error::new(ErrorKind::Memory, "the board is too large for a complete search with waypoints or without crossings")
        .help("the search has room for 5,000,000 variables: one for each move, and one for each square and waypoint")
}

/// Finds a tour of a problem without clues or sums and verifies it, or proves that there is none.
pub(crate) fn search(problem: &Problem, seed: u64, control: &Control) -> Result<Outcome, Error> {
    let bare = problem.without_side_constraints();
    let first = match crate::solve::search(&bare, seed, control)? {
        Outcome::Tour(tour) if !obeys(problem, &tour) => tour,
        settled => return Ok(settled),
    };
    if let Some(reason) = end_out_of_order(problem) {
        return Ok(Outcome::NoTour(reason));
    }
    let (arcs, mut random) = (Arcs::new(problem, control)?, Random::new(seed));
    let (mut router, mut solver, mut restrictions) = (Router::new(&arcs), None, 0);
    let (variables, mut work) = (encoding::variable_count(&arcs), FIRST_TURN);
    let tour = 'found: loop {
        while restrictions == 0 || restrictions * WORK_OF_A_SQUARE * u64::from(arcs.steps()) < work {
            restrictions += 1;
            control.report("restrict", restrictions as usize, "attempts");
            let hurried = control.giving_up_after(work.max(WORK_OF_A_SQUARE * u64::from(arcs.steps())));
            let found = restriction::solved(problem, &mut router, &mut random, &hurried);
            if let Some(tour) = control.unless_given_up(found)?.flatten().filter(|tour| obeys(problem, tour)) {
                break 'found tour;
            }
        }
        if work >= WORK_OF_GROWING * u64::from(arcs.steps()).max(SQUARES_WORTH_GROWING)
            && !arcs.waypoints.is_empty()
            && let Some(tour) = restriction::grown(problem, &mut random, control)?
        {
            break tour;
        }
        if variables > MOST_VARIABLES && restrictions >= MOST_RESTRICTIONS_ALONE {
            return Err(too_large());
        } else if solver.is_none() && variables <= MOST_VARIABLES && work >= WORK_OF_A_VARIABLE * variables {
            solver.insert(Solver::new(problem, None, control)?).prefer(&first);
        }
        if let Some(solver) = &mut solver {
            control.report("legs", variables as usize, "variables");
            match solver.solve(problem, work, control)? {
                Satisfiability::Possible(tour) => break tour,
                Satisfiability::Impossible => {
                    let fault =
                        SideFault::Exhausted { waypoints: !arcs.waypoints.is_empty(), uncrossed: arcs.lines.is_some() };
                    return Ok(Outcome::NoTour(Cause::Side { fault, squares: Vec::new() }.into()));
                }
                Satisfiability::Undecided => {}
            }
        }
        work = control.next_round(work)?;
    };
    certify(problem, &tour).map(|()| Outcome::Tour(tour))
}

/// The complete search of such a problem, to list its tours in each direction. `None` if it plainly has none.
pub(crate) fn lister(problem: &Problem, control: &Control) -> Result<Option<Solver>, Error> {
    if crate::solve::search(&problem.without_side_constraints(), 0, &control.silent())?.tour().is_none() {
        return Ok(None);
    } else if encoding::variable_count(&Arcs::new(problem, control)?) > MOST_VARIABLES {
        return Err(too_large());
    }
    Solver::new(problem, None, control).map(Some)
}

/// A fixed end that is a waypoint, but not the first or the last.
pub(crate) fn end_out_of_order(problem: &Problem) -> Option<Reason> {
    let outermost = [problem.waypoints().next(), problem.waypoints().next_back()];
    [true, false].into_iter().zip(problem.fixed_ends()).zip(outermost).find_map(|((is_start, end), outermost)| {
        let squares = vec![end?, outermost?];
        (end != outermost && problem.waypoints().any(|waypoint| Some(waypoint) == end))
            .then(|| Reason::from(Cause::Side { fault: SideFault::End { is_start }, squares }).about(problem, None))
    })
}
