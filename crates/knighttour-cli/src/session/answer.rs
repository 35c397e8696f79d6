//! The stream that a command's answer goes to.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use knighttour::Problem;

use super::{Failure, Session};
use crate::output;

const SQUARES_WORTH_A_WRITER: u64 = 200_000;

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

impl Session {
    pub fn output_path(&self) -> Option<&PathBuf> {
        self.0.run.output.as_ref().filter(|&path| path != "-")
    }

    pub(super) fn open(&self) -> Result<Answer, Failure> {
        let file = match self.output_path() {
            None => output::standard_output()?,
            Some(path) => {
                let (file, draft) = output::open(path)
                    .map_err(|error| Failure::Usage(format!("cannot write {}: {error}", path.display())))?;
                self.state().draft = draft;
                file
            }
        };
        Ok(Answer { file, session: self.clone(), stoppable: true })
    }
}
