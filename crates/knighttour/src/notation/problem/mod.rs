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
#[cfg(feature = "draw")]
mod picture;
mod postponed;
mod predicates;
mod rules;
mod settle;
mod statements;
mod terms;
mod vertices;

use std::fmt;

pub use builder::ProblemBuilder;

use super::{Format, Source};
use crate::error::Error;
use crate::model::{Leaper, Movement, Problem, Surface};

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

    /// The notation that answers it in kind: a grid if it was read from a grid of clues, and otherwise facts.
    pub fn usual_format(&self) -> Format {
        if self.sources.has_grid { Format::Grid } else { Format::Asp }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            board,
            movement,
            holes,
            given,
            forbidden,
            open,
            start,
            end,
            clues,
            symmetry,
            sources: _,
            spelling: _,
        } = self;
        let Movement { leapers, surface, layers, extra, against: _ } = movement;
        match (*layers, movement.height(*board), board.columns) {
            (1, rows, columns) if rows == columns => writeln!(out, "size({rows}).")?,
            (1, rows, columns) => writeln!(out, "size({rows},{columns}).")?,
            (layers, rows, columns) => writeln!(out, "size({layers},{rows},{columns}).")?,
        }
        if *surface != Surface::Plane {
            writeln!(out, "surface({surface}).")?;
        }
        if *leapers != [Leaper::KNIGHT] {
            leapers.iter().map(|leaper| leaper.lengths()).try_for_each(|(a, b)| writeln!(out, "leaper({a},{b})."))?;
        }
        symmetry.iter().try_for_each(|symmetry| writeln!(out, "symmetry({}).", symmetry.term()))?;
        out.write_str(if *open { "open.\n" } else { "" })?;
        start.iter().try_for_each(|start| writeln!(out, "start{start}."))?;
        end.iter().try_for_each(|end| writeln!(out, "end{end}."))?;
        holes.iter().try_for_each(|hole| writeln!(out, "forbidden{hole}."))?;
        extra.iter().try_for_each(|step| writeln!(out, "{}.", step.fact("extramove")))?;
        forbidden.iter().try_for_each(|step| writeln!(out, "{}.", step.fact("forbiddenmove")))?;
        given.iter().try_for_each(|given| writeln!(out, "{}.", given.step.fact("givenmove")))?;
        clues.iter().try_for_each(|clue| writeln!(out, "{}.", clue.fact()))
    }
}
