//! Forbidden moves: moves that the tour may not make, in one direction or in both.

use super::constraint::{Constraint, Facts, Form, Notation, Terms, check_on_board, facts};
use crate::checks::{Fault, Findings, Order, Visits, is_legal};
use crate::error::Error;
use crate::model::{Motion, Move, Origin, Problem};
use crate::support::Feature;

#[derive(Debug)]
pub(crate) struct ForbiddenMoves;

impl Constraint for ForbiddenMoves {
    fn notation(&self) -> Notation {
        let usage = "forbiddenmove(X1,Y1,X2,Y2)";
        Notation { predicate: "forbiddenmove", key: "forbidden", form: Form::Moves, usage }
    }

    fn state(&self, draft: &mut Problem, terms: Terms<'_>, _: Origin) -> Result<(), Error> {
        draft.forbidden.push(terms.step());
        Ok(())
    }

    fn settle(&self, draft: &mut Problem, warnings: &mut Vec<String>) -> Result<(), Error> {
        draft.forbidden_moves().try_for_each(|step| check_on_board(draft, "forbidden move", &[step.from, step.to]))?;
        let is_possible = |step: &Move| step.from != step.to && is_legal(draft, *step);
        let (mut possible, impossible): (Vec<Move>, Vec<Move>) = draft.forbidden_moves().partition(is_possible);
        possible.sort_unstable();
        // A forbidden edge of a directed graph may have only one of its moves.
        if let Some(step) = impossible.iter().find(|step| possible.binary_search(&step.reversed()).is_err()) {
            let [from, to] = [step.from, step.to].map(|square| draft.spelling.as_typed(square));
            warnings.push(format!("forbidding {from} to {to} changes nothing, as it is not {}", draft.kind_of_move()));
        }
        possible.dedup();
        draft.forbidden = possible;
        Ok(())
    }

    fn facts<'a>(&self, problem: &'a Problem) -> Facts<'a> {
        facts(problem.forbidden_moves())
    }

    fn check(&self, visits: &Visits<'_>, findings: &mut Findings) {
        let problem = visits.problem;
        let closes = |step: Move| matches!(visits.order, Order::Walk { back, closed: true, .. } if back == step);
        let made = problem.forbidden_moves().filter(|&step| visits.makes(step) || closes(step));
        let mut made: Vec<(u32, Move)> = made.map(|step| (visits.step(step.from).unwrap_or(0), step)).collect();
        made.sort_unstable();
        for (number, step) in made {
            let fault = |leap: String| Fault::new(format!("{leap} is forbidden")).along([step]);
            findings.add(|naming| fault(naming.numbered_leap(problem, number, step)));
        }
    }

    fn feature(&self, problem: &Problem) -> Option<Feature> {
        (!problem.forbidden.is_empty()).then_some(Feature::ForbiddenMoves)
    }

    /// `motions` compares the moves that are left, of whatever kind.
    fn is_kept_by(&self, _: &Problem, _: &Motion) -> bool {
        true
    }
}

/// A short way to forbid a move and its reverse. The problem keeps those two, so all else is left to [`ForbiddenMoves`].
#[derive(Debug)]
pub(crate) struct ForbiddenEdges;

impl Constraint for ForbiddenEdges {
    fn notation(&self) -> Notation {
        let usage = "forbiddenedge(X1,Y1,X2,Y2)";
        Notation { predicate: "forbiddenedge", key: "forbidden_edges", form: Form::Moves, usage }
    }

    fn state(&self, draft: &mut Problem, terms: Terms<'_>, _: Origin) -> Result<(), Error> {
        draft.forbidden.extend([terms.step(), terms.step().reversed()]);
        Ok(())
    }

    fn facts<'a>(&self, _: &'a Problem) -> Facts<'a> {
        Box::new(std::iter::empty())
    }

    fn check(&self, _: &Visits<'_>, _: &mut Findings) {}

    fn feature(&self, _: &Problem) -> Option<Feature> {
        None
    }

    fn is_kept_by(&self, _: &Problem, _: &Motion) -> bool {
        true
    }
}
