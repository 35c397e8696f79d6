//! What the readers of graphs share: vertex v is the square (1,v), and each edge an extra move both ways.

use super::statements::Statements;
use crate::error::Error;
use crate::error::set_once;
use crate::model::{Board, Move, Square};
use crate::notation::Source;
use crate::notation::source::clipped;

const MAX_VERTICES: u64 = 10_000_000;
const MAX_EDGES: u64 = 25_000_000;

/// A graph that is being read.
pub(super) struct Vertices<'a> {
    source: &'a Source,
    count: u32,
    /// The smaller vertex first.
    edges: Vec<[u32; 2]>,
}

/// A count in a heading.
pub(super) fn amount(source: &Source, word: &str, what: &str, most: u64) -> Result<u64, Error> {
    let offset = source.offset_of(word);
    if word.is_empty() || !word.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(source.error(offset, format!("`{}` is not a number of {what}", clipped(word))));
    }
    word.parse().ok().filter(|&amount| amount <= most).ok_or_else(|| too_many(source, offset, what, most))
}

pub(super) fn edge_amount(source: &Source, word: &str) -> Result<u64, Error> {
    amount(source, word, "edges", MAX_EDGES)
}

fn too_many(source: &Source, offset: usize, what: &str, most: u64) -> Error {
    Error::limit(format!("the graph has too many {what}: the limit is {most}")).at(source.place(offset))
}

impl<'a> Vertices<'a> {
    /// `count` is the word that says how many there are.
    pub fn new(said: &mut Statements, source: &'a Source, count: &str) -> Result<Self, Error> {
        let (offset, count) = (source.offset_of(count), amount(source, count, "vertices", MAX_VERTICES)? as u32);
        if count == 0 {
            return Err(source.error(offset, "the graph has no vertices"));
        }
        set_once(&mut said.board, Board { rows: 1, columns: count }, "size")
            .map_err(|error| error.at(source.place(offset)))?;
        Ok(Self { source, count, edges: Vec::new() })
    }

    pub fn vertex(&self, word: &str) -> Result<u32, Error> {
        let error = |message: String| self.source.error(self.source.offset_of(word), message);
        match word.parse::<i128>() {
            Ok(vertex) if (1..=self.count.into()).contains(&vertex) => Ok(vertex as u32),
            Ok(vertex) => Err(error(format!("there is no vertex {vertex}: the graph has {}", self.count))
                .help(format!("vertices count from 1 to {}", self.count))),
            Err(_) => Err(error(format!("`{}` is not a vertex", clipped(word))).help("an edge is two whole numbers")),
        }
    }

    /// Adds the edge from a vertex to the one that `word` names.
    pub fn join(&mut self, one: u32, word: &str) -> Result<(), Error> {
        let (other, offset) = (self.vertex(word)?, self.source.offset_of(word));
        if self.edges.len() as u64 == MAX_EDGES {
            return Err(too_many(self.source, offset, "edges", MAX_EDGES));
        }
        self.edges.push([one.min(other), one.max(other)]);
        Ok(())
    }

    /// Returns the number of edges as they were written, and the number of different ones.
    pub fn finish(mut self, said: &mut Statements) -> [u64; 2] {
        let written = self.edges.len() as u64;
        self.edges.sort_unstable();
        self.edges.dedup();
        let square = |vertex: u32| Square::new(1, vertex as i32);
        let moves = self.edges.iter().map(|&[one, other]| Move::new(square(one), square(other)));
        said.draft.extra.moves.extend(moves.flat_map(|step| [step, step.reversed()]));
        said.is_graph = true;
        [written, self.edges.len() as u64]
    }
}
