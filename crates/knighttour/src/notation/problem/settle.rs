//! From all that was said to one problem: what contradicts is refused, and what has no effect is named and dropped.

use super::statements::Statements;
use crate::error::Error;
use crate::model::{Board, Clue, Leaper, Move, Movement, Problem, Spelling, Surface};
use crate::verify::is_legal;

pub(super) const MOST_SQUARES_WITH_CLUES: u64 = 1_000_000;

pub(super) fn too_large_for_clues(board: Board) -> Error {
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
        if said.must_be_closed || said.is_open_by_default {
            return Err(Error::input("the tour is said to be closed, and also to be open or to have an end")
                .help("keep one; to say which square a closed tour visits last, give it a clue"));
        }
        said.warn("closed", || {
            "the fact closed is passed over, as the tour is said to be open or to have an end".into()
        });
        said.sources.says_closed = false;
    }
    said.open |= said.is_open_by_default && !said.sources.says_closed;
    Ok(())
}

/// Leaves nothing in `said` but the warnings.
pub(super) fn settle(said: &mut Statements, board: Board, spelling: Spelling) -> Result<Problem, Error> {
    let leaps = said.leaps();
    check_shape(&leaps, board, said.is_graph)?;
    if let Some(&hole) = said.holes.iter().find(|&&hole| !board.contains(hole)) {
        let (name, counting) = (spelling.as_typed(hole), spelling.counting(&[hole]));
        said.warn("hole", || format!("holes off the {board} board are passed over, such as {name}{counting}"));
    }
    let named = |step: Move| format!("{} to {}", spelling.as_typed(step.from), spelling.as_typed(step.to));
    let joins_two = |step: &Move| board.contains(step.from) && board.contains(step.to) && step.from != step.to;
    if let Some(&step) = said.extra.iter().find(|step| !joins_two(step)) {
        let (step, counting) = (named(step), spelling.counting(&[step.from, step.to]));
        said.warn("extra move", || {
            format!("extra moves that do not join two squares of the {board} board are passed over, such as {step}{counting}")
        });
    }
    said.extra.retain(|step| joins_two(step) && !is_legal(&leaps, board, *step));
    let movement = leaps.with_extra(std::mem::take(&mut said.extra));
    if said.symmetry.is_some() && (said.is_graph || movement.is_graph(board) || movement.layers > 1) {
        let what = if movement.layers > 1 { "a board with layers" } else { "a graph" };
        return Err(Error::input(format!("a symmetry turns or reflects one rectangle, so {what} takes none")));
    }
    let possible = |step: &Move| joins_two(step) && is_legal(&movement, board, *step);
    if let Some(&step) = said.forbidden.iter().find(|step| !possible(step)) {
        let which = match movement.lone_leaper() {
            Some(leaper) => format!("no {leaper} could make"),
            None => "could not be made anyway".into(),
        };
        said.warn("forbidden move", || {
            format!("forbidden moves that {which} are passed over, such as {}", named(step))
        });
    }
    settle_ends(said)?;
    if !said.clues.is_empty() && board.area() > MOST_SQUARES_WITH_CLUES {
        return Err(too_large_for_clues(board));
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
        must_be_closed: _,
        board: _,
        piece: _,
        surface: _,
        layers: _,
        is_graph: _,
        extra: _,
        warned: _,
        warnings: _,
    } = std::mem::replace(said, emptied);
    let (holes, forbidden) = (sorted(holes, |&hole| board.contains(hole)), sorted(forbidden, possible));
    clues.sort_by_key(Clue::key);
    clues.dedup();
    Ok(Problem { board, movement, holes, given, forbidden, open, start, end, clues, symmetry, sources, spelling })
}
