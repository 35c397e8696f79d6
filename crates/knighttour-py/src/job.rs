//! Running the library without the GIL, stopping it on Ctrl-C, and raising its errors.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use knighttour::{Error, ErrorKind, Options};
use pyo3::exceptions::{PyMemoryError, PyOSError, PyRuntimeError};
use pyo3::prelude::*;

pyo3::import_exception!(knighttour._errors, InputError);
pyo3::import_exception!(knighttour._errors, OutOfTime);

/// Asking Python means taking the GIL, so it is not done more often than this.
const BETWEEN_CHECKS: Duration = Duration::from_millis(50);

pub fn raised(error: Error) -> PyErr {
    let message = error.to_string();
    match error.kind() {
        ErrorKind::Input | ErrorKind::Limit => InputError::new_err(message),
        ErrorKind::Memory => PyMemoryError::new_err(message),
        ErrorKind::Stopped => out_of_time(),
        ErrorKind::Write => PyOSError::new_err(message),
        _ => PyRuntimeError::new_err(message),
    }
}

pub fn out_of_time() -> PyErr {
    OutOfTime::new_err("the time limit ran out")
}

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Job {
    options: Options,
    /// What a signal handler raised, which is usually `KeyboardInterrupt`.
    interrupt: Arc<Mutex<Option<PyErr>>>,
}

impl Job {
    pub fn new(seed: Option<u64>, time_limit: Option<f64>) -> PyResult<Self> {
        let interrupt = Arc::new(Mutex::new(None));
        let (caught, due) = (Arc::clone(&interrupt), Mutex::new(Instant::now() + BETWEEN_CHECKS));
        // Python runs its handlers in the main thread only, so other threads must not use up the turn.
        let caller = std::thread::current().id();
        let mut options = Options::new().stop_when(move || {
            if std::thread::current().id() == caller && Instant::now() >= *locked(&due) {
                if let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
                    *locked(&caught) = Some(error);
                }
                *locked(&due) = Instant::now() + BETWEEN_CHECKS;
            }
            locked(&caught).is_some()
        });
        if let Some(seconds) = time_limit {
            if seconds < 0.0 || seconds.is_nan() {
                return Err(InputError::new_err(format!(
                    "the time limit is {seconds}; give a number of seconds, such as 10 or 0.5"
                )));
            }
            options = options.time_limit(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
        }
        Ok(Self { options: seed.into_iter().fold(options, Options::seed), interrupt })
    }

    pub fn threads(self, threads: Option<usize>) -> Self {
        Self { options: self.options.threads(threads.unwrap_or(0)), ..self }
    }

    pub fn run<T: Send>(&self, py: Python<'_>, work: impl Send + FnOnce(&Options) -> Result<T, Error>) -> PyResult<T> {
        let result = py.detach(|| work(&self.options));
        let interrupt = locked(&self.interrupt).take();
        interrupt.map_or_else(|| result.map_err(raised), Err)
    }
}
