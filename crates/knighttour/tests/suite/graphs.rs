//! Graphs as input, and TSPLIB tours.

use knighttour::{ErrorKind, Format, GraphFormat, Options, Problem, ProblemBuilder, Surface};

use crate::{brute, facts_only, judged, problem, solved, utf16};

const DIMACS: &str = "c a wheel without one spoke\np edge 5 7\ne 1 2\ne 2 3\ne 3 4\ne 4 1\ne 5 1\ne 5 2\ne 5 3\n";
const HCP: &str = "NAME : wheel\nTYPE : HCP\nDIMENSION : 5\nEDGE_DATA_FORMAT : EDGE_LIST\nEDGE_DATA_SECTION\n1 2\n2 3\n3 4\n4 1\n5 1\n5 2\n5 3\n-1\nEOF\n";

fn graph(vertices: u32, edges: impl IntoIterator<Item = (u32, u32)>) -> Problem {
    let lines: Vec<String> = edges.into_iter().map(|(one, other)| format!("e {} {}\n", one + 1, other + 1)).collect();
    problem(&format!("p {vertices} {}\n{}", lines.len(), lines.concat()))
}

fn count(problem: &Problem) -> u128 {
    knighttour::count(problem, &Default::default(), &Options::new()).unwrap().to_u128().unwrap()
}

#[test]
fn graphs_as_people_save_them() {
    let clean = problem("node(1..5). edge(1..3,5). edge((1;3),(2;4)).");
    let neighbours = "dimension: 5\nedge_data_format: adj_list\nedge_data_section\n1 2 4 5 -1\n2 3\n 5 -1 3 4 5 -1\n-1";
    let mut texts = vec![
        neighbours.into(),
        DIMACS.replace("p edge", "p"),
        format!("c-----\nCOMMENT\n{}", DIMACS.replace("e 3 4", "c=====\ne 3 4")),
        DIMACS.replace("p edge", "p col").replace("\ne ", "\n"),
        DIMACS.replace("e 3 4", "c (a remark).\ne 3 4"),
        DIMACS.replace("5 7", "5 8") + "e 2 1",
        DIMACS.to_owned() + "e 2 1\ne 1 2",
        HCP.replace("-1\n", ""),
        HCP.replace("EOF\n", "").replace(" : ", ": "),
    ];
    for text in [DIMACS, HCP] {
        texts.extend([",", ";", "\t", "  "].map(|separator| text.replace(' ', separator)));
        texts.extend(["\r\n", "\r", "\n\n", " \n  "].map(|ending| text.replace('\n', ending)));
        texts.extend([text.into(), text.to_uppercase(), text.to_lowercase(), format!("My graph (2)\n{text}")]);
        assert_eq!(Problem::parse(utf16(text, u16::to_le_bytes)).unwrap(), clean);
    }
    for text in texts {
        assert_eq!(problem(&text), clean, "{text}");
    }
    assert_eq!(count(&clean), 2);
}

#[test]
fn a_faulty_graph_is_refused_at_its_fault() {
    for (text, line, words) in [
        (DIMACS.replace("e 3 4", "e 3 6"), 5, "no vertex 6"),
        (DIMACS.replace("e 3 4", "e 0 4"), 5, "no vertex 0"),
        (DIMACS.replace("e 3 4", "e 3 4 9 9"), 5, "not an edge"),
        (DIMACS.replace("e 3 4", "a 3 4"), 5, "not an edge"),
        (DIMACS.replace("e 3 4", "e 3 four"), 5, "`four` is not a vertex"),
        (DIMACS.replace("e 3 4\n", ""), 2, "says 7 edges, but the file has 6"),
        (DIMACS.replace("5 7", "5 6"), 2, "says 6 edges, but the file has 7"),
        (DIMACS.replace("p edge 5 7\n", ""), 2, "before any `p`"),
        (DIMACS.replace("edge 5", "cnf 5"), 2, "not a graph"),
        (DIMACS.replace("5 7", "5"), 2, "two numbers"),
        (DIMACS.replace("5 7", "0 7"), 2, "no vertices"),
        (DIMACS.repeat(2), 11, "second `p`"),
        (HCP.replace("3 4", "3 -4"), 8, "no vertex -4"),
        (HCP.replace("3 4", "3"), 8, "unfinished"),
        (HCP.replace("-1\nEOF\n", ""), 12, "cut short"),
        (HCP.replace("EOF", "2 4"), 14, "after the end"),
        (HCP.replace("EOF", "FIXED_EDGES :\n1 6\n-1"), 15, "no vertex 6"),
        (HCP.replace("HCP", "TSP"), 2, "TYPE : HCP"),
        (HCP.replace("HCP", "TOUR"), 2, "not a problem"),
        (HCP.replace("DIMENSION : 5\n", ""), 4, "no DIMENSION"),
    ] {
        let error = Problem::parse(&*text).unwrap_err();
        assert!(error.to_string().contains(words) && error.position().unwrap().0 == line, "{text}\n{error}");
    }
    for text in ["p edge 10000001 1", "p edge 5 99999999999999999999999"] {
        assert_eq!(Problem::parse(text).unwrap_err().kind(), ErrorKind::Limit);
    }
    let mut builder = ProblemBuilder::from(problem(DIMACS));
    assert!(builder.surface(Surface::Torus).unwrap().build().unwrap_err().to_string().contains("only moves"));
}

#[test]
fn facts_and_masks_are_not_taken_for_graphs() {
    for text in [
        "%*\np edge 3 1\n*% size(3,4).",
        "name :- type.\ndimension :- name.\nsize(3,4).",
        "NAME: a board\n....\n....\n....",
    ] {
        assert_eq!(facts_only(text).unwrap(), problem("size(3,4)."), "{text}");
    }
}

#[test]
fn a_board_and_its_written_graph_have_the_same_tours() {
    let is_whole = |problem: &Problem| !problem.graph_omits(GraphFormat::Hcp) && !brute::board(problem).is_empty();
    for (board, tours) in brute::cases(70, 1500).filter(|case| is_whole(&case.0)) {
        for format in [GraphFormat::Dimacs, GraphFormat::Hcp] {
            let mut text = Vec::new();
            board.write_graph(format, &mut text).unwrap();
            let graph = Problem::parse(text).unwrap();
            assert_eq!(2 * count(&graph), tours.len() as u128, "{board}");
            if let Ok(tour) = solved(&graph) {
                assert!(
                    judged(&board.to_string(), tour.format(Format::Tsplib), None).unwrap().tour().is_some(),
                    "{board}"
                );
            }
        }
    }
}

/// Bondy (1972): GP(n,2) is Hamiltonian unless n is 5 modulo 6. Thomason (1982): with n = 3 modulo 6 it has three cycles.
#[test]
fn generalised_petersen_graphs() {
    for n in 5..42 {
        let petersen =
            graph(2 * n, (0..n).flat_map(|at| [(at, (at + 1) % n), (at, n + at), (n + at, n + (at + 2) % n)]));
        assert_eq!(solved(&petersen).is_ok(), n % 6 != 5, "{n}");
        assert!(n % 6 != 3 || count(&petersen) == 3);
    }
}

#[test]
fn dense_graphs_and_large_sparse_ones() {
    let complete = |n: u32| graph(n, (0..n).flat_map(|one| (0..one).map(move |other| (one, other))));
    assert_eq!(count(&complete(10)), (3..10).product());
    assert!(solved(&complete(101)).is_ok());
    let lopsided = graph(81, (0..40).flat_map(|one| (40..81).map(move |other| (one, other))).chain([(0, 1)]));
    assert!(solved(&lopsided).is_err());
    // A ring and a random matching, under random names.
    let (mut rng, n) = (fastrand::Rng::with_seed(3), 600);
    let [ring, pairs] = [(); 2].map(|()| {
        let mut names: Vec<u32> = (0..n).collect();
        rng.shuffle(&mut names);
        names
    });
    let around = (0..n as usize).map(|at| (ring[at], ring[(at + 1) % n as usize]));
    assert!(solved(&graph(n, around.chain(pairs.chunks(2).map(|pair| (pair[0], pair[1]))))).is_ok());
}

#[test]
fn tsplib_tours_leave_holes_unnumbered() {
    let ring = "size(3). forbidden(2,2).";
    let tour = judged(ring, "1 4 7\n6 # 2\n3 8 5", None).unwrap().tour().unwrap().clone();
    let written = tour.format(Format::Tsplib);
    assert!(written.ends_with("TYPE : TOUR\nDIMENSION : 8\nTOUR_SECTION\n1\n5\n6\n2\n8\n4\n3\n7\n-1\nEOF"));
    for (text, from) in [
        ("1 5 6 2 8 4 3 7", Some(Format::Tsplib)),
        ("0, 4, 5, 1, 7, 3, 2, 6, 0", Some(Format::Tsplib)),
        ("NAME: x.8.tour\nCOMMENT: Length = 8\ntour_section\n1 5 6 2\n8 4 3 7 -1\n-1", None),
    ] {
        assert_eq!(judged(ring, text, from).unwrap().tour(), Some(&tour), "{text}");
    }
    let verdict = judged(ring, written.replace("\n7\n", "\n9\n"), None).unwrap().to_string();
    assert!(verdict.contains("step 8, 9, is off") && verdict.contains("misses 1 square: 7"), "{verdict}");
    assert!(
        judged(ring, written.replace("\n7\n", "\nseven\n"), None)
            .unwrap_err()
            .to_string()
            .contains("`seven` is not a vertex")
    );
    assert!(judged("", written, None).unwrap_err().to_string().contains("needs its graph"));
}

#[test]
fn a_stated_length_must_be_that_of_the_tour() {
    let (ring, order) = ("size(3). forbidden(2,2).", [0, 4, 5, 1, 7, 3, 2, 6, 0]);
    let tour = judged(ring, "1 4 7\n6 # 2\n3 8 5", None).unwrap().tour().unwrap().clone();
    let edges: String = order.windows(2).map(|pair| format!("{} {} 1\n", pair[0], pair[1])).collect();
    let (linkern, tsplib) = (format!("8 8\n{edges}"), tour.format(Format::Tsplib));
    assert_eq!(judged(ring, &*linkern, None).unwrap().tour(), Some(&tour));
    assert!(judged("", &*linkern, None).unwrap_err().to_string().contains("needs its graph"));
    for (text, words) in
        [(linkern.replace("8 8", "9 9"), "says 9 edges"), (tsplib.replace(": 8", ": 9"), "DIMENSION is 9")]
    {
        assert!(judged(ring, text, None).unwrap_err().to_string().contains(words));
    }
    for (text, words) in
        [(linkern.replace("6 0 1\n", ""), "says 8 edges"), (tsplib.replace("\n7\n", "\n"), "DIMENSION is 8")]
    {
        let verdict = judged(ring, text, None).unwrap();
        assert!(verdict.tour().is_none() && verdict.warnings()[0].contains(words));
    }
}
