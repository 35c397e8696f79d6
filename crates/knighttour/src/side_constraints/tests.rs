//! Each engine alone, since on a small board whichever comes first would answer for all.

use knighttour::brute;

use super::*;
use crate::model::Square;

/// Those that get as far as the engines.
fn cases() -> impl Iterator<Item = (Problem, bool)> {
    let has_plain_tour = |problem: &Problem| {
        search(&problem.without_side_constraints(), 0, &Control::default()).unwrap().tour().is_some()
    };
    let cases = brute::side_cases(3, 1500).filter(move |case| case.0.clues.is_empty() && has_plain_tour(&case.0));
    cases.map(|(problem, tours)| (problem, !tours.is_empty()))
}

fn is_tour(problem: &Problem, tour: &crate::model::Tour) -> bool {
    brute::is_tour(problem, &tour.squares().collect::<Vec<Square>>())
}

#[test]
fn the_complete_search_agrees_with_brute_force() {
    for (problem, has_tour) in cases() {
        let control = &Control::default();
        match Solver::new(&problem, None, control).unwrap().solve(&problem, u64::MAX, control).unwrap() {
            Satisfiability::Possible(tour) => assert!(is_tour(&problem, &tour), "{problem}"),
            verdict => assert!(matches!(verdict, Satisfiability::Impossible) && !has_tour, "{problem}"),
        }
    }
}

#[test]
fn the_restrictions_often_find_a_tour() {
    let (control, mut random, mut found) = (&Control::default(), Random::new(0), [0; 3]);
    for (problem, _) in cases().filter(|case| case.1 && case.0.has_ordered_waypoints()) {
        let mut router = Router::new(&Arcs::new(&problem, control).unwrap());
        let solved = (0..5).find_map(|_| restriction::solved(&problem, &mut router, &mut random, control).unwrap());
        let grown = restriction::grown(&problem, &mut random, control).unwrap();
        assert!(grown.iter().all(|tour| is_tour(&problem, tour)), "{problem}");
        let outcomes = [true, solved.is_some_and(|tour| is_tour(&problem, &tour)), grown.is_some()];
        found.iter_mut().zip(outcomes).for_each(|(count, has_found)| *count += u32::from(has_found));
    }
    assert!(found[0] > 100 && 3 * found[1].min(found[2]) > found[0], "{found:?}");
}
