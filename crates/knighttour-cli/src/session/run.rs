//! A command from its beginning to its end.

use std::io;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::{Answer, Exit, Failure, Manner, RunArgs, Session, Shared, Status};
use crate::signals::Signals;

impl Session {
    /// Runs a command to its end.
    pub fn run(
        run: &RunArgs,
        manner: Manner,
        command: impl FnOnce(&Self, &mut Answer) -> Result<Status, Failure>,
    ) -> Exit {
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
        let lacked_input = matches!(result, Err(Failure::NoInput));
        let status = result.unwrap_or_else(|failure| session.report(failure));
        let code = session.end(&mut session.state(), status);
        Exit { code, lacked_input }
    }
}
