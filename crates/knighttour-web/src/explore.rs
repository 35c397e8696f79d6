//! Solving and explaining.

use knighttour::{CountOptions, Options, Outcome, Reason, Square, Tour};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::count::counted;
use crate::failure::{Failure, Reply, found};
use crate::marks::{Finding, Indexer, Marks, Route};
use crate::problem::{Problem, taken};
use crate::worker::{options, parse_seed, seeded};

const MOST_DEDUCTIONS: usize = 300;
const MOST_SEEDS: u64 = 50;

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Answer {
    /// There is no route if the board is too large to show.
    Tour {
        route: Option<Route>,
    },
    None {
        reason: Box<Finding>,
    },
}

#[wasm_bindgen]
pub fn solve(problem: Ts<Problem>, seed: Option<String>) -> Reply<Answer> {
    let problem = taken(&problem)?;
    Ok(answer(&problem, &seeded(seed.as_deref())?)?.into_ts()?)
}

pub fn answer(problem: &knighttour::Problem, options: &Options) -> Result<Answer, Failure> {
    Ok(match knighttour::solve(problem, options)? {
        Outcome::NoTour(reason) => Answer::None { reason: Finding::of_reason(problem, &reason).into() },
        Outcome::Tour(tour) => Answer::Tour { route: Some(Route::of_tour(problem, &tour)) },
    })
}

/// The reason is found anew, as the worker that found it may have been ended.
pub fn refute(problem: &knighttour::Problem, options: &Options) -> Result<Reason, Failure> {
    match knighttour::solve(problem, options)? {
        Outcome::NoTour(reason) => Ok(reason),
        Outcome::Tour(_) => Err(Failure::input("this problem has a tour")),
    }
}

/// The pieces of the stated moves that cross a join of the surface.
#[wasm_bindgen]
pub fn stubs(problem: Ts<Problem>) -> Result<Vec<i32>, Failure> {
    let problem = taken(&problem)?;
    Ok(Indexer(&problem).stubs(problem.given_moves().chain(problem.forbidden_moves())).0)
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Another {
    Found {
        seed: String,
        route: Route,
    },
    Unique,
    /// There is another, but the next seeds do not lead to it.
    Missed,
}

/// The next seed that gives a tour other than `shown`.
#[wasm_bindgen]
pub fn another(problem: Ts<Problem>, seed: Option<String>, shown: Ts<Route>) -> Reply<Another> {
    let (problem, shown) = (taken(&problem)?, shown.to_rust()?);
    let shown = Indexer(&problem).path(&shown.squares.0);
    let shown = drawing(&problem, &Tour::new(problem.rows(), problem.columns(), !problem.is_open(), shown)?);
    let last = seed.as_deref().map_or(Ok(0), parse_seed)?;
    for (tries, seed) in (1..=MOST_SEEDS).map(|tries| (tries, last.wrapping_add(tries))) {
        let tour = found(knighttour::solve(&problem, &options().seed(seed))?)?;
        if drawing(&problem, &tour) != shown {
            return Ok(Another::Found { seed: seed.to_string(), route: Route::of_tour(&problem, &tour) }.into_ts()?);
        }
        if tries == 1 && counted(&problem, CountOptions::new().limit(2))? == "1" {
            return Ok(Another::Unique.into_ts()?);
        }
    }
    Ok(Another::Missed.into_ts()?)
}

/// What tells two tours apart: their lines; or, where there are clues or sums, their numbers.
fn drawing(problem: &knighttour::Problem, tour: &Tour) -> Vec<[Square; 2]> {
    let mut lines: Vec<_> = tour.moves().map(|step| [step.from(), step.to()]).collect();
    if problem.clues().len() == 0 && !problem.is_semi_magic() {
        for line in &mut lines {
            line.sort_unstable();
        }
        lines.sort_unstable();
    }
    lines
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Explanation {
    /// How many of the given moves and clues conflict, and which.
    blamed: usize,
    conflict: Marks,
    is_minimal: bool,
    deductions: Vec<Finding>,
    /// The deductions after those.
    omitted: usize,
    conclusion: Finding,
}

#[wasm_bindgen]
pub fn explain(problem: Ts<Problem>, seed: Option<String>) -> Reply<Explanation> {
    let (problem, options) = (taken(&problem)?, seeded(seed.as_deref())?);
    let explanation = knighttour::explain(&problem, &refute(&problem, &options)?, &options)?;
    let (steps, clues) = (explanation.reason().deductions(), explanation.clues());
    let shown = |step: &knighttour::Deduction| Finding {
        message: step.to_string(),
        marks: Marks::of_deduction(&problem, step),
    };
    let explanation = Explanation {
        blamed: explanation.fact_count(),
        conflict: Marks::of_fault(
            &problem,
            clues.iter().map(|clue| clue.0).chain(explanation.waypoints()),
            &[explanation.moves(), explanation.edges()].concat(),
        ),
        is_minimal: explanation.is_minimal(),
        deductions: steps.iter().take(MOST_DEDUCTIONS).map(shown).collect(),
        omitted: steps.len().saturating_sub(MOST_DEDUCTIONS),
        conclusion: Finding::of_reason(&problem, explanation.reason()),
    };
    Ok(explanation.into_ts()?)
}
