//! What the verifier and the constraints check a tour with. None of it shares logic with the engines.

mod fault;
mod legal;
mod visits;

pub use fault::Fault;
pub(crate) use fault::{Findings, Naming};
pub(crate) use legal::{is_leap, is_legal};
pub(crate) use visits::{Order, Visits};
