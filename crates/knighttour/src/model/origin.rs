//! Where facts were written, which is no part of what they say.

use std::sync::Arc;

use super::{Cells, Move, Square};

macro_rules! ignored_by_equality {
    ($($name:ty),*) => {$(
        impl PartialEq for $name {
            fn eq(&self, _: &Self) -> bool {
                true
            }
        }

        impl std::hash::Hash for $name {
            fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
        }
    )*};
}
pub(super) use ignored_by_equality;

/// The names of the inputs. Where and how a fact was written is no part of a problem's identity.
#[derive(Clone, Debug, Default, Eq)]
pub(crate) struct Sources {
    pub names: Vec<String>,
    /// One of them is a grid of clues.
    pub has_grid: bool,
    /// The tour was said to be closed, and is not merely so by default.
    pub says_closed: bool,
    /// The shape of the cells, if it was stated.
    pub cells: Option<Cells>,
    /// The holes that were stated, if others are only squares that a tour leaves out. Pictures show no more than these.
    pub stated_holes: Option<Arc<[Square]>>,
    pub scan: Option<Scan>,
}

/// What was found in the picture that a board was cut from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scan {
    /// In hundredths of a grey level.
    pub threshold: u32,
    /// So many of its lines would fit side by side.
    pub lines_across: u32,
}

impl Scan {
    /// The columns, in tens, at which its lines are wide enough for a leap of this length to turn in.
    pub fn columns_for(self, leap: u32) -> u32 {
        self.lines_across.saturating_mul(leap + 1).div_ceil(10).saturating_mul(10)
    }
}

/// Where a fact was written. Line 0 means that it came from no text.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(crate) struct Origin {
    pub source: u32,
    pub line: u32,
}

ignored_by_equality!(Sources, Origin);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Given {
    pub step: Move,
    pub origin: Origin,
}

impl From<Move> for Given {
    fn from(step: Move) -> Self {
        Self { step, origin: Origin::default() }
    }
}

/// A given move, with the place where it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fact {
    pub step: Move,
    pub line: Option<u32>,
    pub file: Option<String>,
}
