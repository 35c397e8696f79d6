//! Problems as facts, masks, pictures, JSON and graphs, merged with what the caller adds.

mod builder;
mod dimacs;
mod dot;
mod facts;
mod grid;
mod hcp;
mod json;
pub(super) mod lexer;
mod mask;
mod pending;
#[cfg(feature = "draw")]
mod picture;
mod postponed;
mod predicates;
mod rules;
mod spec;
mod statements;
mod terms;
mod vertices;

use std::fmt;

pub use builder::ProblemBuilder;
pub use pending::Term;
pub use spec::Spec;

use super::Source;
use crate::constraints::{CONSTRAINTS, Form, Notation};
use crate::error::Error;
use crate::model::{Leaper, Problem, Surface};

impl Problem {
    /// Reads facts, a mask, a grid of clues, or a graph in JSON, DIMACS or HCP. A [`ProblemBuilder`] also gives the warnings.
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
        for constraint in CONSTRAINTS {
            let Notation { predicate, form, .. } = constraint.notation();
            for terms in constraint.facts(self) {
                match form {
                    Form::Flag => writeln!(out, "{predicate}."),
                    // A name in a fact can hold no hyphen.
                    Form::Word => writeln!(out, "{predicate}({}).", terms.word.replace('-', "_")),
                    Form::OneSquare | Form::Squares => writeln!(out, "{predicate}{}.", terms.square()),
                    Form::Moves => writeln!(out, "{}.", terms.step().fact(predicate)),
                    Form::NumberedSquares => {
                        writeln!(out, "{predicate}({},{},{}).", terms.square().row, terms.square().column, terms.number)
                    }
                }?;
            }
        }
        Ok(())
    }
}
