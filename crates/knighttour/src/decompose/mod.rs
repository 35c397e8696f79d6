//! Hamiltonian cycles of graphs that come apart: at the bags of a tree decomposition, or at a few small cuts.
//!
//! | File | Job |
//! |---|---|
//! | `tables`, `semiring` | Dynamic programming over a tree decomposition, which finds a cycle, counts them, or finds the longest |
//! | `narrow` | The choice of that decomposition |
//! | `kernel` | A graph that shrinks by reductions, and the way back from its cycle |
//! | `split`, `gadgets` | Finding the pieces that can be replaced: sides of small cuts, and small sets |
//! | `search`, `kernel_search` | CDCL, for what is left |
//! | `reduce` | The order in which a kernel is reduced and searched |

mod gadgets;
mod kernel;
mod kernel_search;
mod multigraph;
mod narrow;
mod reduce;
mod search;
mod semiring;
mod split;
mod tables;
#[cfg(test)]
mod tests;

pub(crate) use multigraph::{Edge, Link, Multigraph};
pub(crate) use narrow::{MostVertices, NarrowCount, NarrowLongest, NarrowSearch, narrowest};
pub(crate) use reduce::ReducedSearch;
pub(crate) use search::Search;
