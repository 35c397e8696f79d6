//! The tours of `list`, of `sample` or of a textbook search, for any number of threads to take turns at.

use std::sync::{Condvar, Mutex, PoisonError};

use knighttour::{Error, Event, SampleOptions, Search, Style};
use pyo3::exceptions::{PyException, PyRuntimeError};
use pyo3::prelude::*;

use crate::errors::InputError;
use crate::job::{BETWEEN_CHECKS, Job, locked};
use crate::jobs::{Answer, answer};
use crate::model::{Pair, Problem, Tour, pair};

enum Finder {
    List(Box<dyn Iterator<Item = Result<knighttour::Tour, Error>> + Send>),
    Search(Box<Search>),
}

impl Finder {
    fn search(&mut self) -> Option<&mut Search> {
        if let Self::Search(search) = self { Some(search) } else { None }
    }
}

struct Progress {
    finder: Finder,
    /// How many more tours are wanted.
    left: u64,
    /// Once it has failed it fails every time, since its end would say that there are no more tours.
    failure: Option<PyErr>,
}

#[pyclass(frozen)]
pub struct Tours {
    job: Py<Job>,
    /// Empty while some thread has its turn.
    progress: Mutex<Option<Progress>>,
    returned: Condvar,
}

impl Tours {
    fn of(finder: Finder, limit: Option<u64>, job: Py<Job>) -> Self {
        let progress = Progress { finder, left: limit.unwrap_or(u64::MAX), failure: None };
        Self { job, progress: Mutex::new(Some(progress)), returned: Condvar::new() }
    }

    /// Waits without the GIL, and no longer than Ctrl-C can.
    fn in_turn<T>(&self, py: Python<'_>, work: impl FnOnce(&mut Progress) -> PyResult<T>) -> PyResult<T> {
        let wait = || {
            let waited =
                self.returned.wait_timeout_while(locked(&self.progress), BETWEEN_CHECKS, |slot| slot.is_none());
            waited.unwrap_or_else(PoisonError::into_inner).0.take()
        };
        let mut taken = locked(&self.progress).take();
        let mut progress = loop {
            match taken.or_else(|| py.detach(wait)) {
                Some(progress) => break progress,
                None => taken = py.check_signals().map(|()| None)?,
            }
        };
        let result = work(&mut progress);
        *locked(&self.progress) = Some(progress);
        self.returned.notify_one();
        result
    }

    /// One more of whatever `step` gives.
    fn go_on<T: Send>(
        &self,
        py: Python<'_>,
        step: impl Send + FnOnce(&mut Finder) -> Result<Option<T>, Error>,
    ) -> PyResult<Option<T>> {
        self.in_turn(py, |Progress { finder, left, failure }| {
            if let Some(failure) = failure {
                return Err(failure.clone_ref(py));
            } else if *left == 0 {
                return Ok(None);
            }
            let next = self.job.get().run(py, |_| step(finder));
            match &next {
                Ok(Some(_)) => *left -= 1,
                Ok(None) => *left = 0,
                // A refusal leaves the search as it was.
                Err(error) if error.is_instance_of::<InputError>(py) && finder.search().is_some() => {}
                Err(error) if error.is_instance_of::<PyException>(py) => *failure = Some(error.clone_ref(py)),
                Err(_) => *failure = Some(PyRuntimeError::new_err("this iterator was interrupted, and cannot go on")),
            }
            next
        })
    }
}

/// The fields of Python's `Event`, in order.
type EventParts = (&'static str, String, Option<Pair>, Option<u32>, Option<Tour>);

#[pymethods]
impl Tours {
    /// A textbook search if a method is named.
    #[new]
    fn new(
        py: Python<'_>,
        problem: &Problem,
        method: Option<&str>,
        directed: bool,
        classes: bool,
        limit: Option<u64>,
        job: Py<Job>,
    ) -> PyResult<Self> {
        let finder = job.get().run(py, |options| match method {
            Some(method) => {
                knighttour::search(&problem.0, method.parse()?, options).map(|search| Finder::Search(search.into()))
            }
            None => {
                let tours = knighttour::list(&problem.0, options)?.directed(directed);
                Ok(Finder::List(Box::new(if classes { tours.classes()? } else { tours })))
            }
        })?;
        Ok(Self::of(finder, limit, job))
    }

    #[staticmethod]
    fn sample(
        py: Python<'_>,
        problem: &Problem,
        number: u64,
        directed: bool,
        approximate: bool,
        memory: Option<&str>,
        job: Py<Job>,
    ) -> PyResult<Answer<Self>> {
        let what = SampleOptions::new(number).directed(directed).approximate(approximate);
        let outcome = job.get().run(py, |options| {
            knighttour::sample(&problem.0, &memory.into_iter().try_fold(what, SampleOptions::memory_text)?, options)
        });
        Ok(answer(outcome?, |samples| Self::of(Finder::List(Box::new(samples)), None, job)))
    }

    fn advance(&self, py: Python<'_>) -> PyResult<Option<Tour>> {
        let next = self.go_on(py, |finder| match finder {
            Finder::List(tours) => tours.next().transpose(),
            Finder::Search(search) => search.next().transpose(),
        });
        Ok(next?.map(Tour))
    }

    fn next_event(&self, py: Python<'_>, problem: &Problem) -> PyResult<Option<EventParts>> {
        let event = self.go_on(py, |finder| finder.search().and_then(Search::next_event).transpose())?;
        Ok(event.map(|event| {
            let line = event.describe(&problem.0);
            match event {
                Event::Place(square, step) => ("place", line, Some(pair(square)), Some(step), None),
                Event::Backtrack(square, step) => ("backtrack", line, Some(pair(square)), Some(step), None),
                Event::Tour(tour) => ("tour", line, None, None, Some(Tour(tour))),
                _ => ("other", line, None, None, None),
            }
        }))
    }

    /// The page, and whether it holds the whole search. There is none if the search is over.
    fn animate(&self, py: Python<'_>) -> PyResult<Option<(Vec<u8>, bool)>> {
        self.go_on(py, |finder| {
            let mut page = Vec::new();
            let outcome = finder.search().map(|search| search.animate(&Style::new(), &mut page)).transpose()?;
            Ok(outcome.map(|outcome| (page, outcome.is_some())))
        })
    }

    /// The visits and backtracks of a textbook search.
    fn effort(&self, py: Python<'_>) -> PyResult<(u64, u64)> {
        self.in_turn(py, |progress| match &progress.finder {
            Finder::List(_) => Ok((0, 0)),
            Finder::Search(search) => Ok((search.visits(), search.backtracks())),
        })
    }
}
