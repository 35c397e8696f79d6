//! Boards as masks.

use knighttour::{Error, Problem, ProblemBuilder, Source};

use crate::problem;

fn read(text: &str, hole: Option<char>) -> Result<(Problem, String), Error> {
    let mut builder = ProblemBuilder::new();
    hole.into_iter().for_each(|hole| _ = builder.hole_char(hole));
    Ok((builder.read(&Source::new("mask", text))?.build()?, builder.warnings().concat()))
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
        ("S111\n1011\n111E", Some('0')),
    ] {
        assert_eq!(read(text, hole).unwrap(), (expected.clone(), String::new()), "{text}");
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
        assert_eq!(read(text, Some(hole)).unwrap(), (problem(facts), String::new()), "{text}");
    }
    assert!(read(".xx.\n....\n....", None).unwrap_err().to_string().contains("'x'"));
}

#[test]
fn whatever_is_doubtful_gets_a_warning() {
    for (text, hole, facts, words) in [
        ("  o o\no o o o\no   o", Some(' '), "size(3,4). forbidden(1,1;1,4;3,2;3,4).", "2 apart"),
        ("-10-\n0000\n0000", Some('-'), "size(3,4). forbidden(1,1;1,4).", "--start"),
        ("Ring\noooo\noXoo", Some('X'), "size(2,4). forbidden(2,2).", "`Ring` is taken for a title"),
        ("|oo|\n|oX|", Some('X'), "size(2,4). forbidden(2,3).", "`o|`"),
        (". .\n  . .", None, "size(2).", "--hole-char ' '"),
        (",.,.\n.,.,", None, "size(2).", "--hole-char ' '"),
    ] {
        let (read, warnings) = read(text, hole).unwrap();
        assert!(read == problem(facts) && warnings.contains(words), "{text}\n{read}{warnings}");
    }
}
