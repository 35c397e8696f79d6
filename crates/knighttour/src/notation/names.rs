//! Names of squares in running text, as in a tour or in a path that is given.

use std::borrow::Cow;

use super::source::clipped;
use crate::error::Error;
use crate::model::{Problem, Square, SquareName, Vertices};

pub(super) fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|part| !part.is_empty())
}

pub(super) fn is_number(part: &str) -> bool {
    part.bytes().all(|byte| byte.is_ascii_digit())
}

/// Adds the squares that are run together in `part`. Returns false, having added none, if it is a word.
pub(super) fn push_names(part: &str, last_file: usize, names: &mut Vec<SquareName>) -> bool {
    let (before, mut rest) = (names.len(), part);
    while !rest.is_empty() {
        let rank = rest.trim_start_matches(char::is_alphabetic);
        let (text, after) =
            rest.split_at(rest.len() - rank.trim_start_matches(|digit: char| digit.is_ascii_digit()).len());
        match SquareName::parse_algebraic(text).filter(|name| name.least_file() as usize <= last_file) {
            Some(name) => names.push(name),
            None => {
                names.truncate(before);
                return false;
            }
        }
        rest = after;
    }
    true
}

impl SquareName {
    /// The squares of a path such as `"e2 g1 h3"`, `"1. Ne2 2. Ng1"` or `"7,5 8,7"`.
    pub fn path(text: &str) -> Result<Vec<Self>, Error> {
        read_path(text)
    }
}

fn read_path(text: &str) -> Result<Vec<SquareName>, Error> {
    let compact = text.replace(", ", ",").replace("),", ") ").replace(")(", ") (").replace("->", " ").replace(';', " ");
    let is_step = |word: &&str| word.strip_suffix('.').is_some_and(is_number);
    let mut names = Vec::new();
    for word in compact.split_whitespace().filter(|word| !is_step(word)) {
        if !word.contains(char::is_alphabetic) {
            names.extend(word.contains(char::is_numeric).then(|| word.parse::<SquareName>()).transpose()?);
            continue;
        }
        for part in parts(word).filter(|part| !is_number(part) || word.contains(',')) {
            if !push_names(part, usize::MAX, &mut names) {
                names.push(part.parse()?);
            }
        }
    }
    Ok(names)
}

impl Problem {
    /// The squares of a path as [`SquareName::path`] reads them; or on a graph, its vertices by their names, as in
    /// `"Elm Oak \"New York\""`.
    pub fn path(&self, text: &str) -> Result<Vec<SquareName>, Error> {
        let Some(vertices) = self.vertices() else { return read_path(text) };
        // Where v is the name of vertex v, the square (1,v) is another.
        let is_square =
            |word: &str| word.trim_start_matches('(').starts_with("1,") && word.parse::<SquareName>().is_ok();
        if vertices.count_from_one() && (text.split_whitespace().all(is_square) || is_square(text)) {
            return read_path(text);
        }
        let whole = vertices.find(text.trim()).map(|vertex| vec![vertex]);
        let path = whole.map_or_else(|| vertex_path(vertices, text), Ok).map_err(no_vertex)?;
        Ok(path.into_iter().map(SquareName::from).collect())
    }
}

/// What may stand between two names, the longest first.
const JOINTS: [&str; 17] =
    ["-->", "->", "--", "→", "–", "-", ",", ";", "|", "[", "]", "(", ")", "{", "}", ">", "\u{1A}"];
/// A name is looked for across at most so many of those.
const MOST_JOINTS_IN_A_NAME: usize = 8;
const LONGEST_WORD: usize = 1001;

/// The vertices that a text names, or else the word that is none. A name may itself hold what stands between names, so
/// the longest is taken.
pub(super) fn vertex_path<'a>(vertices: &Vertices, text: &'a str) -> Result<Vec<Square>, &'a str> {
    let (mut path, mut rest) = (Vec::new(), text.trim_start());
    let joint = |text: &str| JOINTS.into_iter().find(|joint| text.starts_with(joint));
    while !rest.is_empty() {
        let is_end =
            |&offset: &usize| rest[offset..].starts_with(char::is_whitespace) || joint(&rest[offset..]).is_some();
        let word = || {
            rest.char_indices().map(|each| each.0).take_while(|&offset| !rest[..offset].ends_with(char::is_whitespace))
        };
        let mut ends: Vec<usize> = word().filter(is_end).take(MOST_JOINTS_IN_A_NAME).collect();
        // A list that has no spaces is one long word, which is not worth reading to its end for each name.
        ends.push(
            word()
                .take(LONGEST_WORD)
                .find(|&offset| rest[offset..].starts_with(char::is_whitespace))
                .unwrap_or(rest.len()),
        );
        let bare = ends
            .iter()
            .rev()
            .filter(|&&end| end <= LONGEST_WORD)
            .find_map(|&end| Some((vertices.find(&rest[..end])?, &rest[end..])));
        let quoted = || rest.starts_with(['"', '\'']).then(|| unquoted(rest))?;
        let (vertex, after) = match (bare.filter(|_| !rest.starts_with('"')), quoted(), joint(rest)) {
            (Some((vertex, after)), ..) => (Some(vertex), after),
            (_, Some((name, after)), _) => {
                (Some(vertices.find(&name).ok_or(&rest[..rest.len() - after.len()])?), after)
            }
            (.., Some(joint)) => (None, &rest[joint.len()..]),
            _ => return Err(&rest[..ends[0]]),
        };
        path.extend(vertex);
        rest = after.trim_start();
    }
    Ok(path)
}

pub(super) fn no_vertex(name: &str) -> Error {
    Error::input(format!("`{}` is not a vertex of the graph", clipped(name)))
}

/// The text between the quote that `text` begins with and the next, and what follows. A quote inside is doubled, or
/// has a backslash before it.
pub(super) fn unquoted(text: &str) -> Option<(Cow<'_, str>, &str)> {
    let (quote, mut letters) = (text.chars().next()?, text.char_indices().skip(1).peekable());
    let mut inside = String::new();
    while let Some((offset, letter)) = letters.next() {
        let is_escape = |next: char| (letter == '\\' && [quote, '\\'].contains(&next)) || [letter, next] == [quote; 2];
        match letters.next_if(|&(_, next)| is_escape(next)) {
            Some((_, escaped)) => inside.push(escaped),
            None if letter == quote => return Some((inside.into(), &text[offset + 1..])),
            None => inside.push(letter),
        }
    }
    None
}
