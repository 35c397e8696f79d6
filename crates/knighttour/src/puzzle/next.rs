//! A number that follows from a puzzle's clues.

use std::fmt;

use crate::model::{Difficulty, Square};

/// A step that every solution has on this square. It displays as the sentence that says why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NextNumber {
    pub(super) square: Square,
    pub(super) step: u32,
    pub(super) difficulty: Difficulty,
    pub(super) clues: Vec<(Square, u32)>,
    pub(super) sentence: String,
}

impl NextNumber {
    /// Where it goes.
    pub fn square(&self) -> Square {
        self.square
    }

    /// The number, from 1. In a Zip it is the next step of the path.
    pub fn step(&self) -> u32 {
        self.step
    }

    /// The grade of the rule that gives it.
    pub fn difficulty(&self) -> Difficulty {
        self.difficulty
    }

    /// The numbers on the board that its sentence rests on, in order, each with its square.
    pub fn clues(&self) -> &[(Square, u32)] {
        &self.clues
    }
}

impl fmt::Display for NextNumber {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.sentence)
    }
}
