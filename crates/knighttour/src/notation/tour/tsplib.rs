//! Tours as TSPLIB has them: after `TOUR_SECTION`, the numbers of each tour's vertices and then -1.

use super::Format;
use super::blocks::Piece;
use super::lines::Unclaimed;
use super::reading::{Context, Reading};
use crate::checks::Naming;
use crate::error::{Error, Setting};
use crate::model::{Board, Problem, Route, Square, Walk};
use crate::notation::sink::Sink;
use crate::notation::source::clipped;
use crate::notation::tsplib::{Keyword, words};

/// The numbers of one tour, with the offset of the first, and its first and last lines.
struct Listed<'a> {
    vertices: Vec<u32>,
    offset: usize,
    lines: [usize; 2],
    /// The value of the `DIMENSION` above it.
    dimension: Option<&'a str>,
}

fn opens_section(line: &str) -> bool {
    let has_word = line.trim_start().get(..5).is_some_and(|start| start.eq_ignore_ascii_case("tour_"));
    has_word && Keyword::of(line).is_some_and(|keyword| keyword.name == "TOUR_SECTION")
}

/// A piece for each tour. Where the notation is named, the numbers need no heading.
pub(super) fn pieces<'a>(context: &Context<'_>, text: &mut Unclaimed<'_>) -> Result<Vec<Piece<'a>>, Error> {
    let source = context.source;
    let has_heading =
        ["_S", "_s"].iter().any(|sign| source.text.contains(sign)) && source.text.lines().any(opens_section);
    if !has_heading && context.from != Some(Format::Tsplib) {
        return Ok(Vec::new());
    }
    let (mut tours, mut claimed) = (Vec::<Listed<'_>>::new(), Vec::new());
    let (mut in_section, mut in_tour) = (!has_heading, false);
    // The second is the first line of a heading that no tour has followed yet.
    let (mut dimension, mut open_heading) = (None, None);
    for (number, mut line) in (1..).zip(source.text.lines()) {
        if let Some(keyword) = Keyword::of(line) {
            match keyword.name.as_str() {
                "EOF" => dimension = None,
                "DIMENSION" => dimension = words(keyword.value).next(),
                _ => {}
            }
            open_heading = open_heading.or(Some(line).filter(|_| !["EOF", "COMMENT"].contains(&keyword.name.as_str())));
            (in_section, in_tour, line) = (opens_section(line), false, keyword.value);
            claimed.push(number);
        } else if in_section && !in_tour && words(line).next().is_some_and(|word| word.parse::<i64>().is_err()) {
            // Words between tours are prose.
            continue;
        }
        if !in_section {
            continue;
        }
        claimed.push(number);
        for word in words(line) {
            let offset = source.offset_of(word);
            match (word.parse(), tours.last_mut()) {
                (Ok(vertex), Some(tour)) if in_tour => {
                    tour.vertices.push(vertex);
                    tour.lines[1] = number;
                }
                (Ok(vertex), _) => {
                    tours.push(Listed { vertices: vec![vertex], offset, lines: [number; 2], dimension });
                    open_heading = None;
                }
                _ if word == "-1" => {}
                _ => {
                    let error = source.error(offset, format!("`{}` is not a vertex", clipped(word)));
                    return Err(error.help("a TSPLIB tour is whole numbers, and then -1"));
                }
            }
            in_tour = word != "-1";
        }
    }
    if let Some(heading) = open_heading.filter(|_| !tours.is_empty()) {
        return Err(source
            .error(source.offset_of(heading), "no tour follows this heading, so the text may be cut short")
            .help("complete it or delete it"));
    }
    text.claim(claimed.into_iter());
    let judged = |tour: Listed<'_>| {
        let numbering = Numbering::new(context, tour.offset, &tour.vertices)?;
        let route = Route::listing(tour.vertices.iter().map(|&vertex| numbering.square(vertex)).collect());
        let mut reading = numbering.reading(route);
        let count = reading.size();
        if let Some(stated) = tour.dimension.filter(|stated| stated.parse() != Ok(count)) {
            let message = format!("DIMENSION is {}, but the tour lists {count}", clipped(stated));
            reading.disagrees(source, stated, message);
        }
        let place = (tour.offset, tour.lines[0]..=tour.lines[1]);
        Ok(Piece::judged(context, place, 1, std::iter::once(vec![reading])).meant())
    };
    tours.into_iter().map(judged).collect()
}

/// The squares that are no holes, numbered row by row as in a graph's file.
pub(super) struct Numbering {
    board: Board,
    first: u32,
    squares_before_holes: Vec<usize>,
}

impl Numbering {
    /// From 0 if any of the vertices of the tour at `offset` is 0.
    pub fn new(context: &Context<'_>, offset: usize, vertices: &[u32]) -> Result<Self, Error> {
        let Some(Problem { board, holes, .. }) = &context.stated else {
            let error = context.source.error(offset, "a TSPLIB tour needs its graph, or the size of its board");
            return Err(error.help(Setting::Size.to("give the size of the board")));
        };
        let squares_before_holes = holes.iter().enumerate().map(|(place, &hole)| board.index(hole) - place).collect();
        Ok(Self { board: *board, first: u32::from(!vertices.contains(&0)), squares_before_holes })
    }

    /// A number past the last square is off the board.
    pub fn square(&self, vertex: u32) -> Square {
        let (rank, columns) = ((vertex - self.first) as usize, u64::from(self.board.columns));
        let index = (rank + self.squares_before_holes.partition_point(|&before| before <= rank)) as u64;
        Square::new((index / columns + 1).try_into().unwrap_or(i32::MAX), (index % columns) as i32 + 1)
    }

    pub fn reading(&self, route: Route<'static>) -> Reading<'static> {
        Reading::new(Format::Tsplib, route, Naming::Vertex { first: self.first.into() })
    }
}

pub(super) fn write(walk: &impl Walk, sink: &mut Sink<'_>) -> Result<(), Error> {
    let (board, kind) = (walk.board(), if walk.closed() { "a closed" } else { "an open" });
    let heading =
        format!("NAME : knighttour\nCOMMENT : {kind} tour of {board}\nTYPE : TOUR\nDIMENSION : {}\n", walk.length());
    write_numbers(walk, "\n", sink.text(&heading).text("TOUR_SECTION\n"))?;
    sink.text("\n-1\nEOF");
    Ok(())
}

pub(super) fn write_numbers(walk: &impl Walk, separator: &str, sink: &mut Sink<'_>) -> Result<(), Error> {
    let (board, mut holes, mut before) = (walk.board(), Vec::new(), "");
    if walk.length() < board.area() {
        walk.visit_rows(|square, step| {
            holes.extend((step == 0).then_some(square));
            Ok(())
        })?;
    }
    walk.visit(|square| {
        let place = (square.row as u64 - 1) * u64::from(board.columns) + square.column as u64;
        let number = place - holes.partition_point(|&hole| hole < square) as u64;
        sink.text(std::mem::replace(&mut before, separator)).number(number).drain()
    })
}
