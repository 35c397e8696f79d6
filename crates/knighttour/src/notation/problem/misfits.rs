//! Texts that people take for a problem, but that are none.

use std::collections::BTreeSet;

use crate::error::{Error, Setting};
use crate::notation::Source;

/// With fewer columns it may be a list of edges, and with fewer rows anything.
const LEAST_SIDE_OF_A_GRID: usize = 3;

/// What a text that could not be read is, and what to do with it.
pub(super) fn recognise(source: &Source) -> Option<Error> {
    let name = &source.name;
    is_grid_of_words(&source.text).then(|| {
        Error::input(format!(
            "{name} is a grid of words or letters, as of a cryptotour, and only their sense could put them in order"
        ))
        .help("for a puzzle, write the steps that are known as numbers and the others as .")
        .or(Setting::Text.to("make such a grid from a text"))
        .or(Setting::InputKind("edges").to("if its rows are edges, say so"))
    })
}

/// Three columns of words can be read as edges with labels. But the vertices of a graph come again and again.
pub(super) fn recognise_among_edges(source: &Source) -> Option<Error> {
    let error = recognise(source)?;
    let ends: BTreeSet<&str> = rows(&source.text).flat_map(|row| cells(row).take(2)).collect();
    (2 * ends.len() > 3 * rows(&source.text).count()).then_some(error)
}

fn rows(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('%'))
}

fn cells(row: &str) -> impl Iterator<Item = &str> + Clone {
    row.split([' ', '\t', ',', ';']).filter(|cell| !cell.is_empty())
}

fn is_grid_of_words(text: &str) -> bool {
    let rows = rows(text);
    let is_word = |cell: &&str| {
        cell.contains(char::is_alphabetic) && !cell.contains(|sign: char| sign == '(' || sign.is_numeric())
    };
    // The first line may be a title.
    let (mut body, all) = (rows.clone().skip(1).map(|line| cells(line).count()), rows.clone().flat_map(cells));
    let Some(width) = body.next() else { return false };
    // A mask has two marks and its ends.
    let different = all.clone().filter(is_word).take(1000).collect::<BTreeSet<_>>().len();
    width.min(rows.count()) >= LEAST_SIDE_OF_A_GRID
        && body.all(|other| other == width)
        && different > 4
        && 4 * all.clone().filter(is_word).count() > 3 * all.count()
}
