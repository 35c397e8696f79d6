//! A chain of deductions can be followed to its end. Each step is checked from just the steps and the given moves
//! that it names, by code that knows the rules of the game and nothing of the solver.

use std::collections::{BTreeMap, BTreeSet};

use knighttour::{Deduction, Format, Move, Options, Outcome, PictureFormat, Problem, Reason, Square, Style, deduce};

use crate::{brute, problem, solved};

/// What is known of a closed tour.
#[derive(Clone, Default)]
struct Known {
    made: BTreeSet<Move>,
    /// Made one way or the other; both ways are listed.
    joined: BTreeSet<Move>,
    dropped: BTreeSet<Move>,
}

/// Which of a square's moves are counted.
#[derive(Clone, Copy)]
enum Way {
    Out,
    In,
    Both,
}

const WAYS: [Way; 3] = [Way::Out, Way::In, Way::Both];

fn both_ways(step: Move) -> [Move; 2] {
    [step, Move::new(step.to(), step.from())]
}

impl Known {
    fn learn(&mut self, step: Move, is_made: bool, is_directed: bool) {
        match is_made {
            true => self.joined.extend(both_ways(step)),
            false => self.dropped.extend(&both_ways(step)[..if is_directed { 1 } else { 2 }]),
        }
        self.made.extend((is_made && is_directed).then_some(step));
    }

    fn from<'a>(given: impl Iterator<Item = Move>, deductions: impl Iterator<Item = &'a Deduction>) -> Self {
        let mut known = Self::default();
        for step in given {
            known.learn(step, true, true);
        }
        for deduction in deductions {
            for (step, is_made) in conclusions(deduction) {
                known.learn(step, is_made, deduction.is_directed());
            }
        }
        known
    }

    /// Whether a square has a move of this way with another for certain, and whether it may.
    fn status(&self, problem: &Problem, square: Square, other: Square, way: Way) -> [bool; 2] {
        let [out, back] = both_ways(Move::new(square, other));
        let may = |step: Move| {
            brute::is_leap(problem, step.from(), step.to())
                && !self.dropped.contains(&step)
                && problem.forbidden_moves().all(|each| each != step)
        };
        match way {
            Way::Out => [self.made.contains(&out), may(out)],
            Way::In => [self.made.contains(&back), may(back)],
            Way::Both => [self.joined.contains(&out), may(out) || may(back)],
        }
    }

    /// Whether some squares cannot get the moves that they need.
    fn is_short(&self, problem: &Problem, squares: &[Square], way: Way) -> bool {
        let (board, each) = (brute::board(problem), if let Way::Both = way { 2 } else { 1 });
        let can_give = |&giver: &Square| {
            let status = |square: &Square| self.status(problem, *square, giver, way);
            let elsewhere = board.iter().filter(|square| !squares.contains(square) && status(square)[0]).count();
            (squares.iter().filter(|square| status(square)[1]).count() as i64).min(each - elsewhere as i64)
        };
        board.iter().map(can_give).sum::<i64>() < each * squares.len() as i64
    }

    fn is_overfull(&self, problem: &Problem, square: Square, way: Way) -> bool {
        let has = brute::board(problem).into_iter().filter(|&other| self.status(problem, square, other, way)[0]);
        has.count() > if let Way::Both = way { 2 } else { 1 }
    }

    fn has_loop(&self, problem: &Problem, squares: &[Square]) -> bool {
        let steps = squares.iter().zip(squares.iter().cycle().skip(1)).map(|(&from, &to)| Move::new(from, to));
        let made = if squares.len() == 2 { &self.made } else { &self.joined };
        steps.into_iter().all(|step| made.contains(&step)) && (2..brute::board(problem).len()).contains(&squares.len())
    }
}

fn conclusions(deduction: &Deduction) -> impl Iterator<Item = (Move, bool)> {
    deduction
        .made()
        .into_iter()
        .map(|step| (step, true))
        .chain(deduction.dropped().into_iter().map(|step| (step, false)))
}

fn follow(problem: &Problem, reason: &Reason) {
    let chain = reason.deductions();
    for (number, deduction) in (1..).zip(chain) {
        let known =
            Known::from(deduction.given().iter().copied(), deduction.premises().iter().map(|&own| &chain[own - 1]));
        for (step, is_made) in conclusions(deduction) {
            let (mut denial, squares) = (known.clone(), deduction.squares());
            denial.learn(step, !is_made, deduction.is_directed());
            let fails = match deduction.kind() {
                "forced" | "tight" => WAYS.iter().any(|&way| denial.is_short(problem, squares, way)),
                "full" => WAYS.iter().any(|&way| denial.is_overfull(problem, squares[0], way)),
                "loop" => denial.has_loop(problem, squares),
                other => panic!("{other}"),
            };
            assert!(fails, "{number}. {deduction}\n{problem}");
        }
    }
    let (known, squares) = (Known::from(problem.given_moves(), chain.iter()), reason.squares());
    let is_crossed = |other: Square| squares.iter().any(|&square| known.status(problem, square, other, Way::Both)[1]);
    let holds = match reason.kind() {
        "dead-end" | "shortage" => WAYS.iter().any(|&way| known.is_short(problem, squares, way)),
        "loop" => known.has_loop(problem, squares),
        "disconnected" => !brute::board(problem).into_iter().filter(|other| !squares.contains(other)).any(is_crossed),
        _ => true,
    };
    assert!(holds, "{reason}\n{problem}");
}

fn deduced(problem: &Problem) -> Reason {
    deduce(problem, &solved(problem).unwrap_err(), &Options::new()).unwrap()
}

#[test]
fn every_step_follows_from_those_that_it_names_and_is_needed() {
    let small = brute::cases(21, 4000).filter(|case| case.1.is_empty()).map(|case| case.0);
    let near = brute::near_misses().filter(|case| !case.1 && case.0.rows() <= 12).map(|case| case.0);
    let pruned = ["size(4,8).", "size(4,10).", "size(12). leaper(2,3)."].map(problem);
    let mut kinds = BTreeMap::new();
    for problem in small.chain(near).chain(pruned) {
        let reason = deduced(&problem);
        let chain = reason.deductions();
        let at_fault = |square: Square| reason.squares().contains(&square) || reason.neighbours().contains(&square);
        for (number, deduction) in (1..).zip(chain) {
            *kinds.entry(deduction.kind()).or_insert(0) += 1;
            assert!(deduction.premises().iter().all(|premise| (1..number).contains(premise)), "{problem}");
            assert!(
                deduction.given().iter().all(|&step| problem.given_moves().any(|given| given == step)),
                "{problem}"
            );
            let is_needed = chain.iter().any(|later| later.premises().contains(&number))
                || conclusions(deduction).any(|(step, _)| at_fault(step.from()) || at_fault(step.to()))
                || deduction.ends().len() + deduction.dropped_ends().len() > 0;
            assert!(is_needed, "{number}. {deduction}\n{problem}");
        }
        if !problem.is_open() && (!chain.is_empty() || reason.to_string().starts_with("once")) {
            follow(&problem, &reason);
        }
    }
    assert_eq!(Vec::from_iter(kinds.keys().copied()), ["colours", "forced", "full", "loop", "tight"]);
    assert!(kinds.values().sum::<u32>() > 1000, "{kinds:?}");
}

#[test]
fn a_chain_leaves_out_the_rest_of_a_large_board() {
    let far = knighttour::generate(60, 60, 30.0, 0.0, &Options::new().seed(1)).unwrap();
    let is_far = |step: &Move| step.from().row() > 20 && step.to().row() > 20;
    let fact = |step: Move| format!("givenmove{}{}.", step.from(), step.to()).replace(")(", ",");
    let facts: String = far.given_moves().filter(is_far).map(fact).collect();
    let steps: Vec<String> = deduced(&problem(&format!("size(60). givenmove(2,3,4,4). givenmove(4,4,3,2). {facts}")))
        .deductions()
        .iter()
        .map(ToString::to_string)
        .collect();
    assert_eq!(
        steps,
        ["(1,1) has just as many moves left as it needs, so the tour must have (1,1)-(2,3) and (1,1)-(3,2)"]
    );
}

#[test]
fn the_chain_is_in_json_in_an_explanation_and_in_the_picture() {
    let (problem, options) =
        (problem("size(8). givenmove(2,3,4,4). givenmove(3,2,5,3). givenmove(7,5,8,7)."), Options::new());
    let reason = deduced(&problem);
    assert_eq!(knighttour::explain(&problem, &reason, &options).unwrap().reason().deductions(), reason.deductions());
    let (mut json, mut svg) = (Vec::new(), Vec::new());
    <Outcome>::NoTour(reason.clone()).write(Format::Json, &mut json).unwrap();
    let json: serde_json::Value = serde_json::from_slice(&json).unwrap();
    let expected = serde_json::json!({
        "kind": "full", "squares": [[3, 2]], "premises": [], "given": [[3, 2, 5, 3]], "made": [], "dropped": [[3, 2, 1, 1]],
        "directed": true, "ends": [], "dropped_ends": [],
        "message": "(3,2) has its way out, the given (3,2) to (5,3), so the tour cannot have (3,2) to (1,1)",
    });
    assert_eq!(json["reason"]["deductions"][1], expected);
    let bare = Style::new().set("hide", "coordinates").unwrap();
    knighttour::draw(&problem, &bare, PictureFormat::Svg, &options, &mut svg).unwrap();
    let svg = String::from_utf8(svg).unwrap();
    // A number on the board is one glyph by itself, and the key's are text as well.
    let on_the_board =
        |digit: char| svg.matches(&format!("><use xlink:href=\"#kt{}\" x=\"0\"/></g>", u32::from(digit))).count();
    assert_eq!(['1', '2', '3'].map(on_the_board), [1, 1, 0]);
    assert!(svg.contains(">2.<") && svg.contains(">(3,2) has its way out"));
}
