//! The kinds of count, and samples, as a shell sees them.

use std::process::{Command, Stdio};
use std::time::Duration;

use crate::{KNIGHTTOUR, shell, shell_in};

#[test]
fn a_count_in_a_folder_outlasts_kills_at_any_moment() {
    let (folder, mut kills) = (tempfile::tempdir().unwrap(), 0);
    let output = loop {
        let mut command = Command::new(KNIGHTTOUR);
        command.args(["count", "6x8", "--memory", "3M", "--work-dir"]).arg(folder.path());
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        std::thread::sleep(Duration::from_micros(5000 + 1300 * kills));
        child.kill().unwrap();
        match child.wait_with_output().unwrap() {
            output if output.status.code().is_some() => break output,
            _ => kills += 1,
        }
    };
    assert_eq!(String::from_utf8_lossy(&output.stdout), "55488142\n", "{}", String::from_utf8_lossy(&output.stderr));
    assert!(kills > 1);
}

#[test]
fn a_write_that_fails_is_named_and_the_count_goes_on_later() {
    let (folder, count) = (tempfile::tempdir().unwrap(), "knighttour count 6x8 --memory 3M --work-dir states");
    let (code, out, err) = shell_in(folder.path(), &format!("trap '' XFSZ; ulimit -f 200; {count}"));
    assert!(code == 2 && out.is_empty() && err.contains("cannot write") && err.contains("states-"), "{code} {err}");
    assert_eq!(shell_in(folder.path(), count).1, "55488142\n");
}

#[test]
fn exit_codes_and_refusals() {
    let cases = [
        ("sample 7", 1, "no tour"),
        ("sample 30", 3, "--approximate"),
        ("count 6x8 --estimate --time-limit 1", 0, ""),
        ("count 8 --estimate --time-limit 0", 3, "time limit"),
        ("count 6 --estimate --classes", 2, "classes"),
        ("count 6 --estimate --moves", 2, "cannot be used with"),
        ("count 6 --seed 1", 2, "--estimate"),
        ("count 6 --title Heat", 2, "--moves"),
        ("count 8 --moves -o heat.gif", 2, "cannot be text or an animation"),
        ("count 5x6..8 --moves", 2, "range"),
        ("count 5x8..6", 2, "no range"),
        ("solve 5x6..8", 2, "only `count`"),
        ("solve 2x3x4 --symmetry half", 2, "symmetry"),
        ("solve 8 --symmetry Left_Right", 1, "left to right"),
    ];
    for (arguments, code, words) in cases {
        let (found, _, err) = shell(&format!("knighttour {arguments}"));
        assert!(found == code && err.contains(words), "{arguments}: {found} {err}");
    }
}

#[test]
fn samples_are_written_as_a_list_is() {
    for format in ["asp", "grid", "index", "json"] {
        let (code, out, _) =
            shell(&format!("knighttour sample 6 --number 3 --format {format} | knighttour verify 6 --tour -"));
        assert_eq!((code, out.matches("VALID: a closed tour").count()), (0, 3), "{format} {out}");
    }
}
