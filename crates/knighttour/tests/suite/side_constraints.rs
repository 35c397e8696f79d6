//! Waypoints and uncrossed tours, against a filter over all tours.

use std::collections::BTreeSet;

use knighttour::*;

use crate::{brute, judged, problem, solved, squares};

/// The same for a tour and its reverse, wherever a closed one begins.
fn lines(tour: &[Square], is_open: bool) -> BTreeSet<[Square; 2]> {
    let following = tour.iter().skip(1).chain(tour.first().filter(|_| !is_open));
    tour.iter().zip(following).map(|(&one, &other)| [one.min(other), one.max(other)]).collect()
}

#[test]
fn solving_listing_and_counting_agree_with_brute_force() {
    let (options, mut kinds) = (&Options::new(), Vec::new());
    for (problem, tours) in brute::side_cases(1, 2500) {
        let listed = list(&problem, options).unwrap().directed(true).collect::<Result<Vec<_>, _>>().unwrap();
        let distinct: BTreeSet<Vec<Square>> = listed.iter().map(squares).collect();
        assert!(listed.len() == tours.len() && distinct.len() == tours.len(), "{problem}");
        assert!(distinct.iter().all(|tour| brute::is_tour(&problem, tour)), "{problem}");
        let undirected = tours.iter().map(|tour| lines(tour, problem.is_open())).collect::<BTreeSet<_>>().len();
        let due = if problem.clues().len() > 0 { tours.len() } else { undirected };
        assert_eq!(count(&problem, &CountOptions::new(), options).unwrap().to_u128(), Some(due as u128), "{problem}");
        match solved(&problem) {
            Ok(_) => kinds.push("tour"),
            Err(reason) => {
                assert!(tours.is_empty(), "{reason}\n{problem}");
                explain(&problem, &reason, options).unwrap_or_else(|error| panic!("{error}\n{problem}"));
                kinds.push(reason.kind());
            }
        }
    }
    for (kind, least) in [("tour", 500), ("search", 200), ("waypoints", 3), ("bad-end", 10)] {
        assert!(kinds.iter().filter(|&&each| each == kind).count() > least, "{kind}");
    }
}

#[test]
fn the_verifier_agrees_with_the_definitions() {
    let mut refused = 0;
    for (problem, _) in brute::side_cases(2, 600).filter(|case| case.0.clues().len() == 0 && case.0.square_count() > 2)
    {
        let mut spec = problem.spec();
        spec.constraints.retain(|key, _| !["waypoints", "uncrossed"].contains(&key.as_str()));
        let bare = ProblemBuilder::new().specify(spec).unwrap().build().unwrap();
        for tour in list(&bare, &Options::new()).unwrap().directed(true).take(10).map(Result::unwrap) {
            let is_valid = verify(&problem, &tour).unwrap().tour().is_some();
            assert_eq!(is_valid, brute::is_tour(&problem, &squares(&tour)), "{problem}");
            refused += usize::from(!is_valid);
        }
    }
    assert!(refused > 200, "{refused}");
}

#[test]
fn classes_are_those_that_keep_the_order() {
    let total =
        |facts: &str, what: CountOptions| count(&problem(facts), &what, &Options::new()).unwrap().to_u128().unwrap();
    // A tour passes the corners in one of three cyclic orders, and a quarter turn swaps two of them.
    let orders = ["1,6,2;6,6,3;6,1,4", "6,6,2;1,6,3;6,1,4", "1,6,2;6,1,3;6,6,4"]
        .map(|rest| format!("size(6). waypoint(1,1,1;{rest})."));
    let [round, one, other] = orders.each_ref().map(|facts| total(facts, CountOptions::new()));
    assert_eq!((round + one + other, one), (9862, other));
    let [round, crosswise, _] = orders.map(|facts| total(&facts, CountOptions::new().classes(true)));
    assert_eq!(round + crosswise, 1245);
}

#[test]
fn many_waypoints_on_larger_boards() {
    let mut rng = fastrand::Rng::with_seed(3);
    for (facts, number) in
        [("size(100).", 50), ("size(31). open.", 20), ("size(14).", 18), ("size(20). leaper(0,1;1,1). uncrossed.", 5)]
    {
        let mut all = brute::board(&problem(facts));
        rng.shuffle(&mut all);
        let built = ProblemBuilder::from(problem(facts)).through(all.into_iter().take(number)).build().unwrap();
        assert!(solved(&built).is_ok(), "{facts}");
    }
}

#[test]
fn waypoints_are_read_in_the_order_of_their_numbers() {
    let stated = ProblemBuilder::new()
        .read(&Source::new("facts", "size(8). waypoint(3,3,70). waypoint(2,2,0)."))
        .unwrap()
        .through([Square::new(1, 1)])
        .build();
    assert!(stated.unwrap().waypoints().eq([(2, 2), (3, 3), (1, 1)].map(|(row, column)| Square::new(row, column))));
    assert_eq!(problem("edge(a,b;b,c;c,a). waypoint(c,1;a,2).").waypoints().len(), 2);
    for (facts, words) in [
        ("size(8). waypoint(1,1,1;2,2,1).", "(1,1) and (2,2) are both waypoint 1"),
        ("size(8). waypoint(1,1,1;1,1,2).", "(1,1) is a waypoint twice"),
        ("size(8). surface(torus). uncrossed.", "and not on the 8x8 torus"),
        ("size(2,3,4). semimagic.", "which the 2x3x4 box does not have"),
    ] {
        assert!(Problem::parse(facts).unwrap_err().to_string().contains(words), "{facts}");
    }
}

#[test]
fn the_waypoints_to_blame_are_found() {
    // A cycle in the plane passes the corners in their order round the border.
    let asked = problem("size(4). leaper(0,1). waypoint(1,1,1;2,2,2;4,4,3;1,4,4;4,1,5). givenedge(3,2,3,3).");
    let blamed = explain(&asked, &solved(&asked).unwrap_err(), &Options::new()).unwrap();
    let has_tour = |facts: &[&str]| crate::has_tour(&format!("size(4). leaper(0,1). {}", facts.concat()));
    let facts = blamed.facts();
    let facts: Vec<&str> = facts.lines().collect();
    assert!(blamed.is_minimal() && blamed.waypoints().len() >= 3 && !has_tour(&facts));
    assert!((0..facts.len()).all(|place| has_tour(&[&facts[..place], &facts[place + 1..]].concat())));
}

#[test]
fn faults_name_the_waypoints_and_the_moves() {
    for (rules, words) in [
        ("waypoint(3,1,1;1,1,2).", "the waypoint (1,1) comes before (3,1), but should come after it"),
        ("uncrossed.", "the move (1,1) to (2,3) crosses the move (3,1) to (1,2)"),
    ] {
        let verdict =
            judged(&format!("size(3,4). open. {rules}"), "1 4 7 10\n12 9 2 5\n3 6 11 8", None).unwrap().to_string();
        assert!(verdict.contains(words), "{verdict}");
    }
}
