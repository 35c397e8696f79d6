//! Telling the lines that may hold a tour from the prose round them.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use crate::notation::Source;
use crate::notation::cells::is_border;

/// A label such as `Tour:` is followed by a tour if more items than this follow. With fewer it may be a remark.
const MOST_ITEMS_IN_A_REMARK: usize = 6;
/// So many lines in a row with the same words are a table, as in `Step 1: horse on a2`.
const FEWEST_LINES_OF_A_TEMPLATE: usize = 3;
/// The start of a line tells what it is.
pub(super) const TOKENS_TALLIED: usize = 200;

/// How far a line is set apart from the one before: by a label, by each empty line or rule, and by prose.
const AFTER_LABEL: u8 = 1;
const AFTER_GAP: u8 = 2;
const AFTER_PROSE: u8 = 10;

/// A line that holds items of some notation: numbers, names of squares, or moves.
#[derive(Clone, Debug)]
pub(super) struct Line {
    /// Where its items may begin in the text, and its number from 1.
    pub offset: usize,
    pub number: usize,
    /// Its items among all those of the notation.
    pub items: Range<usize>,
    pub distance: u8,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Data,
    /// Data with a word in it, which is a slip or a sign that it is a title after all.
    Wordy,
    /// Data whose words are those of its neighbours, and mean nothing.
    Template,
    Prose,
}

/// What the start of a line holds.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub items: usize,
    /// Holes and blanks, which prose has too.
    pub marks: usize,
    pub words: usize,
    pub lone_letters: usize,
}

impl Tally {
    pub fn add_word(&mut self, token: &str) {
        match token.chars().filter(|letter| letter.is_alphabetic()).count() {
            0 => {}
            1 if token.chars().count() == 1 => self.lone_letters += 1,
            _ => self.words += 1,
        }
    }

    fn role(self) -> Role {
        match self {
            Self { words: 0, .. } if self.items + self.marks >= self.lone_letters => Role::Data,
            Self { items, words, .. } if words > 0 && items > 2 * words => Role::Wordy,
            Self { items, words, .. } if words > 0 && items >= words && items > MOST_ITEMS_IN_A_REMARK => Role::Wordy,
            _ => Role::Prose,
        }
    }
}

/// An empty line, an empty row of a spreadsheet, or a rule. Dashes that stand alone are cells.
fn is_gap(text: &str) -> bool {
    let is_rule = text.chars().all(|letter| "-+=_:,;\"[](){} \t".contains(letter) || is_border(letter));
    let has_cells = || {
        let parts = || text.split(|letter| " \t,;".contains(letter) || is_border(letter));
        (text.contains("- -") && !text.contains("---")) || parts().filter(|part| ["-", "_"].contains(part)).count() > 1
    };
    is_rule && !has_cells()
}

pub(super) fn has_word(text: &str) -> bool {
    text.split(|letter: char| !letter.is_alphabetic()).any(|word| word.chars().count() > 1)
}

/// What follows a label such as `Tour 2:` or `path =`.
fn after_label<'a>(text: &'a str, tally: &impl Fn(&str) -> Tally) -> Option<&'a str> {
    let (label, rest) = text.split_at(text.bytes().take(80).position(|byte| byte == b':' || byte == b'=')?);
    let following = if has_word(label) { tally(&rest[1..]).items } else { 0 };
    (following > MOST_ITEMS_IN_A_REMARK || (following > 0 && tally(label).items <= 1)).then(|| &rest[1..])
}

/// The words of a line and the number of its items.
fn template(text: &str, items: usize) -> u64 {
    let mut hasher = DefaultHasher::new();
    let parts = text.split(|letter: char| !letter.is_alphanumeric()).take(TOKENS_TALLIED);
    for word in parts.filter(|part| part.len() > 1 && part.chars().all(char::is_alphabetic)) {
        word.hash(&mut hasher);
    }
    items.hash(&mut hasher);
    hasher.finish()
}

/// Which lines of a text are still to be read.
pub(super) struct Unclaimed<'a> {
    pub source: &'a Source,
    /// The lines that another notation has, in order.
    pub claimed: Vec<usize>,
    pub with_comments: bool,
}

impl<'a> Unclaimed<'a> {
    pub fn claim(&mut self, numbers: impl Iterator<Item = usize>) {
        self.claimed.extend(numbers);
        self.claimed.sort_unstable();
    }

    /// The lines that have items by `tally`. `push` takes in those of a line, and returns their places.
    pub fn scan(&self, tally: impl Fn(&str) -> Tally, mut push: impl FnMut(&'a str) -> Range<usize>) -> Vec<Line> {
        let (mut lines, mut templates, mut distance) = (Vec::new(), Vec::new(), 0);
        for (number, whole) in (1..).zip(self.source.text.lines()) {
            let text = match whole.trim_start().strip_prefix('%') {
                Some(comment) if self.with_comments => comment.trim_start_matches(['%', '@']),
                Some(_) => "",
                None => whole,
            };
            if self.claimed.binary_search(&number).is_ok() {
                distance = AFTER_PROSE;
                continue;
            } else if is_gap(text) {
                distance = distance.max((distance + AFTER_GAP).min(AFTER_PROSE - AFTER_GAP));
                continue;
            }
            let unlabelled = after_label(text, &tally);
            let found = tally(unlabelled.unwrap_or(text));
            let is_remark = unlabelled.is_some() && found.items <= MOST_ITEMS_IN_A_REMARK;
            let role = if is_remark { Role::Prose } else { found.role() };
            if found.items == 0 && (found.marks == 0 || role == Role::Prose) {
                distance = AFTER_PROSE;
                continue;
            }
            distance += if unlabelled.is_some() { AFTER_LABEL } else { 0 };
            templates.push((role != Role::Data).then(|| template(text, found.items)));
            let text = unlabelled.unwrap_or(text);
            lines.push(Line { offset: self.source.offset_of(text), number, items: push(text), distance, role });
            distance = 0;
        }
        find_templates(&mut lines, &templates);
        for place in 1..lines.len() {
            if lines[place - 1].role == Role::Prose {
                lines[place].distance = AFTER_PROSE;
            }
        }
        lines
    }
}

fn find_templates(lines: &mut [Line], templates: &[Option<u64>]) {
    let mut first = 0;
    for next in 1..=lines.len() {
        if next == lines.len() || templates[next] != templates[first] || lines[next].distance >= AFTER_PROSE {
            if templates[first].is_some() && next - first >= FEWEST_LINES_OF_A_TEMPLATE {
                for line in &mut lines[first..next] {
                    line.role = Role::Template;
                }
            }
            first = next;
        }
    }
}
