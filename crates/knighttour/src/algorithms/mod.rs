//! Textbook algorithms and data structures. They know nothing of knights, boards or tours.

pub(crate) mod adjacency;
pub(crate) mod bfs_forest;
pub(crate) mod biconnected;
pub(crate) mod bits;
pub(crate) mod cdcl;
pub(crate) mod edge_cuts;
pub(crate) mod elimination;
pub(crate) mod path_ends;
pub(crate) mod portable_math;
pub(crate) mod separator;
#[cfg(feature = "draw")]
pub(crate) mod stress;
pub(crate) mod strong_components;
#[cfg(test)]
mod tests;
pub(crate) mod union_find;
