//! Puzzles on pages to hand out, with their solutions at the back. Lengths are in millimetres.

use std::io::Write;

use super::colour::{self, Colour};
use super::compose::{compose, wrapped};
use super::content::Content;
use super::content::Subject;
use super::frame::Frame;
use super::paper::A4;
use super::places::Places;
use super::scene::{Form, Point, Scene, Shape};
use super::style::{Layer, Style};
use super::{PictureFormat, font, pdf, puzzle};
use crate::error::Error;
use crate::model::Puzzle;
use crate::options::{Control, Options};

const MARGIN: f32 = 14.0;
const GUTTER: f32 = 5.0;
const HEADING: f32 = 4.0;
/// The ways to fill a page, as columns and rows, from the fullest.
const GRIDS: [[usize; 2]; 6] = [[3, 4], [2, 3], [2, 2], [1, 3], [1, 2], [1, 1]];
/// A square must be this wide to write in, and this wide to read. It is never drawn wider than the last.
const SQUARE_TO_WRITE_IN: f32 = 9.0;
const SQUARE_TO_READ: f32 = 5.0;
const LARGEST_SQUARE: f32 = 22.0;

/// Writes puzzles as a PDF of A4 or [Letter](Style::paper) pages, each with its number and grade, and the solutions
/// on pages of their own at the back. The style's title heads the pages. A stop is an error, and writes nothing.
pub fn draw_book(puzzles: &[Puzzle], style: &Style, options: &Options, out: &mut dyn Write) -> Result<(), Error> {
    let Some(first) = puzzles.first() else { return Err(Error::input("a book needs at least one puzzle")) };
    if style.width_mm.is_some() {
        return Err(Error::input("a book sizes its pictures to fit its pages, so it cannot take a width"));
    }
    let shared_name = Some(puzzle::name(first)).filter(|&name| puzzles.iter().all(|each| puzzle::name(each) == name));
    let title = style.title.clone().unwrap_or_else(|| match shared_name {
        Some(name) if first.problem.kind.is_some() && !first.is_text() => name.into(),
        name => format!("{}s", name.unwrap_or("Tour puzzle")),
    });
    font::check("the title", &title, PictureFormat::Pdf)?;
    let mut book = Book { title, paper: style.paper.unwrap_or(A4), pages: Vec::new(), control: options.start() };
    let numbered: Vec<(usize, &Puzzle)> = (1..).zip(puzzles).collect();
    // Those of a page share their instructions and their scale.
    let is_like = |one: &Puzzle, other: &Puzzle| {
        one.problem.board == other.problem.board
            && puzzle::instructions(one, &Style::new()) == puzzle::instructions(other, &Style::new())
    };
    for is_solved in [false, true] {
        for alike in numbered.chunk_by(|one, other| is_like(one.1, other.1)) {
            book.add(alike, is_solved, style)?;
        }
    }
    if book
        .pages
        .iter()
        .flat_map(Scene::characters)
        .filter(|each| !each.is_ascii())
        .collect::<std::collections::BTreeSet<_>>()
        .len()
        > font::MOST_OTHER_CHARACTERS
    {
        return Err(Error::limit(format!(
            "the book has more than {} different letters beyond ASCII",
            font::MOST_OTHER_CHARACTERS
        )));
    }
    Ok(out.write_all(&pdf::document(&book.pages)?)?)
}

struct Book {
    title: String,
    paper: Point,
    pages: Vec<Scene>,
    control: Control,
}

/// A line of text, centred on a point of its baseline.
fn line(text: String, [x, y]: Point, size: f32, colour: Colour) -> Shape {
    let at = [x - font::width(&text) * size / 2.0, y];
    Shape { form: Form::Text { text, at, size, prose: true }, colour, appears: 0 }
}

impl Book {
    fn picture(&self, puzzle: &Puzzle, is_solved: bool, style: &Style) -> Result<Scene, Error> {
        let mut style = Style { title: None, ..puzzle::style(puzzle, is_solved, style, PictureFormat::Pdf)? };
        if is_solved {
            for layer in [Layer::Coordinates, Layer::Algebraic] {
                style.layers[layer as usize] = Some(false);
            }
        }
        let places = puzzle.problem.is_graph().then(|| Places::of(&puzzle.problem, std::iter::empty(), &self.control));
        let frame = Frame::new(&puzzle.problem, places.transpose()?, &style, PictureFormat::Pdf)?;
        let content =
            Content::gather(&puzzle.problem, Subject::Puzzle { puzzle, is_solved }, &style, &frame, &self.control)?;
        let scene = compose(&puzzle.problem, &Content { caption: None, ..content }, &style, &frame, &self.control)?;
        scene.check_names(&puzzle.problem, PictureFormat::Pdf).map(|()| scene)
    }

    /// The top and the foot of the next page, and how far down the top reaches.
    fn furniture(&self, puzzle: &Puzzle, is_solved: bool, style: &Style) -> (Vec<Shape>, f32) {
        let (middle, width) = (self.paper[0] / 2.0, self.paper[0] - 2.0 * MARGIN);
        let folio =
            line((self.pages.len() + 1).to_string(), [middle, self.paper[1] - 0.7 * MARGIN], 3.0, colour::FAINT_INK);
        let (mut shapes, mut bottom) = (vec![folio], MARGIN - 2.0);
        let below = if is_solved { ("Solutions".into(), 4.5) } else { (puzzle::instructions(puzzle, style), 3.3) };
        for (text, size) in [(self.title.clone(), 6.0), below].into_iter().filter(|each| !each.0.is_empty()) {
            for words in wrapped(&text, width / size) {
                bottom += 1.45 * size;
                let size = size.min(width / font::width(&words));
                shapes.push(line(words, [middle, bottom], size, colour::INK));
            }
            bottom += 1.0;
        }
        (shapes, bottom + GUTTER)
    }

    fn add(&mut self, puzzles: &[(usize, &Puzzle)], is_solved: bool, style: &Style) -> Result<(), Error> {
        let first = puzzles[0].1;
        let (top, extent) = (self.furniture(first, is_solved, style).1, self.picture(first, is_solved, style)?.extent);
        let room = [self.paper[0] - 2.0 * MARGIN + GUTTER, self.paper[1] - MARGIN - top + GUTTER];
        let cell = |grid: [usize; 2]| [0, 1].map(|axis| room[axis] / grid[axis] as f32);
        let scale = |grid: [usize; 2]| {
            ((cell(grid)[0] - GUTTER) / extent[0]).min((cell(grid)[1] - GUTTER - 2.0 * HEADING) / extent[1])
        };
        // Words need wider squares than numbers do.
        let widest = first.cells().iter().map(|cell| font::width(&cell.1)).fold(2.0, f32::max);
        let least = if is_solved { SQUARE_TO_READ } else { SQUARE_TO_WRITE_IN } * (widest / 2.0).sqrt();
        let is_fit = |&grid: &[usize; 2]| {
            scale(grid) >= least && (is_solved || grid[0] * grid[1] <= 6.min(puzzles.len().next_multiple_of(2)))
        };
        let grid = GRIDS.into_iter().find(is_fit).unwrap_or([1, 1]);
        let (cell, scale) = (cell(grid), scale(grid).min(LARGEST_SQUARE));
        for puzzles in puzzles.chunks(grid[0] * grid[1]) {
            self.control.report("draw", self.pages.len(), "pages");
            let mut shapes = self.furniture(first, is_solved, style).0;
            for (place, &(number, puzzle)) in puzzles.iter().enumerate() {
                let Scene { origin, extent, layers, .. } = self.picture(puzzle, is_solved, style)?;
                let middle = MARGIN - GUTTER / 2.0 + cell[0] * ((place % grid[0]) as f32 + 0.5);
                let spare = cell[1] - GUTTER - 2.0 * HEADING - extent[1] * scale;
                let upper = top + cell[1] * (place / grid[0]) as f32 + 1.5 * HEADING + spare / 3.0;
                let heading = puzzle::grade(puzzle).map_or(number.to_string(), |grade| format!("{number}. {grade}"));
                shapes.push(line(heading, [middle, upper - 0.2 * HEADING], HEADING, colour::INK));
                for mut shape in layers.into_iter().flatten() {
                    shape.place(scale, [middle - (origin[0] + extent[0] / 2.0) * scale, upper - origin[1] * scale]);
                    shapes.push(shape);
                }
            }
            self.pages.push(Scene {
                control: self.control.clone(),
                origin: [0.0; 2],
                extent: self.paper,
                pixels: 1,
                millimetres: 1.0,
                is_physical: true,
                has_background: false,
                layers: [shapes, Vec::new()],
                positions: Vec::new(),
                depths: Vec::new(),
                title: self.title.clone(),
            });
        }
        Ok(())
    }
}
