//! Counts of every kind. A number goes to Python in base 256, lowest digit first.

use std::path::PathBuf;
use std::sync::Mutex;

use knighttour::{CountOptions, Error, Size};
use pyo3::prelude::*;

use crate::errors::raised;
use crate::job::{Job, locked};
use crate::model::{Pair, Problem, pair};

/// Whether directions and classes count, the limit and the memory.
#[derive(FromPyObject)]
pub struct What(bool, bool, Option<u64>, Option<String>);

impl What {
    pub fn options(&self) -> Result<CountOptions, Error> {
        let what = self.2.into_iter().fold(CountOptions::new().directed(self.0).classes(self.1), CountOptions::limit);
        self.3.as_deref().into_iter().try_fold(what, CountOptions::memory_text)
    }
}

#[pyfunction]
pub fn count(py: Python<'_>, problem: &Problem, what: What, folder: Option<PathBuf>, job: &Job) -> PyResult<Vec<u8>> {
    let count = job.run(py, |options| match &folder {
        Some(folder) => knighttour::count_in_folder(&problem.0, folder, &what.options()?, options),
        None => knighttour::count(&problem.0, &what.options()?, options),
    });
    Ok(count?.to_le_bytes())
}

/// The longest size of a range of lengths, and the fewest columns; `None` if the text is no range.
#[pyfunction]
pub fn size_range(text: &str) -> PyResult<Option<(String, u32, bool)>> {
    let range = Size::range(text).transpose().map_err(raised)?;
    Ok(range.map(|range| (range.largest.to_string(), range.first, range.is_square)))
}

#[pyfunction]
pub fn is_size(text: &str) -> bool {
    Size::is_spelt_by(text)
}

#[pyfunction]
pub fn count_lengths(
    py: Python<'_>,
    problem: &Problem,
    shortest: u32,
    is_square: bool,
    what: What,
    job: &Job,
) -> PyResult<Vec<(u32, Vec<u8>)>> {
    job.run(py, |options| {
        let job = if is_square { knighttour::count_sides } else { knighttour::count_lengths };
        let counts = job(&problem.0, shortest, &what.options()?, options)?;
        counts.map(|each| each.map(|(columns, count)| (columns, count.to_le_bytes()))).collect()
    })
}

/// The value, its standard error, that as a share, the logarithm of the value, the text of the first two, and any warning.
type EstimateParts = (f64, f64, f64, f64, String, Option<&'static str>);

#[pyfunction]
pub fn estimate(py: Python<'_>, problem: &Problem, what: What, job: &Job) -> PyResult<EstimateParts> {
    let found = job.run(py, |options| knighttour::estimate(&problem.0, &what.options()?, &job.timed(options)))?;
    Ok((
        found.value(),
        found.standard_error(),
        found.relative_error(),
        found.log10(),
        found.to_string(),
        found.warning(),
    ))
}

#[pyclass(frozen)]
pub struct MoveCounts(pub knighttour::MoveCounts);

#[pymethods]
impl MoveCounts {
    #[new]
    fn new(py: Python<'_>, problem: &Problem, what: What, job: &Job) -> PyResult<Self> {
        job.run(py, |options| knighttour::count_moves(&problem.0, &what.options()?, options)).map(Self)
    }

    fn total(&self) -> Vec<u8> {
        self.0.total().to_le_bytes()
    }

    fn is_directed(&self) -> bool {
        self.0.is_directed()
    }

    fn moves(&self) -> Vec<((Pair, Pair), Vec<u8>)> {
        self.0.moves().map(|(step, count)| ((pair(step.from()), pair(step.to())), count.to_le_bytes())).collect()
    }
}

/// A count in a folder, whose tasks Python hands to a cluster. It is empty once it has let go of the folder.
#[pyclass(frozen)]
pub struct FolderCount {
    count: Mutex<Option<knighttour::FolderCount>>,
    job: Py<Job>,
}

impl FolderCount {
    fn with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl Send + FnOnce(&mut knighttour::FolderCount) -> Result<T, Error>,
    ) -> PyResult<T> {
        let done = self.job.get().run(py, |_| locked(&self.count).as_mut().map(work).transpose())?;
        done.ok_or_else(|| pyo3::exceptions::PyRuntimeError::new_err("this count is closed"))
    }
}

#[pymethods]
impl FolderCount {
    #[new]
    fn new(py: Python<'_>, problem: &Problem, what: What, folder: PathBuf, job: Py<Job>) -> PyResult<Self> {
        let count = job
            .get()
            .run(py, |options| knighttour::FolderCount::open(&problem.0, &folder, &what.options()?, options))?;
        Ok(Self { count: Mutex::new(Some(count)), job })
    }

    fn tasks(&self, py: Python<'_>, workers: usize, memory_of_a_task: Option<u64>) -> PyResult<Vec<String>> {
        self.with(py, |count| count.tasks(workers, memory_of_a_task.unwrap_or(u64::MAX)))
    }

    fn finish(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.with(py, |count| Ok(count.finish()?.to_le_bytes()))
    }

    fn close(&self) {
        *locked(&self.count) = None;
    }
}

#[pyfunction]
pub fn run_task(py: Python<'_>, task: &str, job: &Job) -> PyResult<()> {
    job.run(py, |options| knighttour::FolderCount::run_task(task, options))
}
