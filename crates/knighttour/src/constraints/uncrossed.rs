//! An uncrossed tour: drawn as straight lines between centres, no two of its moves cross.

use super::constraint::{Constraint, Facts, Form, Notation, Terms, facts};
use crate::checks::{Fault, Findings, Visits};
use crate::error::Error;
use crate::model::{Lines, Motion, Move, Origin, Problem};
use crate::support::Feature;

#[derive(Debug)]
pub(super) struct Uncrossed;

impl Constraint for Uncrossed {
    fn notation(&self) -> Notation {
        Notation { predicate: "uncrossed", key: "uncrossed", form: Form::Flag, usage: "uncrossed" }
    }

    fn state(&self, draft: &mut Problem, _: Terms<'_>, _: Origin) -> Result<(), Error> {
        draft.uncrossed = true;
        Ok(())
    }

    fn settle(&self, draft: &mut Problem, _: &mut Vec<String>) -> Result<(), Error> {
        if draft.uncrossed && !draft.is_flat() {
            let place = draft.place();
            return Err(Error::input(format!(
                "crossings are judged only where moves are straight lines on one rectangle of squares, and not on {place}"
            )));
        }
        Ok(())
    }

    fn facts<'a>(&self, problem: &'a Problem) -> Facts<'a> {
        facts(problem.uncrossed.then_some(()))
    }

    fn check(&self, visits: &Visits<'_>, findings: &mut Findings) {
        let problem = visits.problem;
        let Some(walk) = problem.uncrossed.then(|| visits.walk(findings)).flatten() else { return };
        let lines = Lines::new(walk.moves().map(Move::undirected).collect());
        let as_made = |line: Move| if visits.makes(line) { line } else { line.reversed() };
        for (place, &line) in lines.sorted.iter().enumerate() {
            for other in lines.crossing(line).filter(|&other| other > place) {
                findings.add(|naming| {
                    let both = [line, lines.sorted[other]].map(as_made);
                    let [one, other] = both.map(|step| naming.leap(problem, step));
                    Fault::new(format!("the move {one} crosses the move {other}")).along(both)
                });
            }
        }
    }

    fn feature(&self, problem: &Problem) -> Option<Feature> {
        problem.forbids_crossings().then_some(Feature::Uncrossed)
    }

    fn is_kept_by(&self, _: &Problem, _: &Motion) -> bool {
        true
    }
}

impl Problem {
    /// Whether it must be uncrossed, and the piece is no wazir, whose moves never cross.
    pub(crate) fn forbids_crossings(&self) -> bool {
        self.uncrossed && self.lone_leaper().is_none_or(|leaper| leaper.lengths() != (0, 1))
    }
}
