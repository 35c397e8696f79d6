//! The best tour.

use knighttour::{Goal, Outcome};
use pyo3::prelude::*;

use crate::errors::{out_of_time, worded};
use crate::job::Job;
use crate::jobs::{Answer, answer};
use crate::model::{Pair, Problem, Tour, pair};

/// The tour with its own problem, each measure with its value and bound, the squares that are left out, and any advice.
type Found = (Tour, Problem, Vec<(String, u64, u64)>, Vec<Pair>, Vec<String>);

/// After Ctrl-C it gives the best so far together with the exception, for Python to raise.
#[pyfunction]
pub fn best(
    py: Python<'_>,
    problem: &Problem,
    goals: Vec<String>,
    job: &Job,
) -> PyResult<(Answer<Found>, Option<PyErr>)> {
    let mut found = None;
    let ended = job.run(py, |options| {
        let goals = goals.iter().map(|goal| goal.parse()).collect::<Result<Vec<Goal>, _>>()?;
        knighttour::best(&problem.0, goals, &job.timed(options)).map(|outcome| found = Some(outcome))
    });
    match (found, ended) {
        (Some(outcome @ Outcome::Tour(_)), ended) | (Some(outcome), ended @ Ok(())) => {
            let parts = |best: knighttour::Best| {
                let measures =
                    best.measures().iter().map(|each| (each.goal().name(), each.value(), each.bound())).collect();
                let left_out = best.left_out().iter().copied().map(pair).collect();
                (
                    Tour(best.tour().clone()),
                    Problem(best.problem().clone()),
                    measures,
                    left_out,
                    worded(&best.suggestions(&problem.0)),
                )
            };
            Ok((answer(outcome, parts), ended.err()))
        }
        (_, ended) => Err(ended.err().unwrap_or_else(out_of_time)),
    }
}
