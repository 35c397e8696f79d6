//! Puzzles and their grades.

use std::fmt;
use std::str::FromStr;

use super::{Problem, Square, Tour};
use crate::error::{Error, choose};

/// The hardest kind of rule that [`hint`](crate::hint) needs. Parses from and displays as its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// One square is left beside the number before or after.
    Easy,
    /// Counting moves leaves a number one square, or a square one number.
    #[default]
    Medium,
    /// Of two or three choices, all but one fail at once.
    Hard,
    /// Choices must be followed further before they fail.
    Fiendish,
}

const DIFFICULTIES: [(&str, Difficulty); 4] = [
    ("easy", Difficulty::Easy),
    ("medium", Difficulty::Medium),
    ("hard", Difficulty::Hard),
    ("fiendish", Difficulty::Fiendish),
];

impl FromStr for Difficulty {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        choose("difficulty", text, &DIFFICULTIES)
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(DIFFICULTIES[*self as usize].0)
    }
}

/// Clues with exactly one solution, or a text that is laid along a tour. It displays as a grid, and a grid of clues
/// reads back as its problem.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub(crate) problem: Problem,
    pub(crate) solution: Tour,
    pub(crate) kind: PuzzleKind,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum PuzzleKind {
    /// Only a puzzle that was made elsewhere has no grade.
    Clues(Option<Difficulty>),
    /// What stands at each step.
    Text(Vec<String>),
}

impl Puzzle {
    /// The board with its clues; or, for a text, with its start.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The tour that is to be found.
    pub fn solution(&self) -> &Tour {
        &self.solution
    }

    /// The grade. A text has none.
    pub fn difficulty(&self) -> Option<Difficulty> {
        if let PuzzleKind::Clues(difficulty) = self.kind { difficulty } else { None }
    }

    pub(crate) fn is_text(&self) -> bool {
        matches!(self.kind, PuzzleKind::Text(_))
    }

    /// What is written on the board, in the order of the solution: the clues, or the parts of the text.
    pub fn cells(&self) -> Vec<(Square, String)> {
        match &self.kind {
            PuzzleKind::Clues(_) => self.problem.clues().map(|(square, step)| (square, step.to_string())).collect(),
            PuzzleKind::Text(parts) => self.solution.squares().zip(parts.iter().cloned()).collect(),
        }
    }
}
