//! Taking away what stands round a grid of clues: titles, labels, and the empty lines of a spreadsheet. And finding the
//! holes that give it its shape.

use std::collections::BTreeMap;

use super::lines::{Cell, Content, Row, are_distinct, may_be_row, tally};
use crate::model::Board;

/// The commonest length of the rows, and of two such the greater.
pub(super) fn usual_width(rows: &[Row<'_>]) -> usize {
    commonest(rows.iter().map(|row| row.cells.len()).collect())
}

pub(super) fn commonest(mut widths: Vec<usize>) -> usize {
    widths.sort_unstable();
    widths.chunk_by(usize::eq).max_by_key(|same| same.len()).map_or(0, |same| same[0])
}

/// Drops lines such as `8 x 8` and `Puzzle 3 - easy` above and below, and returns them.
pub(super) fn drop_titles<'a>(rows: &mut Vec<Row<'a>>) -> Vec<Row<'a>> {
    let is_word = |cell: &Cell<'_>| cell.is_long_word();
    let (width, wordy) = (usual_width(rows), rows.iter().filter(|row| row.cells.iter().any(is_word)).count());
    let have_prefixes = 2 * wordy > rows.len();
    let are_blanks_marked = rows.iter().flat_map(|row| &row.cells).filter(|cell| cell.is_blank()).count() > 1;
    let is_title = |row: &Row<'_>| {
        if may_be_row(&row.cells, width) {
            return false;
        }
        let is_short = row.cells.len() <= 3 && row.cells.len() + 1 < width && !row.is_empty();
        let has_marks = row.cells.iter().any(|cell| cell.is_blank() || cell.content == Content::Empty);
        let mut filled = row.cells.iter().skip_while(|cell| are_blanks_marked && cell.content == Content::Empty);
        let is_alone = filled.next().is_some_and(is_word)
            && (row.cells.iter().all(|cell| cell.content != Content::Empty)
                || filled.all(|cell| cell.number().is_none()));
        (is_short && !has_marks)
            || (!have_prefixes && (is_alone || (row.cells.len() != width && row.cells.iter().any(is_word))))
    };
    // Empty rows beyond a title go with it.
    let reach = |rows: &mut dyn Iterator<Item = &Row<'_>>| {
        let outer = (1..).zip(rows).take_while(|(_, row)| row.is_empty() || is_title(row));
        outer.filter(|(_, row)| !row.is_empty()).last().map_or(0, |(count, _)| count)
    };
    let is_size = |row: &Row<'_>| {
        let (numbers, height) =
            (row.cells.iter().map(Cell::number).collect::<Option<Vec<u32>>>(), rows.len() as u32 - 1);
        let sides = [height, width as u32];
        row.cells.len() < width
            && matches!(numbers.as_deref(), Some(&([one @ other] | [one, other])) if sides == [one, other] || sides == [other, one])
    };
    let above = reach(&mut rows.iter()).max(rows.first().is_some_and(is_size).into());
    let mut titles: Vec<Row<'a>> = rows.drain(..above).collect();
    titles.extend(rows.drain(rows.len() - reach(&mut rows.iter().rev())..));
    titles
}

/// Numbers that count up from 0 or 1, or down to it, or else words. The corners may hold anything but a number.
fn are_labels(cells: &[Cell<'_>], may_be_steps: bool) -> bool {
    let numbers: Vec<i64> =
        cells.iter().skip_while(|cell| cell.number().is_none()).map_while(Cell::number).map(i64::from).collect();
    let corners = cells.iter().filter(|cell| matches!(cell.content, Content::Word | Content::Empty)).count();
    let counts = |step: i64| numbers.windows(2).all(|pair| pair[0] + step == pair[1]);
    let are_counting =
        numbers.len() >= 3 && numbers.len() + corners == cells.len() && numbers.iter().any(|&each| each <= 1);
    let is_lettered = |cell: &Cell<'_>| cell.text.starts_with(char::is_alphabetic) && !cell.is_blank();
    // `x x x x` is a line of holes or blanks, but each row may begin with the same word.
    let are_words = cells.iter().all(is_lettered) && (are_distinct(cells) || cells.iter().all(Cell::is_long_word));
    (!may_be_steps && are_counting && (counts(1) || counts(-1))) || (cells.len() > 1 && are_words)
}

/// `may_be_steps` is whether a line that counts 1, 2, 3 could be part of the tour.
pub(super) fn drop_labels(rows: &mut Vec<Row<'_>>, may_be_steps: bool) {
    let filled = |rows: &[Row<'_>]| rows.iter().position(|row| !row.is_empty());
    if let Some(first) = filled(rows).filter(|&first| rows.len() > 1 && are_labels(&rows[first].cells, may_be_steps)) {
        rows.drain(..=first);
    }
    if let Some(last) = rows
        .iter()
        .rposition(|row| !row.is_empty())
        .filter(|&last| last > 0 && are_labels(&rows[last].cells, may_be_steps))
    {
        rows.truncate(last);
    }
    for is_left in [true, true, false] {
        let place = |row: &Row<'_>| if is_left { 0 } else { row.cells.len() - 1 };
        let has_room = rows.iter().all(|row| row.cells.len() > 1);
        if has_room && are_labels(&rows.iter().map(|row| row.cells[place(row)]).collect::<Vec<_>>(), may_be_steps) {
            for row in rows.iter_mut() {
                row.cells.remove(place(row));
            }
        }
    }
}

/// The empty lines before and after the filled ones: of rows, and of columns.
fn margins(rows: &[Row<'_>], width: usize) -> [[usize; 2]; 2] {
    let is_empty = |column: &usize| {
        rows.iter().all(|row| row.cells.get(*column).is_none_or(|cell| cell.content == Content::Empty))
    };
    [
        [
            rows.iter().take_while(|row| row.is_empty()).count(),
            rows.iter().rev().take_while(|row| row.is_empty()).count(),
        ],
        [(0..width).take_while(is_empty).count(), (0..width).rev().take_while(is_empty).count()],
    ]
}

/// What a grid's empty fields were taken for.
#[derive(PartialEq)]
pub(super) enum Empties {
    Nothing,
    /// They lay round the grid.
    Margins,
    Blanks,
    /// There are more empty lines than the stated board has room for, on both sides.
    Unclear,
}

/// Empty fields are blanks unless blanks are marked or there are none. A spreadsheet leaves out the last empty lines
/// of a grid, or adds its own, so a stated board decides how many there are.
pub(super) fn settle_empties(rows: &mut Vec<Row<'_>>, stated: Option<Board>) -> Empties {
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let cells = || rows.iter().flat_map(|row| &row.cells);
    let [[top, bottom], [left, right]] = margins(rows, width);
    let filled = cells().filter(|cell| cell.content != Content::Empty).count();
    let is_solid = filled == rows.iter().filter(|row| !row.is_empty()).count() * (width - left - right);
    let has_marks = cells().filter(|cell| cell.is_blank()).count() > usize::from(!is_solid);
    if filled == cells().count() {
        return Empties::Nothing;
    } else if has_marks
        || (is_solid && cells().filter_map(Cell::number).all(|number| number as usize <= filled) && filled > 3)
    {
        rows.retain(|row| !row.is_empty());
        for row in rows.iter_mut() {
            row.cells = row.cells.iter().copied().take(width - right).skip(left).collect();
        }
        return Empties::Margins;
    }
    let wanted = stated.map_or([rows.len(), width], |board| [board.rows as usize, board.columns as usize]);
    let mut skipped = [0; 2];
    for (axis, (length, [before, after])) in
        [(rows.len(), [top, bottom]), (width, [left, right])].into_iter().enumerate()
    {
        match length.saturating_sub(wanted[axis]) {
            spare if spare > before + after => return Empties::Blanks,
            spare if spare == 0 || before == 0 => {}
            spare if spare == before + after || after == 0 => skipped[axis] = before.min(spare),
            _ => return Empties::Unclear,
        }
    }
    let last = Row { cells: Vec::new(), is_apart: false, ..rows[rows.len() - 1].clone() };
    rows.drain(..skipped[0]);
    rows.resize(wanted[0], last);
    for row in rows {
        row.cells.drain(..skipped[1].min(row.cells.len()));
        row.cells.resize(wanted[1], Cell { text: &row.text[..0], content: Content::Empty });
    }
    Empties::Blanks
}

/// Rows of hexagons that each differ from the last by an odd number of cells are centred, and get holes on both sides.
pub(super) fn fill_out_honeycomb(rows: &mut [Row<'_>]) {
    if rows.len() < 2 || rows.windows(2).any(|pair| (pair[0].cells.len() + pair[1].cells.len()) % 2 == 0) {
        return;
    }
    let widest = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    // In half cells, a row begins at twice its holes, plus one if it is shifted.
    let start = |row: &Row<'_>| widest - row.cells.len();
    let offset = start(&rows[0]) % 2;
    let holes: Vec<usize> = rows.iter().map(|row| (start(row) + offset) / 2).collect();
    let width = rows.iter().zip(&holes).map(|(row, holes)| holes + row.cells.len()).max().unwrap_or(0);
    for (row, holes) in rows.iter_mut().zip(holes) {
        let hole = Cell { text: &row.text[..0], content: Content::Hole };
        row.cells.splice(..0, vec![hole; holes]);
        row.cells.resize(width, hole);
    }
}

/// A published Hidato shows its last number. Of two signs, one stands for the holes if the other leaves just so many cells.
pub(super) fn tell_signs_by_last_number(rows: &mut [Row<'_>]) {
    let is_sign = |cell: &Cell<'_>| cell.is_blank() || matches!(cell.content, Content::Doubtful | Content::MinusOne);
    let sign = |cell: &Cell<'_>| is_sign(cell).then(|| (cell.text.chars().next(), cell.content == Content::MinusOne));
    let mut counts = BTreeMap::new();
    for own in rows.iter().flat_map(|row| &row.cells).filter_map(sign) {
        *counts.entry(own).or_insert(0) += 1;
    }
    let last = rows.iter().flat_map(|row| &row.cells).filter_map(Cell::number).max().unwrap_or(0) as usize;
    let fitting: Vec<_> = counts.iter().filter(|each| tally(rows)[0] + each.1 == last).map(|each| *each.0).collect();
    if let ([blank], 2) = (&fitting[..], counts.len()) {
        for cell in rows.iter_mut().flat_map(|row| &mut row.cells).filter(|cell| is_sign(cell)) {
            cell.content = if sign(cell) == Some(*blank) { Content::Blank } else { Content::Hole };
        }
    }
}
