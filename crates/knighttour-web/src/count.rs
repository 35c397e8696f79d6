//! The number of tours: exactly, or as nearly as it can be had.

use knighttour::CountOptions;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Reply};
use crate::problem::{Problem, taken};
use crate::worker::{on_draft, options};

/// A browser may close a tab that takes much more.
const MEMORY_OF_A_COUNT: u64 = 1 << 30;
/// There is no clock here, so the effort of an estimate is set by its memory, which bounds the width of its beams.
const MEMORIES_OF_ESTIMATES: [u64; 4] = [100 << 10, 400 << 10, 1600 << 10, 6400 << 10];
/// An estimate after the first is made only if its memory times the squares is within this: a few seconds.
const MOST_EFFORT: u64 = 600 << 20;
/// Where there is no estimate, tours are found one by one up to these limits, if they have at most so many squares in all.
const LIMITS: [u64; 5] = [2, 10, 100, 1000, 10_000];
const MOST_SQUARES_LISTED: u64 = 2_000_000;

pub fn counted(problem: &knighttour::Problem, what: CountOptions) -> Result<String, Failure> {
    Ok(knighttour::count(problem, &what.memory(MEMORY_OF_A_COUNT), &options())?.to_string())
}

#[wasm_bindgen]
pub fn count(problem: Ts<Problem>) -> Result<String, Failure> {
    counted(&taken(&problem)?, CountOptions::new())
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum RoughCount {
    Estimate {
        log10: f64,
        relative_error: f64,
        /// The error is itself unsure.
        is_unsure: bool,
        /// The exact count may fit in memory.
        may_be_counted: bool,
    },
    /// So many were found. `why` is what rules out an estimate.
    AtLeast { count: String, why: String },
}

/// Figures of growing effort. Each is sent as a draft, and the last is returned.
#[wasm_bindgen]
pub fn estimate(problem: Ts<Problem>) -> Reply<RoughCount> {
    let problem = taken(&problem)?;
    let squares = problem.square_count();
    let send = |rough: RoughCount| -> Result<RoughCount, Failure> {
        on_draft(rough.into_ts()?.into());
        Ok(rough)
    };
    let mut latest = estimated(&problem, MEMORIES_OF_ESTIMATES[0]).and_then(send);
    for memory in MEMORIES_OF_ESTIMATES.into_iter().skip(1).filter(|memory| memory * squares <= MOST_EFFORT) {
        latest = estimated(&problem, memory).and_then(send).or(latest);
    }
    let why = match latest {
        Ok(estimate) => return Ok(estimate.into_ts()?),
        Err(failure) => failure.cause().to_owned(),
    };
    let at_least = |limit: u64| -> Result<RoughCount, Failure> {
        send(RoughCount::AtLeast { count: counted(&problem, CountOptions::new().limit(limit))?, why: why.clone() })
    };
    let mut found = at_least(LIMITS[0])?;
    for limit in LIMITS.into_iter().skip(1).filter(|limit| limit * squares <= MOST_SQUARES_LISTED) {
        found = at_least(limit)?;
    }
    Ok(found.into_ts()?)
}

fn estimated(problem: &knighttour::Problem, memory: u64) -> Result<RoughCount, Failure> {
    let estimate = knighttour::estimate(problem, &CountOptions::new().memory(memory), &options())?;
    Ok(RoughCount::Estimate {
        log10: estimate.log10(),
        relative_error: estimate.relative_error(),
        is_unsure: estimate.warning().is_some(),
        may_be_counted: estimate.is_count_in_reach(),
    })
}
