//! Where the answer goes: standard output, or a file that is written whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use knighttour::files::{Draft, links};

/// Standard output without the line buffering, which would search every block for a newline.
pub fn standard_output() -> io::Result<File> {
    #[cfg(unix)]
    let owned = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let owned = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    owned.map(File::from)
}

/// Opens the destination, with its draft if it is a regular file.
pub fn open(path: &Path) -> io::Result<(File, Option<Draft>)> {
    // Behind `/dev/stdout` may be a file that the shell has opened, and that others write to.
    match links(path).find_map(|link| descriptor(&link)) {
        Some(1) => Ok((standard_output()?, None)),
        Some(_) => Ok((File::options().append(true).open(path)?, None)),
        None => Draft::open(path),
    }
}

/// Writes a file as `-o` does.
pub fn write_whole(path: &Path, contents: &[u8]) -> io::Result<()> {
    let (mut file, draft) = open(path)?;
    file.write_all(contents)?;
    draft.map_or(Ok(()), Draft::publish)
}

/// The open file that a path such as `/dev/fd/3` stands for.
fn descriptor(path: &Path) -> Option<u32> {
    let folder = fs::canonicalize(path.parent()?).ok()?;
    let lists_descriptors = folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev"));
    if lists_descriptors { path.file_name()?.to_str()?.parse().ok() } else { None }
}

/// Writes to standard error. If that is closed there is no one left to tell.
pub fn to_standard_error(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}
