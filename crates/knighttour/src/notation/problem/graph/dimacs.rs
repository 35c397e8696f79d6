//! Graphs in DIMACS: `p edge 3 2`, and then a line such as `e 1 2` for each edge. `c` begins a comment.

use super::collector::{Collector, edge_amount, vertex_amount};
use crate::error::Error;
use crate::model::counted;
use crate::notation::Source;
use crate::notation::problem::statements::Statements;
use crate::notation::source::clipped;
use crate::notation::tsplib::words;

/// What may follow the `p` of an undirected graph, and of a directed one, whose lines begin with `a`.
const KINDS: [&[&str]; 2] = [&["edge", "edges", "col", "graph", "hcp", "tw"], &["arc", "arcs", "sp"]];

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

pub(in crate::notation::problem) fn is_comment(line: &str) -> bool {
    words(line).next().is_some_and(|first| first.starts_with(['c', 'C', '%', '#']))
}

/// The lines that are neither empty nor comments.
fn lines(source: &Source) -> impl Iterator<Item = &str> {
    source.text.lines().filter(|line| words(line).next().is_some() && !is_comment(line))
}

fn begins_with(line: &str, letter: &str) -> bool {
    words(line).next().is_some_and(|first| first.eq_ignore_ascii_case(letter))
}

/// A `p` or an `e`, and then at least two numbers and nothing that facts or a mask would have.
fn is_statement(line: &str) -> bool {
    let is_plain = |word: &str| word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    let is_edge = begins_with(line, "e") && words(line).skip(1).take(2).filter(|word| is_number(word)).count() == 2;
    let is_heading = begins_with(line, "p") && words(line).nth(2).is_some() && words(line).skip(2).any(is_number);
    (is_edge || is_heading) && words(line).all(is_plain)
}

/// The graph may follow a title. A text that opens with a block comment is facts.
pub(in crate::notation::problem) fn is_in(source: &Source) -> bool {
    let above = |line: &str| &source.text[..source.offset_of(line)];
    lines(source).take(2).find(|line| is_statement(line)).is_some_and(|line| !above(line).contains("%*"))
}

pub(in crate::notation::problem) fn read(said: &mut Statements, source: &Source) -> Result<(), Error> {
    let error = |at: &str, message: String| source.error(source.offset_of(at), message);
    let mut lines = lines(source).skip_while(|line| !is_statement(line));
    let form = "a graph begins as in `p edge 5 7`, with its numbers of vertices and of edges";
    let heading = lines.next().ok_or_else(|| error(source.end(), "the graph has no `p` line".into()).help(form))?;
    let is_among = |kinds: &[&str], kind: &str| kinds.iter().any(|known| known.eq_ignore_ascii_case(kind));
    let (is_directed, vertices, edges) = match words(heading).take(5).collect::<Vec<_>>()[..] {
        _ if !begins_with(heading, "p") => {
            return Err(error(heading, "this edge comes before any `p` line".into()).help(form));
        }
        [_, vertices, edges] if is_number(vertices) => (false, vertices, edges),
        [_, kind, vertices, edges] if KINDS.iter().any(|kinds| is_among(kinds, kind)) => {
            (is_among(KINDS[1], kind), vertices, edges)
        }
        [_, kind, _, _] => return Err(error(kind, format!("`p {}` is not a graph", clipped(kind))).help(form)),
        _ => return Err(error(heading, "this `p` line does not have two numbers".into()).help(form)),
    };
    let stated = edge_amount(edges).map_err(source.at(edges))?;
    let mut graph =
        vertex_amount(vertices).and_then(|count| Collector::numbered(count, 1)).map_err(source.at(vertices))?;
    let (letter, mut written, mut placed) = (if is_directed { "a" } else { "e" }, 0, 0);
    for line in lines {
        let is_edge = begins_with(line, letter);
        let mut ends = words(line).skip(usize::from(is_edge));
        match [ends.next(), ends.next(), ends.next(), ends.next()] {
            _ if begins_with(line, "p") => return Err(error(line, "a second `p` line".into()).help("give one graph")),
            // A vertex's weight, and the measure and parameters by which the graph was made.
            [Some("n" | "N"), Some(vertex), ..] => {
                graph.vertex(vertex).map_err(source.at(vertex))?;
                graph.has_weights = true;
            }
            [Some("d" | "D" | "x" | "X"), ..] if !is_edge => {}
            // The coordinates of the next vertex, perhaps after its number.
            [Some("v" | "V"), ..] if !is_edge => {
                let numbers: Vec<f32> = words(line).skip(1).map_while(|word| word.parse().ok()).collect();
                placed += 1;
                match numbers[..] {
                    _ if placed > graph.vertex_count() => {}
                    [number, x, y] if number == placed as f32 => graph.place(placed as u32 - 1, [x, y]),
                    [x, y] => graph.place(placed as u32 - 1, [x, y]),
                    _ => {}
                }
            }
            [Some(one), Some(other), weight, None]
                if weight.is_none_or(|weight| is_edge && weight.parse::<f64>().is_ok()) =>
            {
                let ends = [graph.vertex(one).map_err(source.at(one))?, graph.vertex(other).map_err(source.at(other))?];
                graph.join(ends, is_directed).map_err(source.at(line))?;
                (written, graph.has_weights) = (written + 1, graph.has_weights || weight.is_some());
            }
            _ => {
                let what = if is_directed { "an arc" } else { "an edge" };
                return Err(error(line, format!("this line is not {what}"))
                    .help(format!("write two vertices, as in `{letter} 1 2`; a comment begins with `c`")));
            }
        }
    }
    // Published files list each edge once or twice, and count it once or twice.
    let distinct = graph.distinct();
    if ![written, distinct].contains(&stated) && (is_directed || stated != 2 * distinct) {
        return Err(error(edges, format!("this line says {}, but the file has {written}", counted(stated, "edge")))
            .help("the file may be cut short; if it is whole, correct the number"));
    }
    graph.finish(said).map(drop).map_err(source.at(vertices))
}
