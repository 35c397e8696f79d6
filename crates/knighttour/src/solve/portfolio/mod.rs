//! Running several engines in turns, once the quick ones have failed.

pub(crate) mod decomposers;
pub(crate) mod finders;
pub(crate) mod provers;
pub(crate) mod schedule;
