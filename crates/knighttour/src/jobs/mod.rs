//! The jobs that take more than one engine. Engines do not import each other; they meet here.

mod advise;
mod count;
mod draw;
mod list;
mod solve;
mod symmetric;

pub use advise::{Advice, Misstep, NextSquare, advise};
pub(crate) use advise::{check_path, ways_on};
pub use count::{Count, CountOptions, count};
pub use draw::draw;
pub use list::{Tours, list};
pub use solve::{Solution, solve, solve_to_write};
pub use symmetric::construct_symmetric;
