//! Joining the cycles of a cover into one. This is Karp's patching heuristic, with a local search where it gets stuck.
//!
//! `two_opt` makes the exchanges of two edges, which join nearly all cycles. `cycle_patching` joins the rest by longer
//! exchanges. It finds them as `alternating_cycles`, and judges each by `k_opt`, which reads the `splay_order` of the cycles.

pub(crate) mod alternating_cycles;
pub(crate) mod cycle_patching;
pub(crate) mod k_opt;
pub(crate) mod splay_order;
pub(crate) mod two_opt;
