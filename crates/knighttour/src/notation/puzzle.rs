//! Writing a puzzle: as a grid under the facts that the grid cannot show, or as data.

use std::fmt;
use std::io::Write;
use std::str::FromStr;

use unicode_width::UnicodeWidthStr;

use super::record::{Record, Rows, VERSION};
use crate::error::{Error, choose};
use crate::model::{Cells, Geometry, Grid, Leaper, Problem, Puzzle, PuzzleKind, Square};

/// A way of writing puzzles as data, with their solutions, grades and scores. Parses from its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PuzzleFormat {
    /// An object for a puzzle, and a list of them for several.
    Json,
    /// One table, with a line for each row of each puzzle.
    Csv,
}

impl FromStr for PuzzleFormat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        choose("format of puzzles", text, &[("json", Self::Json), ("csv", Self::Csv)])
    }
}

impl Puzzle {
    /// Writes one puzzle as data, which reads back as its problem.
    pub fn write(&self, format: PuzzleFormat, out: &mut dyn Write) -> Result<(), Error> {
        match format {
            PuzzleFormat::Json => Ok(writeln!(out, "{}", self.record(format).to_json()?)?),
            PuzzleFormat::Csv => Self::write_all(std::slice::from_ref(self), format, out),
        }
    }

    /// The same for a set, which [`ProblemBuilder::read_each`](crate::ProblemBuilder::read_each) reads back.
    pub fn write_all(puzzles: &[Self], format: PuzzleFormat, out: &mut dyn Write) -> Result<(), Error> {
        let records: Vec<Record> = puzzles.iter().map(|puzzle| puzzle.record(format)).collect();
        let text = match format {
            PuzzleFormat::Json => {
                format!("[{}]\n", records.iter().map(Record::to_json).collect::<Result<Vec<_>, _>>()?.join(", "))
            }
            PuzzleFormat::Csv => Record::to_csv(&records),
        };
        Ok(out.write_all(text.as_bytes())?)
    }

    fn record(&self, format: PuzzleFormat) -> Record {
        let (problem, steps) = (&self.problem, self.solution.steps());
        let is_knight = !problem.is_graph() && problem.leapers().eq([Leaper::KNIGHT]);
        let facts = if format == PuzzleFormat::Csv { self.facts_beside_kind() } else { self.rare_facts() };
        let start =
            problem.start.filter(|_| self.is_text()).map(|start| format!("start({}).", problem.spelling.term(start)));
        Record {
            version: Some(VERSION),
            kind: problem.kind.or(is_knight.then_some(PuzzleKind::Knight)).map(|kind| kind.to_string()),
            cells: problem.grid().map(|grid| grid.cells.to_string()),
            rows: problem.rows(),
            columns: problem.columns(),
            closed: !problem.open,
            grid: self.rows(0, self.numbers()),
            walls: problem.walls().into_iter().map(|wall| wall.numbers()).collect(),
            facts: facts.into_iter().chain(start).collect::<Vec<_>>().join(" "),
            text: if self.is_text() { self.rows(String::new(), self.cells()) } else { Vec::new() },
            solution: self.rows(0, problem.board.squares().zip(steps).filter(|each| each.1 > 0)),
            grade: self.difficulty().map(|grade| grade.to_string()),
            score: self.score(),
        }
    }

    fn rows<T: Clone>(&self, blank: T, written: impl IntoIterator<Item = (Square, T)>) -> Rows<T> {
        let board = self.problem.board;
        let mut cells: Vec<_> = self.problem.presence().into_iter().map(|here| here.then(|| blank.clone())).collect();
        for (square, cell) in written {
            cells[board.index(square)] = Some(cell);
        }
        cells.chunks(board.columns as usize).map(<[_]>::to_vec).collect()
    }

    /// What is left beside the grid, its kind, its cells, its walls and whether it is closed.
    fn rare_facts(&self) -> Vec<String> {
        let (problem, walls) = (&self.problem, self.problem.walls());
        let mut rest = Problem { open: false, start: None, end: None, kind: None, ..problem.clone() };
        (rest.holes, rest.clues, rest.waypoints) = Default::default();
        rest.forbidden.retain(|step| walls.binary_search(&step.undirected()).is_err());
        if let Geometry::Grid(grid) = &mut rest.geometry {
            grid.cells = Cells::Square;
            if problem.kind.is_some() {
                grid.leapers = Grid::default().leapers;
            }
        }
        let shows_size = problem.layers() == 1 && problem.rows().min(problem.columns()) > 1;
        rest.to_string().lines().skip(shows_size.into()).map(String::from).collect()
    }

    fn facts_beside_kind(&self) -> Vec<String> {
        let problem = &self.problem;
        let walls = problem.walls().into_iter().map(|wall| wall.fact("forbiddenedge") + ".");
        let facts = problem.is_hexagonal().then(|| "cells(hex).".into()).into_iter().chain(self.rare_facts());
        facts.chain(walls).chain((!problem.open).then(|| "closed.".into())).collect()
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (problem, is_text) = (&self.problem, self.is_text());
        for fact in problem.kind.map(|kind| format!("puzzle({kind}).")).into_iter().chain(self.facts_beside_kind()) {
            writeln!(out, "{fact}")?;
        }
        let dressed = |(square, text): (Square, String)| match (is_text, problem.start == Some(square)) {
            (true, true) => (square, format!("[{text}]")),
            (true, false) => (square, format!(" {text} ")),
            _ => (square, text),
        };
        let rows = self.rows(".".into(), self.cells().into_iter().map(dressed));
        let last = if problem.is_zip() { problem.waypoints.len() as u64 } else { problem.square_count() };
        let width = rows.iter().flatten().flatten().map(|cell| cell.width()).fold(last.to_string().len(), usize::max);
        // Half a cell must be a whole number of characters.
        let width = width | usize::from(problem.is_hexagonal());
        for (place, row) in rows.iter().enumerate() {
            let padded = row.iter().map(|cell| cell.as_deref().unwrap_or("#")).map(|cell| {
                let after = if is_text { (width - cell.width()) / 2 } else { 0 };
                [&" ".repeat(width - cell.width() - after), cell, &" ".repeat(after)].concat()
            });
            let indent = if problem.is_hexagonal() && place % 2 == 1 { width.div_ceil(2) } else { 0 };
            writeln!(out, "{:indent$}{}", "", padded.collect::<Vec<_>>().join(" ").trim_end())?;
        }
        Ok(())
    }
}
