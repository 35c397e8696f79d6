//! The options that every command has.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueHint};

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Running")]
pub struct RunArgs {
    /// Write the answer to FILE, whole or not at all. Its extension chooses the format, unless --format does
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,
    /// Give up after this long, with exit code 3
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
    /// Use at most this many threads; it never changes the answer [default: one for each core]
    #[arg(long, value_name = "N", value_parser = parse_threads, allow_negative_numbers = true)]
    pub(super) threads: Option<usize>,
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
