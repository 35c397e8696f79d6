//! The bound on the turns of a closed knight's tour of a large plain board: 4 for each row and column, less 24.
//!
//! The multipliers are found on a small board, with its symmetries and with the same ones all along the middle of each border.
//! They then fit any larger board, whose further rows and columns are copies of the middle ones.

use rustc_hash::FxHashMap;

use super::move_graph::{HalfEdgeId, MoveGraph, Node};
use super::relaxation::{UNIT, priced, shared_multipliers};
use crate::model::{Problem, Square};
use crate::options::{Control, Stopped};

/// The rows on each side of the small board's middle one.
const REACH: i32 = 9;

/// It is 0 for any other problem.
pub(crate) fn fewest_turns_of_a_plain_board(problem: &Problem, control: &Control) -> Result<i64, Stopped> {
    let side = 2 * REACH as u32 + 1;
    let is_due = problem.is_plain() && !problem.open && problem.rows().min(problem.columns()) >= side;
    let small = Problem::new(side, side).ok().filter(|_| is_due);
    let Some(graph) = small.map(|small| MoveGraph::new(&small, small.squares(), false, control)).transpose()?.flatten()
    else {
        return Ok(0);
    };
    let from_centre = |node: Node| {
        let Square { row, column } = graph.squares[node as usize];
        [row - REACH - 1, column - REACH - 1]
    };
    let mut numbers = FxHashMap::default();
    let class = |half: HalfEdgeId| {
        let [forward, backward] = [half, graph.half_edge(half).back]
            .map(|half| kind(from_centre(graph.from(half)), from_centre(graph.half_edge(half).to)));
        let next = numbers.len() + 1;
        (*numbers.entry(forward.min(backward)).or_insert(next), f64::from(forward.cmp(&backward) as i8))
    };
    let classes: Vec<(usize, f64)> = (1..graph.half_edges.len() as HalfEdgeId).map(class).collect();
    // An eighth of the board stands for all.
    let copies = |node: Node| match from_centre(node) {
        [row, column] if row < 0 || column < row => 0.0,
        [row, column] if row == 0 || row == column => 0.5,
        _ => 1.0,
    };
    let cost = |[one, other]: [HalfEdgeId; 2]| i64::from(graph.turns(one, other));
    let multipliers = shared_multipliers(&graph, &cost, &|half| classes[half as usize - 1], &copies, control);
    let paid = |node: Node| {
        let copies = from_centre(node)
            .into_iter()
            .zip([problem.rows(), problem.columns()])
            .map(|(at, length)| if at == 0 { i128::from(1 + length - side) } else { 1 });
        copies.product::<i128>()
            * i128::from(priced(&graph, node, &cost, &multipliers).map(|choice| choice.1).min().unwrap_or(0))
    };
    let (total, unit) = (graph.square_nodes().map(paid).sum::<i128>(), i128::from(UNIT));
    Ok((total + unit - 1).div_euclid(unit).max(0) as i64)
}

/// What moves have in common that a symmetry takes to each other, or a shift along the middle: the least of their midpoints and
/// leaps. Every move of a square in the middle row has its midpoint there.
fn kind(from: [i32; 2], to: [i32; 2]) -> [[i32; 2]; 2] {
    let mut axes = [0, 1].map(|axis| {
        let (doubled_midpoint, leap) = (from[axis] + to[axis], to[axis] - from[axis]);
        if doubled_midpoint.abs() <= 2 {
            [0, leap.abs()]
        } else {
            [doubled_midpoint.abs(), leap * doubled_midpoint.signum()]
        }
    });
    axes.sort_unstable();
    axes
}
