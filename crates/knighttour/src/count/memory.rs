//! Keeping a count within its memory.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::{Error, ErrorKind};

/// The program itself, and what the allocator holds beyond what it has handed out.
const FIXED_OVERHEAD: u64 = 8 << 20;
const ALLOCATOR_SLACK: f64 = 1.2;
/// The graphs, the trail and the solver of a count by search, at their largest.
const BYTES_PER_SQUARE: u64 = 320;
/// For systems that do not say how much is free.
const ASSUMED_FREE: u64 = 4 << 30;

/// Most of what is free, for this process and its control group as well as for the machine.
pub(crate) fn default_memory() -> u64 {
    let read = |path: &str| std::fs::read_to_string(path).ok();
    let number = |path: &str| read(path)?.trim().parse::<u64>().ok();
    let machine = read("/proc/meminfo").and_then(|text| {
        let kibibytes = text.lines().find_map(|line| line.strip_prefix("MemAvailable:"))?.trim().strip_suffix(" kB")?;
        kibibytes.parse::<u64>().ok().map(|kibibytes| kibibytes << 10)
    });
    let limits =
        limit_files(&read("/proc/self/cgroup").unwrap_or_default()).into_iter().filter_map(|path| number(&path));
    let own = read("/proc/self/limits").unwrap_or_default();
    let own =
        own.lines().filter_map(|line| line.strip_prefix("Max address space").or(line.strip_prefix("Max data size")));
    let limits = limits.chain(own.filter_map(|line| line.split_whitespace().next()?.parse().ok()));
    limits.chain([machine.unwrap_or(ASSUMED_FREE)]).min().unwrap_or(ASSUMED_FREE) / 5 * 4
}

/// Where the limits of a process's control groups and of their ancestors are, in either version.
fn limit_files(memberships: &str) -> Vec<String> {
    let mut files = Vec::new();
    for line in memberships.lines() {
        let (mount, group, name) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("", group, "memory.max"),
            [_, "memory", group] => ("/memory", group, "memory.limit_in_bytes"),
            _ => continue,
        };
        let groups = Path::new(group).ancestors().map(|group| group.join(name));
        files.extend(groups.map(|file| format!("/sys/fs/cgroup{mount}{}", file.display())));
    }
    files
}

pub(super) fn over(limit: u64) -> Error {
    let size = if limit >= 1 << 30 {
        format!("{:.1} GiB", limit as f64 / f64::from(1 << 30))
    } else if limit >= 1 << 20 {
        format!("{} MiB", limit >> 20)
    } else {
        format!("{} KiB", limit >> 10)
    };
    Error::new(ErrorKind::Memory, format!("this count needs more than the {size} of memory that it may use")).help(
        "allow more with --memory, keep the states on disk with --work-dir, count only up to a --limit, or --estimate",
    )
}

pub(crate) fn too_wide() -> Error {
    Error::new(
        ErrorKind::Memory,
        "this count is out of reach: the board is too wide to sweep in any memory, and too free to search",
    )
    .help("count only up to a --limit, give more moves, or --estimate")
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_are_sought_up_both_kinds_of_hierarchy() {
        assert_eq!(
            limit_files("5:cpu:/other\n4:memory:/job\n0::/user\n"),
            [
                "/sys/fs/cgroup/memory/job/memory.limit_in_bytes",
                "/sys/fs/cgroup/memory/memory.limit_in_bytes",
                "/sys/fs/cgroup/user/memory.max",
                "/sys/fs/cgroup/memory.max",
            ]
        );
    }
}
