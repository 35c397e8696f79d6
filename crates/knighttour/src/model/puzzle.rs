//! Puzzles and their grades.

use std::fmt;
use std::str::FromStr;

use super::{Grid, Nouns, Problem, Square, Tour};
use crate::error::{Error, choose};

/// The hardest kind of rule that [`hint`](crate::hint) needs. Parses from and displays as its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// One square is left beside the number before or after. In a Zip, corridors decide.
    Easy,
    /// Counting moves leaves a number one square, or a square one number. In a Zip, a step would leave a dead end or cut a
    /// region off.
    #[default]
    Medium,
    /// Of two or three choices, all but one fail at once.
    Hard,
    /// Choices must be followed further before they fail.
    Fiendish,
}

const DIFFICULTIES: [(&str, Difficulty); 4] = [
    ("easy", Difficulty::Easy),
    ("medium", Difficulty::Medium),
    ("hard", Difficulty::Hard),
    ("fiendish", Difficulty::Fiendish),
];

impl Difficulty {
    pub(crate) fn all() -> [Self; 4] {
        DIFFICULTIES.map(|entry| entry.1)
    }
}

impl FromStr for Difficulty {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        choose("difficulty", text, &DIFFICULTIES)
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(DIFFICULTIES[*self as usize].0)
    }
}

/// Clues with exactly one solution, or a text that is laid along a tour. It displays as a grid, and a grid of clues
/// reads back as its problem.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub(crate) problem: Problem,
    pub(crate) solution: Tour,
    pub(crate) filling: Filling,
    pub(crate) score: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Filling {
    /// Only a puzzle that was made elsewhere has no grade.
    Clues(Option<Difficulty>),
    /// What stands at each step.
    Text(Vec<String>),
}

impl Puzzle {
    /// The board with its clues; or, for a text, with its start.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The tour that is to be found.
    pub fn solution(&self) -> &Tour {
        &self.solution
    }

    /// The grade. A text has none.
    pub fn difficulty(&self) -> Option<Difficulty> {
        if let Filling::Clues(difficulty) = self.filling { difficulty } else { None }
    }

    /// How much work it is, for putting puzzles in order. Each grade has 200 scores, from 0 for the easiest.
    pub fn score(&self) -> Option<u32> {
        self.score
    }

    /// The clues, or the waypoints of a Zip.
    pub(crate) fn numbers(&self) -> Vec<(Square, u32)> {
        if self.problem.is_zip() { self.problem.waypoints.clone() } else { self.problem.clues().collect() }
    }

    pub(crate) fn is_text(&self) -> bool {
        matches!(self.filling, Filling::Text(_))
    }

    /// What is written on the board, in the order of the solution: the numbers, or the parts of the text.
    pub fn cells(&self) -> Vec<(Square, String)> {
        match &self.filling {
            Filling::Clues(_) => self.numbers().into_iter().map(|(square, step)| (square, step.to_string())).collect(),
            Filling::Text(parts) => self.solution.squares().zip(parts.iter().cloned()).collect(),
        }
    }
}

/// The words in which hints and rules differ between the kinds of puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Words {
    pub cell: &'static str,
    pub cells: &'static str,
    pub steps: &'static str,
    /// Where a number lies from the one before.
    pub beside: &'static str,
}

impl Words {
    pub fn of(problem: &Problem) -> Self {
        let Nouns { node, nodes, edges, .. } = problem.spelling.nouns();
        let (cell, cells) =
            if problem.kind.is_some() || problem.is_hexagonal() { ("cell", "cells") } else { (node, nodes) };
        let is_near = problem.grid().is_some_and(Grid::steps_to_neighbours) && problem.extra.is_empty();
        let (steps, beside) = if is_near { ("steps", "next to") } else { (edges, "a move from") };
        Self { cell, cells, steps, beside }
    }
}
