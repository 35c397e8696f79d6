//! Each warning of the readers, and why it cannot hide another answer.

use knighttour::{Format, Problem, ProblemBuilder, Source, Square};

use crate::{brute, judged, problem, solved};

/// The problem, and its one warning.
fn warned(builder: &mut ProblemBuilder) -> (Problem, String) {
    let built = builder.build().unwrap();
    assert_eq!(builder.warnings().len(), 1, "{built}");
    (built, builder.warnings()[0].clone())
}

#[test]
fn no_tour_makes_a_forbidden_move_that_is_said_to_change_nothing() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (plain, tours) in brute::cases(80, 300) {
        let squares = brute::board(&plain);
        let Some((&from, &to)) = rng.choice(&squares).zip(rng.choice(&squares)) else { continue };
        let mut builder = ProblemBuilder::from(plain.clone());
        let built = builder.forbid(from, to).build().unwrap();
        // With its reverse it is a forbidden edge, of which one move may be enough.
        let is_edge = plain.forbidden_moves().any(|step| (step.to(), step.from()) == (from, to));
        assert_eq!(builder.warnings().is_empty(), brute::is_leap(&plain, from, to) || is_edge, "{plain}{from}{to}");
        if let [warning] = builder.warnings() {
            let makes_it = |tour: &Vec<Square>| tour.windows(2).any(|pair| pair == [from, to]);
            assert!(warning.contains("changes nothing") && built == plain && !tours.iter().any(makes_it));
        }
    }
}

/// A tour visits each square once, and a closed one has three or more, so none goes from a square to itself.
#[test]
fn a_loop_changes_no_problem() {
    let ring = "p edge 3 3\ne 1 2\ne 2 3\ne 3 1";
    for (plain, looped) in
        [(ring, ring.replace("3 3", "3 4") + "\ne 2 2"), ("size(6).", "size(6). extramove(1,2,1,2).".into())]
    {
        let (built, warning) = warned(ProblemBuilder::new().read(&Source::new("looped", looped)).unwrap());
        assert!(
            built == problem(plain)
                && ["from 2 to itself", "(1,2) to itself"].iter().any(|words| warning.contains(words)),
            "{warning}"
        );
    }
}

/// Lines are ignored only if they are no part of a tour. A part of one is refused: see the tests of cut lists.
#[test]
fn ignored_lines_change_no_verdict() {
    let facts = "size(5,6). open.";
    let grid = solved(&problem(facts)).unwrap().format(Format::Grid);
    let clues = |row: &str| {
        let cells = row.split_whitespace().map(|cell| if cell.ends_with(['1', '5']) { cell } else { "." });
        cells.collect::<Vec<_>>().join(" ") + "\n"
    };
    let unsolved: String = grid.lines().map(clues).collect();
    for log in ["0 0 0 0 0 0\n".repeat(5), "2 3 4 4 3 2\n3 4 6 6 4 3\n".into(), "5 6\n".into(), unsolved] {
        for tour in [grid.clone(), grid.replace("30", "31")] {
            let [alone, logged] =
                [tour.clone(), format!("{log}\n{tour}\n")].map(|text| judged(facts, text, None).unwrap());
            assert_eq!(alone.to_string(), logged.to_string(), "{log}");
            assert!(logged.warnings().concat().contains("no tour, and"), "{log}");
        }
    }
}
