//! The thread that shows progress, and ends a command that will not end.
//!
//! The engines ask often whether to stop. The watchdog covers what cannot ask, such as a read that blocks.

use std::io::{self, IsTerminal};
use std::time::Duration;

use super::{CLEAR_LINE, Session, Status};
use crate::output;

pub(super) const TICK: Duration = Duration::from_millis(25);
const GRACE: Duration = Duration::from_millis(200);
/// Enough to verify and write the largest tour, unless the reader of a pipe has stalled.
const GRACE_FOR_A_BEST: Duration = Duration::from_secs(60);
const PROGRESS_AFTER: Duration = Duration::from_secs(1);

impl Session {
    pub(super) fn watch(&self) {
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
        // Once a job has told of a best so far, a stop ends only its search, and that best is written whole.
        let has_best = self.state().stats.phases().any(|(last, _)| last.phase == "best");
        std::thread::sleep(if has_best { GRACE_FOR_A_BEST } else { Duration::ZERO });
        while std::mem::take(&mut self.state().reprieved) {
            std::thread::sleep(GRACE);
        }
        let mut state = self.state();
        if !state.ended {
            let status = state.settled.unwrap_or(Status::Unknown);
            std::process::exit(self.end(&mut state, status).into());
        }
    }
}
