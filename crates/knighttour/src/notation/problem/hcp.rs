//! Graphs as TSPLIB's Hamiltonian cycle problems: a heading of keywords, and a list of edges or of neighbours.

use super::statements::Statements;
use super::vertices::Vertices;
use crate::error::{Error, Setting};
use crate::notation::Source;
use crate::notation::source::clipped;
use crate::notation::tsplib::{Keyword, words};

fn lines(source: &Source) -> impl Iterator<Item = &str> {
    source.text.lines().filter(|line| words(line).next().is_some())
}

/// The heading may follow a title. A lone `NAME: …` is the title of something else.
pub(super) fn is_in(source: &Source) -> bool {
    let titles = lines(source).take(1).filter(|line| Keyword::of(line).is_none() && !line.contains("%*")).count();
    let names: Vec<String> = lines(source).skip(titles).map_while(Keyword::of).map(|keyword| keyword.name).collect();
    names.len() > 1 && names.iter().any(|name| name == "DIMENSION" || name.ends_with("_SECTION"))
}

pub(super) fn read(said: &mut Statements, source: &Source) -> Result<(), Error> {
    let error = |at: &str, message: String| source.error(source.offset_of(at), message);
    let mut lines = lines(source).skip_while(|line| Keyword::of(line).is_none());
    let (mut graph, mut lists_neighbours, end) = (None, false, &source.text[source.text.trim_end().len()..]);
    let section = loop {
        let line = lines.next().ok_or_else(|| error(end, "the graph has no EDGE_DATA_SECTION".into()))?;
        let Some(Keyword { name, value }) = Keyword::of(line) else {
            return Err(error(line, "expected a keyword such as EDGE_DATA_SECTION".into()));
        };
        let first = words(value).next().unwrap_or(value);
        match (name.as_str(), first.to_ascii_uppercase().as_str()) {
            ("NAME" | "COMMENT", _) | ("TYPE", "HCP") | ("EDGE_DATA_FORMAT", "EDGE_LIST") => {}
            ("EDGE_DATA_FORMAT", "ADJ_LIST") => lists_neighbours = true,
            ("DIMENSION", _) => graph = Some(Vertices::new(said, source, first)?),
            ("EDGE_DATA_SECTION", _) => break value,
            ("TYPE", "TOUR") | ("TOUR_SECTION", _) => {
                return Err(
                    error(line, "this is a tour, not a problem".into()).help(Setting::Tour.to("check it as a tour"))
                );
            }
            _ => return Err(unknown(source, line)),
        }
    };
    let mut graph = graph.ok_or_else(|| error(section, "the graph has no DIMENSION before its edges".into()))?;
    let (mut from, mut is_finished) = (None, false);
    for line in std::iter::once(section).chain(lines) {
        match Keyword::of(line) {
            Some(keyword) if keyword.name != "EOF" => return Err(unknown(source, line)),
            Some(_) => is_finished = true,
            None => {
                for word in words(line) {
                    match (from, word) {
                        (None, "-1") => is_finished = true,
                        _ if is_finished => return Err(error(word, "this comes after the end of the edges".into())),
                        (None, _) => from = Some(graph.vertex(word)?),
                        (Some(_), "-1") if lists_neighbours => from = None,
                        (Some(one), _) if lists_neighbours => graph.join(one, word)?,
                        (Some(one), _) => from = graph.join(one, word).map(|()| None)?,
                    }
                }
            }
        }
        if from.is_some() && (is_finished || !lists_neighbours) {
            return Err(error(line, "this line leaves an edge or a list unfinished".into())
                .help("an EDGE_LIST has two vertices a line, and each list of an ADJ_LIST ends with -1"));
        }
    }
    if !is_finished {
        return Err(error(end, "the edges do not end with -1 or EOF".into())
            .help("the file may be cut short; if it is whole, add a line with -1"));
    }
    graph.finish(said);
    Ok(())
}

fn unknown(source: &Source, line: &str) -> Error {
    source
        .error(source.offset_of(line), format!("`{}` cannot be read", clipped(line.trim())))
        .help("of TSPLIB's problems this reads TYPE : HCP, with an EDGE_LIST or an ADJ_LIST and no fixed edges")
}
