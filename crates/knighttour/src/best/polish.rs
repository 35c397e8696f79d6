//! Lengthening the main cycle of a cover, by large neighbourhood search.
//!
//! Small windows are cooled wherever a square off that cycle touches one on it. A worm there takes in loose squares and
//! other cycles, and gives up a few where that opens a way.

use super::anneal::{Cooling, cool, keeps_direction};
use super::energy::Squares;
use super::evaluation::{Cycles, Evaluation, NODES_PER_STEP_OF_AN_EVALUATION};
use super::move_graph::{MoveGraph, NO_NODE, Node};
use super::two_matching::TwoMatching;
use super::window::{Window, ball};
use crate::options::Control;
use crate::random::Random;

/// The windows for squares have so many, or two or four times as many, and get so many steps for each.
const SMALLEST_POLISHED_WINDOW: usize = 50;
const POLISHING_STEPS_PER_SQUARE: u64 = 64;
/// Where there are no straight lines, a longer worm leaves too many small cycles.
const LONGEST_POLISHING_WORM: u64 = 128;
/// What it costs to leave a square out is 1.
const POLISHING_TEMPERATURES: [f32; 2] = [1.5, 0.7];
/// The windows that share one pass over the region: one for so many squares, within these limits. Each of them
/// makes a pass over all the others.
const SQUARES_PER_WINDOW_AT_ONCE: usize = 1500;
const WINDOWS_AT_ONCE: [usize; 2] = [32, 400];

/// Cools windows for so many steps, or until the main cycle meets the bound. `known` is the best so far.
pub(super) fn polish(
    graph: &MoveGraph,
    mut matching: TwoMatching,
    (known, bound): (u64, u64),
    steps: u64,
    random: &mut Random,
    control: &Control,
) -> (Evaluation, TwoMatching) {
    let mut spent = 0;
    loop {
        let (evaluation, cycles) = Evaluation::with_cycles(graph, &matching);
        let length = if evaluation.score.faults == 0 { evaluation.score.cost.unsigned_abs() } else { 0 };
        control.report("best", length.max(known) as usize, "squares");
        let goes_on = length < bound && spent < steps && control.check().is_ok();
        let balls = if goes_on { trouble(graph, &cycles, &evaluation, random) } else { Vec::new() };
        if balls.is_empty() {
            return (evaluation, matching);
        }
        // One pass over the whole graph serves many windows.
        let (outer, mut shared) = Window::new(graph, &[], &matching, balls.concat());
        spent += graph.node_count() as u64;
        for ball in balls {
            let nodes =
                ball.iter().filter_map(|node| outer.outer_nodes.binary_search(node).ok()).map(|node| node as Node);
            let (window, own) = Window::new(&outer.graph, &outer.beyond, &shared, nodes.collect());
            let cooling = Cooling {
                steps_per_node: POLISHING_STEPS_PER_SQUARE,
                temperatures: POLISHING_TEMPERATURES,
                fault_cost: 1.0,
                longest_worm: LONGEST_POLISHING_WORM,
                guidance: 0.0,
                blind_stages: 0,
                keeps_direction: keeps_direction(&window.graph, random),
            };
            let cooled = cool((&window, own, Squares), &cooling, |_| (0.0, false), |_| {}, random, control);
            window.put_back(&cooled.matching, &mut shared);
            spent += cooled.steps + outer.graph.node_count() as u64 / NODES_PER_STEP_OF_AN_EVALUATION;
        }
        outer.put_back(&shared, &mut matching);
    }
}

/// Windows in which the main cycle may gain, those beside the largest other cycles first.
fn trouble(
    graph: &MoveGraph,
    Cycles { heads, sizes }: &Cycles,
    evaluation: &Evaluation,
    random: &mut Random,
) -> Vec<Vec<Node>> {
    let main = evaluation.main.map_or(NO_NODE, |main| heads[main as usize]);
    let is_trouble = |&node: &Node| {
        let own = heads[node as usize];
        let touches = || graph.neighbours(node).any(|other| ![own, NO_NODE].contains(&heads[other as usize]));
        own != main && touches() || evaluation.score.faults > 0 && graph.is_required[node as usize]
    };
    let mut centres: Vec<Node> = graph.square_nodes().filter(is_trouble).collect();
    random.shuffle(&mut centres);
    let size = |node: Node| sizes.get(heads[node as usize] as usize).filter(|_| heads[node as usize] != main).copied();
    // Each cycle has a few windows, and the rest wait behind those of the next.
    let mut windows = rustc_hash::FxHashMap::<Node, u32>::default();
    centres.sort_by_cached_key(|&node| {
        let earlier = windows.entry(heads[node as usize]).and_modify(|count| *count += 1).or_default();
        (size(node).is_some() && *earlier >= 2, std::cmp::Reverse(size(node)))
    });
    let most = (graph.node_count() / SQUARES_PER_WINDOW_AT_ONCE).clamp(WINDOWS_AT_ONCE[0], WINDOWS_AT_ONCE[1]);
    let (mut is_near, mut balls) = (rustc_hash::FxHashSet::default(), Vec::new());
    for centre in centres {
        if balls.len() < most && !is_near.contains(&centre) {
            let nodes = ball(graph, centre, SMALLEST_POLISHED_WINDOW << random.below(3), |_| true);
            is_near.extend(nodes[..nodes.len() / 2].iter().copied());
            balls.push(nodes);
        }
    }
    balls
}
