use std::io::Write;

use clap::Args;

use crate::input::ProblemArgs;
use crate::session::{Exit, Manner, RunArgs, Session, Status};

/// Give the next number of a puzzle, and say why
///
/// Prints row,column=step for the number that is easiest to deduce, or SOLVED. It exits 1 if the grid
/// has no solution, and names the numbers at fault; and 3 if no number follows.
#[derive(Args)]
#[command(after_help = "\
Examples:
  knighttour puzzle 6 --difficulty easy | knighttour hint
  knighttour hint 3x4 --open --clue a3=1 --clue a1=3")]
pub struct Hint {
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Hint {
    pub fn run(&self) -> Exit {
        Session::run(&self.run, Manner::default(), |session, answer| {
            let hint = knighttour::hint(&self.problem.problem(session)?, &session.options(None))?;
            if hint != knighttour::Hint::Solved {
                session.say(&hint.to_string());
            }
            let line = match hint {
                knighttour::Hint::Next(next) => {
                    format!("{},{}={}\n", next.square().row(), next.square().column(), next.step())
                }
                knighttour::Hint::Solved => "SOLVED\n".into(),
                knighttour::Hint::Wrong(_) => return Ok(Status::No),
                _ => return Ok(Status::Unknown),
            };
            answer.unstoppable().write_all(line.as_bytes())?;
            Ok(Status::Yes)
        })
    }
}
