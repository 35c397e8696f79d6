//! Graphs in graph6, sparse6 and digraph6, one on each line, as nauty's `formats.txt` describes them. Each character from
//! `?` to `~` holds six bits. No crate reads all three.

use super::collector::Collector;
use crate::error::{Error, Setting};
use crate::notation::Source;
use crate::notation::problem::predicates::Predicate;
use crate::notation::problem::statements::Statements;

const HEADERS: [&str; 3] = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];
const EXTENSIONS: [&str; 6] = ["g6", "s6", "d6", "graph6", "sparse6", "digraph6"];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// The upper triangle of the adjacency matrix, column by column.
    Dense,
    /// A list of edges.
    Sparse,
    /// The whole matrix, row by row.
    Directed,
}

/// One graph, whose vertices count from 0.
pub(crate) struct Line<'a> {
    kind: Kind,
    pub vertex_count: u64,
    body: &'a [u8],
}

/// The kind of a line, and its characters without any header or sign of that kind.
fn bare(line: &str) -> (Kind, &str) {
    let line = line.trim_matches(|letter: char| letter.is_whitespace() || "\u{FEFF}\u{1A}".contains(letter));
    let line = HEADERS.iter().find_map(|header| line.strip_prefix(header)).unwrap_or(line).trim_start();
    match line.as_bytes().first() {
        Some(b':') => (Kind::Sparse, &line[1..]),
        Some(b'&') => (Kind::Directed, &line[1..]),
        _ => (Kind::Dense, line),
    }
}

/// Whether a line holds no graph, as it has a header at most, or is a comment.
fn is_blank(line: &str) -> bool {
    matches!(bare(line), (Kind::Dense, rest) if rest.is_empty() || rest.starts_with(['%', '#']))
}

fn is_code(letter: char) -> bool {
    ('?'..='~').contains(&letter)
}

impl<'a> Line<'a> {
    /// An error comes with the part of the line that is at fault.
    pub fn parse(line: &'a str) -> Result<Self, (&'a str, String)> {
        let (kind, text) = bare(line);
        if let Some((_, stranger)) = text.match_indices(|letter| !is_code(letter)).next() {
            return Err((stranger, format!("{stranger:?} is not a character of graph6")));
        }
        let (skipped, length) = match text.as_bytes() {
            [b'~', b'~', ..] => (2, 6),
            [b'~', ..] => (1, 3),
            _ => (0, 1),
        };
        let end = &text[text.len()..];
        let (size, body) =
            text.as_bytes()[skipped..].split_at_checked(length).ok_or((end, "this graph is cut short".into()))?;
        let vertex_count = size.iter().fold(0, |count: u64, &byte| count << 6 | u64::from(byte - b'?'));
        let bits = match kind {
            Kind::Dense => u128::from(vertex_count) * u128::from(vertex_count.saturating_sub(1)) / 2,
            Kind::Directed => u128::from(vertex_count).pow(2),
            Kind::Sparse => return Ok(Self { kind, vertex_count, body }),
        };
        let due = bits.div_ceil(6);
        if body.len() as u128 != due {
            let fault = if (body.len() as u128) < due { "is cut short" } else { "is too long" };
            return Err((
                end,
                format!("this graph {fault}: {vertex_count} vertices take {due} characters, and it has {}", body.len()),
            ));
        } else if body.last().is_some_and(|&last| (last - b'?') & ((1 << (6 * due - bits)) - 1) != 0) {
            return Err((
                &text[text.len() - 1..],
                "this graph is damaged: its last character has bits beyond the matrix".into(),
            ));
        }
        Ok(Self { kind, vertex_count, body })
    }

    pub fn is_directed(&self) -> bool {
        self.kind == Kind::Directed
    }

    /// Gives `found` each edge or arc. Returns false if a sparse graph names a vertex that it lacks.
    #[inline]
    pub fn for_each_edge(&self, mut found: impl FnMut(u32, u32)) -> bool {
        let count = self.vertex_count;
        if self.kind == Kind::Sparse {
            return self.for_each_sparse_edge(found);
        }
        // Where the present column or row of the matrix begins among the bits.
        let (mut line, mut first) = (0, 0);
        for (place, &byte) in self.body.iter().enumerate() {
            let mut bits = (byte - b'?') << 2;
            while bits != 0 {
                let bit = 6 * place as u64 + u64::from(bits.leading_zeros());
                bits ^= 0x80 >> bits.leading_zeros();
                while let length = if self.is_directed() { count } else { line }
                    && bit >= first + length
                {
                    (line, first) = (line + 1, first + length);
                }
                found(line as u32, (bit - first) as u32);
            }
        }
        true
    }

    /// Each item is a bit that moves on to the next vertex, and then a vertex to jump to or to join.
    #[inline]
    fn for_each_sparse_edge(&self, mut found: impl FnMut(u32, u32)) -> bool {
        let width = 1 + (u64::BITS - self.vertex_count.saturating_sub(1).leading_zeros());
        let (mut vertex, mut buffer, mut held) = (0, 0u64, 0);
        for (place, &byte) in self.body.iter().enumerate() {
            (buffer, held) = (buffer << 6 | u64::from(byte - b'?'), held + 6);
            while held >= width {
                held -= width;
                let other = buffer >> held & ((1 << (width - 1)) - 1);
                vertex += buffer >> (held + width - 1) & 1;
                if vertex.max(other) >= self.vertex_count {
                    // The last character is filled up with ones.
                    return place + 1 == self.body.len();
                } else if other > vertex {
                    vertex = other;
                } else {
                    found(vertex as u32, other as u32);
                }
            }
        }
        true
    }
}

/// Whether the first lines of a text are graphs. One line above them may be a title.
fn begins(text: &str) -> bool {
    let mut lines = text.lines().filter(|line| !is_blank(line));
    let is_graph = |line: &str| Line::parse(line).is_ok_and(|graph| graph.vertex_count > 0) && !Predicate::begins(line);
    match [lines.next(), lines.next()] {
        _ if HEADERS.iter().any(|header| text.trim_start().starts_with(header)) => true,
        // A title such as `Go` could pass for a graph, but a board could not.
        [Some(first), Some(second)] if is_graph(first) => {
            second.trim().trim_start_matches([':', '&']).chars().all(is_code)
        }
        [Some(title), Some(second)] => title.trim().contains(' ') && is_graph(second) && bare(second).1.len() > 2,
        // One word of such letters is most likely a graph that is cut short.
        [Some(only), None] => {
            is_graph(only)
                || (bare(only).1.chars().all(is_code)
                    && bare(only).1.contains(|letter: char| !letter.is_ascii_lowercase())
                    && !Predicate::begins(only)
                    && !only.chars().all(|letter| "SEse".contains(letter)))
        }
        _ => false,
    }
}

pub(in crate::notation::problem) fn is_in(source: &Source) -> bool {
    source.has_extension(&EXTENSIONS) || begins(&source.text)
}

/// As [`is_in`], for the first lines of a stream, of which some may be damaged.
pub(crate) fn is_stream(head: &Source) -> bool {
    let whole_lines = head.text.rsplit_once('\n').map_or(head.text.as_str(), |parts| parts.0);
    let is_graph = |(_, line)| Line::parse(line).is_ok_and(|graph| graph.vertex_count > 1);
    let (sound, damaged): (Vec<_>, Vec<_>) = graphs(whole_lines, true).partition(|&line| is_graph(line));
    head.has_extension(&EXTENSIONS) || begins(whole_lines) || sound.len() >= damaged.len().max(1)
}

/// The lines that should be graphs, each with its number from 0. A title has a space, which no graph has.
pub(crate) fn graphs(text: &str, may_have_title: bool) -> impl Iterator<Item = (u64, &str)> {
    let lines = (0..).zip(text.lines()).flat_map(|(number, line)| line.split('\r').zip(number..));
    let mut lines = lines.map(|(line, number)| (number, line)).filter(|line| !is_blank(line.1)).peekable();
    lines.next_if(|line| may_have_title && bare(line.1).1.contains(' '));
    lines
}

pub(in crate::notation::problem) fn read(said: &mut Statements, source: &Source) -> Result<(), Error> {
    let mut lines = graphs(&source.text, true).map(|line| line.1);
    let text = lines.next().or_else(|| Some(graphs(&source.text, false).next()?.1));
    let text = text.ok_or_else(|| source.error(source.text.len(), "there is no graph here"))?;
    let line = Line::parse(text).map_err(|(part, fault)| source.error(source.offset_of(part), fault))?;
    if let Some(second) = lines.next() {
        return Err(source
            .error(source.offset_of(second), "a second graph begins here, and a problem has one")
            .help(Setting::Each.to("solve or count each of them")));
    }
    let (mut graph, mut joined) = (Collector::numbered(line.vertex_count, 0).map_err(source.at(text))?, Ok(()));
    if !line.for_each_edge(|one, other| {
        joined = std::mem::replace(&mut joined, Ok(())).and_then(|()| graph.join([one, other], line.is_directed()))
    }) {
        return Err(source.error(source.offset_of(text), "this graph is damaged: an edge has a vertex beyond its last"));
    }
    joined.and_then(|()| graph.finish(said)).map(drop).map_err(source.at(text))
}
