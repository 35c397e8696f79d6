use std::io::IsTerminal;

use clap::Args;
use knighttour::{Error, Outcome, Picture, PictureFormat, Style};

use crate::input::{ProblemArgs, TourArgs, named};
use crate::session::{Answer, Exit, Failure, Manner, RunArgs, Session, Status};

const LAYERS: [&str; 8] = ["coordinates", "algebraic", "holes", "graph", "dots", "path", "ends", "given"];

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
  knighttour draw 1000000000 --window 1,1..30,40 -o corner.png")]
pub struct Draw {
    /// The kind of picture [default: by the extension of -o, else text]
    #[arg(long, ignore_case = true, value_parser = named::<PictureFormat>(&["svg", "png", "pdf", "ps", "eps", "gif", "html", "text", "ansi"]))]
    format: Option<PictureFormat>,
    #[command(flatten)]
    tour: TourArgs,
    /// Draw the board alone
    #[arg(long, conflicts_with_all = ["tour", "seed"])]
    no_tour: bool,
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

#[derive(Args)]
#[command(next_help_heading = "Look (the defaults suit the size of the board)")]
struct Look {
    /// A named style, which the other options then change
    #[arg(long, default_value = "default", value_parser = ["default", "classic", "plotter"])]
    style: String,
    /// What lies under the path
    #[arg(long, value_parser = ["chequered", "grid", "bare"])]
    board: Option<String>,
    /// What is written on each square
    #[arg(long, value_parser = ["steps", "indices", "pairs", "none"])]
    labels: Option<String>,
    /// Layers to add, separated by commas
    #[arg(long, value_name = "LAYERS", value_delimiter = ',', value_parser = LAYERS)]
    show: Vec<String>,
    /// Layers to leave out, separated by commas
    #[arg(long, value_name = "LAYERS", value_delimiter = ',', value_parser = LAYERS)]
    hide: Vec<String>,
    /// The path's colour: gradient, black, blue, red or #rrggbb
    #[arg(long, alias = "color")]
    colour: Option<String>,
    /// Where the first row goes
    #[arg(long, value_parser = ["top", "bottom"])]
    origin: Option<String>,
    /// The number of the first row and column
    #[arg(long, value_name = "0|1")]
    axes_from: Option<String>,
    /// A heading
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// The side of a square on a screen
    #[arg(long, value_name = "N")]
    square_pixels: Option<String>,
    /// The width of the picture on paper
    #[arg(long, value_name = "MM")]
    width_mm: Option<String>,
    /// Show only the rectangle between two corners, as in 1,1..40,60
    #[arg(long, value_name = "SQUARE..SQUARE")]
    window: Option<String>,
}

impl Look {
    fn style(&self) -> Result<Style, Error> {
        let Self {
            style,
            board,
            labels,
            show,
            hide,
            colour,
            origin,
            axes_from,
            title,
            square_pixels,
            width_mm,
            window,
        } = self;
        let single = [
            ("board", board),
            ("labels", labels),
            ("colour", colour),
            ("origin", origin),
            ("axes-from", axes_from),
            ("title", title),
            ("square-pixels", square_pixels),
            ("width-mm", width_mm),
            ("window", window),
        ];
        let single = single.into_iter().filter_map(|(option, value)| Some((option, value.as_ref()?)));
        let layers = show.iter().map(|layer| ("show", layer)).chain(hide.iter().map(|layer| ("hide", layer)));
        single.chain(layers).try_fold(Style::named(style)?, |style, (option, value)| style.set(option, value))
    }
}

impl Draw {
    pub fn run(&self) -> Exit {
        Session::run(&self.run, Manner { draws: true, ..Manner::default() }, |session, answer| {
            self.answer(session, answer)
        })
    }

    fn format(&self) -> Result<PictureFormat, Failure> {
        let file = self.run.output.as_ref().filter(|&path| path != "-");
        let on_screen = file.is_none() && std::io::stdout().is_terminal();
        let set = |name: &str| std::env::var_os(name).filter(|value| !value.is_empty());
        match (self.format, file) {
            (Some(PictureFormat::Png | PictureFormat::Gif | PictureFormat::Pdf), _) if on_screen => {
                Err(Failure::Usage("this format is binary, and standard output is a terminal\nhelp: name a file with -o".into()))
            }
            (Some(format), _) => Ok(format),
            (None, Some(path)) => path.extension().and_then(|extension| extension.to_str()?.parse().ok()).ok_or_else(|| {
                Failure::Usage(format!("cannot tell the format of {}\nhelp: end the name in .svg, .png, .pdf, .ps, .eps, .gif, .html or .txt, or give --format", path.display()))
            }),
            (None, None) if on_screen && set("NO_COLOR").is_none() && set("TERM").is_none_or(|name| name != "dumb") => Ok(PictureFormat::Ansi),
            (None, None) => Ok(PictureFormat::Text),
        }
    }

    fn answer(&self, session: &Session, answer: &mut Answer) -> Result<Status, Failure> {
        let (format, style) = (self.format()?, self.look.style()?);
        let options = session.options(self.seed);
        if self.tour.tour.is_some() {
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
            Outcome::NoTour(reason) => super::solve::give_reason(&problem, &reason, session).map(|()| Status::No),
            _ => Ok(Status::Unknown),
        }
    }
}
