//! What lies within the window: moves, step numbers, and whatever is at fault.

use std::collections::{BTreeMap, HashSet};

use super::frame::Frame;
use super::style::{Labels, Layer, Style};
use crate::model::{Difficulty, Sums, Tour};
use num_bigint::BigUint;

use super::puzzle;
use crate::checks::Naming;
use crate::construct::Construction;
use crate::error::Error;
use crate::model::{Board, Event, Move, Outcome, Problem, Puzzle, Reason, Square, Walk, counted};
use crate::options::Control;
use crate::verify::Verdict;

/// A longer chain is numbered on the board, but not written out under it.
const LONGEST_KEY: usize = 12;

/// One thing that a deduction settles.
pub(super) struct Conclusion {
    pub number: usize,
    /// An end of the tour goes from its square to the same.
    pub step: Move,
    pub is_made: bool,
    pub is_directed: bool,
    /// The deduction is about the square that the step leads to.
    pub is_seen_from_its_target: bool,
}

/// What a picture is of, beside its board.
#[derive(Clone, Copy, Debug)]
pub(super) enum Subject<'a> {
    Board,
    Tour(&'a Tour),
    Construction(&'a Construction),
    Reason(&'a Reason),
    Broken(&'a Verdict),
    Puzzle { puzzle: &'a Puzzle, is_solved: bool },
    Unsolved(Option<Difficulty>),
    Trace(&'a [Event], Option<&'a Outcome>),
    Shares(&'a [(Move, f32)], &'a BigUint),
}

#[derive(Default)]
pub(super) struct Content {
    /// The moves that touch the window, in tour order.
    pub moves: Vec<Move>,
    /// The step of each square of the window, row by row. Empty unless steps are shown or animated.
    pub steps: Vec<Option<u64>>,
    /// The last step of the whole tour.
    pub last_step: u64,
    pub start: Option<Square>,
    pub end: Option<Square>,
    pub bad_squares: Vec<Square>,
    /// What the bad squares can reach.
    pub neighbours: Vec<Square>,
    pub bad_moves: Vec<Move>,
    /// The bad moves are those that a reason deduces; the given ones that it rests on are kept apart.
    pub are_deduced: bool,
    pub given_at_fault: Vec<Move>,
    /// What each deduction of a reason settles within the window, in order.
    pub conclusions: Vec<Conclusion>,
    /// In a refutation by counting, the weights of leaving and entering each square of the window, row by row.
    pub weights: Vec<[u32; 2]>,
    /// The greatest weight on the whole board.
    pub heaviest: u32,
    /// The moves that touch the window, each with the share of all tours that make it, and the greatest share of all.
    pub shares: Vec<(Move, f32)>,
    pub greatest_share: f32,
    /// What fills some squares in place of any label: clues, or the parts of a text.
    pub cells: BTreeMap<Square, String>,
    /// The squares that have a clue, where they would not stand out otherwise; or the start of a text.
    pub tinted: Vec<Square>,
    pub framed: Option<Square>,
    /// The cells are those of a Zip, whose numbers stand on discs along a broad path.
    pub has_discs: bool,
    /// Each with its place in their order, from 1.
    pub waypoints: Vec<(Square, usize)>,
    /// Those of a whole tour that is semi-magic, if its steps are shown.
    pub sums: Option<Sums>,
    /// The placings and backtracks of a search: the square, its step, and whether it is placed.
    pub trace: Vec<(Square, u32, bool)>,
    pub caption: Option<String>,
    /// The caption tells of nothing that is wrong.
    pub is_plain_caption: bool,
    /// The numbered lines under the caption.
    pub key: Vec<String>,
    /// What the picture shows, for those who cannot see it.
    pub description: String,
}

impl Content {
    pub fn gather(
        problem: &Problem,
        subject: Subject<'_>,
        style: &Style,
        frame: &Frame,
        control: &Control,
    ) -> Result<Self, Error> {
        let mut content = Self {
            start: problem.start,
            end: problem.end,
            description: if problem.is_graph() {
                problem.place().replacen('a', "A", 1)
            } else {
                format!("A board of {}", problem.place())
            },
            ..Self::default()
        };
        match subject {
            Subject::Board | Subject::Unsolved(_) => {}
            Subject::Tour(tour) => {
                content.describe_tour(problem, tour, [tour.squares().next(), tour.squares().next_back()])?;
                for (place, step) in tour.moves().enumerate() {
                    control.check_at(place)?;
                    content.moves.extend(frame.touches(step).then_some(step));
                }
                content.number(frame, tour.squares().zip(1..));
                let is_whole = frame.size == problem.board && tour.indices.len() > 1;
                if is_whole && problem.has_sums() && frame.labels == Labels::Steps {
                    content.sums = Some(tour.sums()).filter(Sums::is_semi_magic);
                }
            }
            Subject::Construction(tour) => {
                content.describe_tour(problem, tour, [tour.square(1), tour.square(tour.step_count())])?;
                content.follow(tour, frame, control)?;
                content.last_step = tour.step_count();
            }
            Subject::Reason(reason) if !reason.weights().is_empty() => content.weigh(reason, frame),
            Subject::Reason(reason) => {
                content.refute(problem, reason);
                content.deduce(reason, frame);
            }
            Subject::Broken(verdict) => content.find_fault(verdict, frame),
            Subject::Puzzle { puzzle, is_solved } => content.pose(puzzle, is_solved, style, frame),
            Subject::Trace(events, outcome) => content.replay(events, outcome),
            Subject::Shares(shares, total) => content.tally(shares, &total.to_string(), frame),
        }
        match subject {
            Subject::Board | Subject::Reason(_) | Subject::Shares(..)
                if content.weights.is_empty() && frame.shows_clues =>
            {
                content.cells = problem.clues().map(|(square, step)| (square, step.to_string())).collect();
            }
            Subject::Puzzle { is_solved: false, .. } => {}
            _ => content.tinted.extend(problem.clues().map(|clue| clue.0)),
        }
        let is_shown = |each: &(Square, usize)| frame.shows(Layer::Given) && frame.contains(each.0);
        content.waypoints = problem.waypoints().zip(1..).filter(|each| !content.has_discs && is_shown(each)).collect();
        content.cells.retain(|&square, _| frame.contains(square));
        content.tinted.retain(|&square| frame.contains(square));
        content.bad_squares.retain(|&square| frame.contains(square));
        content.neighbours.retain(|&square| frame.contains(square));
        content.bad_moves.retain(|&step| frame.touches(step));
        content.given_at_fault.retain(|&step| frame.touches(step));
        for end in [&mut content.start, &mut content.end] {
            *end = end.filter(|&square| frame.contains(square));
        }
        let counts_from_0 = matches!(subject, Subject::Broken(verdict) if verdict.naming == Naming::Pair { first: 0 });
        if let Some(caption) = content
            .caption
            .as_mut()
            .filter(|caption| caption.contains('(') && !matches!(subject, Subject::Puzzle { .. }))
            && counts_from_0 != (frame.axes_from == 0)
        {
            let first = frame.axes_from;
            caption.push_str(&format!(" These words count from {}, and the axes from {first}.", 1 - first));
        }
        Ok(control.check().map(|()| content)?)
    }

    pub fn moves_at_fault(&self) -> impl Iterator<Item = &Move> {
        self.bad_moves.iter().chain(&self.given_at_fault)
    }

    fn pose(&mut self, puzzle: &Puzzle, is_solved: bool, style: &Style, frame: &Frame) {
        self.cells = puzzle.cells().into_iter().collect();
        self.framed = puzzle.problem.start.filter(|&start| puzzle.is_text() && frame.contains(start));
        (self.is_plain_caption, self.has_discs) = (true, puzzle.problem.is_zip());
        self.tinted.extend(self.framed);
        let grade = puzzle::grade(puzzle).map_or(String::new(), |grade| grade + ". ");
        let caption = grade + &puzzle::instructions(puzzle, style);
        self.caption = Some(caption.trim_end().to_owned()).filter(|caption| !is_solved && !caption.is_empty());
        if is_solved {
            self.moves = puzzle.solution.moves().filter(|&step| frame.touches(step)).collect();
            self.number(frame, puzzle.solution.squares().zip(1..));
            if !puzzle.is_text() && (!self.has_discs || frame.is_text) {
                self.cells = puzzle.solution.squares().zip((1..).map(|step: u32| step.to_string())).collect();
            }
        }
    }

    fn replay(&mut self, events: &[Event], outcome: Option<&Outcome>) {
        let parts = |event: &Event| match *event {
            Event::Place(square, step) => Some((square, step, true)),
            Event::Backtrack(square, step) => Some((square, step, false)),
            Event::Tour(_) => None,
        };
        self.trace = events.iter().filter_map(parts).collect();
        let placings = self.trace.iter().filter(|event| event.2).count() as u64;
        let effort = format!(
            "{} and {}",
            counted(placings, "placing"),
            counted(self.trace.len() as u64 - placings, "backtrack")
        );
        (self.is_plain_caption, self.description) = (true, self.description.replacen("A board", "A search", 1));
        self.caption = Some(match outcome {
            Some(Outcome::Tour(_)) => format!("The search finds a tour after {effort}."),
            Some(Outcome::NoTour(reason)) => format!("No tour, after {effort}: {reason}."),
            None => format!("These are the first {effort}. The search has not found a tour by then."),
        });
    }

    fn tally(&mut self, shares: &[(Move, f32)], total: &str, frame: &Frame) {
        self.shares = shares.iter().copied().filter(|each| frame.touches(each.0)).collect();
        self.greatest_share = shares.iter().map(|each| each.1).fold(0.0, f32::max);
        let least = shares.iter().map(|each| each.1).fold(1.0, f32::min);
        let tours = match total.len() {
            ..=20 => total.to_owned(),
            digits => format!("about {}.{}e{}", &total[..1], &total[1..3], digits - 1),
        };
        self.is_plain_caption = true;
        self.caption = Some(match total {
            "0" => "There is no tour.".into(),
            _ => format!(
                "Tours: {tours}. The more of them make a move, the darker and thicker it is: from {:.1}% to {:.1}%. A move that no tour makes is not drawn.",
                100.0 * least,
                100.0 * self.greatest_share
            ),
        });
    }

    fn refute(&mut self, problem: &Problem, reason: &Reason) {
        let given: HashSet<Move> = problem.given_moves().collect();
        let as_given = |step: Move| [step, step.reversed()].into_iter().find(|step| given.contains(step));
        for step in reason.moves() {
            match as_given(step) {
                Some(step) => self.given_at_fault.push(step),
                None => self.bad_moves.push(step),
            }
        }
        (self.bad_squares, self.neighbours) = (reason.squares().into(), reason.neighbours().into());
        self.are_deduced = true;
        let has_no_dashes = self.bad_moves.is_empty() && reason.deductions().iter().all(|each| each.made().is_empty());
        let legend = match (given.is_empty(), has_no_dashes) {
            (true, true) => "",
            (true, false) => " Dashed moves are deduced.",
            (false, true) => " Orange moves are given.",
            (false, false) => " Orange moves are given, and dashed ones are deduced.",
        };
        self.caption = Some(format!("No tour: {reason}.{legend}"));
    }

    fn deduce(&mut self, reason: &Reason, frame: &Frame) {
        let (deductions, mut known) = (reason.deductions(), HashSet::<Move>::from_iter(self.given_at_fault.clone()));
        for (number, deduction) in (1..).zip(deductions) {
            self.given_at_fault.extend(deduction.given().iter().filter(|&&step| known.insert(step)));
            let is_directed = deduction.is_directed();
            let sides =
                [(true, deduction.made(), deduction.ends()), (false, deduction.dropped(), deduction.dropped_ends())];
            for (is_made, moves, ends) in sides {
                let steps = moves.into_iter().chain(ends.into_iter().map(|end| Move::new(end, end)));
                self.conclusions.extend(steps.filter(|&step| frame.touches(step)).map(|step| {
                    let is_seen_from_its_target = deduction.squares() == [step.to];
                    Conclusion { number, step, is_made, is_directed, is_seen_from_its_target }
                }));
            }
        }
        if let Some(caption) = &mut self.caption {
            let has_crosses = self.conclusions.iter().any(|each| !each.is_made);
            caption.push_str(if has_crosses { " A cross rules a move out." } else { "" });
            if deductions.len() > LONGEST_KEY {
                caption.push_str(&format!(" There are {} deductions, numbered in order.", deductions.len()));
            } else {
                self.key = (1..).zip(deductions).map(|(number, each)| format!("{number}. {each}.")).collect();
            }
        }
    }

    fn find_fault(&mut self, verdict: &Verdict, frame: &Frame) {
        let (faults, steps, numbers) = (verdict.faults(), &verdict.trace.steps, &verdict.trace.numbers);
        self.moves = steps.iter().copied().filter(|&step| frame.touches(step)).collect();
        if !numbers.is_empty() {
            self.number(frame, numbers.iter().map(|&(number, square)| (square, number)));
        } else if steps.windows(2).all(|pair| pair[0].to == pair[1].from) {
            self.number(frame, steps.iter().map(|step| step.from).chain(steps.last().map(|step| step.to)).zip(1..));
        }
        self.bad_squares = faults.iter().flat_map(|fault| fault.squares()).copied().collect();
        self.bad_moves = faults.iter().flat_map(|fault| fault.moves()).copied().collect();
        let more = match faults.len() {
            0 | 1 => String::new(),
            count => format!("; and {}", counted(count as u64 - 1, "more fault")),
        };
        self.caption = faults.first().map(|fault| format!("Not a tour: {fault}{more}."));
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
        (self.start, self.end) = (first, if tour.closed() { None } else { last });
        let piece = problem
            .grid()
            .filter(|_| problem.kind.is_none())
            .map_or(String::new(), |grid| format!("{}'s ", grid.piece()));
        self.description =
            format!("{} {piece}tour of {}", if tour.closed() { "A closed" } else { "An open" }, problem.place());
        Ok(())
    }

    fn weigh(&mut self, reason: &Reason, frame: &Frame) {
        self.weights = vec![[0; 2]; frame.size.area() as usize];
        for (&square, &both) in reason.squares().iter().zip(reason.weights()).filter(|each| frame.contains(*each.0)) {
            self.weights[frame.index(square)] = both;
        }
        self.heaviest = reason.weights().iter().flatten().copied().max().unwrap_or(0);
        let is_directed = reason.weights().iter().any(|[leaving, entering]| leaving != entering);
        let halves = if is_directed { ", and the first of two weights is the top left half" } else { "" };
        self.caption = Some(format!("No tour: {reason}. Darker is heavier{halves}."));
    }

    pub fn weight(&self, frame: &Frame, square: Square) -> Option<[u32; 2]> {
        self.weights.get(frame.index(square)).copied()
    }

    /// A square that is visited twice keeps its first step.
    fn number(&mut self, frame: &Frame, visits: impl Iterator<Item = (Square, u64)>) {
        if frame.labels == Labels::Steps || frame.animated {
            self.steps = vec![None; frame.size.area() as usize];
            for (square, step) in visits {
                self.last_step = self.last_step.max(step);
                if frame.contains(square) {
                    self.steps[frame.index(square)].get_or_insert(step);
                }
            }
        }
    }

    pub fn step(&self, frame: &Frame, square: Square) -> Option<u64> {
        let place = frame.contains(square).then(|| frame.index(square))?;
        self.steps.get(place).copied().flatten()
    }

    /// Looks up the squares of the window, rather than walking the tour.
    fn follow(&mut self, tour: &Construction, frame: &Frame, control: &Control) -> Result<(), Error> {
        let step_of = |(place, square): (usize, Square)| {
            control.check_at(place)?;
            tour.step(square).map(|step| (square, step)).ok_or_else(|| Error::internal(format!("{square} has no step")))
        };
        let mut visits: Vec<(Square, u64)> = frame.squares().enumerate().map(step_of).collect::<Result<_, _>>()?;
        visits.sort_unstable_by_key(|visit| visit.1);
        let last = tour.step_count();
        let at = |step: u64| tour.square(if tour.is_closed() { (step + last - 1) % last + 1 } else { step });
        for (place, &(square, step)) in visits.iter().enumerate() {
            control.check_at(place)?;
            self.moves.extend(at(step - 1).filter(|&from| !frame.contains(from)).map(|from| Move::new(from, square)));
            self.moves.extend(at(step + 1).map(|to| Move::new(square, to)));
        }
        self.number(frame, visits.into_iter());
        Ok(())
    }

    /// What is written on a square of the window.
    pub fn label(&self, problem: &Problem, frame: &Frame, square: Square) -> Option<String> {
        match frame.labels {
            _ if let Some(cell) = self.cells.get(&square) => Some(cell.clone()),
            Labels::None => None,
            Labels::Steps if let Some([leaving, entering]) = self.weight(frame, square) => {
                Some(if leaving == entering { leaving.to_string() } else { format!("{leaving}/{entering}") })
            }
            Labels::Steps => self.step(frame, square).map(|step| step.to_string()),
            Labels::Indices => Some(problem.board.index(square).to_string()),
            Labels::Pairs => Some(frame.pair(square)),
        }
    }
}
