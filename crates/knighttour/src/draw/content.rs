//! What lies within the window: moves, step numbers, and whatever is at fault.

use super::Subject;
use super::frame::Frame;
use super::style::Labels;
use crate::construct::Construction;
use crate::error::Error;
use crate::model::{Board, Move, Problem, Reason, Square, Walk, counted};

#[derive(Default)]
pub(super) struct Content {
    /// The moves that touch the window, in tour order.
    pub moves: Vec<Move>,
    /// The step of each square of the window, row by row, or 0. Empty unless steps are shown.
    pub steps: Vec<u64>,
    pub start: Option<Square>,
    pub end: Option<Square>,
    pub bad_squares: Vec<Square>,
    /// What the bad squares can reach.
    pub neighbours: Vec<Square>,
    pub bad_moves: Vec<Move>,
    /// In a refutation by counting, the weights of leaving and entering each square of the window, row by row.
    pub weights: Vec<[u32; 2]>,
    /// The greatest weight on the whole board.
    pub heaviest: u32,
    pub caption: Option<String>,
    /// What the picture shows, for those who cannot see it.
    pub description: String,
}

impl Content {
    pub fn gather(problem: &Problem, subject: Subject<'_>, frame: &Frame) -> Result<Self, Error> {
        let mut content = Self {
            start: problem.start,
            end: problem.end,
            description: format!("A board of {}", problem.board),
            ..Self::default()
        };
        match subject {
            Subject::Board => {}
            Subject::Tour(tour) => {
                content.describe_tour(problem, tour, [tour.squares().next(), tour.squares().next_back()])?;
                content.moves = tour.moves().filter(|&step| frame.touches(step)).collect();
                content.number(frame, tour.squares().zip(1..));
            }
            Subject::Construction(tour) => {
                content.describe_tour(problem, tour, [tour.square(1), tour.square(tour.step_count())])?;
                content.follow(tour, frame)?;
            }
            Subject::Reason(reason) if !reason.weights().is_empty() => content.weigh(reason, frame),
            Subject::Reason(reason) => {
                (content.bad_squares, content.neighbours, content.bad_moves) =
                    (reason.squares().into(), reason.neighbours().into(), reason.moves());
                content.caption = Some(format!("No tour: {reason}."));
            }
            Subject::Broken(verdict) => {
                let faults = verdict.faults();
                content.moves = verdict.trace.steps.iter().copied().filter(|&step| frame.touches(step)).collect();
                let (steps, numbers) = (&verdict.trace.steps, &verdict.trace.numbers);
                if !numbers.is_empty() {
                    content.number(frame, numbers.iter().map(|&(number, square)| (square, number)));
                } else if steps.windows(2).all(|pair| pair[0].to == pair[1].from) {
                    content.number(
                        frame,
                        steps.iter().map(|step| step.from).chain(steps.last().map(|step| step.to)).zip(1..),
                    );
                }
                content.bad_squares = faults.iter().flat_map(|fault| fault.squares()).copied().collect();
                content.bad_moves = faults.iter().flat_map(|fault| fault.moves()).copied().collect();
                let more = if faults.len() > 1 {
                    format!("; and {}", counted(faults.len() as u64 - 1, "more fault"))
                } else {
                    String::new()
                };
                content.caption = faults.first().map(|fault| format!("Not a tour: {fault}{more}."));
            }
        }
        content.bad_squares.retain(|&square| frame.contains(square));
        content.neighbours.retain(|&square| frame.contains(square));
        content.bad_moves.retain(|&step| frame.touches(step));
        [&mut content.start, &mut content.end]
            .into_iter()
            .for_each(|end| *end = end.filter(|&square| frame.contains(square)));
        Ok(content)
    }

    fn describe_tour(
        &mut self,
        problem: &Problem,
        tour: &impl Walk,
        [first, last]: [Option<Square>; 2],
    ) -> Result<(), Error> {
        let board: Board = tour.board();
        if board != problem.board {
            return Err(Error::input(format!(
                "the tour is of a {board} board, but the problem's is {}",
                problem.board
            )));
        }
        (self.start, self.end) = (first, last.filter(|_| !tour.closed()));
        self.description =
            format!("{} {}'s tour of {board}", if tour.closed() { "A closed" } else { "An open" }, problem.leaper);
        Ok(())
    }

    fn weigh(&mut self, reason: &Reason, frame: &Frame) {
        self.weights = vec![[0; 2]; frame.size.area() as usize];
        for (&square, &both) in reason.squares().iter().zip(reason.weights()).filter(|each| frame.contains(*each.0)) {
            self.weights[frame.size.index(frame.local(square))] = both;
        }
        self.heaviest = reason.weights().iter().flatten().copied().max().unwrap_or(0);
        let is_directed = reason.weights().iter().any(|[leaving, entering]| leaving != entering);
        let halves = if is_directed { ", and a square's first weight is its top left half" } else { "" };
        self.caption = Some(format!("No tour: {reason}. Darker is heavier{halves}."));
    }

    pub fn weight(&self, frame: &Frame, square: Square) -> Option<[u32; 2]> {
        self.weights.get(frame.size.index(frame.local(square))).copied()
    }

    /// A square that is visited twice keeps its first step.
    fn number(&mut self, frame: &Frame, visits: impl Iterator<Item = (Square, u64)>) {
        if frame.labels == Labels::Steps {
            self.steps = vec![0; frame.size.area() as usize];
            for (square, step) in visits.filter(|visit| frame.contains(visit.0)) {
                let slot = &mut self.steps[frame.size.index(frame.local(square))];
                *slot = if *slot == 0 { step } else { *slot };
            }
        }
    }

    /// Looks up the squares of the window, rather than walking the tour.
    fn follow(&mut self, tour: &Construction, frame: &Frame) -> Result<(), Error> {
        let step_of = |square: Square| {
            tour.step(square).map(|step| (square, step)).ok_or_else(|| Error::internal(format!("{square} has no step")))
        };
        let mut visits: Vec<(Square, u64)> = frame.squares().map(step_of).collect::<Result<_, _>>()?;
        visits.sort_unstable_by_key(|visit| visit.1);
        let last = tour.step_count();
        let at = |step: u64| tour.square(if tour.is_closed() { (step + last - 1) % last + 1 } else { step });
        for &(square, step) in &visits {
            self.moves.extend(at(step - 1).filter(|&from| !frame.contains(from)).map(|from| Move::new(from, square)));
            self.moves.extend(at(step + 1).map(|to| Move::new(square, to)));
        }
        self.number(frame, visits.into_iter());
        Ok(())
    }

    /// What is written on a square of the window.
    pub fn label(&self, problem: &Problem, frame: &Frame, square: Square) -> Option<String> {
        match frame.labels {
            Labels::None => None,
            Labels::Steps if let Some([leaving, entering]) = self.weight(frame, square) => {
                Some(if leaving == entering { leaving.to_string() } else { format!("{leaving}/{entering}") })
            }
            Labels::Steps => {
                self.steps.get(frame.size.index(frame.local(square))).filter(|&&step| step > 0).map(u64::to_string)
            }
            Labels::Indices => Some(problem.board.index(square).to_string()),
            Labels::Pairs => Some(format!("{},{}", square.row, square.column)),
        }
    }
}
