//! Clues that stand or go together, so that their places keep a symmetry; and the batches in which they are rubbed out.

use crate::error::Error;
use crate::model::{Motion, Problem, Symmetry};

/// Each trial costs as much as the board is large, so a large board has several clues tried at once: one for so many
/// squares. They are then too far apart to matter to each other, and the number of trials does not grow.
const SQUARES_FOR_EACH_OF_A_BATCH: usize = 150;

pub(super) struct Pattern(Option<Motion>);

impl Pattern {
    pub fn new(problem: &Problem, symmetry: Option<Symmetry>) -> Result<Self, Error> {
        let Some(symmetry) = symmetry else { return Ok(Self(None)) };
        let motion = Motion::of_symmetry(problem, &problem.presence(), symmetry).ok();
        let motion = motion.filter(|_| !problem.is_graph() && problem.layers() == 1).ok_or_else(|| {
            let holes = if problem.holes.is_empty() { "" } else { " with its holes" };
            Error::input(format!(
                "{} does not take {}{holes} to itself, so its clues cannot have that pattern",
                symmetry.noun(),
                problem.place()
            ))
            .help("choose a symmetry that the board has")
        })?;
        Ok(Self(Some(motion)))
    }

    pub fn image(&self, square: u32) -> u32 {
        self.0.as_ref().map_or(square, |motion| motion.of(square))
    }

    /// A square and its images.
    pub fn orbit(&self, square: u32) -> impl Iterator<Item = u32> + '_ {
        std::iter::successors(Some(square), move |&last| Some(self.image(last)).filter(|&next| next != square))
    }

    /// The orbits of these squares that have no square to be kept, in the order of their least squares.
    pub fn loose_orbits(&self, squares: impl Iterator<Item = u32>, is_kept: impl Fn(u32) -> bool) -> Vec<Vec<u32>> {
        let is_loose = |&first: &u32| self.orbit(first).all(|square| square >= first && !is_kept(square));
        squares.filter(is_loose).map(|first| self.orbit(first).collect()).collect()
    }
}

/// How many orbits are rubbed out at once.
pub(super) fn batch_size(squares: usize) -> usize {
    (squares / SQUARES_FOR_EACH_OF_A_BATCH).max(1)
}
