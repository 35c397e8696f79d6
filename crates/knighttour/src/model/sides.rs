//! The two kinds of square between which a piece alternates, and what that means for a tour's ends.

use super::{Board, Leaper, Nouns, Spelling, Square};

/// How the board splits in two. The first kind is light, or even.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sides {
    Colours,
    /// Bands of so many rows, counted from 1 at the top.
    Bands(u32),
    /// A chequerboard of blocks of this side, of which the top left is even.
    Blocks(u32),
    /// By the number of moves from this square.
    Distance(Square),
}

/// The two kinds, and how many squares there are of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Census {
    pub sides: Sides,
    pub counts: [u64; 2],
}

/// Where an end of an open tour must lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EndPlace {
    Square(Square),
    /// On the first or the second kind.
    Kind(bool),
    Anywhere,
}

/// What is known of an open tour's ends before any move is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ends {
    /// `None` if some cycle of moves has an odd length.
    pub census: Option<Census>,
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
            Self::Blocks(_) | Self::Distance(_) => false,
        }
    }

    pub fn names(self) -> [&'static str; 2] {
        if self == Self::Colours { ["light", "dark"] } else { ["even", "odd"] }
    }
}

impl Census {
    /// The rule, and the two numbers.
    pub fn words(&self, spelling: &Spelling) -> String {
        let (Nouns { node, nodes, edge, whole, .. }, counts) = (spelling.nouns(), self.counts);
        let change = match self.sides {
            Sides::Colours => "changes colour".into(),
            Sides::Bands(1) => "changes between odd and even rows".into(),
            Sides::Bands(rows) => format!("changes between odd and even bands of {rows} rows"),
            Sides::Blocks(side) => {
                format!("changes between the even and odd blocks of a chequerboard of {side}x{side} blocks")
            }
            Sides::Distance(root) => {
                format!("joins a {node} at an even distance from {} to one at an odd distance", spelling.square(root))
            }
        };
        let ([first, second], noun) = (self.sides.names(), if counts[0] == 1 { node } else { nodes });
        let joint = if counts[0] == counts[1] { "and" } else { "but" };
        format!(
            "every {edge} {change}, and the {whole} has {} {first} {noun} {joint} {} {second}",
            counts[0], counts[1]
        )
    }
}
