//! Clues: squares that the tour must visit at stated steps. Those with consecutive steps come to given moves.

use std::borrow::Cow;

use super::constraint::{Constraint, Facts, Form, Notation, Terms, facts};
use crate::checks::{Fault, Findings, Order, Visits};
use crate::error::Error;
use crate::model::{Clue, ClueFault, Given, Motion, Move, Origin, Problem, Reason, Tour};
use crate::support::Feature;

pub(crate) const MOST_SQUARES_WITH_CLUES: u64 = 1_000_000;

pub(crate) fn too_large_for_clues(board: impl std::fmt::Display) -> Error {
    Error::limit(format!("a board of {board} is too large for clues: the limit is 10^6 squares"))
}

#[derive(Debug)]
pub(crate) struct Clues;

impl Constraint for Clues {
    fn notation(&self) -> Notation {
        Notation { predicate: "clue", key: "clues", form: Form::NumberedSquares, usage: "clue(X,Y,Step)" }
    }

    fn state(&self, draft: &mut Problem, terms: Terms<'_>, origin: Origin) -> Result<(), Error> {
        draft.clues.push(Clue { step: terms.number, square: terms.square(), origin });
        Ok(())
    }

    fn settle(&self, draft: &mut Problem, _: &mut Vec<String>) -> Result<(), Error> {
        if !draft.clues.is_empty() && draft.board.area() > MOST_SQUARES_WITH_CLUES {
            return Err(too_large_for_clues(draft.size()));
        }
        draft.clues.sort_by_key(Clue::key);
        draft.clues.dedup();
        Ok(())
    }

    fn facts<'a>(&self, problem: &'a Problem) -> Facts<'a> {
        facts(problem.clues())
    }

    fn check(&self, visits: &Visits<'_>, findings: &mut Findings) {
        let (problem, Order::Walk { .. }) = (visits.problem, visits.order) else { return };
        for (square, step) in problem.clues().filter(|&(square, step)| visits.step(square) != Some(step)) {
            findings.add(|naming| {
                let name = naming.stated(problem, square);
                let found = visits.step(square).map_or("not visited".into(), |step| format!("step {step}"));
                Fault::new(format!("by its clue {name} should be step {step}, counting from 1, but it is {found}"))
                    .at([square])
            });
        }
    }

    fn feature(&self, problem: &Problem) -> Option<Feature> {
        (!problem.clues.is_empty()).then(|| if problem.has_step_clues() { Feature::StepClues } else { Feature::Clues })
    }

    fn is_kept_by(&self, problem: &Problem, motion: &Motion) -> bool {
        problem.clues().all(|(square, _)| !motion.reverses && motion.square(problem, square) == square)
    }
}

impl Problem {
    /// The clues, and the start and the end as the first step and the last, in order of their steps.
    pub(crate) fn anchors(&self) -> Vec<Clue> {
        let last = self.square_count().min(u32::MAX.into()) as u32;
        let ends =
            [(self.start, 1), (self.end, last)].into_iter().filter_map(|(end, step)| Some(Clue::new(end?, step)));
        let mut anchors: Vec<Clue> = self.clues.iter().copied().chain(ends).collect();
        anchors.sort_by_key(Clue::key);
        anchors.dedup();
        anchors
    }

    /// As a puzzle shows it. The ends of a Zip have their numbers already.
    pub(crate) fn with_ends_as_clues(&self) -> Self {
        if self.is_zip() {
            self.clone()
        } else {
            Self { clues: self.anchors(), start: None, end: None, ..self.clone() }
        }
    }

    /// Each anchor with the next, and the moves between them. In a closed tour the first follows the last.
    pub(crate) fn legs(&self) -> Vec<([Clue; 2], u32)> {
        let anchors = self.anchors();
        let mut legs: Vec<_> =
            anchors.windows(2).map(|pair| ([pair[0], pair[1]], pair[1].step - pair[0].step)).collect();
        if let (Some(&first), Some(&last), false) = (anchors.first(), anchors.last(), self.open) {
            legs.push(([last, first], (self.square_count() as u32 + first.step).wrapping_sub(last.step)));
        }
        legs
    }

    /// What is wrong with one clue or with two, whatever the rest of the board is like.
    pub(crate) fn clue_fault(&self) -> Option<Reason> {
        if self.clues.is_empty() {
            return None;
        }
        let (mut anchors, squares) = (self.anchors(), self.square_count());
        if let Some(&clue) = anchors.iter().find(|clue| !self.has_square(clue.square)) {
            return Some(ClueFault::Misplaced(self.board).reason(self, &[clue]));
        } else if let Some(&clue) = anchors.iter().find(|clue| !(1..=squares).contains(&clue.step.into())) {
            return Some(ClueFault::OutOfRange { squares }.reason(self, &[clue]));
        } else if let Some(pair) = anchors.windows(2).find(|pair| pair[0].step == pair[1].step) {
            return Some(ClueFault::Clash.reason(self, pair));
        }
        anchors.sort_by_key(|clue| clue.square);
        if let Some(pair) = anchors.windows(2).find(|pair| pair[0].square == pair[1].square) {
            return Some(ClueFault::Clash.reason(self, pair));
        }
        let is_no_move = |[from, to]: &[Clue; 2]| self.targets(from.square).all(|target| target != to.square);
        let (pair, moves) =
            self.legs().into_iter().find(|(pair, moves)| *moves == 1 && squares > 1 && is_no_move(pair))?;
        let is_forbidden = self.forbids(Move::new(pair[0].square, pair[1].square));
        let kind_of_move = if is_forbidden { "an allowed move".into() } else { self.kind_of_move() };
        Some(ClueFault::Apart { moves, kind_of_move, has_wrong_colour: false }.reason(self, &pair))
    }

    /// The problem without clues that has all its tours: consecutive numbers are given moves, and the first and
    /// the last number are the ends. There must be no [`Self::clue_fault`].
    pub(crate) fn without_clues(&self) -> Cow<'_, Self> {
        if self.clues.is_empty() {
            return Cow::Borrowed(self);
        }
        let anchors = self.anchors();
        let end =
            |step: u64| anchors.iter().find(|clue| self.open && u64::from(clue.step) == step).map(|clue| clue.square);
        let mut relaxed = Self { clues: Vec::new(), start: end(1), end: end(self.square_count()), ..self.clone() };
        let moves = self.legs().into_iter().filter(|leg| leg.1 == 1 && self.square_count() > 1);
        relaxed.given.extend(moves.map(|([from, to], _)| Given::from(Move::new(from.square, to.square))));
        Cow::Owned(relaxed)
    }

    /// Whether [`Self::without_clues`] has no other tours, since the clues leave only one stretch to be filled in.
    pub(crate) fn clues_are_moves(&self) -> bool {
        let anchors = self.anchors();
        let is_missing = |step: u64| self.open && anchors.iter().all(|clue| u64::from(clue.step) != step);
        let loose_ends = [1, self.square_count()].into_iter().filter(|&step| is_missing(step)).count();
        self.clues.is_empty() || loose_ends + self.legs().iter().filter(|leg| leg.1 > 1).count() <= 1
    }

    /// Whether the clues are sound, and say more than moves can, so that no sweep can follow them.
    pub(crate) fn has_step_clues(&self) -> bool {
        self.clue_fault().is_none() && !self.clues_are_moves()
    }

    /// Lists a closed tour so that its first clue is at its step.
    pub(crate) fn begin_by_clues(&self, tour: &mut Tour) {
        if tour.closed
            && let Some(clue) = self.clues.first()
        {
            tour.begin_at(clue.square);
            let shift = (clue.step as usize - 1) % tour.indices.len();
            tour.indices.rotate_right(shift);
        }
    }
}
