//! The one error type: what is wrong, where, and what to do about it.

mod suggestion;

use std::fmt;
use std::sync::Arc;

pub use suggestion::{Setting, Suggestion};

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
    /// The job gave up: its time or its fixed effort ran out, or the caller asked to stop. This says nothing of the answer.
    Stopped,
    /// Writing the output failed.
    Write,
    /// An answer failed its own check and was withheld. This is a bug.
    Internal,
}

/// Why a job could not be done, or was given up. A problem without a tour is an answer, never an error.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    place: Option<Place>,
    suggestions: Vec<Suggestion>,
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
        Self(Box::new(Details { kind, message: message.into(), place: None, suggestions: Vec::new(), cause: None }))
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

    /// Replaces any suggestions that it had.
    pub(crate) fn help(mut self, suggestion: impl Into<Suggestion>) -> Self {
        self.0.suggestions.clear();
        self.or(suggestion)
    }

    /// Adds another way out.
    pub(crate) fn or(mut self, suggestion: impl Into<Suggestion>) -> Self {
        self.0.suggestions.push(suggestion.into());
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

    /// The ways out, of which any one may do.
    pub fn suggestions(&self) -> &[Suggestion] {
        &self.0.suggestions
    }

    /// The text that it displays as, with each suggestion [worded](Suggestion::worded) for an interface.
    ///
    /// ```
    /// use knighttour::{Problem, Setting};
    ///
    /// let error = Problem::parse("size(8). colour(red).").unwrap_err();
    /// let text = error.worded(|setting| (*setting == Setting::FactsOnly).then(|| "tick the box".into()));
    /// assert!(text.ends_with("ignore the others (tick the box)"));
    /// ```
    pub fn worded(&self, spell: impl Fn(&Setting) -> Option<String>) -> String {
        self.text(self.suggestions().iter().filter_map(|each| each.worded(&spell)).collect())
    }

    fn text(&self, mut help: Vec<String>) -> String {
        let mut text = self.0.message.clone();
        if let Some(Place { name, line, column, excerpt, caret, garbling }) = &self.0.place {
            text = format!("{name}:{line}:{column}: {text}");
            if let Some(Garbling { cause, remedy }) = garbling {
                text += &format!("; the line has {cause}");
                help = vec![remedy.to_string()];
            }
            let gutter = " ".repeat(line.to_string().len());
            text += &format!("\n {line} | {excerpt}\n {gutter} | {}^", " ".repeat(*caret));
        }
        if help.is_empty() { text } else { format!("{text}\nhelp: {}", help.join("; or ")) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text(self.suggestions().iter().map(Suggestion::to_string).collect()))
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
        Error::input(format!("{text:?} is not a known {what}; choose from {}", names.join(", ")))
    })
}

/// Fills a slot that may be stated many times but has one value.
pub(crate) fn set_once<T: PartialEq + fmt::Display + Copy>(
    slot: &mut Option<T>,
    value: T,
    what: &str,
) -> Result<(), Error> {
    match *slot.get_or_insert(value) {
        earlier if earlier != value => Err(two(what, earlier, value)),
        _ => Ok(()),
    }
}

pub(crate) fn two(what: &str, earlier: impl fmt::Display, later: impl fmt::Display) -> Error {
    let plural = what.strip_suffix('y').map_or(format!("{what}s"), |stem| format!("{stem}ies"));
    Error::input(format!("two {plural}: {earlier} and {later}")).help(format!("keep one {what}"))
}
