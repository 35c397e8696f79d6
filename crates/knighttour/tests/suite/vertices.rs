//! A graph's own names, in tours, reasons, files and pictures.

use knighttour::*;

use crate::{judged, problem, solved};

const AWKWARD: [&str; 14] = [
    "New York",
    "=1+1",
    "a,b",
    "say \"hi\"",
    "back\\slash",
    "<b>&",
    "-7",
    "it's",
    "'x",
    "f(1,2)",
    "%",
    "hc(a,b).",
    "Ünï",
    "a-b",
];

/// A ring with one chord.
fn ring(names: &[&str]) -> Problem {
    let (mut spec, count) = (Spec::default(), names.len() as i32);
    spec.vertices = names.iter().map(|&name| name.into()).collect();
    let edges = (1..=count).map(|one| [one, one % count + 1]).chain([[1, 3]]);
    spec.add("extra", edges.map(|[one, other]| Term::Numbers(vec![1, one, 1, other, 1, other, 1, one])));
    ProblemBuilder::new().specify(spec).unwrap().build().unwrap()
}

#[test]
fn any_name_reads_back_from_every_format() {
    for names in [&AWKWARD[..], &["0", "1", "3", "7"], &["(0, 0)", "(0, 1)", "(1, 1)", "(1, 0)"]] {
        let graph = ring(names);
        for format in [GraphFormat::Json, GraphFormat::Dot, GraphFormat::Asp] {
            let mut file = Vec::new();
            graph.write_graph(format, &mut file).unwrap();
            assert_eq!(Problem::parse(file).unwrap(), graph, "{format:?}");
        }
        let tour = solved(&graph).unwrap();
        assert_eq!(tour.vertices().unwrap()[0], names[0]);
        for format in [Format::Vertices, Format::Asp, Format::Csv, Format::Json, Format::Tsplib] {
            let text = tour.format(format);
            for (text, count) in [(text.clone(), 1), (format!("{text}\n\n{text}\n"), 2)] {
                let verdicts = verify_each(graph.clone().into(), &Source::new("tour", &*text), None).unwrap();
                assert_eq!(verdicts.iter().map(Verdict::tour).collect::<Vec<_>>(), vec![Some(&tour); count], "{text}");
            }
        }
    }
    assert!(solved(&ring(&AWKWARD)).unwrap().format(Format::Csv).contains(",'=1+1\n"));
}

#[test]
fn tours_as_people_and_solvers_write_them() {
    let graph = "edge(a,b;b,c;c,d;d,a;a,c).";
    for text in [
        "a b c d",
        "a, b, c, d, a",
        "['a', 'b', 'c', 'd']",
        "a -> b -> c -> d -> a",
        "My round trip\nTour: a-b-c-d.",
        "a\nb\n\nc\nd\n",
        "a b\nc d\nd a\nb c",
        "Step;Vertex\n2;b\n1;a\n3;c\n4;d",
        "clingo version 5\nAnswer: 1\nhc(a,b) hc(c,d) hc(b,c) hc(d,a)\nSATISFIABLE",
    ] {
        let verdict = judged(graph, text, None).unwrap();
        assert_eq!(
            verdict.tour().and_then(Tour::vertices).unwrap_or_default(),
            ["a", "b", "c", "d"],
            "{text}\n{verdict}"
        );
    }
    for (text, words) in [
        ("a b d c", "b to d, is not an edge"),
        ("a b c", "misses 1 vertex: d"),
        ("a b c x", "`x` is not a vertex"),
        ("hc(a,b). hc(b,d). hc(d,c). hc(c,a).", "hc(b,d) is not an edge"),
        ("a b c d\na b d c", "b to d"),
    ] {
        let verdict = judged(graph, text, None).unwrap().to_string();
        assert!(verdict.starts_with("INVALID") && verdict.contains(words), "{text}\n{verdict}");
    }
}

/// As version 0.1 wrote the tour 1 3 4 2 5 in each notation.
#[test]
fn tours_by_the_places_of_the_vertices() {
    let graph = "p edge 5 5\ne 1 3\ne 3 4\ne 4 2\ne 2 5\ne 5 1";
    for text in [
        "move(1,1,1,3). move(1,3,1,4). move(1,4,1,2). move(1,2,1,5). move(1,5,1,1).",
        "1 4 2 3 5",
        "1,4,2,3,5",
        "a1 c1 d1 b1 e1",
        "[0, 2, 3, 1, 4, 0]",
        r#"{"version":1,"status":"tour","rows":1,"columns":5,"closed":true,"squares":[[1,1],[1,3],[1,4],[1,2],[1,5]]}"#,
        "NAME : knighttour\nTYPE : TOUR\nDIMENSION : 5\nTOUR_SECTION\n1\n3\n4\n2\n5\n-1\nEOF",
    ] {
        assert_eq!(judged(graph, text, None).unwrap().tour().unwrap().format(Format::Vertices), "1 3 4 2 5", "{text}");
    }
    assert!(judged(graph, "1 4 2 3 5", Some(Format::Vertices)).unwrap().tour().is_none());
}

#[test]
fn no_reason_about_a_graph_speaks_of_a_board() {
    let (mut rng, options, mut kinds) =
        (fastrand::Rng::with_seed(1), &Options::new(), std::collections::HashSet::new());
    for _ in 0..3000 {
        let count = rng.u32(2..13);
        let name = |rng: &mut fastrand::Rng| format!("v{}", rng.u32(..count));
        let fact = |_| {
            let kind = ["edge", "edge", "edge", "edge", "edge", "edge", "arc", "arc", "givenmove"][rng.usize(..9)];
            format!("{kind}({},{}). ", name(&mut rng), name(&mut rng))
        };
        let facts: String =
            (0..count * 5 / 2).map(fact).chain((0..count).map(|each| format!("node(v{each}). "))).collect();
        let graph = problem(&(facts + ["", "open.", "start(v0). end(v1)."][rng.usize(..3)]));
        let Err(reason) = solved(&graph) else { continue };
        let explained = explain(&graph, &reason, options).unwrap();
        let steps = deduce(&graph, &reason, options).unwrap();
        let words = format!(
            "{reason} {} {:?}",
            explained.facts(),
            steps.deductions().iter().map(ToString::to_string).collect::<Vec<_>>()
        );
        assert!(!["square", "board", "colour", "(1,"].iter().any(|word| words.contains(word)), "{words}");
        kinds.insert(reason.kind());
    }
    assert!(kinds.len() >= 7, "{kinds:?}");
}

#[test]
fn a_picture_has_the_names_as_text_and_the_shape_of_the_graph() {
    let (graph, mut svg) = (ring(&AWKWARD), Vec::new());
    Picture::of_tour(&graph, &solved(&graph).unwrap()).write(&Style::new(), PictureFormat::Svg, &mut svg).unwrap();
    let svg = String::from_utf8(svg).unwrap();
    assert!(svg.contains(">New York<") && svg.contains("&lt;b&gt;&amp;"));

    let places = |graph: &Problem| Picture::of_board(graph).positions(&Options::new()).unwrap();
    let apart = |[a, b]: [f32; 2], [c, d]: [f32; 2]| (a - c).hypot(b - d);
    let (mut dimacs, wazir) = (Vec::new(), problem("size(15). leaper(0,1)."));
    wazir.write_graph(GraphFormat::Dimacs, &mut dimacs).unwrap();
    let grid = Problem::parse(dimacs).unwrap();
    let points = places(&grid);
    let length = |edge: Move| apart(points[edge.from().column() as usize - 1], points[edge.to().column() as usize - 1]);
    assert!(grid.extra_moves().all(|edge| length(edge) < 3.0));
    assert!((0..225).all(|one| (0..one).all(|other| apart(points[one], points[other]) > 0.9)));

    let pinned = places(&problem(r#"graph { a [pos="0,0"] b [pos="30,0"] c [pos="0,10"] a -- b -- c -- a }"#));
    assert!(
        (apart(pinned[0], pinned[1]) - 3.0 * apart(pinned[0], pinned[2])).abs() < 1e-3 && pinned[2][1] < pinned[0][1]
    );
}
