use std::io::Write;
use std::time::{Duration, Instant};

use clap::Args;
use knighttour::{Error, Format, Tour};

use crate::extension::FormatArgs;
use crate::input::ProblemArgs;
use crate::session::{Answer, Exit, Failure, Manner, RunArgs, Session, Status};

/// Tours are passed on in blocks of this size, or after this long.
const BLOCK: usize = 1 << 16;
const LONGEST_WAIT: Duration = Duration::from_millis(50);
/// In a longer list, a look at the clock for each tour would be a good part of the work.
const TOURS_TIMED_SINGLY: u64 = 10_000;

/// Print every tour, one a line
#[derive(Args)]
#[command(after_help = "\
Examples:
  knighttour list 5x6 --format algebraic
  knighttour list 5x6 --classes
  knighttour list 8 --given \"a1 b3 c5\" --limit 10")]
pub struct List {
    #[command(flatten)]
    notation: FormatArgs,
    /// Stop after this many tours
    #[arg(long, visible_alias = "number", value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Take each direction that meets the problem as a tour of its own
    #[arg(long)]
    directed: bool,
    /// Print just one of the tours that differ by a rotation or reflection that keeps the problem
    #[arg(long)]
    classes: bool,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl List {
    pub fn run(&self) -> Exit {
        Session::run(&self.run, Manner::default(), |session, answer| {
            let (problem, options) = (self.problem.problem(session)?, session.options(None));
            let format = self.notation.for_problem(&self.run, &problem)?;
            let tours = knighttour::list(&problem, &options)?.directed(self.directed);
            let tours = if self.classes { tours.classes()? } else { tours };
            let limit = self.limit.map_or(usize::MAX, |limit| limit as usize);
            if stream(tours.take(limit), format, session, answer)? > 0 {
                return Ok(Status::Yes);
            }
            settle_as_empty(session)?;
            if let knighttour::Outcome::NoTour(reason) = knighttour::solve(&problem, &options)? {
                super::solve::give_reason(&problem, &reason, session);
            }
            Ok(Status::No)
        })
    }
}

/// The empty list is the whole answer, and makes an empty file.
pub(super) fn settle_as_empty(session: &Session) -> Result<(), Failure> {
    session.settle(Status::Yes)?;
    session.settle(Status::No).map(drop)
}

/// An empty line parts tours that take several lines each.
pub(super) fn before_tour(format: Format, is_first: bool) -> &'static [u8] {
    if !is_first && matches!(format, Format::Grid | Format::Csv) { b"\n" } else { b"" }
}

/// Writes tours as they come, never a part of one, and returns how many there were.
pub(super) fn stream(
    tours: impl Iterator<Item = Result<Tour, Error>>,
    format: Format,
    session: &Session,
    answer: &mut Answer,
) -> Result<u64, Failure> {
    let (mut block, mut count, mut due) = (Vec::new(), 0u64, Instant::now());
    let mut failure = None;
    for tour in tours.map_while(|tour| tour.map_err(|error| failure = Some(error)).ok()) {
        block.extend(before_tour(format, count == 0));
        tour.write(format, &mut block)?;
        count += 1;
        let is_time_to_look = count < TOURS_TIMED_SINGLY || count.is_multiple_of(16);
        if block.len() >= BLOCK || (is_time_to_look && Instant::now() >= due) {
            answer.unstoppable().write_all(&block)?;
            block.clear();
            due = Instant::now() + LONGEST_WAIT;
        }
    }
    answer.write_all(&block)?;
    if session.wants_stats() {
        session.say(&format!("tours: {count}"));
    }
    failure.map_or(Ok(count), |error| Err(error.into()))
}
