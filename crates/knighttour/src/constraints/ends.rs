//! The ends of a tour: whether it must close, and where it starts and ends.

use super::constraint::{Constraint, Facts, Form, Notation, Terms, facts};
use crate::checks::{Fault, Findings, Order, Visits, is_legal};
use crate::error::{Error, two};
use crate::model::{Motion, Origin, Problem, Square};
use crate::support::Feature;

#[derive(Debug)]
pub(crate) struct Open;

impl Constraint for Open {
    fn notation(&self) -> Notation {
        Notation { predicate: "open", key: "open", form: Form::Flag, usage: "open" }
    }

    fn state(&self, draft: &mut Problem, _: Terms<'_>, _: Origin) -> Result<(), Error> {
        draft.open = true;
        Ok(())
    }

    fn settle(&self, draft: &mut Problem, _: &mut Vec<String>) -> Result<(), Error> {
        draft.open |= draft.end.is_some();
        if draft.open && draft.sources.says_closed {
            return Err(Error::input("the tour is said to be closed, and also to be open or to have an end")
                .help("keep one; to say which square a closed tour visits last, give it a clue"));
        }
        Ok(())
    }

    fn facts<'a>(&self, problem: &'a Problem) -> Facts<'a> {
        facts(problem.open.then_some(()))
    }

    /// A walk that claims to be closed must be so even if it need not.
    fn check(&self, visits: &Visits<'_>, findings: &mut Findings) {
        let problem = visits.problem;
        if let Order::Walk { back, closed: true, .. } = visits.order
            && !is_legal(problem, back)
        {
            findings.add(|naming| {
                let (leap, legal) = (naming.leap(problem, back), problem.kind_of_move());
                Fault::new(format!("the tour does not close: {leap} is not {legal}")).along([back])
            });
        }
    }

    fn feature(&self, problem: &Problem) -> Option<Feature> {
        problem.open.then_some(Feature::Open)
    }

    fn is_kept_by(&self, _: &Problem, _: &Motion) -> bool {
        true
    }
}

/// The square that a tour visits first or last. On a closed tour without clues or sums the first only says where to list it from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum End {
    First,
    Last,
}

impl End {
    fn of(self, problem: &Problem) -> Option<Square> {
        if self == Self::First { problem.start } else { problem.end }
    }

    /// The square, if it rules out some tours of the board.
    fn binding(self, problem: &Problem) -> Option<Square> {
        self.of(problem).filter(|&square| problem.open || problem.is_numbered() || !problem.has_square(square))
    }
}

impl Constraint for End {
    fn notation(&self) -> Notation {
        let (predicate, usage) = if *self == Self::First { ("start", "start(X,Y)") } else { ("end", "end(X,Y)") };
        Notation { predicate, key: predicate, form: Form::OneSquare, usage }
    }

    fn state(&self, draft: &mut Problem, terms: Terms<'_>, _: Origin) -> Result<(), Error> {
        let slot = if *self == Self::First { &mut draft.start } else { &mut draft.end };
        let both = [*slot.get_or_insert(terms.square()), terms.square()];
        let [earlier, later] = both.map(|square| draft.spelling.as_typed(square));
        if both[0] == both[1] { Ok(()) } else { Err(two(self.notation().key, earlier, later)) }
    }

    fn facts<'a>(&self, problem: &'a Problem) -> Facts<'a> {
        facts(self.of(problem))
    }

    fn check(&self, visits: &Visits<'_>, findings: &mut Findings) {
        let problem = visits.problem;
        let (Some(wanted), Order::Walk { back, .. }) = (self.binding(problem), visits.order) else { return };
        let found = if *self == Self::First { back.to } else { back.from };
        if wanted != found {
            findings.add(|naming| {
                let (role, [due, name]) =
                    (self.notation().key, [naming.stated(problem, wanted), naming.square(problem, found)]);
                Fault::new(format!("the tour should {role} on {due}, but does so on {name}")).at([wanted, found])
            });
        }
    }

    fn feature(&self, problem: &Problem) -> Option<Feature> {
        self.binding(problem).map(|_| Feature::FixedEnd)
    }

    fn is_kept_by(&self, problem: &Problem, motion: &Motion) -> bool {
        let image = if motion.reverses == (*self == Self::First) { Self::Last } else { Self::First };
        self.binding(problem).map(|square| motion.square(problem, square)) == image.binding(problem)
    }
}
