//! Refuting by toughness: a few squares without which the board falls into too many parts. A Hamiltonian graph is 1-tough.
//!
//! Taking k squares from a cycle leaves at most k pieces, and from a path k + 1. Finding the worst
//! set is NP-hard, but in a smallest one each square touches three parts or more, and that shows
//! nearby: its neighbours fall into three groups with no other neighbour in common. So all such
//! squares are taken out, and those that turn out to touch fewer than three parts are put back.

use super::cut_vertices::{find_pockets, squares};
use crate::algorithms::union_find::UnionFind;
use crate::graph::{Bits, Edges, Graph, Moves, Strides};
use crate::model::{Cause, Reason};
use crate::options::{Control, Stopped};

/// Putting one square back can let another follow, but seldom for long.
const PASSES: usize = 4;

/// Pockets, or else a separator, which takes several times as long.
pub(crate) fn find_cut<E: Edges>(graph: &Graph<E>, control: &Control) -> Result<Option<Reason>, Stopped> {
    find_pockets(graph, control)?.map_or_else(|| find_separator(graph, control), |reason| Ok(Some(reason)))
}

fn find_separator<E: Edges>(graph: &Graph<E>, control: &Control) -> Result<Option<Reason>, Stopped> {
    let moves = &graph.moves();
    let mut out = vec![false; moves.area()];
    let mut marks = vec![0; if moves.regular().is_some() { 0 } else { moves.area() }];
    let mut gates = Vec::new();
    for square in moves.squares() {
        control.check_at(square as usize)?;
        gates.extend((groups(moves, square, &out, &mut marks) > 1).then_some(square));
    }
    // Two gates may share neighbours, so ways round that lead through a suspect do not count.
    for &gate in &gates {
        out[gate as usize] = true;
    }
    let (mut gates, cleared): (Vec<u32>, Vec<u32>) =
        gates.iter().partition(|&&gate| groups(moves, gate, &out, &mut marks) > 2);
    for square in cleared {
        out[square as usize] = false;
    }
    if gates.is_empty() {
        return Ok(None);
    }
    let mut parts = UnionFind::default();
    for _ in 0..moves.area() {
        parts.add(1);
    }
    for square in moves.squares().filter(|&square| !out[square as usize]) {
        control.check_at(square as usize)?;
        moves.neighbours(square).filter(|&other| other < square && !out[other as usize]).for_each(|other| {
            parts.unite(square, other);
        });
    }
    // A true gate's neighbours are suspects too. They go back first, as their own neighbours are mostly in.
    gates.sort_by_cached_key(|&gate| moves.neighbours(gate).filter(|&other| out[other as usize]).count());
    for most_touched in (0..2 * PASSES).map(|pass| 1 + pass / PASSES) {
        control.check()?;
        gates.retain(|&gate| {
            let mut touched: Vec<u32> =
                moves.neighbours(gate).filter(|&other| !out[other as usize]).map(|other| parts.find(other)).collect();
            touched.sort_unstable();
            touched.dedup();
            out[gate as usize] = touched.len() > most_touched;
            if !out[gate as usize] {
                for part in touched {
                    parts.unite(gate, part);
                }
            }
            out[gate as usize]
        });
    }
    let kept = || moves.squares().filter(|&square| !out[square as usize]);
    let roots: Vec<u32> = kept().filter(|&square| parts.find(square) == square).collect();
    if roots.len() <= gates.len().max(1) + usize::from(graph.open) {
        return Ok(None);
    }
    let largest = roots.iter().copied().max_by_key(|&root| parts.size(root));
    let behind = squares(graph, kept().filter(|&square| Some(parts.find(square)) != largest));
    let (gates, parts, open, basis) = (squares(graph, gates), roots.len() as u64, graph.open, graph.basis);
    Ok(Some(graph.refutation(Cause::Separator { gates, behind, parts, open, basis }, &[])))
}

/// The groups of a square's neighbours, where two are together if they are a move apart, or have a neighbour in
/// common that is not `out`. `marks` has a 0 for each square, before and after.
#[inline]
fn groups<E: Edges>(moves: &Moves<E>, square: u32, out: &[bool], marks: &mut [u64]) -> u32 {
    if let Some(strides) = moves.regular() {
        return groups_by_parallelograms(strides, square, out);
    }
    // A square with more neighbours than a mark has bits is a suspect anyway.
    let most = u64::BITS as usize;
    if moves.neighbours(square).nth(most).is_some() {
        return u64::BITS;
    }
    let is_way_round = |&far: &u32| far != square && !out[far as usize];
    let reached = |neighbour: u32| moves.neighbours(neighbour).take(most).filter(is_way_round).chain([neighbour]);
    let mut groups: Vec<u64> = Vec::new();
    for (place, neighbour) in moves.neighbours(square).enumerate() {
        let mut group = 1 << place;
        for far in reached(neighbour) {
            group |= marks[far as usize];
            marks[far as usize] |= 1 << place;
        }
        let met = group;
        groups.extract_if(.., |earlier| *earlier & met != 0).for_each(|earlier| group |= earlier);
        groups.push(group);
    }
    moves.neighbours(square).flat_map(reached).for_each(|far| marks[far as usize] = 0);
    groups.len() as u32
}

/// With eight leaps, a neighbour in common is the far corner of a parallelogram.
fn groups_by_parallelograms(moves: &Strides, square: u32, out: &[bool]) -> u32 {
    let (mut left, mut groups) = (moves.leaps(square), 0);
    while left != 0 {
        let mut unexplored = left & left.wrapping_neg();
        left ^= unexplored;
        groups += 1;
        while left != 0
            && let Some(leap) = Bits(unexplored).next()
        {
            unexplored ^= 1 << leap;
            let neighbour = moves.leap_target(square, leap);
            for onward in Bits(moves.leaps(neighbour) & left & !(1 << (leap ^ 3))) {
                let closes = moves.leaps(moves.leap_target(square, onward)) >> leap & 1 == 1;
                if closes && !out[moves.leap_target(neighbour, onward) as usize] {
                    left ^= 1 << onward;
                    unexplored |= 1 << onward;
                }
            }
        }
    }
    groups
}
