//! A board of hexagons.

use std::collections::HashSet;

use super::Composer;
use crate::draw::colour::{self, Colour};
use crate::draw::style::Backdrop;
use crate::model::{Square, axial, hexagons_beside};

impl Composer<'_> {
    /// The cells of the window, less the holes that reach the rim of the board. Those give it its shape.
    pub(super) fn honeycomb(&self, holes: &[Square]) -> Vec<Square> {
        let is_on_rim = |&hole: &Square| hexagons_beside(hole).any(|next| !self.problem.board.contains(next));
        let (mut reached, mut outside) = (holes.iter().copied().filter(is_on_rim).collect::<Vec<_>>(), HashSet::new());
        while let Some(hole) = reached.pop() {
            if outside.insert(hole) {
                reached.extend(hexagons_beside(hole).filter(|next| holes.binary_search(next).is_ok()));
            }
        }
        self.frame.squares().filter(|cell| !outside.contains(cell)).collect()
    }

    /// Three shades take the place of a chessboard's two.
    pub(super) fn shade_hexagons(&mut self, cells: &[Square]) {
        for shade in (0..3u8).filter(|_| self.frame.backdrop == Backdrop::Chequered) {
            let has_it = |&cell: &Square| (axial(cell)[0] - axial(cell)[1]).rem_euclid(3) == i64::from(shade);
            let colour: Colour = colour::LIGHT_SQUARE.towards(colour::DARK_SQUARE, f32::from(shade) / 2.0);
            self.fill_squares(cells.iter().copied().filter(has_it), colour);
        }
    }

    /// The lines between the cells, if the board has any, and the one round them.
    pub(super) fn outline_hexagons(&mut self, cells: &[Square], rim_width: f32) {
        let (layout, is_shown) = (&self.frame.layout, |cell: Square| cells.binary_search(&cell).is_ok());
        let sides = |is_wanted: &dyn Fn(Square, Square) -> bool| {
            let pairs = cells.iter().flat_map(|&cell| hexagons_beside(cell).map(move |next| (cell, next)));
            pairs
                .filter(|&(cell, next)| is_wanted(cell, next))
                .map(|(cell, next)| layout.side_between(cell, next))
                .collect()
        };
        if self.frame.backdrop == Backdrop::Grid {
            self.stroke(sides(&|cell, next| cell < next && is_shown(next)), self.line_width() / 3.0, colour::GRID);
        }
        if self.frame.backdrop != Backdrop::Bare || !self.content.cells.is_empty() {
            self.stroke(sides(&|_, next| !is_shown(next)), rim_width, colour::FAINT_INK);
        }
    }
}
