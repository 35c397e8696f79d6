//! Why there is no tour, as data. `words` turns it into sentences.

use super::origin::ignored_by_equality;
use super::{
    Asymmetry, Basis, Cause, Clue, ClueFault, Deduction, Ends, Move, Problem, SideFault, Spelling, Square, SumFault,
    Symmetry,
};

/// A proof, or the summary of one, that a problem has no tour. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason(pub(crate) Box<Cause>, pub(super) Box<Telling>);

/// What the words of a reason need beyond its cause.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Telling {
    pub spelling: Spelling,
    /// `None` for a closed tour.
    pub ends: Option<Ends>,
    /// Some of the given moves or the ends that it speaks of are clues.
    pub reads_clues_as_moves: bool,
    pub provenance: Provenance,
}

/// How a reason was come by, which is no part of what it says.
#[derive(Clone, Debug, Default, Eq)]
pub(crate) struct Provenance {
    pub stages: Stages,
    /// The nodes at fault in the graph that those stages lead to.
    pub nodes: Vec<u32>,
    pub deductions: Vec<Deduction>,
}

ignored_by_equality!(Provenance);

/// What has been done to a problem's graph. No stage depends on the seed, so this is enough to do it all again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stages {
    /// Forced moves were made, and again after any split.
    pub settled: bool,
    pub split: bool,
    /// The rounds of pruning before the split, and after it.
    pub prunings: [u8; 2],
}

impl ClueFault {
    pub fn reason(self, problem: &Problem, clues: &[Clue]) -> Reason {
        let squares = clues.iter().map(|clue| clue.square).collect();
        Reason::from(Cause::Clues { fault: self, clues: clues.into(), squares }).about(problem, None)
    }

    fn kind(&self) -> &'static str {
        match self {
            Self::Misplaced(_) | Self::OutOfRange { .. } => "bad-clue",
            Self::Clash => "clue-clash",
            Self::Apart { .. } | Self::Stuck { .. } => "no-route",
            Self::Unreached | Self::OutOfTurn { .. } => "no-step",
            Self::Colour(_) => "colours",
            Self::Exhausted => "search",
        }
    }
}

impl Asymmetry {
    pub fn reason(self, problem: &Problem, symmetry: Symmetry, squares: Vec<Square>) -> Reason {
        Reason::from(Cause::Asymmetric { symmetry, fault: self, squares }).about(problem, None)
    }
}

impl From<Cause> for Reason {
    fn from(cause: Cause) -> Self {
        Self(Box::new(cause), Box::default())
    }
}

impl Reason {
    /// Makes it speak in the terms of a problem.
    pub(crate) fn about(mut self, problem: &Problem, ends: Option<Ends>) -> Self {
        (self.1.spelling, self.1.ends) = (problem.spelling.clone(), ends);
        self
    }

    /// Makes a reason about [`Problem::without_clues`] say what became of the clues, if that matters.
    pub(crate) fn of_relaxed(mut self, problem: &Problem, relaxed: &Problem) -> Self {
        let is_of_board = matches!(
            *self.0,
            Cause::TooFewSquares { .. }
                | Cause::Unbalanced { .. }
                | Cause::Asymmetric { fault: Asymmetry::Shape(_) | Asymmetry::Neither { .. }, .. }
        );
        let has_more = relaxed.given.len() > problem.given.len() || relaxed.fixed_ends() != problem.fixed_ends();
        self.1.reads_clues_as_moves = has_more && !is_of_board;
        self
    }

    pub(crate) fn spelling(&self) -> &Spelling {
        &self.1.spelling
    }

    pub(crate) fn provenance(&self) -> &Provenance {
        &self.1.provenance
    }

    pub(crate) fn with(mut self, provenance: Provenance) -> Self {
        self.1.provenance = provenance;
        self
    }

    /// Whether it also rules out every tour that leaves some squares out.
    pub(crate) fn holds_for_any_length(&self) -> bool {
        match &*self.0 {
            Cause::BadMove { .. } | Cause::BadEdge { .. } | Cause::Clash { .. } | Cause::MissingEnd { .. } => {
                !self.1.reads_clues_as_moves
            }
            Cause::Clues { fault, .. } => matches!(fault, ClueFault::Misplaced(_) | ClueFault::OutOfRange { .. }),
            Cause::Side { fault: SideFault::End { .. }, .. } => !self.1.reads_clues_as_moves,
            cause => matches!(cause, Cause::NoLength { .. }),
        }
    }

    /// Whether it holds only once some moves have been made or ruled out.
    pub(crate) fn rests_on_deductions(&self) -> bool {
        match *self.0 {
            Cause::Loop { basis, .. } => basis > Basis::Given,
            Cause::DeadEnd { basis, .. }
            | Cause::NoEnd { basis }
            | Cause::Shortage { basis, .. }
            | Cause::Disconnected { basis, .. }
            | Cause::Bottleneck { basis, .. }
            | Cause::Pockets { basis, .. }
            | Cause::Separator { basis, .. } => basis > Basis::Board,
            _ => false,
        }
    }

    /// The steps that lead from the problem to this reason, in order and numbered from 1. They take time to work
    /// out, so this is empty unless the reason comes from [`deduce`](crate::deduce), [`explain`](crate::explain) or
    /// [`draw`](crate::draw()).
    pub fn deductions(&self) -> &[Deduction] {
        &self.1.provenance.deductions
    }

    /// A stable name for the kind of proof, such as `"colours"` or `"dead-end"`.
    /// Later versions may add kinds.
    pub fn kind(&self) -> &'static str {
        match *self.0 {
            Cause::TooFewSquares { .. } => "too-few-squares",
            Cause::BadMove { .. } | Cause::BadEdge { crowded: None, .. } => "bad-move",
            Cause::Clash { .. } | Cause::BadEdge { .. } => "clash",
            Cause::MissingEnd { .. } | Cause::SameEnds { .. } | Cause::NoEnd { .. } => "bad-end",
            Cause::Unbalanced { .. } | Cause::WrongEnds { .. } => "colours",
            Cause::DeadEnd { .. } => "dead-end",
            Cause::Loop { .. } => "loop",
            Cause::Shortage { .. } => "shortage",
            Cause::Disconnected { .. } => "disconnected",
            Cause::Bottleneck { .. } => "bottleneck",
            Cause::Pockets { .. } => "pockets",
            Cause::Separator { .. } => "separator",
            Cause::Weights { .. } => "weights",
            Cause::Region { .. } => "region",
            Cause::Exhausted
            | Cause::NoLength { .. }
            | Cause::Asymmetric { fault: Asymmetry::Exhausted, .. }
            | Cause::Side { fault: SideFault::Exhausted { .. }, .. }
            | Cause::Sums { fault: SumFault::Exhausted, .. } => "search",
            Cause::Side { .. } => "waypoints",
            Cause::Sums { .. } => "sums",
            Cause::Asymmetric { .. } => "symmetry",
            Cause::Clues { ref fault, .. } => fault.kind(),
            Cause::Theorem { .. } => "theorem",
        }
    }

    /// The squares at fault.
    pub fn squares(&self) -> &[Square] {
        match &*self.0 {
            Cause::MissingEnd { square, .. }
            | Cause::SameEnds { square }
            | Cause::BadEdge { crowded: Some(square), .. }
            | Cause::DeadEnd { square, .. }
            | Cause::Bottleneck { square, .. } => std::slice::from_ref(square),
            Cause::WrongEnds { ends: squares, .. }
            | Cause::Loop { squares, .. }
            | Cause::Shortage { squares, .. }
            | Cause::Disconnected { part: squares, .. }
            | Cause::Pockets { gates: squares, .. }
            | Cause::Separator { gates: squares, .. }
            | Cause::Weights { squares, .. }
            | Cause::Clues { squares, .. }
            | Cause::Asymmetric { squares, .. }
            | Cause::Side { squares, .. }
            | Cause::Region { squares } => squares,
            _ => &[],
        }
    }

    /// The squares that those at fault can reach: what is left to a dead end or a shortage, or
    /// the parts behind gates.
    pub fn neighbours(&self) -> &[Square] {
        match &*self.0 {
            Cause::DeadEnd { neighbours, .. } | Cause::Shortage { neighbours, .. } => neighbours,
            Cause::Bottleneck { part, .. } => part,
            Cause::Pockets { behind, .. } | Cause::Separator { behind, .. } => behind,
            _ => &[],
        }
    }

    /// In a refutation by counting, the weights of leaving and of entering each of [`Self::squares`].
    /// Other squares weigh nothing. For every other kind of reason this is empty.
    pub fn weights(&self) -> &[[u32; 2]] {
        match &*self.0 {
            Cause::Weights { weights, .. } => weights,
            _ => &[],
        }
    }

    /// The moves at fault: an impossible given move, two that clash, or those of a loop.
    pub fn moves(&self) -> Vec<Move> {
        match &*self.0 {
            Cause::BadMove { fact, .. } => vec![fact.step],
            Cause::BadEdge { edge, .. } => vec![*edge],
            Cause::Clash { first, second } => vec![first.step, second.step],
            Cause::Loop { squares, through_ends, .. } => {
                let following = squares.iter().skip(1).chain(if *through_ends { None } else { squares.first() });
                squares.iter().zip(following).map(|(&from, &to)| Move::new(from, to)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The numbers in the proof by name, such as `("light", 32)` and `("dark", 30)`.
    pub fn figures(&self) -> Vec<(&'static str, u64)> {
        match &*self.0 {
            Cause::TooFewSquares { squares } => vec![("squares", *squares)],
            Cause::BadMove { fact, .. } => fact.line.map(|line| ("line", line.into())).into_iter().collect(),
            Cause::Unbalanced { census, .. } | Cause::WrongEnds { census, .. } => {
                census.sides.names().into_iter().zip(census.counts).collect()
            }
            Cause::Clues { clues, .. } => {
                ["step", "other step"].into_iter().zip(clues.iter().map(|clue| clue.step.into())).collect()
            }
            Cause::Shortage { needed, available, .. } => vec![("needed", *needed), ("available", *available)],
            Cause::Pockets { parts, ends, .. } => vec![("parts", *parts), ("ends", *ends)],
            Cause::Separator { parts, .. } => vec![("parts", *parts)],
            Cause::Weights { tour, connection, .. } => vec![("tour", *tour), ("connection", *connection)],
            _ => Vec::new(),
        }
    }
}
