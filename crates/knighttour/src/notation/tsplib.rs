//! The lines of a TSPLIB file (Reinelt, 1991), which holds a graph or tours.

/// The first words of the keywords.
const STEMS: [&str; 11] =
    ["NAME", "TYPE", "COMMENT", "DIMENSION", "CAPACITY", "EOF", "EDGE_", "NODE_", "DISPLAY_", "FIXED_", "TOUR_"];

/// A line such as `DIMENSION : 64` or `TOUR_SECTION`.
pub(super) struct Keyword<'a> {
    /// In capitals.
    pub name: String,
    pub value: &'a str,
}

fn separates(letter: char) -> bool {
    matches!(letter, ' ' | '\t' | ',' | ';' | '\u{1A}')
}

/// The words of a line, whatever parts them.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(separates).filter(|word| !word.is_empty())
}

impl<'a> Keyword<'a> {
    pub fn of(line: &'a str) -> Option<Self> {
        let line = line.trim_start_matches(separates);
        let rest = line.trim_start_matches(|letter: char| letter.is_ascii_alphabetic() || letter == '_');
        let (name, value) = (line[..line.len() - rest.len()].to_ascii_uppercase(), rest.trim_start_matches(separates));
        let is_known = STEMS.iter().any(|&stem| name == stem || (stem.ends_with('_') && name.starts_with(stem)));
        // Atoms and rules may begin with the same words.
        let is_asp = value.starts_with(['(', '.']) || value.starts_with(":-");
        (is_known && !is_asp).then(|| Self { name, value: value.trim_start_matches([':', '=']) })
    }
}
