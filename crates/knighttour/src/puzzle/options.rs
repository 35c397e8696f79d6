//! What an editor can ask of the puzzles that are made.

use crate::error::Error;
use crate::model::{Difficulty, Symmetry, Tour};

const MOST_PUZZLES: usize = 1000;

/// What [`puzzle`](crate::puzzle()) makes.
#[derive(Clone, Debug, Default)]
pub struct PuzzleOptions {
    /// From the easiest.
    difficulties: Vec<Difficulty>,
    number: Option<usize>,
    pub(crate) text: Option<String>,
    pub(super) pattern: Option<Symmetry>,
    pub(super) shows_ends: bool,
    pub(super) has_walls: bool,
    is_rising: bool,
    pub(crate) tour: Option<Tour>,
}

impl PuzzleOptions {
    /// One medium puzzle.
    pub fn new() -> Self {
        Self::default()
    }

    /// The grade.
    #[must_use]
    pub fn difficulty(self, difficulty: Difficulty) -> Self {
        self.difficulties([difficulty])
    }

    /// Several grades, which share the [number](Self::number) evenly, and by default have one puzzle each. The puzzles
    /// are then [rising](Self::rising).
    #[must_use]
    pub fn difficulties(mut self, difficulties: impl IntoIterator<Item = Difficulty>) -> Self {
        self.difficulties = difficulties.into_iter().collect();
        self.difficulties.sort_unstable();
        self.difficulties.dedup();
        self
    }

    /// So many different puzzles, from 1 to 1,000. Unless they are rising, the first are those that a smaller number gives.
    #[must_use]
    pub fn number(mut self, number: usize) -> Self {
        self.number = Some(number);
        self
    }

    /// Puts the puzzles in the order of their [scores](crate::Puzzle::score).
    #[must_use]
    pub fn rising(mut self, is_rising: bool) -> Self {
        self.is_rising = is_rising;
        self
    }

    /// The places of the clues have this symmetry, and so must the board.
    #[must_use]
    pub fn pattern(mut self, symmetry: Symmetry) -> Self {
        self.pattern = Some(symmetry);
        self
    }

    /// The first and the last number are clues. In a Hidato, a Numbrix and a Zip they always are.
    #[must_use]
    pub fn show_ends(mut self, shows_ends: bool) -> Self {
        self.shows_ends = shows_ends;
        self
    }

    /// A Zip may have [walls](crate::Problem::walls) in place of some numbers.
    #[must_use]
    pub fn walls(mut self, has_walls: bool) -> Self {
        self.has_walls = has_walls;
        self
    }

    /// This tour, from its first square on, is the solution. It must be one of the problem.
    #[must_use]
    pub fn tour(mut self, tour: Tour) -> Self {
        self.tour = Some(tour);
        self
    }

    /// A cryptotour, which has no grade: the letters, syllables or words of a text, whichever fill the board, laid
    /// along a tour. If none does, an open tour may stop early, and the squares that are left become holes.
    #[must_use]
    pub fn text(mut self, text: impl Into<String>) -> Self {
        self.text = Some(text.into());
        self
    }

    pub(super) fn is_rising(&self) -> bool {
        self.is_rising || self.difficulties.len() > 1
    }

    /// Each grade, with how many puzzles are to have it. The easier ones get what is left over.
    pub(crate) fn shares(&self) -> Result<Vec<(Difficulty, usize)>, Error> {
        let grades = if self.difficulties.is_empty() { &[Difficulty::default()][..] } else { &self.difficulties };
        let (number, count) = (self.number.unwrap_or(grades.len()), grades.len());
        let shapes_clues = !self.difficulties.is_empty() || self.pattern.is_some() || self.shows_ends || self.has_walls;
        if !(1..=MOST_PUZZLES).contains(&number) {
            Err(Error::limit(format!("{number} puzzles cannot be made at once; choose from 1 to {MOST_PUZZLES}")))
        } else if number < count {
            Err(Error::input(format!("{count} grades need at least {count} puzzles, and only {number} are asked for")))
        } else if self.text.is_some() && shapes_clues {
            Err(Error::input("a puzzle with a text has neither clues nor a difficulty"))
        } else {
            Ok(grades.iter().enumerate().map(|(place, &grade)| (grade, (number - place).div_ceil(count))).collect())
        }
    }
}
