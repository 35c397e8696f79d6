//! Judging a weave of cycles: how far it is from being a tour, and what it costs.

use super::energy::{Energy, Squares};
use super::weave::Weave;
use super::web::{NO_NODE, Node, Web};
use super::window::Beyond;

/// A walk through so many nodes takes as long as a step.
pub(super) const NODES_PER_STEP_OF_A_CENSUS: u64 = 10;
/// A fault counts as so many squares left out. Another cycle counts as half its squares, up to so many.
const SQUARES_OF_A_FAULT: u32 = 4;
const LARGEST_COSTED_STRAY: u32 = 8;

/// The lower is the better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score {
    /// The cycles with a required square beyond the first, the edges that run the wrong way, and the clues that are not met.
    pub faults: u32,
    pub cost: i64,
    /// The cycles that a tour would leave out.
    pub strays: u32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Census {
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

impl Census {
    /// That of a whole web, by squares.
    pub fn with_cycles(web: &Web, weave: &Weave) -> (Self, Cycles) {
        let mut cycles = Cycles::default();
        (Self::of(web, &[], weave, &Squares, &mut cycles), cycles)
    }

    /// `beyond` is empty for a whole web. The cycles are written over any that were there.
    pub fn of<E: Energy>(
        web: &Web,
        beyond: &[Beyond],
        weave: &Weave,
        energy: &E,
        Cycles { heads, sizes }: &mut Cycles,
    ) -> Self {
        heads.clear();
        heads.resize(web.node_count(), NO_NODE);
        sizes.resize(web.node_count(), 0);
        let (mut census, mut main) = (Self::default(), (false, 0));
        let (mut doubled_cost, mut required, mut used, mut strays) = (0, 0u32, 0, 0);
        for node in web.nodes() {
            if heads[node as usize] != NO_NODE || weave.is_unused(node) {
                continue;
            }
            let (mut way, mut wrong, mut length, mut is_required) = (weave.at(node)[0], [0, 0], 0, !E::COUNTS_SQUARES);
            loop {
                let (step, next) = (web.way(way), weave.after(web, way));
                heads[step.to as usize] = node;
                wrong[0] += u32::from(step.is_wrong);
                wrong[1] += u32::from(web.way(step.back).is_wrong);
                doubled_cost +=
                    i64::from(2 * energy.turn() * i32::from(web.turns(step.back, next)) + energy.share(way));
                if E::COUNTS_SQUARES {
                    let passed = beyond.get(way as usize).copied().unwrap_or_default();
                    length += passed.squares + 1;
                    is_required |= passed.has_required || web.is_required[step.to as usize];
                }
                way = next;
                if step.to == node {
                    break;
                }
            }
            sizes[node as usize] = length;
            let is_short = E::COUNTS_SQUARES && length < web.fewest_squares() + u32::from(web.hub.is_some());
            census.score.faults += wrong[0].min(wrong[1]) + u32::from(is_short && is_required);
            (required, used) = (required + u32::from(is_required), used + length);
            census.score.strays += u32::from(!is_required);
            strays += length.min(LARGEST_COSTED_STRAY);
            let is_own_image =
                web.images.get(way as usize).is_none_or(|&image| heads[web.from(image) as usize] == node);
            if !is_short && is_own_image && (is_required, length) > main {
                (main, census.main) = ((is_required, length), Some(node));
            }
        }
        census.score.faults += required.saturating_sub(1);
        if let Some(anchor) = web.anchor().filter(|_| !web.steps.is_empty()) {
            let passed = |way| beyond.get(way as usize).map_or(0, |passed: &Beyond| passed.squares);
            let [one, other] = weave.at(anchor).map(|first| weave.misfits(web, first, passed));
            census.score.faults += one.min(other);
        }
        if E::COUNTS_SQUARES {
            census.score.cost = i64::from(web.hub.is_some()) - i64::from(main.1);
            census.burden =
                f64::from(SQUARES_OF_A_FAULT * census.score.faults) - f64::from(used) + f64::from(strays) / 2.0;
        } else {
            (census.score.cost, census.burden) = (doubled_cost / 2, census.score.faults.into());
        }
        census
    }
}
