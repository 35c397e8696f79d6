//! Runs the `console` examples of the README and the docs. In an expected output, `…` stands for any text.

use crate::{repository, shell_in};

fn matches(expected: &str, actual: &str) -> bool {
    match expected.split_once('…') {
        None => expected == actual,
        Some((fixed, rest)) => actual.strip_prefix(fixed).is_some_and(|actual| {
            (0..=actual.len()).any(|cut| actual.get(cut..).is_some_and(|tail| matches(rest, tail)))
        }),
    }
}

#[test]
fn the_examples_print_what_they_show() {
    let docs = std::fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut examples = 0;
    for page in docs
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([repository().join("README.md")])
    {
        let (text, folder) = (std::fs::read_to_string(&page).unwrap(), tempfile::tempdir().unwrap());
        std::os::unix::fs::symlink(repository().join("examples"), folder.path().join("examples")).unwrap();
        let blocks = text.split("```console").skip(1).map(|block| block.split("\n```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
            let (_, actual, _) = shell_in(folder.path(), &format!("exec 2>&1; {command}"));
            // The `wc` of macOS pads its number.
            let actual = if command.ends_with("wc -l") { actual.trim() } else { actual.trim_end() };
            assert!(matches(expected.trim_end(), actual), "{}: {command}\n{actual}", page.display());
            examples += 1;
        }
    }
    assert!(examples > 15);
}
