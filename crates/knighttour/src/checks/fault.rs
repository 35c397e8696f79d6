//! What is wrong with a tour, worded in the notation that it was written in.

use std::fmt;

use crate::model::{Move, Problem, Square, SquareName};

/// So many faults are kept, and the rest are only counted.
const MOST_FAULTS: usize = 1000;

/// One thing wrong with a tour. It displays as a sentence, in the tour's own notation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    message: String,
    squares: Vec<Square>,
    moves: Vec<Move>,
}

impl Fault {
    pub(crate) fn new(message: String) -> Self {
        Self { message, squares: Vec::new(), moves: Vec::new() }
    }

    pub(crate) fn at(self, squares: impl IntoIterator<Item = Square>) -> Self {
        Self { squares: squares.into_iter().collect(), ..self }
    }

    pub(crate) fn along(self, moves: impl IntoIterator<Item = Move>) -> Self {
        Self { moves: moves.into_iter().collect(), ..self }
    }

    /// The squares at fault.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// The moves at fault, whether wrongly made or wrongly left out.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

/// The faults that have been found so far.
#[derive(Clone, Debug)]
pub(crate) struct Findings {
    pub naming: Naming,
    pub faults: Vec<Fault>,
    pub count: u64,
    /// One of them is that squares are missed.
    pub misses: bool,
}

impl Findings {
    pub fn new(naming: Naming) -> Self {
        Self { naming, faults: Vec::new(), count: 0, misses: false }
    }

    /// `fault` is not called for one that is only counted.
    #[cold]
    pub fn add(&mut self, fault: impl FnOnce(Naming) -> Fault) {
        self.count += 1;
        if self.faults.len() < MOST_FAULTS {
            self.faults.push(fault(self.naming));
        }
    }

    pub fn is_clean(&self) -> bool {
        self.count == 0
    }
}

/// How a notation names squares. `first` is what it counts from.
///
/// Steps count squares from 1, and a move has the step of the square that it leaves. Among moves that are in no order,
/// every step is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Naming {
    Facts,
    Algebraic,
    Pair {
        first: i64,
    },
    Index {
        first: i64,
    },
    Grid {
        first: i64,
    },
    /// As an index, but holes have no number.
    Vertex {
        first: i64,
    },
}

impl Naming {
    pub fn square(self, problem: &Problem, square: Square) -> String {
        if let Some(name) = problem.vertices().and_then(|vertices| vertices.word(square)) {
            return name.into();
        }
        let (board, row, column) = (problem.board, i64::from(square.row) - 1, i64::from(square.column) - 1);
        let index = row * i64::from(board.columns) + column;
        match self {
            Self::Algebraic => SquareName::algebraic(square, board.rows).to_string(),
            Self::Pair { first } => format!("({},{})", row + first, column + first),
            Self::Index { first } => (index + first).to_string(),
            Self::Vertex { first } => {
                (index + first - problem.holes.partition_point(|&hole| hole < square) as i64).to_string()
            }
            Self::Facts | Self::Grid { .. } => square.to_string(),
        }
    }

    /// A square that the problem states, as it was typed there if that was by its file and rank.
    pub fn stated(self, problem: &Problem, square: Square) -> String {
        problem.spelling.typed(square).unwrap_or_else(|| self.square(problem, square))
    }

    pub fn step(self, step: u32) -> String {
        match self {
            Self::Grid { first } => format!("number {}", i64::from(step) - 1 + first),
            _ => format!("step {step}"),
        }
    }

    pub fn visit(self, problem: &Problem, step: u32, square: Square) -> String {
        match self {
            Self::Facts => self.square(problem, square),
            _ if step == 0 => self.square(problem, square),
            _ => format!("{}, {},", self.step(step), self.square(problem, square)),
        }
    }

    pub fn leap(self, problem: &Problem, made: Move) -> String {
        format!("{} to {}", self.square(problem, made.from), self.square(problem, made.to))
    }

    pub fn numbered_leap(self, problem: &Problem, step: u32, made: Move) -> String {
        match self {
            Self::Facts => problem.spelling.move_fact(if problem.is_graph() { "hc" } else { "move" }, made),
            _ if step == 0 => format!("the move {}", self.leap(problem, made)),
            _ => format!("the move after {}, {},", self.step(step), self.leap(problem, made)),
        }
    }
}
