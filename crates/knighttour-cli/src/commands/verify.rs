use std::io::Write;

use clap::Args;

use knighttour::{Format, Tour, Verdict};

use crate::input::{ProblemArgs, TourArgs};
use crate::session::{Exit, RunArgs, Session, Status};

/// Check a tour, and name each bad step
///
/// Without INPUT, the board is the tour's bounding rectangle, and the tour may be open or closed.
/// A file of several tours gets a line for each.
/// With --stats, also reports the tour's turns, crossings and symmetry, if the board is flat; and the sums of its
/// rows and columns, and whether it is semi-magic or magic.
#[derive(Args)]
#[command(after_help = "\
Examples:
  knighttour solve 8 | knighttour verify 8 --tour -
  knighttour verify instance.lp --tour clingo-output.txt
  knighttour verify --tour spreadsheet.csv --stats
  knighttour verify --tour spreadsheet.csv --stats --format json")]
pub struct Verify {
    /// In JSON each tour gets an object on a line, with the figures of --stats [default: by the extension of -o, else text]
    #[arg(long, ignore_case = true, value_parser = ["text", "json"])]
    format: Option<String>,
    #[command(flatten)]
    tour: TourArgs,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Verify {
    pub fn run(&self) -> Exit {
        let format = self.run.format(self.format.clone()).ok().flatten();
        let is_json = format.is_some_and(|name| name.eq_ignore_ascii_case("json"));
        Session::run(
            &self.run,
            super::solve::answering(if is_json { Format::Json } else { Format::Asp }),
            |session, answer| {
                if self.format.is_none() {
                    self.run.check_format(&["json"])?;
                }
                let verdicts = self.tour.verdicts(&self.problem, session)?;
                let measured = if session.wants_stats() && !is_json { verdicts.as_slice() } else { &[] };
                let figures = |verdict: &Verdict| {
                    let (problem, tour) = (verdict.problem(), verdict.tour());
                    [tour.filter(|_| problem.is_flat()).map(shape), tour.filter(|_| problem.has_sums()).map(sums)]
                };
                let shapes: Vec<String> = measured.iter().flat_map(figures).flatten().collect();
                let line = |verdict: &Verdict| match is_json {
                    true => verdict.to_json(session.wants_stats()) + "\n",
                    false => verdict.to_string().lines().take(1).chain(["\n"]).collect(),
                };
                answer.unstoppable().write_all(verdicts.iter().map(line).collect::<String>().as_bytes())?;
                for shape in &shapes {
                    session.say(shape);
                }
                Ok(if verdicts.iter().all(|verdict| verdict.tour().is_some()) { Status::Yes } else { Status::No })
            },
        )
    }
}

fn shape(tour: &Tour) -> String {
    let symmetries: Vec<String> = tour.symmetries().iter().map(ToString::to_string).collect();
    let symmetry = if symmetries.is_empty() { "none".into() } else { symmetries.join(", ") };
    format!("turns: {}\ncrossings: {}\nsymmetry: {symmetry}", tour.turns(), tour.crossings())
}

fn sums(tour: &Tour) -> String {
    let sums = tour.sums();
    let line = |name: &str, sums: &[u64]| {
        format!("{name} sums: {}\n", sums.iter().map(u64::to_string).collect::<Vec<_>>().join(" "))
    };
    let diagonals = sums.diagonals().map_or(String::new(), |both| line("diagonal", &both));
    let [semi, magic] = [sums.is_semi_magic(), sums.is_magic()].map(|is_so| if is_so { "yes" } else { "no" });
    format!(
        "{}{}{diagonals}semi-magic: {semi}\nmagic: {magic}",
        line("row", sums.rows()),
        line("column", sums.columns())
    )
}
