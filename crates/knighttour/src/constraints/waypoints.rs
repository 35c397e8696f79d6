//! Waypoints: squares that the tour must visit in a given order, with any others between.

use std::collections::HashSet;

use super::constraint::{Constraint, Facts, Form, Notation, Terms, facts};
use crate::checks::{Fault, Findings, Order, Visits};
use crate::error::Error;
use crate::model::{Motion, Origin, Problem, Square};
use crate::support::Feature;

#[derive(Debug)]
pub(crate) struct Waypoints;

impl Constraint for Waypoints {
    fn notation(&self) -> Notation {
        Notation { predicate: "waypoint", key: "waypoints", form: Form::OrderedSquares, usage: "waypoint(X,Y,K)" }
    }

    fn state(&self, draft: &mut Problem, terms: Terms<'_>, _: Origin) -> Result<(), Error> {
        draft.waypoints.push((terms.square(), terms.number));
        Ok(())
    }

    fn settle(&self, draft: &mut Problem, _: &mut Vec<String>) -> Result<(), Error> {
        let Problem { waypoints, spelling, .. } = draft;
        let last = waypoints.iter().map(|each| each.1).filter(|&number| number != Terms::NEXT).max().unwrap_or(0);
        for (waypoint, offset) in waypoints.iter_mut().filter(|each| each.1 == Terms::NEXT).zip(1..) {
            waypoint.1 = last.saturating_add(offset);
        }
        waypoints.sort_unstable_by_key(|&(square, number)| (number, square));
        waypoints.dedup();
        if let Some(pair) = waypoints.windows(2).find(|pair| pair[0].1 == pair[1].1) {
            let [one, other] = [pair[0].0, pair[1].0].map(|square| spelling.as_typed(square));
            return Err(Error::input(format!("{one} and {other} are both waypoint {}", pair[0].1))
                .help("give each waypoint a number of its own; the numbers put them in order"));
        }
        let mut seen = HashSet::new();
        match waypoints.iter().find(|waypoint| !seen.insert(waypoint.0)) {
            Some(again) => Err(Error::input(format!("{} is a waypoint twice", spelling.as_typed(again.0)))
                .help("name each once; a closed tour returns to the first by itself")),
            None => Ok(()),
        }
    }

    fn facts<'a>(&self, problem: &'a Problem) -> Facts<'a> {
        facts(problem.waypoints.iter().copied())
    }

    fn check(&self, visits: &Visits<'_>, findings: &mut Findings) {
        let problem = visits.problem;
        let mut visited: Vec<(Square, u32)> = Vec::new();
        for square in problem.waypoints() {
            match visits.step(square) {
                Some(step) => visited.push((square, step)),
                None => findings.add(|naming| {
                    Fault::new(format!("the waypoint {} is not visited", naming.stated(problem, square))).at([square])
                }),
            }
        }
        let (Order::Walk { .. }, Some(&(first, origin))) = (visits.order, visited.first()) else { return };
        // A closed tour is followed from its first waypoint.
        let time = |step: u32| if problem.open { step } else { step.wrapping_sub(origin) };
        for pair in visited.windows(2).filter(|pair| time(pair[0].1) > time(pair[1].1)) {
            findings.add(|naming| {
                let [due, early, first] = [pair[0].0, pair[1].0, first].map(|square| naming.stated(problem, square));
                let onward = if problem.open { String::new() } else { format!("from {first} on, ") };
                Fault::new(format!("{onward}the waypoint {early} comes before {due}, but should come after it"))
                    .at([pair[0].0, pair[1].0])
            });
        }
    }

    fn feature(&self, problem: &Problem) -> Option<Feature> {
        (problem.has_ordered_waypoints() || problem.waypoints().any(|square| !problem.has_square(square)))
            .then_some(Feature::Waypoints)
    }

    fn is_kept_by(&self, problem: &Problem, motion: &Motion) -> bool {
        let mut images: Vec<Square> = problem.waypoints().map(|square| motion.square(problem, square)).collect();
        if motion.reverses {
            images.reverse();
        }
        let first = images.iter().position(|&image| !problem.open && problem.waypoints().next() == Some(image));
        images.rotate_left(first.unwrap_or(0));
        !problem.has_ordered_waypoints() || problem.waypoints().eq(images)
    }
}
