//! A board, a piece, and what its tour must and must not do.

use super::{Board, Fact, Leaper, Move, Spelling, Square};
use crate::error::Error;

/// A question to be answered: is there a tour of this board that makes these moves?
///
/// Make one with [`Problem::new`], [`Problem::parse`] or a [`ProblemBuilder`](crate::ProblemBuilder).
/// It displays as the facts that [`Problem::parse`] reads.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    pub(crate) board: Board,
    pub(crate) leaper: Leaper,
    /// On the board, sorted and distinct.
    pub(crate) holes: Vec<Square>,
    /// In the order they were stated; they may repeat, and may be impossible.
    pub(crate) given: Vec<Given>,
    /// Legal leaps on the board, sorted and distinct.
    pub(crate) forbidden: Vec<Move>,
    pub(crate) open: bool,
    pub(crate) start: Option<Square>,
    pub(crate) end: Option<Square>,
    pub(crate) sources: Sources,
    pub(crate) spelling: Spelling,
}

/// The names of the inputs. Where and how a fact was written is no part of a problem's identity.
#[derive(Clone, Debug, Default, Eq)]
pub(crate) struct Sources(pub Vec<String>);

/// Where a fact was written. Line 0 means that it came from no text.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(crate) struct Origin {
    pub source: u32,
    pub line: u32,
}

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
ignored_by_equality!(Sources, Origin, Spelling);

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

impl Problem {
    /// A closed knight's tour of a plain board. Each side is from 1 to 10^9.
    pub fn new(rows: u32, columns: u32) -> Result<Self, Error> {
        Board::new(rows.into(), columns.into()).map(Self::plain)
    }

    pub(crate) fn plain(board: Board) -> Self {
        Self {
            board,
            leaper: Leaper::KNIGHT,
            holes: Vec::new(),
            given: Vec::new(),
            forbidden: Vec::new(),
            open: false,
            start: None,
            end: None,
            sources: Sources::default(),
            spelling: Spelling::default(),
        }
    }

    /// The number of rows.
    pub fn rows(&self) -> u32 {
        self.board.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> u32 {
        self.board.columns
    }

    /// The piece.
    pub fn leaper(&self) -> Leaper {
        self.leaper
    }

    /// The squares that are not on the board, row by row.
    pub fn holes(&self) -> impl ExactSizeIterator<Item = Square> + '_ {
        self.holes.iter().copied()
    }

    /// The moves that the tour must make, in the order they were stated.
    pub fn given_moves(&self) -> impl ExactSizeIterator<Item = Move> + '_ {
        self.given.iter().map(|given| given.step)
    }

    /// The moves that the tour must not make.
    pub fn forbidden_moves(&self) -> impl ExactSizeIterator<Item = Move> + '_ {
        self.forbidden.iter().copied()
    }

    /// Whether the tour need not return to its start.
    pub fn is_open(&self) -> bool {
        self.open
    }

    /// Where the tour begins. On a closed tour this only chooses where the listing begins.
    pub fn start(&self) -> Option<Square> {
        self.start
    }

    /// Where the tour ends.
    pub fn end(&self) -> Option<Square> {
        self.end
    }

    /// Whether this asks for any knight's tour of a whole rectangle, which
    /// [`construct`](crate::construct()) answers without search.
    pub fn is_plain(&self) -> bool {
        let start_is_free = self.start.is_none_or(|start| !self.open && self.board.contains(start));
        let unconstrained = self.holes.is_empty() && self.given.is_empty() && self.forbidden.is_empty();
        self.leaper == Leaper::KNIGHT && unconstrained && start_is_free && self.end.is_none()
    }

    /// Whether the tour is open and one of its ends is stated.
    pub(crate) fn has_fixed_end(&self) -> bool {
        self.open && (self.start.is_some() || self.end.is_some())
    }

    /// The number of squares to visit.
    pub(crate) fn square_count(&self) -> u64 {
        self.board.area() - self.holes.len() as u64
    }

    pub(crate) fn is_hole(&self, square: Square) -> bool {
        self.holes.binary_search(&square).is_ok()
    }

    pub(crate) fn has_square(&self, square: Square) -> bool {
        self.board.contains(square) && !self.is_hole(square)
    }

    pub(crate) fn forbids(&self, step: Move) -> bool {
        self.forbidden.binary_search(&step).is_ok()
    }

    /// Whether each index is a square to visit. The board must fit in memory.
    pub(crate) fn presence(&self) -> Vec<bool> {
        let mut present = vec![true; self.board.area() as usize];
        for &hole in &self.holes {
            present[self.board.index(hole)] = false;
        }
        present
    }

    /// What each leap adds to an index, modulo 2^32.
    pub(crate) fn strides(&self) -> [u32; 8] {
        self.leaper
            .leaps()
            .map(|(rows, columns)| (rows as u32).wrapping_mul(self.columns()).wrapping_add(columns as u32))
    }

    /// Where the piece may go from a square, in the textbook's order.
    pub(crate) fn targets(&self, from: Square) -> impl Iterator<Item = Square> + '_ {
        self.leaper.targets(from).filter(move |&to| self.has_square(to) && !self.forbids(Move::new(from, to)))
    }

    /// Each pair of squares that a move joins in at least one direction, the earlier square first.
    pub(crate) fn edges(&self) -> impl Iterator<Item = Move> + '_ {
        let squares = self.board.squares().filter(|&square| !self.is_hole(square));
        let leaps = squares.flat_map(|from| self.leaper.targets(from).map(move |to| Move::new(from, to)));
        leaps.filter(|&step| {
            step.from < step.to && self.has_square(step.to) && !(self.forbids(step) && self.forbids(step.reversed()))
        })
    }

    /// A given move with the place where it was written.
    pub(crate) fn fact(&self, given: Given) -> Fact {
        let Origin { source, line } = given.origin;
        let names = &self.sources.0;
        let file = (line > 0 && names.len() > 1).then(|| names[source as usize].clone());
        Fact { step: given.step, line: (line > 0).then_some(line), file }
    }
}
