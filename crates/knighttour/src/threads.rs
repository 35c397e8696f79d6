//! Sharing work among threads. How work is cut up never depends on their number, so neither does any result.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

/// So many items of a few nanoseconds each are worth a thread.
const PIECE: usize = 1 << 17;
/// More would only cost memory.
const MOST_THREADS: usize = 1024;

const BETWEEN_CALLS: Duration = Duration::from_millis(20);

/// The most threads that a job may use; 0 stands for one on each core.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Threads(pub usize);

impl Threads {
    /// Asking the system takes a while, so small jobs should not.
    pub fn count(self) -> usize {
        if self.0 == 0 { thread::available_parallelism().map_or(1, usize::from) } else { self.0.min(MOST_THREADS) }
    }

    /// The results of `work`, in the order of the tasks, which are begun in that order too. The caller's
    /// thread takes the first, and all of them where no other thread can be started.
    pub fn map<T: Send, R: Send>(self, tasks: impl IntoIterator<Item = T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
        let tasks: Vec<T> = tasks.into_iter().collect();
        let helpers = if tasks.len() > 1 { self.count().min(tasks.len()) - 1 } else { 0 };
        if helpers == 0 {
            return tasks.into_iter().map(work).collect();
        }
        let queue = Mutex::new(tasks.into_iter().enumerate());
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let drain = |first: Option<(usize, T)>| -> Vec<(usize, R)> {
            first.into_iter().chain(std::iter::from_fn(next)).map(|(place, task)| (place, work(task))).collect()
        };
        let first = next();
        let mut results = thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, || drain(None)).ok();
            let helpers: Vec<_> = (0..helpers).map_while(spawn).collect();
            let mut results = drain(first);
            for helper in helpers {
                results.extend(result_of(helper));
            }
            results
        });
        results.sort_unstable_by_key(|result| result.0);
        results.into_iter().map(|result| result.1).collect()
    }

    /// Gives `work` all of `items` in pieces, each with the place of its first item.
    pub fn fill<T: Send>(self, items: &mut [T], work: impl Fn(usize, &mut [T]) + Sync) {
        self.map(items.chunks_mut(PIECE).enumerate(), |(piece, items)| work(piece * PIECE, items));
    }

    /// Runs two different tasks, `first` on the caller's thread. While that thread then waits for
    /// `second`, it calls `waiting` now and then, since some callers hear of Ctrl-C on no other.
    pub fn join<A, B: Send>(
        self,
        first: impl FnOnce() -> A,
        mut second: impl FnMut() -> B + Send,
        waiting: impl Fn(),
    ) -> (A, B) {
        if self.count() == 1 {
            return (first(), second());
        }
        let ((finished, running), second) = (mpsc::channel::<()>(), Mutex::new(second));
        let second = || second.lock().unwrap_or_else(PoisonError::into_inner)();
        thread::scope(|scope| {
            let helper = thread::Builder::new().spawn_scoped(scope, move || {
                let _dropped_at_the_end = finished;
                second()
            });
            let own = first();
            while helper.is_ok() && running.recv_timeout(BETWEEN_CALLS) == Err(RecvTimeoutError::Timeout) {
                waiting();
            }
            (own, helper.map_or_else(|_| second(), result_of))
        })
    }
}

fn result_of<T>(helper: thread::ScopedJoinHandle<'_, T>) -> T {
    helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
