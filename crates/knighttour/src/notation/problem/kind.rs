//! What an input is.

use std::str::FromStr;

use super::graph::{dimacs, dot, edge_list, graph6, hcp, matrix};
use crate::error::{Error, choose};
use crate::notation::Source;

/// A way of writing a problem, for where the content leaves doubt. Parses from its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputKind {
    /// ASP facts, of a board or a graph.
    Facts,
    /// A board with a character for each square.
    Mask,
    /// A grid of step numbers and blanks.
    Clues,
    /// A list of edges.
    Edges,
    /// A list of arcs, each from its first vertex to its second.
    Arcs,
    /// An adjacency matrix.
    Matrix,
    /// graph6, sparse6 or digraph6.
    Graph6,
    /// Graphviz's DOT.
    Dot,
    /// DIMACS.
    Dimacs,
    /// TSPLIB's Hamiltonian cycle problem.
    Hcp,
    /// The JSON of a move graph.
    Json,
}

impl FromStr for InputKind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        use InputKind::*;
        let names = [
            ("facts", Facts),
            ("mask", Mask),
            ("clues", Clues),
            ("edges", Edges),
            ("arcs", Arcs),
            ("matrix", Matrix),
            ("graph6", Graph6),
            ("sparse6", Graph6),
            ("digraph6", Graph6),
            ("dot", Dot),
            ("dimacs", Dimacs),
            ("hcp", Hcp),
            ("json", Json),
        ];
        choose("kind of input", text, &names)
    }
}

impl InputKind {
    /// The format of a graph that a text plainly has. Bare numbers count as one only with `may_be_numbers`.
    pub(super) fn of_graph(source: &Source, may_be_numbers: bool) -> Option<Self> {
        type Test = fn(&Source) -> bool;
        let tests: [(Self, Test); 6] = [
            (Self::Hcp, hcp::is_in),
            (Self::Dimacs, dimacs::is_in),
            (Self::Dot, dot::is_in),
            (Self::Graph6, graph6::is_in),
            (Self::Matrix, matrix::is_in),
            (Self::Edges, edge_list::is_in),
        ];
        tests.into_iter().take(if may_be_numbers { 6 } else { 4 }).find(|test| test.1(source)).map(|test| test.0)
    }
}
