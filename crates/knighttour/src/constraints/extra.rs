//! Extra moves: moves that the tour may make, in one direction, although they are no leaps.

use super::constraint::{Constraint, Facts, Form, Notation, Terms, check_on_board, facts};
use crate::checks::{Findings, Visits, is_leap};
use crate::error::Error;
use crate::model::{ListedMoves, Motion, Origin, Problem};
use crate::support::Feature;

#[derive(Debug)]
pub(crate) struct ExtraMoves;

impl Constraint for ExtraMoves {
    fn notation(&self) -> Notation {
        Notation { predicate: "extramove", key: "extra", form: Form::Moves, usage: "extramove(X1,Y1,X2,Y2)" }
    }

    fn state(&self, draft: &mut Problem, terms: Terms<'_>, _: Origin) -> Result<(), Error> {
        draft.extra.moves.push(terms.step());
        Ok(())
    }

    fn settle(&self, draft: &mut Problem, warnings: &mut Vec<String>) -> Result<(), Error> {
        draft.extra_moves().try_for_each(|step| check_on_board(draft, "extra move", &[step.from, step.to]))?;
        let mut moves = std::mem::take(&mut draft.extra.moves);
        if let Some(step) = moves.iter().find(|step| step.from == step.to) {
            let square = draft.spelling.as_typed(step.from);
            warnings.push(format!("the move from {square} to itself is ignored, as no tour could make it"));
        }
        moves
            .retain(|&step| step.from != step.to && !draft.grid().is_some_and(|grid| is_leap(grid, draft.board, step)));
        draft.extra = ListedMoves::new(moves);
        Ok(())
    }

    fn facts<'a>(&self, problem: &'a Problem) -> Facts<'a> {
        facts(problem.extra_moves())
    }

    /// No route can break it. It only adds to the moves that are legal.
    fn check(&self, _: &Visits<'_>, _: &mut Findings) {}

    fn feature(&self, problem: &Problem) -> Option<Feature> {
        (!problem.extra.is_empty() && !problem.is_graph()).then_some(Feature::ExtraMoves)
    }

    /// `motions` compares the moves that are left, of whatever kind.
    fn is_kept_by(&self, _: &Problem, _: &Motion) -> bool {
        true
    }
}
