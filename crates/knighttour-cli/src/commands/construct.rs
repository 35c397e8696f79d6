use std::io::{BufWriter, Write};
use std::ops::RangeInclusive;

use clap::Args;
use knighttour::{Format, Outcome, ProblemBuilder, SquareName, Symmetry};

use crate::extension::FormatArgs;
use crate::input::{named, parse_rectangle};
use crate::session::{Answer, Exit, Failure, RunArgs, Session, Status};

/// Build a tour of a plain board of any size, without search
#[derive(Args)]
#[command(after_help = "\
Examples:
  knighttour construct 12x20 --format grid
  knighttour construct 1000000000 --step 123456789012345678
  knighttour construct 1000000000 --square 5,5
  knighttour construct 999 --open --step 1..10
  knighttour construct 10 --symmetry quarter")]
pub struct Construct {
    /// The board: 8, or 5x6 with rows first; up to 10^9 a side
    #[arg(value_parser = parse_rectangle)]
    size: (u32, u32),
    /// The tour need not return to its start
    #[arg(long)]
    open: bool,
    /// Print only the K-th square (from 1) as row,column; or the squares of steps K..L, one a line
    #[arg(long, alias = "steps", value_name = "K[..L]", value_parser = parse_steps, conflicts_with_all = ["square", "format"])]
    step: Option<RangeInclusive<u64>>,
    /// Print only the step at which this square is visited
    #[arg(long, conflicts_with = "format")]
    square: Option<SquareName>,
    /// Make the tour look the same after a half or a quarter turn (square boards that fit in memory)
    #[arg(long, conflicts_with = "open", ignore_case = true, value_parser = named::<Symmetry>(&["half", "quarter"]))]
    symmetry: Option<Symmetry>,
    #[command(flatten)]
    notation: FormatArgs,
    #[command(flatten)]
    run: RunArgs,
}

fn parse_steps(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (first, last) = text.split_once("..").or_else(|| text.split_once('-')).unwrap_or((text, text));
    let range = first.parse().ok().zip(last.parse().ok()).map(|(first, last)| first..=last);
    range.filter(|range| *range.start() > 0 && !range.is_empty()).ok_or("give a step from 1, or a range such as 10..20")
}

impl Construct {
    pub fn run(&self) -> Exit {
        Session::run(
            &self.run,
            super::solve::answering(self.notation.chosen(&self.run).ok().flatten().unwrap_or_default()),
            |session, answer| self.answer(session, answer),
        )
    }

    fn answer(&self, session: &Session, answer: &mut Answer) -> Result<Status, Failure> {
        let format = if self.step.is_some() || self.square.is_some() {
            self.run.check_format(&["csv"]).map(|()| Format::Asp)?
        } else {
            self.notation.chosen(&self.run)?.unwrap_or_default()
        };
        let ((rows, columns), mut builder) = (self.size, ProblemBuilder::new());
        let problem = if self.open { builder.open() } else { &mut builder }.size(rows, columns)?.build()?;
        let outcome = match self.symmetry {
            Some(symmetry) => knighttour::construct_symmetric(&problem, symmetry, &session.options(None))?,
            None => knighttour::construct(&problem)?,
        };
        let tour = match outcome {
            Outcome::Tour(tour) => tour,
            // The advice to ask for an open tour would not help here.
            Outcome::NoTour(reason) if self.symmetry.is_some() => {
                session.say(&format!("no tour: {reason}"));
                <Outcome>::NoTour(reason).write(format, answer.unstoppable())?;
                return Ok(Status::No);
            }
            Outcome::NoTour(reason) => {
                return super::solve::refuse(&problem, reason, format, session, answer);
            }
        };
        let mut out = BufWriter::with_capacity(1 << 16, answer);
        if let Some(steps) = self.step.clone() {
            if *steps.end() > tour.step_count() {
                return Err(Failure::Usage(format!(
                    "there is no step {}: the tour has {}",
                    steps.end(),
                    tour.step_count()
                )));
            }
            for square in tour.squares(steps) {
                writeln!(out, "{},{}", square.row(), square.column())?;
            }
        } else if let Some(name) = self.square {
            let step = tour
                .step(name.within(rows, columns))
                .ok_or_else(|| Failure::Usage(format!("{name} is off the {rows}x{columns} board")))?;
            writeln!(out, "{step}")?;
        } else {
            out.get_mut().stream(&problem, |out| tour.write(format, out))?;
        }
        out.flush()?;
        Ok(Status::Yes)
    }
}
