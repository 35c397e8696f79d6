//! Tours that fit numbered clues.
//!
//! What the clues say of moves goes to the other engines first, and distance rules out most steps of most squares
//! (`reach`, `blocks`). Then two engines take turns. The complete one learns clauses over the steps that are left (`solver`), and
//! suits many clues. The other fits the lengths of a tour's stretches (`segment_exchange`), and suits few. Its
//! first tour is a `skeleton`, or else an `outline`.

mod blocks;
mod candidates;
mod encoding;
mod listing;
mod numbering;
mod outline;
mod reach;
mod rules;
mod segment_exchange;
mod skeleton;
mod solver;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub(crate) use blocks::Blocks;
pub(crate) use candidates::{Candidates, DeadEnd};
pub(crate) use encoding::{Axiom, Meaning};
pub(crate) use listing::Numberings;
pub(crate) use numbering::{Gap, PartialNumbering};
pub(crate) use reach::{Reach, Span};
pub(crate) use segment_exchange::SegmentExchange;
pub(crate) use solver::Solver;

use crate::algorithms::adjacency::Lists;
use crate::algorithms::cdcl::Satisfiability;
use crate::error::{Error, ErrorKind};
use crate::graph::Instance;
use crate::graph::arcs::Arcs;
use crate::model::{Cause, Clue, ClueFault, Outcome, Problem, Reason, Tour};
use crate::options::Control;
use crate::random::Random;
use outline::Outline;
use skeleton::Skeleton;

/// The work of the first turn, in steps of the SAT solver: about a third of a millisecond, which settles most small puzzles.
const FIRST_TURN: u64 = 1 << 16;
/// What it takes to set up the complete search.
const WORK_OF_A_PAIR: u64 = 50;
/// In an outline, a gap is long if it has more steps than this, times 1, 2, 4 or 8 by chance.
const SHORTEST_LONG_GAP: u32 = 5;
/// The others settle most problems before a turn has so much work.
const FIRST_OUTLINE: u64 = 1 << 23;
/// The last turn of segment exchange where no complete search can take over: about a minute.
const LONGEST_EXCHANGING: u64 = 1 << 33;

/// What the checks that need no search of the steps make of a problem with clues.
pub(crate) enum Prepared {
    Refuted(Reason),
    /// It has just the tours of this problem without clues.
    Moves(Box<Problem>),
    Steps(Box<Clued>),
}

pub(crate) struct Clued {
    relaxed: Problem,
    pub arcs: Arc<Arcs>,
    pub numbering: PartialNumbering,
    pub candidates: Candidates,
    blocks: Blocks,
}

/// The complete search has no room, and the other cannot prove anything.
pub(crate) fn too_loose() -> Error {
    Error::new(
        ErrorKind::Memory,
        "there are too few clues for a complete search: each square could still be visited at too many different steps",
    )
    .help("give more clues; the search has room for 2,000,000 pairs of a square and a possible step")
}

pub(crate) fn prepare(problem: &Problem, control: &Control) -> Result<Prepared, Error> {
    problem.held_area()?;
    if let Some(reason) = problem.clue_fault() {
        return Ok(Prepared::Refuted(reason));
    }
    if problem.clues_are_moves() {
        return Ok(Prepared::Moves(problem.without_clues().into_owned().into()));
    }
    let relaxed = problem.without_clues().without_side_constraints();
    control.report("reach", problem.clues.len(), "clues");
    let instance = match Instance::compile(&relaxed, control)? {
        Ok(instance) => instance,
        Err(reason) => return Ok(Prepared::Refuted(reason.of_relaxed(problem, &relaxed))),
    };
    let arcs = Arcs::new(problem, control)?;
    let numbering = PartialNumbering::of(problem, &arcs);
    let candidates = match Candidates::new(&arcs, &numbering, control)? {
        Ok(candidates) => candidates,
        Err(dead_end) => return Ok(Prepared::Refuted(tell(problem, &instance, &numbering, dead_end))),
    };
    if let Some(colouring) = &instance.colouring
        && colouring.census.counts[0] != colouring.census.counts[1]
        && let clue = problem.clues[0]
        && (colouring.side(problem.board, clue.square) == colouring.end_sides[0]) != (clue.step % 2 == 1)
    {
        return Ok(Prepared::Refuted(ClueFault::Colour(colouring.census).reason(problem, &[clue])));
    }
    Ok(match crate::solve::search(&relaxed, 0, &control.silent())? {
        Outcome::Tour(tour) => {
            let blocks = Blocks::new(&arcs, &numbering, tour.indices);
            let range = |step: u32| blocks.range(numbering.square_at[step as usize]);
            // The proof goes through the complete search.
            let astray = numbering.written().find(|&step| candidates.can_be_searched() && !range(step).contains(&step));
            match astray.map(|step| (range(step), numbering.clue(problem.board, step))) {
                Some((range, clue)) => Prepared::Refuted(
                    ClueFault::OutOfTurn { first: range.start + 1, last: range.end }.reason(problem, &[clue]),
                ),
                None => Prepared::Steps(Clued { relaxed, arcs: arcs.into(), numbering, candidates, blocks }.into()),
            }
        }
        Outcome::NoTour(reason) => Prepared::Refuted(reason.of_relaxed(problem, &relaxed)),
    })
}

fn tell(problem: &Problem, instance: &Instance<'_>, numbering: &PartialNumbering, dead_end: DeadEnd) -> Reason {
    let (step, gap) = match dead_end {
        DeadEnd::Step(step, gap) => (step + 1, gap),
        DeadEnd::Square(square) => {
            let squares = vec![problem.board.square(square as usize)];
            return Reason::from(Cause::Clues { fault: ClueFault::Unreached, clues: Vec::new(), squares })
                .about(problem, None);
        }
    };
    let clues: Vec<Clue> =
        gap.sides.into_iter().rev().flatten().map(|side| numbering.clue(problem.board, side)).collect();
    let [from, to] = clues[..] else { return ClueFault::Stuck { step }.reason(problem, &clues) };
    let (moves, kind_of_move) = (gap.length + 1, problem.kind_of_move());
    let has_wrong_colour = instance.colouring.as_ref().is_some_and(|colouring| {
        (colouring.side(problem.board, from.square) == colouring.side(problem.board, to.square)) != (moves % 2 == 0)
    });
    ClueFault::Apart { moves, kind_of_move, has_wrong_colour }.reason(problem, &clues)
}

/// Finds a tour of a problem with clues, and verifies it. `None` if each engine has had so much work, or if there is
/// no room for the complete one and the other has had its fill.
pub(crate) fn search(
    problem: &Problem,
    seed: u64,
    most_work: u64,
    control: &Control,
) -> Result<Option<Outcome>, Error> {
    let tour = match prepare(problem, control)? {
        Prepared::Refuted(reason) => return Ok(Some(Outcome::NoTour(reason))),
        Prepared::Moves(relaxed) => match crate::side_constraints::search(&relaxed, seed, control)? {
            Outcome::Tour(mut tour) => {
                problem.begin_by_clues(&mut tour);
                tour
            }
            Outcome::NoTour(reason) => return Ok(Some(Outcome::NoTour(reason.of_relaxed(problem, &relaxed)))),
        },
        Prepared::Steps(clued) => match clued.find(seed, most_work, control)? {
            Satisfiability::Possible(order) => clued.tour(order),
            Satisfiability::Impossible => return Ok(Some(Outcome::NoTour(ClueFault::Exhausted.reason(problem, &[])))),
            Satisfiability::Undecided => return Ok(None),
        },
    };
    crate::verify::certify(problem, &tour).map(|()| Some(Outcome::Tour(tour)))
}

impl Clued {
    fn tour(&self, order: Vec<u32>) -> Tour {
        Tour { closed: self.arcs.closed, ..self.relaxed.tour(order) }
    }

    /// The steps of each square, if the candidates can be searched.
    fn steps(&self) -> Lists {
        let (all, mut steps) = (self.candidates.steps(&self.arcs, &self.numbering), Lists::default());
        for square in 0..self.arcs.area as u32 {
            let range = self.blocks.range(square);
            steps.push(all.of(square).iter().copied().filter(|step| range.contains(step)));
        }
        steps
    }

    /// One turn of segment exchange, from a skeleton if one can be had.
    fn exchange(
        &self,
        skeleton: &mut Skeleton,
        work: u64,
        random: &mut Random,
        control: &Control,
    ) -> Result<Option<Vec<u32>>, Error> {
        let Self { relaxed, arcs, numbering, candidates, blocks } = self;
        control.report("exchange", work as usize, "units");
        let settle = |order: Vec<u32>, work: u64, random: &mut Random| {
            let mut exchanger = SegmentExchange::new(arcs, numbering, &order);
            Ok::<_, Error>(exchanger.settle(work, random, control)?.then(|| exchanger.order()))
        };
        let due = skeleton.work.saturating_add(work / 2);
        while skeleton.work < due {
            if let Some(order) = skeleton.tour(relaxed, (arcs, numbering), random, control)? {
                if let Some(order) = settle(order, work, random)? {
                    return Ok(Some(order));
                }
                break;
            }
        }
        // Without a long gap, an outline would only repeat the complete search.
        let has_long_gap = numbering.gaps(arcs).any(|gap| gap.length > SHORTEST_LONG_GAP << 2);
        if !has_long_gap || !candidates.can_be_searched() || work < FIRST_OUTLINE.max(WORK_OF_A_PAIR * candidates.pairs)
        {
            return Ok(None);
        }
        let (steps, tries) = (self.steps(), (work / (WORK_OF_A_PAIR * candidates.pairs)).isqrt());
        for _ in 0..tries {
            control.report("outline", work as usize, "units");
            let outline = Outline::new(arcs, numbering, (&steps, blocks), SHORTEST_LONG_GAP << random.below(4));
            if outline.size() <= work
                && let Satisfiability::Possible(order) = outline.tour(work / tries, random, control)?
                && let Some(order) = settle(order, work / tries, random)?
            {
                return Ok(Some(order));
            }
        }
        Ok(None)
    }

    /// Each engine gets the same work in a round, and twice as much in the next. The complete one joins in once that
    /// would pay for setting it up.
    fn find(&self, seed: u64, most_work: u64, control: &Control) -> Result<Satisfiability<Vec<u32>>, Error> {
        let Self { arcs, candidates, .. } = self;
        let most_work = if candidates.can_be_searched() { most_work } else { most_work.min(LONGEST_EXCHANGING) };
        let (mut random, mut skeleton, mut solver) = (Random::new(seed), Skeleton::new(arcs), None);
        let mut work = FIRST_TURN.min(most_work);
        while work <= most_work && (arcs.are_all_rules() || candidates.can_be_searched()) {
            if arcs.are_all_rules()
                && let Some(order) = self.exchange(&mut skeleton, work, &mut random, control)?
            {
                return Ok(Satisfiability::Possible(order));
            }
            if solver.is_none() && candidates.can_be_searched() && work >= WORK_OF_A_PAIR * candidates.pairs {
                solver = Some(Solver::new(arcs, self.steps(), control)?);
            }
            if let Some(solver) = &mut solver {
                control.report("steps", candidates.pairs as usize, "pairs");
                match solver.solve(work, control)? {
                    Satisfiability::Undecided => {}
                    settled => return Ok(settled),
                }
            }
            work = work.saturating_mul(2);
        }
        Ok(Satisfiability::Undecided)
    }
}
