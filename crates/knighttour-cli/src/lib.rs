//! The `knighttour` command, as a library only so that the Python package can install it too.
//! Programs should use the `knighttour` crate: nothing here is a stable interface.

mod commands;
mod each;
mod extension;
mod flags;
mod goals;
mod input;
mod look;
mod memory;
mod output;
mod relay;
mod session;
mod signals;

use std::ffi::OsString;

use clap::Parser;

use commands::Cli;
#[doc(hidden)]
pub use output::write_whole;
use session::Status;

/// Runs the command and returns its exit code. It may end the process itself.
#[doc(hidden)]
pub fn run(arguments: Vec<OsString>) -> u8 {
    match Cli::try_parse_from(&arguments) {
        Ok(cli) => cli.run(),
        Err(error) => {
            let _ = error.print();
            let competition = arguments.iter().any(|argument| argument == "--competition");
            if error.use_stderr() { Status::Failed.code(competition) } else { 0 }
        }
    }
}
