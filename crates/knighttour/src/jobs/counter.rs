//! Choosing between the two ways to count: a sweep or tables, whose cost goes with the width of the board,
//! and the search, whose cost goes with the number of tours.

use num_bigint::BigUint;

use super::count_options::CountOptions;
use super::list::Tours;
use crate::count::{Halves, Sweep, SweepPlan};
use crate::decompose::NarrowCount;
use crate::error::{Error, ErrorKind};
use crate::graph::with_edges;
use crate::graph::{Edges, Graph, Instance};
use crate::model::{Motion, Problem};
use crate::options::Control;
use crate::support::{Engine, Job};

/// A frontier this narrow is swept without a try at searching, unless there is a limit.
pub(super) const NARROW: usize = 15;
/// A sweep is as quick as the tables of a tree decomposition that is narrower by so much.
const LEAD_OF_A_SWEEP: usize = 5;
/// A limit up to this is reached sooner by finding that many tours.
pub(super) const SMALL_LIMIT: u64 = 1000;
/// The search always gets this many steps before a wide sweep, or tours of so many squares in all: a fraction of a second.
const TRIAL_STEPS: u64 = 1 << 20;
/// The squares in all the tours of that trial.
const TRIAL_SQUARES: u64 = 1 << 23;
/// Estimated steps: a search of some seconds goes before a wide sweep, and one of some hours after it has failed.
const SHORT_SEARCH: f64 = 1e8;
/// A longer search is refused, as nobody would wait for it.
const LONGEST_SEARCH: f64 = 1e11;

/// A count by search, which can be put down and taken up again, or left for a sweep.
pub(super) struct Counter<'a> {
    problem: &'a Problem,
    also: Option<&'a Motion>,
    what: CountOptions,
    memory: u64,
    control: &'a Control,
    engine: Engine,
    /// `None` if the problem has rules that no move graph holds, or has been refuted.
    pub instance: Option<Instance<'a>>,
    tours: Tours,
    found: u64,
}

impl<'a> Counter<'a> {
    /// With `also`, it counts only the tours whose moves that keeps.
    pub fn new(
        problem: &'a Problem,
        also: Option<&'a Motion>,
        what: &CountOptions,
        control: &'a Control,
    ) -> Result<Self, Error> {
        let (engine, memory) = (problem.engine_for(Job::Count)?, what.bytes());
        crate::count::check_graph_fits(problem.held_area()?, memory)?;
        let has_graph = problem.clues.is_empty() && problem.suits(Engine::Enumeration);
        let instance = if has_graph { Instance::compile(problem, control)?.ok() } else { None };
        let tours = match has_graph {
            true => Tours::of(problem, instance.as_ref(), also, control.clone())?,
            false => Tours::new(problem, also, control.clone())?,
        };
        let tours = tours.directed(what.directed);
        Ok(Self { problem, also, what: *what, memory, control, engine, instance, tours, found: 0 })
    }

    fn limit(&self) -> u64 {
        self.what.limit.unwrap_or(u64::MAX)
    }

    pub fn total(mut self) -> Result<BigUint, Error> {
        if self.limit() > SMALL_LIMIT
            && self.tours.may_be_swept()
            && let Some(instance) = self.instance.take()
            && let Some(total) = with_edges!(instance, E => self.sweep_if_better::<E>(&instance)?)
        {
            return Ok(self.what.limit.map_or(total.clone(), |limit| total.min(limit.into())));
        }
        self.search(u64::MAX, u64::MAX)?;
        Ok(self.found.into())
    }

    /// The classes, by search alone.
    pub fn of_classes(self) -> Result<BigUint, Error> {
        let mut counter = Self { tours: self.tours.classes()?, ..self };
        counter.search(u64::MAX, u64::MAX)?;
        Ok(counter.found.into())
    }

    /// The count by search alone, unless that would take too long.
    pub fn by_search(mut self) -> Result<u64, Error> {
        if self.estimate()? > if self.what.memory.is_some() { SHORT_SEARCH } else { LONGEST_SEARCH } {
            return Err(crate::count::too_wide());
        }
        self.search(u64::MAX, u64::MAX).map(|_| self.found)
    }

    /// Whether the search takes seconds at most. It makes a start to find out.
    pub fn is_search_short(&mut self) -> Result<bool, Error> {
        let trial_tours = TRIAL_SQUARES.div_ceil(self.problem.square_count().max(1));
        Ok(self.search(TRIAL_STEPS, trial_tours)? || self.estimate()? <= SHORT_SEARCH)
    }

    /// The count by a sweep; or `None` if the search, which may have begun, should go on instead.
    fn sweep_if_better<E: Edges>(&mut self, instance: &Instance<'_>) -> Result<Option<BigUint>, Error> {
        let (directed, memory, control) = (self.what.directed, self.memory, self.control);
        if self.engine == Engine::Sweep && self.also.is_none() {
            let sweep = Sweep::plan::<E>(instance, control)?;
            let width = sweep.as_ref().map_or(usize::MAX, Sweep::width);
            if width > 2 * LEAD_OF_A_SWEEP
                && let Some(tables) = NarrowCount::plan::<E>(instance, width - LEAD_OF_A_SWEEP, control)?
                && ((tables.width() + LEAD_OF_A_SWEEP <= NARROW && self.what.limit.is_none())
                    || !self.is_search_short()?)
                && let Some(total) = tables.count(directed, memory, control)?
            {
                return Ok(Some(total));
            }
            let count =
                |sweep: &Sweep| match Halves::if_faster(sweep).map(|halves| halves.count(directed, memory, control)) {
                    Some(Err(error)) if error.kind() != ErrorKind::Memory => Err(error),
                    Some(Ok(total)) => Ok(total),
                    _ => Ok(sweep.count(directed, memory, control)?.swap_remove(0)),
                };
            return self.unless_search_is_better(sweep.as_ref().map(|sweep| (sweep.width(), || count(sweep))));
        }
        let graph = Graph::<E>::symmetric(instance, self.also, control)?.filter(|found| !found.0.is_complete());
        let Some((graph, motions)) = graph else { return Ok(None) };
        let plan = SweepPlan::plan(instance, &graph, &motions, control)?;
        // One half of the frontier is the image of the other.
        self.unless_search_is_better(
            plan.as_ref().map(|plan| (plan.width() / 2, || plan.count(directed, memory, control))),
        )
    }

    /// Runs a sweep of some width, if there is one; or gives `None` if the search should go on instead.
    fn unless_search_is_better<T>(
        &mut self,
        sweep: Option<(usize, impl FnOnce() -> Result<T, Error>)>,
    ) -> Result<Option<T>, Error> {
        let is_narrow = self.what.limit.is_none() && sweep.as_ref().is_some_and(|sweep| sweep.0 <= NARROW);
        // Whoever sets a memory limit wants to hear that it was hit, not to wait for hours.
        let longest = if self.what.memory.is_some() && sweep.is_some() { SHORT_SEARCH } else { LONGEST_SEARCH };
        if !is_narrow && self.is_search_short()? {
            return Ok(None);
        }
        match sweep.map_or_else(|| Err(crate::count::too_wide()), |sweep| sweep.1()) {
            Err(error) if error.kind() == ErrorKind::Memory && self.estimate()? <= longest => Ok(None),
            result => result.map(Some),
        }
    }

    /// Returns whether the count is complete.
    fn search(&mut self, last_step: u64, last_tour: u64) -> Result<bool, Error> {
        while self.found < self.limit().min(last_tour) && self.tours.advance(last_step)?.is_some() {
            if self.found.is_multiple_of(4096) {
                self.control.report("search", self.found as usize, "tours");
            }
            self.found += 1;
        }
        Ok(self.found == self.limit() || self.tours.is_exhausted())
    }

    /// About how many steps the whole search takes. With a limit, it takes a few for each tour.
    fn estimate(&self) -> Result<f64, Error> {
        Ok(self.tours.estimate_steps()?.min(20.0 * self.limit() as f64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::options::Options;

    /// The sweep does not fit, and the search has some 10^9 steps.
    #[test]
    fn only_the_user_s_limit_on_memory_cuts_a_search_short() {
        let (problem, little) = (Problem::new(6, 9).unwrap(), 100 << 10);
        let on_a_small_machine = CountOptions { free_memory: Some(little), ..CountOptions::new() }.with_memory_known();
        for (what, kind) in
            [(on_a_small_machine, ErrorKind::Stopped), (CountOptions::new().memory(little), ErrorKind::Memory)]
        {
            let is_searching = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
            let (told, order) = (is_searching.clone(), std::sync::atomic::Ordering::Relaxed);
            let options = Options::new().on_progress(move |now| _ = told.fetch_or(now.phase == "search", order));
            let control = options.stop_when(move || is_searching.load(order)).start();
            assert_eq!(Counter::new(&problem, None, &what, &control).unwrap().total().unwrap_err().kind(), kind);
        }
    }
}
