//! The search for the best tour, and the bounds on it.
//!
//! The `web` is the graph, and a `weave` a choice of its edges. The `worm` changes a weave by its `energy`, `anneal`
//! cools one `window` of it, and the `census` judges the result. For turns and crossings a `contest` has many a `run`,
//! most with a `guide`, and `dual` and `limits` give the bounds. For squares, `longest` takes each of the `regions` that
//! the `needs` of the facts leave. It goes from a `matching` to a `cover`, which `join` and `polish` make one cycle of,
//! and leaves proof to that matching and to `exhaust`.

mod anneal;
mod census;
mod contest;
mod cover;
mod dual;
mod energy;
mod exhaust;
mod guide;
mod join;
mod limits;
mod longest;
mod matching;
mod needs;
mod polish;
mod regions;
mod run;
#[cfg(test)]
mod tests;
mod weave;
mod web;
mod window;
mod worm;

pub(crate) use contest::{Contest, bound_by_border};
pub(crate) use longest::Longest;

/// The rounds that make up the fixed effort. Later ones can build on the best of the earlier.
pub(crate) const FIXED_ROUNDS: u32 = 3;
/// After the fixed effort each round is twice as long as the last, so many times.
const MOST_DOUBLINGS: u32 = 8;
