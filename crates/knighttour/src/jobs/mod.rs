//! The jobs that take more than one engine. Engines do not import each other; they meet here.

mod advise;
mod alternatives;
mod best;
mod burnside;
mod classes;
mod count;
mod count_options;
mod counter;
#[cfg(feature = "draw")]
mod draw;
mod each;
mod estimate;
mod figures;
mod finder;
mod folder;
mod grade;
mod lengths;
mod list;
mod motions;
mod moves;
mod plot;
mod puzzle;
mod sample;
mod solve;
mod symmetric;

pub use advise::{Advice, Misstep, NextSquare, advise, next_squares};
pub use alternatives::alternatives;
pub use best::{Best, Measure, best, best_in_rounds};
pub use count::{Count, count};
pub use count_options::CountOptions;
#[cfg(feature = "draw")]
pub use draw::draw;
pub use each::{Reply, Row, count_each, solve_each};
pub use estimate::{Estimate, estimate};
pub use folder::{FolderCount, count_in_folder};
pub use grade::{Ambiguity, Grading, grade};
pub use lengths::{LengthCounts, count_lengths, count_sides};
pub use list::{Tours, list};
pub use moves::{MoveCounts, count_moves};
pub use plot::{Plot, plot};
pub use puzzle::puzzle;
pub use sample::{SampleOptions, Samples, sample};
pub use solve::{Solution, solve, solve_to_write};
pub use symmetric::construct_symmetric;
