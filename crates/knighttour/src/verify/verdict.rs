//! Whether something is a tour, and what is wrong with it if it is none.

use std::fmt;

use super::sequence;
use crate::checks::{Fault, Findings, Naming};
use crate::model::{Move, Problem, Square, Tour, counted};

/// What can be drawn of a route that is no tour.
#[derive(Clone, Debug)]
pub(crate) struct Trace {
    pub steps: Vec<Move>,
    /// The numbers in its squares, if it is a grid.
    pub numbers: Vec<(u64, Square)>,
}

/// Whether something is a tour of a problem. It displays as a report, a line for each fault.
#[derive(Clone, Debug)]
pub struct Verdict {
    problem: Problem,
    tour: Option<Tour>,
    pub(crate) trace: Trace,
    pub(crate) naming: Naming,
    pub(crate) line: Option<usize>,
    faults: Vec<Fault>,
    fault_count: u64,
    is_partial: bool,
    pub(crate) warnings: Vec<String>,
}

impl Verdict {
    pub(super) fn new(problem: Problem, tour: Option<Tour>, trace: Trace, findings: Findings) -> Self {
        let Findings { naming, faults, count, misses } = findings;
        Self {
            problem,
            tour,
            trace,
            naming,
            line: None,
            faults,
            fault_count: count,
            is_partial: misses && count == 1,
            warnings: Vec::new(),
        }
    }

    pub(crate) fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// The tour, if it is one.
    pub fn tour(&self) -> Option<&Tour> {
        self.tour.as_ref()
    }

    /// The problem that it was judged against.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// What is wrong: nothing for a tour, and at most the first 1,000 faults otherwise.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// Whether its one fault is that it leaves squares out, which [`partial`](crate::ProblemBuilder::partial) allows.
    pub fn is_partial(&self) -> bool {
        self.is_partial
    }

    /// Whether it is a tour whose last square is a move from its first.
    pub fn closes(&self) -> bool {
        self.tour.as_ref().is_some_and(|tour| {
            sequence::closes(&self.problem, tour.indices.len(), tour.squares().next_back().zip(tour.squares().next()))
        })
    }

    /// The moves that could be made out, if it is no tour. They may be off the board.
    pub fn moves(&self) -> &[Move] {
        &self.trace.steps
    }

    /// Each number with its square, if it is a grid and no tour.
    pub fn numbers(&self) -> &[(u64, Square)] {
        &self.trace.numbers
    }

    /// The number of the first row and column in its sentences; `None` if they name squares as in chess.
    pub fn counts_from(&self) -> Option<i32> {
        match self.naming {
            Naming::Algebraic => None,
            Naming::Pair { first: 0 } => Some(0),
            _ => Some(1),
        }
    }

    /// The line, from 1, on which the tour begins, if it was read from a text.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What was ignored in reading the problem and the tour.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(tour) = &self.tour else {
            write!(out, "INVALID: {}", counted(self.fault_count, "fault"))?;
            for fault in &self.faults {
                write!(out, "\n{fault}")?;
            }
            let more = self.fault_count - self.faults.len() as u64;
            return if more > 0 { write!(out, "\nand {more} more") } else { Ok(()) };
        };
        let kind = if tour.closed { "a closed" } else { "an open" };
        write!(
            out,
            "VALID: {kind} tour of {} on {}",
            self.problem.spelling.count(tour.indices.len() as u64),
            self.problem.place()
        )?;
        out.write_str(if !tour.closed && self.closes() { "; its ends are a move apart, so it closes" } else { "" })
    }
}
