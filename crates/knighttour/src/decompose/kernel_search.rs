//! The search of a kernel as it stands, by the tables and by CDCL in turns.
//!
//! The time of CDCL has a heavy tail (Gomes, Selman and Kautz, 1998), which its own restarts do not cut, as they keep
//! its clauses and scores. So fresh starts run beside it, in the mode of which it has less.

use super::kernel::{FEWEST_VERTICES, Induced, Kernel};
use super::multigraph::{Edge, Vertex};
use super::narrow::NarrowSearch;
use super::search::Search;
use crate::algorithms::cdcl::Satisfiability;
use crate::options::{Control, Stopped};
use crate::random::Random;

/// The steps of CDCL that take as long as a state of the tables, which is the unit of work here.
const STEPS_PER_STATE: u64 = 8;
/// The tables get one unit in so many. Most graphs that suit them never come here.
const SHARE_OF_TABLES: u64 = 4;

/// Fresh starts get one unit in so many. The shortest has so much work for each edge, and each length gets as much in all.
const SHARE_OF_FRESH_STARTS: u64 = 3;
const FRESH_START_PER_EDGE: u64 = 100;

pub(super) struct KernelSearch {
    left: Induced,
    tables: NarrowSearch,
    /// The tables settle a tiny graph at once.
    search: Option<Search>,
    starts: u64,
    /// The work that fresh starts have been given, and have not done.
    credit: u64,
    random: Random,
    /// The work that CDCL has done.
    pub work: u64,
}

impl KernelSearch {
    pub fn new(kernel: &mut Kernel, random: &mut Random, control: &Control) -> Result<Self, Stopped> {
        let left = kernel.induced(&kernel.vertices().collect::<Vec<Vertex>>());
        let search = (kernel.vertex_count >= FEWEST_VERTICES).then(|| Search::new(&left.graph, random));
        let tables = NarrowSearch::new(left.graph.clone(), &[], control)?;
        Ok(Self { left, tables, search, starts: 0, credit: 0, random: random.fork(), work: 0 })
    }

    /// Goes on for about so much more work. The cycle is one of the graph that the kernel began as.
    pub fn run(&mut self, kernel: &Kernel, work: u64, control: &Control) -> Result<Satisfiability<Vec<Edge>>, Stopped> {
        let mut verdict = match &mut self.search {
            Some(search) => advance(search, work, &mut self.work, control)?,
            None => Satisfiability::Undecided,
        };
        if let Satisfiability::Undecided = verdict {
            verdict = self.tables.run(work.div_ceil(SHARE_OF_TABLES), control)?;
        }
        self.credit = self.credit.saturating_add(work / SHARE_OF_FRESH_STARTS);
        while let (Satisfiability::Undecided, Some(_)) = (&verdict, &self.search)
            && let length = (FRESH_START_PER_EDGE * self.left.edges.len() as u64) << (self.starts + 1).trailing_zeros()
            && length <= self.credit
        {
            (self.starts, self.credit) = (self.starts + 1, self.credit - length);
            verdict = advance(
                &mut Search::new(&self.left.graph, &mut self.random).without_cuts(),
                length,
                &mut self.work,
                control,
            )?;
        }
        Ok(verdict.map(|cycle| kernel.lift(cycle.into_iter().map(|edge| self.left.edges[edge as usize]))))
    }
}

/// Adds what it takes to `spent`.
fn advance(
    search: &mut Search,
    work: u64,
    spent: &mut u64,
    control: &Control,
) -> Result<Satisfiability<Vec<Edge>>, Stopped> {
    let before = search.steps();
    let verdict = search.run(work.saturating_mul(STEPS_PER_STATE), control);
    *spent += (search.steps() - before) / STEPS_PER_STATE;
    verdict
}
