//! Checking squares that are in order.

use crate::checks::{Fault, Findings, Order, Visits, is_legal};
use crate::constraints::CONSTRAINTS;
use crate::model::{Move, Problem, Square};

/// Whether a walk of `length` squares could return from its last to its first.
pub(super) fn closes(problem: &Problem, length: usize, last_and_first: Option<(Square, Square)>) -> bool {
    let back = last_and_first.map(|(last, first)| Move::new(last, first));
    length >= 3 && back.is_some_and(|back| is_legal(problem, back) && !problem.forbids(back))
}

pub(super) fn check_move(problem: &Problem, step: u32, made: Move, findings: &mut Findings) {
    if !is_legal(problem, made) {
        let fault = |leap: String| Fault::new(format!("{leap} is not {}", problem.kind_of_move())).along([made]);
        findings.add(|naming| fault(naming.numbered_leap(problem, step, made)));
    }
}

/// What is left to check once all visits are recorded.
pub(super) fn check_whole(visits: &Visits<'_>, findings: &mut Findings) {
    visits.check_all_visited(findings);
    for constraint in CONSTRAINTS {
        constraint.check(visits, findings);
    }
}

pub(super) fn check(problem: &Problem, squares: impl Iterator<Item = Square>, closed: bool, findings: &mut Findings) {
    let (mut visits, lone_leaper) = (Visits::new(problem), problem.lone_leaper());
    let (mut length, mut ends) = (0, None::<Move>);
    for square in squares {
        // Most moves need no more than this one test.
        if let Some(made) = ends.map(|so_far| Move::new(so_far.to, square))
            && !lone_leaper.is_some_and(|leaper| leaper.allows(made))
        {
            check_move(problem, length, made, findings);
        }
        ends = Some(Move::new(ends.map_or(square, |so_far| so_far.from), square));
        length += 1;
        visits.record(square, length, findings);
    }
    let nodes = problem.spelling.nouns().nodes;
    let message = match ends {
        None => format!("the tour has no {nodes}"),
        Some(_) if closed && length < 3 => format!("a closed tour has at least 3 {nodes}, and this has {length}"),
        Some(ends) => {
            visits.order = Order::Walk { length, back: ends.reversed(), closed };
            return check_whole(&visits, findings);
        }
    };
    findings.add(|_| Fault::new(message));
    visits.check_all_visited(findings);
}
