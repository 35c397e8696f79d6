//! What lies on top of the path: arrows, dots, the ends and the labels.

use std::collections::HashSet;

use super::{Composer, around, between, length};
use crate::draw::colour::{self, Colour};
use crate::draw::font;
use crate::draw::scene::{Chains, Form, Point};
use crate::draw::style::{Labels, Layer};
use crate::model::{Move, Square};
use crate::options::Stopped;

/// A very long move gets longer dashes.
const MOST_DASHES: f32 = 20.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shaft {
    Solid,
    Dashed,
    EdgedInRed,
    /// Solid, and with a head as large as that of a wider one.
    Thin,
}

fn ring([x, y]: Point, radius: f32) -> impl Iterator<Item = Point> {
    (0..=48u8)
        .map(move |turn| (f32::from(turn) * std::f32::consts::TAU / 48.0).sin_cos())
        .map(move |(sine, cosine)| [x + radius * cosine, y + radius * sine])
}

pub(super) fn dashes(line: [Point; 2], width: f32) -> impl Iterator<Item = [Point; 2]> {
    let count = (length(line) / (3.4 * width)).ceil().clamp(1.0, MOST_DASHES);
    (0..count as u8).map(move |dash| [0.0, 0.4].map(|part| between(line, (f32::from(dash) + part) / count)))
}

impl Composer<'_> {
    fn dot_radius(&self) -> f32 {
        0.07 + self.line_width() / 2.0
    }

    /// The radius of what lies at the centre of each square.
    pub(super) fn disc_radius(&self) -> f32 {
        match self.frame.labels {
            Labels::None => self.dot_radius(),
            Labels::Pairs => 0.32,
            _ => 0.25 + 0.03 * (self.problem.board.area().ilog10().saturating_sub(1) as f32).min(6.0),
        }
    }

    /// Each head points at the rim of its square's disc, where no label can cover it. On tiny squares there are none.
    pub(super) fn arrows(&mut self, moves: &[Move], width: f32, colour: Colour, shaft: Shaft) {
        let (frame, mut shafts, mut heads) = (self.frame, Chains::default(), Chains::default());
        let is_bare = self.content.moves.is_empty() && self.content.steps.is_empty() && frame.labels == Labels::Steps;
        let clearance = if !self.content.cells.is_empty() {
            0.3
        } else if is_bare {
            width
        } else {
            self.disc_radius()
        };
        for &step in moves {
            let mut lines = self.lines(step);
            let Some(mut line) = lines.next_back() else { continue };
            let whole = length(line);
            if frame.pixels > 4 && whole > 0.0 {
                let tip = (whole - if frame.contains(step.to) { clearance } else { 0.0 }).max(0.0);
                let size = (if shaft == Shaft::Thin { 6.0 } else { 3.0 } * width).min(0.6 * tip);
                let [point, [x, y]] = [tip, tip - size].map(|along| between(line, along / whole));
                let [right, down] = [0, 1].map(|axis| (line[1][axis] - line[0][axis]) * 0.5 * size / whole);
                heads.add([point, [x - down, y + right], [x + down, y - right], point]);
                line[1] = [x, y];
            }
            for line in lines.chain([line]) {
                if shaft == Shaft::Dashed {
                    for dash in dashes(line, width) {
                        shafts.add(dash);
                    }
                } else {
                    shafts.add(line);
                }
            }
        }
        if shaft == Shaft::EdgedInRed {
            self.stroke(shafts.clone(), 1.7 * width, colour::BAD);
            self.stroke(heads.clone(), 0.7 * width, colour::BAD);
        }
        self.stroke(shafts, width, colour);
        self.add(Form::Fill(heads), colour, 0);
    }

    /// In a reason, a move that was given keeps its colour, and one that was deduced is dashed.
    fn given_and_bad_moves(&mut self) {
        let (content, frame, width) = (self.content, self.frame, self.line_width());
        let at_fault: HashSet<&Move> = content.given_at_fault.iter().collect();
        let is_shown = |step: &Move| frame.shows(Layer::Given) && frame.touches(*step) && !at_fault.contains(step);
        let given: Vec<Move> = self.problem.given_moves().filter(is_shown).collect();
        let edges = self.problem.given_edges().filter(is_shown).flat_map(|edge| self.lines(edge)).collect();
        self.stroke(edges, 1.35 * width, colour::GIVEN);
        self.arrows(&given, 1.35 * width, colour::GIVEN, Shaft::Solid);
        self.arrows(&content.given_at_fault, 1.35 * width, colour::GIVEN, Shaft::EdgedInRed);
        let shaft = if content.are_deduced { Shaft::Dashed } else { Shaft::Solid };
        self.arrows(&content.bad_moves, 1.25 * width, colour::BAD, shaft);
    }

    pub(super) fn marks(&mut self) {
        let (problem, content, frame, radius) = (self.problem, self.content, self.frame, self.disc_radius());
        // Nothing else would show where a vertex is.
        let is_bare_graph = frame.is_graph() && frame.labels == Labels::Steps && content.steps.is_empty();
        if frame.shows(Layer::Dots)
            && (frame.labels == Labels::None || is_bare_graph)
            && content.weights.is_empty()
            && content.cells.is_empty()
        {
            let centres =
                frame.squares().filter(|&square| !problem.is_hole(square)).map(|square| [frame.centre(square); 2]);
            self.stroke(centres.collect(), 2.0 * self.dot_radius(), colour::INK);
        }
        let (reach, pen) = ((radius + 0.07).max(0.22 * self.unit), 0.06 * self.unit);
        if frame.shows(Layer::Ends) {
            let start = content.start.map(|start| ring(frame.centre(start), reach));
            let end = content.end.map(|end| around(frame.centre(end), reach));
            self.stroke(start.into_iter().collect(), pen, colour::INK);
            self.stroke(end.into_iter().collect(), pen, colour::INK);
        }
        self.given_and_bad_moves();
        // On a large board a few bad squares would be hard to find.
        let sources = content.moves_at_fault().map(|step| step.from).filter(|&from| frame.contains(from));
        let spots: Vec<Square> = content.bad_squares.iter().copied().chain(sources).collect();
        if self.unit > 2.0 && spots.len() <= 8 {
            let rings = spots.iter().map(|&spot| ring(frame.centre(spot), 0.3 * self.unit));
            self.stroke(rings.collect(), pen / 2.0, colour::BAD);
        }
    }

    /// Each is ringed, and has its number on a badge that does not shrink with the squares.
    pub(super) fn waypoints(&mut self) {
        let (waypoints, frame) = (&self.content.waypoints, self.frame);
        let (reach, radius) =
            (self.disc_radius() + 0.05, (0.17 * self.unit).min(0.17 + 4.0 / (waypoints.len() as f32).sqrt()));
        let badge = |square: Square| {
            [(0, 1.0), (1, -1.0)].map(|(axis, way)| frame.centre(square)[axis] + way * 0.7 * (reach + 0.6 * radius))
        };
        self.stroke(waypoints.iter().map(|each| ring(frame.centre(each.0), reach)).collect(), 0.07, colour::BLUE);
        self.stroke(waypoints.iter().map(|each| [badge(each.0); 2]).collect(), 2.0 * radius, colour::BLUE);
        for &(square, number) in waypoints {
            let text = number.to_string();
            let size = radius * (1.5 / font::width(&text)).min(1.35);
            self.text(text, badge(square), size, colour::WHITE, false, 0);
        }
    }

    /// Clues and letters fill their squares, and leave room for a pencil in the others.
    pub(super) fn cells(&mut self) {
        let (content, frame) = (self.content, self.frame);
        let framed = content.framed.map(|square| around(frame.centre(square), 0.47));
        self.stroke(framed.into_iter().collect(), 0.06, colour::INK);
        if frame.is_graph() && !content.cells.is_empty() {
            for (width, colour) in [(0.95, colour::FAINT_INK), (0.9, colour::WHITE)] {
                let vertices =
                    frame.squares().filter(|&square| !self.problem.is_hole(square) && Some(square) != content.framed);
                self.stroke(vertices.map(|square| [frame.centre(square); 2]).collect(), width, colour);
            }
        }
        let discs = content.cells.keys().filter(|_| content.has_discs).map(|&square| [frame.centre(square); 2]);
        self.stroke(discs.collect(), 0.72, colour::INK);
        let (room, largest, ink) =
            if content.has_discs { (0.54, 0.4, colour::WHITE) } else { (0.8, 0.46, colour::INK) };
        let size = (room / content.cells.values().map(|text| font::width(text)).fold(0.0, f32::max)).min(largest);
        for (&square, text) in &content.cells {
            // A long word need not make all others as small as itself.
            let size = size.max((room / font::width(text)).min(0.2));
            self.text(text.clone(), frame.centre(square), size, ink, true, 0);
        }
    }

    pub(super) fn labels(&mut self) -> Result<(), Stopped> {
        let (problem, content, frame, radius) = (self.problem, self.content, self.frame, self.disc_radius());
        if frame.labels == Labels::None || (frame.labels == Labels::Steps && !content.weights.is_empty()) {
            return Ok(());
        }
        let appears = |square: Square| match self.arrivals.get(frame.index(square)) {
            Some(&moves) if frame.labels == Labels::Steps => moves,
            _ => 0,
        };
        let labels: Vec<(usize, Point, String)> = frame
            .squares()
            .filter(|&square| !problem.is_hole(square) && !content.cells.contains_key(&square))
            .filter_map(|square| Some((appears(square), frame.centre(square), content.label(problem, frame, square)?)))
            .collect();
        let size = (1.6 * radius / labels.iter().map(|label| font::width(&label.2)).fold(0.0, f32::max)).min(0.27);
        for together in labels.chunk_by(|one, other| one.0 == other.0) {
            for (width, colour) in [(2.0 * radius, colour::FAINT_INK), (2.0 * radius - 0.035, colour::WHITE)] {
                let chains = together.iter().map(|label| [label.1; 2]).collect();
                self.add(Form::Stroke { chains, width }, colour, together[0].0);
            }
        }
        for (place, (appears, centre, label)) in labels.into_iter().enumerate() {
            self.control.check_at(place)?;
            self.text(label, centre, size, colour::INK, false, appears);
        }
        Ok(())
    }
}
