//! Sharing work among threads. How work is cut up never depends on their number, so neither does any result.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

/// So many items of a few nanoseconds each are worth a thread.
const PIECE: usize = 1 << 17;
/// More would only cost memory.
const MOST_THREADS: usize = 1024;

/// So many tasks for each thread may be done while an earlier one is not.
const TASKS_AHEAD: usize = 32;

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

    /// Gives `found` what `work` makes of each task, in the order of the tasks and as soon as it can, with only a few
    /// results in memory. An error from `found` ends it, once the work under way has ended.
    ///
    /// `work` hands over its results one by one, and is told whether more are wanted. `found` is called on the caller's
    /// thread, and so is `waiting` now and then.
    pub fn in_order<T, R: Send, E>(
        self,
        tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(T, &mut dyn FnMut(R) -> bool) + Sync,
        mut found: impl FnMut(R) -> Result<(), E>,
        waiting: impl Fn(),
    ) -> Result<(), E> {
        let (tasks, count) = (Mutex::new(tasks.fuse()), self.count());
        let tasks = || tasks.lock().unwrap_or_else(PoisonError::into_inner);
        thread::scope(|scope| {
            // Each task has a channel of its own, and those are queued in order.
            let (queue, queued) = mpsc::sync_channel(TASKS_AHEAD * count);
            let spawn = |queue: mpsc::SyncSender<_>| {
                let work = &work;
                let next = move || {
                    let (mut tasks, (results, channel)) = (tasks(), mpsc::channel());
                    tasks.next().filter(|_| queue.send(channel).is_ok()).map(|task| (task, results))
                };
                let drain = move || {
                    std::iter::from_fn(next)
                        .for_each(|(task, results)| work(task, &mut |result| results.send(result).is_ok()));
                };
                thread::Builder::new().spawn_scoped(scope, drain).ok()
            };
            let helpers = std::iter::repeat_n(queue, if count > 1 { count } else { 0 }).map_while(spawn).count();
            if helpers > 0 {
                return received(queued, &waiting).flat_map(|channel| received(channel, &waiting)).try_for_each(found);
            }
            tasks().try_for_each(|task| {
                let mut outcome = Ok(());
                work(task, &mut |result| found(result).map_err(|error| outcome = Err(error)).is_ok());
                outcome
            })
        })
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
            received(running, &waiting).for_each(drop);
            (own, helper.map_or_else(|_| second(), result_of))
        })
    }
}

/// The messages of a channel until it closes.
fn received<T>(channel: mpsc::Receiver<T>, waiting: &impl Fn()) -> impl Iterator<Item = T> {
    std::iter::from_fn(move || {
        loop {
            match channel.recv_timeout(BETWEEN_CALLS) {
                Err(RecvTimeoutError::Timeout) => waiting(),
                message => return message.ok(),
            }
        }
    })
}

fn result_of<T>(helper: thread::ScopedJoinHandle<'_, T>) -> T {
    helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
