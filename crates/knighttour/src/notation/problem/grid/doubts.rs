//! The ways in which a grid of clues could mean something else than it is read as. Each is an error with its remedy.

use std::collections::HashSet;

use super::lines::{Cell, Content, Row, tally};
use crate::error::{Error, Setting};
use crate::model::Board;
use crate::notation::Source;
use crate::notation::cells::{is_border, pitch, separates};
use crate::notation::source::clipped;

/// The checks of the grid in a source.
pub(super) struct Doubts<'a>(pub &'a Source);

fn cells<'a>(rows: &'a [Row<'a>]) -> impl Iterator<Item = &'a Cell<'a>> {
    rows.iter().flat_map(|row| &row.cells)
}

fn square_count(rows: &[Row<'_>]) -> usize {
    cells(rows).filter(|cell| cell.content != Content::Hole).count()
}

fn largest_number(rows: &[Row<'_>]) -> usize {
    cells(rows).filter_map(Cell::number).max().unwrap_or(0) as usize
}

/// The two vertices of a row that could be an edge, as in `1 2`, `1 -- 2` or `1 2 7` with a weight.
fn as_edge(row: &Row<'_>) -> Option<[u32; 2]> {
    let unworded = row.cells.iter().filter(|cell| cell.content != Content::Word);
    let mut cells: Vec<&Cell<'_>> = unworded.skip_while(|cell| cell.content == Content::Empty).collect();
    while cells.pop_if(|cell| cell.content == Content::Empty).is_some() {}
    if cells.get(1).is_some_and(|cell| cell.is_dash()) {
        cells.remove(1);
    }
    match cells.iter().map(|cell| cell.number()).collect::<Option<Vec<u32>>>()?[..] {
        [one, other] | [one, other, _] => Some([one, other]),
        _ => None,
    }
}

impl Doubts<'_> {
    pub fn at(&self, text: &str, error: Error) -> Error {
        error.at(self.0.place(self.0.offset_of(text)))
    }

    fn refuse(
        &self,
        text: &str,
        message: impl Into<String>,
        help: impl Into<crate::error::Suggestion>,
    ) -> Result<(), Error> {
        Err(self.at(text, Error::input(message)).help(help))
    }

    /// A list of edges names some vertex twice, which no grid does with a step. And a knight has no use for two columns.
    pub fn check_is_no_graph(&self, rows: &[Row<'_>], is_for_knight: bool) -> Result<(), Error> {
        let edges: Vec<(&Row<'_>, [u32; 2])> = rows.iter().filter_map(|row| Some((row, as_edge(row)?))).collect();
        let mut seen = HashSet::new();
        let mut vertices = edges.iter().flat_map(|edge| edge.1).filter(|&vertex| vertex > 0);
        let is_narrow = is_for_knight && edges.len() == rows.len() && rows.iter().all(|row| row.cells.len() == 2);
        if 2 * edges.len() > rows.len() && (is_narrow || !vertices.all(|vertex| seen.insert(vertex))) {
            return Err(self
                .at(edges[0].0.text, Error::input("this could be a list of edges, or a grid of clues"))
                .help(Setting::InputKind("edges").to("read it as edges"))
                .or(Setting::InputKind("clues").to("as clues")));
        }
        Ok(())
    }

    /// A short line without words may be a row whose blanks are spaces. It is a title only if it gives the size, or a
    /// number that is too large for a step.
    pub fn check_titles(&self, titles: &[Row<'_>], board: Board) -> Result<(), Error> {
        for title in titles.iter().filter(|title| title.cells.iter().all(|cell| cell.content != Content::Word)) {
            let numbers: Vec<u32> = title.cells.iter().filter_map(Cell::number).collect();
            let is_title = match numbers[..] {
                [] => title.cells.iter().all(|cell| matches!(cell.content, Content::Doubtful | Content::Empty)),
                [one @ other] | [one, other]
                    if [board, board.transposed()].contains(&Board { rows: one, columns: other }) =>
                {
                    true
                }
                _ => numbers.iter().any(|&number| u64::from(number) > 2 * board.area()),
            };
            if !is_title {
                return self.refuse(
                    title.text,
                    format!("this line could be a title or a row of the {board} grid"),
                    "if it is a row, write . in each blank; if it is a title, begin it with %",
                );
            }
        }
        Ok(())
    }

    /// Refuses cells that stand in evenly spaced columns, but not in the same ones in each row: the gaps may be cells.
    pub fn check_alignment(&self, rows: &[Row<'_>]) -> Result<(), Error> {
        let is_spaced = |row: &Row<'_>| {
            row.text.is_ascii()
                && !row.text.contains(|mark| mark != ' ' && separates(mark))
                && row.cells.iter().all(|cell| !cell.text.is_empty())
        };
        if !rows.iter().all(is_spaced) {
            return Ok(());
        }
        // Numbers may be flush left or flush right.
        let edges = |row: &Row<'_>, is_right: bool| -> Vec<usize> {
            let left = |cell: &Cell<'_>| self.0.offset_of(cell.text) - self.0.offset_of(row.text);
            row.cells.iter().map(|cell| left(cell) + if is_right { cell.text.len() } else { 0 }).collect()
        };
        let widest = cells(rows).map(|cell| cell.text.len()).max().unwrap_or(0);
        let has_columns = |is_right: bool| pitch(rows.iter().flat_map(|row| edges(row, is_right))) > widest;
        let shifted = |is_right: bool| rows.iter().find(|row| edges(row, is_right) != edges(&rows[0], is_right));
        match (shifted(false), shifted(true)) {
            (Some(_), Some(row)) if has_columns(false) || has_columns(true) => self.refuse(
                row.text,
                "this row of the grid is not aligned with the first",
                "write # for a hole and . for a blank in each gap, or align the rows",
            ),
            _ => Ok(()),
        }
    }

    /// Refuses several puzzles in one text. An empty line within a puzzle has numbers round it that neither part could hold.
    pub fn check_is_one(&self, rows: &[Row<'_>], layers: Option<u32>) -> Result<(), Error> {
        let parts: Vec<&[Row<'_>]> = rows.chunk_by(|_, next| !next.is_apart).collect();
        let are_alike = parts.iter().all(|part| part.len() == parts[0].len() && part.len() > 1 && tally(part)[0] > 0);
        let fit = largest_number(rows) <= parts[0].len() * rows[0].cells.len();
        if parts.len() > 1 && are_alike && fit && layers != Some(parts.len() as u32) {
            return self.refuse(
                parts[1][0].text,
                format!("a second grid begins here, of {}", parts.len()),
                "give one puzzle at a time; if this is one, take out the lines between its rows",
            );
        }
        Ok(())
    }

    pub fn check_numbers(&self, rows: &[Row<'_>]) -> Result<(), Error> {
        let (squares, [count, distinct]) = (square_count(rows), tally(rows));
        let oversized = cells(rows).filter_map(Cell::number).filter(|&number| number as usize > squares).count();
        if count > 2 && 3 * (count - distinct + if count == squares { oversized } else { 0 }) > count {
            let error = Error::input("this is not a grid of clues: many of its numbers are repeated or too large");
            return Err(self
                .at(rows[0].text, error)
                .help("give each step at most once")
                .or(Setting::HoleChar(None).to("if it is a mask in digits, name the sign of its holes"))
                .or(Setting::InputKind("matrix").to("if it is an adjacency matrix, say so")));
        }
        match cells(rows).filter(|cell| cell.number() == Some(0)).collect::<Vec<_>>()[..] {
            [zero] if largest_number(rows) < squares => self.refuse(
                zero.text,
                "this lone 0 could be a blank, or the first step",
                "write . if it is a blank; if the steps count from 0, add 1 to each",
            ),
            _ => Ok(()),
        }
    }

    /// Refuses two signs for a blank, as one of them is likely to be a hole; and decides what `-1` is.
    pub fn settle_signs(&self, rows: &mut [Row<'_>]) -> Result<(), Error> {
        let sign = |cell: &Cell<'_>| cell.text.chars().next();
        let mut blanks = cells(rows).filter(|cell| cell.is_blank() || cell.content == Content::Empty);
        let first = blanks.next();
        if let Some((first, other)) =
            first.and_then(|first| Some((first, blanks.find(|cell| sign(cell) != sign(first))?)))
        {
            let [one, two] = [first, other].map(|cell| {
                if cell.text.is_empty() { "an empty cell".into() } else { format!("`{}`", clipped(cell.text)) }
            });
            return self.refuse(
                other.text,
                format!("this grid has both {one} and {two}, and one of them may be a hole"),
                Setting::HoleChar(None).to("write # for a hole and . for every blank, or name the sign of the holes"),
            );
        }
        let has_other_blank = first.is_some();
        drop(blanks);
        // Without another sign, the numbers that are missing need the cells with -1. If none is missing, the doubt stays.
        let minus_one = match has_other_blank {
            true => Content::Hole,
            false if largest_number(rows) > tally(rows)[0] => Content::Blank,
            false => return Ok(()),
        };
        for cell in rows.iter_mut().flat_map(|row| &mut row.cells).filter(|cell| cell.content == Content::MinusOne) {
            cell.content = minus_one;
        }
        Ok(())
    }

    /// A spreadsheet drops empty lines at the edge of a grid, and adds others. So an oblong whose blanks are empty cells
    /// is believed only if it has its last number.
    pub fn check_size(&self, rows: &[Row<'_>], board: Board) -> Result<(), Error> {
        let has = |content: Content| cells(rows).any(|cell| cell.content == content);
        // A table with bars, or one in LaTeX, shows all its lines.
        let is_drawn = rows[0].text.contains(|mark| is_border(mark) || mark == '&');
        let (largest, squares) = (largest_number(rows), square_count(rows));
        let fault = if board.rows == board.columns || has(Content::Word) || has(Content::Doubtful) {
            return Ok(());
        } else if largest > squares {
            format!("the number {largest} is too large for this grid of {board}, which may have lost empty lines")
        } else if largest < squares && has(Content::Empty) && !is_drawn {
            format!("this grid is {board}, but a spreadsheet may have dropped or added empty lines at its edge")
        } else {
            return Ok(());
        };
        self.refuse(rows[0].text, fault, "give the size too, or write . in each blank")
    }
}
