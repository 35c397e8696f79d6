//! Tours as lists of indices or of pairs, and as tables of each square's successor.

use super::Format;
use super::blocks::SMALLEST_TOUR_AMONG_OTHERS;
use super::cells::Cell;
use super::layout::{self, Table};
use super::lines::Role;
use super::reading::{Context, Reading, Unread};
use crate::checks::Naming;
use crate::model::{Board, Move, Route, Square};
use crate::notation::cells::Kind;
use crate::notation::source::clipped;

/// A step number may stand before or after an index, a pair, or the two pairs of a move.
const RECORD_LENGTHS: [usize; 3] = [2, 3, 5];

/// Rows of two numbers, and a list of numbers however it is wrapped.
pub(super) fn usual(context: &Context<'_>, table: &Table<'_>) -> Vec<Reading<'static>> {
    let Some(numbers) = table.cells().map(Cell::number).collect::<Option<Vec<u32>>>() else { return Vec::new() };
    let mut readings = Vec::new();
    if table.rows().iter().all(|row| row.cells.len() == 2) {
        readings.extend(pairs(&numbers, false));
    }
    if table.groups.len() <= 1
        && let Some(board) = context.board()
    {
        let is_guess = !table.is_flat() && context.from != Some(Format::Index);
        readings.extend(indices(&numbers, board, false).map(|reading| reading.guessed(is_guess)));
    }
    readings
}

/// The same in any dress, with or without step numbers.
pub(super) fn unusual(context: &Context<'_>, table: &Table<'_>) -> Vec<Reading<'static>> {
    let all: Vec<u32> = table.cells().filter_map(Cell::number).collect();
    let mut lists: Vec<Vec<u32>> = RECORD_LENGTHS.iter().filter_map(|&length| without_steps(&all, length)).collect();
    if table.lines.len() > 1 && table.lines.iter().all(|row| row.cells.len() > 1) {
        // Each line may begin with its own number, or with that of its first step.
        lists.push(table.lines.iter().flat_map(|row| row.cells.iter().filter_map(Cell::number).skip(1)).collect());
    }
    lists.retain(|numbers| numbers.len() >= SMALLEST_TOUR_AMONG_OTHERS);
    lists.insert(0, all);
    let mut readings = Vec::new();
    for numbers in lists.iter().filter(|numbers| !numbers.is_empty()) {
        readings.extend(numbers.len().is_multiple_of(2).then(|| pairs(numbers, true)).into_iter().flatten());
        readings.extend(context.board().into_iter().flat_map(|board| indices(numbers, board, true)));
    }
    readings.extend(successors(context, table));
    let unread = stray_word(context, table);
    let is_long_enough = |reading: &Reading<'_>| context.stated.is_some() || reading.size() > 2;
    readings
        .into_iter()
        .filter(is_long_enough)
        .map(|reading| Reading { unread: unread.clone(), is_guess: true, ..reading })
        .collect()
}

/// A word among many numbers is likely to be one of them, mistyped.
fn stray_word(context: &Context<'_>, table: &Table<'_>) -> Option<Unread> {
    let rows = table.lines.iter().filter(|row| row.line.role != Role::Template);
    let words: Vec<&Cell> = rows.flat_map(|row| row.cells).filter(|cell| cell.kind == Kind::Word).collect();
    if 4 * words.len() >= table.cells().count() {
        return None;
    }
    let text = words.first()?.text(context.source);
    Some(Unread {
        offset: context.source.offset_of(text),
        message: format!("`{}` is no whole number", clipped(text)),
        help: vec!["a list holds indices, or pairs of a row and a column".into()],
    })
}

/// Records of `length` numbers in the order of their steps, if the first or the last of each is one.
fn without_steps(numbers: &[u32], length: usize) -> Option<Vec<u32>> {
    if !numbers.len().is_multiple_of(length) {
        return None;
    }
    [0, length - 1].into_iter().find_map(|place| {
        let mut records: Vec<&[u32]> = numbers.chunks(length).collect();
        records.sort_by_key(|record| record[place]);
        let rest = if place == 0 { 1..length } else { 0..place };
        let are_steps = records.windows(2).all(|pair| pair[0][place] < pair[1][place]);
        are_steps.then(|| records.iter().flat_map(|record| &record[rest.clone()]).copied().collect())
    })
}

fn square(row: i64, column: i64) -> Square {
    Square::new(row.try_into().unwrap_or(i32::MAX), column.try_into().unwrap_or(i32::MAX))
}

fn square_at(index: u32, first: u32, board: Board) -> Square {
    let (index, columns) = (i64::from(index) - i64::from(first), i64::from(board.columns));
    square(index / columns + 1, index % columns + 1)
}

/// Squares in order and, if `loose`, the same taken two at a time as moves in any order.
pub(super) fn routes(squares: Vec<Square>, loose: bool) -> impl Iterator<Item = Route<'static>> {
    let moves = || Route::Moves(squares.chunks_exact(2).map(|pair| Move::new(pair[0], pair[1])).collect());
    let may_be_moves = squares.len() >= 4 && squares.len().is_multiple_of(2);
    let moves = (loose && may_be_moves).then(moves);
    let mut squares = squares;
    // Whole moves, as in `a8-b6 b6-d5`, name each square twice.
    if may_be_moves && squares[1..].chunks_exact(2).all(|pair| pair[0] == pair[1]) {
        squares.dedup();
    }
    std::iter::once(Route::listing(squares)).chain(moves)
}

/// From 0 when any 0 appears.
fn pairs(numbers: &[u32], loose: bool) -> impl Iterator<Item = Reading<'static>> + use<> {
    let first = i64::from(!numbers.contains(&0));
    let from_one = |number: u32| i64::from(number) + 1 - first;
    let squares = numbers.chunks_exact(2).map(|pair| square(from_one(pair[0]), from_one(pair[1]))).collect();
    routes(squares, loose).map(move |route| Reading::new(Format::Json, route, Naming::Pair { first }))
}

/// Where holes hide whether it counts from 0 or 1, both are tried.
fn indices(numbers: &[u32], board: Board, loose: bool) -> impl Iterator<Item = Reading<'static>> {
    (0..if numbers.contains(&0) { 1 } else { 2 }).flat_map(move |first| {
        let squares = numbers.iter().map(|&index| square_at(index, first, board)).collect();
        routes(squares, loose)
            .map(move |route| Reading::new(Format::Index, route, Naming::Index { first: first.into() }))
    })
}

/// The index of the next square in each cell, as constraint solvers give a circuit.
fn successors(context: &Context<'_>, table: &Table<'_>) -> Vec<Reading<'static>> {
    let cells: Vec<&Cell> = table.cells().filter(|cell| cell.kind != Kind::Word).collect();
    let rows = table.rows();
    let own = if layout::is_even(rows) { Board::new(rows.len() as i64, rows[0].cells.len() as i64).ok() } else { None };
    let Some(board) = context.board().or(own).filter(|board| board.area() == cells.len() as u64) else {
        return Vec::new();
    };
    let reading = |first: u32| {
        let next =
            |cell: &Cell| cell.number().filter(|&index| index >= first).map(|index| square_at(index, first, board));
        let moves = board.squares().zip(&cells).filter_map(|(from, cell)| Some(Move::new(from, next(cell)?)));
        let route = Route::Moves(moves.filter(|step| step.from != step.to).collect());
        Reading { shape: Some(board), ..Reading::new(Format::Index, route, Naming::Index { first: first.into() }) }
    };
    vec![reading(0), reading(1)]
}
