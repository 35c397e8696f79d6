//! Digging: rubbing out the numbers of a tour one by one, as long as each can be found again.
//!
//! A number that had to stay once would have to stay later too, as fewer clues allow less to be deduced. So one pass
//! leaves no clue that the grade's rules could spare.

use std::sync::Arc;

use super::pattern::{Pattern, batch_size};
use super::rules::{Focus, fill_in};
use crate::algorithms::cdcl::Satisfiability;
use crate::clues::{Candidates, PartialNumbering, Solver};
use crate::error::Error;
use crate::graph::arcs::Arcs;
use crate::model::Difficulty;
use crate::options::Control;
use crate::random::Random;

/// On a large board, a clue stays unless this much work proves the rest enough.
const WORK_OF_A_CHECK: u64 = 2_000_000;
/// To find an erased number again, the rules are tried at so many squares round it. On a large board, those
/// further off seldom help and would take nearly all the time.
const SQUARES_IN_FOCUS: usize = 100;

/// What the complete searches of a fiendish puzzle may take.
#[derive(Clone, Copy)]
pub(super) enum Budget {
    /// The work of all together. When it runs out, the tour is given up.
    InAll(u64),
    /// How many more may run out of their own work, each of which leaves its clue standing.
    Failures(u32),
}

pub(super) struct Digger<'a> {
    pub arcs: &'a Arc<Arcs>,
    pub solution: &'a [u32],
    pub grade: Difficulty,
    pub pattern: &'a Pattern,
    pub budget: Budget,
    pub control: &'a Control,
}

impl Digger<'_> {
    /// A partial numbering with one solution, which has all that is `fixed`. `None` if the budget for all has run out.
    pub fn dig(&mut self, fixed: &PartialNumbering, random: &mut Random) -> Result<Option<PartialNumbering>, Error> {
        let mut numbering = PartialNumbering::blank(self.arcs);
        (0..).zip(self.solution).for_each(|(step, &square)| numbering.write(square, step));
        let (full, is_fiendish) = (numbering.clone(), self.grade == Difficulty::Fiendish);
        let by_rules = if is_fiendish { Difficulty::Medium } else { self.grade };
        let mut orbits = self.order(&full, fixed, random);
        while !orbits.is_empty() {
            self.control.check()?;
            self.control.report("dig", orbits.len(), "numbers to go");
            let may_search = is_fiendish && !matches!(self.budget, Budget::Failures(0));
            let size = if may_search { 1 } else { batch_size(self.solution.len()) };
            let batch = orbits.split_off(orbits.len().saturating_sub(size));
            let steps = batch.concat();
            // A grid needs one number to be read as a puzzle.
            if numbering.blanks as usize + steps.len() >= self.solution.len() {
                continue;
            }
            steps.iter().for_each(|&step| numbering.erase(step));
            let foci: Vec<Focus> = steps.iter().map(|&step| self.focus(&full, step)).collect();
            let known = fill_in(self.arcs, numbering.clone(), by_rules, &foci, self.control)?;
            for orbit in batch {
                let follows =
                    orbit.iter().all(|&step| known.has(step)) || may_search && self.is_implied(&known, &orbit)?;
                if !follows {
                    orbit.iter().for_each(|&step| numbering.write(self.solution[step as usize], step));
                }
            }
            if matches!(self.budget, Budget::InAll(0)) {
                return Ok(None);
            }
        }
        Ok(Some(numbering))
    }

    /// The steps of each orbit that may go. Where every search must be finished, digging along the tour halves their work:
    /// most clues are then judged while much of the board is still written in.
    fn order(&self, full: &PartialNumbering, fixed: &PartialNumbering, random: &mut Random) -> Vec<Vec<u32>> {
        let mut orbits = self.pattern.loose_orbits(self.solution.iter().copied(), |square| !fixed.is_empty(square));
        orbits.iter_mut().flatten().for_each(|square| *square = full.step_of[*square as usize]);
        if self.grade == Difficulty::Fiendish && matches!(self.budget, Budget::InAll(_)) && !orbits.is_empty() {
            let first = random.below(orbits.len() as u32);
            orbits.rotate_left(first as usize);
        } else {
            random.shuffle(&mut orbits);
        }
        orbits
    }

    /// The squares that are fewest moves from that of a step. `full` has the whole solution written in.
    fn focus(&self, full: &PartialNumbering, step: u32) -> Focus {
        let (mut squares, mut next) = (vec![self.solution[step as usize]], 0);
        let mut is_met = vec![false; self.arcs.area];
        is_met[squares[0] as usize] = true;
        while squares.len() < SQUARES_IN_FOCUS
            && let Some(&square) = squares.get(next)
        {
            let near = self.arcs.near.iter().flat_map(|near| near.of(square));
            squares.extend(near.filter(|&&near| !std::mem::replace(&mut is_met[near as usize], true)));
            next += 1;
        }
        let place = |square: u32| self.arcs.squares.partition_point(|&each| each < square) as u32;
        squares.into_iter().map(|square| (full.step_of[square as usize], place(square))).collect()
    }

    /// Whether a search proves that no tour of the partial numbering has any of these steps elsewhere.
    fn is_implied(&mut self, numbering: &PartialNumbering, steps: &[u32]) -> Result<bool, Error> {
        let (arcs, control) = (self.arcs, self.control);
        let (steps, work) = match self.budget {
            Budget::InAll(work) => (steps.to_vec(), work),
            // Proving the whole solution alone anew keeps the puzzle within what can be solved again.
            Budget::Failures(_) => ((0..arcs.steps()).collect(), WORK_OF_A_CHECK),
        };
        let candidates =
            Candidates::new(arcs, numbering, control)?.map_err(|_| Error::internal("a solved grid has a dead end"))?;
        if !candidates.can_be_searched() {
            return Ok(false);
        }
        let mut solver = Solver::new(arcs, candidates.steps(arcs, numbering), control)?;
        solver.prefer(self.solution);
        solver.exclude(steps.into_iter().map(|step| (self.solution[step as usize], step)));
        let verdict = solver.solve(work, control)?;
        match &mut self.budget {
            Budget::InAll(work) => *work = work.saturating_sub(solver.work()),
            Budget::Failures(left) => *left -= u32::from(matches!(verdict, Satisfiability::Undecided)),
        }
        Ok(matches!(verdict, Satisfiability::Impossible))
    }
}
