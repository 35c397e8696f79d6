//! The turns and reflections of a rectangle, a box or a board of hexagons, as maps of its squares.

use std::sync::Arc;

use super::cells::{Axial, axial, hexagon, mirrored, turned};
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
        match symmetry {
            _ if !problem.is_hexagonal() => Self::new(problem, present, |square| symmetry.image(problem.board, square)),
            Symmetry::Half => Self::of_hexagons(problem, present, 3, false),
            Symmetry::LeftRight => Self::of_hexagons(problem, present, 0, true),
            Symmetry::TopBottom => Self::of_hexagons(problem, present, 3, true),
            _ => Err(Square::new(1, 1)),
        }
    }

    /// A turn by so many times 60°, perhaps after a reflection. No rectangle of hexagons has its shape, so the centre is
    /// that of the cells that are present.
    pub fn of_hexagons(problem: &Problem, present: &[bool], sixths: usize, is_mirrored: bool) -> Result<Self, Square> {
        let linear = |point: Axial| turned(if is_mirrored { mirrored(point) } else { point }, sixths);
        let points = || problem.board.squares().zip(present).filter(|each| *each.1).map(|each| axial(each.0));
        let [first, first_image] = [points().min(), points().map(linear).min()].map(Option::unwrap_or_default);
        let image = |square: Square| [0, 1].map(|axis| linear(axial(square))[axis] - first_image[axis] + first[axis]);
        Self::new(problem, present, |square| hexagon(image(square)))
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
