//! The best tour.

use knighttour::{Goal, Outcome};
use pyo3::prelude::*;

use crate::errors::out_of_time;
use crate::job::Job;
use crate::jobs::{Answer, answer};
use crate::model::{Pair, Problem, Tour, pair};

/// The tour with its own problem, the measure, its value and bound, and the squares that are left out.
type Found = (Tour, Problem, &'static str, u64, u64, Vec<Pair>);

/// After Ctrl-C it gives the best so far together with the exception, for Python to raise.
#[pyfunction]
pub fn best(
    py: Python<'_>,
    problem: &Problem,
    wants_most: bool,
    measure: &str,
    job: &Job,
) -> PyResult<(Answer<Found>, Option<PyErr>)> {
    let mut found = None;
    let ended = job.run(py, |options| {
        let goal = if wants_most { Goal::most(measure) } else { Goal::fewest(measure) }?;
        knighttour::best(&problem.0, goal, &job.timed(options)).map(|outcome| found = Some((outcome, goal)))
    });
    match (found, ended) {
        (Some((outcome @ Outcome::Tour(_), goal)), ended) | (Some((outcome, goal)), ended @ Ok(())) => {
            let parts = |best: knighttour::Best| {
                let left_out = best.left_out().iter().copied().map(pair).collect();
                (
                    Tour(best.tour().clone()),
                    Problem(best.problem().clone()),
                    goal.measure(),
                    best.value(),
                    best.bound(),
                    left_out,
                )
            };
            Ok((answer(outcome, parts), ended.err()))
        }
        (_, ended) => Err(ended.err().unwrap_or_else(out_of_time)),
    }
}
