//! The best tour.

use knighttour::{Best, Goal, Outcome, unstable};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Reply, found};
use crate::marks::{Marks, Route};
use crate::problem::{Problem, taken};
use crate::worker::{on_draft, seeded};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Found {
    route: Route,
    /// With the squares that are left out as holes.
    visited: Problem,
    left_out: Marks,
    measure: &'static str,
    value: u64,
    bound: u64,
}

/// `goal` is such as `fewest turns`. Each better tour is sent as a draft, since Stop ends the worker. With `is_endless`
/// it returns only once the tour is optimal.
#[wasm_bindgen]
pub fn best(problem: Ts<Problem>, goal: &str, seed: Option<String>, is_endless: bool) -> Reply<Found> {
    let problem = taken(&problem)?;
    let goal = match goal.strip_prefix("fewest ") {
        Some(measure) => Goal::fewest(measure),
        None => Goal::most(goal.trim_start_matches("most ")),
    }?;
    let shown = |best: &Best| -> Reply<Found> {
        let (route, visited) = (Route::of_tour(&problem, best.tour()), Problem::of(best.problem())?);
        let left_out = Marks::of_fault(&problem, best.left_out().iter().copied(), &[]);
        Ok(Found { route, visited, left_out, measure: goal.measure(), value: best.value(), bound: best.bound() }
            .into_ts()?)
    };
    let mut send = |best: &Best| shown(best).into_iter().for_each(|draft| on_draft(draft.into()));
    match unstable::best_in_rounds(&problem, goal, &seeded(seed.as_deref())?, is_endless, &mut send)? {
        Outcome::NoTour(reason) => Err(Failure::input(reason.to_string())),
        outcome => shown(&found(outcome)?),
    }
}
