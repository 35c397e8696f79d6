//! A symmetry: a turn or a reflection that leaves the tour's moves as they are, direction aside.

use super::constraint::{Constraint, Facts, Form, Notation, Terms, facts};
use crate::checks::{Fault, Findings, Visits};
use crate::error::{Error, set_once};
use crate::model::{Motion, Move, Origin, Problem, Symmetry, Tour};
use crate::support::Feature;

#[derive(Debug)]
pub(crate) struct Symmetric;

impl Constraint for Symmetric {
    fn notation(&self) -> Notation {
        let usage = "symmetry(half), or the same with quarter, left-right, top-bottom, diagonal or antidiagonal";
        Notation { predicate: "symmetry", key: "symmetry", form: Form::Word, usage }
    }

    fn state(&self, draft: &mut Problem, terms: Terms<'_>, _: Origin) -> Result<(), Error> {
        set_once(&mut draft.symmetry, terms.word.parse()?, "symmetry")
    }

    fn settle(&self, draft: &mut Problem, _: &mut Vec<String>) -> Result<(), Error> {
        if draft.symmetry.is_some() && draft.grid().is_none_or(|grid| grid.layers > 1) {
            let what = if draft.is_graph() { Feature::Graph } else { Feature::Layers }.noun();
            return Err(Error::input(format!("a symmetry turns or reflects one rectangle, so {what} takes none")));
        }
        Ok(())
    }

    fn facts<'a>(&self, problem: &'a Problem) -> Facts<'a> {
        facts(problem.symmetry.map(Symmetry::name))
    }

    /// It judges only a walk that visits each square once. A lone square counts as a move to itself.
    fn check(&self, visits: &Visits<'_>, findings: &mut Findings) {
        let (problem, board) = (visits.problem, visits.problem.board);
        let Some(symmetry) = problem.symmetry else { return };
        let Some(walk) = visits.walk(findings) else { return };
        for made in (Tour { closed: true, ..walk }).moves() {
            let image = Move::new(symmetry.image(board, made.from), symmetry.image(board, made.to));
            let is_kept = image == made || visits.makes(image) || visits.makes(image.reversed());
            if (visits.makes(made) || made.from == made.to) && !is_kept {
                findings.add(|naming| {
                    let place = match board.contains(image.from) && board.contains(image.to) {
                        true => format!("to {}, which is made in neither direction", naming.leap(problem, image)),
                        false => "off the board".into(),
                    };
                    Fault::new(format!("{} takes the move {} {place}", symmetry.noun(), naming.leap(problem, made)))
                        .along([made])
                });
            }
        }
    }

    fn feature(&self, problem: &Problem) -> Option<Feature> {
        problem.symmetry.map(|_| Feature::Symmetry)
    }

    /// A tour with some symmetry becomes one with the same, if the motion commutes with it or turns it round.
    fn is_kept_by(&self, problem: &Problem, motion: &Motion) -> bool {
        let own =
            problem.symmetry.and_then(|symmetry| Motion::of_symmetry(problem, &problem.presence(), symmetry).ok());
        let indices = || 0..motion.images.len() as u32;
        own.is_none_or(|own| {
            indices().all(|index| motion.of(own.of(index)) == own.of(motion.of(index)))
                || indices().all(|index| own.of(motion.of(own.of(index))) == motion.of(index))
        })
    }
}
