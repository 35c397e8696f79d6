//! Zip: a path through every cell that meets some numbers in their order.
//!
//! A person solves one by deciding for each two neighbours whether the path *links* them. Each rule still applies when more
//! is decided, so the grade does not depend on the order in which they are tried.

mod dig;
mod hint;
mod links;
mod regions;
mod rules;

pub(super) use dig::Digger;
pub(super) use hint::next_step;
pub(super) use rules::effort;
pub(crate) use rules::solved_by_rules;
