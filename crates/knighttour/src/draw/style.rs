//! How a picture should look. What is not set suits the size of the board.

use super::colour::{self, Colour};
use super::paper::{A4, LETTER};
use crate::error::{Error, Setting, choose};
use crate::model::SquareName;

const LONGEST_TITLE: usize = super::font::MOST_OTHER_CHARACTERS;
const LONGEST_RULES: usize = 1000;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Theme {
    #[default]
    Default,
    Classic,
    Plotter,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Backdrop {
    Chequered,
    Grid,
    Bare,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Labels {
    None,
    Steps,
    Indices,
    Pairs,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Layer {
    Coordinates,
    Algebraic,
    Holes,
    Graph,
    Dots,
    Path,
    Ends,
    Given,
}

/// The look of a [`Picture`](super::Picture). Settings go by the names that the command uses.
#[derive(Clone, Debug, Default)]
pub struct Style {
    pub(super) theme: Theme,
    pub(super) backdrop: Option<Backdrop>,
    pub(super) labels: Option<Labels>,
    pub(super) layers: [Option<bool>; 8],
    /// The inner `None` is the gradient.
    pub(super) colour: Option<Option<Colour>>,
    pub(super) first_row_at_bottom: bool,
    pub(super) axes_from: Option<i32>,
    /// These two are empty if a puzzle is to go without its own.
    pub(super) title: Option<String>,
    pub(super) rules: Option<String>,
    pub(super) square_pixels: Option<u32>,
    pub(super) width_mm: Option<f64>,
    pub(super) window: Option<[SquareName; 2]>,
    /// In millimetres.
    pub(super) paper: Option<[f32; 2]>,
}

impl Style {
    /// The default style.
    pub fn new() -> Self {
        Self::default()
    }

    /// `default`; `classic`, with a grey grid and move graph, and moves that pass over and under;
    /// or `plotter`, one bare path sized in millimetres.
    pub fn named(name: &str) -> Result<Self, Error> {
        let theme = choose(
            "style",
            name,
            &[("default", Theme::Default), ("classic", Theme::Classic), ("plotter", Theme::Plotter)],
        )?;
        Ok(Self { theme, ..Self::default() })
    }

    /// `chequered`, `grid` or `bare`.
    pub fn board(self, name: &str) -> Result<Self, Error> {
        let backdrop = choose(
            "kind of board",
            name,
            &[("chequered", Backdrop::Chequered), ("grid", Backdrop::Grid), ("bare", Backdrop::Bare)],
        )?;
        Ok(Self { backdrop: Some(backdrop), ..self })
    }

    /// What is written on each square: `steps`, `indices`, `pairs` or `none`.
    pub fn labels(self, name: &str) -> Result<Self, Error> {
        let labels = choose(
            "kind of label",
            name,
            &[("steps", Labels::Steps), ("indices", Labels::Indices), ("pairs", Labels::Pairs), ("none", Labels::None)],
        )?;
        Ok(Self { labels: Some(labels), ..self })
    }

    /// Shows or hides `coordinates`, `algebraic` (coordinates as in chess), `holes`, `graph`, `dots`,
    /// `path`, `ends` or `given`.
    pub fn layer(mut self, name: &str, shown: bool) -> Result<Self, Error> {
        let names = ["coordinates", "algebraic", "holes", "graph", "dots", "path", "ends", "given"];
        let choices: Vec<(&str, usize)> = names.into_iter().zip(0..).collect();
        self.layers[choose("layer", name, &choices)?] = Some(shown);
        Ok(self)
    }

    /// The path's colour: `gradient`, `black`, `blue`, `red` or `#rrggbb`.
    pub fn colour(self, name: &str) -> Result<Self, Error> {
        let named = [
            ("gradient", None),
            ("black", Some(colour::BLACK)),
            ("blue", Some(colour::BLUE)),
            ("red", Some(colour::BAD)),
        ];
        let colour = Colour::from_hex(name).map_or_else(|| choose("colour", name, &named), |colour| Ok(Some(colour)));
        Ok(Self {
            colour: Some(colour.map_err(|error| error.help("or give red, green and blue in hexadecimal, as #0072b2"))?),
            ..self
        })
    }

    /// Where the first row goes: `top` or `bottom`.
    pub fn origin(self, name: &str) -> Result<Self, Error> {
        Ok(Self { first_row_at_bottom: choose("origin", name, &[("top", false), ("bottom", true)])?, ..self })
    }

    /// The number of the first row and column, on the axes and in `pairs`: 0 or 1.
    pub fn axes_from(self, first: u32) -> Result<Self, Error> {
        if first > 1 {
            return Err(Error::input(format!("the axes cannot count from {first}; choose 0 or 1")));
        }
        Ok(Self { axes_from: Some(first as i32), ..self })
    }

    /// A heading of at most 150 characters. Control characters become spaces. With an empty one, a puzzle has none.
    pub fn title(self, text: &str) -> Result<Self, Error> {
        Ok(Self { title: Some(one_line("title", text, LONGEST_TITLE)?), ..self })
    }

    /// The same for what a puzzle's sheet says is to be done, in at most 1,000 characters.
    pub fn rules(self, text: &str) -> Result<Self, Error> {
        Ok(Self { rules: Some(one_line("text of the rules", text, LONGEST_RULES)?), ..self })
    }

    pub(super) fn heading(&self) -> Option<&String> {
        self.title.as_ref().filter(|title| !title.is_empty())
    }

    /// The side of a square in pixels, from 1 to 1,000.
    pub fn square_pixels(self, pixels: u32) -> Result<Self, Error> {
        if !(1..=1000).contains(&pixels) {
            return Err(Error::input(format!("a square of {pixels} pixels cannot be drawn; choose from 1 to 1000")));
        }
        Ok(Self { square_pixels: Some(pixels), ..self })
    }

    /// The printed width of the whole picture, from 10 to 5,000 millimetres.
    pub fn width_mm(self, millimetres: f64) -> Result<Self, Error> {
        if !(10.0..=5000.0).contains(&millimetres) {
            return Err(Error::input(format!(
                "a picture {millimetres} mm wide cannot be drawn; choose from 10 to 5000"
            )));
        }
        Ok(Self { width_mm: Some(millimetres), ..self })
    }

    /// The pages of a [book](super::draw_book): `a4` or `letter`.
    pub fn paper(self, name: &str) -> Result<Self, Error> {
        Ok(Self { paper: Some(choose("size of paper", name, &[("a4", A4), ("letter", LETTER)])?), ..self })
    }

    /// Shows only the rectangle with these opposite corners.
    #[must_use]
    pub fn window(self, corner: impl Into<SquareName>, opposite: impl Into<SquareName>) -> Self {
        Self { window: Some([corner.into(), opposite.into()]), ..self }
    }

    /// Any setting as text, by the name of the command's option: `board`, `labels`, `show`, `hide`, `colour`,
    /// `origin`, `axes-from`, `title`, `rules`, `square-pixels`, `width-mm`, `window` or `paper`.
    ///
    /// ```
    /// let style = knighttour::Style::new().set("hide", "dots,ends")?.set("window", "1,1..40,60")?;
    /// # Ok::<(), knighttour::Error>(())
    /// ```
    pub fn set(self, option: &str, value: &str) -> Result<Self, Error> {
        let no_number = || Error::input(format!("{value:?} is not a number that {option} can take"));
        let whole = || value.trim().parse::<u32>().map_err(|_| no_number());
        match option {
            "board" => self.board(value),
            "labels" => self.labels(value),
            "show" | "hide" => value.split(',').try_fold(self, |style, layer| style.layer(layer, option == "show")),
            "colour" => self.colour(value),
            "origin" => self.origin(value),
            "axes-from" => self.axes_from(whole()?),
            "paper" => self.paper(value),
            "title" => self.title(value),
            "rules" => self.rules(value),
            "square-pixels" => self.square_pixels(whole()?),
            "width-mm" => self.width_mm(value.trim().parse().map_err(|_| no_number())?),
            "window" => {
                let corners = value.split_once("..").ok_or_else(|| {
                    Error::input(format!("{value:?} is not a window"))
                        .help(Setting::Window.to("give two opposite corners"))
                })?;
                Ok(self.window(corners.0.parse::<SquareName>()?, corners.1.parse::<SquareName>()?))
            }
            _ => Err(Error::input(format!("{option:?} is not a setting of a picture"))),
        }
    }

    pub(crate) fn has_window(&self) -> bool {
        self.window.is_some()
    }
}

fn one_line(what: &str, text: &str, longest: usize) -> Result<String, Error> {
    if text.chars().count() > longest {
        return Err(Error::limit(format!("the {what} is too long: the limit is {longest} characters")));
    }
    let line = text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{FFFE}' | '\u{FFFF}'), " ");
    Ok(if line.trim().is_empty() { String::new() } else { line })
}
