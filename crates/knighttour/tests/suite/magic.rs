//! Magic and semi-magic tours, against a filter over all numberings and against what is published.

use std::collections::BTreeSet;

use knighttour::*;

use crate::{brute, brute_clues, judged, problem, solved, squares};

/// Every order of a few squares that has the sums, whatever its moves.
fn arrangements(problem: &Problem) -> Vec<Vec<Square>> {
    fn extend(problem: &Problem, order: &mut Vec<Square>, placed: usize, found: &mut Vec<Vec<Square>>) {
        if placed == order.len() && brute::has_sums(problem, order) {
            found.push(order.clone());
        }
        for place in placed..order.len() {
            order.swap(placed, place);
            extend(problem, order, placed + 1, found);
            order.swap(placed, place);
        }
    }
    let mut found = Vec::new();
    extend(problem, &mut brute::board(problem), 0, &mut found);
    found
}

/// Small boards with pieces of many leaps and some other rules, each with all its numberings.
fn cases() -> impl Iterator<Item = (Problem, Vec<Vec<Square>>)> {
    let boards = [
        "size(3). semimagic.",
        "size(3). magic.",
        "size(2,4). semimagic.",
        "size(3). forbidden(2,2). semimagic.",
        "size(3). forbidden(1,2). magic.",
        "size(2,4). forbidden(1,1). semimagic.",
        "size(2,3). semimagic.",
        "size(2). semimagic.",
        "size(1). magic.",
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    boards.into_iter().flat_map(move |facts| {
        let (all, bare) = (arrangements(&problem(facts)), problem(facts));
        let case = |_| {
            let (mut builder, planted) =
                (ProblemBuilder::from(bare.clone()), rng.choice(&all).cloned().unwrap_or_else(|| brute::board(&bare)));
            for (a, b) in
                [(0, 1), (1, 1), (0, 2), (1, 2), (2, 2), (0, 3), (1, 3)].into_iter().filter(|_| rng.u8(..6) > 0)
            {
                builder.add_leaper(Leaper::new(a, b).unwrap()).unwrap();
            }
            let [one, other, third] = [(); 3].map(|()| planted[rng.usize(..planted.len())]);
            if rng.u8(..3) > 0 {
                builder.open();
            }
            match rng.u8(..12) {
                0 => builder.start(one),
                1 => builder.end(one),
                2 => builder.clue(one, rng.u32(1..5)).clue(planted[0], 1),
                3 => builder.given_path([one, other]),
                4 => builder.given_edge(one, other),
                5 => builder.through(BTreeSet::from([one, other, third])),
                6 => builder.symmetry(Symmetry::Half).unwrap(),
                7 => builder.forbid(one, other),
                8 => builder.uncrossed(),
                _ => &mut builder,
            };
            let problem = builder.build().unwrap();
            (problem.clone(), all.iter().filter(|order| brute::is_tour(&problem, order)).cloned().collect())
        };
        (0..150).map(case).collect::<Vec<_>>()
    })
}

#[test]
fn solving_listing_and_counting_agree_with_brute_force() {
    let (options, mut with_tours) = (&Options::new(), 0);
    for (problem, numberings) in cases() {
        let listed: Vec<_> = list(&problem, options).unwrap().map(|tour| squares(&tour.unwrap())).collect();
        assert_eq!(BTreeSet::from_iter(&listed), BTreeSet::from_iter(&numberings), "{problem}");
        assert_eq!(
            count(&problem, &CountOptions::new(), options).unwrap().to_u128(),
            Some(numberings.len() as u128),
            "{problem}"
        );
        assert_eq!(solved(&problem).is_ok(), !numberings.is_empty(), "{problem}");
        with_tours += usize::from(!numberings.is_empty());
    }
    assert!(with_tours > 250, "{with_tours}");
}

#[test]
fn the_lo_shu_is_one_class_of_eight_numberings() {
    let any_move = "size(3). open. leaper(0,1;0,2;1,1;1,2;2,2).";
    let total =
        |rule: &str, what| count(&problem(&format!("{any_move} {rule}")), &what, &Options::new()).unwrap().to_u128();
    let (all, classes) = (CountOptions::new(), CountOptions::new().classes(true));
    assert_eq!(
        [total("magic.", all), total("magic.", classes), total("magic.", classes.directed(true))],
        [8, 1, 1].map(Some)
    );
    // To number it backwards is a half turn, so that keeps one class of the nine, and swaps the others in pairs.
    assert_eq!([total("semimagic.", all), total("semimagic.", classes.directed(true))], [72, 9].map(Some));
    assert!(total("semimagic.", classes) < Some(9));
}

#[test]
fn the_theorems_answer_at_once() {
    for (facts, words) in [
        ("size(7). open. semimagic.", "makes its sum odd"),
        ("size(999999,1000001). open. semimagic.", "makes its sum odd"),
        ("size(10,14). semimagic.", "Jelliss"),
        ("size(5,6). semimagic.", "add up to 465, which cannot be shared equally among 6 columns"),
        ("size(8,12). magic.", "only a square"),
    ] {
        let reason = solved(&problem(facts)).unwrap_err();
        assert!(reason.kind() == "sums" && reason.to_string().contains(words), "{reason}");
    }
    assert_eq!(solved(&problem("size(4,12). open. semimagic.")).unwrap_err().kind(), "search");
    assert_eq!(solve(&problem("size(52). semimagic."), &Options::new()).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn seeds_give_different_tours_of_the_chessboard_and_of_larger_boards() {
    let tours = |facts: &str, seeds: u64| {
        let tour = |seed| squares(&solve(&problem(facts), &Options::new().seed(seed)).unwrap().tour().unwrap());
        (0..seeds).map(tour).filter(|tour| brute::is_tour(&problem(facts), tour)).collect::<BTreeSet<_>>().len()
    };
    assert!(tours("size(8). semimagic.", 6) >= 5);
    assert_eq!([tours("size(8). semimagic. symmetry(half).", 1), tours("size(8,12). semimagic.", 1)], [1; 2]);
}

#[test]
fn clues_leave_the_tours_that_a_filter_does() {
    for (facts, every, more) in [("size(8).", 6, ""), ("size(4,18). open.", 5, "start(1,1).")] {
        let planted = squares(&solved(&problem(&format!("{facts} semimagic. {more}"))).unwrap());
        let clues = || planted.iter().copied().zip(1..).step_by(every);
        let [loose, magic] =
            ["", "semimagic."].map(|rule| brute_clues::with_clues(&problem(&format!("{facts} {rule}")), clues()));
        let all = |problem| list(problem, &Options::new()).unwrap().map(|tour| squares(&tour.unwrap()));
        let filtered: BTreeSet<_> = all(&loose).filter(|tour| brute::has_sums(&magic, tour)).collect();
        assert!(filtered.contains(&planted) && filtered == all(&magic).collect(), "{magic}");
    }
}

#[test]
fn a_cycle_of_moves_is_numbered_from_where_it_has_the_sums() {
    let facts = "size(8). semimagic.";
    let tour = solved(&problem(facts)).unwrap();
    let mut moves: Vec<String> = tour
        .moves()
        .map(|step| {
            format!(
                "move({},{},{},{}).\n",
                step.from().row(),
                step.from().column(),
                step.to().row(),
                step.to().column()
            )
        })
        .collect();
    moves.sort();
    assert!(judged(facts, moves.concat(), None).unwrap().tour().unwrap().sums().is_semi_magic());
    let fault = judged("size(8). magic.", moves.concat(), None).unwrap().to_string();
    assert!(fault.contains("the tour is not magic"), "{fault}");
}
