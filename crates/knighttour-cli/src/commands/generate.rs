use std::io::{BufWriter, Write};

use clap::Args;

use crate::session::{Exit, Manner, RunArgs, Session, Status};

/// Make a random instance that has a closed tour
#[derive(Args)]
#[command(after_help = "\
Examples:
  knighttour generate 100 --given-percent 30 --seed 1 -o instance.lp
  knighttour generate 20x30 --holes-percent 20 | knighttour solve")]
pub struct Generate {
    /// The board: 8, or 5x6 with rows first
    #[arg(value_parser = crate::input::parse_rectangle)]
    size: (u32, u32),
    /// The share of the planted tour's moves that are given
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0, allow_negative_numbers = true)]
    given_percent: f64,
    /// The share of the squares that are holes
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0, allow_negative_numbers = true)]
    holes_percent: f64,
    /// Decides which instance is made
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    run: RunArgs,
}

impl Generate {
    pub fn run(&self) -> Exit {
        Session::run(&self.run, Manner::default(), |session, answer| {
            self.run.check_format(&["asp"])?;
            let Self { size: (rows, columns), given_percent, holes_percent, seed, .. } = *self;
            let problem =
                knighttour::generate(rows, columns, given_percent, holes_percent, &session.options(Some(seed)))?;
            let mut out = BufWriter::with_capacity(1 << 16, answer);
            writeln!(
                out,
                "% knighttour generate {rows}x{columns} --given-percent {given_percent} --holes-percent {holes_percent} --seed {seed}"
            )?;
            write!(out, "{problem}")?;
            out.flush()?;
            Ok(Status::Yes)
        })
    }
}
