//! A tour.

use std::sync::Arc;

use super::origin::ignored_by_equality;
use super::{Board, Move, Square, Vertices};
use crate::error::Error;

/// The squares of a tour in the order they are visited. A closed tour does not repeat its start.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tour {
    pub(crate) board: Board,
    pub(crate) closed: bool,
    /// Distinct indices on the board; never empty.
    pub(crate) indices: Vec<u32>,
    pub(crate) names: Names,
}

/// The vertices of the graph that a tour was made for. They are no part of what the tour is.
#[derive(Clone, Debug, Default, Eq)]
pub(crate) struct Names(pub Option<Arc<Vertices>>);

ignored_by_equality!(Names);

impl Tour {
    /// Wraps distinct squares of a board. Whether they are a tour is for [`verify`](crate::verify()) to say.
    pub fn new(
        rows: u32,
        columns: u32,
        closed: bool,
        squares: impl IntoIterator<Item = Square>,
    ) -> Result<Self, Error> {
        let board = Board::new(rows.into(), columns.into())?;
        let mut seen = vec![false; board.held_area()?];
        let mut indices = Vec::new();
        for square in squares {
            if !board.contains(square) || std::mem::replace(&mut seen[board.index(square)], true) {
                return Err(Error::input(format!("{square} is off the {board} board or is listed twice")));
            }
            indices.push(board.index(square) as u32);
        }
        if indices.is_empty() {
            return Err(Error::input("a tour has at least one square"));
        }
        Ok(Self { board, closed, indices, names: Names::default() })
    }

    /// The names of its vertices in order, if it is a tour of a graph.
    pub fn vertices(&self) -> Option<Vec<String>> {
        let vertices = self.names.0.as_ref()?;
        self.squares().map(|square| vertices.name(square).map(String::from)).collect()
    }

    /// The number of rows of the board.
    pub fn rows(&self) -> u32 {
        self.board.rows
    }

    /// The number of columns of the board.
    pub fn columns(&self) -> u32 {
        self.board.columns
    }

    /// Whether the tour ends with a move back to its first square.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// The squares in order. Skipping with `nth` takes constant time.
    pub fn squares(&self) -> impl ExactSizeIterator<Item = Square> + DoubleEndedIterator + Clone + '_ {
        Squares { board: self.board, indices: self.indices.iter() }
    }

    /// The moves in order, the closing one included.
    pub fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        let first = self.board.square(self.indices[0] as usize);
        let following = self.squares().skip(1).chain(self.closed.then_some(first));
        following.scan(first, |from, to| Some(Move::new(std::mem::replace(from, to), to)))
    }

    /// Runs the tour backwards. A closed tour keeps its first square.
    pub(crate) fn reverse(&mut self) {
        self.indices[usize::from(self.closed)..].reverse();
    }

    /// Lists a closed tour from another of its squares.
    pub(crate) fn begin_at(&mut self, square: Square) {
        let index = self.board.index(square) as u32;
        let position = self.indices.iter().position(|&each| each == index).unwrap_or(0);
        self.indices.rotate_left(position);
    }

    /// The step, from 1, at which each index is visited; 0 if it never is.
    pub(crate) fn steps(&self) -> Vec<u32> {
        let mut steps = vec![0; self.board.area() as usize];
        for (step, &index) in (1..).zip(&self.indices) {
            steps[index as usize] = step;
        }
        steps
    }
}

#[derive(Clone)]
struct Squares<'a> {
    board: Board,
    indices: std::slice::Iter<'a, u32>,
}

impl Iterator for Squares<'_> {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        self.indices.next().map(|&index| self.board.square(index as usize))
    }

    fn nth(&mut self, skipped: usize) -> Option<Square> {
        self.indices.nth(skipped).map(|&index| self.board.square(index as usize))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl DoubleEndedIterator for Squares<'_> {
    fn next_back(&mut self) -> Option<Square> {
        self.indices.next_back().map(|&index| self.board.square(index as usize))
    }
}

impl ExactSizeIterator for Squares<'_> {}

/// What the writers need of a tour, whether it is held in memory or computed as it goes.
pub(crate) trait Walk {
    fn board(&self) -> Board;
    fn closed(&self) -> bool;
    fn length(&self) -> u64;
    /// The vertices, if it is a tour of a graph.
    fn graph(&self) -> Option<&Vertices> {
        None
    }
    /// The indices in order, if they are in memory.
    fn held_indices(&self) -> Option<&[u32]> {
        None
    }
    /// Gives each square in order to `visit`.
    fn visit(&self, visit: impl FnMut(Square) -> Result<(), Error>) -> Result<(), Error>;
    /// Gives each square of the board, row by row, to `visit` with its step; 0 for a hole.
    fn visit_rows(&self, visit: impl FnMut(Square, u64) -> Result<(), Error>) -> Result<(), Error>;
}

impl Walk for Tour {
    fn board(&self) -> Board {
        self.board
    }

    fn closed(&self) -> bool {
        self.closed
    }

    fn length(&self) -> u64 {
        self.indices.len() as u64
    }

    fn graph(&self) -> Option<&Vertices> {
        self.names.0.as_deref()
    }

    fn held_indices(&self) -> Option<&[u32]> {
        Some(&self.indices)
    }

    fn visit(&self, visit: impl FnMut(Square) -> Result<(), Error>) -> Result<(), Error> {
        self.squares().try_for_each(visit)
    }

    fn visit_rows(&self, mut visit: impl FnMut(Square, u64) -> Result<(), Error>) -> Result<(), Error> {
        self.board.squares().zip(self.steps()).try_for_each(|(square, step)| visit(square, step.into()))
    }
}
