//! Tours as a board of step numbers, with or without labels round it, and with holes shown in any way.

use super::Format;
use super::cells::Cell;
use super::layout::{self, Layout, Row, Table};
use super::reading::{Context, Reading, Unread, bounds};
use crate::checks::Naming;
use crate::error::Setting;
use crate::model::{Board, Numbering, Route, Square};
use crate::notation::cells::{Kind, is_border};
use crate::notation::source::clipped;

/// The table as it stands, and also without its labels if it seems to have any. A row that counts
/// 1, 2, 3 may belong to the tour of a short leaper, so the whole goes first; or be a tour itself, and then it stays.
fn with_and_without_labels<'a>(
    context: &Context<'_>,
    rows: &[Row<'a>],
) -> impl Iterator<Item = Vec<Row<'a>>> + use<'a> {
    let unlabelled = layout::without_labels(rows).filter(|bare| bare.len() == rows.len() || !context.can_count_off());
    [Some(rows.to_vec()), unlabelled].into_iter().flatten()
}

/// Rows of the same length.
pub(super) fn usual(context: &Context<'_>, table: &Table<'_>) -> Vec<Reading<'static>> {
    let is_bracketed_list = table.groups.len() == 1 && context.from.is_none();
    let arrangements = [&table.groups, &table.lines].into_iter().filter(|rows| !rows.is_empty() && !is_bracketed_list);
    let even =
        arrangements.flat_map(|rows| with_and_without_labels(context, rows)).filter(|rows| layout::is_even(rows));
    even.filter_map(|rows| reading(context, &rows, layout::counted(&rows))).collect()
}

/// Rows with gaps, short rows, and a grid that is written as one list.
pub(super) fn unusual(context: &Context<'_>, table: &Table<'_>) -> Vec<Reading<'static>> {
    let mut readings = Vec::new();
    let arrangements: Vec<_> =
        if table.groups.len() == 1 { Vec::new() } else { with_and_without_labels(context, &table.lines).collect() };
    for rows in arrangements {
        let has_fields = rows.iter().flat_map(|row| row.cells).any(Cell::is_field);
        let unread = if has_fields { short_row(context, &rows) } else { None };
        let aligned = layout::aligned(&rows).into_iter().filter_map(|layout| reading(context, &rows, layout));
        readings
            .extend(aligned.map(|reading| Reading { unread: reading.unread.clone().or(unread.clone()), ..reading }));
    }
    for rows in with_and_without_labels(context, table.rows()).filter(|rows| !layout::is_even(rows)) {
        let ragged = reading(context, &rows, layout::counted(&rows));
        readings.extend(ragged.map(|reading| Reading { unread: short_row(context, &rows), ..reading }));
    }
    // One pair of brackets round several lines is a long list, or else a matrix as MATLAB has it.
    if table.groups.len() == 1 && table.lines.len() > 1 && layout::is_even(&table.lines) {
        let matrix = reading(context, &table.lines, layout::counted(&table.lines));
        readings.extend(matrix.map(|reading| reading.guessed(true)));
    }
    if let Some(board) = context.board().filter(|board| table.is_flat() && table.cells().count() as u64 == board.area())
    {
        readings.extend(reading(context, &table.lines, board.squares().collect()).map(|reading| reading.guessed(true)));
    }
    readings
}

/// A spreadsheet ends a short row with separators; any other is likely to be a mistake.
fn short_row(context: &Context<'_>, rows: &[Row<'_>]) -> Option<Unread> {
    let length = |row: &Row<'_>| match row.cells.last() {
        Some(last) if last.is_field() => last.column as usize + 1,
        _ => row.cells.len(),
    };
    let columns = rows.iter().map(length).max()?;
    let is_padded = |row: &Row<'_>| {
        let text = context.source.text[row.line.offset..].lines().next().unwrap_or_default();
        let end = text.trim_end_matches([' ', '"']).chars().next_back();
        row.cells.last().is_some_and(Cell::is_field) && end.is_some_and(|end| ",;\t".contains(end) || is_border(end))
    };
    let short = rows.iter().find(|row| length(row) < columns && !is_padded(row))?;
    Some(Unread {
        offset: short.cells.first().map_or(short.line.offset, |cell| cell.offset as usize),
        message: format!("this row of the grid has {} cells, but another has {columns}", length(short)),
        help: vec!["give every square a number, or # for a hole".into()],
    })
}

fn reading(context: &Context<'_>, rows: &[Row<'_>], layout: Layout) -> Option<Reading<'static>> {
    let source = context.source;
    let corner = bounds(layout.iter().copied())?[1];
    let shape = Board::new(corner.row.into(), corner.column.into()).ok()?;
    // A few far-flung numbers are no grid.
    if shape.area() > 64 * layout.len() as u64 + context.board().map_or(4096, Board::area) {
        return None;
    }
    let cells = || rows.iter().flat_map(|row| row.cells).zip(layout.iter().copied());
    let (mut numbers, mut holes) = (Vec::with_capacity(layout.len()), Vec::new());
    let (mut blank, mut word, mut end) = (None, None, None);
    for (cell, square) in cells() {
        match cell.kind {
            Kind::Number => numbers.push((u64::from(cell.value), square)),
            Kind::Hole => holes.push(square),
            Kind::Blank => blank = blank.or(Some(cell.text(source))),
            Kind::Word if cell.text(source).eq_ignore_ascii_case("start") => numbers.push((1, square)),
            Kind::Word if cell.text(source).eq_ignore_ascii_case("end") && end.is_none() => end = Some(square),
            Kind::Word => word = word.or(Some(cell)),
        }
    }
    // One 0 is the first step. Several mark squares that were not visited, and so does one on a hole.
    let is_step = |square: Square| context.stated.as_ref().is_none_or(|stated| !stated.is_hole(square));
    let zeros: Vec<Square> = numbers.iter().filter(|cell| cell.0 == 0).map(|cell| cell.1).collect();
    let first = u64::from(!matches!(zeros[..], [zero] if is_step(zero)));
    numbers.retain(|cell| cell.0 >= first);
    blank = blank.or((first == 1 && !zeros.is_empty()).then_some("0"));
    let mut last = numbers.iter().map(|cell| cell.0).max().unwrap_or(0);
    numbers.extend(end.inspect(|_| last += 1).map(|square| (last, square)));
    let (vacant, missing) =
        (shape.area() - layout.len() as u64, (last + 1 - first).saturating_sub(numbers.len() as u64));
    let (mut shape, mut doubt) = (Some(shape), None);
    if context.stated.is_some() {
        shape = fit(context, rows, &mut numbers, shape, vacant > 0, blank.is_some());
    } else if let Some(shape) = shape {
        // Without a board, only the caller can say whether a cell without a number is a hole or a square that was missed.
        let is_untold = context.hole.is_none() && holes.is_empty();
        // A whole row of dashes is skipped as a rule, and leaves a gap.
        let has_full_rows = rows.iter().all(|row| row.cells.len() == shape.columns as usize);
        let gaps_are_holes = context.hole == Some(' ') || (has_full_rows && matches!(context.hole, Some('-' | '_')));
        if 2 * missing < vacant && (is_untold || gaps_are_holes) {
            holes.extend(shape.squares().filter(|square| layout.binary_search(square).is_err()));
            doubt = is_untold.then(|| hole_or_missed(rows[0].line.offset, "an empty cell of this grid", ' '));
        }
        if let Some(blank) = blank.filter(|_| is_untold && missing == 0) {
            let is_blank = |cell: &Cell| cell.kind == Kind::Blank || (first == 1 && cell.number() == Some(0));
            holes.extend(cells().filter(|cell| is_blank(cell.0)).map(|cell| cell.1));
            let offset = cells().find(|cell| is_blank(cell.0)).map_or(0, |cell| cell.0.offset as usize);
            let mark = blank.chars().next().unwrap_or('.');
            doubt = Some(hole_or_missed(offset, &format!("`{}`", clipped(blank)), mark));
        }
    }
    let unread = word.map(|cell| Unread {
        offset: source.offset_of(cell.text(source)),
        message: format!("`{}` is not a step number", clipped(cell.text(source))),
        help: vec![
            Setting::HoleChar(None).to("a grid holds whole numbers, and for a hole # or a mark that you choose"),
        ],
    });
    let route = Route::Numbered(Numbering { first, cells: numbers });
    let naming = Naming::Grid { first: first as i64 };
    Some(Reading { shape, holes, doubt, unread, ..Reading::new(Format::Grid, route, naming) })
}

fn hole_or_missed(offset: usize, what: &str, mark: char) -> Unread {
    Unread {
        offset,
        message: format!("{what} could be a hole, or a square that the tour has missed"),
        help: vec![
            Setting::HoleChar(Some(mark)).to("if it is a hole, say so"),
            Setting::Size.to("give the size of the board"),
        ],
    }
}

/// Moves the numbers onto the stated board, whose empty outer lines a grid may not show. Returns the grid's shape if it cannot.
fn fit(
    context: &Context<'_>,
    rows: &[Row<'_>],
    numbers: &mut [(u64, Square)],
    shape: Option<Board>,
    has_gaps: bool,
    has_blanks: bool,
) -> Option<Board> {
    let (own, stated) = (shape?, context.stated.as_ref()?);
    let extent = |[least, most]: [Square; 2]| (most.row - least.row, most.column - least.column);
    let shift = match (bounds(numbers.iter().map(|cell| cell.1)), context.stated_bounds()) {
        _ if own == stated.board => (0, 0),
        (Some(found), Some(due)) if extent(found) == extent(due) && (!has_blanks || !stated.holes.is_empty()) => {
            extent([found[0], due[0]])
        }
        _ if has_gaps && own.rows <= stated.rows() && own.columns <= stated.columns() => {
            let above = context.source.text[..rows[0].line.offset].lines().rev();
            let empty_rows =
                above.take_while(|line| !line.is_empty() && line.chars().all(|mark| ",;\t".contains(mark)));
            let fields = rows.iter().filter_map(|row| row.cells.first()).filter(|cell| cell.is_field());
            let empty_columns = fields.map(|cell| cell.column).min().unwrap_or(0);
            let down = empty_rows.take((stated.rows() - own.rows) as usize).count();
            (down as i32, empty_columns.min(stated.columns() - own.columns) as i32)
        }
        _ => return shape,
    };
    for cell in numbers.iter_mut() {
        cell.1 = cell.1.shifted(shift);
    }
    Some(stated.board)
}
