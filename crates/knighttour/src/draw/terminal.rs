//! A board in text. Marks carry the meaning, so that nothing is lost without colour.

use std::collections::HashMap;

use unicode_width::UnicodeWidthStr;

use super::content::Content;
use super::frame::Frame;
use super::style::{Backdrop, Layer, Style};
use crate::model::{Problem, Square};
use crate::options::{Control, Stopped};

/// Backgrounds among a terminal's 256 colours.
const LIGHT: u8 = 230;
const DARK: u8 = 180;
const HOLE: u8 = 244;
const END: u8 = 114;
const GIVEN: u8 = 220;
const BAD: u8 = 209;
const NEIGHBOUR: u8 = 153;
/// From the lightest weight to the heaviest.
const HEAT: [u8; 6] = [231, 195, 153, 117, 75, 33];

/// The mark after the label of each special square, and its background. Later ones win.
fn marks(problem: &Problem, content: &Content, frame: &Frame) -> HashMap<Square, (char, u8)> {
    let mut marks = HashMap::new();
    if frame.shows(Layer::Given) {
        let given = problem.given_moves().chain(problem.given_edges()).flat_map(|step| [step.from, step.to]);
        marks.extend(given.map(|square| (square, ('*', GIVEN))));
    }
    marks.extend(content.waypoints.iter().map(|waypoint| (waypoint.0, ('w', NEIGHBOUR))));
    if frame.shows(Layer::Ends) {
        for (end, mark) in [(content.start, 'S'), (content.end, 'E')] {
            marks.extend(end.map(|square| (square, (mark, END))));
        }
    }
    marks.extend(content.neighbours.iter().map(|&square| (square, ('+', NEIGHBOUR))));
    let bad = content.moves_at_fault().flat_map(|step| [step.from, step.to]).chain(content.bad_squares.iter().copied());
    marks.extend(bad.map(|square| (square, ('!', BAD))));
    marks
}

struct Writer<'a> {
    problem: &'a Problem,
    content: &'a Content,
    frame: &'a Frame,
    marks: HashMap<Square, (char, u8)>,
    coloured: bool,
    /// Of a square's label, and of a row's name.
    width: usize,
    gutter: usize,
}

pub(super) fn text(
    problem: &Problem,
    content: &Content,
    style: &Style,
    frame: &Frame,
    coloured: bool,
    control: &Control,
) -> Result<String, Stopped> {
    let (marks, layout) = (marks(problem, content, frame), &frame.layout);
    let mut writer = Writer { problem, content, frame, marks, coloured, width: 2, gutter: 0 };
    for (place, square) in frame.squares().enumerate() {
        control.check_at(place)?;
        writer.width = writer.width.max(1 + writer.label(square).width());
        if writer.is_numbered() && square.row == layout.corner.row {
            writer.width = writer.width.max(1 + frame.column_name(square.column).width());
        }
        if square.column == layout.corner.column {
            writer.gutter = writer.gutter.max(writer.row_name(square.row).len());
        }
    }
    // Half a cell must be a whole number of characters.
    writer.width |= usize::from(layout.is_hexagonal);
    let mut text: String = style.heading().into_iter().flat_map(|line| [line, "\n"]).collect();
    let corners: Vec<Square> = layout.corners().collect();
    for (place, corners) in corners.chunks(layout.across as usize).enumerate() {
        text.push_str(if place > 0 { "\n" } else { "" });
        let panels: Vec<Vec<String>> =
            corners.iter().map(|&corner| writer.panel(corner, control)).collect::<Result<_, _>>()?;
        for line in 0..panels[0].len() {
            let parts: Vec<&str> = panels.iter().map(|panel| panel[line].as_str()).collect();
            text.extend([parts.join("   ").trim_end(), "\n"]);
        }
    }
    if !content.waypoints.is_empty() {
        let names =
            content.waypoints.iter().map(|&(square, number)| format!("{number}. {}", frame.square_name(square)));
        text += &format!("waypoints: {}\n", names.collect::<Vec<_>>().join("  "));
    }
    if let Some(sums) = &content.sums {
        text += &format!("each row: {}; each column: {}", sums.rows()[0], sums.columns()[0]);
        text += &if sums.is_magic() { format!("; each diagonal: {}\n", sums.rows()[0]) } else { "\n".into() };
    }
    Ok(text)
}

impl Writer<'_> {
    fn is_hole(&self, square: Square) -> bool {
        self.frame.shows(Layer::Holes) && self.problem.is_hole(square)
    }

    fn label(&self, square: Square) -> String {
        let label = || self.content.label(self.problem, self.frame, square).unwrap_or_else(|| ".".into());
        if self.is_hole(square) { "#".into() } else { label() }
    }

    fn is_numbered(&self) -> bool {
        self.frame.shows(Layer::Algebraic) || self.frame.shows(Layer::Coordinates)
    }

    fn row_name(&self, row: i32) -> String {
        if self.is_numbered() && !self.problem.is_graph() { self.frame.row_name(row) + " " } else { String::new() }
    }

    fn background(&self, square: Square) -> u8 {
        if self.is_hole(square) {
            HOLE
        } else if let Some([leaving, entering]) = self.content.weight(self.frame, square) {
            let darkest = HEAT.len() as u64 - 1;
            HEAT[(u64::from(leaving + entering) * darkest / u64::from(2 * self.content.heaviest)) as usize]
        } else if self.frame.backdrop == Backdrop::Chequered && self.problem.is_dark(square) {
            DARK
        } else {
            LIGHT
        }
    }

    /// The lines of a panel, which all show equally wide.
    fn panel(&self, corner: Square, control: &Control) -> Result<Vec<String>, Stopped> {
        let Self { frame, width, gutter, .. } = *self;
        let columns = corner.column..corner.column + frame.layout.panel.columns as i32;
        let mut lines = Vec::new();
        for row in (corner.row..).take(frame.layout.panel.rows as usize) {
            control.check()?;
            let indent = if frame.layout.is_hexagonal && row % 2 == 0 { width.div_ceil(2) } else { 0 };
            let mut line = format!("{:>gutter$}{:indent$}", self.row_name(row), "");
            for square in columns.clone().map(|column| Square::new(row, column)) {
                let (mark, background) = self.marks.get(&square).copied().unwrap_or((' ', self.background(square)));
                if self.coloured {
                    line.push_str(&format!("\x1b[38;5;16;48;5;{background}m"));
                }
                let label = self.label(square);
                line.push_str(&format!("{}{label}{mark}", " ".repeat(width - label.width())));
            }
            lines.push(line + if self.coloured { "\x1b[0m" } else { "" });
        }
        if frame.flipped {
            lines.reverse();
        }
        if self.is_numbered() {
            let heading = columns
                .fold(" ".repeat(gutter), |line, column| line + &format!("{:>width$} ", frame.column_name(column)));
            lines.insert(if frame.shows(Layer::Algebraic) == frame.flipped { 0 } else { lines.len() }, heading);
        }
        Ok(lines)
    }
}
