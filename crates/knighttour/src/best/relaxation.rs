//! The linear relaxation of the cheapest cycle cover, solved for its dual by the primal-dual hybrid gradient method.
//!
//! Each square takes a mixture of its pairs of moves, and the two ends of an edge must take it equally. The multipliers are those
//! of `lagrangian`, which is quick on any board but stops up to a turn or two short. This converges, with the diagonal steps of Pock
//! and Chambolle (2011), and restarts from the average as in PDLP. Any multipliers give a true bound, so no rounding can harm it.

use super::move_graph::{HalfEdgeId, MoveGraph, Node};
use crate::options::Control;

/// A cost of 1, in the unit of the multipliers.
pub(super) const UNIT: i64 = 1 << 36;
const STEPS_PER_RESTART: usize = 200;
/// The updates of a variable that a solution may take: about half a second.
const WORK: usize = 100_000_000;
/// It has converged once a restart moves no multiplier further.
const STILL: f64 = 1e-9;
/// The steps of the dual are so many times longer than usual, and those of the primal shorter, as its values are smaller.
const WEIGHT: f64 = 3.0;

/// A pair of moves of a square: its cost, and for its square and each half-edge a constraint with the coefficient there.
struct Column {
    cost: f64,
    entries: [(usize, f64); 3],
}

/// What each node pays for each of its half-edges. Those of an edge add up to 0, and the hub's are all alike.
pub(super) fn multipliers(graph: &MoveGraph, cost: &dyn Fn([HalfEdgeId; 2]) -> i64, control: &Control) -> Vec<i64> {
    let class = |half: HalfEdgeId| {
        let forward = half.min(graph.half_edge(half).back);
        (if graph.meets_hub(half) { 0 } else { forward as usize }, if half == forward { 1.0 } else { -1.0 })
    };
    shared_multipliers(graph, cost, &class, &|_| 1.0, control)
}

/// The same where a half-edge has the multiplier of a class, with a sign, and a square stands for so many copies. A stop makes
/// them worse.
pub(super) fn shared_multipliers(
    graph: &MoveGraph,
    cost: &dyn Fn([HalfEdgeId; 2]) -> i64,
    class: &dyn Fn(HalfEdgeId) -> (usize, f64),
    copies: &dyn Fn(Node) -> f64,
    control: &Control,
) -> Vec<i64> {
    let (squares, halves) = (graph.squares.len(), graph.half_edges.len());
    let entry = |half: HalfEdgeId| (squares + class(half).0, class(half).1);
    let column = |node: Node, pair: [HalfEdgeId; 2]| Column {
        cost: cost(pair) as f64,
        entries: [(node as usize, 1.0), entry(pair[0]), entry(pair[1])],
    };
    let columns: Vec<Column> = graph
        .square_nodes()
        .filter(|&node| copies(node) > 0.0)
        .flat_map(|node| graph.choices(node).map(move |pair| column(node, pair)))
        .collect();
    let mut demands: Vec<f64> = graph.square_nodes().map(copies).chain(vec![0.0; halves]).collect();
    demands[squares] = if graph.hub.is_some() { 2.0 } else { 0.0 };
    let duals = solve(&columns, &demands, control);
    let multiplier = |half: HalfEdgeId| {
        let (row, sign) = entry(half);
        // The clamp keeps sums within a word if the relaxation has no solution.
        ((-sign * duals[row]).clamp(-1000.0, 1000.0) * UNIT as f64) as i64
    };
    std::iter::once(0).chain((1..halves as HalfEdgeId).map(multiplier)).collect()
}

/// The dual of the least cost of columns, none taken less than 0 times, that meet the demands.
fn solve(columns: &[Column], demands: &[f64], control: &Control) -> Vec<f64> {
    let mut lengths = vec![0.0; demands.len()];
    columns.iter().flat_map(|column| column.entries).for_each(|(row, _)| lengths[row] += 1.0);
    let rows: Vec<usize> = (0..demands.len()).filter(|&row| lengths[row] > 0.0).collect();
    let mut lacking = demands.to_vec();
    let (mut primal, mut dual) = (vec![0.0; columns.len()], vec![0.0; demands.len()]);
    for _ in (0..(WORK / STEPS_PER_RESTART / columns.len().max(1)).max(1)).take_while(|_| control.check().is_ok()) {
        let (mut primal_sums, mut dual_sums, before) = (vec![0.0; primal.len()], vec![0.0; dual.len()], dual.clone());
        for _ in 0..STEPS_PER_RESTART {
            for ((column, taken), sum) in columns.iter().zip(&mut primal).zip(&mut primal_sums) {
                let reduced = column.entries.iter().fold(column.cost, |cost, &(row, sign)| cost - sign * dual[row]);
                let next = f64::max(*taken - reduced / (3.0 * WEIGHT), 0.0);
                let ahead = 2.0 * next - std::mem::replace(taken, next);
                if ahead != 0.0 {
                    column.entries.iter().for_each(|&(row, sign)| lacking[row] -= sign * ahead);
                    *sum += next;
                }
            }
            for &row in &rows {
                dual[row] += WEIGHT * std::mem::replace(&mut lacking[row], demands[row]) / lengths[row];
                dual_sums[row] += dual[row];
            }
        }
        [primal, dual] =
            [primal_sums, dual_sums].map(|sums| sums.into_iter().map(|sum| sum / STEPS_PER_RESTART as f64).collect());
        if dual.iter().zip(before).all(|(now, before)| (now - before).abs() < STILL) {
            break;
        }
    }
    dual
}

/// Each pair of half-edges of a square, with what it costs under some multipliers.
pub(super) fn priced<'a>(
    graph: &'a MoveGraph,
    node: Node,
    cost: &'a dyn Fn([HalfEdgeId; 2]) -> i64,
    multipliers: &'a [i64],
) -> impl Iterator<Item = ([HalfEdgeId; 2], i64)> + 'a {
    graph
        .choices(node)
        .map(move |pair| (pair, UNIT * cost(pair) + multipliers[pair[0] as usize] + multipliers[pair[1] as usize]))
}
