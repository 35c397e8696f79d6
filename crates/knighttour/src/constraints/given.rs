//! Given moves: moves that the tour must make, in one direction. One that is impossible is a reason, and no error.

use super::constraint::{Constraint, Facts, Form, Notation, Terms, facts};
use crate::checks::{Fault, Findings, Naming, Visits};
use crate::error::Error;
use crate::model::{Given, Motion, Move, Origin, Problem};
use crate::support::Feature;

#[derive(Debug)]
pub(crate) struct GivenMoves;

impl Constraint for GivenMoves {
    fn notation(&self) -> Notation {
        Notation { predicate: "givenmove", key: "given", form: Form::Moves, usage: "givenmove(X1,Y1,X2,Y2)" }
    }

    fn state(&self, draft: &mut Problem, terms: Terms<'_>, origin: Origin) -> Result<(), Error> {
        draft.given.push(Given { step: terms.step(), origin });
        Ok(())
    }

    fn facts<'a>(&self, problem: &'a Problem) -> Facts<'a> {
        facts(problem.given_moves())
    }

    fn check(&self, visits: &Visits<'_>, findings: &mut Findings) {
        let problem = visits.problem;
        for &given in problem.given.iter().filter(|given| !visits.makes(given.step)) {
            findings.add(|naming| {
                let (fact, leap) = (problem.spelling.fact(&problem.fact(given)), naming.leap(problem, given.step));
                let is_in_own_words = problem.is_graph()
                    || matches!(naming, Naming::Facts | Naming::Grid { .. } | Naming::Pair { first: 1 });
                let gloss =
                    if is_in_own_words || fact.contains(&leap) { String::new() } else { format!(", which is {leap},") };
                let fault = if visits.makes(given.step.reversed()) { "made in reverse" } else { "not made" };
                Fault::new(format!("{fact}{gloss} is {fault}")).along([given.step])
            });
        }
    }

    fn feature(&self, problem: &Problem) -> Option<Feature> {
        (!problem.given.is_empty()).then_some(Feature::GivenMoves)
    }

    fn is_kept_by(&self, problem: &Problem, motion: &Motion) -> bool {
        let mut given: Vec<Move> = problem.given_moves().collect();
        given.sort_unstable();
        given.iter().all(|&step| given.binary_search(&motion.step(problem, step)).is_ok())
    }
}
