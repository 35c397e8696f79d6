//! How a command ends: with its answer published or withdrawn, and a word on any failure.

use std::io::{self, Write};

use knighttour::ErrorKind;
use signal_hook::low_level::emulate_default_handler;

use super::watchdog::TICK;
use super::{Failure, Session, State, Status};
use crate::output;

impl Session {
    /// Declares the answer complete, and gives its file its name.
    pub fn settle(&self, status: Status) -> Result<Status, Failure> {
        let mut state = self.state();
        if status != Status::Unknown {
            if let Some(draft) = state.draft.take()
                && (state.answer_begun || status == Status::Yes)
            {
                draft.publish()?;
            }
            state.settled = Some(status);
        }
        Ok(status)
    }

    pub(super) fn report(&self, failure: Failure) -> Status {
        let (status, message) = match failure {
            Failure::NoInput => return Status::Failed,
            Failure::Usage(message) => (Status::Failed, format!("error: {message}")),
            Failure::Library(error) => {
                let cause = std::error::Error::source(&error)
                    .and_then(|cause| cause.downcast_ref::<io::Error>())
                    .map(io::Error::kind);
                #[cfg(unix)]
                if cause == Some(io::ErrorKind::BrokenPipe) {
                    let _ = emulate_default_handler(signal_hook::consts::SIGPIPE);
                }
                if self.must_stop() && (error.kind() == ErrorKind::Stopped || cause == Some(io::ErrorKind::TimedOut)) {
                    return Status::Unknown;
                }
                let has_given_up = matches!(error.kind(), ErrorKind::Memory | ErrorKind::Stopped);
                (
                    if has_given_up { Status::Unknown } else { Status::Failed },
                    format!("error: {}", error.worded(crate::flags::spell)),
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
    pub(super) fn starve(&self) -> u8 {
        // The thread that starved may hold the lock, so it is not waited for long.
        let attempt = |_| self.0.state.try_lock().inspect_err(|_| std::thread::sleep(TICK)).ok();
        let mut state = (0..8).find_map(attempt);
        let status = state.as_ref().and_then(|state| state.settled).unwrap_or(Status::Unknown);
        if let Some(state) = state.as_mut() {
            self.withdraw(state, status);
        }
        output::to_standard_error(if self.0.manner.commented { "% " } else { "" });
        output::to_standard_error("error: out of memory: the system allows this command no more\n");
        // No other thread may go on to give an answer.
        std::mem::forget(state);
        status.code(self.0.manner.competition)
    }

    pub(super) fn end(&self, state: &mut State, status: Status) -> u8 {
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
        if !self.0.manner.competition
            && let Some(signal) = self.0.signals.fatal()
        {
            let _ = emulate_default_handler(signal);
        }
        status.code(self.0.manner.competition)
    }
}
