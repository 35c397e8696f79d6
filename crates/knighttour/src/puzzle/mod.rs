//! Puzzles: the rules by which a person solves one, hints, scores, and making one of a grade from a well-mixed tour.
//!
//! The rules of `rules` find numbers. Those of `zip` find links between cells, as a Zip's numbers are no steps.

mod dig;
mod hint;
mod maker;
mod mistake;
mod next;
mod options;
mod pattern;
mod pencil;
mod rules;
mod score;
mod sentences;
mod text;
mod zip;

pub(crate) use hint::check_can_be_hinted;
pub use hint::{Hint, hint};
pub(crate) use maker::Maker;
pub use mistake::Mistake;
pub use next::NextNumber;
pub use options::PuzzleOptions;
pub(crate) use text::{no_room_for, parts};
pub(crate) use zip::solved_by_rules;
