//! Graphs as adjacency matrices. An entry that is not 0 is an arc from its row to its column.

use super::collector::Collector;
use super::fields::{self, Fields, number, split};
use crate::error::Error;
use crate::notation::Source;
use crate::notation::problem::statements::Statements;
use crate::notation::source::clipped;

/// A title, the number of vertices and their names may stand above the rows.
const MOST_LINES_ABOVE: usize = 3;

struct Matrix<'a> {
    size: usize,
    /// Empty if the vertices have none.
    names: Fields<'a>,
    /// The row, the column and the weight, in order.
    entries: Vec<(u32, u32, f64)>,
}

/// The lines; or, of a list of lists, the inner lists.
fn rows(source: &Source) -> Vec<&str> {
    match source.text.find("[[").or(source.text.trim_start().starts_with('[').then_some(0)) {
        Some(start) => source.text[start..]
            .split(['[', ']'])
            .filter(|row| row.contains(|digit: char| digit.is_ascii_digit()))
            .collect(),
        None => fields::lines(source).collect(),
    }
}

fn cells(row: &str) -> Fields<'_> {
    let row = row.trim_matches([' ', '\n']);
    match ["\t", ";", ",", "|"].into_iter().find(|&separator| row.contains(separator)) {
        Some(separator) => split(row, separator).into_iter().skip_while(|cell| cell.is_empty()).collect(),
        None if row.bytes().all(|byte| byte == b'0' || byte == b'1') => {
            row.matches(['0', '1']).map(Into::into).collect()
        }
        None if row.contains('\n') => row.split_whitespace().map(Into::into).collect(),
        None => split(row, " "),
    }
}

impl<'a> Matrix<'a> {
    /// The last row tells the size. An error comes with the line at fault, and is placed only if it is wanted.
    fn parse(source: &'a Source) -> Result<Self, (&'a str, String)> {
        let lines = rows(source);
        let last = *lines.last().ok_or((source.end(), "there is no matrix here".into()))?;
        let width = cells(last).len().max(1);
        // Each row may begin with the name that a line above gives its column.
        let heading_of = |size: usize| {
            lines.len().checked_sub(size + 1).map(|above| cells(lines[above])).filter(|names| names.len() >= size)
        };
        let has_labels = heading_of(width - 1).is_some_and(|names| {
            // The first row of a symmetric matrix is like its first column too, but has a number in the corner.
            width > 2
                && (names.len() < width || number(&names[0]).is_none())
                && names.last() == cells(last).first()
                && names.get(names.len() + 1 - width) == cells(lines[lines.len() + 1 - width]).first()
        });
        let size = width - usize::from(has_labels);
        let Some(above) = lines.len().checked_sub(size).filter(|&above| above <= MOST_LINES_ABOVE) else {
            return Err((
                last,
                format!("this row has {size} entries, but the matrix has {} rows; it may be cut short", lines.len()),
            ));
        };
        let is_wordy = |names: &Fields<'_>| names.len() == size && names.iter().any(|name| number(name).is_none());
        let mut names = heading_of(size).filter(|names| has_labels || is_wordy(names)).unwrap_or_default();
        names.drain(..names.len().saturating_sub(size));
        let is_row = |line: &&&str| cells(line).len() > 2 && cells(line).iter().all(|cell| number(cell).is_some());
        if let Some(line) = lines[..above - usize::from(!names.is_empty())].iter().find(is_row) {
            return Err((
                line,
                format!("the matrix has more rows than the {size} entries of its last; it may be cut short"),
            ));
        }
        let mut entries = Vec::new();
        for (row, &line) in (0..).zip(&lines[above..]) {
            let cells = cells(line);
            if cells.len() != width {
                return Err((
                    line,
                    format!("this row of the matrix has {} cells, but the last has {width}", cells.len()),
                ));
            } else if has_labels && cells[0] != names[row as usize] {
                return Err((
                    line,
                    format!(
                        "this row should be that of `{}`, as the columns are in that order",
                        clipped(&names[row as usize])
                    ),
                ));
            }
            for (column, cell) in (0..)
                .zip(&cells[width - size..])
                .filter(|(_, cell)| !["0", "inf", "Inf", "False", "FALSE", "false"].contains(&cell.as_ref()))
            {
                let weight = number(cell).or(cell.eq_ignore_ascii_case("true").then_some(1.0));
                let weight =
                    weight.ok_or_else(|| (line, format!("`{}` is not an entry of a matrix", clipped(cell))))?;
                entries.extend((weight != 0.0).then_some((row, column, weight)));
            }
        }
        Ok(Self { size, names, entries })
    }

    fn is_symmetric(&self) -> bool {
        let find = |row, column| self.entries.binary_search_by_key(&(row, column), |entry| (entry.0, entry.1));
        self.entries
            .iter()
            .all(|&(row, column, weight)| find(column, row).is_ok_and(|place| self.entries[place].2 == weight))
    }
}

/// Whether a text is plainly a matrix. A mask or a grid of clues would hardly have an empty diagonal and no empty row.
pub(in crate::notation::problem) fn is_in(source: &Source) -> bool {
    let last = source.text.trim_end_matches(|letter: char| letter.is_whitespace() || ",;\"])\u{1A}".contains(letter));
    let ends_with_nought = last.ends_with('0')
        || last.ends_with("0.")
        || ["False", "FALSE", "false"].iter().any(|word| last.ends_with(word));
    let Some(matrix) = ends_with_nought.then(|| Matrix::parse(source).ok()).flatten() else { return false };
    let (mut has_arcs, entries) = (vec![[false; 2]; matrix.size], &matrix.entries);
    for &(row, column, _) in entries {
        (has_arcs[row as usize][0], has_arcs[column as usize][1]) = (true, true);
    }
    let is_unlike_clues = entries.iter().all(|entry| entry.2 == 1.0) || matrix.is_symmetric();
    let is_named = matrix.names.iter().any(|name| name.chars().count() > 1 && number(name).is_none());
    matrix.size > 2
        && entries.iter().all(|entry| entry.0 != entry.1)
        && (is_unlike_clues && (is_named || has_arcs.as_flattened().iter().all(|&has| has)))
}

pub(in crate::notation::problem) fn read(said: &mut Statements, source: &Source) -> Result<(), Error> {
    let Matrix { size, names, entries } =
        Matrix::parse(source).map_err(|(line, fault)| source.error(source.offset_of(line), fault))?;
    let mut state = || {
        let mut graph =
            if names.is_empty() { Collector::numbered(size as u64, 1)? } else { Collector::of_names(&names, &[])? };
        graph.has_weights = entries.iter().any(|entry| entry.2 != 1.0);
        entries.iter().try_for_each(|&(row, column, _)| graph.join([row, column], true))?;
        graph.finish(said).map(drop)
    };
    state().map_err(source.at(&source.text))
}
