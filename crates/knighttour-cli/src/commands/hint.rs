use std::io::{IsTerminal, Write};

use clap::Args;
use knighttour::{Advice, Problem, Square, SquareName};

use crate::input::ProblemArgs;
use crate::session::{Exit, Failure, Manner, RunArgs, Session, Status};

/// Give the next number of a puzzle, and say why
///
/// Prints row,column=step for the number that is easiest to deduce, or SOLVED. It exits 1 if the grid
/// has no solution, and names the numbers at fault; and 3 if no number follows. For a Zip it prints
/// the next step of the path, whose steps so far are given by --clue. On a terminal, squares are named as
/// you typed them.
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
            let path = self.path.as_deref().map(|path| problem.path(path)).transpose()?;
            let is_for_a_person = self.run.output.is_none() && std::io::stdout().is_terminal();
            let said = if is_for_a_person {
                ask(&problem, path.as_deref(), session)?
            } else {
                ask_for_a_script(&problem, path.as_deref(), session)?
            };
            let Said { status, sentence, line } = said;
            session.say(&sentence);
            if let Some(line) = line {
                answer.unstoppable().write_all(line.as_bytes())?;
            }
            Ok(status)
        })
    }
}

struct Said {
    status: Status,
    sentence: String,
    line: Option<String>,
}

/// A script reads `row,column=step`, so the sentence beside that line has rows and columns too. A fault has no such line,
/// and names its squares as they were typed.
fn ask_for_a_script(problem: &Problem, path: Option<&[SquareName]>, session: &Session) -> Result<Said, Failure> {
    let as_pair = |name: &SquareName| name.within(problem.rows(), problem.columns()).into();
    let (paired, pairs) =
        (problem.clone().with_pair_names(), path.map(|path| path.iter().map(as_pair).collect::<Vec<_>>()));
    let corner = Square::new(1, 1);
    let is_as_typed = paired.name_of(corner) == problem.name_of(corner) && pairs.as_deref() == path;
    match ask(&paired, pairs.as_deref(), session) {
        Ok(Said { line: None, .. }) | Err(_) if !is_as_typed => ask(problem, path, session),
        said => said,
    }
}

fn ask(problem: &Problem, path: Option<&[SquareName]>, session: &Session) -> Result<Said, Failure> {
    let solved = Said { status: Status::Yes, sentence: String::new(), line: Some("SOLVED\n".into()) };
    let placing = |name: &str, step: u32| {
        let name = if problem.is_graph() { name } else { name.trim_matches(['(', ')']) };
        Some(format!("{name}={step}\n"))
    };
    let options = session.options(None);
    let ((status, line), sentence) = match path {
        Some(path) => match &knighttour::advise(problem, path.iter().copied(), &options)? {
            Advice::Finished => return Ok(solved),
            advice @ Advice::Next(next) => {
                ((Status::Yes, placing(next.name(), path.len() as u32 + 1)), advice.to_string())
            }
            advice => ((Status::No, None), advice.to_string()),
        },
        None => match &knighttour::hint(problem, &options)? {
            knighttour::Hint::Solved => return Ok(solved),
            knighttour::Hint::Next(next) => {
                ((Status::Yes, placing(&problem.name_of(next.square()), next.step())), next.to_string())
            }
            hint @ knighttour::Hint::Wrong(_) => ((Status::No, None), hint.to_string()),
            hint => ((Status::Unknown, None), hint.to_string()),
        },
    };
    Ok(Said { status, sentence, line })
}
