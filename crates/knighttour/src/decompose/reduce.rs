//! Reduces a graph until that has failed a few times, and then searches what is left. Its wide sides are searched too, and
//! if one is settled, all begins again.

use super::gadgets::replace_gadgets;
use super::kernel::{FEWEST_VERTICES, Kernel, NoCycle, Reduced};
use super::kernel_search::KernelSearch;
use super::multigraph::{Edge, Multigraph};
use super::split::Splitter;
use crate::algorithms::cdcl::Satisfiability;
use crate::options::{Control, Stopped};
use crate::random::Random;

/// The reductions are random, so they end only after so many passes without a gain.
const IDLE_PASSES: u32 = 2;
/// In each pass, so many vertices are tried as one of a separating pair.
const TRIES_FOR_A_PAIR: usize = 64;
/// The wide sides get one unit of work in so many.
const SHARE_OF_WIDE_SIDES: u64 = 3;

pub(crate) struct ReducedSearch {
    kernel: Result<Kernel, NoCycle>,
    idle_passes: u32,
    /// The work that the reductions have done, and not yet been given.
    debt: u64,
    search: Option<KernelSearch>,
    random: Random,
}

impl ReducedSearch {
    /// Any direction of the graph's edges is ignored.
    pub fn new(graph: &Multigraph, random: Random) -> Self {
        Self { kernel: Kernel::new(graph), idle_passes: 0, debt: 0, search: None, random }
    }

    /// Goes on for about so much more work.
    pub fn run(&mut self, work: u64, control: &Control) -> Result<Satisfiability<Vec<Edge>>, Stopped> {
        let Ok(kernel) = &mut self.kernel else { return Ok(Satisfiability::Impossible) };
        while self.idle_passes <= IDLE_PASSES && self.debt < work && kernel.vertex_count >= FEWEST_VERTICES {
            control.report("reduce", kernel.vertex_count, "vertices");
            let before = kernel.vertex_count;
            let patience = if self.idle_passes == IDLE_PASSES { work / SHARE_OF_WIDE_SIDES } else { 0 };
            let Ok(spent) = reduce(kernel, patience, &mut self.random, control)? else {
                return Ok(Satisfiability::Impossible);
            };
            self.debt += spent;
            self.idle_passes += 1;
            if kernel.vertex_count < before {
                (self.idle_passes, self.search) = (0, None);
            }
        }
        self.idle_passes = self.idle_passes.min(IDLE_PASSES);
        let left = work.saturating_sub(self.debt);
        self.debt -= work - left;
        if left == 0 {
            return Ok(Satisfiability::Undecided);
        }
        control.report("cdcl", kernel.vertex_count, "vertices");
        let search = match &mut self.search {
            Some(search) => search,
            None => self.search.insert(KernelSearch::new(kernel, &mut self.random, control)?),
        };
        search.run(kernel, left, control)
    }
}

/// One pass of each reduction, with so much work for wide sides. Returns all its work.
fn reduce(kernel: &mut Kernel, patience: u64, random: &mut Random, control: &Control) -> Reduced<u64> {
    let mut splitter = Splitter { kernel, random, control, patience, work: 0 };
    if splitter.at_edges()?.is_err() || splitter.at_vertices(TRIES_FOR_A_PAIR)?.is_err() {
        return Ok(Err(NoCycle));
    }
    let work = splitter.work;
    // By now a gadget more would not repay the search that it ends.
    Ok(if patience > 0 { Ok(work) } else { replace_gadgets(kernel, random, control)?.map(|more| work + more) })
}
