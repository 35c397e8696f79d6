//! Counting by a frontier sweep (the transfer-matrix method, as in Knuth's SIMPATH).
//!
//! Go through the squares in order, deciding for each its moves to later squares. The moves so far
//! form paths. All that matters for the rest is, for each later square that could be reached by now,
//! whether it is untouched, finished, or the end of a path, and if so where that path's other end
//! is. Ways of reaching the same such *state* are counted together and never told apart again.
//!
//! On 3×4, swept by columns, the first column `a b c` might take these moves:
//!
//! ```text
//!   a d g .      a–f  a–h      These make the paths
//!   b e h .      b–g  b–i      f–a–h–c–d and g–b–i.
//!   c f i .      c–d  c–h
//! ```
//!
//! The state is then a *pattern* (d, f, g, i have one move, h two, e none) and a *pairing* (d with
//! f, g with i). `frontier` has the patterns, `pairing` the pairings, and `layer` stores both.
//! `lookahead` drops the patterns that can be seen to lead nowhere, and `fold` those that are mirror images.
//!
//! Its states are kept in groups. That counts 7×8 about 7 times as fast as `symmetric_sweep`, which keeps each apart, and
//! 6×8 about 60 times as fast as the tables of `decompose`.

use num_bigint::BigUint;

use super::frontier::SLOTS;
use super::group::Group;
use super::layer::{Sweeper, Totals};
use super::lookahead::GROUPS_WORTH_A_LOOKAHEAD;
use super::memory::Budget;
use super::sweep_step::SweepSteps;
use super::vertex_order::{VertexOrder, is_knight};
use crate::error::Error;
use crate::graph::ResidualGraph;
use crate::graph::{Edges, Graph, Instance, Node};
use crate::options::{Control, Stopped};

/// The graph of the search that waits for the sweep, the sweep's own lists, and their tables.
const BYTES_PER_NODE: usize = 200;

pub(crate) struct Sweep {
    pub(super) vertex_order: VertexOrder,
    /// The columns of each board that is counted, in order.
    lengths: Vec<u32>,
    /// Whether it is of one board's closed knight's tours. The halves of open ones take too much memory.
    pub(super) may_be_halved: bool,
}

impl Sweep {
    /// The cheapest way across the board. `None` if all are too wide, or propagation leaves nothing to sweep.
    pub fn plan<E: Edges>(instance: &Instance<'_>, control: &Control) -> Result<Option<Self>, Stopped> {
        let Some(graph) = Graph::<E>::deduced(instance, control)?.ok().filter(|graph| !graph.is_complete()) else {
            return Ok(None);
        };
        Ok(VertexOrder::best(instance, &graph, SLOTS, control)?
            .map(|vertex_order| Self::of_one(instance, vertex_order)))
    }

    fn of_one(instance: &Instance<'_>, vertex_order: VertexOrder) -> Self {
        let may_be_halved = is_knight(instance) && !instance.problem.open;
        Self { vertex_order, lengths: vec![instance.problem.board.columns], may_be_halved }
    }

    /// One sweep for several boards, each the first columns of the problem's, which is the last. They must have the
    /// same facts, and agree on the colours of the ends.
    pub fn plan_lengths<E: Edges>(instance: &Instance<'_>, lengths: Vec<u32>) -> Option<Self> {
        // What is forced near the far end is not so on a shorter board, so nothing is deduced.
        let graph = Graph::<E>::undirected(instance).ok()?;
        let vertex_order =
            VertexOrder::cheapest(ResidualGraph::new(instance, &graph), vec![graph.by_lines(true, false)], SLOTS)?;
        Some(Self { vertex_order: vertex_order.in_pairs(instance, &graph, true, SLOTS), lengths, may_be_halved: false })
    }

    /// The sweep that has some [`Self::order`] and [`Self::checksum`], if this problem has one.
    pub fn following<E: Edges>(
        instance: &Instance<'_>,
        order: &[Node],
        checksum: u32,
        control: &Control,
    ) -> Result<Option<Self>, Stopped> {
        let Ok(graph) = Graph::<E>::deduced(instance, control)? else { return Ok(None) };
        let mut sorted = order.to_vec();
        sorted.sort_unstable();
        let is_whole = graph.unfinished().eq(sorted);
        let vertex_order = is_whole
            .then(|| VertexOrder::cheapest(ResidualGraph::new(instance, &graph), vec![order.to_vec()], SLOTS))
            .flatten();
        Ok(vertex_order
            .map(|vertex_order| Self::of_one(instance, vertex_order))
            .filter(|sweep| sweep.checksum() == checksum))
    }

    /// The nodes of the graph as they are taken.
    pub fn order(&self) -> Vec<Node> {
        self.vertex_order.nodes.iter().copied().filter(|&node| node != self.vertex_order.residual.bridge()).collect()
    }

    /// It changes with anything that changes the meaning of a state.
    pub fn checksum(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        for step in self.vertex_order.front() {
            let edges = step
                .edges
                .iter()
                .map(|edge| [edge.link.node, edge.slot, edge.link.forced.into(), edge.link.way as u32]);
            [step.node, step.slot]
                .into_iter()
                .chain(edges.flatten())
                .for_each(|word| hasher.update(&word.to_le_bytes()));
        }
        hasher.finalize()
    }

    /// The most nodes on the frontier at once.
    pub fn width(&self) -> usize {
        self.vertex_order.width
    }

    pub(super) fn sweep_steps(&self) -> SweepSteps<'_> {
        SweepSteps::new(&self.vertex_order, &self.lengths)
    }

    pub(super) fn sweeper<'a>(&self, threads: usize, budget: &'a Budget, control: &'a Control) -> Sweeper<'a> {
        let directed = self.vertex_order.residual.direction.matters;
        Sweeper { directed, threads, budget, control, totals: Totals::default() }
    }

    /// The tours of each board.
    pub fn count(&self, both_directions: bool, memory: u64, control: &Control) -> Result<Vec<BigUint>, Error> {
        let budget = Budget::new(memory);
        budget.claim(self.vertex_order.residual.node_count() * BYTES_PER_NODE)?;
        let (mut layer, mut sweep_steps) = (vec![Group::initial(&budget)?], self.sweep_steps());
        let mut sweeper = self.sweeper(control.threads.count(), &budget, control);
        while let Some(sweep_step) = sweep_steps.next(layer.len() >= GROUPS_WORTH_A_LOOKAHEAD) {
            control.report("sweep", sweep_step.step.remaining, "squares to go");
            sweeper.advance(&mut layer, &sweep_step)?;
        }
        Ok(self.tours(sweeper.totals, both_directions))
    }

    pub(super) fn tours(&self, mut totals: Totals, both_directions: bool) -> Vec<BigUint> {
        let tours =
            |board| self.vertex_order.residual.tours(totals.0.remove(&board).unwrap_or_default(), both_directions);
        (0..self.lengths.len()).map(tours).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::{Strides, Table};

    /// `None` if it gives up.
    fn swept<E: Edges>(instance: &Instance<'_>) -> Option<BigUint> {
        let control = Control::default();
        Sweep::plan::<E>(instance, &control).unwrap()?.count(true, 12 << 20, &control).ok()?.pop()
    }

    #[test]
    fn the_sweep_alone_is_right_on_the_near_misses_or_gives_up() {
        let mut answered = 0;
        for (problem, has_tour) in knighttour::brute::near_misses() {
            let Ok(mut instance) = Instance::compile(&problem, &Control::default()).unwrap() else { continue };
            let Some(count) = swept::<Strides>(&instance) else { continue };
            instance.table = Table::bare(&problem, &Control::default()).ok();
            assert_eq!(count > BigUint::ZERO, has_tour, "{problem}");
            assert!(swept::<Table>(&instance).is_none_or(|other| other == count), "{problem}");
            answered += 1;
        }
        assert!(answered > 10, "{answered}");
    }
}
