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
            match knighttour::hint(&self.problem.problem(session)?, &session.options(None))? {
                knighttour::Hint::Next(next) => {
                    session.say(&next.to_string());
                    let line = format!("{},{}={}\n", next.square().row(), next.square().column(), next.step());
                    answer.unstoppable().write_all(line.as_bytes())?;
                    Ok(Status::Yes)
                }
                knighttour::Hint::Solved => Ok(answer.unstoppable().write_all(b"SOLVED\n").map(|()| Status::Yes)?),
                knighttour::Hint::Wrong(mistake) => {
                    session.say(&format!("no solution: {mistake}"));
                    Ok(Status::No)
                }
                _ => {
                    session.say("no number follows: the clues are too few to settle another square");
                    Ok(Status::Unknown)
                }
            }
        })
    }
}
