//! The boards on which no tour has equal sums, whatever its moves. Jelliss (2003) has both arguments by parity.

use crate::error::Error;
use crate::model::{Move, Problem, SumFault, Surface};

pub(super) fn fault(problem: &Problem) -> Result<Option<SumFault>, Error> {
    let (board, squares) = (problem.board, problem.square_count());
    let total = u128::from(squares) * u128::from(squares + 1) / 2;
    let sides = [(board.rows, true), (board.columns, false)];
    if problem.is_magic() && board.rows != board.columns {
        return Ok(Some(SumFault::NoDiagonals(board)));
    } else if let Some((lines, are_rows)) = sides.into_iter().find(|side| !total.is_multiple_of(side.0.into())) {
        return Ok(Some(SumFault::Indivisible { squares, lines, are_rows }));
    } else if !changes_colour(problem)? {
        return Ok(None);
    } else if problem.holes.is_empty() && sides.iter().all(|side| side.0 % 4 == 2) {
        return Ok(Some(SumFault::SinglyEven));
    }
    // For each row and each column, whether it has an odd number of holes of either colour.
    let mut holes = [(); 2].map(|()| std::collections::BTreeMap::<i32, [bool; 2]>::new());
    for hole in problem.holes() {
        for (lines, line) in holes.iter_mut().zip([hole.row, hole.column]) {
            lines.entry(line).or_default()[((hole.row + hole.column) % 2) as usize] ^= true;
        }
    }
    let may_have_odd_steps = |colour: usize| {
        holes.iter().zip([[board.rows, board.columns], [board.columns, board.rows]]).all(|(holes, [lines, length])| {
            // Lines without holes differ only by the parity of their numbers, and one of each is among these.
            let telling = (1..=lines as i32).take(2 * holes.len() + 2).chain(holes.keys().copied());
            telling.into_iter().all(|line| {
                let all = (length + u32::from((line as usize + 1) % 2 == colour)) / 2;
                (all % 2 == 1) ^ holes.get(&line).is_some_and(|odd| odd[colour]) == (total / u128::from(lines) % 2 == 1)
            })
        })
    };
    Ok((!(0..2).any(may_have_odd_steps)).then_some(SumFault::Parity))
}

/// Whether every move goes from a light square to a dark one, or the reverse.
fn changes_colour(problem: &Problem) -> Result<bool, Error> {
    let changes = |Move { from, to }: Move| (from.row + from.column + to.row + to.column) % 2 == 1;
    if problem.surface() == Surface::Plane && problem.extra.is_empty() {
        return Ok(problem.leapers().all(|leaper| leaper.changes_colour()));
    }
    problem.held_area().map(|_| problem.edges().all(changes))
}
