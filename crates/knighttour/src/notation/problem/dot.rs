//! Graphs in Graphviz's DOT, which are recognised only so that their edges are not taken for rows of clues.

use crate::error::Error;
use crate::notation::Source;

/// Comments and a title may stand above the graph.
const MOST_LINES_ABOVE: usize = 100;

pub(super) fn refuse(source: &Source) -> Result<(), Error> {
    let opens_graph = |line: &&str| {
        let word = line.trim_start().split([' ', '\t', '{']).next().unwrap_or_default();
        ["graph", "digraph", "strict"].iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
    };
    match source.text.lines().take(MOST_LINES_ABOVE).find(opens_graph) {
        Some(line) if source.text.trim_end().ends_with('}') => {
            Err(unread_graph(source.error(source.offset_of(line), "this is a graph in DOT, which cannot be read")))
        }
        _ => Ok(()),
    }
}

/// Adds the advice for a graph in a format that has no reader.
pub(super) fn unread_graph(error: Error) -> Error {
    error.help("write a graph as DIMACS: a line `p edge VERTICES EDGES`, and then `e 1 2` for each edge")
}
