//! Strokes as a pen plotter takes them: SVG in millimetres, and G-code.

use std::str::FromStr;

use super::paper;
use super::scene::{Point, push_number};
use crate::error::{Error, Setting, Suggestion, choose};
use crate::model::{Board, Square, Tour};

/// Plotters grip the paper at its edges. All lengths are in millimetres.
const MARGIN: f32 = 10.0;
const LONGEST_FITTING_SIDE: f32 = 160.0;
/// libxml2 refuses an attribute of over 10 MB. The next path begins where such a one ends.
const LONGEST_PATH: usize = 200_000;
/// Lines run together if the squares are narrower than so many pens.
const PENS_TO_A_SQUARE: f32 = 2.0;

/// A kind of file for a plotter. Parses from `svg` or `gcode`, or the extension `nc` or `ngc`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlotFormat {
    /// A sheet in millimetres with a path for each stroke, and nothing else.
    Svg,
    /// `G1` draws and `G0` travels, in millimetres from the bottom left corner of the sheet.
    Gcode,
}

impl FromStr for PlotFormat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        choose(
            "format of a plot",
            text,
            &[("svg", Self::Svg), ("gcode", Self::Gcode), ("nc", Self::Gcode), ("ngc", Self::Gcode)],
        )
    }
}

/// The paper, the pen and the machine. A plot fills the paper but for a margin of 10 mm.
#[derive(Clone, Debug, PartialEq)]
pub struct Plotter {
    paper: Point,
    pen_width: f32,
    /// In millimetres a minute.
    feed: f32,
    pen_up: String,
    pen_down: String,
}

impl Default for Plotter {
    fn default() -> Self {
        Self { paper: paper::A4, pen_width: 0.3, feed: 1500.0, pen_up: "G0 Z5".into(), pen_down: "G0 Z0".into() }
    }
}

impl Plotter {
    /// Upright A4, a pen of 0.3 mm, and a machine that draws 1500 mm a minute and lifts its pen by 5 mm.
    pub fn new() -> Self {
        Self::default()
    }

    /// A setting as text: `paper` (`a3`, `a4-landscape`, `300x200`), `pen-width`, `feed`, or the line of G-code for `pen-up` or `pen-down`.
    pub fn set(mut self, option: &str, value: &str) -> Result<Self, Error> {
        let number = |most: f32, unit: &str| {
            let number = value
                .trim()
                .trim_end_matches("mm")
                .trim()
                .parse()
                .ok()
                .filter(|number| (0.001..=most).contains(number));
            number
                .ok_or_else(|| Error::input(format!("{option} is {value:?}, but must be from 0.001 to {most} {unit}")))
        };
        let line = || match value.trim() {
            line if !line.is_empty() && line.bytes().all(|byte| (b' '..=b'~').contains(&byte)) => Ok(line.to_owned()),
            _ => Err(Error::input(format!("{option} is {value:?}, but must be one line of G-code, such as M3 S90"))),
        };
        match option {
            "paper" => self.paper = paper::size(value)?,
            "pen-width" => self.pen_width = number(10.0, "mm")?,
            "feed" => self.feed = number(100_000.0, "mm a minute")?,
            "pen-up" => self.pen_up = line()?,
            "pen-down" => self.pen_down = line()?,
            _ => return Err(Error::input(format!("{option:?} is not a setting of a plotter"))),
        }
        Ok(self)
    }

    /// With a sheet of the board's shape, and a pen that suits its squares.
    pub(crate) fn fitting(board: Board) -> Self {
        let pitch = LONGEST_FITTING_SIDE / board.rows.max(board.columns) as f32;
        let paper = [board.columns, board.rows].map(|squares| (squares as f32 * pitch + 2.0 * MARGIN).ceil() + 1.0);
        Self { paper, pen_width: (pitch / 5.0).min(0.6), ..Self::default() }
    }

    /// The side of a square.
    pub(crate) fn pitch(&self, board: Board) -> f32 {
        let room = self.paper.map(|side| side - 2.0 * MARGIN - self.pen_width);
        (room[0] / board.columns as f32).min(room[1] / board.rows as f32)
    }

    pub(crate) fn suggestion(&self, board: Board) -> Option<Suggestion> {
        let (pitch, pen) = (self.pitch(board), self.pen_width);
        let advice = format!(
            "a square is {pitch:.2} mm wide, so the lines of a pen of {pen} mm run together; take a finer pen or larger paper"
        );
        (pitch < PENS_TO_A_SQUARE * pen).then(|| Setting::Paper.to(advice))
    }

    /// The points of a stroke from the top left corner of the sheet. A cycle repeats its first.
    fn points(&self, stroke: &Tour) -> Vec<Point> {
        let (Board { rows, columns }, pitch) = (stroke.board, self.pitch(stroke.board));
        let centred =
            |place: i32, count: u32, side: f32| side / 2.0 + (place as f32 - (count + 1) as f32 / 2.0) * pitch;
        let point =
            |square: Square| [centred(square.column, columns, self.paper[0]), centred(square.row, rows, self.paper[1])];
        stroke.squares().chain(stroke.squares().take(stroke.closed.into())).map(point).collect()
    }

    pub(crate) fn file(&self, strokes: &[Tour], format: PlotFormat) -> String {
        match format {
            PlotFormat::Svg => self.svg(strokes),
            PlotFormat::Gcode => self.gcode(strokes),
        }
    }

    fn svg(&self, strokes: &[Tour]) -> String {
        let ([width, height], pen) = (self.paper, self.pen_width);
        let mut text = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}mm\" height=\"{height}mm\" viewBox=\"0 0 {width} {height}\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\">\n"
        );
        for points in strokes.iter().map(|stroke| self.points(stroke)) {
            for first in (0..points.len() - 1).step_by(LONGEST_PATH) {
                text += &format!("<path fill=\"none\" stroke=\"#000000\" stroke-width=\"{pen}\" d=\"");
                for (place, &point) in points[first..].iter().take(LONGEST_PATH + 1).enumerate() {
                    push_point(&mut text, [if place == 0 { "M" } else { " L" }, " "], point);
                }
                text += "\"/>\n";
            }
        }
        text + "</svg>\n"
    }

    fn gcode(&self, strokes: &[Tour]) -> String {
        let mut text = format!("G21\nG90\n{}\n", self.pen_up);
        for stroke in strokes {
            for (place, [x, y]) in self.points(stroke).into_iter().enumerate() {
                push_point(&mut text, [if place == 0 { "G0 X" } else { "G1 X" }, " Y"], [x, self.paper[1] - y]);
                match place {
                    0 => text.extend(["\n", &self.pen_down]),
                    // Some machines take a speed only with a move.
                    1 => text += &format!(" F{}", self.feed),
                    _ => {}
                }
                text.push('\n');
            }
            text.extend([&self.pen_up, "\n"]);
        }
        text + "G0 X0 Y0\nM2\n"
    }
}

fn push_point(text: &mut String, prefixes: [&str; 2], point: Point) {
    for (prefix, number) in prefixes.into_iter().zip(point) {
        text.push_str(prefix);
        push_number(text, number);
    }
}
