//! A finished proof, and its three files.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use crate::error::Error;
use crate::files::{Draft, would_replace};
use crate::model::Problem;

/// A proof that a problem has no tour, which VeriPB and the project's `referee.py` check. It comes from [`prove`](crate::prove).
#[derive(Clone, Debug)]
pub struct Proof {
    texts: [String; 3],
    /// The names of what the problem was read from.
    sources: Vec<String>,
}

impl Proof {
    pub(super) fn new(problem: &Problem, [formula, steps]: [String; 2]) -> Self {
        // The other facts say all that a kind of puzzle implies, so the referee need not know of one.
        let facts = Problem { kind: None, ..problem.clone() }.to_string();
        Self { texts: [facts, formula, steps], sources: problem.sources.names.clone() }
    }

    /// The extension and the text of each file: the problem as plain facts (`lp`), constraints that every tour
    /// meets (`opb`), and the steps which show that they conflict (`pbp`).
    pub fn files(&self) -> [(&'static str, &str); 3] {
        let [facts, formula, steps] = &self.texts;
        [("lp", facts), ("opb", formula), ("pbp", steps)]
    }

    /// Writes `NAME.lp`, `NAME.opb` and `NAME.pbp`. None takes its name before all three are complete, and a file
    /// that the problem was read from is never changed.
    pub fn save(&self, name: impl AsRef<Path>) -> Result<(), Error> {
        if name.as_ref().file_name().is_none() || name.as_ref().to_string_lossy().ends_with(std::path::is_separator) {
            let message = format!("the proof's name {:?} is a folder, or empty", name.as_ref());
            return Err(
                Error::input(message).help("give a name such as proofs/why, to which .lp, .opb and .pbp are added")
            );
        }
        let mut pending = Vec::new();
        for (extension, text) in self.files() {
            let path = name.as_ref().with_added_extension(extension);
            if !self.was_read_from(&path) {
                pending.push((draft(&path, text).map_err(|cause| Error::writing(path.display(), cause))?, path));
            } else if fs::read(&path).is_ok_and(|old| old != text.as_bytes()) {
                let message = format!("the proof would replace {}, which the problem was read from", path.display());
                return Err(Error::input(message).help("give the proof another name"));
            }
        }
        pending.into_iter().try_for_each(|(draft, path)| {
            draft.map_or(Ok(()), Draft::publish).map_err(|cause| Error::writing(path.display(), cause))
        })
    }

    fn was_read_from(&self, path: &Path) -> bool {
        let mut sources = self.sources.iter().map(|name| if name == "<stdin>" { "/dev/stdin" } else { name });
        sources.any(|source| would_replace(path, Path::new(source)))
    }
}

fn draft(path: &Path, text: &str) -> io::Result<Option<Draft>> {
    let (mut file, draft) = Draft::open(path)?;
    file.write_all(text.as_bytes()).map(|()| draft)
}
