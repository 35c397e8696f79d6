//! Problems as facts, masks and JSON, merged with what the caller adds.

mod builder;
mod facts;
mod json;
pub(super) mod lexer;
mod mask;
mod postponed;
mod predicates;
mod rules;
mod terms;

use std::fmt;

pub use builder::ProblemBuilder;

use super::Source;
use crate::error::Error;
use crate::model::{Leaper, Problem};

impl Problem {
    /// Reads facts, a mask, or the JSON of a move graph. A [`ProblemBuilder`] also gives the warnings.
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
        match (self.rows(), self.columns()) {
            (rows, columns) if rows == columns => writeln!(out, "size({rows}).")?,
            (rows, columns) => writeln!(out, "size({rows},{columns}).")?,
        }
        if self.leaper != Leaper::KNIGHT {
            writeln!(out, "leaper({},{}).", self.leaper.lengths().0, self.leaper.lengths().1)?;
        }
        out.write_str(if self.open { "open.\n" } else { "" })?;
        self.start.iter().try_for_each(|start| writeln!(out, "start{start}."))?;
        self.end.iter().try_for_each(|end| writeln!(out, "end{end}."))?;
        self.holes().try_for_each(|hole| writeln!(out, "forbidden{hole}."))?;
        self.forbidden_moves().try_for_each(|step| writeln!(out, "{}.", step.fact("forbiddenmove")))?;
        self.given_moves().try_for_each(|step| writeln!(out, "{}.", step.fact("givenmove")))
    }
}
