//! A lower bound on turns or angles, by Lagrangian relaxation of the cheapest cycle cover.
//!
//! Give each edge a multiplier, which one of its ends pays and the other is paid. Along a tour these cancel, so it has at
//! least as many turns as the squares pay in all when each takes its cheapest two moves by itself. That holds for any
//! multipliers, and the sum is made in whole numbers. Good ones are found by message passing, which makes the two ends of
//! each edge equally keen on it, at a falling temperature. Far from borders, holes and given moves they can all be 0.
//!
//! An angle that is to be rare counts as a turn does. For one that is to be common, every square without it does.

use super::move_graph::{HalfEdgeId, MoveGraph, Node, is_turn};
use super::objective::Bends;
use crate::algorithms::portable_math::log2;
use crate::options::Control;

/// Multipliers are found for squares so many moves from an irregular one. Further in they would stay near 0.
const DUAL_DEPTH: u32 = 2;
/// The multipliers' temperature is halved so often, with at most so many sweeps at each, and so much work in all.
const DUAL_COOLINGS: u32 = 6;
const DUAL_SWEEPS: u64 = 60;
const DUAL_WORK: u64 = 30_000_000;

/// A turn, in the unit of the multipliers.
const TURN: i64 = 1 << 16;
/// No weight is further from 1 than this, so that no product leaves the range of a double.
const WEIGHT_LIMIT: f64 = 1e100;

pub(super) struct Dual {
    /// What a square pays for each half-edge from it.
    multipliers: Vec<i32>,
    pub bound: i64,
}

impl Dual {
    pub fn without_multipliers(bound: i64) -> Self {
        Self { multipliers: Vec::new(), bound }
    }

    /// Only the squares that are `counted` need have all their moves in the graph. A stop makes the bound weaker.
    /// `angles` has their costs, and whether the most are wanted.
    pub fn new(
        graph: &MoveGraph,
        angles: Option<(&Bends, bool)>,
        counted: impl Fn(Node) -> bool,
        control: &Control,
    ) -> Self {
        let is_active = near_irregular(graph, &counted);
        let active: Vec<Node> = graph.nodes().filter(|&node| is_active[node as usize]).collect();
        let work: u64 = active
            .iter()
            .map(|&node| (graph.half_edges_from(node).len() as u64).pow(2 + u32::from(angles.is_some())))
            .sum();
        let sweeps = (DUAL_WORK / work.max(1) / u64::from(DUAL_COOLINGS)).clamp(1, DUAL_SWEEPS);
        let mut weights =
            Weights { graph, angles, of_half_edges: vec![1.0; graph.half_edges.len()], of_an_end: 1.0, straight: 2.0 };
        for cooling in 1..=DUAL_COOLINGS {
            weights.cool();
            for _ in (0..sweeps).take_while(|_| control.check().is_ok()) {
                weights.sweep(&active, &is_active);
            }
            control.report("bound", cooling as usize, "rounds");
        }
        let multiplier = |weight: f64| (-log2(weight) / log2(weights.straight) * TURN as f64) as i32;
        let mut multipliers = vec![0; graph.half_edges.len()];
        for half in
            active.iter().flat_map(|&node| graph.moves_from(node)).filter(|&half| half < graph.half_edge(half).back)
        {
            multipliers[half as usize] = multiplier(weights.of_half_edges[half as usize]);
            multipliers[graph.half_edge(half).back as usize] = -multipliers[half as usize];
        }
        let squares = if angles.is_some_and(|angles| angles.1) { graph.squares.len() as i64 } else { 0 };
        Self { bound: weights.total(&multipliers, &active) - squares, multipliers }
    }

    /// What it is worth, in turns, that a half-edge's square has given it up and its far end has not.
    pub fn gap_charge(&self, half: HalfEdgeId) -> f32 {
        self.multipliers.get(half as usize).map_or(0.0, |&multiplier| -multiplier as f32 / TURN as f32)
    }
}

/// Whether each node is a few moves at most from one where not every move goes straight on.
fn near_irregular(graph: &MoveGraph, counted: impl Fn(Node) -> bool) -> Vec<bool> {
    let is_regular = |node: Node| {
        let headings = || graph.moves_from(node).map(|half| graph.half_edge(half).heading);
        // The half-edges are in order of their targets, so opposite ones are as far from either end.
        headings().zip(headings().rev()).all(|(one, other)| one + other == 0) && !graph.has_forced(node)
    };
    let irregular = graph.square_nodes().filter(|&node| counted(node) && !is_regular(node));
    graph.near(irregular.collect(), DUAL_DEPTH, &counted)
}

/// Multipliers as Boltzmann weights, so that evening them out takes only a square root.
struct Weights<'a> {
    graph: &'a MoveGraph,
    angles: Option<(&'a Bends, bool)>,
    of_half_edges: Vec<f64>,
    /// All squares are paid the same for being an end of the tour.
    of_an_end: f64,
    /// The weight of not turning.
    straight: f64,
}

impl Weights<'_> {
    /// Whether a square with these two half-edges costs 1.
    fn counts(&self, one: HalfEdgeId, other: HalfEdgeId) -> bool {
        let [one, other] = [one, other].map(|half| self.graph.half_edge(half).heading);
        self.angles.map_or(is_turn(one, other), |(bends, wants_most)| (bends.costs(one, other)[0] != 0) != wants_most)
    }

    /// What the squares pay at least. Any other square pays nothing or more, and an end of the tour may be one.
    fn total(&self, multipliers: &[i32], active: &[Node]) -> i64 {
        let (graph, mut sum, mut savings) = (self.graph, 0, Vec::new());
        for &node in active {
            let cost = |[one, other]: [HalfEdgeId; 2]| {
                TURN * i64::from(self.counts(one, other))
                    + i64::from(multipliers[one as usize])
                    + i64::from(multipliers[other as usize])
            };
            match [false, true]
                .map(|ends| graph.choices(node).filter(|pair| graph.meets_hub(pair[1]) == ends).map(cost).min())
            {
                [Some(passing), Some(ending)] => {
                    sum += passing;
                    savings.push((ending - passing).min(0));
                }
                [Some(passing), None] => sum += passing,
                [None, ending] => {
                    sum += ending.unwrap_or(0);
                    savings.push(i64::MIN);
                }
            }
        }
        savings.sort_unstable();
        sum += savings.iter().take(2).filter(|&&saving| saving != i64::MIN).sum::<i64>();
        (sum + TURN - 1).div_euclid(TURN).max(0)
    }

    /// Halves the temperature.
    fn cool(&mut self) {
        for weight in self.of_half_edges.iter_mut().chain([&mut self.of_an_end, &mut self.straight]) {
            *weight = (*weight * *weight).clamp(1.0 / WEIGHT_LIMIT, WEIGHT_LIMIT);
        }
    }

    /// The weights of all choices of a square with a half-edge, and of all without it.
    fn keenness(&self, node: Node, half: HalfEdgeId) -> [f64; 2] {
        let graph = self.graph;
        let weight = |half: HalfEdgeId| {
            if graph.half_edge(half).heading == 0 { self.of_an_end } else { self.of_half_edges[half as usize] }
        };
        let pair = |one: HalfEdgeId, other: HalfEdgeId| {
            weight(one) * weight(other) * if self.counts(one, other) { 1.0 } else { self.straight }
        };
        if self.angles.is_some() || graph.has_forced(node) {
            let among = |has: bool| {
                graph
                    .choices(node)
                    .filter(|each| each.contains(&half) == has)
                    .map(|[one, other]| pair(one, other))
                    .sum()
            };
            return [among(true), among(false)];
        }
        let (mut with, mut without, mut earlier, mut mirror) = (0.0, 0.0, 0.0, graph.moves_from(node).end);
        for other in graph.half_edges_from(node).filter(|&other| other != half) {
            with += pair(half, other);
            let heading = graph.half_edge(other).heading;
            without += earlier * weight(other) * if heading == 0 { self.straight } else { 1.0 };
            earlier += weight(other);
            while heading < 0 && mirror - 1 > other && graph.half_edge(mirror - 1).heading >= -heading {
                mirror -= 1;
                if graph.half_edge(mirror).heading == -heading && mirror != half {
                    without += weight(other) * weight(mirror) * (self.straight - 1.0);
                }
            }
        }
        [with, without]
    }

    fn sweep(&mut self, active: &[Node], is_active: &[bool]) {
        let (graph, mut ends) = (self.graph, 0.0);
        let two_turns = self.straight * self.straight;
        let limit = (two_turns * two_turns).min(WEIGHT_LIMIT);
        for &node in active {
            for half in graph
                .moves_from(node)
                .filter(|&half| graph.half_edge(half).to > node && is_active[graph.half_edge(half).to as usize])
            {
                let back = graph.half_edge(half).back;
                let odds = |[with, without]: [f64; 2]| {
                    ((with + f64::MIN_POSITIVE) / (without + f64::MIN_POSITIVE)).clamp(1.0 / WEIGHT_LIMIT, WEIGHT_LIMIT)
                };
                let even =
                    (odds(self.keenness(graph.half_edge(half).to, back)) / odds(self.keenness(node, half))).sqrt();
                // Going half as far again speeds the spread along a border.
                let weight = (self.of_half_edges[half as usize] * even * even.sqrt()).clamp(1.0 / limit, limit);
                (self.of_half_edges[half as usize], self.of_half_edges[back as usize]) = (weight, 1.0 / weight);
            }
            if graph.hub.is_some() {
                let [with, without] = self.keenness(node, graph.moves_from(node).end);
                ends += with / (with + without + f64::MIN_POSITIVE);
            }
        }
        if graph.hub.is_some() {
            self.of_an_end =
                (self.of_an_end * 2.0 / (ends + f64::MIN_POSITIVE)).clamp(1.0 / WEIGHT_LIMIT, WEIGHT_LIMIT);
        }
    }
}
