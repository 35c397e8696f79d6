//! What can be told from a problem's facts before any graph is built: impossible or clashing
//! given moves, impossible ends, and the count of colours.

use super::bits::Nonzero;
use crate::model::{Cause, EndPlace, Ends, Given, Move, MoveFault, Problem, Reason, Sides, Square};

/// A problem that has passed those checks, with what they learned.
pub(crate) struct Premises<'a> {
    pub problem: &'a Problem,
    /// Whether each index is a square to visit.
    pub present: Vec<bool>,
    /// For each index, the bit of the given move that leaves it.
    pub given_exits: Vec<u8>,
    /// For each index, the bit of the leap that leads back along the given move that enters it.
    pub given_entries: Vec<u8>,
    /// The sides that an open tour's two ends lie on. If they differ and neither end is fixed,
    /// either may be the start.
    pub end_sides: [bool; 2],
    /// Whether a tour found without regard to direction could be wrong in both directions.
    pub directed: bool,
}

impl<'a> Premises<'a> {
    /// The board must fit in memory.
    pub fn check(problem: &'a Problem) -> Result<Self, Reason> {
        Self::find(problem).map_err(|reason| reason.about(problem, None))
    }

    fn find(problem: &'a Problem) -> Result<Self, Reason> {
        let present = problem.presence();
        let ([given_exits, given_entries], given_paths) = check_given(problem, &present)?;
        let squares = problem.square_count();
        if squares < if problem.open { 1 } else { 4 } {
            return Err(Cause::TooFewSquares { squares }.into());
        }
        for (square, role) in [(problem.start, "start"), (problem.end, "end")] {
            if let Some(square) = square.filter(|&square| !problem.has_square(square)) {
                return Err(Cause::MissingEnd { square, role, board: problem.board }.into());
            }
        }
        if let Some(square) = problem.start.filter(|_| problem.start == problem.end && squares > 1) {
            return Err(Cause::SameEnds { square }.into());
        }
        let end_sides = check_sides(problem, &present)?;
        let one_way = problem.forbidden.iter().any(|step| !problem.forbids(step.reversed()));
        let directed = one_way || given_paths + usize::from(problem.has_fixed_end()) > 1;
        Ok(Self { problem, present, given_exits, given_entries, end_sides, directed })
    }

    /// Puts a reason that was found from these premises into the problem's terms.
    pub fn tell(&self, reason: Reason) -> Reason {
        let problem = self.problem;
        let (sides, squares) = (Sides::of(problem.leaper), problem.square_count());
        let kinds = self.end_sides.map(|side| side != sides.begins_with_second(problem.board));
        // If the numbers differ, both ends are of the commoner kind.
        let counts = [false, true].map(|kind| squares / 2 + u64::from(kinds == [kind; 2]));
        let stated = [problem.start, problem.end];
        let places = [0, 1].map(|end| stated[end].map_or(EndPlace::Kind(kinds[end]), EndPlace::Square));
        let mentions_ends = problem.open && reason.weights().is_empty();
        reason.about(problem, mentions_ends.then_some(Ends { sides, counts, places }))
    }

    /// Each index that a given move leaves, with its leap.
    pub fn given_leaps(&self) -> impl Iterator<Item = (u32, u32)> + '_ {
        Nonzero::new(&self.given_exits).map(|index| (index, self.given_exits[index as usize].trailing_zeros()))
    }

    /// Whether either hub could stand for either end, so that the undirected graph has each tour twice.
    pub fn has_twin_hubs(&self) -> bool {
        self.problem.open && !self.problem.has_fixed_end() && self.end_sides[0] == self.end_sides[1]
    }

    /// Whether a tour that joins these two squares may do so in this direction.
    pub fn permits(&self, step: Move) -> bool {
        let back = self.problem.leaper.leap_of(step.reversed()).map_or(0, |leap| 1 << leap);
        !self.problem.forbids(step) && self.given_exits[self.problem.board.index(step.to)] != back
    }

    /// The start of an open tour. A closed tour's start constrains nothing.
    pub fn fixed_start(&self) -> Option<Square> {
        self.problem.start.filter(|_| self.problem.open)
    }
}

fn move_fault(problem: &Problem, present: &[bool], step: Move) -> Result<u32, MoveFault> {
    let leap = problem.leaper.leap_of(step).ok_or(MoveFault::NoLeap(problem.leaper))?;
    for square in [step.from, step.to] {
        if !problem.board.contains(square) {
            return Err(MoveFault::OffBoard(problem.board));
        }
        if !present[problem.board.index(square)] {
            return Err(MoveFault::Hole(square));
        }
    }
    if problem.forbids(step) {
        Err(MoveFault::Forbidden)
    } else if problem.open && problem.start == Some(step.to) {
        Err(MoveFault::EntersStart)
    } else if problem.end == Some(step.from) {
        Err(MoveFault::LeavesEnd)
    } else {
        Ok(leap)
    }
}

/// The given exit and entry of each square, and the number of separate paths that the given moves form.
fn check_given(problem: &Problem, present: &[bool]) -> Result<([Vec<u8>; 2], usize), Reason> {
    let mut exits = vec![0u8; present.len()];
    let mut entries = vec![0u8; present.len()];
    let mut paths = 0isize;
    for &given in &problem.given {
        let leap = move_fault(problem, present, given.step)
            .map_err(|fault| Cause::BadMove { fact: problem.fact(given), fault })?;
        let (from, to) = (problem.board.index(given.step.from), problem.board.index(given.step.to));
        if exits[from] == 1 << leap {
            continue;
        }
        if exits[from] != 0 || entries[to] != 0 || exits[to] == 1 << (leap ^ 3) {
            return Err(clash(problem, given));
        }
        paths += 1 - isize::from(entries[from] != 0) - isize::from(exits[to] != 0);
        (exits[from], entries[to]) = (1 << leap, 1 << (leap ^ 3));
    }
    Ok(([exits, entries], paths as usize))
}

fn clash(problem: &Problem, second: Given) -> Reason {
    let clashes = |step: Move| {
        step != second.step
            && (step.from == second.step.from || step.to == second.step.to || step == second.step.reversed())
    };
    let first = problem.given.iter().copied().find(|given| clashes(given.step)).unwrap_or(second);
    Cause::Clash { first: problem.fact(first), second: problem.fact(second) }.into()
}

/// A tour alternates between the two sides of the move graph.
fn check_sides(problem: &Problem, present: &[bool]) -> Result<[bool; 2], Reason> {
    let (board, leaper) = (problem.board, problem.leaper);
    let mut on_true_side = 0;
    for (row, line) in (1..).zip(present.chunks(board.columns as usize)) {
        let on_side = |(&here, column): (&bool, i32)| u64::from(here & leaper.side(Square::new(row, column)));
        on_true_side += line.iter().zip(1..).map(on_side).sum::<u64>();
    }
    let counts = [problem.square_count() - on_true_side, on_true_side];
    let sides = Sides::of(leaper);
    let by_kind = if sides.begins_with_second(board) { [counts[1], counts[0]] } else { counts };
    if counts[0].abs_diff(counts[1]) > u64::from(problem.open) {
        return Err(Cause::Unbalanced { counts: by_kind, sides, open: problem.open }.into());
    }
    let ends = [problem.start.filter(|_| problem.open), problem.end];
    let end_sides = match ends.map(|end| end.map(|square| leaper.side(square))) {
        _ if counts[0] != counts[1] => [counts[1] > counts[0]; 2],
        [Some(side), _] => [side, !side],
        [None, Some(side)] => [!side, side],
        [None, None] => [false, true],
    };
    let wrong = |(end, side): (Option<Square>, bool)| end.filter(|&square| leaper.side(square) != side);
    let misplaced: Vec<Square> = ends.into_iter().zip(end_sides).filter_map(wrong).collect();
    if misplaced.is_empty() {
        return Ok(end_sides);
    }
    let ends = if counts[0] == counts[1] { ends.into_iter().flatten().collect() } else { misplaced };
    Err(Cause::WrongEnds { ends, counts: by_kind, sides }.into())
}
