use std::io::Write;

use clap::Args;
use knighttour::{Difficulty, Format, Outcome, Picture, PictureFormat, PuzzleOptions};

use crate::input::{ProblemArgs, named};
use crate::look::{self, Look};
use crate::session::{Answer, Exit, Failure, Manner, RunArgs, Session, Status};

/// Make a numbered puzzle with exactly one solution, or hide a text along a tour
///
/// The tour is open unless --closed. The puzzle is a grid that the other commands read, or a picture
/// by the extension of -o. With --number or --paper, a PDF is a book with the solutions at the back.
#[derive(Args)]
#[command(after_help = "\
Examples:
  knighttour puzzle 8 --difficulty hard --seed 5
  knighttour puzzle 6 --closed | knighttour solve
  knighttour puzzle 8 --difficulty easy --number 24 --paper letter -o book.pdf
  knighttour puzzle 5 --text \"Every square is visited once!\" -o cryptotour.svg")]
pub struct Puzzle {
    /// The hardest kind of rule that `hint` needs to finish it [default: medium]
    #[arg(long, ignore_case = true, value_parser = named::<Difficulty>(&["easy", "medium", "hard", "fiendish"]))]
    difficulty: Option<Difficulty>,
    /// Decides which puzzles are made
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Make this many different ones
    #[arg(long, value_name = "N")]
    number: Option<usize>,
    /// Lay the letters, syllables or words of a text along a tour, whichever fill the board. A hyphen separates syllables
    #[arg(long, allow_hyphen_values = true, conflicts_with = "difficulty")]
    text: Option<String>,
    /// Write the solution in place of the puzzle that the same options give
    #[arg(long, conflicts_with = "paper")]
    solution: bool,
    /// The kind of picture [default: by the extension of -o, else text]
    #[arg(long, ignore_case = true, value_parser = look::formats())]
    format: Option<PictureFormat>,
    /// The pages of a book [default: a4]
    #[arg(long, ignore_case = true, value_parser = ["a4", "letter"])]
    paper: Option<String>,
    #[command(flatten)]
    look: Look,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Puzzle {
    pub fn run(&self) -> Exit {
        Session::run(&self.run, Manner::default(), |session, answer| self.answer(session, answer))
    }

    /// The format, and whether it is a book.
    fn format(&self) -> Result<(PictureFormat, bool), Failure> {
        let asked = self.run.format(self.format)?.unwrap_or(PictureFormat::Text);
        let format = look::format(Some(asked), &self.run)?;
        let is_book = format == PictureFormat::Pdf && (self.number.is_some() || self.paper.is_some());
        let is_several = self.number > Some(1) && ![PictureFormat::Text, PictureFormat::Ansi].contains(&format);
        if !is_book && (is_several || self.paper.is_some()) {
            Err(Failure::Usage(
                "a picture holds one puzzle, and only a PDF has pages\nhelp: for a book, end the name after -o in .pdf"
                    .into(),
            ))
        } else if is_book && self.solution {
            Err(Failure::Usage("a book has its solutions at the back\nhelp: leave out --solution".into()))
        } else {
            Ok((format, is_book))
        }
    }

    fn answer(&self, session: &Session, answer: &mut Answer) -> Result<Status, Failure> {
        let ((format, is_book), options) = (self.format()?, session.options(Some(self.seed)));
        let style = self.paper.iter().try_fold(self.look.style()?, |style, paper| style.paper(paper))?;
        let what = self.difficulty.into_iter().fold(PuzzleOptions::new(), PuzzleOptions::difficulty);
        let what =
            self.text.iter().fold(self.number.into_iter().fold(what, PuzzleOptions::number), PuzzleOptions::text);
        let problem = self.problem.board_of_puzzle(session)?;
        Picture::of_board(&problem).check(&style, format)?;
        let puzzles = match knighttour::puzzle(&problem, &what, &options)? {
            Outcome::Tour(puzzles) => puzzles,
            Outcome::NoTour(reason) => {
                session.say(&format!("no tour: {reason}"));
                return Ok(Status::No);
            }
        };
        session.warn(&puzzles[0].warnings(&problem));
        let mut file = Vec::new();
        if is_book {
            knighttour::draw_book(&puzzles, &style, &options, &mut file)?;
        }
        for (place, puzzle) in puzzles.iter().enumerate().take(if is_book { 0 } else { usize::MAX }) {
            file.extend(super::list::before_tour(Format::Grid, place == 0));
            match (self.solution, format) {
                (true, PictureFormat::Text) => puzzle.solution().write(Format::Grid, &mut file)?,
                (true, _) => Picture::of_solved_puzzle(puzzle).write_with(&style, format, &options, &mut file)?,
                (false, _) => Picture::of_puzzle(puzzle).write_with(&style, format, &options, &mut file)?,
            }
        }
        answer.unstoppable().write_all(&file)?;
        Ok(Status::Yes)
    }
}
