//! The worm algorithm, which changes a 2-matching at a temperature.
//!
//! A *worm* removes an edge, which leaves two gaps. One of them then wanders: its square takes a new edge, the far end of
//! that gives one up, and the gap is there. Each such step is drawn by its Boltzmann weight, until the gaps meet. So one
//! worm can shift a whole row of straight lines, as no exchange of a few edges could.
//!
//! On its own a gap would sink to the border, where it saves a turn, and stay. The dual of the bound says what a gap is
//! worth at each place, and charging that makes the ground level. What hollows are left, a gap fills by staying in them.
//! Neither changes the cost of a closed 2-matching.

use super::energy::{Energy, STEEPEST};
use super::move_graph::{HalfEdge, HalfEdgeId, MoveGraph, NO_HALF_EDGE, Node};
use super::two_matching::TwoMatching;
use crate::algorithms::portable_math::exp;
use crate::random::Random;

/// What is left of a square's welcome after a gap's visit. For crossings, gaps would else never leave the border.
const WEAR_OF_A_VISIT: f32 = 0.99;
/// An end of an open tour is offered a move once in so many steps, or no worm would ever close.
const STEPS_PER_LOOK_AT_THE_HUB: u32 = 32;
/// The weight of a step onto a loose square. A step back off one has its inverse.
const SQUARE_GAIN: f32 = 6.0;

#[derive(Clone, Copy, Default)]
struct Knot {
    half: HalfEdgeId,
    /// That of giving up the half-edge, with any turn that it makes; or of filling the slot, if it is empty.
    weight: f32,
    other_heading: i32,
}

pub(super) struct Worm<'a, E> {
    graph: &'a MoveGraph,
    pub matching: TwoMatching,
    pub energy: E,
    /// The first half-edge of each node leads on, and every step keeps that so.
    keeps_direction: bool,
    /// The weight of each change of cost, from `-STEEPEST` on.
    boltzmann: [f32; 2 * STEEPEST as usize + 2],
    /// For each half-edge, the weight of taking it into either slot, and of giving it up at the square that it leaves.
    taking: Vec<[f32; 2]>,
    dropping: Vec<f32>,
    /// For each slot of each node, what it would take to give it a new edge.
    knots: Vec<[Knot; 2]>,
    /// How welcome a gap is at each node. Each visit lowers it, so that no place holds a gap for long.
    welcome: Vec<f32>,
    /// The weight of filling a gap, which is that of opening it.
    closing: f32,
    gaps: Vec<Node>,
    /// Each node that this worm has changed, as it was.
    log: Vec<(Node, [HalfEdgeId; 2])>,
    is_logged: Vec<bool>,
    /// The total weight of the steps up to each: two for each half-edge, by the slot that its far end gives it.
    offers: Vec<[f32; 2]>,
    pub steps: u64,
}

impl<'a, E: Energy> Worm<'a, E> {
    pub fn new(graph: &'a MoveGraph, mut matching: TwoMatching, energy: E, keeps_direction: bool) -> Self {
        if keeps_direction {
            matching.orient(graph);
        }
        Self {
            graph,
            matching,
            energy,
            keeps_direction,
            boltzmann: [1.0; _],
            taking: Vec::new(),
            dropping: Vec::new(),
            knots: vec![[Knot::default(); 2]; graph.node_count()],
            welcome: vec![1.0; graph.node_count()],
            closing: 1.0,
            gaps: Vec::new(),
            log: Vec::new(),
            is_logged: vec![false; graph.node_count()],
            offers: Vec::new(),
            steps: 0,
        }
    }

    /// `charges` gives what a gap at the end of a half-edge is charged, and what having its edge is.
    pub fn heat(&mut self, temperature: f32, charges: impl Fn(usize) -> [f32; 2]) {
        self.boltzmann = std::array::from_fn(|place| exp((STEEPEST - place as i32) as f32 / temperature));
        self.taking.clear();
        self.dropping.clear();
        for (id, half) in self.graph.half_edges.iter().enumerate() {
            let [gap, edge] = charges(id).map(|charge| charge / temperature);
            let weight = |power: f32| if power == 0.0 { 1.0 } else { exp(power) };
            let is_barred = |half: &HalfEdge| half.is_settled() || self.keeps_direction && half.is_wrong;
            self.taking.push(
                [half, self.graph.half_edge(half.back)].map(|half| if is_barred(half) { 0.0 } else { weight(-edge) }),
            );
            self.dropping.push(if half.is_settled() { 0.0 } else { weight(edge - gap) });
        }
        let mut sorted = self.welcome.clone();
        let usual = *sorted.select_nth_unstable_by(self.welcome.len() / 2, f32::total_cmp).1;
        for welcome in &mut self.welcome {
            *welcome = (*welcome / usual).clamp(1e-4, 1e2);
        }
        self.graph.nodes().for_each(|node| self.tie(node));
    }

    #[inline]
    fn boltzmann(&self, change: i32) -> f32 {
        self.boltzmann[(change.clamp(-STEEPEST, STEEPEST) + STEEPEST) as usize]
    }

    /// The weight of making a bend, with 1, or of undoing it, with -1.
    #[inline]
    fn bending(&self, one: i32, other: i32, by: i32) -> f32 {
        if E::COUNTS_BENDS {
            self.boltzmann[(by * self.energy.bend(one, other) + STEEPEST) as usize % self.boltzmann.len()]
        } else {
            1.0
        }
    }

    /// Brings the knots of a node up to date.
    #[inline(always)]
    fn tie(&mut self, node: Node) {
        let [one, other] = self.matching.at(node);
        let (heading, other_heading) = (self.graph.half_edge(one).heading, self.graph.half_edge(other).heading);
        let saved = self.bending(heading, other_heading, -1);
        // Filling a slot is giving up the blank half-edge.
        self.dropping[NO_HALF_EDGE as usize] =
            if E::COUNTS_SQUARES && one == other { SQUARE_GAIN / 2.0 } else { self.closing };
        let knot = |half: HalfEdgeId, other_heading: i32| {
            let welcome = if half == NO_HALF_EDGE { 1.0 } else { self.welcome[self.graph.half_edge(half).to as usize] };
            Knot { half, weight: saved * self.dropping[half as usize] * welcome, other_heading }
        };
        self.knots[node as usize] = [knot(one, other_heading), knot(other, heading)];
    }

    /// Opens a gap at a node and lets it wander for at most so many steps. Whether it closed, and changed something.
    pub fn crawl(&mut self, node: Node, most_steps: u64, random: &mut Random) -> bool {
        for (node, _) in self.log.drain(..) {
            self.is_logged[node as usize] = false;
        }
        let (links, slot, last_step) = (self.matching.at(node), random.below(2) as usize, self.steps + most_steps);
        let half = links[slot];
        self.steps += 1;
        if half == NO_HALF_EDGE || self.graph.half_edge(half).is_settled() {
            return false;
        }
        self.closing = self.knots[node as usize][slot].weight * self.boltzmann(-self.energy.load(half));
        self.change(half, slot, -1);
        self.gaps.clear();
        self.gaps.extend([node, self.graph.half_edge(half).to]);
        while let Some(head) = self.gaps.pop() {
            if let Some(slot) = self.matching.gap(self.graph, head)
                && (self.steps >= last_step || !self.step(head, slot, random))
            {
                self.undo();
                return false;
            }
        }
        self.log.iter().any(|&(node, old)| ![old, [old[1], old[0]]].contains(&self.matching.at(node)))
    }

    /// Moves a gap on, unless there is no way.
    #[inline]
    fn step(&mut self, head: Node, slot: usize, random: &mut Random) -> bool {
        let (graph, kept) = (self.graph, self.matching.at(head)[1 - slot]);
        self.steps += 1 + graph.half_edges_from(head).len() as u64 / 16;
        self.welcome[head as usize] = (self.welcome[head as usize] * WEAR_OF_A_VISIT).max(1e-10);
        // An end of the tour could come here from anywhere, and would do so all the time.
        let is_rare = graph.hub.is_some() && random.one_in(STEPS_PER_LOOK_AT_THE_HUB);
        let half_edges = if is_rare { graph.half_edges_from(head) } else { graph.moves_from(head) };
        let own_heading = graph.half_edge(kept).heading;
        let slots = if self.keeps_direction { [slot as f32, 1.0 - slot as f32] } else { [1.0; 2] };
        let mut offers = std::mem::take(&mut self.offers);
        offers.resize(half_edges.len(), [0.0; 2]);
        let (range, mut total) = (half_edges.start as usize..half_edges.end as usize, 0.0);
        let open = graph.half_edges[range.clone()].iter().zip(&self.taking[range]);
        for ((taken, (half, taking)), offer) in half_edges.clone().zip(open).zip(&mut offers) {
            let own = if taken == kept { 0.0 } else { taking[slot] * self.bending(own_heading, half.heading, 1) };
            let weight = |knot: &Knot| {
                let change = if E::COUNTS_EDGES {
                    self.boltzmann(self.energy.load(taken) - self.energy.load(knot.half))
                } else {
                    1.0
                };
                own * knot.weight * self.bending(-half.heading, knot.other_heading, 1) * change
            };
            let [one, other] = &self.knots[half.to as usize];
            let weights = [weight(one) * slots[0], weight(other) * slots[1]];
            *offer = [total + weights[0], total + (weights[0] + weights[1])];
            total = offer[1];
        }
        let may_retreat = E::COUNTS_SQUARES && !graph.is_required[head as usize] && !graph.half_edge(kept).is_settled();
        let drawn = random.fraction() * (total + if may_retreat { 1.0 / SQUARE_GAIN } else { 0.0 });
        let place = offers.as_flattened().iter().filter(|&&so_far| so_far <= drawn).count();
        self.offers = offers;
        let (taken, dropped) = match half_edges.clone().nth(place / 2) {
            Some(taken) => (taken, self.matching.at(graph.half_edge(taken).to)[place % 2]),
            None if may_retreat => (NO_HALF_EDGE, kept),
            None => return false,
        };
        if dropped != NO_HALF_EDGE {
            self.change(dropped, 1 - slot, -1);
        }
        if taken != NO_HALF_EDGE {
            self.change(taken, slot, 1);
        }
        if self.matching.gap(graph, head).is_some() {
            self.gaps.push(head);
        }
        self.gaps.push(graph.half_edge(if dropped == NO_HALF_EDGE { taken } else { dropped }).to);
        true
    }

    /// Adds or removes an edge and its images.
    #[inline(always)]
    fn change(&mut self, half: HalfEdgeId, slot: usize, by: i32) {
        let graph = self.graph;
        for half in graph.orbit(half) {
            let ends = [graph.from(half), graph.half_edge(half).to];
            for node in ends {
                if !std::mem::replace(&mut self.is_logged[node as usize], true) {
                    self.log.push((node, self.matching.at(node)));
                }
            }
            if by > 0 {
                self.matching.link(graph, half, slot)
            } else {
                self.matching.unlink(graph, half, slot)
            }
            self.energy.change(half, by);
            for node in ends {
                self.tie(node);
            }
        }
    }

    /// Goes on from another 2-matching.
    pub fn adopt(&mut self, matching: &TwoMatching) {
        for (node, _) in self.log.drain(..) {
            self.is_logged[node as usize] = false;
        }
        self.log.extend((0..).zip(matching.0.iter().copied()));
        self.undo();
    }

    /// Takes back all that the last worm did.
    pub fn undo(&mut self) {
        for place in 0..self.log.len() {
            let (node, old) = self.log[place];
            let new = std::mem::replace(&mut self.matching.0[node as usize], old);
            for (half_edges, others, by) in [(new, old, -1), (old, new, 1)] {
                let differ = half_edges
                    .into_iter()
                    .filter(|half| !others.contains(half) && *half < self.graph.half_edge(*half).back);
                for half in differ {
                    self.energy.change(half, by);
                }
            }
            self.tie(node);
        }
    }
}
