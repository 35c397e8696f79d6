//! Turning and reflecting the board, and why a tour may be unable to look the same afterwards.

use std::fmt::{self, Formatter};
use std::str::FromStr;

use super::{Board, Cause, Problem, Reason, Spelling, Square, counted};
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

    /// Its name as the argument of a fact, which can hold no hyphen.
    pub(crate) fn term(self) -> String {
        self.to_string().replace('-', "_")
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
        out.write_str(SYMMETRIES[*self as usize].1)
    }
}

/// Why no tour has a problem's symmetry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Asymmetry {
    /// The image of the reason's square is none.
    Shape(Board),
    /// A map of a tour onto itself shifts it along or reverses it, and this one can do neither. The reason's squares
    /// are their own images, and `swapped` moves are.
    Neither {
        open: bool,
        squares: u64,
        swapped: u64,
        changes_colour: bool,
    },
    /// Forced moves and their images leave no way through the reason's square.
    Forced,
    Exhausted,
}

impl Asymmetry {
    pub fn reason(self, problem: &Problem, symmetry: Symmetry, squares: Vec<Square>) -> Reason {
        Reason::from(Cause::Asymmetric { symmetry, fault: self, squares }).about(problem, None)
    }

    pub(super) fn word(
        &self,
        out: &mut Formatter<'_>,
        symmetry: Symmetry,
        named: &[Square],
        spelling: &Spelling,
    ) -> fmt::Result {
        let noun = symmetry.noun();
        match *self {
            Self::Shape(board) => match symmetry.image(board, named[0]) {
                image if board.contains(image) => {
                    write!(out, "{noun} takes {} to the hole {}", spelling.square(named[0]), spelling.square(image))
                }
                _ => write!(out, "{noun} takes {} off the {board} board", spelling.square(named[0])),
            },
            Self::Neither { open, squares, swapped, changes_colour } => {
                let (effect, moves) = (if changes_colour { "changes" } else { "keeps" }, squares / symmetry.order());
                match named {
                    _ if open => write!(out, "{noun} would have to reverse the tour, as that has ends")?,
                    [] => write!(
                        out,
                        "{noun} {effect} the colour of a square, so it cannot shift the tour along by {moves} moves, an {} number",
                        if changes_colour { "even" } else { "odd" }
                    )?,
                    _ => write!(
                        out,
                        "{noun} leaves {} in place, so it would have to reverse the tour",
                        spelling.counted(named)
                    )?,
                }
                let (fixed, pivots) = (named.len() as u64, 2 - u64::from(open));
                let reversal = if open { "one point, its middle" } else { "two points, half a tour apart" };
                match symmetry {
                    Symmetry::Quarter => {
                        out.write_str(". A quarter turn reverses no tour, or a half turn would move nothing")
                    }
                    _ if fixed > pivots => {
                        write!(
                            out,
                            ". A tour that it reverses stays in place only at {reversal}, and not at {}",
                            counted(fixed, "square")
                        )
                    }
                    _ if fixed + swapped < pivots => write!(
                        out,
                        ". A tour that it reverses has {reversal}, where a square or a move is its own image. \
                         This board has {}",
                        if fixed + swapped == 0 { "no such square or move" } else { "only one" }
                    ),
                    _ => write!(
                        out,
                        ". A reversal about a {} would not do, as the map {effect} the colour of a square",
                        if fixed == 0 { "move" } else { "square" }
                    ),
                }
            }
            Self::Forced => write!(
                out,
                "once all forced moves are made, each with its image under {noun}, no way is left through {}",
                spelling.square(named[0])
            ),
            Self::Exhausted => write!(out, "a complete search found no tour that is unchanged by {noun}"),
        }
    }
}
