//! Writing a file whole or not at all, as the command writes its answers and the library its proofs.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

/// A file that takes its name only once it is complete.
///
/// Until then it has no name at all where the system allows that, so not even `kill -9` leaves it behind. Elsewhere it has
/// a temporary one, which is removed when the draft is dropped.
#[derive(Debug)]
pub struct Draft {
    file: File,
    temporary: Option<TempPath>,
    prefix: &'static str,
    target: PathBuf,
}

impl Draft {
    /// Opens a file that the user has named, and gives its draft. A symbolic link is kept, and so are the permissions
    /// of a file that is replaced. A device or a pipe cannot be replaced: it is written directly, and has no draft.
    pub fn open(path: &Path) -> io::Result<(File, Option<Self>)> {
        let existing = match fs::metadata(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            found => Some(found?),
        };
        if let Some(metadata) = &existing {
            // Renaming needs no permission on the file itself, so ask for it here.
            let file = File::options().write(true).open(path)?;
            if !metadata.is_file() {
                return Ok((file, None));
            }
        }
        let draft = Self::new(destination(path)?, ".knighttour-")?;
        if let Some(metadata) = existing {
            draft.file.set_permissions(metadata.permissions())?;
        }
        Ok((draft.file.try_clone()?, Some(draft)))
    }

    /// A temporary name begins with `prefix`. The file is as open to other users as any new one.
    pub(crate) fn new(target: PathBuf, prefix: &'static str) -> io::Result<Self> {
        if let Some(file) = unnamed::create(folder_of(&target)) {
            return Ok(Self { file, temporary: None, prefix, target });
        }
        let named = Builder::new().prefix(prefix).make_in(folder_of(&target), |path| File::create_new(path))?;
        let (file, temporary) = named.into_parts();
        Ok(Self { file, temporary: Some(temporary), prefix, target })
    }

    pub(crate) fn file(&self) -> &File {
        &self.file
    }

    /// Gives the file its name, in place of any other that has it.
    pub fn publish(self) -> io::Result<()> {
        let (temporary, target) = self.named()?;
        Ok(temporary.persist(target)?)
    }

    /// The same, but it is an error if the name is taken.
    pub(crate) fn publish_as_new(self) -> io::Result<()> {
        let (temporary, target) = self.named()?;
        Ok(temporary.persist_noclobber(target)?)
    }

    /// Only renaming replaces a file in one step, and that needs a name to begin with.
    fn named(self) -> io::Result<(TempPath, PathBuf)> {
        let link = |path: &Path| unnamed::link(&self.file, path);
        let temporary = match self.temporary {
            Some(temporary) => temporary,
            None => Builder::new().prefix(self.prefix).make_in(folder_of(&self.target), link)?.into_temp_path(),
        };
        Ok((temporary, self.target))
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The path, and each that its symbolic links lead to.
pub fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |path: &PathBuf| fs::read_link(path).ok().map(|target| folder_of(path).join(target));
    std::iter::successors(Some(path.into()), follow).take(41)
}

/// The one name of the file that writing to a path makes or replaces. Its folder must exist.
pub fn destination(path: &Path) -> io::Result<PathBuf> {
    let last = links(path).last().unwrap_or_else(|| path.into());
    let name = last.file_name().filter(|_| !last.to_string_lossy().ends_with(std::path::is_separator));
    Ok(fs::canonicalize(folder_of(&last))?.join(name.ok_or(io::ErrorKind::IsADirectory)?))
}

/// Whether writing to `output` would replace the regular file `input`.
pub fn would_replace(output: &Path, input: &Path) -> bool {
    let same = |output: PathBuf| output.is_file() && fs::canonicalize(input).is_ok_and(|input| input == output);
    fs::canonicalize(output).is_ok_and(same)
}

/// Linux's `O_TMPFILE`. The files of the `tempfile` crate that have no name can never be given one.
#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::Path;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    fn in_proc(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }

    /// `None` if the file system has no such files, or there is no `/proc` to name one through.
    pub fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = File::from(rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666)).ok()?);
        Path::new(&in_proc(&file)).exists().then_some(file)
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, in_proc(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use std::{fs::File, io, path::Path};

    pub fn create(_: &Path) -> Option<File> {
        None
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
