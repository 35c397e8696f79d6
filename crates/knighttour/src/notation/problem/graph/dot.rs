//! Graphs in Graphviz's DOT. An edge goes the way that its arrow is drawn, and of the other attributes only `pos` counts.
//!
//! The crates that parse DOT are under the GPL, or print their errors, or recurse without limit.

use std::borrow::Cow;

use super::collector::Collector;
use crate::error::Error;
use crate::model::{Clue, Move, Vertices};
use crate::notation::Source;
use crate::notation::names::unquoted;
use crate::notation::problem::statements::Statements;
use crate::notation::source::clipped;

/// Comments and a title may stand above the graph.
const MOST_LINES_ABOVE: usize = 100;
const MOST_NESTING: usize = 64;

#[derive(PartialEq)]
enum Token<'a> {
    /// It may be a keyword.
    Word(&'a str),
    Quoted(Cow<'a, str>),
    Sign(&'a str),
    End,
}

type Attributes<'a> = Vec<(Cow<'a, str>, Cow<'a, str>)>;

struct Parser<'a> {
    source: &'a Source,
    /// The next token, the text from its start, and the text after it.
    token: Token<'a>,
    here: &'a str,
    rest: &'a str,
    graph: Collector,
    is_directed: bool,
    /// In a file that knighttour wrote, a bold edge is a given move and an `xlabel` is a clue.
    is_ours: bool,
    given: Vec<[u32; 2]>,
    clues: Vec<(u32, u32)>,
}

/// The line on which a graph opens.
fn opening(source: &Source) -> Option<&str> {
    let opens_graph = |line: &&str| {
        let word = line.trim_start().split([' ', '\t', '{', '"']).next().unwrap_or_default();
        let head = || source.text[source.offset_of(line)..].split_inclusive('\n').take(2).collect::<String>();
        let is_keyword = ["graph", "digraph", "strict"].iter().any(|keyword| keyword.eq_ignore_ascii_case(word));
        is_keyword && (line.contains('{') || head()[line.len()..].trim_start().starts_with('{'))
    };
    source.text.lines().take(MOST_LINES_ABOVE).find(opens_graph)
}

pub(in crate::notation::problem) fn is_in(source: &Source) -> bool {
    opening(source).is_some()
}

pub(in crate::notation::problem) fn read(said: &mut Statements, source: &Source) -> Result<(), Error> {
    let (graph, given, clues) = Default::default();
    let mut parser = Parser {
        source,
        token: Token::End,
        here: &source.text,
        rest: &source.text,
        graph,
        is_directed: false,
        is_ours: false,
        given,
        clues,
    };
    // What stands above the graph is a title, unless it is a comment. That may hide a line like a graph's first.
    if parser.advance().is_err() || !["graph", "digraph", "strict"].iter().any(|keyword| parser.is_at(keyword)) {
        parser.rest = &source.text[opening(source).map_or(0, |line| source.offset_of(line))..];
        parser.advance()?;
    }
    parser.eat("strict")?;
    parser.is_directed = parser.eat("digraph")?;
    if !parser.is_directed {
        parser.expect("graph")?;
    }
    parser.is_ours = !parser.is_at("{") && parser.name()? == "knighttour";
    parser.block(&Vec::new(), 0)?;
    if parser.token != Token::End {
        return Err(parser.error("something follows the end of the graph").help("give one graph"));
    }
    let places = parser.graph.finish(said).map_err(source.at(source.end()))?;
    let square = |vertex: u32| Vertices::square(places[vertex as usize]);
    said.draft.given.extend(
        parser.given.into_iter().map(|[from, to]| Move::new(square(from), square(to))).map(crate::model::Given::from),
    );
    said.draft.clues.extend(parser.clues.into_iter().map(|(vertex, step)| Clue::new(square(vertex), step)));
    Ok(())
}

fn value<'a>(attributes: &'a Attributes<'_>, key: &str) -> Option<&'a str> {
    attributes.iter().rfind(|each| each.0 == key).map(|each| &*each.1)
}

impl<'a> Parser<'a> {
    fn error(&self, message: impl Into<String>) -> Error {
        self.source.error(self.source.offset_of(self.here), message)
    }

    fn expected(&self, what: &str) -> Error {
        match self.token {
            Token::End => {
                self.source.at(self.source.end())(Error::input(format!("expected {what}, but the text ends here")))
                    .help("the file may be cut short")
            }
            _ => self.error(format!(
                "expected {what}, but found `{}`",
                clipped(&self.here[..self.here.len() - self.rest.len()])
            )),
        }
    }

    /// Moves on by one token, and gives the one before.
    fn advance(&mut self) -> Result<Token<'a>, Error> {
        loop {
            self.here = self.rest.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '\u{1A}');
            self.rest = match self.here.as_bytes() {
                [b'/', b'*', ..] => {
                    self.here[2..].split_once("*/").ok_or_else(|| self.error("this comment is never closed"))?.1
                }
                [b'/', b'/', ..] | [b'#', ..] => self.here.trim_start_matches(|letter| letter != '\n'),
                _ => break,
            };
        }
        let (here, is_letter) =
            (self.here, |letter: char| letter.is_alphanumeric() || "_.".contains(letter) || !letter.is_ascii());
        let (token, length) = match here.as_bytes() {
            [] => (Token::End, 0),
            [b'-', b'-' | b'>', ..] => (Token::Sign(&here[..2]), 2),
            [b'"', ..] => {
                let (text, rest) = unquoted(here).ok_or_else(|| self.error("this string is never closed"))?;
                (
                    Token::Quoted(if text.contains("\\\n") { text.replace("\\\n", "").into() } else { text }),
                    here.len() - rest.len(),
                )
            }
            [b'<', ..] => {
                let mut depth = 0;
                let closes = |letter: char| {
                    depth += i32::from(letter == '<') - i32::from(letter == '>');
                    depth == 0
                };
                let end = here.find(closes).ok_or_else(|| self.error("this `<` is never closed"))?;
                (Token::Quoted(here[1..end].into()), end + 1)
            }
            _ => match here.len() - here.strip_prefix('-').unwrap_or(here).trim_start_matches(is_letter).len() {
                length if length > usize::from(here.starts_with('-')) => (Token::Word(&here[..length]), length),
                _ => (Token::Sign(&here[..1]), 1),
            },
        };
        self.rest = &here[length..];
        Ok(std::mem::replace(&mut self.token, token))
    }

    fn is_at(&self, text: &str) -> bool {
        matches!(self.token, Token::Word(own) | Token::Sign(own) if own.eq_ignore_ascii_case(text))
    }

    fn eat(&mut self, text: &str) -> Result<bool, Error> {
        if self.is_at(text) { self.advance().map(|_| true) } else { Ok(false) }
    }

    fn expect(&mut self, text: &str) -> Result<(), Error> {
        if self.eat(text)? { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    /// An identifier, a number, or strings that are joined by `+`.
    fn name(&mut self) -> Result<Cow<'a, str>, Error> {
        let mut name = Cow::from("");
        loop {
            name += match &mut self.token {
                Token::Word(word) => Cow::from(*word),
                Token::Quoted(text) => std::mem::take(text),
                _ => return Err(self.expected("a name")),
            };
            self.advance()?;
            if !self.eat("+")? {
                return Ok(name);
            }
        }
    }

    fn attributes(&mut self) -> Result<Attributes<'a>, Error> {
        let mut attributes = Vec::new();
        while self.eat("[")? {
            while !self.eat("]")? {
                let key = self.name()?;
                attributes.push((key, if self.eat("=")? { self.name()? } else { "true".into() }));
                _ = self.eat(",")? || self.eat(";")?;
            }
        }
        Ok(attributes)
    }

    /// Statements in braces, and the vertices that they name. `outer` are the attributes that edges have so far.
    fn block(&mut self, outer: &Attributes<'a>, depth: usize) -> Result<Vec<u32>, Error> {
        if depth > MOST_NESTING {
            return Err(self.source.at(self.here)(Error::limit(format!(
                "nested too deeply: the limit is {MOST_NESTING} levels"
            ))));
        }
        self.expect("{")?;
        let (mut defaults, mut members) = (outer.clone(), Vec::new());
        while !self.eat("}")? {
            if self.token == Token::End {
                return Err(self.expected("`}`"));
            } else if self.eat("edge")? {
                defaults.extend(self.attributes()?);
            } else if self.eat("node")? || self.eat("graph")? {
                self.attributes()?;
            } else if !self.eat(";")? {
                let named = self.statement(&defaults, depth)?;
                members.extend(named.into_iter().filter(|_| depth > 0));
            }
        }
        members.sort_unstable();
        members.dedup();
        Ok(members)
    }

    /// A subgraph, or vertices with commas between them. An attribute of the graph has none.
    fn operand(&mut self, defaults: &Attributes<'a>, depth: usize) -> Result<Vec<u32>, Error> {
        if self.eat("subgraph")? && !self.is_at("{") {
            self.name()?;
            return self.block(defaults, depth + 1);
        } else if self.is_at("{") {
            return self.block(defaults, depth + 1);
        }
        let mut vertices = Vec::new();
        loop {
            let (here, name) = (self.here, self.name()?);
            if self.eat("=")? {
                return self.name().map(|_| vertices);
            }
            vertices.push(self.graph.vertex(&name).map_err(self.source.at(here))?);
            // A port says only where an edge is drawn.
            while self.eat(":")? {
                self.name()?;
            }
            if !self.eat(",")? {
                return Ok(vertices);
            }
        }
    }

    /// Vertices, or a chain of edges.
    fn statement(&mut self, defaults: &Attributes<'a>, depth: usize) -> Result<Vec<u32>, Error> {
        let (here, mut chain) = (self.here, vec![self.operand(defaults, depth)?]);
        let [own, other] = if self.is_directed { ["->", "--"] } else { ["--", "->"] };
        while self.eat(own)? {
            chain.push(self.operand(defaults, depth)?);
        }
        if self.is_at(other) {
            let kind = if self.is_directed { "digraph" } else { "graph" };
            return Err(self.error(format!("the edges of a {kind} are written `{own}`")));
        }
        let attributes = self.attributes()?;
        if let [vertices] = &chain[..] {
            let lengths = value(&attributes, "pos")
                .map(|pos| pos.trim_end_matches('!').split(',').map(|length| length.trim().parse()));
            let position = lengths.and_then(|mut lengths| Some([lengths.next()?.ok()?, lengths.next()?.ok()?]));
            let step = value(&attributes, "xlabel").filter(|_| self.is_ours).and_then(|step| step.parse().ok());
            for &vertex in vertices {
                position.into_iter().for_each(|position| self.graph.place(vertex, position));
                self.clues.extend(step.map(|step| (vertex, step)));
            }
        }
        let of_edge = |key: &str| value(&attributes, key).or(value(defaults, key));
        let direction = of_edge("dir").unwrap_or(if self.is_directed { "forward" } else { "none" });
        for pair in chain.windows(2) {
            self.graph.has_weights |= of_edge("weight").is_some();
            for ends in pair[0].iter().flat_map(|&one| pair[1].iter().map(move |&other| [one, other])) {
                let ends = if direction == "back" { [ends[1], ends[0]] } else { ends };
                self.graph.join(ends, ["forward", "back"].contains(&direction)).map_err(self.source.at(here))?;
                self.given.extend((self.is_ours && of_edge("style") == Some("bold")).then_some(ends));
            }
        }
        Ok(chain.concat())
    }
}
