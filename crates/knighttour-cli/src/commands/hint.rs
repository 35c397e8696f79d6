use std::io::Write;

use clap::Args;
use knighttour::{Advice, Problem, Square, SquareName};

use crate::input::ProblemArgs;
use crate::session::{Exit, Failure, Manner, RunArgs, Session, Status};

/// Give the next number of a puzzle, and say why
///
/// Prints row,column=step for the number that is easiest to deduce, or SOLVED. It exits 1 if the grid
/// has no solution, and names the numbers at fault; and 3 if no number follows. For a Zip it prints
/// the next step of the path, whose steps so far are given by --clue.
///
/// With --path it helps with any tour that is made by hand: it prints a next square from which the tour can
/// be finished, or exits 1 and names the step that spoilt it.
#[derive(Args)]
#[command(after_help = "\
Examples:
  knighttour puzzle 6 --difficulty easy | knighttour hint
  knighttour hint 3x4 --open --clue a3=1 --clue a1=3
  knighttour hint 8 --path \"a1 b3 c5\"")]
pub struct Hint {
    /// The squares visited so far, as "e2 g1 h3", "7,5 8,7" or the names of vertices
    #[arg(long, value_name = "PATH")]
    path: Option<String>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Hint {
    pub fn run(&self) -> Exit {
        Session::run(&self.run, Manner::default(), |session, answer| {
            self.run.check_format(&[])?;
            let problem = self.problem.problem(session)?;
            let (status, line) = match &self.path {
                Some(path) => next_square(&problem, &problem.path(path)?, session)?,
                None => next_number(&problem, session)?,
            };
            if let Some(line) = line {
                answer.unstoppable().write_all(line.as_bytes())?;
            }
            Ok(status)
        })
    }
}

type Said = (Status, Option<String>);

fn solved() -> Said {
    (Status::Yes, Some("SOLVED\n".into()))
}

fn placing(problem: &Problem, square: Square, step: u32) -> Said {
    let name =
        if problem.is_graph() { problem.name_of(square) } else { format!("{},{}", square.row(), square.column()) };
    (Status::Yes, Some(format!("{name}={step}\n")))
}

fn next_number(problem: &Problem, session: &Session) -> Result<Said, Failure> {
    let hint = knighttour::hint(problem, &session.options(None))?;
    if hint == knighttour::Hint::Solved {
        return Ok(solved());
    }
    session.say(&hint.to_string());
    Ok(match hint {
        knighttour::Hint::Next(next) => placing(problem, next.square(), next.step()),
        knighttour::Hint::Wrong(_) => (Status::No, None),
        _ => (Status::Unknown, None),
    })
}

fn next_square(problem: &Problem, path: &[SquareName], session: &Session) -> Result<Said, Failure> {
    let advice = knighttour::advise(problem, path.iter().copied(), &session.options(None))?;
    if advice == Advice::Finished {
        return Ok(solved());
    }
    session.say(&advice.to_string());
    Ok(match advice {
        Advice::Next(next) => placing(problem, next.square(), path.len() as u32 + 1),
        _ => (Status::No, None),
    })
}
