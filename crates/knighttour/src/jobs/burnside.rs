//! Counting tours up to turns and reflections, by Burnside's lemma.

use num_bigint::BigUint;

use super::count_options::CountOptions;
use super::counter::{Counter, SMALL_LIMIT};
use crate::error::Error;
use crate::model::{Motion, Move, Problem};
use crate::options::Control;
use crate::support::{Engine, Job};

pub(super) fn count_classes(problem: &Problem, what: &CountOptions, control: &Control) -> Result<BigUint, Error> {
    if problem.engine_for(Job::CountClasses)? != Engine::Burnside
        || what.limit.is_some_and(|limit| limit <= SMALL_LIMIT)
        || problem.clue_fault().is_some()
    {
        return Counter::new(problem, None, what, control)?.of_classes();
    }
    let what = what.directed(what.directed || !problem.clues.is_empty());
    crate::count::check_graph_fits(problem.held_area()?, what.bytes())?;
    let enough = what.limit.and_then(|limit| limit.checked_mul(problem.motions(what.directed).len() as u64));
    let all =
        Counter::new(&problem.without_clues(), None, &CountOptions { limit: enough, ..what }, control)?.total()?;
    let classes = match what.limit {
        Some(limit) if enough.is_some_and(|enough| all == enough.into()) => limit.into(),
        _ => classes_among(problem, all, &CountOptions { limit: None, ..what }, control)?,
    };
    Ok(what.limit.map_or(classes.clone(), |limit| classes.min(limit.into())))
}

/// The classes of `all` tours of a problem whose clues are moves. By Burnside's lemma there are as many as a motion
/// keeps tours, on average.
pub(super) fn classes_among(
    problem: &Problem,
    all: BigUint,
    what: &CountOptions,
    control: &Control,
) -> Result<BigUint, Error> {
    let (motions, problem, mut sum) = (problem.motions(what.directed), problem.without_clues(), all.clone());
    for (motion, alike) in alike(&motions).into_iter().filter(|_| all != BigUint::ZERO) {
        sum += kept_by(&problem, motion, &all, what, control)? * alike;
    }
    Ok(sum / motions.len())
}

/// One of each set of motions that are the same but for the point of view, and so keep as many tours, with the size
/// of the set. The identity is left out.
fn alike(motions: &[Motion]) -> Vec<(&Motion, usize)> {
    let mut sets: Vec<(&Motion, usize)> = Vec::new();
    for motion in &motions[1..] {
        let indices = || 0..motion.images.len() as u32;
        let is_seen_as =
            |other: &Motion, view: &Motion| indices().all(|at| view.of(motion.of(at)) == other.of(view.of(at)));
        match sets.iter_mut().find(|set| motions.iter().any(|view| is_seen_as(set.0, view))) {
            Some(set) => set.1 += 1,
            None => sets.push((motion, 1)),
        }
    }
    sets
}

/// The number of tours, of `all`, that are their own images.
fn kept_by(
    problem: &Problem,
    motion: &Motion,
    all: &BigUint,
    what: &CountOptions,
    control: &Control,
) -> Result<BigUint, Error> {
    let squares = || problem.board.squares().filter(|&square| problem.has_square(square));
    let fixed = squares().filter(|&square| motion.square(problem, square) == square).count();
    // A map that moves some square of a tour either shifts it along, or turns it round about two pivots.
    if fixed + usize::from(problem.open) > if what.directed { 0 } else { 2 } {
        return Ok(BigUint::ZERO);
    }
    if !what.directed {
        let is_own = problem
            .symmetry
            .is_some_and(|own| squares().all(|at| own.image(problem.board, at) == motion.square(problem, at)));
        return if is_own { Ok(all.clone()) } else { Counter::new(problem, Some(motion), what, control)?.total() };
    }
    let is_pivot = |step: &Move| motion.reversing(true).step(problem, *step) == *step;
    Counter::new(&problem.without_edges(problem.edges().filter(is_pivot)), Some(motion), what, control)?.total()
}
