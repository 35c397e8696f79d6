//! The search for the best tour, and the bounds on it.
//!
//! The `web` is the graph, and a `weave` a choice of its edges. The `worm` changes a weave, `anneal` cools one `window`
//! of it, and the `census` judges the result. For turns and crossings a `contest` has many a `run`, and `dual` and
//! `limits` give the bounds. For squares, `longest` takes each of the `regions` in which a cycle can lie, sets out from
//! a `cover` by cycles, and leaves proof to the `matching` and to `exhaust`.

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
