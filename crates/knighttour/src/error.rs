//! The one error type: what is wrong, where, and what to do about it.

use std::fmt;
use std::sync::Arc;

/// The broad cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input or an argument is malformed, ambiguous or contradictory.
    Input,
    /// A stated limit on size would be passed.
    Limit,
    /// A count needs more memory than it was allowed.
    Memory,
    /// The time limit ran out, or the caller asked to stop.
    Stopped,
    /// Writing the output failed.
    Write,
    /// An answer failed its own check and was withheld. This is a bug.
    Internal,
}

/// Why a job could not be done. A problem without a tour is an answer, never an error.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    place: Option<Place>,
    help: Option<String>,
    cause: Option<Arc<std::io::Error>>,
}

/// A position in an input, with the text around it.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub name: String,
    pub line: usize,
    pub column: usize,
    pub excerpt: String,
    /// How many characters of the excerpt come before the position.
    pub caret: usize,
    /// Characters in the line that no reader takes. They are the likely cause of any error there.
    pub garbling: Option<Garbling>,
}

/// What has happened to a line on its way from another program, and how to undo that.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Garbling {
    pub cause: &'static str,
    pub remedy: &'static str,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, message: message.into(), place: None, help: None, cause: None }))
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    pub(crate) fn internal(fault: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Internal, format!("an answer failed its own check and was withheld: {fault}"))
            .help("this is a bug in knighttour; please report it with the input")
    }

    pub(crate) fn writing(what: impl fmt::Display, cause: std::io::Error) -> Self {
        let mut error = Self::new(ErrorKind::Write, format!("cannot write {what}: {cause}"));
        error.0.cause = Some(Arc::new(cause));
        error
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    pub(crate) fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The line and column of the fault, both from 1, when it lies in a text.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.0.place.as_ref().map(|place| (place.line, place.column))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut help = self.0.help.as_deref();
        if let Some(Place { name, line, column, excerpt, caret, garbling }) = &self.0.place {
            write!(out, "{name}:{line}:{column}: {}", self.0.message)?;
            if let Some(Garbling { cause, remedy }) = garbling {
                write!(out, "; the line has {cause}")?;
                help = Some(remedy);
            }
            let gutter = " ".repeat(line.to_string().len());
            write!(out, "\n {line} | {excerpt}\n {gutter} | {}^", " ".repeat(*caret))?;
        } else {
            out.write_str(&self.0.message)?;
        }
        match help {
            Some(help) => write!(out, "\nhelp: {help}"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.cause.as_deref().map(|cause| cause as _)
    }
}

impl From<std::io::Error> for Error {
    fn from(cause: std::io::Error) -> Self {
        Self::writing("the output", cause)
    }
}

/// Finds `text` among the names of a setting's values, in any letter case.
pub(crate) fn choose<T: Copy>(what: &str, text: &str, choices: &[(&str, T)]) -> Result<T, Error> {
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
    found.map(|&(_, value)| value).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
        Error::input(format!("{text:?} is no {what}; choose from {}", names.join(", ")))
    })
}
