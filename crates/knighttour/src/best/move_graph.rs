//! The moves of a problem as a plain graph, in which a tour is one cycle.
//!
//! An edge is two *half-edges*, one from each end. An open tour is closed through one more node, the *hub*, which is the last.
//! Unlike the solver's graph it keeps the heading of each move, deduces nothing, and lets a square be left out.

use std::ops::Range;

use crate::algorithms::adjacency::Lists;
use crate::model::{Lines, Move, Problem, Square, Symmetry};
use crate::options::{Control, Stopped};

pub(crate) type Node = u32;
/// A place in [`MoveGraph::half_edges`].
pub(crate) type HalfEdgeId = u32;
/// The first half-edge is a blank, so that a missing one can be looked up like any other.
pub(crate) const NO_HALF_EDGE: HalfEdgeId = 0;
pub(super) const NO_NODE: Node = Node::MAX;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct HalfEdge {
    pub to: Node,
    pub back: HalfEdgeId,
    /// Two half-edges from a square are in line if these add up to 0. It is 0 to and from the hub.
    pub heading: i32,
    /// Every tour has this edge.
    pub is_forced: bool,
    /// No tour goes along the edge in this direction.
    pub is_wrong: bool,
    /// With its images the edge can be part of only a tour that is tiny or lies on an axis. Only the complete search
    /// takes one or gives one up.
    pub is_shunned: bool,
}

impl HalfEdge {
    /// Whether the searches that only find tours must leave the edge as it is.
    #[inline]
    pub fn is_settled(&self) -> bool {
        self.is_forced | self.is_shunned
    }
}

#[derive(Clone, Default)]
pub(crate) struct MoveGraph {
    pub(super) first: Vec<HalfEdgeId>,
    pub(super) half_edges: Vec<HalfEdge>,
    /// In order. The hub has none.
    pub squares: Vec<Square>,
    pub(super) is_required: Vec<bool>,
    pub(super) hub: Option<Node>,
    /// What the symmetry makes of each half-edge. It is empty if there is none.
    pub(super) images: Vec<HalfEdgeId>,
    /// The step of each node that has a clue, and 0 for the others. It is empty if there are no clues.
    pub(super) steps: Vec<u32>,
    /// The step of the last clue.
    pub(super) last_step: u32,
    /// The *stops* are the hub and the waypoints, if their order matters. This has the place of each among them, from 1,
    /// and 0 for any other node. It is empty if there are none.
    pub(super) stops: Vec<u32>,
    pub(super) stop_count: u32,
    /// The node of the first clue, or else of the first waypoint.
    pub(super) origin: Option<Node>,
    /// If no moves may cross: for each half-edge, one of each edge that crosses it.
    pub(super) crossers: Option<Lists>,
}

impl MoveGraph {
    /// The moves among some squares of a problem, which are in order. With `may_skip`, a tour needs only the squares that
    /// a fact names. `None` if the facts ask for a square or a move that is not there.
    pub fn new(
        problem: &Problem,
        squares: Vec<Square>,
        may_skip: bool,
        control: &Control,
    ) -> Result<Option<Self>, Stopped> {
        let symmetry = problem.symmetry.filter(|each| squares.iter().any(|&one| each.image(problem.board, one) != one));
        let places = Places::new(problem, &squares);
        let count = squares.len();
        let mut graph = Self {
            half_edges: vec![HalfEdge::default()],
            is_required: vec![!may_skip; count],
            hub: problem.open.then_some(count as Node),
            ..Self::default()
        };
        let is_edge = |step: Move| {
            let is_joined = || problem.extra.contains(step) || problem.extra.contains(step.reversed());
            let is_leap = || problem.landings(step.from).any(|to| to == step.to);
            places.node(step.from).is_some() && (is_joined() || is_leap()) && places.may_join(step)
        };
        let mut others = Vec::new();
        for (turn, &from) in squares.iter().enumerate() {
            control.check_at(turn)?;
            others.clear();
            others.extend(problem.landings(from));
            others.extend(problem.extra.neighbours(from));
            others.sort_unstable();
            graph.first.push(graph.half_edges.len() as HalfEdgeId);
            for step in others.iter().map(|&to| Move::new(from, to)) {
                if let Some(to) = places.node(step.to).filter(|_| places.may_join(step))
                    && symmetry.is_none_or(|each| has_images(problem, each, step, is_edge))
                {
                    let heading =
                        (step.to.row - from.row) * 2 * problem.board.columns as i32 + step.to.column - from.column;
                    graph.half_edges.push(HalfEdge {
                        to,
                        heading,
                        is_wrong: problem.bars(step),
                        ..HalfEdge::default()
                    });
                }
            }
            graph.half_edges.extend(graph.hub.map(|to| HalfEdge { to, ..HalfEdge::default() }));
        }
        if problem.open {
            graph.first.push(graph.half_edges.len() as HalfEdgeId);
            graph.half_edges.extend((0..count as Node).map(|to| HalfEdge { to, ..HalfEdge::default() }));
            graph.is_required.push(true);
        }
        graph.first.push(graph.half_edges.len() as HalfEdgeId);
        for node in graph.nodes() {
            for half in graph.half_edges_from(node) {
                graph.half_edges[half as usize].back =
                    graph.between(graph.half_edge(half).to, node).unwrap_or(NO_HALF_EDGE);
            }
        }
        graph.squares = squares;
        if let Some(symmetry) = symmetry {
            graph.map_images(problem, symmetry, &places);
        }
        if problem.forbids_crossings() {
            graph.crossers = Some(graph.find_crossers(control)?);
        }
        Ok(graph.force_facts(problem, &places).map(|()| graph))
    }

    fn find_crossers(&self, control: &Control) -> Result<Lists, Stopped> {
        let all = 0..self.half_edges.len() as HalfEdgeId;
        // They are in the order of their lines already.
        let once: Vec<HalfEdgeId> =
            all.clone().filter(|&half| half < self.half_edge(half).back && !self.meets_hub(half)).collect();
        let (lines, mut crossers) =
            (Lines::new(once.iter().filter_map(|&half| self.line(half)).collect()), Lists::default());
        for half in all {
            control.check_at(half as usize)?;
            crossers.push(self.line(half).into_iter().flat_map(|line| lines.crossing(line)).map(|place| once[place]));
        }
        Ok(crossers)
    }

    fn map_images(&mut self, problem: &Problem, symmetry: Symmetry, places: &Places<'_>) {
        let image = |node: Node| match self.squares.get(node as usize) {
            Some(&square) => places.node(symmetry.image(problem.board, square)),
            None => self.hub,
        };
        let mut images = vec![NO_HALF_EDGE];
        let mut shunned = Vec::new();
        for (from, half) in self.nodes().flat_map(|node| self.half_edges_from(node).map(move |half| (node, half))) {
            let ends = [from, self.half_edge(half).to];
            let [from_image, to_image] = ends.map(image);
            images.push(from_image.zip(to_image).and_then(|(from, to)| self.between(from, to)).unwrap_or(NO_HALF_EDGE));
            let fixed = ends.iter().filter(|&&end| image(end) == Some(end)).count();
            let is_a_side = from_image == Some(ends[1]) || to_image == Some(ends[0]);
            if fixed == 2
                || (symmetry.order() == 4 && (fixed == 1 || is_a_side))
                || images[half as usize] == NO_HALF_EDGE
            {
                shunned.push(half);
            }
        }
        for half in shunned {
            self.half_edges[half as usize].is_shunned = true;
        }
        self.images = images;
    }

    fn force_facts(&mut self, problem: &Problem, places: &Places<'_>) -> Option<()> {
        let clues = problem.clues.iter().map(|clue| clue.square);
        for square in clues.chain(problem.start).chain(problem.end).chain(problem.waypoints()) {
            let alike: Vec<Node> = self.alike(places.node(square)?).collect();
            for node in alike {
                self.is_required[node as usize] = true;
            }
        }
        if !problem.clues.is_empty() {
            self.steps = vec![0; self.node_count()];
            let stated = problem.clues.iter().map(|clue| (clue.square, clue.step));
            for (square, step) in problem.start.map(|start| (start, 1)).into_iter().chain(stated) {
                let node = places.node(square)?;
                let earlier = std::mem::replace(&mut self.steps[node as usize], step);
                if step == 0 || (earlier != step && (earlier != 0 || step == self.last_step)) {
                    return None;
                }
                (self.origin, self.last_step) = (self.origin.or(Some(node)), step);
            }
        }
        if problem.has_ordered_waypoints() {
            let waypoints = problem.waypoints().map(|square| places.node(square));
            self.stops = vec![0; self.node_count()];
            for stop in self.hub.map(Some).into_iter().chain(waypoints) {
                self.stop_count += 1;
                (self.stops[stop? as usize], self.origin) = (self.stop_count, self.origin.or(stop));
            }
        }
        let successive = problem.clues.windows(2).filter(|pair| pair[1].step - pair[0].step == 1);
        for step in problem.given_moves().chain(successive.map(|pair| Move::new(pair[0].square, pair[1].square))) {
            self.force(places.node(step.from)?, places.node(step.to)?)?;
        }
        for edge in problem.given_edges() {
            self.force_edge(self.between(places.node(edge.from)?, places.node(edge.to)?)?);
        }
        if let Some(hub) = self.hub {
            let first = problem.clues.iter().filter(|clue| clue.step == 1).map(|clue| clue.square);
            first.chain(problem.start).try_for_each(|start| self.force(hub, places.node(start)?))?;
            if let Some(end) = problem.end {
                self.force(places.node(end)?, hub)?;
            }
        }
        if self.half_edges.iter().any(|half| half.is_forced && half.is_shunned) {
            for half in &mut self.half_edges {
                half.is_shunned = true;
            }
        }
        self.nodes().all(|node| self.forced_count(node) <= 2).then_some(())
    }

    pub(super) fn force(&mut self, from: Node, to: Node) -> Option<()> {
        let given = self.between(from, to).filter(|&half| !self.half_edge(half).is_wrong)?;
        let back = self.half_edge(given).back;
        self.half_edges[back as usize].is_wrong = true;
        self.force_edge(given);
        Some(())
    }

    /// Forces an edge and its images, in whichever direction.
    fn force_edge(&mut self, given: HalfEdgeId) {
        for half in self.orbit(given).collect::<Vec<_>>() {
            for side in [half, self.half_edge(half).back] {
                self.half_edges[side as usize].is_forced = true;
                self.is_required[self.half_edges[side as usize].to as usize] = true;
            }
        }
    }

    pub fn node_count(&self) -> usize {
        self.is_required.len()
    }

    /// Where steps are counted from.
    pub(super) fn anchor(&self) -> Option<Node> {
        self.hub.or(self.origin)
    }

    #[inline]
    pub(super) fn step(&self, node: Node) -> u32 {
        self.steps.get(node as usize).copied().unwrap_or(0)
    }

    /// Whether it matters in which order a tour meets its clues or waypoints.
    pub(super) fn is_ordered(&self) -> bool {
        !self.steps.is_empty() || !self.stops.is_empty()
    }

    #[inline]
    pub(super) fn stop(&self, node: Node) -> Option<u32> {
        self.stops.get(node as usize).copied().filter(|&stop| stop > 0)
    }

    /// Whether a node may be visited next, after this stop was the last.
    #[inline]
    pub(super) fn is_in_turn(&self, node: Node, last: Option<u32>) -> bool {
        self.stop(node).zip(last).is_none_or(|(stop, last)| stop == last % self.stop_count + 1)
    }

    #[inline]
    pub(super) fn crossers(&self, half: HalfEdgeId) -> &[HalfEdgeId] {
        self.crossers.as_ref().map_or(&[], |crossers| crossers.of(half))
    }

    /// The line of a move from its upper end. A half-edge to or from the hub has none.
    pub(super) fn line(&self, half: HalfEdgeId) -> Option<Move> {
        let [one, other] =
            [self.from(half), self.half_edge(half).to].map(|node| self.squares.get(node as usize).copied());
        let (one, other) = one.zip(other).filter(|_| half != NO_HALF_EDGE)?;
        Some(Move::new(one, other).undirected())
    }

    /// A cycle has three or more. A path of one would use its edge to the hub twice, and is not looked for.
    pub(super) fn fewest_squares(&self) -> u32 {
        self.last_step.max(if self.hub.is_some() { 2 } else { 3 })
    }

    pub(super) fn meets_hub(&self, half: HalfEdgeId) -> bool {
        self.hub.is_some_and(|hub| hub == self.half_edge(half).to || hub == self.from(half))
    }

    pub(super) fn nodes(&self) -> Range<Node> {
        0..self.node_count() as Node
    }

    /// All but the hub.
    pub(super) fn square_nodes(&self) -> Range<Node> {
        0..self.squares.len() as Node
    }

    /// Whether a half-edge would run the wrong way in a slot of a 2-matching that keeps direction.
    #[inline]
    pub(super) fn is_wrong_in(&self, half: HalfEdgeId, slot: usize) -> bool {
        self.half_edge(if slot == 0 { half } else { self.half_edge(half).back }).is_wrong
    }

    #[inline]
    pub(super) fn half_edge(&self, half: HalfEdgeId) -> &HalfEdge {
        &self.half_edges[half as usize]
    }

    #[inline]
    pub(super) fn from(&self, half: HalfEdgeId) -> Node {
        self.half_edge(self.half_edge(half).back).to
    }

    #[inline]
    pub(super) fn half_edges_from(&self, node: Node) -> Range<HalfEdgeId> {
        self.first[node as usize]..self.first[node as usize + 1]
    }

    /// The half-edges from a square that are moves. That to the hub comes after them.
    #[inline]
    pub(super) fn moves_from(&self, node: Node) -> Range<HalfEdgeId> {
        let half_edges = self.half_edges_from(node);
        half_edges.start..half_edges.end - HalfEdgeId::from(self.hub.is_some_and(|hub| hub != node))
    }

    /// The pairs of half-edges that a tour may have at a square. If one leads to the hub, it is the second.
    pub(super) fn choices(&self, node: Node) -> impl Iterator<Item = [HalfEdgeId; 2]> + '_ {
        let forced = move |half_edges: &mut dyn Iterator<Item = HalfEdgeId>| {
            half_edges.filter(|&half| self.half_edge(half).is_forced).count()
        };
        let (half_edges, all) = (self.half_edges_from(node), forced(&mut self.half_edges_from(node)));
        let pairs = half_edges.clone().flat_map(move |one| (one + 1..half_edges.end).map(move |other| [one, other]));
        pairs.filter(move |pair| all == 0 || forced(&mut pair.iter().copied()) == all)
    }

    pub(super) fn forced_count(&self, node: Node) -> usize {
        self.half_edges_from(node).filter(|&half| self.half_edge(half).is_forced).count()
    }

    /// Whether a cover can give each edge a direction as it is made. An image and a given edge may have either.
    pub(super) fn can_keep_direction(&self) -> bool {
        let is_free = |half: &HalfEdge| half.is_forced && !half.is_wrong && !self.half_edge(half.back).is_wrong;
        self.images.is_empty() && !self.half_edges.iter().any(is_free)
    }

    pub(super) fn has_forced(&self, node: Node) -> bool {
        self.half_edges_from(node).any(|half| self.half_edge(half).is_forced)
    }

    pub(super) fn neighbours(&self, node: Node) -> impl Iterator<Item = Node> + '_ {
        self.moves_from(node).map(|half| self.half_edge(half).to)
    }

    /// The half-edges of a node are in the order of their targets. In a window a few are not, and this may miss one.
    pub(super) fn between(&self, from: Node, to: Node) -> Option<HalfEdgeId> {
        let Range { start, end } = self.half_edges_from(from);
        let place = self.half_edges[start as usize..end as usize].binary_search_by_key(&to, |half| half.to).ok()?;
        Some(start + place as HalfEdgeId)
    }

    /// A half-edge of each edge that the symmetry makes of this one, itself first.
    #[inline]
    pub(super) fn orbit(&self, half: HalfEdgeId) -> impl Iterator<Item = HalfEdgeId> + '_ {
        let is_new = move |image: &HalfEdgeId| ![NO_HALF_EDGE, half, self.half_edge(half).back].contains(image);
        std::iter::successors(Some(half), move |&last| self.images.get(last as usize).copied().filter(is_new))
    }

    /// A node and what the symmetry makes of it. One that it keeps comes more than once.
    pub(super) fn alike(&self, node: Node) -> impl Iterator<Item = Node> + '_ {
        let images = self.half_edges_from(node).take(1).flat_map(move |half| {
            let next = move |&last: &HalfEdgeId| {
                self.images.get(last as usize).copied().filter(|image| ![NO_HALF_EDGE, half].contains(image))
            };
            std::iter::successors(Some(half), next).skip(1)
        });
        std::iter::once(node).chain(images.map(|half| self.from(half)))
    }

    /// Whether a tour turns between two half-edges from one square.
    #[inline]
    pub(super) fn turns(&self, one: HalfEdgeId, other: HalfEdgeId) -> bool {
        is_turn(self.half_edge(one).heading, self.half_edge(other).heading)
    }

    /// Whether each node is so many moves at most from one of these, by way of those that are wanted.
    pub(super) fn near(&self, mut nodes: Vec<Node>, moves: u32, is_wanted: impl Fn(Node) -> bool) -> Vec<bool> {
        let mut is_near = vec![false; self.node_count()];
        for &node in &nodes {
            is_near[node as usize] = true;
        }
        for _ in 0..moves {
            let around = nodes.iter().flat_map(|&node| self.neighbours(node));
            nodes = around
                .filter(|&node| is_wanted(node) && !std::mem::replace(&mut is_near[node as usize], true))
                .collect();
        }
        is_near
    }

    /// The edges that may be used in one direction alone.
    pub(super) fn one_way_count(&self) -> usize {
        self.half_edges.iter().filter(|half| half.is_wrong).count()
    }

    /// A colour for each square, such that every move changes it, if there is such a colouring.
    pub(super) fn colours(&self) -> Option<Vec<bool>> {
        let (mut colours, mut stack) = (vec![None; self.squares.len()], Vec::new());
        for root in self.square_nodes() {
            if colours[root as usize].is_none() {
                colours[root as usize] = Some(false);
                stack.push((root, false));
            }
            while let Some((node, colour)) = stack.pop() {
                for other in self.neighbours(node) {
                    match colours[other as usize].replace(!colour) {
                        None => stack.push((other, !colour)),
                        Some(earlier) if earlier == colour => return None,
                        Some(_) => {}
                    }
                }
            }
        }
        colours.into_iter().collect()
    }
}

/// Whether a tour turns between two headings from one square. It does not at an end.
#[inline]
pub(super) fn is_turn(one: i32, other: i32) -> bool {
    (one + other != 0) & (one != 0) & (other != 0)
}

/// Whether all that a symmetry makes of a move are edges. On an oblong it may never bring the move back, and then they are not.
fn has_images(problem: &Problem, symmetry: Symmetry, step: Move, is_edge: impl Fn(Move) -> bool) -> bool {
    let image =
        |Move { from, to }: Move| Move::new(symmetry.image(problem.board, from), symmetry.image(problem.board, to));
    (0..symmetry.order()).try_fold(step, |last, _| Some(image(last)).filter(|&next| is_edge(next))) == Some(step)
}

/// The node of each square.
struct Places<'a> {
    problem: &'a Problem,
    first_index: usize,
    nodes: Vec<Node>,
}

impl<'a> Places<'a> {
    fn new(problem: &'a Problem, squares: &[Square]) -> Self {
        let index = |square: Option<&Square>| square.map_or(0, |&square| problem.board.index(square));
        let first_index = index(squares.first());
        let mut nodes = vec![NO_NODE; index(squares.last()) + 1 - first_index];
        for (node, square) in (0..).zip(squares) {
            nodes[index(Some(square)) - first_index] = node;
        }
        Self { problem, first_index, nodes }
    }

    fn node(&self, square: Square) -> Option<Node> {
        let board = self.problem.board;
        let place = board.contains(square).then(|| board.index(square).wrapping_sub(self.first_index))?;
        self.nodes.get(place).copied().filter(|&node| node != NO_NODE)
    }

    /// Whether a move from a square that is there lands on one, and may be made in some direction.
    fn may_join(&self, step: Move) -> bool {
        self.node(step.to).is_some() && !(self.problem.bars(step) && self.problem.bars(step.reversed()))
    }
}
