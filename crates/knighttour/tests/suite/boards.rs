//! Surfaces, boxes, pieces of several leaps and extra moves. The brute force of the other files mixes them in too.

use std::collections::HashSet;

use knighttour::{
    CountOptions, ErrorKind, GraphFormat, Leaper, Options, Problem, ProblemBuilder, Size, Source, Surface,
};

use crate::{facts_only, has_tour, judged, problem, solved};

fn count(text: &str) -> u128 {
    knighttour::count(&problem(text), &CountOptions::new(), &Options::new()).unwrap().to_u128().unwrap()
}

#[test]
fn known_counts() {
    for (text, tours) in [
        ("size(3,5). surface(cylinder).", 276),
        ("size(3,6). surface(cylinder).", 3_504),
        ("size(3,8). surface(cylinder).", 42_240),
        ("size(4,5). surface(cylinder).", 7_432),
        ("size(5). surface(cylinder).", 1_533_956),
        ("size(3,4). surface(torus).", 14_934),
        ("size(4). surface(torus).", 1_344),
        ("size(4,5). surface(torus).", 5_199_764),
        ("size(4,6). surface(moebius).", 34_176),
        ("size(5). surface(moebius).", 953_760),
        ("size(4). surface(klein).", 352_184),
        ("size(2,3,4).", 12_132),
        ("size(2,3,5).", 30_144),
        ("size(4). leaper(1,2). leaper(0,1).", 266_296),
        ("size(4,5). leaper(1,2;1,3).", 272_012),
        ("size(4). leaper(0..1,1).", 2_830),
        ("size(6,9). leaper(0,5). leaper(3,4).", 66),
        ("size(10). leaper(2,3).", 80_320),
        ("size(9,10). leaper(1,4).", 8),
    ] {
        assert_eq!(count(text), tours, "{text}");
        if tours < 15_000 {
            assert_eq!(knighttour::list(&problem(text), &Options::new()).unwrap().count() as u128, tours, "{text}");
        }
    }
}

/// Watkins, "Across the Board" (2004). He allows tours of fewer than 3 squares.
#[test]
fn surfaces_have_tours_where_watkins_says() {
    for (rows, columns) in (1..=12).flat_map(|rows| (1..=12).map(move |columns| (rows, columns))) {
        let (is_strip, is_even) = (rows == 1 && columns > 1, columns % 2 == 0);
        let cylinder = !(is_strip || (matches!(rows, 2 | 4) && is_even));
        let moebius = !(is_strip
            || (rows == 2 && is_even)
            || (rows == 4 && !is_even)
            || matches!((rows, columns), (3..=5, 1) | (3, 4)));
        for (surface, expected) in [("cylinder", cylinder), ("moebius", moebius), ("torus", true), ("klein", true)] {
            let text = format!("size({rows},{columns}). surface({surface}).");
            assert_eq!(has_tour(&text), expected && rows * columns >= 3, "{text}");
        }
    }
}

/// DeMaio and Mathew (2011).
#[test]
fn boxes_have_tours_where_demaio_and_mathew_say() {
    for mut sides in (0..216).map(|code| [code / 36 + 2, code / 6 % 6 + 2, code % 6 + 2]) {
        let text = format!("size({},{},{}).", sides[0], sides[1], sides[2]);
        sides.sort();
        assert_eq!(
            has_tour(&text),
            !(sides.iter().all(|side| side % 2 == 1) || sides[1] == 2 || sides == [2, 3, 3]),
            "{text}"
        );
    }
}

#[test]
fn large_boards_of_every_kind_are_solved() {
    let given = "givenmove(5,5,6,7). givenmove(11,2,9,1). forbidden(9,9;9,10).";
    for board in [
        "size(41). surface(torus).",
        "size(40). surface(klein).",
        "size(41,39). surface(moebius).",
        "size(12,12,12).",
        "size(40). leaper(1,2;0,5;3,4).",
        "size(30). leaper(0..4,5;1,2).",
    ] {
        for rest in ["", "open.", given] {
            assert!(has_tour(&format!("{board} {rest}")), "{board} {rest}");
        }
    }
}

#[test]
fn seeds_give_different_tours() {
    for text in ["size(7). surface(torus).", "size(4,4,4).", "size(6). leaper(0..1,1)."] {
        let tours: HashSet<_> =
            (0..20).map(|seed| knighttour::solve(&problem(text), &Options::new().seed(seed)).unwrap().tour()).collect();
        assert!(tours.len() > 15, "{text}: {}", tours.len());
    }
}

#[test]
fn an_extra_move_has_a_direction() {
    let ring = "size(1,4). leaper(0,1). extramove(1,4,1,1).";
    assert_eq!(solved(&problem(ring)).unwrap().format(knighttour::Format::Index), "[0, 1, 2, 3, 0]");
    assert!(judged(ring, "[0, 3, 2, 1, 0]", None).unwrap().to_string().contains("or an extra move"));
    assert!(!has_tour(&format!("{ring} givenmove(1,3,1,2).")) && !has_tour(&format!("{ring} forbiddenmove(1,4,1,1).")));
    assert!(problem(ring).graph_omits(GraphFormat::Hcp) && !problem(ring).graph_omits(GraphFormat::Json));
    assert_eq!(problem("size(8). extramove(1,1,2,3)."), problem("size(8)."));
}

#[test]
fn the_same_problem_however_it_is_stated() {
    let mut builder = ProblemBuilder::new();
    let stacked = builder.size(6, 4).unwrap().layers(2).unwrap().build().unwrap();
    assert_eq!(stacked, builder.sized("2x3x4".parse().unwrap()).unwrap().build().unwrap());
    assert_eq!((stacked.to_string().as_str(), stacked.rows()), ("size(2,3,4).\n", 6));
    assert_eq!(problem("size(1,5,6)."), problem("size(5,6). surface(plane)."));
    assert_eq!(
        problem("size(5). Surface( Mobius )"),
        builder.size(5, 5).unwrap().surface(Surface::Moebius).unwrap().build().unwrap()
    );
    assert!(problem("size(5). leaper(1,1). leaper(1,0). leaper(0,1).").leapers().eq(Leaper::all_of("King").unwrap()));
    assert_eq!(
        problem("#const n=5. size(n). extramove(1,1,n,n-1..n)."),
        problem("size(5). extramove(1,1,5,4;1,1,5,5).")
    );
}

#[test]
fn what_only_looks_like_a_fact_of_a_board_is_refused() {
    for text in [
        "surface(sphere).",
        "surface(torus,2).",
        "surface(3).",
        "surface.",
        "surfce(torus).",
        "surface(torus) :- big.",
        "{ surface(torus) }.",
        "#program later. surface(torus).",
        "extramove(1,1,5).",
        "extramove(1,1,5,5;a,b,c,d).",
        "extra_move(1,1,5,5).",
        "extramove(X,X,5,5) :- row(X).",
        "extramove(1,1,9,9).",
    ] {
        assert!(facts_only(&format!("other(1). size(5). {text}")).is_err(), "{text}");
    }
    assert_eq!(facts_only("size(5). site(1,2,3).").unwrap(), problem("size(5)."));
}

#[test]
fn what_cannot_go_together_is_refused() {
    for (text, words) in [
        ("size(2,3,4). surface(torus).", "layers"),
        ("size(5). surface(torus). surface(klein).", "two surfaces"),
        ("size(2,3,4). size(3,2,4).", "two layer"),
        ("size(0,3,4).", "below 1"),
        ("size(-2,-3,4).", "below 1"),
        ("size(100000,100000,4).", "too large"),
        ("size(5). leaper(1..65,70).", "the limit is 64"),
    ] {
        assert!(Problem::parse(text).unwrap_err().to_string().contains(words), "{text}");
    }
    let mut builder = ProblemBuilder::new();
    assert!(builder.size(5, 4).unwrap().layers(2).unwrap().build().unwrap_err().to_string().contains("equal layers"));
    assert!(builder.leaper(Leaper::KNIGHT).unwrap().add_leaper("wazir".parse().unwrap()).is_err());
    assert!("2x3x4".parse::<Size>().unwrap().rectangle().is_err() && !Size::is_spelt_by("2x3x4x5"));
    assert_eq!(
        knighttour::solve(&problem("size(400,400,400)."), &Options::new()).unwrap_err().kind(),
        ErrorKind::Limit
    );
    assert!(knighttour::construct(&problem("size(8). surface(torus).")).is_err());
}

#[test]
fn a_tour_of_a_surface_needs_no_size() {
    let tour = solved(&problem("size(4,5). surface(cylinder).")).unwrap();
    for format in [knighttour::Format::Asp, knighttour::Format::Grid, knighttour::Format::Algebraic] {
        let (mut builder, text) = (ProblemBuilder::new(), Source::new("tour", tour.format(format)));
        builder.surface(Surface::Cylinder).unwrap();
        assert_eq!(knighttour::verify_text(builder, &text, None).unwrap().tour(), Some(&tour));
    }
}

#[test]
fn version_2_files_still_open() {
    let band = "size(3,4). surface(moebius). leaper(0,1;1,2). forbidden(2,2). extramove(1,1,3,3). forbiddenmove(1,1,1,4). givenmove(1,2,1,3).";
    for (sample, text) in [
        (include_str!("../data/graph-v2.json"), band),
        (include_str!("../data/graph-v2-box.json"), "size(2,2,3). end(1,1)."),
    ] {
        assert_eq!(problem(sample), problem(text));
    }
}
