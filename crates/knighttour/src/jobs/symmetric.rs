//! Closed tours that look the same after a half or a quarter turn.
//!
//! Take an open tour of one half, or one quadrant, whose end is a move from the turned image of its
//! start. Its turned copies then join into a closed tour of the board.

use super::list::list;
use crate::construct::{Construction, construct};
use crate::error::Error;
use crate::model::{Board, Cause, Leaper, Outcome, Problem, Square, Symmetry, Theorem, Tour};
use crate::options::{Control, Options};

/// Finds a closed tour of a plain square board with [`Symmetry::Half`] or [`Symmetry::Quarter`], or
/// says why there is none. The board may have at most 10^8 squares.
pub fn construct_symmetric(
    problem: &Problem,
    symmetry: Symmetry,
    options: &Options,
) -> Result<Outcome<Construction>, Error> {
    let board = problem.board;
    if board.rows != board.columns || problem.open || !matches!(symmetry, Symmetry::Half | Symmetry::Quarter) {
        return Err(Error::input(
            "only closed tours of square boards with `half` or `quarter` symmetry can be constructed",
        ));
    }
    if let Outcome::NoTour(reason) = construct(problem)? {
        return Ok(Outcome::NoTour(reason));
    }
    if symmetry == Symmetry::Quarter && board.rows.is_multiple_of(4) {
        return Ok(Outcome::NoTour(Cause::Theorem { board, theorem: Theorem::QuarterTurn }.into()));
    }
    board.held_area()?;
    // On 6x6 neither a half nor a quadrant has an open tour, and the board is small enough to list.
    let found = if board.rows < 8 {
        by_listing(board, symmetry, options)
    } else {
        by_copying(board, symmetry, options.seed, &options.start())
    };
    Outcome::or_stopped(found.and_then(|tour| {
        let tour = tour
            .filter(|tour| tour.symmetries().contains(&symmetry))
            .ok_or_else(|| Error::internal("no symmetric tour was found"))?;
        crate::verify::certify(&Problem::plain(board), &tour)?;
        Ok(Outcome::Tour(Construction::held(problem, tour)))
    }))
}

fn by_listing(board: Board, symmetry: Symmetry, options: &Options) -> Result<Option<Tour>, Error> {
    list(&Problem::plain(board), options)?
        .find(|tour| tour.as_ref().map_or(true, |tour| tour.symmetries().contains(&symmetry)))
        .transpose()
}

fn by_copying(board: Board, symmetry: Symmetry, seed: Option<u64>, control: &Control) -> Result<Option<Tour>, Error> {
    let (half, copies) = (board.rows / 2, if symmetry == Symmetry::Half { 2 } else { 4 });
    let part = Board { rows: half, columns: 2 * board.columns / copies };
    for start in part.squares() {
        for end in Leaper::KNIGHT
            .offsets()
            .map(|leap| symmetry.image(board, start).shifted(leap))
            .filter(|&end| part.contains(end) && part.is_dark(start))
        {
            let problem = Problem { open: true, start: Some(start), end: Some(end), ..Problem::plain(part) };
            match crate::solve::search(&problem, seed.unwrap_or(0), control)? {
                Outcome::Tour(path) => {
                    let turned =
                        |square: Square, turns: u32| (0..turns).fold(square, |square, _| symmetry.image(board, square));
                    let squares = (0..copies).flat_map(|turns| path.squares().map(move |square| turned(square, turns)));
                    return Tour::new(board.rows, board.columns, true, squares).map(Some);
                }
                Outcome::NoTour(_) => {}
                Outcome::Stopped => return Err(crate::options::Stopped.into()),
            }
        }
    }
    Ok(None)
}
