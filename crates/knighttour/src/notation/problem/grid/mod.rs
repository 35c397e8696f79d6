//! Puzzles as grids: some step numbers, with blanks and holes, and perhaps facts above them.
//!
//! No verifier can tell whether one was read rightly, and a misread one would most likely be said to have no tour.
//! So what is in doubt is refused.

mod doubts;
mod lines;
mod program;
mod trim;

use super::statements::Statements;
use crate::constraints::{MOST_SQUARES_WITH_CLUES, too_large_for_clues};
use crate::error::set_once;
use crate::error::{Error, Setting};
use crate::model::{Board, Origin, PuzzleKind, Square};
use crate::notation::Source;
use crate::notation::cells::is_bracket;
use crate::notation::source::clipped;
use doubts::Doubts;
use lines::{Cell, Content, Line, Row, tally};
use trim::Empties;

/// A grid ends its text, but for so many lines of facts or prose. Thus a long file of facts is told at a glance.
const MOST_LINES_BELOW: usize = 20;

#[derive(Clone, Debug)]
pub(super) struct Grid {
    source: Source,
    /// The number of its source.
    number: u32,
    hole: Option<char>,
    /// The caller has said that it is a grid.
    is_stated: bool,
}

fn rows(source: &Source, hole: Option<char>) -> Option<Vec<Row<'_>>> {
    let lines: Vec<Line<'_>> = source.text.lines().map(|text| lines::line(text, hole)).collect();
    let plain_rows = || lines.iter().filter_map(|line| if let Line::Row(cells) = line { Some(cells) } else { None });
    let width = trim::commonest(plain_rows().map(Vec::len).collect());
    let blank = plain_rows().flatten().find(|cell| cell.is_blank()).map(|cell| cell.text);
    let (mut rows, mut is_apart, mut rules) = (Vec::new(), false, Vec::new());
    for ((line, text), kind) in (1..).zip(source.text.lines()).zip(lines) {
        let cells = match kind {
            Line::Program => return None,
            Line::Row(cells) => cells,
            Line::Other(cells) if lines::may_be_row(&cells, width) => cells,
            Line::Rule(cells) if cells.len() == width && cells.iter().all(|cell| Some(cell.text) == blank) => cells,
            Line::Rule(_) => {
                rules.push(rows.len());
                continue;
            }
            Line::Fact | Line::Other(_) => {
                is_apart = true;
                continue;
            }
        };
        rows.push(Row { text, cells, line, is_apart: std::mem::take(&mut is_apart) });
    }
    // A table in Markdown must have a heading, if only an empty one.
    if rules == [1] && rows[0].is_empty() && rows.len() != rows[0].cells.len() {
        rows.remove(0);
    }
    let (first, last) = (rows.first()?, rows.last()?);
    let block = &source.text[source.offset_of(first.text)..source.offset_of(last.text) + last.text.len()];
    if block.contains(is_bracket) || (rows.len() == 1 && block.trim().contains(';') && block.trim().contains(' ')) {
        let grouped =
            lines::groups(block, hole).map(|(text, cells)| Row { text, cells, line: first.line, is_apart: false });
        let grouped: Vec<Row<'_>> = grouped.collect();
        if grouped.len() > 1
            && grouped.iter().all(|row| row.cells.len() == grouped[0].cells.len() && row.cells.len() > 1)
        {
            return Some(grouped);
        }
    }
    Some(rows)
}

impl Grid {
    /// The grid that a text holds, if any, and the text with nothing left but its facts.
    pub fn find(source: &Source, number: u32, hole: Option<char>, is_stated: bool) -> Option<(Self, Source)> {
        let last_lines = source.text.lines().rev().filter(|line| !line.trim().is_empty()).take(MOST_LINES_BELOW);
        last_lines.map(|text| lines::line(text, hole)).find(|line| matches!(line, Line::Row(_)))?;
        let mut rows = if program::is_program(source) { None } else { rows(source, hole) }?;
        trim::drop_titles(&mut rows);
        let is_fact = |text: &str| matches!(lines::line(text, hole), Line::Fact);
        let has_facts = source.text.lines().any(is_fact);
        let cells = || rows.iter().flat_map(|row| &row.cells);
        let numbers: Vec<u32> = cells().filter_map(Cell::number).filter(|&number| number > 0).collect();
        let has_blanks =
            cells().any(|cell| cell.is_blank() || matches!(cell.content, Content::Empty | Content::MinusOne));
        // One line of numbers is a size or a list. Noughts and ones are a mask, and so is any one digit beside a named hole.
        let is_line = rows.len() == 1 && !has_blanks;
        let is_mask = match hole {
            Some(_) => numbers.len() > 1 && numbers.iter().all(|&number| number == numbers[0]),
            None => numbers.len() > 2 && numbers.iter().all(|&number| number == 1),
        };
        let is_sized = has_facts && (cells().count() > 1 || source.text.starts_with("size(1)"));
        if !is_stated && (numbers.is_empty() || is_mask || (!is_sized && (is_line || trim::usual_width(&rows) < 2))) {
            return None;
        }
        let facts = source.text.lines().map(|text| if is_fact(text) { text } else { "" });
        let facts = Source::new(&source.name, facts.collect::<Vec<_>>().join("\n"));
        Some((Self { source: source.clone(), number, hole, is_stated }, facts))
    }

    pub fn read(&self, said: &mut Statements) -> Result<(), Error> {
        let (doubts, mut rows) = (Doubts(&self.source), rows(&self.source, self.hole).unwrap_or_default());
        let titles = trim::drop_titles(&mut rows);
        if said.draft.is_hexagonal() {
            trim::fill_out_honeycomb(&mut rows);
        }
        for row in &rows {
            self.source.check_is_legible(row.text)?;
        }
        if !self.is_stated && said.draft.kind.is_none() {
            doubts.check_is_no_graph(&rows, said.may_be_graph())?;
        }
        let empties = self.strip(&mut rows, said)?;
        let board = Board::new(rows.len() as i64, rows[0].cells.len() as i64)?;
        if board.area() > MOST_SQUARES_WITH_CLUES {
            return Err(too_large_for_clues(board));
        }
        doubts.check_titles(&titles, board)?;
        // Every other row of hexagons may be indented.
        let stride = if said.draft.is_hexagonal() { 2 } else { 1 };
        for first in 0..stride {
            doubts.check_alignment(&rows.iter().skip(first).step_by(stride).cloned().collect::<Vec<_>>())?;
        }
        doubts.check_is_one(&rows, said.layers)?;
        if matches!(said.draft.kind, Some(PuzzleKind::Hidato | PuzzleKind::Numbrix)) {
            trim::tell_signs_by_last_number(&mut rows);
        }
        doubts.check_numbers(&rows)?;
        doubts.settle_signs(&mut rows)?;
        if said.board.is_none() && empties != Empties::Nothing {
            doubts.check_size(&rows, board)?;
        }
        if !fills_in_earlier_puzzle(said, &rows) {
            said.claim_board(self.number)?;
        }
        set_once(&mut said.board, board, "size").map_err(|error| doubts.at(rows[0].text, error))?;
        for ((row, cell), square) in
            rows.iter().flat_map(|row| row.cells.iter().map(move |cell| (row, cell))).zip(board.squares())
        {
            let origin = Origin { source: self.number, line: row.line as u32 };
            state(said, square, cell, origin).map_err(|error| doubts.at(cell.text, error))?;
        }
        Ok(())
    }

    /// Leaves the rows of the board alone, which are equally long.
    fn strip(&self, rows: &mut Vec<Row<'_>>, said: &Statements) -> Result<Empties, Error> {
        let error = |row: &Row<'_>, message: &str| self.source.error(self.source.offset_of(row.text), message);
        if let Some(board) = said.board.filter(|board| board.area() > MOST_SQUARES_WITH_CLUES) {
            return Err(too_large_for_clues(said.grid().size(board)));
        }
        let can_count_off =
            !said.draft.extra.is_empty() || said.grid().lone_leaper().is_none_or(|leaper| leaper.lengths() == (0, 1));
        let [count, distinct] = tally(rows);
        trim::drop_labels(rows, can_count_off && count == distinct);
        let widest = Board::new(rows.len() as i64, rows.iter().map(|row| row.cells.len()).max().unwrap_or(0) as i64)?;
        if widest.area() > 4 * MOST_SQUARES_WITH_CLUES {
            return Err(too_large_for_clues(widest));
        } else if rows.iter().all(Row::is_empty) {
            return Err(
                error(&rows[0], "this grid has labels, but no number").help("for an empty board, give its size alone")
            );
        }
        let empties = trim::settle_empties(rows, said.board);
        let width = trim::usual_width(rows);
        if empties == Empties::Unclear {
            Err(error(&rows[0], "the grid is larger than the board, and has empty lines on both sides")
                .help("write . in each blank, to show where the board lies"))
        } else if let Some(row) = rows.iter().find(|row| row.cells.len() != width) {
            Err(error(row, &format!("this row of the grid has {} cells, but another has {width}", row.cells.len()))
                .help("separate the cells by spaces, and write . for a blank and # for a hole"))
        } else {
            Ok(empties)
        }
    }
}

/// Whether a grid has every clue of the input that states the board, and so is the same puzzle with a player's entries.
fn fills_in_earlier_puzzle(said: &Statements, rows: &[Row<'_>]) -> bool {
    let number_at = |square: Square| {
        let [row, column] = [square.row, square.column].map(|each| (each as usize).wrapping_sub(1));
        rows.get(row)?.cells.get(column)?.number()
    };
    let mut clues = said.draft.clues.iter().filter(|clue| Some(clue.origin.source) == said.board_source).peekable();
    clues.peek().is_some() && clues.all(|clue| number_at(clue.square) == Some(clue.step))
}

fn state(said: &mut Statements, square: Square, cell: &Cell<'_>, origin: Origin) -> Result<(), Error> {
    let refuse = |fault: &str| {
        Err(Error::input(format!("`{}` {fault}", clipped(cell.text)))
            .help("write whole numbers from 1, . for a blank and # for a hole")
            .or(Setting::HoleChar(None).to("name another sign for holes")))
    };
    match cell.content {
        Content::Blank | Content::Empty | Content::Number(0) => {}
        Content::Number(step) => said.write_number(square, step, origin),
        Content::Hole => said.draft.holes.push(square),
        Content::Start => set_once(&mut said.draft.start, square, "start")?,
        Content::End => set_once(&mut said.draft.end, square, "end")?,
        Content::Doubtful | Content::MinusOne => return refuse("could be a blank or a hole"),
        Content::Word => return refuse("is not a step number"),
    }
    Ok(())
}
