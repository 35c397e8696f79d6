//! Grids of clues as people type, paste and save them.

use knighttour::{Problem, ProblemBuilder, Source};

use crate::{problem, utf16};

const GRID: &str = "1 . . 10\n. . 2 .\n# 6 . .\n";
const FACTS: &str = "size(3,4). open. forbidden(3,1). clue(1,1,1). clue(1,4,10). clue(2,3,2). clue(3,2,6).";

#[test]
fn every_dress_gives_the_same_problem() {
    for text in [
        GRID,
        "1 _ _ 10\r\n_ _ 2 _\r\n# 6 _ _",
        "01 00 00 10\n00 00 02 00\n## 06 00 00",
        "1,,,10\n,,2,\n#,6,,\n",
        "1;;;10\n;;2;\n#;6;;\n",
        "1\t\t\t10\n\t\t2\t\n#\t6\t\t\n",
        "\"1\",\"\",\"\",\"10\"\n\"\",\"\",\"2\",\"\"\n\"#\",\"6\",\"\",\"\"\n",
        "Puzzle of the week\n\n  1 . . 10\n\n  . . 2 .\n\n  # 6 . .\n\nGood luck!\n",
        "Puzzle of the week,,,\n1,,,10\n,,2,\n#,6,,\nGood luck,,,\n",
        ",,,,\n,Puzzle 3,,,\n,,,,\n,1,.,.,10\n,.,.,2,.\n,#,6,.,.\n,,,,\n",
        ",a,b,c,d\nRow 1,1,,,10\nRow 2,,,2,\nRow 3,#,6,,\n",
        "size(3,4).\n1,,,10,\n,,2,,\n#,6,,,\n,,,,\n",
        "forbidden(3,1).\n[1,0,0,10;0,0,2,0;0,6,0,0]",
        "1,0,0,10\n0,0,2,0\n0,6,0,0\nforbidden(3,1).",
        "|1|||10|\n|||2||\n||6|||\nforbidden(3,1).",
        "% a remark\n1 . . 10\n. . 2 .\n# 6 . .",
        "+--+--+--+--+\n| 1|  |  |10|\n+--+--+--+--+\n|  |  | 2|  |\n+--+--+--+--+\n| #| 6|  |  |\n+--+--+--+--+",
        "  a b c d\n3 1 . . 10\n2 . . 2 .\n1 # 6 . .\n",
        "1 & & & 10 \\\\\n & & 2 & \\\\\n# & 6 & & \\\\\n",
        "forbidden(3,1).\n[[1, 0, 0, 10], [0, 0, 2, 0],\n [0, 6, 0, 0]]",
        "size(3,4).\nopen.\n1 . . 10\n. . 2 .\n# 6 . .",
    ] {
        assert_eq!(Problem::parse(text).map_err(|error| error.to_string()), Ok(problem(FACTS)), "{text}");
    }
    assert_eq!(Problem::parse(utf16(GRID, u16::to_le_bytes)).unwrap(), problem(FACTS));
}

#[test]
fn facts_may_stand_above_a_grid() {
    let read = problem(&format!("closed.\nleaper(0,1). surface(torus).\n{GRID}"));
    assert_eq!(read, problem(&format!("leaper(0,1). surface(torus). {}", FACTS.replace("open.", ""))));
    let mut builder = ProblemBuilder::new();
    builder.read(&Source::new("grid", GRID)).unwrap().closed();
    assert!(!builder.build().unwrap().is_open() && builder.open().build().is_err());
}

#[test]
fn doubt_is_named_with_its_place() {
    for (text, place, cause) in [
        ("0 . . 9\n. . 1 .\n. 5 . .", ":1:1", "lone 0 could be a blank, or the first step"),
        ("1 . . 10\n. x 2 .\n. 6 . .", ":2:3", "could be a blank or a hole"),
        ("1 . . 10\n. . 2\n. 6 . .", ":2:1", "has 3 cells, but another has 4"),
        ("1 . . 10\n. . 2.5 .\n. 6 . .", ":2:5", "no step number"),
        ("1 . . 10\n. . 2 .\n. 6 . .\n\n3 . . 10\n. . 2 .\n. 6 . .", ":5:1", "a second grid begins here"),
        ("1,,,10,\n,,2,,\n,6,,,", ":1:1", "3x5 with the empty lines at its edge"),
        ("1,,,10\n,,2,\n,6,,\n,,,\n,,,", ":1:1", "5x4 with the empty lines at its edge"),
        ("1,,,10\n,,2,", ":1:1", "10 is too large for this grid of 2x4, which may have lost"),
        ("1,.,.,\n.,.,8,\n", ":1:1", "8 is too large for this grid of 2x3"),
        (",,inf,\n1,,,10\n,6,,", ":1:3", "`inf` is no step number"),
        ("1,,,10\n,,#DIV/0!,\n,6,,", ":2:3", "no step number"),
        ("size(3,4).\n1,,,10\n,,2,\nl2,,,", ":4:1", "`l2` is no step number"),
        ("about 1,,,10\n,,2,\n,6,,", ":1:1", "`about 1` is no step number"),
        ("size(4).\n1 . . 10\n. . 2 .\n. 6 . .", ":2:1", "size"),
    ] {
        let error = Problem::parse(text).unwrap_err().to_string();
        assert!(error.contains(place) && error.contains(cause), "{text}\n{error}");
    }
}

#[test]
fn masks_and_programs_are_no_grids() {
    for line in [
        "#! 1 2 3",
        "1 { a(1..3) } 2.",
        "1 { a } 2.",
        "-a(1, 2, 3).",
        ":~ a. [1@2, 3]",
        "#minimize { 1, 2 : a }.",
        "#defined a/2.",
        "a\n(\n3, 4).",
        "#const n =\n8 - 2.",
        "1 {\na; b\n} 2.",
        "#heuristic a.\n[1, true]",
        "a\n(3, 4)",
        "a\n(||3||\n, 4).",
    ] {
        assert_eq!(problem(&format!("size(6).\n{line}\n")), problem("size(6)."), "{line}");
    }
    assert_eq!(problem("....\n.#..\n...."), problem("size(3,4). forbidden(2,2)."));
}
