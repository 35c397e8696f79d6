//! Clues in every job, against brute force.

use std::collections::BTreeSet;

use knighttour::{
    CountOptions, ErrorKind, Format, Method, Move, Options, Problem, Square, construct, count, explain, list, prove,
    search,
};

use crate::brute_clues::{Clued, clued_cases, with_clues};
use crate::{brute, judged, problem, solved, squares};

fn counted(problem: &Problem) -> usize {
    count(problem, &CountOptions::new(), &Options::new()).unwrap().to_u128().unwrap() as usize
}

fn sorted(mut tours: Vec<Vec<Square>>) -> Vec<Vec<Square>> {
    tours.sort();
    tours
}

#[test]
fn solving_counting_and_listing_agree_with_brute_force() {
    let mut kinds = BTreeSet::new();
    for Clued { problem, solutions, .. } in clued_cases(70, 4000) {
        let answer = solved(&problem);
        assert_eq!((answer.is_ok(), counted(&problem)), (!solutions.is_empty(), solutions.len()), "{problem}");
        let listed = list(&problem, &Options::new()).unwrap().map(|tour| squares(&tour.unwrap())).collect();
        assert_eq!(sorted(listed), sorted(solutions), "{problem}");
        if let Err(reason) = answer {
            kinds.insert(reason.kind());
            assert_eq!(
                Problem::parse(prove(&problem, &reason, &Options::new()).unwrap().files()[0].1).unwrap(),
                problem
            );
        }
    }
    for kind in ["bad-clue", "clue-clash", "no-route", "no-step", "colours", "search"] {
        assert!(kinds.contains(kind), "{kind} {kinds:?}");
    }
}

#[test]
fn every_textbook_search_finds_the_solutions() {
    let methods = [Method::Backtrack, Method::Degree, Method::Warnsdorff].into_iter().cycle();
    for (Clued { problem, solutions, .. }, method) in clued_cases(71, 1200).zip(methods) {
        let mut search = search(&problem, method, &Options::new()).unwrap();
        let found = search.by_ref().map(|tour| squares(&tour.unwrap())).collect();
        assert_eq!(search.reason().is_some(), solutions.is_empty(), "{problem}");
        assert_eq!(sorted(found), sorted(solutions), "{problem}");
    }
}

/// The sweep counts the tours of a board, and the search for steps shares them out by where they are at one step.
#[test]
fn the_counts_with_one_clue_add_up_to_the_count_without() {
    for (text, step, tours) in
        [("size(5). open.", 12, 1728), ("size(5,6).", 7, 16 * 30), ("size(4). surface(torus). start(1,1).", 9, 2688)]
    {
        let bare = problem(text);
        let each = brute::board(&bare).into_iter().map(|square| counted(&with_clues(&bare, [(square, step)])));
        assert_eq!(each.sum::<usize>(), tours, "{text}");
    }
}

#[test]
fn an_explanation_is_a_minimal_conflict() {
    let mut larger = 0;
    for Clued { problem, unclued, .. } in clued_cases(72, 2500).filter(|case| case.solutions.is_empty()) {
        let explanation = explain(&problem, &solved(&problem).unwrap_err(), &Options::new()).unwrap();
        let (clues, moves) = (explanation.clues(), explanation.moves());
        assert!(explanation.is_minimal() && clues.iter().all(|clue| problem.clues().any(|own| own == *clue)));
        if problem.given_moves().next().is_none() {
            let has_tour = |without| {
                let kept = || clues.iter().enumerate().filter(|&(place, _)| place != without);
                unclued.iter().any(|tour| kept().all(|(_, &clue)| brute::fits(tour, clue)))
            };
            assert_eq!(moves, [] as [Move; 0]);
            assert!(!has_tour(usize::MAX) && (0..clues.len()).all(has_tour), "{clues:?}\n{problem}");
            larger += usize::from(clues.len() > 1);
        }
    }
    assert!(larger > 20, "{larger}");
}

#[test]
fn a_tour_is_judged_by_its_clues() {
    let mut refused = 0;
    for Clued { problem, solutions, unclued } in clued_cases(73, 800).filter(|case| case.problem.is_open()) {
        for tour in unclued.iter().take(3).chain(solutions.first()) {
            let pairs: Vec<_> = tour.iter().map(|square| [square.row(), square.column()]).collect();
            let verdict = judged(&problem.to_string(), format!("{{\"squares\": {pairs:?}}}"), None).unwrap();
            assert_eq!(verdict.tour().is_some(), solutions.contains(tour), "{verdict}\n{problem}");
            refused += usize::from(verdict.tour().is_none());
        }
    }
    assert!(refused > 50, "{refused}");
}

#[test]
fn a_solution_verifies_in_every_notation() {
    for text in ["size(6). clue(3,3,20). clue(1,2,5).", "size(5). open. clue(3,3,13). clue(1,1,25)."] {
        let tour = solved(&problem(text)).unwrap();
        for format in
            [Format::Asp, Format::Grid, Format::Csv, Format::Algebraic, Format::Index, Format::Json, Format::Tsplib]
        {
            assert_eq!(judged(text, tour.format(format), Some(format)).unwrap().tour(), Some(&tour), "{format:?}");
        }
    }
}

#[test]
fn a_reason_names_the_numbers() {
    for (clues, kind, words) in [
        ("clue(1,1,5). clue(3,3,5).", "clue-clash", "the number 5 is repeated: it is on (1,1) and on (3,3)"),
        ("clue(1,1,5). clue(1,1,7).", "clue-clash", "(1,1) has two numbers, 5 and 7"),
        ("clue(1,1,37).", "bad-clue", "37 on (1,1) is too large: the board has 36 squares"),
        ("clue(1,1,0).", "bad-clue", "steps count from 1"),
        ("clue(1,1,3). forbidden(1,1).", "bad-clue", "3 on (1,1) is on a hole"),
        ("clue(1,1,3). clue(2,2,4).", "no-route", "from 3 on (1,1) to 4 on (2,2) is not a knight's move"),
        ("clue(1,1,3). clue(6,6,5).", "no-route", "5 on (6,6) is 2 moves after 3 on (1,1)"),
        ("clue(1,1,3). clue(1,2,13).", "no-route", "takes an odd number"),
    ] {
        let reason = solved(&problem(&format!("size(6). open. {clues}"))).unwrap_err();
        assert!(reason.kind() == kind && reason.to_string().contains(words), "{clues}: {reason}");
    }
}

#[test]
fn a_few_clues_on_a_large_board_are_met() {
    for text in [
        "size(60). open.",
        "size(60).",
        "size(40,41). surface(torus). leaper(2,3).",
        "size(31). surface(cylinder).",
        "size(30). leaper(0,1;1,1).",
        "size(5,60).",
    ] {
        let bare = problem(text);
        let tour = squares(&solved(&bare).unwrap());
        let clues =
            [7, 31, 32, 64, 95].map(|percent| tour.len() * percent / 100).map(|place| (tour[place], place as u32 + 1));
        assert!(solved(&with_clues(&bare, clues)).is_ok(), "{text}");
    }
}

#[test]
fn what_cannot_take_clues_refuses_them() {
    assert_eq!(construct(&problem("size(8). clue(1,1,5).")).unwrap_err().kind(), ErrorKind::Input);
    assert_eq!(Problem::parse("size(1001). clue(1,1,5).").unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn version_3_files_still_open() {
    let stated = problem("size(3,4). open. forbidden(2,2). clue(1,1,1). clue(3,1,3).");
    assert_eq!(problem(include_str!("../data/graph-v3.json")), stated);
}
