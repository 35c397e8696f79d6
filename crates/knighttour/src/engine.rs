//! The choice of search engine for a problem. Whatever needs a tour of any problem asks here.

use crate::error::Error;
use crate::model::{Outcome, Problem, Tour};
use crate::options::Control;
use crate::random::Random;
use crate::support::{Engine, Job};
use crate::{clues, magic, side_constraints, solve};

/// The last turn on a problem with some clues left out, when those at fault are sought: under a second.
const LONGEST_TRIAL: u64 = 1 << 26;

/// Finds a tour by search and verifies it, or proves that there is none.
pub(crate) fn search(problem: &Problem, seed: u64, control: &Control) -> Result<Outcome, Error> {
    match problem.engine_for(Job::Solve)? {
        Engine::ClueSearch => {
            clues::search(problem, seed, control.most_work.unwrap_or(u64::MAX), control)?.ok_or_else(clues::too_loose)
        }
        Engine::MagicSearch => magic::search(problem, seed, control),
        Engine::SideSearch => side_constraints::search(problem, seed, control),
        _ => solve::search(problem, seed, control),
    }
}

/// As [`search`], but `None` if clues or sums make it long. With some clues left out, a problem can be far harder than it was.
pub(crate) fn try_search(problem: &Problem, seed: u64, control: &Control) -> Result<Option<Outcome>, Error> {
    match problem.engine_for(Job::Solve)? {
        Engine::ClueSearch => clues::search(problem, seed, LONGEST_TRIAL, control),
        Engine::MagicSearch => {
            control.unless_given_up(magic::search(problem, seed, &control.giving_up_after(LONGEST_TRIAL)))
        }
        _ => search(problem, seed, control).map(Some),
    }
}

/// Another search of a problem that is known to have a tour.
pub(crate) fn search_again(problem: &Problem, seed: u64, control: &Control) -> Result<Tour, Error> {
    match search(problem, seed, &control.silent())? {
        Outcome::Tour(tour) => Ok(tour),
        Outcome::NoTour(reason) => Err(Error::internal(format!("a problem with a tour was refuted: {reason}"))),
    }
}

/// Another tour of a problem that has this one, or now and then the same.
pub(crate) fn wander(problem: &Problem, tour: Tour, random: &mut Random, control: &Control) -> Result<Tour, Error> {
    if problem.engine_for(Job::SampleApproximately)? != Engine::Worm {
        // The search of a symmetric problem randomises what it finds, and that of clues sets out from a random tour.
        return search_again(problem, random.word(), control);
    }
    solve::worm_mcmc::wander(problem, tour, random, control)
}
