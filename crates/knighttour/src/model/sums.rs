//! The sums of a tour's numbers, as in a magic square.

use super::{Square, Tour};

/// Which lines of the board must have equal sums.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Magic {
    /// The rows, and the columns.
    Semi,
    /// The two diagonals too.
    Full,
}

impl Magic {
    pub fn adjective(self) -> &'static str {
        if self == Self::Semi { "semi-magic" } else { "magic" }
    }
}

/// The sums of the steps of a tour, from 1, along the lines of its board. A hole counts 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sums {
    rows: Vec<u64>,
    columns: Vec<u64>,
    diagonals: Option<[u64; 2]>,
}

impl Sums {
    /// From the top.
    pub fn rows(&self) -> &[u64] {
        &self.rows
    }

    /// From the left.
    pub fn columns(&self) -> &[u64] {
        &self.columns
    }

    /// On a square board, those from the top left and from the top right.
    pub fn diagonals(&self) -> Option<[u64; 2]> {
        self.diagonals
    }

    /// Whether all rows have one sum, and all columns have one. On a square board it is the same.
    pub fn is_semi_magic(&self) -> bool {
        [&self.rows, &self.columns].iter().all(|sums| sums.iter().all(|&sum| sum == sums[0]))
    }

    /// Whether the board is square, and both diagonals have that sum too.
    pub fn is_magic(&self) -> bool {
        self.is_semi_magic() && self.diagonals == Some([self.rows[0]; 2])
    }
}

impl Tour {
    /// The sums of its rows, columns and diagonals. Those of a closed tour depend on where it begins.
    pub fn sums(&self) -> Sums {
        let [mut rows, mut columns] = [self.rows(), self.columns()].map(|lines| vec![0; lines as usize]);
        let mut diagonals = [0; 2];
        for (step, Square { row, column }) in (1..).zip(self.squares()) {
            rows[row as usize - 1] += step;
            columns[column as usize - 1] += step;
            diagonals[0] += step * u64::from(row == column);
            diagonals[1] += step * u64::from(row + column == self.columns() as i32 + 1);
        }
        Sums { diagonals: (rows.len() == columns.len()).then_some(diagonals), rows, columns }
    }
}
