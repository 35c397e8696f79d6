//! The connected components of a problem's moves.

use crate::algorithms::union_find::UnionFind;
use crate::model::{Problem, Square};
use crate::options::{Control, Stopped};

/// Those that have a move, each in order. It builds no graph, as it is also asked of boards that are never searched.
pub(crate) fn parts(problem: &Problem, control: &Control) -> Result<Vec<Vec<Square>>, Stopped> {
    let (board, mut sets) = (problem.board, UnionFind::from_roots((0..problem.board.area() as u32).collect()));
    for (turn, edge) in problem.edges().enumerate() {
        control.check_at(turn)?;
        sets.unite(board.index(edge.from) as u32, board.index(edge.to) as u32);
    }
    let (mut parts, mut places) = (Vec::<Vec<Square>>::new(), rustc_hash::FxHashMap::default());
    for (index, square) in (0..).zip(board.squares()) {
        let root = sets.find(index);
        if sets.size(root) > 1 {
            let place = *places.entry(root).or_insert(parts.len());
            parts.resize(parts.len().max(place + 1), Vec::new());
            parts[place].push(square);
        }
    }
    Ok(parts)
}
