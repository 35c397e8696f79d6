//! The shape of a board's cells, and the arithmetic of hexagons.
//!
//! A hexagon's *axial coordinates* are its row, and its column less half of that. In them a leap is the same step from
//! every cell, and turns and reflections are linear maps.

use std::fmt;
use std::str::FromStr;

use super::{Leaper, Square};
use crate::error::{Error, choose};

/// The shape of a board's cells. Parses from and displays as its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cells {
    /// Squares.
    #[default]
    Square,
    /// Hexagons. Rows 2, 4, … lie half a cell to the right of the others. The leap (A,B) goes A cells one way, turns by
    /// 60° and goes B.
    Hex,
}

const NAMES: [(&str, Cells); 2] = [("square", Cells::Square), ("hex", Cells::Hex)];

impl Cells {
    pub(crate) fn name(self) -> &'static str {
        NAMES[self as usize].0
    }
}

impl FromStr for Cells {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        choose("shape of cells", text, &NAMES)
    }
}

impl fmt::Display for Cells {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

pub(crate) type Axial = [i64; 2];

pub(crate) fn axial(square: Square) -> Axial {
    let row = i64::from(square.row) - 1;
    [row, i64::from(square.column) - 1 - row.div_euclid(2)]
}

/// The inverse of [`axial`]. What would not fit is off every board.
pub(crate) fn hexagon([row, slant]: Axial) -> Square {
    let [row, column] = [row, slant + row.div_euclid(2)].map(|line| (line + 1).try_into().unwrap_or(i32::MAX));
    Square::new(row, column)
}

/// Clockwise, by so many times 60°.
pub(crate) fn turned(point: Axial, sixths: usize) -> Axial {
    (0..sixths).fold(point, |[row, slant], _| [row + slant, -row])
}

/// From left to right.
pub(crate) fn mirrored([row, slant]: Axial) -> Axial {
    [row, -row - slant]
}

/// Each leap once.
pub(crate) fn hexagonal_leaps(leaper: Leaper) -> impl Iterator<Item = Axial> {
    let [short, long] = <[i32; 2]>::from(leaper.lengths()).map(i64::from);
    let ways = [[short, long], [long, short]].into_iter().take(if short == 0 || short == long { 1 } else { 2 });
    ways.flat_map(|leap| (0..6).map(move |sixths| turned(leap, sixths)))
}

/// The six that touch a hexagon, on the board or off it.
pub(crate) fn hexagons_beside(cell: Square) -> impl Iterator<Item = Square> {
    hexagonal_leaps(Leaper::WAZIR).map(move |step| hexagon([0, 1].map(|axis| axial(cell)[axis] + step[axis])))
}
