//! Going through all tours: one by one by search, or all at once by a frontier sweep.

mod beam;
mod belief_propagation;
mod bethe;
mod decision_diagram;
mod endgame;
mod enumeration;
mod fold;
mod folder;
mod free_memory;
mod frontier;
mod group;
mod halves;
mod layer;
mod lookahead;
mod memory;
mod numbers;
mod pairing;
mod states;
mod sweep;
mod sweep_step;
mod symmetric_sweep;
mod tally;
mod vertex_order;

pub(crate) use beam::{BYTES_PER_BEAM_STATE, Batch, Beams, Scaled};
pub(crate) use decision_diagram::{DecisionDiagram, SweepSearch};
pub(crate) use enumeration::{Enumerate, Enumeration};
pub(crate) use folder::{Claim, Folder, LISTS_IN_MEMORY, Plan, Task, short_of};
pub(crate) use free_memory::default_memory;
pub(crate) use halves::Halves;
pub(crate) use memory::{check_graph_fits, too_wide};
pub(crate) use sweep::Sweep;
pub(crate) use symmetric_sweep::SweepPlan;
