use std::io::Write;

use clap::Args;
use knighttour::{Grading, Problem, Puzzle, PuzzleFormat};

use crate::input::{ProblemArgs, named};
use crate::session::{Answer, Exit, Failure, Manner, RunArgs, Session, Status};

/// Prove that a puzzle has one solution, and give its grade and score
///
/// Prints a line such as `hard 412`, or one for each puzzle of a set. Each grade has 200 scores. It prints AMBIGUOUS and exits 1
/// if there are several solutions, and then says where two differ and which clue settles it. With none it prints UNSATISFIABLE.
#[derive(Args)]
#[command(after_help = "\
Examples:
  knighttour grade mine.txt --kind hidato
  knighttour grade mine.txt --kind hidato -o mine.json")]
pub struct Grade {
    /// Write the puzzle as data, with its solution, grade and score [default: by the extension of -o]
    #[arg(long, ignore_case = true, value_parser = named::<PuzzleFormat>(&["json", "csv"]))]
    format: Option<PuzzleFormat>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Grade {
    pub fn run(&self) -> Exit {
        Session::run(&self.run, Manner::default(), |session, answer| self.answer(session, answer))
    }

    fn answer(&self, session: &Session, answer: &mut Answer) -> Result<Status, Failure> {
        let (format, graded) = (self.run.format(self.format)?, each(&self.problem.puzzles(session)?, session)?);
        let (puzzles, mut file) = (graded.iter().flatten().cloned().collect::<Vec<Puzzle>>(), Vec::new());
        match (format, &puzzles[..]) {
            (Some(_), _) if puzzles.len() < graded.len() => return Ok(Status::No),
            (Some(format), [one]) => one.write(format, &mut file)?,
            (Some(format), all) => Puzzle::write_all(all, format, &mut file)?,
            (None, _) => {
                for one in &graded {
                    match one
                        .as_ref()
                        .map(|puzzle| (puzzle.difficulty().unwrap_or_default(), puzzle.score().unwrap_or(0)))
                    {
                        Ok((grade, score)) => writeln!(file, "{grade} {score}")?,
                        Err(word) => writeln!(file, "{word}")?,
                    }
                }
            }
        }
        answer.unstoppable().write_all(&file)?;
        Ok(if puzzles.len() < graded.len() { Status::No } else { Status::Yes })
    }
}

/// Each as a puzzle, or else the word for its fault, which it also explains.
pub fn each(problems: &[Problem], session: &Session) -> Result<Vec<Result<Puzzle, &'static str>>, Failure> {
    let graded = |(problem, number): (&Problem, usize)| {
        let (word, why) = match knighttour::grade(problem, &session.options(None))? {
            Grading::Unique(puzzle) => return Ok(Ok(*puzzle)),
            ambiguous @ Grading::Ambiguous(_) => ("AMBIGUOUS", ambiguous),
            wrong => ("UNSATISFIABLE", wrong),
        };
        session.say(&if problems.len() > 1 { format!("puzzle {number}: {why}") } else { why.to_string() });
        Ok(Err(word))
    };
    problems.iter().zip(1..).map(graded).collect()
}
