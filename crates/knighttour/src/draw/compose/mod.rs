//! Laying the content out as a scene, layer by layer.

mod board;
mod deductions;
mod heat;
mod hexagons;
mod margins;
mod marks;
mod names;
mod path;

pub(super) use margins::wrapped;

use super::colour::Colour;
use super::content::Content;
use super::font;
use super::frame::Frame;
use super::lines::lines;
use super::scene::{Chains, Form, Point, Scene, Shape, length};
use super::style::{Style, Theme};
use crate::model::{Move, Problem, Square};
use crate::options::{Control, Stopped};

/// On paper a square is this wide, until the picture would no longer fit on a page.
const SQUARE_MM: f64 = 20.0;
const PAGE_MM: [f64; 2] = [180.0, 250.0];

struct Composer<'a> {
    problem: &'a Problem,
    content: &'a Content,
    style: &'a Style,
    frame: &'a Frame,
    control: &'a Control,
    shapes: Vec<Shape>,
    /// The width and height of the board.
    board: Point,
    /// The size of what should not shrink with the squares, such as text in the margins.
    unit: f32,
    /// In an animation, after how many moves each square of the window is reached.
    arrivals: Vec<usize>,
}

pub(super) fn compose(
    problem: &Problem,
    content: &Content,
    style: &Style,
    frame: &Frame,
    control: &Control,
) -> Result<Scene, Stopped> {
    let board = frame.extent;
    let unit = (board[0].max(board[1]) / 14.0).min(board[0].min(board[1]) / 3.0).max(1.0);
    let mut arrivals = vec![0; if frame.animated { frame.size.area() as usize } else { 0 }];
    for (count, step) in
        (1..content.moves.len() + 1).zip(&content.moves).filter(|(_, step)| frame.animated && frame.contains(step.to))
    {
        arrivals[frame.index(step.to)] = if Some(step.to) == content.start { 0 } else { count };
    }
    let mut composer = Composer { problem, content, style, frame, control, shapes: Vec::new(), board, unit, arrivals };
    composer.backdrop();
    composer.path()?;
    composer.heated_moves();
    let under = std::mem::take(&mut composer.shapes);
    composer.walls();
    composer.deduced_moves();
    composer.marks();
    composer.number_weights();
    composer.labels()?;
    composer.cells();
    composer.waypoints();
    composer.number_deductions();
    let [origin, far] = composer.margins();
    // The edges of squares fall on the edges of pixels.
    let snap =
        |length: f32, round: fn(f32) -> f32| round((length + 0.5) * frame.pixels as f32) / frame.pixels as f32 - 0.5;
    let (origin, far) = (origin.map(|length| snap(length, f32::floor)), far.map(|length| snap(length, f32::ceil)));
    let extent = [far[0] - origin[0], far[1] - origin[1]];
    let fitting = (PAGE_MM[0] / f64::from(extent[0])).min(PAGE_MM[1] / f64::from(extent[1])).min(SQUARE_MM);
    Ok(Scene {
        control: control.clone(),
        origin,
        extent,
        pixels: frame.pixels,
        millimetres: style.width_mm.map_or(fitting, |width| width / f64::from(extent[0])),
        is_physical: style.width_mm.is_some() || style.theme == Theme::Plotter,
        has_background: style.theme != Theme::Plotter,
        layers: [under, composer.shapes],
        positions: if frame.animated { positions(problem, content, frame) } else { Vec::new() },
        depths: content.trace.iter().map(|&(_, step, is_placed)| step - u32::from(!is_placed)).collect(),
        title: style.heading().or(content.caption.as_ref()).unwrap_or(&content.description).clone(),
    })
}

/// Where the piece stands at first and after each move, in words that agree with the labels.
fn positions(problem: &Problem, content: &Content, frame: &Frame) -> Vec<(Point, String)> {
    if !content.trace.is_empty() {
        let (mut counts, words) = ([0u32; 2], [["Take", "off"], ["Place", "on"]]);
        let position = |&(square, step, is_placed): &(Square, u32, bool)| {
            counts[usize::from(is_placed)] += 1;
            let ([verb, joint], name) = (words[usize::from(is_placed)], frame.square_name(square));
            (frame.centre(square), format!("{verb} {step} {joint} {name}: {} on, {} off", counts[1], counts[0]))
        };
        return content.trace.iter().map(position).collect();
    }
    let words = |square: Square, has_moved: bool| match (content.step(frame, square), frame.square_name(square)) {
        (Some(step), name) if has_moved && Some(square) == content.start => format!("Back at step {step}: {name}"),
        (Some(step), name) => format!("Step {step} of {}: {name}", content.last_step),
        (None, name) if frame.contains(square) => name,
        (None, name) => format!("Out of view: {name}"),
    };
    let before = |&step: &Move| Some((lines(problem, frame, step).next()?[0], words(step.from, false)));
    let after = |&step: &Move| Some((lines(problem, frame, step).next_back()?[1], words(step.to, true)));
    content.moves.first().and_then(before).into_iter().chain(content.moves.iter().filter_map(after)).collect()
}

/// The point at a share of the way along a line.
fn between([from, to]: [Point; 2], share: f32) -> Point {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

fn rectangle([left, top]: Point, [right, bottom]: Point) -> [Point; 5] {
    [[left, top], [right, top], [right, bottom], [left, bottom], [left, top]]
}

fn around([x, y]: Point, radius: f32) -> [Point; 5] {
    rectangle([x - radius, y - radius], [x + radius, y + radius])
}

impl Composer<'_> {
    fn add(&mut self, form: Form, colour: Colour, appears: usize) {
        if !matches!(&form, Form::Stroke { chains, .. } | Form::Fill(chains) if chains.point_count() == 0) {
            self.shapes.push(Shape { form, colour, appears });
        }
    }

    #[inline(always)]
    fn lines(&self, step: Move) -> impl DoubleEndedIterator<Item = [Point; 2]> + use<> {
        lines(self.problem, self.frame, step)
    }

    fn stroke(&mut self, chains: Chains, width: f32, colour: Colour) {
        self.add(Form::Stroke { chains, width }, colour, 0);
    }

    fn fill_squares(&mut self, squares: impl Iterator<Item = Square>, colour: Colour) {
        self.add(Form::Fill(squares.map(|square| self.frame.layout.outline(square)).collect()), colour, 0);
    }

    fn text(&mut self, text: String, [x, y]: Point, size: f32, colour: Colour, prose: bool, appears: usize) {
        let at = [x - font::width(&text) * size / 2.0, y + font::CAP_HEIGHT * size / 2.0];
        self.add(Form::Text { text, at, size, prose }, colour, appears);
    }

    fn line_width(&self) -> f32 {
        let side = self.board[0].max(self.board[1]);
        if self.style.theme == Theme::Plotter {
            (side / 400.0).clamp(0.025, 0.15)
        } else {
            (0.06 + side / 600.0).min(0.24)
        }
    }
}
