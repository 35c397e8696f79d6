//! Keeping a count within its memory.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::{Error, ErrorKind, Setting};

/// The program itself, and what the allocator holds beyond what it has handed out.
const FIXED_OVERHEAD: u64 = 8 << 20;
const ALLOCATOR_SLACK: f64 = 1.2;
/// The graphs, the trail and the solver of a count by search, at their largest.
const BYTES_PER_SQUARE: u64 = 320;

pub(super) fn over(limit: u64) -> Error {
    let size = if limit >= 1 << 30 {
        format!("{:.1} GiB", limit as f64 / f64::from(1 << 30))
    } else if limit >= 1 << 20 {
        format!("{} MiB", limit >> 20)
    } else {
        format!("{} KiB", limit >> 10)
    };
    Error::new(ErrorKind::Memory, format!("this count needs more than the {size} of memory that it may use"))
        .help(Setting::Memory.to("allow more memory"))
        .or(Setting::WorkFolder.to("keep the states on disk"))
        .or(Setting::Limit.to("count only up to a limit"))
        .or(Setting::Estimate.to("estimate the count"))
}

pub(crate) fn too_wide() -> Error {
    Error::new(
        ErrorKind::Memory,
        "this count is out of reach: the board is too wide for a sweep to fit in any memory, and has too many tours to find them one by one",
    )
    .help(Setting::Limit.to("count only up to a limit"))
    .or("give more moves")
    .or(Setting::Estimate.to("estimate the count"))
}

pub(crate) fn check_graph_fits(squares: usize, limit: u64) -> Result<(), Error> {
    if squares as u64 * BYTES_PER_SQUARE > limit { Err(over(limit)) } else { Ok(()) }
}

/// The bytes in use by all threads of a sweep.
pub(super) struct Budget {
    used: AtomicU64,
    usable: u64,
    limit: u64,
}

impl Budget {
    pub fn new(limit: u64) -> Self {
        Self {
            used: AtomicU64::new(0),
            usable: (limit.saturating_sub(FIXED_OVERHEAD.min(limit / 2)) as f64 / ALLOCATOR_SLACK) as u64,
            limit,
        }
    }

    /// Called before the bytes are allocated.
    pub fn claim(&self, bytes: usize) -> Result<(), Error> {
        let used = self.used.fetch_add(bytes as u64, Ordering::Relaxed) + bytes as u64;
        if used > self.usable { Err(over(self.limit)) } else { Ok(()) }
    }

    /// Fails now if so many bytes, which will be needed later, cannot be had.
    pub fn expect(&self, bytes: f64) -> Result<(), Error> {
        if bytes > self.usable as f64 { Err(over(self.limit)) } else { Ok(()) }
    }

    pub fn release(&self, bytes: usize) {
        self.used.fetch_sub(bytes as u64, Ordering::Relaxed);
    }
}
