use clap::Args;
use knighttour::GraphFormat;

use crate::input::{ProblemArgs, named};
use crate::session::{Exit, Manner, RunArgs, Session, Status};

/// Write the graph of moves, or the problem for another solver
///
/// The JSON reads back as a problem, in which a move that was deleted from it is forbidden. asp is the problem's
/// facts, and cnf a formula whose models are its tours. The other formats refuse a problem that they cannot hold whole.
#[derive(Args)]
#[command(after_help = "\
Examples:
  knighttour graph 6 | knighttour solve
  knighttour graph 8 --hole a1 --hole h1 --format hcp
  knighttour graph 8 -o tours.cnf")]
pub struct Graph {
    /// The format to write [default: by the extension of -o, else json]
    #[arg(long, ignore_case = true, value_parser = named::<GraphFormat>(&["json", "dot", "dimacs", "hcp", "asp", "cnf"]))]
    format: Option<GraphFormat>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Graph {
    pub fn run(&self) -> Exit {
        Session::run(&self.run, Manner::default(), |session, answer| {
            let format = self.run.format(self.format)?.unwrap_or_default();
            self.problem.problem(session)?.write_graph(format, answer)?;
            Ok(Status::Yes)
        })
    }
}
