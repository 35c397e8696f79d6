//! The rows of many problems. A thread of their own works a little ahead of Python.

use std::io;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

use knighttour::{Error, Input, Options, Reply, Row, Solution};
use pyo3::prelude::*;

use crate::count::What;
use crate::errors::{raised, spell};
use crate::job::{BETWEEN_CHECKS, Job, locked};
use crate::model::{Description, Problem, Tour};

#[derive(FromPyObject)]
enum Each {
    Problem(String, Py<Problem>),
    Named(PathBuf),
}

/// The input, the answer, the digits of a count, the seconds, the tour, what went wrong, and the warnings.
type RowParts = (String, String, Option<Vec<u8>>, f64, Option<Tour>, Option<String>, Vec<String>);

#[pyclass(frozen)]
pub struct Rows {
    batches: Mutex<Receiver<Result<Vec<Row>, Error>>>,
    job: Py<Job>,
}

#[pymethods]
impl Rows {
    /// It counts if it is told `what`. Each problem has so many `seconds`.
    #[new]
    fn new(
        inputs: Vec<Each>,
        rules: Description,
        what: Option<What>,
        seconds: Option<f64>,
        job: Py<Job>,
    ) -> PyResult<Self> {
        let (rules, what) =
            (rules.builder().map_err(raised)?, what.map(|what| what.options()).transpose().map_err(raised)?);
        let input = |each: Each| match each {
            Each::Problem(name, problem) => Input::problem(name, problem.get().0.clone()),
            Each::Named(path) => Input::named(path),
        };
        let inputs: Vec<Input> = inputs.into_iter().map(input).collect();
        let limit = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let options = limit.into_iter().fold(job.get().options.clone(), Options::time_limit);
        let (sender, batches) = sync_channel(4);
        std::thread::Builder::new().spawn(move || {
            let found = |rows| sender.send(Ok(rows)).map_err(|_| io::Error::from(io::ErrorKind::BrokenPipe).into());
            let outcome = match what {
                Some(what) => knighttour::count_each(inputs, &rules, &what, &options, found),
                None => knighttour::solve_each(inputs, &rules, &options, found),
            };
            outcome.or_else(|error| sender.send(Err(error))).ok()
        })?;
        Ok(Self { batches: batches.into(), job })
    }

    /// The next rows, or `None` after the last.
    fn advance(&self, py: Python<'_>) -> PyResult<Option<Vec<RowParts>>> {
        loop {
            match py.detach(|| locked(&self.batches).recv_timeout(BETWEEN_CHECKS)) {
                Ok(rows) => return Ok(Some(rows.map_err(raised)?.into_iter().map(parts).collect())),
                Err(RecvTimeoutError::Timeout) => py.check_signals()?,
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
            }
        }
    }
}

impl Drop for Rows {
    fn drop(&mut self) {
        self.job.get().stop();
    }
}

fn parts(row: Row) -> RowParts {
    let (input, answer, seconds) = (row.input(), row.answer.to_string(), row.time.as_secs_f64());
    let (digits, tour, error) = match row.answer {
        Reply::Count(count) => (Some(count.to_le_bytes()), None, None),
        Reply::Tour(Solution::Held(tour)) => (None, Some(Tour(tour)), None),
        Reply::Error(error) | Reply::Unknown(error) => (None, None, Some(error.worded(spell))),
        _ => (None, None, None),
    };
    (input, answer, digits, seconds, tour, error, row.warnings)
}
