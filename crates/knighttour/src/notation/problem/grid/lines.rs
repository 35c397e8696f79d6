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
    Rule,
    Row(Vec<Cell<'a>>),
    Other,
}

impl<'a> Cell<'a> {
    fn new(text: &'a str) -> Self {
        let is = |names: [&str; 2]| names.iter().any(|name| name.eq_ignore_ascii_case(text));
        let content = match classify(text, None) {
            _ if text.is_empty() => Content::Empty,
            // `..5..` is a row of a mask, and no number that is pointed out.
            (Kind::Number, _)
                if text.starts_with(['.', '#', '_']) || text.ends_with(['#', '_']) || text.ends_with("..") =>
            {
                Content::Word
            }
            (Kind::Number, number) => Content::Number(number),
            (Kind::Hole, _) => Content::Hole,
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
}

impl Row<'_> {
    pub fn is_empty(&self) -> bool {
        self.cells.iter().all(|cell| cell.content == Content::Empty)
    }
}

/// The cells of a row of CSV, of LaTeX or between bars, empty ones too. `None` if some field is more than one cell.
fn fields(text: &str) -> Option<Vec<Cell<'_>>> {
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
    fields.iter_mut().for_each(|field| *field = field.trim_matches([' ', '\t', '"', '\'', '=', '*', '\u{1A}']));
    // Among empty fields, one of several words keeps its place too.
    let has_empties = fields.contains(&"");
    let is_one = |cell: &Cell<'_>| {
        (cell.number().is_some() && !cell.text.contains(' '))
            || tokens(cell.text).nth(1).is_none()
            || (has_empties && cell.text.contains(char::is_alphabetic) && !cell.text.contains([':', '=']))
    };
    Some(fields.into_iter().map(Cell::new).collect::<Vec<_>>()).filter(|cells| cells.iter().all(is_one))
}

pub(super) fn cells(text: &str) -> Vec<Cell<'_>> {
    let fields = if text.contains(is_bracket) { None } else { fields(text) };
    fields.unwrap_or_else(|| tokens(text).map(Cell::new).collect())
}

fn is_fact(code: &str) -> bool {
    let name = code.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_').next().unwrap_or_default();
    let after = code[name.len()..].trim_start();
    let is_flag = ["open", "closed"].iter().any(|flag| flag.eq_ignore_ascii_case(name));
    let is_atom = name.starts_with(|letter: char| letter.is_ascii_alphabetic()) && after.starts_with('(');
    (is_flag && (after.is_empty() || after.starts_with('.')))
        || (is_atom
            && !after.contains('[')
            && (code.starts_with(|letter: char| letter.is_ascii_lowercase()) || code.ends_with('.')))
        || [":-", ":~"].iter().any(|neck| code.contains(neck))
        || code
            .strip_prefix('#')
            .is_some_and(|rest| rest.starts_with(|letter: char| letter.is_ascii_lowercase() || letter == '!'))
        || (code.ends_with('.')
            && code.as_bytes().windows(2).any(|pair| pair[0].is_ascii_lowercase() && pair[1] == b'('))
        || (code.ends_with('.') && code.contains('{') && code.contains(|letter: char| letter.is_ascii_lowercase()))
}

pub(super) fn line(text: &str) -> Line<'_> {
    let code = text.split('%').next().unwrap_or_default();
    if text.contains("%*") != text.contains("*%") {
        return Line::Program;
    } else if is_fact(code.trim()) {
        let is_whole =
            code.matches('(').count() == code.matches(')').count() && !code.trim().ends_with([',', ';', '-', '{']);
        return if is_whole { Line::Fact } else { Line::Program };
    }
    let is_drawn = |letter: char| "-+=_: \t".contains(letter) || is_border(letter);
    let has_line = ["---", "===", "──", "━━", "══", "+-", ":-", "-:"].iter().any(|line| code.contains(line));
    if has_line && code.chars().all(is_drawn) {
        return Line::Rule;
    }
    let cells = cells(code);
    let count = |contents: &[Content]| cells.iter().filter(|cell| contents.contains(&cell.content)).count();
    // A word among many empty fields may be a number that was mistyped.
    let is_heading = count(&[Content::Word]) >= count(&[Content::Empty]).max(1)
        && count(&[Content::Word, Content::Empty, Content::End, Content::Doubtful]) == cells.len();
    if is_heading || 2 * count(&[Content::Word]) >= cells.len() { Line::Other } else { Line::Row(cells) }
}

/// The rows of a list of lists, or of a matrix with semicolons, however it is broken into lines.
pub(super) fn groups(text: &str) -> impl Iterator<Item = (&str, Vec<Cell<'_>>)> {
    let groups = text.split(|letter| is_bracket(letter) || letter == ';');
    let with_cells = groups.map(|group| (group, tokens(group).map(Cell::new).collect::<Vec<_>>()));
    with_cells.filter(|(_, cells)| cells.iter().any(|cell| cell.content != Content::Word))
}
