//! Names of squares in running text, as in a tour or in a path that is given.

use crate::error::Error;
use crate::model::SquareName;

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
