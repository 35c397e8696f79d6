//! The facts that a problem may state beside its geometry, a module for each kind.
//!
//! The readers, the writers, the verifier and the choice of engine all go through [`CONSTRAINTS`], and know no kind by
//! name. `docs/architecture.md` has the recipe for adding one.

mod cells;
mod clues;
mod constraint;
mod ends;
mod extra;
mod forbidden;
mod given;
mod given_edges;
mod holes;
mod kind;
mod magic;
mod symmetry;
mod uncrossed;
mod waypoints;

pub(crate) use cells::CellShape;
pub(crate) use clues::{Clues, MOST_SQUARES_WITH_CLUES, too_large_for_clues};
pub(crate) use constraint::{Constraint, Form, Notation, Terms};
pub(crate) use ends::{End, Open};
pub(crate) use extra::ExtraMoves;
pub(crate) use forbidden::{ForbiddenEdges, ForbiddenMoves};
pub(crate) use given::GivenMoves;
pub(crate) use given_edges::GivenEdges;
pub(crate) use holes::Holes;
pub(crate) use kind::Kind;
pub(crate) use symmetry::Symmetric;
use uncrossed::Uncrossed;
pub(crate) use waypoints::Waypoints;

use crate::error::Error;
use crate::model::{Geometry, Leaper, Magic, Problem, Surface};
use crate::support::{Engine, Feature, Job};

/// They are settled and written in this order. Links and work folders are known by their facts, so a new one goes last.
pub(crate) const CONSTRAINTS: &[&dyn Constraint] = &[
    &Symmetric,
    &Open,
    &End::First,
    &End::Last,
    &Holes,
    &ExtraMoves,
    &ForbiddenMoves,
    &GivenMoves,
    &Clues,
    &GivenEdges,
    &ForbiddenEdges,
    &Waypoints,
    &Uncrossed,
    &Magic::Semi,
    &Magic::Full,
    &CellShape,
    &Kind,
];

pub(crate) fn with_key(key: &str) -> Option<&'static dyn Constraint> {
    CONSTRAINTS.iter().copied().find(|constraint| constraint.notation().key == key)
}

impl Problem {
    /// Whether this asks for any knight's tour of a whole rectangle, which [`construct`](crate::construct()) answers
    /// without search.
    pub fn is_plain(&self) -> bool {
        self.suits(Engine::Blocks)
    }

    pub(crate) fn features(&self) -> Vec<Feature> {
        let of_geometry = match &self.geometry {
            Geometry::Graph(_) => vec![Some(Feature::Graph)],
            Geometry::Grid(grid) => vec![
                (grid.surface != Surface::Plane).then_some(Feature::Surface),
                (grid.layers > 1).then_some(Feature::Layers),
                (grid.leapers != [Leaper::KNIGHT]).then_some(Feature::OtherPiece),
            ],
        };
        of_geometry.into_iter().chain(CONSTRAINTS.iter().map(|constraint| constraint.feature(self))).flatten().collect()
    }

    pub(crate) fn suits(&self, engine: Engine) -> bool {
        engine.lacks(&self.features()).is_none()
    }

    /// The engine that is to do a job, or else the job's refusal.
    pub(crate) fn engine_for(&self, job: Job) -> Result<Engine, Error> {
        job.engine(&self.features())
    }
}
