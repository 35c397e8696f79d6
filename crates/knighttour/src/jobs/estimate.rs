//! The number of tours, roughly, where the exact number is out of reach.

use std::fmt;

use super::count::{as_moves, count_under};
use super::count_options::CountOptions;
use super::counter::NARROW;
use crate::count::{BYTES_PER_BEAM_STATE, Batch, Beams, Scaled, SweepPlan};
use crate::error::{Error, ErrorKind, Setting};
use crate::graph::with_edges;
use crate::graph::{Edges, Graph, Instance};
use crate::model::{Outcome, Problem, Symmetry};
use crate::options::{Control, Options, Stopped};
use crate::random::Random;
use crate::support::Job;

/// Without a time limit a run takes about so many states through a step, in all.
const STATES_IN_A_RUN: usize = 1 << 19;
/// But its beam has at least and at most so many.
const USUAL_WIDTHS: [usize; 2] = [500, 4000];
/// Under a time limit, the first beam is this narrow, and the others grow up to the second figure.
const TIMED_WIDTHS: [usize; 2] = [16, 20_000];
/// The share of the time left that a batch is planned to take, since one that is cut short is lost.
const SHARE_OF_TIME: f64 = 0.8;
/// Above this relative error a few runs outweigh the rest, and the error is itself unsure.
const LARGEST_SURE_ERROR: f64 = 0.2;

/// The logarithm of the most tours that are counted in 1 GiB on a board that is not narrow. 8x8 has 1e13, and fits; 8x9
/// has 7e15, and does not.
const MOST_DIGITS_COUNTED: f64 = 14.0;
const MOST_SQUARES: u64 = 10_000;

/// An estimate of a number of tours. It displays as its value and its standard error, such as `1.052e26 5.2e24`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    mantissa: f64,
    exponent: i64,
    relative_error: f64,
    /// The frontier of a sweep has few states.
    is_narrow: bool,
}

/// Estimates the number that [`count`](crate::count()) gives, without bias, and with a standard error.
///
/// Without a time limit the effort is fixed, and the seed decides the result. With one it works until then, and
/// gives what it has. The board may have at most 10,000 squares. A limit, classes and clues that are more than
/// moves are refused.
///
/// ```
/// use knighttour::{CountOptions, Options, Problem, estimate};
///
/// let tours = estimate(&Problem::new(6, 7)?, &CountOptions::new(), &Options::new())?;
/// assert!((tours.value() - 1_067_638.0).abs() < 4.0 * tours.standard_error());
/// # Ok::<(), knighttour::Error>(())
/// ```
pub fn estimate(problem: &Problem, what: &CountOptions, options: &Options) -> Result<Estimate, Error> {
    what.refuse_limit_and_classes("an estimate")?;
    if problem.square_count() > MOST_SQUARES {
        return Err(Error::limit(format!(
            "{} squares are too many for an estimate: the limit is 10,000",
            problem.square_count()
        )));
    }
    problem.engine_for(Job::Estimate)?;
    let (control, (problem, directed)) = (options.start(), as_moves(problem, what.directed));
    match crate::engine::search(&problem, 0, &control)? {
        Outcome::Tour(_) => {}
        Outcome::NoTour(_) => return Ok(Estimate::new(Scaled { value: 0.0, exponent: 0 }, 0.0)),
    }
    let beams = match Instance::compile(&problem, &control)? {
        Ok(instance) if instance.lone_square().is_some() => None,
        Ok(instance) => with_edges!(instance, E => beams::<E>(&instance, &control)?),
        Err(_) => None,
    };
    let Some((beams, width)) = beams else {
        let forced = count_under(&problem, &what.directed(directed), &control)?;
        return Ok(Estimate::new(
            Scaled { value: u32::try_from(forced).map_err(Error::internal)?.into(), exponent: 0 },
            0.0,
        ));
    };
    let widest = (what.bytes() / BYTES_PER_BEAM_STATE).clamp(TIMED_WIDTHS[0] as u64, TIMED_WIDTHS[1] as u64) as usize;
    let batches = run(&beams, directed, widest, &mut Random::new(options.seed.unwrap_or(0)), &control)?;
    Estimate::pooled(&batches).map(|estimate| Estimate { is_narrow: width <= NARROW, ..estimate }).ok_or_else(|| {
        Error::new(ErrorKind::Memory, "there is a tour, but no run of the estimate came to one")
            .help(Setting::TimeLimit.to("allow it longer"))
    })
}

/// The beams, and the width of their sweep. `None` if every move is forced.
fn beams<E: Edges>(instance: &Instance<'_>, control: &Control) -> Result<Option<(Beams, usize)>, Error> {
    let Some((graph, motions)) = Graph::<E>::symmetric(instance, None, control)?.filter(|found| !found.0.is_complete())
    else {
        return Ok(None);
    };
    let sweep_plan = SweepPlan::plan(instance, &graph, &motions, control)?.ok_or_else(|| {
        Error::new(
            ErrorKind::Memory,
            "this estimate is out of reach: the board is so wide that a sweep would have to track more than 63 squares at once",
        )
    })?;
    let width = sweep_plan.width();
    Ok(Some((Beams::new(sweep_plan, instance.problem.symmetry.map_or(1, Symmetry::order), control)?, width)))
}

/// At least one batch, each with the width of its beams.
fn run(
    beams: &Beams,
    directed: bool,
    widest: usize,
    random: &mut Random,
    control: &Control,
) -> Result<Vec<(usize, Batch)>, Stopped> {
    let Some(mut before) = control.time_left() else {
        let width = (STATES_IN_A_RUN / beams.step_count()).clamp(USUAL_WIDTHS[0], USUAL_WIDTHS[1]).min(widest);
        return Ok(vec![(width, beams.batch(width, directed, random, control)?)]);
    };
    let (mut batches, mut width) = (Vec::new(), TIMED_WIDTHS[0]);
    while let Ok(batch) = beams.batch(width, directed, random, control) {
        if batch.is_exact {
            return Ok(vec![(width, batch)]);
        }
        batches.push((width, batch));
        let left = control.time_left().unwrap_or(0.0);
        let fitting = width as f64 * SHARE_OF_TIME * left / (before - left);
        (width, before) = ((fitting as usize).min(16 * width).clamp(TIMED_WIDTHS[0], widest), left);
    }
    if batches.is_empty() { Err(Stopped) } else { Ok(batches) }
}

impl Estimate {
    fn new(Scaled { value, exponent }: Scaled, relative_error: f64) -> Self {
        // Going through the digits rounds once, and alike on every platform.
        let text = format!("{value:e}");
        let (mantissa, power) = text.split_once('e').unwrap_or_default();
        Self {
            mantissa: mantissa.parse().unwrap_or(0.0),
            exponent: exponent + power.parse().unwrap_or(0),
            relative_error,
            is_narrow: true,
        }
    }

    /// The variance of a run goes about inversely with its width, so that is its weight. `None` if all found nothing.
    fn pooled(batches: &[(usize, Batch)]) -> Option<Self> {
        if let [(_, Batch { counts, is_exact: true })] = batches {
            return Some(Self::new(counts[0], 0.0));
        }
        let found = batches.iter().flat_map(|batch| &batch.1.counts).filter(|count| count.value > 0.0);
        let exponent = found.map(|count| Self::new(*count, 0.0).exponent).max()?;
        let (mut sum, mut variance, mut weights) = (0.0, 0.0, 0.0);
        for (width, batch) in batches {
            let counts: Vec<f64> =
                batch.counts.iter().map(|count| shifted(count.value, count.exponent - exponent)).collect();
            let (weight, runs) = (*width as f64, counts.len() as f64);
            let mean = counts.iter().sum::<f64>() / runs;
            let spread = counts.iter().map(|count| (count - mean) * (count - mean)).sum::<f64>() / (runs - 1.0);
            (sum, variance, weights) =
                (sum + weight * mean, variance + weight * weight * spread / runs, weights + weight);
        }
        Some(Self::new(Scaled { value: sum / weights, exponent }, variance.sqrt() / sum))
    }

    /// The estimate, which is infinite if it is too large for a float.
    pub fn value(&self) -> f64 {
        shifted(self.mantissa, self.exponent)
    }

    /// Its standard error. It is 0 if no state had to be dropped, and the value is then exact but for rounding.
    pub fn standard_error(&self) -> f64 {
        shifted(self.mantissa * self.relative_error, self.exponent)
    }

    /// The standard error as a share of the value.
    pub fn relative_error(&self) -> f64 {
        self.relative_error
    }

    /// The logarithm of the value, which fits in a float when the value does not.
    pub fn log10(&self) -> f64 {
        self.mantissa.log10() + self.exponent as f64
    }

    /// Whether the exact count is likely to fit in 1 GiB.
    pub fn is_count_in_reach(&self) -> bool {
        self.is_narrow || self.log10() < MOST_DIGITS_COUNTED
    }

    /// A caution, if a few runs outweigh the rest so far that the standard error is likely to be too small.
    pub fn warning(&self) -> Option<&'static str> {
        (self.relative_error > LARGEST_SURE_ERROR)
            .then_some("a few runs outweigh the rest, so the true count may be far more; allow it more time")
    }
}

fn shifted(value: f64, exponent: i64) -> f64 {
    format!("{value}e{exponent}").parse().unwrap_or(f64::NAN)
}

impl fmt::Display for Estimate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rounded = |value: f64, decimals: usize| {
            let text = format!("{value:.decimals$e}");
            let (digits, power) = text.split_once('e').unwrap_or_default();
            (digits.to_owned(), self.exponent + power.parse().unwrap_or(0))
        };
        if self.mantissa == 0.0 {
            return out.write_str("0 0");
        } else if self.relative_error == 0.0 {
            let (digits, power) = rounded(self.mantissa, 11);
            return write!(out, "{}e{power} 0", digits.trim_end_matches('0').trim_end_matches('.'));
        }
        // The value is given to the same place as the two digits of its error.
        let (error, error_power) = rounded(self.mantissa * self.relative_error, 1);
        let (digits, power) = rounded(self.mantissa, (self.exponent - error_power + 1).clamp(1, 11) as usize);
        write!(out, "{digits}e{power} {error}e{error_power}")
    }
}
