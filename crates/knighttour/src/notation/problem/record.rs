//! The problem of a puzzle that was written as JSON or CSV. Its solution, grade and score are not relied on.

use super::facts;
use super::postponed::Postponed;
use super::statements::Statements;
use crate::constraints::{CellShape, Constraint, ForbiddenEdges, Kind};
use crate::error::{Error, set_once};
use crate::model::{Board, Move, Origin};
use crate::notation::Source;
use crate::notation::record::Record;

pub(super) fn read(
    said: &mut Statements,
    postponed: &mut Postponed,
    source: &Source,
    record: &Record,
) -> Result<(), Error> {
    let origin = Origin { source: said.draft.sources.names.len() as u32 - 1, line: 0 };
    let at_key = |key: &'static str| move |error: Error| error.at(source.place(source.text.find(key).unwrap_or(0)));
    said.claim_board(origin.source)?;
    let board = Board::new(record.rows.into(), record.columns.into()).map_err(at_key("row"))?;
    if record.grid.len() != board.rows as usize || record.grid.iter().any(|row| row.len() != board.columns as usize) {
        return Err(at_key("grid")(Error::input(format!("the grid does not have the {board} cells of its board"))));
    }
    set_once(&mut said.board, board, "size")?;
    for (constraint, word) in [(&Kind as &dyn Constraint, &record.kind), (&CellShape, &record.cells)] {
        let state = |word: &String| constraint.state(&mut said.draft, word.as_str().into(), origin);
        word.as_ref().map(state).transpose().map_err(at_key(constraint.notation().key))?;
    }
    facts::read(said, postponed, &Source::new(format!("the facts in {}", source.name), record.facts.as_str()), false)?;
    // Only another piece, or a graph, which has one row, is written without a kind.
    if record.kind.is_none() && said.draft.kind.is_none() && said.piece.leapers.is_empty() && board.rows > 1 {
        return Err(at_key("kind")(
            Error::input("the puzzle has no kind").help("write knight, hidato, numbrix or zip"),
        ));
    }
    for &wall in &record.walls {
        ForbiddenEdges.state(&mut said.draft, Move::from_numbers(wall).into(), origin)?;
    }
    for (square, cell) in board.squares().zip(record.grid.iter().flatten()) {
        match *cell {
            None => said.draft.holes.push(square),
            Some(0) => {}
            Some(number) => said.write_number(square, number, origin),
        }
    }
    said.draft.sources.says_closed |= record.closed;
    (said.draft.sources.has_grid, said.is_open_by_default) = (true, true);
    Ok(())
}
