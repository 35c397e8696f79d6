//! Branch and bound: the complete search for the longest cycle of a graph, or the shortest.
//!
//! A path grows from a root, by the square with the fewest ways on first. It is given up once the squares that it can
//! still pass through are too few, of either colour, to beat the best so far. For the shortest it heads for the nearest
//! square that it lacks, and is given up once the farthest is too far.
//!
//! It can also go through all cycles of one length, for a later goal to choose among.

use super::distances::Distances;
use super::move_graph::{HalfEdgeId, MoveGraph, NO_HALF_EDGE, Node};
use super::objective::Bends;
use super::two_matching::TwoMatching;
use crate::options::Control;

/// On a larger graph, the search for the shortest does not look at each step whether its path has cut off its own way.
const LARGEST_LOOKED_OVER: usize = 400;

pub(super) struct Exhaustion<'a> {
    graph: &'a MoveGraph,
    colours: Option<&'a [bool]>,
    /// The path, the forced edges, and the images of both.
    matching: TwoMatching,
    edges: usize,
    is_used: Vec<bool>,
    /// The stops of the path.
    stops: Vec<u32>,
    /// For each half-edge, the edges of `matching` that cross it, if none may.
    crossed: Vec<u8>,
    /// The squares of the path, and the required ones that it lacks.
    length: u64,
    lacking: usize,
    /// The moves from the head to each square that it can reach, and those squares.
    distances: Vec<u32>,
    reached: Vec<Node>,
    work: u64,
    seeks_shortest: bool,
    /// Those of the present root, if it seeks the shortest.
    nearness: Option<Distances>,
    /// The squares of the best cycle so far, or of one that was known.
    pub best: u64,
    /// That cycle, with one of its nodes, if it was found here.
    pub found: Option<(TwoMatching, Node)>,
    pub ties: Option<Ties<'a>>,
}

/// What is to be done with the cycles of `best` squares, in place of beating them.
pub(super) struct Ties<'a> {
    /// Is shown each, and gives the least cost so far by the goal that is next.
    pub judge: &'a mut dyn FnMut(&TwoMatching, Node) -> i64,
    /// The costs of that goal, if a path's only grows as it does.
    pub bends: Option<&'a Bends>,
    pub least: i64,
}

impl<'a> Exhaustion<'a> {
    pub fn new(graph: &'a MoveGraph, colours: Option<&'a [bool]>, known: u64) -> Self {
        let matching = TwoMatching::forced(graph, false).unwrap_or_else(|| TwoMatching::empty(graph));
        let forced: Vec<HalfEdgeId> =
            matching.0.iter().flatten().copied().filter(|&half| half < graph.half_edge(half).back).collect();
        let mut search = Self {
            graph,
            colours,
            edges: 0,
            matching,
            stops: Vec::new(),
            ties: None,
            crossed: vec![0; if graph.crossers.is_some() { graph.half_edges.len() } else { 0 }],
            is_used: vec![false; graph.node_count()],
            length: 0,
            lacking: graph.is_required.iter().filter(|&&is_required| is_required).count(),
            distances: vec![0; graph.node_count()],
            reached: Vec::new(),
            work: 0,
            best: known,
            seeks_shortest: false,
            nearness: None,
            found: None,
        };
        forced.into_iter().for_each(|half| search.count(half, 1));
        search
    }

    pub fn for_shortest(graph: &'a MoveGraph, colours: Option<&'a [bool]>, known: u64) -> Self {
        let nearness = Self::needed_root(graph).map(|root| Distances::new(graph, root));
        Self { seeks_shortest: true, nearness, ..Self::new(graph, colours, known) }
    }

    /// A node that every cycle has.
    fn needed_root(graph: &MoveGraph) -> Option<Node> {
        graph.anchor().or_else(|| graph.nodes().find(|&node| graph.is_required[node as usize]))
    }

    /// A bound on the shortest, before the search has begun.
    pub fn fewest_squares(&self) -> u64 {
        let (graph, is_open) = (self.graph, self.graph.hub.is_some());
        let by_distance = Self::needed_root(graph).zip(self.nearness.as_ref()).and_then(|(root, nearness)| {
            let firsts = graph
                .half_edges_from(root)
                .map(|half| graph.half_edge(half))
                .filter(|half| !half.is_wrong && graph.is_in_turn(half.to, graph.stop(root)));
            firsts
                .map(|half| {
                    1 + u64::from(!is_open)
                        + nearness.after(half.to, graph.stop(half.to).or(graph.stop(root)), &self.is_used)
                })
                .min()
        });
        let least =
            by_distance.unwrap_or(0).max(graph.fewest_squares().into()).max(self.lacking as u64 - u64::from(is_open));
        least + (least & u64::from(self.colours.is_some() && !is_open))
    }

    fn beats(&self, one: u64, other: u64) -> bool {
        if self.ties.is_some() {
            one == other
        } else if self.seeks_shortest {
            one < other
        } else {
            one > other
        }
    }

    /// Whether it has tried everything, or met a bound, within so much work.
    pub fn run(&mut self, bound: u64, most_work: u64, control: &Control) -> bool {
        let graph = self.graph;
        let needed = Self::needed_root(graph);
        for root in needed.map_or(graph.nodes(), |root| root..root + 1) {
            if self.seeks_shortest && needed.is_none() {
                (self.nearness, self.work) = (Some(Distances::new(graph, root)), self.work + graph.node_count() as u64);
            }
            self.set_used(root, true);
            // Each half-edge of the path, with whether it was new, and where those left to try after it begin.
            let (mut path, mut untried) =
                (Vec::<(HalfEdgeId, bool, usize)>::new(), self.ways_on(root, root, NO_HALF_EDGE));
            let mut bent = 0;
            for turn in 1usize.. {
                if !self.beats(bound, self.best) {
                    return true;
                } else if self.work > most_work
                    || (turn % 64 == 0 || graph.node_count() > 1000) && control.check().is_err()
                {
                    return false;
                }
                if let Some((half, is_new, _)) = path.pop_if(|last| last.2 == untried.len()) {
                    self.set_used(graph.half_edge(half).to, false);
                    self.leave(half, is_new);
                    bent -= path.last().map_or(0, |last| self.bend(graph.half_edge(last.0).back, half));
                    continue;
                }
                let Some(half) = untried.pop() else { break };
                let (to, is_new) = (graph.half_edge(half).to, !self.matching.has(graph, half));
                if self.is_crossed(half) || is_new && !self.take(half) {
                    continue;
                } else if to == root {
                    self.close(root);
                    self.leave(half, is_new);
                    continue;
                }
                self.set_used(to, true);
                bent += path.last().map_or(0, |last| self.bend(graph.half_edge(last.0).back, half));
                path.push((half, is_new, untried.len()));
                self.work += 1;
                if self.ties.as_ref().is_none_or(|ties| ties.bends.is_none() || bent <= ties.least)
                    && self.has_hope(root, to)
                {
                    untried.extend(self.ways_on(root, to, graph.half_edge(half).back));
                }
            }
            // Every cycle through this root has been seen, so it stays out of the rest.
            self.length = 0;
        }
        true
    }

    fn set_used(&mut self, node: Node, is_used: bool) {
        self.is_used[node as usize] = is_used;
        if let Some(stop) = self.graph.stop(node) {
            if is_used { self.stops.push(stop) } else { _ = self.stops.pop() }
        }
        let (square, required) =
            (u64::from(Some(node) != self.graph.hub), usize::from(self.graph.is_required[node as usize]));
        match is_used {
            true => (self.length, self.lacking) = (self.length + square, self.lacking - required),
            false => (self.length, self.lacking) = (self.length - square, self.lacking + required),
        }
    }

    #[inline]
    fn is_crossed(&self, half: HalfEdgeId) -> bool {
        self.crossed.get(half as usize).is_some_and(|&count| count > 0)
    }

    /// Takes note that an edge is added, with 1, or removed, with -1.
    fn count(&mut self, half: HalfEdgeId, by: i8) {
        self.edges = self.edges.wrapping_add_signed(by.into());
        for side in self.graph.crossers(half).iter().flat_map(|&other| [other, self.graph.half_edge(other).back]) {
            self.crossed[side as usize] = self.crossed[side as usize].wrapping_add_signed(by);
        }
    }

    /// What the next goal makes of a square with two half-edges.
    fn bend(&self, one: HalfEdgeId, other: HalfEdgeId) -> i64 {
        let [one, other] = [one, other].map(|half| self.graph.half_edge(half).heading);
        self.ties.as_ref().and_then(|ties| ties.bends).map_or(0, |bends| bends.costs(one, other)[0].into())
    }

    /// The step of a square that is so many after the last of the path.
    fn step_after(&self, moves: u64) -> u64 {
        self.graph.anchor().map_or(0, |anchor| u64::from(self.graph.step(anchor).saturating_sub(1)))
            + self.length
            + moves
    }

    /// The most promising come last.
    fn ways_on(&self, root: Node, head: Node, back: HalfEdgeId) -> Vec<HalfEdgeId> {
        let (graph, stop) = (self.graph, self.stops.last().copied());
        let fits = |to: Node| {
            to == root
                || !self.is_used[to as usize]
                    && [0, self.step_after(1)].contains(&graph.step(to).into())
                    && graph.is_in_turn(to, stop)
        };
        let is_open = |&half: &HalfEdgeId| {
            half != back && !graph.half_edge(half).is_wrong && !self.is_crossed(half) && fits(graph.half_edge(half).to)
        };
        let mut half_edges: Vec<HalfEdgeId> = graph.half_edges_from(head).filter(is_open).collect();
        let exits = |to: Node| {
            if to == root { 0 } else { graph.neighbours(to).filter(|&next| !self.is_used[next as usize]).count() }
        };
        let rank = |to: Node| match &self.nearness {
            Some(nearness) if to != root => (
                1 + u64::from(nearness.to_next(to, stop, &self.is_used)),
                nearness.after(to, graph.stop(to).or(stop), &self.is_used),
            ),
            _ => (exits(to) as u64, 0),
        };
        half_edges
            .sort_by_cached_key(|&half| std::cmp::Reverse((self.bend(back, half), rank(graph.half_edge(half).to))));
        half_edges
    }

    /// Adds an edge and its images, if there is room for all.
    fn take(&mut self, half: HalfEdgeId) -> bool {
        let graph = self.graph;
        for (done, image) in graph.orbit(half).enumerate() {
            let is_full = |node: Node| !self.matching.at(node).contains(&NO_HALF_EDGE);
            if is_full(graph.from(image)) || is_full(graph.half_edge(image).to) || self.is_crossed(image) {
                graph.orbit(half).take(done).for_each(|image| self.unlink(image));
                return false;
            }
            self.matching.link(graph, image, 0);
            self.count(image, 1);
        }
        true
    }

    fn unlink(&mut self, half: HalfEdgeId) {
        self.matching.unlink(self.graph, half, 0);
        self.count(half, -1);
    }

    fn leave(&mut self, half: HalfEdgeId, was_new: bool) {
        self.graph.orbit(half).filter(|_| was_new).for_each(|image| self.unlink(image));
    }

    fn close(&mut self, root: Node) {
        let has_all = self.lacking == 0 && self.edges as u64 == self.length + u64::from(self.graph.hub.is_some());
        if has_all && self.beats(self.length, self.best) && self.length >= self.graph.fewest_squares().into() {
            match &mut self.ties {
                Some(ties) => {
                    (ties.least, self.work) = ((ties.judge)(&self.matching, root), self.work + 20 * self.length)
                }
                None => (self.best, self.found) = (self.length, Some((self.matching.clone(), root))),
            }
        }
    }

    /// Whether the path might yet become a better cycle than the best.
    fn has_hope(&mut self, root: Node, head: Node) -> bool {
        let tie = u64::from(self.ties.is_some());
        let Some(nearness) = &self.nearness else { return self.can_exceed(root, head, self.best - tie) };
        let graph = self.graph;
        let least =
            self.length + nearness.after(head, self.stops.last().copied(), &self.is_used).max(self.lacking as u64);
        // The images of its moves must be part of it too.
        let least = least.max((self.edges - usize::from(graph.hub.is_some())) as u64);
        self.work += 8 + 8 * nearness.work_of_a_look();
        least < (self.best + tie).min(graph.squares.len() as u64 + 1)
            && (graph.node_count() > LARGEST_LOOKED_OVER || self.can_exceed(root, head, 0))
    }

    /// Whether the path can still be closed, through all that is required, with more than so many squares.
    fn can_exceed(&mut self, root: Node, head: Node, squares: u64) -> bool {
        let (graph, is_open) = (self.graph, self.graph.hub.is_some());
        let colour =
            |node: Node| usize::from(self.colours.is_some_and(|each| each[node as usize] == each[head as usize]));
        // By whether they have the head's colour: the squares that can be passed through, and those that can only be last.
        let (mut passable, mut last, mut required) = ([0u64; 2], [0u64; 2], 0);
        let (mut next, mut closes, mut is_late) = (0, is_open, false);
        self.reached.push(head);
        while let Some(&node) = self.reached.get(next) {
            let mut exits = 0;
            for half in graph.moves_from(node) {
                let other = graph.half_edge(half).to;
                if self.is_crossed(half) {
                    continue;
                }
                exits += usize::from(!self.is_used[other as usize] || other == head || other == root);
                closes |= other == root;
                if !self.is_used[other as usize] && self.distances[other as usize] == 0 {
                    self.distances[other as usize] = self.distances[node as usize] + 1;
                    self.reached.push(other);
                }
            }
            next += 1;
            if node != head && (exits >= 2 || is_open) {
                if exits >= 2 {
                    passable[colour(node)] += 1
                } else {
                    last[colour(node)] = 1
                }
                required += usize::from(graph.is_required[node as usize]);
                is_late |=
                    (1..self.step_after(self.distances[node as usize].into())).contains(&graph.step(node).into());
            }
        }
        self.work += 8 + self.reached.len() as u64;
        for node in self.reached.drain(..) {
            self.distances[node as usize] = 0;
        }
        let alternating =
            |[other, same]: [u64; 2]| if self.colours.is_some() { (2 * other).min(2 * same + 1) } else { other };
        let more =
            alternating([passable[0] + last[0], passable[1]]).max(alternating([passable[0], passable[1] + last[1]]));
        let most = (self.length + more) & !u64::from(self.colours.is_some() && !is_open);
        closes && !is_late && required == self.lacking && most > squares
    }
}
