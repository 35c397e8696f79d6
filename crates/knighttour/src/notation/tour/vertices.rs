//! Tours of a graph by the names of its vertices: as a list, as rows `step,vertex`, or as atoms `hc(U,V)`.

use super::Format;
use super::reading::{Context, Reading};
use crate::checks::Naming;
use crate::error::Error;
use crate::model::{Move, Numbering, Problem, Route, Square, Vertices, listed};
use crate::notation::Source;
use crate::notation::names::{no_vertex, unquoted, vertex_path};
use crate::notation::problem::graph::facts::names;
use crate::notation::problem::lexer::{Lexer, is_name_byte};
use crate::notation::problem::terms::Evaluator;
use crate::notation::tsplib::Keyword;
use crate::verify::{Verdict, reject};

/// The names that encodings give to the arcs of the cycle.
const PREDICATES: [&str; 2] = ["hc", "cycle"];

/// A title and remarks may stand above the heading of a table.
const MOST_LINES_ABOVE: usize = 100;

/// What is made of one line: its items, or else the word in it that is no vertex.
struct Line<T> {
    number: usize,
    items: Result<Vec<T>, String>,
    /// A heading or an empty line stands above it.
    opens_block: bool,
}

/// A verdict for each tour; none if the text is in none of these notations.
pub(super) fn verdicts(context: &Context<'_>) -> Result<Vec<Verdict>, Error> {
    let (source, Some(problem)) = (context.source, &context.stated) else { return Ok(Vec::new()) };
    let squares = if problem.is_graph() { Vec::new() } else { numbered_squares(context, problem) };
    let numbered = Vertices::numbered(squares.len() as u32, 1);
    let Some(graph) = context.graph().or((!squares.is_empty()).then_some(&numbered)) else { return Ok(Vec::new()) };
    let size = problem.square_count() as usize;
    if context.wants(Format::Csv)
        && let lines = rows(source, graph)?
        && !lines.is_empty()
    {
        let first = lines.iter().flat_map(|line| line.items.iter().flatten()).all(|cell| cell.0 > 0).into();
        let routes =
            blocks(lines).map(|(line, cells)| (line, cells.map(|cells| Route::Numbered(Numbering { first, cells }))));
        return judged(context, problem, routes.collect(), Naming::Grid { first: first as i64 });
    } else if context.wants(Format::Asp)
        && !is_json_tour(source)
        && let lines = atoms(source, graph)?
        && !lines.is_empty()
    {
        return judged(context, problem, tours(lines, size, |moves| Route::Moves(moves.into())), Naming::Facts);
    } else if !context.wants(Format::Vertices) || (context.from.is_none() && is_of_another_notation(source)) {
        return Ok(Vec::new());
    }
    let (lines, ignored) = lists(source, graph, context.from.is_some());
    let place = |vertex: Square| squares.get(vertex.column as usize - 1).copied().unwrap_or(vertex);
    let is_pair = |line: &Line<Square>| line.items.as_ref().is_ok_and(|items| items.len() == 2);
    let are_steps = size > 2 && lines.len() + 1 >= size && lines.iter().all(is_pair);
    let routes = tours(lines, if are_steps { 2 * size } else { size }, |vertices| {
        let squares: Vec<Square> = vertices.into_iter().map(place).collect();
        match are_steps {
            true => Route::Moves(squares.chunks(2).map(|ends| Move::new(ends[0], ends[1])).collect()),
            false => Route::listing(squares),
        }
    });
    let mut verdicts = judged(context, problem, routes, Naming::Vertex { first: 1 })?;
    if let Some(first) = verdicts.first_mut().filter(|_| !ignored.is_empty()) {
        let (noun, lines) =
            (if ignored.len() == 1 { "line" } else { "lines" }, listed(ignored.iter(), ignored.len() as u64));
        first.warnings.push(format!("{}: no tour is on {noun} {lines}", source.name));
    }
    Ok(verdicts)
}

/// The squares of a board in the order of their numbers, if the tour is said to be written in those.
fn numbered_squares(context: &Context<'_>, problem: &Problem) -> Vec<Square> {
    if context.from == Some(Format::Vertices) { problem.squares() } else { Vec::new() }
}

fn is_json_tour(source: &Source) -> bool {
    source.text.contains("\"squares\"")
}

fn is_of_another_notation(source: &Source) -> bool {
    let opens_tsplib = |line: &str| Keyword::of(line).is_some_and(|keyword| keyword.name == "TOUR_SECTION");
    is_json_tour(source) || source.text.contains("move(") || source.text.lines().any(opens_tsplib)
}

type Found = (usize, Result<Route<'static>, String>);

fn judged(context: &Context<'_>, problem: &Problem, routes: Vec<Found>, naming: Naming) -> Result<Vec<Verdict>, Error> {
    let verdict = |(line, route): Found| {
        let verdict = match route {
            Ok(route) => Reading::new(Format::Vertices, route, naming).verdict(context)?,
            Err(stranger) => reject(problem.clone(), naming, no_vertex(&stranger).to_string()),
        };
        Ok(verdict.on_line(line))
    };
    routes.into_iter().map(verdict).collect()
}

/// The items of each block, with its first line.
fn blocks<T>(lines: Vec<Line<T>>) -> impl Iterator<Item = (usize, Result<Vec<T>, String>)> {
    let mut lines = lines.into_iter().peekable();
    std::iter::from_fn(move || {
        let Line { number, mut items, .. } = lines.next()?;
        while let Some(line) = lines.next_if(|line| !line.opens_block) {
            items = items.and_then(|mut items| line.items.map(|more| items.extend(more)).map(|()| items));
        }
        Some((number, items))
    })
}

/// Cuts the lines into tours of about `size` items: at each line, at each block, or nowhere.
fn tours<T>(mut lines: Vec<Line<T>>, size: usize, route: impl Fn(Vec<T>) -> Route<'static>) -> Vec<Found> {
    let length = |line: &Line<T>| line.items.as_ref().map_or(0, Vec::len);
    let total: usize = lines.iter().map(length).sum();
    let are_several =
        total > size + 1 || (size <= 3 && total >= size && lines.iter().all(|line| length(line) + 1 >= size));
    let is_one_on_each_line = lines.iter().any(|line| length(line) + 1 >= size.max(2));
    for line in &mut lines {
        line.opens_block = are_several && (is_one_on_each_line || line.opens_block);
    }
    blocks(lines).map(|(line, items)| (line, items.map(&route))).collect()
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('%')
}

/// The lines of names, and the numbers of the lines that are prose.
fn lists(source: &Source, graph: &Vertices, is_told: bool) -> (Vec<Line<Square>>, Vec<usize>) {
    let (mut lines, mut prose, mut opens_block) = (Vec::new(), Vec::new(), true);
    for (number, text) in (1..).zip(source.text.lines()).filter(|line| !is_comment(line.1)) {
        let read = |text| graph.find(str::trim(text)).map_or_else(|| vertex_path(graph, text), |one| Ok(vec![one]));
        // A label may stand before the names, and a full stop after them.
        let labelled = || text.split_once(": ").map_or(text, |parts| parts.1).trim_end().trim_end_matches('.');
        let items = read(text).or_else(|_| read(labelled()));
        let words = || labelled().split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
        // Names in quotes may have spaces, and are no prose.
        let is_mostly_names = || {
            2 * words().filter(|word| read(word).is_ok()).count() > words().count()
                || text.contains("\" \"")
                || (is_told && text.starts_with('"'))
        };
        match items {
            Ok(items) if items.is_empty() => opens_block = true,
            // In `Answer: 1`, the number is no vertex.
            _ if items
                .as_ref()
                .map_or_else(|_| !is_mostly_names(), |items| items.len() == 1 && read(text).is_err()) =>
            {
                prose.push(number);
                opens_block = true;
            }
            items => lines.push(Line {
                number,
                items: items.map_err(String::from),
                opens_block: std::mem::take(&mut opens_block),
            }),
        }
    }
    (lines, prose)
}

/// The rows under each heading with the columns `step` and `vertex`.
fn rows(source: &Source, graph: &Vertices) -> Result<Vec<Line<(u64, Square)>>, Error> {
    let is_heading =
        |line: &&str| ["step", "vertex"].iter().all(|word| line.len() < 1000 && line.to_lowercase().contains(word));
    let Some(heading) = source.text.lines().take(MOST_LINES_ABOVE).find(is_heading) else { return Ok(Vec::new()) };
    let separator =
        [b',', b';', b'\t', b'|'].into_iter().find(|sign| heading.as_bytes().contains(sign)).unwrap_or(b' ');
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true).comment(Some(b'%')).trim(csv::Trim::All);
    let (mut lines, mut columns, mut opens_block) = (Vec::new(), None, false);
    for row in reader.from_reader(source.text.as_bytes()).records() {
        let row = row.map_err(|error| Error::input(format!("{}: {error}", source.name)))?;
        let column = |name: &str| row.iter().position(|cell| cell.eq_ignore_ascii_case(name));
        if let Some(found) = column("step").zip(column("vertex")) {
            (columns, opens_block) = (Some(found), true);
        } else if let Some(((step, name), place)) = columns.zip(row.position()).filter(|_| !row.as_slice().is_empty()) {
            let [step, name] = [step, name].map(|column| row.get(column).unwrap_or_default());
            let step = step.parse::<f64>().ok().filter(|step| step.fract() == 0.0 && *step >= 0.0);
            let step =
                step.ok_or_else(|| source.error(place.byte() as usize, "this row has no whole number for its step"))?;
            // The writer puts an apostrophe before what a spreadsheet would run.
            let vertex = name.strip_prefix('\'').and_then(|name| graph.find(name)).or_else(|| graph.find(name));
            let items = vertex.map(|vertex| vec![(step as u64, vertex)]).ok_or(name.into());
            lines.push(Line { number: place.line() as usize, items, opens_block: std::mem::take(&mut opens_block) });
        }
    }
    Ok(lines)
}

/// The atoms, picked out of whatever a solver printed around them.
fn atoms(source: &Source, graph: &Vertices) -> Result<Vec<Line<Move>>, Error> {
    let (mut lines, mut opens_block) = (Vec::new(), true);
    for (number, text) in (1..).zip(source.text.lines()).filter(|line| !is_comment(line.1)) {
        // A name may look like an atom.
        let (mut items, mut rest) = (Vec::new(), if vertex_path(graph, text).is_ok() { "" } else { text });
        while let Some(start) =
            rest.find(|letter: char| letter == '"' || (letter.is_ascii() && is_name_byte(letter as u8)))
        {
            rest = &rest[start..];
            let length = rest.bytes().take_while(|&byte| is_name_byte(byte)).count();
            let is_ours = PREDICATES.iter().any(|name| rest[..length].eq_ignore_ascii_case(name));
            let end = if is_ours && rest[length..].trim_start().starts_with('(') {
                let (ends, end) = arguments(source, source.offset_of(rest) + length)?;
                let [from, to] = ends.map(|name| graph.find(&name).ok_or(name));
                items.push(from.and_then(|from| Ok(Move::new(from, to?))));
                end - source.offset_of(rest)
            } else if length == 0 && !PREDICATES.iter().any(|name| rest[1..].starts_with(name)) {
                // An atom inside the name of a vertex is none. In clingo's JSON, each atom is in quotes itself.
                unquoted(rest).map_or(1, |(_, after)| rest.len() - after.len())
            } else {
                length.max(1)
            };
            rest = rest.get(end..).unwrap_or_default();
        }
        match items.is_empty() {
            true => opens_block = true,
            false => lines.push(Line {
                number,
                items: items.into_iter().collect(),
                opens_block: std::mem::take(&mut opens_block),
            }),
        }
    }
    Ok(lines)
}

/// The two names in the brackets at an offset, and the offset after them.
fn arguments(source: &Source, offset: usize) -> Result<([String; 2], usize), Error> {
    let (mut lexer, mut ends) = (Lexer::new(source, offset), [const { String::new() }; 2]);
    lexer.expect("(")?;
    for (end, sign) in ends.iter_mut().zip([",", ")"]) {
        match &mut names(&mut lexer, &mut Evaluator::default())?[..] {
            [(name, _)] => *end = std::mem::take(name),
            _ => return Err(lexer.error("a step of a tour joins two vertices, and has no range or pool")),
        }
        lexer.expect(sign)?;
    }
    Ok((ends, lexer.position))
}
