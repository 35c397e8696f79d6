//! Problems and tours as text: a file for each way of writing them.

mod cells;
mod cnf;
mod graph;
mod names;
mod problem;
mod puzzle;
mod record;
mod sink;
mod source;
mod tour;
mod tsplib;

pub use graph::GraphFormat;
pub(crate) use problem::graph::graph6;
pub use problem::inputs::Input;
pub(crate) use problem::inputs::{Batch, Batches, Part};
pub use problem::{InputKind, ProblemBuilder, Spec, Term};
pub use puzzle::PuzzleFormat;
pub(crate) use sink::csv_cell;
pub use source::Source;
pub use tour::{Format, verify_each, verify_text};
pub(crate) use tour::{write_outcome, write_walk};

/// The latest versions of the JSON formats.
const JSON_TOUR_VERSION: u32 = 1;
const JSON_GRAPH_VERSION: u32 = 5;
