//! The ways in which the edges of a board may be joined.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, choose};

/// How the edges of the board are joined. Parses from and displays as its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Surface {
    /// They are not.
    #[default]
    Plane,
    /// The last column is followed by the first.
    Cylinder,
    /// A cylinder whose last row is followed by the first.
    Torus,
    /// A cylinder whose rows are flipped across the join.
    Moebius,
    /// A Möbius band whose last row is followed by the first.
    Klein,
}

const SURFACES: [(&str, Surface); 5] = [
    ("plane", Surface::Plane),
    ("cylinder", Surface::Cylinder),
    ("torus", Surface::Torus),
    ("moebius", Surface::Moebius),
    ("klein", Surface::Klein),
];

impl Surface {
    pub(crate) fn joins_columns(self) -> bool {
        self != Self::Plane
    }

    pub(crate) fn joins_rows(self) -> bool {
        matches!(self, Self::Torus | Self::Klein)
    }

    pub(crate) fn flips_rows(self) -> bool {
        matches!(self, Self::Moebius | Self::Klein)
    }

    /// Its name in a sentence.
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Moebius => "Moebius band",
            Self::Klein => "Klein bottle",
            _ => SURFACES[self as usize].0,
        }
    }
}

impl FromStr for Surface {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim().to_lowercase().as_str() {
            "möbius" | "mobius" => Ok(Self::Moebius),
            _ => choose("surface", text, &SURFACES),
        }
    }
}

impl fmt::Display for Surface {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(SURFACES[*self as usize].0)
    }
}
