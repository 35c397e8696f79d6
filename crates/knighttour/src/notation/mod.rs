//! Problems and tours as text: a file for each way of writing them.

mod graph;
mod problem;
mod sink;
mod source;
mod tour;

pub use graph::GraphFormat;
pub use problem::ProblemBuilder;
pub use source::Source;
pub use tour::{Format, verify_each, verify_text};
pub(crate) use tour::{write_outcome, write_walk};

/// The version of the JSON that is written, for tours and for graphs.
const JSON_VERSION: u32 = 1;
