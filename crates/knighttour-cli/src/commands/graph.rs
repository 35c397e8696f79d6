use clap::Args;
use knighttour::GraphFormat;

use crate::input::{ProblemArgs, named};
use crate::session::{Exit, Manner, RunArgs, Session, Status};

/// Write the graph of moves
///
/// The JSON reads back as a problem, in which a move that was deleted from it is forbidden.
#[derive(Args)]
#[command(after_help = "\
Examples:
  knighttour graph 6 | knighttour solve
  knighttour graph 8 --hole a1 --hole h1 --format hcp")]
pub struct Graph {
    /// The format to write
    #[arg(long, default_value = "json", ignore_case = true, value_parser = named::<GraphFormat>(&["json", "dot", "dimacs", "hcp"]))]
    format: GraphFormat,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Graph {
    pub fn run(&self) -> Exit {
        Session::run(&self.run, Manner::default(), |session, answer| {
            let problem = self.problem.problem(session)?;
            if problem.graph_omits(self.format) {
                session.warn(&[
                    "this format holds undirected edges alone: given moves, one-way moves, open ends and clues are left out"
                        .into(),
                ]);
            }
            problem.write_graph(self.format, answer)?;
            Ok(Status::Yes)
        })
    }
}
