//! Graphs in DIMACS: `p edge 3 2`, and then a line such as `e 1 2` for each edge. `c` begins a comment.

use super::statements::Statements;
use super::vertices::{Vertices, edge_amount};
use crate::error::Error;
use crate::model::counted;
use crate::notation::Source;
use crate::notation::source::clipped;
use crate::notation::tsplib::words;

/// What may follow the `p` of an undirected graph.
const KINDS: [&str; 6] = ["edge", "edges", "col", "graph", "hcp", "tw"];

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn is_comment(line: &str) -> bool {
    words(line).next().is_some_and(|first| first.starts_with(['c', 'C', '%', '#']))
}

/// The lines that are neither empty nor comments.
fn lines(source: &Source) -> impl Iterator<Item = &str> {
    source.text.lines().filter(|line| words(line).next().is_some() && !is_comment(line))
}

fn begins_with(line: &str, letter: &str) -> bool {
    words(line).next().is_some_and(|first| first.eq_ignore_ascii_case(letter))
}

/// A `p` or an `e`, and then at least one number and nothing that facts or a mask would have.
fn is_statement(line: &str) -> bool {
    let is_plain = |word: &str| word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    (begins_with(line, "p") || begins_with(line, "e")) && words(line).all(is_plain) && words(line).any(is_number)
}

/// The graph may follow a title. A text that opens with a block comment is facts.
pub(super) fn is_in(source: &Source) -> bool {
    let above = |line: &str| &source.text[..source.offset_of(line)];
    lines(source).take(2).find(|line| is_statement(line)).is_some_and(|line| !above(line).contains("%*"))
}

pub(super) fn read(said: &mut Statements, source: &Source) -> Result<(), Error> {
    let error = |at: &str, message: String| source.error(source.offset_of(at), message);
    let mut lines = lines(source).skip_while(|line| !is_statement(line));
    let heading = lines.next().unwrap_or_default();
    let form = "a graph begins as in `p edge 5 7`, with its numbers of vertices and of edges";
    let (vertices, edges) = match words(heading).take(5).collect::<Vec<_>>()[..] {
        _ if !begins_with(heading, "p") => {
            return Err(error(heading, "this edge comes before any `p` line".into()).help(form));
        }
        [_, vertices, edges] if is_number(vertices) => (vertices, edges),
        [_, kind, vertices, edges] if KINDS.iter().any(|known| known.eq_ignore_ascii_case(kind)) => (vertices, edges),
        [_, kind, _, _] => {
            return Err(error(kind, format!("`p {}` is not an undirected graph", clipped(kind))).help(form));
        }
        _ => return Err(error(heading, "this `p` line does not have two numbers".into()).help(form)),
    };
    let (stated, mut graph) = (edge_amount(source, edges)?, Vertices::new(said, source, vertices)?);
    for line in lines {
        let mut ends = words(line).skip(usize::from(begins_with(line, "e")));
        match [ends.next(), ends.next(), ends.next()] {
            [Some(one), Some(other), None] => graph.join(graph.vertex(one)?, other)?,
            _ if begins_with(line, "p") => return Err(error(line, "a second `p` line".into()).help("give one graph")),
            _ => {
                return Err(error(line, "this line is not an edge".into())
                    .help("write two vertices, as in `e 1 2`; a comment begins with `c`"));
            }
        }
    }
    // Some files list each edge both ways, and count it once or twice.
    match graph.finish(said) {
        [written, distinct] if stated == written || stated == distinct => Ok(()),
        [written, _] => {
            Err(error(edges, format!("this line says {}, but the file has {written}", counted(stated, "edge")))
                .help("the file may be cut short; if it is whole, correct the number"))
        }
    }
}
