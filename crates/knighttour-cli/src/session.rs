//! One run of a command: its clock, its signals, its progress, its output and how it ends.
//!
//! The engines ask often whether to stop. A watchdog thread covers what cannot ask, such as a read
//! that blocks: if the command has not ended soon after it was told to, the watchdog ends it.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use clap::{Args, ValueHint};
use knighttour::{ErrorKind, Options, PictureFormat, Problem, Stats};
use signal_hook::low_level::emulate_default_handler;

use crate::output::{self, Draft};
use crate::signals::Signals;

const TICK: Duration = Duration::from_millis(25);
const GRACE: Duration = Duration::from_millis(200);
const PROGRESS_AFTER: Duration = Duration::from_secs(1);
const SQUARES_WORTH_A_WRITER: u64 = 200_000;
const CLEAR_LINE: &str = "\r\x1b[K";

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Running")]
pub struct RunArgs {
    /// Write the answer to FILE, whole or not at all
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,
    /// Give up after this long, with exit code 3
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
    /// Use at most this many threads; it never changes the answer [default: one for each core]
    #[arg(long, value_name = "N", value_parser = parse_threads, allow_negative_numbers = true)]
    threads: Option<usize>,
    /// Print figures about the run on standard error
    #[arg(long)]
    pub stats: bool,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse::<f64>()
        .ok()
        .filter(|seconds| *seconds >= 0.0)
        .ok_or("give a number of seconds, such as 10 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

fn parse_threads(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&threads| threads > 0).ok_or("give a whole number of threads, from 1")
}

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Yes,
    No,
    Failed,
    Unknown,
}

impl Status {
    pub fn code(self, competition: bool) -> u8 {
        if competition { [10, 20, 128, 1][self as usize] } else { self as u8 }
    }
}

pub enum Failure {
    Library(knighttour::Error),
    Usage(String),
    /// Nothing was named, and standard input is a terminal.
    NoInput,
}

impl<E: Into<knighttour::Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Library(error.into())
    }
}

/// How a command speaks.
#[derive(Clone, Default)]
pub struct Manner {
    pub competition: bool,
    /// Standard error must be valid ASP.
    pub commented: bool,
    /// The answer is a picture.
    pub draws: bool,
    /// What is printed in place of an answer that was never begun.
    pub unknown: Vec<u8>,
}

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
    ended: bool,
    progress_shown: bool,
    stats: Stats,
}

/// The stream of the answer. It fails once the command is told to stop.
pub struct Answer {
    file: File,
    session: Session,
    stoppable: bool,
}

impl Answer {
    /// Lets a short, complete piece through even after the stop.
    pub fn unstoppable(&mut self) -> &mut Self {
        self.stoppable = false;
        self
    }

    /// Takes a tour of the problem's board from `produce`, with a second thread if it is long.
    pub fn stream(
        &mut self,
        problem: &Problem,
        produce: impl Fn(&mut dyn Write) -> Result<(), knighttour::Error>,
    ) -> Result<(), knighttour::Error> {
        let threads = || self.session.0.run.threads.or(std::thread::available_parallelism().ok().map(usize::from));
        let is_long = u64::from(problem.rows()) * u64::from(problem.columns()) >= SQUARES_WORTH_A_WRITER;
        let relayed = if is_long && threads() > Some(1) { crate::relay::relay(self, &produce) } else { None };
        relayed.unwrap_or_else(|| produce(self))
    }
}

impl Write for Answer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.stoppable && self.session.must_stop() && self.session.state().answer_begun {
            return Err(io::ErrorKind::TimedOut.into());
        }
        let mut state = self.session.state();
        state.answer_begun = true;
        state.clear_progress();
        drop(state);
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl State {
    fn clear_progress(&mut self) {
        if std::mem::take(&mut self.progress_shown) {
            output::to_standard_error(CLEAR_LINE);
        }
    }
}

impl Session {
    /// Runs a command to its exit code.
    pub fn run(
        run: &RunArgs,
        manner: Manner,
        command: impl FnOnce(&Self, &mut Answer) -> Result<Status, Failure>,
    ) -> u8 {
        let session = Self(Arc::new(Shared {
            run: run.clone(),
            manner,
            began: Instant::now(),
            signals: Signals::catch(),
            state: Mutex::default(),
        }));
        let (watched, starved) = (session.clone(), session.clone());
        // Standard output gets its buffer now, as there may be no memory for one later.
        let _ = io::stdout();
        crate::memory::when_exhausted(move || starved.starve());
        // Without a watchdog the command still works, and only stops less tidily.
        let _ = std::thread::Builder::new().spawn(move || watched.watch());
        let result = session
            .open()
            .and_then(|mut answer| command(&session, &mut answer))
            .and_then(|status| session.settle(status));
        let status = result.unwrap_or_else(|failure| session.report(failure));
        session.end(&mut session.state(), status)
    }

    pub fn options(&self, seed: Option<u64>) -> Options {
        let (asked, told) = (self.clone(), self.clone());
        let options = Options::new()
            .threads(self.0.run.threads.unwrap_or(0))
            .stop_when(move || asked.must_stop())
            .on_progress(move |progress| told.state().stats.enter(progress));
        seed.into_iter().fold(options, Options::seed)
    }

    /// Ends the present phase of the statistics, as the answer is about to be written.
    pub fn finish_phase(&self) {
        self.state().stats.pause();
    }

    pub fn wants_stats(&self) -> bool {
        self.0.run.stats
    }

    /// Declares the answer complete, and gives its file its name.
    pub fn settle(&self, status: Status) -> Result<Status, Failure> {
        let mut state = self.state();
        if status != Status::Unknown {
            state
                .draft
                .take()
                .filter(|_| state.answer_begun || status == Status::Yes)
                .map_or(Ok(()), Draft::publish)?;
            state.settled = Some(status);
        }
        Ok(status)
    }

    /// Writes lines for people on standard error.
    pub fn say(&self, text: &str) {
        self.say_in(&mut self.state(), text);
    }

    pub fn warn(&self, warnings: &[String]) {
        warnings.iter().for_each(|warning| self.say(&format!("warning: {warning}")));
    }

    fn say_in(&self, state: &mut State, text: &str) {
        state.clear_progress();
        let prefix = if self.0.manner.commented { "% " } else { "" };
        output::to_standard_error(&text.lines().flat_map(|line| [prefix, line, "\n"]).collect::<String>());
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn must_stop(&self) -> bool {
        self.0.signals.received().is_some()
            || self.0.run.time_limit.is_some_and(|limit| self.0.began.elapsed() >= limit)
    }

    fn output_path(&self) -> Option<&PathBuf> {
        self.0.run.output.as_ref().filter(|&path| path != "-")
    }

    fn open(&self) -> Result<Answer, Failure> {
        let file = match self.output_path() {
            None => output::standard_output()?,
            Some(path) => {
                let (file, draft) = output::open(path)
                    .map_err(|error| Failure::Usage(format!("cannot write {}: {error}", path.display())))?;
                self.state().draft = draft;
                let picture = path.extension().and_then(|extension| extension.to_str()?.parse().ok());
                if !self.0.manner.draws
                    && picture.is_some_and(|kind| ![PictureFormat::Text, PictureFormat::Ansi].contains(&kind))
                {
                    self.warn(&[format!("{} gets text; for a picture use `knighttour draw`", path.display())]);
                }
                file
            }
        };
        Ok(Answer { file, session: self.clone(), stoppable: true })
    }

    fn report(&self, failure: Failure) -> Status {
        let (status, message) = match failure {
            Failure::NoInput => (Status::Failed, crate::commands::help_of_this_command()),
            Failure::Usage(message) => (Status::Failed, format!("error: {message}")),
            Failure::Library(error) => {
                let cause = std::error::Error::source(&error)
                    .and_then(|cause| cause.downcast_ref::<io::Error>())
                    .map(io::Error::kind);
                #[cfg(unix)]
                if cause == Some(io::ErrorKind::BrokenPipe) {
                    let _ = emulate_default_handler(signal_hook::consts::SIGPIPE);
                }
                if error.kind() == ErrorKind::Stopped || (cause == Some(io::ErrorKind::TimedOut) && self.must_stop()) {
                    return Status::Unknown;
                }
                (
                    if error.kind() == ErrorKind::Memory { Status::Unknown } else { Status::Failed },
                    format!("error: {error}"),
                )
            }
        };
        self.say(&message);
        status
    }

    /// Removes a draft, and says `UNKNOWN` in place of an answer that nobody got. It needs no memory.
    fn withdraw(&self, state: &mut State, status: Status) {
        let unpublished = state.draft.take().is_some();
        if status == Status::Unknown && (unpublished || !state.answer_begun) {
            let _ = output::standard_output().and_then(|mut out| out.write_all(&self.0.manner.unknown));
        }
    }

    /// Ends the command when memory has run out, without asking for more.
    fn starve(&self) -> u8 {
        // The thread that starved may hold the lock, so it is not waited for long.
        let attempt = |_| self.0.state.try_lock().inspect_err(|_| std::thread::sleep(TICK)).ok();
        let mut state = (0..8).find_map(attempt);
        let status = state.as_ref().and_then(|state| state.settled).unwrap_or(Status::Unknown);
        state.as_mut().into_iter().for_each(|state| self.withdraw(state, status));
        output::to_standard_error(if self.0.manner.commented { "% " } else { "" });
        output::to_standard_error("error: out of memory: the system allows this command no more\n");
        // No other thread may go on to give an answer.
        std::mem::forget(state);
        status.code(self.0.manner.competition)
    }

    fn end(&self, state: &mut State, status: Status) -> u8 {
        state.ended = true;
        state.stats.pause();
        state.clear_progress();
        self.withdraw(state, status);
        if status == Status::Unknown && self.must_stop() {
            self.say_in(state, self.0.signals.cause().unwrap_or("the time limit ran out"));
        }
        if self.wants_stats() && status != Status::Failed {
            self.say_in(state, &state.stats.to_string());
        }
        // Dying by the signal, rather than exiting, is what makes a shell loop stop too.
        if let Some(signal) = self.0.signals.fatal().filter(|_| !self.0.manner.competition) {
            let _ = emulate_default_handler(signal);
        }
        status.code(self.0.manner.competition)
    }

    fn watch(&self) {
        let shows_progress = io::stderr().is_terminal();
        while !self.must_stop() {
            std::thread::sleep(TICK);
            let (mut state, elapsed) = (self.state(), self.0.began.elapsed());
            let answer_is_on_screen = state.answer_begun
                && state.settled.is_none()
                && self.output_path().is_none()
                && io::stdout().is_terminal();
            if state.ended {
                return;
            } else if shows_progress && elapsed >= PROGRESS_AFTER && !answer_is_on_screen {
                let doing = state.stats.current().map(|now| format!("  {}: {} {}", now.phase, now.amount, now.unit));
                output::to_standard_error(&format!("{CLEAR_LINE}{} s{}", elapsed.as_secs(), doing.unwrap_or_default()));
                state.progress_shown = true;
            }
        }
        // A settled command is only wrapping up, as in printing the conflict so far.
        let settled = self.state().settled.is_some();
        std::thread::sleep(if settled { 3 * GRACE } else { GRACE });
        let mut state = self.state();
        if !state.ended {
            let status = state.settled.unwrap_or(Status::Unknown);
            std::process::exit(self.end(&mut state, status).into());
        }
    }
}
