//! The time that each phase of a job has had.

use std::fmt;
use std::time::{Duration, Instant};

use crate::options::Progress;

/// Adds up the time between reports of [`Progress`]. It displays as a table, a line for each phase.
///
/// ```
/// use std::sync::{Arc, Mutex};
/// use knighttour::{Options, Problem, Stats, solve};
///
/// let stats = Arc::new(Mutex::new(Stats::new()));
/// let listener = Arc::clone(&stats);
/// solve(&Problem::new(8, 8)?, &Options::new().seed(1).on_progress(move |now| listener.lock().unwrap().enter(now)))?;
/// assert!(stats.lock().unwrap().phases().any(|(last, _)| last.phase == "cover"));
/// # Ok::<(), knighttour::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Stats {
    began: Instant,
    total: Duration,
    phases: Vec<(Progress, Duration)>,
    current: Option<usize>,
}

impl Stats {
    /// Starts the clock.
    pub fn new() -> Self {
        Self { began: Instant::now(), total: Duration::ZERO, phases: Vec::new(), current: None }
    }

    /// Ends the present phase, and begins that of `progress`.
    pub fn enter(&mut self, progress: Progress) {
        self.pause();
        let place = self.phases.iter().position(|phase| phase.0.phase == progress.phase).unwrap_or_else(|| {
            self.phases.push((progress, Duration::ZERO));
            self.phases.len() - 1
        });
        (self.phases[place].0, self.current) = (progress, Some(place));
    }

    /// Ends the present phase, and brings the total up to now.
    pub fn pause(&mut self) {
        let before = std::mem::replace(&mut self.total, self.began.elapsed());
        if let Some(place) = self.current.take() {
            self.phases[place].1 += self.total - before;
        }
    }

    /// The last report of the present phase.
    pub fn current(&self) -> Option<Progress> {
        self.current.map(|place| self.phases[place].0)
    }

    /// The last report of each phase, in the order they first came, with its time in all.
    pub fn phases(&self) -> impl Iterator<Item = (Progress, Duration)> + '_ {
        self.phases.iter().copied()
    }

    /// The time from the start to the last report or pause.
    pub fn total(&self) -> Duration {
        self.total
    }
}

impl Default for Stats {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Display for Stats {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let timed = |name: &str, time: Duration| format!("{name:<10}{:>10.4} s", time.as_secs_f64());
        for (last, time) in self.phases() {
            writeln!(out, "{}  {} {}", timed(last.phase, time), last.amount, last.unit)?;
        }
        out.write_str(&timed("total", self.total))
    }
}
