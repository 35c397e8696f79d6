//! A problem as the page edits it.

use knighttour::{Cells, Leaper, Picture, ProblemBuilder, Spec, Square, Term};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::arrays::Numbers;
use crate::failure::{Failure, Reply};
use crate::worker::options;

/// Of a board that the page shows, and of the moves and clues that are stated on it.
const MOST_SQUARES: u64 = 4_000_000;
/// The constraints that the page can show, with the lists first. Any other would be lost.
const SHOWN: [&str; 16] = [
    "holes",
    "given",
    "given_edges",
    "forbidden",
    "extra",
    "clues",
    "waypoints",
    "open",
    "start",
    "end",
    "symmetry",
    "uncrossed",
    "semi_magic",
    "magic",
    "cells",
    "kind",
];

/// Squares are a row and a column from 1, and may be off the board.
#[derive(Clone, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Problem {
    /// In all layers together.
    rows: u32,
    columns: u32,
    layers: u32,
    surface: String,
    leapers: Numbers,
    open: bool,
    start: Option<(i32, i32)>,
    end: Option<(i32, i32)>,
    holes: Numbers,
    given: Numbers,
    given_edges: Numbers,
    forbidden: Numbers,
    extra: Numbers,
    /// A square and its step.
    clues: Numbers,
    /// A square and its number, in their order.
    waypoints: Numbers,
    uncrossed: bool,
    /// `semi_magic`, `magic`, or empty.
    sums: String,
    /// Its name, or empty.
    symmetry: String,
    /// The kind of puzzle, or empty.
    kind: String,
    is_hexagonal: bool,
    /// Of a graph: their names, and any positions that its file has.
    vertices: Vec<String>,
    pub positions: Vec<[f32; 2]>,
    /// These follow from the rest. A graph's `places` are where its vertices are drawn.
    places: Vec<[f32; 2]>,
    is_graph: bool,
    walls: Numbers,
    has_lettered_files: bool,
}

pub fn check_size(rows: u64, columns: u64) -> Result<(), Failure> {
    match rows.saturating_mul(columns) {
        ..=MOST_SQUARES => Ok(()),
        _ => Err(Failure::input(format!(
            "a board of {rows}x{columns} is too large for this page: the limit is 4,000,000 squares"
        ))),
    }
}

impl Problem {
    pub fn of(problem: &knighttour::Problem) -> Result<Self, Failure> {
        Self::as_in(problem, Picture::of_board(problem))
    }

    /// With a graph's vertices where a picture has them.
    pub fn as_in(problem: &knighttour::Problem, picture: Picture<'_>) -> Result<Self, Failure> {
        check_size(problem.rows().into(), problem.columns().into())?;
        let spec = problem.spec();
        if let Some(key) = spec.constraints.keys().find(|key| !SHOWN.contains(&key.as_str())) {
            return Err(Failure::input(format!("this page cannot show a problem with `{key}`")));
        }
        let stated = problem.given_moves().len()
            + problem.given_edges().len()
            + problem.forbidden_moves().len()
            + problem.extra_moves().len();
        if (stated + problem.clues().len() + problem.waypoints().len()) as u64 > MOST_SQUARES {
            return Err(Failure::input("this page shows at most 4,000,000 stated moves and clues"));
        }
        let (pair, numbers) =
            (|square: Square| (square.row(), square.column()), |key| Numbers(spec.numbers(key).into()));
        Ok(Self {
            rows: problem.rows(),
            columns: problem.columns(),
            layers: problem.layers(),
            surface: problem.surface().to_string(),
            leapers: problem.leapers().map(|leaper| <[i32; 2]>::from(leaper.lengths())).collect(),
            open: problem.is_open(),
            start: problem.start().map(pair),
            end: problem.end().map(pair),
            holes: numbers("holes"),
            given: numbers("given"),
            given_edges: numbers("given_edges"),
            forbidden: numbers("forbidden"),
            extra: numbers("extra"),
            clues: numbers("clues"),
            waypoints: numbers("waypoints"),
            uncrossed: problem.is_uncrossed(),
            sums: ["semi_magic", "magic"].into_iter().filter(|&key| spec.constraints.contains_key(key)).collect(),
            symmetry: problem.symmetry().map_or(String::new(), |symmetry| symmetry.to_string()),
            vertices: spec.vertices.clone(),
            positions: spec.positions.clone(),
            places: picture.positions(&options())?,
            is_graph: problem.is_graph(),
            kind: problem.kind().map_or(String::new(), |kind| kind.to_string()),
            is_hexagonal: problem.cells() == Cells::Hex,
            walls: problem
                .walls()
                .into_iter()
                .flat_map(|wall| [wall.from(), wall.to()])
                .map(|end| <[i32; 2]>::from(pair(end)))
                .collect(),
            has_lettered_files: problem.has_lettered_files(),
        })
    }

    /// The same board for the piece and the kind of tour of another problem.
    pub fn with_piece_of(self, Self { leapers, open, .. }: Self) -> Self {
        Self { leapers, open, ..self }
    }

    /// The same with a graph's vertices as the squares of one row.
    pub fn as_row(&self) -> Self {
        Self { vertices: Vec::new(), positions: Vec::new(), ..self.clone() }
    }

    pub fn build(&self) -> Result<knighttour::Problem, Failure> {
        let mut spec = Spec::default();
        (spec.vertices, spec.positions) = (self.vertices.clone(), self.positions.clone());
        (spec.size, spec.layers) =
            (self.vertices.is_empty().then(|| format!("{}x{}", self.rows, self.columns)), Some(self.layers));
        spec.surface = Some(self.surface.clone());
        spec.leapers = self.leapers.tuples().map(|[short, long]| format!("{short},{long}")).collect();
        let square = |(row, column): (i32, i32)| Term::Numbers(vec![row, column]);
        spec.add("open", [Term::Flag(self.open)]).add("start", self.start.map(square)).add("end", self.end.map(square));
        let cells = if self.is_hexagonal { "hex" } else { "" };
        for (key, word) in [("symmetry", self.symmetry.as_str()), ("kind", &self.kind), ("cells", cells)] {
            spec.add(key, (!word.is_empty()).then(|| Term::Text(word.into())));
        }
        spec.closed = !self.kind.is_empty() && !self.open;
        let flags =
            [("uncrossed", self.uncrossed), ("semi_magic", self.sums == "semi_magic"), ("magic", self.sums == "magic")];
        for (key, holds) in flags {
            spec.add(key, [Term::Flag(holds)]);
        }
        for (key, numbers) in SHOWN.into_iter().zip([
            &self.holes,
            &self.given,
            &self.given_edges,
            &self.forbidden,
            &self.extra,
            &self.clues,
            &self.waypoints,
        ]) {
            spec.add(key, [Term::Numbers(numbers.0.clone())]);
        }
        Ok(ProblemBuilder::new().specify(spec)?.build()?.with_chess_names())
    }
}

pub fn taken(problem: &Ts<Problem>) -> Result<knighttour::Problem, Failure> {
    problem.to_rust()?.build()
}

/// The problem of some text that the page itself holds, such as an example.
#[wasm_bindgen]
pub fn parse(text: &str) -> Reply<Problem> {
    Ok(Problem::of(&knighttour::Problem::parse(text)?)?.into_ts()?)
}

/// A problem that has a tour, for the engine to practise on.
#[wasm_bindgen]
pub fn generate(side: u32, given_percent: f64, holes_percent: f64, seed: u32) -> Reply<Problem> {
    let problem = knighttour::generate(side, side, given_percent, holes_percent, &options().seed(seed.into()))?;
    Ok(Problem::of(&problem)?.into_ts()?)
}

/// What the settings choose.
#[derive(Deserialize, Tsify)]
pub struct Shape {
    /// Of one layer.
    rows: u32,
    columns: u32,
    layers: u32,
    /// A name, or `hex` for a plane of hexagons.
    surface: String,
    /// Names, or pairs such as `1,2`, with `+` between them.
    piece: String,
    symmetry: String,
}

/// The problem on another board, less the facts that do not fit on it.
#[wasm_bindgen]
pub fn reshape(problem: Ts<Problem>, shape: Ts<Shape>) -> Reply<Problem> {
    let (old, Shape { rows, columns, layers, surface, piece, symmetry }) = (problem.to_rust()?, shape.to_rust()?);
    check_size(u64::from(rows) * u64::from(layers), columns.into())?;
    let height = (old.rows / old.layers) as i32;
    let moved = |(row, column): (i32, i32)| {
        let (layer, row) = (row.saturating_sub(1).div_euclid(height), row.saturating_sub(1).rem_euclid(height));
        let fits = (0..layers as i32).contains(&layer) && row < rows as i32 && (1..=columns as i32).contains(&column);
        fits.then(|| (layer * rows as i32 + row + 1, column))
    };
    let moves = |moves: &Numbers| {
        let both = |[a, b, c, d]: [i32; 4]| moved((a, b)).zip(moved((c, d)));
        moves.tuples().filter_map(both).map(|((a, b), (c, d))| [a, b, c, d]).collect()
    };
    let leapers = piece.split('+').map(Leaper::all_of).collect::<Result<Vec<_>, _>>()?.concat();
    let clue = |[row, column, step]: [i32; 3]| moved((row, column)).map(|(row, column)| [row, column, step]);
    let (is_flat, is_hexagonal) = (layers == 1 && surface == "plane", surface == "hex");
    let is_rectangle = layers == 1 && !is_hexagonal;
    let new = Problem {
        rows: rows.saturating_mul(layers),
        columns,
        layers,
        surface: if is_hexagonal { "plane".into() } else { surface },
        is_hexagonal,
        kind: String::new(),
        leapers: leapers.iter().map(|leaper| <[i32; 2]>::from(leaper.lengths())).collect(),
        start: old.start.and_then(moved),
        end: old.end.and_then(moved),
        holes: old.holes.tuples().filter_map(|hole: [i32; 2]| moved(hole.into()).map(<[i32; 2]>::from)).collect(),
        given: moves(&old.given),
        given_edges: moves(&old.given_edges),
        forbidden: moves(&old.forbidden),
        extra: moves(&old.extra),
        clues: old.clues.tuples().filter_map(clue).collect(),
        waypoints: old.waypoints.tuples().filter_map(clue).collect(),
        symmetry: if is_rectangle { symmetry } else { String::new() },
        sums: if is_rectangle { old.sums } else { String::new() },
        uncrossed: old.uncrossed && is_flat,
        ..old
    };
    Ok(Problem::of(&new.build()?)?.into_ts()?)
}
