//! A chain's steps as deductions for people. A step that only restates a fact, or a link as its moves, gets no number.

use rustc_hash::FxHashMap;

use super::chain::Step;
use super::rules::{Literal, OUTSIDE, Place, Rule, Rules, Variable};
use crate::model::{Census, Choice, Deduction, Ground, Inference, Move, Passage, Square};

/// What a person can look a literal up in.
#[derive(Clone, Copy)]
enum Source {
    Given(Move),
    Deduction(usize),
}

pub(super) fn tell(rules: &Rules<'_>, census: Option<Census>, steps: &[Step]) -> Vec<Deduction> {
    let (mut sources, mut deductions) = (FxHashMap::<Literal, Source>::default(), Vec::new());
    for step in steps {
        let (mut given, mut premises) = (Vec::new(), Vec::new());
        for source in step.premises.iter().filter_map(|premise| sources.get(premise)) {
            match *source {
                Source::Given(step) => given.push(step),
                Source::Deduction(number) => premises.push(number),
            }
        }
        let source = match step.sum[..] {
            [(Rule::Given(from, to) | Rule::GivenEdge(from, to), _)] => {
                Some(Source::Given(Move::new(rules.square(from), rules.square(to))))
            }
            [(Rule::Links(..), _)] => sources.get(&step.premises[0]).copied(),
            [(Rule::Leaves(OUTSIDE), 1)] if rules.problem.start.is_some() => None,
            [(Rule::Enters(OUTSIDE), 1)] if rules.problem.end.is_some() => None,
            _ => {
                premises.sort_unstable();
                premises.dedup();
                let (ground, squares) = ground(rules, census, step);
                let [made, dropped] = [true, false].map(|value| choices(rules, &step.conclusions, value));
                let inference = Inference { ground, squares, made, dropped, given, premises };
                deductions.push(Deduction::new(inference, &rules.problem.spelling));
                Some(Source::Deduction(deductions.len()))
            }
        };
        sources.extend(step.conclusions.iter().filter_map(|&conclusion| Some((conclusion, source?))));
    }
    deductions
}

fn choices(rules: &Rules<'_>, literals: &[Literal], value: bool) -> Vec<Choice> {
    let has = |from: Place, to: Place| !value && literals.binary_search(&(Variable::Move(from, to), false)).is_ok();
    let choice = |&(variable, _): &Literal| match variable {
        // Neither a start nor a finish.
        Variable::Move(OUTSIDE, square) if has(square, OUTSIDE) => None,
        Variable::Move(square, OUTSIDE) if has(OUTSIDE, square) => rules.choice(Variable::Link(square, OUTSIDE)),
        _ => rules.choice(variable),
    };
    literals.iter().filter(|literal| literal.1 == value).filter_map(choice).collect()
}

fn ground(rules: &Rules<'_>, census: Option<Census>, step: &Step) -> (Ground, Vec<Square>) {
    let squares = |places: Vec<Place>| -> Vec<Square> {
        places.into_iter().filter(|&place| place != OUTSIDE).map(|place| rules.square(place)).collect()
    };
    let with_sign = |sign: i64| {
        let mut places: Vec<Place> =
            step.sum.iter().filter(|part| part.1 == sign).map(|part| counted(&part.0).0).collect();
        places.sort_unstable();
        squares(places)
    };
    match &step.sum[..] {
        [(Rule::NoLoop(variables), _)] => (Ground::Loop, squares(along(variables))),
        [(Rule::Side(_), _)] if let Some(census) = census => (Ground::Colours(census), Vec::new()),
        [(rule, 1)] => (Ground::Forced(counted(rule).1), with_sign(1)),
        [(rule, _)] => (Ground::Full(counted(rule).1, choices(rules, &step.premises, true)), with_sign(-1)),
        _ => (Ground::Tight(with_sign(-1)), with_sign(1)),
    }
}

/// Where a rule counts moves, and which. A move from the outside enters the board.
fn counted(rule: &Rule) -> (Place, Passage) {
    match *rule {
        Rule::Leaves(OUTSIDE) => (OUTSIDE, Passage::Entry),
        Rule::Enters(OUTSIDE) => (OUTSIDE, Passage::Exit),
        Rule::Leaves(place) => (place, Passage::Exit),
        Rule::Enters(place) => (place, Passage::Entry),
        Rule::Meets(place) => (place, Passage::Either),
        _ => (OUTSIDE, Passage::Either),
    }
}

/// The places of a cycle whose variables are in order. One that passes the outside is listed from there.
fn along(cycle: &[Variable]) -> Vec<Place> {
    let edges: Vec<[Place; 2]> = cycle.iter().filter_map(|variable| variable.places()).collect();
    let [first, .., closing] = edges[..] else { return Vec::new() };
    let mut place = if first.contains(&closing[1]) { closing[1] } else { closing[0] };
    let mut places: Vec<Place> = edges
        .iter()
        .map(|[one, other]| {
            let next = one ^ other ^ place;
            std::mem::replace(&mut place, next)
        })
        .collect();
    let outside = places.iter().position(|&place| place == OUTSIDE);
    places.rotate_left(outside.unwrap_or(0));
    if cycle.contains(&Variable::Move(places[1], places[0])) && places.len() > 2 {
        places.reverse();
    }
    places
}
