//! The complete search where each square is known to lie in the first part of the tour or in the second, as on four
//! rows (`Blocks`). It meets in the middle: the two parts are listed apart, and paired by their sums.
//!
//! Only hashes of the first parts are kept. They pick out the few second parts that have a match, for which the first
//! parts are listed again.

use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashMap;

use super::ground::Ground;
use crate::algorithms::bits::ones;
use crate::algorithms::cdcl::Satisfiability;
use crate::clues::{Blocks, PartialNumbering};
use crate::error::{Error, ErrorKind};
use crate::graph::arcs::{BACK, FORWARD};
use crate::model::Tour;
use crate::options::{Control, Stopped};
use crate::random::Random;
use crate::verify::obeys;

/// They take 2 GB, and are enough for 4x22.
const MOST_PATHS: u64 = 1 << 27;
/// A step of this search takes as long as so much work of the other.
const WORK_OF_A_STEP: u64 = 10;
const STEPS_BETWEEN_CHECKS: u64 = 1 << 16;

pub(super) struct Halves {
    /// The two parts, for each colour that the tour may start on and that has not been searched.
    splits: Vec<[Half; 2]>,
    /// The hash of the sums that are due.
    due: u64,
    found: Vec<Tour>,
    random: Random,
}

/// A set of its squares is a word of bits. It is walked from the end of the tour that it has, towards the middle.
struct Half {
    squares: Vec<u32>,
    /// Where each square leads, and the squares that it is joined to in either direction.
    onward: Vec<u64>,
    near: Vec<u64>,
    /// For each place along the walk, its step from 1 and the squares that may be there.
    steps: Vec<(u64, u64)>,
    /// What each square adds to the hash, times its step.
    keys: Vec<u64>,
}

/// Why a listing has ended early.
enum Halt {
    Stopped,
    OutOfWork,
    OutOfRoom,
}

/// What all threads have done so far.
struct Tally<'a> {
    steps: AtomicU64,
    paths: AtomicU64,
    most_steps: u64,
    control: &'a Control,
}

struct Walk<'a, F> {
    half: &'a Half,
    tally: &'a Tally<'a>,
    path: Vec<u8>,
    steps: u64,
    found: F,
}

impl Halves {
    /// `None` unless the tour has two such parts, each of at most 64 squares.
    pub fn new(ground: &Ground, mut random: Random) -> Option<Self> {
        let (arcs, order) = (&ground.arcs, &ground.plain_tour.indices);
        let keys: Vec<u64> = (0..ground.line_count()).map(|_| random.word()).collect();
        let split = |like_step: usize| {
            let mut numbering = PartialNumbering::blank(arcs);
            numbering.write(*order.get(like_step)?, 0);
            let Blocks { order, cuts, .. } = Blocks::new(arcs, &numbering, order.clone());
            let cut = cuts.into_iter().min_by_key(|&cut| cut.abs_diff(arcs.steps() - cut))?;
            let (first, second) = order.split_at(cut as usize);
            Some([Half::new(ground, first, FORWARD, &keys)?, Half::new(ground, second, BACK, &keys)?])
        };
        let mut splits = vec![split(0)?, split(1)?];
        random.shuffle(&mut splits);
        let due = (0..)
            .zip(&keys)
            .fold(0, |due: u64, (line, key)| due.wrapping_add(key.wrapping_mul(ground.sum(line) as u64)));
        Some(Self { splits, due, found: Vec::new(), random })
    }

    /// The next tour, unless that takes more than so much work. `Impossible` once all have been given.
    pub fn next(&mut self, ground: &Ground, work: u64, control: &Control) -> Result<Satisfiability<Tour>, Error> {
        while let Some(split) = self.splits.last().filter(|_| self.found.is_empty()) {
            let tally = Tally { steps: 0.into(), paths: 0.into(), most_steps: work / WORK_OF_A_STEP, control };
            self.found = match self.pair(ground, split, &tally) {
                Ok(found) => found,
                Err(Halt::Stopped) => return Err(Stopped.into()),
                Err(Halt::OutOfWork) => return Ok(Satisfiability::Undecided),
                Err(Halt::OutOfRoom) => {
                    return Err(Error::new(
                        ErrorKind::Memory,
                        "the board has too many half tours to pair them by their sums",
                    )
                    .help("give some clues; without any, the search has room for four rows of 22 squares"));
                }
            };
            self.random.shuffle(&mut self.found);
            self.splits.pop();
        }
        Ok(self.found.pop().map_or(Satisfiability::Impossible, Satisfiability::Possible))
    }

    fn pair(&self, ground: &Ground, [first, second]: &[Half; 2], tally: &Tally<'_>) -> Result<Vec<Tour>, Halt> {
        tally.control.report("halves", first.squares.len(), "squares");
        let mut hashes = first.list(tally, |hash, _, kept| kept.push(hash))?;
        hashes.sort_unstable();
        // Hashes are spread evenly, so their first bits nearly tell their place.
        let shift = 64 - hashes.len().max(4).ilog2();
        let starts: Vec<u32> = (0..1u64 << (64 - shift))
            .scan(0, |place, top| {
                *place += hashes[*place..].iter().take_while(|&&hash| hash >> shift < top).count();
                Some(*place as u32)
            })
            .collect();
        let is_known = |hash: u64| {
            hashes[starts[(hash >> shift) as usize] as usize..].iter().find(|&&known| known >= hash) == Some(&hash)
        };
        let mut matches = FxHashMap::<u64, Vec<Vec<u8>>>::default();
        let lacking = |hash: u64| self.due.wrapping_sub(hash);
        for (hash, path) in second
            .list(tally, |hash, path, kept| kept.extend(is_known(lacking(hash)).then(|| (hash, path.to_vec()))))?
        {
            matches.entry(lacking(hash)).or_default().push(path);
        }
        first.list(tally, |hash, path, kept| {
            let last = |half: &Half, path: &[u8]| half.squares[usize::from(path[path.len() - 1])];
            for rest in matches
                .get(&hash)
                .into_iter()
                .flatten()
                .filter(|rest| ground.arcs.allows(last(first, path), last(second, rest)))
            {
                let squares = path.iter().map(|&own| first.squares[usize::from(own)]);
                let tour = ground
                    .problem
                    .tour(squares.chain(rest.iter().rev().map(|&own| second.squares[usize::from(own)])).collect());
                kept.extend(obeys(&ground.problem, &tour).then_some(tour));
            }
        })
    }
}

impl Half {
    fn new(ground: &Ground, squares: &[u32], direction: usize, keys: &[u64]) -> Option<Self> {
        let (arcs, squares) = (&ground.arcs, Some(squares).filter(|squares| squares.len() <= 64)?);
        let set = |is_in: &dyn Fn(u32) -> bool| {
            (0..).zip(squares).map(|(bit, &square)| u64::from(is_in(square)) << bit).sum::<u64>()
        };
        let [forward, back] = [FORWARD, BACK].map(|way| {
            squares.iter().map(|&own| set(&|other| arcs.near[way].of(own).contains(&other))).collect::<Vec<_>>()
        });
        let step = |place: u32| {
            let step = if direction == FORWARD { place } else { arcs.steps() - 1 - place };
            // The squares are in the order of some tour, so they alternate in colour.
            let of_its_colour = 0x5555_5555_5555_5555 << (step % 2);
            (u64::from(step) + 1, set(&|square| ground.allows(square, step)) & of_its_colour)
        };
        Some(Self {
            squares: squares.into(),
            near: forward.iter().zip(&back).map(|(forward, back)| forward | back).collect(),
            onward: if direction == FORWARD { forward } else { back },
            steps: (0..squares.len() as u32).map(step).collect(),
            keys: squares
                .iter()
                .map(|&square| ground.lines(square).fold(0, |key: u64, line| key.wrapping_add(keys[line as usize])))
                .collect(),
        })
    }

    /// Shows `found` the hash and the squares of each path through all of them, and gives what that has kept.
    fn list<T: Send>(&self, tally: &Tally<'_>, found: impl Fn(u64, &[u8], &mut Vec<T>) + Sync) -> Result<Vec<T>, Halt> {
        let all = u64::MAX >> (64 - self.squares.len());
        let ends = ones(all).filter(|&square| self.near[square].count_ones() < 2).map(|square| 1 << square).sum();
        let kept = tally.control.threads.map(ones(self.steps[0].1), |first| {
            let mut kept = Vec::new();
            let found = |hash: u64, path: &[u8]| {
                let before = kept.len();
                found(hash, path, &mut kept);
                kept.len() > before
                    && kept.len().is_multiple_of(1024)
                    && tally.paths.fetch_add(1024, Ordering::Relaxed) > MOST_PATHS
            };
            Walk { half: self, tally, path: Vec::new(), steps: 0, found }.go_to(first, all, ends, 0).map(|()| kept)
        });
        kept.into_iter().try_fold(Vec::new(), |mut all, kept| kept.map(|kept| all.extend(kept)).map(|()| all))
    }

    /// Whether some squares are in one piece.
    #[inline]
    fn is_connected(&self, squares: u64) -> bool {
        let mut due = squares & squares.wrapping_neg();
        let mut unreached = squares ^ due;
        while due != 0 && unreached != 0 {
            let new = self.near[due.trailing_zeros() as usize] & unreached;
            (unreached, due) = (unreached ^ new, due & (due - 1) | new);
        }
        unreached == 0
    }
}

/// `found` says whether it has run out of room.
impl<F: FnMut(u64, &[u8]) -> bool> Walk<'_, F> {
    /// `ends` are the empty squares that cannot be passed through, of which there may be one.
    fn go_to(&mut self, square: usize, empty: u64, ends: u64, hash: u64) -> Result<(), Halt> {
        let (half, place) = (self.half, self.path.len());
        let (empty, hash) =
            (empty & !(1 << square), hash.wrapping_add(half.keys[square].wrapping_mul(half.steps[place].0)));
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_BETWEEN_CHECKS) {
            self.tally.control.check().map_err(|_| Halt::Stopped)?;
            if self.tally.steps.fetch_add(STEPS_BETWEEN_CHECKS, Ordering::Relaxed) > self.tally.most_steps {
                return Err(Halt::OutOfWork);
            }
        }
        self.path.push(square as u8);
        let around = half.near[square] & empty;
        if empty == 0 && (self.found)(hash, &self.path) {
            return Err(Halt::OutOfRoom);
        } else if around != 0 && (has_at_most_one(around) || half.is_connected(empty)) {
            let ends = ones(around)
                .filter(|&near| has_at_most_one(half.near[near] & empty))
                .fold(ends, |ends, near| ends | 1 << near);
            for next in ones(half.onward[square] & empty & half.steps[place + 1].1) {
                let others = ends & empty & !(1 << next);
                if has_at_most_one(others) && others & !half.steps[half.steps.len() - 1].1 == 0 {
                    self.go_to(next, empty, others, hash)?;
                }
            }
        }
        self.path.pop();
        Ok(())
    }
}

#[inline]
fn has_at_most_one(set: u64) -> bool {
    set & set.wrapping_sub(1) == 0
}
