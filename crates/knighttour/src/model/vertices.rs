//! The vertices of a graph: their names, and their positions if the file has any.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::{Board, Square};

/// A name holds no control character, and is never empty.
#[derive(Debug, Default)]
pub(crate) struct Vertices {
    count: u32,
    /// The name of the first vertex, if the others count on from it. `names` is then empty.
    first: i64,
    names: Vec<String>,
    by_name: OnceLock<FxHashMap<String, u32>>,
    /// With y upwards. It is empty unless every vertex has one.
    pub positions: Vec<[f32; 2]>,
    /// The facts wrote every name as a string, so an answer must too, or it would speak of other terms.
    pub are_strings: bool,
}

/// The number that a name spells, if no other name spells the same one.
pub(crate) fn as_integer(name: &str) -> Option<i32> {
    name.parse().ok().filter(|number| itoa::Buffer::new().format::<i32>(*number) == name)
}

/// Between double quotes, with a backslash before each of those and each backslash.
pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

impl Vertices {
    pub fn numbered(count: u32, first: i64) -> Self {
        Self { count, first, ..Self::default() }
    }

    /// The names must differ.
    pub fn named(names: Vec<String>) -> Self {
        let (count, number) = (names.len() as u32, |name: &String| as_integer(name).map(i64::from));
        match names.first().and_then(number) {
            Some(first) if names.iter().zip(first..).all(|(name, due)| number(name) == Some(due)) => {
                Self::numbered(count, first)
            }
            _ => Self { count, names, ..Self::default() },
        }
    }

    pub fn board(&self) -> Board {
        Board { rows: 1, columns: self.count }
    }

    /// The square of the vertex at a place from 0.
    pub fn square(place: u32) -> Square {
        Square::new(1, place as i32 + 1)
    }

    /// Whether vertex v is named v, as in DIMACS.
    pub fn count_from_one(&self) -> bool {
        self.names.is_empty() && self.first == 1
    }

    /// `None` if the square is no vertex.
    pub fn name(&self, square: Square) -> Option<Cow<'_, str>> {
        let place = self.board().contains(square).then(|| square.column as usize - 1)?;
        Some(self.names.get(place).map_or_else(|| (self.first + place as i64).to_string().into(), Cow::from))
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = Cow<'_, str>> {
        (0..self.count).map(|place| self.name(Self::square(place)).unwrap_or_default())
    }

    pub fn find(&self, name: &str) -> Option<Square> {
        let place = if self.names.is_empty() {
            u32::try_from(i64::from(as_integer(name)?) - self.first).ok().filter(|&place| place < self.count)
        } else {
            self.by_name.get_or_init(|| self.names.iter().cloned().zip(0..).collect()).get(name).copied()
        };
        place.map(Self::square)
    }

    /// The name as one word of a list or a sentence, which is in quotes if need be.
    pub fn word(&self, square: Square) -> Option<Cow<'_, str>> {
        let name = self.name(square)?;
        let is_bare = !name.contains(|letter: char| letter.is_whitespace() || letter == '"') && !name.starts_with('%');
        Some(if is_bare { name } else { quoted(&name).into() })
    }

    /// The name as a term of ASP.
    pub fn term(&self, square: Square) -> Option<Cow<'_, str>> {
        let name = self.name(square)?;
        Some(if !self.are_strings && after_term(&name, 0) == Some("") { name } else { quoted(&name).into() })
    }
}

/// What follows a number, a constant, a function or a tuple at the start of a text, which has no spaces or strings.
fn after_term(text: &str, depth: u8) -> Option<&str> {
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || letter == '_' || letter == '-');
    let word = &text[..text.len() - rest.len()];
    if as_integer(word).is_some_and(|number| number > i32::MIN) {
        return Some(rest);
    }
    let is_constant =
        word.starts_with(|letter: char| letter.is_ascii_lowercase()) && !word.contains('-') && word != "not";
    let Some(mut rest) = rest.strip_prefix('(').filter(|_| depth < 8 && (is_constant || word.is_empty())) else {
        return is_constant.then_some(rest);
    };
    for arguments in 1.. {
        rest = after_term(rest, depth + 1)?;
        match rest.strip_prefix(',') {
            Some(later) => rest = later,
            // Brackets round one term are no tuple, and would be dropped.
            None if arguments == 1 && word.is_empty() => return None,
            None => break,
        }
    }
    rest.strip_prefix(')')
}

/// Positions and the kind of term are no part of a problem's identity.
impl PartialEq for Vertices {
    fn eq(&self, other: &Self) -> bool {
        (self.count, self.first, &self.names) == (other.count, other.first, &other.names)
    }
}

impl Eq for Vertices {}

impl Hash for Vertices {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.count, self.first, &self.names).hash(hasher);
    }
}
