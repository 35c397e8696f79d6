//! Options as people type them, and help that fits the case.

use crate::command::expect;
use crate::shell;

#[test]
fn lists_and_sizes_mean_what_they_look_like() {
    for (typed, plain) in [
        ("graph 6 --hole 'a1 c3, d4' --format asp", "graph 6 --hole a1 --hole c3 --hole d4 --format asp"),
        ("graph 6 --hole '(1,1) (2, 2); 3,3'", "graph 6 --hole 1,1 --hole 2,2 --hole 3,3"),
        ("graph 6 --clue 'a1=1 b3 = 2, 2,3=3;'", "graph 6 --clue a1=1 --clue b3=2 --clue 2,3=3"),
        ("graph 6 --clue a1=1,b3=2", "graph 6 --clue a1=1 --clue b3=2"),
        ("solve '5 × 6'", "solve 5x6"),
        ("solve 5 x 6", "solve 5x6"),
        ("count 2 × 3 × 4", "count 2x3x4"),
        ("count 3 x 10..12", "count 3x10..12"),
        ("list 6 --number 3", "list 6 --limit 3"),
        ("sample 6 --limit 3", "sample 6 --number 3"),
        ("puzzle 6 --limit 2", "puzzle 6 --number 2"),
    ] {
        let [typed, plain] = [typed, plain].map(|arguments| shell(&format!("knighttour {arguments}")));
        assert!(typed.0 == 0 && !typed.1.is_empty() && typed.1 == plain.1, "{}", typed.2);
    }
    expect(&[
        ("knighttour solve 6 --clue 'a1=1 b3'", 2, "", "\"b3\" is not a clue"),
        ("knighttour solve 6 --hole ''", 2, "", "names no square"),
        ("knighttour solve 5 6", 2, "", "two sizes"),
        ("knighttour count 4..6", 0, "4 0\n5 0\n6 9862\n", ""),
        ("knighttour count 5..6 --open --start a1", 2, "", "row,column"),
    ]);
}

#[test]
fn help_after_a_refusal_fits_the_case() {
    for (arguments, settings) in [
        ("7", &["--open", "--most squares"][..]),
        ("6 --hole a1", &["--most squares"]),
        ("8 --given 'c7 d5 b6'", &[]),
        ("6 --open --clue 'a1=1 a2=2'", &[]),
        ("6 --clue 'a1=1 a2=2'", &[]),
        ("5 --clue 'a1=1 c3=25'", &["--open"]),
        ("6 --clue 'a1=1 c3=10 f1=36'", &[]),
        ("6 --clue 'a1=1 c3=11 f1=36'", &["--open"]),
        ("6x14 --hole \"$(for row in 1 2 3 4 5 6; do echo $row,7 $row,8; done)\"", &["plot"]),
    ] {
        let run = shell(&format!("knighttour solve {arguments}"));
        let named: Vec<&str> =
            ["--open", "--most squares", "plot"].into_iter().filter(|&each| run.2.contains(each)).collect();
        assert!(run.0 == 1 && named == settings, "{arguments}: {}", run.2);
    }
}

#[test]
fn a_message_has_one_system_of_coordinates() {
    expect(&[
        ("knighttour hint 6 --path 'a1 b3'", 0, "2,1=3\n", "(2,1) has 2 ways on"),
        ("knighttour hint 3x4 --open --clue 'a3=1 a1=3'", 0, "2,3=2\n", "1 on (1,1)"),
        ("knighttour hint 8 --path 'c7 d5 b6 c4'", 1, "", "from d5 to b6"),
        ("knighttour best 3 --most squares --start a1", 0, "move(", "left out: b2\n"),
        ("knighttour best 3 --most squares --format algebraic", 0, "a3", "left out: b2\n"),
        ("knighttour best 3 --most squares", 0, "move(", "left out: (2,2)\n"),
    ]);
}

#[test]
fn an_input_of_another_kind_is_named() {
    let cryptotour = "knighttour puzzle 5 --text 'Every square is visited once!' | knighttour solve";
    expect(&[
        ("knighttour draw 6 --format svg | knighttour solve", 2, "", "is a drawing (SVG)"),
        ("knighttour draw 6 --format svg | knighttour verify --tour -", 2, "", "export it as a PNG"),
        ("echo '<?xml version=\"1.0\"?><svg/>' | knighttour plot --across 9", 2, "", "is a drawing (SVG)"),
        ("printf 'the,cat,sat\\non,the,mat\\nand,was,glad\\n' | knighttour solve", 2, "", "a grid of words"),
        (cryptotour, 2, "", "a grid of words or letters"),
    ]);
}

#[test]
fn figures_are_written_as_json() {
    let json = |script: &str| serde_json::from_str::<serde_json::Value>(&shell(script).1).unwrap();
    let best = json("knighttour best 5 --most squares --fewest turns --time-limit 1 --format json");
    assert!(best["measures"][0]["value"] == 24 && best["left_out"].as_array().unwrap().len() == 1, "{best}");
    let verdict =
        json("knighttour best 6 --fewest turns --format json | knighttour verify 6 --tour - --stats --format json");
    assert!(verdict["valid"] == true && verdict["turns"] == 32 && verdict["length"] == 36, "{verdict}");
    assert_eq!(verdict["row_sums"].as_array().unwrap().iter().flat_map(|sum| sum.as_u64()).sum::<u64>(), 36 * 37 / 2);
    let broken = json("echo a1 b3 b4 | knighttour verify 8 --tour - -o v.json; cat v.json");
    assert!(broken["valid"] == false && broken["faults"][0].as_str().unwrap().contains("b3 to b4"), "{broken}");
}
