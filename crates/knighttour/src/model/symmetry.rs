//! Turning and reflecting the board.

use std::fmt::{self, Formatter};
use std::str::FromStr;

use super::{Board, Square};
use crate::error::{Error, choose};

/// A way of turning or reflecting the board. Parses from and displays as a short name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// `half`: a turn through 180°.
    Half,
    /// `quarter`: a turn through 90°.
    Quarter,
    /// `left-right`: a reflection that swaps the sides.
    LeftRight,
    /// `top-bottom`: a reflection that swaps top and bottom.
    TopBottom,
    /// `diagonal`: a reflection in the diagonal through the top left corner.
    Diagonal,
    /// `antidiagonal`: a reflection in the other diagonal.
    Antidiagonal,
}

/// Each with its name, and what it is called in a sentence.
const SYMMETRIES: [(Symmetry, &str, &str); 6] = [
    (Symmetry::Half, "half", "a half turn"),
    (Symmetry::Quarter, "quarter", "a quarter turn"),
    (Symmetry::LeftRight, "left-right", "the reflection from left to right"),
    (Symmetry::TopBottom, "top-bottom", "the reflection from top to bottom"),
    (Symmetry::Diagonal, "diagonal", "the reflection in the diagonal"),
    (Symmetry::Antidiagonal, "antidiagonal", "the reflection in the antidiagonal"),
];

impl Symmetry {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        SYMMETRIES.into_iter().map(|entry| entry.0)
    }

    /// The image of a square. It may be off a board that is not square.
    pub(crate) fn image(self, board: Board, Square { row, column }: Square) -> Square {
        let far = |side: u32, line: i32| (side as i32 + 1).saturating_sub(line);
        let (far_row, far_column) = (far(board.rows, row), far(board.columns, column));
        match self {
            Self::Half => Square::new(far_row, far_column),
            Self::Quarter => Square::new(column, far_row),
            Self::LeftRight => Square::new(row, far_column),
            Self::TopBottom => Square::new(far_row, column),
            Self::Diagonal => Square::new(column, row),
            Self::Antidiagonal => Square::new(far_column, far_row),
        }
    }

    /// How often it must be done to bring every square back.
    pub(crate) fn order(self) -> u64 {
        if self == Self::Quarter { 4 } else { 2 }
    }

    /// "a half turn".
    pub(crate) fn noun(self) -> &'static str {
        SYMMETRIES[self as usize].2
    }

    pub(crate) fn name(self) -> &'static str {
        SYMMETRIES[self as usize].1
    }
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let names = SYMMETRIES.map(|(symmetry, name, _)| (name, symmetry));
        choose("symmetry", text, &names).or_else(|error| choose("", &text.replace('_', "-"), &names).map_err(|_| error))
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}
