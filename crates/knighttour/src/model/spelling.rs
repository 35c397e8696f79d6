//! Naming squares in messages as the user typed them.

use std::sync::Arc;

use super::origin::ignored_by_equality;
use super::{Fact, Move, Square, SquareName, Vertices, listed};

/// Which squares of a problem were typed as `e2`. If all were, so are the others named.
#[derive(Clone, Debug, Default, Eq)]
pub(crate) struct Spelling {
    pub rows: u32,
    /// Sorted.
    pub algebraic: Arc<[Square]>,
    pub has_pairs: bool,
    /// A graph's own names take the place of both.
    pub vertices: Option<Arc<Vertices>>,
}

/// The words in which a sentence differs between a board and a graph.
#[derive(Clone, Copy)]
pub(crate) struct Nouns {
    pub node: &'static str,
    pub nodes: &'static str,
    pub edge: &'static str,
    pub edges: &'static str,
    pub whole: &'static str,
}

ignored_by_equality!(Spelling);

impl Spelling {
    /// Names every square as in chess, as if some had been typed so.
    pub fn chess(rows: u32) -> Self {
        Self { rows, algebraic: [Square::new(1, 1)].into(), ..Self::default() }
    }

    pub fn nouns(&self) -> Nouns {
        match self.vertices {
            Some(_) => Nouns { node: "vertex", nodes: "vertices", edge: "edge", edges: "edges", whole: "graph" },
            None => Nouns { node: "square", nodes: "squares", edge: "move", edges: "moves", whole: "board" },
        }
    }

    /// "1 square", "2 vertices".
    pub fn count(&self, count: u64) -> String {
        format!("{count} {}", if count == 1 { self.nouns().node } else { self.nouns().nodes })
    }

    /// The argument or the two arguments that stand for a square in a fact.
    pub fn term(&self, square: Square) -> String {
        let term = self.vertices.as_ref().and_then(|vertices| vertices.term(square));
        term.map_or_else(|| format!("{},{}", square.row, square.column), String::from)
    }

    /// A move as a fact, without its dot.
    pub fn move_fact(&self, predicate: &str, step: Move) -> String {
        match &self.vertices {
            Some(vertices) if [step.from, step.to].iter().all(|&end| vertices.board().contains(end)) => {
                format!("{predicate}({},{})", self.term(step.from), self.term(step.to))
            }
            _ => step.fact(predicate),
        }
    }

    /// The name of a vertex, or of a square that was typed as `e2`.
    pub fn typed(&self, square: Square) -> Option<String> {
        if let Some(vertices) = &self.vertices {
            return vertices.word(square).map(String::from);
        }
        self.algebraic.binary_search(&square).is_ok().then(|| SquareName::algebraic(square, self.rows).to_string())
    }

    /// The name of a square that the user stated.
    pub fn as_typed(&self, square: Square) -> String {
        self.typed(square).unwrap_or_else(|| square.to_string())
    }

    pub fn is_algebraic(&self) -> bool {
        !self.has_pairs && !self.algebraic.is_empty() && self.vertices.is_none()
    }

    pub fn square(&self, square: Square) -> String {
        if self.is_algebraic() { SquareName::algebraic(square, self.rows).to_string() } else { self.as_typed(square) }
    }

    pub fn squares(&self, squares: &[Square]) -> String {
        listed(squares.iter().map(|&square| self.square(square)), squares.len() as u64)
    }

    /// "the square (1,1)", "the 2 squares (1,1) (1,2)".
    pub fn counted(&self, squares: &[Square]) -> String {
        match squares.len() {
            1 => format!("the {} {}", self.nouns().node, self.squares(squares)),
            count => format!("the {} {}", self.count(count as u64), self.squares(squares)),
        }
    }

    pub fn fact(&self, Fact { step, line, file }: &Fact) -> String {
        let place = file.as_ref().map_or(String::new(), |file| format!(" of {file}"));
        match line {
            Some(line) => format!("{} on line {line}{place}", self.move_fact("givenmove", *step)),
            None => format!("the given move {} to {}", self.square(step.from), self.square(step.to)),
        }
    }

    /// A reminder for whoever typed a 0.
    pub fn counting(&self, squares: &[Square]) -> &'static str {
        let is_low = |square: &Square| match self.typed(*square) {
            Some(_) => square.row > self.rows as i32,
            None => square.row.min(square.column) < 1,
        };
        if squares.iter().any(is_low) { "; squares count from 1" } else { "" }
    }
}
