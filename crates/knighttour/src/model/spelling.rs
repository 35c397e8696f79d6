//! Naming squares in messages as the user typed them.

use std::sync::Arc;

use super::origin::ignored_by_equality;
use super::{Fact, Square, SquareName, listed};

/// Which squares of a problem were typed as `e2`. If all were, so are the others named.
#[derive(Clone, Debug, Default, Eq)]
pub(crate) struct Spelling {
    pub rows: u32,
    /// Sorted.
    pub algebraic: Arc<[Square]>,
    pub has_pairs: bool,
}

ignored_by_equality!(Spelling);

impl Spelling {
    /// Names every square as in chess, as if some had been typed so.
    pub fn chess(rows: u32) -> Self {
        Self { rows, algebraic: [Square::new(1, 1)].into(), has_pairs: false }
    }

    /// The name of a square that was typed as `e2`.
    pub fn typed(&self, square: Square) -> Option<String> {
        self.algebraic.binary_search(&square).is_ok().then(|| SquareName::algebraic(square, self.rows).to_string())
    }

    /// The name of a square that the user stated.
    pub fn as_typed(&self, square: Square) -> String {
        self.typed(square).unwrap_or_else(|| square.to_string())
    }

    pub fn is_algebraic(&self) -> bool {
        !self.has_pairs && !self.algebraic.is_empty()
    }

    pub fn square(&self, square: Square) -> String {
        if self.is_algebraic() { SquareName::algebraic(square, self.rows).to_string() } else { self.as_typed(square) }
    }

    pub fn squares(&self, squares: &[Square]) -> String {
        listed(squares.iter().map(|&square| self.square(square)), squares.len() as u64)
    }

    /// "the square (1,1)", "the 2 squares (1,1) (1,2)".
    pub fn counted(&self, squares: &[Square]) -> String {
        match squares.len() {
            1 => format!("the square {}", self.squares(squares)),
            count => format!("the {count} squares {}", self.squares(squares)),
        }
    }

    pub fn fact(&self, Fact { step, line, file }: &Fact) -> String {
        let place = file.as_ref().map_or(String::new(), |file| format!(" of {file}"));
        match line {
            Some(line) => format!("{} on line {line}{place}", step.fact("givenmove")),
            None => format!("the given move {} to {}", self.square(step.from), self.square(step.to)),
        }
    }

    /// A reminder for whoever typed a 0.
    pub fn counting(&self, squares: &[Square]) -> &'static str {
        let is_low = |square: &Square| match self.typed(*square) {
            Some(_) => square.row > self.rows as i32,
            None => square.row.min(square.column) < 1,
        };
        if squares.iter().any(is_low) { "; squares count from 1" } else { "" }
    }
}
