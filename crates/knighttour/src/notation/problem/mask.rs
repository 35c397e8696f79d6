//! Boards as masks: a line for each row, `.` a square, `#` a hole, `S` and `E` the ends.
//!
//! No verifier can tell whether a mask was read rightly, so whatever could be a part of the board is
//! read as one, and whatever is doubtful is refused.

use std::collections::BTreeSet;

use super::predicates::Predicate;
use super::statements::Statements;
use crate::error::set_once;
use crate::error::{Error, Setting};
use crate::model::{Board, Square};
use crate::notation::Source;
use crate::notation::cells::pitch;

const STANDARD: &str = ".#SEse";
const ENDS: &str = "SEse";
const SIGNS_OF_FACTS: [&str; 5] = ["(", ":-", "#const", "#show", "#include"];

pub(super) struct Mask<'a> {
    source: &'a Source,
    hole: Option<char>,
    rows: Vec<&'a str>,
}

/// A character of a row, at an offset in it. Its column counts fields if the row has separators, and otherwise characters.
#[derive(Clone, Copy)]
struct Cell {
    offset: usize,
    column: usize,
    mark: char,
}

/// The cells of a row, without whatever spaces them out.
fn cells(row: &str, hole: Option<char>) -> impl Iterator<Item = Cell> {
    let separates = move |mark: char| Some(mark) != hole && ",;\t".contains(mark);
    let (has_fields, mut column) = (row.trim_end().contains(separates), 0);
    row.char_indices().filter_map(move |(offset, mark)| {
        let cell = Cell { offset, column, mark };
        column += usize::from(!has_fields || separates(mark));
        (!separates(mark) && mark != ' ' && (mark != '"' || hole == Some('"'))).then_some(cell)
    })
}

impl<'a> Mask<'a> {
    /// `None` if the text may be facts.
    pub fn find(source: &'a Source, hole: Option<char>) -> Result<Option<Self>, Error> {
        let is_comment = |line: &str| hole != Some('%') && line.trim_start().starts_with('%');
        let mut mask = Self { source, hole, rows: Vec::new() };
        for line in source.text.lines() {
            if !is_comment(line) && SIGNS_OF_FACTS.iter().any(|sign| line.contains(sign)) {
                return Ok(None);
            }
            mask.rows.push(line);
        }
        // `%%..%%` is a row whose holes are written so.
        let last_width =
            mask.rows.iter().rfind(|row| !is_comment(row) && !row.trim().is_empty()).map(|row| mask.width(row));
        let may_be_row = |line: &str| {
            let marks: String = cells(line, hole).map(|cell| cell.mark).collect();
            Some(marks.len()) == last_width && marks.contains('.') && marks.chars().all(|mark| "%.".contains(mark))
        };
        mask.rows.retain(|line| !is_comment(line) || may_be_row(line));
        mask.drop_empty_rows();
        if mask.rows.is_empty() || Predicate::begins(mask.rows[0]) {
            return Ok(None);
        } else if mask.rows.len() > 1 && mask.begins_with_title() {
            mask.rows.remove(0);
            mask.drop_empty_rows();
        }
        if hole.is_some() {
            mask.drop_spacing();
            return Ok(Some(mask));
        }
        let stranger = |&row: &&'a str| Some((row, cells(row, hole).find(|cell| !STANDARD.contains(cell.mark))?));
        let are_even = mask.rows.len() > 1 && mask.rows.iter().all(|row| mask.width(row) == mask.width(mask.rows[0]));
        let has_plain_row = || mask.rows.iter().any(|row| mask.width(row) > 1 && stranger(row).is_none());
        match mask.rows.iter().find_map(stranger) {
            Some((row, cell)) if are_even || has_plain_row() => {
                let message = format!("this looks like a mask, but {:?} is not one of . # S E", cell.mark);
                let help = Setting::HoleChar(None).to("if it is a hole, say so");
                let error = source
                    .error(source.offset_of(row) + cell.offset, message)
                    .help(help)
                    .or("if the line is a title, begin it with %");
                let (kind, what) = if "01".contains(cell.mark) {
                    ("matrix", "an adjacency matrix")
                } else {
                    ("edges", "a list of edges")
                };
                Err(error.or(Setting::InputKind(kind).to(format!("if it is {what}, say so"))))
            }
            Some(_) => Ok(None),
            None => Ok(Some(mask)),
        }
    }

    fn has_blank_holes(&self) -> bool {
        self.hole == Some(' ')
    }

    fn width(&self, row: &str) -> usize {
        match self.has_blank_holes() {
            true => cells(row, self.hole).last().map_or(0, |cell| cell.column + 1),
            false => cells(row, self.hole).count(),
        }
    }

    /// Where holes are blank, so is a row of them, and editors strip its spaces.
    fn drop_empty_rows(&mut self) {
        let (hole, blank) = (self.hole, self.has_blank_holes());
        let is_row = |row: &&str| cells(row, hole).next().is_some() || (blank && row.contains(' '));
        self.rows.truncate(self.rows.iter().rposition(is_row).map_or(0, |last| last + 1));
        self.rows.drain(..self.rows.iter().position(is_row).unwrap_or(0));
        self.rows.retain(|row| blank || is_row(row));
    }

    /// An empty line after every row is spacing, and no row of holes.
    fn drop_spacing(&mut self) {
        if self.rows.len() > 3 && self.rows.iter().skip(1).step_by(2).all(|row| self.width(row) == 0) {
            self.rows = self.rows.iter().copied().step_by(2).collect();
        }
    }

    /// A first line is a title if it is not as wide as a row, and is written in other characters than the rows are.
    fn begins_with_title(&self) -> bool {
        let (first, others) = (self.rows[0], &self.rows[1..]);
        let is_known = |&mark: &char| {
            self.hole.map_or(STANDARD.contains(mark), |hole| mark == hole)
                || others.iter().any(|row| row.contains(mark))
        };
        let marks: BTreeSet<char> =
            cells(first, self.hole).map(|cell| cell.mark).filter(|&mark| !ENDS.contains(mark)).collect();
        let (known, strangers): (Vec<char>, Vec<char>) = marks.into_iter().partition(is_known);
        let is_prose = strangers.len() > 1 && strangers.iter().any(|mark| mark.is_alphabetic());
        // Where holes are blank, a row may be short.
        let is_ornament = !strangers.is_empty() && known.is_empty() && !self.has_blank_holes();
        (is_prose || is_ornament) && others.iter().map(|row| self.width(row)).max() != Some(self.width(first))
    }

    /// The characters or fields from one cell to the next. Where holes are blank, the spaces between cells look like more.
    fn pitch(&self) -> usize {
        pitch(self.rows.iter().flat_map(|row| cells(row, self.hole)).map(|cell| cell.column)).max(1)
    }

    pub fn read(&self, said: &mut Statements) -> Result<(), Error> {
        let (source, hole, blank) = (self.source, self.hole, self.has_blank_holes());
        for row in &self.rows {
            source.check_is_legible(row)?;
        }
        self.check_signs()?;
        let pitch = if blank { self.pitch() } else { 1 };
        let padded = |row: &&str| {
            self.width(row).max(if row.contains([',', ';', '\t']) || pitch > 1 { 0 } else { row.chars().count() })
        };
        let columns = if blank {
            self.rows.iter().map(padded).max().unwrap_or(0).div_ceil(pitch)
        } else {
            self.width(self.rows[0])
        };
        let located = |offset: usize| move |error: Error| error.at(source.place(offset));
        let board = Board::new(self.rows.len() as i64, columns as i64)?;
        board.held_area()?;
        set_once(&mut said.board, board, "size").map_err(located(source.offset_of(self.rows[0])))?;
        for (row, text) in (1..).zip(&self.rows) {
            let (offset, width) = (source.offset_of(text), self.width(text));
            if width != columns && !blank {
                let message = format!("this row of the mask has {width} cells, but the first has {columns}");
                return Err(source
                    .error(offset, message)
                    .help("make all rows the same length")
                    .or(Setting::HoleChar(Some(' ')).to("if the holes are blank, say so")));
            }
            let square = |column: usize| Square::new(row, column as i32 + 1);
            let mut next = 0;
            for cell in cells(text, hole) {
                let column = if blank { cell.column / pitch } else { next };
                if column < next {
                    return Err(
                        source.error(offset + cell.offset, "this field of the mask has more than one character")
                    );
                }
                said.draft.holes.extend((std::mem::replace(&mut next, column + 1)..column).map(square));
                let place = located(offset + cell.offset);
                match cell.mark {
                    mark if mark == hole.unwrap_or('#') => said.draft.holes.push(square(column)),
                    'S' | 's' => set_once(&mut said.draft.start, square(column), "start").map_err(place)?,
                    'E' | 'e' => set_once(&mut said.draft.end, square(column), "end").map_err(place)?,
                    _ => {}
                }
            }
            said.draft.holes.extend((next..columns).map(square));
        }
        self.check_alignment()
    }

    /// Refuses two signs for a square: one of them may well be a hole, an end or a clue.
    fn check_signs(&self) -> Result<(), Error> {
        let is_square = |mark: char| mark != self.hole.unwrap_or('#') && !ENDS.contains(mark);
        let all = self.rows.iter().flat_map(|&row| cells(row, self.hole).map(move |cell| (row, cell)));
        let mut squares = all.filter(|(_, cell)| is_square(cell.mark));
        let Some((_, first)) = squares.next() else { return Ok(()) };
        let Some((row, other)) = squares.find(|(_, cell)| cell.mark != first.mark) else { return Ok(()) };
        let message = format!("this mask has both {:?} and {:?}, and neither is its hole", first.mark, other.mark);
        Err(self.source.error(self.source.offset_of(row) + other.offset, message).help(
            "write every square with one character, and S and E for the ends; separate clues by spaces; \
             if a line is a title, begin it with %",
        ))
    }

    fn check_alignment(&self) -> Result<(), Error> {
        let columns = |row| cells(row, self.hole).map(|cell| cell.column);
        match self.rows.iter().find(|row| !self.has_blank_holes() && !columns(row).eq(columns(self.rows[0]))) {
            Some(row) => Err(self
                .source
                .error(self.source.offset_of(row), "this row of the mask is not aligned with the first")
                .help(Setting::HoleChar(Some(' ')).to("if the gaps are holes, say so"))
                .or("align the rows")),
            None => Ok(()),
        }
    }
}
