//! Refuting by toughness: a few squares without which the board falls into too many parts. A Hamiltonian graph is 1-tough.
//!
//! Taking k squares from a cycle leaves at most k pieces, and from a path k + 1. In a smallest set that leaves more, each
//! square touches three parts or more.

use super::cut_vertices::{find_pockets, squares};
use crate::algorithms::separator::{Separator, Touching, groups, separator};
use crate::graph::{Bits, Edges, Graph, Strides};
use crate::model::{Cause, Reason};
use crate::options::{Control, Stopped};

/// Pockets, or else a separator, which takes several times as long.
pub(crate) fn find_cut<E: Edges>(graph: &Graph<E>, control: &Control) -> Result<Option<Reason>, Stopped> {
    find_pockets(graph, control)?.map_or_else(|| find_separator(graph, control), |reason| Ok(Some(reason)))
}

fn find_separator<E: Edges>(graph: &Graph<E>, control: &Control) -> Result<Option<Reason>, Stopped> {
    let moves = &graph.moves();
    let mut marks = vec![0; if moves.regular().is_some() { 0 } else { moves.area() }];
    let neighbours = |square: u32| moves.neighbours(square);
    let groups = |square: u32, out: &[bool]| match moves.regular() {
        Some(strides) => groups_by_parallelograms(strides, square, out),
        None => groups(neighbours, square, out, &mut marks),
    };
    let found =
        separator(moves.area(), || moves.squares(), neighbours, groups, Touching { parts: 3, of_size: 1 }, control)?;
    let Some(Separator { gates, is_gate, mut parts }) = found else { return Ok(None) };
    let kept = || moves.squares().filter(|&square| !is_gate[square as usize]);
    let roots: Vec<u32> = kept().filter(|&square| parts.find(square) == square).collect();
    if roots.len() <= gates.len() + usize::from(graph.open) {
        return Ok(None);
    }
    let largest = roots.iter().copied().max_by_key(|&root| parts.size(root));
    let behind = squares(graph, kept().filter(|&square| Some(parts.find(square)) != largest));
    let (gates, parts, open, basis) = (squares(graph, gates), roots.len() as u64, graph.open, graph.basis);
    Ok(Some(graph.refutation(Cause::Separator { gates, behind, parts, open, basis }, &[])))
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
