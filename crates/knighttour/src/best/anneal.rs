//! Simulated annealing of one window, which keeps the best 2-matching that it passes through.
//!
//! Worms know nothing of cycles. Once one has closed, the cycles are counted, and it is undone or not by Metropolis's
//! rule. Straight lines freeze as a crystal does, and a large board would freeze in many grains. So at first the edges
//! of one chosen pattern may be favoured, which leaves only the border to settle.

use super::energy::Energy;
use super::evaluation::{Cycles, Evaluation, NODES_PER_STEP_OF_AN_EVALUATION, Score};
use super::move_graph::{HalfEdgeId, MoveGraph};
use super::two_matching::TwoMatching;
use super::two_opt::join;
use super::window::Window;
use super::worm::Worm;
use crate::algorithms::portable_math::exp;
use crate::options::Control;
use crate::random::Random;

/// After a stage without a tour, a fault costs so many times more, and this share of the cooling is taken back.
const FAULT_COST_GROWTH: f32 = 1.7;
const REWARMING: f32 = 0.1;
/// The steps of temperature in a cooling, and those in which a guide fades.
const STAGES: u32 = 16;
const GUIDED_STAGES: u32 = 2;
/// With more cycles than this after the stages that count none, the worms would take too long, and neighbours are joined at any cost.
const MOST_FAULTS_LEFT_TO_WORMS: u32 = 16;
/// Half of all worms have only so many steps, and all do where a long one would nearly always spoil the tour.
pub(super) const SHORT_WORM: u64 = 32;
/// With so many edges that have a direction, half of the runs keep that of every edge.
pub(super) const ONE_WAY_EDGES_WORTH_A_DIRECTION: u32 = 12;

#[derive(Clone, Copy, Debug)]
pub(super) struct Cooling {
    pub steps_per_node: u64,
    /// The temperature at first and at last.
    pub temperatures: [f32; 2],
    /// What a fault costs at first.
    pub fault_cost: f32,
    pub longest_worm: u64,
    /// What an edge costs at first if the guide is against it.
    pub guidance: f32,
    /// In so many stages cycles are not counted, as they come and go too fast for that to be worth its time.
    pub blind_stages: u32,
    pub keeps_direction: bool,
}

pub(super) struct Cooled {
    pub before: Score,
    pub after: Score,
    /// The latest 2-matching with that score.
    pub matching: TwoMatching,
    pub steps: u64,
}

/// Whether a cooling should keep the direction of every edge. The more edges have one of their own, the likelier.
pub(super) fn keeps_direction(graph: &MoveGraph, random: &mut Random) -> bool {
    let one_way = if graph.images.is_empty() { graph.one_way_count() as u32 } else { 0 };
    random.below(one_way + ONE_WAY_EDGES_WORTH_A_DIRECTION) + 1 < one_way
}

/// `charges` gives, for a half-edge of the whole, what a gap at its end is charged, and whether the guide is against it.
/// `hear` is told of the best change of cost so far. If it is stopped, it gives what it has.
pub(super) fn cool<E: Energy>(
    (window, matching, energy): (&Window, TwoMatching, E),
    cooling: &Cooling,
    charges: impl Fn(HalfEdgeId) -> (f32, bool),
    hear: impl Fn(i64),
    random: &mut Random,
    control: &Control,
) -> Cooled {
    let (graph, nodes) = (&window.graph, window.graph.node_count() as u64);
    let mut cycles = Cycles::default();
    let mut count =
        |worm: &Worm<'_, E>| Evaluation::of(graph, &window.beyond, &worm.matching, &worm.energy, &mut cycles);
    let mut worm = Worm::new(graph, matching, energy, cooling.keeps_direction);
    let mut now = count(&worm);
    let mut best = Cooled { before: now.score, after: now.score, matching: worm.matching.clone(), steps: 0 };
    let charges: Vec<(f32, bool)> = window.outer_half_edges.iter().map(|&half| charges(half)).collect();
    let ([hot, cold], mut next_check) = (cooling.temperatures, 0);
    let (mut done, mut fault_cost) = (0.0, cooling.fault_cost);
    for stage in 0..STAGES {
        let temperature = 1.0 / ((1.0 - done) / hot + done / cold);
        let guidance = cooling.guidance * GUIDED_STAGES.saturating_sub(stage) as f32 / GUIDED_STAGES as f32;
        worm.heat(temperature, |half| [charges[half].0, if charges[half].1 { guidance } else { 0.0 }]);
        let (is_blind, mut has_met_a_tour) = (stage < cooling.blind_stages, now.score.faults == 0);
        while worm.steps * u64::from(STAGES) < cooling.steps_per_node * nodes * u64::from(stage + 1) {
            if worm.steps >= next_check {
                next_check = worm.steps + (1 << 14);
                if control.check().is_err() {
                    return Cooled { steps: worm.steps, ..best };
                }
            }
            // Each length of worm gets about the same time in all.
            let most_steps = (SHORT_WORM << random.bits().leading_zeros()).min(cooling.longest_worm);
            if !worm.crawl(random.below(nodes as u32), most_steps, random) || is_blind {
                continue;
            }
            let new = count(&worm);
            worm.steps += nodes / NODES_PER_STEP_OF_AN_EVALUATION;
            has_met_a_tour |= new.score.faults == 0;
            if new.score <= best.after {
                best.after = new.score;
                best.matching.0.copy_from_slice(&worm.matching.0);
            }
            let rise = (new.burden - now.burden) as f32 * fault_cost;
            if rise <= 0.0 || random.fraction() < exp(-rise / temperature) { now = new } else { worm.undo() }
        }
        if stage + 1 == cooling.blind_stages {
            let mut joined = worm.matching.clone();
            if count(&worm).score.faults > MOST_FAULTS_LEFT_TO_WORMS
                && join(graph, &mut joined, cooling.keeps_direction, control).is_ok()
            {
                worm.adopt(&joined);
            }
            now = count(&worm);
        }
        // Cycles that have not joined yet would never do so in the cold.
        if is_blind || has_met_a_tour {
            done += (1.0 - done) / (STAGES - 1 - stage).max(1) as f32;
        } else {
            (done, fault_cost) = ((done - REWARMING).max(0.0), fault_cost * FAULT_COST_GROWTH);
        }
        if best.before.faults == 0 {
            hear(best.after.cost - best.before.cost);
        }
    }
    Cooled { steps: worm.steps, ..best }
}
