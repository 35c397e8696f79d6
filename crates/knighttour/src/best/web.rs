//! The moves of a problem as a plain graph, in which a tour is one cycle.
//!
//! An edge is two *ways*, one from each end. An open tour is closed through one more node, the *hub*, which is the last.
//! Unlike the solver's graph it keeps the heading of each move, deduces nothing, and lets a square be left out.

use std::ops::Range;

use crate::model::{Move, Problem, Square, Symmetry};
use crate::options::{Control, Stopped};

pub(crate) type Node = u32;
/// A place in [`Web::ways`].
pub(crate) type WayId = u32;
/// The first way is a blank, so that a missing one can be looked up like any other.
pub(crate) const NO_WAY: WayId = 0;
pub(super) const NO_NODE: Node = Node::MAX;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Way {
    pub to: Node,
    pub back: WayId,
    /// Two ways from a square are in line if these add up to 0. It is 0 to and from the hub.
    pub heading: i32,
    /// Every tour has this edge.
    pub is_forced: bool,
    /// No tour goes along the edge in this direction.
    pub is_wrong: bool,
    /// With its images the edge can be part of only a tour that is tiny or lies on an axis. Only the complete search
    /// takes one or gives one up.
    pub is_shunned: bool,
}

impl Way {
    /// Whether the searches that only find tours must leave the edge as it is.
    #[inline]
    pub fn is_settled(&self) -> bool {
        self.is_forced | self.is_shunned
    }
}

#[derive(Clone, Default)]
pub(crate) struct Web {
    pub(super) first: Vec<WayId>,
    pub(super) ways: Vec<Way>,
    /// In order. The hub has none.
    pub squares: Vec<Square>,
    pub(super) is_required: Vec<bool>,
    pub(super) hub: Option<Node>,
    /// What the symmetry makes of each way. It is empty if there is none.
    pub(super) images: Vec<WayId>,
    /// The step of each node that has a clue, and 0 for the others. It is empty if there are no clues.
    pub(super) steps: Vec<u32>,
    /// The node of the first clue, and the step of the last.
    pub(super) first_clue: Option<Node>,
    pub(super) last_step: u32,
}

impl Web {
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
        let (count, movement) = (squares.len(), &problem.movement);
        let mut web = Self {
            ways: vec![Way::default()],
            is_required: vec![!may_skip; count],
            hub: problem.open.then_some(count as Node),
            ..Self::default()
        };
        let is_edge = |step: Move| {
            let is_joined = || movement.is_extra(step) || movement.is_extra(step.reversed());
            let is_leap = || movement.landings(problem.board, step.from).any(|to| to == step.to);
            places.node(step.from).is_some() && (is_joined() || is_leap()) && places.may_join(step)
        };
        let mut others = Vec::new();
        for (turn, &from) in squares.iter().enumerate() {
            control.check_at(turn)?;
            others.clear();
            others.extend(movement.landings(problem.board, from));
            others.extend(movement.extra_from(from).chain(movement.extra_into(from)));
            others.sort_unstable();
            web.first.push(web.ways.len() as WayId);
            for step in others.iter().map(|&to| Move::new(from, to)) {
                if let Some(to) = places.node(step.to).filter(|_| places.may_join(step))
                    && symmetry.is_none_or(|each| has_images(problem, each, step, is_edge))
                {
                    let heading =
                        (step.to.row - from.row) * 2 * problem.board.columns as i32 + step.to.column - from.column;
                    web.ways.push(Way { to, heading, is_wrong: problem.bars(step), ..Way::default() });
                }
            }
            web.ways.extend(web.hub.map(|to| Way { to, ..Way::default() }));
        }
        if problem.open {
            web.first.push(web.ways.len() as WayId);
            web.ways.extend((0..count as Node).map(|to| Way { to, ..Way::default() }));
            web.is_required.push(true);
        }
        web.first.push(web.ways.len() as WayId);
        for node in web.nodes() {
            for way in web.ways_from(node) {
                web.ways[way as usize].back = web.between(web.way(way).to, node).unwrap_or(NO_WAY);
            }
        }
        web.squares = squares;
        symmetry.into_iter().for_each(|symmetry| web.map_images(problem, symmetry, &places));
        Ok(web.force_facts(problem, &places).map(|()| web))
    }

    fn map_images(&mut self, problem: &Problem, symmetry: Symmetry, places: &Places<'_>) {
        let image = |node: Node| match self.squares.get(node as usize) {
            Some(&square) => places.node(symmetry.image(problem.board, square)),
            None => self.hub,
        };
        let mut images = vec![NO_WAY];
        let mut shunned = Vec::new();
        for (from, way) in self.nodes().flat_map(|node| self.ways_from(node).map(move |way| (node, way))) {
            let ends = [from, self.way(way).to];
            let [from_image, to_image] = ends.map(image);
            images.push(from_image.zip(to_image).and_then(|(from, to)| self.between(from, to)).unwrap_or(NO_WAY));
            let fixed = ends.iter().filter(|&&end| image(end) == Some(end)).count();
            let is_a_side = from_image == Some(ends[1]) || to_image == Some(ends[0]);
            if fixed == 2 || (symmetry.order() == 4 && (fixed == 1 || is_a_side)) || images[way as usize] == NO_WAY {
                shunned.push(way);
            }
        }
        shunned.into_iter().for_each(|way| self.ways[way as usize].is_shunned = true);
        self.images = images;
    }

    fn force_facts(&mut self, problem: &Problem, places: &Places<'_>) -> Option<()> {
        let clues = problem.clues.iter().map(|clue| clue.square);
        for square in clues.chain(problem.start).chain(problem.end) {
            let alike: Vec<Node> = self.alike(places.node(square)?).collect();
            alike.into_iter().for_each(|node| self.is_required[node as usize] = true);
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
                (self.first_clue, self.last_step) = (self.first_clue.or(Some(node)), step);
            }
        }
        let successive = problem.clues.windows(2).filter(|pair| pair[1].step - pair[0].step == 1);
        for step in problem.given_moves().chain(successive.map(|pair| Move::new(pair[0].square, pair[1].square))) {
            self.force(places.node(step.from)?, places.node(step.to)?)?;
        }
        if let Some(hub) = self.hub {
            let first = problem.clues.iter().filter(|clue| clue.step == 1).map(|clue| clue.square);
            first.chain(problem.start).try_for_each(|start| self.force(hub, places.node(start)?))?;
            problem.end.into_iter().try_for_each(|end| self.force(places.node(end)?, hub))?;
        }
        if self.ways.iter().any(|way| way.is_forced && way.is_shunned) {
            self.ways.iter_mut().for_each(|way| way.is_shunned = true);
        }
        let forced = |node: Node| self.ways_from(node).filter(|&way| self.way(way).is_forced).count();
        self.nodes().all(|node| forced(node) <= 2).then_some(())
    }

    pub(super) fn force(&mut self, from: Node, to: Node) -> Option<()> {
        let given = self.between(from, to).filter(|&way| !self.way(way).is_wrong)?;
        let back = self.way(given).back;
        self.ways[back as usize].is_wrong = true;
        for way in self.orbit(given).collect::<Vec<_>>() {
            for side in [way, self.way(way).back] {
                self.ways[side as usize].is_forced = true;
                self.is_required[self.ways[side as usize].to as usize] = true;
            }
        }
        Some(())
    }

    pub fn node_count(&self) -> usize {
        self.is_required.len()
    }

    /// Where steps are counted from.
    pub(super) fn anchor(&self) -> Option<Node> {
        self.hub.or(self.first_clue)
    }

    #[inline]
    pub(super) fn step(&self, node: Node) -> u32 {
        self.steps.get(node as usize).copied().unwrap_or(0)
    }

    /// A cycle has three or more. A path of one would use its edge to the hub twice, and is not looked for.
    pub(super) fn fewest_squares(&self) -> u32 {
        self.last_step.max(if self.hub.is_some() { 2 } else { 3 })
    }

    pub(super) fn meets_hub(&self, way: WayId) -> bool {
        self.hub.is_some_and(|hub| hub == self.way(way).to || hub == self.from(way))
    }

    pub(super) fn nodes(&self) -> Range<Node> {
        0..self.node_count() as Node
    }

    /// All but the hub.
    pub(super) fn square_nodes(&self) -> Range<Node> {
        0..self.squares.len() as Node
    }

    /// Whether a way would run the wrong way in a slot of a weave that keeps direction.
    #[inline]
    pub(super) fn is_wrong_in(&self, way: WayId, slot: usize) -> bool {
        self.way(if slot == 0 { way } else { self.way(way).back }).is_wrong
    }

    #[inline]
    pub(super) fn way(&self, way: WayId) -> &Way {
        &self.ways[way as usize]
    }

    #[inline]
    pub(super) fn from(&self, way: WayId) -> Node {
        self.way(self.way(way).back).to
    }

    #[inline]
    pub(super) fn ways_from(&self, node: Node) -> Range<WayId> {
        self.first[node as usize]..self.first[node as usize + 1]
    }

    /// The ways from a square that are moves. That to the hub comes after them.
    #[inline]
    pub(super) fn moves_from(&self, node: Node) -> Range<WayId> {
        let ways = self.ways_from(node);
        ways.start..ways.end - WayId::from(self.hub.is_some_and(|hub| hub != node))
    }

    /// The pairs of ways that a tour may have at a square. If one leads to the hub, it is the second.
    pub(super) fn choices(&self, node: Node) -> impl Iterator<Item = [WayId; 2]> + '_ {
        let forced = move |ways: &mut dyn Iterator<Item = WayId>| ways.filter(|&way| self.way(way).is_forced).count();
        let (ways, all) = (self.ways_from(node), forced(&mut self.ways_from(node)));
        let pairs = ways.clone().flat_map(move |one| (one + 1..ways.end).map(move |other| [one, other]));
        pairs.filter(move |pair| all == 0 || forced(&mut pair.iter().copied()) == all)
    }

    pub(super) fn has_forced(&self, node: Node) -> bool {
        self.ways_from(node).any(|way| self.way(way).is_forced)
    }

    pub(super) fn neighbours(&self, node: Node) -> impl Iterator<Item = Node> + '_ {
        self.moves_from(node).map(|way| self.way(way).to)
    }

    /// The ways of a node are in the order of their targets. In a window a few are not, and this may miss one.
    pub(super) fn between(&self, from: Node, to: Node) -> Option<WayId> {
        let Range { start, end } = self.ways_from(from);
        let place = self.ways[start as usize..end as usize].binary_search_by_key(&to, |way| way.to).ok()?;
        Some(start + place as WayId)
    }

    /// A way of each edge that the symmetry makes of this one, itself first.
    #[inline]
    pub(super) fn orbit(&self, way: WayId) -> impl Iterator<Item = WayId> + '_ {
        let is_new = move |image: &WayId| ![NO_WAY, way, self.way(way).back].contains(image);
        std::iter::successors(Some(way), move |&last| self.images.get(last as usize).copied().filter(is_new))
    }

    /// A node and what the symmetry makes of it. One that it keeps comes more than once.
    pub(super) fn alike(&self, node: Node) -> impl Iterator<Item = Node> + '_ {
        let images = self.ways_from(node).take(1).flat_map(move |way| {
            let next = move |&last: &WayId| {
                self.images.get(last as usize).copied().filter(|image| ![NO_WAY, way].contains(image))
            };
            std::iter::successors(Some(way), next).skip(1)
        });
        std::iter::once(node).chain(images.map(|way| self.from(way)))
    }

    /// Whether a tour turns between two ways from one square.
    #[inline]
    pub(super) fn turns(&self, one: WayId, other: WayId) -> bool {
        is_turn(self.way(one).heading, self.way(other).heading)
    }

    /// Whether each node is so many moves at most from one of these, by way of those that are wanted.
    pub(super) fn near(&self, mut nodes: Vec<Node>, moves: u32, is_wanted: impl Fn(Node) -> bool) -> Vec<bool> {
        let mut is_near = vec![false; self.node_count()];
        nodes.iter().for_each(|&node| is_near[node as usize] = true);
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
        self.ways.iter().filter(|way| way.is_wrong).count()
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
        (0..).zip(squares).for_each(|(node, square)| nodes[index(Some(square)) - first_index] = node);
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
