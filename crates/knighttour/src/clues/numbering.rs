//! A partial numbering: a board with some steps written in, and the gaps between them. Steps count from 0.

use crate::graph::arcs::{Arcs, BACK, FORWARD, NONE};
use crate::model::{Board, Clue, Problem};

#[derive(Clone)]
pub(crate) struct PartialNumbering {
    pub square_at: Vec<u32>,
    pub step_of: Vec<u32>,
    pub blanks: u32,
}

/// A run of steps that are not written in. In a closed tour it may pass from the last step to the first.
#[derive(Clone, Copy)]
pub(crate) struct Gap {
    pub first: u32,
    pub length: u32,
    /// The steps just after it and just before it, unless the tour ends there.
    pub sides: [Option<u32>; 2],
}

impl PartialNumbering {
    pub fn blank(arcs: &Arcs) -> Self {
        Self { square_at: vec![NONE; arcs.squares.len()], step_of: vec![NONE; arcs.area], blanks: arcs.steps() }
    }

    /// The problem must have no fault among its clues.
    pub fn of(problem: &Problem, arcs: &Arcs) -> Self {
        let mut numbering = Self::blank(arcs);
        problem
            .anchors()
            .iter()
            .for_each(|clue| numbering.write(problem.board.index(clue.square) as u32, clue.step - 1));
        numbering
    }

    #[inline]
    pub fn write(&mut self, square: u32, step: u32) {
        (self.square_at[step as usize], self.step_of[square as usize]) = (square, step);
        self.blanks -= 1;
    }

    #[inline]
    pub fn erase(&mut self, step: u32) {
        let square = std::mem::replace(&mut self.square_at[step as usize], NONE);
        self.step_of[square as usize] = NONE;
        self.blanks += 1;
    }

    #[inline]
    pub fn has(&self, step: u32) -> bool {
        self.square_at[step as usize] != NONE
    }

    #[inline]
    pub fn is_empty(&self, square: u32) -> bool {
        self.step_of[square as usize] == NONE
    }

    /// The steps that are written in.
    pub fn written(&self) -> impl Iterator<Item = u32> + '_ {
        (0..self.square_at.len() as u32).filter(|&step| self.has(step))
    }

    pub fn clue(&self, board: Board, step: u32) -> Clue {
        Clue::new(board.square(self.square_at[step as usize] as usize), step + 1)
    }

    /// The gap that a missing step lies in. Some step must be written in.
    pub fn gap_at(&self, arcs: &Arcs, step: u32) -> Gap {
        let mut gap = Gap { first: step, length: 1, sides: [None; 2] };
        for direction in [FORWARD, BACK] {
            gap.sides[direction] = arcs.beside(step, direction);
            while let Some(next) = gap.sides[direction].filter(|&next| !self.has(next)) {
                gap.first = if direction == BACK { next } else { step };
                (gap.length, gap.sides[direction]) = (gap.length + 1, arcs.beside(next, direction));
            }
        }
        gap
    }

    pub fn gaps<'a>(&'a self, arcs: &'a Arcs) -> impl Iterator<Item = Gap> + 'a {
        let begins_one = |&step: &u32| !self.has(step) && arcs.beside(step, BACK).is_none_or(|before| self.has(before));
        (0..arcs.steps()).filter(begins_one).map(|step| self.gap_at(arcs, step))
    }
}

impl Gap {
    /// The step at an offset from the first.
    #[inline]
    pub fn step(&self, arcs: &Arcs, offset: u32) -> u32 {
        let step = self.first + offset;
        step.checked_sub(arcs.steps()).unwrap_or(step)
    }
}
