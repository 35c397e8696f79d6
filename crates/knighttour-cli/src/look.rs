//! The kind of picture and its look, as every command that draws takes them.

use std::io::IsTerminal;

use clap::Args;
use knighttour::{Error, PictureFormat, Style};

use crate::session::{Failure, RunArgs};

pub const PICTURE_FORMATS: &[&str] = &["svg", "png", "pdf", "ps", "eps", "tikz", "gif", "html", "text", "ansi"];
const LAYERS: [&str; 8] = ["coordinates", "algebraic", "holes", "graph", "dots", "path", "ends", "given"];

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Look (the defaults suit the size of the board)")]
pub struct Look {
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
    /// A heading; "" for none
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// What a puzzle's sheet says is to be done, in place of the rules of its kind; "" for nothing
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    rules: Option<String>,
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
    pub fn is_default(&self) -> bool {
        *self == Self { style: "default".into(), ..Self::default() }
    }

    pub fn style(&self) -> Result<Style, Error> {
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
            rules,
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
            ("rules", rules),
            ("square-pixels", square_pixels),
            ("width-mm", width_mm),
            ("window", window),
        ];
        let single = single.into_iter().filter_map(|(option, value)| Some((option, value.as_ref()?)));
        let layers = show.iter().map(|layer| ("show", layer)).chain(hide.iter().map(|layer| ("hide", layer)));
        single.chain(layers).try_fold(Style::named(style)?, |style, (option, value)| style.set(option, value))
    }
}

pub fn formats() -> impl clap::builder::TypedValueParser<Value = PictureFormat> {
    crate::input::named(PICTURE_FORMATS)
}

/// The kind of picture that the name of the output stands for, unless that is plain text or nothing.
pub fn format_of_output(run: &RunArgs) -> Option<PictureFormat> {
    run.format(None).ok()?
}

/// The one that was asked for, or else by the name of the output, or else text.
pub fn format(asked: Option<PictureFormat>, run: &RunArgs) -> Result<PictureFormat, Failure> {
    let file = run.output.as_ref().filter(|&path| path != "-");
    let on_screen = file.is_none() && std::io::stdout().is_terminal();
    let set = |name: &str| std::env::var_os(name).filter(|value| !value.is_empty());
    match (asked, file) {
            (Some(PictureFormat::Png | PictureFormat::Gif | PictureFormat::Pdf), _) if on_screen => {
                Err(Failure::Usage("this format is binary, and standard output is a terminal\nhelp: name a file with -o".into()))
            }
            (Some(format), _) => Ok(format),
            (None, Some(path)) => path.extension().and_then(|extension| extension.to_str()?.parse().ok()).ok_or_else(|| {
                Failure::Usage(format!("cannot tell the format of {}\nhelp: end the name in .svg, .png, .pdf, .ps, .eps, .tex, .gif, .html or .txt, or give --format", path.display()))
            }),
            (None, None) if on_screen && set("NO_COLOR").is_none() && set("TERM").is_none_or(|name| name != "dumb") => Ok(PictureFormat::Ansi),
            (None, None) => Ok(PictureFormat::Text),
        }
}
