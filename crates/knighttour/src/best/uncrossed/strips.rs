//! A long uncrossed tour of a board that is too wide for a sweep.
//!
//! The board is cut into strips that overlap. In each, one stretch of the tour is replaced by the longest way round that
//! a beam finds, so the tour spreads from strip to strip.

use super::frontier::Role;
use super::part::{Part, place};
use super::sweep::{Plan, sweep};
use crate::best::move_graph::{HalfEdgeId, MoveGraph, Node};
use crate::best::two_matching::TwoMatching;
use crate::model::{Problem, Tour};
use crate::options::{Control, Stopped};
use crate::verify::obeys_in_part;

/// No sweep has room for more.
const WIDEST: i32 = 15;
/// The stretches that are tried in a strip, while most of it is empty.
const ATTEMPTS: usize = 12;

pub(super) struct Strips<'a> {
    pub problem: &'a Problem,
    pub graph: &'a MoveGraph,
    pub plan: Plan,
    pub tour: Tour,
    pub states: u64,
}

impl Strips<'_> {
    /// Goes through all strips, those nearest to the tour first.
    pub fn spread(&mut self, control: &Control) -> Result<(), Stopped> {
        let (problem, graph) = (self.problem, self.graph);
        let (by_columns, reach) =
            (problem.columns() > problem.rows(), problem.leapers().map(|each| each.lengths().1).max().unwrap_or(1));
        let across = |node: Node| place(graph.squares[node as usize], by_columns).1;
        let columns = |left: i32, width: i32| {
            graph.square_nodes().filter(|&node| (left..left + width).contains(&across(node))).collect::<Vec<_>>()
        };
        let fits = |&width: &i32| {
            Part::new(graph, (columns(1, width), by_columns), |_| Role::Optional, |_| true, true).is_some()
        };
        let Some(widest) = (reach + 1..=WIDEST).rev().find(fits) else { return Ok(()) };
        let rest = (problem.columns().min(problem.rows()) as i32 - reach).max(1);
        let count = (rest + widest - reach - 1) / (widest - reach);
        let mut strips: Vec<[i32; 2]> =
            (0..count).map(|strip| [1 + strip * rest / count, 1 + (strip + 1) * rest / count + reach]).collect();
        let home = self.tour.squares().next().map_or(0, |square| place(square, by_columns).1);
        strips.sort_by_key(|&[left, right]| (left - home).max(home + 1 - right).max(0));
        strips.into_iter().try_for_each(|[left, right]| self.fill((columns(left, right - left), by_columns), control))
    }

    fn fill(&mut self, (strip, by_columns): (Vec<Node>, bool), control: &Control) -> Result<(), Stopped> {
        let graph = self.graph;
        let node = |square| graph.squares.binary_search(&square).map_or(0, |node| node as Node);
        let is_inside = |node: &Node| strip.binary_search(node).is_ok();
        for attempt in 0..ATTEMPTS {
            let nodes: Vec<Node> = self.tour.squares().map(node).collect();
            // Each stretch is a run of moves within the strip, which passes through nothing that is required.
            let moves: Vec<HalfEdgeId> = nodes.windows(2).filter_map(|pair| graph.between(pair[0], pair[1])).collect();
            let is_free = |&half: &HalfEdgeId| {
                is_inside(&graph.from(half)) && is_inside(&graph.half_edge(half).to) && !graph.half_edge(half).is_forced
            };
            let goes_on = |one: &HalfEdgeId, next: &HalfEdgeId| {
                is_free(one) && is_free(next) && !graph.is_required[graph.from(*next) as usize]
            };
            let mut stretches: Vec<&[HalfEdgeId]> =
                moves.chunk_by(goes_on).filter(|stretch| is_free(&stretch[0])).collect();
            // A beam does best with ends that it meets at once.
            stretches.sort_by_key(|stretch| {
                ends(graph, stretch).map(|end| place(graph.squares[end as usize], by_columns)).into_iter().max()
            });
            let is_full = 2 * nodes.iter().filter(|node| is_inside(node)).count() > strip.len();
            let Some(stretch) = stretches.get(attempt).filter(|_| attempt == 0 || !is_full) else { break };
            self.replace(stretch, &is_inside, by_columns, control)?;
        }
        Ok(())
    }

    fn replace(
        &mut self,
        stretch: &[HalfEdgeId],
        is_inside: &dyn Fn(&Node) -> bool,
        by_columns: bool,
        control: &Control,
    ) -> Result<(), Stopped> {
        let (graph, ends) = (self.graph, ends(self.graph, stretch));
        let Some(mut kept) = TwoMatching::of_tour(graph, &self.tour) else { return Ok(()) };
        let to_hub = graph.hub.into_iter().flat_map(|hub| kept.at(hub));
        stretch.iter().copied().chain(to_hub.collect::<Vec<_>>()).for_each(|half| kept.unlink(graph, half, 0));
        let is_usable = |half: HalfEdgeId| {
            let is_barred = graph.half_edge(half).is_wrong || graph.half_edge(graph.half_edge(half).back).is_wrong;
            !is_barred && !kept.has(graph, half) && graph.crossers(half).iter().all(|&other| !kept.has(graph, other))
        };
        let (mut nodes, mut seen) = (ends.to_vec(), rustc_hash::FxHashSet::from_iter(ends));
        for next in 0.. {
            let Some(&node) = nodes.get(next) else { break };
            let around = graph.moves_from(node).filter(|&half| is_usable(half)).map(|half| graph.half_edge(half).to);
            nodes.extend(around.filter(|other| is_inside(other) && kept.is_unused(*other) && seen.insert(*other)));
        }
        // An end of an open tour is free to move.
        let is_fixed = |node: Node| ends.contains(&node) && (!kept.is_unused(node) || graph.is_required[node as usize]);
        let role = |node: Node| if is_fixed(node) { Role::End } else { Role::Optional };
        let Some(part) = Part::new(graph, (nodes, by_columns), role, is_usable, true) else { return Ok(()) };
        let swept = sweep(&part.drawing, self.plan, control)?;
        self.states += swept.states + graph.node_count() as u64;
        if swept.edges.len() > stretch.len()
            && let Some(tour) = part
                .tour(graph, self.problem, kept.clone(), &swept.edges)
                .filter(|tour| obeys_in_part(self.problem, tour))
        {
            self.tour = tour;
        }
        Ok(())
    }
}

fn ends(graph: &MoveGraph, stretch: &[HalfEdgeId]) -> [Node; 2] {
    [graph.from(stretch[0]), graph.half_edge(stretch[stretch.len() - 1]).to]
}
