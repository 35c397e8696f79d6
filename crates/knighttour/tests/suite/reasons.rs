//! Whatever a reason claims is true of its problem. Each claim is checked from its data and its words, by
//! code that knows the rules of the game and nothing of the solver.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use knighttour::{Leaper, Move, Options, Outcome, Problem, ProblemBuilder, Reason, Square};

use crate::{brute, problem, refute, solved};

/// The moves that a tour may make and those that it must, as a reason's opening words have it.
struct Position<'a> {
    problem: &'a Problem,
    squares: Vec<Square>,
    made: BTreeSet<Move>,
    possible: BTreeSet<Move>,
}

fn reversed(step: Move) -> Move {
    Move::new(step.to(), step.from())
}

/// Whether a square is of the second kind, by the rule that the words give.
fn is_second_kind(problem: &Problem, words: &str, square: Square) -> bool {
    let size = |before: &str| words.split_once(before).map(|(_, rest)| number_at(rest) as i32);
    let (row, column) = (square.row() - 1, square.column() - 1);
    match (size("bands of "), size("chequerboard of ")) {
        _ if words.contains("changes colour") => {
            let height = (problem.rows() / problem.layers()) as i32;
            (height - 1 - row % height + row / height + column) % 2 == 0
        }
        _ if let Some((_, root)) = words.split_once("even distance from (") => {
            let root = Square::new(number_at(root) as i32, number_at(root.split_once(',').unwrap().1) as i32);
            distances(problem, root)[&square] % 2 == 1
        }
        _ if words.contains("odd and even rows") => square.row() % 2 == 1,
        (Some(height), _) => row / height % 2 == 0,
        (_, Some(side)) => (row / side + column / side) % 2 == 1,
        _ => panic!("no rule in: {words}"),
    }
}

/// Whether a tour without given moves could join two squares.
fn are_joined(problem: &Problem, one: Square, other: Square) -> bool {
    let is_usable = |step: Move| {
        brute::is_leap(problem, step.from(), step.to()) && !problem.forbidden_moves().any(|each| each == step)
    };
    is_usable(Move::new(one, other)) || is_usable(Move::new(other, one))
}

fn distances(problem: &Problem, root: Square) -> BTreeMap<Square, u32> {
    let (mut found, mut left) = (vec![(root, 0)], brute::board(problem));
    left.retain(|&square| square != root);
    let mut place = 0;
    while let Some(&(from, distance)) = found.get(place) {
        found.extend(left.extract_if(.., |to| are_joined(problem, from, *to)).map(|to| (to, distance + 1)));
        place += 1;
    }
    found.into_iter().collect()
}

fn number_at(text: &str) -> u64 {
    text.split(|digit: char| !digit.is_ascii_digit()).next().unwrap().parse().unwrap()
}

impl<'a> Position<'a> {
    /// With the given moves made.
    fn new(problem: &'a Problem) -> Self {
        let (squares, made) = (brute::board(problem), problem.given_moves().collect::<BTreeSet<Move>>());
        let pairs = squares.iter().flat_map(|&from| squares.iter().map(move |&to| Move::new(from, to)));
        let legal = |step: &Move| brute::is_leap(problem, step.from(), step.to());
        let clashes = |step: &Move| {
            made.iter().any(|given| given != step && (given.from() == step.from() || given.to() == step.to()))
        };
        let is_wrong_end = |step: &Move| {
            problem.is_open() && (problem.start() == Some(step.to()) || problem.end() == Some(step.from()))
        };
        let allowed =
            |step: &Move| !problem.forbidden_moves().any(|other| other == *step) && !made.contains(&reversed(*step));
        let possible =
            pairs.filter(|step| legal(step) && !clashes(step) && !is_wrong_end(step) && allowed(step)).collect();
        Self { problem, squares, made, possible }
    }

    /// The squares that a move may still join to this one: in, out, or either way.
    fn near(&self, square: Square, ways: [bool; 2]) -> Vec<Square> {
        let joined = |&other: &Square| {
            (ways[0] && self.possible.contains(&Move::new(other, square)))
                || (ways[1] && self.possible.contains(&Move::new(square, other)))
        };
        self.squares.iter().copied().filter(joined).collect()
    }

    fn is_made(&self, one: Square, other: Square) -> bool {
        self.made.contains(&Move::new(one, other)) || self.made.contains(&Move::new(other, one))
    }

    /// How many more moves a square needs in those ways, if it is no end.
    fn need(&self, square: Square, ways: [bool; 2]) -> usize {
        let has =
            [self.made.iter().any(|step| step.to() == square), self.made.iter().any(|step| step.from() == square)];
        (0..2).filter(|&way| ways[way] && !has[way]).count()
    }

    /// 1 or -1 for each square, so that every move changes the sign, if that can be done.
    fn signs(&self) -> Option<BTreeMap<Square, i32>> {
        if !is_one_leaper_on_a_rectangle(self.problem) {
            let mut distances = distances(self.problem, self.squares[0]);
            if distances.len() < self.squares.len() {
                distances = self
                    .squares
                    .iter()
                    .map(|&at| (at, is_second_kind(self.problem, "changes colour", at).into()))
                    .collect();
            }
            let alternates = |(&one, near): (&Square, &u32)| {
                distances.iter().all(|(&other, far)| near != far || !are_joined(self.problem, one, other))
            };
            let sign = |(&square, &distance): (&Square, &u32)| (square, 1 - 2 * (distance as i32 % 2));
            return distances.iter().all(alternates).then(|| distances.iter().map(sign).collect());
        }
        let (short, long) = self.problem.leaper().lengths();
        // A two-colouring of the endless board, found by trying each that a piece can have.
        let rules = (0..6).flat_map(|shift| {
            [0, 1].map(move |across| move |row: i32, column: i32| ((row >> shift) + across * (column >> shift)) % 2)
        });
        let alternates = |rule: &dyn Fn(i32, i32) -> i32| {
            (0..64).all(|at| {
                [(short, long), (long, short)].iter().all(|leap| rule(at, at / 2) != rule(at + leap.0, at / 2 + leap.1))
            })
        };
        let rule = rules.into_iter().find(|rule| alternates(rule)).unwrap();
        Some(self.squares.iter().map(|&square| (square, 2 * rule(square.row() - 1, square.column() - 1) - 1)).collect())
    }

    /// The pairs of a start and an end that the stated ends and the kinds of square allow.
    fn ends(&self) -> Vec<[Square; 2]> {
        let signs = self.signs();
        let excess: i32 = signs.iter().flat_map(BTreeMap::values).sum();
        let pairs = self.squares.iter().flat_map(|&start| self.squares.iter().map(move |&end| [start, end]));
        let fits = |&[start, end]: &[Square; 2]| {
            let are_stated =
                self.problem.start().is_none_or(|own| own == start) && self.problem.end().is_none_or(|own| own == end);
            let are_free = self.need(start, [true, false]) == 1 && self.need(end, [false, true]) == 1;
            start != end
                && are_stated
                && are_free
                && signs.as_ref().is_none_or(|signs| signs[&start] + signs[&end] == 2 * excess)
        };
        if self.problem.is_open() { pairs.filter(fits).collect() } else { Vec::new() }
    }

    /// The most ends that can lie among some squares, each sparing it a move in one of `ways`.
    fn most_ends(&self, among: &[Square], ways: [bool; 2]) -> usize {
        let count = |ends: [Square; 2]| (0..2).filter(|&end| ways[end] && among.contains(&ends[end])).count();
        self.ends().into_iter().map(count).max().unwrap_or(0)
    }

    fn parts_without(&self, gates: &[Square]) -> Vec<Vec<Square>> {
        let mut left: Vec<Square> = self.squares.iter().copied().filter(|square| !gates.contains(square)).collect();
        let mut parts = Vec::new();
        while let Some(first) = left.pop() {
            let (mut part, mut place) = (vec![first], 0);
            while let Some(near) = part.get(place).map(|&square| self.near(square, [true; 2])) {
                part.extend(left.extract_if(.., |other| near.contains(other)));
                place += 1;
            }
            parts.push(part);
        }
        parts
    }

    /// Whether no possible move leaves `part` but to `gates`.
    fn is_closed_off(&self, part: &[Square], gates: &[Square]) -> bool {
        let stays = |&square: &Square| {
            self.near(square, [true; 2]).iter().all(|other| part.contains(other) || gates.contains(other))
        };
        !part.is_empty() && part.len() + gates.len() < self.squares.len() && part.iter().all(stays)
    }
}

fn figure(reason: &Reason, name: &str) -> usize {
    reason.figures().into_iter().find(|figure| figure.0 == name).unwrap().1 as usize
}

/// Checks "every move changes …, and the board has … but …", and returns the numbers.
fn check_census(problem: &Problem, words: &str) -> [usize; 2] {
    let (squares, kind) = (brute::board(problem), |square| is_second_kind(problem, words, square));
    let kinds: BTreeMap<Square, bool> = squares.iter().map(|&square| (square, kind(square))).collect();
    let kind = |square: Square| kinds[&square];
    for &one in &squares {
        assert!(squares.iter().all(|&other| kind(one) != kind(other) || !are_joined(problem, one, other)));
    }
    let counts = [false, true].map(|second| squares.iter().filter(|&&square| kind(square) == second).count());
    let said = words.split_once("the board has ").unwrap().1.split(' ').filter_map(|word| word.parse::<usize>().ok());
    assert_eq!(said.take(2).collect::<Vec<_>>(), counts);
    counts
}

fn check_facts(problem: &Problem, reason: &Reason, words: &str) {
    let (squares, moves) = (brute::board(problem), reason.moves());
    let is_on_board = |square: Square| {
        (1..=problem.rows() as i32).contains(&square.row()) && (1..=problem.columns() as i32).contains(&square.column())
    };
    assert!(moves.iter().all(|step| problem.given_moves().any(|given| given == *step)));
    let holds = match (reason.kind(), &moves[..], reason.squares()) {
        ("too-few-squares", ..) => {
            figure(reason, "squares") == squares.len() && squares.len() < if problem.is_open() { 1 } else { 4 }
        }
        ("bad-move", &[step], _) => {
            let ends = [step.from(), step.to()];
            [
                ("is not ", !brute::is_leap(problem, ends[0], ends[1])),
                (" board", !ends.into_iter().all(is_on_board)),
                ("the hole", problem.holes().any(|hole| ends.contains(&hole))),
                ("forbidden", problem.forbidden_moves().any(|other| other == step)),
                ("the start", problem.is_open() && problem.start() == Some(ends[1])),
                ("the end", problem.end() == Some(ends[0])),
            ]
            .into_iter()
            .any(|(claim, holds)| words.contains(claim) && holds)
        }
        ("clash", &[one, other], _) if words.contains("both leave") => one.from() == other.from() && one != other,
        ("clash", &[one, other], _) if words.contains("both enter") => one.to() == other.to() && one != other,
        ("clash", &[one, other], _) => one == reversed(other),
        ("bad-end", _, &[square]) if words.contains("both") => {
            [problem.start(), problem.end()] == [Some(square); 2] && squares.len() > 1
        }
        ("bad-end", _, &[square]) => {
            !squares.contains(&square)
                && is_on_board(square) == words.contains("hole")
                && [problem.start(), problem.end()].contains(&Some(square))
        }
        ("colours", _, ends) => {
            let counts = check_census(problem, words);
            assert!(reason.figures().into_iter().map(|figure| figure.1 as usize).eq(counts));
            let kinds: Vec<bool> = ends.iter().map(|&end| is_second_kind(problem, words, end)).collect();
            match ends.is_empty() {
                true => counts[0].abs_diff(counts[1]) > usize::from(problem.is_open()),
                false if counts[0] == counts[1] => kinds[0] == kinds[1],
                false => kinds.iter().all(|&second| counts[usize::from(second)] < counts[usize::from(!second)]),
            }
        }
        other => panic!("{other:?}"),
    };
    assert!(holds);
}

/// A claim about the board with nothing but the given moves made.
fn check_plain(position: &Position<'_>, reason: &Reason, words: &str) {
    let (named, others, open) = (reason.squares(), reason.neighbours(), position.problem.is_open());
    let ways = [
        !words.contains("leave it") && !words.contains(" out,"),
        !words.contains("enter it") && !words.contains(" in,"),
    ];
    let holds = match reason.kind() {
        "dead-end" => {
            let near = position.near(named[0], ways);
            let due = ways.iter().filter(|&&way| way).count();
            let is_alone = ways == [true; 2] && near.is_empty();
            near.iter().all(|square| others.contains(square))
                && (is_alone || near.len() + position.most_ends(named, ways) < due)
        }
        "shortage" => {
            let needed: usize = named.iter().map(|&square| position.need(square, ways)).sum();
            let offer = |&other: &Square| {
                let offers =
                    |&&own: &&Square| position.near(own, ways).contains(&other) && !position.is_made(own, other);
                named.iter().filter(offers).count().min(position.need(other, [ways[1], ways[0]]))
            };
            let offers: BTreeMap<Square, usize> =
                position.squares.iter().map(|other| (*other, offer(other))).filter(|offer| offer.1 > 0).collect();
            assert_eq!(number_at(words.split_once(" need").unwrap().1.trim_start_matches(['s', ' '])) as usize, needed);
            let said = words.split_once("but only ").map_or(0, |(_, rest)| number_at(rest) as usize);
            let saved = words.split_once(", or ").map_or(0, |(_, rest)| needed - number_at(rest) as usize);
            let is_short = |ends: &[Square]| {
                let room = |(&other, &offer): (&Square, &usize)| {
                    let spared = (0..ends.len()).filter(|&end| ends[end] == other && ways[1 - end]).count();
                    offer.min(position.need(other, [ways[1], ways[0]]) - spared)
                };
                offers.iter().map(room).sum::<usize>() <= said
            };
            let is_always_short = if open { position.ends().iter().all(|ends| is_short(ends)) } else { is_short(&[]) };
            offers.keys().all(|other| others.contains(other))
                && is_always_short
                && position.most_ends(named, ways) <= saved
                && said + saved < needed
        }
        "loop" => {
            reason.moves().iter().all(|step| position.made.contains(step))
                && (open || named.len() < position.squares.len())
        }
        "disconnected" => position.is_closed_off(named, &[]),
        "bottleneck" => position.is_closed_off(others, named) && position.most_ends(others, [true; 2]) == 0,
        "pockets" => {
            let mut parts: Vec<Vec<Square>> = named.iter().flat_map(|&gate| position.parts_without(&[gate])).collect();
            parts.retain(|part| part.iter().all(|square| others.contains(square)));
            parts.len() >= figure(reason, "parts")
                && figure(reason, "parts") > figure(reason, "ends")
                && position.most_ends(others, [true; 2]) <= figure(reason, "ends")
        }
        "separator" => {
            position.parts_without(named).len() >= figure(reason, "parts")
                && figure(reason, "parts") > named.len() + usize::from(open)
        }
        "bad-end" => position.ends().is_empty(),
        other => panic!("{other}"),
    };
    assert!(holds);
}

/// A claim that rests on deductions must at least be made of real squares and moves.
fn check_deduced(position: &Position<'_>, reason: &Reason) {
    let (named, others, problem) = (reason.squares(), reason.neighbours(), position.problem);
    assert!(named.iter().chain(others).all(|square| position.squares.contains(square)));
    assert!(reason.moves().iter().all(|step| are_joined(problem, step.from(), step.to())));
    match reason.kind() {
        "dead-end" => assert!(others.len() < 2 && others.iter().all(|&other| are_joined(problem, named[0], other))),
        "loop" => assert!(
            named.iter().collect::<BTreeSet<_>>().len() == named.len()
                && (2..position.squares.len() + usize::from(problem.is_open())).contains(&named.len())
        ),
        "shortage" => assert!(
            figure(reason, "available") < figure(reason, "needed") && figure(reason, "needed") <= 2 * named.len() + 2
        ),
        "search" | "bad-end" => {}
        _ => assert!(!named.is_empty()),
    }
}

/// Returns whether the reason needs no deduction.
fn check(problem: &Problem, reason: &Reason) -> bool {
    let words = reason.to_string();
    assert!(
        !words.ends_with([' ', ':'])
            && ["  ", " ,", " .", "()", "the 0 ", "the 1 "].iter().all(|gap| !words.contains(gap))
    );
    let is_deduced =
        words.contains("forced") || words.contains("we rule out") || ["search", "region"].contains(&reason.kind());
    match reason.kind() {
        "too-few-squares" | "bad-move" | "clash" | "colours" => check_facts(problem, reason, &words),
        "bad-end" if !reason.squares().is_empty() => check_facts(problem, reason, &words),
        "weights" if !problem.is_open() && problem.forbidden_moves().len() == 0 => {
            let (tour, connection) = refute::reweigh(problem, reason);
            assert!(tour < connection);
        }
        "weights" => assert!(figure(reason, "tour") < figure(reason, "connection")),
        _ if is_deduced => check_deduced(&Position::new(problem), reason),
        _ => check_plain(&Position::new(problem), reason, &words),
    }
    if words.contains("every move changes") {
        check_census(problem, &words);
    }
    for (claim, ends) in [("Both ends of the tour are ", 2), ("and its end is ", 1), ("and its start is ", 0)] {
        if let Some((_, rest)) = words.split_once(claim) {
            let is_second = rest.starts_with("dark") || rest.starts_with("odd");
            let pairs = Position::new(problem).ends();
            let named = pairs.iter().flat_map(|pair| if ends == 2 { &pair[..] } else { &pair[ends..=ends] });
            assert!(named.into_iter().all(|&end| is_second_kind(problem, &words, end) == is_second));
        }
    }
    !is_deduced
}

fn random_problem(rng: &mut Rng) -> Problem {
    let (rows, columns, mut builder) = (rng.i32(1..10), rng.i32(2..10), ProblemBuilder::new());
    let leapers = [
        (1, 2),
        (1, 2),
        (1, 2),
        (1, 2),
        (0, 1),
        (0, 1),
        (0, 1),
        (2, 3),
        (1, 4),
        (1, 3),
        (1, 1),
        (0, 2),
        (2, 2),
        (2, 4),
        (0, 3),
    ];
    let (short, long) = *rng.choice(&leapers).unwrap();
    builder.size(rows as u32, columns as u32).unwrap().leaper(Leaper::new(short, long).unwrap()).unwrap();
    let square = |rng: &mut Rng| Square::new(rng.i32(1..=rows) * i32::from(rng.u8(..50) > 0), rng.i32(1..=columns));
    for _ in 0..rng.i32(0..=rows * columns / 3) * i32::from(rng.bool()) {
        let hole = square(rng);
        if hole.row() > 0 {
            builder.hole(hole);
        }
    }
    for _ in 0..[0, 0, 0, 1, 2, 4, 8][rng.usize(..7)] {
        let (from, (down, across)) =
            (square(rng), if rng.bool() { (short, long) } else { (long, short + i32::from(rng.u8(..50) == 0)) });
        let to =
            Square::new(from.row() + down * [1, -1][rng.usize(..2)], from.column() + across * [1, -1][rng.usize(..2)]);
        let is_inside = (1..=rows).contains(&to.row()) && (1..=columns).contains(&to.column());
        match rng.u8(..20) {
            0..4 if is_inside && from.row() > 0 => builder.forbid(from, to),
            0..4 => &mut builder,
            4.. if !is_inside && rng.u8(..20) > 0 => &mut builder,
            _ => builder.given_path([from, to]),
        };
    }
    match rng.u8(..8) {
        0..3 => builder.open(),
        3 => builder.open().start(square(rng)),
        4 => builder.start(square(rng)).end(square(rng)),
        _ => &mut builder,
    };
    builder.build().unwrap()
}

#[test]
fn every_claim_is_true() {
    let (mut rng, mut checked) = (Rng::with_seed(12), BTreeMap::new());
    let rooms = "size(14). forbidden(7,1..6;7,9..14;8,1..14;1..6,7..8).";
    let rare = [
        rooms,
        "size(4,6). leaper(2,3). open.",
        "size(22). leaper(1,8).",
        "size(8). givenmove(3,3,4,5;4,5,6,6;6,6,5,4;5,4,3,3).",
    ];
    let random = std::iter::repeat_with(|| random_problem(&mut rng)).take(40_000);
    for problem in random.chain(brute::near_misses().map(|case| case.0)).chain(rare.map(problem)) {
        if let Err(reason) = solved(&problem) {
            let is_plain =
                std::panic::catch_unwind(|| check(&problem, &reason)).unwrap_or_else(|_| panic!("{problem}{reason}"));
            *checked.entry(reason.kind()).or_insert(0) += usize::from(is_plain);
        }
    }
    checked.retain(|_, count| *count > 0);
    assert_eq!(checked.len(), 13, "{checked:?}");
}

#[test]
fn every_claim_is_true_on_other_boards() {
    let (mut rng, mut checked) = (Rng::with_seed(13), BTreeMap::new());
    let shapes = std::iter::repeat_with(|| brute::random_shape(&mut rng, 30).build().unwrap()).take(6000);
    for problem in
        shapes.chain(brute::cases(13, 6000).map(|case| case.0)).filter(|each| !is_one_leaper_on_a_rectangle(each))
    {
        if let Err(reason) = solved(&problem) {
            let is_plain =
                std::panic::catch_unwind(|| check(&problem, &reason)).unwrap_or_else(|_| panic!("{problem}{reason}"));
            *checked.entry(reason.kind()).or_insert(0) += usize::from(is_plain);
        }
    }
    checked.retain(|_, count| *count > 0);
    assert!(checked.len() >= 10, "{checked:?}");
}

#[test]
fn a_theorem_is_cited_only_where_a_search_agrees() {
    for (rows, columns, open) in
        (1..5).flat_map(|rows| (1..13).flat_map(move |columns| ["", "open."].map(|open| (rows, columns, open))))
    {
        let plain = problem(&format!("size({rows},{columns}). {open}"));
        if let Outcome::NoTour(reason) = knighttour::construct(&plain).unwrap() {
            assert!(solved(&plain).is_err());
            assert!(reason.kind() == "theorem" || check(&plain, &reason));
        }
    }
}

#[test]
fn the_plainest_reason_is_given() {
    for (text, words) in [
        ("size(3). open.", "(2,2)"),
        ("size(8). leaper(1,3). start(1,1). end(1,2).", "odd and even rows"),
        ("size(5). leaper(0,2).", "2x2 blocks"),
        ("size(4,6). leaper(2,3). open.", "falls apart"),
        ("size(30,35). leaper(4,5). open.", "One end of the tour is light and the other dark"),
    ] {
        let reason = solved(&problem(text)).unwrap_err().to_string();
        assert!(reason.contains(words) && !reason.contains("forced"), "{text}: {reason}");
    }
}

#[test]
fn a_reason_names_squares_as_they_were_typed() {
    let reason = |facts: &str, given: &str, start: &str| {
        let mut builder: ProblemBuilder = problem(facts).into();
        builder.given_text(given).unwrap().start(start.parse::<knighttour::SquareName>().unwrap());
        match knighttour::solve(&builder.build().unwrap(), &Options::new()).unwrap() {
            Outcome::NoTour(reason) => reason.to_string(),
            other => panic!("{other:?}"),
        }
    };
    assert_eq!(reason("size(8).", "a1 b3 c4", "a1"), "the given move b3 to c4 is not a knight's move");
    assert_eq!(reason("size(8).", "8,1 6,2 5,3", "a1"), "the given move (6,2) to (5,3) is not a knight's move");
    assert_eq!(reason("size(8).", "8,1 6,2", "j9"), "the start j9 is off the 8x8 board");
    assert_eq!(reason("size(8).", "a1 b3", "0,0"), "the start (0,0) is off the 8x8 board; squares count from 1");
    assert!(reason("size(8).", "c7 d5 b6", "a1").ends_with("a8 c7 d5 b6"));
}

fn is_one_leaper_on_a_rectangle(problem: &Problem) -> bool {
    problem.is_flat() && problem.leapers().len() == 1 && problem.extra_moves().len() == 0
}
