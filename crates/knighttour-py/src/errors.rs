//! The library's errors as exceptions, with its advice in Python's spelling.

use std::io;
use std::path::Path;

use knighttour::{Error, ErrorKind};
use pyo3::exceptions::{PyMemoryError, PyOSError, PyRuntimeError};
use pyo3::prelude::*;

pyo3::import_exception!(knighttour._errors, InputError);
pyo3::import_exception!(knighttour._errors, OutOfTime);

/// The command's phrases, each before any that is a part of it. A test holds this to the library's source.
const SPELLINGS: [(&str, &str); 29] = [
    ("--window 1,1..40,40", "window=[(1, 1), (40, 40)]"),
    ("--window", "`window`"),
    ("--square-pixels", "`square_pixels`"),
    ("--most squares", "most='squares'"),
    ("--across 40", "across=40"),
    ("--across", "`across`"),
    ("--memory", "`memory`"),
    ("--facts-only", "facts_only=True"),
    ("--limit", "`limit`"),
    ("--classes", "`classes`"),
    ("--work-dir", "`work_dir`"),
    ("--estimate", "`estimate`"),
    ("--time-limit", "`time_limit`"),
    ("--approximate", "`approximate`"),
    ("--proof", "`proof`"),
    ("--start", "`start`"),
    ("--hole-char '", "hole_char='"),
    ("--hole-char", "`hole_char`"),
    ("--from asp", "format='asp'"),
    ("--from grid", "format='grid'"),
    ("--from csv", "format='csv'"),
    ("--from algebraic", "format='algebraic'"),
    ("--from index", "format='index'"),
    ("--from json", "format='json'"),
    ("--from tsplib", "format='tsplib'"),
    ("`verify --tour`", "`verify`"),
    ("after --tour", "to `verify`"),
    ("`knighttour graph`", "`Problem.graph`"),
    ("give the size as an argument", "give the size"),
];

pub fn respelt(advice: &str) -> String {
    SPELLINGS.iter().fold(advice.into(), |text: String, (command, python)| text.replace(command, python))
}

pub fn all_respelt(warnings: &[String]) -> Vec<String> {
    warnings.iter().map(|warning| respelt(warning)).collect()
}

pub fn raised(error: Error) -> PyErr {
    // What comes before the advice may quote the user's own text.
    let mut message = error.to_string();
    if message.ends_with(" is no size such as 8, 5x6 or 2x3x4") {
        message.push_str("; Problem.parse reads facts and masks");
    }
    let advice = message.split_off(message.rfind("\nhelp: ").unwrap_or(message.len()));
    message.push_str(&respelt(&advice));
    let cause = std::error::Error::source(&error).and_then(|cause| cause.downcast_ref::<io::Error>());
    match error.kind() {
        ErrorKind::Input | ErrorKind::Limit => InputError::new_err(message),
        ErrorKind::Memory => PyMemoryError::new_err(message),
        ErrorKind::Stopped => out_of_time(),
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
