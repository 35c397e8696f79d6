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
            for (a, b) in leapers.iter().map(|leaper| leaper.lengths()) {
                writeln!(out, "leaper({a},{b}).")?;
            }
        }
        if let Some(symmetry) = symmetry {
            writeln!(out, "symmetry({}).", symmetry.term())?;
        }
        out.write_str(if *open { "open.\n" } else { "" })?;
        if let Some(start) = start {
            writeln!(out, "start{start}.")?;
        }
        if let Some(end) = end {
            writeln!(out, "end{end}.")?;
        }
        for hole in holes {
            writeln!(out, "forbidden{hole}.")?;
        }
        for step in extra {
            writeln!(out, "{}.", step.fact("extramove"))?;
        }
        for step in forbidden {
            writeln!(out, "{}.", step.fact("forbiddenmove"))?;
        }
        for given in given {
            writeln!(out, "{}.", given.step.fact("givenmove"))?;
        }
        clues.iter().try_for_each(|clue| writeln!(out, "{}.", clue.fact()))
    }
}
