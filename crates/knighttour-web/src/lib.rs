//! The page's engine: the library's jobs on plain values, which a worker calls by name. The face is in `web/src`, and
//! gets its types from here.
//!
//! A square is its index from 0, row by row. Only a [`problem::Problem`] has rows and columns, as its facts may lie off the board.

mod arrays;
mod best;
mod check;
mod count;
mod explore;
mod failure;
mod learn;
mod link;
mod marks;
mod picture;
mod play;
mod problem;
mod save;
mod worker;
