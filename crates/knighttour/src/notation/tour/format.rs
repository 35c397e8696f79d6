//! The names of the notations.

use std::str::FromStr;

use crate::error::{Error, choose};
use crate::model::Problem;

/// A notation for tours. Parses from and displays as its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `move(1,1,2,3). move(2,3,4,2). …`; on a graph, `hc(a,b). hc(b,c). …`
    #[default]
    Asp,
    /// The board with the step number of each square, aligned; `#` is a hole.
    Grid,
    /// The grid, separated by commas; on a graph, a row `step,vertex` for each vertex.
    Csv,
    /// `a8 b6 d5 …`
    Algebraic,
    /// `[0, 10, 25, …]`; a closed tour repeats its start.
    Index,
    /// An object with `version`, `rows`, `columns`, `closed` and `squares`; on a graph, `vertices` too.
    Json,
    /// A TSPLIB tour. The squares that are no holes are numbered from 1, row by row.
    Tsplib,
    /// `Elm Oak "New York" …`: the names of a graph's vertices. The squares of a board are numbered as for TSPLIB.
    Vertices,
}

const FORMATS: [(&str, Format); 8] = [
    ("asp", Format::Asp),
    ("grid", Format::Grid),
    ("csv", Format::Csv),
    ("algebraic", Format::Algebraic),
    ("index", Format::Index),
    ("json", Format::Json),
    ("tsplib", Format::Tsplib),
    ("vertices", Format::Vertices),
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
    /// The notation that answers it in kind: vertices for a graph, a grid if it was read from a grid of clues, and otherwise facts.
    pub fn usual_format(&self) -> Format {
        match (self.is_graph(), self.sources.has_grid) {
            (true, _) => Format::Vertices,
            (_, true) => Format::Grid,
            _ => Format::Asp,
        }
    }
}
