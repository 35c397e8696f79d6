//! Making puzzles: mixing a tour, and digging it until the rules of a grade are needed.

use std::sync::Arc;

use super::dig::{Budget, Digger};
use super::options::PuzzleOptions;
use super::pattern::Pattern;
use super::score::Effort;
use super::{rules, zip};
use crate::clues::{PartialNumbering, SegmentExchange};
use crate::error::Error;
use crate::graph::arcs::Arcs;
use crate::model::{Difficulty, Filling, Problem, Puzzle, PuzzleKind, Sources, Tour, counted};
use crate::options::{Control, Options};
use crate::random::Random;
use crate::support::Job;

/// Attempted changes of a tour for each square. A test checks that no trace of the solver's tiling is left.
const MIXING_PER_SQUARE: usize = 100;
/// A small board may seldom give a puzzle of the grade, so it gets more attempts.
const SQUARES_IN_ALL_ATTEMPTS: usize = 10_000;
/// What the searches of a fiendish puzzle may take before another tour is tried, doubled for each ten squares. That
/// is a little over the median from 6x6 to 10x10.
const FIRST_BUDGET: u64 = 50_000;
/// Checks only get harder as clues go, so once so many have run out, no more are made.
const MOST_UNDECIDED_CHECKS: u32 = 8;

const MOST_SQUARES: u64 = 10_000;
/// Up to so many squares, a fiendish puzzle has no clue to spare.
const MOST_SQUARES_OF_A_MINIMAL_PUZZLE: u32 = 100;

impl Problem {
    /// The job of hints, grades and making, which depends on what the numbers mean.
    pub(crate) fn puzzle_job(&self) -> Job {
        if self.is_zip() { Job::Zip } else { Job::Puzzles }
    }
}

fn effort(problem: &Problem, solution: &Tour, control: &Control) -> Result<Effort, Error> {
    if problem.is_zip() {
        return zip::effort(problem, &solution.indices, control);
    }
    let arcs = Arcs::new(problem, control)?;
    Ok(rules::effort(&arcs, PartialNumbering::of(problem, &arcs), &solution.indices, control)?)
}

impl Puzzle {
    fn new(problem: Problem, solution: Tour, filling: Filling) -> Result<Self, Error> {
        crate::verify::certify(&problem, &solution)?;
        let sources = Sources { has_grid: true, says_closed: !problem.open, ..Sources::default() };
        Ok(Self { problem: Problem { sources, ..problem }, solution, filling, score: None })
    }

    /// It must have no other solution.
    pub(crate) fn graded(problem: Problem, solution: Tour, control: &Control) -> Result<Self, Error> {
        let puzzle = Self::new(problem, solution, Filling::Clues(None))?;
        let effort = effort(&puzzle.problem, &puzzle.solution, control)?;
        let score = Some(effort.score(puzzle.solution.indices.len()));
        Ok(Self { filling: Filling::Clues(Some(effort.difficulty)), score, ..puzzle })
    }

    /// Puts a stored puzzle together again from its parts. `cells` counts only for a text, which has no grade. The solution
    /// is verified, but is not proved to be the only one. It has a score if the rules agree with its grade.
    pub fn restore(
        problem: Problem,
        solution: Tour,
        grade: Option<Difficulty>,
        cells: Vec<String>,
    ) -> Result<Self, Error> {
        let is_text = grade.is_none() && !cells.is_empty();
        let mut puzzle =
            Self::new(problem, solution, if is_text { Filling::Text(cells) } else { Filling::Clues(grade) })?;
        if grade.is_some() && Maker::check(&puzzle.problem).is_ok() {
            let effort = effort(&puzzle.problem, &puzzle.solution, &Options::new().start())?;
            puzzle.score = (grade == Some(effort.difficulty)).then(|| effort.score(puzzle.solution.indices.len()));
        }
        Ok(puzzle)
    }

    /// What its maker should know about a puzzle that was made on `board`.
    pub fn warnings(&self, board: &Problem) -> Vec<String> {
        match self.problem.holes.len().saturating_sub(board.holes.len()) {
            0 => Vec::new(),
            left => vec![format!("the text does not fill the board, so it has {}", counted(left as u64, "more hole"))],
        }
    }
}

pub(crate) struct Maker<'a> {
    problem: &'a Problem,
    what: &'a PuzzleOptions,
    arcs: Arc<Arcs>,
    fixed: PartialNumbering,
    pattern: Pattern,
    control: &'a Control,
}

impl<'a> Maker<'a> {
    /// Fails at once for a board that no puzzle can be made on.
    pub fn check(problem: &Problem) -> Result<(), Error> {
        problem.engine_for(problem.puzzle_job())?;
        if problem.board.area() > MOST_SQUARES {
            let size = problem.size();
            return Err(Error::limit(format!(
                "a board of {size} is too large for a puzzle: the limit is 10,000 squares"
            )));
        }
        Ok(())
    }

    /// The problem must have a tour, which any in `what` must be.
    pub fn new(problem: &'a Problem, what: &'a PuzzleOptions, control: &'a Control) -> Result<Self, Error> {
        if what.has_walls && !problem.is_zip() {
            return Err(
                Error::input("only a Zip is made with walls").help("choose the kind zip, or leave out the walls")
            );
        } else if problem.is_zip() && !problem.clues.is_empty() {
            return Err(Error::input("the numbers of a Zip are waypoints, so it cannot keep a clue that is a step"));
        }
        let (arcs, pattern) = (Arc::new(Arcs::new(problem, control)?), Pattern::new(problem, what.pattern)?);
        Ok(Self { problem, what, fixed: PartialNumbering::of(problem, &arcs), arcs, pattern, control })
    }

    /// Each grade has its share of the puzzles.
    pub fn with_clues(&self, seed: u64) -> Result<Vec<Puzzle>, Error> {
        let mut puzzles = Vec::new();
        for (grade, number) in self.what.shares()? {
            let random = generator(seed, &format!("{grade}{}", self.problem.kind.map_or("", PuzzleKind::name)));
            puzzles.extend(self.several(number, random, |random, control| self.clued(grade, random, control))?);
        }
        if self.what.is_rising() {
            puzzles.sort_by_key(Puzzle::score);
        }
        Ok(puzzles)
    }

    pub fn with_text(&self, parts: &[String], seed: u64) -> Result<Vec<Puzzle>, Error> {
        self.several(self.what.shares()?[0].1, generator(seed, &parts.join(" ")), |random, control| {
            let mut tour = self.mixed_tour(random, control)?;
            let unused = tour.indices.drain(parts.len()..).map(|index| self.problem.board.square(index as usize));
            let mut holes: Vec<_> = unused.chain(self.problem.holes()).collect();
            holes.sort_unstable();
            let start = tour.squares().next();
            Puzzle::new(Problem { holes, start, ..self.problem.clone() }, tour, Filling::Text(parts.into()))
        })
    }

    fn attempts(&self) -> usize {
        (SQUARES_IN_ALL_ATTEMPTS / self.arcs.squares.len()).clamp(4, 1000)
    }

    fn several(
        &self,
        number: usize,
        mut random: Random,
        one: impl Fn(&mut Random, &Control) -> Result<Puzzle, Error> + Sync,
    ) -> Result<Vec<Puzzle>, Error> {
        let (mut puzzles, mut repeats) = (Vec::new(), 0);
        let each = if number > 1 { self.control.silent() } else { self.control.clone() };
        while puzzles.len() < number {
            self.control.report("make", puzzles.len(), "puzzles");
            let batch = (number - puzzles.len()).min(if number > 1 { 4 * self.control.threads.count() } else { 1 });
            let seeds: Vec<Random> = (0..batch).map(|_| random.fork()).collect();
            for made in self.control.threads.map(seeds, |mut random| one(&mut random, &each)) {
                match made? {
                    puzzle if !puzzles.contains(&puzzle) => puzzles.push(puzzle),
                    _ if repeats < self.attempts() + number => repeats += 1,
                    _ => {
                        let found = counted(puzzles.len() as u64, "different puzzle");
                        return Err(Error::input(format!("found only {found} of this kind on this board"))
                            .help("ask for fewer, or choose a larger board"));
                    }
                }
            }
        }
        Ok(puzzles)
    }

    /// Digs one tour after another, until a puzzle needs the rules of its grade.
    fn clued(&self, grade: Difficulty, random: &mut Random, control: &Control) -> Result<Puzzle, Error> {
        let (Self { problem, arcs, pattern, what, .. }, mut attempts) = (self, 0);
        let mut budget = match arcs.steps() {
            ..=MOST_SQUARES_OF_A_MINIMAL_PUZZLE => Budget::InAll(FIRST_BUDGET << (arcs.steps() / 10)),
            _ => Budget::Failures(MOST_UNDECIDED_CHECKS),
        };
        while attempts < self.attempts() {
            let tour = self.mixed_tour(random, control)?;
            let solution = &tour.indices[..];
            let dug = if problem.is_zip() {
                zip::Digger { board: problem, solution, grade, pattern, control }.dig(what.has_walls, random)?
            } else if let Some(numbering) =
                (Digger { arcs, solution, grade, pattern, budget, control }).dig(&self.kept(solution), random)?
            {
                let clues = numbering.written().map(|step| numbering.clue(problem.board, step)).collect();
                Problem { clues, start: None, end: None, ..(*problem).clone() }
            } else {
                // A few tours take a hundred times the usual work, and another is the quicker way.
                if let Budget::InAll(work) = &mut budget {
                    *work = work.saturating_add(*work / 4);
                }
                continue;
            };
            let puzzle = Puzzle::graded(dug, tour, control)?;
            let lacks_walls = what.has_walls && puzzle.problem.walls().is_empty() && 2 * attempts < self.attempts();
            if puzzle.difficulty() == Some(grade) && !lacks_walls {
                return Ok(puzzle);
            }
            attempts += 1;
        }
        let place = problem.place();
        Err(Error::input(format!(
            "found no {grade} puzzle on {place}: each of {attempts} that were tried could be solved by easier rules"
        ))
        .help("choose an easier grade, or a larger board"))
    }

    /// The numbers that no digging may take.
    fn kept(&self, solution: &[u32]) -> PartialNumbering {
        let mut kept = self.fixed.clone();
        for step in [0, self.arcs.steps() - 1] {
            if (self.what.shows_ends || self.problem.kind.is_some()) && !kept.has(step) {
                kept.write(solution[step as usize], step);
            }
        }
        kept
    }

    /// The solver's tours show its tiling, so one is changed at random until nothing of that is left.
    fn mixed_tour(&self, random: &mut Random, control: &Control) -> Result<Tour, Error> {
        if let Some(chosen) = &self.what.tour {
            return Ok(self.problem.tour(chosen.indices.clone()));
        }
        let (arcs, mut pinned) = (&*self.arcs, self.fixed.clone());
        let mut tour = crate::engine::search_again(self.problem, random.bits().into(), control)?;
        for (step, &square) in (0..).zip(&tour.indices).filter(|each| arcs.waypoints.contains(each.1)) {
            if !pinned.has(step) {
                pinned.write(square, step);
            }
        }
        let is_free = pinned.blanks == arcs.steps();
        if is_free && arcs.closed {
            tour.indices.rotate_left(random.below(arcs.steps()) as usize);
            pinned.write(tour.indices[0], 0);
        }
        // Segment exchange would break a symmetry, and the search for one leaves no tiling.
        if arcs.motions.is_empty() {
            let mut exchanger = SegmentExchange::new(arcs, &pinned, &tour.indices);
            exchanger.mix(MIXING_PER_SQUARE * arcs.squares.len(), random, control)?;
            tour.indices = exchanger.order();
        }
        if is_free && arcs.is_two_way && random.one_in(2) {
            tour.reverse();
        }
        Ok(tour)
    }
}

/// Each grade, kind and text has its own random numbers, so that the solution of one puzzle does not give away another.
fn generator(seed: u64, name: &str) -> Random {
    Random::new(name.bytes().fold(seed, |state, byte| Random::new(state).word() ^ u64::from(byte)))
}
