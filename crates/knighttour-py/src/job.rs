//! Running the library without the GIL, and stopping it on Ctrl-C or when its time is up.

use std::cell::Cell;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use knighttour::{Error, Options};
use pyo3::prelude::*;

use crate::errors::{InputError, out_of_time, raised};

/// Asking Python means taking the GIL, so it is not done more often than this.
pub const BETWEEN_CHECKS: Duration = Duration::from_millis(50);

thread_local! {
    /// When to ask Python next. The library's own threads never do, as handlers run in the main thread only.
    static NEXT_CHECK: Cell<Option<Instant>> = const { Cell::new(None) };
}

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[pyclass(frozen)]
#[derive(Default)]
pub struct Stats(Arc<Mutex<knighttour::Stats>>);

#[pymethods]
impl Stats {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// The name, seconds, amount and unit of each.
    fn phases(&self) -> Vec<(&'static str, f64, u64, &'static str)> {
        locked(&self.0).phases().map(|(last, time)| (last.phase, time.as_secs_f64(), last.amount, last.unit)).collect()
    }

    fn seconds(&self) -> f64 {
        locked(&self.0).total().as_secs_f64()
    }

    fn __str__(&self) -> String {
        locked(&self.0).to_string()
    }
}

struct Brake {
    deadline: Option<Instant>,
    /// Set by another thread, to end the job as its time limit would.
    is_stopped: AtomicBool,
    /// What a signal handler raised, which is usually `KeyboardInterrupt`.
    interrupt: Mutex<Option<PyErr>>,
}

impl Brake {
    fn is_on(&self) -> bool {
        let now = Instant::now();
        if NEXT_CHECK.get().is_some_and(|due| now >= due) {
            if let Some(Err(error)) = Python::try_attach(|py| py.check_signals()) {
                *locked(&self.interrupt) = Some(error);
            }
            NEXT_CHECK.set(Some(Instant::now() + BETWEEN_CHECKS));
        }
        let is_late = self.deadline.is_some_and(|deadline| now >= deadline);
        is_late || self.is_stopped.load(Ordering::Relaxed) || locked(&self.interrupt).is_some()
    }
}

/// Tells Python's logger `knighttour`. A logger that fails must not end a count.
fn log(message: &str) {
    Python::try_attach(|py| {
        let logger = py.import("logging").and_then(|logging| logging.call_method1("getLogger", ("knighttour",)));
        logger.and_then(|logger| logger.call_method1("info", (message,))).map(drop).ok()
    });
}

/// One call's settings. Its clock starts as it is made, and is shared by all that it runs.
#[pyclass(frozen)]
pub struct Job {
    pub options: Options,
    brake: Arc<Brake>,
    stats: Option<Arc<Mutex<knighttour::Stats>>>,
}

#[pymethods]
impl Job {
    #[new]
    fn new(
        seed: Option<u64>,
        time_limit: Option<f64>,
        threads: Option<usize>,
        stats: Option<&Stats>,
    ) -> PyResult<Self> {
        if let Some(seconds) = time_limit.filter(|seconds| *seconds < 0.0 || seconds.is_nan()) {
            let message = format!("the time limit is {seconds}; give a number of seconds, such as 10 or 0.5");
            return Err(InputError::new_err(message));
        }
        let limit = time_limit.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let deadline = limit.and_then(|limit| Instant::now().checked_add(limit));
        let brake = Arc::new(Brake { deadline, is_stopped: false.into(), interrupt: Mutex::default() });
        let (asked, stats) = (Arc::clone(&brake), stats.map(|stats| Arc::clone(&stats.0)));
        let told = stats.clone().inspect(|told| *locked(told) = knighttour::Stats::new());
        let options = Options::new().threads(threads.unwrap_or(0)).stop_when(move || asked.is_on());
        let options = options.on_progress(move |progress| {
            if let Some(told) = &told {
                locked(told).enter(progress);
            }
            if let Some(forecast) = progress.forecast {
                log(&forecast.to_string());
            }
        });
        Ok(Self { options: seed.into_iter().fold(options, Options::seed), brake, stats })
    }

    /// Ends whatever the job is running, from another thread.
    pub fn stop(&self) {
        self.brake.is_stopped.store(true, Ordering::Relaxed);
    }

    /// Raises if the time is up, for a job that waits in Python.
    fn check(&self) -> PyResult<()> {
        if self.brake.deadline.is_some_and(|deadline| Instant::now() >= deadline) { Err(out_of_time()) } else { Ok(()) }
    }
}

impl Job {
    pub fn run<T: Send>(&self, py: Python<'_>, work: impl Send + FnOnce(&Options) -> Result<T, Error>) -> PyResult<T> {
        NEXT_CHECK.set(Some(Instant::now() + BETWEEN_CHECKS));
        let result = py.detach(|| work(&self.options));
        if let Some(stats) = &self.stats {
            locked(stats).pause();
        }
        let interrupt = locked(&self.brake.interrupt).take();
        interrupt.map_or_else(|| result.map_err(raised), Err)
    }

    /// For a job that shares out the time that it has, and gives its best at the end.
    pub fn timed(&self, options: &Options) -> Options {
        let left = self.brake.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        left.into_iter().fold(options.clone(), Options::time_limit)
    }

    /// A buffer that refuses more once the job must stop.
    pub fn buffer(&self) -> Buffer<'_> {
        Buffer { bytes: Vec::new(), brake: &self.brake }
    }
}

pub struct Buffer<'a> {
    pub bytes: Vec<u8>,
    brake: &'a Brake,
}

impl Write for Buffer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.flush().and_then(|()| self.bytes.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.brake.is_on() { Err(io::ErrorKind::TimedOut.into()) } else { Ok(()) }
    }
}
