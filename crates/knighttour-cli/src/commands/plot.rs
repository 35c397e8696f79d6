use clap::Args;
use knighttour::{PlotFormat, Plotter};

use crate::input::{ProblemArgs, named};
use crate::session::{Exit, Manner, RunArgs, Session, Status};

/// Draw every part of a picture with knight's moves, for a pen plotter
///
/// The strokes cover at least 95% of the dark cells where the lines are thick enough, and lift the pen seldom.
/// Standard error gets the figures. The INPUT is a PNG or a JPEG with --across, or any flat board.
#[derive(Args)]
#[command(after_help = "\
Examples:
  knighttour plot logo.png --across 80 -o logo.svg
  knighttour plot logo.png --across 120 --paper a3-landscape --pen-width 0.5 -o logo.gcode
  knighttour plot logo.png --across 80 --invert --format gcode --pen-down \"M3 S90\" --pen-up M5")]
pub struct Plot {
    /// The kind of file [default: by the extension of -o, else svg]
    #[arg(long, ignore_case = true, value_parser = named::<PlotFormat>(&["svg", "gcode"]))]
    format: Option<PlotFormat>,
    /// a0 to a6, letter, legal or tabloid, perhaps with -landscape; or WIDTHxHEIGHT in mm [default: a4]
    #[arg(long, value_name = "SIZE")]
    paper: Option<String>,
    /// The width of the pen [default: 0.3]
    #[arg(long, value_name = "MM", allow_negative_numbers = true)]
    pen_width: Option<String>,
    /// In G-code, the speed of drawing in mm a minute [default: 1500]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    feed: Option<String>,
    /// The line of G-code that lifts the pen [default: "G0 Z5"]
    #[arg(long, value_name = "LINE")]
    pen_up: Option<String>,
    /// The one that lowers it [default: "G0 Z0"]
    #[arg(long, value_name = "LINE")]
    pen_down: Option<String>,
    /// Decides which strokes are found
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    run: RunArgs,
}

impl Plot {
    pub fn run(&self) -> Exit {
        Session::run(&self.run, Manner::default(), |session, answer| {
            let (format, plotter) = (self.run.format(self.format)?.unwrap_or(PlotFormat::Svg), self.plotter()?);
            let plot = knighttour::plot(&self.problem.problem(session)?, &session.options(self.seed))?;
            session.finish_phase();
            plot.write(&plotter, format, answer.unstoppable())?;
            session.say(&format!("{plot}\ntravel: {:.0} mm", plot.travel_on(&plotter)));
            session.suggest(&plot.suggestions_for(&plotter));
            Ok(Status::Yes)
        })
    }

    fn plotter(&self) -> Result<Plotter, knighttour::Error> {
        let settings = [
            ("paper", &self.paper),
            ("pen-width", &self.pen_width),
            ("feed", &self.feed),
            ("pen-up", &self.pen_up),
            ("pen-down", &self.pen_down),
        ];
        let mut stated = settings.into_iter().filter_map(|(option, value)| Some((option, value.as_ref()?)));
        stated.try_fold(Plotter::new(), |plotter, (option, value)| plotter.set(option, value))
    }
}
