//! Checking a set of moves, which may come in any order and need not form one path.

use std::borrow::Cow;
use std::collections::HashSet;

use super::sequence::{check_move, check_whole};
use crate::checks::{Fault, Findings, Order, Visits, is_legal};
use crate::model::{Move, Problem, Square, Tour, counted, listed};

/// The squares along the moves, and whether they close. If the moves are no single path or cycle,
/// reports why and hands them back.
pub(super) fn chain(
    problem: &Problem,
    mut moves: Cow<'_, [Move]>,
    either: bool,
    findings: &mut Findings,
) -> Result<(Vec<Square>, bool), Vec<Move>> {
    let in_order =
        moves.len() as u64 <= problem.square_count() && moves.windows(2).all(|pair| pair[0].to == pair[1].from);
    if !in_order {
        moves = sorted_into_one_piece(problem, moves.into_owned(), findings)?.into();
    }
    let Some(last) = moves.last().map(|step| step.to) else {
        let lone_square = problem.board.squares().find(|&square| problem.has_square(square));
        return Ok((lone_square.into_iter().collect(), false));
    };
    let closed = last == moves[0].from;
    if closed && (problem.open || problem.is_numbered()) {
        let cut = where_to_cut(problem, &moves);
        moves.to_mut().rotate_left(cut);
    }
    if !closed && !problem.open && !either {
        let back = Move::new(last, moves[0].from);
        if is_legal(problem, back) {
            let fault = |leap: String| Fault::new(format!("the tour does not close: {leap} is missing")).along([back]);
            findings.add(|naming| fault(naming.numbered_leap(problem, 0, back)));
        }
    }
    Ok((moves.iter().map(|step| step.from).chain((!closed).then_some(last)).collect(), closed))
}

/// The move to begin a cycle with, so that it may fit the clues or the sums, or pass as an open tour.
fn where_to_cut(problem: &Problem, moves: &[Move]) -> usize {
    let given: HashSet<Move> = problem.given_moves().collect();
    let by_clue = problem.clues.first().and_then(|clue| {
        let place = moves.iter().position(|step| step.from == clue.square)?;
        Some((place + 1 + moves.len() - clue.step as usize % moves.len()) % moves.len())
    });
    let at_start = moves.iter().position(|step| Some(step.from) == problem.start);
    let after = |place: usize| (place + 1) % moves.len();
    let after_end = || moves.iter().position(|step| Some(step.from) == problem.end).map(after);
    // The ends of a symmetric tour are each other's images.
    let is_pivot =
        |step: &Move| problem.symmetry.is_none_or(|symmetry| symmetry.image(problem.board, step.from) == step.to);
    let is_free = |step: &Move| {
        !given.contains(step) && is_pivot(step) && problem.given_edges.binary_search(&step.undirected()).is_err()
    };
    // The cut must come between the last waypoint and the first.
    let first = moves.iter().position(|step| problem.waypoints().next() == Some(step.from)).unwrap_or(0);
    let after_free_move =
        || (0..first).rev().chain((first..moves.len()).rev()).find(|&place| is_free(&moves[place])).map(after);
    by_clue.or(at_start).or_else(after_end).or_else(|| by_sums(problem, moves)).or_else(after_free_move).unwrap_or(0)
}

/// The first move from which a cycle can be numbered to have the sums that are asked for.
fn by_sums(problem: &Problem, moves: &[Move]) -> Option<usize> {
    let squares = || moves.iter().map(|step| step.from);
    let in_first_row: Vec<usize> = (0..moves.len()).filter(|&place| moves[place].from.row == 1).collect();
    let row_sum = |cut: usize| {
        in_first_row.iter().map(|place| ((place + moves.len() - cut) % moves.len() + 1) as u64).sum::<u64>()
    };
    let total = moves.len() as u64 * (moves.len() as u64 + 1) / 2;
    let has_sums = |cut: usize| {
        let tour = Tour::new(problem.rows(), problem.columns(), true, squares().skip(cut).chain(squares().take(cut)));
        tour.is_ok_and(|tour| if problem.is_magic() { tour.sums().is_magic() } else { tour.sums().is_semi_magic() })
    };
    problem
        .magic
        .and_then(|_| (0..moves.len()).find(|&cut| row_sum(cut) == total / u64::from(problem.rows()) && has_sums(cut)))
}

fn sorted_into_one_piece(
    problem: &Problem,
    mut moves: Vec<Move>,
    findings: &mut Findings,
) -> Result<Vec<Move>, Vec<Move>> {
    let first = moves[0].from;
    moves.sort_unstable();
    moves.dedup();
    let mut entered: Vec<Square> = moves.iter().map(|step| step.to).collect();
    entered.sort_unstable();
    let mut branch = |square: Square, verb: &str, times: usize| {
        findings.add(|naming| {
            Fault::new(format!("{} is {verb} {times} times", naming.square(problem, square))).at([square])
        });
    };
    for same in moves.chunk_by(|one, other| one.from == other.from).filter(|same| same.len() > 1) {
        branch(same[0].from, "left", same.len());
    }
    for same in entered.chunk_by(|one, other| one == other).filter(|same| same.len() > 1) {
        branch(same[0], "entered", same.len());
    }
    if findings.is_clean() {
        let mut pieces = pieces(&moves, &entered, first);
        if pieces.len() == 1 {
            return Ok(pieces.remove(0));
        }
        let cycles = pieces.iter().filter(|piece| piece[0].from == piece[piece.len() - 1].to).count();
        let parts = [(cycles, "cycle"), (pieces.len() - cycles, "path")].into_iter().filter(|part| part.0 > 0);
        let parts = parts.map(|(count, noun)| counted(count as u64, noun)).collect::<Vec<_>>().join(" and ");
        let shortest = pieces.into_iter().min_by_key(Vec::len).unwrap_or_default();
        findings.add(|naming| {
            let moves =
                listed(shortest.iter().map(|&step| naming.numbered_leap(problem, 0, step)), shortest.len() as u64);
            Fault::new(format!("the moves form {parts}, not one tour; the shortest is {moves}")).along(shortest)
        });
    }
    for &made in &moves {
        check_move(problem, 0, made, findings);
    }
    entered.extend(moves.iter().map(|step| step.from));
    entered.sort_unstable();
    entered.dedup();
    let mut visits = Visits::new(problem);
    for square in entered {
        visits.record(square, 0, findings);
    }
    visits.order = Order::Loose(&moves);
    check_whole(&visits, findings);
    Err(moves)
}

/// Splits sorted moves that do not branch into paths, then cycles. A cycle through `first` begins there.
fn pieces(moves: &[Move], entered: &[Square], first: Square) -> Vec<Vec<Move>> {
    let leaving = |square: Square| moves.binary_search_by_key(&square, |step| step.from).ok();
    let path_starts = (0..moves.len()).filter(|&place| entered.binary_search(&moves[place].from).is_err());
    let mut used = vec![false; moves.len()];
    let mut pieces = Vec::new();
    for start in path_starts.chain(leaving(first)).chain(0..moves.len()) {
        let places = std::iter::successors(Some(start), |&place| leaving(moves[place].to));
        let piece: Vec<Move> =
            places.take_while(|&place| !std::mem::replace(&mut used[place], true)).map(|place| moves[place]).collect();
        pieces.extend((!piece.is_empty()).then_some(piece));
    }
    pieces
}
