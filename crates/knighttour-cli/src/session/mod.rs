//! One run of a command: its clock, its signals, and what it says on standard error.

mod answer;
mod args;
mod ending;
mod run;
mod status;
mod watchdog;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use knighttour::files::Draft;
use knighttour::{Options, Progress, Stats, Suggestion};

pub use answer::Answer;
pub use args::RunArgs;
pub use status::{Exit, Failure, Manner, Status};

use crate::output;
use crate::signals::Signals;

const CLEAR_LINE: &str = "\r\x1b[K";

#[derive(Clone)]
pub struct Session(Arc<Shared>);

struct Shared {
    run: RunArgs,
    manner: Manner,
    began: Instant,
    signals: Signals,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    draft: Option<Draft>,
    answer_begun: bool,
    /// The answer is complete, and this is how the command ends whatever happens next.
    settled: Option<Status>,
    /// The watchdog must wait once more.
    reprieved: bool,
    ended: bool,
    progress_shown: bool,
    stats: Stats,
}

impl State {
    fn clear_progress(&mut self) {
        if std::mem::take(&mut self.progress_shown) {
            output::to_standard_error(CLEAR_LINE);
        }
    }
}

impl Session {
    pub fn options(&self, seed: Option<u64>) -> Options {
        let (asked, told) = (self.clone(), self.clone());
        let options = Options::new()
            .threads(self.0.run.threads.unwrap_or(0))
            .stop_when(move || asked.must_stop())
            .on_progress(move |progress| told.hear(progress));
        seed.into_iter().fold(options, Options::seed)
    }

    fn hear(&self, progress: Progress) {
        let mut state = self.state();
        state.stats.enter(progress);
        if let Some(forecast) = progress.forecast {
            self.say_in(&mut state, &forecast.to_string());
        }
    }

    /// For a job that shares out the time that it has, and gives its best at the end.
    pub fn timed_options(&self, seed: Option<u64>) -> Options {
        let left = self.0.run.time_limit.map(|limit| limit.saturating_sub(self.0.began.elapsed()));
        left.into_iter().fold(self.options(seed), Options::time_limit)
    }

    /// Ends the present phase of the statistics, as the answer is about to be written.
    pub fn finish_phase(&self) {
        self.state().stats.pause();
    }

    /// Keeps the watchdog from ending the command halfway through a short piece of work, or just after it.
    pub fn without_interruption<T>(&self, work: impl FnOnce() -> T) -> T {
        let mut state = self.state();
        state.reprieved = true;
        work()
    }

    pub fn wants_stats(&self) -> bool {
        self.0.run.stats
    }

    /// Writes lines for people on standard error.
    pub fn say(&self, text: &str) {
        self.say_in(&mut self.state(), text);
    }

    pub fn warn(&self, warnings: &[String]) {
        for warning in warnings {
            self.say(&format!("warning: {warning}"));
        }
    }

    pub fn suggest(&self, suggestions: &[Suggestion]) {
        for help in suggestions.iter().filter_map(|each| each.worded(crate::flags::spell)) {
            self.say(&format!("help: {help}"));
        }
    }

    fn say_in(&self, state: &mut State, text: &str) {
        state.clear_progress();
        let prefix = if self.0.manner.commented { "% " } else { "" };
        output::to_standard_error(&text.lines().flat_map(|line| [prefix, line, "\n"]).collect::<String>());
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn must_stop(&self) -> bool {
        self.0.signals.received().is_some()
            || self.0.run.time_limit.is_some_and(|limit| self.0.began.elapsed() >= limit)
    }
}
