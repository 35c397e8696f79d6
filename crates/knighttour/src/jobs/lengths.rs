//! The counts of one problem on boards of many lengths.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::count::{Count, count_under};
use super::count_options::CountOptions;
use crate::count::Sweep;
use crate::error::{Error, ErrorKind};
use crate::graph::Instance;
use crate::graph::with_edges;
use crate::model::{Board, Move, Problem, Square, Surface};
use crate::options::{Control, Options};
use crate::support::{Engine, Job};

/// Boards of several lengths share a sweep that is no wider. Beyond it the longest outweighs the rest.
const WIDEST_SHARED: usize = 20;

const MOST_LENGTHS: u32 = 100_000;

/// Counts the tours of the first `shortest` columns of a problem's board, then of one more, and so on to the whole.
///
/// On a plane that is one sweep, or two where the colours of the ends alternate. A hole or a forbidden move beyond a
/// board's last column is left out there. Every other fact must lie on the shortest board. There may be at most
/// 100,000 lengths.
///
/// ```
/// use knighttour::{CountOptions, Options, Problem, count_lengths};
///
/// let counts = count_lengths(&Problem::new(3, 12)?, 10, &CountOptions::new(), &Options::new())?;
/// let lines: Vec<String> = counts.map(|each| each.map(|(columns, count)| format!("{columns} {count}"))).collect::<Result<_, _>>()?;
/// assert_eq!(lines, ["10 16", "11 0", "12 176"]);
/// # Ok::<(), knighttour::Error>(())
/// ```
pub fn count_lengths(
    problem: &Problem,
    shortest: u32,
    what: &CountOptions,
    options: &Options,
) -> Result<LengthCounts, Error> {
    counts_from(problem, Board { columns: shortest, ..problem.board }, what, options)
}

/// Counts the tours of the square with this side at the top left of a square board, then of the next larger, and so on to
/// the whole. The rest is as for [`count_lengths`], but each is counted by itself.
///
/// ```
/// use knighttour::{CountOptions, Options, Problem, count_sides};
///
/// let counts = count_sides(&Problem::new(6, 6)?, 5, &CountOptions::new(), &Options::new())?;
/// assert_eq!(counts.map(|each| each.unwrap().1.to_string()).collect::<Vec<_>>(), ["0", "9862"]);
/// # Ok::<(), knighttour::Error>(())
/// ```
pub fn count_sides(
    problem: &Problem,
    smallest: u32,
    what: &CountOptions,
    options: &Options,
) -> Result<LengthCounts, Error> {
    problem.engine_for(Job::CountLengths)?;
    if problem.rows() != problem.columns() || problem.layers() > 1 {
        return Err(Error::input(format!("a range of square boards cannot end with {}", problem.size())));
    }
    counts_from(problem, Board { rows: smallest, columns: smallest }, what, options)
}

fn counts_from(problem: &Problem, first: Board, what: &CountOptions, options: &Options) -> Result<LengthCounts, Error> {
    let (shortest, is_square) = (first.columns, first.rows != problem.board.rows);
    if is_square && !problem.spelling.algebraic.is_empty() {
        return Err(Error::input(
            "a name such as a1 counts from the bottom, so it is another square on each board of the range",
        )
        .help("write squares as row,column"));
    }
    let (longest, engine) = (problem.board.columns, problem.engine_for(Job::CountLengths)?);
    if !(1..=longest).contains(&shortest) {
        return Err(Error::input(format!("the lengths {shortest}..{longest} are no range; give one such as 5x6..20")));
    } else if longest - shortest >= MOST_LENGTHS {
        return Err(Error::limit(format!("the lengths {shortest}..{longest} are too many: the limit is 100,000")));
    } else if problem.surface() != Surface::Plane && problem.extra_moves().len() > 0 {
        return Err(Error::input(
            "a range of lengths cannot have extra moves on a surface, where some length may make them leaps",
        ));
    }
    let moves = problem
        .given_moves()
        .chain(problem.given_edges())
        .chain(problem.extra_moves())
        .flat_map(|step| [step.from, step.to]);
    let mut named = moves
        .chain(problem.start)
        .chain(problem.end)
        .chain(problem.waypoints())
        .chain(problem.clues().map(|clue| clue.0));
    let reach = |square: Square| if is_square { square.row.max(square.column) } else { square.column };
    if let Some(square) = named.find(|&square| reach(square) > shortest as i32) {
        return Err(Error::input(format!("the problem names {square}, which is off the first board, of {first}"))
            .help(format!("begin the range at {}", reach(square))));
    }
    let what = what.with_memory_known();
    crate::count::check_graph_fits(problem.held_area()?, what.bytes())?;
    Ok(LengthCounts {
        problem: problem.clone(),
        what,
        control: options.start(),
        lengths: shortest..=longest,
        is_square,
        known: (is_square || engine != Engine::SharedSweep || what.classes || what.limit.is_some()).then(BTreeMap::new),
    })
}

/// The iterator that [`count_lengths`] or [`count_sides`] returns: each number of columns, with its count. It ends after an error.
pub struct LengthCounts {
    problem: Problem,
    what: CountOptions,
    control: Control,
    lengths: RangeInclusive<u32>,
    /// Whether the rows grow with the columns.
    is_square: bool,
    /// What the shared sweeps have found, once they have been made. It is empty from the start if there can be none.
    known: Option<BTreeMap<u32, BigUint>>,
}

/// Boards that one sweep can count: the longest, and the lengths of all.
struct Family {
    longest: Problem,
    has_direction: bool,
    has_twin_hubs: bool,
    /// The squares at which a tour may start, and those at which it may end.
    ends: [Vec<Square>; 2],
    lengths: Vec<u32>,
}

impl Family {
    fn of(instance: &Instance<'_>) -> Self {
        let (problem, direction) = (instance.problem, instance.direction);
        let ends = [0, 1].map(|which| {
            let mut squares = Vec::new();
            if problem.open {
                instance.for_each_possible_end(which, |index| squares.push(problem.board.square(index)));
            }
            squares
        });
        let (has_direction, has_twin_hubs) = (direction.matters, direction.has_twin_hubs);
        Self { longest: problem.clone(), has_direction, has_twin_hubs, ends, lengths: vec![problem.board.columns] }
    }

    fn suits(&self, shorter: &Self) -> bool {
        let agree = |(own, theirs): (&Vec<Square>, &Vec<Square>)| {
            own.iter().filter(|&&end| shorter.longest.board.contains(end)).eq(theirs)
        };
        (self.has_direction, self.has_twin_hubs) == (shorter.has_direction, shorter.has_twin_hubs)
            && self.ends.iter().zip(&shorter.ends).all(agree)
    }
}

impl LengthCounts {
    fn shortened(&self, columns: u32) -> Problem {
        let board = Board { columns, rows: if self.is_square { columns } else { self.problem.board.rows } };
        let holes = self.problem.holes().filter(|&hole| board.contains(hole)).collect();
        let mut shorter = Problem { board, holes, forbidden: Vec::new(), ..self.problem.clone() };
        let is_move = |step: &Move| board.contains(step.from) && shorter.targets(step.from).any(|to| to == step.to);
        shorter.forbidden = self.problem.forbidden_moves().filter(is_move).collect();
        shorter
    }

    /// The counts of those lengths, from `shortest` on, that can share a sweep or need none.
    fn sweep(&self, shortest: u32) -> Result<BTreeMap<u32, BigUint>, Error> {
        let (mut known, mut families) = (BTreeMap::new(), Vec::<Family>::new());
        for columns in (shortest..=self.problem.board.columns).rev() {
            self.control.check()?;
            let problem = self.shortened(columns);
            // A sweep has nothing to do on a board whose moves are all given.
            if problem.square_count() <= problem.given.len() as u64 + 3 {
                continue;
            }
            match Instance::compile(&problem, &self.control)?.map(|instance| Family::of(&instance)) {
                Err(_) => _ = known.insert(columns, BigUint::ZERO),
                Ok(own) => match families.iter_mut().find(|family| family.suits(&own)) {
                    Some(family) => family.lengths.push(columns),
                    None => families.push(own),
                },
            }
        }
        for Family { longest, mut lengths, .. } in families.into_iter().filter(|family| family.lengths.len() > 1) {
            let Ok(instance) = Instance::compile(&longest, &self.control)? else { continue };
            lengths.reverse();
            let sweep = with_edges!(instance, E => Sweep::plan_lengths::<E>(&instance, lengths.clone()));
            let Some(sweep) = sweep.filter(|sweep| sweep.width() <= WIDEST_SHARED) else { continue };
            match sweep.count(self.what.directed, self.what.bytes(), &self.control) {
                Err(error) if error.kind() == ErrorKind::Memory => {}
                counts => known.extend(lengths.into_iter().zip(counts?)),
            }
        }
        Ok(known)
    }

    fn count_of(&mut self, columns: u32) -> Result<BigUint, Error> {
        let (problem, what) = (&self.problem, &self.what);

        // A board that is not longer than it is high is better swept the other way.
        if self.known.is_none() && columns > problem.board.rows {
            self.known = Some(self.sweep(columns)?);
        }
        match self.known.as_mut().and_then(|known| known.remove(&columns)) {
            Some(count) => Ok(count),
            None => self
                .control
                .check()
                .map_err(Error::from)
                .and_then(|()| count_under(&self.shortened(columns), what, &self.control)),
        }
    }
}

impl Iterator for LengthCounts {
    type Item = Result<(u32, Count), Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let columns = self.lengths.next()?;
        let count = self.count_of(columns).inspect_err(|_| _ = self.lengths.by_ref().last());
        Some(count.map(|count| (columns, Count(count))))
    }
}

impl std::fmt::Debug for LengthCounts {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("LengthCounts").field("lengths", &self.lengths).finish_non_exhaustive()
    }
}
