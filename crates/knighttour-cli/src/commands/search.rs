use clap::Args;
use knighttour::Method;

use super::FormatArgs;
use crate::input::{ProblemArgs, named};
use crate::session::{Exit, RunArgs, Session, Status};

/// Run a textbook search, for teaching and comparison
///
/// It begins at --start; else, for degree and warnsdorff, at 2,3; else at the first square. With
/// --stats it reports visits and backtracks.
#[derive(Args)]
#[command(after_help = "\
Examples:
  knighttour search 6 --method degree --format index --stats
  knighttour search 5 --open --start a1 --method backtrack --all")]
pub struct Search {
    /// The order in which moves are tried
    #[arg(long, default_value = "warnsdorff", ignore_case = true, value_parser = named::<Method>(&["backtrack", "degree", "warnsdorff"]))]
    method: Method,
    /// Go on after the first tour
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    notation: FormatArgs,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Search {
    pub fn run(&self) -> Exit {
        let format = self.notation.format;
        Session::run(&self.run, super::solve::answering(format), |session, answer| {
            let problem = self.problem.problem(session)?;
            let mut search = knighttour::search(&problem, self.method, &session.options(None))?;
            let streamed = super::list::stream(
                search.by_ref().take(if self.all { usize::MAX } else { 1 }),
                format,
                session,
                answer,
            );
            if session.wants_stats() {
                session.say(&format!("visits: {}\nbacktracks: {}", search.visits(), search.backtracks()));
            }
            streamed?;
            search
                .reason()
                .map_or(Ok(Status::Yes), |reason| super::solve::refuse(&problem, reason, format, session, answer))
        })
    }
}
