//! Lengthening the main cycle of a cover.
//!
//! Small windows are cooled wherever a square off that cycle touches one on it. A worm there takes in loose squares and
//! other cycles, and gives up a few where that opens a way.

use super::anneal::{Cooling, cool, keeps_direction};
use super::census::{Census, Cycles, NODES_PER_STEP_OF_A_CENSUS};
use super::energy::Squares;
use super::weave::Weave;
use super::web::{NO_NODE, Node, Web};
use super::window::{Window, ball};
use crate::options::Control;
use crate::random::Random;

/// The windows for squares have so many, or two or four times as many, and get so many steps for each.
const SMALLEST_MENDED_WINDOW: usize = 50;
const MENDING_STEPS_PER_SQUARE: u64 = 64;
/// Where there are no straight lines, a longer worm leaves too many small cycles.
const LONGEST_MENDING_WORM: u64 = 128;
/// What it costs to leave a square out is 1.
const MENDING_TEMPERATURES: [f32; 2] = [1.5, 0.7];
/// The windows that share one pass over the region: one for so many squares, within these limits. Each of them
/// makes a pass over all the others.
const SQUARES_PER_WINDOW_AT_ONCE: usize = 1500;
const WINDOWS_AT_ONCE: [usize; 2] = [32, 400];

/// Cools windows for so many steps, or until the main cycle meets the bound. `known` is the best so far.
pub(super) fn polish(
    web: &Web,
    mut weave: Weave,
    (known, bound): (u64, u64),
    steps: u64,
    random: &mut Random,
    control: &Control,
) -> (Census, Weave) {
    let mut spent = 0;
    loop {
        let (census, cycles) = Census::with_cycles(web, &weave);
        let length = if census.score.faults == 0 { census.score.cost.unsigned_abs() } else { 0 };
        control.report("best", length.max(known) as usize, "squares");
        let goes_on = length < bound && spent < steps && control.check().is_ok();
        let balls = if goes_on { trouble(web, &cycles, &census, random) } else { Vec::new() };
        if balls.is_empty() {
            return (census, weave);
        }
        // One pass over the whole web serves many windows.
        let (outer, mut shared) = Window::new(web, &[], &weave, balls.concat());
        spent += web.node_count() as u64;
        for ball in balls {
            let nodes =
                ball.iter().filter_map(|node| outer.outer_nodes.binary_search(node).ok()).map(|node| node as Node);
            let (window, own) = Window::new(&outer.web, &outer.beyond, &shared, nodes.collect());
            let cooling = Cooling {
                steps_per_node: MENDING_STEPS_PER_SQUARE,
                temperatures: MENDING_TEMPERATURES,
                fault_cost: 1.0,
                longest_worm: LONGEST_MENDING_WORM,
                guidance: 0.0,
                blind_stages: 0,
                keeps_direction: keeps_direction(&window.web, random),
            };
            let cooled = cool((&window, own, Squares), &cooling, |_| (0.0, false), |_| {}, random, control);
            window.put_back(&cooled.weave, &mut shared);
            spent += cooled.steps + outer.web.node_count() as u64 / NODES_PER_STEP_OF_A_CENSUS;
        }
        outer.put_back(&shared, &mut weave);
    }
}

/// Windows in which the main cycle may gain, those beside the largest other cycles first.
fn trouble(web: &Web, Cycles { heads, sizes }: &Cycles, census: &Census, random: &mut Random) -> Vec<Vec<Node>> {
    let main = census.main.map_or(NO_NODE, |main| heads[main as usize]);
    let is_trouble = |&node: &Node| {
        let own = heads[node as usize];
        let touches = || web.neighbours(node).any(|other| ![own, NO_NODE].contains(&heads[other as usize]));
        own != main && touches() || census.score.faults > 0 && web.is_required[node as usize]
    };
    let mut centres: Vec<Node> = web.square_nodes().filter(is_trouble).collect();
    random.shuffle(&mut centres);
    let size = |node: Node| sizes.get(heads[node as usize] as usize).filter(|_| heads[node as usize] != main).copied();
    // Each cycle has a few windows, and the rest wait behind those of the next.
    let mut windows = rustc_hash::FxHashMap::<Node, u32>::default();
    centres.sort_by_cached_key(|&node| {
        let earlier = windows.entry(heads[node as usize]).and_modify(|count| *count += 1).or_default();
        (size(node).is_some() && *earlier >= 2, std::cmp::Reverse(size(node)))
    });
    let most = (web.node_count() / SQUARES_PER_WINDOW_AT_ONCE).clamp(WINDOWS_AT_ONCE[0], WINDOWS_AT_ONCE[1]);
    let (mut is_near, mut balls) = (rustc_hash::FxHashSet::default(), Vec::new());
    for centre in centres {
        if balls.len() < most && !is_near.contains(&centre) {
            let nodes = ball(web, centre, SMALLEST_MENDED_WINDOW << random.below(3), |_| true);
            is_near.extend(nodes[..nodes.len() / 2].iter().copied());
            balls.push(nodes);
        }
    }
    balls
}
