//! The best tour.

use knighttour::{Best, Goal, Outcome, Tour};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Reply, worded};
use crate::marks::{Indexer, Marks, Route};
use crate::problem::{Problem, taken};
use crate::worker::{on_draft, seeded};

#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Found {
    /// Such as `fewest turns`, or several with commas between them.
    pub goal: String,
    pub route: Route,
    /// With the squares that are left out as holes.
    visited: Problem,
    left_out: Marks,
    /// One for each goal.
    values: Vec<u64>,
    /// A tour from a link has none, as a bound cannot be checked.
    #[tsify(optional)]
    bounds: Option<Vec<u64>>,
    /// What would cover more.
    #[serde(default)]
    advice: Vec<String>,
}

fn parse_goals(goals: &str) -> Result<Vec<Goal>, Failure> {
    Ok(goals.split(',').map(str::parse).collect::<Result<_, _>>()?)
}

impl Found {
    fn new(problem: &knighttour::Problem, goal: &str, best: &Best) -> Result<Self, Failure> {
        // The marks would hide a tour that leaves out much of the board.
        let are_few = 3 * best.left_out().len() <= best.tour().squares().len() && !problem.is_uncrossed();
        Ok(Self {
            goal: goal.into(),
            route: Route::of_tour(problem, best.tour()),
            visited: Problem::of(best.problem())?,
            left_out: Marks::of_fault(problem, best.left_out().iter().copied().filter(|_| are_few), &[]),
            values: best.measures().iter().map(|each| each.value()).collect(),
            bounds: Some(best.measures().iter().map(|each| each.bound()).collect()),
            advice: worded(&best.suggestions(problem)),
        })
    }

    /// Verifies and measures a tour that the page did not find itself.
    pub fn checked(problem: &knighttour::Problem, goal: &str, squares: &[i32]) -> Result<Self, Failure> {
        let tour = Tour::new(problem.rows(), problem.columns(), !problem.is_open(), Indexer(problem).path(squares))?;
        let best = Best::of_tour(problem, parse_goals(goal)?, tour)?;
        Ok(Self { bounds: None, ..Self::new(problem, goal, &best)? })
    }
}

/// Each better tour is sent as a draft, since Stop ends the worker. With `is_endless` it returns only once the tour is
/// optimal.
#[wasm_bindgen]
pub fn best(problem: Ts<Problem>, goal: &str, seed: Option<String>, is_endless: bool) -> Reply<Found> {
    let problem = taken(&problem)?;
    // The library reports values in the middle of a round, when it has no tour to hand over. Stop would lose those.
    let options = seeded(seed.as_deref())?.on_progress(|_| {});
    let shown = |best: &Best| -> Reply<Found> { Ok(Found::new(&problem, goal, best)?.into_ts()?) };
    let mut send = |best: &Best| shown(best).into_iter().for_each(|draft| on_draft(draft.into()));
    match knighttour::best_in_rounds(&problem, parse_goals(goal)?, &options, is_endless, &mut send)? {
        Outcome::NoTour(reason) => Err(Failure::input(reason.to_string())),
        Outcome::Tour(best) => shown(&best),
    }
}
