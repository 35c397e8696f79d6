//! Angles, several goals in order, and the longest and shortest tours under side constraints.

use std::cmp::Ordering;

use knighttour::*;

use crate::{brute, problem, squares};

const SHAPES: [&str; 7] = ["turns", "crossings", "acute", "obtuse", "angle-90", "angle-180", "angle-53"];

fn measure(problem: &Problem, name: &str, tour: &[Square]) -> u64 {
    match name {
        "squares" => tour.len() as u64,
        "turns" | "crossings" => brute::turns_and_crossings(tour, problem.is_open())[usize::from(name == "crossings")],
        "acute" => brute::angles(tour, problem.is_open(), |degrees| degrees < 89.999),
        "obtuse" => brute::angles(tour, problem.is_open(), |degrees| degrees > 90.001),
        angle => brute::angles(tour, problem.is_open(), |degrees| format!("angle-{degrees:.0}") == angle),
    }
}

/// Holds the best tour to those among which it must be chosen. Whether there was a choice.
fn check(problem: &Problem, goals: &[String], tours: &[Vec<Square>]) -> bool {
    let parsed: Vec<Goal> = goals.iter().map(|goal| goal.parse().unwrap()).collect();
    let costs = |tour: &Vec<Square>| -> Vec<i64> {
        let cost = |(way, name)| measure(problem, name, tour) as i64 * if way == "most" { -1 } else { 1 };
        goals.iter().map(|goal| cost(goal.split_once(' ').unwrap())).collect()
    };
    let found = match best(problem, parsed, &Options::new()) {
        Err(error) if error.to_string().contains("no two moves of this piece meet") => return false,
        found => found.unwrap_or_else(|error| panic!("{error}\n{goals:?}\n{problem}")).tour(),
    };
    let least = tours.iter().map(costs).min();
    assert_eq!(found.as_ref().map(|best| costs(&squares(best.tour()))), least, "{goals:?}\n{problem}");
    for best in found.iter() {
        assert!(best.is_optimal() && brute::obeys(problem, &squares(best.tour())), "{goals:?}\n{problem}");
        assert!(
            best.measures().iter().map(|each| each.value()).eq(least.iter().flatten().map(|cost| cost.unsigned_abs()))
        );
    }
    tours.iter().map(costs).max() != least
}

fn random_goals(rng: &mut fastrand::Rng, count: usize) -> Vec<String> {
    let mut names = SHAPES;
    rng.shuffle(&mut names);
    names[..count].iter().map(|name| format!("{} {name}", if rng.bool() { "most" } else { "fewest" })).collect()
}

#[test]
fn shapes_in_any_order_agree_with_brute_force() {
    let (mut rng, mut choices) = (fastrand::Rng::with_seed(1), 0);
    let cases = brute::cases(7, 600).chain(brute::symmetric_cases(7, 200, false)).chain(brute::side_cases(7, 400));
    for (problem, tours) in cases.filter(|case| case.0.is_flat()) {
        let count = rng.usize(1..4);
        choices += usize::from(check(&problem, &random_goals(&mut rng, count), &tours));
    }
    assert!(choices > 100, "{choices}");
}

#[test]
fn the_longest_and_the_shortest_with_side_constraints_and_ties_agree_with_brute_force() {
    let (mut rng, mut choices) = (fastrand::Rng::with_seed(2), 0);
    let uncrossed = |problem: Problem| ProblemBuilder::from(problem.clone()).uncrossed().build().unwrap_or(problem);
    let plain = brute::short_cases(8, 500)
        .enumerate()
        .map(|(place, case)| if place % 3 > 0 { uncrossed(case.0) } else { case.0 });
    for problem in
        plain.chain(brute::side_cases(8, 700).map(|case| case.0)).filter(|problem| problem.square_count() <= 16)
    {
        for (first, order) in [("most squares", Ordering::Greater), ("fewest squares", Ordering::Less)] {
            let count = if problem.is_flat() { rng.usize(..3) } else { 0 };
            let goals = [vec![first.into()], random_goals(&mut rng, count)].concat();
            choices += usize::from(check(&problem, &goals, &brute::extremes(&problem, order, count > 0)));
        }
    }
    assert!(choices > 50, "{choices}");
}

fn values(facts: &str, goals: &[&str]) -> (Vec<u64>, bool) {
    let goals: Vec<Goal> = goals.iter().map(|goal| goal.parse().unwrap()).collect();
    let found = best(&problem(facts), goals, &Options::new()).unwrap().tour().unwrap();
    assert!(brute::obeys(&problem(facts), &squares(found.tour())), "{facts}");
    (found.measures().iter().map(|each| each.value()).collect(), found.is_optimal())
}

/// OEIS A003192 and A157416 count moves.
#[test]
fn the_longest_uncrossed_tours_are_as_published() {
    for (side, moves) in (3..).zip([2, 5, 10, 17, 24]) {
        assert_eq!(values(&format!("size({side}). open. uncrossed."), &["most squares"]), (vec![moves + 1], true));
    }
    for (side, moves) in (4..).zip([4, 8, 12, 24, 32]) {
        assert_eq!(values(&format!("size({side}). uncrossed."), &["most squares"]), (vec![moves], true));
    }
}

#[test]
fn some_of_knuth_s_extremes_are_reached() {
    assert_eq!(values("size(8).", &["fewest obtuse"]), (vec![4], true));
    assert_eq!(values("size(8).", &["fewest angle-127"]), (vec![0], true));
    assert_eq!(values("size(8).", &["most angle-90"]).0, [39]);
}

#[test]
fn the_shortest_path_across_a_large_board() {
    // In two straight lines, (99,66) is 44 leaps of (2,1) and 11 of (1,2).
    assert_eq!(values("size(100). start(1,1). end(100,67).", &["fewest squares", "fewest turns"]), (vec![56, 1], true));
    // Each side takes 24 leaps, as each goes two squares along it at most.
    assert_eq!(values("size(61). waypoint(7,7,1;7,55,2;55,55,3;55,7,4).", &["fewest squares"]), (vec![96], true));
}

#[test]
fn a_path_that_leaves_squares_out_verifies_in_every_notation_if_that_is_allowed() {
    for (facts, goal) in
        [("size(8). start(8,1). end(1,8).", Goal::FewestSquares), ("size(6). uncrossed.", Goal::MostSquares)]
    {
        let found = best(&problem(facts), goal, &Options::new()).unwrap().tour().unwrap();
        for format in [Format::Asp, Format::Grid, Format::Csv, Format::Algebraic, Format::Index, Format::Json] {
            let mut text = Vec::new();
            found.tour().write(format, &mut text).unwrap();
            let (source, mut builder) = (Source::new("tour", text), ProblemBuilder::from(problem(facts)));
            assert!(verify_text(builder.clone(), &source, None).unwrap().is_partial(), "{format}");
            builder.partial();
            assert_eq!(verify_text(builder, &source, None).unwrap().tour(), Some(found.tour()), "{format}");
        }
    }
}

#[test]
fn goals_that_make_no_sense_are_refused() {
    let refusal = |goals: &[Goal]| best(&problem("size(6)."), goals, &Options::new()).unwrap_err().to_string();
    assert!(refusal(&[Goal::FewestTurns, Goal::MostTurns]).contains("two goals are about turns"));
    assert!(refusal(&[Goal::MostAngles(Angle::Degrees(60))]).contains("37, 53, 90, 127, 143, 180"));
    assert!(refusal(&[]).contains("needs a goal") && Goal::most("angle-181").is_err());
}
