//! Tours as text, and telling which notation a text is in.
//!
//! Some texts can be read in more than one way: a table of numbers may be a grid or a wrapped list
//! of indices. Every reading that fits is judged. If one is a tour it wins; if two are and they
//! differ, the user must choose; if none is, the one with the most legal moves is reported.

mod algebraic;
mod asp;
mod facts;
mod grid;
mod json;
mod lines;
mod lists;
mod table;
mod write;

use std::str::FromStr;

pub(super) use algebraic::read_path;
pub(crate) use write::{write_outcome, write_walk};

use super::{ProblemBuilder, Source};
use crate::error::{Error, choose};
use crate::model::{Board, Route, Square};
use crate::verify::{Naming, Verdict, judge};

/// A notation for tours. Parses from and displays as its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `move(1,1,2,3). move(2,3,4,2). …`
    #[default]
    Asp,
    /// The board with the step number of each square, aligned; `#` is a hole.
    Grid,
    /// The grid, separated by commas.
    Csv,
    /// `a8 b6 d5 …`
    Algebraic,
    /// `[0, 10, 25, …]`; a closed tour repeats its start.
    Index,
    /// An object with `version`, `rows`, `columns`, `closed` and `squares`.
    Json,
}

const FORMATS: [(&str, Format); 6] = [
    ("asp", Format::Asp),
    ("grid", Format::Grid),
    ("csv", Format::Csv),
    ("algebraic", Format::Algebraic),
    ("index", Format::Index),
    ("json", Format::Json),
];

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        choose("tour notation", text, &FORMATS)
    }
}

impl std::fmt::Display for Format {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(FORMATS[*self as usize].0)
    }
}

/// One way of understanding a text.
struct Reading {
    format: Format,
    route: Route,
    naming: Naming,
    /// The board, if the text shows it.
    shape: Option<Board>,
    holes: Vec<Square>,
    warning: Option<String>,
}

impl Reading {
    fn new(format: Format, route: Route, naming: Naming) -> Self {
        Self { format, route, naming, shape: None, holes: Vec::new(), warning: None }
    }
}

/// Reads a tour in any notation, or in `from`, and checks it against a problem.
///
/// If `problem` has been given no size and no text, the board is the tour's bounding rectangle and
/// the tour may be open or closed. A text that is readable but no tour gives a [`Verdict`] with
/// faults; one that fits no notation, or fits two, is an error.
///
/// ```
/// use knighttour::{ProblemBuilder, Source, verify_text};
///
/// let grid = "1 4 7 10\n12 9 2 5\n3 6 11 8";
/// let verdict = verify_text(ProblemBuilder::new(), &Source::new("grid", grid), None)?;
/// assert_eq!(verdict.to_string(), "VALID: an open tour of 12 squares on 3x4");
/// # Ok::<(), knighttour::Error>(())
/// ```
pub fn verify_text(mut problem: ProblemBuilder, tour: &Source, from: Option<Format>) -> Result<Verdict, Error> {
    tour.check_is_text()?;
    let stated = problem.has_input().then(|| problem.build()).transpose()?;
    let lone_square = stated.as_ref().is_some_and(|stated| stated.square_count() == 1);
    let mut readings = readings(tour, from, stated.as_ref().map(|stated| stated.board), lone_square);
    let first_error = readings.first().and_then(|reading| reading.as_ref().err()).cloned();
    let mut verdicts: Vec<(Format, Verdict)> = Vec::new();
    let mut failure = None;
    for reading in readings.drain(..) {
        let judged = reading.and_then(|reading| {
            let mut builder = problem.clone();
            let against = stated
                .clone()
                .map_or_else(|| bound(&mut builder, &reading, tour).and_then(|()| builder.build()), Ok)?;
            let mut verdict = judge(against, reading.route, reading.shape, reading.naming, stated.is_none())?;
            verdict.warnings = builder.warnings().iter().cloned().chain(reading.warning).collect();
            Ok((reading.format, verdict))
        });
        match judged {
            Ok(judged) => verdicts.push(judged),
            Err(error) => failure = failure.or(Some(error)),
        }
    }
    let mut tours = verdicts.iter().enumerate().filter(|(_, judged)| judged.1.tour().is_some());
    if let Some((place, (format, verdict))) = tours.next() {
        if let Some((_, (other, _))) =
            tours.find(|(_, judged)| judged.0 != *format && judged.1.tour() != verdict.tour())
        {
            return Err(Error::input(format!("{} is one tour as {format} and another as {other}", tour.name))
                .help(format!("choose with --from {format} or --from {other}")));
        }
        return Ok(verdicts.swap_remove(place).1);
    }
    let legal_moves =
        |verdict: &Verdict| verdict.steps.iter().filter(|&&step| verdict.problem().leaper.allows(step)).count();
    match (verdicts.into_iter().rev().map(|judged| judged.1).max_by_key(legal_moves), first_error) {
        (Some(verdict), Some(error)) if 2 * legal_moves(&verdict) <= verdict.steps.len() => Err(error),
        (Some(verdict), _) => Ok(verdict),
        (None, _) => Err(failure.unwrap_or_else(|| no_notation(tour, from))),
    }
}

fn no_notation(tour: &Source, from: Option<Format>) -> Error {
    let notation = from.map_or("any notation".into(), |format| format!("the {format} notation"));
    let start = tour.offset_of(tour.text.trim_start());
    tour.error(start, format!("found no tour in {notation}"))
        .help("the notations are asp, grid, csv, algebraic, index and json")
}

/// The readings that fit, the likeliest first.
fn readings(
    tour: &Source,
    from: Option<Format>,
    board: Option<Board>,
    lone_square: bool,
) -> Vec<Result<Reading, Error>> {
    let wanted =
        |format: Format| from.is_none_or(|from| from == format || (from, format) == (Format::Csv, Format::Grid));
    if let Some(start) = tour.json_start().filter(|_| wanted(Format::Json)) {
        return vec![json::read(tour, start)];
    }
    if wanted(Format::Asp) {
        // The tour of one square has no moves, so its facts are an empty line.
        if let Some(reading) = asp::read(tour, lone_square && tour.text.trim().is_empty()).transpose() {
            return vec![reading];
        }
    }
    if wanted(Format::Algebraic) && (from.is_some() || algebraic::fits(tour)) {
        return algebraic::read(tour, board).transpose().into_iter().collect();
    }
    let table = match table::read(tour) {
        Ok(table) => table,
        Err(error) => return vec![Err(error)],
    };
    let mut readings = Vec::new();
    readings.extend(wanted(Format::Json).then(|| lists::pairs(&table)).flatten().map(Ok));
    let indices = if wanted(Format::Index) { lists::indices(tour, &table, board) } else { Vec::new() };
    let grids = if wanted(Format::Grid) && (from.is_some() || !table.is_bracketed_list()) {
        grid::read(tour, &table)
    } else {
        Vec::new()
    };
    if table.is_one_line_or_column() {
        readings.extend(indices.into_iter().chain(grids));
    } else {
        readings.extend(grids.into_iter().chain(indices));
    }
    readings
}

/// Gives a problem without a size the tour's own board.
fn bound(builder: &mut ProblemBuilder, reading: &Reading, tour: &Source) -> Result<(), Error> {
    let (mut least, mut most) = (Square::new(i32::MAX, i32::MAX), Square::new(1, 1));
    reading.route.for_each_square(|square| {
        least = Square::new(least.row.min(square.row), least.column.min(square.column));
        most = Square::new(most.row.max(square.row), most.column.max(square.column));
    });
    let needs_size = |error: Error| {
        error.help(format!(
            "that is the bounding rectangle of {}; give the board's size to see what is wrong",
            tour.name
        ))
    };
    let board =
        reading.shape.map_or_else(|| Board::new(most.row.into(), most.column.into()), Ok).map_err(needs_size)?;
    board.held_area().map_err(needs_size)?;
    builder.board = Some(board);
    builder.holes.extend(&reading.holes);
    if reading.shape.is_none() {
        // Squares keep their coordinates, so what lies above or left of the rectangle is left out.
        let margin = |row: i32| {
            (1..if row < least.row { most.column + 1 } else { least.column })
                .map(move |column| Square::new(row, column))
        };
        builder.holes.extend((1..=most.row).flat_map(margin));
    }
    Ok(())
}
