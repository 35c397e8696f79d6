//! Finding a cycle cover, also called a 2-factor: a set of edges in which every node has as many as it needs.
//!
//! Every tour is one, and unlike a tour it can be found in polynomial time, as a bipartite b-matching. `push_relabel` is
//! the way in. It starts from a `tiling` that `augment` completes, or on any other graph from a `greedy` cover. If there
//! is no cover, a `hall_set` says why.

pub(crate) mod augment;
pub(crate) mod cycle_cover;
pub(crate) mod greedy;
pub(crate) mod hall_set;
pub(crate) mod push_relabel;
pub(crate) mod tiling;
