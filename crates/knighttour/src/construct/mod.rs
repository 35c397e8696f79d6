//! Tours of plain boards of any size, built from a few small blocks and never held in memory.
//! `docs/construction.md` explains the method with a picture.

mod blocks;
mod border;
mod plan;
#[cfg(test)]
mod steady;
mod stencil;
mod straight;
mod woven;

pub(crate) use straight::{straight_tour, woven_tour};

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::error::Error;
use crate::model::Names;
use crate::model::{Board, Cause, Census, Leaper, Move, Outcome, Problem, Sides, Square, Theorem, Tour, Walk};
use crate::options::Control;
use crate::support::Job;
use plan::Plan;

/// A tour whose squares are computed when they are asked for. Steps count from 1.
///
/// ```
/// let problem = knighttour::Problem::new(1_000_000_000, 1_000_000_000)?;
/// let tour = knighttour::construct(&problem)?.tour().expect("even boards have closed tours");
/// let square = tour.square(123_456_789_012_345_678).expect("there are 10^18 steps");
/// assert_eq!(tour.step(square), Some(123_456_789_012_345_678));
/// # Ok::<(), knighttour::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Construction {
    board: Board,
    closed: bool,
    form: Arc<Form>,
    /// How far the listing of a closed tour is turned, to begin at the problem's start or else at (1,1).
    offset: u64,
}

#[derive(Debug)]
enum Form {
    Blocks(Plan),
    /// A tour that had to be searched for, and the step of each index.
    Held(Tour, Vec<u32>),
}

/// Builds a tour of a plain board (see [`Problem::is_plain`]) in constant time, or cites the theorem
/// by which there is none. Any other problem is an error.
pub fn construct(problem: &Problem) -> Result<Outcome<Construction>, Error> {
    problem.engine_for(Job::Construct)?;
    let (board, closed) = (problem.board, !problem.open);
    let sides = (board.rows.min(board.columns), board.rows.max(board.columns));
    let cause = match sides {
        _ if closed && board.area() < 3 => Cause::TooFewSquares { squares: board.area() },
        _ if closed && board.area() % 2 == 1 => {
            let census = Census { sides: Sides::Colours, counts: [board.area() / 2, board.area() / 2 + 1] };
            Cause::Unbalanced { census, open: false }
        }
        (1 | 2 | 4, _) | (3, 4 | 6 | 8) if closed => Cause::Theorem { board, theorem: Theorem::Closed },
        (1, 2..) | (2, _) | (3, 3 | 5 | 6) | (4, 4) => Cause::Theorem { board, theorem: Theorem::Open },
        _ => return Ok(Outcome::Tour(Construction::new(problem, Form::Blocks(Plan::new(board)?)))),
    };
    Ok(Outcome::NoTour(cause.into()))
}

impl Construction {
    fn new(problem: &Problem, form: Form) -> Self {
        let start = problem.start.or((!problem.open).then_some(Square::new(1, 1)));
        let unturned = Self { board: problem.board, closed: !problem.open, form: Arc::new(form), offset: 0 };
        Self { offset: start.and_then(|start| unturned.step(start)).map_or(0, |step| step - 1), ..unturned }
    }

    /// Wraps a tour of a plain problem.
    pub(crate) fn held(problem: &Problem, tour: Tour) -> Self {
        let steps = tour.steps();
        Self::new(problem, Form::Held(tour, steps))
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

    /// The number of squares, which is the last step.
    pub fn step_count(&self) -> u64 {
        self.board.area()
    }

    /// The square visited at a step, in constant time.
    pub fn square(&self, step: u64) -> Option<Square> {
        self.squares(step..=step).next()
    }

    /// The step at which a square is visited, in constant time.
    pub fn step(&self, square: Square) -> Option<u64> {
        let position = match &*self.form {
            _ if !self.board.contains(square) => return None,
            Form::Blocks(plan) => plan.position(square)?,
            Form::Held(_, steps) => u64::from(steps[self.board.index(square)]) - 1,
        };
        Some(
            if position >= self.offset { position - self.offset } else { position + self.step_count() - self.offset }
                + 1,
        )
    }

    /// The squares of those steps of a range that exist, in order.
    pub fn squares(&self, steps: RangeInclusive<u64>) -> impl Iterator<Item = Square> + Send + Sync + use<> {
        let (first, last) = (*steps.start().max(&1), *steps.end().min(&self.step_count()));
        let (form, length) = (Arc::clone(&self.form), self.step_count());
        let mut position = (first.min(length) - 1 + self.offset) % length;
        let mut cursor = None;
        (first..last + 1).map(move |_| match &*form {
            Form::Blocks(plan) => plan.next(cursor.get_or_insert_with(|| plan.cursor(position))),
            Form::Held(tour, _) => {
                let index = tour.indices[position as usize];
                position = (position + 1) % length;
                tour.board.square(index as usize)
            }
        })
    }

    /// The whole tour in memory, verified. The board may have at most 10^8 squares.
    pub fn to_tour(&self) -> Result<Tour, Error> {
        self.gather(&Control::default())
    }

    pub(crate) fn gather(&self, control: &Control) -> Result<Tour, Error> {
        let mut indices = Vec::with_capacity(self.board.held_area()?);
        self.visit(|square| {
            indices.push(self.board.index(square) as u32);
            Ok(control.check_at(indices.len())?)
        })?;
        let tour = Tour { board: self.board, closed: self.closed, indices, names: Names::default() };
        let problem = Problem { open: !self.closed, ..Problem::plain(self.board) };
        crate::verify::certify_until(&problem, &tour, |step| Ok(control.check_at(step)?)).map(|()| tour)
    }

    /// Checks that the square of `step` is `square`, and that the move from it is legal. No two squares
    /// can then share a step, so a grid that passes throughout is a tour.
    fn check_step(&self, square: Square, step: u64) -> bool {
        let mut squares = self.squares(step..=step + 1);
        let (own, next) = (squares.next(), squares.next().or_else(|| if self.closed { self.square(1) } else { None }));
        own == Some(square) && next.map_or(!self.closed, |next| Leaper::KNIGHT.allows(Move::new(square, next)))
    }
}

impl Walk for Construction {
    fn board(&self) -> Board {
        self.board
    }

    fn closed(&self) -> bool {
        self.closed
    }

    fn length(&self) -> u64 {
        self.step_count()
    }

    /// A stream cannot be verified as a whole, so each move is checked before it goes out.
    fn visit(&self, mut visit: impl FnMut(Square) -> Result<(), Error>) -> Result<(), Error> {
        let mut previous = if self.closed { self.square(self.step_count()) } else { None };
        for square in self.squares(1..=self.step_count()) {
            let arrival = previous.replace(square).map(|from| Move::new(from, square));
            if !self.board.contains(square) || arrival.is_some_and(|step| !Leaper::KNIGHT.allows(step)) {
                return Err(Error::internal(format!("the move to {square} is illegal")));
            }
            visit(square)?;
        }
        Ok(())
    }

    fn visit_rows(&self, mut visit: impl FnMut(Square, u64) -> Result<(), Error>) -> Result<(), Error> {
        self.board.squares().try_for_each(|square| {
            let step = self.step(square).filter(|&step| self.check_step(square, step));
            visit(square, step.ok_or_else(|| Error::internal(format!("the step of {square} is wrong")))?)
        })
    }
}
