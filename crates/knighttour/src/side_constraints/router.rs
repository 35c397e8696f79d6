//! Laying paths that share no square, to be made the given moves of a tour.
//!
//! Each square has a toll. Where an attempt fails the tolls change, so that the next keeps away from there. Unlike
//! `best/routing` it thus learns from the solver which squares to leave alone, and can ask for a path's parity.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use crate::error::Error;
use crate::graph::arcs::{Arcs, FORWARD, NONE};
use crate::model::{Given, Move, Outcome, Problem, Tour};
use crate::options::Control;
use crate::random::Random;

/// What a square costs a path, before chance adds as much again at most.
const USUAL_TOLL: u32 = 8;

pub(crate) struct Router {
    tolls: Vec<u32>,
    pub is_taken: Vec<bool>,
    /// For each square twice over: after an even number of moves, and after an odd one.
    came_from: Vec<u32>,
}

impl Router {
    pub fn new(arcs: &Arcs) -> Self {
        Self {
            tolls: vec![USUAL_TOLL; arcs.area],
            is_taken: vec![false; arcs.area],
            came_from: vec![NONE; 2 * arcs.area],
        }
    }

    /// Begins an attempt, in which no path may pass through these squares.
    pub fn begin(&mut self, taken: impl Iterator<Item = u32>) {
        self.is_taken.fill(false);
        taken.for_each(|square| self.is_taken[square as usize] = true);
    }

    pub fn toll(&self, square: u32, random: &mut Random) -> u32 {
        self.tolls[square as usize] + random.below(USUAL_TOLL)
    }

    /// Takes the squares of a path, and gives a problem its moves.
    pub fn lay(&mut self, path: &[u32], problem: &mut Problem) {
        let board = problem.board;
        path.iter().for_each(|&square| self.is_taken[square as usize] = true);
        let step = |pair: &[u32]| Move::new(board.square(pair[0] as usize), board.square(pair[1] as usize));
        problem.given.extend(path.windows(2).map(|pair| Given::from(step(pair))));
    }

    /// Ends an attempt, with a tour of the problem that has its paths if there is one.
    pub fn finish(
        &mut self,
        arcs: &Arcs,
        problem: &Problem,
        random: &mut Random,
        control: &Control,
    ) -> Result<Option<Tour>, Error> {
        let outcome = crate::solve::search(problem, random.bits().into(), &control.silent())?;
        if let Outcome::NoTour(reason) = &outcome {
            self.make_room(arcs, reason.squares().iter().take(8).map(|&square| problem.board.index(square) as u32));
        }
        Ok(outcome.tour())
    }

    /// A square that was cut off should lie on a path, or else have its neighbours left to it.
    pub fn make_room(&mut self, arcs: &Arcs, blamed: impl Iterator<Item = u32>) {
        for square in blamed {
            self.tolls[square as usize] /= 2;
            for &near in arcs.near.iter().flat_map(|near| near.of(square)).filter(|&&near| self.is_taken[near as usize])
            {
                self.tolls[near as usize] = self.tolls[near as usize].saturating_add(USUAL_TOLL / 2).min(1 << 10);
            }
        }
    }

    /// A cheap path over squares that are not taken, by Dijkstra's search. `None` too if the cheapest walk whose number of
    /// moves `is_odd` meets itself.
    pub fn cheapest(
        &mut self,
        arcs: &Arcs,
        [from, to]: [u32; 2],
        is_odd: Option<bool>,
        random: &mut Random,
    ) -> Option<Vec<u32>> {
        let (turn, goal) = (u32::from(is_odd.is_some()), 2 * to + u32::from(is_odd == Some(true)));
        let (mut queue, mut seen) = (BinaryHeap::from([Reverse((0u32, 2 * from))]), Vec::new());
        while let Some(Reverse((cost, state))) = queue.pop()
            && self.came_from[goal as usize] == NONE
        {
            for &square in arcs.near[FORWARD].of(state / 2) {
                let next = 2 * square + (state + turn) % 2;
                if (next == goal || !self.is_taken[square as usize]) && self.came_from[next as usize] == NONE {
                    self.came_from[next as usize] = state;
                    seen.push(next);
                    queue.push(Reverse((cost.saturating_add(self.toll(square, random)), next)));
                }
            }
        }
        let before = |&state: &u32| Some(self.came_from[state as usize]).filter(|&before| before != NONE);
        let mut path: Vec<u32> = std::iter::successors(Some(goal), before).map(|state| state / 2).collect();
        for state in seen {
            self.came_from[state as usize] = NONE;
        }
        path.reverse();
        (path.len() > 1 && path.iter().collect::<HashSet<_>>().len() == path.len()).then_some(path)
    }
}
