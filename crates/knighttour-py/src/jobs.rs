//! A function for each job.

use std::ffi::OsString;
use std::sync::Mutex;

use knighttour::{CountOptions, Error, Outcome, ProblemBuilder, Source, Verdict};
use pyo3::prelude::*;

use crate::job::{Job, locked, out_of_time, raised};
use crate::model::{Construction, Pair, Problem, ReasonParts, Tour, pairs, reason_parts};

#[derive(IntoPyObject)]
pub enum Answer<T> {
    Tour(T),
    NoTour(ReasonParts),
}

fn answer<T, U>(outcome: Outcome<T>, wrap: fn(T) -> U) -> PyResult<Answer<U>> {
    match outcome {
        Outcome::Tour(tour) => Ok(Answer::Tour(wrap(tour))),
        Outcome::NoTour(reason) => Ok(Answer::NoTour(reason_parts(&reason))),
        _ => Err(out_of_time()),
    }
}

#[pyfunction]
pub fn solve(
    py: Python<'_>,
    problem: &Problem,
    seed: Option<u64>,
    time_limit: Option<f64>,
    threads: Option<usize>,
) -> PyResult<Answer<Tour>> {
    answer(
        Job::new(seed, time_limit)?.threads(threads).run(py, |options| knighttour::solve(&problem.0, options))?,
        Tour,
    )
}

/// The conflicting moves, whether they are minimal, and the reason.
type Conflict = (Vec<(Pair, Pair)>, bool, ReasonParts);

#[pyfunction]
pub fn explain(
    py: Python<'_>,
    problem: &Problem,
    seed: Option<u64>,
    time_limit: Option<f64>,
    threads: Option<usize>,
) -> PyResult<Option<Conflict>> {
    let began = std::time::Instant::now();
    let reason =
        match Job::new(seed, time_limit)?.threads(threads).run(py, |options| knighttour::solve(&problem.0, options))? {
            Outcome::Tour(_) => return Ok(None),
            Outcome::NoTour(reason) => reason,
            _ => return Err(out_of_time()),
        };
    let left = time_limit.map(|limit| (limit - began.elapsed().as_secs_f64()).max(0.0));
    let explanation =
        Job::new(seed, left)?.threads(threads).run(py, |options| knighttour::explain(&problem.0, &reason, options))?;
    Ok(Some((pairs(explanation.moves().iter().copied()), explanation.is_minimal(), reason_parts(explanation.reason()))))
}

#[pyfunction]
pub fn generate(
    py: Python<'_>,
    size: (u32, u32),
    given_percent: f64,
    holes_percent: f64,
    seed: u64,
    time_limit: Option<f64>,
    threads: Option<usize>,
) -> PyResult<Problem> {
    Job::new(Some(seed), time_limit)?
        .threads(threads)
        .run(py, |options| knighttour::generate(size.0, size.1, given_percent, holes_percent, options))
        .map(Problem)
}

/// The count in base 256, lowest digit first.
#[pyfunction]
pub fn count(
    py: Python<'_>,
    problem: &Problem,
    directed: bool,
    limit: Option<u64>,
    memory: Option<u64>,
    time_limit: Option<f64>,
    threads: Option<usize>,
) -> PyResult<Vec<u8>> {
    let what = limit.into_iter().fold(CountOptions::new().directed(directed), CountOptions::limit);
    let what = memory.into_iter().fold(what, CountOptions::memory);
    Job::new(None, time_limit)?
        .threads(threads)
        .run(py, |options| Ok(knighttour::count(&problem.0, &what, options)?.to_le_bytes()))
}

#[pyfunction]
pub fn construct(
    py: Python<'_>,
    problem: &Problem,
    symmetry: Option<&str>,
    time_limit: Option<f64>,
    threads: Option<usize>,
) -> PyResult<Answer<Construction>> {
    let outcome = Job::new(None, time_limit)?.threads(threads).run(py, |options| match symmetry {
        Some(symmetry) => knighttour::construct_symmetric(&problem.0, symmetry.parse()?, options),
        None => knighttour::construct(&problem.0),
    });
    answer(outcome?, Construction)
}

pub fn judge(problem: Option<&Problem>, text: &[u8], format: Option<&str>) -> Result<Verdict, Error> {
    let builder = problem.map_or_else(ProblemBuilder::new, |problem| problem.0.clone().into());
    knighttour::verify_text(builder, &Source::new("<tour>", text), format.map(str::parse).transpose()?)
}

/// The problem, the tour if it is one, whether it closes, the report, and the warnings.
type Judgement = (Problem, Option<Tour>, bool, String, Vec<String>);

#[pyfunction]
pub fn verify(py: Python<'_>, problem: Option<&Problem>, text: &[u8], format: Option<&str>) -> PyResult<Judgement> {
    let verdict = py.detach(|| judge(problem, text, format)).map_err(raised)?;
    Ok((
        Problem(verdict.problem().clone()),
        verdict.tour().cloned().map(Tour),
        verdict.closes(),
        verdict.to_string(),
        verdict.warnings().into(),
    ))
}

enum Finder {
    List(Box<knighttour::Tours>),
    Search(Box<knighttour::Search>),
}

/// The tours of `list`, or of a textbook search if a method is named.
#[pyclass(frozen)]
pub struct Tours {
    job: Job,
    finder: Mutex<Finder>,
}

#[pymethods]
impl Tours {
    #[new]
    fn new(
        py: Python<'_>,
        problem: &Problem,
        method: Option<&str>,
        directed: bool,
        time_limit: Option<f64>,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        let job = Job::new(None, time_limit)?.threads(threads);
        let finder = job.run(py, |options| match method {
            Some(method) => {
                knighttour::search(&problem.0, method.parse()?, options).map(|search| Finder::Search(search.into()))
            }
            None => knighttour::list(&problem.0, options).map(|tours| Finder::List(tours.directed(directed).into())),
        });
        Ok(Self { finder: Mutex::new(finder?), job })
    }

    fn advance(&self, py: Python<'_>) -> PyResult<Option<Tour>> {
        let next = |_: &_| match &mut *locked(&self.finder) {
            Finder::List(tours) => tours.next().transpose(),
            Finder::Search(search) => search.next().transpose(),
        };
        Ok(self.job.run(py, next)?.map(Tour))
    }

    /// The visits and backtracks of a textbook search.
    fn effort(&self, py: Python<'_>) -> (u64, u64) {
        py.detach(|| match &*locked(&self.finder) {
            Finder::List(_) => (0, 0),
            Finder::Search(search) => (search.visits(), search.backtracks()),
        })
    }
}

#[pyfunction]
pub fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| knighttour_cli::run(arguments))
}
