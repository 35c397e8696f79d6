use std::io::{BufWriter, Write};

use clap::Args;
use knighttour::Verdict;

use crate::extension::FormatArgs;
use crate::input::{ProblemArgs, TourArgs};
use crate::session::{Exit, Manner, RunArgs, Session, Status};

/// Rewrite a tour, or each of several, in another notation
#[derive(Args)]
#[command(after_help = "\
Examples:
  knighttour convert --tour spreadsheet.csv --format algebraic
  knighttour solve 6 --format index | knighttour convert 6 --tour - --format grid")]
pub struct Convert {
    #[command(flatten)]
    tour: TourArgs,
    #[command(flatten)]
    notation: FormatArgs,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Convert {
    pub fn run(&self) -> Exit {
        Session::run(&self.run, Manner::default(), |session, answer| {
            let verdicts = self.tour.verdicts(&self.problem, session)?;
            let format = self.notation.for_problem(&self.run, verdicts[0].problem())?;
            let Some(tours) = verdicts.iter().map(Verdict::tour).collect::<Option<Vec<_>>>() else {
                session.say("only a valid tour can be converted, so nothing is written");
                return Ok(Status::No);
            };
            let mut out = BufWriter::new(answer);
            for (place, tour) in tours.into_iter().enumerate() {
                out.write_all(super::list::before_tour(format, place == 0))?;
                tour.write(format, &mut out)?;
            }
            out.flush()?;
            Ok(Status::Yes)
        })
    }
}
