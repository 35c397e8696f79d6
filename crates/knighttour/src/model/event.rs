//! What a textbook search does, step by step.

use std::fmt;

use super::{Problem, Square, Tour};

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

impl Event {
    /// As it displays, but with the name of the vertex if the problem is a graph.
    pub fn describe(&self, problem: &Problem) -> String {
        self.worded(|square| if problem.is_graph() { problem.name_of(square) } else { square.to_string() })
    }

    fn worded(&self, name: impl Fn(Square) -> String) -> String {
        match *self {
            Self::Place(square, step) => format!("place {step} on {}", name(square)),
            Self::Backtrack(square, step) => format!("backtrack {step} from {}", name(square)),
            Self::Tour(_) => "this is a tour".into(),
        }
    }
}

impl fmt::Display for Event {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.worded(|square| square.to_string()))
    }
}
