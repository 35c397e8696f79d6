//! The command as a shell sees it, and the repository's claims about itself.
#![cfg(unix)]

mod best;
mod command;
mod counting;
mod docs;
mod layout;
mod proofs;
mod puzzles;
mod stopping;
mod typed;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const KNIGHTTOUR: &str = env!("CARGO_BIN_EXE_knighttour");

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The exit code, standard output and standard error of a shell script run in `folder`.
fn shell_in(folder: &Path, script: &str) -> (i32, String, String) {
    let path = format!("{}:{}", Path::new(KNIGHTTOUR).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let output = Command::new("sh")
        .args(["-c", script])
        .env("PATH", path)
        .current_dir(folder)
        .stdin(Stdio::null())
        .output()
        .unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    (output.status.code().unwrap_or(-1), text(&output.stdout), text(&output.stderr))
}

fn shell(script: &str) -> (i32, String, String) {
    shell_in(tempfile::tempdir().unwrap().path(), script)
}
