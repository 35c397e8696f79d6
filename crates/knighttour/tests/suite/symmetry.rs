//! Symmetric tours and classes of tours, against brute force and the published tables.

use std::collections::BTreeSet;

use knighttour::{CountOptions, ErrorKind, Method, Options, Problem, Square, Tour, list, prove, search, verify};

use crate::brute_clues::{Clued, with_some_clues};
use crate::count::{counted, undirected};
use crate::{brute, problem, solved, squares};

fn listed(problem: &Problem) -> BTreeSet<Vec<Square>> {
    list(problem, &Options::new()).unwrap().directed(true).map(|tour| squares(&tour.unwrap())).collect()
}

/// As in Knuth's fascicle 8a, where it has them.
#[test]
fn published_classes_and_symmetric_tours() {
    let table = [
        ("size(5,6).", 3, [0, 0, 0, 4]),
        ("size(6).", 1245, [78, 10, 0, 0]),
        ("size(6,7).", 267_183, [564, 0, 530, 0]),
        ("size(3,10).", 6, [4, 0, 0, 4]),
        ("size(5). open.", 112, [32, 0, 0, 0]),
    ];
    for (text, classes, symmetric) in table {
        assert_eq!(counted(&problem(text), CountOptions::new().classes(true)), classes, "{text}");
        for (name, tours) in ["half", "quarter", "top_bottom", "left_right"].into_iter().zip(symmetric) {
            let problem = problem(&format!("{text} symmetry({name})."));
            assert_eq!(counted(&problem, CountOptions::new()), tours, "{problem}");
            assert_eq!(listed(&problem).len() as u128, 2 * tours, "{problem}");
        }
    }
    for name in ["quarter", "top_bottom", "left_right"] {
        assert_eq!(counted(&problem(&format!("size(8). symmetry({name}).")), CountOptions::new()), 0);
    }
    assert_eq!(list(&problem("size(6)."), &Options::new()).unwrap().classes().unwrap().count(), 1245);
}

#[test]
fn solving_searching_and_verifying_agree_with_brute_force() {
    let mut found = 0;
    for (problem, tours) in brute::symmetric_cases(80, 1500, true) {
        match solved(&problem) {
            Ok(_) => found += 1,
            Err(reason) => {
                assert!(tours.is_empty(), "{reason}\n{problem}");
                let proof =
                    prove(&problem, &reason, &Options::new()).unwrap_or_else(|error| panic!("{error}\n{problem}"));
                assert_eq!(Problem::parse(proof.files()[0].1).unwrap(), problem);
            }
        }
        let searched =
            search(&problem, Method::Backtrack, &Options::new()).unwrap().map(|tour| squares(&tour.unwrap()));
        assert_eq!(searched.collect::<BTreeSet<_>>(), tours.iter().cloned().collect(), "{problem}");
        let facts = problem.to_string();
        let relaxed = crate::problem(&facts.lines().filter(|line| !line.starts_with("symmetry")).collect::<String>());
        for tour in listed(&relaxed).into_iter().take(20) {
            let judged = Tour::new(problem.rows(), problem.columns(), !problem.is_open(), tour.clone()).unwrap();
            assert_eq!(verify(&problem, &judged).unwrap().tour().is_some(), tours.contains(&tour), "{problem}{tour:?}");
        }
    }
    assert!(found > 400, "{found}");
}

#[test]
fn the_smallest_shapes_agree_with_brute_force() {
    let all: Vec<String> = (0..9).map(|index| format!("forbidden({},{}).", index / 3 + 1, index % 3 + 1)).collect();
    for kept in (0u32..1 << 9).filter(|kept| kept.count_ones() <= 3) {
        let holes: String = (0..9).filter(|index| kept >> index & 1 == 0).map(|index| &*all[index]).collect();
        for (name, ends) in
            ["half", "quarter", "left_right", "diagonal"].into_iter().flat_map(|name| [(name, ""), (name, "open.")])
        {
            let stated = problem(&format!("size(3). leaper(0,1;1,1;0,2). {holes} symmetry({name}). {ends}"));
            let tours = brute::all_tours(&stated);
            let count = knighttour::count(&stated, &CountOptions::new().directed(true), &Options::new()).unwrap();
            assert_eq!(
                (count.to_u128(), solved(&stated).is_ok()),
                (Some(tours.len() as u128), !tours.is_empty()),
                "{stated}"
            );
        }
    }
}

#[test]
fn clues_and_a_symmetry_combine() {
    for Clued { problem, solutions, .. } in with_some_clues(81, brute::symmetric_cases(81, 1000, true)) {
        assert_eq!(counted(&problem, CountOptions::new()), solutions.len() as u128, "{problem}");
        assert_eq!(solved(&problem).is_ok(), !solutions.is_empty(), "{problem}");
        assert_eq!(listed(&problem), solutions.into_iter().collect(), "{problem}");
    }
}

#[test]
fn large_boards_get_symmetric_tours() {
    for text in [
        "size(30,41). symmetry(half). open.",
        "size(22). symmetry(quarter). givenmove(5,5,7,6).",
        "size(14,25). symmetry(top_bottom).",
    ] {
        assert!(solved(&problem(text)).is_ok(), "{text}");
    }
}

/// Every turn and reflection of the rectangle or box.
fn maps(problem: &Problem) -> Vec<impl Fn(Square) -> Square + use<>> {
    let sides = [problem.layers(), problem.rows() / problem.layers(), problem.columns()].map(|side| side as i32);
    let orders = (0..27).map(|code| [code % 3, code / 3 % 3, code / 9]).filter(|[a, b, c]| a != b && b != c && a != c);
    let map = move |(order, flips): ([usize; 3], u8)| {
        move |square: Square| {
            let point = [(square.row() - 1) / sides[1], (square.row() - 1) % sides[1], square.column() - 1];
            let [layer, row, column] = [0, 1, 2].map(|axis| {
                if flips >> axis & 1 == 1 { sides[axis] - 1 - point[order[axis]] } else { point[order[axis]] }
            });
            Square::new(layer * sides[1] + row + 1, column + 1)
        }
    };
    let fitting = orders.filter(|order| order.map(|axis| sides[axis]) == sides);
    fitting.flat_map(|order| (0..8).map(move |flips| (order, flips))).map(map).collect()
}

/// Whether a map takes each fact to a fact, perhaps with every move turned round.
fn keeps(problem: &Problem, map: impl Fn(Square) -> Square, reverses: bool) -> bool {
    let (board, clues) = (brute::board(problem), problem.clues().collect::<Vec<_>>());
    let image = |[from, to]: [Square; 2]| if reverses { [map(to), map(from)] } else { [map(from), map(to)] };
    let is_move = |[from, to]: [Square; 2]| {
        from != to
            && brute::is_leap(problem, from, to)
            && problem.forbidden_moves().all(|step| [step.from(), step.to()] != [from, to])
    };
    let given: Vec<_> = problem.given_moves().map(|step| [step.from(), step.to()]).collect();
    let ends = if problem.is_open() || !clues.is_empty() { [problem.start(), problem.end()] } else { [None; 2] };
    // Seen through the map, the symmetry must be itself or its inverse.
    let is_kept = |symmetry| {
        let own = |square| brute::image(problem, symmetry, square);
        board.iter().any(|&square| !board.contains(&own(square)))
            || board.iter().all(|&square| map(own(square)) == own(map(square)))
            || board.iter().all(|&square| own(map(own(square))) == map(square))
    };
    board.iter().all(|&square| board.contains(&map(square)))
        && board.iter().all(|&from| board.iter().all(|&to| is_move([from, to]) == is_move(image([from, to]))))
        && given.iter().all(|&step| given.contains(&image(step)))
        && ends.map(|end| end.map(&map)) == if reverses { [ends[1], ends[0]] } else { ends }
        && clues.iter().all(|clue| !reverses && map(clue.0) == clue.0)
        && problem.symmetry().is_none_or(is_kept)
}

/// The moves of a tour, which are the same wherever a closed one begins.
fn moves(problem: &Problem, tour: &[Square], directed: bool) -> BTreeSet<[Square; 2]> {
    let following = tour.iter().skip(1).chain(tour.first().filter(|_| !problem.is_open()));
    tour.iter().zip(following).map(|(&from, &to)| if directed || from < to { [from, to] } else { [to, from] }).collect()
}

#[test]
fn classes_agree_with_brute_force() {
    let is_graph = |problem: &Problem| list(problem, &Options::new()).unwrap().classes().is_err();
    let clued = with_some_clues(83, brute::symmetric_cases(83, 400, false)).map(|case| (case.problem, case.solutions));
    let cases = brute::symmetric_cases(82, 1000, false).chain(brute::symmetric_cases(84, 500, true)).chain(clued);
    let mut merged = 0;
    for ((problem, tours), directed) in cases.filter(|case| !is_graph(&case.0)).zip([false, true].into_iter().cycle()) {
        let (directed, tours) = (directed || problem.clues().len() > 0, BTreeSet::from_iter(tours));
        let mut maps = maps(&problem);
        maps.retain(|map| keeps(&problem, map, false) || (!directed && keeps(&problem, map, true)));
        let class = |tour: &Vec<Square>| {
            maps.iter()
                .map(|map| moves(&problem, &tour.iter().map(|&square| map(square)).collect::<Vec<_>>(), directed))
                .min()
        };
        let classes: BTreeSet<_> = tours.iter().map(class).collect();
        let what = CountOptions::new().directed(directed).classes(true);
        assert_eq!(counted(&problem, what), classes.len() as u128, "{directed} {problem}");
        assert_eq!(counted(&problem, what.limit(2)), classes.len().min(2) as u128, "{directed} {problem}");
        let listed = list(&problem, &Options::new()).unwrap().directed(directed).classes().unwrap();
        let mut listed: Vec<_> = listed.map(|tour| class(&squares(&tour.unwrap()))).collect();
        listed.sort();
        assert!(listed.iter().eq(&classes), "{directed} {problem}");
        merged += usize::from(
            classes.len() < tours.iter().map(|tour| undirected(&problem, tour)).collect::<BTreeSet<_>>().len(),
        );
    }
    assert!(merged > 200, "{merged}");
}

#[test]
fn a_large_limit_on_classes_is_kept() {
    let what = CountOptions::new().classes(true);
    assert_eq!([1200, 1245, 5000].map(|limit| counted(&problem("size(6)."), what.limit(limit))), [1200, 1245, 1245]);
}

#[test]
fn what_has_no_turns_refuses_them() {
    let graph = problem("p edge 4 4\ne 1 2\ne 2 3\ne 3 4\ne 4 1\n");
    assert_eq!(
        knighttour::count(&graph, &CountOptions::new().classes(true), &Options::new()).unwrap_err().kind(),
        ErrorKind::Input
    );
    for text in [&graph.to_string(), "size(2,3,4)."] {
        assert!(
            Problem::parse(format!("{text} symmetry(half).")).unwrap_err().to_string().contains("symmetry"),
            "{text}"
        );
    }
}

#[test]
fn version_4_files_still_open() {
    let stated = problem("size(3,4). open. symmetry(left_right).");
    assert_eq!(problem(include_str!("../data/graph-v4.json")), stated);
}
