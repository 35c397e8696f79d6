//! The turns and reflections of a rectangle or a box, as maps of its squares.

use std::sync::Arc;

use super::{Move, Problem, Square, Symmetry};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Motion {
    /// The index that each index goes to. A hole stays.
    pub images: Arc<[u32]>,
    /// It takes a move from A to B to the one from B's image to A's, and so swaps the ends of an open tour.
    pub reverses: bool,
}

impl Motion {
    /// The map that `image` describes; or else a square whose image is none.
    pub fn new(problem: &Problem, present: &[bool], image: impl Fn(Square) -> Square) -> Result<Self, Square> {
        let board = problem.board;
        let index = |(square, &is_present): (Square, &bool)| match image(square) {
            _ if !is_present => Ok(board.index(square) as u32),
            image if board.contains(image) && present[board.index(image)] => Ok(board.index(image) as u32),
            _ => Err(square),
        };
        Ok(Self { images: board.squares().zip(present).map(index).collect::<Result<_, _>>()?, reverses: false })
    }

    pub fn of_symmetry(problem: &Problem, present: &[bool], symmetry: Symmetry) -> Result<Self, Square> {
        Self::new(problem, present, |square| symmetry.image(problem.board, square))
    }

    #[must_use]
    pub fn reversing(&self, reverses: bool) -> Self {
        Self { images: Arc::clone(&self.images), reverses }
    }

    #[inline]
    pub fn of(&self, index: u32) -> u32 {
        self.images[index as usize]
    }

    pub fn is_identity(&self) -> bool {
        (0..).zip(&*self.images).all(|(index, &image)| index == image)
    }

    /// A square that is off the board stays.
    pub fn square(&self, problem: &Problem, square: Square) -> Square {
        let board = problem.board;
        if board.contains(square) { board.square(self.images[board.index(square)] as usize) } else { square }
    }

    pub fn step(&self, problem: &Problem, step: Move) -> Move {
        let image = Move::new(self.square(problem, step.from), self.square(problem, step.to));
        if self.reverses { image.reversed() } else { image }
    }
}
