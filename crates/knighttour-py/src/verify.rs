//! Judging tours as they were written.

use knighttour::{Error, Source, Verdict};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::errors::raised;
use crate::model::{Description, Problem, Tour};

/// What is known of the problem, the text, its notation if that was stated, and whether each of its tours is wanted.
#[derive(FromPyObject)]
pub struct Question(Description, PyBackedBytes, Option<String>, bool);

impl Question {
    pub fn verdicts(&self) -> Result<Vec<Verdict>, Error> {
        let Self(description, text, format, each) = self;
        let (builder, source) = (description.builder()?, Source::new("<tour>", &**text));
        let format = format.as_deref().map(str::parse).transpose()?;
        if *each {
            knighttour::verify_each(builder, &source, format)
        } else {
            knighttour::verify_text(builder, &source, format).map(|verdict| vec![verdict])
        }
    }
}

/// The problem, the tour if it is one, whether it closes, the report, its line, and the warnings.
type Judgement = (Problem, Option<Tour>, bool, String, Option<usize>, Vec<String>);

#[pyfunction]
pub fn verify(py: Python<'_>, question: Question) -> PyResult<Vec<Judgement>> {
    let judgement = |verdict: &Verdict| {
        let (problem, tour) = (Problem(verdict.problem().clone()), verdict.tour().cloned().map(Tour));
        (problem, tour, verdict.closes(), verdict.to_string(), verdict.line(), verdict.warnings().to_vec())
    };
    py.detach(|| question.verdicts().map(|verdicts| verdicts.iter().map(judgement).collect())).map_err(raised)
}
