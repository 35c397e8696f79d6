//! Numbered clues, what they come to as moves, and what can be wrong with them.

use std::borrow::Cow;
use std::fmt::{self, Formatter};

use super::{Board, Cause, Census, Given, Move, Origin, Problem, Reason, Spelling, Square, Tour, counted};

/// A square, and the step from 1 at which it is visited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Clue {
    pub step: u32,
    pub square: Square,
    pub origin: Origin,
}

/// What is wrong with the clues that a reason names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ClueFault {
    /// The clue is on a hole, or off the board.
    Misplaced(Board),
    OutOfRange {
        squares: u64,
    },
    /// Two have the same number, or the same square.
    Clash,
    /// No walk over empty squares takes the right number of moves from the first clue to the second.
    Apart {
        moves: u32,
        kind_of_move: String,
        has_wrong_colour: bool,
    },
    /// No square is left for this step, which comes beside the first or the last clue.
    Stuck {
        step: u32,
    },
    /// No step fits the reason's square.
    Unreached,
    /// The odd steps lie on the commoner colour, and this clue does not agree.
    Colour(Census),
    Exhausted,
}

impl Clue {
    pub fn new(square: Square, step: u32) -> Self {
        Self { step, square, origin: Origin::default() }
    }

    pub fn key(&self) -> (u32, Square) {
        (self.step, self.square)
    }

    pub fn fact(self) -> String {
        format!("clue({},{},{})", self.square.row, self.square.column, self.step)
    }

    /// "17 on c5".
    pub fn named(self, spelling: &Spelling) -> String {
        format!("{} on {}", self.step, spelling.square(self.square))
    }
}

impl ClueFault {
    pub fn reason(self, problem: &Problem, clues: &[Clue]) -> Reason {
        let squares = clues.iter().map(|clue| clue.square).collect();
        Reason::from(Cause::Clues { fault: self, clues: clues.into(), squares }).about(problem, None)
    }

    pub(super) fn kind(&self) -> &'static str {
        match self {
            Self::Misplaced(_) | Self::OutOfRange { .. } => "bad-clue",
            Self::Clash => "clue-clash",
            Self::Apart { .. } | Self::Stuck { .. } => "no-route",
            Self::Unreached => "no-step",
            Self::Colour(_) => "colours",
            Self::Exhausted => "search",
        }
    }

    pub(super) fn word(
        &self,
        out: &mut Formatter<'_>,
        clues: &[Clue],
        squares: &[Square],
        spelling: &Spelling,
    ) -> fmt::Result {
        let named = |place: usize| clues[place].named(spelling);
        match self {
            Self::Misplaced(board) if board.contains(squares[0]) => write!(out, "the number {} is on a hole", named(0)),
            Self::Misplaced(board) => {
                write!(out, "the number {} is off the {board} board{}", named(0), spelling.counting(squares))
            }
            Self::OutOfRange { .. } if clues[0].step == 0 => {
                write!(out, "the number {} is too small: steps count from 1", named(0))
            }
            Self::OutOfRange { squares } => {
                write!(out, "the number {} is too large: the board has {}", named(0), counted(*squares, "square"))
            }
            Self::Clash => match [0, 1].map(|place| (clues[place].step, spelling.square(squares[place]))) {
                [(step, one), (same, other)] if step == same => {
                    write!(out, "the number {step} is repeated: it is on {one} and on {other}")
                }
                [(one, square), (other, _)] => write!(out, "{square} has two numbers, {one} and {other}"),
            },
            Self::Apart { moves: 1, kind_of_move, .. } => {
                write!(out, "from {} to {} is no {kind_of_move}", named(0), named(1))
            }
            Self::Apart { moves, has_wrong_colour, .. } => {
                write!(out, "{} is {moves} moves after {}, but ", named(1), named(0))?;
                match (has_wrong_colour, moves % 2) {
                    (true, 0) => out.write_str("every way from the one square to the other takes an odd number"),
                    (true, _) => out.write_str("every way from the one square to the other takes an even number"),
                    _ => out.write_str("no way over empty squares takes that many"),
                }
            }
            Self::Stuck { step } => write!(out, "no way over empty squares joins {} to a square for {step}", named(0)),
            Self::Unreached => write!(
                out,
                "no number fits on {}: each is too far from it, by the moves from the clues before and after",
                spelling.square(squares[0])
            ),
            Self::Colour(census) => write!(
                out,
                "{census}, so the odd numbers are on the {} squares, which does not agree with {}",
                census.sides.names()[usize::from(census.counts[1] > census.counts[0])],
                named(0)
            ),
            Self::Exhausted => out.write_str("a complete search found no tour that fits the clues"),
        }
    }
}

impl Problem {
    /// The clues, and the start and the end as the first step and the last, in order of their steps.
    pub(crate) fn anchors(&self) -> Vec<Clue> {
        let last = self.square_count().min(u32::MAX.into()) as u32;
        let ends =
            [(self.start, 1), (self.end, last)].into_iter().filter_map(|(end, step)| Some(Clue::new(end?, step)));
        let mut anchors: Vec<Clue> = self.clues.iter().copied().chain(ends).collect();
        anchors.sort_by_key(Clue::key);
        anchors.dedup();
        anchors
    }

    /// Each anchor with the next, and the moves between them. In a closed tour the first follows the last.
    pub(crate) fn legs(&self) -> Vec<([Clue; 2], u32)> {
        let anchors = self.anchors();
        let mut legs: Vec<_> =
            anchors.windows(2).map(|pair| ([pair[0], pair[1]], pair[1].step - pair[0].step)).collect();
        if let (Some(&first), Some(&last), false) = (anchors.first(), anchors.last(), self.open) {
            legs.push(([last, first], (self.square_count() as u32 + first.step).wrapping_sub(last.step)));
        }
        legs
    }

    /// What is wrong with one clue or with two, whatever the rest of the board is like.
    pub(crate) fn clue_fault(&self) -> Option<Reason> {
        if self.clues.is_empty() {
            return None;
        }
        let (mut anchors, squares) = (self.anchors(), self.square_count());
        if let Some(&clue) = anchors.iter().find(|clue| !self.has_square(clue.square)) {
            return Some(ClueFault::Misplaced(self.board).reason(self, &[clue]));
        } else if let Some(&clue) = anchors.iter().find(|clue| !(1..=squares).contains(&clue.step.into())) {
            return Some(ClueFault::OutOfRange { squares }.reason(self, &[clue]));
        } else if let Some(pair) = anchors.windows(2).find(|pair| pair[0].step == pair[1].step) {
            return Some(ClueFault::Clash.reason(self, pair));
        }
        anchors.sort_by_key(|clue| clue.square);
        if let Some(pair) = anchors.windows(2).find(|pair| pair[0].square == pair[1].square) {
            return Some(ClueFault::Clash.reason(self, pair));
        }
        let is_no_move = |[from, to]: &[Clue; 2]| self.targets(from.square).all(|target| target != to.square);
        let (pair, moves) =
            self.legs().into_iter().find(|(pair, moves)| *moves == 1 && squares > 1 && is_no_move(pair))?;
        let is_forbidden = self.forbids(Move::new(pair[0].square, pair[1].square));
        let kind_of_move = if is_forbidden { "allowed move".into() } else { self.movement.kind_of_move(self.board) };
        Some(ClueFault::Apart { moves, kind_of_move, has_wrong_colour: false }.reason(self, &pair))
    }

    /// The problem without clues that has all its tours: consecutive numbers are given moves, and the first and
    /// the last number are the ends. There must be no [`Self::clue_fault`].
    pub(crate) fn without_clues(&self) -> Cow<'_, Self> {
        if self.clues.is_empty() {
            return Cow::Borrowed(self);
        }
        let anchors = self.anchors();
        let end =
            |step: u64| anchors.iter().find(|clue| self.open && u64::from(clue.step) == step).map(|clue| clue.square);
        let mut relaxed = Self { clues: Vec::new(), start: end(1), end: end(self.square_count()), ..self.clone() };
        let moves = self.legs().into_iter().filter(|leg| leg.1 == 1 && self.square_count() > 1);
        relaxed.given.extend(moves.map(|([from, to], _)| Given::from(Move::new(from.square, to.square))));
        Cow::Owned(relaxed)
    }

    /// Whether [`Self::without_clues`] has no other tours, since the clues leave only one stretch to be filled in.
    pub(crate) fn clues_are_moves(&self) -> bool {
        let anchors = self.anchors();
        let is_missing = |step: u64| self.open && anchors.iter().all(|clue| u64::from(clue.step) != step);
        let loose_ends = [1, self.square_count()].into_iter().filter(|&step| is_missing(step)).count();
        self.clues.is_empty() || loose_ends + self.legs().iter().filter(|leg| leg.1 > 1).count() <= 1
    }

    /// Whether the clues are sound, and say more than moves can, so that no sweep can follow them.
    pub(crate) fn has_step_clues(&self) -> bool {
        self.clue_fault().is_none() && !self.clues_are_moves()
    }

    /// Lists a closed tour so that its first clue is at its step.
    pub(crate) fn begin_by_clues(&self, tour: &mut Tour) {
        if tour.closed
            && let Some(clue) = self.clues.first()
        {
            tour.begin_at(clue.square);
            tour.indices.rotate_right(clue.step as usize - 1);
        }
    }
}
