//! Which of the given moves and edges, clues and waypoints are to blame: a minimal unsatisfiable subset.
//!
//! These facts are ranked by their distance from the squares that the first proof names. The shortest
//! prefix that has no tour is found by doubling and bisection; its last fact is necessary, and the
//! search repeats on those before it. The doubling starts from the far end if the last prefix was
//! long. A conflict of k among n facts then takes about k log(n/k) solves.

use std::collections::HashSet;

use crate::engine::try_search;
use crate::error::{Error, ErrorKind};
use crate::model::{Clue, Given, Move, Outcome, Problem, Reason, Square};
use crate::options::{Control, Options};
use crate::verify::certify_weights;

/// The given moves and edges, the clues and the waypoints that together rule out a tour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    moves: Vec<Move>,
    clues: Vec<(Square, u32)>,
    edges: Vec<Move>,
    waypoints: Vec<(Square, u32)>,
    minimal: bool,
    reason: Reason,
}

impl Explanation {
    /// The given moves that are part of the conflict.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The clues that are part of the conflict, each a square and its step.
    pub fn clues(&self) -> &[(Square, u32)] {
        &self.clues
    }

    /// The given edges that are part of the conflict.
    pub fn edges(&self) -> &[Move] {
        &self.edges
    }

    /// The waypoints that are part of the conflict, in their order.
    pub fn waypoints(&self) -> impl ExactSizeIterator<Item = Square> + '_ {
        self.waypoints.iter().map(|waypoint| waypoint.0)
    }

    /// The number of all those. It is 0 when the rest of the problem is at fault by itself.
    pub fn fact_count(&self) -> usize {
        self.moves.len() + self.clues.len() + self.edges.len() + self.waypoints.len()
    }

    /// All of them as facts, a line for each.
    pub fn facts(&self) -> String {
        let spelling = self.reason.spelling();
        let moves = self.moves.iter().map(|&step| spelling.move_fact("givenmove", step));
        let edges = self.edges.iter().map(|&edge| spelling.move_fact("givenedge", edge));
        let numbered =
            [("clue", &self.clues), ("waypoint", &self.waypoints)].into_iter().flat_map(|(name, squares)| {
                squares.iter().map(move |&(square, number)| format!("{name}({},{number})", spelling.term(square)))
            });
        moves.chain(edges).chain(numbered).map(|fact| fact + ".\n").collect()
    }

    /// Whether dropping any one of them leaves a tour. False if the search was stopped first, or if it
    /// was too hard to tell for some clue.
    pub fn is_minimal(&self) -> bool {
        self.minimal
    }

    /// Why there is no tour with just these facts. It has its deductions, unless the search was stopped.
    pub fn reason(&self) -> &Reason {
        &self.reason
    }
}

/// Cuts the given moves and edges, the clues and the waypoints of a problem down to a conflict that is minimal by inclusion.
///
/// `reason` is what [`solve`](crate::solve()) answered for `problem`. If the job is stopped, the
/// smallest conflict so far is returned.
pub fn explain(problem: &Problem, reason: &Reason, options: &Options) -> Result<Explanation, Error> {
    explain_under(problem, reason, options.seed.unwrap_or(0), options.start())
}

pub(crate) fn explain_under(
    problem: &Problem,
    reason: &Reason,
    seed: u64,
    control: Control,
) -> Result<Explanation, Error> {
    let mut seen = HashSet::new();
    let given = problem.given.iter().copied().filter(|given| seen.insert(given.step)).map(Fact::Given);
    let mut candidates: Vec<Fact> = given.chain(problem.clues.iter().copied().map(Fact::Clue)).collect();
    candidates
        .extend(problem.given_edges().map(Fact::Edge).chain(problem.waypoints.iter().copied().map(Fact::Waypoint)));
    let blamed = reason.moves();
    let focus: Vec<Square> =
        reason.squares().iter().copied().chain(blamed.iter().map(|step| step.from)).take(32).collect();
    candidates.sort_by_cached_key(|fact| match *fact {
        Fact::Given(given) => (!blamed.iter().take(32).any(|&step| step == given.step), distance(given.step, &focus)),
        Fact::Edge(edge) => (true, distance(edge, &focus)),
        Fact::Clue(Clue { square, .. }) | Fact::Waypoint((square, _)) => {
            (true, distance(Move::new(square, square), &focus))
        }
    });
    let (trial, reason) = (problem.clone(), reason.clone());
    let mut shrinker = Shrinker { trial, necessary: Vec::new(), candidates, reason, is_sure: true, seed, control };
    let minimal = match shrinker.shrink() {
        Err(error) if error.kind() == ErrorKind::Stopped => false,
        finished => finished.map(|()| shrinker.is_sure)?,
    };
    shrinker.keep_prefix(shrinker.candidates.len());
    let Shrinker { trial, reason, control, .. } = shrinker;
    let mut moves: Vec<Move> = trial.given_moves().collect();
    moves.sort_unstable();
    let reason = match crate::proof::deduce_under(&trial, &reason, &control) {
        Err(error) if error.kind() == ErrorKind::Stopped => reason,
        deduced => deduced?,
    };
    Ok(Explanation {
        moves,
        clues: trial.clues().collect(),
        edges: trial.given_edges,
        waypoints: trial.waypoints,
        minimal,
        reason,
    })
}

fn distance(step: Move, focus: &[Square]) -> u32 {
    let between = |one: Square, other: Square| one.row.abs_diff(other.row).max(one.column.abs_diff(other.column));
    focus.iter().map(|&square| between(square, step.from).min(between(square, step.to))).min().unwrap_or(0)
}

#[derive(Clone, Copy)]
enum Fact {
    Given(Given),
    Clue(Clue),
    Edge(Move),
    Waypoint((Square, u32)),
}

/// At all times `necessary` and `candidates` together have no tour, for `reason`.
struct Shrinker {
    trial: Problem,
    necessary: Vec<Fact>,
    candidates: Vec<Fact>,
    reason: Reason,
    /// Every trial has been decided.
    is_sure: bool,
    seed: u64,
    control: Control,
}

impl Shrinker {
    fn shrink(&mut self) -> Result<(), Error> {
        let mut is_dense = false;
        while !self.candidates.is_empty() {
            // Every prefix shorter than `least` is known to have a tour.
            let (mut least, before) = (0, self.candidates.len());
            while least < self.candidates.len() {
                self.control.report("explain", self.necessary.len() + self.candidates.len(), "facts");
                let (most, middle) = (self.candidates.len(), least.midpoint(self.candidates.len()));
                let length = if is_dense {
                    most.saturating_sub((before - most).max(1)).max(middle)
                } else {
                    middle.min(2 * least)
                };
                match self.try_prefix(length)? {
                    None => (least, self.is_sure) = (length + 1, false),
                    Some(Outcome::Tour(_)) => least = length + 1,
                    Some(Outcome::NoTour(reason)) => {
                        self.candidates.truncate(length);
                        self.reason = reason;
                    }
                }
            }
            is_dense = 2 * self.candidates.len() > before;
            self.necessary.extend(self.candidates.pop());
        }
        Ok(())
    }

    fn keep_prefix(&mut self, length: usize) {
        let Problem { given, clues, given_edges, waypoints, .. } = &mut self.trial;
        (*given, *clues, *given_edges, *waypoints) = Default::default();
        for fact in self.necessary.iter().chain(&self.candidates[..length]) {
            match *fact {
                Fact::Given(each) => given.push(each),
                Fact::Clue(clue) => clues.push(clue),
                Fact::Edge(edge) => given_edges.push(edge),
                Fact::Waypoint(waypoint) => waypoints.push(waypoint),
            }
        }
        clues.sort_by_key(Clue::key);
        given_edges.sort_unstable();
        waypoints.sort_unstable_by_key(|waypoint| waypoint.1);
    }

    /// The last weights often refute fewer moves as well, and checking them is far quicker than solving.
    fn try_prefix(&mut self, length: usize) -> Result<Option<Outcome>, Error> {
        self.keep_prefix(length);
        let weighed: Vec<_> =
            self.reason.squares().iter().copied().zip(self.reason.weights().iter().copied()).collect();
        self.control.check()?;
        if !weighed.is_empty()
            && let Some(reason) = certify_weights(&self.trial, weighed)
        {
            Ok(Some(Outcome::NoTour(reason.about(&self.trial, None))))
        } else {
            try_search(&self.trial, self.seed, &self.control.silent())
        }
    }
}
