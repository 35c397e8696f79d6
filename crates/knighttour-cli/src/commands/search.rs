use std::fmt::Write;

use clap::Args;
use knighttour::{Error, Event, Method, Outcome, PictureFormat, Problem, Style, Tour};

use crate::extension::FormatArgs;
use crate::input::{ProblemArgs, named};
use crate::look;
use crate::session::{Answer, Exit, Failure, RunArgs, Session, Status};

/// The lines of a trace are passed on in blocks of this size.
const BLOCK: usize = 1 << 14;

/// Run a textbook search, for teaching and comparison
///
/// It begins at --start; else, for degree and warnsdorff, at 2,3; else at the first square. With
/// --stats it reports visits and backtracks.
#[derive(Args)]
#[command(after_help = "\
Examples:
  knighttour search 6 --method degree --format index --stats
  knighttour search 5 --open --start a1 --method backtrack --all
  knighttour search 3x4 --open --method backtrack --trace -o search.html")]
pub struct Search {
    /// The order in which moves are tried
    #[arg(long, default_value = "warnsdorff", ignore_case = true, value_parser = named::<Method>(&["backtrack", "degree", "warnsdorff"]))]
    method: Method,
    /// Go on after the first tour
    #[arg(long)]
    all: bool,
    /// Print each placing and backtrack on standard error; or, with -o FILE.html, write a page that plays them
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    notation: FormatArgs,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Search {
    pub fn run(&self) -> Exit {
        let picture = if self.trace { look::format_of_output(&self.run) } else { None };
        let manner = super::solve::answering(self.notation.chosen(&self.run).ok().flatten().unwrap_or_default());
        Session::run(&self.run, manner, |session, answer| {
            if picture.is_some_and(|picture| picture != PictureFormat::Html || self.all) {
                let message = "a trace is drawn only as HTML, and only up to the first tour";
                return Err(Failure::Usage(format!(
                    "{message}\nhelp: end the name after -o in .html, and leave out --all"
                )));
            }
            let problem = self.problem.problem(session)?;
            let mut search = knighttour::search(&problem, self.method, &session.options(None))?;
            let status = match picture {
                Some(_) => animate(&problem, &mut search, session, answer),
                None => self.stream(&problem, &mut search, session, answer),
            };
            if session.wants_stats() {
                session.say(&format!("visits: {}\nbacktracks: {}", search.visits(), search.backtracks()));
            }
            status
        })
    }

    fn stream(
        &self,
        problem: &Problem,
        search: &mut knighttour::Search,
        session: &Session,
        answer: &mut Answer,
    ) -> Result<Status, Failure> {
        let tours = std::iter::from_fn(|| if self.trace { traced(problem, search, session) } else { search.next() });
        let format = self.notation.for_problem(&self.run, problem)?;
        super::list::stream(tours.take(if self.all { usize::MAX } else { 1 }), format, session, answer)?;
        search.reason().map_or(Ok(Status::Yes), |reason| super::solve::refuse(problem, reason, format, session, answer))
    }
}

/// The next tour, after a line on standard error for each event on the way.
fn traced(problem: &Problem, search: &mut knighttour::Search, session: &Session) -> Option<Result<Tour, Error>> {
    let mut lines = String::new();
    let found = loop {
        match search.next_event() {
            Some(Ok(Event::Tour(tour))) => break Some(Ok(tour)),
            Some(Ok(event)) => _ = writeln!(lines, "{}", event.describe(problem)),
            Some(Err(error)) => break Some(Err(error)),
            None => break None,
        }
        if lines.len() >= BLOCK {
            session.say(&std::mem::take(&mut lines));
        }
    };
    session.say(&lines);
    found
}

fn animate(
    problem: &Problem,
    search: &mut knighttour::Search,
    session: &Session,
    answer: &mut Answer,
) -> Result<Status, Failure> {
    match search.animate(&Style::new(), answer)? {
        Some(Outcome::Tour(_)) => Ok(Status::Yes),
        Some(Outcome::NoTour(reason)) => {
            super::solve::give_reason(problem, &reason, session);
            Ok(Status::No)
        }
        None => {
            // The page is whole, although the search is not.
            session.settle(Status::Yes)?;
            session.say("the page holds no more placings and backtracks, so the search ends there without a tour");
            Ok(Status::Unknown)
        }
    }
}
