//! Reading problems: facts, masks and JSON.

use knighttour::{ErrorKind, GraphFormat, Problem, ProblemBuilder, Source, Square};
use proptest::prelude::*;

use crate::{brute, facts_only, problem, utf16};

#[test]
fn every_spelling_gives_the_same_problem() {
    let clean = "size(8).\nforbidden(1,1).\nforbidden(1,2).\ngivenmove(7,5,8,7).\n% long enough to take the quick way through the facts above";
    let spellings = [
        "size(8).forbidden(1,1).forbidden(1,2).givenmove(7,5,8,7).",
        " size ( 8 , 8 ) . forbidden(1,\n1..2). givenMove(7, 5, 8, 7) .",
        "% size(9).\nsize(8). %* size(7). %* nested *%\n *% forbidden(1,1;1,2). GIVENMOVE(7,5,8,7). size(8).",
        "size(n). forbidden(1,(1;2)). givenmove(n-1,m,n,|-7|). #const n=m+3. #const m=2**3-11\\4.",
        "size(8) forbidden(1,2) forbidden(1,1) forbidden(1,1) givenmove(7,5,8,7)",
        "size(8). % a comment\rforbidden(1,1..2).\rgivenmove(7,5,8,7).",
        "##......\n........\n........\n........\n........\n........\n........\n........\n",
    ];
    for text in spellings {
        let mut builder = ProblemBuilder::new();
        builder.read(&Source::new("test", text)).unwrap();
        if text.starts_with('#') {
            builder.given_text("e2 g1").unwrap();
        }
        assert_eq!(builder.build().unwrap(), problem(clean), "{text}");
    }
    for bytes in [
        clean.replace('\n', "\r\n").into(),
        format!("\u{FEFF}{clean}").into(),
        utf16(clean, u16::to_le_bytes),
        utf16(clean, u16::to_be_bytes),
    ] {
        assert_eq!(Problem::parse(bytes).unwrap(), problem(clean));
    }
}

#[test]
fn rules_and_unknown_predicates_are_refused_unless_only_facts_are_wanted() {
    for statement in [
        "step(1,2).",
        "hole(1,1).",
        "seed(1,2).",
        "name(\"size(7). %\").",
        "cell(X,Y) :- X=1..N, Y=1..N, size(N), not forbidden(X,Y).",
        "1 { move(X,Y,A,B) : cell(A,B), not forbidden(A,B), |X-A|*|Y-B| = 2 } 1 :- cell(X,Y).",
        ":- givenmove(X,Y,A,B), not move(X,Y,A,B).",
        ":- move(1,1,2,3), move(2,3,3,5).",
        ":- move(1,1,_,_).",
        ":~ cell(X,Y). [1@2,X]",
        "#minimize { 1 : move(1,1,2,3) }.",
        "#script (python)\nx = 'size(3).'\n#end.",
        "#program later. :- move(1,1,2,3).",
    ] {
        let text = format!("size(6).\n{statement}");
        let error = Problem::parse(&*text).expect_err(statement);
        assert!(error.position() == Some((2, 1)) && crate::worded(&error).contains("(FactsOnly)"), "{error}");
        assert_eq!(facts_only(&text).unwrap(), problem("size(6)."), "{statement}");
    }
    let harmless = "#program base. #const n=6. size(n). seed(17). #defined forbidden/2. #show move/4. #show.";
    assert_eq!(problem(harmless), problem("size(6)."));
}

#[test]
fn two_inputs_that_state_a_board_are_two_problems() {
    let merged = |texts: [&str; 2]| {
        ProblemBuilder::new().read(&Source::new("one", texts[0]))?.read(&Source::new("two", texts[1]))?.build()
    };
    let json = graph(&problem("size(1,4)."), GraphFormat::Json);
    let wholes = ["size(1,4).", "size(1,n). #const n=4.", "....", "1 . . 4", "p edge 4 1\ne 1 2", &json];
    for one in wholes {
        for other in wholes.map(|other| other.replace("1 . . 4", "1 . 3 .")) {
            let error = merged([one, &other]).expect_err(one).to_string();
            assert!(error.contains("one and two each state a board"), "{one}\n{other}\n{error}");
        }
        assert_eq!(merged([one, "forbidden(1,2)."]).unwrap().holes().len(), 1);
    }
    assert_eq!(merged(["1 . . 4", "1 2 . 4"]).unwrap(), problem("1 2 . 4"), "a puzzle, and a copy with an entry");
}

#[test]
fn garbled_text_is_refused_for_that_cause() {
    let cases: [(&[u8], &str); 7] = [
        (b"\x1b[32msize(8).\x1b[0m", "colour codes"),
        (b"\x1b[1mclosed.\x1b[0m\n1 . .\n. . .\n. . 5", "colour codes"),
        ("size(８).".as_bytes(), "full-width"),
        ("１,,,１２\n,,２,\n,６,,".as_bytes(), "full-width"),
        ("１,,,１２\n,,2,\n,6,,".as_bytes(), "full-width"),
        (b"1 . . 12\n. \xb72 . .\n. 6 . .", "not UTF-8"),
        (b"\xd7\xb7\xb7\n\xb7\xb7\xb7\n", "not UTF-8"),
    ];
    for (bytes, cause) in cases {
        for mut builder in [ProblemBuilder::new(), ProblemBuilder::new().hole_char('×').clone()] {
            let error = builder.read(&Source::new("test", bytes)).and_then(ProblemBuilder::build).unwrap_err();
            assert!(crate::worded(&error).contains(cause), "{error}");
        }
    }
    assert_eq!(Problem::parse(b"% R\xf6sselsprung \x1b[0m\nsize(6).").unwrap(), problem("size(6)."));
    assert_eq!(Problem::parse(b"R\xf6sselsprung\n...\n...").unwrap(), problem("size(2,3)."));
}

#[test]
fn a_limit_is_refused_before_the_input_is_read() {
    use std::io::Read;
    for (head, is_json) in
        [("{\"rows\": 8", true), ("A title\n{\"rows\"", true), ("[{\"squares\"", true), ("size(8).", false)]
    {
        let read = Source::read("big", head.as_bytes().chain(std::io::repeat(b' ').take(1 << 16)), Some((2 << 30) + 1));
        assert_eq!(read.is_err_and(|error| error.to_string().contains("limit for JSON is 2 GiB")), is_json, "{head}");
    }
    for size in ["465,465,465", "100000,100000,5"] {
        let solved =
            Problem::parse(format!("size({size}).")).and_then(|box_| knighttour::solve(&box_, &Default::default()));
        assert!(solved.unwrap_err().to_string().contains(&size.replace(',', "x")), "{size}");
    }
}

#[test]
fn whatever_would_change_the_problem_unread_is_an_error_with_its_place() {
    let cases = [
        ("size(8).\nforbidden(X,X) :- n(X).", (2, 1), "derived by a rule"),
        ("size(8). { givenmove(1,1,2,3) }.", (1, 12), "derived by a rule"),
        ("size(8). a; forbidden(1,1).", (1, 13), "derived by a rule"),
        ("size(8). a v forbidden(1,1).", (1, 14), "derived by a rule"),
        ("size(8). keep(1) v b v forbidden(1,1).", (1, 24), "derived by a rule"),
        ("size(8). a : b | forbidden(1,1).", (1, 18), "derived by a rule"),
        ("size(8). #sum+ { 1 : a; 1 : forbidden(1,1) : b } = 1.", (1, 29), "derived by a rule"),
        ("size(8). #external forbidden(1,1).", (1, 20), "derived by a rule"),
        ("#const n=1/0. size(n).", (1, 11), "undefined"),
        ("size(8). open. start(1,1) :- a.", (1, 16), "derived by a rule"),
        ("size(8). givenmov(1,1,2,3).", (1, 10), "did you mean givenmove"),
        ("size(8). given_move(1,1,2,3).", (1, 10), "did you mean givenmove"),
        ("size(8). givenmove(1,1,2).", (1, 10), "wrong number of arguments"),
        ("size(8). forbidden(1,1,2,3).", (1, 10), "forbiddenmove"),
        ("#include \"board.lp\".", (1, 1), "another input"),
        ("size(8). move(1,1,2,3).", (1, 10), "givenmove"),
        ("size(8). start(1,1) :- a.", (1, 10), "derived by a rule"),
        ("size(8). clue(X,Y,K) :- c(X,Y,K).", (1, 10), "derived by a rule"),
        ("size(8). { closed; surface(torus) }.", (1, 12), "derived by a rule"),
        ("size(8). forbiden(X,X) :- n(X).", (1, 10), "did you mean forbidden"),
        ("size(8). symetry(half).", (1, 10), "did you mean symmetry"),
        ("size(8). extramov(1,1,2,2).", (1, 10), "did you mean extramove"),
        ("size(8). surface(tours).", (1, 10), "torus"),
        ("size(8). surface(torus,1).", (1, 10), "wrong number of arguments"),
        ("size(8). symmetry(quater).", (1, 10), "quarter"),
        ("size(8). symmetry(half;quarter).", (1, 10), "two symmetries"),
        ("size(8). clue(1,1).", (1, 10), "wrong number of arguments"),
        ("size(8). clue(1,1,-1).", (1, 10), "count from 1"),
        ("size(8). clue(1,1,k).", (1, 19), "not a number"),
        ("size(8). closed(1).", (1, 10), "wrong number of arguments"),
        ("size(8). #program later. closed.", (1, 26), "#program"),
        ("open.\np edge 2 1\ne 1 2", (1, 1), "a fact cannot stand"),
        ("size(8). size(9).", (1, 10), "two sizes"),
        ("size(0).", (1, 1), "below 1"),
        ("size(8). leaper(0,0).", (1, 10), "not a leaper"),
        ("size(8). leaper(-1,2).", (1, 10), "not a leaper"),
        ("size(8). forbidden(1,1", (1, 23), "expected `)`"),
        ("size(8). a :- b\ngivenmove(1,1,2,3).", (2, 1), "expected `,` or `.`"),
        ("size(8). forbidden(1,99999999999).", (1, 22), "too large"),
        ("size(n).", (1, 6), "#const"),
        ("#const a=b. #const b=a. size(a).", (1, 30), "not a number"),
        ("size(8). forbidden(1,1/0).", (1, 23), "undefined"),
        ("size(8). %* never closed", (1, 10), "never closed"),
        ("size(8). #program later. forbidden(1,1).", (1, 26), "#program"),
        ("...\n..\n...", (2, 1), "2 cells"),
        ("ooo\no.o\nooo", (1, 1), "HoleChar"),
    ];
    for (text, position, words) in cases {
        let error = facts_only(text).expect_err(text);
        assert!(error.position() == Some(position) && crate::worded(&error).contains(words), "{text}\n{error}");
        assert!(Problem::parse(text).is_err(), "{text}");
    }
    for (facts, words) in [
        ("closed. open.", "closed, and also to be open"),
        ("closed. end(1,1).", "closed, and also to be open"),
        ("forbidden(0,0).", "the hole (0,0) is off the 8x8 board; squares count from 1"),
        ("forbidden(9,1).", "the hole (9,1) is off"),
        ("forbiddenmove(0,0,1,2).", "the forbidden move (0,0) to (1,2) is off"),
        (":- move(8,8,9,10).", "the forbidden move"),
        ("extramove(1,1,1,9).", "the extra move (1,1) to (1,9) is off"),
    ] {
        let error = facts_only(&format!("size(8). {facts}")).expect_err(facts).to_string();
        assert!(error.contains(words), "{error}");
    }
    assert!(Problem::parse("open.\n...\n...").is_err(), "a fact is not a title of a mask");
    assert!(Problem::parse("forbidden(1,1).").unwrap_err().to_string().contains("no size"));
}

#[test]
fn an_error_shows_a_clipped_line_and_a_caret() {
    let filler = "forbidden(1,1). ".repeat(500);
    let message = Problem::parse(format!("size(8). {filler}forbiden(2,2). {filler}")).unwrap_err().to_string();
    let lines: Vec<&str> = message.lines().collect();
    assert!(lines[1].len() < 140 && lines[1][lines[2].find('^').unwrap()..].starts_with("forbiden"), "{message}");
}

#[test]
fn limits_are_refused() {
    let deep = format!("size({}8{}).", "(".repeat(100_000), ")".repeat(100_000));
    let negated = format!("size({}8).", "-".repeat(100_000));
    let json = r#"{"rows": 100000, "columns": 100000, "adjacency": []}"#;
    for text in [
        "size(1000000001).",
        "size(8). forbidden(1..2000000000,1).",
        "size(8). forbidden(1..40000,1..40000).",
        &deep,
        &negated,
        json,
    ] {
        assert_eq!(Problem::parse(text).unwrap_err().kind(), ErrorKind::Limit);
    }
    assert!(Problem::parse(format!("{{\"adjacency\": {}", "[".repeat(1_000_000))).is_err());
}

/// Each is checked against clingo 5.8.
#[test]
fn facts_mean_what_they_mean_to_clingo() {
    for (text, meaning) in [
        ("size(0x6). forbidden(0b11,0o4). #const unused=3&1.", "size(6). forbidden(3,4)."),
        ("size(4?2). forbidden(7&5,~ -2;5^3,1+2&6;1?2^3+3,2** -1+1).", "size(6). forbidden(5,1;6,2;5,1)."),
        ("size(6). forbidden(|-1;2|,1).", "size(6). forbidden(1..2,1)."),
        ("#const n=7. [default]\n#const n=6. [override]\nsize(n).", "size(6)."),
        ("#const m=n. #const n=6. [override] #const n=7. #const bad=1/0. #const s=\"s\". size(m).", "size(6)."),
        ("size(6).\n%* old % %*\n*%\nforbidden(1,1).\n% *%", "size(6). forbidden(1,1)."),
        ("size(6). %* a % *%\nforbidden(1,1). *%", "size(6)."),
        ("#! forbidden(1,1).\nsize(6).", "size(6)."),
        ("size(6). 1 { m(X) : n(X), |X-2| = 1, not forbidden(X,X), forbidden(X,1) } 1.", "size(6)."),
        ("size(6). a : |1;2| = 1, forbidden(1,1). -forbidden(2,2). b ; not forbidden(3,3).", "size(6)."),
        ("size(6). #count { X : a(X) : forbidden(X,X) } = 0. size { b }. &sum { forbidden(1,1) } = 1.", "size(6)."),
    ] {
        assert_eq!(facts_only(text).unwrap(), problem(meaning), "{text}");
    }
    // Clingo would take these comments to be unclosed.
    assert_eq!(problem("%* 50% *% size(6).\n%* 60% *% open."), problem("size(6). open."));
}

#[test]
fn a_ground_constraint_on_one_move_is_a_fact() {
    let constrained = problem("size(6). :- move(1,1,3,2). :- not move(n,1,4,2). #const n=2.");
    assert_eq!(constrained, problem("size(6). forbiddenmove(1,1,3,2). givenmove(2,1,4,2)."));
}

#[test]
fn given_paths_as_they_are_typed() {
    for path in
        ["e2 g1 h3", "E2, G1, H3", "1. Ne2 2. Ng1 3. Nh3", "e2-g1 -> h3", "7,5 8,7 6,8", "(7, 5), (8, 7), (6, 8)"]
    {
        let typed = ProblemBuilder::new().size(8, 8).unwrap().given_text(path).unwrap().build().unwrap();
        assert_eq!(typed, problem("size(8). givenmove(7,5,8,7;8,7,6,8)."), "{path}");
    }
    for path in ["e2", "e2 g", "e2 7 g1", "7,5 8", ""] {
        assert!(ProblemBuilder::new().given_text(path).is_err(), "{path}");
    }
    assert_eq!("ab3".parse::<knighttour::SquareName>().unwrap().on(5), Square::new(3, 28));
}

fn graph(problem: &Problem, format: GraphFormat) -> String {
    let mut text = Vec::new();
    problem.write_graph(format, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn a_problem_survives_being_written_as_facts_and_as_json() {
    for (original, _) in brute::cases(20, 300) {
        assert_eq!(problem(&original.to_string()), original);
        let read_back = problem(&graph(&original, GraphFormat::Json));
        assert_eq!((read_back.leaper(), read_back.to_string()), (original.leaper(), original.to_string()));
    }
}

#[test]
fn the_graph_of_6x6() {
    let six = problem("size(6).");
    let json: serde_json::Value = serde_json::from_str(&graph(&six, GraphFormat::Json)).unwrap();
    assert_eq!(json["adjacency"][0], serde_json::json!([8, 13]));
    assert_eq!(json["adjacency"][14], serde_json::json!([22, 10, 18, 6, 27, 3, 25, 1]));
    assert_eq!(graph(&six, GraphFormat::Dot).matches(" -- ").count(), 80);
    assert!(graph(&six, GraphFormat::Dimacs).contains("p edge 36 80\ne 1 9\n"));
    assert!(graph(&problem("size(3). forbidden(2,2)."), GraphFormat::Hcp).ends_with("DIMENSION : 8\nEDGE_DATA_FORMAT : EDGE_LIST\nEDGE_DATA_SECTION\n1 5\n1 7\n2 8\n2 6\n3 4\n3 7\n4 8\n5 6\n-1\nEOF\n"));
    let edited = |list: &str| Problem::parse(graph(&six, GraphFormat::Json).replace("[8, 13]", list));
    assert_eq!(edited("[13]").unwrap(), problem("size(6). forbiddenmove(1,1,2,3)."));
    assert!(edited("[8, 13, 1]").unwrap_err().to_string().contains("not a knight's move"));
}

#[test]
fn a_graph_format_refuses_what_it_cannot_hold() {
    for (facts, is_dot_enough) in [
        ("givenmove(1,1,2,3).", true),
        ("forbiddenmove(1,1,2,3).", true),
        ("clue(1,1,5).", true),
        ("open.", false),
        ("symmetry(half).", false),
        ("start(9,9).", false),
        ("givenmove(1,1,1,2).", false),
        ("givenmove(1,1,2,3;2,3,1,1).", false),
        ("clue(1,1,5;1,1,7).", false),
    ] {
        let stated = problem(&format!("size(6). {facts}"));
        let is_written = |format| stated.write_graph(format, &mut Vec::new()).is_ok();
        let formats = [GraphFormat::Json, GraphFormat::Dot, GraphFormat::Dimacs, GraphFormat::Hcp];
        assert_eq!(formats.map(is_written), [true, is_dot_enough, false, false], "{facts}");
    }
    assert!(graph(&problem("size(6)."), GraphFormat::Json).contains("\"version\": 5,"));
}

#[test]
fn version_1_files_still_open() {
    let expected = "size(3,4). start(1,1). open. forbidden(3,4). givenmove(1,1,2,3). forbiddenmove(1,2,3,3).";
    assert_eq!(problem(include_str!("../data/graph-v1.json")), problem(expected));
    assert_eq!(
        crate::judged("size(5,6).", include_str!("../data/tour-v1.json"), None)
            .unwrap()
            .tour()
            .unwrap()
            .squares()
            .len(),
        30
    );
    assert!(
        Problem::parse(include_str!("../data/graph-v1.json").replace("\"version\": 1", "\"version\": 6"))
            .unwrap_err()
            .to_string()
            .contains("version 5")
    );
}

const PIECES: [&str; 44] = [
    "size(",
    "givenmove(",
    "forbidden(",
    "move(",
    "open",
    "start(",
    "leaper(",
    "#const ",
    "#script",
    "n",
    "=",
    "0",
    "1",
    "3",
    "8",
    "2147483647",
    "18446744073709551615",
    ",",
    ";",
    "..",
    ".",
    ").",
    ")",
    "(",
    "[",
    "]",
    "{",
    "}",
    "\"",
    ":-",
    "-",
    "*",
    "%",
    "%*",
    "\n",
    " ",
    "\t",
    "#",
    "é",
    "a1",
    "Nb3",
    "|",
    "{\"rows\":",
    "\"squares\":",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 20_000, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_reader_panics(bytes in prop_oneof![
        prop::collection::vec(any::<u8>(), 0..60),
        prop::collection::vec(prop::sample::select(&PIECES[..]), 0..25).prop_map(|pieces| pieces.concat().into_bytes()),
        "[0-9#., \n;\t|ab-]{0,50}".prop_map(String::into_bytes),
    ]) {
        let text = String::from_utf8_lossy(&bytes).into_owned();
        let errors = [
            Problem::parse(bytes.clone()).err(),
            ProblemBuilder::new().hole_char('.').read(&Source::new("mask", bytes.clone())).err(),
            ProblemBuilder::new().given_text(&text).err(),
            crate::judged("size(3,4).", bytes.clone(), None).err(),
            (bytes.len() < 12).then(|| crate::judged("", bytes, None).err()).flatten(),
        ];
        prop_assert!(errors.iter().flatten().all(|error| error.kind() != ErrorKind::Internal && !error.to_string().is_empty()));
    }
}
