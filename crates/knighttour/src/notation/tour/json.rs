//! Tours as JSON objects: one, a line of each, or an array of them.

use serde::Deserialize;

use super::Format;
use super::blocks::{Finding, Piece};
use super::reading::{Context, Reading};
use crate::checks::Naming;
use crate::error::Error;
use crate::model::Vertices;
use crate::model::{Board, Route, Square};
use crate::notation::names::no_vertex;
use crate::notation::{JSON_TOUR_VERSION, Source};

#[derive(Deserialize)]
struct Written {
    version: Option<u32>,
    rows: Option<i64>,
    columns: Option<i64>,
    closed: Option<bool>,
    squares: Option<Vec<(i32, i32)>>,
    vertices: Option<Vec<String>>,
}

/// Why a text that begins as JSON holds no tour in that notation.
pub(super) fn obstacle(source: &Source) -> Option<Error> {
    let start = source.json_start()?;
    let empty = || source.error(start, "this JSON holds no tour: it has no \"squares\"");
    Some(object(source, start, None).err().unwrap_or_else(empty))
}

/// A piece for each object, if any has squares.
pub(super) fn pieces<'a>(context: &Context<'_>) -> Result<Vec<Piece<'a>>, Error> {
    let (source, text) = (context.source, &context.source.text);
    let (mut pieces, mut position, mut line) = (Vec::new(), 0, 1);
    if !text.contains('"') || !text.contains("\"squares\"") {
        return Ok(pieces);
    }
    let opens_object = |start: &usize| text[start + 1..].trim_start().starts_with('"');
    while let Some(start) = text[position..].match_indices('{').map(|found| position + found.0).find(opens_object) {
        let is_cut_short = !pieces.is_empty() && !text[start..].contains('}');
        let (reading, end) =
            if is_cut_short { (None, text.trim_end().len()) } else { object(source, start, context.graph())? };
        let first = line + text[position..start].matches('\n').count();
        (line, position) = (first + text[start..end].matches('\n').count(), end);
        let is_meant = is_cut_short || reading.is_some();
        let piece = Piece::judged(context, (start, first..=line), 1, std::iter::once(reading.into_iter().collect()));
        pieces.push(Piece { is_meant, ..piece });
    }
    Ok(if pieces.iter().all(|piece| matches!(piece.finding, Finding::Nothing)) { Vec::new() } else { pieces })
}

/// The tour in the object at `start`, and the offset of its end.
fn object(source: &Source, start: usize, graph: Option<&Vertices>) -> Result<(Option<Reading<'static>>, usize), Error> {
    let (written, end) = source.json_value::<Written>(start)?;
    source.check_json_version(written.version, JSON_TOUR_VERSION)?;
    let Some(pairs) = written.squares else { return Ok((None, end)) };
    let squares = match graph.zip(written.vertices) {
        // Another file of the same graph may have its vertices in another order, so their names decide.
        Some((graph, names)) => {
            let find = |name: &String| graph.find(name).ok_or_else(|| no_vertex(name).at(source.place(start)));
            names.iter().map(find).collect::<Result<_, _>>()?
        }
        None => pairs.into_iter().map(|(row, column)| Square::new(row, column)).collect(),
    };
    let mut route = Route::listing(squares);
    if let Route::Squares { closed, .. } = &mut route {
        *closed = closed.or(written.closed);
    }
    let shape = written.rows.zip(written.columns).map(|(rows, columns)| Board::new(rows, columns)).transpose();
    let shape = shape.map_err(|error| error.at(source.place(start)))?;
    Ok((Some(Reading { shape, ..Reading::new(Format::Json, route, Naming::Pair { first: 1 }) }), end))
}
