//! Raising a bound one at a time by the `bounded_sweep`, as far as a budget goes.

use super::bounded_sweep::{BoundedSweep, Finding};
use super::move_graph::MoveGraph;
use crate::model::{Problem, Square, Tour};
use crate::options::{Control, Stopped};

/// The most states of a layer, which then take about a gigabyte and a half.
const WIDEST_LAYER: u64 = 3_000_000;
/// A sweep takes at least about so many times the work of the one for a cost lower by 1.
const GROWTH: u64 = 6;
/// A sweep leaves most of the work to those that would have to follow it, but some is worth spending on a better bound alone.
const MOST_SWEEPS_AHEAD: i64 = 2;

pub(crate) struct Prover {
    sweep: BoundedSweep,
    squares: Vec<Square>,
    /// No tour costs less.
    pub bound: i64,
    /// The next sweep is not tried with less work than this.
    least_work: u64,
}

impl Prover {
    pub(super) fn new(sweep: BoundedSweep, graph: &MoveGraph) -> Self {
        Self { bound: sweep.bound(), sweep, squares: graph.squares.clone(), least_work: 0 }
    }

    /// Goes on until the bound is the `known` cost, or a sweep would need more than this work. If it comes to a cycle that
    /// meets the bound first, it gives that, and does no more. That may break the rules that the sweep ignores.
    pub fn raise(
        &mut self,
        problem: &Problem,
        known: i64,
        work: u64,
        control: &Control,
    ) -> Result<Option<Tour>, Stopped> {
        while self.bound < known {
            let work = work / GROWTH.pow((known - self.bound - 1).min(MOST_SWEEPS_AHEAD) as u32);
            if self.least_work > work {
                break;
            }
            control.report("prove", self.bound.unsigned_abs() as usize, "as the bound");
            match self.sweep.run(self.bound, [work, WIDEST_LAYER], control)? {
                Finding::None => (self.bound, self.least_work) = (self.bound + 1, self.sweep.work * GROWTH),
                Finding::OutOfWork => self.least_work = 2 * work,
                Finding::TooWide => self.least_work = u64::MAX,
                Finding::Cycle(nodes) => {
                    self.least_work = u64::MAX;
                    return Ok(Some(problem.tour(
                        nodes.iter().map(|&node| problem.board.index(self.squares[node as usize]) as u32).collect(),
                    )));
                }
            }
        }
        Ok(None)
    }
}
