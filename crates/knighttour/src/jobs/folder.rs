//! A count that keeps its states in a folder, by the threads of this process or by the tasks of a cluster.

use std::path::Path;

use num_bigint::BigUint;

use super::burnside::classes_among;
use crate::graph::with_edges;
use crate::support::Job;

use super::count::{Count, as_moves, count_under};
use super::count_options::CountOptions;
use super::counter::{Counter, NARROW};
use crate::count::{Claim, Folder, LISTS_IN_MEMORY, Plan, Sweep, Task};
use crate::error::{Error, ErrorKind};
use crate::graph::Instance;
use crate::model::{Geometry, Problem, Spelling};
use crate::options::{Control, Options};
use crate::threads::Threads;

/// With less memory for each, fewer threads work.
const LEAST_MEMORY_OF_A_THREAD: u64 = 1 << 20;

/// As [`count`](crate::count()), with the states in a folder, so that they need not fit in memory.
///
/// If it is stopped or killed, the same call goes on from where it was. A folder that is damaged or belongs to another
/// problem gives an error, and never a wrong count. A limit, a symmetry and clues that are more than moves are refused.
///
/// ```
/// use knighttour::{CountOptions, Options, Problem, count_in_folder};
///
/// let folder = tempfile::tempdir()?;
/// let tours = count_in_folder(&Problem::new(6, 7)?, folder.path(), &CountOptions::new(), &Options::new())?;
/// assert_eq!(tours.to_u128(), Some(1_067_638));
/// # Ok::<(), knighttour::Error>(())
/// ```
pub fn count_in_folder(
    problem: &Problem,
    folder: &Path,
    what: &CountOptions,
    options: &Options,
) -> Result<Count, Error> {
    let mut count = FolderCount::open(problem, folder, what, options)?;
    let (memory, control) = (count.what.bytes(), count.control.clone());
    let mut workers = control.threads.count().min((memory / LEAST_MEMORY_OF_A_THREAD).max(1) as usize);
    while let Some(folder) = &mut count.folder {
        let tasks = folder.tasks(workers, (memory - memory / LISTS_IN_MEMORY) / workers as u64, false, &control)?;
        if tasks.is_empty() {
            break;
        }
        let failure = std::sync::OnceLock::new();
        Threads(workers).map(&tasks, |task| {
            if failure.get().is_none() {
                task.run(&folder.sweep, &control).unwrap_or_else(|error| _ = failure.set(error));
            }
        });
        match failure.into_inner() {
            // One shard may need more than a thread's share.
            Some(error) if error.kind() == ErrorKind::Memory && workers > 1 => workers /= 2,
            Some(error) if error.kind() == ErrorKind::Memory => return Err(crate::count::short_of(memory)),
            Some(error) => return Err(error),
            None => {}
        }
    }
    count.finish()
}

/// A count in a folder whose tasks are run by the caller, on any machines that share the folder.
pub struct FolderCount {
    problem: Problem,
    what: CountOptions,
    control: Control,
    /// `None` if there is nothing to sweep.
    folder: Option<Folder>,
}

/// Names change no count, so a folder knows a graph as the board of one row that has the same moves.
fn nameless(problem: &Problem) -> Problem {
    let geometry = Geometry::Grid(problem.grid().cloned().unwrap_or_default());
    Problem { geometry, spelling: Spelling::default(), ..problem.clone() }
}

fn sweep(problem: &Problem, plan: Option<&Plan>, control: &Control) -> Result<Option<Sweep>, Error> {
    let sweep = match (Instance::compile(problem, control)?, plan) {
        (Err(_), _) => None,
        (Ok(instance), _) if instance.lone_square().is_some() => None,
        (Ok(instance), None) => with_edges!(instance, E => Sweep::plan::<E>(&instance, control)?),
        (Ok(instance), Some(plan)) => {
            with_edges!(instance, E => Sweep::following::<E>(&instance, &plan.order, plan.graph, control)?)
        }
    };
    if sweep.is_none() && plan.is_some() {
        return Err(Error::input(
            "the states in the folder are of another graph than this program makes of the problem",
        )
        .help("use one release for the whole count, on every machine"));
    }
    Ok(sweep)
}

impl FolderCount {
    /// Begins a count, or takes up the one in the folder. The memory of `what` is that of this process, and of each task.
    pub fn open(problem: &Problem, folder: &Path, what: &CountOptions, options: &Options) -> Result<Self, Error> {
        if what.limit.is_some() {
            return Err(Error::input("a count in a folder cannot be combined with a limit, which needs no states"));
        } else if what.classes {
            problem.engine_for(Job::CountClasses)?;
        }
        problem.engine_for(Job::CountInFolder)?;
        let (control, (swept, directed)) = (options.start(), as_moves(problem, what.directed));
        let what = what.directed(directed).with_memory_known();
        crate::count::check_graph_fits(problem.held_area()?, what.bytes())?;
        let facts = nameless(&swept).to_string();
        let claim = Claim::new(folder, &facts)?;
        let mut sweep = if swept.clues.is_empty() { sweep(&swept, claim.plan(), &control)? } else { None };
        let is_wide = sweep.as_ref().is_some_and(|sweep| sweep.width() > NARROW);
        if is_wide && claim.plan().is_none() && Counter::new(&swept, None, &what, &control)?.is_search_short()? {
            sweep = None;
        }
        let folder = sweep.map(|sweep| Folder::open(claim, facts, sweep, what.bytes())).transpose()?;
        Ok(Self { problem: problem.clone(), what, control, folder })
    }

    /// The tasks that are due, for [`Self::run_task`], cut to suit so many workers. Ask again when all have run, until
    /// there are none.
    pub fn tasks(&mut self, workers: usize, memory_of_a_task: u64) -> Result<Vec<String>, Error> {
        let Some(folder) = &mut self.folder else { return Ok(Vec::new()) };
        let tasks = folder.tasks(workers.max(1), memory_of_a_task.min(self.what.bytes()), true, &self.control)?;
        tasks
            .iter()
            .map(|task| {
                serde_json::to_string(task)
                    .map_err(|fault| Error::input(format!("cannot name the folder to a worker: {fault}")))
            })
            .collect()
    }

    /// Runs a task on one thread. It does no harm if that happens twice, or is cut short.
    pub fn run_task(task: &str, options: &Options) -> Result<(), Error> {
        let task: Task = serde_json::from_str(task)
            .map_err(|_| Error::input("this task is from another release").help("use one release on every machine"))?;
        let control = options.clone().threads(1).start();
        sweep(&Problem::parse(task.plan.facts.as_str())?, Some(&task.plan), &control)?
            .into_iter()
            .try_for_each(|sweep| task.run(&sweep, &control))
    }

    /// The count, once there are no more tasks.
    pub fn finish(&self) -> Result<Count, Error> {
        let Self { problem, what, control, folder } = self;
        let Some(folder) = folder else { return count_under(problem, what, control).map(Count) };
        let all: BigUint = folder.tours(what.directed)?;
        if what.classes { classes_among(problem, all, what, control) } else { Ok(all) }.map(Count)
    }
}
