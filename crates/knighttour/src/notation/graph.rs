//! The move graph, for other programs.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::str::FromStr;

use super::JSON_GRAPH_VERSION;
use super::sink::Sink;
use crate::checks::is_legal;
use crate::constraints::{CONSTRAINTS, Form, Notation};
use crate::error::{Error, choose};
use crate::model::{Move, Problem, Square, quoted};
use crate::support::Job;

/// A way of writing a move graph. Parses from its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum GraphFormat {
    /// The whole problem with adjacency lists by index. It reads back as a problem.
    #[default]
    Json,
    /// Graphviz, with each square of a board pinned to its place.
    Dot,
    /// DIMACS edges. The squares that are no holes are numbered from 1, row by row.
    Dimacs,
    /// TSPLIB's Hamiltonian cycle problem, numbered as for DIMACS.
    Hcp,
    /// The problem's facts, as it displays.
    Asp,
    /// DIMACS CNF, with a model for each tour in each direction that meets the problem.
    Cnf,
}

impl FromStr for GraphFormat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        choose(
            "graph format",
            text,
            &[
                ("json", Self::Json),
                ("dot", Self::Dot),
                ("dimacs", Self::Dimacs),
                ("hcp", Self::Hcp),
                ("asp", Self::Asp),
                ("cnf", Self::Cnf),
            ],
        )
    }
}

impl Problem {
    /// Writes the graph of the moves that the piece may make.
    ///
    /// An error from `out` stops it. It is an error if the format cannot hold the whole problem, as the graph would then have
    /// other tours: see [`Self::graph_omits`].
    pub fn write_graph(&self, format: GraphFormat, out: &mut dyn Write) -> Result<(), Error> {
        self.held_area()?;
        self.check_is_held_by(format)?;
        let mut sink = Sink::new(out);
        match format {
            GraphFormat::Json => json(self, &mut sink)?,
            GraphFormat::Dot => dot(self, &mut sink)?,
            GraphFormat::Asp => _ = sink.text(&self.to_string()),
            GraphFormat::Cnf => super::cnf::write(self, &mut sink)?,
            GraphFormat::Dimacs => {
                let count = |edges: u64, _| sink.ask_at(edges).map(|()| edges + 1);
                let edges = self.edges().try_fold(0, count)?;
                sink.text(&format!("c {}\np edge {} {edges}\n", title(self), self.square_count()));
                edge_list(self, "e ", &mut sink)?;
            }
            GraphFormat::Hcp => {
                let (title, count) = (title(self), self.square_count());
                sink.text(&format!("NAME : knighttour\nCOMMENT : {title}\nTYPE : HCP\nDIMENSION : {count}\nEDGE_DATA_FORMAT : EDGE_LIST\nEDGE_DATA_SECTION\n"));
                edge_list(self, "", &mut sink)?;
                sink.text("-1\nEOF\n");
            }
        }
        sink.finish()
    }

    /// Whether the graph in this format would lack something of the problem. JSON, facts and CNF hold everything. DOT has no open tour
    /// and no symmetry; DIMACS and HCP have no given moves, one-way moves or clues either.
    pub fn graph_omits(&self, format: GraphFormat) -> bool {
        self.check_is_held_by(format).is_err()
    }

    fn check_is_held_by(&self, format: GraphFormat) -> Result<(), Error> {
        let job = match format {
            GraphFormat::Json | GraphFormat::Asp => return Ok(()),
            GraphFormat::Cnf => return self.engine_for(Job::WriteCnf).map(drop),
            GraphFormat::Dot => Job::WriteDot,
            GraphFormat::Dimacs | GraphFormat::Hcp => Job::WriteEdgeList,
        };
        self.engine_for(job)?;
        let steps: BTreeSet<Move> = self.given_moves().collect();
        let is_drawn = |&step: &Move| {
            let is_edge = self.has_square(step.from) && self.has_square(step.to) && is_legal(self, step);
            is_edge && !self.forbids(step) && !steps.contains(&step.reversed())
        };
        let labelled: BTreeSet<Square> =
            self.clues.iter().map(|clue| clue.square).filter(|&each| self.has_square(each)).collect();
        let losses = [
            (job == Job::WriteEdgeList && self.has_one_way_move(), "moves in one direction only"),
            (!steps.iter().all(is_drawn), "a given move that cannot be made"),
            (labelled.len() < self.clues.len(), "a clue without a square of its own"),
        ];
        losses.into_iter().find(|loss| loss.0).map_or(Ok(()), |loss| Err(job.refusal(loss.1)))
    }
}

fn title(problem: &Problem) -> String {
    problem.grid().map_or(problem.place(), |grid| format!("moves of the {} on {}", grid.piece(), problem.place()))
}

fn edge_list(problem: &Problem, prefix: &str, sink: &mut Sink<'_>) -> Result<(), Error> {
    let number =
        |square: Square| problem.board.index(square) + 1 - problem.holes.partition_point(|&hole| hole < square);
    problem.edges().try_for_each(|edge| {
        sink.text(prefix).number(number(edge.from)).text(" ").number(number(edge.to)).text("\n").drain()
    })
}

fn dot(problem: &Problem, sink: &mut Sink<'_>) -> Result<(), Error> {
    let board = problem.board;
    sink.text(&format!("graph knighttour {{\n  // {}\n  layout=neato;\n  node [shape=circle];\n", title(problem)));
    let steps: BTreeMap<Square, u32> = problem.clues().collect();
    let name = |square: Square| {
        problem
            .vertices()
            .and_then(|vertices| vertices.name(square))
            .map_or_else(|| board.index(square).to_string(), |name| quoted(&name))
    };
    for square in board.squares().filter(|&square| problem.has_square(square)) {
        let (Square { row, column }, height) = (square, problem.height() as i32);
        // Layers stand side by side, and Graphviz finds the places of vertices that have none.
        let (layer, rank) = ((row - 1) / height, height - (row - 1) % height);
        let shift = if problem.is_hexagonal() && row % 2 == 0 { 0.5 } else { 0.0 };
        let across = f64::from(layer) * (f64::from(board.columns) + 1.0) + f64::from(column) + shift;
        let attributes = [
            problem.grid().map(|_| format!("label=\"{row},{column}\"")),
            steps.get(&square).map(|step| format!("xlabel=\"{step}\"")),
            match problem.vertices() {
                Some(vertices) => vertices.positions.get(board.index(square)).map(|[x, y]| format!("pos=\"{x},{y}!\"")),
                None => Some(format!("pos=\"{across},{rank}!\"")),
            },
        ];
        let attributes = attributes.into_iter().flatten().collect::<Vec<_>>().join(", ");
        sink.text("  ")
            .text(&name(square))
            .text(&if attributes.is_empty() { attributes } else { format!(" [{attributes}]") })
            .text(";\n")
            .drain()?;
    }
    let mut given: Vec<Move> = problem.given_moves().collect();
    given.sort_unstable();
    for edge in problem.edges() {
        let [forward, back] = [edge, edge.reversed()].map(|step| given.binary_search(&step).is_ok());
        let style = match (forward, back, problem.bars(edge), problem.bars(edge.reversed())) {
            (true, ..) => " [dir=forward, style=bold]",
            (_, true, ..) => " [dir=back, style=bold]",
            (.., true) => " [dir=forward]",
            (.., true, _) => " [dir=back]",
            _ => "",
        };
        sink.text("  ").text(&name(edge.from)).text(" -- ").text(&name(edge.to)).text(style).text(";\n").drain()?;
    }
    sink.text("}\n");
    Ok(())
}

fn json(problem: &Problem, sink: &mut Sink<'_>) -> Result<(), Error> {
    let (board, surface, layers) = (problem.board, problem.surface(), problem.layers());
    sink.text(&format!(
        "{{\n  \"version\": {JSON_GRAPH_VERSION},\n  \"rows\": {},\n  \"columns\": {},\n",
        board.rows, board.columns
    ));
    let lengths = problem.leapers().map(|leaper| <[i32; 2]>::from(leaper.lengths()));
    lists(sink.text("  \"leapers\": ["), lengths, "")?;
    sink.text(&format!("],\n  \"surface\": \"{surface}\",\n  \"layers\": {layers}"));
    if let Some(vertices) = problem.vertices() {
        sink.text(&format!(",\n  \"vertices\": {}", serde_json::json!(problem.vertex_names())));
        if !vertices.positions.is_empty() {
            sink.text(&format!(",\n  \"positions\": {:?}", vertices.positions));
        }
    }
    // The forbidden moves are those that the adjacency lists lack.
    for constraint in CONSTRAINTS.iter().filter(|constraint| !constraint.notation().key.starts_with("forbidden")) {
        let (Notation { key, form, .. }, mut facts) = (constraint.notation(), constraint.facts(problem).peekable());
        sink.text(&format!(",\n  \"{key}\": "));
        match (form, facts.peek()) {
            (Form::Flag, fact) => _ = sink.text(if fact.is_some() { "true" } else { "false" }),
            (Form::Word | Form::OneSquare, None) => _ = sink.text("null"),
            (Form::Word, Some(terms)) => _ = sink.text(&format!("\"{}\"", terms.word)),
            (Form::OneSquare, _) => lists(sink, facts.map(|terms| form.numbers(terms)), "")?,
            _ => lists(sink.text("["), facts.map(|terms| form.numbers(terms)), "").map(|()| _ = sink.text("]"))?,
        }
    }
    let targets = |from: Square| problem.has_square(from).then(|| problem.targets(from)).into_iter().flatten();
    let adjacency = board.squares().map(|from| targets(from).map(|to| board.index(to) as i32));
    lists(sink.text(",\n  \"adjacency\": ["), adjacency, "\n    ")?;
    sink.text("\n  ]\n}\n");
    Ok(())
}

fn lists(
    sink: &mut Sink<'_>,
    lists: impl Iterator<Item = impl IntoIterator<Item = impl itoa::Integer>>,
    indent: &str,
) -> Result<(), Error> {
    let separator = if indent.is_empty() { ", " } else { "," };
    for (place, list) in lists.enumerate() {
        sink.text(if place > 0 { separator } else { "" }).text(indent).text("[");
        for (place, number) in list.into_iter().enumerate() {
            sink.text(if place > 0 { ", " } else { "" }).number(number);
        }
        sink.text("]").drain()?;
    }
    Ok(())
}
