use std::io::Write;
use std::path::PathBuf;

use clap::{ArgGroup, Args, ValueHint};
use knighttour::{CountOptions, Format, Picture, PictureFormat, Problem};

use crate::input::ProblemArgs;
use crate::look::{self, Look};
use crate::session::{Answer, Exit, Failure, Manner, RunArgs, Session, Status};

/// Count the tours, exactly or by an estimate
///
/// A tour and its reverse count once, unless there are clues. Rotations and reflections count apart. A range in
/// place of the size, such as 5x6..20 or the square boards 1..7, gives a line `COLUMNS COUNT` for each.
#[derive(Args)]
#[command(group = ArgGroup::new("way").args(["estimate", "moves", "work_dir", "each"]), after_help = "\
Examples:
  knighttour count 6
  knighttour count 5 --open --start a1
  knighttour count instance.lp --limit 2
  knighttour count 6 --classes
  knighttour count 3x10..40
  knighttour count 1..6 --open --directed
  knighttour count 10 --estimate --time-limit 1
  knighttour count 6 --moves -o heat.svg
  knighttour count 6x8 --work-dir states --memory 1G")]
pub struct Count {
    /// Count no further than this; 2 asks whether the tour is unique
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Count each direction that meets the problem
    #[arg(long)]
    directed: bool,
    /// Count as one the tours that differ by a rotation or reflection that keeps the problem
    #[arg(long)]
    classes: bool,
    /// Print an unbiased estimate and its standard error; with --time-limit, work that long on it
    #[arg(long)]
    estimate: bool,
    /// Decides the random choices of an estimate
    #[arg(long, value_name = "N", requires = "estimate")]
    seed: Option<u64>,
    /// Print X1,Y1,X2,Y2,TOURS for each move; or draw a heat map, if -o or --format names a picture
    #[arg(long)]
    moves: bool,
    /// The kind of picture for --moves [default: by the extension of -o]
    #[arg(long, requires = "moves", ignore_case = true, value_parser = crate::input::named::<PictureFormat>(&["svg", "png", "pdf", "ps", "eps", "tikz"]))]
    format: Option<PictureFormat>,
    /// Keep the states in this folder, and go on from there if run again
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    work_dir: Option<PathBuf>,
    /// Take each INPUT, or each graph of a graph6 stream, as a problem of its own, and write a row of CSV for each. The time limit holds for each
    #[arg(long, conflicts_with = "Look")]
    each: bool,
    /// Give up, with exit code 3, rather than use more than this, such as 2G [default: most of what is free]
    #[arg(long, value_name = "SIZE")]
    memory: Option<String>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    look: Look,
    #[command(flatten)]
    run: RunArgs,
}

impl Count {
    pub fn run(&self) -> Exit {
        if self.each {
            return crate::each::run(&self.problem, &self.run, crate::each::Question::Count(self.what()));
        }
        let draws = self.moves && self.format.or(look::format_of_output(&self.run)).is_some();
        let manner = if draws { Manner::default() } else { super::solve::answering(Format::Asp) };
        Session::run(&self.run, manner, |session, answer| self.answer(draws, session, answer).map(|()| Status::Yes))
    }

    fn what(&self) -> Result<CountOptions, knighttour::Error> {
        let what = CountOptions::new().directed(self.directed).classes(self.classes);
        let what = self.limit.into_iter().fold(what, CountOptions::limit);
        self.memory.as_deref().into_iter().try_fold(what, CountOptions::memory_text)
    }

    fn answer(&self, draws: bool, session: &Session, answer: &mut Answer) -> Result<(), Failure> {
        let what = self.what()?;
        if !draws && !self.look.is_default() {
            return Err(Failure::Usage(
                "only a heat map has a look\nhelp: ask for one with --moves -o heat.svg".into(),
            ));
        }
        let ((problem, range), options) = (self.problem.range(session)?, session.options(None));
        if !draws {
            let is_one_number = range.is_none() && !self.estimate && !self.moves;
            self.run.check_format(if is_one_number {
                &["csv", "json"]
            } else if self.moves {
                &["csv"]
            } else {
                &[]
            })?;
        }
        let mut print = |line: String| answer.unstoppable().write_all((line + "\n").as_bytes());
        match (range, &self.work_dir) {
            (Some(_), _) if self.estimate || self.moves || self.work_dir.is_some() => {
                return Err(Failure::Usage("a range cannot be combined with --estimate, --moves or --work-dir".into()));
            }
            (Some(range), _) => {
                let counts = if range.is_square { knighttour::count_sides } else { knighttour::count_lengths };
                for each in counts(&problem, range.first, &what, &options)? {
                    let (columns, count) = each?;
                    print(format!("{columns} {count}"))?;
                }
            }
            _ if self.estimate => {
                let estimate = knighttour::estimate(&problem, &what, &session.timed_options(self.seed))?;
                print(estimate.to_string())?;
                session.warn(estimate.warning().map(String::from).as_slice());
            }
            _ if draws => self.draw_moves(&problem, &what, session, answer)?,
            _ if self.moves => knighttour::count_moves(&problem, &what, &options)?.write(answer.unstoppable())?,
            (_, Some(folder)) => print(knighttour::count_in_folder(&problem, folder, &what, &options)?.to_string())?,
            (_, None) => print(knighttour::count(&problem, &what, &options)?.to_string())?,
        }
        Ok(())
    }

    fn draw_moves(
        &self,
        problem: &Problem,
        what: &CountOptions,
        session: &Session,
        answer: &mut Answer,
    ) -> Result<(), Failure> {
        let (format, style, options) =
            (look::format(self.format, &self.run)?, self.look.style()?, session.options(None));
        Picture::check_heat_map(problem, &style, format)?;
        let counts = knighttour::count_moves(problem, what, &options)?;
        Ok(Picture::of_move_counts(&counts).write_with(&style, format, &options, answer)?)
    }
}
