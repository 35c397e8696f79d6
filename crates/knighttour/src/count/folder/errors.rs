//! What can go wrong with a folder.

use std::io;
use std::path::Path;

use crate::error::{Error, ErrorKind, Setting};

pub(super) fn damaged(path: &Path, how: &str) -> Error {
    Error::input(format!("{} is damaged: {how}", path.display()))
        .help("put back a copy of the file, or empty the folder to begin again")
}

pub(super) fn unreadable(path: &Path, cause: &io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::UnexpectedEof => damaged(path, "it is cut short"),
        io::ErrorKind::NotFound => Error::input(format!("{} is missing", path.display())).help(
            "put it back, or empty the folder to begin again; every worker must see the folder under the same name",
        ),
        _ => Error::input(format!("cannot read {}: {cause}", path.display())),
    }
}

/// The usual advice on memory is to use a folder.
pub(super) fn with_advice(error: Error) -> Error {
    if error.kind() == ErrorKind::Memory {
        error.help(Setting::Memory.to("the count goes on if you allow more memory"))
    } else {
        error
    }
}
