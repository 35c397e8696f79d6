//! A 2-matching, which has at most two edges at each node: cycles, paths, and squares that are left out.

use super::move_graph::{HalfEdgeId, MoveGraph, NO_HALF_EDGE, Node};
use crate::model::{Problem, Tour};

/// The half-edges that are chosen at each node. Where direction is kept, the first leads on and the second leads back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TwoMatching(pub(super) Vec<[HalfEdgeId; 2]>);

impl TwoMatching {
    pub(super) fn empty(graph: &MoveGraph) -> Self {
        Self(vec![[NO_HALF_EDGE; 2]; graph.node_count()])
    }

    /// Just the forced edges. If it is to keep direction, just those that have one; `None` if two of them clash.
    pub(super) fn forced(graph: &MoveGraph, keeps_direction: bool) -> Option<Self> {
        let mut matching = Self::empty(graph);
        for (id, half) in (0..).zip(&graph.half_edges).filter(|each| each.1.is_forced) {
            let is_free = |node: Node, slot: usize| matching.at(node)[slot] == NO_HALF_EDGE;
            match keeps_direction {
                true if !graph.half_edge(half.back).is_wrong => {}
                true if !is_free(graph.from(id), 0) || !is_free(half.to, 1) => return None,
                false if id > half.back => {}
                _ => matching.link(graph, id, 0),
            }
        }
        Some(matching)
    }

    /// The squares and moves of a tour, all of which the graph has.
    pub fn of_tour(graph: &MoveGraph, tour: &Tour) -> Option<Self> {
        let node = |square| graph.squares.binary_search(&square).ok().map(|node| node as Node);
        let nodes: Vec<Node> = tour.squares().map(node).chain(graph.hub.map(Some)).collect::<Option<_>>()?;
        let mut matching = Self::empty(graph);
        for (&from, &to) in nodes.iter().zip(nodes.iter().cycle().skip(1)) {
            matching.link(graph, graph.between(from, to)?, 0);
        }
        Some(matching)
    }

    /// The cycle through a node as a tour, in the direction that the facts allow.
    pub fn tour(&self, graph: &MoveGraph, problem: &Problem, through: Node) -> Tour {
        let first = graph
            .anchor()
            .or_else(|| self.cycle(graph, self.at(through)[0]).map(|half| graph.half_edge(half).to).min());
        let [one, other] = self.at(first.unwrap_or(through));
        let half = if self.misfits(graph, one, |_| 0) > 0 { other } else { one };
        let squares = self.cycle(graph, half).filter_map(|half| graph.squares.get(graph.from(half) as usize));
        let indices = squares.map(|&square| problem.board.index(square) as u32).collect();
        let mut tour = problem.tour(indices);
        for start in problem.start.into_iter().filter(|_| !problem.open) {
            tour.begin_at(start);
        }
        problem.begin_by_clues(&mut tour);
        tour
    }

    /// The wrong half-edges round a cycle from the anchor, and the clues and waypoints that are out of turn. `passed` gives the
    /// squares that lie along a half-edge.
    pub(super) fn misfits(&self, graph: &MoveGraph, first: HalfEdgeId, passed: impl Fn(HalfEdgeId) -> u32) -> u32 {
        let (anchor, mut misfits) = (graph.from(first), 0);
        let (mut step, mut stop) = (graph.step(anchor), graph.stop(anchor));
        for half in self.cycle(graph, first) {
            let to = graph.half_edge(half).to;
            step = step.saturating_add(1 + passed(half));
            misfits += u32::from(graph.half_edge(half).is_wrong)
                + u32::from(to != anchor && ![0, step].contains(&graph.step(to)))
                + u32::from(!graph.is_in_turn(to, stop));
            stop = graph.stop(to).or(stop);
        }
        misfits
    }

    #[inline]
    pub(super) fn at(&self, node: Node) -> [HalfEdgeId; 2] {
        self.0[node as usize]
    }

    #[inline]
    pub(super) fn is_unused(&self, node: Node) -> bool {
        self.at(node) == [NO_HALF_EDGE; 2]
    }

    #[inline]
    pub(super) fn has(&self, graph: &MoveGraph, half: HalfEdgeId) -> bool {
        self.at(graph.from(half)).contains(&half)
    }

    pub(super) fn moves(&self, graph: &MoveGraph) -> u64 {
        self.0.iter().flatten().filter(|&&half| half != NO_HALF_EDGE && !graph.meets_hub(half)).count() as u64 / 2
    }

    /// A slot that must still be filled, as the node is required or has one edge.
    #[inline]
    pub(super) fn gap(&self, graph: &MoveGraph, node: Node) -> Option<usize> {
        let [one, other] = self.at(node).map(|half| half == NO_HALF_EDGE);
        ((one != other) | (one & graph.is_required[node as usize])).then_some(usize::from(!one))
    }

    /// The way on, after arriving by this one.
    #[inline]
    pub(super) fn after(&self, graph: &MoveGraph, half: HalfEdgeId) -> HalfEdgeId {
        let half = graph.half_edge(half);
        let [one, other] = self.at(half.to);
        one ^ other ^ half.back
    }

    /// The half-edges round a cycle, from this one.
    #[inline]
    pub(super) fn cycle<'a>(
        &'a self,
        graph: &'a MoveGraph,
        first: HalfEdgeId,
    ) -> impl Iterator<Item = HalfEdgeId> + 'a {
        let start = graph.from(first);
        std::iter::successors(Some(first), move |&half| {
            (graph.half_edge(half).to != start).then(|| self.after(graph, half))
        })
    }

    /// Adds one edge. It goes in `slot` where it begins and in the other where it ends, unless those are filled.
    #[inline]
    pub(super) fn link(&mut self, graph: &MoveGraph, half: HalfEdgeId, slot: usize) {
        self.replace(graph, half, slot, false);
    }

    #[inline]
    pub(super) fn unlink(&mut self, graph: &MoveGraph, half: HalfEdgeId, slot: usize) {
        self.replace(graph, half, slot, true);
    }

    #[inline]
    fn replace(&mut self, graph: &MoveGraph, half: HalfEdgeId, slot: usize, removes: bool) {
        let (to, back) = (graph.half_edge(half).to, graph.half_edge(half).back);
        for (node, own, slot) in [(graph.half_edge(back).to, half, slot), (to, back, 1 - slot)] {
            let (links, [old, new]) =
                (&mut self.0[node as usize], if removes { [own, NO_HALF_EDGE] } else { [NO_HALF_EDGE, own] });
            let slot = slot ^ usize::from(links[slot] != old);
            debug_assert_eq!(links[slot], old);
            links[slot] = new;
        }
    }

    /// Makes the first half-edge of each node lead on, round each cycle in the direction in which less of it is wrong.
    pub(super) fn orient(&mut self, graph: &MoveGraph) {
        let mut is_seen = vec![false; graph.node_count()];
        for node in graph.nodes() {
            if is_seen[node as usize] || self.is_unused(node) {
                continue;
            }
            let lead = |half: HalfEdgeId| {
                i64::from(graph.half_edge(half).is_wrong)
                    - i64::from(graph.half_edge(graph.half_edge(half).back).is_wrong)
            };
            let is_backwards = self.cycle(graph, self.at(node)[0]).map(lead).sum::<i64>() > 0;
            for half in self.cycle(graph, self.at(node)[usize::from(is_backwards)]).collect::<Vec<_>>() {
                let from = graph.from(half) as usize;
                (is_seen[from], self.0[from]) = (true, [half, self.0[from][0] ^ self.0[from][1] ^ half]);
            }
        }
    }
}
