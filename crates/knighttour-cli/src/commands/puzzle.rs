use std::io::Write;
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Args, ValueHint};
use knighttour::{Difficulty, Format, Outcome, Picture, PictureFormat, PuzzleFormat, PuzzleOptions, Style, Symmetry};

use crate::input::{ProblemArgs, named, symmetries};
use crate::look::{self, Look, PICTURE_FORMATS};
use crate::session::{Answer, Exit, Failure, Manner, RunArgs, Session, Status};

/// Make a knight's puzzle, a Hidato, a Numbrix or a Zip with exactly one solution, or hide a text along a tour
///
/// The tour is open unless --closed. The puzzle is a grid that the other commands read, or data or a picture
/// by the extension of -o. With --number, --paper or several grades, a PDF is a book with the solutions at the back.
#[derive(Args)]
#[command(after_help = "\
Examples:
  knighttour puzzle 8 --difficulty hard --seed 5
  knighttour puzzle 9 --kind numbrix --pattern half -o numbrix.json
  knighttour puzzle 7 --kind zip --walls -o zip.svg
  knighttour puzzle 8 --kind hidato --difficulty easy,hard --number 24 --paper letter -o book.pdf
  knighttour puzzle 5 --text \"Every square is visited once!\" -o cryptotour.svg")]
pub struct Puzzle {
    /// The hardest kind of rule that `hint` needs to finish it. Several, separated by commas, share the puzzles in rising order [default: medium]
    #[arg(long, ignore_case = true, value_delimiter = ',', value_parser = named::<Difficulty>(&["easy", "medium", "hard", "fiendish"]))]
    difficulty: Vec<Difficulty>,
    /// Put the puzzles in the order of their scores
    #[arg(long)]
    rising: bool,
    /// A turn or a reflection that leaves the places of the clues as they are
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = symmetries())]
    pattern: Option<Symmetry>,
    /// The first and the last number are clues, as they always are but for the knight
    #[arg(long)]
    show_ends: bool,
    /// A Zip may have walls in place of some numbers
    #[arg(long)]
    walls: bool,
    /// The tour that is to be the solution, in any notation. It gives the board if no INPUT does
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    tour: Option<PathBuf>,
    /// Decides which puzzles are made
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Make this many different ones
    #[arg(long, visible_alias = "limit", value_name = "N")]
    number: Option<usize>,
    /// Lay the letters, syllables or words of a text along a tour, whichever fill the board. A hyphen separates syllables
    #[arg(long, allow_hyphen_values = true, conflicts_with = "difficulty")]
    text: Option<String>,
    /// Write the solution in place of the puzzle that the same options give
    #[arg(long, conflicts_with = "paper")]
    solution: bool,
    /// A kind of picture; or json or csv, with the solution, grade and score [default: by the extension of -o, else text]
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new([PICTURE_FORMATS, &["json", "csv"]].concat()))]
    format: Option<String>,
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

#[derive(Clone, Copy)]
enum Form {
    Data(PuzzleFormat),
    Book,
    Pictures(PictureFormat),
}

pub fn check_is_book(format: PictureFormat) -> Result<(), Failure> {
    let fault = "a picture holds one puzzle, and only a PDF has pages\nhelp: for a book, end the name after -o in .pdf";
    if format == PictureFormat::Pdf { Ok(()) } else { Err(Failure::Usage(fault.into())) }
}

impl Puzzle {
    pub fn run(&self) -> Exit {
        Session::run(&self.run, Manner::default(), |session, answer| self.answer(session, answer))
    }

    fn is_set(&self) -> bool {
        self.number.is_some() || self.difficulty.len() > 1
    }

    fn form(&self) -> Result<Form, Failure> {
        let name = self.run.format(self.format.clone())?;
        if let Some(format) = name.as_ref().and_then(|name| name.parse().ok()) {
            let is_bare = self.paper.is_none() && !self.solution && self.look.is_default();
            let fault =
                "data has the solution, and no look or paper\nhelp: leave out those options, or write a picture";
            return if is_bare { Ok(Form::Data(format)) } else { Err(Failure::Usage(fault.into())) };
        }
        let asked = self.run.format(self.format.as_deref().map(str::parse).transpose()?)?;
        let format = look::format(asked.or(Some(PictureFormat::Text)), &self.run)?;
        let is_several = (self.number > Some(1) || self.difficulty.len() > 1)
            && ![PictureFormat::Text, PictureFormat::Ansi].contains(&format);
        if !is_several && self.paper.is_none() && !(format == PictureFormat::Pdf && self.is_set()) {
            return Ok(Form::Pictures(format));
        }
        check_is_book(format)?;
        let fault = "a book has its solutions at the back\nhelp: leave out --solution";
        if self.solution { Err(Failure::Usage(fault.into())) } else { Ok(Form::Book) }
    }

    fn what(&self) -> PuzzleOptions {
        let what = PuzzleOptions::new().difficulties(self.difficulty.clone()).rising(self.rising);
        let what =
            self.pattern.into_iter().fold(what.show_ends(self.show_ends).walls(self.walls), PuzzleOptions::pattern);
        self.text.iter().fold(self.number.into_iter().fold(what, PuzzleOptions::number), PuzzleOptions::text)
    }

    fn answer(&self, session: &Session, answer: &mut Answer) -> Result<Status, Failure> {
        let form = self.form()?;
        let style = self.paper.iter().try_fold(self.look.style()?, |style, paper| style.paper(paper))?;
        let (problem, what) = match &self.tour {
            Some(path) => {
                self.problem.with_solution(path, session).map(|(board, tour)| (board, self.what().tour(tour)))?
            }
            None => (self.problem.board_of_puzzle(session)?, self.what()),
        };
        match form {
            Form::Data(_) => {}
            Form::Book => Picture::of_board(&problem).check(&style, PictureFormat::Pdf)?,
            Form::Pictures(format) => Picture::of_board(&problem).check(&style, format)?,
        }
        let puzzles = match knighttour::puzzle(&problem, &what, &session.options(Some(self.seed)))? {
            Outcome::Tour(puzzles) => puzzles,
            Outcome::NoTour(reason) => {
                session.say(&format!("no tour: {reason}"));
                return Ok(Status::No);
            }
        };
        session.warn(&puzzles[0].warnings(&problem));
        let file = self.file(&puzzles, form, &style, session)?;
        answer.unstoppable().write_all(&file)?;
        Ok(Status::Yes)
    }

    fn file(
        &self,
        puzzles: &[knighttour::Puzzle],
        form: Form,
        style: &Style,
        session: &Session,
    ) -> Result<Vec<u8>, Failure> {
        let (options, mut file) = (session.options(None), Vec::new());
        match form {
            Form::Data(format) if self.is_set() => knighttour::Puzzle::write_all(puzzles, format, &mut file)?,
            Form::Data(format) => puzzles[0].write(format, &mut file)?,
            Form::Book => knighttour::draw_book(puzzles, style, &options, &mut file)?,
            Form::Pictures(format) => {
                for (place, puzzle) in puzzles.iter().enumerate() {
                    file.extend(super::list::before_tour(Format::Grid, place == 0));
                    match (self.solution, format) {
                        (true, PictureFormat::Text) => puzzle.solution().write(Format::Grid, &mut file)?,
                        (true, _) => {
                            Picture::of_solved_puzzle(puzzle).write_with(style, format, &options, &mut file)?
                        }
                        (false, _) => Picture::of_puzzle(puzzle).write_with(style, format, &options, &mut file)?,
                    }
                }
            }
        }
        Ok(file)
    }
}
