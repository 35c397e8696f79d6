//! Boards as masks: a line for each row, `.` a square, `#` a hole, `S` and `E` the ends.
//!
//! No verifier can tell whether a mask was read rightly, so whatever could be a part of the board is
//! read as one, and whatever is doubtful gets a warning.

use std::collections::BTreeMap;

use super::statements::{Statements, set_once};
use crate::error::Error;
use crate::model::{Board, Square};
use crate::notation::Source;
use crate::notation::source::clipped;

const STANDARD: &str = ".#SEse";
const ENDS: &str = "SEse";
const SIGNS_OF_FACTS: [&str; 5] = ["(", ":-", "#const", "#show", "#include"];

pub(super) struct Mask<'a> {
    source: &'a Source,
    hole: Option<char>,
    title: Option<&'a str>,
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

fn greatest_common_divisor(one: usize, other: usize) -> usize {
    if other == 0 { one } else { greatest_common_divisor(other, one % other) }
}

impl<'a> Mask<'a> {
    /// `None` if the text may be facts.
    pub fn find(source: &'a Source, hole: Option<char>) -> Result<Option<Self>, Error> {
        let is_comment = |line: &str| hole != Some('%') && line.trim_start().starts_with('%');
        let mut mask = Self { source, hole, title: None, rows: Vec::new() };
        for line in source.text.lines().filter(|line| !is_comment(line)) {
            if SIGNS_OF_FACTS.iter().any(|sign| line.contains(sign)) {
                return Ok(None);
            }
            mask.rows.push(line);
        }
        let is_fact = |row: &str| row.trim().eq_ignore_ascii_case("open.");
        mask.drop_empty_rows();
        if mask.rows.len() > 1 && !is_fact(mask.rows[0]) && mask.begins_with_title() {
            mask.title = Some(mask.rows.remove(0));
            mask.drop_empty_rows();
        }
        if mask.rows.iter().all(|row| is_fact(row)) {
            return Ok(None);
        } else if hole.is_some() {
            mask.drop_spacing();
            return Ok(Some(mask));
        }
        let stranger = |&row: &&'a str| Some((row, cells(row, hole).find(|cell| !STANDARD.contains(cell.mark))?));
        match mask.rows.iter().find_map(stranger) {
            Some((row, cell))
                if mask.rows.len() > 1 && mask.rows.iter().all(|row| mask.width(row) == mask.width(mask.rows[0])) =>
            {
                let message = format!("this looks like a mask, but {:?} is not one of . # S E", cell.mark);
                let help = "say which character is a hole with --hole-char; every other one is then a square";
                Err(source.error(source.offset_of(row) + cell.offset, message).help(help))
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

    /// A first line is a row if it has only the characters of the others. One stranger may be the start or a slip.
    fn begins_with_title(&self) -> bool {
        let (first, others) = (self.rows[0], &self.rows[1..]);
        let is_known = |mark: char| match self.hole {
            Some(hole) => mark == hole || others.iter().any(|row| row.contains(mark)),
            None => STANDARD.contains(mark) || others.iter().any(|row| row.contains(mark)),
        };
        let mut marks = BTreeMap::new();
        cells(first, self.hole)
            .filter(|cell| !ENDS.contains(cell.mark))
            .for_each(|cell| *marks.entry(cell.mark).or_insert(0) += 1);
        let count =
            |known: bool| marks.iter().filter(|mark| is_known(*mark.0) == known).map(|mark| mark.1).sum::<usize>();
        let widths = || others.iter().map(|row| self.width(row));
        let fits = match self.has_blank_holes() {
            true => widths().any(|width| width >= self.width(first)),
            false => widths().take(1).eq([self.width(first)]),
        };
        match (count(false), count(true)) {
            (0, _) => false,
            (1, known) => !fits && known == 0,
            (strangers, known) => !fits || known < strangers,
        }
    }

    /// The characters or fields from one cell to the next. Where holes are blank, the spaces between cells look like more.
    fn pitch(&self) -> usize {
        let columns = || self.rows.iter().flat_map(|row| cells(row, self.hole)).map(|cell| cell.column);
        let least = columns().min().unwrap_or(0);
        columns().fold(0, |pitch, column| greatest_common_divisor(column - least, pitch)).max(1)
    }

    pub fn read(&self, said: &mut Statements) -> Result<(), Error> {
        let (source, hole, blank) = (self.source, self.hole, self.has_blank_holes());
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
                    .help("make all rows the same length; if the holes are blank, give --hole-char ' '"));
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
                said.holes.extend((std::mem::replace(&mut next, column + 1)..column).map(square));
                let place = located(offset + cell.offset);
                match cell.mark {
                    mark if mark == hole.unwrap_or('#') => said.holes.push(square(column)),
                    'S' | 's' => set_once(&mut said.start, square(column), "start").map_err(place)?,
                    'E' | 'e' => set_once(&mut said.end, square(column), "end").map_err(place)?,
                    _ => {}
                }
            }
            said.holes.extend((next..columns).map(square));
        }
        for (kind, doubt) in self.doubts(columns, pitch) {
            said.warn(kind, || format!("{}: {doubt}", source.name));
        }
        Ok(())
    }

    /// Signs that the mask means something else than it was read as.
    fn doubts(&self, columns: usize, pitch: usize) -> Vec<(&'static str, String)> {
        let mut doubts = Vec::new();
        if let Some(title) = self.title.filter(|title| self.width(title) == columns) {
            doubts.push((
                "mask title",
                format!("`{}` is taken for a title, as the rows have other characters", clipped(title)),
            ));
        }
        if pitch > 1 && self.rows.iter().all(|row| !row.contains([',', ';', '\t'])) {
            doubts.push((
                "mask spacing",
                format!("the cells stand {pitch} apart, and the spaces between them are no holes"),
            ));
        }
        let places = |row| cells(row, self.hole).map(|cell| cell.column);
        if !self.has_blank_holes() && self.rows.iter().any(|row| !places(row).eq(places(self.rows[0]))) {
            doubts.push((
                "mask alignment",
                "the rows are not aligned; if the gaps are holes, give --hole-char ' '".into(),
            ));
        }
        let mut marks: BTreeMap<char, usize> = BTreeMap::new();
        let freely_marked = if self.hole.is_some() { self.rows.as_slice() } else { &[] };
        let all = freely_marked.iter().flat_map(|row| cells(row, self.hole));
        all.filter(|cell| Some(cell.mark) != self.hole && !ENDS.contains(cell.mark))
            .for_each(|cell| *marks.entry(cell.mark).or_default() += 1);
        if let Some((digit, _)) = marks.iter().find(|(mark, times)| mark.is_ascii_digit() && **times == 1) {
            doubts.push((
                "mask digit",
                format!("the lone {digit} is a square like any other; if it is the start, write S or give --start"),
            ));
        } else if marks.len() > 1 {
            let marks: String = marks.keys().collect();
            doubts.push(("mask marks", format!("each of the characters `{}` is read as a square", clipped(&marks))));
        }
        doubts
    }
}
