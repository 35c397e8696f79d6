//! A line of numbers as cells, before it is known to be part of a grid or of a list.

use super::lines::{TOKENS_TALLIED, Tally, is_border};
use crate::notation::Source;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Number,
    Hole,
    /// A square without a number: `.`, `-`, `-1`.
    Blank,
    Word,
}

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

fn is_bracket(letter: char) -> bool {
    matches!(letter, '[' | ']' | '(' | ')' | '{' | '}')
}

#[inline]
fn separates(letter: char) -> bool {
    matches!(
        letter,
        ' ' | '\t' | '\n' | ',' | ';' | ':' | '/' | '=' | '&' | '\\' | '"' | '\'' | '<' | '>' | '→' | '\u{1A}'
    ) || is_bracket(letter)
        || is_border(letter)
}

/// Dashes part numbers too, as in `1-7-9` and `1->7`, but may also be a blank or a sign.
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let parts = text.split(separates).filter(|part| !part.is_empty());
    let unarrowed = parts.map(move |part| {
        let after = part.as_ptr() as usize - text.as_ptr() as usize + part.len();
        if text.as_bytes().get(after) == Some(&b'>') { part.trim_end_matches('-') } else { part }
    });
    unarrowed.flat_map(|part| {
        let is_chain = part.starts_with(|digit: char| digit.is_ascii_digit()) && !part.contains(['e', 'E']);
        part.splitn(if is_chain { usize::MAX } else { 1 }, ['-', '–']).filter(|token| !token.is_empty())
    })
}

#[inline]
fn classify(token: &str, hole: Option<char>) -> (Kind, u32) {
    let is_all = |mark: char| token.chars().all(|letter| letter == mark);
    if hole.is_some_and(|hole| is_all(hole) || (hole, token) == ('-', "-1")) {
        return (Kind::Hole, 0);
    } else if let Some(number) = token.parse().ok().or_else(|| spreadsheet_number(token)).or_else(|| marked(token)) {
        return (Kind::Number, number);
    }
    let kind = match token.chars().next() {
        Some('#') if is_all('#') => Kind::Hole,
        Some(mark) if is_all(mark) && (!mark.is_alphanumeric() || mark == 'x' || mark == 'X') => Kind::Blank,
        _ if ["-1", "null", "None", "nan", "NaN", "NA"].contains(&token) => Kind::Blank,
        _ => Kind::Word,
    };
    (kind, 0)
}

/// `-1-`, `*1`, `64!`: a number that is pointed out.
fn marked(token: &str) -> Option<u32> {
    let is_signed = token.starts_with(['-', '−', '.']) && token.ends_with(|digit: char| digit.is_ascii_digit());
    if is_signed { None } else { token.trim_matches(|letter: char| !letter.is_alphanumeric()).parse().ok() }
}

/// `7.0`, `7,00`, `1,024`, `1 024`, `7.0e+00`: whole numbers as spreadsheets and NumPy write them.
fn spreadsheet_number(token: &str) -> Option<u32> {
    if token.contains(['e', 'E']) {
        let number = token.parse::<f64>().ok()?;
        return (number.fract() == 0.0 && (0.0..=f64::from(u32::MAX)).contains(&number)).then_some(number as u32);
    }
    let whole = match token.rsplit_once(['.', ',']) {
        Some((whole, zeros)) if zeros.bytes().all(|byte| byte == b'0') && (zeros.len() != 3 || token.contains('.')) => {
            whole
        }
        _ => token,
    };
    let mut groups = whole.split([',', '.', ' ', '\'']);
    let first = groups.next()?.parse::<u32>().ok()?;
    groups.try_fold(first, |number, group| {
        if group.len() == 3 { number.checked_mul(1000)?.checked_add(group.parse().ok()?) } else { None }
    })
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
