//! What makes one tour better than another.

use super::Tour;
use crate::error::{Error, choose};

/// What [`best`](crate::best()) looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// The fewest [turns](Tour::turns).
    FewestTurns,
    /// The most turns.
    MostTurns,
    /// The fewest [crossings](Tour::crossings).
    FewestCrossings,
    /// The most crossings.
    MostCrossings,
    /// The longest cycle, or the longest path if the problem is open. It may leave squares out.
    MostSquares,
    /// The shortest cycle or path that obeys the rest of the problem, such as from its start to its end.
    FewestSquares,
}

impl Goal {
    /// The fewest `turns`, `crossings` or `squares`, by name. On a graph the last are `vertices`.
    pub fn fewest(measure: &str) -> Result<Self, Error> {
        let [turns, crossings, squares] =
            [Self::FewestTurns, Self::FewestCrossings, Self::FewestSquares].map(Self::named);
        choose("measure to lower", measure, &[turns, crossings, squares, ("vertices", Self::FewestSquares)])
    }

    /// The most `turns`, `crossings` or `squares`, by name. On a graph the last are `vertices`.
    pub fn most(measure: &str) -> Result<Self, Error> {
        let [turns, crossings, squares] = [Self::MostTurns, Self::MostCrossings, Self::MostSquares].map(Self::named);
        choose("measure to raise", measure, &[turns, crossings, squares, ("vertices", Self::MostSquares)])
    }

    /// `turns`, `crossings` or `squares`.
    pub fn measure(self) -> &'static str {
        match self {
            Self::FewestTurns | Self::MostTurns => "turns",
            Self::FewestCrossings | Self::MostCrossings => "crossings",
            Self::MostSquares | Self::FewestSquares => "squares",
        }
    }

    fn named(self) -> (&'static str, Self) {
        (self.measure(), self)
    }

    pub(crate) fn may_leave_out(self) -> bool {
        matches!(self, Self::MostSquares | Self::FewestSquares)
    }

    /// Times this, a measure is a cost: lower is better.
    pub(crate) fn sign(self) -> i64 {
        if matches!(self, Self::FewestTurns | Self::FewestCrossings | Self::FewestSquares) { 1 } else { -1 }
    }

    /// No tour of so many squares costs less.
    pub(crate) fn trivial_bound(self, squares: u64) -> i64 {
        let squares = squares as i64;
        match self {
            Self::FewestTurns | Self::FewestCrossings => 0,
            Self::FewestSquares => 1,
            Self::MostTurns | Self::MostSquares => -squares,
            Self::MostCrossings => -squares * (squares - 1) / 2,
        }
    }

    pub(crate) fn cost_of(self, tour: &Tour) -> i64 {
        let measure = match self {
            Self::FewestTurns | Self::MostTurns => tour.turns(),
            Self::FewestCrossings | Self::MostCrossings => tour.crossings(),
            Self::MostSquares | Self::FewestSquares => tour.indices.len() as u64,
        };
        self.sign() * measure as i64
    }
}
