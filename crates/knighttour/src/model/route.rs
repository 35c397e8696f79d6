//! What someone wrote down as a tour, before it is judged.

use std::borrow::Cow;

use super::{Move, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Route<'a> {
    /// Squares in order. `closed` is whether the writer claims a move back to the first, if they say.
    Squares { squares: Vec<Square>, closed: Option<bool> },
    /// Moves in any order.
    Moves(Cow<'a, [Move]>),
    /// Squares with step numbers.
    Numbered(Numbering),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Numbering {
    /// The number of the first step: 0 or 1.
    pub first: u64,
    pub cells: Vec<(u64, Square)>,
}

impl Route<'_> {
    /// A list of squares in which a closed tour may repeat its start.
    pub fn listing(mut squares: Vec<Square>) -> Self {
        let repeats = squares.len() > 1 && squares.first() == squares.last();
        squares.truncate(squares.len() - usize::from(repeats));
        Self::Squares { squares, closed: repeats.then_some(true) }
    }

    /// Every square that is named, some more than once.
    pub fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        let (squares, moves, cells): (&[Square], &[Move], &[(u64, Square)]) = match self {
            Self::Squares { squares, .. } => (squares, &[], &[]),
            Self::Moves(moves) => (&[], moves, &[]),
            Self::Numbered(numbering) => (&[], &[], &numbering.cells),
        };
        let ends = moves.iter().flat_map(|step| [step.from, step.to]);
        squares.iter().copied().chain(ends).chain(cells.iter().map(|cell| cell.1))
    }
}
