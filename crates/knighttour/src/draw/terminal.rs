//! A board in text. Marks carry the meaning, so that nothing is lost without colour.

use std::collections::HashMap;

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
        let given = problem.given_moves().flat_map(|step| [step.from, step.to]);
        marks.extend(given.map(|square| (square, ('*', GIVEN))));
    }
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

pub(super) fn text(
    problem: &Problem,
    content: &Content,
    style: &Style,
    frame: &Frame,
    coloured: bool,
    control: &Control,
) -> Result<String, Stopped> {
    let marks = marks(problem, content, frame);
    let is_hole = |square: Square| frame.shows(Layer::Holes) && problem.is_hole(square);
    let label = |square: Square| {
        if is_hole(square) { "#".into() } else { content.label(problem, frame, square).unwrap_or_else(|| ".".into()) }
    };
    let (algebraic, numbered) =
        (frame.shows(Layer::Algebraic), frame.shows(Layer::Algebraic) || frame.shows(Layer::Coordinates));
    let row_name = |row: i32| if numbered { frame.row_name(row) + " " } else { String::new() };
    let columns = frame.corner.column..frame.corner.column + frame.size.columns as i32;
    let column_names: Vec<String> =
        if numbered { columns.clone().map(|column| frame.column_name(column)).collect() } else { Vec::new() };
    let mut rows: Vec<i32> = (frame.corner.row..).take(frame.size.rows as usize).collect();
    if frame.flipped {
        rows.reverse();
    }
    let mut width = 1 + column_names.iter().map(String::len).max().unwrap_or(1);
    for (place, square) in frame.squares().enumerate() {
        control.check_at(place)?;
        width = width.max(1 + label(square).len());
    }
    let gutter = rows.iter().map(|&row| row_name(row).len()).max().unwrap_or(0);
    let heading = numbered.then(|| {
        column_names
            .iter()
            .fold(" ".repeat(gutter), |line, name| line + &format!("{name:>width$} "))
            .trim_end()
            .to_owned()
    });
    let (heading, footing) = if algebraic == frame.flipped { (heading, None) } else { (None, heading) };
    let above = style.title.iter().chain(&heading);
    let mut text: String = above.flat_map(|line| [line, "\n"]).collect();
    for row in rows {
        control.check()?;
        let mut line = format!("{:>gutter$}", row_name(row));
        for square in columns.clone().map(|column| Square::new(row, column)) {
            let is_dark = frame.backdrop == Backdrop::Chequered && problem.board.is_dark(square);
            let plain = (
                ' ',
                if is_hole(square) {
                    HOLE
                } else if let Some([leaving, entering]) = content.weight(frame, square) {
                    let darkest = HEAT.len() as u64 - 1;
                    HEAT[(u64::from(leaving + entering) * darkest / u64::from(2 * content.heaviest)) as usize]
                } else if is_dark {
                    DARK
                } else {
                    LIGHT
                },
            );
            let (mark, background) = marks.get(&square).copied().unwrap_or(plain);
            if coloured {
                line.push_str(&format!("\x1b[38;5;16;48;5;{background}m"));
            }
            line.push_str(&format!("{:>width$}{mark}", label(square)));
        }
        text.extend(if coloured { [&line, "\x1b[0m\n"] } else { [line.trim_end(), "\n"] });
    }
    text.extend(footing.iter().flat_map(|line| [line, "\n"]));
    Ok(text)
}
