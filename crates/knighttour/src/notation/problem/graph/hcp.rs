//! Graphs as TSPLIB's Hamiltonian cycle problems: a heading of keywords, and then sections of numbers.

use super::collector::{Collector, vertex_amount};
use crate::error::{Error, Setting};
use crate::model::{Move, Vertices};
use crate::notation::Source;
use crate::notation::problem::statements::Statements;
use crate::notation::source::clipped;
use crate::notation::tsplib::{Keyword, words};

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Edges,
    FixedEdges,
    Positions,
}

fn lines(source: &Source) -> impl Iterator<Item = &str> {
    source.text.lines().filter(|line| words(line).next().is_some())
}

/// The heading may follow a title. A lone `NAME: …` is the title of something else.
pub(in crate::notation::problem) fn is_in(source: &Source) -> bool {
    let titles = lines(source).take(1).filter(|line| Keyword::of(line).is_none() && !line.contains("%*")).count();
    let names: Vec<String> = lines(source).skip(titles).map_while(Keyword::of).map(|keyword| keyword.name).collect();
    names.len() > 1 && names.iter().any(|name| name == "DIMENSION" || name.ends_with("_SECTION"))
}

#[derive(Default)]
struct Reader {
    graph: Option<Collector>,
    lists_neighbours: bool,
    has_edges: bool,
    /// The section that is being read, until its -1.
    section: Option<Section>,
    /// The vertex whose edge or list has begun.
    from: Option<u32>,
    fixed: Vec<[u32; 2]>,
}

pub(in crate::notation::problem) fn read(said: &mut Statements, source: &Source) -> Result<(), Error> {
    let mut reader = Reader::default();
    for line in lines(source).skip_while(|line| Keyword::of(line).is_none()) {
        let keyword = Keyword::of(line);
        if keyword.is_some() && reader.from.is_some() {
            return Err(source.at(line)(unfinished()));
        }
        let numbers = match keyword {
            Some(keyword) if keyword.name == "EOF" => {
                reader.section = None;
                break;
            }
            Some(keyword) => reader.keyword(keyword, line).map_err(source.at(line))?,
            None => line,
        };
        reader.numbers(numbers, source)?;
    }
    let error = |message: &str| source.at(source.end())(Error::input(message));
    let graph = reader.graph.filter(|_| reader.has_edges).ok_or_else(|| error("the graph has no EDGE_DATA_SECTION"))?;
    if reader.section.is_some_and(|section| section != Section::Positions) {
        return Err(error("the edges do not end with -1 or EOF")
            .help("the file may be cut short; if it is whole, add a line with -1"));
    }
    graph.finish(said).map_err(source.at(source.end()))?;
    let edge = |ends: [u32; 2]| Move::new(Vertices::square(ends[0]), Vertices::square(ends[1])).undirected();
    said.draft.given_edges.extend(reader.fixed.into_iter().map(edge));
    Ok(())
}

fn unfinished() -> Error {
    Error::input("this line leaves an edge or a list unfinished")
        .help("an EDGE_LIST has two vertices a line, and each list of an ADJ_LIST ends with -1")
}

impl Reader {
    /// Gives any numbers that follow the keyword.
    fn keyword<'a>(&mut self, Keyword { name, value }: Keyword<'a>, line: &str) -> Result<&'a str, Error> {
        let first = words(value).next().unwrap_or(value);
        self.section = match (name.as_str(), first.to_ascii_uppercase().as_str()) {
            ("EDGE_DATA_SECTION", _) => Some(Section::Edges),
            ("FIXED_EDGES" | "FIXED_EDGES_SECTION", _) => Some(Section::FixedEdges),
            ("DISPLAY_DATA_SECTION" | "NODE_COORD_SECTION", _) => Some(Section::Positions),
            ("NAME" | "COMMENT" | "DISPLAY_DATA_TYPE" | "NODE_COORD_TYPE" | "EDGE_WEIGHT_TYPE", _)
            | ("TYPE", "HCP") => None,
            ("EDGE_DATA_FORMAT", format @ ("EDGE_LIST" | "ADJ_LIST")) => {
                self.lists_neighbours = format == "ADJ_LIST";
                None
            }
            ("DIMENSION", _) if self.graph.is_none() => {
                self.graph = Some(Collector::numbered(vertex_amount(first)?, 1)?);
                None
            }
            ("TYPE", "TOUR") | ("TOUR_SECTION", _) => {
                return Err(Error::input("this is a tour, not a problem").help(Setting::Tour.to("check it as a tour")));
            }
            _ => {
                return Err(Error::input(format!("`{}` cannot be read", clipped(line.trim())))
                    .help("of TSPLIB's problems this reads one of TYPE : HCP, with an EDGE_LIST or an ADJ_LIST"));
            }
        };
        self.has_edges |= self.section == Some(Section::Edges);
        match self.section {
            Some(_) if self.graph.is_none() => Err(Error::input("the graph has no DIMENSION before this section")),
            Some(_) => Ok(value),
            None => Ok(&value[..0]),
        }
    }

    fn numbers(&mut self, line: &str, source: &Source) -> Result<(), Error> {
        let has_lists = self.lists_neighbours && self.section == Some(Section::Edges);
        let mut words = words(line);
        while let Some(word) = words.next() {
            let (Some(section), Some(graph)) = (self.section, &mut self.graph) else {
                let fault = if self.has_edges {
                    "this comes after the end of the edges"
                } else {
                    "expected a keyword such as EDGE_DATA_SECTION"
                };
                return if word == "-1" && self.has_edges {
                    Ok(())
                } else {
                    Err(source.error(source.offset_of(word), fault))
                };
            };
            match (self.from, word) {
                (None, "-1") => self.section = None,
                (Some(_), "-1") if has_lists => self.from = None,
                (None, _) if section == Section::Positions => {
                    let vertex = graph.vertex(word).map_err(source.at(word))?;
                    match words.by_ref().map(str::parse).collect::<Result<Vec<f32>, _>>().as_deref() {
                        Ok(&[x, y] | &[x, y, _]) => graph.place(vertex, [x, y]),
                        _ => {
                            return Err(
                                source.error(source.offset_of(word), "this is not a vertex and its coordinates")
                            );
                        }
                    }
                }
                (None, _) => self.from = Some(graph.vertex(word).map_err(source.at(word))?),
                (Some(one), _) => {
                    let ends = [one, graph.vertex(word).map_err(source.at(word))?];
                    graph.join(ends, false).map_err(source.at(word))?;
                    self.fixed.extend((section == Section::FixedEdges).then_some(ends));
                    self.from = self.from.filter(|_| has_lists);
                }
            }
        }
        if self.from.is_some() && !has_lists { Err(source.at(line)(unfinished())) } else { Ok(()) }
    }
}
