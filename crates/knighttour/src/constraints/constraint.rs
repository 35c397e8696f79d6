//! What every kind of constraint provides.

use std::fmt::Debug;

use crate::checks::{Findings, Visits};
use crate::error::Error;
use crate::model::{Motion, Move, Origin, Problem, Square};
use crate::support::Feature;

/// One kind of fact about a tour. Its data is a field of [`Problem`].
pub(crate) trait Constraint: Debug + Sync {
    fn notation(&self) -> Notation;

    /// Adds one fact to a problem that is still being read, and may have no board yet.
    fn state(&self, draft: &mut Problem, terms: Terms<'_>, origin: Origin) -> Result<(), Error>;

    /// Once all is read: refuses what contradicts the board, and drops with a warning what can have no effect.
    fn settle(&self, _draft: &mut Problem, _warnings: &mut Vec<String>) -> Result<(), Error> {
        Ok(())
    }

    /// The facts that state it again.
    fn facts<'a>(&self, problem: &'a Problem) -> Facts<'a>;

    /// Reports each way in which a route breaks it.
    fn check(&self, visits: &Visits<'_>, findings: &mut Findings);

    /// What an engine must support to answer the problem, if it has this constraint.
    fn feature(&self, problem: &Problem) -> Option<Feature>;

    /// Whether a map of the squares onto themselves takes the tours that meet it to tours that do.
    fn is_kept_by(&self, problem: &Problem, motion: &Motion) -> bool;
}

pub(crate) type Facts<'a> = Box<dyn Iterator<Item = Terms<'static>> + 'a>;

pub(super) fn facts<'a, T: Into<Terms<'static>> + 'a>(each: impl IntoIterator<Item = T> + 'a) -> Facts<'a> {
    Box::new(each.into_iter().map(Into::into))
}

/// How a constraint is written.
#[derive(Clone, Copy)]
pub(crate) struct Notation {
    pub predicate: &'static str,
    /// Its name in a [`Spec`](crate::Spec) and in a JSON graph.
    pub key: &'static str,
    pub form: Form,
    /// What follows "write" when a fact has the wrong arguments.
    pub usage: &'static str,
}

/// The arguments of a fact, and whether a problem may have many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Flag,
    Word,
    OneSquare,
    Squares,
    Moves,
    NumberedSquares,
    /// Numbered squares whose numbers only put them in order, so that they may be typed as a list.
    OrderedSquares,
}

impl Form {
    pub fn arity(self) -> usize {
        match self {
            Self::Flag => 0,
            Self::Word => 1,
            Self::OneSquare | Self::Squares => 2,
            Self::NumberedSquares | Self::OrderedSquares => 3,
            Self::Moves => 4,
        }
    }

    /// How many of its arguments are squares. On a graph each is one vertex, in place of a row and a column.
    pub fn square_count(self) -> usize {
        self.arity() / 2
    }

    /// The fact that has these numbers, of which there are as many as its arity.
    pub fn terms(self, numbers: &[i32]) -> Result<Terms<'static>, Error> {
        match *numbers {
            [row, column] => Ok(Square::new(row, column).into()),
            [row, column, number] if number >= 0 => Ok((Square::new(row, column), number as u32).into()),
            [_, _, number] => Err(Error::input(format!("this square has the number {number}")).help("count from 1")),
            [a, b, c, d] => Ok(Move::from_numbers([a, b, c, d]).into()),
            _ => Ok(().into()),
        }
    }

    /// The inverse of [`Self::terms`].
    pub fn numbers(self, terms: Terms<'_>) -> impl Iterator<Item = i64> + use<> {
        let mut numbers = terms.step().numbers().map(i64::from);
        if self.arity() == 3 {
            numbers[2] = terms.number.into();
        }
        numbers.into_iter().take(self.arity())
    }
}

/// The arguments of one fact. Its [`Form`] says which of them count.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Terms<'a> {
    pub squares: [Square; 2],
    pub number: u32,
    pub word: &'a str,
}

impl Terms<'_> {
    /// The number of a square in a list, which comes after all that were stated before it.
    pub const NEXT: u32 = u32::MAX;

    pub fn square(self) -> Square {
        self.squares[0]
    }

    pub fn step(self) -> Move {
        Move::new(self.squares[0], self.squares[1])
    }
}

impl From<()> for Terms<'_> {
    fn from((): ()) -> Self {
        Square::new(0, 0).into()
    }
}

impl<'a> From<&'a str> for Terms<'a> {
    fn from(word: &'a str) -> Self {
        Self { word, ..().into() }
    }
}

impl From<Square> for Terms<'_> {
    fn from(square: Square) -> Self {
        (square, 0).into()
    }
}

impl From<(Square, u32)> for Terms<'_> {
    fn from((square, number): (Square, u32)) -> Self {
        Self { squares: [square; 2], number, word: "" }
    }
}

impl From<Move> for Terms<'_> {
    fn from(step: Move) -> Self {
        Self { squares: [step.from, step.to], number: 0, word: "" }
    }
}

/// A hole or a move off the board most likely means that the coordinates are misunderstood, and so are all the others.
pub(super) fn check_on_board(problem: &Problem, what: &str, squares: &[Square]) -> Result<(), Error> {
    let (board, spelling) = (problem.board, &problem.spelling);
    if squares.iter().all(|&square| board.contains(square)) {
        return Ok(());
    }
    let names = squares.iter().map(|&square| spelling.as_typed(square)).collect::<Vec<_>>().join(" to ");
    Err(Error::input(format!("the {what} {names} is off the {} board{}", problem.size(), spelling.counting(squares)))
        .help(format!("a square is a row from 1 to {} and then a column from 1 to {}", board.rows, board.columns)))
}
