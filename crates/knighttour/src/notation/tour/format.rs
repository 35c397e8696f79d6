//! The names of the notations.

use std::str::FromStr;

use crate::error::{Error, choose};
use crate::model::Problem;

/// A notation for tours. Parses from and displays as its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `move(1,1,2,3). move(2,3,4,2). …`
    #[default]
    Asp,
    /// The board with the step number of each square, aligned; `#` is a hole.
    Grid,
    /// The grid, separated by commas.
    Csv,
    /// `a8 b6 d5 …`
    Algebraic,
    /// `[0, 10, 25, …]`; a closed tour repeats its start.
    Index,
    /// An object with `version`, `rows`, `columns`, `closed` and `squares`.
    Json,
    /// A TSPLIB tour. The squares that are no holes are numbered from 1, row by row.
    Tsplib,
}

const FORMATS: [(&str, Format); 7] = [
    ("asp", Format::Asp),
    ("grid", Format::Grid),
    ("csv", Format::Csv),
    ("algebraic", Format::Algebraic),
    ("index", Format::Index),
    ("json", Format::Json),
    ("tsplib", Format::Tsplib),
];

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        choose("tour notation", text, &FORMATS)
    }
}

impl std::fmt::Display for Format {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(FORMATS[*self as usize].0)
    }
}

impl Problem {
    /// The notation that answers it in kind: a grid if it was read from a grid of clues, and otherwise facts.
    pub fn usual_format(&self) -> Format {
        if self.sources.has_grid { Format::Grid } else { Format::Asp }
    }
}
