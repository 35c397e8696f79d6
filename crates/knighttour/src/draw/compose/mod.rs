//! Laying the content out as a scene, layer by layer.

mod heat;
mod margins;

use super::colour::{self, Colour};
use super::content::Content;
use super::font;
use super::frame::Frame;
use super::scene::{Chains, Form, Point, Scene, Shape};
use super::style::{Backdrop, Labels, Layer, Style, Theme};
use crate::model::{Move, Problem, Square};

/// A still picture's gradient has this many colours, each drawn as one line.
const SHADES: usize = 200;
/// On paper a square is this wide, until the picture would no longer fit on a page.
const SQUARE_MM: f64 = 20.0;
const PAGE_MM: [f64; 2] = [180.0, 250.0];
/// Above this many squares, holes are drawn pale so that they do not drown the path.
const MOST_SQUARES_WITH_DARK_HOLES: u64 = 400;

struct Composer<'a> {
    problem: &'a Problem,
    content: &'a Content,
    style: &'a Style,
    frame: &'a Frame,
    shapes: Vec<Shape>,
    /// The width and height of the board.
    board: Point,
    /// The size of what should not shrink with the squares, such as text in the margins.
    unit: f32,
    /// In an animation, after how many moves each square of the window is reached.
    arrivals: Vec<usize>,
}

pub(super) fn compose(problem: &Problem, content: &Content, style: &Style, frame: &Frame) -> Scene {
    let board = [frame.size.columns as f32, frame.size.rows as f32];
    let unit = (board[0].max(board[1]) / 14.0).min(board[0].min(board[1]) / 3.0).max(1.0);
    let mut arrivals = vec![0; if frame.animated { frame.size.area() as usize } else { 0 }];
    for (count, step) in
        (1..content.moves.len() + 1).zip(&content.moves).filter(|(_, step)| frame.animated && frame.contains(step.to))
    {
        arrivals[frame.size.index(frame.local(step.to))] = if Some(step.to) == content.start { 0 } else { count };
    }
    let mut composer = Composer { problem, content, style, frame, shapes: Vec::new(), board, unit, arrivals };
    composer.backdrop();
    composer.path();
    let under = std::mem::take(&mut composer.shapes);
    composer.marks();
    composer.number_weights();
    composer.labels();
    let [origin, far] = composer.margins();
    // The edges of squares fall on the edges of pixels.
    let snap =
        |length: f32, round: fn(f32) -> f32| round((length + 0.5) * frame.pixels as f32) / frame.pixels as f32 - 0.5;
    let (origin, far) = (origin.map(|length| snap(length, f32::floor)), far.map(|length| snap(length, f32::ceil)));
    let extent = [far[0] - origin[0], far[1] - origin[1]];
    let fitting = (PAGE_MM[0] / f64::from(extent[0])).min(PAGE_MM[1] / f64::from(extent[1])).min(SQUARE_MM);
    let positions = content.moves.first().map(|step| (frame.clipped(*step)[0], step.from)).into_iter();
    let positions = positions.chain(content.moves.iter().map(|&step| (frame.clipped(step)[1], step.to)));
    Scene {
        origin,
        extent,
        pixels: frame.pixels,
        millimetres: style.width_mm.map_or(fitting, |width| width / f64::from(extent[0])),
        is_physical: style.width_mm.is_some() || style.theme == Theme::Plotter,
        has_background: style.theme != Theme::Plotter,
        layers: [under, composer.shapes],
        positions: positions
            .take_while(|_| frame.animated)
            .map(|(point, square)| (point, square.to_string()))
            .collect(),
        title: style.title.as_ref().or(content.caption.as_ref()).unwrap_or(&content.description).clone(),
    }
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

    fn stroke(&mut self, chains: Chains, width: f32, colour: Colour) {
        self.add(Form::Stroke { chains, width }, colour, 0);
    }

    fn fill_squares(&mut self, squares: impl Iterator<Item = Square>, colour: Colour) {
        self.add(Form::Fill(squares.map(|square| around(self.frame.centre(square), 0.5)).collect()), colour, 0);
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

    fn backdrop(&mut self) {
        let (problem, frame) = (self.problem, self.frame);
        let [right, bottom] = self.board.map(|length| length - 0.5);
        let outline: Chains = [rectangle([-0.5; 2], [right, bottom])].into_iter().collect();
        if frame.backdrop == Backdrop::Chequered {
            self.add(Form::Fill(outline.clone()), colour::LIGHT_SQUARE, 0);
            self.fill_squares(frame.squares().filter(|&square| problem.board.is_dark(square)), colour::DARK_SQUARE);
        }
        let hole_colour = if frame.size.area() > MOST_SQUARES_WITH_DARK_HOLES && !self.content.moves.is_empty() {
            colour::PALE_HOLE
        } else {
            colour::HOLE
        };
        let hole_colour = if frame.backdrop == Backdrop::Chequered && hole_colour == colour::PALE_HOLE {
            colour::GRID
        } else {
            hole_colour
        };
        self.fill_squares(
            problem.holes().filter(|&hole| frame.shows(Layer::Holes) && frame.contains(hole)),
            hole_colour,
        );
        self.heat_map();
        self.fill_squares(self.content.neighbours.iter().copied(), colour::NEIGHBOUR_SQUARE);
        self.fill_squares(self.content.bad_squares.iter().copied(), colour::BAD_SQUARE);
        if frame.backdrop == Backdrop::Grid {
            let across = (0..=frame.size.rows).map(|row| [[-0.5, row as f32 - 0.5], [right, row as f32 - 0.5]]);
            let down =
                (0..=frame.size.columns).map(|column| [[column as f32 - 0.5, -0.5], [column as f32 - 0.5, bottom]]);
            self.stroke(across.chain(down).collect(), self.line_width() / 3.0, colour::GRID);
        } else if frame.backdrop == Backdrop::Chequered {
            self.stroke(outline, 0.02 * self.unit, colour::FAINT_INK);
        }
        if frame.shows(Layer::Graph) {
            let leaps = frame
                .squares()
                .filter(|&from| !problem.is_hole(from))
                .flat_map(|from| problem.targets(from).map(move |to| Move::new(from, to)));
            let once =
                |step: &Move| step.from < step.to || !frame.contains(step.to) || problem.forbids(step.reversed());
            self.stroke(
                leaps.filter(once).map(|step| frame.clipped(step)).collect(),
                self.line_width() / 4.0,
                colour::GRAPH,
            );
        }
    }

    fn path(&mut self) {
        let (frame, theme) = (self.frame, self.style.theme);
        let moves = if frame.shows(Layer::Path) { self.content.moves.as_slice() } else { &[] };
        let fixed = self.style.colour.unwrap_or(match theme {
            Theme::Plotter => Some(colour::BLACK),
            Theme::Classic => Some(colour::BLUE),
            Theme::Default => None,
        });
        let per_line = match fixed {
            _ if frame.animated || theme == Theme::Classic => 1,
            Some(_) => moves.len(),
            None => moves.len().div_ceil(SHADES),
        };
        let width = self.line_width();
        for (first, line) in (0..).step_by(per_line.max(1)).zip(moves.chunks(per_line.max(1))) {
            let mut chains = Chains::default();
            line.iter().for_each(|&step| chains.connect(frame.clipped(step)));
            if theme == Theme::Classic {
                // The white stops short of the ends, where it would notch the neighbouring moves.
                let [from, to] = frame.clipped(line[0]);
                let casing =
                    [[0.13, 0.87].map(|share| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share))]
                        .into_iter()
                        .collect();
                self.add(Form::Stroke { chains: casing, width: 2.6 * width }, colour::WHITE, first + 1);
            }
            let colour = fixed.unwrap_or_else(|| Colour::along(first as f32 / moves.len() as f32));
            self.add(Form::Stroke { chains, width }, colour, first + 1);
        }
    }

    /// Moves with arrowheads, where those can be made out.
    fn arrows(&mut self, moves: &[Move], width: f32, colour: Colour) {
        let lines: Vec<[Point; 2]> = moves.iter().map(|&step| self.frame.clipped(step)).collect();
        let head = |&[from, to]: &[Point; 2]| {
            let [x, y] = [to[0] - from[0], to[1] - from[1]];
            let scale = width / x.hypot(y).max(f32::EPSILON);
            let at = |along: f32, across: f32| {
                [
                    from[0] + x * (0.62 + along * scale) - y * across * scale,
                    from[1] + y * (0.62 + along * scale) + x * across * scale,
                ]
            };
            [at(2.0, 0.0), at(-1.6, 1.6), at(-1.6, -1.6)]
        };
        let heads = lines.iter().filter(|_| self.frame.pixels > 4).map(head).collect();
        self.stroke(lines.into_iter().collect(), width, colour);
        self.add(Form::Fill(heads), colour, 0);
    }

    /// The radius of what lies at the centre of each square.
    fn disc_radius(&self) -> f32 {
        match self.frame.labels {
            Labels::None => 0.07 + self.line_width() / 2.0,
            Labels::Pairs => 0.32,
            _ => 0.25 + 0.03 * (self.problem.board.area().ilog10().saturating_sub(1) as f32).min(6.0),
        }
    }

    fn marks(&mut self) {
        let (problem, content, frame, width) = (self.problem, self.content, self.frame, self.line_width());
        let given: Vec<Move> =
            problem.given_moves().filter(|&step| frame.shows(Layer::Given) && frame.touches(step)).collect();
        self.arrows(&given, 1.35 * width, colour::GIVEN);
        self.arrows(&content.bad_moves, 1.5 * width, colour::BAD);
        let radius = self.disc_radius();
        if frame.shows(Layer::Dots) && frame.labels == Labels::None && content.weights.is_empty() {
            let centres =
                frame.squares().filter(|&square| !problem.is_hole(square)).map(|square| [frame.centre(square); 2]);
            self.stroke(centres.collect(), 2.0 * radius, colour::INK);
        }
        let ring = |[x, y]: Point, radius: f32| {
            (0..=48u8)
                .map(move |turn| (f32::from(turn) * std::f32::consts::TAU / 48.0).sin_cos())
                .map(move |(sine, cosine)| [x + radius * cosine, y + radius * sine])
        };
        let (reach, pen) = ((radius + 0.07).max(0.22 * self.unit), 0.06 * self.unit);
        if frame.shows(Layer::Ends) {
            self.stroke(
                content.start.map(|start| ring(frame.centre(start), reach)).into_iter().collect(),
                pen,
                colour::INK,
            );
            self.stroke(
                content.end.map(|end| around(frame.centre(end), reach)).into_iter().collect(),
                pen,
                colour::INK,
            );
        }
        // On a large board a few bad squares would be hard to find.
        let spots: Vec<Square> = content
            .bad_squares
            .iter()
            .copied()
            .chain(content.bad_moves.iter().map(|step| step.from).filter(|&from| frame.contains(from)))
            .collect();
        if self.unit > 2.0 && spots.len() <= 8 {
            self.stroke(
                spots.iter().map(|&spot| ring(frame.centre(spot), 0.3 * self.unit)).collect(),
                pen / 2.0,
                colour::BAD,
            );
        }
    }

    fn labels(&mut self) {
        let (problem, content, frame, radius) = (self.problem, self.content, self.frame, self.disc_radius());
        if frame.labels == Labels::None || (frame.labels == Labels::Steps && !content.weights.is_empty()) {
            return;
        }
        let labels: Vec<(Square, String)> = frame
            .squares()
            .filter(|&square| !problem.is_hole(square))
            .filter_map(|square| Some((square, content.label(problem, frame, square)?)))
            .collect();
        let size = (1.6 * radius / labels.iter().map(|label| font::width(&label.1)).fold(0.0, f32::max)).min(0.27);
        let appears = |square: Square| {
            self.arrivals
                .get(frame.size.index(frame.local(square)))
                .filter(|_| frame.labels == Labels::Steps)
                .map_or(0, |&moves| moves)
        };
        for (square, label, appears) in
            labels.into_iter().map(|(square, label)| (square, label, appears(square))).collect::<Vec<_>>()
        {
            let centre = frame.centre(square);
            for (width, colour) in [(2.0 * radius, colour::FAINT_INK), (2.0 * radius - 0.035, colour::WHITE)] {
                self.add(Form::Stroke { chains: [[centre; 2]].into_iter().collect(), width }, colour, appears);
            }
            self.text(label, centre, size, colour::INK, false, appears);
        }
    }
}
