//! Grading anyone's puzzle, and mending one that has several solutions.

use std::collections::BTreeMap;
use std::fmt;

use super::list::Tours;
use crate::error::{Error, ErrorKind};
use crate::model::{Clue, Move, Outcome, Problem, Puzzle, Square, Tour, counted, joined};
use crate::options::{Control, Options};
use crate::puzzle::{Mistake, check_can_be_hinted};
use crate::verify::certify;

/// The clue that is suggested is the best for the solutions that are listed: so many squares of them, each within so many steps.
const SQUARES_LISTED: u64 = 200_000;
const STEPS_FOR_A_SOLUTION: u64 = 10_000_000;
/// A puzzle that needs more clues than this is unfinished, and no slip.
const MOST_SUGGESTED: usize = 5;

/// What [`grade`] finds. It displays as a grade and a score, or as what is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grading {
    /// It is proved to have one solution. The puzzle has that, its grade and its score.
    Unique(Box<Puzzle>),
    /// It has several.
    Ambiguous(Box<Ambiguity>),
    /// It is proved to have none.
    Wrong(Mistake),
}

impl fmt::Display for Grading {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unique(puzzle) => {
                write!(out, "{} {}", puzzle.difficulty().unwrap_or_default(), puzzle.score().unwrap_or(0))
            }
            Self::Ambiguous(ambiguity) => ambiguity.fmt(out),
            Self::Wrong(mistake) => write!(out, "no solution: {mistake}"),
        }
    }
}

/// Two solutions of one puzzle, and what would leave only the first. It displays as that, in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ambiguity {
    solutions: [Tour; 2],
    squares: Vec<Square>,
    mended: Problem,
    clues: Vec<(Square, u32)>,
    is_settled: bool,
    sentences: String,
}

impl Ambiguity {
    /// The second is the likest to the first of those that were found.
    pub fn solutions(&self) -> &[Tour; 2] {
        &self.solutions
    }

    /// Where they differ: the squares with another number, or in a Zip with other links.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// The puzzle with the suggested clues. In a Zip they are numbers or walls.
    pub fn mended(&self) -> &Problem {
        &self.mended
    }

    /// The suggested numbers, as they stand in [`Self::mended`].
    pub fn clues(&self) -> &[(Square, u32)] {
        &self.clues
    }

    /// Whether [`Self::mended`] is proved to have one solution. It is not if five clues are too few.
    pub fn is_settled(&self) -> bool {
        self.is_settled
    }
}

impl fmt::Display for Ambiguity {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.sentences)
    }
}

/// Proves that a puzzle has one solution and grades it, or says what is wrong with it. The board may have 40,000 squares.
///
/// ```
/// use knighttour::{Grading, Options, Problem, grade};
///
/// let hidato = Problem::parse("puzzle(hidato).\n1 . .\n. . .\n7 . 9")?;
/// let Grading::Ambiguous(ambiguity) = grade(&hidato, &Options::new())? else { panic!() };
/// let Grading::Unique(puzzle) = grade(ambiguity.mended(), &Options::new())? else { panic!() };
/// assert_eq!((ambiguity.clues().len(), puzzle.solution()), (1, &ambiguity.solutions()[0]));
/// # Ok::<(), knighttour::Error>(())
/// ```
pub fn grade(problem: &Problem, options: &Options) -> Result<Grading, Error> {
    check_can_be_hinted(problem)?;
    let control = options.start();
    let mut solutions: Vec<Tour> = numberings(problem, &control)?.take(2).collect::<Result<_, _>>()?;
    if solutions.len() > 1 {
        return Ok(Grading::Ambiguous(mend(problem, solutions, &control)?.into()));
    } else if let Some(solution) = solutions.pop() {
        return Ok(Grading::Unique(Puzzle::graded(problem.with_ends_as_clues(), solution, &control)?.into()));
    }
    match crate::engine::search(problem, 0, &control)? {
        Outcome::NoTour(reason) => Mistake::find(problem, reason, &control).map(Grading::Wrong),
        Outcome::Tour(_) => Err(Error::internal("a puzzle with a solution lists none")),
    }
}

fn numberings(problem: &Problem, control: &Control) -> Result<Tours, Error> {
    if !problem.open && problem.anchors().is_empty() {
        return Err(Error::input("a closed tour without any number is no puzzle, as it may begin anywhere")
            .help("give it a clue"));
    }
    Ok(Tours::new(problem, None, control.clone())?.directed(true))
}

/// As many solutions as are quick to find, and whether there are no others.
fn some_solutions(problem: &Problem, control: &Control) -> Result<(Vec<Tour>, bool), Error> {
    let (mut tours, mut found) = (numberings(problem, &control.silent())?, Vec::new());
    while (found.len() as u64) < (SQUARES_LISTED / problem.square_count()).max(2) {
        match tours.advance(STEPS_FOR_A_SOLUTION) {
            Ok(Some(mut tour)) => {
                problem.begin_by_clues(&mut tour);
                certify(problem, &tour).map(|()| found.push(tour))?;
            }
            Err(error) if error.kind() != ErrorKind::Memory => return Err(error),
            _ => break,
        }
    }
    Ok((found, tours.is_exhausted()))
}

/// Something that may be added to a puzzle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Addition {
    Clue(Square, u32),
    /// After so many of the others.
    Waypoint(Square, u32),
    Wall(Move),
}

impl Addition {
    /// Each that a solution would keep to.
    fn all_in(problem: &Problem, tour: &Tour) -> Vec<Self> {
        if !problem.is_zip() {
            return tour.squares().zip(1..).map(|(square, step)| Self::Clue(square, step)).collect();
        }
        let (mut passed, mut all, steps) = (0, Vec::new(), tour.steps());
        for square in tour.squares() {
            match problem.waypoints.get(passed) {
                Some(next) if next.0 == square => passed += 1,
                _ => all.push(Self::Waypoint(square, passed as u32)),
            }
        }
        let is_crossed =
            |edge: &Move| steps[problem.board.index(edge.from)].abs_diff(steps[problem.board.index(edge.to)]) == 1;
        all.into_iter().chain(problem.edges().filter(|edge| !is_crossed(edge)).map(Self::Wall)).collect()
    }

    /// The one that leaves the fewest of these solutions, and the first of those.
    fn rarest<'a>(problem: &Problem, solutions: &'a [Tour]) -> Option<(Self, &'a Tour)> {
        let mut counts = BTreeMap::new();
        for tour in solutions {
            Self::all_in(problem, tour).into_iter().for_each(|each| counts.entry(each).or_insert((0, tour)).0 += 1);
        }
        counts.into_iter().min_by_key(|each| each.1.0).map(|(addition, (_, tour))| (addition, tour))
    }

    fn add_to(self, problem: &mut Problem) {
        match self {
            Self::Clue(square, step) => {
                problem.clues.push(Clue::new(square, step));
                problem.clues.sort_by_key(Clue::key);
            }
            Self::Waypoint(square, passed) => {
                problem.waypoints.insert(passed as usize, (square, 0));
                problem.waypoints.iter_mut().zip(1..).for_each(|(waypoint, number)| waypoint.1 = number);
            }
            Self::Wall(edge) => *problem = problem.without_edges([edge].into_iter()),
        }
    }
}

/// Adds the rarest clue until one solution is left. `solutions` has two.
fn mend(problem: &Problem, mut solutions: Vec<Tour>, control: &Control) -> Result<Ambiguity, Error> {
    let (more, is_all) = some_solutions(problem, control)?;
    if more.len() > solutions.len() {
        solutions = more;
    }
    let (mut mended, mut left, mut walls, mut kept, mut is_settled) =
        (problem.clone(), solutions.clone(), Vec::new(), solutions[0].clone(), false);
    for _ in 0..MOST_SUGGESTED {
        let Some((addition, tour)) = Addition::rarest(&mended, &left).filter(|_| left.len() > 1) else { break };
        addition.add_to(&mut mended);
        walls.extend(if let Addition::Wall(edge) = addition { Some(edge) } else { None });
        kept = tour.clone();
        (left, is_settled) = some_solutions(&mended, control)?;
    }
    is_settled &= left.len() == 1;
    let others =
        solutions.iter().filter(|&other| *other != kept).map(|other| (differences(problem, &kept, other), other));
    let (squares, other) =
        others.min_by_key(|each| each.0.len()).ok_or_else(|| Error::internal("a solution was listed twice"))?;
    let is_new =
        |each: &(Square, u32)| problem.waypoints().chain(problem.clues().map(|clue| clue.0)).all(|old| old != each.0);
    let clues: Vec<(Square, u32)> = mended.waypoints.iter().copied().chain(mended.clues()).filter(is_new).collect();

    let name = |square: Square| problem.spelling.square(square);
    let count = format!("{}{}", if is_all { "" } else { "at least " }, counted(solutions.len() as u64, "solution"));
    let fork = kept.squares().zip(other.squares()).zip(1..).find(|((one, other), _)| one != other);
    let fork = fork.map_or(String::new(), |((one, other), step)| {
        format!(": step {step} is on {} in one, and on {} in the other", name(one), name(other))
    });
    let numbers = clues.iter().map(|&(square, number)| format!("{number} on {}", name(square)));
    let additions = joined(
        numbers.chain(walls.iter().map(|wall| format!("a wall between {} and {}", name(wall.from), name(wall.to)))),
        "and",
    );
    let shift = if problem.is_zip() && !clues.is_empty() { ", with the later numbers moved up," } else { "" };
    let effect = if is_settled { "leaves one solution" } else { "tells these apart, but more clues are needed" };
    let sentences = format!(
        "the puzzle has {count}. Two differ on {}{fork}\nadding {additions}{shift} {effect}",
        problem.spelling.squares(&squares)
    );
    Ok(Ambiguity { solutions: [kept, other.clone()], squares, mended, clues, is_settled, sentences })
}

fn differences(problem: &Problem, one: &Tour, other: &Tour) -> Vec<Square> {
    let (steps, index) = (other.steps(), |square: Square| problem.board.index(square));
    let mut squares: Vec<Square> = if problem.is_zip() {
        one.moves()
            .filter(|step| steps[index(step.from)].abs_diff(steps[index(step.to)]) != 1)
            .flat_map(|step| [step.from, step.to])
            .collect()
    } else {
        one.squares().zip(1..).filter(|&(square, step)| steps[index(square)] != step).map(|each| each.0).collect()
    };
    squares.sort_unstable();
    squares.dedup();
    squares
}
