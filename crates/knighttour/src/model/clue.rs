//! Numbered clues.

use super::{Origin, Spelling, Square};

/// A square, and the step from 1 at which it is visited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Clue {
    pub step: u32,
    pub square: Square,
    pub origin: Origin,
}

impl Clue {
    pub fn new(square: Square, step: u32) -> Self {
        Self { step, square, origin: Origin::default() }
    }

    pub fn key(&self) -> (u32, Square) {
        (self.step, self.square)
    }

    /// "17 on c5".
    pub fn named(self, spelling: &Spelling) -> String {
        format!("{} on {}", self.step, spelling.square(self.square))
    }
}
