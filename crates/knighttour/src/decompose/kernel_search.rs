//! The search of a kernel as it stands, by the tables and by CDCL in turns.

use super::kernel::{FEWEST_VERTICES, Kernel};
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

pub(super) struct KernelSearch {
    /// The kernel's number for each edge.
    edges: Vec<Edge>,
    tables: NarrowSearch,
    /// The tables settle a tiny graph at once.
    search: Option<Search>,
    /// The work that it has done.
    pub work: u64,
}

impl KernelSearch {
    pub fn new(kernel: &mut Kernel, random: &mut Random, control: &Control) -> Result<Self, Stopped> {
        let vertices: Vec<Vertex> = kernel.vertices().collect();
        let left = kernel.induced(&vertices);
        let search = (vertices.len() >= FEWEST_VERTICES).then(|| Search::new(&left.graph, random));
        Ok(Self { edges: left.edges, tables: NarrowSearch::new(left.graph, &[], control)?, search, work: 0 })
    }

    /// Goes on for about so much more work. The cycle is one of the graph that the kernel began as.
    pub fn run(&mut self, kernel: &Kernel, work: u64, control: &Control) -> Result<Satisfiability<Vec<Edge>>, Stopped> {
        let mut verdict = Satisfiability::Undecided;
        if let Some(search) = &mut self.search {
            verdict = search.run(work.saturating_mul(STEPS_PER_STATE), control)?;
            self.work = search.steps() / STEPS_PER_STATE;
        }
        if let Satisfiability::Undecided = verdict {
            verdict = self.tables.run(work.div_ceil(SHARE_OF_TABLES), control)?;
        }
        Ok(verdict.map(|cycle| kernel.lift(cycle.into_iter().map(|edge| self.edges[edge as usize]))))
    }
}
