//! A count that meets in the middle, as one stage from the first step to the last.
//!
//! The heads of the halves are quick to sweep again, so its files have no states: each has the cycles of some shards.

use std::ops::Range;
use std::path::Path;

use num_bigint::BigUint;

use super::errors::with_advice;
use super::file::{Origin, Output, SHARDS};
use crate::count::Sweep;
use crate::count::halves::{Halves, Meeting, Pool};
use crate::count::layer::Totals;
use crate::error::{Error, ErrorKind};
use crate::options::Control;

/// The heads may take one part in so many of the memory. With less, the largest branch repeats so much that a sweep is faster.
const HEADS_IN_MEMORY: u64 = 6;
/// A worker has at least so many ranges of shards, so that all end at about the same time.
const RANGES_PER_WORKER: usize = 6;

/// The halves of a sweep whose plan has this checksum of them.
pub(super) fn halves(sweep: &Sweep, checksum: u32) -> Result<Halves<'_>, Error> {
    Halves::of(sweep).filter(|halves| halves.checksum() == checksum).ok_or_else(|| {
        Error::input("the folder has other halves of the board than this program makes")
            .help("use one release for the whole count, on every machine")
    })
}

/// The halves with their heads swept, unless they are no faster or would not fit.
pub(super) fn try_out<T>(
    sweep: &Sweep,
    memory: u64,
    control: &Control,
    then: impl FnOnce(&Halves<'_>, &Meeting<'_>) -> Result<T, Error>,
) -> Result<Option<T>, Error> {
    let (Some(halves), pool) = (Halves::if_faster(sweep), Pool::new(memory)) else { return Ok(None) };
    match halves.begin(&pool, control) {
        Ok(meeting) if meeting.bytes() <= memory / HEADS_IN_MEMORY => then(&halves, &meeting).map(Some),
        Err(error) if error.kind() != ErrorKind::Memory => Err(error),
        _ => Ok(None),
    }
}

/// The parts of the gaps that are to be counted, each within one branch; and the rest, which have no cycles of their own.
pub(super) fn sort_out(halves: &Halves<'_>, gaps: &[Range<u32>]) -> [Vec<Range<u32>>; 2] {
    let in_gaps = |ranges: Vec<Range<u32>>| {
        let common = |range: Range<u32>| gaps.iter().map(move |gap| gap.start.max(range.start)..gap.end.min(range.end));
        ranges.into_iter().flat_map(common).filter(|range| !range.is_empty()).collect()
    };
    let mut bounds: Vec<u32> =
        halves.branches().into_iter().flat_map(|range| [range.start, range.end]).chain([0, SHARDS]).collect();
    bounds.sort_unstable();
    [halves.branches(), bounds.chunks(2).map(|pair| pair[0]..pair[1]).collect()].map(in_gaps)
}

/// The ranges of each worker. Every part of a branch repeats its first stage, so the large ones are cut up only for many.
pub(super) fn deal(mut ranges: Vec<Range<u32>>, workers: usize) -> Vec<Vec<Range<u32>>> {
    while ranges.len() < RANGES_PER_WORKER * workers
        && let Some(place) = (0..ranges.len())
            .filter(|&place| ranges[place].len() > 1)
            .max_by_key(|&place| ranges[place].len() * ranges.len() / (place + 1))
    {
        let (whole, third) = (ranges[place].clone(), ranges[place].len().div_ceil(3));
        ranges.splice(
            place..=place,
            whole.clone().step_by(third).map(|start| start..whole.end.min(start + third as u32)),
        );
    }
    let mut hands = vec![Vec::new(); workers.min(ranges.len())];
    // There and back, since the first are the largest.
    let turns = (0..hands.len()).chain((0..hands.len()).rev()).cycle();
    ranges.into_iter().zip(turns).for_each(|(range, hand)| hands[hand].push(range));
    hands
}

/// `origin` is that of the file but for its shards.
pub(super) fn store(origin: &Origin, folder: &Path, shards: &Range<u32>, cycles: &BigUint) -> Result<(), Error> {
    let totals = Totals([(0, [cycles.clone(), BigUint::ZERO])].into());
    Output::new(Origin { shards: shards.clone(), ..origin.clone() }, 0, folder)?.finish(totals)
}

pub(super) fn count(meeting: &Meeting<'_>, ranges: &[Range<u32>], origin: &Origin, folder: &Path) -> Result<(), Error> {
    meeting.count(ranges, |shards, cycles| store(origin, folder, shards, cycles)).map(drop).map_err(with_advice)
}
