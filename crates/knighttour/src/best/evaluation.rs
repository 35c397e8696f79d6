//! Judging a 2-matching that has only cycles: how far it is from being a tour, and what it costs.

use super::energy::{Energy, Squares};
use super::move_graph::{MoveGraph, NO_NODE, Node};
use super::two_matching::TwoMatching;
use super::window::Beyond;

/// A walk through so many nodes takes as long as a step.
pub(super) const NODES_PER_STEP_OF_AN_EVALUATION: u64 = 10;
/// A fault counts as so many squares left out. Another cycle counts as half its squares, up to so many.
const SQUARES_OF_A_FAULT: u32 = 4;
const LARGEST_COSTED_STRAY: u32 = 8;

/// The lower is the better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score {
    /// The cycles with a required square beyond the first, the edges that run the wrong way, and the clues and waypoints
    /// that are not met in turn.
    pub faults: u32,
    pub cost: i64,
    /// The cycles that a tour would leave out.
    pub strays: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Evaluation {
    pub score: Score,
    /// A node of the main cycle: the longest, of those with a required square if any has one, and of those that any
    /// symmetry keeps.
    pub main: Option<Node>,
    /// What a change must pay for, beyond the energy that guides it.
    pub burden: f64,
}

#[derive(Default)]
pub(super) struct Cycles {
    /// For each node the first of its cycle, if it is on one.
    pub heads: Vec<Node>,
    /// For each first node the length of its cycle, where squares are counted.
    pub sizes: Vec<u32>,
}

impl Evaluation {
    /// That of a whole graph, by squares.
    pub fn with_cycles(graph: &MoveGraph, matching: &TwoMatching) -> (Self, Cycles) {
        let mut cycles = Cycles::default();
        (Self::of(graph, &[], matching, &Squares, &mut cycles), cycles)
    }

    /// `beyond` is empty for a whole graph. The cycles are written over any that were there.
    pub fn of<E: Energy>(
        graph: &MoveGraph,
        beyond: &[Beyond],
        matching: &TwoMatching,
        energy: &E,
        Cycles { heads, sizes }: &mut Cycles,
    ) -> Self {
        heads.clear();
        heads.resize(graph.node_count(), NO_NODE);
        sizes.resize(graph.node_count(), 0);
        let (mut evaluation, mut main) = (Self::default(), (false, 0));
        let (mut doubled_cost, mut required, mut used, mut strays) = (0, 0u32, 0, 0);
        for node in graph.nodes() {
            if heads[node as usize] != NO_NODE || matching.is_unused(node) {
                continue;
            }
            let (mut half, mut wrong, mut length, mut is_required) =
                (matching.at(node)[0], [0, 0], 0, !E::COUNTS_SQUARES);
            loop {
                let (step, next) = (graph.half_edge(half), matching.after(graph, half));
                heads[step.to as usize] = node;
                wrong[0] += u32::from(step.is_wrong);
                wrong[1] += u32::from(graph.half_edge(step.back).is_wrong);
                let bend = energy.judged_bend(graph.half_edge(step.back).heading, graph.half_edge(next).heading);
                doubled_cost += 2 * i64::from(bend) + i64::from(energy.share(half));
                if E::COUNTS_SQUARES {
                    let passed = beyond.get(half as usize).copied().unwrap_or_default();
                    length += passed.squares + 1;
                    is_required |= passed.has_required || graph.is_required[step.to as usize];
                }
                half = next;
                if step.to == node {
                    break;
                }
            }
            sizes[node as usize] = length;
            let is_short = E::COUNTS_SQUARES && length < graph.fewest_squares() + u32::from(graph.hub.is_some());
            evaluation.score.faults += wrong[0].min(wrong[1]) + u32::from(is_short && is_required);
            (required, used) = (required + u32::from(is_required), used + length);
            evaluation.score.strays += u32::from(!is_required);
            strays += length.min(LARGEST_COSTED_STRAY);
            let is_own_image =
                graph.images.get(half as usize).is_none_or(|&image| heads[graph.from(image) as usize] == node);
            if !is_short && is_own_image && (is_required, length) > main {
                (main, evaluation.main) = ((is_required, length), Some(node));
            }
        }
        evaluation.score.faults += required.saturating_sub(1);
        if let Some(anchor) = graph.anchor().filter(|_| graph.is_ordered()) {
            let passed = |half| beyond.get(half as usize).map_or(0, |passed: &Beyond| passed.squares);
            let [one, other] = matching.at(anchor).map(|first| matching.misfits(graph, first, passed));
            evaluation.score.faults += one.min(other);
        }
        if E::COUNTS_SQUARES {
            evaluation.score.cost = i64::from(graph.hub.is_some()) - i64::from(main.1);
            evaluation.burden =
                f64::from(SQUARES_OF_A_FAULT * evaluation.score.faults) - f64::from(used) + f64::from(strays) / 2.0;
        } else {
            (evaluation.score.cost, evaluation.burden) = (doubled_cost / 2, evaluation.score.faults.into());
        }
        evaluation
    }
}
