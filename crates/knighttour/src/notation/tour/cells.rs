//! A line of numbers as cells, before it is known to be part of a grid or of a list.

use super::lines::{TOKENS_TALLIED, Tally};
use crate::notation::Source;
use crate::notation::cells::{Kind, classify, is_bracket, separates, tokens};

#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub kind: Kind,
    pub value: u32,
    pub offset: u32,
    /// The number of its field in a row of CSV or between bars, and otherwise that of its first character.
    pub column: u32,
    /// Its length in characters, or 0 for a field.
    pub width: u8,
    /// A bracket or a semicolon stands before it, and so may a new row.
    pub opens_group: bool,
}

impl Cell {
    pub fn number(&self) -> Option<u32> {
        (self.kind == Kind::Number).then_some(self.value)
    }

    pub fn is_field(&self) -> bool {
        self.width == 0
    }

    pub fn text<'a>(&self, source: &'a Source) -> &'a str {
        tokens(&source.text[self.offset as usize..]).next().unwrap_or_default()
    }
}

pub(super) fn tally(text: &str, hole: Option<char>) -> Tally {
    let mut tally = Tally::default();
    for token in tokens(text).take(TOKENS_TALLIED) {
        match classify(token, hole).0 {
            Kind::Number => tally.items += 1,
            Kind::Hole | Kind::Blank => tally.marks += 1,
            Kind::Word => tally.add_word(token),
        }
    }
    tally
}

/// Adds the cells of a line.
pub(super) fn push(cells: &mut Vec<Cell>, source: &Source, text: &str, hole: Option<char>) {
    let before = cells.len();
    // Commas come late, since they may be decimal.
    let separator = [';', '\t', ',', '|', '│'].into_iter().find(|&separator| {
        match separator {
            // Tabs round a line of other cells are mere padding, and so are a bar or two.
            '\t' => text.trim().contains('\t') || (text.contains('\t') && !text.trim().contains(separates)),
            '|' | '│' => text.matches(separator).nth(2).is_some(),
            _ => text.contains(separator),
        }
    });
    let are_fields = !text.contains(is_bracket)
        && separator.is_some_and(|separator| push_fields(cells, source, text, separator, hole));
    if !are_fields {
        cells.truncate(before);
        push_tokens(cells, source, text, hole);
    }
}

fn push_tokens(cells: &mut Vec<Cell>, source: &Source, text: &str, hole: Option<char>) {
    let line = source.offset_of(text);
    let mut end = cells.last().map_or(line, |last| last.offset as usize);
    let (mut counted, mut column) = (line, 0);
    for token in tokens(text) {
        let offset = source.offset_of(token);
        let width = |column: u32, letter: char| if letter == '\t' { column / 8 * 8 + 8 } else { column + 1 };
        (column, counted) = (source.text[counted..offset].chars().fold(column, width), offset);
        let between = &source.text[end..offset];
        let opens_group = match end >= line {
            true => between.contains(|letter| is_bracket(letter) || letter == ';'),
            false => between.rmatches(is_bracket).next().is_some_and(|bracket| "[({".contains(bracket)),
        };
        let (kind, value) = classify(token, hole);
        let width = token.chars().count().min(255) as u8;
        cells.push(Cell { kind, value, offset: offset as u32, column, width, opens_group });
        end = offset + token.len();
    }
}

/// A row of CSV, or of cells between bars. Returns false if some field is more than one cell.
fn push_fields(cells: &mut Vec<Cell>, source: &Source, text: &str, separator: char, hole: Option<char>) -> bool {
    let mut push = |column: u32, field: &str, offset: usize, is_quoted: bool| {
        let token = field.trim_matches([' ', '\t', '"', '\'', '=']);
        if token.is_empty() {
            return true;
        }
        let (kind, value) = classify(token, hole);
        cells.push(Cell { kind, value, offset: offset as u32, column, width: 0, opens_group: false });
        // Between commas, `100 101` is the end of one pair and the start of the next.
        let may_be_grouped = kind == Kind::Number && (is_quoted || separator != ',');
        may_be_grouped || tokens(token).nth(1).is_none()
    };
    if !text.contains('"') || !separator.is_ascii() {
        let mut fields = (0..).zip(text.split(separator));
        return fields.all(|(column, field)| push(column, field, source.offset_of(field), false));
    }
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(separator as u8)
        .buffer_capacity(text.len() + 1)
        .from_reader(text.as_bytes());
    let Some(Ok(record)) = reader.records().next() else { return false };
    let mut rest = text;
    (0..).zip(&record).all(|(column, field)| {
        rest = &rest[rest.find(field).unwrap_or(0)..];
        let offset = source.offset_of(rest);
        rest = rest.strip_prefix(field).unwrap_or(rest);
        push(column, field, offset, true)
    })
}
