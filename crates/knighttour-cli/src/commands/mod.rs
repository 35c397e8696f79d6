//! The commands, a file for each. They parse, call the library, and print.

mod best;
mod completions;
mod construct;
mod convert;
mod count;
mod draw;
mod generate;
mod grade;
mod graph;
mod hint;
mod list;
mod plot;
mod puzzle;
mod sample;
mod search;
mod solve;
mod verify;

use clap::{CommandFactory, Parser, Subcommand};

const AFTER_HELP: &str = "\
Examples:
  knighttour solve 8 --start e4 --format grid
  echo 'size(8). givenmove(7,5,8,7).' | knighttour solve
  knighttour draw 8 -o tour.svg
  knighttour count 6
  knighttour best 7 --most squares --format grid
  knighttour puzzle 8 --kind hidato --difficulty easy

Exit codes: 0 yes; 1 proved to be no; 2 bad input or a failed write; 3 gave up.";

/// Find a knight's tour, or prove that there is none and say why
#[derive(Parser)]
#[command(name = "knighttour", bin_name = "knighttour", version, after_help = AFTER_HELP, max_term_width = 110)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Solve),
    Verify(verify::Verify),
    Generate(generate::Generate),
    Convert(convert::Convert),
    Graph(graph::Graph),
    Draw(Box<draw::Draw>),
    Search(search::Search),
    List(list::List),
    Count(Box<count::Count>),
    Sample(sample::Sample),
    Best(Box<best::Best>),
    Plot(plot::Plot),
    Construct(construct::Construct),
    Puzzle(Box<puzzle::Puzzle>),
    Hint(hint::Hint),
    Grade(grade::Grade),
    Completions(completions::Completions),
    Man(completions::Man),
}

impl Cli {
    pub fn run(self) -> u8 {
        let exit = match self.command {
            Command::Solve(command) => command.run(),
            Command::Verify(command) => command.run(),
            Command::Generate(command) => command.run(),
            Command::Convert(command) => command.run(),
            Command::Graph(command) => command.run(),
            Command::Draw(command) => command.run(),
            Command::Search(command) => command.run(),
            Command::List(command) => command.run(),
            Command::Count(command) => command.run(),
            Command::Sample(command) => command.run(),
            Command::Best(command) => command.run(),
            Command::Plot(command) => command.run(),
            Command::Construct(command) => command.run(),
            Command::Puzzle(command) => command.run(),
            Command::Hint(command) => command.run(),
            Command::Grade(command) => command.run(),
            Command::Completions(command) => command.run(Self::command()),
            Command::Man(command) => command.run(Self::command()),
        };
        if exit.lacked_input {
            crate::output::to_standard_error(&help_of_this_command());
        }
        exit.code
    }
}

fn help_of_this_command() -> String {
    let mut cli = Cli::command();
    cli.build();
    let named = std::env::args_os().find_map(|argument| cli.find_subcommand(argument).cloned());
    named.unwrap_or(cli).render_help().to_string()
}
