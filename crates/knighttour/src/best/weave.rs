//! A choice of at most two edges at each node of a web: cycles, paths, and squares that are left out.

use super::web::{NO_WAY, Node, WayId, Web};
use crate::model::{Problem, Tour};

/// The ways that are chosen at each node. Where direction is kept, the first leads on and the second leads back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Weave(pub(super) Vec<[WayId; 2]>);

impl Weave {
    pub(super) fn empty(web: &Web) -> Self {
        Self(vec![[NO_WAY; 2]; web.node_count()])
    }

    /// Just the forced edges. If it is to keep direction, just those that have one; `None` if two of them clash.
    pub(super) fn forced(web: &Web, keeps_direction: bool) -> Option<Self> {
        let mut weave = Self::empty(web);
        for (id, way) in (0..).zip(&web.ways).filter(|each| each.1.is_forced) {
            let is_free = |node: Node, slot: usize| weave.at(node)[slot] == NO_WAY;
            match keeps_direction {
                true if !web.way(way.back).is_wrong => {}
                true if !is_free(web.from(id), 0) || !is_free(way.to, 1) => return None,
                false if id > way.back => {}
                _ => weave.link(web, id, 0),
            }
        }
        Some(weave)
    }

    /// The squares and moves of a tour, all of which the web has.
    pub fn of_tour(web: &Web, tour: &Tour) -> Option<Self> {
        let node = |square| web.squares.binary_search(&square).ok().map(|node| node as Node);
        let nodes: Vec<Node> = tour.squares().map(node).chain(web.hub.map(Some)).collect::<Option<_>>()?;
        let mut weave = Self::empty(web);
        for (&from, &to) in nodes.iter().zip(nodes.iter().cycle().skip(1)) {
            weave.link(web, web.between(from, to)?, 0);
        }
        Some(weave)
    }

    /// The cycle through a node as a tour, in the direction that the facts allow.
    pub fn tour(&self, web: &Web, problem: &Problem, through: Node) -> Tour {
        let first = web.anchor().or_else(|| self.cycle(web, self.at(through)[0]).map(|way| web.way(way).to).min());
        let [one, other] = self.at(first.unwrap_or(through));
        let way = if self.misfits(web, one, |_| 0) > 0 { other } else { one };
        let squares = self.cycle(web, way).filter_map(|way| web.squares.get(web.from(way) as usize));
        let indices = squares.map(|&square| problem.board.index(square) as u32).collect();
        let mut tour = Tour { board: problem.board, closed: !problem.open, indices };
        problem.start.into_iter().filter(|_| !problem.open).for_each(|start| tour.begin_at(start));
        problem.begin_by_clues(&mut tour);
        tour
    }

    /// The wrong ways round a cycle from the anchor, and the clues that are not met at their steps. `passed` gives the
    /// squares that lie along a way.
    pub(super) fn misfits(&self, web: &Web, first: WayId, passed: impl Fn(WayId) -> u32) -> u32 {
        let (anchor, mut misfits) = (web.from(first), 0);
        let mut step = web.step(anchor);
        for way in self.cycle(web, first) {
            let to = web.way(way).to;
            step = step.saturating_add(1 + passed(way));
            misfits += u32::from(web.way(way).is_wrong) + u32::from(to != anchor && ![0, step].contains(&web.step(to)));
        }
        misfits
    }

    #[inline]
    pub(super) fn at(&self, node: Node) -> [WayId; 2] {
        self.0[node as usize]
    }

    #[inline]
    pub(super) fn is_unused(&self, node: Node) -> bool {
        self.at(node) == [NO_WAY; 2]
    }

    #[inline]
    pub(super) fn has(&self, web: &Web, way: WayId) -> bool {
        self.at(web.from(way)).contains(&way)
    }

    pub(super) fn moves(&self, web: &Web) -> u64 {
        self.0.iter().flatten().filter(|&&way| way != NO_WAY && !web.meets_hub(way)).count() as u64 / 2
    }

    /// A slot that must still be filled, as the node is required or has one edge.
    #[inline]
    pub(super) fn gap(&self, web: &Web, node: Node) -> Option<usize> {
        let [one, other] = self.at(node).map(|way| way == NO_WAY);
        ((one != other) | (one & web.is_required[node as usize])).then_some(usize::from(!one))
    }

    /// The way on, after arriving by this one.
    #[inline]
    pub(super) fn after(&self, web: &Web, way: WayId) -> WayId {
        let way = web.way(way);
        let [one, other] = self.at(way.to);
        one ^ other ^ way.back
    }

    /// The ways round a cycle, from this one.
    #[inline]
    pub(super) fn cycle<'a>(&'a self, web: &'a Web, first: WayId) -> impl Iterator<Item = WayId> + 'a {
        let start = web.from(first);
        std::iter::successors(Some(first), move |&way| (web.way(way).to != start).then(|| self.after(web, way)))
    }

    /// Adds one edge. It goes in `slot` where it begins and in the other where it ends, unless those are filled.
    #[inline]
    pub(super) fn link(&mut self, web: &Web, way: WayId, slot: usize) {
        self.replace(web, way, slot, false);
    }

    #[inline]
    pub(super) fn unlink(&mut self, web: &Web, way: WayId, slot: usize) {
        self.replace(web, way, slot, true);
    }

    #[inline]
    fn replace(&mut self, web: &Web, way: WayId, slot: usize, removes: bool) {
        let (to, back) = (web.way(way).to, web.way(way).back);
        for (node, own, slot) in [(web.way(back).to, way, slot), (to, back, 1 - slot)] {
            let (links, [old, new]) = (&mut self.0[node as usize], if removes { [own, NO_WAY] } else { [NO_WAY, own] });
            let slot = slot ^ usize::from(links[slot] != old);
            debug_assert_eq!(links[slot], old);
            links[slot] = new;
        }
    }

    /// Makes the first way of each node lead on, round each cycle in the direction in which less of it is wrong.
    pub(super) fn orient(&mut self, web: &Web) {
        let mut is_seen = vec![false; web.node_count()];
        for node in web.nodes() {
            if is_seen[node as usize] || self.is_unused(node) {
                continue;
            }
            let lead = |way: WayId| i64::from(web.way(way).is_wrong) - i64::from(web.way(web.way(way).back).is_wrong);
            let is_backwards = self.cycle(web, self.at(node)[0]).map(lead).sum::<i64>() > 0;
            for way in self.cycle(web, self.at(node)[usize::from(is_backwards)]).collect::<Vec<_>>() {
                let from = web.from(way) as usize;
                (is_seen[from], self.0[from]) = (true, [way, self.0[from][0] ^ self.0[from][1] ^ way]);
            }
        }
    }
}
