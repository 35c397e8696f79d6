//! The judge's findings, worded in the notation that the tour was written in.

use std::fmt;

use super::{Findings, sequence};
use crate::model::{Board, Clue, Fact, Move, Problem, Square, SquareName, Symmetry, Tour, counted, listed};

/// One thing wrong with a route. Steps count squares from 1, and a move has the step of the
/// square that it leaves. Among moves that are in no order, every step is 0.
pub(crate) enum Flaw {
    WrongShape(Board),
    TooShort { length: u32 },
    OffBoard { step: u32, square: Square },
    Hole { step: u32, square: Square },
    Repeated { step: u32, earlier: u32, square: Square },
    NoLeap { step: u32, made: Move },
    Forbidden { step: u32, made: Move },
    NotClosed { back: Move },
    ClosingMoveMissing { back: Move },
    Missed { squares: Vec<Square>, count: u64 },
    GivenMissing { fact: Fact, reversed: bool },
    WrongEnd { role: &'static str, wanted: Square, found: Square },
    WrongStep { clue: Clue, found: Option<u32> },
    ImageMissing { made: Move, image: Move, symmetry: Symmetry },
    Branch { square: Square, verb: &'static str, times: usize },
    Pieces { cycles: usize, paths: usize, shortest: Vec<Move> },
    NumbersMissing { from: u64, to: u64 },
    NumberRepeated { number: u64, squares: Vec<Square> },
}

/// How a notation names squares. `first` is what it counts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Naming {
    Facts,
    Algebraic,
    Pair {
        first: i64,
    },
    Index {
        first: i64,
    },
    Grid {
        first: i64,
    },
    /// As an index, but holes have no number.
    Vertex {
        first: i64,
    },
}

impl Naming {
    fn square(self, problem: &Problem, square: Square) -> String {
        let (board, row, column) = (problem.board, i64::from(square.row) - 1, i64::from(square.column) - 1);
        let index = row * i64::from(board.columns) + column;
        match self {
            Self::Algebraic => SquareName::algebraic(square, board.rows).to_string(),
            Self::Pair { first } => format!("({},{})", row + first, column + first),
            Self::Index { first } => (index + first).to_string(),
            Self::Vertex { first } => {
                (index + first - problem.holes.partition_point(|&hole| hole < square) as i64).to_string()
            }
            Self::Facts | Self::Grid { .. } => square.to_string(),
        }
    }

    fn step(self, step: u32) -> String {
        match self {
            Self::Grid { first } => format!("number {}", i64::from(step) - 1 + first),
            _ => format!("step {step}"),
        }
    }

    fn visit(self, problem: &Problem, step: u32, square: Square) -> String {
        match self {
            Self::Facts => square.to_string(),
            _ if step == 0 => self.square(problem, square),
            _ => format!("{}, {},", self.step(step), self.square(problem, square)),
        }
    }

    fn leap(self, problem: &Problem, made: Move) -> String {
        format!("{} to {}", self.square(problem, made.from), self.square(problem, made.to))
    }

    fn numbered_leap(self, problem: &Problem, step: u32, made: Move) -> String {
        match self {
            Self::Facts => made.fact("move"),
            _ if step == 0 => format!("the move {}", self.leap(problem, made)),
            _ => format!("the move after {}, {},", self.step(step), self.leap(problem, made)),
        }
    }
}

impl Flaw {
    pub(super) fn fault(&self, problem: &Problem, naming: Naming) -> Fault {
        let (squares, moves) = match self {
            Self::OffBoard { square, .. }
            | Self::Hole { square, .. }
            | Self::Repeated { square, .. }
            | Self::Branch { square, .. } => (vec![*square], vec![]),
            Self::NoLeap { made, .. } | Self::Forbidden { made, .. } => (vec![], vec![*made]),
            Self::NotClosed { back } | Self::ClosingMoveMissing { back } => (vec![], vec![*back]),
            Self::Missed { squares, .. } | Self::NumberRepeated { squares, .. } => (squares.clone(), vec![]),
            Self::GivenMissing { fact, .. } => (vec![], vec![fact.step]),
            Self::ImageMissing { made, .. } => (vec![], vec![*made]),
            Self::WrongEnd { wanted, found, .. } => (vec![*wanted, *found], vec![]),
            Self::WrongStep { clue, .. } => (vec![clue.square], vec![]),
            Self::Pieces { shortest, .. } => (vec![], shortest.clone()),
            Self::WrongShape(_) | Self::TooShort { .. } | Self::NumbersMissing { .. } => (vec![], vec![]),
        };
        Fault { message: self.words(problem, naming), squares, moves }
    }

    fn words(&self, problem: &Problem, naming: Naming) -> String {
        let (board, legal) = (problem.board, problem.movement.kind_of_move(problem.board));
        let name = |square: &Square| naming.square(problem, *square);
        match self {
            Self::WrongShape(shape) if shape.transposed() == board => {
                format!("the tour is of a {shape} board, but the problem's is {board}; sizes give rows first")
            }
            Self::WrongShape(shape) => format!("the tour is of a {shape} board, but the problem's is {board}"),
            Self::TooShort { length: 0 } => "the tour has no squares".into(),
            Self::TooShort { length } => format!("a closed tour has at least 3 squares, and this has {length}"),
            Self::OffBoard { step, square } => {
                format!("{} is off the {board} board", naming.visit(problem, *step, *square))
            }
            Self::Hole { step, square } => format!("{} is a hole", naming.visit(problem, *step, *square)),
            Self::Repeated { step, earlier, square } => {
                format!("{} is visited twice, at {} and at {}", name(square), naming.step(*earlier), naming.step(*step))
            }
            Self::NoLeap { step, made } => {
                format!("{} is no {legal}", naming.numbered_leap(problem, *step, *made))
            }
            Self::Forbidden { step, made } => format!("{} is forbidden", naming.numbered_leap(problem, *step, *made)),
            Self::NotClosed { back } => {
                format!("the tour does not close: {} is no {legal}", naming.leap(problem, *back))
            }
            Self::ClosingMoveMissing { back } => {
                format!("the tour does not close: {} is missing", naming.numbered_leap(problem, 0, *back))
            }
            Self::Missed { squares, count } => {
                format!("the tour misses {}: {}", counted(*count, "square"), listed(squares.iter().map(name), *count))
            }
            Self::GivenMissing { fact, reversed } => {
                let (fact, leap) = (problem.spelling.fact(fact), naming.leap(problem, fact.step));
                let own_words = matches!(naming, Naming::Facts | Naming::Grid { .. } | Naming::Pair { first: 1 });
                let gloss =
                    if own_words || fact.contains(&leap) { String::new() } else { format!(", which is {leap},") };
                format!("{fact}{gloss} is {}", if *reversed { "made in reverse" } else { "not made" })
            }
            Self::WrongEnd { role, wanted, found } => {
                format!(
                    "the tour should {role} on {}, but does so on {}",
                    problem.spelling.typed(*wanted).unwrap_or_else(|| name(wanted)),
                    name(found)
                )
            }
            Self::WrongStep { clue, found } => {
                let square = problem.spelling.typed(clue.square).unwrap_or_else(|| name(&clue.square));
                let found = found.map_or("not visited".into(), |step| format!("step {step}"));
                format!("by its clue {square} should be step {}, counting from 1, but it is {found}", clue.step)
            }
            Self::ImageMissing { made, image, symmetry } if board.contains(image.from) && board.contains(image.to) => {
                let ([made, image], noun) = ([made, image].map(|&step| naming.leap(problem, step)), symmetry.noun());
                format!("{noun} takes the move {made} to {image}, which is made in neither direction")
            }
            Self::ImageMissing { made, symmetry, .. } => {
                format!("{} takes the move {} off the board", symmetry.noun(), naming.leap(problem, *made))
            }
            Self::Branch { square, verb, times } => format!("{} is {verb} {times} times", name(square)),
            Self::Pieces { cycles, paths, shortest } => {
                let parts = [(*cycles, "cycle"), (*paths, "path")].into_iter().filter(|part| part.0 > 0);
                let parts: Vec<String> = parts.map(|(count, noun)| counted(count as u64, noun)).collect();
                let moves =
                    listed(shortest.iter().map(|&step| naming.numbered_leap(problem, 0, step)), shortest.len() as u64);
                format!("the moves form {}, not one tour; the shortest is {moves}", parts.join(" and "))
            }
            Self::NumbersMissing { from, to } if from == to => format!("the number {from} is missing"),
            Self::NumbersMissing { from, to } => format!("the numbers {from} to {to} are missing"),
            Self::NumberRepeated { number, squares } => {
                format!(
                    "the number {number} appears {} times, at {}",
                    squares.len(),
                    listed(squares, squares.len() as u64)
                )
            }
        }
    }
}

/// One thing wrong with a tour. It displays as a sentence, in the tour's own notation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    message: String,
    squares: Vec<Square>,
    moves: Vec<Move>,
}

impl Fault {
    /// The squares at fault.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// The moves at fault, whether wrongly made or wrongly left out.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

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
    pub(crate) warnings: Vec<String>,
}

impl Verdict {
    pub(super) fn new(problem: Problem, tour: Option<Tour>, trace: Trace, findings: Findings, naming: Naming) -> Self {
        let faults = findings.flaws.iter().map(|flaw| flaw.fault(&problem, naming)).collect();
        Self { problem, tour, trace, naming, line: None, faults, fault_count: findings.count, warnings: Vec::new() }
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

    /// Whether it is a tour whose last square is a move from its first.
    pub fn closes(&self) -> bool {
        self.tour.as_ref().is_some_and(|tour| {
            sequence::closes(&self.problem, tour.indices.len(), tour.squares().next_back().zip(tour.squares().next()))
        })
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
            counted(tour.indices.len() as u64, "square"),
            self.problem.movement.place(tour.board)
        )?;
        out.write_str(if !tour.closed && self.closes() { "; its ends are a move apart, so it closes" } else { "" })
    }
}
