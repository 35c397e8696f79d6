//! Magic and semi-magic tours: the steps have equal sums along the lines of the board.

use super::constraint::{Constraint, Facts, Form, Notation, Terms, facts};
use crate::checks::{Fault, Findings, Visits};
use crate::error::Error;
use crate::model::{Magic, Motion, Origin, Problem, Square};
use crate::support::Feature;

impl Constraint for Magic {
    fn notation(&self) -> Notation {
        let (predicate, key) = if *self == Self::Semi { ("semimagic", "semi_magic") } else { ("magic", "magic") };
        Notation { predicate, key, form: Form::Flag, usage: predicate }
    }

    fn state(&self, draft: &mut Problem, _: Terms<'_>, _: Origin) -> Result<(), Error> {
        draft.magic = draft.magic.max(Some(*self));
        Ok(())
    }

    fn settle(&self, draft: &mut Problem, _: &mut Vec<String>) -> Result<(), Error> {
        if draft.magic == Some(*self) && !draft.has_sums() {
            let (adjective, place) = (self.adjective(), draft.place());
            return Err(Error::input(format!(
                "a {adjective} tour has equal sums in its rows and columns, which {place} does not have"
            )));
        }
        Ok(())
    }

    fn facts<'a>(&self, problem: &'a Problem) -> Facts<'a> {
        facts((problem.magic == Some(*self)).then_some(()))
    }

    fn check(&self, visits: &Visits<'_>, findings: &mut Findings) {
        let problem = visits.problem;
        let Some(walk) = (problem.magic == Some(*self)).then(|| visits.walk(findings)).flatten() else { return };
        let sums = walk.sums();
        let mut report = |line: &str, sum: u64, due: String, is_on: &dyn Fn(Square) -> bool| {
            let fault = Fault::new(format!("the tour is not {}: {line} adds up to {sum}, and {due}", self.adjective()));
            findings.add(|_| fault.at(problem.board.squares().filter(|&square| is_on(square))));
        };
        for (axis, (name, lines)) in [("row", sums.rows()), ("column", sums.columns())].into_iter().enumerate() {
            if let Some((number, &sum)) = (1..).zip(lines).find(|line| *line.1 != lines[0]) {
                let is_on = |square: Square| [1, number].contains(&[square.row, square.column][axis]);
                report(&format!("{name} {number}"), sum, format!("{name} 1 to {}", lines[0]), &is_on);
            }
        }
        match sums.diagonals() {
            _ if *self == Self::Semi || !sums.is_semi_magic() => {}
            None => findings.add(|_| Fault::new("the tour is not magic: only a square board has diagonals".into())),
            Some(both) => {
                for (way, name) in
                    ["left", "right"].into_iter().enumerate().filter(|each| both[each.0] != sums.rows()[0])
                {
                    let is_on = |at: Square| at.row == [at.column, problem.columns() as i32 + 1 - at.column][way];
                    let due = format!("each row to {}", sums.rows()[0]);
                    report(&format!("the diagonal from the top {name}"), both[way], due, &is_on);
                }
            }
        }
    }

    fn feature(&self, problem: &Problem) -> Option<Feature> {
        (problem.magic == Some(*self)).then_some(Feature::Magic)
    }

    /// To number a tour backwards keeps the sums equal only if the lines have equally many squares.
    fn is_kept_by(&self, problem: &Problem, motion: &Motion) -> bool {
        let has_equal = |lines: u32, line: fn(Square) -> i32| {
            let mut holes = vec![0; lines as usize];
            problem.holes().for_each(|hole| holes[line(hole) as usize - 1] += 1);
            holes.iter().all(|&count| count == holes[0]).then_some(holes[0])
        };
        let on_diagonal = |way: usize| {
            problem.holes().filter(|at| at.row == [at.column, problem.columns() as i32 + 1 - at.column][way]).count()
        };
        problem.magic != Some(*self)
            || !motion.reverses
            || has_equal(problem.rows(), Square::row)
                .zip(has_equal(problem.columns(), Square::column))
                .is_some_and(|(holes, _)| *self == Self::Semi || [0, 1].map(on_diagonal) == [holes; 2])
    }
}
