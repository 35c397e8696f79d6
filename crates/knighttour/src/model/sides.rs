//! The two kinds of square between which a piece alternates, and what that means for a tour's ends.

use super::{Board, Leaper, Square};

/// How the board splits in two. The first kind is light, or even.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sides {
    Colours,
    /// Bands of so many rows, counted from 1 at the top.
    Bands(u32),
    /// A chequerboard of blocks of this side, of which the top left is even.
    Blocks(u32),
}

/// Where an end of an open tour must lie: on a square, or on the first or the second kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EndPlace {
    Square(Square),
    Kind(bool),
}

/// What is known of an open tour's ends before any move is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ends {
    pub sides: Sides,
    pub counts: [u64; 2],
    pub places: [EndPlace; 2],
}

impl Sides {
    pub fn of(leaper: Leaper) -> Self {
        let (short, long) = leaper.lengths();
        let unit = 1 << (short | long).trailing_zeros();
        match (short & long & unit != 0, unit) {
            (true, _) => Self::Bands(unit as u32),
            (false, 1) => Self::Colours,
            (false, _) => Self::Blocks(unit as u32),
        }
    }

    /// Whether the top left square, and so the piece's side `false`, is of the second kind.
    pub fn begins_with_second(self, board: Board) -> bool {
        match self {
            Self::Colours => board.is_dark(Square::new(1, 1)),
            Self::Bands(_) => true,
            Self::Blocks(_) => false,
        }
    }

    pub fn names(self) -> [&'static str; 2] {
        if self == Self::Colours { ["light", "dark"] } else { ["even", "odd"] }
    }

    /// The rule, and how many squares there are of each kind.
    pub fn census(self, counts: [u64; 2]) -> String {
        let rule = match self {
            Self::Colours => "every move changes colour".into(),
            Self::Bands(1) => "every move changes between odd and even rows".into(),
            Self::Bands(rows) => format!("every move changes between odd and even bands of {rows} rows"),
            Self::Blocks(side) => {
                format!("every move changes between the even and odd blocks of a chequerboard of {side}x{side} blocks")
            }
        };
        let [first, second] = self.names();
        let joint = if counts[0] == counts[1] { "and" } else { "but" };
        format!(
            "{rule}, and the board has {} {joint} {} {second}",
            super::counted(counts[0], &format!("{first} square")),
            counts[1]
        )
    }
}
