//! Grids of clues as people type, paste and save them.

use std::collections::BTreeSet;

use knighttour::{Problem, ProblemBuilder, Source};

use crate::{facts_only, problem, utf16};

const GRID: &str = "1 . . 11\n. . 2 .\n# 6 . .\n";
const FACTS: &str = "size(3,4). open. forbidden(3,1). clue(1,1,1). clue(1,4,11). clue(2,3,2). clue(3,2,6).";

#[test]
fn every_dress_gives_the_same_problem() {
    for text in [
        GRID,
        "1 _ _ 11\r\n_ _ 2 _\r\n# 6 _ _",
        "01 00 00 11\n00 00 02 00\n## 06 00 00",
        "1,,,11\n,,2,\n#,6,,\n",
        "1 0 0 11\n0 0 2 0\n-1 6 0 0",
        "1,,,11\n,,2,\n-1,6,,",
        "1 -1 -1 11\n-1 -1 2 -1\n# 6 -1 -1",
        "3 4\n1 . . 11\n. . 2 .\n# 6 . .",
        "4 3\n1 . . 11\n. . 2 .\n# 6 . .\n2026",
        "Puzzle 3 - easy\n1 . . 11\n. . 2 .\n# 6 . .",
        "# Puzzle of today\n1 . . 11\n. . 2 .\n# 6 . .",
        "| **1** | . | . | 11 |\n| . | . | 2 | . |\n| # | 6 | . | . |",
        "1;;;11\n;;2;\n#;6;;\n",
        "1\t\t\t11\n\t\t2\t\n#\t6\t\t\n",
        "\"1\",\"\",\"\",\"11\"\n\"\",\"\",\"2\",\"\"\n\"#\",\"6\",\"\",\"\"\n",
        "Puzzle of the week\n\n  1 . . 11\n\n  . . 2 .\n\n  # 6 . .\n\nGood luck!\n",
        "Puzzle of the week,,,\n1,,,11\n,,2,\n#,6,,\nGood luck,,,\n",
        ",,,,\n,Puzzle 3,,,\n,,,,\n,1,.,.,11\n,.,.,2,.\n,#,6,.,.\n,,,,\n",
        ",a,b,c,d\nRow 1,1,,,11\nRow 2,,,2,\nRow 3,#,6,,\n",
        "size(3,4).\n1,,,11,\n,,2,,\n#,6,,,\n,,,,\n",
        "forbidden(3,1).\n[1,0,0,11;0,0,2,0;0,6,0,0]",
        "1,0,0,11\n0,0,2,0\n0,6,0,0\nforbidden(3,1).",
        "|1|||11|\n|||2||\n||6|||\nforbidden(3,1).",
        "% a remark\n1 . . 11\n. . 2 .\n# 6 . .",
        "+--+--+--+--+\n| 1|  |  |11|\n+--+--+--+--+\n|  |  | 2|  |\n+--+--+--+--+\n| #| 6|  |  |\n+--+--+--+--+",
        "  a b c d\n3 1 . . 11\n2 . . 2 .\n1 # 6 . .\n",
        "1 & & & 11 \\\\\n & & 2 & \\\\\n# & 6 & & \\\\\n",
        "forbidden(3,1).\n[[1, 0, 0, 11], [0, 0, 2, 0],\n [0, 6, 0, 0]]",
        "size(3,4).\nopen.\n1 . . 11\n. . 2 .\n# 6 . .",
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
        ("1 . . 11\n. x 2 .\n. 6 . .", ":2:3", "could be a blank or a hole"),
        ("1 . . 11\n. . 2\n. 6 . .", ":2:1", "has 3 cells, but another has 4"),
        ("1 . . 11\n. . 2.5 .\n. 6 . .", ":2:5", "not a step number"),
        ("1 . . 11\n. . 2 .\n. 6 . .\n\n3 . . 11\n. . 2 .\n. 6 . .", ":5:1", "a second grid begins here"),
        ("1,,,11,\n,,2,,\n,6,,,", ":1:1", "is 3x5, but a spreadsheet may"),
        ("1,,,11\n,,2,\n,6,,\n,,,\n,,,", ":1:1", "is 5x4, but a spreadsheet may"),
        ("1,,,11\n,,2,\n,6,,", ":1:1", "is 3x4, but a spreadsheet may"),
        ("1 __ __ 11\n__ __ 2 __\n. 6 __ __", ":3:1", "both `__` and `.`"),
        ("1 0 0 11\n0 0 2 0\n. 6 0 0", ":3:1", "both `0` and `.`"),
        ("1,.,.,11\n.,,2,.\n.,6,.,.", ":2:3", "both `.` and an empty cell"),
        ("1,,,11\n,,2,\n*,6,,", ":3:1", "`*` could be a blank or a hole"),
        ("1 -1 -1\n-1 -1 2\n3 -1 -1", ":1:3", "`-1` could be a blank or a hole"),
        ("x x x x\n1 . . 11\n. . 2 .", ":1:1", "`x` could be a blank or a hole"),
        ("x 1 . .\nx . . 2\nx . . .", ":1:1", "`x` could be a blank or a hole"),
        ("H H 1 .\n. . . .\n. 2 . .", ":1:1", "`H` is not a step number"),
        ("wall 1 . .\n. . . .\n. 2 . .", ":1:1", "`wall` is not a step number"),
        ("1 . . 11 first\n. . 2 .\n. 6 . .", ":1:1", "has 5 cells"),
        ("Grid: 1 . . 11\n. . 2 .\n. 6 . .", ":1:1", "has 5 cells"),
        ("Symetry(half)\n1 . . 11\n. . 2 .", ":1:1", "did you mean symmetry"),
        ("1     11\n. . 2 .\n. 6 . .", ":1:1", "a title or a row"),
        (". . 2 .\n. 6 . .\n#     #", ":3:1", "a title or a row"),
        ("4 4\n1 . . 11\n. . 2 .\n. 6 . .", ":1:1", "a title or a row"),
        ("  1 . .\n. . .\n. 2 .", ":2:1", "not aligned"),
        (" 1  .  .\n .     . 10\n .  2  .", ":2:1", "not aligned"),
        ("1,,,11\n,,2,", ":1:1", "11 is too large for this grid of 2x4, which may have lost"),
        ("1,.,.,\n.,.,8,\n", ":1:1", "8 is too large for this grid of 2x3"),
        (",,inf,\n1,,,11\n,6,,", ":1:3", "`inf` is not a step number"),
        ("1,,,11\n,,#DIV/0!,\n,6,,", ":2:3", "not a step number"),
        ("size(3,4).\n1,,,11\n,,2,\nl2,,,", ":4:1", "`l2` is not a step number"),
        ("about 1,,,11\n,,2,\n,6,,", ":1:1", "`about 1` is not a step number"),
        ("size(4).\n1 . . 11\n. . 2 .\n. 6 . .", ":2:1", "size"),
    ] {
        let error = Problem::parse(text).unwrap_err().to_string();
        assert!(error.contains(place) && error.contains(cause), "{text}\n{error}");
    }
}

#[test]
fn the_hole_character_holds_for_a_grid() {
    let sheet = "1,,,11\n,,2,\n#,6,,";
    for (text, hole) in [(GRID, "X"), (GRID, "H"), (GRID, "0"), (GRID, "-"), (GRID, "%"), (sheet, "*"), (sheet, ".")] {
        let source = Source::new("grid", text.replace('#', hole));
        let read = ProblemBuilder::new().hole_char(hole.parse().unwrap()).read(&source).unwrap().build();
        assert_eq!(read.unwrap(), problem(FACTS), "{hole}");
    }
    let with_gap = Source::new("grid", "1,.,.,11\n.,.,2,.\n,6,.,.");
    assert_eq!(ProblemBuilder::new().hole_char(' ').read(&with_gap).unwrap().build().unwrap(), problem(FACTS));
    assert!(ProblemBuilder::new().hole_char('X').read(&Source::new("grid", GRID)).unwrap().build().is_err());
}

#[test]
fn a_row_of_blanks_is_no_rule() {
    assert_eq!(problem("001 --- ---\n--- --- ---\n--- 002 ---"), problem("size(3). open. clue(1,1,1;3,2,2)."));
}

/// Seeded graphs with a Hamiltonian cycle, in many dresses. Each is read as that graph, or refused.
#[test]
fn no_graph_is_taken_for_a_grid() {
    let (mut rng, mut read) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..200 {
        let (count, first) = (rng.u32(3..9), rng.u32(0..2));
        let mut edges: Vec<(u32, u32)> = (0..count).map(|at| (first + at, first + (at + 1) % count)).collect();
        edges.extend((0..rng.u8(..3)).map(|_| (first + rng.u32(..count), first + rng.u32(..count))));
        if rng.bool() {
            rng.shuffle(&mut edges);
        }
        for (head, edge, tail) in [
            ("", "A B\n", ""),
            ("source,target\n", "A,B\n", ""),
            (",from,to,\n", ",A,B,\n", ""),
            ("# a ring\n", "A\tB\t1\n", ""),
            ("", "A B 0.5\n", ""),
            ("", "A B {}\n", ""),
            ("", "A - B\n", ""),
            ("", "A->B\n", ""),
            ("", "edge A B\n", ""),
            ("9 9\n", "A B\n", ""),
            ("[", "(A, B), ", "]"),
            ("graph g {\n", "A -- B;\n", "}"),
            ("// a ring\ndigraph {\n", "A -> B -> A\n", "}\n"),
            ("", "edge(A,B).\n", ""),
        ] {
            let lines = edges.iter().map(|(a, b)| edge.replace('A', &a.to_string()).replace('B', &b.to_string()));
            let text = format!("{head}{}{tail}", lines.collect::<String>());
            let Ok(graph) = Problem::parse(&*text) else { continue };
            let ends =
                |step: knighttour::Move| [step.from(), step.to()].map(|end| graph.name_of(end).parse::<u32>().unwrap());
            let due = edges
                .iter()
                .filter(|(a, b)| a != b)
                .flat_map(|&(a, b)| [[a, b], [b, a]].into_iter().take(if edge == "A->B\n" { 1 } else { 2 }));
            assert!(graph.is_graph(), "{text}");
            assert_eq!(graph.extra_moves().map(ends).collect::<BTreeSet<_>>(), due.collect(), "{text}");
            read += 1;
        }
    }
    assert!(read > 2000, "{read}");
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
        assert_eq!(facts_only(&format!("size(6).\n{line}\n")).unwrap(), problem("size(6)."), "{line}");
    }
    assert_eq!(problem("....\n.#..\n...."), problem("size(3,4). forbidden(2,2)."));
}
