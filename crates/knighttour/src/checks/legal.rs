//! Which moves are legal, from the distance between two squares.
//!
//! The engines make each leap and see where it lands. This goes the other way: it unrolls the surface into
//! endless copies of the board, and asks whether some copy of the second square is a leap from the first.

use crate::model::{Board, Cells, Grid, Move, Problem, Surface};

/// Whether a move could be made if no square were a hole and no move forbidden.
#[inline(always)]
pub(crate) fn is_legal(problem: &Problem, step: Move) -> bool {
    match problem.lone_leaper() {
        Some(leaper) => leaper.allows(step),
        None => is_leap_or_extra(problem, step),
    }
}

/// Kept out of line, so that the test for a lone leaper stays a few instructions.
#[inline(never)]
fn is_leap_or_extra(problem: &Problem, step: Move) -> bool {
    problem.grid().is_some_and(|grid| is_leap(grid, problem.board, step)) || problem.extra.contains(step)
}

pub(crate) fn is_leap(grid: &Grid, board: Board, step: Move) -> bool {
    let Grid { leapers, surface, layers, cells } = grid;
    let mut lengths = leapers.iter().map(|leaper| leaper.lengths()).map(|(short, long)| [short, long].map(i64::from));
    let [from_row, from_column, to_row, to_column] = step.numbers().map(|number| i64::from(number) - 1);
    let (height, width) = (i64::from((board.rows / layers).max(1)), i64::from(board.columns));
    if *cells == Cells::Hex {
        // In half cells to the right. Along the three axes, a leap goes its two lengths and their sum.
        let (down, right) = (to_row - from_row, 2 * (to_column - from_column) + (to_row & 1) - (from_row & 1));
        let mut apart = [down, (right - down) / 2, (right + down) / 2].map(i64::abs);
        apart.sort_unstable();
        return lengths.any(|leap| apart[..2] == leap);
    } else if *layers > 1 {
        let apart = [from_row / height - to_row / height, from_row % height - to_row % height, from_column - to_column];
        let mut apart = apart.map(i64::abs);
        apart.sort_unstable();
        return lengths.any(|[short, long]| apart == [0, short, long]);
    } else if leapers.iter().any(|leaper| leaper.allows(step)) {
        return true;
    }
    let (is_mirrored, is_stacked) = match surface {
        Surface::Plane => return false,
        Surface::Cylinder => (false, false),
        Surface::Torus => (false, true),
        Surface::Moebius => (true, false),
        Surface::Klein => (true, true),
    };
    let reaches = |down: i64, right: i64| {
        let beyond = from_column + right - to_column;
        let row_in_copy = if is_mirrored && beyond / width % 2 != 0 { height - 1 - to_row } else { to_row };
        let below = from_row + down - row_in_copy;
        beyond % width == 0 && (below == 0 || (is_stacked && below % height == 0))
    };
    let in_any_direction = |down: i64, right: i64| {
        reaches(down, right) || reaches(-down, right) || reaches(down, -right) || reaches(-down, -right)
    };
    step.from != step.to && lengths.any(|[short, long]| in_any_direction(short, long) || in_any_direction(long, short))
}
