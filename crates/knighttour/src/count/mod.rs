//! Going through all tours: one by one by search, or all at once by a frontier sweep.

mod enumeration;
mod frontier;
mod layer;
mod memory;
mod outlook;
mod pairing;
mod sweep;

pub(crate) use enumeration::{Enumerate, Enumeration};
pub(crate) use memory::{check_graph_fits, default_memory, too_wide};
pub(crate) use sweep::Sweep;
