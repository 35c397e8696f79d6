//! What a job throws.

use knighttour::{ErrorKind, Outcome, Setting, Suggestion};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::JsValue;

pub type Reply<T> = Result<Ts<T>, Failure>;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum FailureKind {
    Input,
    Memory,
    /// The library gave up, which says nothing about the answer.
    Undecided,
    Bug,
}

#[derive(Serialize, Tsify)]
pub struct Failure {
    kind: FailureKind,
    /// In the lines that the command prints. With a place, it begins with the name of the input.
    message: String,
    /// The line and the column, from 1.
    place: Option<(usize, usize)>,
}

impl Failure {
    pub fn input(message: impl Into<String>) -> Self {
        Self { kind: FailureKind::Input, message: message.into(), place: None }
    }

    /// Without the excerpt and the advice.
    pub fn cause(&self) -> &str {
        self.message.lines().next().unwrap_or_default()
    }
}

/// The page's control for a setting that the library's advice points to. Advice that needs any other is left out.
fn spell(setting: &Setting) -> Option<String> {
    let control = match setting {
        Setting::Across(Some(columns)) => return Some(format!("{columns} “Squares across a picture”")),
        Setting::Across(None) => "“Squares across a picture”",
        Setting::Invert => "“Light cells”",
        Setting::Paper => "“Paper”",
        Setting::Plot => "“Plot every part”",
        Setting::Threshold => "“Threshold”",
        Setting::FactsOnly => "“Rules and other facts”",
        Setting::GraphExport => "Save, as a JSON graph",
        Setting::HoleChar(_) => "“Hole character”",
        Setting::InputKind(_) => "“Kind of problem”",
        Setting::Notation(_) => "“Notation”",
        Setting::Size => "in the Problem box",
        Setting::Tour => "in the Tour box",
        _ => return None,
    };
    Some(control.into())
}

pub fn worded(suggestions: &[Suggestion]) -> Vec<String> {
    suggestions.iter().filter_map(|each| each.worded(spell)).collect()
}

impl From<knighttour::Error> for Failure {
    fn from(error: knighttour::Error) -> Self {
        let kind = match error.kind() {
            ErrorKind::Input | ErrorKind::Limit => FailureKind::Input,
            ErrorKind::Memory => FailureKind::Memory,
            ErrorKind::Stopped => FailureKind::Undecided,
            _ => FailureKind::Bug,
        };
        Self { kind, message: error.worded(spell), place: error.position() }
    }
}

impl From<tsify::Error> for Failure {
    fn from(error: tsify::Error) -> Self {
        Self { kind: FailureKind::Bug, ..Self::input(error.to_string()) }
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        serde_wasm_bindgen::to_value(&failure).unwrap_or_else(Into::into)
    }
}

/// For a job that is of no use without a tour.
pub fn found<T>(outcome: Outcome<T>) -> Result<T, Failure> {
    match outcome {
        Outcome::Tour(tour) => Ok(tour),
        Outcome::NoTour(reason) => Err(Failure::input(format!("this board has no tour: {reason}"))),
    }
}
