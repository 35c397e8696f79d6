//! The Hamiltonian cycle solver, for a problem without clues.
//!
//! | Part | Job |
//! |---|---|
//! | `cover` | Find a cycle cover (a 2-factor) |
//! | `join` | Patch its cycles into one |
//! | `refute` | Prove that there is no tour, by a short reason |
//! | `complete` | Search until the question is settled |
//!
//! The `pipeline` tries them in that order, and the `portfolio` alternates them on what is left, with the engines of
//! `decompose`. Budgets count work and never time, so that the seed alone decides the tour.

mod clusters;
pub(crate) mod complete;
pub(crate) mod cover;
pub(crate) mod halt;
mod join;
pub(crate) mod network;
pub(crate) mod pipeline;
pub(crate) mod portfolio;
pub(crate) mod refute;
pub(crate) mod small;
mod subdivision;
pub(crate) mod symmetric;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod worm_mcmc;

use crate::error::Error;
use crate::graph::{Edges, Graph, Instance};
use crate::model::{Motion, Outcome, Problem, Tour};
use crate::options::Control;
use crate::random::Random;
use crate::support::{Engine, Job};

/// Finds a tour of a problem without clues and verifies it, or proves that there is none.
pub(crate) fn search(problem: &Problem, seed: u64, control: &Control) -> Result<Outcome, Error> {
    problem.held_area()?;
    match (problem.engine_for(Job::Solve)?, problem.symmetry) {
        (Engine::Quotient, Some(symmetry)) => symmetric::search(problem, symmetry, seed, control),
        _ => pipeline::search(problem, seed, control),
    }
}

/// A tour that agrees with the edges taken and dropped so far in a propagated graph, if there is one.
/// `whole` is its problem, if nothing but propagation has changed it. If there are `motions`, one of them keeps the tour.
pub(crate) fn complete_graph<E: Edges>(
    graph: Graph<E>,
    whole: Option<&Problem>,
    motions: &[Motion],
    control: &Control,
) -> Result<Option<Tour>, Error> {
    if !motions.is_empty() {
        return Ok(symmetric::complete(&graph, None, motions, &mut Random::new(0), &control.silent())?.ok());
    }
    let instance = whole.map(|problem| Instance::compile(problem, control)).transpose()?.and_then(Result::ok);
    match pipeline::solve_graph(graph, instance.as_ref(), &mut Random::new(0), &control.silent()) {
        Ok(tour) => Ok(Some(tour)),
        Err(halt) => halt.into_reason().map(|_| None),
    }
}
