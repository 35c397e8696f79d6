//! A function for each job.

use std::ffi::OsString;

use knighttour::{Outcome, Size};
use pyo3::prelude::*;

use crate::job::Job;
use crate::model::{Construction, Pair, Problem, Tour, on_pairs, pairs};
use crate::reason::Reason;

#[derive(IntoPyObject)]
pub enum Answer<T> {
    Tour(T),
    NoTour(Reason),
}

pub fn answer<T, U>(outcome: Outcome<T>, wrap: impl FnOnce(T) -> U) -> Answer<U> {
    match outcome {
        Outcome::Tour(tour) => Answer::Tour(wrap(tour)),
        Outcome::NoTour(reason) => Answer::NoTour(Reason(reason)),
    }
}

#[pyfunction]
pub fn solve(py: Python<'_>, problem: &Problem, job: &Job) -> PyResult<Answer<Tour>> {
    Ok(answer(job.run(py, |options| knighttour::solve(&problem.0, options))?, Tour))
}

/// The conflicting moves, whether they are minimal, the reason, and the conflicting clues.
type Conflict = (Vec<(Pair, Pair)>, bool, Reason, Vec<(Pair, u32)>, Vec<(Pair, Pair)>, Vec<Pair>);

#[pyfunction]
pub fn explain(py: Python<'_>, problem: &Problem, job: &Job) -> PyResult<Option<Conflict>> {
    let reason = match job.run(py, |options| knighttour::solve(&problem.0, options))? {
        Outcome::Tour(_) => return Ok(None),
        Outcome::NoTour(reason) => reason,
    };
    let explanation = job.run(py, |options| knighttour::explain(&problem.0, &reason, options))?;
    Ok(Some((
        pairs(explanation.moves().iter().copied()),
        explanation.is_minimal(),
        Reason(explanation.reason().clone()),
        on_pairs(explanation.clues().iter().copied()),
        pairs(explanation.edges().iter().copied()),
        explanation.waypoints().map(crate::model::pair).collect(),
    )))
}

#[pyfunction]
pub fn generate(py: Python<'_>, size: &str, given_percent: f64, holes_percent: f64, job: &Job) -> PyResult<Problem> {
    job.run(py, |options| {
        let (rows, columns) = size.parse::<Size>()?.rectangle()?;
        knighttour::generate(rows, columns, given_percent, holes_percent, options).map(Problem)
    })
}

#[pyfunction]
pub fn construct(
    py: Python<'_>,
    problem: &Problem,
    symmetry: Option<&str>,
    job: &Job,
) -> PyResult<Answer<Construction>> {
    let outcome = job.run(py, |options| match symmetry {
        Some(symmetry) => knighttour::construct_symmetric(&problem.0, symmetry.parse()?, options),
        None => knighttour::construct(&problem.0),
    });
    Ok(answer(outcome?, Construction))
}

#[pyfunction]
pub fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| knighttour_cli::run(arguments))
}
