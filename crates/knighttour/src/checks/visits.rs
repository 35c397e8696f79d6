//! What a route does, in the terms that a constraint asks in: when it visits a square, and whether it makes a move.

use super::{Fault, Findings};
use crate::model::{Move, Problem, Square, Tour, listed};

/// How many of the missed squares a fault names.
const MOST_MISSED: usize = 1000;

pub(crate) struct Visits<'a> {
    pub problem: &'a Problem,
    pub order: Order<'a>,
    /// One more than the step at which each square was first visited, or 0.
    steps: Vec<u32>,
    distinct: u64,
}

#[derive(Clone, Copy)]
pub(crate) enum Order<'a> {
    /// Squares in order. `back` leads from the last to the first, and a walk that is `closed` claims that move.
    Walk { length: u32, back: Move, closed: bool },
    /// Sorted moves that form no single path or cycle.
    Loose(&'a [Move]),
}

impl<'a> Visits<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self { problem, order: Order::Loose(&[]), steps: vec![0; problem.board.area() as usize], distinct: 0 }
    }

    #[inline]
    pub fn record(&mut self, square: Square, step: u32, findings: &mut Findings) {
        let (problem, board) = (self.problem, self.problem.board);
        if !board.contains(square) {
            let fault = |visit: String| Fault::new(format!("{visit} is off the {board} board")).at([square]);
            return findings.add(|naming| fault(naming.visit(problem, step, square)));
        }
        match &mut self.steps[board.index(square)] {
            unvisited @ 0 => (*unvisited, self.distinct) = (step + 1, self.distinct + 1),
            &mut earlier => findings.add(|naming| {
                let (name, [earlier, later]) =
                    (naming.square(problem, square), [earlier - 1, step].map(|step| naming.step(step)));
                Fault::new(format!("{name} is visited twice, at {earlier} and at {later}")).at([square])
            }),
        }
    }

    /// The step, from 1, at which a square is first visited. Among loose moves it is 0.
    #[inline]
    pub fn step(&self, square: Square) -> Option<u32> {
        let board = self.problem.board;
        board.contains(square).then(|| self.steps[board.index(square)].checked_sub(1))?
    }

    /// The move that closes a walk counts only if the problem is closed.
    #[inline]
    pub fn makes(&self, step: Move) -> bool {
        match self.order {
            Order::Loose(moves) => moves.binary_search(&step).is_ok(),
            Order::Walk { length, .. } => self
                .step(step.from)
                .zip(self.step(step.to))
                .is_some_and(|(from, to)| to == from + 1 || (!self.problem.open && (from, to) == (length, 1))),
        }
    }

    /// The squares in order, if it is a walk that has no fault so far, and so visits each just once.
    pub fn walk(&self, findings: &Findings) -> Option<Tour> {
        let (Order::Walk { length, .. }, true) = (self.order, findings.is_clean()) else { return None };
        let mut indices = vec![0; length as usize];
        for (index, &stored) in (0..).zip(&self.steps).filter(|each| *each.1 > 0) {
            indices[stored as usize - 2] = index;
        }
        Some(self.problem.tour(indices))
    }

    pub fn check_all_visited(&self, findings: &mut Findings) {
        let problem = self.problem;
        let visited_holes = problem.holes().filter(|&hole| self.step(hole).is_some()).count() as u64;
        let count = problem.square_count() + visited_holes - self.distinct;
        if count > 0 {
            findings.misses = true;
            findings.add(|naming| {
                let is_missed = |&square: &Square| self.step(square).is_none() && !problem.is_hole(square);
                let missed: Vec<Square> = problem.board.squares().filter(is_missed).take(MOST_MISSED).collect();
                let names = listed(missed.iter().map(|&square| naming.square(problem, square)), count);
                Fault::new(format!("the tour misses {}: {names}", problem.spelling.count(count))).at(missed)
            });
        }
    }
}
