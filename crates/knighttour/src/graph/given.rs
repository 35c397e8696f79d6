//! The given moves, checked against the board and against each other.

use std::collections::BTreeSet;

use super::bits::Nonzero;
use crate::model::{Cause, Given, Move, MoveFault, Problem, Reason};

pub(crate) struct GivenMoves {
    /// For each index, not 0 if a given move leaves it. For a lone leaper it is the bit of that leap.
    pub exits: Vec<u8>,
    /// The same for entering, with the bit of the leap that leads back.
    pub entries: Vec<u8>,
    /// The moves themselves, where a bit cannot tell them.
    listed: BTreeSet<Move>,
    /// The number of separate paths that they form.
    pub paths: usize,
}

impl GivenMoves {
    pub fn check(problem: &Problem, present: &[bool]) -> Result<Self, Reason> {
        let (mut exits, mut entries, mut listed) =
            (vec![0u8; present.len()], vec![0u8; present.len()], BTreeSet::new());
        let (is_lone, mut paths) = (problem.lone_leaper().is_some(), 0isize);
        for &given in &problem.given {
            let leap = possible_leap(problem, present, given.step)
                .map_err(|fault| Cause::BadMove { fact: problem.fact(given), fault })?;
            let (from, to) = (problem.board.index(given.step.from), problem.board.index(given.step.to));
            let (repeats, turns_back) = match is_lone {
                true => (exits[from] == 1 << leap, exits[to] == 1 << (leap ^ 3)),
                false => (!listed.insert(given.step), listed.contains(&given.step.reversed())),
            };
            if repeats {
                continue;
            } else if exits[from] != 0 || entries[to] != 0 || turns_back {
                return Err(clash(problem, given));
            }
            paths += 1 - isize::from(entries[from] != 0) - isize::from(exits[to] != 0);
            (exits[from], entries[to]) = (1 << leap, 1 << (leap ^ 3));
        }
        Ok(Self { exits, entries, listed, paths: paths as usize })
    }

    /// Whether a move between two squares of the board is given.
    pub fn contains(&self, problem: &Problem, step: Move) -> bool {
        match problem.lone_leaper() {
            Some(leaper) => {
                leaper.leap_of(step).is_some_and(|leap| self.exits[problem.board.index(step.from)] == 1 << leap)
            }
            None => self.listed.contains(&step),
        }
    }

    /// Each index that a lone leaper must leave by a given move, with its leap.
    pub fn leaps(&self) -> impl Iterator<Item = (u32, u32)> + '_ {
        Nonzero::new(&self.exits).map(|index| (index, self.exits[index as usize].trailing_zeros()))
    }
}

/// Which of a lone leaper's leaps a move is, and otherwise 0.
#[inline]
fn possible_leap(problem: &Problem, present: &[bool], step: Move) -> Result<u32, MoveFault> {
    let board = problem.board;
    let illegal = || MoveFault::Illegal(problem.kind_of_move());
    let leap = problem.lone_leaper().map(|leaper| leaper.leap_of(step).ok_or_else(illegal)).transpose()?;
    for square in [step.from, step.to] {
        if !board.contains(square) {
            return Err(MoveFault::OffBoard(board));
        }
        if !present[board.index(square)] {
            return Err(MoveFault::Hole(square));
        }
    }
    if leap.is_none() && !problem.extra.contains(step) && !problem.landings(step.from).any(|to| to == step.to) {
        Err(illegal())
    } else if problem.forbids(step) {
        Err(MoveFault::Forbidden)
    } else if problem.open && problem.start == Some(step.to) {
        Err(MoveFault::EntersStart)
    } else if problem.end == Some(step.from) {
        Err(MoveFault::LeavesEnd)
    } else {
        Ok(leap.unwrap_or(0))
    }
}

fn clash(problem: &Problem, second: Given) -> Reason {
    let clashes = |step: Move| {
        step != second.step
            && (step.from == second.step.from || step.to == second.step.to || step == second.step.reversed())
    };
    let first = problem.given.iter().copied().find(|given| clashes(given.step)).unwrap_or(second);
    Cause::Clash { first: problem.fact(first), second: problem.fact(second) }.into()
}
