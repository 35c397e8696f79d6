//! The board: its squares, its holes, its outline and the graph of moves.

use super::marks::Shaft;
use super::{Composer, rectangle};
use crate::draw::colour::{self, Colour};
use crate::draw::scene::{Chains, Form, Point};
use crate::draw::style::{Backdrop, Layer};
use crate::model::{Move, Square};

/// Above this many squares, holes are drawn pale so that they do not drown the path.
const MOST_SQUARES_WITH_DARK_HOLES: u64 = 400;

/// On smaller squares the heads of a graph's arcs could not be made out.
const FEWEST_PIXELS_FOR_ARCS: u32 = 16;

/// The stretches of `0..length` over which something holds, by their first and last places.
fn runs(length: i32, holds: impl Fn(i32) -> bool) -> Vec<[i32; 2]> {
    let mut runs: Vec<[i32; 2]> = Vec::new();
    for place in (0..length).filter(|&place| holds(place)) {
        match runs.last_mut() {
            Some(run) if run[1] + 1 == place => run[1] = place,
            _ => runs.push([place; 2]),
        }
    }
    runs
}

/// The part of the window that the board covers, as it is drawn.
struct Silhouette {
    width: i32,
    height: i32,
    /// Row by row from the top of the picture; empty for a whole rectangle.
    outside: Vec<bool>,
}

impl Silhouette {
    fn place(&self, x: i32, y: i32) -> usize {
        y as usize * self.width as usize + x as usize
    }

    fn covers(&self, x: i32, y: i32) -> bool {
        (0..self.width).contains(&x)
            && (0..self.height).contains(&y)
            && self.outside.get(self.place(x, y)) != Some(&true)
    }

    fn area(&self) -> Chains {
        let block = |[left, right]: [i32; 2], [top, bottom]: [i32; 2]| {
            rectangle([left as f32 - 0.5, top as f32 - 0.5], [right as f32 + 0.5, bottom as f32 + 0.5])
        };
        if self.outside.is_empty() {
            return [block([0, self.width - 1], [0, self.height - 1])].into_iter().collect();
        }
        let row = |y: i32| runs(self.width, |x| self.covers(x, y)).into_iter().map(move |run| block(run, [y; 2]));
        (0..self.height).flat_map(row).collect()
    }

    /// The sides of squares that are wanted, given whether the board covers the square before and the one after.
    fn sides(&self, is_wanted: fn(bool, bool) -> bool) -> Chains {
        let line = |[first, last]: [i32; 2], at: i32| -> [Point; 2] {
            [first, last + 1].map(|along| [along as f32 - 0.5, at as f32 - 0.5])
        };
        let across = (0..=self.height).flat_map(|y| {
            let wanted = runs(self.width, |x| is_wanted(self.covers(x, y - 1), self.covers(x, y)));
            wanted.into_iter().map(move |run| line(run, y))
        });
        let down = (0..=self.width).flat_map(|x| {
            let wanted = runs(self.height, |y| is_wanted(self.covers(x - 1, y), self.covers(x, y)));
            wanted.into_iter().map(move |run| line(run, x).map(|[y, x]| [x, y]))
        });
        across.chain(down).collect()
    }
}

impl Composer<'_> {
    fn cell(&self, square: Square) -> [i32; 2] {
        self.frame.centre(square).map(|coordinate| coordinate as i32)
    }

    /// Holes that reach the rim of the rectangle are no part of the picture: they give the board its shape.
    /// In a box they stay, and the gaps between its layers are left out.
    fn silhouette(&self, holes: &[Square]) -> Silhouette {
        let (board, size, [width, height]) = (self.problem.board, self.frame.size, self.frame.extent);
        let mut shape = Silhouette { width: width as i32, height: height as i32, outside: Vec::new() };
        if self.problem.layers() > 1 {
            shape.outside = vec![true; shape.place(0, shape.height)];
            for [x, y] in self.frame.squares().map(|square| self.cell(square)) {
                let place = shape.place(x, y);
                shape.outside[place] = false;
            }
            return shape;
        }
        let beside = |square: Square| [(0, 1), (1, 0), (0, -1), (-1, 0)].map(|shift| square.shifted(shift));
        let is_on_rim = |hole: &Square| beside(*hole).iter().any(|&next| !board.contains(next));
        let mut reached: Vec<Square> = holes.iter().copied().filter(is_on_rim).collect();
        shape.outside = vec![false; if reached.is_empty() { 0 } else { size.area() as usize }];
        while let Some(hole) = reached.pop() {
            let [x, y] = self.cell(hole);
            let place = shape.place(x, y);
            if !std::mem::replace(&mut shape.outside[place], true) {
                reached.extend(beside(hole).into_iter().filter(|next| holes.binary_search(next).is_ok()));
            }
        }
        shape
    }

    fn hole_colour(&self) -> Colour {
        match self.frame.backdrop {
            _ if self.frame.size.area() <= MOST_SQUARES_WITH_DARK_HOLES || self.content.moves.is_empty() => {
                colour::HOLE
            }
            Backdrop::Chequered => colour::GRID,
            _ => colour::PALE_HOLE,
        }
    }

    pub(super) fn backdrop(&mut self) {
        let (problem, frame) = (self.problem, self.frame);
        let holes: Vec<Square> =
            problem.holes().filter(|&hole| frame.shows(Layer::Holes) && frame.contains(hole)).collect();
        if frame.is_graph() {
            self.fill_squares(holes.into_iter(), self.hole_colour());
            self.faults();
        } else if problem.is_hexagonal() {
            let cells = self.honeycomb(&holes);
            self.shade_hexagons(&cells);
            self.fill_squares(holes.into_iter().filter(|hole| cells.binary_search(hole).is_ok()), self.hole_colour());
            self.faults();
            self.outline_hexagons(&cells, self.rim_width());
        } else {
            self.squares(holes);
        }
        if frame.shows(Layer::Graph) {
            self.graph();
        }
    }

    fn faults(&mut self) {
        self.heat_map();
        self.fill_squares(self.content.tinted.iter().copied(), colour::CLUE_SQUARE);
        self.fill_squares(self.content.neighbours.iter().copied(), colour::NEIGHBOUR_SQUARE);
        self.fill_squares(self.content.bad_squares.iter().copied(), colour::BAD_SQUARE);
    }

    fn squares(&mut self, holes: Vec<Square>) {
        let (problem, frame, shape) = (self.problem, self.frame, self.silhouette(&holes));
        let is_covered = |square: &Square| {
            let [x, y] = frame.centre(*square);
            shape.covers(x as i32, y as i32)
        };
        if frame.backdrop == Backdrop::Chequered {
            self.add(Form::Fill(shape.area()), colour::LIGHT_SQUARE, 0);
            let dark = frame.squares().filter(|&square| problem.is_dark(square));
            self.fill_squares(dark.filter(is_covered), colour::DARK_SQUARE);
        }
        self.fill_squares(holes.into_iter().filter(is_covered), self.hole_colour());
        self.faults();
        if frame.backdrop == Backdrop::Grid {
            self.stroke(shape.sides(|before, after| before || after), self.line_width() / 3.0, colour::GRID);
        }
        if frame.backdrop == Backdrop::Chequered || !shape.outside.is_empty() || !self.content.cells.is_empty() {
            self.stroke(shape.sides(|before, after| before != after), self.rim_width(), colour::FAINT_INK);
        }
    }

    fn rim_width(&self) -> f32 {
        if self.content.is_plain_caption { 0.05 } else { (0.02 * self.unit).min(0.15) }
    }

    pub(super) fn walls(&mut self) {
        let walls = self.problem.walls().into_iter().filter(|&wall| self.frame.touches(wall));
        self.stroke(walls.map(|wall| self.frame.layout.side_between(wall.from, wall.to)).collect(), 0.13, colour::INK);
    }

    fn graph(&mut self) {
        let (problem, frame) = (self.problem, self.frame);
        let leaps = frame
            .squares()
            .filter(|&from| !problem.is_hole(from))
            .flat_map(|from| problem.targets(from).map(move |to| Move::new(from, to)));
        let once = |step: &Move| step.from < step.to || !frame.contains(step.to) || problem.bars(step.reversed());
        let is_arc =
            |step: &Move| frame.is_graph() && frame.pixels >= FEWEST_PIXELS_FOR_ARCS && problem.bars(step.reversed());
        let (arcs, edges): (Vec<Move>, Vec<Move>) = leaps.filter(once).partition(is_arc);
        let width = self.line_width() / if frame.is_graph() { 2.5 } else { 4.0 };
        self.stroke(edges.into_iter().flat_map(|step| self.lines(step)).collect(), width, colour::GRAPH);
        self.arrows(&arcs, width, colour::GRAPH, Shaft::Thin);
    }
}
