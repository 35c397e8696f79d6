//! The size of a board as people type it.

use std::str::FromStr;

use super::board::{Board, MAX_SIDE};
use crate::error::Error;

/// The size of a board. Parses from `8`, from `5x6` with rows first, and from `2x3x4` for two layers of 3x4.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// The rows of all layers, one after another.
    pub(crate) board: Board,
    pub(crate) layers: Option<u32>,
}

/// A range of boards: `5x6..20` has 6 to 20 columns, and `5..8` or `5x5..8x8` is of square boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SizeRange {
    /// The last board.
    pub largest: Size,
    /// The columns of the first.
    pub first: u32,
    /// Whether the rows grow with the columns.
    pub is_square: bool,
}

fn sides(text: &str) -> Option<Vec<&str>> {
    let sides: Vec<&str> = text.splitn(4, ['x', 'X', '×']).map(str::trim).collect();
    let is_number = |side: &&str| {
        let digits = side.strip_prefix('-').unwrap_or(side);
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    (sides.len() <= 3 && sides.iter().all(is_number)).then_some(sides)
}

impl Size {
    /// Whether a text has the shape of a size, and so is no name of a file. It may still be too large.
    pub fn is_spelt_by(text: &str) -> bool {
        !text.contains('-') && sides(text).is_some()
    }

    /// Reads a range. `None` if the text has another shape.
    pub fn range(text: &str) -> Option<Result<SizeRange, Error>> {
        let (first, last) =
            text.split_once("..").filter(|parts| Self::is_spelt_by(parts.0) && Self::is_spelt_by(parts.1))?;
        let (first, last) = (sides(first)?, sides(last)?);
        let is_square = match (&first[..], &last[..]) {
            ([_], [_]) => true,
            ([one, other], [third, fourth]) => one == other && third == fourth && one != third,
            _ => false,
        };
        let ((first, rows), (columns, repeated)) = (first.split_last()?, last.split_last()?);
        if !is_square && (rows.is_empty() || !(repeated.is_empty() || repeated == rows)) {
            return Some(Err(Error::input(format!(
                "{text} is not a range: only the columns can vary, as in 5x6..20, or the side of a square, as in 5..8"
            ))));
        }
        let size = |columns: &str| [if is_square { &[] } else { rows }, &[columns]].concat().join("x").parse::<Self>();
        Some(size(columns).and_then(|largest| Ok(SizeRange { largest, first: size(first)?.board.columns, is_square })))
    }

    /// The rows and the columns, for a job that knows no layers. A box is an error.
    pub fn rectangle(self) -> Result<(u32, u32), Error> {
        match self.layers {
            Some(2..) => Err(Error::input("this job cannot take a box; give a board of one layer, such as 8 or 5x6")),
            _ => Ok((self.board.rows, self.board.columns)),
        }
    }

    /// One side, two, or those of a box.
    pub(crate) fn of(sides: &[i64]) -> Result<Self, Error> {
        match *sides {
            [rows @ columns] | [rows, columns] => Ok(Self { board: Board::new(rows, columns)?, layers: None }),
            [layers, rows, columns]
                if layers.min(rows) >= 1 && layers.saturating_mul(rows).max(columns) > MAX_SIDE.into() =>
            {
                Err(Error::limit(format!(
                    "a board of {layers}x{rows}x{columns} is too large: the limit is 10^9 columns, and as many rows in all layers"
                )))
            }
            [layers, rows, columns] if layers.min(rows).min(columns) >= 1 => {
                Ok(Self { board: Board::new(layers.saturating_mul(rows), columns)?, layers: Some(layers as u32) })
            }
            _ => {
                let sides: Vec<String> = sides.iter().map(i64::to_string).collect();
                Err(Error::input(format!("a board of {} has a side below 1", sides.join("x")))
                    .help("give a size of at least 1"))
            }
        }
    }
}

impl std::fmt::Display for Size {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Board { rows, columns } = self.board;
        match self.layers {
            Some(layers) => write!(out, "{layers}x{}x{columns}", rows / layers),
            None => write!(out, "{rows}x{columns}"),
        }
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        let unlike = || {
            let shown: String = text.chars().take(40).collect();
            Error::input(format!("{shown:?} is not a size such as 8, 5x6 or 2x3x4"))
        };
        let numbers: Result<Vec<i64>, _> = sides(text).ok_or_else(unlike)?.into_iter().map(str::parse).collect();
        Self::of(
            &numbers.map_err(|_| Error::limit(format!("a board of {text} is too large: the limit is 10^9 a side")))?,
        )
    }
}
