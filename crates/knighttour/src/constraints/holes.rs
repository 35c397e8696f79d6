//! Holes: squares that the tour may not visit.

use super::constraint::{Constraint, Facts, Form, Notation, Terms, check_on_board, facts};
use crate::checks::{Fault, Findings, Visits};
use crate::error::Error;
use crate::model::{Motion, Origin, Problem, Square};
use crate::support::Feature;

#[derive(Debug)]
pub(crate) struct Holes;

impl Constraint for Holes {
    fn notation(&self) -> Notation {
        let usage = "forbidden(X,Y) for a hole, or forbiddenmove(X1,Y1,X2,Y2)";
        Notation { predicate: "forbidden", key: "holes", form: Form::Squares, usage }
    }

    fn state(&self, draft: &mut Problem, terms: Terms<'_>, _: Origin) -> Result<(), Error> {
        draft.holes.push(terms.square());
        Ok(())
    }

    fn settle(&self, draft: &mut Problem, _: &mut Vec<String>) -> Result<(), Error> {
        draft.holes().try_for_each(|hole| check_on_board(draft, "hole", &[hole]))?;
        draft.holes.sort_unstable();
        draft.holes.dedup();
        Ok(())
    }

    fn facts<'a>(&self, problem: &'a Problem) -> Facts<'a> {
        facts(problem.holes())
    }

    fn check(&self, visits: &Visits<'_>, findings: &mut Findings) {
        let problem = visits.problem;
        let mut visited: Vec<(u32, Square)> =
            problem.holes().filter_map(|hole| Some((visits.step(hole)?, hole))).collect();
        visited.sort_unstable();
        for (step, hole) in visited {
            findings.add(|naming| Fault::new(format!("{} is a hole", naming.visit(problem, step, hole))).at([hole]));
        }
    }

    fn feature(&self, problem: &Problem) -> Option<Feature> {
        (!problem.holes.is_empty()).then_some(Feature::Holes)
    }

    /// A motion maps only the squares that are no holes.
    fn is_kept_by(&self, _: &Problem, _: &Motion) -> bool {
        true
    }
}
