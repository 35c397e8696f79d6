//! The kinds of path puzzle.

use std::fmt;
use std::str::FromStr;

use super::{Cells, Leaper};
use crate::error::{Error, choose};

/// A kind of puzzle, which decides the piece and what a grid's numbers mean. Parses from and displays as its name in
/// lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PuzzleKind {
    /// Each number is a knight's move from the one before.
    Knight,
    /// Each number touches the one before, at a side or a corner. Also parses from `hidoku`.
    Hidato,
    /// Each number shares a side with the one before.
    Numbrix,
    /// The path steps as in Numbrix. The numbers are waypoints, and it runs from 1 to the highest.
    Zip,
}

const NAMES: [(&str, PuzzleKind); 5] = [
    ("knight", PuzzleKind::Knight),
    ("hidato", PuzzleKind::Hidato),
    ("numbrix", PuzzleKind::Numbrix),
    ("zip", PuzzleKind::Zip),
    ("hidoku", PuzzleKind::Hidato),
];

impl PuzzleKind {
    pub(crate) fn name(self) -> &'static str {
        NAMES[self as usize].0
    }

    pub(crate) fn title(self) -> &'static str {
        ["Knight's tour puzzle", "Hidato", "Numbrix", "Zip"][self as usize]
    }

    /// Sorted. Hexagons that touch always share a side.
    pub(crate) fn leapers(self, cells: Cells) -> &'static [Leaper] {
        match (self, cells) {
            (Self::Knight, _) => &[Leaper::KNIGHT],
            (Self::Hidato, Cells::Square) => &Leaper::KING,
            _ => &[Leaper::WAZIR],
        }
    }
}

impl FromStr for PuzzleKind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        choose("kind of puzzle", text, &NAMES)
    }
}

impl fmt::Display for PuzzleKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}
