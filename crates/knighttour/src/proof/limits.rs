//! The limits of a proof, and the errors of one that cannot be written.

use crate::error::{Error, Setting};

/// SAT and the sweep take turns of this much work or so many states, and SAT's notes are written after each.
pub(super) const WORK_OF_A_TURN: u64 = 100_000;

pub(super) const MOST_BYTES: u64 = 1 << 32;

/// A rule for each of so many squares takes half of those bytes.
pub(super) const MOST_SQUARES: u64 = 10_000_000;

pub(super) fn unfounded() -> Error {
    Error::input("the reason does not rule out a tour of this problem")
        .help("pass the reason that was given for this very problem; if it is, this is a bug in knighttour")
}

pub(super) fn too_large(excess: &str) -> Error {
    Error::limit(format!("there is no tour, but its proof would {excess}, which is the limit"))
        .help(Setting::Proof.to("the answer still comes with its reason if you ask for no proof"))
}

pub(super) fn check_squares(squares: u64) -> Result<(), Error> {
    if squares > MOST_SQUARES { Err(too_large("count over more than 10^7 squares")) } else { Ok(()) }
}
