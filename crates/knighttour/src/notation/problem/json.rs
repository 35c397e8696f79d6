//! Problems as the JSON of their move graphs. A move that is left out is forbidden.

use serde::Deserialize;

use super::settle::check_shape;
use super::statements::{Piece, Statements, set_once};
use crate::error::Error;
use crate::model::{Board, Clue, Given, Leaper, Move, Movement, Square, Surface};
use crate::notation::{JSON_GRAPH_VERSION, Source};
use crate::verify::is_legal;

/// An unknown key is most likely a misspelled one, which must not be ignored.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MoveGraph {
    version: Option<u32>,
    rows: i64,
    columns: i64,
    leaper: Option<(i32, i32)>,
    #[serde(default)]
    leapers: Vec<(i32, i32)>,
    surface: Option<String>,
    layers: Option<u32>,
    #[serde(default)]
    open: bool,
    start: Option<(i32, i32)>,
    end: Option<(i32, i32)>,
    #[serde(default)]
    holes: Vec<(i32, i32)>,
    #[serde(default)]
    given: Vec<[i32; 4]>,
    #[serde(default)]
    extra: Vec<[i32; 4]>,
    #[serde(default)]
    clues: Vec<(i32, i32, u32)>,
    symmetry: Option<String>,
    adjacency: Vec<Vec<u32>>,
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
    graph.map_err(|error| error.help("a problem in JSON is what `knighttour graph` writes; a tour goes after --tour"))
}

pub(super) fn read(said: &mut Statements, source: &Source, start: usize) -> Result<(), Error> {
    let MoveGraph {
        version: _,
        rows,
        columns,
        leaper,
        leapers,
        surface,
        layers,
        open,
        start: first,
        end,
        holes,
        given,
        extra,
        clues,
        symmetry,
        adjacency,
    } = parse(source, start)?;
    let at_key = |key: &'static str| {
        move |error: Error| error.at(source.place(source.text.find(&format!("\"{key}")).unwrap_or(start)))
    };
    let square = |(row, column): (i32, i32)| Square::new(row, column);
    let set_size =
        |board: Board| board.held_area().and_then(|_| set_once(&mut said.board, board, "size")).map(|()| board);
    let board = Board::new(rows, columns).and_then(set_size).map_err(at_key("rows"))?;
    let pairs =
        if leapers.is_empty() { vec![leaper.unwrap_or((1, 2))] } else { [leapers, Vec::from_iter(leaper)].concat() };
    let leapers: Result<Vec<Leaper>, Error> = pairs.into_iter().map(|(a, b)| Leaper::new(a, b)).collect();
    leapers.and_then(Piece::of).and_then(|piece| said.piece.settle(piece)).map_err(at_key("leaper"))?;
    let surface = surface.map_or(Ok(Surface::Plane), |name| name.parse()).map_err(at_key("surface"))?;
    if surface != Surface::Plane {
        set_once(&mut said.surface, surface, "surface").map_err(at_key("surface"))?;
    }
    symmetry
        .map_or(Ok(()), |name| set_once(&mut said.symmetry, name.parse()?, "symmetry"))
        .map_err(at_key("symmetry"))?;
    let layers = layers.unwrap_or(1);
    if layers != 1 {
        said.set_layers(layers).map_err(at_key("layers"))?;
    }
    for (key, stated, slot) in [("start", first, &mut said.start), ("end", end, &mut said.end)] {
        stated.map_or(Ok(()), |stated| set_once(slot, square(stated), key)).map_err(at_key(key))?;
    }
    said.open |= open;
    said.clues.extend(clues.into_iter().map(|(row, column, step)| Clue::new(Square::new(row, column), step)));
    said.given.extend(given.into_iter().map(|numbers| Given::from(Move::from_numbers(numbers))));
    let mut holes: Vec<Square> = holes.into_iter().map(square).collect();
    let extra = extra.into_iter().map(Move::from_numbers).collect();
    holes.sort_unstable();
    let movement = Movement::new(said.piece.leapers.clone(), surface, layers).with_extra(extra);
    check_shape(&movement, board, false).map_err(at_key("layers"))?;
    said.forbidden.extend(deleted_moves(&movement, board, &holes, adjacency).map_err(at_key("adjacency"))?);
    said.is_graph |= movement.is_graph(board);
    said.extra.extend(movement.extra);
    said.holes.extend(holes);
    Ok(())
}

fn deleted_moves(
    movement: &Movement,
    board: Board,
    holes: &[Square],
    adjacency: Vec<Vec<u32>>,
) -> Result<Vec<Move>, Error> {
    if adjacency.len() as u64 != board.area() {
        let (lists, area) = (adjacency.len(), board.area());
        return Err(Error::input(format!("there are {lists} adjacency lists for the {area} squares of {board}")));
    }
    let present = |square: Square| board.contains(square) && holes.binary_search(&square).is_err();
    let mut deleted = Vec::new();
    for (from, mut listed) in board.squares().zip(adjacency) {
        let is_move = |to: u32| {
            u64::from(to) < board.area() && is_legal(movement, board, Move::new(from, board.square(to as usize)))
        };
        if let Some(to) = listed.iter().find(|&&to| !is_move(to)) {
            let (index, kind) = (board.index(from), movement.kind_of_move(board));
            return Err(Error::input(format!("index {index} lists {to}, which is no {kind} from it"))
                .help("moves may be deleted from the lists, but not added; a new one goes in \"extra\" as well"));
        }
        listed.sort_unstable();
        let is_deleted =
            |&to: &Square| present(from) && present(to) && listed.binary_search(&(board.index(to) as u32)).is_err();
        let targets = movement.landings(board, from).chain(movement.extra_from(from));
        deleted.extend(targets.filter(is_deleted).map(|to| Move::new(from, to)));
    }
    Ok(deleted)
}
