//! The score: a finer measure of a puzzle than its grade.

use crate::model::Difficulty;

const SCORES_OF_A_GRADE: u64 = 200;
/// What one deduction of each grade counts for.
const WEIGHTS: [u64; 4] = [1, 4, 12, 30];
/// The effort for each square at which a puzzle of each grade is in the middle of its scores.
const USUAL_EFFORTS: [u64; 4] = [2, 4, 6, 12];

/// The work of solving a puzzle, always by the simplest rule that helps.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub difficulty: Difficulty,
    total: u64,
}

impl Effort {
    pub const NONE: Self = Self { difficulty: Difficulty::Easy, total: 0 };

    /// A look over the board that finds so many things. Where it finds few, the search for them counts most.
    pub fn add(&mut self, difficulty: Difficulty, found: usize) {
        self.difficulty = self.difficulty.max(difficulty);
        self.total += WEIGHTS[difficulty as usize] * (4 + found as u64);
    }

    pub fn score(self, squares: usize) -> u32 {
        let grade = self.difficulty as usize;
        let within = SCORES_OF_A_GRADE * self.total / (self.total + USUAL_EFFORTS[grade] * squares as u64);
        (SCORES_OF_A_GRADE * grade as u64 + within) as u32
    }
}
