use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use knighttour::{
    ErrorKind, Move, Options, Outcome, Problem, ProblemBuilder, Reason, Square, explain, generate, solve,
};

use crate::{brute, has_tour, problem, solved};

#[test]
fn agrees_with_brute_force() {
    let mut answers = [0, 0];
    for (problem, tours) in brute::cases(10, 4000) {
        assert_eq!(solved(&problem).is_ok(), !tours.is_empty(), "{problem}");
        answers[usize::from(tours.is_empty())] += 1;
    }
    assert!(answers.iter().all(|&count| count > 1000), "the cases are lopsided: {answers:?}");
}

#[test]
fn answers_the_near_misses() {
    for (problem, expected) in brute::near_misses() {
        assert_eq!(solved(&problem).is_ok(), expected, "{problem}");
    }
}

fn with_moves(problem: &Problem, place: impl Fn(Square) -> Square, moves: impl IntoIterator<Item = Move>) -> Problem {
    let mut builder = ProblemBuilder::new();
    builder.size(problem.rows(), problem.columns()).unwrap();
    for hole in problem.holes() {
        builder.hole(place(hole));
    }
    for step in moves {
        builder.given_path([place(step.from()), place(step.to())]);
    }
    builder.build().unwrap()
}

#[test]
fn mirroring_or_reversing_keeps_the_answer() {
    for (problem, expected) in brute::near_misses() {
        let mirror = |square: Square| Square::new(square.row(), problem.columns() as i32 + 1 - square.column());
        let reversed = problem.given_moves().map(|step| Move::new(step.to(), step.from()));
        for twin in
            [with_moves(&problem, mirror, problem.given_moves()), with_moves(&problem, |square| square, reversed)]
        {
            assert_eq!(solved(&twin).is_ok(), expected, "{twin}");
        }
    }
}

#[test]
fn solves_planted_instances_of_every_family() {
    for (seed, (given, holes)) in
        (0..).zip([(0, 30), (2, 20), (10, 0), (10, 25), (30, 10), (50, 30), (60, 0), (75, 0), (90, 5), (100, 10)])
    {
        let problem = generate(60, 50, given.into(), holes.into(), &Options::new().seed(seed)).unwrap();
        assert!(solved(&problem).is_ok());
    }
    for text in
        ["size(3,2001). open.", "size(4,2000). open.", "size(2000,3).", "size(5,1000). start(3,500). end(3,501)."]
    {
        assert!(has_tour(text), "{text}");
    }
}

#[test]
fn each_kind_of_reason_is_put_into_words() {
    let cases = [
        ("size(8). forbidden(1,2;8,1).", "colours", "32 light squares but 30 dark"),
        ("size(8).\n\ngivenmove(1,1,2,2).", "bad-move", "givenmove(1,1,2,2) on line 3 is not a knight's move"),
        ("size(8). givenmove(1,1,0,3).", "bad-move", "leaves the 8x8 board"),
        ("size(8). givenmove(1,1,2,3). forbidden(2,3).", "bad-move", "touches the hole (2,3)"),
        ("size(8). givenmove(1,1,2,3). forbiddenmove(1,1,2,3).", "bad-move", "also a forbidden move"),
        ("size(8). givenmove(1,1,2,3). givenmove(1,1,3,2).", "clash", "both leave (1,1)"),
        ("size(8). givenmove(1,1,2,3). givenmove(2,3,1,1).", "clash", "straight back"),
        ("size(8). givenmove(3,3,4,5;4,5,6,6;6,6,5,4;5,4,3,3).", "loop", "these 4 given moves close a loop"),
        ("size(8). givenmove(2,3,4,4;4,4,3,2).", "loop", "these 4 forced moves close a loop"),
        (
            "size(8). forbidden(2,3;4,4).",
            "dead-end",
            "(1,1) is a dead end: it needs two moves, and has only the one to (3,2)",
        ),
        ("size(8). givenmove(2,3,4,4;3,2,5,3).", "dead-end", "no move can enter it"),
        ("size(4,50).", "disconnected", "falls apart"),
        ("size(5). open. start(1,2).", "colours", "unlike (1,2)"),
        ("size(6). start(1,1). end(1,1).", "bad-end", "both start and end"),
        ("size(2). forbidden(1..2,1..2). open.", "too-few-squares", "no squares"),
        ("size(8). leaper(1,3).", "dead-end", ""),
    ];
    for (text, kind, words) in cases {
        let reason = solved(&problem(text)).unwrap_err();
        assert!(
            reason.to_string().contains(words) && (words.is_empty() || reason.kind() == kind),
            "{text}: {}: {reason}",
            reason.kind()
        );
    }
}

/// Recounts a shortage on the bare board, as a reader of the message would.
fn recount(problem: &Problem, reason: &Reason) -> (u64, u64) {
    let holes: HashSet<Square> = problem.holes().collect();
    let all = (1..=problem.rows() as i32)
        .flat_map(|row| (1..=problem.columns() as i32).map(move |column| Square::new(row, column)));
    let is_move = |one: Square, other: Square| ((one.row() - other.row()) * (one.column() - other.column())).abs() == 2;
    let offered = all
        .filter(|square| !holes.contains(square))
        .map(|square| reason.squares().iter().filter(|&&own| is_move(own, square)).count().min(2));
    (2 * reason.squares().len() as u64, offered.sum::<usize>() as u64)
}

#[test]
fn a_shortage_can_be_recounted() {
    let (mut rng, mut shortages) = (fastrand::Rng::with_seed(4), 0);
    for _ in 0..3000 {
        let holes: String =
            (0..24).map(|hole| format!("forbidden({},{}).", 2 * rng.u8(1..7), 2 * rng.u8(1..7) - hole % 2)).collect();
        let problem = problem(&format!("size(12). {holes}"));
        if let Some(reason) = solved(&problem)
            .err()
            .filter(|reason| reason.kind() == "shortage" && !reason.to_string().starts_with("once"))
        {
            let (needed, available) = recount(&problem, &reason);
            assert!(available < needed);
            assert_eq!(reason.figures(), [("needed", needed), ("available", available)]);
            shortages += 1;
        }
    }
    assert!(shortages > 0);
}

/// Gaps that were stuck are moved again by the ends of the tour.
#[test]
fn a_shortage_is_found_with_any_seed() {
    let problem = problem("size(30,35). leaper(4,5). open.");
    for seed in 0..30 {
        let Outcome::NoTour(reason) = solve(&problem, &Options::new().seed(seed)).unwrap() else { panic!() };
        let [("needed", needed), ("available", available)] = reason.figures()[..] else { panic!("{reason}") };
        assert!(available < needed);
    }
}

#[test]
fn an_explanation_is_a_minimal_conflict() {
    let mut conflicts = 0;
    for (problem, _) in brute::near_misses().filter(|case| !case.1) {
        let explanation = explain(&problem, &solved(&problem).unwrap_err(), &Options::new()).unwrap();
        let moves = explanation.moves();
        assert!(explanation.is_minimal() && moves.iter().all(|step| problem.given_moves().any(|given| given == *step)));
        assert!(solved(&with_moves(&problem, |square| square, moves.to_vec())).is_err());
        for dropped in moves {
            assert!(
                solved(&with_moves(&problem, |square| square, moves.iter().copied().filter(|step| step != dropped)))
                    .is_ok()
            );
        }
        conflicts += usize::from(moves.len() > 1);
    }
    assert!(conflicts > 5);
}

#[test]
fn an_explanation_blames_the_board_or_admits_that_it_was_stopped() {
    let odd = problem("size(7). givenmove(1,1,2,3). givenmove(4,4,5,6).");
    assert_eq!(explain(&odd, &solved(&odd).unwrap_err(), &Options::new()).unwrap().moves(), []);
    let corner = problem("size(8). givenmove(2,3,4,4;3,2,5,3;7,5,8,7).");
    let stopped = explain(&corner, &solved(&corner).unwrap_err(), &Options::new().stop_when(|| true)).unwrap();
    assert_eq!((stopped.moves().len(), stopped.is_minimal()), (3, false));
}

#[test]
fn a_stop_at_any_moment_is_never_a_wrong_answer() {
    for (problem, expected) in brute::near_misses().step_by(5) {
        for allowed in 0..12 {
            let asked = Arc::new(AtomicUsize::new(0));
            let options = Options::new().stop_when(move || asked.fetch_add(1, Ordering::Relaxed) >= allowed);
            match solve(&problem, &options) {
                Ok(outcome) => assert_eq!(matches!(outcome, Outcome::Tour(_)), expected),
                Err(error) => assert_eq!(error.kind(), knighttour::ErrorKind::Stopped),
            }
        }
    }
    let stopped = solve(&problem("size(50)."), &Options::new().seed(1).time_limit(std::time::Duration::ZERO));
    assert_eq!(stopped.unwrap_err().kind(), knighttour::ErrorKind::Stopped);
}

#[test]
fn a_loop_runs_the_way_of_its_given_moves() {
    for text in ["size(8). givenmove(2,3,4,4;4,4,3,2).", "size(8). givenmove(3,2,4,4;4,4,2,3)."] {
        let moves = solved(&problem(text)).unwrap_err().moves();
        assert!(problem(text).given_moves().all(|step| moves.contains(&step)), "{moves:?}");
    }
}

#[test]
fn a_board_past_the_limit_is_refused() {
    assert_eq!(solve(&problem("size(10002)."), &Options::new().seed(1)).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn sparse_graphs_agree_with_brute_force() {
    for problem in brute::sparse_graphs(11).take(1500) {
        assert_eq!(solved(&problem).is_ok(), !brute::all_tours(&problem).is_empty(), "{problem}");
    }
}
