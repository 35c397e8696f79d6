//! The exact number of tours.

use std::borrow::Cow;
use std::fmt;

use num_bigint::BigUint;

use super::count_options::CountOptions;
use super::counter::Counter;
use crate::error::Error;
use crate::model::Problem;
use crate::options::{Control, Options};

/// A number of tours, of any size. It displays in decimal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(super) BigUint);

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

/// The exact number of tours of a problem. Rotations and reflections count apart, unless classes are asked for.
///
/// ```
/// use knighttour::{CountOptions, Options, Problem, count};
///
/// let tours = count(&Problem::new(6, 6)?, &CountOptions::new(), &Options::new())?;
/// assert_eq!(tours.to_u128(), Some(9862));
/// # Ok::<(), knighttour::Error>(())
/// ```
pub fn count(problem: &Problem, what: &CountOptions, options: &Options) -> Result<Count, Error> {
    count_under(problem, what, &options.start()).map(Count)
}

pub(super) fn count_under(problem: &Problem, what: &CountOptions, control: &Control) -> Result<BigUint, Error> {
    if what.classes {
        return super::burnside::count_classes(problem, what, control);
    }
    let (problem, directed) = as_moves(problem, what.directed);
    Counter::new(&problem, None, &what.directed(directed), control)?.total()
}

/// The problem without its clues, if they say no more than moves do; and whether direction counts, as it does with any
/// or with sums.
pub(super) fn as_moves(problem: &Problem, directed: bool) -> (Cow<'_, Problem>, bool) {
    let are_moves = !problem.clues.is_empty()
        && problem.magic.is_none()
        && problem.clue_fault().is_none()
        && problem.clues_are_moves();
    (if are_moves { problem.without_clues() } else { Cow::Borrowed(problem) }, directed || problem.is_numbered())
}
