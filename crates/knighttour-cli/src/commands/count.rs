use std::io::Write;

use clap::Args;
use knighttour::{CountOptions, Format};

use crate::input::ProblemArgs;
use crate::session::{Exit, RunArgs, Session, Status};

/// Count the tours exactly
///
/// A tour and its reverse count once, unless there are clues. Rotations and reflections count apart.
#[derive(Args)]
#[command(after_help = "\
Examples:
  knighttour count 6
  knighttour count 5 --open --start a1
  knighttour count instance.lp --limit 2")]
pub struct Count {
    /// Count no further than this; 2 asks whether the tour is unique
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Count each direction that meets the problem
    #[arg(long)]
    directed: bool,
    /// Give up, with exit code 3, rather than use more than this, such as 2G [default: most of what is free]
    #[arg(long, value_name = "SIZE")]
    memory: Option<String>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Count {
    pub fn run(&self) -> Exit {
        Session::run(&self.run, super::solve::answering(Format::Asp), |session, answer| {
            let what = CountOptions::new().directed(self.directed);
            let what = self.limit.into_iter().fold(what, CountOptions::limit);
            let what = self.memory.as_deref().into_iter().try_fold(what, CountOptions::memory_text)?;
            let count = knighttour::count(&self.problem.problem(session)?, &what, &session.options(None))?;
            answer.unstoppable().write_all(format!("{count}\n").as_bytes())?;
            Ok(Status::Yes)
        })
    }
}
