//! Refuting by connectivity: a graph with a Hamiltonian cycle is biconnected.
//!
//! A *pocket* is a leaf of the block-cut tree, less its cut vertex: a part that one square cuts off, with no smaller such
//! part inside. A tour that enters a pocket cannot come out again, so a closed tour allows none, and an open one has an
//! end in each.

use std::ops::Range;

use crate::algorithms::biconnected::LowpointSearch;
use crate::graph::{Edges, Graph, Moves};
use crate::model::{Cause, Reason, Square};
use crate::options::{Control, Stopped};

/// A depth-first search from one square.
struct Walk {
    /// In the order of their visits, so that a subtree is a range.
    visited: Vec<u32>,
    /// The square that each pocket hangs on, and its range. If the root is no such square, its own pocket is missed.
    pockets: Vec<(u32, Range<usize>)>,
}

pub(crate) fn squares<E: Edges>(graph: &Graph<E>, indices: impl IntoIterator<Item = u32>) -> Vec<Square> {
    let mut squares: Vec<Square> = indices.into_iter().map(|index| graph.board.square(index as usize)).collect();
    squares.sort_unstable();
    squares.dedup();
    squares
}

pub(crate) fn find_pockets<E: Edges>(graph: &Graph<E>, control: &Control) -> Result<Option<Reason>, Stopped> {
    let (moves, basis) = (graph.moves(), graph.basis);
    let Some(first) = moves.squares().next() else { return Ok(None) };
    let mut walk = Walk::new(&moves, first, control)?;
    if (walk.visited.len() as u64) < graph.squares {
        let mut reached = vec![false; moves.area()];
        for &square in &walk.visited {
            reached[square as usize] = true;
        }
        let smaller = 2 * walk.visited.len() as u64 <= graph.squares;
        let part = squares(graph, moves.squares().filter(|&square| reached[square as usize] == smaller));
        return Ok(Some(graph.refutation(Cause::Disconnected { part, basis }, &[])));
    }
    if let Some(&(gate, _)) = walk.pockets.iter().find(|pocket| pocket.1.len() + 1 < walk.visited.len()) {
        walk = Walk::new(&moves, gate, control)?;
        if let Some(cause) = walk.too_many_pockets(graph, &moves) {
            return Ok(Some(graph.refutation(cause, &[])));
        }
    }
    Ok(None)
}

impl Walk {
    fn new<E: Edges>(moves: &Moves<E>, root: u32, control: &Control) -> Result<Self, Stopped> {
        let (mut search, mut pockets) = (LowpointSearch::new(moves.area()), Vec::<(u32, Range<usize>)>::new());
        search.run(moves, root, control, |cut_vertex, visited, first| {
            let holds_a_pocket = pockets.last().is_some_and(|pocket| pocket.1.start > first);
            if !holds_a_pocket {
                pockets.push((cut_vertex, first..visited.len()));
            }
        })?;
        Ok(Self { visited: search.visited, pockets })
    }

    fn too_many_pockets<E: Edges>(mut self, graph: &Graph<E>, moves: &Moves<E>) -> Option<Cause> {
        let (basis, open) = (graph.basis, graph.open);
        self.pockets.sort_by_key(|pocket| pocket.1.len());
        let members = |pocket: &(u32, Range<usize>)| self.visited[pocket.1.clone()].iter().copied();
        let ends = |pocket: &(u32, Range<usize>)| members(pocket).fold(0, |ends, square| ends | moves.ends(square));
        if let Some(pocket) = self.pockets.iter().find(|pocket| ends(pocket) == 0) {
            let square = graph.board.square(pocket.0 as usize);
            return Some(Cause::Bottleneck { square, part: squares(graph, members(pocket)), open, basis });
        }
        let pockets = &self.pockets[..self.pockets.len().min(3)];
        let ends = u64::from(pockets.iter().fold(0, |all, pocket| all | ends(pocket)).count_ones());
        (pockets.len() as u64 > ends).then(|| Cause::Pockets {
            gates: squares(graph, pockets.iter().map(|pocket| pocket.0)),
            behind: squares(graph, pockets.iter().flat_map(members)),
            parts: pockets.len() as u64,
            ends,
            basis,
        })
    }
}
