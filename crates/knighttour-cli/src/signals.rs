//! The signals that stop a command, caught so that it can say `UNKNOWN` and remove its draft.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use signal_hook::consts;

#[cfg(unix)]
const STOPS: [i32; 8] = {
    use consts::{SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU};
    [SIGINT, SIGTERM, SIGHUP, SIGXCPU, SIGQUIT, SIGALRM, SIGUSR1, SIGUSR2]
};
#[cfg(not(unix))]
const STOPS: [i32; 2] = [consts::SIGINT, consts::SIGTERM];

/// The signal that has arrived, or 0.
pub struct Signals(Arc<AtomicUsize>);

/// A bit for each signal that the caller has set to be ignored, where the system tells.
fn ignored() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    u64::from_str_radix(status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?.trim(), 16).ok()
}

#[cfg(unix)]
fn is_time_limit(signal: i32) -> bool {
    signal == consts::SIGXCPU
}

#[cfg(not(unix))]
fn is_time_limit(_: i32) -> bool {
    false
}

impl Signals {
    /// A signal that is ignored stays so, as `nohup` and background jobs expect. Where that cannot be
    /// told, a hang-up is left alone. Without a handler the command only stops less tidily.
    pub fn catch() -> Self {
        let (received, ignored) = (Arc::default(), ignored().unwrap_or(1));
        for signal in STOPS.into_iter().filter(|signal| ignored >> (signal - 1) & 1 == 0) {
            let _ = signal_hook::flag::register_usize(signal, Arc::clone(&received), signal as usize);
        }
        // Once it is caught, passing the limit on a file's size is a failed write like any other.
        #[cfg(unix)]
        let _ = signal_hook::flag::register(consts::SIGXFSZ, Arc::default());
        Self(received)
    }

    pub fn received(&self) -> Option<i32> {
        Some(self.0.load(Ordering::Relaxed) as i32).filter(|&signal| signal != 0)
    }

    /// The signal to die by. A limit on processor time is a time limit like any other.
    pub fn fatal(&self) -> Option<i32> {
        self.received().filter(|&signal| !is_time_limit(signal))
    }

    pub fn cause(&self) -> Option<&'static str> {
        self.received()
            .map(|signal| if is_time_limit(signal) { "the limit on processor time ran out" } else { "interrupted" })
    }
}
