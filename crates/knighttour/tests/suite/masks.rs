//! Boards as masks.

use knighttour::{Error, Problem, ProblemBuilder, Source};

use crate::problem;

fn read(text: &str, hole: Option<char>) -> Result<Problem, Error> {
    let mut builder = ProblemBuilder::new();
    if let Some(hole) = hole {
        builder.hole_char(hole);
    }
    builder.read(&Source::new("mask", text))?.build()
}

#[test]
fn any_alphabet_and_spacing() {
    let expected = problem("size(3,4). forbidden(2,2). start(1,1). end(3,4).");
    for (text, hole) in [
        ("S...\n.#..\n...E\n", None),
        ("My board\r\n\r\ns . . .  \r\n. # . .\r\n. . . e", None),
        ("3x4\nS...\n\n.#..\n...E\n", None),
        ("% a comment\nS;.;.;.\n.;#;.;.\n.;.;.;E", None),
        ("Sxxx\nx.xx\nxxxE", Some('.')),
        ("S###\n# ##\n###E", Some(' ')),
        ("A board\n\nSooo\n\no oo\n\noooE\n\n", Some(' ')),
        ("S,o,o,o\no,,o,o\no,o,o,E", Some(' ')),
        ("S 1 1 1\n1 0 1 1\n1 1 1 E", Some('0')),
        ("S o o o\no   o o\no o o E", Some(' ')),
        ("S111\n1011\n111E", Some('0')),
    ] {
        assert_eq!(read(text, hole).unwrap(), expected, "{text}");
    }
}

#[test]
fn a_line_that_could_be_a_row_is_one() {
    for (text, hole, facts) in [
        ("XX..\n....\n....", 'X', "size(3,4). forbidden(1,1..2)."),
        ("XXXX\noooo\noooo", 'X', "size(3,4). forbidden(1,1..4)."),
        ("XSoX\noooo\noooo", 'X', "size(3,4). forbidden(1,1;1,4). start(1,2)."),
        ("oooo\n\noooo", ' ', "size(3,4). forbidden(2,1..4)."),
        ("  oo\noooo\noo", ' ', "size(3,4). forbidden(1,1..2;3,3..4)."),
    ] {
        assert_eq!(read(text, Some(hole)).unwrap(), problem(facts), "{text}");
    }
    assert!(read(".xx.\n....\n....", None).unwrap_err().to_string().contains("'x'"));
}

#[test]
fn whatever_is_doubtful_is_refused() {
    for (text, hole, line, words) in [
        ("XX..XX\n......\n......", None, 1, "HoleChar"),
        ("XXXX\n....\n....", None, 1, "HoleChar"),
        ("XX.\n....\n....", None, 1, "'X'"),
        ("%%..\n....\n....", None, 1, "'%'"),
        ("Ring\n....\n.#..", None, 1, "begin it with %"),
        ("Ring\noooo\noXoo", Some('X'), 1, "begin it with %"),
        ("  **\noooo\noooo", Some(' '), 2, "both '*' and 'o'"),
        ("-10-\n0000\n0000", Some('-'), 1, "both '1' and '0'"),
        ("X...\n....\n#...", Some('X'), 3, "both '.' and '#'"),
        ("|oo|\n|oX|", Some('X'), 1, "both '|' and 'o'"),
        (". .\n  . .", None, 2, "HoleChar(Some(' '))"),
        (" oX\noo", Some('X'), 2, "HoleChar(Some(' '))"),
        (",.,.\n.,.,", None, 2, "HoleChar(Some(' '))"),
    ] {
        let error = read(text, hole).expect_err(text);
        assert!(error.position().unwrap().0 == line && crate::worded(&error).contains(words), "{text}\n{error}");
    }
    for fact in ["open", "Open.", "closed."] {
        assert!(read(&format!("{fact}\n...\n..."), None).is_err(), "{fact} is not a title");
    }
}
