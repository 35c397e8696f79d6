//! Problems as the JSON of their move graphs. A move that is left out is forbidden.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, Visitor};

use super::graph::Collector;
use super::statements::{Piece, Statements};
use crate::checks::is_legal;
use crate::constraints::{Constraint, Form, with_key};
use crate::error::{Error, Setting, set_once};
use crate::model::{Board, Geometry, Grid, Leaper, ListedMoves, Move, Origin, Problem, Square, Surface, Vertices};
use crate::notation::{JSON_GRAPH_VERSION, Source};

#[derive(Default)]
struct MoveGraph {
    version: Option<u32>,
    sides: [i64; 2],
    leapers: Vec<(i32, i32)>,
    surface: Option<String>,
    layers: Option<u32>,
    vertices: Vec<String>,
    positions: Vec<[f32; 2]>,
    /// Each with the arguments of its facts one after another, or with its word.
    constraints: Vec<(&'static dyn Constraint, Vec<i32>, String)>,
    adjacency: Vec<Vec<u32>>,
}

impl<'de> Deserialize<'de> for MoveGraph {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

/// It is written by hand, as the keys of the constraints are not known here.
impl<'de> Visitor<'de> for MoveGraph {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a move graph")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        let mut keys = Vec::new();
        while let Some(key) = map.next_key::<String>()? {
            match key.as_str() {
                _ if keys.contains(&key) => return Err(de::Error::custom(format!("duplicate field `{key}`"))),
                "version" => self.version = map.next_value()?,
                "rows" => self.sides[0] = map.next_value()?,
                "columns" => self.sides[1] = map.next_value()?,
                "leaper" => self.leapers.extend(map.next_value::<Option<(i32, i32)>>()?),
                "leapers" => self.leapers.extend(map.next_value::<Vec<(i32, i32)>>()?),
                "surface" => self.surface = map.next_value()?,
                "layers" => self.layers = map.next_value()?,
                "vertices" => self.vertices = map.next_value()?,
                "positions" => self.positions = map.next_value()?,
                "adjacency" => self.adjacency = map.next_value()?,
                _ if let Some(constraint) = with_key(&key) => {
                    let facts = read_facts(constraint.notation().form, &mut map)?;
                    self.constraints.extend(facts.map(|(numbers, word)| (constraint, numbers, word)));
                }
                // It is most likely misspelt, and must not be ignored.
                _ => return Err(de::Error::custom(format!("unknown field `{key}`"))),
            }
            keys.push(key);
        }
        let missing = ["rows", "columns", "adjacency"].into_iter().find(|&due| keys.iter().all(|key| key != due));
        missing.map_or(Ok(self), |key| Err(de::Error::missing_field(key)))
    }
}

/// `None` for a null or a false.
fn read_facts<'de, A: MapAccess<'de>>(form: Form, map: &mut A) -> Result<Option<(Vec<i32>, String)>, A::Error> {
    let numbers = match form {
        Form::Word => return Ok(map.next_value::<Option<String>>()?.map(|word| (Vec::new(), word))),
        Form::Flag => map.next_value::<bool>()?.then(Vec::new),
        Form::OneSquare => map.next_value::<Option<[i32; 2]>>()?.map(Vec::from),
        Form::Squares => Some(map.next_value::<Vec<[i32; 2]>>()?.into_flattened()),
        Form::NumberedSquares | Form::OrderedSquares => Some(map.next_value::<Vec<[i32; 3]>>()?.into_flattened()),
        Form::Moves => Some(map.next_value::<Vec<[i32; 4]>>()?.into_flattened()),
    };
    Ok(numbers.map(|numbers| (numbers, String::new())))
}

#[derive(Deserialize)]
struct Versioned {
    version: Option<u32>,
}

fn parse(source: &Source, start: usize) -> Result<MoveGraph, Error> {
    let graph = source.json::<MoveGraph>(start);
    // A later version has keys of its own, and they are not the fault.
    let version = graph.as_ref().map_or_else(|_| source.json::<Versioned>(start).ok()?.version, |graph| graph.version);
    source.check_json_version(version, JSON_GRAPH_VERSION)?;
    graph.map_err(|error| {
        error
            .help(Setting::GraphExport.to("give a problem in JSON as knighttour writes it"))
            .or(Setting::Tour.to("if this is a tour, check it as one"))
    })
}

pub(super) fn read(said: &mut Statements, source: &Source, start: usize) -> Result<(), Error> {
    let MoveGraph {
        version,
        vertices,
        positions,
        sides: [rows, columns],
        mut leapers,
        surface,
        layers,
        constraints,
        adjacency,
    } = parse(source, start)?;
    let at_key = |key: &'static str| {
        move |error: Error| error.at(source.place(source.text.find(&format!("\"{key}")).unwrap_or(start)))
    };
    let set_size =
        |board: Board| board.held_area().and_then(|_| set_once(&mut said.board, board, "size")).map(|()| board);
    let board = Board::new(rows, columns).and_then(set_size).map_err(at_key("rows"))?;
    leapers.extend(leapers.is_empty().then_some((1, 2)));
    let leapers: Result<Vec<Leaper>, Error> = leapers.into_iter().map(|(a, b)| Leaper::new(a, b)).collect();
    leapers.and_then(Piece::of).and_then(|piece| said.piece.settle(piece)).map_err(at_key("leaper"))?;
    let surface = surface.map_or(Ok(Surface::Plane), |name| name.parse()).map_err(at_key("surface"))?;
    if surface != Surface::Plane {
        set_once(&mut said.surface, surface, "surface").map_err(at_key("surface"))?;
    }
    let layers = layers.unwrap_or(1);
    if layers != 1 {
        said.set_layers(layers).map_err(at_key("layers"))?;
    }
    said.geometry(board).map_err(at_key("layers"))?;
    // The lists are those of this file's own problem, whatever other inputs add to it.
    let grid = Grid { leapers: said.piece.leapers.clone(), surface, layers, ..Grid::default() };
    let mut own = Problem { geometry: Geometry::Grid(grid), ..Problem::plain(board) };
    for (constraint, numbers, word) in constraints {
        let (notation, origin) = (constraint.notation(), Origin::default());
        let mut state = |terms| {
            [&mut said.draft, &mut own].into_iter().try_for_each(|draft| constraint.state(draft, terms, origin))
        };
        match notation.form {
            Form::Flag | Form::Word => state(word.as_str().into()),
            form => numbers.chunks(form.arity()).try_for_each(|each| state(form.terms(each)?)),
        }
        .map_err(at_key(notation.key))?;
    }
    said.draft.sources.says_closed |= own.kind.is_some() && !own.open;
    own.holes.sort_unstable();
    own.extra = ListedMoves::new(own.extra.moves);
    said.draft.forbidden.extend(deleted_moves(&own, adjacency).map_err(at_key("adjacency"))?);
    if !vertices.is_empty() {
        Collector::of_names(&vertices, &positions).and_then(|graph| graph.finish(said)).map_err(at_key("vertices"))?;
    } else if version.is_none_or(|version| version < 5) && own.with_row_as_graph().is_graph() {
        said.set_graph(Vertices::numbered(board.columns, 1))?;
    }
    Ok(())
}

fn deleted_moves(problem: &Problem, adjacency: Vec<Vec<u32>>) -> Result<Vec<Move>, Error> {
    let board = problem.board;
    if adjacency.len() as u64 != board.area() {
        let (lists, area) = (adjacency.len(), board.area());
        return Err(Error::input(format!("there are {lists} adjacency lists for the {area} squares of {board}")));
    }

    let mut deleted = Vec::new();
    for (from, mut listed) in board.squares().zip(adjacency) {
        let is_move =
            |to: u32| u64::from(to) < board.area() && is_legal(problem, Move::new(from, board.square(to as usize)));
        if let Some(to) = listed.iter().find(|&&to| !is_move(to)) {
            let (index, kind) = (board.index(from), problem.kind_of_move());
            return Err(Error::input(format!("index {index} lists {to}, which is not {kind} from it"))
                .help("moves may be deleted from the lists, but not added; a new one goes in \"extra\" as well"));
        }
        listed.sort_unstable();
        let is_deleted = |&to: &Square| {
            problem.has_square(from)
                && problem.has_square(to)
                && listed.binary_search(&(board.index(to) as u32)).is_err()
        };
        let targets = problem.landings(from).chain(problem.extra.targets(from));
        deleted.extend(targets.filter(is_deleted).map(|to| Move::new(from, to)));
    }
    Ok(deleted)
}
