//! Going through all tours: one by one by search, or all at once by a frontier sweep.

mod beam;
mod beliefs;
mod course;
mod diagram;
mod endgame;
mod enumeration;
mod fold;
mod folder;
mod free_memory;
mod frontier;
mod guess;
mod layer;
mod memory;
mod numbers;
mod outlook;
mod pairing;
mod remainder;
mod rounds;
mod states;
mod sweep;
mod tally;
mod turn;

pub(crate) use beam::{BYTES_PER_BEAM_STATE, Batch, Beams, Scaled};
pub(crate) use diagram::Diagram;
pub(crate) use enumeration::{Enumerate, Enumeration};
pub(crate) use folder::{Claim, Folder, LISTS_IN_MEMORY, Plan, Task, short_of};
pub(crate) use free_memory::default_memory;
pub(crate) use memory::{check_graph_fits, too_wide};
pub(crate) use rounds::Itinerary;
pub(crate) use sweep::Sweep;
