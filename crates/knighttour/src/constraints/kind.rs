//! The kind of a puzzle: a short way to state its piece and that it is open; and for a Zip, its ends.

use super::constraint::{Constraint, Facts, Form, Notation, Terms, facts};
use crate::checks::{Findings, Visits};
use crate::error::{Error, set_once};
use crate::model::{Leaper, Motion, Move, Origin, Problem, PuzzleKind, Surface};
use crate::support::Feature;

#[derive(Debug)]
pub(crate) struct Kind;

impl Constraint for Kind {
    fn notation(&self) -> Notation {
        let usage = "puzzle(hidato), or the same with knight, numbrix or zip";
        Notation { predicate: "puzzle", key: "kind", form: Form::Word, usage }
    }

    fn state(&self, draft: &mut Problem, terms: Terms<'_>, _: Origin) -> Result<(), Error> {
        set_once(&mut draft.kind, terms.word.parse()?, "puzzle")
    }

    fn settle(&self, draft: &mut Problem, _: &mut Vec<String>) -> Result<(), Error> {
        let Some(kind) = draft.kind else { return Ok(()) };
        if draft.is_graph() {
            return Err(Error::input(format!("a graph has its own moves, so it cannot be of the kind {kind}")));
        } else if draft.leapers().ne(kind.leapers(draft.cells()).iter().copied()) {
            let piece = Leaper::name_of(&draft.leapers().collect::<Vec<_>>());
            return Err(Error::input(format!("the kind {kind} has its own moves, which are not those of the {piece}"))
                .help("keep the kind or the piece"));
        }
        draft.open |= !draft.sources.says_closed;
        draft.kind = Some(kind).filter(|&kind| kind != PuzzleKind::Knight);
        if kind == PuzzleKind::Zip { settle_zip(draft) } else { Ok(()) }
    }

    fn facts<'a>(&self, problem: &'a Problem) -> Facts<'a> {
        facts(problem.kind.map(PuzzleKind::name))
    }

    fn check(&self, _: &Visits<'_>, _: &mut Findings) {}

    fn feature(&self, _: &Problem) -> Option<Feature> {
        None
    }

    fn is_kept_by(&self, _: &Problem, _: &Motion) -> bool {
        true
    }
}

/// Without any number it is a board to make one on.
fn settle_zip(draft: &mut Problem) -> Result<(), Error> {
    let rule = "a Zip runs from 1 to its highest number";
    if !draft.open {
        return Err(Error::input(format!("{rule}, so it cannot be closed")));
    } else if let Some((&(square, number), due)) = draft.waypoints.iter().zip(1..).find(|(each, due)| each.1 != *due) {
        let name = draft.spelling.as_typed(square);
        return Err(Error::input(format!("{rule}, but this one has {number} on {name} and no {due}"))
            .help("if the numbers are steps, the kind is numbrix"));
    } else if draft.waypoints.len() == 1 && draft.square_count() > 1 {
        return Err(Error::input(format!("{rule}, so it needs at least two")));
    }
    let outermost = [draft.waypoints().next(), draft.waypoints().next_back()];
    for (end, due) in [&mut draft.start, &mut draft.end].into_iter().zip(outermost) {
        if let Some(stated) = end.filter(|_| due.is_some() && *end != due) {
            return Err(Error::input(format!(
                "{rule}, so it cannot have an end on {}",
                draft.spelling.as_typed(stated)
            )));
        }
        *end = end.or(due);
    }
    Ok(())
}

impl Problem {
    /// The sides between two cells of a puzzle that its path may not cross, each from the earlier cell. They are those of
    /// its forbidden edges that a picture can show so.
    pub fn walls(&self) -> Vec<Move> {
        let has_sides = self.leapers().eq([Leaper::WAZIR]) && self.surface() == Surface::Plane && self.layers() == 1;
        let is_wall = |step: &Move| {
            step.from < step.to && self.forbids(step.reversed()) && self.landings(step.from).any(|to| to == step.to)
        };
        self.forbidden_moves().filter(|_| has_sides && self.kind.is_some()).filter(is_wall).collect()
    }
}
