use knighttour::{Format, Options, Square, Tour, list};

use crate::{brute, judged, problem, solved, squares};

const RING: &str = "size(3). forbidden(2,2).";
const RING_MOVES: &str = "move(1,1,2,3). move(2,3,3,1). move(3,1,1,2). move(1,2,3,3). move(3,3,2,1). move(2,1,1,3). move(1,3,3,2). move(3,2,1,1).";

#[test]
fn rejects_each_kind_of_broken_tour() {
    let two_cycles = "move(1,1,1,2). move(1,2,2,2). move(2,2,2,1). move(2,1,1,1). move(1,3,1,4). move(1,4,2,4). move(2,4,2,3). move(2,3,1,3).";
    let cases = [
        ("size(2,4). leaper(0,1).", two_cycles, "form 2 cycles"),
        ("size(3).", RING_MOVES, "misses 1 square: (2,2)"),
        ("size(3). forbidden(2,2;1,2).", RING_MOVES, "(1,2) is a hole"),
        ("size(3,2).", RING_MOVES, "is off the 3x2 board"),
        (&format!("{RING} givenmove(2,3,1,1)."), RING_MOVES, "givenmove(2,3,1,1) is made in reverse"),
        (&format!("{RING} givenmove(1,1,1,2)."), RING_MOVES, "is not made"),
        (&format!("{RING} forbiddenmove(3,2,1,1)."), RING_MOVES, "move(3,2,1,1) is forbidden"),
        (RING, &RING_MOVES.replace(" move(3,2,1,1).", ""), "move(3,2,1,1) is missing"),
        (RING, &format!("{RING_MOVES} move(1,1,3,2)."), "(1,1) is left 2 times"),
        (RING, "a3 c2 a1 b3 c1 a2 c3 c2", "c2 is visited twice, at step 2 and at step 8"),
        (RING, "a3 c2 a1 b3 c1 a2 b1 c3", "the move after step 6, a2 to b1, is not a knight's move"),
        (RING, "[0, 5, 6, 1, 8, 3, 7, 2, 0]", "3 to 7, is not a knight's move"),
        (RING, "1 4 7\n6 # 2\n3 8 4", "the number 4 appears 2 times"),
        (RING, "1 4 7\n6 # 2\n3 8 4", "the number 5 is missing"),
        ("size(4,3). open.", "1 4 7 10\n12 9 2 5\n3 6 11 8", "rows first"),
        ("size(3,4).", "1 4 7 10\n12 9 2 5\n3 6 11 8", "does not close"),
        ("size(3,4). open. start(2,1).", "1 4 7 10\n12 9 2 5\n3 6 11 8", "should start on (2,1)"),
        ("size(1,4). forbidden(1,2..3). open.", "move(1,1,1,4).", "not a knight's move"),
        ("size(1,5). forbidden(1,2..4). open.", "move(1,1,1,5).", "not a knight's move"),
        ("size(2,3). forbidden(1,2..3;2,1..2).", "move(1,1,2,3). move(2,3,1,1).", "at least 3 squares"),
    ];
    for (problem_text, tour, words) in cases {
        let verdict = judged(problem_text, tour, None).unwrap();
        assert!(
            verdict.tour().is_none() && verdict.to_string().replace(" on line 1", "").contains(words),
            "{tour}\n{verdict}"
        );
    }
}

#[test]
fn accepts_a_tour_from_any_square_and_says_whether_it_closes() {
    for text in ["5 8 3\n2 # 6\n7 4 1", "4 7 2\n1 # 5\n6 3 0", &format!("{RING_MOVES} {RING_MOVES}")] {
        assert_eq!(
            judged(&format!("{RING} start(3,1)."), text, None).unwrap().to_string(),
            "VALID: a closed tour of 8 squares on 3x3"
        );
    }
    assert!(judged(&format!("{RING} open."), "5 8 3\n2 # 6\n7 4 1", None).unwrap().closes());
    assert!(judged(&format!("{RING} open. start(3,1)."), RING_MOVES, None).unwrap().closes());
    assert!(!judged("", "1 4 7 10\n12 9 2 5\n3 6 11 8", None).unwrap().closes());
    assert!(judged("", "c5 e4 c3 d5 f4 d3 e5 f3 d4 f5 e3 c4", Some(Format::Algebraic)).unwrap().tour().is_some());
}

#[test]
fn agrees_with_the_definition_on_damaged_tours() {
    let mut rng = fastrand::Rng::with_seed(5);
    for (problem, tours) in brute::cases(40, 1000).filter(|case| case.0.is_open() || case.0.start().is_none()) {
        let Some(mut path) = rng.choice(tours) else { continue };
        let (from, to) = (rng.usize(..path.len()), rng.usize(..path.len()));
        path[from.min(to)..=from.max(to)].reverse();
        let tour = Tour::new(problem.rows(), problem.columns(), !problem.is_open(), path.clone()).unwrap();
        assert_eq!(
            knighttour::verify(&problem, &tour).unwrap().tour().is_some(),
            brute::is_tour(&problem, &path),
            "{problem}{path:?}"
        );
    }
}

#[test]
fn turns_and_crossings_agree_with_a_count_of_all_pairs() {
    for text in ["size(6).", "size(16,21).", "size(3,41). open.", "size(20). leaper(2,3)."] {
        let tour = solved(&problem(text)).unwrap();
        let point = |square: Square| (f64::from(square.row()), f64::from(square.column()));
        let lines: Vec<_> = tour
            .moves()
            .map(|step| (point(step.from()), point(step.to())))
            .map(|(from, to)| (from, (to.0 - from.0, to.1 - from.1)))
            .collect();
        let mut crossings = 0;
        for (place, (from, along)) in lines.iter().enumerate() {
            for (other, other_along) in &lines[..place] {
                let (gap, area) =
                    ((other.0 - from.0, other.1 - from.1), along.0 * other_along.1 - along.1 * other_along.0);
                let shares = [other_along, along].map(|line| (gap.0 * line.1 - gap.1 * line.0) / area);
                crossings += u64::from(shares.iter().all(|&share| 0.0 < share && share < 1.0));
            }
        }
        let corners = lines.len() - usize::from(!tour.is_closed());
        let turns = (0..corners).filter(|&place| lines[place].1 != lines[(place + 1) % lines.len()].1).count();
        assert_eq!((tour.turns(), tour.crossings()), (turns as u64, crossings), "{text}");
        assert_eq!(squares(&tour).len(), corners + 2 * usize::from(!tour.is_closed()));
    }
}

#[test]
fn the_symmetric_tours_of_6x6() {
    // Of the 1,245 distinct tours, 5 have quarter-turn symmetry and 17 half-turn alone.
    let symmetries: Vec<usize> =
        list(&problem("size(6)."), &Options::new()).unwrap().map(|tour| tour.unwrap().symmetries().len()).collect();
    assert_eq!(
        [0, 1, 2].map(|count| symmetries.iter().filter(|&&each| each == count).count()),
        [1223 * 8, 17 * 4, 5 * 2]
    );
}
