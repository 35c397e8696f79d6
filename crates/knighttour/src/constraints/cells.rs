//! The shape of the cells.

use super::constraint::{Constraint, Facts, Form, Notation, Terms, facts};
use crate::checks::{Findings, Visits};
use crate::error::{Error, two};
use crate::model::{Cells, Geometry, Motion, Origin, Problem, Surface};
use crate::support::Feature;

#[derive(Debug)]
pub(crate) struct CellShape;

impl Constraint for CellShape {
    fn notation(&self) -> Notation {
        Notation { predicate: "cells", key: "cells", form: Form::Word, usage: "cells(hex) or cells(square)" }
    }

    fn state(&self, draft: &mut Problem, terms: Terms<'_>, _: Origin) -> Result<(), Error> {
        let cells: Cells = terms.word.parse()?;
        if let Some(earlier) = draft.sources.cells.replace(cells).filter(|&earlier| earlier != cells) {
            return Err(two("shape of cells", earlier, cells));
        } else if let Geometry::Grid(grid) = &mut draft.geometry {
            grid.cells = cells;
        }
        Ok(())
    }

    fn settle(&self, draft: &mut Problem, _: &mut Vec<String>) -> Result<(), Error> {
        let other = match () {
            () if draft.sources.cells != Some(Cells::Hex) => return Ok(()),
            () if draft.is_graph() => Feature::Graph,
            () if draft.layers() > 1 => Feature::Layers,
            () if draft.surface() != Surface::Plane => Feature::Surface,
            () if draft.symmetry.is_some() => Feature::Symmetry,
            () => return Ok(()),
        };
        Err(Error::input(format!("hexagonal cells cannot go with {}", other.noun())).help("leave out one of the two"))
    }

    fn facts<'a>(&self, problem: &'a Problem) -> Facts<'a> {
        facts(problem.is_hexagonal().then(|| problem.cells().name()))
    }

    /// No route can break it. It only says which moves are legal.
    fn check(&self, _: &Visits<'_>, _: &mut Findings) {}

    fn feature(&self, problem: &Problem) -> Option<Feature> {
        problem.is_hexagonal().then_some(Feature::Hexagons)
    }

    fn is_kept_by(&self, _: &Problem, _: &Motion) -> bool {
        true
    }
}
