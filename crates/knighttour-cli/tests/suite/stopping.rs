//! Time limits, Ctrl-C and closed pipes.

use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use crate::{KNIGHTTOUR, shell};

fn start(arguments: &str) -> Child {
    Command::new(KNIGHTTOUR)
        .args(arguments.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap()
}

#[test]
fn the_time_limit_holds_while_input_blocks() {
    let mut child = start("solve --time-limit 0.05");
    let _still_open = child.stdin.take();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(3), &b"UNKNOWN\n"[..]));
}

#[test]
fn ctrl_c_prints_unknown_and_dies_by_the_signal() {
    // Tests run as a background job ignore Ctrl-C, and so would the command. A handler is not inherited.
    signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, Arc::new(true.into())).unwrap();
    for (arguments, code, signal) in [("solve", None, Some(2)), ("solve --competition", Some(1), None)] {
        let mut child = start(arguments);
        // More than a pipe holds, so that this returns only once the command is reading.
        let mut input = child.stdin.take().unwrap();
        input.write_all(&vec![b' '; 1 << 21]).unwrap();
        assert_eq!(shell(&format!("kill -INT {}", child.id())).0, 0);
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), output.status.signal(), &output.stdout[..]),
            (code, signal, &b"UNKNOWN\n"[..])
        );
    }
}

#[test]
fn a_closed_pipe_ends_a_stream_by_sigpipe() {
    for arguments in ["solve 100000", "list 8", "construct 1000000000 --format grid"] {
        let mut child = start(arguments);
        child.stdout.take().unwrap().read_exact(&mut [0; 200]).unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(13), "{arguments}");
    }
}

#[test]
fn a_stopped_stream_prints_nothing_further() {
    for arguments in ["construct 100000", "list 8"] {
        let (_, output, messages) =
            shell(&format!("(knighttour {arguments} --time-limit 0.5; echo code $? >&2) | tail -c 100"));
        assert!(
            messages.contains("code 3") && output.contains("move(") && !output.contains("UNKNOWN"),
            "{output}{messages}"
        );
    }
}

#[cfg(target_os = "linux")]
const ENDLESS: &str = "knighttour search 12 --method backtrack -o out";
/// The draft shows that the command has set its handlers.
#[cfg(target_os = "linux")]
pub const AWAIT_DRAFT: &str = "until ls -l /proc/$!/fd 2>&- | grep -q \"$(pwd -P)/\"; do sleep 0.01; done";

#[test]
#[cfg(target_os = "linux")]
fn no_stop_leaves_a_draft() {
    for (signal, code) in [("HUP", 129), ("TERM", 143), ("ALRM", 142), ("XCPU", 3)] {
        let script = format!("{ENDLESS} & {AWAIT_DRAFT}; kill -{signal} $!; wait $!; echo $?; ls -A");
        assert_eq!(shell(&script).1, format!("UNKNOWN\n{code}\n"), "{signal}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn not_even_a_kill_leaves_a_draft() {
    assert_eq!(shell(&format!("{ENDLESS} & {AWAIT_DRAFT}; kill -KILL $!; wait $!; echo $?; ls -A")).1, "137\n");
}

#[test]
#[cfg(target_os = "linux")]
fn an_ignored_signal_stays_ignored() {
    let script =
        format!("trap '' INT HUP; {ENDLESS} --time-limit 1 & {AWAIT_DRAFT}; kill -INT $!; kill -HUP $!; wait $!");
    let (code, _, messages) = shell(&script);
    assert_eq!((code, messages.as_str()), (3, "the time limit ran out\n"));
}

#[test]
#[cfg(target_os = "linux")]
fn running_out_of_memory_is_giving_up() {
    for (job, code) in [("solve 5000 --seed 1", 3), ("solve 5000 --seed 1 --competition", 1), ("count 8x10", 3)] {
        let (_, output, messages) = shell(&format!("(ulimit -v 100000; knighttour {job} -o out); echo $?; ls -A"));
        assert!(output == format!("UNKNOWN\n{code}\n") && messages.contains("memory"), "{job}\n{output}{messages}");
    }
}
