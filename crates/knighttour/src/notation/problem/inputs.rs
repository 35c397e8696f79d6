//! Many inputs, each a problem of its own or a stream of graphs in graph6. A stream is read as it comes.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::PathBuf;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::builder::ProblemBuilder;
use super::graph::graph6;
use super::kind::InputKind;
use crate::error::Error;
use crate::model::{Problem, Size};
use crate::notation::source::{MAX_BYTES, Source};

/// The capacity of a pipe on Linux.
const CHUNK: usize = 1 << 16;

/// So many lines decide whether an input is a stream.
const SAMPLED_LINES: usize = 10;

type Reader = BufReader<Box<dyn Read + Send>>;

/// One input of [`solve_each`](crate::solve_each). It is not opened before its turn.
pub struct Input {
    name: String,
    content: Content,
}

enum Content {
    File(PathBuf),
    Reader(Box<dyn Read + Send>),
    Size,
    Problem(Box<Problem>),
}

impl Input {
    /// A file; or a board, if the name is a size such as `5x6`.
    pub fn named(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        let name = path.display().to_string();
        Self { content: if Size::is_spelt_by(&name) { Content::Size } else { Content::File(path) }, name }
    }

    /// Whatever a reader gives.
    pub fn reader(name: impl Into<String>, reader: impl Read + Send + 'static) -> Self {
        Self { name: name.into(), content: Content::Reader(Box::new(reader)) }
    }

    /// A problem that is already made.
    pub fn problem(name: impl Into<String>, problem: Problem) -> Self {
        Self { name: name.into(), content: Content::Problem(problem.into()) }
    }
}

impl std::fmt::Debug for Input {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_tuple("Input").field(&self.name).finish()
    }
}

/// What one thread takes at a time.
pub(crate) struct Batch {
    pub name: String,
    pub part: Part,
}

pub(crate) enum Part {
    Whole(Result<Whole, Error>),
    /// Lines of a stream, and the number of the first. That is `None` if the input has no other graph.
    Lines(Vec<u8>, Option<u64>),
}

pub(crate) enum Whole {
    Text(Reader, Option<u64>),
    Size,
    Problem(Box<Problem>),
}

impl Whole {
    /// What it says, added to the `rules`.
    pub fn read(self, name: &str, mut rules: ProblemBuilder) -> Result<ProblemBuilder, Error> {
        match self {
            Self::Text(reader, length) => rules.read(&Source::read(name, reader, length)?)?,
            Self::Size => rules.sized(name.parse()?)?,
            Self::Problem(problem) => return Ok((*problem).into()),
        };
        Ok(rules)
    }
}

pub(crate) struct Batches<I> {
    inputs: I,
    kind: Option<InputKind>,
    stream: Option<Stream>,
}

struct Stream {
    name: String,
    reader: Reader,
    line: Option<u64>,
}

fn unreadable(name: &str, error: io::Error) -> Error {
    Error::input(format!("cannot read {name}: {error}"))
}

impl<I: Iterator<Item = Input>> Batches<I> {
    pub fn new(inputs: I, rules: &ProblemBuilder) -> Self {
        Self { inputs, kind: rules.kind, stream: None }
    }

    /// The next input, or up to so many lines of a stream.
    pub fn next(&mut self, most_lines: usize) -> Option<Batch> {
        loop {
            if let Some(stream) = &mut self.stream {
                match stream.lines(most_lines) {
                    Ok(Some(part)) => return Some(Batch { name: stream.name.clone(), part }),
                    Ok(None) => self.stream = None,
                    Err(error) => {
                        let name = self.stream.take()?.name;
                        return Some(Batch { part: Part::Whole(Err(unreadable(&name, error))), name });
                    }
                }
            }
            let Input { name, content } = self.inputs.next()?;
            if let Some(whole) = self.open(&name, content).map_err(|error| unreadable(&name, error)).transpose() {
                return Some(Batch { name, part: Part::Whole(whole) });
            }
        }
    }

    /// `None` if it is a stream, which is then under way.
    fn open(&mut self, name: &str, content: Content) -> io::Result<Option<Whole>> {
        let (bytes, length): (Box<dyn Read + Send>, _) = match content {
            Content::Size => return Ok(Some(Whole::Size)),
            Content::Problem(problem) => return Ok(Some(Whole::Problem(problem))),
            Content::Reader(reader) => (reader, None),
            Content::File(path) => {
                let file = File::open(path)?;
                let length = file.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len());
                (Box::new(file), length)
            }
        };
        let mut rest = BufReader::with_capacity(CHUNK, DecodeReaderBytesBuilder::new().build(bytes));
        let (mut head, mut lines) = (Vec::new(), 0);
        let is_stream =
            |source: &Source| self.kind.map_or_else(|| graph6::is_stream(source), |kind| kind == InputKind::Graph6);
        while lines < SAMPLED_LINES
            && head.len() < CHUNK
            && rest.by_ref().take(MAX_BYTES).read_until(b'\n', &mut head)? > 0
        {
            // To wait for more of a pipe would hold up the first row.
            if length.is_none() && !rest.buffer().contains(&b'\n') && is_stream(&Source::new(name, &*head)) {
                break;
            }
            lines += 1;
        }
        let (source, is_all) = (Source::new(name, &*head), length.is_some() && rest.fill_buf()?.is_empty());
        let is_stream = is_stream(&source);
        let reader = BufReader::with_capacity(CHUNK, Box::new(io::Cursor::new(head).chain(rest)) as _);
        // A generator may have no graph to give, but an empty file is most likely a failed export.
        let count = is_all.then(|| graph6::graphs(&source.text, true).count());
        if (is_stream && count != Some(0)) || (length.is_none() && source.text.is_empty() && !source.is_picture()) {
            self.stream = Some(Stream { name: name.into(), reader, line: (count != Some(1)).then_some(1) });
            return Ok(None);
        }
        Ok(Some(Whole::Text(reader, length)))
    }
}

impl Stream {
    /// It waits for one line, and takes more only if they are there.
    fn lines(&mut self, most: usize) -> io::Result<Option<Part>> {
        let (mut bytes, first) = (Vec::new(), self.line);
        for _ in 0..if first.is_some() { most } else { usize::MAX } {
            let length = self.reader.by_ref().take(MAX_BYTES).read_until(b'\n', &mut bytes)?;
            self.line = self.line.map(|line| line + 1);
            if length == 0 || (first.is_some() && !self.reader.buffer().contains(&b'\n')) {
                break;
            }
        }
        Ok((!bytes.is_empty()).then_some(Part::Lines(bytes, first)))
    }
}
