//! Three squares or vertices can form a cycle, in every job.

use knighttour::{
    Advice, CountOptions, Format, Goal, Method, Options, Problem, PuzzleOptions, SampleOptions, Square, Tour,
};

use crate::{brute, judged, problem, solved, squares};

/// Every directed graph of three vertices, and some boards of three squares; each with some more facts.
fn problems() -> Vec<Problem> {
    let arcs = ["1,1,1,2", "1,2,1,1", "1,2,1,3", "1,3,1,2", "1,3,1,1", "1,1,1,3"];
    let graph = |chosen: usize| {
        let own = (0..6).filter(|arc| chosen >> arc & 1 == 1);
        own.fold("size(1,3).".to_owned(), |facts, arc| format!("{facts} extramove({}).", arcs[arc]))
    };
    let symmetries = ["", "symmetry(half).", "symmetry(left_right).", "symmetry(top_bottom).", "symmetry(diagonal)."];
    let boards = [
        "size(1,3). leaper(0,1). surface(cylinder).",
        "size(1,3). leaper(0,1;0,2).",
        "size(2). leaper(0,1;1,1). forbidden(2,2).",
    ];
    let boards = boards.iter().flat_map(|board| symmetries.map(|symmetry| format!("{board} {symmetry}")));
    let more = ["", "givenmove(1,2,1,1).", "clue(1,1,2).", "clue(1,1,1;1,2,3).", "start(1,2)."];
    (0..64).map(graph).chain(boards).flat_map(|facts| more.map(|more| problem(&format!("{facts} {more}")))).collect()
}

/// Its tours by the definition. Without clues, each is listed from one square only.
fn tours_of(problem: &Problem) -> Vec<Vec<Square>> {
    let board = brute::board(problem);
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let first = problem.start().unwrap_or(board[0]);
    let is_tour =
        |order: &Vec<Square>| (problem.clues().len() > 0 || order[0] == first) && brute::is_tour(problem, order);
    orders.iter().map(|order| order.map(|place| board[place]).to_vec()).filter(is_tour).collect()
}

#[test]
fn every_job_agrees_with_the_definition() {
    let (options, each) = (Options::new(), CountOptions::new().directed(true));
    for problem in problems() {
        let tours = tours_of(&problem);
        let (count, is_one) = (Some(tours.len() as u128), |tour: &Tour| tours.contains(&squares(tour)));
        assert_eq!(solved(&problem).is_ok(), !tours.is_empty(), "{problem}");
        assert_eq!(knighttour::count(&problem, &each, &options).unwrap().to_u128(), count, "{problem}");
        assert_eq!(knighttour::count_moves(&problem, &each, &options).unwrap().total().to_u128(), count, "{problem}");
        let listed: Vec<Tour> =
            knighttour::list(&problem, &options).unwrap().directed(true).map(Result::unwrap).collect();
        assert!(listed.len() == tours.len() && listed.iter().all(is_one), "{problem}");
        let longest = knighttour::best(&problem, Goal::MostSquares, &options).unwrap().tour();
        assert_eq!(longest.map(|best| best.value()), tours.first().map(|_| 3), "{problem}");
        for is_approximate in [false, true] {
            let drawn = knighttour::sample(&problem, &SampleOptions::new(3).approximate(is_approximate), &options);
            let drawn: Vec<Tour> = drawn.unwrap().tour().into_iter().flatten().map(Result::unwrap).collect();
            assert!(drawn.is_empty() == tours.is_empty() && drawn.iter().all(is_one), "{problem}");
        }
        if problem.clues().len() == 0 {
            assert_eq!(
                knighttour::estimate(&problem, &each, &options).unwrap().value(),
                tours.len() as f64,
                "{problem}"
            );
        }
        if problem.clues().len() == 0 && problem.symmetry().is_none() {
            let folder = tempfile::tempdir().unwrap();
            assert_eq!(knighttour::count_in_folder(&problem, folder.path(), &each, &options).unwrap().to_u128(), count);
            let found = knighttour::search(&problem, Method::Backtrack, &options).unwrap().count();
            assert_eq!(found > 0, !tours.is_empty(), "{problem}");
        }
        for tour in &listed {
            for format in [Format::Asp, Format::Grid, Format::Algebraic, Format::Json, Format::Tsplib] {
                let verdict = judged(&problem.to_string(), tour.format(format), Some(format)).unwrap();
                assert_eq!(verdict.tour(), Some(tour), "{problem}{format}");
            }
            assert_eq!(knighttour::advise(&problem, tour.squares(), &options).unwrap(), Advice::Finished, "{problem}");
            let advice = knighttour::advise(&problem, tour.squares().take(1), &options).unwrap();
            assert!(matches!(advice, Advice::Next(_)), "{problem}");
        }
    }
}

#[test]
fn the_jobs_of_boards_take_a_triangle_too() {
    let (corner, options) = (problem("size(2). leaper(0,1;1,1). forbidden(2,2)."), Options::new());
    for (goal, value) in [(Goal::FewestTurns, 3), (Goal::MostTurns, 3), (Goal::MostCrossings, 0)] {
        let best = knighttour::best(&corner, goal, &options).unwrap().tour().unwrap();
        assert_eq!((best.value(), best.is_optimal()), (value, true));
    }
    let classes = knighttour::count(&corner, &CountOptions::new().classes(true), &options).unwrap();
    assert_eq!(classes.to_u128(), Some(1));
    let easy = PuzzleOptions::new().difficulty(knighttour::Difficulty::Easy);
    assert_eq!(knighttour::puzzle(&corner, &easy, &options).unwrap().tour().unwrap()[0].solution().squares().len(), 3);
    let rings = problem("size(1,5). leaper(0,1). surface(cylinder).");
    let counts = knighttour::count_lengths(&rings, 1, &CountOptions::new(), &options).unwrap();
    assert_eq!(counts.map(|each| each.unwrap().1.to_u128().unwrap()).collect::<Vec<_>>(), [0, 0, 1, 1, 1]);
    // Two triangles that share a vertex.
    let bow_tie = problem("p edge 5 6\ne 1 2\ne 2 3\ne 3 1\ne 3 4\ne 4 5\ne 5 3");
    let longest = knighttour::best(&bow_tie, Goal::MostSquares, &options).unwrap().tour().unwrap();
    assert_eq!((longest.value(), longest.is_optimal()), (3, true));
}
