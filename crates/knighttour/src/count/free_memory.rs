//! How much memory a count may use if the caller does not say.

use std::path::Path;

/// For systems that do not say how much is free.
const ASSUMED_FREE: u64 = 4 << 30;

/// The names under which a version of control groups keeps its figures.
struct Hierarchy {
    mount: &'static str,
    limit: &'static str,
    usage: &'static str,
    /// The lines of `memory.stat` for cached files. They count as used, but the system drops them when it needs room.
    cache: [&'static str; 2],
}

const VERSION_1: Hierarchy = Hierarchy {
    mount: "/sys/fs/cgroup/memory",
    limit: "memory.limit_in_bytes",
    usage: "memory.usage_in_bytes",
    cache: ["total_active_file ", "total_inactive_file "],
};
const VERSION_2: Hierarchy = Hierarchy {
    mount: "/sys/fs/cgroup",
    limit: "memory.max",
    usage: "memory.current",
    cache: ["active_file ", "inactive_file "],
};

/// Most of what is free, for this process and its control groups as well as for the machine.
pub(crate) fn default_memory() -> u64 {
    free_memory(&|path| std::fs::read_to_string(path).unwrap_or_default()) / 5 * 4
}

/// `read` gives the text of a file, which is empty if there is none.
fn free_memory(read: &dyn Fn(&str) -> String) -> u64 {
    let machine = figure(&read("/proc/meminfo"), "MemAvailable:").map_or(ASSUMED_FREE, |kibibytes| kibibytes << 10);
    let own_limits = read("/proc/self/limits");
    let mut limits = vec![figure(&own_limits, "Max address space"), figure(&own_limits, "Max data size")];
    for membership in read("/proc/self/cgroup").lines() {
        let (hierarchy, group) = match membership.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => (VERSION_2, group),
            [_, "memory", group] => (VERSION_1, group),
            _ => continue,
        };
        limits.extend(Path::new(group).ancestors().map(|group| hierarchy.room(group, read)));
    }
    limits.into_iter().flatten().fold(machine, u64::min)
}

impl Hierarchy {
    /// What a group may still use, if it has a limit.
    fn room(&self, group: &Path, read: &dyn Fn(&str) -> String) -> Option<u64> {
        let folder = format!("{}{}", self.mount, group.display());
        let file = |name: &str| read(&format!("{}/{name}", folder.trim_end_matches('/')));
        let (limit, statistics) = (figure(&file(self.limit), "")?, file("memory.stat"));
        let cached: u64 = self.cache.iter().filter_map(|name| figure(&statistics, name)).sum();
        Some(limit.saturating_sub(figure(&file(self.usage), "").unwrap_or(0).saturating_sub(cached)))
    }
}

/// The number after the label that begins some line.
fn figure(text: &str, label: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn free_with(files: &[(&str, &str)]) -> u64 {
        free_memory(&|path| files.iter().find(|file| file.0 == path).map_or("", |file| file.1).into())
    }

    #[test]
    fn what_a_control_group_uses_is_not_free_unless_it_is_cache() {
        let machine = ("/proc/meminfo", "MemTotal: 90 kB\nMemAvailable:   10 kB\n");
        assert_eq!(free_with(&[machine]), 10_240);
        let second = [
            machine,
            ("/proc/self/cgroup", "0::/user/job\n"),
            ("/sys/fs/cgroup/user/job/memory.max", "max\n"),
            ("/sys/fs/cgroup/user/memory.max", "5000\n"),
            ("/sys/fs/cgroup/user/memory.current", "4500\n"),
            ("/sys/fs/cgroup/user/memory.stat", "anon 3000\ninactive_file 1000\nactive_file 200\n"),
        ];
        assert_eq!(free_with(&second), 1700);
        let first = [
            machine,
            ("/proc/self/cgroup", "5:cpu:/other\n4:memory:/job\n"),
            ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "5000\n"),
            ("/sys/fs/cgroup/memory/memory.usage_in_bytes", "4000\n"),
            ("/sys/fs/cgroup/memory/memory.stat", "inactive_file 7\ntotal_inactive_file 100\n"),
        ];
        assert_eq!(free_with(&first), 1100);
        assert_eq!(free_with(&[machine, ("/proc/self/limits", "Max address space  900  unlimited  bytes\n")]), 900);
    }
}
