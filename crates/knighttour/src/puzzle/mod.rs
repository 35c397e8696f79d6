//! Puzzles: the rules by which a person solves one, hints, and making one of a grade from a well-mixed tour.

mod dig;
mod hint;
mod mistake;
mod pencil;
mod rules;
mod sentences;
mod text;

use std::sync::Arc;

pub use hint::{Hint, NextNumber, hint};
pub use mistake::Mistake;

use crate::clues::{PartialNumbering, SegmentExchange};
use crate::error::Error;
use crate::graph::arcs::Arcs;
use crate::model::{Difficulty, Outcome, Problem, Puzzle, PuzzleKind, Sources, Tour, counted};
use crate::options::{Control, Options};
use crate::random::Random;
use crate::support::Job;
use dig::{Budget, Digger};
use rules::fill_in;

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
const MOST_PUZZLES: usize = 1000;
/// Up to so many squares, a fiendish puzzle has no clue to spare.
const MOST_SQUARES_OF_A_MINIMAL_PUZZLE: u32 = 100;

/// What [`puzzle`] makes.
#[derive(Clone, Debug, Default)]
pub struct PuzzleOptions {
    difficulty: Option<Difficulty>,
    number: Option<usize>,
    text: Option<String>,
}

impl PuzzleOptions {
    /// One medium puzzle.
    pub fn new() -> Self {
        Self::default()
    }

    /// The grade.
    #[must_use]
    pub fn difficulty(mut self, difficulty: Difficulty) -> Self {
        self.difficulty = Some(difficulty);
        self
    }

    /// So many different puzzles, from 1 to 1,000. The first are those that a smaller number gives.
    #[must_use]
    pub fn number(mut self, number: usize) -> Self {
        self.number = Some(number);
        self
    }

    /// A cryptotour, which has no grade: the letters, syllables or words of a text, whichever fill the board, laid
    /// along a tour. If none does, an open tour may stop early, and the squares that are left become holes.
    #[must_use]
    pub fn text(mut self, text: impl Into<String>) -> Self {
        self.text = Some(text.into());
        self
    }
}

/// Makes puzzles on the board of a problem, which may have 10,000 squares. The seed of `options` decides which.
///
/// Each has exactly one solution, and keeps any clues that the problem has. It is an error if the board does not seem
/// to have so many puzzles of the grade.
///
/// ```
/// use knighttour::{CountOptions, Difficulty, Options, Problem, PuzzleOptions, count, puzzle};
///
/// let (board, options) = (Problem::parse("size(6). open.")?, Options::new());
/// let made = puzzle(&board, &PuzzleOptions::new().difficulty(Difficulty::Hard), &options)?.tour().expect("6x6 has tours");
/// assert_eq!(count(&Problem::parse(made[0].to_string())?, &CountOptions::new(), &options)?.to_u128(), Some(1));
/// # Ok::<(), knighttour::Error>(())
/// ```
pub fn puzzle(problem: &Problem, what: &PuzzleOptions, options: &Options) -> Result<Outcome<Vec<Puzzle>>, Error> {
    problem.engine_for(Job::Puzzles)?;
    let (number, control) = (what.number.unwrap_or(1), options.start());
    if problem.board.area() > MOST_SQUARES {
        return Err(Error::limit(format!(
            "a board of {} is too large for a puzzle: the limit is 10,000 squares",
            problem.size()
        )));
    } else if !(1..=MOST_PUZZLES).contains(&number) {
        return Err(Error::limit(format!("{number} puzzles cannot be made at once; choose from 1 to {MOST_PUZZLES}")));
    }
    let kind = match (&what.text, what.difficulty) {
        (None, difficulty) => PuzzleKind::Clues(Some(difficulty.unwrap_or_default())),
        (Some(text), None) if problem.clues.is_empty() => PuzzleKind::Text(text::parts(text, problem)?),
        (Some(_), _) => return Err(Error::input("a puzzle with a text has neither clues nor a difficulty")),
    };
    if let (PuzzleKind::Text(parts), Some(_)) = (&kind, problem.symmetry)
        && (parts.len() as u64) < problem.square_count()
    {
        return Err(Error::input("a text that does not fill the board would leave holes that break the symmetry")
            .help("give a text with a part for each square"));
    }
    if let Outcome::NoTour(reason) = crate::engine::search(problem, 0, &control)? {
        return Ok(Outcome::NoTour(reason));
    }
    let random = generator(options.seed.unwrap_or(0), &kind);
    Maker::new(problem, kind, control)?.several(number, random).map(Outcome::Tour)
}

/// Each grade and each text has its own random numbers, so that the solution of one puzzle does not give away another.
fn generator(seed: u64, kind: &PuzzleKind) -> Random {
    let name = match kind {
        PuzzleKind::Clues(grade) => grade.unwrap_or_default().to_string(),
        PuzzleKind::Text(parts) => parts.join(" "),
    };
    Random::new(name.bytes().fold(seed, |state, byte| Random::new(state).word() ^ u64::from(byte)))
}

impl Puzzle {
    fn new(problem: Problem, solution: Tour, kind: PuzzleKind) -> Result<Self, Error> {
        crate::verify::certify(&problem, &solution)?;
        let sources = Sources { names: Vec::new(), has_grid: true, says_closed: !problem.open, stated_holes: None };
        Ok(Self { problem: Problem { sources, ..problem }, solution, kind })
    }

    /// Puts a stored puzzle together again from its parts. `cells` counts only for a text, which has no grade. The solution
    /// is verified, but is not proved to be the only one.
    pub fn restore(
        problem: Problem,
        solution: Tour,
        grade: Option<Difficulty>,
        cells: Vec<String>,
    ) -> Result<Self, Error> {
        let is_text = grade.is_none() && !cells.is_empty();
        Self::new(problem, solution, if is_text { PuzzleKind::Text(cells) } else { PuzzleKind::Clues(grade) })
    }

    /// What its maker should know about a puzzle that was made on `board`.
    pub fn warnings(&self, board: &Problem) -> Vec<String> {
        match self.problem.holes.len().saturating_sub(board.holes.len()) {
            0 => Vec::new(),
            left => vec![format!("the text does not fill the board, so it has {}", counted(left as u64, "more hole"))],
        }
    }
}

struct Maker<'a> {
    problem: &'a Problem,
    kind: PuzzleKind,
    arcs: Arc<Arcs>,
    fixed: PartialNumbering,
    control: Control,
}

impl<'a> Maker<'a> {
    /// The problem must have a tour.
    fn new(problem: &'a Problem, kind: PuzzleKind, control: Control) -> Result<Self, Error> {
        let arcs = Arc::new(Arcs::new(problem, &control)?);
        Ok(Self { problem, kind, fixed: PartialNumbering::of(problem, &arcs), arcs, control })
    }

    fn attempts(&self) -> usize {
        (SQUARES_IN_ALL_ATTEMPTS / self.arcs.squares.len()).clamp(4, 1000)
    }

    fn several(&self, number: usize, mut random: Random) -> Result<Vec<Puzzle>, Error> {
        let (mut puzzles, mut repeats) = (Vec::new(), 0);
        let each = if number > 1 { self.control.silent() } else { self.control.clone() };
        while puzzles.len() < number {
            self.control.report("make", puzzles.len(), "puzzles");
            let batch = (number - puzzles.len()).min(if number > 1 { 4 * self.control.threads.count() } else { 1 });
            let seeds: Vec<Random> = (0..batch).map(|_| random.fork()).collect();
            for made in self.control.threads.map(seeds, |mut random| self.one(&mut random, &each)) {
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

    fn one(&self, random: &mut Random, control: &Control) -> Result<Puzzle, Error> {
        let (problem, solution) = match &self.kind {
            PuzzleKind::Clues(grade) => self.clued(grade.unwrap_or_default(), random, control)?,
            PuzzleKind::Text(parts) => {
                let mut tour = self.mixed_tour(random, control)?;
                let unused = tour.indices.drain(parts.len()..).map(|index| self.problem.board.square(index as usize));
                let mut holes: Vec<_> = unused.chain(self.problem.holes()).collect();
                holes.sort_unstable();
                let start = tour.squares().next();
                (Problem { holes, start, ..self.problem.clone() }, tour)
            }
        };
        Puzzle::new(problem, solution, self.kind.clone())
    }

    /// Digs one tour after another, until a puzzle needs the rules of its grade.
    fn clued(&self, grade: Difficulty, random: &mut Random, control: &Control) -> Result<(Problem, Tour), Error> {
        let (arcs, mut attempts) = (&self.arcs, 0);
        let mut budget = match arcs.steps() {
            ..=MOST_SQUARES_OF_A_MINIMAL_PUZZLE => Budget::InAll(FIRST_BUDGET << (arcs.steps() / 10)),
            _ => Budget::Failures(MOST_UNDECIDED_CHECKS),
        };
        let easier = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard].into_iter().rfind(|&each| each < grade);
        while attempts < self.attempts() {
            let tour = self.mixed_tour(random, control)?;
            let mut digger = Digger { arcs, solution: &tour.indices, grade, budget, control };
            let Some(numbering) = digger.dig(&self.fixed, random)? else {
                // A few tours take a hundred times the usual work, and another is the quicker way.
                if let Budget::InAll(work) = &mut budget {
                    *work = work.saturating_add(*work / 4);
                }
                continue;
            };
            let blanks = easier
                .map(|easier| fill_in(arcs, numbering.clone(), easier, None, control))
                .transpose()?
                .map(|numbering| numbering.blanks);
            if blanks != Some(0) {
                let clues = numbering.written().map(|step| numbering.clue(self.problem.board, step)).collect();
                return Ok((Problem { clues, start: None, end: None, ..self.problem.clone() }, tour));
            }
            attempts += 1;
        }
        let place = self.problem.place();
        Err(Error::input(format!(
            "found no {grade} puzzle on {place}: each of {attempts} that were tried could be solved by easier rules"
        ))
        .help("choose an easier grade, or a larger board"))
    }

    /// The solver's tours show its tiling, so one is changed at random until nothing of that is left.
    fn mixed_tour(&self, random: &mut Random, control: &Control) -> Result<Tour, Error> {
        let (arcs, mut pinned) = (&*self.arcs, self.fixed.clone());
        let mut tour = crate::engine::search_again(self.problem, random.bits().into(), control)?;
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
