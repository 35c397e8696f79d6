//! What a cell of a grid or a list of numbers can be, in a tour or in a puzzle.

use num_integer::Integer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Number,
    Hole,
    /// A square without a number: `.`, `-`, `-1`.
    Blank,
    Word,
}

pub(super) fn is_border(letter: char) -> bool {
    matches!(letter, '|' | '\u{2500}'..='\u{257F}')
}

pub(super) fn is_bracket(letter: char) -> bool {
    matches!(letter, '[' | ']' | '(' | ')' | '{' | '}')
}

#[inline]
pub(super) fn separates(letter: char) -> bool {
    matches!(
        letter,
        ' ' | '\t' | '\n' | ',' | ';' | ':' | '/' | '=' | '&' | '\\' | '"' | '\'' | '<' | '>' | '→' | '\u{1A}'
    ) || is_bracket(letter)
        || is_border(letter)
}

/// Dashes part numbers too, as in `1-7-9` and `1->7`, but may also be a blank or a sign.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = &str> {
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
pub(super) fn classify(token: &str, hole: Option<char>) -> (Kind, u32) {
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

/// The longest distance that the distances between some positions are all multiples of. It is 0 if they are the same.
pub(super) fn pitch(positions: impl Iterator<Item = usize>) -> usize {
    let mut first = None;
    positions.fold(0, |pitch, position| position.abs_diff(*first.get_or_insert(position)).gcd(&pitch))
}
