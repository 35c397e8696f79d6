//! The next number of a puzzle, by the simplest rule that gives one.

use std::fmt;
use std::sync::Arc;

use super::mistake::Mistake;
use super::next::NextNumber;
use super::pencil::Pencil;
use super::rules::{Finding, RULES, Rule};
use super::sentences::Teller;
use super::zip;
use crate::algorithms::cdcl::Satisfiability;
use crate::clues::{Candidates, PartialNumbering, SegmentExchange, Solver, too_loose};
use crate::error::Error;
use crate::graph::arcs::Arcs;
use crate::model::{Outcome, Problem};
use crate::options::{Control, Options, Stopped};
use crate::random::Random;

const MOST_SQUARES: u64 = 40_000;
/// Mixing finds other solutions far sooner than a complete search does.
const OTHER_SOLUTIONS_TRIED: usize = 100;

/// What [`hint`] has to say. It displays as that, in words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// This number follows from those that are there.
    Next(NextNumber),
    /// Every square has its number, and all are right.
    Solved,
    /// It is proved that the grid has no solution.
    Wrong(Mistake),
    /// The grid has no number, or several solutions that agree on no further one.
    NothingFollows,
}

impl fmt::Display for Hint {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Next(next) => next.fmt(out),
            Self::Solved => out.write_str("the puzzle is solved"),
            Self::Wrong(mistake) => write!(out, "no solution: {mistake}"),
            Self::NothingFollows => out.write_str("no number follows: the clues are too few to settle another square"),
        }
    }
}

/// Fails at once for a problem that the rules cannot take.
pub(crate) fn check_can_be_hinted(problem: &Problem) -> Result<(), Error> {
    problem.engine_for(problem.puzzle_job())?;
    if problem.board.area() > MOST_SQUARES {
        let size = problem.size();
        Err(Error::limit(format!("a board of {size} is too large for a hint or a grade: the limit is 40,000 squares")))
    } else if problem.is_zip() && problem.waypoints.is_empty() {
        Err(Error::input("this Zip has no numbers").help("give it as a grid, or give its numbers as waypoints"))
    } else {
        Ok(())
    }
}

/// Finds the number that is easiest to deduce from a problem's clues. The board may have at most 40,000 squares.
///
/// In a Zip the clues are the steps of the path so far, and it finds the next step.
///
/// ```
/// use knighttour::{Hint, Options, Problem, hint};
///
/// let Hint::Next(next) = hint(&Problem::parse("1 . . .\n. . . .\n3 . . .")?, &Options::new())? else { panic!() };
/// assert_eq!(next.to_string(), "2 must be a move from both 1 on (1,1) and 3 on (3,1), and only (2,3) is");
/// # Ok::<(), knighttour::Error>(())
/// ```
pub fn hint(problem: &Problem, options: &Options) -> Result<Hint, Error> {
    check_can_be_hinted(problem)?;
    let control = options.start();
    // From a wrong entry anything would follow.
    let outcome = match zip::solved_by_rules(problem, &control)? {
        Some(tour) => Outcome::Tour(tour),
        None => crate::engine::search(problem, 0, &control)?,
    };
    let solution = match outcome {
        Outcome::Tour(tour) => tour.indices,
        Outcome::NoTour(reason) => return Mistake::find(problem, reason, &control).map(Hint::Wrong),
    };
    let arcs = Arc::new(Arcs::new(problem, &control)?);
    let numbering = PartialNumbering::of(problem, &arcs);
    match numbering.blanks {
        0 => return Ok(Hint::Solved),
        blanks if blanks == arcs.steps() => return Ok(Hint::NothingFollows),
        blanks => control.report("hint", blanks as usize, "blanks"),
    }
    if problem.is_zip() {
        let path = &solution[..=(0..arcs.steps()).take_while(|&step| numbering.has(step)).count()];
        return Ok(zip::next_step(problem, path, &control)?.map_or(Hint::NothingFollows, Hint::Next));
    }
    let mut pencil = Pencil::new(&arcs, numbering);
    let found = match by_pencil(&mut pencil, &control)? {
        None => by_search(&arcs, &pencil, &solution, &control)?.map(|finding| (Rule::Search, finding)),
        found => found,
    };
    Ok(found
        .map_or(Hint::NothingFollows, |(rule, finding)| Hint::Next(Teller::new(problem, &pencil).tell(rule, &finding))))
}

/// Of what the first rule finds, the one that is shortest to tell and lies in the shortest gap.
fn by_pencil(pencil: &mut Pencil<'_>, control: &Control) -> Result<Option<(Rule, Finding)>, Stopped> {
    for rule in RULES {
        let mut findings = Vec::new();
        for index in 0..pencil.arcs.steps() {
            if !matches!(rule, Rule::Neighbour | Rule::Count(_)) {
                control.check()?;
            }
            findings.extend(rule.apply(pencil, index));
        }
        let effort = |finding: &Finding| {
            let gap = pencil.numbering.gap_at(pencil.arcs, finding.placing.1);
            let told: usize = finding.failures.iter().map(|failure| 1 + failure.chain.len()).sum();
            (told, gap.sides.contains(&None), gap.length)
        };
        if let Some(easiest) = findings.into_iter().min_by_key(effort) {
            return Ok(Some((rule, easiest)));
        }
    }
    Ok(None)
}

/// A step whose other squares a complete search refutes. Solutions serve only to show where that would be in vain.
fn by_search(
    arcs: &Arc<Arcs>,
    pencil: &Pencil<'_>,
    solution: &[u32],
    control: &Control,
) -> Result<Option<Finding>, Error> {
    let (numbering, random) = (&pencil.numbering, &mut Random::new(0));
    let mut steps: Vec<u32> = (0..arcs.steps()).filter(|&step| !numbering.has(step)).collect();
    steps.sort_by_key(|&step| pencil.squares_of[step as usize]);
    let mut exchanger = SegmentExchange::new(arcs, numbering, solution);
    let keep_shared =
        |steps: &mut Vec<u32>, other: &[u32]| steps.retain(|&step| other[step as usize] == solution[step as usize]);
    for _ in (0..OTHER_SOLUTIONS_TRIED).filter(|_| arcs.motions.is_empty()) {
        exchanger.mix(if steps.is_empty() { 0 } else { solution.len() }, random, control)?;
        keep_shared(&mut steps, &exchanger.order());
    }
    let Ok(candidates) = Candidates::new(arcs, numbering, control)? else {
        return Err(Error::internal("a solved grid has a dead end"));
    };
    while let Some(&step) = steps.first() {
        if !candidates.can_be_searched() {
            return Err(too_loose());
        }
        let (placing, mut solver) =
            ((solution[step as usize], step), Solver::new(arcs, candidates.steps(arcs, numbering), control)?);
        solver.prefer(solution);
        solver.exclude([placing].into_iter());
        match solver.solve(u64::MAX, control)? {
            Satisfiability::Possible(other) => keep_shared(&mut steps, &other),
            _ => return Ok(Some(Finding { placing, failures: Vec::new() })),
        }
    }
    Ok(None)
}
