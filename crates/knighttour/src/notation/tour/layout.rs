//! Which square of a grid each cell stands on: by counting, or by where it is written.

use std::ops::Range;

use super::cells::Cell;
use super::lines::Line;
use crate::model::Square;
use crate::notation::cells::Kind;

#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub cells: &'a [Cell],
    pub line: &'a Line,
}

/// The square of each cell, row by row.
pub(super) type Layout = Vec<Square>;

/// Every row begins at the left, and has no gap.
pub(super) fn counted(rows: &[Row<'_>]) -> Layout {
    let columns =
        |(row, cells): (i32, &Row<'_>)| (1..=cells.cells.len() as i32).map(move |column| Square::new(row, column));
    (1..).zip(rows).flat_map(columns).collect()
}

/// Whether the columns of the cells count fields. `None` if some do and some count characters.
fn are_fields(rows: &[Row<'_>]) -> Option<bool> {
    // A row of one field has no separator to show it.
    let telling =
        rows.iter().filter(|row| row.cells.len() > 1 || row.cells.first().is_some_and(|cell| cell.column > 0));
    let mut kinds = telling.map(|row| row.cells[0].is_field());
    let first = kinds.next().unwrap_or(false);
    kinds.all(|kind| kind == first).then_some(first)
}

/// The stretches of characters or of fields in which some row has a cell.
fn columns(rows: &[Row<'_>], are_fields: bool) -> Vec<Range<u32>> {
    let span = |cell: &Cell| (cell.column, cell.column + if are_fields { 1 } else { cell.width.max(1).into() });
    let mut spans: Vec<(u32, u32)> = rows.iter().flat_map(|row| row.cells).map(span).collect();
    spans.sort_unstable();
    let mut columns: Vec<Range<u32>> = Vec::new();
    for (start, end) in spans {
        match columns.last_mut() {
            Some(last) if start < last.end + u32::from(!are_fields) => last.end = last.end.max(end),
            _ => columns.push(start..end),
        }
    }
    columns
}

/// The layouts in which cells that are written below one another share a column. An empty column
/// or line may be mere spacing or a line of holes, so there may be several; none if the cells are not aligned.
pub(super) fn aligned(rows: &[Row<'_>]) -> Vec<Layout> {
    let Some(are_fields) = are_fields(rows) else { return Vec::new() };
    let columns = columns(rows, are_fields);
    let place = |cell: &Cell| columns.partition_point(|column| column.end <= cell.column);
    if rows.iter().any(|row| row.cells.windows(2).any(|pair| place(&pair[0]) == place(&pair[1]))) {
        return Vec::new();
    }
    let doubled_centres: Vec<u32> = columns.iter().map(|column| column.start + column.end).collect();
    let lines: Vec<u32> = rows.iter().map(|row| 2 * row.line.number as u32).collect();
    let across = numberings(&doubled_centres, are_fields.then_some(2));
    let mut layouts = Vec::new();
    for down in numberings(&lines, None) {
        for across in &across {
            let cells =
                rows.iter().zip(&down).flat_map(|(row, &number)| row.cells.iter().map(move |cell| (number, cell)));
            layouts.push(cells.map(|(row, cell)| Square::new(row, across[place(cell)])).collect());
        }
    }
    layouts
}

/// Numbers positions from 1: one after another, and also by their usual distance if that leaves gaps.
fn numberings(positions: &[u32], pitch: Option<u32>) -> Vec<Vec<i32>> {
    let distances: Vec<u32> = positions.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let mut sorted = distances.clone();
    sorted.sort_unstable();
    let pitch = pitch.or(sorted.get(sorted.len().saturating_sub(1) / 2).copied()).unwrap_or(1).max(1);
    let steps =
        std::iter::once(1).chain(distances.iter().map(|distance| ((distance + pitch / 2) / pitch).max(1) as i32));
    let spaced = steps.scan(0, |number, step| {
        *number += step;
        Some(*number)
    });
    let mut numberings = vec![(1..=positions.len() as i32).collect(), spaced.collect()];
    numberings.dedup();
    numberings
}

/// Where each grid but the first begins, if gutters wider than the rest part several.
pub(super) fn widest_gutters(rows: &[Row<'_>]) -> Vec<u32> {
    let columns = are_fields(rows).map_or(Vec::new(), |are_fields| columns(rows, are_fields));
    let widths = || columns.windows(2).map(|pair| (pair[1].start - pair[0].end, pair[1].start));
    let (Some((narrowest, _)), Some((widest, _))) = (widths().min(), widths().max()) else { return Vec::new() };
    // A column of short numbers widens its gutter by one.
    widths()
        .filter(|&(width, _)| width > narrowest && width + 1 >= widest && 2 * width > narrowest + widest)
        .map(|gutter| gutter.1)
        .collect()
}

/// Numbers that count up from 0 or 1, or down to it.
fn are_counting<'a>(cells: impl Iterator<Item = Option<&'a Cell>>) -> bool {
    let numbers: Option<Vec<i64>> = cells.map(|cell| cell?.number().map(i64::from)).collect();
    let counts = |numbers: &[i64], step: i64| {
        numbers.iter().any(|&number| number <= 1) && numbers.windows(2).all(|pair| pair[0] + step == pair[1])
    };
    numbers.is_some_and(|numbers| numbers.len() >= 3 && (counts(&numbers, 1) || counts(&numbers, -1)))
}

/// The rows without the numbers and words round them, if there are any.
pub(super) fn without_labels<'a>(whole: &[Row<'a>]) -> Option<Vec<Row<'a>>> {
    let is_word = |cell: &Cell| cell.kind == Kind::Word;
    // The corner of a heading may hold anything.
    let is_heading =
        |row: &Row<'_>| are_counting(row.cells.iter().skip_while(|cell| cell.number().is_none()).map(Some));
    let mut rows = whole.to_vec();
    if rows.len() > 1 && is_heading(&rows[0]) {
        rows.remove(0);
    }
    if rows.len() > 1 && is_heading(&rows[rows.len() - 1]) {
        rows.pop();
    }
    // A word in just some rows may be a slip. It is a remark if the rows are even without it.
    let unworded = |row: &Row<'a>| {
        let cells = &row.cells[row.cells.iter().take_while(|cell| is_word(cell)).count()..];
        Row { cells: &cells[..cells.len() - cells.iter().rev().take_while(|cell| is_word(cell)).count()], ..*row }
    };
    let bare: Vec<Row<'a>> = rows.iter().map(unworded).collect();
    if is_even(&bare) || rows.iter().all(|row| row.cells.first().is_some_and(is_word)) {
        rows = bare;
    }
    if are_counting(rows.iter().map(|row| row.cells.first())) {
        for row in &mut rows {
            row.cells = &row.cells[1..];
        }
    }
    if are_counting(rows.iter().map(|row| row.cells.last())) {
        for row in &mut rows {
            row.cells = &row.cells[..row.cells.len() - 1];
        }
    }
    let count = |rows: &[Row<'_>]| rows.iter().map(|row| row.cells.len()).sum::<usize>();
    (1..count(whole)).contains(&count(&rows)).then_some(rows)
}

pub(super) fn is_even(rows: &[Row<'_>]) -> bool {
    rows.iter().all(|row| row.cells.len() == rows[0].cells.len())
}

/// A block, in rows by its lines and by its brackets.
pub(super) struct Table<'a> {
    pub lines: Vec<Row<'a>>,
    /// Empty if it has no brackets.
    pub groups: Vec<Row<'a>>,
}

impl<'a> Table<'a> {
    pub fn rows(&self) -> &[Row<'a>] {
        if self.groups.is_empty() { &self.lines } else { &self.groups }
    }

    pub fn cells(&self) -> impl Iterator<Item = &'a Cell> + '_ {
        self.lines.iter().flat_map(|row| row.cells)
    }

    /// Whether it looks like a list, and not like a grid.
    pub fn is_flat(&self) -> bool {
        self.rows().len() == 1 || self.rows().iter().all(|row| row.cells.len() == 1)
    }
}
