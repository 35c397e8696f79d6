//! Reasons, which are kept whole for the sake of their deductions and proofs.

use std::path::PathBuf;

use knighttour::{Deduction, Square};
use pyo3::prelude::*;

use crate::job::Job;
use crate::model::{Pair, Problem, pair, pairs};

type Moves = Vec<(Pair, Pair)>;
/// The kind, the message, the squares, the neighbours, the moves, the figures and the weights.
type ReasonParts = (&'static str, String, Vec<Pair>, Vec<Pair>, Moves, Vec<(&'static str, u64)>, Vec<(u32, u32)>);
/// The fields of Python's `Deduction`, in order.
type DeductionParts = (&'static str, String, Vec<Pair>, Vec<usize>, Moves, Moves, Moves, bool, Vec<Pair>, Vec<Pair>);

fn all(squares: &[Square]) -> Vec<Pair> {
    squares.iter().copied().map(pair).collect()
}

fn deduction_parts(step: &Deduction) -> DeductionParts {
    (
        step.kind(),
        step.to_string(),
        all(step.squares()),
        step.premises().into(),
        pairs(step.given().iter().copied()),
        pairs(step.made()),
        pairs(step.dropped()),
        step.is_directed(),
        all(&step.ends()),
        all(&step.dropped_ends()),
    )
}

#[pyclass(frozen)]
pub struct Reason(pub knighttour::Reason);

#[pymethods]
impl Reason {
    fn parts(&self) -> ReasonParts {
        let reason = &self.0;
        (
            reason.kind(),
            reason.to_string(),
            all(reason.squares()),
            all(reason.neighbours()),
            pairs(reason.moves()),
            reason.figures(),
            reason.weights().iter().map(|&both| both.into()).collect(),
        )
    }

    /// Without a problem, those that it already has.
    fn deductions(&self, py: Python<'_>, problem: Option<&Problem>, job: &Job) -> PyResult<Vec<DeductionParts>> {
        let deduced = problem
            .map(|problem| job.run(py, |options| knighttour::deduce(&problem.0, &self.0, options)))
            .transpose()?;
        Ok(deduced.as_ref().unwrap_or(&self.0).deductions().iter().map(deduction_parts).collect())
    }

    fn alternatives(&self, py: Python<'_>, problem: &Problem, job: &Job) -> PyResult<Vec<String>> {
        job.run(py, |options| Ok(crate::errors::worded(&knighttour::alternatives(&problem.0, &self.0, options))))
    }

    fn save_proof(&self, py: Python<'_>, problem: &Problem, name: PathBuf, job: &Job) -> PyResult<()> {
        job.run(py, |options| knighttour::prove(&problem.0, &self.0, options)?.save(name))
    }
}
