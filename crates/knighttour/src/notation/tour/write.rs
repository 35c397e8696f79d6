//! Writing tours, a square at a time, so that they need not be held in memory.

use std::io::Write;

use serde_json::json;

use super::Format;
use crate::error::Error;
use crate::model::Vertices;
use crate::model::{Deduction, Move, Outcome, Reason, Square, Tour, Walk, push_file};
use crate::notation::JSON_TOUR_VERSION;
use crate::notation::sink::Sink;
use crate::notation::sink::csv_cell;

impl Tour {
    /// Writes the tour, ending with a newline.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> Result<(), Error> {
        write_walk(self, format, false, out)
    }

    /// The tour as text, without the final newline.
    pub fn format(&self, format: Format) -> String {
        let mut text = Vec::new();
        self.write(format, &mut text).expect("writing to memory cannot fail");
        text.pop();
        String::from_utf8(text).expect("every notation is text")
    }
}

impl Format {
    /// The line that stands for an answer when the job has given up.
    pub fn unknown(self) -> String {
        match self {
            Self::Json => format!("{{\"version\":{JSON_TOUR_VERSION},\"status\":\"unknown\"}}\n"),
            _ => "UNKNOWN\n".into(),
        }
    }
}

impl Outcome {
    /// Writes the tour or `UNSATISFIABLE`. In JSON, writes an object with a `status` and
    /// the tour or the reason.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> Result<(), Error> {
        write_outcome(self, format, out)
    }
}

pub(crate) fn write_outcome(outcome: &Outcome<impl Walk>, format: Format, out: &mut dyn Write) -> Result<(), Error> {
    let line = match (outcome, format) {
        (Outcome::Tour(tour), _) => return write_walk(tour, format, true, out),
        (Outcome::NoTour(reason), Format::Json) => {
            format!("{{\"version\":{JSON_TOUR_VERSION},\"status\":\"none\",\"reason\":{}}}", reason_json(reason))
        }

        (Outcome::NoTour(_), _) => "UNSATISFIABLE".into(),
    };
    Ok(writeln!(out, "{line}")?)
}

fn reason_json(reason: &Reason) -> serde_json::Value {
    let pairs = |squares: &[Square]| squares.iter().map(|square| [square.row, square.column]).collect::<Vec<_>>();
    let numbers = |moves: &[Move]| moves.iter().copied().map(Move::numbers).collect::<Vec<_>>();
    let deduction = |step: &Deduction| {
        json!({
            "kind": step.kind(),
            "message": step.to_string(),
            "squares": pairs(step.squares()),
            "premises": step.premises(),
            "given": numbers(step.given()),
            "made": numbers(&step.made()),
            "dropped": numbers(&step.dropped()),
            "directed": step.is_directed(),
            "ends": pairs(&step.ends()),
            "dropped_ends": pairs(&step.dropped_ends()),
        })
    };
    let mut object = json!({
        "deductions": reason.deductions().iter().map(deduction).collect::<Vec<_>>(),
        "kind": reason.kind(),
        "message": reason.to_string(),
        "squares": pairs(reason.squares()),
        "neighbours": pairs(reason.neighbours()),
        "weights": reason.weights(),
        "moves": numbers(&reason.moves()),
        "figures": reason.figures().into_iter().map(|(name, value)| (name.into(), value.into())).collect::<serde_json::Map<_, _>>(),
    });
    if let Some(graph) = &reason.spelling().vertices {
        let names = |squares: &[Square]| squares.iter().map(|&square| graph.name(square)).collect::<Vec<_>>();
        object["vertices"] = json!(names(reason.squares()));
        object["neighbour_vertices"] = json!(names(reason.neighbours()));
    }
    object
}

pub(crate) fn write_walk(
    walk: &impl Walk,
    format: Format,
    with_status: bool,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let (mut sink, board) = (Sink::new(out), walk.board());
    match format {
        Format::Asp if let Some(graph) = walk.graph() => atoms(walk, graph, &mut sink)?,
        Format::Csv if let Some(graph) = walk.graph() => {
            let mut step = 0u64;
            list(walk, "\n", false, sink.text("step,vertex\n"), |sink, square| {
                step += 1;
                sink.number(step).text(",").text(&csv_cell(&graph.name(square).unwrap_or_default()));
            })?;
        }
        Format::Vertices => match walk.graph() {
            Some(graph) => {
                list(walk, " ", false, &mut sink, |sink, square| {
                    _ = sink.text(&graph.word(square).unwrap_or_default())
                })?;
            }
            None => super::tsplib::write_numbers(walk, " ", &mut sink)?,
        },
        Format::Asp => super::facts::write(walk, &mut sink)?,
        Format::Tsplib => super::tsplib::write(walk, &mut sink)?,
        Format::Grid => grid(walk, " ", walk.length().to_string().len(), &mut sink)?,
        Format::Csv => grid(walk, ",", 0, &mut sink)?,
        Format::Algebraic => list(walk, " ", false, &mut sink, |sink, square| {
            push_file(square.column, &mut sink.buffer);
            sink.number(board.rows as i32 + 1 - square.row);
        })?,
        Format::Index if let Some(indices) = walk.held_indices().filter(|_| board.area() <= 1000) => {
            sink.text("[").short_list(indices.iter().copied());
            if walk.closed() {
                sink.text(", ").number(indices[0]);
            }
            sink.text("]");
        }
        Format::Index => {
            let index = |square: Square| (square.row as u64 - 1) * u64::from(board.columns) + square.column as u64 - 1;
            list(walk, ", ", walk.closed(), sink.text("["), |sink, square| _ = sink.number(index(square)))?;
            sink.text("]");
        }
        Format::Json => {
            let (status, closed) = (if with_status { "\"status\":\"tour\"," } else { "" }, walk.closed());
            sink.text(&format!(
                "{{\"version\":{JSON_TOUR_VERSION},{status}\"rows\":{},\"columns\":{},\"closed\":{closed},\"squares\":[",
                board.rows, board.columns
            ));
            list(walk, ",", false, &mut sink, |sink, square| {
                _ = sink.text("[").number(square.row).text(",").number(square.column).text("]")
            })?;
            if let Some(graph) = walk.graph() {
                list(walk, ",", false, sink.text("],\"vertices\":["), |sink, square| {
                    _ = sink.text(&json!(graph.name(square)).to_string())
                })?;
            }
            sink.text("]}");
        }
    }
    sink.text("\n");
    sink.finish()
}

fn atoms(walk: &impl Walk, graph: &Vertices, sink: &mut Sink<'_>) -> Result<(), Error> {
    let term = |square: Square| graph.term(square).unwrap_or_default();
    let mut atom = |step: Move, is_first: bool| {
        sink.text(if is_first { "hc(" } else { " hc(" })
            .text(&term(step.from))
            .text(",")
            .text(&term(step.to))
            .text(").");
        sink.drain()
    };
    // From the first vertex to the latest.
    let mut so_far = None::<Move>;
    walk.visit(|square| match so_far.replace(Move::new(so_far.map_or(square, Move::from), square)) {
        Some(before) => atom(Move::new(before.to, square), before.from == before.to),
        None => Ok(()),
    })?;
    so_far.filter(|_| walk.closed()).map_or(Ok(()), |whole| atom(whole.reversed(), false))
}

fn list(
    walk: &impl Walk,
    separator: &str,
    repeat_start: bool,
    sink: &mut Sink<'_>,
    mut name: impl FnMut(&mut Sink<'_>, Square),
) -> Result<(), Error> {
    let mut first = None;
    walk.visit(|square| {
        sink.text(if first.is_some() { separator } else { "" });
        first.get_or_insert(square);
        name(sink, square);
        sink.drain()
    })?;
    if repeat_start && let Some(first) = first {
        name(sink.text(separator), first);
    }
    Ok(())
}

fn grid(walk: &impl Walk, separator: &str, width: usize, sink: &mut Sink<'_>) -> Result<(), Error> {
    let mut digits = itoa::Buffer::new();
    walk.visit_rows(|square, step| {
        sink.text(if square.column > 1 {
            separator
        } else if square.row > 1 {
            "\n"
        } else {
            ""
        });
        let cell = if step == 0 { "#" } else { digits.format(step) };
        sink.buffer.extend(std::iter::repeat_n(b' ', width.saturating_sub(cell.len())));
        sink.text(cell).drain()
    })
}
