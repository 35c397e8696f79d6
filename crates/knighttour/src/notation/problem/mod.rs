//! Problems as facts, masks, pictures, JSON and graphs, merged with what the caller adds.

mod builder;
mod facts;
pub(super) mod graph;
mod grid;
pub(crate) mod inputs;
mod json;
mod kind;
pub(super) mod lexer;
mod mask;
mod misfits;
mod pending;
mod picture;
mod postponed;
mod predicates;
mod record;
mod rules;
mod spec;
mod statements;
pub(super) mod terms;

use std::fmt;

pub use builder::ProblemBuilder;
pub use kind::InputKind;
pub use pending::Term;
pub use spec::Spec;

use super::Source;
use crate::constraints::{CONSTRAINTS, Form, Notation};
use crate::error::Error;
use crate::model::{Leaper, Problem, Surface};

impl Problem {
    fn write_graph_facts(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for vertex in self.board.squares() {
            writeln!(out, "node({}).", self.spelling.term(vertex))?;
        }
        for step in self.extra_moves() {
            match self.extra.runs_against(step.reversed()) {
                true => writeln!(out, "{}.", self.spelling.move_fact("arc", step))?,
                false if step.from < step.to => writeln!(out, "{}.", self.spelling.move_fact("edge", step))?,
                false => {}
            }
        }
        Ok(())
    }

    /// Reads facts, a mask, a grid of clues, or a graph. A [`ProblemBuilder`] also gives the warnings.
    ///
    /// ```
    /// let problem = knighttour::Problem::parse("size(9). forbidden(1..9,9). forbidden(9,1..9).")?;
    /// assert_eq!(problem.holes().len(), 17);
    /// # Ok::<(), knighttour::Error>(())
    /// ```
    pub fn parse(text: impl Into<Vec<u8>>) -> Result<Self, Error> {
        ProblemBuilder::new().read(&Source::new("<input>", text))?.build()
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.layers(), self.height(), self.columns()) {
            _ if self.is_graph() => self.write_graph_facts(out)?,
            (1, rows, columns) if rows == columns => writeln!(out, "size({rows}).")?,
            (1, rows, columns) => writeln!(out, "size({rows},{columns}).")?,
            (layers, rows, columns) => writeln!(out, "size({layers},{rows},{columns}).")?,
        }
        if self.surface() != Surface::Plane {
            writeln!(out, "surface({}).", self.surface())?;
        }
        if self.leapers().ne([Leaper::KNIGHT]) {
            for (a, b) in self.leapers().map(Leaper::lengths) {
                writeln!(out, "leaper({a},{b}).")?;
            }
        }
        // A graph's extra moves are its edges.
        for constraint in CONSTRAINTS.iter().filter(|each| !self.is_graph() || each.notation().key != "extra") {
            let Notation { predicate, form, .. } = constraint.notation();
            for terms in constraint.facts(self) {
                match form {
                    Form::Flag => writeln!(out, "{predicate}."),
                    // A name in a fact can hold no hyphen.
                    Form::Word => writeln!(out, "{predicate}({}).", terms.word.replace('-', "_")),
                    Form::OneSquare | Form::Squares => {
                        writeln!(out, "{predicate}({}).", self.spelling.term(terms.square()))
                    }
                    Form::Moves => writeln!(out, "{}.", self.spelling.move_fact(predicate, terms.step())),
                    Form::NumberedSquares | Form::OrderedSquares => {
                        writeln!(out, "{predicate}({},{}).", self.spelling.term(terms.square()), terms.number)
                    }
                }?;
            }
        }
        out.write_str(if self.kind.is_some() && !self.open { "closed.\n" } else { "" })
    }
}
