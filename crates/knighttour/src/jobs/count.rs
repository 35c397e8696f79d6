//! Choosing between the two ways to count: the sweep, whose cost goes with the width of the board,
//! and the search, whose cost goes with the number of tours.

use std::fmt;

use num_bigint::BigUint;

use super::list::Tours;
use crate::count::Sweep;
use crate::error::{Error, ErrorKind};
use crate::graph::{Edges, Premises, Strides, Table};
use crate::model::Problem;
use crate::options::{Control, Options};
use crate::tuning::choice::{LONGEST_SEARCH, NARROW, SHORT_SEARCH, SMALL_LIMIT, TRIAL_SQUARES, TRIAL_STEPS};

/// What [`count`] counts, and what it may use.
#[derive(Clone, Copy, Debug, Default)]
pub struct CountOptions {
    directed: bool,
    limit: Option<u64>,
    memory: Option<u64>,
}

impl CountOptions {
    /// All tours, a tour and its reverse being one, in most of the memory that is free.
    pub fn new() -> Self {
        Self::default()
    }

    /// Counts each direction that meets the problem, as is always done where there are clues.
    #[must_use]
    pub fn directed(mut self, directed: bool) -> Self {
        self.directed = directed;
        self
    }

    /// Counts no further than this. A limit of 2 asks whether the tour is unique.
    #[must_use]
    pub fn limit(mut self, limit: u64) -> Self {
        self.limit = Some(limit);
        self
    }

    /// Fails with [`ErrorKind::Memory`] rather than use more bytes than this.
    #[must_use]
    pub fn memory(mut self, bytes: u64) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// As [`Self::memory`], from text such as `500M` or `1.5 GiB`. The units are powers of 1,024.
    pub fn memory_text(self, text: &str) -> Result<Self, Error> {
        let upper = text.trim().to_ascii_uppercase();
        let bare = upper.trim_end_matches('B').trim_end_matches('I');
        let power = bare.chars().last().and_then(|unit| "KMGT".find(unit)).map_or(0, |place| place + 1);
        match bare[..bare.len() - power.min(1)].trim().parse::<f64>() {
            Ok(number) if number > 0.0 => Ok(self.memory((number * (1u64 << (10 * power)) as f64) as u64)),
            _ => Err(Error::input(format!("the memory is {text:?}; give a size such as 500M or 2G"))),
        }
    }
}

/// A number of tours, of any size. It displays in decimal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(BigUint);

impl Count {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        (&self.0).try_into().ok()
    }

    /// The number in base 256, lowest digit first, for any library of big integers.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_bytes_le()
    }
}

impl fmt::Display for Count {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// The exact number of tours of a problem. Rotations and reflections count apart.
///
/// ```
/// use knighttour::{CountOptions, Options, Problem, count};
///
/// let tours = count(&Problem::new(6, 6)?, &CountOptions::new(), &Options::new())?;
/// assert_eq!(tours.to_u128(), Some(9862));
/// # Ok::<(), knighttour::Error>(())
/// ```
pub fn count(problem: &Problem, what: &CountOptions, options: &Options) -> Result<Count, Error> {
    if !problem.clues.is_empty() && problem.clue_fault().is_none() && problem.clues_are_moves() {
        return count(&problem.without_clues(), &what.directed(true), options);
    }
    let control = options.start();
    let memory = what.memory.unwrap_or_else(crate::count::default_memory);
    crate::count::check_graph_fits(problem.held_area()?, memory)?;
    let tours = Tours::new(problem, control.clone())?.directed(what.directed);
    let mut counter = CountBySearch { tours, found: 0, limit: what.limit.unwrap_or(u64::MAX), control: &control };
    if counter.limit > SMALL_LIMIT
        && counter.tours.enumeration().is_some()
        && let Ok(premises) = Premises::check(problem, &control)?
        && let Some(total) = match premises.table {
            None => sweep_if_better::<Strides>(&premises, what, memory, &mut counter)?,
            Some(_) => sweep_if_better::<Table>(&premises, what, memory, &mut counter)?,
        }
    {
        return Ok(Count(what.limit.map_or(total.clone(), |limit| total.min(limit.into()))));
    }
    counter.search(u64::MAX, u64::MAX)?;
    Ok(Count(counter.found.into()))
}

/// The count by a sweep; or `None` if the search, which may have begun, should go on instead.
fn sweep_if_better<E: Edges>(
    premises: &Premises<'_>,
    what: &CountOptions,
    memory: u64,
    counter: &mut CountBySearch<'_>,
) -> Result<Option<BigUint>, Error> {
    let control = counter.control;
    let sweep = Sweep::<E>::plan(premises, control)?;
    let is_narrow = what.limit.is_none() && sweep.as_ref().is_some_and(|sweep| sweep.width() <= NARROW);
    // Whoever sets a memory limit wants to hear that it was hit, not to wait for hours.
    let longest = if what.memory.is_some() && sweep.is_some() { SHORT_SEARCH } else { LONGEST_SEARCH };
    let trial_tours = TRIAL_SQUARES.div_ceil(premises.problem.square_count());
    if !is_narrow && (counter.search(TRIAL_STEPS, trial_tours)? || counter.estimate()? <= SHORT_SEARCH) {
        return Ok(None);
    }
    match sweep.map_or_else(|| Err(crate::count::too_wide()), |sweep| sweep.count(what.directed, memory, control)) {
        Err(error) if error.kind() == ErrorKind::Memory && counter.estimate()? <= longest => Ok(None),
        result => result.map(Some),
    }
}

/// A count by search, which can be put down and taken up again.
struct CountBySearch<'a> {
    tours: Tours,
    found: u64,
    limit: u64,
    control: &'a Control,
}

impl CountBySearch<'_> {
    /// Returns whether the count is complete.
    fn search(&mut self, last_step: u64, last_tour: u64) -> Result<bool, Error> {
        while self.found < self.limit.min(last_tour) && self.tours.advance(last_step)?.is_some() {
            if self.found.is_multiple_of(4096) {
                self.control.report("search", self.found as usize, "tours");
            }
            self.found += 1;
        }
        Ok(self.found == self.limit || self.tours.is_exhausted())
    }

    /// About how many steps the whole search takes. With a limit, it takes a few for each tour.
    fn estimate(&self) -> Result<f64, Error> {
        let steps = self.tours.enumeration().map_or(Ok(0.0), |enumeration| enumeration.estimate_steps(self.control))?;
        Ok(steps.min(20.0 * self.limit as f64))
    }
}
