//! Where the answer goes: standard output, or a file that is written whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// A file that takes its name only once it is complete.
pub struct Draft {
    temporary: TempPath,
    target: PathBuf,
}

impl Draft {
    pub fn publish(self) -> io::Result<()> {
        self.temporary.persist(self.target).map_err(|error| error.error)
    }
}

/// Standard output without the line buffering, which would search every block for a newline.
pub fn standard_output() -> io::Result<File> {
    #[cfg(unix)]
    let owned = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let owned = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    owned.map(File::from)
}

/// Opens the destination. A device or a pipe cannot be replaced, and is written directly.
pub fn open(path: &Path) -> io::Result<(File, Option<Draft>)> {
    let existing = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        found => Some(found?),
    };
    // Behind `/dev/stdout` may be a file that the shell has opened, and that others write to.
    match links(path).find_map(|link| descriptor(&link)) {
        Some(1) => return Ok((standard_output()?, None)),
        Some(_) => return Ok((File::options().append(true).open(path)?, None)),
        None if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) => {
            return Ok((File::options().write(true).open(path)?, None));
        }
        None => {}
    }
    if existing.is_some() {
        // Renaming needs no permission on the file itself, so ask for it here.
        File::options().write(true).open(path)?;
    }
    // Writing through a symbolic link changes what it points to, and keeps the link.
    let target = links(path).last().unwrap_or_else(|| path.into());
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::metadata(folder)?;
    let draft = tempfile::Builder::new().prefix(".knighttour-").make_in(folder, |path| File::create_new(path))?;
    let (file, temporary) = draft.into_parts();
    if let Some(metadata) = existing {
        file.set_permissions(metadata.permissions())?;
    }
    Ok((file, Some(Draft { temporary, target })))
}

/// Writes a file as `-o` does.
pub fn write_whole(path: &Path, contents: &[u8]) -> io::Result<()> {
    let (mut file, draft) = open(path)?;
    file.write_all(contents)?;
    draft.map_or(Ok(()), Draft::publish)
}

/// The path, and each that its symbolic links lead to.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow =
        |path: &PathBuf| fs::read_link(path).ok().map(|target| path.parent().unwrap_or(Path::new("")).join(target));
    std::iter::successors(Some(path.into()), follow).take(41)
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
