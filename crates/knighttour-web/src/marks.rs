//! What is drawn on a board: paths, and the marks of whatever is at fault.

use knighttour::{Deduction, Move, Problem, Reason, Square, Tour};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::arrays::Numbers;

/// Between squares and their indices. What is off the board has none, and is not drawn.
#[derive(Clone, Copy)]
pub struct Indexer<'a>(pub &'a Problem);

impl Indexer<'_> {
    pub fn index(self, square: Square) -> Option<i32> {
        let (rows, columns) = (self.0.rows() as i32, self.0.columns() as i32);
        let is_inside = (1..=rows).contains(&square.row()) && (1..=columns).contains(&square.column());
        is_inside.then(|| (square.row() - 1) * columns + square.column() - 1)
    }

    pub fn square(self, index: i32) -> Square {
        let columns = self.0.columns() as i32;
        Square::new(index.div_euclid(columns).saturating_add(1), index.rem_euclid(columns) + 1)
    }

    pub fn path(self, indices: &[i32]) -> Vec<Square> {
        indices.iter().map(|&index| self.square(index)).collect()
    }

    pub fn squares(self, squares: impl IntoIterator<Item = Square>) -> Numbers {
        squares.into_iter().filter_map(|square| self.index(square)).collect()
    }

    pub fn moves(self, moves: &[Move]) -> Numbers {
        moves.iter().filter_map(|step| Some([self.index(step.from())?, self.index(step.to())?])).collect()
    }

    /// For each move across a join of the surface: its two squares, and the rows and columns of its leap from each.
    pub fn stubs(self, moves: impl IntoIterator<Item = Move>) -> Numbers {
        let stub = |step: Move| {
            let [[down, right], [back_down, back_right]] = self.0.leap_across_join(step)?;
            Some([self.index(step.from())?, self.index(step.to())?, down, right, back_down, back_right])
        };
        moves.into_iter().filter_map(stub).collect()
    }
}

#[derive(Serialize, Deserialize, Tsify)]
pub struct Route {
    pub squares: Numbers,
    pub closed: bool,
    stubs: Numbers,
}

impl Route {
    pub fn of_tour(problem: &Problem, tour: &Tour) -> Self {
        let board = Indexer(problem);
        Self { squares: board.squares(tour.squares()), closed: tour.is_closed(), stubs: board.stubs(tour.moves()) }
    }

    pub fn of_path(problem: &Problem, path: &[Square]) -> Self {
        let (board, moves) = (Indexer(problem), path.windows(2).map(|pair| Move::new(pair[0], pair[1])));
        Self { squares: board.squares(path.iter().copied()), closed: false, stubs: board.stubs(moves) }
    }
}

#[derive(Default, Serialize, Deserialize, Tsify)]
pub struct Marks {
    /// The squares at fault, and those that they can reach.
    squares: Numbers,
    neighbours: Numbers,
    /// The moves at fault or deduced, and those that are ruled out.
    moves: Numbers,
    dropped: Numbers,
    /// For each of `squares`, the weights of leaving and of entering it.
    weights: Numbers,
    /// The colour of which there are too many squares.
    surplus: Option<String>,
    stubs: Numbers,
}

impl Marks {
    pub fn of_fault(problem: &Problem, squares: impl IntoIterator<Item = Square>, moves: &[Move]) -> Self {
        let board = Indexer(problem);
        let (squares, stubs) = (board.squares(squares), board.stubs(moves.iter().copied()));
        Self { squares, moves: board.moves(moves), stubs, ..Self::default() }
    }

    pub fn of_reason(problem: &Problem, reason: &Reason) -> Self {
        let surplus = match reason.figures()[..] {
            [("light", light), ("dark", dark)] if light != dark && reason.squares().is_empty() => {
                Some(if light > dark { "light" } else { "dark" }.into())
            }
            _ => None,
        };
        Self {
            neighbours: Indexer(problem).squares(reason.neighbours().iter().copied()),
            weights: reason.weights().iter().map(|both| both.map(|weight| weight as i32)).collect(),
            surplus,
            ..Self::of_fault(problem, reason.squares().iter().copied(), &reason.moves())
        }
    }

    pub fn of_deduction(problem: &Problem, step: &Deduction) -> Self {
        let (board, made, dropped) = (Indexer(problem), step.made(), step.dropped());
        Self {
            neighbours: board.squares(step.squares().iter().copied()),
            dropped: board.moves(&dropped),
            stubs: board.stubs(made.iter().chain(&dropped).copied()),
            ..Self::of_fault(problem, [step.ends(), step.dropped_ends()].concat(), &made)
        }
    }
}

/// A sentence, and what shows it on the board.
#[derive(Serialize, Tsify)]
pub struct Finding {
    pub message: String,
    pub marks: Marks,
}

impl Finding {
    pub fn of_reason(problem: &Problem, reason: &Reason) -> Self {
        Self { message: reason.to_string(), marks: Marks::of_reason(problem, reason) }
    }
}
