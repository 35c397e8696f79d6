//! Finding the moves that cross another.

use super::{Move, cross};

/// Moves as lines from their smaller ends, in order, among which those that cross another are found by looking only near it.
pub(crate) struct Lines {
    pub sorted: Vec<Move>,
    /// The most rows and columns that one spans.
    reach: [i32; 2],
}

impl Lines {
    pub fn new(mut sorted: Vec<Move>) -> Self {
        sorted.sort_unstable();
        let span = |line: &Move| [line.to.row - line.from.row, (line.to.column - line.from.column).abs()];
        let reach = [0, 1].map(|axis| sorted.iter().map(|line| span(line)[axis]).max().unwrap_or(0));
        Self { sorted, reach }
    }

    /// The places of those that cross a line, which also begins at its smaller end.
    pub fn crossing(&self, line: Move) -> impl Iterator<Item = usize> + '_ {
        let (left, right) = (line.from.column.min(line.to.column), line.from.column.max(line.to.column));
        let place = |row: i32, column: i32| {
            self.sorted.partition_point(|each| (each.from.row, each.from.column) < (row, column))
        };
        let rows = line.from.row - self.reach[0]..=line.to.row;
        let near = rows.flat_map(move |row| place(row, left - self.reach[1])..place(row, right + self.reach[1] + 1));
        near.filter(move |&other| cross(line, self.sorted[other]))
    }
}
