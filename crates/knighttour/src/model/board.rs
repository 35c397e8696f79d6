//! The rectangle that a problem or a tour lies on.

use std::fmt;

use super::Square;
use crate::error::Error;

/// The most squares of anything that is held in memory.
const MAX_SQUARES: u64 = 100_000_000;
/// The longest side of any board.
pub(super) const MAX_SIDE: u32 = 1_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    pub rows: u32,
    pub columns: u32,
}

impl Board {
    pub fn new(rows: i64, columns: i64) -> Result<Self, Error> {
        if rows.min(columns) < 1 {
            return Err(Error::input(format!("a board of {rows}x{columns} has a side below 1"))
                .help("give a size of at least 1"));
        }
        if rows.max(columns) > i64::from(MAX_SIDE) {
            return Err(Error::limit(format!("a board of {rows}x{columns} is too large: the limit is 10^9 a side")));
        }
        Ok(Self { rows: rows as u32, columns: columns as u32 })
    }

    pub fn area(self) -> u64 {
        u64::from(self.rows) * u64::from(self.columns)
    }

    /// The area, when a board of this size may be held in memory.
    pub fn held_area(self) -> Result<usize, Error> {
        self.held_area_of(self)
    }

    /// The same, with the size that the error is to name.
    pub fn held_area_of(self, size: impl fmt::Display) -> Result<usize, Error> {
        if self.area() > MAX_SQUARES {
            return Err(Error::limit(format!(
                "a board of {size} is too large: the limit is 10^8 squares held in memory"
            ))
            .help("only a plain board, by `construct` or by `solve` without a seed, may be larger"));
        }
        Ok(self.area() as usize)
    }

    #[inline]
    pub fn contains(self, square: Square) -> bool {
        (square.row as u32).wrapping_sub(1) < self.rows && (square.column as u32).wrapping_sub(1) < self.columns
    }

    /// The index from 0 of a square on the board.
    #[inline]
    pub fn index(self, square: Square) -> usize {
        (square.row as usize - 1) * self.columns as usize + square.column as usize - 1
    }

    /// The square at an index of a board that is held in memory.
    #[inline]
    pub fn square(self, index: usize) -> Square {
        let index = index as u32;
        Square::new((index / self.columns + 1) as i32, (index % self.columns + 1) as i32)
    }

    /// Every square, row by row.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (1..self.rows as i32 + 1)
            .flat_map(move |row| (1..self.columns as i32 + 1).map(move |column| Square::new(row, column)))
    }

    /// As in chess, the bottom left square is dark.
    #[inline]
    pub fn is_dark(self, square: Square) -> bool {
        (self.rows as i32 ^ square.row ^ square.column) & 1 == 1
    }

    pub fn transposed(self) -> Self {
        Self { rows: self.columns, columns: self.rows }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}x{}", self.rows, self.columns)
    }
}
