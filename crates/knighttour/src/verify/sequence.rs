//! Checking squares that are in order.

use super::{Findings, Flaw, is_legal};
use crate::model::{Move, Problem, Square, Symmetry};

const UNVISITED: u32 = 0;
const HOLE: u32 = u32::MAX;
/// How many of the missed squares a fault names.
const MOST_MISSED: usize = 1000;

/// Whether a walk of `length` squares could return from its last to its first.
pub(super) fn closes(problem: &Problem, length: usize, last_and_first: Option<(Square, Square)>) -> bool {
    let back = last_and_first.map(|(last, first)| Move::new(last, first));
    length >= 3 && back.is_some_and(|back| is_legal(&problem.movement, problem.board, back) && !problem.forbids(back))
}

/// The step, from 1, at which each square was first visited.
pub(super) struct Visits<'a> {
    problem: &'a Problem,
    steps: Vec<u32>,
    count: u64,
}

impl<'a> Visits<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let mut steps = vec![UNVISITED; problem.board.area() as usize];
        for &hole in &problem.holes {
            steps[problem.board.index(hole)] = HOLE;
        }
        Self { problem, steps, count: 0 }
    }

    #[inline]
    pub fn record(&mut self, square: Square, step: u32, findings: &mut Findings) {
        if !self.problem.board.contains(square) {
            return findings.add(Flaw::OffBoard { step, square });
        }
        match &mut self.steps[self.problem.board.index(square)] {
            visited @ &mut UNVISITED => {
                *visited = step.max(1);
                self.count += 1;
            }
            &mut HOLE => findings.add(Flaw::Hole { step, square }),
            &mut earlier => findings.add(Flaw::Repeated { step, earlier, square }),
        }
    }

    #[inline]
    fn step(&self, square: Square) -> Option<u32> {
        let step = self.problem.board.contains(square).then(|| self.steps[self.problem.board.index(square)]);
        step.filter(|&step| step != UNVISITED && step != HOLE)
    }

    pub fn check_all_visited(&self, findings: &mut Findings) {
        let count = self.problem.square_count() - self.count;
        if count > 0 {
            let missed = self.problem.board.squares().zip(&self.steps).filter(|&(_, &step)| step == UNVISITED);
            findings.add(Flaw::Missed { squares: missed.map(|(square, _)| square).take(MOST_MISSED).collect(), count });
        }
    }
}

pub(super) fn check_move(problem: &Problem, step: u32, made: Move, findings: &mut Findings) {
    if !is_legal(&problem.movement, problem.board, made) {
        findings.add(Flaw::NoLeap { step, made });
    } else if problem.forbids(made) {
        findings.add(Flaw::Forbidden { step, made });
    }
}

pub(super) fn check_given(problem: &Problem, is_made: impl Fn(Move) -> bool, findings: &mut Findings) {
    for &given in problem.given.iter().filter(|given| !is_made(given.step)) {
        findings.add(Flaw::GivenMissing { fact: problem.fact(given), reversed: is_made(given.step.reversed()) });
    }
}

/// Each square must have been visited once. A lone square counts as a move to itself.
fn check_symmetry(visits: &Visits<'_>, symmetry: Symmetry, is_made: impl Fn(Move) -> bool, findings: &mut Findings) {
    let (board, mut squares) = (visits.problem.board, vec![Square::new(0, 0); visits.count as usize]);
    for square in board.squares() {
        visits.step(square).into_iter().for_each(|step| squares[step as usize - 1] = square);
    }
    for made in squares.iter().zip(squares.iter().cycle().skip(1)).map(|(&from, &to)| Move::new(from, to)) {
        let image = Move::new(symmetry.image(board, made.from), symmetry.image(board, made.to));
        if (is_made(made) || made.from == made.to) && image != made && !is_made(image) && !is_made(image.reversed()) {
            findings.add(Flaw::ImageMissing { made, image, symmetry });
        }
    }
}

pub(super) fn check(problem: &Problem, squares: impl Iterator<Item = Square>, closed: bool, findings: &mut Findings) {
    let mut visits = Visits::new(problem);
    // Most moves need no more than this one test.
    let unhindered = if problem.forbidden.is_empty() { problem.movement.lone_leaper() } else { None };
    let (mut length, mut ends) = (0, None::<Move>);
    for square in squares {
        if let Some(made) = ends.map(|so_far| Move::new(so_far.to, square))
            && !unhindered.is_some_and(|leaper| leaper.allows(made))
        {
            check_move(problem, length, made, findings);
        }
        ends = Some(Move::new(ends.map_or(square, |so_far| so_far.from), square));
        length += 1;
        visits.record(square, length, findings);
    }
    let (Some(ends), true) = (ends, length >= 3 || !closed) else {
        findings.add(Flaw::TooShort { length });
        return visits.check_all_visited(findings);
    };
    if closed && !is_legal(&problem.movement, problem.board, ends.reversed()) {
        findings.add(Flaw::NotClosed { back: ends.reversed() });
    } else if closed {
        check_move(problem, length, ends.reversed(), findings);
    }
    visits.check_all_visited(findings);
    let is_made = |step: Move| match (visits.step(step.from), visits.step(step.to)) {
        (Some(from), Some(to)) => to == from + 1 || (!problem.open && (from, to) == (length, 1)),
        _ => false,
    };
    check_given(problem, is_made, findings);
    if let Some(symmetry) = problem.symmetry.filter(|_| findings.is_clean()) {
        check_symmetry(&visits, symmetry, is_made, findings);
    }
    for &clue in problem.clues.iter().filter(|clue| visits.step(clue.square) != Some(clue.step)) {
        findings.add(Flaw::WrongStep { clue, found: visits.step(clue.square) });
    }
    let is_numbered = problem.open || !problem.clues.is_empty();
    for (role, wanted, found) in [("start", problem.start, ends.from), ("end", problem.end, ends.to)] {
        if let Some(wanted) =
            wanted.filter(|&wanted| if is_numbered { wanted != found } else { !problem.has_square(wanted) })
        {
            findings.add(Flaw::WrongEnd { role, wanted, found });
        }
    }
}
