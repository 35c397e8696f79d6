//! Graphs as lists of edges or of arcs: two names on each line, and perhaps weights or networkx's attributes.
//!
//! Nothing marks such a file, and a header, a count or a direction is easily misread. So what is in doubt is refused.

use std::borrow::Cow;
use std::collections::HashSet;

use super::collector::Collector;
use super::fields::{self, Fields, number, split};
use crate::error::{Error, Setting};
use crate::model::counted;
use crate::notation::Source;
use crate::notation::problem::predicates::Predicate;
use crate::notation::problem::statements::Statements;

/// So many lines decide how all are read.
const SAMPLED_LINES: usize = 200;
const ARROWS: [&str; 3] = ["-->", "->", "→"];
/// A space comes twice: first for lines with weights, which may have decimal commas.
const SEPARATORS: [&str; 13] = ["<->", "-->", "->", "→", "--", "\t", ";", " ", ",", "|", " - ", " ", "-"];
const WEIGHTED_SPACE: usize = 7;
/// The usual headings of the two columns, in lower case and without spaces, hyphens or underscores.
const HEADINGS: [[&str; 2]; 12] = [
    ["source", "target"],
    ["source", "destination"],
    ["source", "dest"],
    ["src", "dst"],
    ["src", "dest"],
    ["from", "to"],
    ["origin", "destination"],
    ["tail", "head"],
    ["start", "end"],
    ["node1", "node2"],
    ["vertex1", "vertex2"],
    ["fromnodeid", "tonodeid"],
];
/// Words that may begin every line.
const KEYWORDS: [&str; 3] = ["edge", "link", "arc"];
const EXTENSIONS: [&str; 3] = ["edgelist", "edges", "el"];

/// How the lines of a list are read.
struct Layout {
    separator: &'static str,
    /// The lines above the edges that are a title, or name the columns.
    skipped: usize,
    has_headings: bool,
    /// Of the two vertices, and of Gephi's `Directed` or `Undirected`.
    columns: [usize; 2],
    type_column: Option<usize>,
    /// The usual number of fields.
    width: usize,
}

/// The lines. The pairs of a list in Python or JSON count as lines, and brackets round a whole line are dropped.
fn rows(source: &Source) -> Box<dyn Iterator<Item = &str> + '_> {
    let inner = source.text.trim().strip_prefix('[').and_then(|text| text.strip_suffix(']'));
    if let Some(list) = inner.filter(|list| list.trim_start().starts_with(['(', '['])) {
        let pairs = list.split([')', ']']).map(|pair| pair.trim_start_matches([' ', '\t', '\n', ',', '(', '[']));
        return Box::new(pairs.filter(|pair| !pair.is_empty()));
    }
    Box::new(fields::lines(source).map(|line| {
        let inner = line.trim_start().strip_prefix(['(', '[']).and_then(|line| line.strip_suffix([')', ']']));
        inner.filter(|inner| !inner.contains([')', ']'])).unwrap_or(line)
    }))
}

fn is_attribute(field: &str) -> bool {
    number(field).is_some() || (field.starts_with('{') && field.ends_with('}'))
}

fn plain(field: &str) -> String {
    field.to_lowercase().replace([' ', '_', '-'], "")
}

/// The columns of the two vertices, if these fields are their usual headings.
fn headed_columns(fields: &Fields<'_>) -> Option<[usize; 2]> {
    let column = |heading: &str| fields.iter().position(|field| plain(field) == heading);
    HEADINGS.iter().find_map(|[one, other]| Some([column(one)?, column(other)?]))
}

impl Layout {
    /// `None` unless two thirds of the first lines have one form.
    fn find(sample: &[&str]) -> Option<Self> {
        let with = |(place, &separator): (usize, &&'static str), takes_any_attribute: bool| {
            let rows: Vec<Fields<'_>> = sample.iter().map(|line| split(line, separator)).collect();
            // A first line of such words is an edge after all if they come again.
            let is_used =
                |row: usize, column: usize| rows[row + 1..].iter().flatten().any(|field| *field == rows[row][column]);
            let headed = (0..rows.len().min(2))
                .find_map(|row| Some((row, headed_columns(&rows[row]).filter(|columns| !is_used(row, columns[0]))?)));
            let edges = &rows[headed.map_or(0, |headed| headed.0 + 1)..];
            let margin = edges.iter().map(|row| row.iter().take_while(|field| field.is_empty()).count()).next_back()?;
            let is_keyed = |row: &Fields<'_>| row.len() > margin + 2 && KEYWORDS.contains(&&*plain(&row[margin]));
            let margin = margin + usize::from(edges.iter().skip(1).all(is_keyed) && edges.last().is_some_and(is_keyed));
            let columns = headed.map_or([margin, margin + 1], |headed| headed.1);
            let fits = |row: &&Fields<'_>| {
                let has_names = columns.iter().all(|&column| row.get(column).is_some_and(|name| !name.is_empty()));
                let are_attributes = || row[columns[1] + 1..].iter().all(|field| is_attribute(field));
                has_names
                    && (headed.is_some() || takes_any_attribute || are_attributes())
                    && (place != WEIGHTED_SPACE || row.len() > 2)
            };
            let mut widths: Vec<usize> = edges.iter().filter(fits).map(Vec::len).collect();
            widths.sort_unstable();
            let width = *widths.get(widths.len() / 2).filter(|_| 3 * widths.len() >= 2 * edges.len())?;
            // A title is not like an edge, or has words where the edges have numbers.
            let are_numbers =
                |column: usize| rows[1..].iter().all(|row| row.get(column).is_none_or(|field| number(field).is_some()));
            let is_wordy =
                |column: usize| rows[0].get(column).is_some_and(|field| number(field).is_none()) && are_numbers(column);
            let is_unlike = !fits(&&rows[0])
                || columns.into_iter().all(is_wordy)
                || (width > columns[1] + 1 && is_wordy(columns[1] + 1) && !is_attribute(&rows[0][columns[1] + 1]));
            let is_title = rows.len() > 1
                && is_unlike
                && !(0..rows[0].len().min(2)).any(|column| is_used(0, column))
                && rows[0].iter().any(|field| number(field).is_none());
            let type_column = headed.and_then(|(row, _)| rows[row].iter().position(|field| plain(field) == "type"));
            let skipped = headed.map_or(usize::from(is_title), |headed| headed.0 + 1);
            Some(Self { separator, skipped, has_headings: headed.is_some(), columns, type_column, width })
        };
        let separators = || SEPARATORS.iter().enumerate();
        separators().find_map(|each| with(each, false)).or_else(|| {
            separators().filter(|each| ["\t", ";", ",", "|"].contains(each.1)).find_map(|each| with(each, true))
        })
    }
}

/// Whether a text is plainly a list of edges, and not facts, a mask or a grid of clues.
pub(in crate::notation::problem) fn is_in(source: &Source) -> bool {
    let sample: Vec<&str> = rows(source).take(SAMPLED_LINES).collect();
    let is_program = |line: &&str| {
        Predicate::begins(line) && line.contains(['(', '.']) || line.contains(":-") || line.ends_with(").")
    };
    let Some(layout) = (!sample.iter().any(is_program)).then(|| Layout::find(&sample)).flatten() else {
        return source.has_extension(&EXTENSIONS);
    };
    let rows: Vec<Fields<'_>> = sample[layout.skipped..]
        .iter()
        .map(|line| split(line, layout.separator))
        .filter(|row| row.len() == layout.width)
        .collect();
    let is_named = |row: &Fields<'_>| layout.columns.iter().all(|&column| row[column].contains(char::is_alphanumeric));
    if layout.has_headings
        || source.has_extension(&EXTENSIONS)
        || layout.separator.len() > 1 && layout.separator != " - " && rows.iter().all(is_named)
        || rows.iter().flatten().any(|field| field.starts_with('{'))
    {
        return true;
    }
    let names: Vec<&Cow<'_, str>> = rows.iter().flat_map(|row| layout.columns.map(|column| &row[column])).collect();
    let is_atom = |name: &str| name.starts_with(char::is_lowercase) && name.ends_with(')') && !name.contains(" (");
    // `Row 1,5,,7` is a row of a table under a label.
    let is_labelled = names.chunks(2).all(|ends| ends[0] == names[0] && ends[1].contains([',', ';', '\t']));
    let loops = names.chunks(2).filter(|ends| ends[0] == ends[1]).count();
    if names.iter().any(|name| !name.contains(char::is_alphanumeric) || is_atom(name) || *name == "-1")
        || 3 * loops > rows.len()
        || is_labelled
        || rows.is_empty()
    {
        return false;
    }
    // A grid of clues has no number twice but 0. With a third column it could be one with a slip.
    let steps: Vec<_> = names.iter().filter(|name| name.as_ref() != "0").collect();
    let distinct = steps.iter().collect::<HashSet<_>>().len();
    let could_be_grid = rows.iter().flatten().all(|field| field.is_empty() || field.parse::<u32>().is_ok());
    match layout.width - layout.columns[0] {
        _ if sample.len() == SAMPLED_LINES && !could_be_grid => true,
        2 if sample.len() == SAMPLED_LINES => true,
        3 if could_be_grid => 4 * distinct <= 3 * steps.len() && loops == 0,
        4.. if could_be_grid => false,
        _ => distinct < steps.len(),
    }
}

/// `is_directed` is what the caller has said, if anything.
pub(in crate::notation::problem) fn read(
    said: &mut Statements,
    source: &Source,
    is_directed: Option<bool>,
) -> Result<(), Error> {
    let sample: Vec<&str> = rows(source).take(SAMPLED_LINES).collect();
    let form = "write two names on each line, with quotes round one that has a space";
    let unlike =
        || source.at(sample.first().unwrap_or(&source.end()))(Error::input("this is not a list of edges").help(form));
    let layout = Layout::find(&sample).ok_or_else(unlike)?;
    let edges = || rows(source).skip(layout.skipped).map(|line| (line, split(line, layout.separator)));
    let (mut graph, mut count, mut is_stated) = (Collector::default(), 0, false);
    let counts = heading_counts(source, &layout, edges(), is_directed.is_some())?;
    if let Some((line, vertices, first)) = counts {
        graph = Collector::numbered(vertices, first).map_err(source.at(line))?;
    }
    let mut degrees_of_first = [0; 2];
    for (line, row) in edges().skip(counts.iter().count()) {
        let names = layout.columns.map(|column| row.get(column).filter(|name| !name.is_empty()));
        let may_be_short = layout.has_headings && layout.separator != " ";
        let [Some(one), Some(other)] = names.map(|name| name.filter(|_| row.len() == layout.width || may_be_short))
        else {
            let fields = counted(row.len() as u64, "field");
            return Err(source
                .error(source.offset_of(line), format!("this line has {fields}, but an edge has {}", layout.width))
                .help(format!("the file may be cut short; if not, {form}")));
        };
        if let Some(field) = row.iter().find(|field| field.starts_with('{') && !field.ends_with('}')) {
            return Err(source.at(line)(
                Error::input(format!("the attributes `{}` are never closed", crate::notation::source::clipped(field)))
                    .help("the file may be cut short"),
            ));
        }
        let ends = [graph.vertex(one).map_err(source.at(line))?, graph.vertex(other).map_err(source.at(line))?];
        let kind = layout
            .type_column
            .and_then(|column| row.get(column))
            .map(|kind| plain(kind))
            .filter(|kind| kind.ends_with("directed"));
        // Until all is read, an edge keeps the order of its names.
        graph.join(ends, kind.as_deref() != Some("undirected")).map_err(source.at(line))?;
        graph.has_weights |= row
            .iter()
            .skip(layout.columns[0].max(layout.columns[1]) + 1)
            .any(|field| number(field).is_some() || field.contains("weight"));
        for end in ends.into_iter().filter(|&end| end < 2) {
            degrees_of_first[end as usize] += 1;
        }
        let is_arc = !layout.has_headings && row[..layout.columns[0]].iter().any(|field| plain(field) == "arc");
        (count, is_stated) = (count + 1, is_stated || kind.is_some() || is_arc);
    }
    let first = sample[layout.skipped];
    let is_wordy = first.contains(char::is_alphabetic);
    if is_directed.is_none()
        && !layout.has_headings
        && counts.is_none()
        && count > 2
        && degrees_of_first == [1; 2]
        && is_wordy
    {
        return Err(source
            .error(source.offset_of(first), "this line could name the columns, or be an edge that meets no other")
            .help("if it names the columns, begin it with #")
            .or(Setting::InputKind("edges").to("if it is an edge, say so")));
    }
    if let Some([one, other]) = is_directed.is_none().then(|| graph.lookalikes()).flatten() {
        let line = edges().find(|(_, row)| row.iter().any(|field| field == other)).map_or(first, |found| found.0);
        return Err(source
            .error(source.offset_of(line), format!("`{one}` and `{other}` could be one vertex, spelt in two ways"))
            .help("spell it in one way")
            .or(Setting::InputKind("edges").to("if they are two, say what the list is")));
    }
    let is_directed = match is_directed {
        Some(is_directed) => is_directed,
        None if is_stated || ARROWS.contains(&layout.separator) => true,
        None if says_directed(source, &sample[..layout.skipped]) => {
            return Err(source.at(first)(in_doubt("the file speaks of a directed graph")));
        }
        None if graph.has_some_opposite_arcs() => {
            return Err(source.at(first)(in_doubt("some pairs are listed both ways and others one way")));
        }
        None => false,
    };
    if !is_directed {
        graph.forget_direction();
    }
    graph.finish(said).map(drop).map_err(source.at(first))
}

fn in_doubt(sign: &str) -> Error {
    Error::input(format!("these could be edges or arcs, as {sign}"))
        .help(Setting::InputKind("arcs").to("read each as leading from its first vertex to its second"))
        .or(Setting::InputKind("edges").to("as leading both ways"))
}

/// Whether a comment, a title or the file's name has a word by which SNAP, KONECT or Matrix Market mark arcs.
fn says_directed(source: &Source, titles: &[&str]) -> bool {
    let comments = source.text.lines().take(SAMPLED_LINES).filter(|line| fields::is_comment(line));
    let mut words =
        comments.chain(titles.iter().copied()).flat_map(|line| line.split(|letter: char| !letter.is_alphabetic()));
    source.has_extension(&["arcs"])
        || words.any(|word| ["directed", "digraph", "arcs", "asym", "general"].contains(&&*word.to_lowercase()))
}

/// If the first line counts the vertices, and perhaps the edges: that line, the number of vertices, and the name of the first.
fn heading_counts<'a>(
    source: &Source,
    layout: &Layout,
    mut rows: impl Iterator<Item = (&'a str, Fields<'a>)>,
    is_told: bool,
) -> Result<Option<(&'a str, u64, i64)>, Error> {
    let Some((line, _)) = rows.next().filter(|_| !layout.has_headings) else { return Ok(None) };
    let numbers: Option<Vec<u64>> =
        line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect();
    let (vertices, edges, could_be_edge) = match numbers.as_deref() {
        Some(&[vertices]) => (vertices, None, false),
        Some(&[vertices, edges]) => (vertices, Some(edges), layout.width == 2),
        // Matrix Market has the rows, the columns and the entries.
        Some(&[vertices, same, edges]) if vertices == same && source.text.starts_with("%%") => {
            (vertices, Some(edges), false)
        }
        _ => return Ok(None),
    };
    let (mut count, mut range, mut are_named) = (0, [u64::MAX, 0], [false; 2]);
    for (_, row) in rows {
        for field in layout.columns.iter().filter_map(|&column| row.get(column)) {
            let Ok(vertex) = field.parse::<u64>() else { return Ok(None) };
            range = [range[0].min(vertex), range[1].max(vertex)];
            are_named = [are_named[0] || vertex == vertices, are_named[1] || Some(vertex) == edges];
        }
        count += 1;
    }
    let first = u64::from(range[0] > 0);
    let (has_room, is_whole) = (range[1] < vertices.saturating_add(first), edges.is_none_or(|edges| edges == count));
    let error = |message: String| source.error(source.offset_of(line), message);
    match (could_be_edge, edges) {
        (true, _) if !has_room => Ok(None),
        (true, Some(edges)) if is_whole && are_named == [true; 2] && edges != vertices => match is_told {
            true => Ok(None),
            false => Err(error("this line could count the vertices and the edges, or be an edge".into())
                .help("if it counts them, write `p edge` before it")
                .or(Setting::InputKind("edges").to("if it is an edge, say so"))),
        },
        _ if is_whole => Ok(Some((line, vertices, first as i64))),
        // As an edge it would lead to a vertex that has no other, and lies beyond all the rest.
        (true, Some(edges)) if is_told || (edges != vertices && edges <= range[1]) || edges < count => Ok(None),
        (_, edges) => Err(error(format!("this line says {}, but {count} follow", counted(edges.unwrap_or(0), "edge")))
            .help("the file may be cut short; if it is whole, correct the number")
            .or(Setting::InputKind("edges").to("if the line is an edge, say so"))),
    }
}
