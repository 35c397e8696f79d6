//! What might be asked for instead, when an answer is of little use.

use super::best::Best;
use super::solve::solve_under;
use crate::best::parts;
use crate::construct::construct;
use crate::error::{Setting, Suggestion};
use crate::model::{Cause, Goal, Outcome, Problem, Reason};
use crate::options::{Control, Options};
use crate::support::Job;

/// Advice must come at once, so it looks at a board of so many squares, and searches one of so many with so much work.
const LARGEST_EXAMINED: u64 = 250_000;
const LARGEST_SEARCHED: u64 = 2500;
const WORK: u64 = 1 << 22;

/// What might be asked for instead, when a problem has no tour for this reason. If `options` stop it, it gives less.
pub fn alternatives(problem: &Problem, reason: &Reason, options: &Options) -> Vec<Suggestion> {
    let control = options.start().silent();
    if problem.clues.is_empty()
        && problem.kind.is_none()
        && !reason.holds_for_any_length()
        && let Some(parts) = several_parts(problem, &control)
    {
        return vec![parts];
    }
    open_tour(problem, &control).into_iter().chain(longest(problem, reason)).collect()
}

fn open_tour(problem: &Problem, control: &Control) -> Option<Suggestion> {
    let open = || Problem { open: true, ..problem.clone() };
    let (outcome, text) = if problem.open {
        return None;
    } else if !problem.clues.is_empty() && problem.board.area() <= LARGEST_SEARCHED {
        let outcome = solve_under(&open(), None, &control.giving_up_after(WORK)).ok()?;
        (outcome.map(drop), "the clues fit an open tour, which does not return to its start")
    } else if problem.is_plain() && problem.start.is_none() {
        // An open tour might not begin at a start.
        (construct(&open()).ok()?.map(drop), "this board has an open tour, which does not return to its start")
    } else {
        return None;
    };
    matches!(outcome, Outcome::Tour(())).then(|| Setting::Open.to(text))
}

/// Leaving squares out is a remedy only where the board is at fault, and not what was asked of the tour.
fn longest(problem: &Problem, reason: &Reason) -> Option<Suggestion> {
    let is_bare = problem.given.is_empty()
        && problem.given_edges.is_empty()
        && problem.waypoints.is_empty()
        && problem.symmetry.is_none();
    let is_of_board = is_bare || matches!(*reason.0, Cause::Unbalanced { .. } | Cause::Theorem { .. });
    let is_puzzle = !problem.clues.is_empty() || problem.kind.is_some();
    let is_hopeless = reason.holds_for_any_length() || matches!(*reason.0, Cause::TooFewSquares { .. });
    if !is_of_board || is_puzzle || is_hopeless || problem.engine_for(Job::MostSquares).is_err() {
        return None;
    }
    let (kind, nodes) = (if problem.open { "path" } else { "cycle" }, problem.spelling.nouns().nodes);
    let setting = if problem.is_graph() { Setting::MostVertices } else { Setting::MostSquares };
    Some(setting.to(format!("look for the longest {kind}, which leaves some {nodes} out")))
}

fn several_parts(problem: &Problem, control: &Control) -> Option<Suggestion> {
    let is_due =
        !problem.holes.is_empty() && problem.board.area() <= LARGEST_EXAMINED && problem.engine_for(Job::Plot).is_ok();
    is_due.then(|| in_parts(problem, control)).flatten()
}

fn in_parts(problem: &Problem, control: &Control) -> Option<Suggestion> {
    let (count, nouns) = (parts(problem, control).ok()?.len(), problem.spelling.nouns());
    let fact = format!(
        "the {} is in {count} parts that no {} joins, and one line stays in one of them",
        nouns.whole, nouns.edge
    );
    (count > 1).then(|| match problem.engine_for(Job::Plot) {
        Ok(_) => Setting::Plot.to(fact + "; lift the pen to draw them all"),
        Err(_) => fact.into(),
    })
}

impl Best {
    /// Why the longest cycle or path of `problem` covers little of it, and what would cover more.
    pub fn suggestions(&self, problem: &Problem) -> Vec<Suggestion> {
        if self.left_out().is_empty() || self.measures()[0].goal() != Goal::MostSquares {
            return Vec::new();
        }
        let is_scant = 10 * self.left_out().len() as u64 > problem.square_count() && problem.sources.scan.is_some();
        let more = (is_scant && problem.engine_for(Job::Plot).is_ok())
            .then(|| Setting::Plot.to("lift the pen to draw more of the picture"));
        in_parts(problem, &Control::default()).or(more).into_iter().collect()
    }
}
