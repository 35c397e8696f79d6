//! Given edges: moves that the tour must make in one direction or the other, as TSPLIB's fixed edges are.

use super::constraint::{Constraint, Facts, Form, Notation, Terms, facts};
use crate::checks::{Fault, Findings, Visits};
use crate::error::Error;
use crate::model::{Motion, Move, Origin, Problem};
use crate::support::Feature;

#[derive(Debug)]
pub(crate) struct GivenEdges;

impl Constraint for GivenEdges {
    fn notation(&self) -> Notation {
        Notation { predicate: "givenedge", key: "given_edges", form: Form::Moves, usage: "givenedge(X1,Y1,X2,Y2)" }
    }

    fn state(&self, draft: &mut Problem, terms: Terms<'_>, _: Origin) -> Result<(), Error> {
        draft.given_edges.push(terms.step().undirected());
        Ok(())
    }

    fn settle(&self, draft: &mut Problem, _: &mut Vec<String>) -> Result<(), Error> {
        draft.given_edges.sort_unstable();
        draft.given_edges.dedup();
        Ok(())
    }

    fn facts<'a>(&self, problem: &'a Problem) -> Facts<'a> {
        facts(problem.given_edges())
    }

    fn check(&self, visits: &Visits<'_>, findings: &mut Findings) {
        let problem = visits.problem;
        for edge in problem.given_edges().filter(|&edge| !visits.makes(edge) && !visits.makes(edge.reversed())) {
            let fault =
                |leap: String| Fault::new(format!("the given edge {leap} is made in neither direction")).along([edge]);
            findings.add(|naming| fault(naming.leap(problem, edge)));
        }
    }

    fn feature(&self, problem: &Problem) -> Option<Feature> {
        (!problem.given_edges.is_empty()).then_some(Feature::GivenEdges)
    }

    fn is_kept_by(&self, problem: &Problem, motion: &Motion) -> bool {
        let is_given = |edge: Move| problem.given_edges.binary_search(&edge.undirected()).is_ok();
        problem.given_edges().all(|edge| is_given(motion.step(problem, edge)))
    }
}
