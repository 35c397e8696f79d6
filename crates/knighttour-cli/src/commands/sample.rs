use clap::Args;
use knighttour::{Outcome, SampleOptions};

use crate::extension::FormatArgs;
use crate::input::ProblemArgs;
use crate::session::{Exit, Manner, RunArgs, Session, Status};

/// Print tours at random, each as likely as any other
///
/// The draws are independent, so a tour may come twice. They are written as `list` writes them.
#[derive(Args)]
#[command(after_help = "\
Examples:
  knighttour sample 6 --number 5 --format algebraic
  knighttour sample 6x7 --given \"a1 b3 c5\" --seed 2
  knighttour sample 30 --approximate --format grid")]
pub struct Sample {
    /// How many tours to draw
    #[arg(long, visible_alias = "limit", value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    number: u64,
    /// Decides which tours are drawn
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    notation: FormatArgs,
    /// Take each direction that meets the problem as a tour of its own
    #[arg(long)]
    directed: bool,
    /// Reach any board that `solve` does, with tours that are well mixed but not exactly uniform
    #[arg(long)]
    approximate: bool,
    /// Give up, with exit code 3, rather than use more than this, such as 2G [default: most of what is free]
    #[arg(long, value_name = "SIZE", conflicts_with = "approximate")]
    memory: Option<String>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Sample {
    pub fn run(&self) -> Exit {
        Session::run(&self.run, Manner::default(), |session, answer| {
            let what = SampleOptions::new(self.number).directed(self.directed).approximate(self.approximate);
            let what = self.memory.as_deref().into_iter().try_fold(what, SampleOptions::memory_text)?;

            let problem = self.problem.problem(session)?;
            let format = self.notation.for_problem(&self.run, &problem)?;
            match knighttour::sample(&problem, &what, &session.options(self.seed))? {
                Outcome::Tour(tours) => super::list::stream(tours, format, session, answer).map(|_| Status::Yes),
                Outcome::NoTour(reason) => {
                    super::list::settle_as_empty(session)?;
                    super::solve::give_reason(&problem, &reason, session);
                    Ok(Status::No)
                }
            }
        })
    }
}
