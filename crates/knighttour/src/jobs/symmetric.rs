//! Closed tours that look the same after a half or a quarter turn.
//!
//! Take an open tour of one half, or one quadrant, whose end is a move from the turned image of its
//! start. Its turned copies then join into a closed tour of the board.

use crate::construct::{Construction, construct};
use crate::error::Error;
use crate::model::{Board, Cause, Leaper, Outcome, Problem, Square, Symmetry, Theorem, Tour};
use crate::options::{Control, Options};

/// On 6x6 neither a half nor a quadrant has an open tour.
const SMALLEST_COPIED: u32 = 8;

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
    let (plain, control) = (Problem { symmetry: Some(symmetry), ..Problem::plain(board) }, options.start());
    let found = match board.rows {
        ..SMALLEST_COPIED => crate::engine::search(&plain, options.seed.unwrap_or(0), &control),
        _ => by_copying(&plain, symmetry, options.seed, &control),
    };
    Ok(found?.map(|tour| Construction::held(problem, tour)))
}

/// The answer to a problem that is plain but for a symmetry, if it has a tour that can be made from copies.
pub(super) fn by_construction(
    problem: &Problem,
    symmetry: Symmetry,
    control: &Control,
) -> Result<Option<Outcome>, Error> {
    let side = problem.rows();
    let has_one = match symmetry {
        Symmetry::Half => side.is_multiple_of(2),
        Symmetry::Quarter => side % 4 == 2,
        _ => false,
    };
    if !has_one
        || side < SMALLEST_COPIED
        || side != problem.columns()
        || problem.open
        || !problem.without_symmetry().is_plain()
    {
        return Ok(None);
    }
    problem.held_area()?;
    by_copying(problem, symmetry, None, control).map(Some)
}

fn by_copying(whole: &Problem, symmetry: Symmetry, seed: Option<u64>, control: &Control) -> Result<Outcome, Error> {
    let board = whole.board;
    let (half, copies) = (board.rows / 2, if symmetry == Symmetry::Half { 2 } else { 4 });
    let part = Board { rows: half, columns: 2 * board.columns / copies };
    for start in part.squares() {
        for end in Leaper::KNIGHT
            .offsets()
            .map(|leap| symmetry.image(board, start).shifted(leap))
            .filter(|&end| part.contains(end) && part.is_dark(start))
        {
            let problem = Problem { open: true, start: Some(start), end: Some(end), ..Problem::plain(part) };
            match crate::engine::search(&problem, seed.unwrap_or(0), control)? {
                Outcome::Tour(path) => {
                    let turned =
                        |square: Square, turns: u32| (0..turns).fold(square, |square, _| symmetry.image(board, square));
                    let squares = (0..copies).flat_map(|turns| path.squares().map(move |square| turned(square, turns)));
                    let mut tour = Tour::new(board.rows, board.columns, true, squares)?;
                    tour.begin_at(whole.start.unwrap_or(Square::new(1, 1)));
                    return crate::verify::certify(whole, &tour).map(|()| Outcome::Tour(tour));
                }
                Outcome::NoTour(_) => {}
            }
        }
    }
    Err(Error::internal("no symmetric tour was found"))
}
