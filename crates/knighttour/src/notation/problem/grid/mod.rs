//! Puzzles as grids: some step numbers, with blanks and holes, and perhaps facts above them.
//!
//! No verifier can tell whether one was read rightly, and a misread one would most likely be said to have no tour.
//! So what is in doubt is refused.

mod lines;
mod program;
mod trim;

use super::settle::{MOST_SQUARES_WITH_CLUES, too_large_for_clues};
use super::statements::{Statements, set_once};
use crate::error::Error;
use crate::model::{Board, Clue, Origin, Square};
use crate::notation::Source;
use crate::notation::cells::is_bracket;
use crate::notation::source::clipped;
use lines::{Cell, Content, Line, Row};
use trim::Empties;

/// A grid ends its text, but for so many lines of facts or prose. Thus a long file of facts is told at a glance.
const MOST_LINES_BELOW: usize = 20;

#[derive(Clone, Debug)]
pub(super) struct Grid {
    source: Source,
    /// The number of its source.
    number: u32,
}

fn rows(source: &Source) -> Option<Vec<Row<'_>>> {
    let (mut rows, mut is_apart, mut rules) = (Vec::new(), false, Vec::new());
    for (line, text) in (1..).zip(source.text.lines()) {
        match lines::line(text) {
            Line::Program => return None,
            Line::Row(cells) => rows.push(Row { text, cells, line, is_apart: std::mem::take(&mut is_apart) }),
            Line::Rule => rules.push(rows.len()),
            Line::Fact | Line::Other => is_apart = true,
        }
    }
    // A table in Markdown must have a heading, if only an empty one.
    if rules == [1] && rows[0].is_empty() && rows.len() != rows[0].cells.len() {
        rows.remove(0);
    }
    let (first, last) = (rows.first()?, rows.last()?);
    let block = &source.text[source.offset_of(first.text)..source.offset_of(last.text) + last.text.len()];
    if block.contains(is_bracket) || (rows.len() == 1 && block.trim().contains(';') && block.trim().contains(' ')) {
        let grouped = lines::groups(block).map(|(text, cells)| Row { text, cells, line: first.line, is_apart: false });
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
    pub fn find(source: &Source, number: usize) -> Option<(Self, Source)> {
        let last_lines = source.text.lines().rev().filter(|line| !line.trim().is_empty()).take(MOST_LINES_BELOW);
        last_lines.map(lines::line).find(|line| matches!(line, Line::Row(_)))?;
        let mut rows = if program::is_program(source) { None } else { rows(source) }?;
        trim::drop_titles(&mut rows);
        let has_facts = source.text.lines().any(|text| matches!(lines::line(text), Line::Fact));
        let cells = || rows.iter().flat_map(|row| &row.cells);
        let numbers: Vec<u32> = cells().filter_map(Cell::number).filter(|&number| number > 0).collect();
        let has_blanks = cells().any(|cell| cell.is_blank() || cell.content == Content::Empty);
        // One line of numbers is a size or a list, and noughts and ones are a mask.
        let is_line = rows.len() == 1 && !has_blanks;
        let is_mask = numbers.len() > 2 && numbers.iter().all(|&number| number == 1);
        let is_sized = has_facts && (cells().count() > 1 || source.text.starts_with("size(1)"));
        if numbers.is_empty() || is_mask || (!is_sized && (is_line || trim::usual_width(&rows) < 2)) {
            return None;
        }
        let facts = source.text.lines().map(|text| if matches!(lines::line(text), Line::Fact) { text } else { "" });
        let facts = Source::new(&source.name, facts.collect::<Vec<_>>().join("\n"));
        Some((Self { source: source.clone(), number: number as u32 }, facts))
    }

    pub fn read(&self, said: &mut Statements) -> Result<(), Error> {
        let rows = self.bare_rows(said)?;
        let board = Board::new(rows.len() as i64, rows[0].cells.len() as i64)?;
        if board.area() > MOST_SQUARES_WITH_CLUES {
            return Err(too_large_for_clues(board));
        }
        self.check_is_one(&rows, said.layers)?;
        self.check_numbers(&rows)?;
        set_once(&mut said.board, board, "size").map_err(|error| self.at(rows[0].text, error))?;
        for ((row, cell), square) in
            rows.iter().flat_map(|row| row.cells.iter().map(move |cell| (row, cell))).zip(board.squares())
        {
            let origin = Origin { source: self.number, line: row.line as u32 };
            state(said, square, cell, origin).map_err(|error| self.at(cell.text, error))?;
        }
        Ok(())
    }

    fn at(&self, text: &str, error: Error) -> Error {
        error.at(self.source.place(self.source.offset_of(text)))
    }

    /// The rows of the board alone, which are equally long.
    fn bare_rows(&self, said: &mut Statements) -> Result<Vec<Row<'_>>, Error> {
        let (name, mut rows) = (&self.source.name, rows(&self.source).unwrap_or_default());
        if let Some(title) =
            trim::drop_titles(&mut rows).iter().find(|row| row.cells.iter().all(|cell| cell.number().is_some()))
        {
            said.warn("grid title", || {
                format!("{name}:{}: `{}` is taken for a title, and no row", title.line, clipped(title.text.trim()))
            });
        }
        if let Some(board) = said.board.filter(|board| board.area() > MOST_SQUARES_WITH_CLUES) {
            return Err(too_large_for_clues(board));
        }
        let can_count_off =
            !said.extra.is_empty() || said.leaps().lone_leaper().is_none_or(|leaper| leaper.lengths() == (0, 1));
        let [count, distinct] = tally(&rows);
        trim::drop_labels(&mut rows, can_count_off && count == distinct);
        let widest = Board::new(rows.len() as i64, rows.iter().map(|row| row.cells.len()).max().unwrap_or(0) as i64)?;
        if widest.area() > 4 * MOST_SQUARES_WITH_CLUES {
            return Err(too_large_for_clues(widest));
        } else if rows.iter().all(Row::is_empty) {
            return Err(self
                .at(rows[0].text, Error::input("this grid has labels, but no number"))
                .help("for an empty board, give its size alone"));
        }
        let empties = trim::settle_empties(&mut rows, said.board);
        let width = trim::usual_width(&rows);
        if empties == Empties::Unclear {
            let error = Error::input("the grid is larger than the board, and has empty lines on both sides");
            return Err(self.at(rows[0].text, error).help("write . in each blank, to show where the board lies"));
        } else if let Some(row) = rows.iter().find(|row| row.cells.len() != width) {
            let error =
                Error::input(format!("this row of the grid has {} cells, but another has {width}", row.cells.len()));
            return Err(self
                .at(row.text, error)
                .help("part the cells by spaces, and write . for a blank and # for a hole"));
        } else if empties != Empties::Nothing && said.board.is_none() && rows.len() != width {
            self.check_size(&rows)?;
            if empties == Empties::Blanks {
                let size = format!("{}x{width}", rows.len());
                said.warn("grid size", || {
                    format!("{name}: with its empty cells the grid is {size}; if empty lines were lost, give the size")
                });
            }
        }
        Ok(rows)
    }

    /// A spreadsheet drops empty lines at the edge of a grid, and adds others. Refuses an oblong that shows signs of it.
    fn check_size(&self, rows: &[Row<'_>]) -> Result<(), Error> {
        let (height, width) = (rows.len(), rows[0].cells.len());
        let cells = || rows.iter().flat_map(|row| &row.cells);
        let largest = cells().filter_map(Cell::number).max().unwrap_or(0) as usize;
        let [filled_height, filled_width] = trim::filled_size(rows, width);
        let fits_in_less = (filled_height < height && largest <= (height - 1) * width)
            || (filled_width < width && largest <= height * (width - 1));
        let fault = if cells().any(|cell| matches!(cell.content, Content::Word | Content::Doubtful)) {
            return Ok(());
        } else if largest > height * width {
            format!(
                "the number {largest} is too large for this grid of {height}x{width}, which may have lost empty lines"
            )
        } else if fits_in_less {
            format!(
                "this grid is {height}x{width} with the empty lines at its edge, which could also lie beside the board"
            )
        } else {
            return Ok(());
        };
        Err(self.at(rows[0].text, Error::input(fault)).help("give the size too, or write . in each blank"))
    }

    /// Refuses several puzzles in one text. An empty line within a puzzle has numbers round it that neither part could hold.
    fn check_is_one(&self, rows: &[Row<'_>], layers: Option<u32>) -> Result<(), Error> {
        let parts: Vec<&[Row<'_>]> = rows.chunk_by(|_, next| !next.is_apart).collect();
        let area = parts[0].len() * rows[0].cells.len();
        let are_alike = parts.iter().all(|part| part.len() == parts[0].len() && part.len() > 1 && tally(part)[0] > 0);
        let fit = rows.iter().flat_map(|row| &row.cells).filter_map(Cell::number).all(|number| number as usize <= area);
        if parts.len() > 1 && are_alike && fit && layers != Some(parts.len() as u32) {
            let error = Error::input(format!("a second grid begins here, of {}", parts.len()));
            return Err(self
                .at(parts[1][0].text, error)
                .help("give one puzzle at a time; if this is one, take out the lines between its rows"));
        }
        Ok(())
    }

    fn check_numbers(&self, rows: &[Row<'_>]) -> Result<(), Error> {
        let cells = || rows.iter().flat_map(|row| &row.cells);
        let squares = cells().filter(|cell| cell.content != Content::Hole).count();
        let ([count, distinct], zeros) =
            (tally(rows), cells().filter(|cell| cell.number() == Some(0)).collect::<Vec<_>>());
        let oversized = cells().filter_map(Cell::number).filter(|&number| number as usize > squares).count();
        if count > 3 && 3 * (count - distinct + if count == squares { oversized } else { 0 }) > count {
            let error = Error::input("this is no grid of clues: many of its numbers are repeated or too large");
            return Err(self
                .at(rows[0].text, error)
                .help("a grid has each step at most once, and . for a blank; a mask in digits needs --hole-char"));
        }
        match zeros[..] {
            [zero] if cells().filter_map(Cell::number).all(|number| (number as usize) < squares) => Err(self
                .at(zero.text, Error::input("this lone 0 could be a blank, or the first step"))
                .help("write . if it is a blank; if the steps count from 0, add 1 to each")),
            _ => Ok(()),
        }
    }
}

/// How many steps some rows have, and how many different ones.
fn tally(rows: &[Row<'_>]) -> [usize; 2] {
    let mut steps: Vec<u32> =
        rows.iter().flat_map(|row| &row.cells).filter_map(Cell::number).filter(|&step| step > 0).collect();
    steps.sort_unstable();
    [steps.len(), steps.chunk_by(u32::eq).count()]
}

fn state(said: &mut Statements, square: Square, cell: &Cell<'_>, origin: Origin) -> Result<(), Error> {
    let refuse = |fault: &str| {
        Err(Error::input(format!("`{}` {fault}", clipped(cell.text)))
            .help("a grid holds whole numbers from 1, . for a blank and # for a hole"))
    };
    match cell.content {
        Content::Blank | Content::Empty | Content::Number(0) => {}
        Content::Number(step) => said.clues.push(Clue { step, square, origin }),
        Content::Hole => said.holes.push(square),
        Content::Start => set_once(&mut said.start, square, "start")?,
        Content::End => set_once(&mut said.end, square, "end")?,
        Content::Doubtful => return refuse("could be a blank or a hole"),
        Content::Word => return refuse("is no step number"),
    }
    Ok(())
}
