//! A lower bound on turns, from the cheapest cover by cycles.
//!
//! Give each edge a *toll*, which one of its ends pays and the other is paid. A tour's tolls cancel, so it has at least
//! as many turns as the squares pay in all when each takes its cheapest two moves by itself. That holds for any tolls,
//! and the sum is made in whole numbers. Good tolls are found by making the two ends of each edge equally keen on it, at
//! a falling temperature. Far from borders, holes and given moves they can all be 0.

use super::web::{Node, WayId, Web};
use crate::options::Control;

/// Tolls are found for squares so many moves from an irregular one. Further in they would stay near 0.
const DUAL_DEPTH: u32 = 2;
/// The tolls' temperature is halved so often, with at most so many sweeps at each, and so much work in all.
const DUAL_COOLINGS: u32 = 6;
const DUAL_SWEEPS: u64 = 60;
const DUAL_WORK: u64 = 30_000_000;

/// A turn, in the unit of the tolls.
const TURN: i64 = 1 << 16;
/// No weight is further from 1 than this, so that no product leaves the range of a double.
const WEIGHT_LIMIT: f64 = 1e100;

pub(super) struct Dual {
    /// What a square pays for each way from it.
    tolls: Vec<i32>,
    pub bound: i64,
}

impl Dual {
    pub fn without_tolls(bound: i64) -> Self {
        Self { tolls: Vec::new(), bound }
    }

    /// Only the squares that are `counted` need have all their moves in the web. A stop makes the bound weaker.
    pub fn new(web: &Web, counted: impl Fn(Node) -> bool, control: &Control) -> Self {
        let is_active = near_irregular(web, &counted);
        let active: Vec<Node> = web.nodes().filter(|&node| is_active[node as usize]).collect();
        let work: u64 = active.iter().map(|&node| (web.ways_from(node).len() as u64).pow(2)).sum();
        let sweeps = (DUAL_WORK / work.max(1) / u64::from(DUAL_COOLINGS)).clamp(1, DUAL_SWEEPS);
        let mut weights = Weights { web, of_ways: vec![1.0; web.ways.len()], of_an_end: 1.0, straight: 2.0 };
        for cooling in 1..=DUAL_COOLINGS {
            weights.cool();
            for _ in (0..sweeps).take_while(|_| control.check().is_ok()) {
                weights.sweep(&active, &is_active);
            }
            control.report("bound", cooling as usize, "rounds");
        }
        let toll = |weight: f64| (-log2(weight) / log2(weights.straight) * TURN as f64) as i32;
        let mut tolls = vec![0; web.ways.len()];
        for way in active.iter().flat_map(|&node| web.moves_from(node)).filter(|&way| way < web.way(way).back) {
            tolls[way as usize] = toll(weights.of_ways[way as usize]);
            tolls[web.way(way).back as usize] = -tolls[way as usize];
        }
        Self { bound: total(web, &tolls, &active), tolls }
    }

    /// What it is worth, in turns, that a way's square has given it up and its far end has not.
    pub fn gap_charge(&self, way: WayId) -> f32 {
        self.tolls.get(way as usize).map_or(0.0, |&toll| -toll as f32 / TURN as f32)
    }
}

/// Whether each node is a few moves at most from one where not every move goes straight on.
fn near_irregular(web: &Web, counted: impl Fn(Node) -> bool) -> Vec<bool> {
    let is_regular = |node: Node| {
        let headings = || web.moves_from(node).map(|way| web.way(way).heading);
        // The ways are in order of their targets, so opposite ones are as far from either end.
        headings().zip(headings().rev()).all(|(one, other)| one + other == 0) && !web.has_forced(node)
    };
    let irregular = web.square_nodes().filter(|&node| counted(node) && !is_regular(node));
    web.near(irregular.collect(), DUAL_DEPTH, &counted)
}

/// What the squares pay at least. Any other square pays nothing or more, and an end of the tour may be one.
fn total(web: &Web, tolls: &[i32], active: &[Node]) -> i64 {
    let (mut sum, mut savings) = (0, Vec::new());
    for &node in active {
        let cost = |[one, other]: [WayId; 2]| {
            TURN * i64::from(web.turns(one, other)) + i64::from(tolls[one as usize]) + i64::from(tolls[other as usize])
        };
        match [false, true].map(|ends| web.choices(node).filter(|pair| web.meets_hub(pair[1]) == ends).map(cost).min())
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

/// Tolls as Boltzmann weights, so that evening them out takes only a square root.
struct Weights<'a> {
    web: &'a Web,
    of_ways: Vec<f64>,
    /// All squares are paid the same for being an end of the tour.
    of_an_end: f64,
    /// The weight of not turning.
    straight: f64,
}

impl Weights<'_> {
    /// Halves the temperature.
    fn cool(&mut self) {
        for weight in self.of_ways.iter_mut().chain([&mut self.of_an_end, &mut self.straight]) {
            *weight = (*weight * *weight).clamp(1.0 / WEIGHT_LIMIT, WEIGHT_LIMIT);
        }
    }

    /// The weights of all choices of a square with a way, and of all without it.
    fn keenness(&self, node: Node, way: WayId) -> [f64; 2] {
        let web = self.web;
        let weight = |way: WayId| if web.way(way).heading == 0 { self.of_an_end } else { self.of_ways[way as usize] };
        let pair = |one: WayId, other: WayId| {
            weight(one) * weight(other) * if web.turns(one, other) { 1.0 } else { self.straight }
        };
        if web.has_forced(node) {
            let among = |has: bool| {
                web.choices(node).filter(|each| each.contains(&way) == has).map(|[one, other]| pair(one, other)).sum()
            };
            return [among(true), among(false)];
        }
        let (mut with, mut without, mut earlier, mut mirror) = (0.0, 0.0, 0.0, web.moves_from(node).end);
        for other in web.ways_from(node).filter(|&other| other != way) {
            with += pair(way, other);
            let heading = web.way(other).heading;
            without += earlier * weight(other) * if heading == 0 { self.straight } else { 1.0 };
            earlier += weight(other);
            while heading < 0 && mirror - 1 > other && web.way(mirror - 1).heading >= -heading {
                mirror -= 1;
                if web.way(mirror).heading == -heading && mirror != way {
                    without += weight(other) * weight(mirror) * (self.straight - 1.0);
                }
            }
        }
        [with, without]
    }

    fn sweep(&mut self, active: &[Node], is_active: &[bool]) {
        let (web, mut ends) = (self.web, 0.0);
        let two_turns = self.straight * self.straight;
        let limit = (two_turns * two_turns).min(WEIGHT_LIMIT);
        for &node in active {
            for way in web.moves_from(node).filter(|&way| web.way(way).to > node && is_active[web.way(way).to as usize])
            {
                let back = web.way(way).back;
                let odds = |[with, without]: [f64; 2]| {
                    ((with + f64::MIN_POSITIVE) / (without + f64::MIN_POSITIVE)).clamp(1.0 / WEIGHT_LIMIT, WEIGHT_LIMIT)
                };
                let even = (odds(self.keenness(web.way(way).to, back)) / odds(self.keenness(node, way))).sqrt();
                // Going half as far again speeds the spread along a border.
                let weight = (self.of_ways[way as usize] * even * even.sqrt()).clamp(1.0 / limit, limit);
                (self.of_ways[way as usize], self.of_ways[back as usize]) = (weight, 1.0 / weight);
            }
            if web.hub.is_some() {
                let [with, without] = self.keenness(node, web.moves_from(node).end);
                ends += with / (with + without + f64::MIN_POSITIVE);
            }
        }
        if web.hub.is_some() {
            self.of_an_end =
                (self.of_an_end * 2.0 / (ends + f64::MIN_POSITIVE)).clamp(1.0 / WEIGHT_LIMIT, WEIGHT_LIMIT);
        }
    }
}

/// The logarithm of a positive number, by squaring.
fn log2(number: f64) -> f64 {
    let bits = number.to_bits();
    let (mut logarithm, mut rest) = ((bits >> 52) as f64 - 1023.0, f64::from_bits(bits & ((1 << 52) - 1) | 1023 << 52));
    for digit in 1..=16 {
        rest *= rest;
        if rest >= 2.0 {
            (rest, logarithm) = (rest / 2.0, logarithm + 1.0 / f64::from(1 << digit));
        }
    }
    logarithm
}
