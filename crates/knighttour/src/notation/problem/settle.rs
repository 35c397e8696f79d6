//! From all that was said to one problem: what contradicts or lies off the board is refused, and what can have no
//! effect is named and dropped.

use super::statements::Statements;
use crate::error::Error;
use crate::model::{Board, Clue, Leaper, Move, Movement, Problem, Spelling, Square, Surface};
use crate::verify::is_legal;

pub(super) const MOST_SQUARES_WITH_CLUES: u64 = 1_000_000;

pub(super) fn too_large_for_clues(board: impl std::fmt::Display) -> Error {
    Error::limit(format!("a board of {board} is too large for clues: the limit is 10^6 squares"))
}

/// Refuses a surface, layers or a piece that cannot go with the rest.
pub(super) fn check_shape(leaps: &Movement, board: Board, is_graph: bool) -> Result<(), Error> {
    let Movement { leapers, surface, layers, extra: _, against: _ } = leaps;
    if is_graph && (*leapers != [Leaper::KNIGHT] || *surface != Surface::Plane || *layers > 1) {
        Err(Error::input("the edges of a graph are its only moves, so it takes no leaper, surface or layers"))
    } else if *layers > 1 && *surface != Surface::Plane {
        Err(Error::input(format!("a board with layers cannot be a {} too", surface.noun()))
            .help("keep the layers or the surface"))
    } else if !board.rows.is_multiple_of(*layers) {
        Err(Error::input(format!("the {} rows of {board} cannot be cut into {layers} equal layers", board.rows))
            .help("the layers stand below one another, so 2x3x4 has 6 rows"))
    } else {
        Ok(())
    }
}

fn sorted<T: Ord>(mut items: Vec<T>, is_kept: impl FnMut(&T) -> bool) -> Vec<T> {
    items.retain(is_kept);
    items.sort_unstable();
    items.dedup();
    items
}

/// Decides whether the tour is open.
fn settle_ends(said: &mut Statements) -> Result<(), Error> {
    said.open |= said.end.is_some();
    if said.open && said.sources.says_closed {
        return Err(Error::input("the tour is said to be closed, and also to be open or to have an end")
            .help("keep one; to say which square a closed tour visits last, give it a clue"));
    }
    said.open |= said.is_open_by_default && !said.sources.says_closed;
    Ok(())
}

/// A hole or a move off the board most likely means that the coordinates are misunderstood, and so are all the others.
fn check_on_board(said: &Statements, board: Board, spelling: &Spelling) -> Result<(), Error> {
    let error = |what: String, squares: &[Square]| {
        let (place, counting) = (said.leaps().size(board), spelling.counting(squares));
        Error::input(format!("{what} is off the {place} board{counting}"))
            .help(format!("a square is a row from 1 to {} and then a column from 1 to {}", board.rows, board.columns))
    };
    if let Some(&hole) = said.holes.iter().find(|&&hole| !board.contains(hole)) {
        return Err(error(format!("the hole {}", spelling.as_typed(hole)), &[hole]));
    }
    for (kind, moves) in [("forbidden", &said.forbidden), ("extra", &said.extra)] {
        if let Some(&step) = moves.iter().find(|step| !board.contains(step.from) || !board.contains(step.to)) {
            return Err(error(format!("the {kind} move {}", named(step, spelling)), &[step.from, step.to]));
        }
    }
    Ok(())
}

fn named(step: Move, spelling: &Spelling) -> String {
    format!("{} to {}", spelling.as_typed(step.from), spelling.as_typed(step.to))
}

/// Leaves nothing in `said` but the warnings.
pub(super) fn settle(said: &mut Statements, board: Board, spelling: Spelling) -> Result<Problem, Error> {
    let leaps = said.leaps();
    check_shape(&leaps, board, said.is_graph)?;
    check_on_board(said, board, &spelling)?;
    if let Some(step) = said.extra.iter().find(|step| step.from == step.to) {
        let square = spelling.as_typed(step.from);
        said.warnings.push(format!("the move from {square} to itself is ignored, as no tour could make it"));
    }
    said.extra.retain(|step| step.from != step.to && !is_legal(&leaps, board, *step));
    let movement = leaps.with_extra(std::mem::take(&mut said.extra));
    if said.symmetry.is_some() && (said.is_graph || movement.is_graph(board) || movement.layers > 1) {
        let what = if movement.layers > 1 { "a board with layers" } else { "a graph" };
        return Err(Error::input(format!("a symmetry turns or reflects one rectangle, so {what} takes none")));
    }
    let possible = |step: &Move| step.from != step.to && is_legal(&movement, board, *step);
    if let Some(&step) = said.forbidden.iter().find(|step| !possible(step)) {
        let (step, kind) = (named(step, &spelling), movement.kind_of_move(board));
        said.warnings.push(format!("forbidding {step} changes nothing, as it is no {kind}"));
    }
    settle_ends(said)?;
    if !said.clues.is_empty() && board.area() > MOST_SQUARES_WITH_CLUES {
        return Err(too_large_for_clues(movement.size(board)));
    }
    let emptied = Statements { warnings: std::mem::take(&mut said.warnings), ..Statements::default() };
    let Statements {
        holes,
        given,
        forbidden,
        open,
        start,
        end,
        mut clues,
        symmetry,
        sources,
        is_open_by_default: _,
        board: _,
        board_source: _,
        piece: _,
        surface: _,
        layers: _,
        is_graph: _,
        extra: _,
        warnings: _,
    } = std::mem::replace(said, emptied);
    let (holes, forbidden) = (sorted(holes, |_| true), sorted(forbidden, possible));
    clues.sort_by_key(Clue::key);
    clues.dedup();
    Ok(Problem { board, movement, holes, given, forbidden, open, start, end, clues, symmetry, sources, spelling })
}
