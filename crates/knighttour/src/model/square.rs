//! Squares and moves.

use std::fmt;

/// A square as (row, column), both from 1, with row 1 at the top.
///
/// Coordinates are signed because a problem may name a square that is off its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    pub(crate) row: i32,
    pub(crate) column: i32,
}

impl Square {
    /// The square in this row and column.
    pub const fn new(row: i32, column: i32) -> Self {
        Self { row, column }
    }

    /// The row, from 1 at the top.
    pub const fn row(self) -> i32 {
        self.row
    }

    /// The column, from 1 at the left.
    pub const fn column(self) -> i32 {
        self.column
    }

    /// The square so many rows down and columns right. Saturating keeps it off every board.
    pub(crate) fn shifted(self, (rows, columns): (i32, i32)) -> Self {
        Self::new(self.row.saturating_add(rows), self.column.saturating_add(columns))
    }

    pub(crate) fn transposed(self) -> Self {
        Self::new(self.column, self.row)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "({},{})", self.row, self.column)
    }
}

/// A move from one square to another, in that direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    pub(crate) from: Square,
    pub(crate) to: Square,
}

impl Move {
    /// The move from `from` to `to`.
    pub const fn new(from: Square, to: Square) -> Self {
        Self { from, to }
    }

    /// The square that is left.
    pub const fn from(self) -> Square {
        self.from
    }

    /// The square that is entered.
    pub const fn to(self) -> Square {
        self.to
    }

    pub(crate) fn reversed(self) -> Self {
        Self::new(self.to, self.from)
    }

    /// The same two squares, the smaller first.
    pub(crate) fn undirected(self) -> Self {
        self.min(self.reversed())
    }

    /// The four arguments of the move as a fact.
    pub(crate) fn numbers(self) -> [i32; 4] {
        [self.from.row, self.from.column, self.to.row, self.to.column]
    }

    pub(crate) fn from_numbers([row, column, to_row, to_column]: [i32; 4]) -> Self {
        Self::new(Square::new(row, column), Square::new(to_row, to_column))
    }

    pub(crate) fn fact(self, predicate: &str) -> String {
        let [row, column, to_row, to_column] = self.numbers();
        format!("{predicate}({row},{column},{to_row},{to_column})")
    }
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} to {}", self.from, self.to)
    }
}
