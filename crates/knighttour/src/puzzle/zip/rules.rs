//! The harder rules, which try a link and see what follows; and solving by the rules of a grade.

use std::collections::VecDeque;

use super::links::{Fault, Links, Sides, Why};
use super::regions::Regions;
use crate::error::Error;
use crate::model::{Difficulty, Move, Problem, Tour};
use crate::options::{Control, Stopped};
use crate::puzzle::score::Effort;
use crate::verify::obeys;

/// How often a trial of each grade follows the corridors. A medium one sees only what the link itself does.
const ROUNDS: [usize; 4] = [0, 0, 3, 16];
/// With fewer numbers the rules seldom finish, and trying them would only delay the search.
const MOST_CELLS_FOR_A_NUMBER: u64 = 16;

/// Why solving cannot go on.
pub(super) enum Halt {
    NoSolution,
    Stopped(Stopped),
}

impl From<Fault> for Halt {
    fn from(_: Fault) -> Self {
        Self::NoSolution
    }
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::NoSolution => Error::internal("the rules refuted a Zip that has a solution"),
            Halt::Stopped(stopped) => stopped.into(),
        }
    }
}

pub(super) struct Solver<'a> {
    pub links: Links<'a>,
    regions: Regions,
    pub effort: Effort,
    control: &'a Control,
}

impl<'a> Solver<'a> {
    /// With the easy rules followed to their end. `known` has sides, each with whether it is linked.
    pub fn new(
        sides: &'a Sides,
        numbers: Vec<u32>,
        known: impl Iterator<Item = (u32, bool)>,
        control: &'a Control,
    ) -> Result<Self, Halt> {
        let (links, regions) = (Links::new(sides, numbers)?, Regions::new(sides.at.key_count()));
        let mut solver = Self { links, regions, effort: Effort::NONE, control };
        for (side, is_linked) in known {
            solver.links.decide(side, is_linked, Why::Assumed)?;
        }
        solver.follow_corridors().map(|()| solver)
    }

    /// Its given moves and consecutive clues are links. The rules ignore its other clues, and the direction of a move.
    pub fn of(problem: &Problem, sides: &'a Sides, control: &'a Control) -> Result<Self, Halt> {
        let numbers = problem.waypoints().map(|square| problem.board.index(square) as u32).collect();
        let steps = problem
            .legs()
            .into_iter()
            .filter(|leg| leg.1 == 1)
            .map(|([from, to], _)| Move::new(from.square, to.square));
        let linked = problem
            .given_moves()
            .chain(steps)
            .filter(|step| problem.has_square(step.from) && problem.has_square(step.to));
        Self::new(
            sides,
            numbers,
            linked.filter_map(|step| Some((sides.between(Sides::ends_of(problem, step))?, true))),
            control,
        )
    }

    fn follow_corridors(&mut self) -> Result<(), Halt> {
        while let count @ 1.. = self.links.follow_corridors()? {
            self.effort.add(Difficulty::Easy, count);
        }
        Ok(())
    }

    /// Decides a side on trial, and leaves all that follows on the trail.
    pub fn attempt(&mut self, side: u32, is_linked: bool, grade: Difficulty) -> Result<(), Fault> {
        let old = self.links.trail.len();
        self.links.decide(side, is_linked, Why::Assumed)?;
        for _ in 0..ROUNDS[grade as usize] {
            if self.links.follow_corridors()? == 0 {
                break;
            }
        }
        self.regions.check(&self.links, old)
    }

    /// Whether a side must be linked, by the simplest trial that tells.
    fn try_both_ways(&mut self, side: u32, hardest: Difficulty) -> Option<(bool, Difficulty)> {
        let grades = Difficulty::all().into_iter().filter(|grade| (Difficulty::Medium..=hardest).contains(grade));
        grades.flat_map(|grade| [(false, grade), (true, grade)]).find(|&(is_linked, grade)| {
            let (old, fails) = (self.links.trail.len(), self.attempt(side, !is_linked, grade).is_err());
            self.links.undo(old);
            fails
        })
    }

    fn settle(&mut self, side: u32, is_linked: bool, grade: Difficulty) -> Result<(), Halt> {
        self.links.decide(side, is_linked, Why::Trial(grade))?;
        self.effort.add(grade, 1);
        self.follow_corridors()
    }

    /// Tries the sides in an order, and again near whatever is found, until the rules of a grade find no more or it `is_done`.
    pub fn exhaust(
        &mut self,
        grade: Difficulty,
        order: &[u32],
        is_done: impl Fn(&Links<'_>) -> bool,
    ) -> Result<(), Halt> {
        let (sides, mut is_due, mut due) = (self.links.sides, vec![false; self.links.state.len()], VecDeque::new());
        let mut decided = None;
        while grade > Difficulty::Easy && decided.replace(self.links.trail.len()) < decided {
            due.extend(order.iter().filter(|&&side| self.links.state[side as usize].is_none()));
            due.iter().for_each(|&side: &u32| is_due[side as usize] = true);
            while let Some(side) = due.pop_front() {
                if is_done(&self.links) {
                    return Ok(());
                }
                self.control.check_at(side as usize * 64 + 63).map_err(Halt::Stopped)?;
                is_due[side as usize] = false;
                let old = self.links.trail.len();
                if self.links.state[side as usize].is_none()
                    && let Some((is_linked, grade)) = self.try_both_ways(side, grade)
                {
                    self.settle(side, is_linked, grade)?;
                    let touched =
                        self.links.trail[old..].iter().flat_map(|decision| sides.ends[decision.side as usize]);
                    let beside =
                        touched.flat_map(|cell| sides.at.of(cell).iter().map(move |&side| sides.across(side, cell)));
                    let near = beside.flat_map(|cell| self.links.sides_at(cell, None));
                    due.extend(near.filter(|&side| !std::mem::replace(&mut is_due[side as usize], true)));
                }
            }
        }
        Ok(())
    }

    /// Takes the rules of each grade up to one as far as they go, before those of the next.
    pub fn solve(&mut self, hardest: Difficulty) -> Result<(), Halt> {
        let all: Vec<u32> = (0..self.links.state.len() as u32).collect();
        let mut grades = Difficulty::all().into_iter().filter(|&grade| grade <= hardest);
        grades.try_for_each(|grade| self.exhaust(grade, &all, |links| links.is_solved()))
    }
}

/// The solution of a Zip, if the rules find it and so prove that it is the only one.
pub(crate) fn solved_by_rules(problem: &Problem, control: &Control) -> Result<Option<Tour>, Error> {
    let is_dense = problem.square_count() <= MOST_CELLS_FOR_A_NUMBER * problem.waypoints.len() as u64;
    let is_sound = || problem.waypoints().all(|square| problem.has_square(square)) && problem.clue_fault().is_none();
    let Some(start) = problem.start.filter(|_| problem.is_zip() && is_dense && is_sound()) else { return Ok(None) };
    problem.held_area()?;
    let (sides, start) = (Sides::new(problem), problem.board.index(start) as u32);
    let solved =
        Solver::of(problem, &sides, control).and_then(|mut solver| solver.solve(Difficulty::Fiendish).map(|()| solver));
    match solved {
        Err(Halt::NoSolution) => Ok(None),
        solved => {
            let tour = problem.tour([start].into_iter().chain(solved?.links.walk(start).map(|link| link.1)).collect());
            Ok(Some(tour).filter(|tour| obeys(problem, tour)))
        }
    }
}

/// Where no rule helps, the next link of the path is taken from the solution.
pub(in crate::puzzle) fn effort(problem: &Problem, solution: &[u32], control: &Control) -> Result<Effort, Error> {
    let sides = Sides::new(problem);
    let mut solver = Solver::of(problem, &sides, control)?;
    solver.solve(Difficulty::Fiendish)?;
    for side in solution.windows(2).filter_map(|pair| sides.between([pair[0], pair[1]])) {
        if solver.links.state[side as usize].is_none() {
            solver.settle(side, true, Difficulty::Fiendish)?;
            solver.solve(Difficulty::Fiendish)?;
        }
    }
    Ok(solver.effort)
}
