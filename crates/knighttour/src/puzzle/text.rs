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

/// The first way of cutting that fills the board. Failing that, an open tour may stop early, if half of it is filled.
pub(super) fn parts(text: &str, problem: &Problem) -> Result<Vec<String>, Error> {
    let parts_words = |sign: char| sign.is_whitespace() || sign.is_control() || matches!(sign, '\u{FFFE}' | '\u{FFFF}');
    let words: Vec<&str> = text.split(parts_words).filter(|word| !word.is_empty()).collect();
    let signs = || words.iter().flat_map(|word| word.graphemes(true));
    let syllables = words.iter().flat_map(|word| word.split_inclusive(['-', '·', '|']));
    let ways: [Vec<String>; 4] = [
        letters(signs()),
        syllables.map(String::from).collect(),
        words.iter().map(|&word| word.into()).collect(),
        signs().map(String::from).collect(),
    ];
    let (squares, counts) = (problem.square_count() as usize, ways.each_ref().map(Vec::len));
    let may_stop = problem.open && problem.end.is_none() && problem.given.is_empty();
    let nearly = || counts.iter().position(|&count| may_stop && count < squares && 2 * count >= squares);
    let Some(way) = counts.iter().position(|&count| count == squares).or_else(nearly) else {
        let [letters, syllables, words] =
            [0, 1, 2].map(|way| counted(counts[way] as u64, ["letter", "syllable", "word"][way]));
        let syllables = if counts[1] == counts[2] { String::new() } else { format!(", {syllables}") };
        let rows = counts[0].max(16).isqrt();
        let size = format!(
            "{}x{}",
            if counts[0] <= 12 { 3 } else { rows },
            counts[0].div_ceil(rows).max(if counts[0] <= 12 { 4 } else { 5 })
        );
        return Err(Error::input(format!(
            "the text has {letters}{syllables} and {words}, but the board has {}",
            counted(squares as u64, "square")
        ))
        .help(format!(
            "choose a board with a square for each, such as {size} for the letters; a hyphen separates syllables"
        )));
    };
    match ways[way].iter().find(|part| part.chars().count() > LONGEST_PART) {
        Some(part) => {
            Err(Error::limit(format!("{part:?} is too long for a square: the limit is {LONGEST_PART} characters")))
        }
        None => Ok(ways[way].clone()),
    }
}
