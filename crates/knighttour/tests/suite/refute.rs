//! Refutations by counting and by cuts, each checked from its data as a reader of the message would.

use std::collections::{HashMap, HashSet};

use knighttour::{
    CountOptions, Format, Move, Options, Outcome, Picture, PictureFormat, Problem, Reason, Square, Style, count,
    explain,
};

use crate::{brute, problem, solved};

fn refuted(problem: &Problem, kind: &str) -> Reason {
    let reason = solved(problem).unwrap_err();
    assert_eq!(reason.kind(), kind, "{reason}");
    reason
}

fn figure(reason: &Reason, name: &str) -> u64 {
    reason.figures().into_iter().find(|figure| figure.0 == name).unwrap().1
}

/// The parts of the board without some squares.
fn parts(problem: &Problem, without: &[Square]) -> Vec<Vec<Square>> {
    let mut left: Vec<Square> = brute::board(problem).into_iter().filter(|square| !without.contains(square)).collect();
    let mut parts = Vec::new();
    while let Some(first) = left.pop() {
        let (mut part, mut place) = (vec![first], 0);
        while let Some(&from) = part.get(place) {
            part.extend(left.extract_if(.., |to| brute::is_leap(problem, from, *to)));
            place += 1;
        }
        parts.push(part);
    }
    parts
}

/// The most that a tour weighs and the least that its moves could, by Prim's algorithm.
pub fn reweigh(problem: &Problem, reason: &Reason) -> (u64, u64) {
    let weights: HashMap<Square, [u32; 2]> =
        reason.squares().iter().copied().zip(reason.weights().iter().copied()).collect();
    let weight = |square: Square, way: usize| weights.get(&square).map_or(0, |both| u64::from(both[way]));
    let (squares, given) = (brute::board(problem), problem.given_moves().collect::<HashSet<Move>>());
    let (left, entered): (HashSet<Square>, HashSet<Square>) = given.iter().map(|step| (step.from(), step.to())).unzip();
    // Given moves sort first.
    let rank = |from: Square, to: Square| {
        let is_given = given.contains(&Move::new(from, to));
        let is_free = !left.contains(&from) && !entered.contains(&to) && brute::is_leap(problem, from, to);
        (is_given || is_free).then(|| (!is_given, weight(from, 0) + weight(to, 1)))
    };
    let mut outside: Vec<(Option<(bool, u64)>, Square)> = squares[1..].iter().map(|&square| (None, square)).collect();
    let (mut newest, mut chosen) = (squares[0], Vec::new());
    while !outside.is_empty() {
        for (best, square) in &mut outside {
            *best = [*best, rank(newest, *square), rank(*square, newest)].into_iter().flatten().min();
        }
        outside.sort_by_key(|entry| std::cmp::Reverse((entry.0.is_none(), entry.0)));
        let (step, square) = outside.pop().unwrap();
        chosen.push(step.unwrap());
        newest = square;
    }
    let (tree, total) =
        (chosen.iter().map(|step| step.1).sum::<u64>(), squares.iter().map(|&at| weight(at, 0) + weight(at, 1)));
    if !problem.is_open() {
        return (total.sum(), tree + chosen.iter().max().unwrap().1);
    }
    let colour = |square: Square| (square.row() + square.column()) % 2;
    let starts = squares.iter().filter(|square| !entered.contains(square));
    let pairs =
        starts.flat_map(|&start| squares.iter().filter(|end| !left.contains(end)).map(move |&end| (start, end)));
    assert!(squares.len().is_multiple_of(2));
    let ends = pairs
        .filter(|&(start, end)| colour(start) != colour(end))
        .map(|(start, end)| weight(start, 1) + weight(end, 0));
    (total.sum::<u64>() - ends.min().unwrap(), tree)
}

fn data(name: &str) -> Problem {
    Problem::parse(std::fs::read(format!("{}/tests/data/counting/{name}.lp", env!("CARGO_MANIFEST_DIR"))).unwrap())
        .unwrap()
}

/// CP-SAT agrees that none of these has a tour.
#[test]
fn weights_can_be_reweighed() {
    let leapers = ["size(12). leaper(1,6). open.", "size(22). leaper(1,8).", "size(16). leaper(2,5). open."];
    for problem in leapers.map(problem).into_iter().chain(["given", "rooms-open", "rooms-closed"].map(data)) {
        let reason = refuted(&problem, "weights");
        let (tour, connection) = reweigh(&problem, &reason);
        assert!(tour < connection);
        assert_eq!(reason.figures(), [("tour", tour), ("connection", connection)]);
        assert!(reason.weights().iter().flatten().all(|&weight| weight < 10), "{reason}");
        assert!(reason.to_string().ends_with(&format!("weigh {connection}")), "{reason}");
    }
}

#[test]
fn weights_are_data_and_a_picture() {
    let problem = data("given");
    let reason = refuted(&problem, "weights");
    let mut json = Vec::new();
    <Outcome>::NoTour(reason.clone()).write(Format::Json, &mut json).unwrap();
    let json: serde_json::Value = serde_json::from_slice(&json).unwrap();
    assert_eq!(json["reason"]["weights"], serde_json::json!(reason.weights()));
    let mut text = Vec::new();
    let style = Style::new().layer("given", false).unwrap().layer("coordinates", false).unwrap();
    Picture::of_reason(&problem, &reason).write(&style, PictureFormat::Text, &mut text).unwrap();
    let text = String::from_utf8(text).unwrap();
    for (square, label) in brute::board(&problem).into_iter().zip(text.split_whitespace()) {
        let (leaving, entering) = label.split_once('/').unwrap_or((label, label));
        let weights =
            reason.squares().iter().position(|&each| each == square).map_or([0; 2], |at| reason.weights()[at]);
        assert_eq!([leaving, entering].map(|number| number.parse::<u32>().unwrap()), weights);
    }
    assert!(text.contains('/'));
}

#[test]
fn explaining_and_counting_use_the_weights_too() {
    let problem = data("given");
    let explanation = explain(&problem, &refuted(&problem, "weights"), &Options::new()).unwrap();
    let has_tour_without = |dropped: Option<&Move>| {
        let mut builder = knighttour::ProblemBuilder::new();
        for step in explanation.moves().iter().filter(|&step| Some(step) != dropped) {
            builder.given_path([step.from(), step.to()]);
        }
        solved(&builder.size(problem.rows(), problem.columns()).unwrap().open().build().unwrap()).is_ok()
    };
    assert!(!has_tour_without(None) && explanation.moves().iter().all(|step| has_tour_without(Some(step))));
    let none = count(&crate::problem("size(26). leaper(1,8)."), &CountOptions::new(), &Options::new()).unwrap();
    assert_eq!(none.to_u128(), Some(0));
}

#[test]
fn a_few_squares_separate_too_many_parts() {
    // Two gates in the middle, between three rooms or four.
    let three = "size(14). forbidden(7,1..6;7,9..14;8,1..14;1..6,7..8).";
    for problem in [problem(three), problem(&format!("{three} forbidden(9..14,7..8). open."))] {
        let reason = refuted(&problem, "separator");
        let parts = parts(&problem, reason.squares());
        assert_eq!(parts.len() as u64, figure(&reason, "parts"));
        assert!(parts.len() > reason.squares().len() + usize::from(problem.is_open()));
        assert_eq!(parts.iter().filter(|part| !reason.neighbours().contains(&part[0])).count(), 1);
    }
}

#[test]
fn an_open_tour_cannot_end_in_three_pockets() {
    // A hall below three rooms, each behind one gate.
    let problem =
        problem("size(14,22). open. forbidden(1..6,7..8;1..6,15..16;8,1..22;7,1..2;7,4..11;7,13..18;7,20..22).");
    let reason = refuted(&problem, "pockets");
    let mut hanging: Vec<Square> = reason
        .squares()
        .iter()
        .flat_map(|&gate| parts(&problem, &[gate]).into_iter().min_by_key(Vec::len).unwrap())
        .collect();
    hanging.sort();
    assert_eq!((reason.squares().len(), &hanging[..]), (3, reason.neighbours()));
}

#[test]
fn a_board_in_parts_is_named_as_such() {
    for text in
        ["size(30). leaper(1,3). open.", "size(24). leaper(2,4).", "size(20,22). open. forbidden(1..20,11..12)."]
    {
        let problem = problem(text);
        let reason = refuted(&problem, "disconnected");
        let is_closed_off = |part: &Vec<Square>| {
            part.iter().all(|square| reason.squares().contains(square) == reason.squares().contains(&part[0]))
        };
        assert!(parts(&problem, &[]).iter().all(is_closed_off) && !reason.to_string().starts_with("once"), "{reason}");
        assert!((1..brute::board(&problem).len()).contains(&reason.squares().len()));
    }
}
