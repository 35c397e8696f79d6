//! The library's errors as exceptions, with its advice in Python's spelling.

use std::io;
use std::path::Path;

use knighttour::{Error, ErrorKind, Setting, Suggestion};
use pyo3::exceptions::{PyMemoryError, PyOSError, PyRuntimeError};
use pyo3::prelude::*;

pyo3::import_exception!(knighttour._errors, InputError);
pyo3::import_exception!(knighttour._errors, OutOfTime);

/// Python's word for a setting that the library's advice points to.
pub fn spell(setting: &Setting) -> Option<String> {
    let keyword = match setting {
        Setting::HoleChar(Some(mark)) => return Some(format!("hole_char={mark:?}")),
        Setting::Notation(name) => return Some(format!("format='{name}'")),
        Setting::InputKind(name) => return Some(format!("read_as='{name}'")),
        Setting::Each => "`solve_each` or `count_each`",
        Setting::Across(Some(columns)) => return Some(format!("across={columns}")),
        Setting::Across(None) => "`across`",
        Setting::Invert => "`invert`",
        Setting::Paper => "`paper`",
        Setting::Plot => "`plot`",
        Setting::Text => "puzzle(..., text=...)",
        Setting::Threshold => "`threshold`",
        Setting::Approximate => "`approximate`",
        Setting::Classes => "`classes`",
        Setting::Estimate => "`estimate`",
        Setting::FactsOnly => "facts_only=True",
        Setting::GraphExport => "`Problem.graph`",
        Setting::HoleChar(None) => "`hole_char`",
        Setting::Limit => "`limit`",
        Setting::Memory => "`memory`",
        Setting::MostSquares => "best(..., most='squares')",
        Setting::MostVertices => "best(..., most='vertices')",
        Setting::Open => "open=True",
        Setting::Proof => "`proof`",
        Setting::Size => "such as 8 or '5x6'",
        Setting::SquarePixels => "`square_pixels`",
        Setting::TimeLimit => "`time_limit`",
        Setting::Tour => "`verify`",
        Setting::Window => "window=[(1, 1), (40, 40)]",
        Setting::WorkFolder => "`work_dir`",
        _ => return None,
    };
    Some(keyword.into())
}

pub fn worded(suggestions: &[Suggestion]) -> Vec<String> {
    suggestions.iter().filter_map(|each| each.worded(spell)).collect()
}

pub fn raised(error: Error) -> PyErr {
    let message = error.worded(spell);
    let cause = std::error::Error::source(&error).and_then(|cause| cause.downcast_ref::<io::Error>());
    match error.kind() {
        ErrorKind::Input | ErrorKind::Limit => InputError::new_err(message),
        ErrorKind::Memory => PyMemoryError::new_err(message),
        ErrorKind::Stopped if error.suggestions().is_empty() => out_of_time(),
        ErrorKind::Stopped => OutOfTime::new_err(message),
        ErrorKind::Write if cause.is_some_and(|cause| cause.kind() == io::ErrorKind::TimedOut) => out_of_time(),
        ErrorKind::Write => PyOSError::new_err(message),
        _ => PyRuntimeError::new_err(message),
    }
}

/// As Python's own functions raise it, so that a missing file is a `FileNotFoundError` with its name.
pub fn os_error(error: io::Error, path: &Path) -> PyErr {
    match error.raw_os_error() {
        Some(number) => {
            let cause = error.to_string().replace(&format!(" (os error {number})"), "");
            PyOSError::new_err((number, cause, path.as_os_str().to_owned()))
        }
        None => error.into(),
    }
}

pub fn out_of_time() -> PyErr {
    OutOfTime::new_err("the time limit ran out")
}
