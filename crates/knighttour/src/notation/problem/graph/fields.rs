//! The fields of a line in a list of edges or a matrix. The `csv` crate knows no arrows, runs of spaces or brackets.

use std::borrow::Cow;

use crate::notation::Source;
use crate::notation::names::unquoted;

pub(super) type Fields<'a> = Vec<Cow<'a, str>>;

/// The lines that are neither empty nor comments, without the separators that a spreadsheet leaves at their ends.
pub(super) fn lines(source: &Source) -> impl Iterator<Item = &str> {
    let trimmed = source.text.lines().map(|line| line.trim_end_matches([' ', '\t', ',', ';', '\u{1A}']));
    trimmed.filter(|line| !line.trim_matches([' ', '"', ',', ';', '\t']).is_empty() && !is_comment(line))
}

pub(super) fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with(['#', '%']) || line.trim_start().starts_with("//")
}

/// A number, perhaps with a decimal comma.
pub(super) fn number(field: &str) -> Option<f64> {
    field
        .parse()
        .ok()
        .or_else(|| field.replacen(',', ".", 1).parse().ok())
        .filter(|_| field.contains(|digit: char| digit.is_ascii_digit()))
}

/// Splits at a separator that is outside quotes and brackets. A space stands for any run of white space.
pub(super) fn split<'a>(line: &'a str, separator: &str) -> Fields<'a> {
    let is_spaced = separator == " ";
    let is_padding = |letter: char| letter == ' ' || (letter == '\t' && separator != "\t");
    let ends_field = |rest: &str| if is_spaced { rest.starts_with([' ', '\t']) } else { rest.starts_with(separator) };
    let (mut fields, mut rest) = (Vec::with_capacity(3), line.trim_start_matches(is_padding));
    // A comment may follow the fields.
    while !rest.is_empty() && (fields.len() < 2 || !is_spaced || !rest.starts_with("# ")) {
        let is_whole = |after: &str| {
            after.trim_start().is_empty() || ends_field(after) || ends_field(after.trim_start_matches(' '))
        };
        if let Some((text, after)) =
            rest.starts_with(['"', '\'']).then(|| unquoted(rest)).flatten().filter(|found| is_whole(found.1))
        {
            fields.push(text);
            rest = if ends_field(after) { after } else { after.trim_start() };
        } else {
            let mut depth = 0;
            let is_end = |&(offset, letter): &(usize, char)| {
                depth += i32::from("([{".contains(letter)) - i32::from(")]}".contains(letter));
                depth <= 0 && ends_field(&rest[offset..])
            };
            let end = rest.char_indices().find(is_end).map_or(rest.len(), |found| found.0);
            fields.push(rest[..end].trim_end().into());
            rest = &rest[end..];
        }
        rest = rest.strip_prefix(separator).unwrap_or(rest).trim_start_matches(is_padding);
    }
    fields
}
