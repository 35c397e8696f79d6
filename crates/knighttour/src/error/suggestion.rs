//! What a user might do about an error, as data. Each interface has its own word for a setting, so the library has none.

use std::fmt;

/// A way out of an error. It displays as advice that names no option.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    text: String,
    setting: Option<Setting>,
}

/// The setting or the job that a [`Suggestion`] points to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// The columns of the board that a picture stands for, with the number to choose if that is known.
    Across(Option<u32>),
    /// Samples that are not exactly uniform.
    Approximate,
    /// Counting or listing up to rotations and reflections.
    Classes,
    /// An estimate in place of a count.
    Estimate,
    /// Ignoring rules and unknown predicates.
    FactsOnly,
    /// The character that marks a hole, with the one to choose if that is known.
    HoleChar(Option<char>),
    /// Writing a problem's move graph.
    GraphExport,
    /// Taking each input as a problem of its own.
    Each,
    /// What an input is, by the name of its kind.
    InputKind(&'static str),
    /// Taking the light cells of a picture.
    Invert,
    /// The most tours to count.
    Limit,
    /// The memory that a job may use.
    Memory,
    /// The longest cycle or path in place of a tour.
    MostSquares,
    /// The same on a graph.
    MostVertices,
    /// The notation to read a tour in, by its name.
    Notation(String),
    /// A tour that need not return to its start.
    Open,
    /// The size of the paper.
    Paper,
    /// Covering a board with several strokes.
    Plot,
    /// Writing a proof.
    Proof,
    /// The size of the board.
    Size,
    /// The pixels of a square in a picture.
    SquarePixels,
    /// The text of a cryptotour.
    Text,
    /// The grey below which a cell of a picture is dark.
    Threshold,
    /// The time that a job may take.
    TimeLimit,
    /// The tour that is to be checked.
    Tour,
    /// The part of the board that a picture shows.
    Window,
    /// The folder for the states of a count.
    WorkFolder,
}

impl Setting {
    /// The suggestion to do something by way of this setting.
    pub(crate) fn to(self, text: impl Into<String>) -> Suggestion {
        Suggestion { text: text.into(), setting: Some(self) }
    }
}

impl Suggestion {
    /// The setting that it needs, if any.
    pub fn setting(&self) -> Option<&Setting> {
        self.setting.as_ref()
    }

    /// The advice, followed by an interface's own word for its setting. It is `None` if `spell` has no such word.
    pub fn worded(&self, spell: impl Fn(&Setting) -> Option<String>) -> Option<String> {
        match &self.setting {
            Some(setting) => Some(format!("{} ({})", self.text, spell(setting)?)),
            None => Some(self.text.clone()),
        }
    }
}

impl From<String> for Suggestion {
    fn from(text: String) -> Self {
        Self { text, setting: None }
    }
}

impl From<&str> for Suggestion {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl fmt::Display for Suggestion {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}
