use clap::Args;
use knighttour::{Outcome, Picture, PictureFormat};

use crate::input::{ProblemArgs, TourArgs};
use crate::look::{self, Look};
use crate::session::{Answer, Exit, Failure, Manner, RunArgs, Session, Status};

/// Draw a tour, or the reason why there is none
///
/// Solves first unless --tour is given. Without -o or --format, draws a board in the terminal. With
/// no tour to be had, or a broken one, it draws what is wrong and exits 1.
#[derive(Args)]
#[command(after_help = "\
Examples:
  knighttour draw 8 -o tour.svg
  knighttour draw 6 --style classic --origin bottom -o classic.pdf
  knighttour draw 8 --seed 3 --title \"A knight's tour\" -o tour.html
  knighttour draw --tour spreadsheet.csv --labels none -o tour.png
  knighttour draw mine.txt --kind hidato --unsolved -o mine.pdf
  knighttour draw 1000000000 --window 1,1..30,40 -o corner.png")]
pub struct Draw {
    /// The kind of picture [default: by the extension of -o, else text]
    #[arg(long, ignore_case = true, value_parser = look::formats())]
    format: Option<PictureFormat>,
    #[command(flatten)]
    tour: TourArgs,
    /// Draw the board alone
    #[arg(long, conflicts_with_all = ["tour", "seed"])]
    no_tour: bool,
    /// Draw a puzzle as it stands, with its rules. A set of puzzles, or one with --paper, makes a book with the solutions at the back
    #[arg(long, conflicts_with_all = ["tour", "seed", "no_tour"])]
    unsolved: bool,
    /// The pages of that book [default: a4]
    #[arg(long, requires = "unsolved", ignore_case = true, value_parser = ["a4", "letter"])]
    paper: Option<String>,
    /// Decides which tour is found
    #[arg(long, value_name = "N", conflicts_with = "tour")]
    seed: Option<u64>,
    #[command(flatten)]
    look: Look,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Draw {
    pub fn run(&self) -> Exit {
        Session::run(&self.run, Manner::default(), |session, answer| self.answer(session, answer))
    }

    fn answer(&self, session: &Session, answer: &mut Answer) -> Result<Status, Failure> {
        let (format, style) = (look::format(self.format, &self.run)?, self.look.style()?);
        let options = session.options(self.seed);
        if self.unsolved {
            let problems = self.problem.puzzles(session)?;
            if let ([problem], None) = (&problems[..], &self.paper) {
                Picture::of_clues(problem, None).write_with(&style, format, &options, answer)?;
                return Ok(Status::Yes);
            }
            super::puzzle::check_is_book(format)?;
            let Ok(puzzles) = super::grade::each(&problems, session)?.into_iter().collect::<Result<Vec<_>, _>>() else {
                return Ok(Status::No);
            };
            knighttour::draw_book(
                &puzzles,
                &self.paper.iter().try_fold(style, |style, paper| style.paper(paper))?,
                &options,
                answer,
            )?;
            return Ok(Status::Yes);
        } else if self.tour.tour.is_some() {
            let verdict = self.tour.verdict(&self.problem, session)?;
            Picture::of_verdict(&verdict).write_with(&style, format, &options, answer)?;
            return Ok(if verdict.tour().is_some() { Status::Yes } else { Status::No });
        }
        let problem = self.problem.problem(session)?;
        if self.no_tour {
            Picture::of_board(&problem).write_with(&style, format, &options, answer)?;
            return Ok(Status::Yes);
        }
        match knighttour::draw(&problem, &style, format, &options, answer)? {
            Outcome::Tour(()) => Ok(Status::Yes),
            Outcome::NoTour(reason) => {
                super::solve::give_reason(&problem, &reason, session);
                Ok(Status::No)
            }
        }
    }
}
