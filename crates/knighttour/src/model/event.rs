//! What a textbook search does, step by step.

use std::fmt;

use super::{Square, Tour};

/// One thing that a [`Search`](crate::Search) does. It displays as a line of its trace.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A square is put on the path, as this step from 1.
    Place(Square, u32),
    /// The last square of the path is taken off again.
    Backtrack(Square, u32),
    /// The path is a tour.
    Tour(Tour),
}

impl fmt::Display for Event {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(square, step) => write!(out, "place {step} on {square}"),
            Self::Backtrack(square, step) => write!(out, "backtrack {step} from {square}"),
            Self::Tour(_) => out.write_str("this is a tour"),
        }
    }
}
