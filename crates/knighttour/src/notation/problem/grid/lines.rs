//! The lines of a text that may be a grid of clues: facts, rows of cells, and the rest.

use crate::notation::cells::{Kind, classify, is_border, is_bracket, tokens};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Number(u32),
    Hole,
    Blank,
    /// A field with nothing in it, which is a blank or else lies beside the grid.
    Empty,
    Start,
    End,
    /// `-1`, which is a hole if the grid has another sign for a blank.
    MinusOne,
    /// A sign such as `x`, which people use for holes and for blanks alike.
    Doubtful,
    Word,
}

#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    pub text: &'a str,
    pub content: Content,
}

#[derive(Clone)]
pub(super) struct Row<'a> {
    pub text: &'a str,
    pub cells: Vec<Cell<'a>>,
    pub line: usize,
    /// An empty line or prose comes between it and the row before.
    pub is_apart: bool,
}

pub(super) enum Line<'a> {
    Fact,
    /// Part of a statement or a comment that goes on, as in no grid.
    Program,
    /// A line that only frames cells.
    Rule(Vec<Cell<'a>>),
    Row(Vec<Cell<'a>>),
    /// Prose, or a heading.
    Other(Vec<Cell<'a>>),
}

impl<'a> Cell<'a> {
    fn new(text: &'a str, hole: Option<char>) -> Self {
        let is = |names: [&str; 2]| names.iter().any(|name| name.eq_ignore_ascii_case(text));
        let content = match classify(text, hole) {
            _ if text.is_empty() && hole == Some(' ') => Content::Hole,
            _ if text.is_empty() => Content::Empty,
            // `..5..` is a row of a mask, and no number that is pointed out.
            (Kind::Number, _)
                if text.starts_with(['.', '#', '_']) || text.ends_with(['#', '_']) || text.ends_with("..") =>
            {
                Content::Word
            }
            (Kind::Number, number) => Content::Number(number),
            (Kind::Hole, _) if text.starts_with('#') && hole.is_some_and(|hole| hole != '#') => Content::Doubtful,
            (Kind::Hole, _) => Content::Hole,
            (Kind::Blank, _) if text == "-1" => Content::MinusOne,
            (Kind::Blank, _) if text.starts_with(|mark: char| "._-–—?·•…□○nN".contains(mark)) => {
                Content::Blank
            }
            (Kind::Blank, _) => Content::Doubtful,
            (Kind::Word, _) if is(["s", "start"]) => Content::Start,
            (Kind::Word, _) if is(["e", "end"]) => Content::End,
            (Kind::Word, _) => Content::Word,
        };
        Self { text, content }
    }

    pub fn number(&self) -> Option<u32> {
        if let Content::Number(number) = self.content { Some(number) } else { None }
    }

    pub fn is_blank(&self) -> bool {
        matches!(self.content, Content::Blank | Content::Number(0))
    }

    pub fn is_dash(&self) -> bool {
        self.content == Content::Blank && self.text.starts_with(['-', '–', '—'])
    }

    /// A word of one or two letters may be the sign of a hole or a blank.
    pub fn is_long_word(&self) -> bool {
        self.content == Content::Word && self.text.chars().filter(|each| each.is_alphabetic()).count() > 2
    }
}

impl Row<'_> {
    pub fn is_empty(&self) -> bool {
        self.cells.iter().all(|cell| cell.content == Content::Empty)
    }
}

/// How many steps some rows have, and how many different ones.
pub(super) fn tally(rows: &[Row<'_>]) -> [usize; 2] {
    let mut steps: Vec<u32> =
        rows.iter().flat_map(|row| &row.cells).filter_map(Cell::number).filter(|&step| step > 0).collect();
    steps.sort_unstable();
    [steps.len(), steps.chunk_by(u32::eq).count()]
}

/// The cells of a row of CSV, of LaTeX or between bars, empty ones too. `None` if some field is more than one cell.
fn fields(text: &str, hole: Option<char>) -> Option<Vec<Cell<'_>>> {
    let has_bars = text.matches(is_border).nth(1).is_some() || text.trim().trim_matches(is_border).contains(is_border);
    let mut fields: Vec<&str> = if has_bars {
        text.trim().strip_prefix(is_border).unwrap_or(text.trim()).split_terminator(is_border).collect()
    } else if text.contains('&') {
        text.split('\\').next()?.split('&').collect()
    } else {
        // Commas come late, since they may be decimal, and tabs round other cells are mere padding.
        let is_padding = |separator: char| separator == '\t' && !text.trim().contains('\t') && text.contains(',');
        let separator = [';', '\t', ','].into_iter().find(|&each| text.contains(each) && !is_padding(each))?;
        let mut is_quoted = false;
        let parts = text.split(|letter: char| {
            is_quoted ^= letter == '"';
            letter == separator && !is_quoted
        });
        parts.collect()
    };
    for field in &mut fields {
        *field = field.trim_matches([' ', '\t', '"', '\'', '=', '\u{1A}']);
        // Stars round a cell are Markdown's emphasis. Alone they are its sign.
        *field = Some(field.trim_matches('*')).filter(|inner| !inner.is_empty()).unwrap_or(field);
    }
    // Among empty fields, one of several words keeps its place too.
    let has_empties = fields.contains(&"");
    let is_one = |cell: &Cell<'_>| {
        (cell.number().is_some() && !cell.text.contains(' '))
            || tokens(cell.text).nth(1).is_none()
            || (has_empties && cell.text.contains(char::is_alphabetic) && !cell.text.contains([':', '=']))
    };
    Some(fields.into_iter().map(|field| Cell::new(field, hole)).collect::<Vec<_>>())
        .filter(|cells| cells.iter().all(is_one))
}

fn spaced(text: &str, hole: Option<char>) -> Vec<Cell<'_>> {
    tokens(text).map(|token| Cell::new(token, hole)).collect()
}

fn cells(text: &str, hole: Option<char>) -> Vec<Cell<'_>> {
    let fields = if text.contains(is_bracket) { None } else { fields(text, hole) };
    fields.unwrap_or_else(|| spaced(text, hole))
}

fn is_fact(code: &str) -> bool {
    let name = code.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_').next().unwrap_or_default();
    let after = code[name.len()..].trim_start();
    let is_flag = ["open", "closed"].iter().any(|flag| flag.eq_ignore_ascii_case(name));
    let is_atom = name.starts_with(|letter: char| letter.is_ascii_alphabetic()) && after.starts_with('(');
    // A title has a space before its bracket.
    let is_tight = code[name.len()..].starts_with('(') && code.ends_with(')');
    (is_flag && (after.is_empty() || after.starts_with('.')))
        || (is_atom
            && !after.contains('[')
            && (code.starts_with(|letter: char| letter.is_ascii_lowercase()) || code.ends_with('.') || is_tight))
        || [":-", ":~"].iter().any(|neck| code.contains(neck))
        || code
            .strip_prefix('#')
            .is_some_and(|rest| rest.starts_with(|letter: char| letter.is_ascii_lowercase() || letter == '!'))
        || (code.ends_with('.')
            && code.as_bytes().windows(2).any(|pair| pair[0].is_ascii_lowercase() && pair[1] == b'('))
        || (code.ends_with('.') && code.contains('{') && code.contains(|letter: char| letter.is_ascii_lowercase()))
}

pub(super) fn line(text: &str, hole: Option<char>) -> Line<'_> {
    let code = if hole == Some('%') { text } else { text.split('%').next().unwrap_or_default() };
    if text.contains("%*") != text.contains("*%") || code.trim_start().starts_with("#script") {
        return Line::Program;
    } else if is_fact(code.trim()) {
        let is_whole =
            code.matches('(').count() == code.matches(')').count() && !code.trim().ends_with([',', ';', '-', '{']);
        return if is_whole { Line::Fact } else { Line::Program };
    }
    let is_drawn = |letter: char| "-+=_: \t".contains(letter) || is_border(letter);
    let has_line = ["---", "===", "──", "━━", "══", "+-", ":-", "-:"].iter().any(|line| code.contains(line));
    let cells = cells(code, hole);
    if has_line && code.chars().all(is_drawn) {
        return Line::Rule(cells);
    }
    let count = |contents: &[Content]| cells.iter().filter(|cell| contents.contains(&cell.content)).count();
    // A word among many empty fields may be a number that was mistyped.
    let is_heading = count(&[Content::Word]) >= count(&[Content::Empty]).max(1)
        && count(&[Content::Word, Content::Empty, Content::End, Content::Doubtful]) == cells.len();
    if is_heading || 2 * count(&[Content::Word]) >= cells.len() { Line::Other(cells) } else { Line::Row(cells) }
}

/// Whether a line with words may be a row of so many cells, with unknown signs or with a remark. If so it is no title.
pub(super) fn may_be_row(cells: &[Cell<'_>], width: usize) -> bool {
    let words: Vec<&Cell<'_>> = cells.iter().filter(|cell| cell.content == Content::Word).collect();
    if cells.len() != width {
        let others = cells.iter().filter(|cell| !matches!(cell.content, Content::Word | Content::Empty)).count();
        return width > 2 && others >= width;
    }
    let long_words = words.iter().filter(|word| word.is_long_word()).count();
    let is_mark = |cell: &&Cell<'_>| cell.is_blank() || matches!(cell.content, Content::Hole | Content::MinusOne);
    let marks: Vec<&Cell<'_>> = cells.iter().filter(is_mark).collect();
    let has_marks = marks.len() >= long_words.max(1) && !matches!(marks[..], [lone] if lone.is_dash());
    let has_number = cells.iter().any(|cell| cell.text.starts_with(|letter: char| !letter.is_alphabetic()));
    has_marks || (long_words == 0 && has_number) || !are_distinct(words)
}

pub(super) fn are_distinct<'a>(cells: impl IntoIterator<Item = &'a Cell<'a>>) -> bool {
    let mut seen = std::collections::HashSet::new();
    cells.into_iter().all(|cell| seen.insert(cell.text))
}

/// The rows of a list of lists, or of a matrix with semicolons, however it is broken into lines.
pub(super) fn groups(text: &str, hole: Option<char>) -> impl Iterator<Item = (&str, Vec<Cell<'_>>)> {
    let groups = text.split(|letter| is_bracket(letter) || letter == ';');
    let with_cells = groups.map(move |group| (group, spaced(group, hole)));
    with_cells.filter(|(_, cells)| cells.iter().any(|cell| cell.content != Content::Word))
}
