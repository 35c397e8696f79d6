//! What the caller controls in a long job: the seed, when to stop, and who hears of progress.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::error::{Error, ErrorKind};
use crate::threads::Threads;

type StopQuestion = Arc<dyn Fn() -> bool + Send + Sync>;
type Listener = Arc<dyn Fn(Progress) + Send + Sync>;

/// Settings shared by every job that can take long.
///
/// ```
/// let options = knighttour::Options::new().seed(7).time_limit(std::time::Duration::from_secs(10));
/// # let _ = options;
/// ```
#[derive(Clone, Default)]
pub struct Options {
    pub(crate) seed: Option<u64>,
    pub(crate) threads: Threads,
    time_limit: Option<Duration>,
    stop: Option<StopQuestion>,
    listener: Option<Listener>,
}

impl Options {
    /// No seed, no time limit and no callbacks.
    pub fn new() -> Self {
        Self::default()
    }

    /// Decides which tour is found: the same version, problem and seed give the same tour, on every platform.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// Uses at most this many threads; 0, the default, is one for each core. No result depends on it.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = Threads(threads);
        self
    }

    /// Stops each job this long after it is called.
    #[must_use]
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.time_limit = Some(limit);
        self
    }

    /// Stops a job once `question` answers `true`. It is asked often, from any thread.
    #[must_use]
    pub fn stop_when(mut self, question: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        self.stop = Some(Arc::new(question));
        self
    }

    /// Calls `listener` as a job enters each phase, and now and then within one.
    #[must_use]
    pub fn on_progress(mut self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.listener = Some(Arc::new(listener));
        self
    }

    /// For a job of many parts, each of which has the whole time limit.
    pub(crate) fn start_without_clock(&self) -> Control {
        Control { deadline: None, ..self.start() }
    }

    /// Starts the clock of one job.
    pub(crate) fn start(&self) -> Control {
        Control {
            threads: self.threads,
            deadline: self.time_limit.and_then(|limit| Instant::now().checked_add(limit)),
            stop: self.stop.clone(),
            listener: self.listener.clone(),
            most_work: None,
        }
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Options")
            .field("seed", &self.seed)
            .field("threads", &self.threads.0)
            .field("time_limit", &self.time_limit)
            .finish_non_exhaustive()
    }
}

/// Where a job has got to. The words are for people, and may change between versions.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The step under way, such as `"cover"`.
    pub phase: &'static str,
    /// A measure of that step.
    pub amount: u64,
    /// What `amount` counts, such as `"cycles"`.
    pub unit: &'static str,
    /// What a count in a folder expects. It is given every few seconds at most.
    pub forecast: Option<Forecast>,
}

/// How far a count in a folder has got, and a rough guess at the rest. It displays as a line for people.
#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    /// The steps that are done.
    pub(crate) step: u64,
    /// The steps in all.
    pub(crate) steps: u64,
    /// The size of the states now.
    pub(crate) bytes: u64,
    /// The most that the folder is likely to hold from now on.
    pub(crate) most_bytes: u64,
    /// The time that the rest is likely to take.
    pub(crate) seconds_left: f64,
}

impl fmt::Display for Forecast {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let in_units = |amount: f64, units: &[(f64, &str)]| {
            let (size, unit) = units.iter().rfind(|unit| amount >= 2.0 * unit.0).unwrap_or(&units[0]);
            format!("{:.0} {unit}", (amount / size).max(1.0))
        };
        let sizes =
            [(10, "KiB"), (20, "MiB"), (30, "GiB"), (40, "TiB")].map(|(power, unit)| ((1u64 << power) as f64, unit));
        let [now, most] = [self.bytes, self.most_bytes].map(|bytes| in_units(bytes as f64, &sizes));
        let time = in_units(self.seconds_left, &[(1.0, "s"), (60.0, "minutes"), (3600.0, "hours"), (86_400.0, "days")]);
        write!(
            out,
            "step {} of {}: {now} of states; forecast: {time} more, and up to {most} on disk",
            self.step, self.steps
        )
    }
}

/// A running job's view of its [`Options`].
#[derive(Clone, Default)]
pub(crate) struct Control {
    pub threads: Threads,
    deadline: Option<Instant>,
    stop: Option<StopQuestion>,
    listener: Option<Listener>,
    /// The solver gives up, as if stopped, rather than begin a round of more work.
    pub most_work: Option<u64>,
}

/// The job was told to stop.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopped;

impl Control {
    pub fn check(&self) -> Result<(), Stopped> {
        let late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if late || self.stop.as_ref().is_some_and(|stop| stop()) { Err(Stopped) } else { Ok(()) }
    }

    /// The seconds until the time limit, if there is one.
    pub fn time_left(&self) -> Option<f64> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()).as_secs_f64())
    }

    /// Checks on one turn in 65,536 of a tight loop.
    #[inline]
    pub fn check_at(&self, turn: usize) -> Result<(), Stopped> {
        if turn & 0xFFFF == 0xFFFF { self.check() } else { Ok(()) }
    }

    pub fn report(&self, phase: &'static str, amount: usize, unit: &'static str) {
        self.report_forecast(phase, amount, unit, None);
    }

    pub fn report_forecast(&self, phase: &'static str, amount: usize, unit: &'static str, forecast: Option<Forecast>) {
        if let Some(listener) = &self.listener {
            listener(Progress { phase, amount: amount as u64, unit, forecast });
        }
    }

    /// Also stops once `flag` is raised.
    pub fn until(&self, flag: &Arc<AtomicBool>) -> Self {
        let (flag, stop) = (Arc::clone(flag), self.stop.clone());
        let question = move || flag.load(Ordering::Relaxed) || stop.as_ref().is_some_and(|stop| stop());
        Self { stop: Some(Arc::new(question)), ..self.clone() }
    }

    /// Stops after one of so many equal parts of the time that is left, if there is a limit.
    pub fn with_share_of_time(&self, parts: usize) -> Self {
        let earlier = |deadline: Instant| {
            deadline - deadline.saturating_duration_since(Instant::now()) / parts as u32 * (parts as u32 - 1)
        };
        Self { deadline: self.deadline.map(earlier), ..self.clone() }
    }

    pub fn giving_up_after(&self, work: u64) -> Self {
        Self { most_work: Some(work), ..self.clone() }
    }

    /// `None` for a job within this one that has stopped by itself, after the work that it was given.
    pub fn unless_given_up<T>(&self, result: Result<T, Error>) -> Result<Option<T>, Error> {
        match result {
            Err(error) if error.kind() == ErrorKind::Stopped && self.check().is_ok() => Ok(None),
            result => result.map(Some),
        }
    }

    /// Twice the work of the solver's last round, unless it is to give up.
    pub fn next_round(&self, work: u64) -> Result<u64, Stopped> {
        Some(work.saturating_mul(2)).filter(|&work| self.most_work.is_none_or(|most| work <= most)).ok_or(Stopped)
    }

    /// The same clock for a job within a job, whose phases would only confuse the listener.
    pub fn silent(&self) -> Self {
        Self { listener: None, ..self.clone() }
    }
}

impl From<Stopped> for Error {
    fn from(_: Stopped) -> Self {
        Error::new(ErrorKind::Stopped, "stopped before the answer was complete")
    }
}
