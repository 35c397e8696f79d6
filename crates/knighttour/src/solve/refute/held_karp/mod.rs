//! Refuting by the Lagrangian 1-tree bound of Held and Karp (1971), with subgradient ascent.
//!
//! Give each node a weight, and let an edge weigh as much as its two ends. A tour has two edges at
//! each node, so all tours weigh the same. A tour also joins all nodes. So if the lightest tree that
//! does is already too heavy, there is no tour.
//!
//! For example, let two gates be the only ways between three rooms, and weigh 1 each. A closed tour
//! weighs 4. But joining three rooms and two gates takes four moves at a gate, and closing up takes a fifth.
//!
//! Weights are found by raising those of the nodes that have too many edges in the tree, and lowering
//! the others. Three things make that take tens of steps instead of thousands:
//!
//! - Whole rooms move at once. A cluster whose one side has too many edges is raised on that side and
//!   lowered on the other, which changes only the edges that leave it.
//! - All weights grow by a percent or so in each step, so that what is steady outgrows the jitter.
//! - Every few steps the weights are rounded coarsely, which removes the jitter altogether.
//!
//! The graph has the given moves made and nothing deduced, so the weights are a proof by themselves.

mod one_tree;

use crate::graph::{Edges, Graph, Instance, Node};
use crate::model::Square;
use crate::options::{Control, Stopped};
use crate::random::Random;
use crate::solve::clusters::{self, Level};
use crate::solve::network::Network;
use one_tree::Tree;

/// A step keeps this share of the last, which averages out the jumps from tree to tree.
const MOMENTUM: f32 = 0.9;
/// The growth in a step of the first climb. Each later climb is slower, and so sees finer differences.
const FIRST_GROWTH: f32 = 0.015;
/// Each climb's growth as a share of the last one's.
const SLOWING: f32 = 0.7;
/// A climb ends when the weights have been multiplied by this, and the next begins by dividing them.
const GROWTH_OF_A_CLIMB: f32 = 300.0;
/// Added to the number of edges that a step is spread over, so that no step is huge.
const STIFFNESS: f32 = 2.0;
/// A vertex lies in many clusters, so each moves it by only this share of a full step.
const CLUSTER_SHARE: f32 = 0.5;
/// The whole numbers that a weight of 1 becomes in a step's tree.
const RESOLUTION: f32 = 256.0;
/// A rounding costs as much as a step, so not every step has one.
const STEPS_PER_ROUNDING: u32 = 2;
/// Roundings have about this many levels in turn, or up to twice as many.
const ROUNDING_LEVELS: [f32; 5] = [0.5, 1.0, 2.0, 4.0, 10.0];
/// The steps after the first proof that look for one in smaller numbers. While the weights span more
/// than one digit, that goes on for as long as the proof took.
const POLISHING_STEPS: u32 = 24;

/// Sums of two weights must fit in 32 bits.
const HEAVIEST: f32 = 1e8;

/// The weights of leaving and of entering each square that has any.
pub(crate) type Weights = Vec<(Square, [u32; 2])>;

pub(crate) struct SubgradientAscent<E: Edges> {
    graph: Graph<E>,
    network: Network,
    /// For each vertex, the colour that its moves set out from; all alike on a board without two colours.
    colours: Vec<bool>,
    levels: Vec<Level>,
    tree: Tree,
    weights: Vec<f32>,
    velocity: Vec<f32>,
    whole_weights: Vec<i32>,
    /// For each vertex and then each level, the excess of the true side less that of the false.
    charges: Vec<Vec<f32>>,
    growth: f32,
    grown: f32,
    steps: u32,
    random: Random,
}

impl<E: Edges> SubgradientAscent<E> {
    /// The work of one step on a graph, in the schedule's units.
    pub fn work_per_step(graph: &Graph<E>) -> u64 {
        (2 * graph.path_count() as u64) << u32::from(graph.is_split())
    }

    pub fn new(graph: Graph<E>, instance: &Instance<'_>, control: &Control) -> Result<Self, Stopped> {
        let network = Network::whole(&graph, control)?;
        let (levels, size) = (clusters::levels(&network, control)?, network.nodes.len());
        let sizes = std::iter::once(size).chain(levels.iter().map(|level| level.boundaries.len()));
        let colour = |&node: &Node| {
            !graph.is_hub(node)
                && instance
                    .colouring
                    .as_ref()
                    .is_some_and(|each| each.side(graph.board, graph.square(node)) ^ graph.side(node))
        };
        Ok(Self {
            colours: network.nodes.iter().map(colour).collect(),
            graph,
            tree: Tree::new(&network),
            weights: vec![0.0; size],
            velocity: vec![0.0; size],
            whole_weights: vec![0; size],
            charges: sizes.map(|size| vec![0.0; size]).collect(),
            growth: FIRST_GROWTH,
            grown: 1.0,
            steps: 0,
            random: Random::new(0),
            network,
            levels,
        })
    }

    /// Goes on until it has taken `steps` in all, or has a proof.
    pub fn run(&mut self, steps: u64, control: &Control) -> Result<Option<Weights>, Stopped> {
        while u64::from(self.steps) < steps {
            control.check()?;
            let levels = ROUNDING_LEVELS[(self.steps / STEPS_PER_ROUNDING) as usize % ROUNDING_LEVELS.len()];
            let levels = levels * (1.0 + self.random.fraction());
            if self.step() || self.steps.is_multiple_of(STEPS_PER_ROUNDING) && self.try_rounding(levels) {
                return self.polish(control).map(Some);
            }
        }
        Ok(None)
    }

    /// Moves the weights, and returns whether they were a proof before that.
    fn step(&mut self) -> bool {
        self.steps = self.steps.saturating_add(1);
        for (whole, &weight) in self.whole_weights.iter_mut().zip(&self.weights) {
            *whole = (weight * RESOLUTION).clamp(-HEAVIEST, HEAVIEST) as i32;
        }
        let proved = self.tree.surplus(&self.network, &self.whole_weights) > 0;
        self.spread_charges();
        self.grown *= 1.0 + self.growth;
        let mut factor = 1.0 + self.growth;
        if self.grown > GROWTH_OF_A_CLIMB {
            (factor, self.grown, self.growth) = (1.0 / self.grown, 1.0, self.growth * SLOWING);
        }
        for vertex in self.network.vertices() {
            let place = vertex as usize;
            let own = self.tree.excess[place] as f32 / (self.network.incident(vertex).len() as f32 + STIFFNESS);
            let shared = if self.network.side[place] { self.charges[0][place] } else { -self.charges[0][place] };
            self.velocity[place] = MOMENTUM * self.velocity[place] + (1.0 - MOMENTUM) * (own + shared);
            self.weights[place] = self.weights[place] * factor + self.velocity[place];
        }
        proved
    }

    /// Sums the charges of each cluster, and hands each vertex the steps of all its clusters.
    fn spread_charges(&mut self) {
        for ((charge, &excess), &side) in self.charges[0].iter_mut().zip(&self.tree.excess).zip(&self.network.side) {
            *charge = if side { excess } else { -excess } as f32;
        }
        for (depth, level) in self.levels.iter().enumerate() {
            let [members, clusters, ..] = &mut self.charges[depth..] else { break };
            clusters.fill(0.0);
            for (&parent, charge) in level.parents.iter().zip(&*members) {
                clusters[parent as usize] += charge;
            }
        }
        for (level, charges) in self.levels.iter().zip(&mut self.charges[1..]) {
            for (charge, &leaps) in charges.iter_mut().zip(&level.boundaries) {
                *charge *= CLUSTER_SHARE / (leaps as f32 + STIFFNESS);
            }
        }
        self.charges[0].fill(0.0);
        for (depth, level) in self.levels.iter().enumerate().rev() {
            let [members, clusters, ..] = &mut self.charges[depth..] else { break };
            for (step, &parent) in members.iter_mut().zip(&level.parents) {
                *step += clusters[parent as usize];
            }
        }
    }

    /// Whether the weights are a proof when the edges' are cut into about so many levels, at random places.
    fn try_rounding(&mut self, levels: f32) -> bool {
        let leaps = self.network.edges[..self.network.leap_count as usize].iter();
        let weighed = leaps.map(|ends| self.weights[ends[0] as usize] + self.weights[ends[1] as usize]);
        let (least, most) = weighed.fold((f32::MAX, f32::MIN), |(least, most), each| (least.min(each), most.max(each)));
        let scale = levels / (most - least).max(1.0 / RESOLUTION);
        let offsets = [self.random.fraction(), self.random.fraction()];
        for ((whole, &weight), &side) in self.whole_weights.iter_mut().zip(&self.weights).zip(&self.network.side) {
            *whole = (weight * scale + offsets[usize::from(side)]).floor().clamp(-HEAVIEST, HEAVIEST) as i32;
        }
        self.tree.surplus(&self.network, &self.whole_weights) > 0
    }

    /// From a proof in `whole_weights`, climbs on a little, and keeps the proof with the smallest numbers.
    fn polish(&mut self, control: &Control) -> Result<Weights, Stopped> {
        let mut best = self.centred();
        let size = |weights: &[i32]| weights.iter().map(|weight| u64::from(weight.unsigned_abs())).sum::<u64>();
        self.grown = 1.0;
        for step in 0..self.steps.max(POLISHING_STEPS) {
            control.check()?;
            self.step();
            let spread = best.iter().max().zip(best.iter().min()).map_or(0, |(most, least)| most - least) as f32;
            if step >= POLISHING_STEPS && spread < 10.0 {
                break;
            }
            // Repeated roots spread the tries evenly over the orders of magnitude.
            let coarse = (0..self.random.below(3)).fold(2.0 * spread, |levels, _| levels.sqrt());
            for levels in [
                coarse * (0.5 + self.random.fraction() / 2.0),
                0.5 + 3.0 * self.random.fraction() * self.random.fraction(),
            ] {
                if self.try_rounding(levels) {
                    best = std::cmp::min_by_key(best, self.centred(), |weights| size(weights));
                }
            }
        }
        Ok(self.by_square(&best))
    }

    /// The whole weights, shifted in the two ways that prove as much so that most are near 0.
    fn centred(&self) -> Vec<i32> {
        let (graph, network) = (&self.graph, &self.network);
        let mut weights = self.whole_weights.clone();
        let on_squares = || (0..network.nodes.len()).filter(|&vertex| !graph.is_hub(network.nodes[vertex]));
        let median = |weights: &[i32], is_member: &dyn Fn(usize) -> bool| {
            let mut members: Vec<i32> =
                on_squares().filter(|&vertex| is_member(vertex)).map(|at| weights[at]).collect();
            let middle = members.len() / 2;
            if members.is_empty() { 0 } else { *members.select_nth_unstable(middle).1 }
        };
        // Lowering one end of each move from a colour, and raising the other, changes no move.
        let colour = |vertex: usize| self.colours[vertex];
        let shifts = [false, true].map(|wanted| median(&weights, &|at| !network.side[at] && colour(at) == wanted));
        on_squares()
            .for_each(|at| weights[at] += shifts[usize::from(colour(at))] * if network.side[at] { 1 } else { -1 });
        // Lowering a whole side changes all moves alike.
        let shift = median(&weights, &|vertex| network.side[vertex]);
        on_squares().filter(|&vertex| network.side[vertex]).for_each(|vertex| weights[vertex] -= shift);
        for &hub in &network.hubs {
            weights[hub as usize] = 0;
        }
        weights
    }

    /// Raises all weights until none is negative.
    fn by_square(&self, weights: &[i32]) -> Weights {
        let (graph, least) = (&self.graph, weights.iter().copied().min().unwrap_or(0).min(0));
        // The weight of a node that has all its edges does not matter.
        let mut by_node = vec![least.unsigned_abs(); graph.node_count()];
        for (&node, weight) in self.network.nodes.iter().zip(weights) {
            by_node[node as usize] = weight.abs_diff(least);
        }
        let both = |square: Square| {
            let exit = graph.exit(square) as usize;
            (square, [by_node[exit], by_node[exit + usize::from(graph.is_split())]])
        };
        let squares = graph.board.squares().filter(|&square| graph.is_present(graph.exit(square)));
        squares.map(both).filter(|weighed| weighed.1 != [0; 2]).collect()
    }
}
