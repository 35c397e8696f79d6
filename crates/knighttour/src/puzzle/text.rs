//! Cutting a text into one part for each square, for a cryptotour.

use unicode_segmentation::UnicodeSegmentation;

use crate::error::Error;
use crate::model::{Problem, counted};

const LONGEST_PART: usize = 40;

/// Letters with their accents. A mark of punctuation stays with the letter before it, or at first with the one after.
fn letters<'a>(signs: impl Iterator<Item = &'a str>) -> Vec<String> {
    let is_mark = |sign: char| {
        sign.is_ascii_punctuation()
            || matches!(sign, '¡' | '¿' | '«' | '»' | '\u{2010}'..='\u{2027}' | '、' | '。' | '，')
    };
    let mut letters: Vec<String> = Vec::new();
    for sign in signs {
        match letters.last_mut() {
            Some(last) if sign.starts_with(is_mark) || last.chars().all(is_mark) => last.push_str(sign),
            _ => letters.push(sign.into()),
        }
    }
    letters
}

/// Into letters, syllables, words, and signs.
fn ways_to_cut(text: &str) -> [Vec<String>; 4] {
    let parts_words = |sign: char| sign.is_whitespace() || sign.is_control() || matches!(sign, '\u{FFFE}' | '\u{FFFF}');
    let words: Vec<&str> = text.split(parts_words).filter(|word| !word.is_empty()).collect();
    let signs = || words.iter().flat_map(|word| word.graphemes(true));
    let syllables = words.iter().flat_map(|word| word.split_inclusive(['-', '·', '|']));
    [
        letters(signs()),
        syllables.map(String::from).collect(),
        words.iter().map(|&word| word.into()).collect(),
        signs().map(String::from).collect(),
    ]
}

/// The first way of cutting that fills the board. Failing that, an open tour may stop early, if half of it is filled.
pub(crate) fn parts(text: &str, problem: &Problem) -> Result<Vec<String>, Error> {
    let (ways, squares) = (ways_to_cut(text), problem.square_count() as usize);
    let may_stop = problem.open && problem.end.is_none() && problem.given.is_empty();
    let nearly = || ways.iter().find(|way| may_stop && way.len() < squares && 2 * way.len() >= squares);
    let Some(way) = ways.iter().find(|way| way.len() == squares).or_else(nearly) else {
        return Err(no_room_for(text, problem, squares as u64));
    };
    if way.len() < squares && problem.symmetry.is_some() {
        return Err(Error::input("a text that does not fill the board would leave holes that break the symmetry")
            .help("give a text with a part for each square"));
    }
    match way.iter().find(|part| part.chars().count() > LONGEST_PART) {
        Some(part) => {
            Err(Error::limit(format!("{part:?} is too long for a square: the limit is {LONGEST_PART} characters")))
        }
        None => Ok(way.clone()),
    }
}

/// The refusal of a text on a board of which a tour visits so many squares.
pub(crate) fn no_room_for(text: &str, problem: &Problem, visited: u64) -> Error {
    let (counts, squares) = (ways_to_cut(text).map(|way| way.len()), problem.square_count());
    let [letters, syllables, words] =
        [0, 1, 2].map(|way| counted(counts[way] as u64, ["letter", "syllable", "word"][way]));
    let syllables = if counts[1] == counts[2] { String::new() } else { format!(", {syllables}") };
    let (rows, least_columns) = if counts[0] <= 12 { (3, 4) } else { (counts[0].max(16).isqrt(), 5) };
    let size = format!("{rows}x{}", counts[0].div_ceil(rows).max(least_columns));
    let room = if visited == squares {
        format!("the board has {}", counted(squares, "square"))
    } else {
        let route = if problem.open { "path" } else { "cycle" };
        format!("the longest {route} on {} visits {visited} of its {squares} squares", problem.place())
    };
    Error::input(format!("the text has {letters}{syllables} and {words}, but {room}")).help(format!(
        "choose a board with a square for each, such as {size} for the letters; a hyphen separates syllables"
    ))
}
