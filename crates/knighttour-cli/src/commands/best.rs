use std::io::Write;

use clap::Args;
use clap::builder::PossibleValuesParser;
use knighttour::{Format, Goal, Outcome, Picture, PictureFormat};

use super::solve::{answering, give_reason, say_squares};
use crate::goals::Goals;
use crate::input::{NOTATIONS, ProblemArgs};
use crate::look::{self, Look, PICTURE_FORMATS};
use crate::session::{Answer, Exit, Failure, Manner, RunArgs, Session, Status};

/// Find the best tour: by turns, crossings or angles, or the longest or shortest
///
/// Standard error gets the tour's measure, a bound that no tour beats, and whether the two meet. Without
/// --time-limit the effort is fixed, and takes some seconds. With it, the search goes on until then or until the tour
/// is optimal, and exits 0. Ctrl-C also gives the best so far. In JSON the figures are in the answer too.
///
/// A MEASURE is turns, crossings, squares, vertices, acute, obtuse, or an angle in degrees such as angle-90. Of
/// several --fewest and --most the first decides, and the later ones break ties.
#[derive(Args)]
#[command(after_help = "\
Examples:
  knighttour best 6 --fewest turns --format grid
  knighttour best 100 --fewest crossings --time-limit 1 -o tour.png
  knighttour best 7 --most squares --format grid
  knighttour best 4 --most squares --open
  knighttour best 8 --fewest squares --start a1 --end h8 --format algebraic
  knighttour best 7 --uncrossed --most squares --format grid
  knighttour best 6 --most angle-90 --fewest crossings
  knighttour best 6 --fewest turns --format json")]
pub struct Best {
    #[command(flatten)]
    goals: Goals,
    /// The notation to write, or the kind of picture [default: by the extension of -o, else as for solve]
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(NOTATIONS.iter().chain(PICTURE_FORMATS)))]
    format: Option<String>,
    /// Decides which tour is found
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    look: Look,
    #[command(flatten)]
    run: RunArgs,
}

impl Best {
    pub fn run(&self) -> Exit {
        let manner = match self.formats() {
            Ok((notation, None)) => answering(notation.unwrap_or_default()),
            _ => Manner::default(),
        };
        Session::run(&self.run, manner, |session, answer| self.answer(session, answer))
    }

    /// The notation or the kind of picture, if either is chosen.
    fn formats(&self) -> Result<(Option<Format>, Option<PictureFormat>), Failure> {
        Ok(match (&self.format, look::format_of_output(&self.run)) {
            (Some(name), _) => (name.parse().ok(), name.parse().ok()),
            (None, None) => (self.run.format(None)?, None),
            (None, picture) => (None, picture),
        })
    }

    fn answer(&self, session: &Session, answer: &mut Answer) -> Result<Status, Failure> {
        let (notation, picture) = self.formats()?;
        let (names, goals): (Vec<&String>, Vec<Goal>) = self.goals.0.iter().map(|(name, goal)| (name, *goal)).unzip();
        if picture.is_none() && !self.look.is_default() {
            return Err(Failure::Usage("only a picture has a look\nhelp: ask for one, as with -o tour.svg".into()));
        }
        let (problem, style) = (self.problem.problem(session)?, self.look.style()?);
        let picture = picture.map(|format| look::format(Some(format), &self.run)).transpose()?;
        if let Some(format) = picture {
            Picture::of_board(&problem).check(&style, format)?;
        }
        let notation = notation.unwrap_or(problem.usual_format());
        let outcome = knighttour::best(&problem, &goals, &session.timed_options(self.seed))?;
        session.finish_phase();
        let best = match outcome {
            Outcome::Tour(best) => best,
            Outcome::NoTour(reason) => {
                give_reason(&problem, &reason, session);
                if picture.is_none() {
                    <Outcome>::NoTour(reason).write(notation, answer.unstoppable())?;
                }
                return Ok(Status::No);
            }
        };
        // The search may have been stopped, and what it has found is the answer all the same.
        let out: &mut dyn Write = answer.unstoppable();
        match picture {
            Some(format) => Picture::of_tour(best.problem(), best.tour()).write(&style, format, out)?,
            None => best.write(notation, out)?,
        }
        if goals[0] == Goal::MostSquares {
            let named =
                if notation == Format::Algebraic { problem.clone().with_chess_names() } else { problem.clone() };
            say_squares("left out", &named, best.left_out(), session);
        }
        let optimal = if best.is_optimal() { "yes" } else { "no" };
        let lines = names
            .iter()
            .zip(best.measures())
            .map(|(name, each)| format!("{name}: {}\nbound: {}\n", each.value(), each.bound()));
        session.say(&format!("{}optimal: {optimal}", lines.collect::<String>()));
        session.suggest(&best.suggestions(&problem));
        Ok(Status::Yes)
    }
}
