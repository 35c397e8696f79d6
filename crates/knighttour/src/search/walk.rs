//! The backtracking itself: a path that grows by one square, or gives up its last.

use super::Method;
use super::choices::Choices;
use crate::model::{Event, Problem, Square, Tour};
use crate::options::{Control, Stopped};

#[derive(Clone, Copy, Default)]
pub(super) struct Effort {
    pub visits: u64,
    pub backtracks: u64,
}

/// A [`Path`] with either kind of choices.
pub(super) trait Walker: Send + Sync {
    fn advance(&mut self, problem: &Problem, effort: &mut Effort, control: &Control) -> Result<Option<Tour>, Stopped>;

    /// One placing or backtrack, and the tour that it completes.
    fn event(&mut self, problem: &Problem, effort: &mut Effort) -> Option<(Event, Option<Tour>)>;

    fn is_exhausted(&self) -> bool;
}

struct Path<C> {
    choices: C,
    fewest_first: bool,
    visited: Vec<bool>,
    /// The squares so far, each with the moves from it that are yet to be tried.
    squares: Vec<(u32, u32)>,
    /// The starts that are yet to be tried, the next one last.
    starts: Vec<u32>,
    clues: Option<Box<Clues>>,
}

enum Turn {
    Place(u32),
    Backtrack(u32),
}

/// A square with a clue is tried at its own step alone, and at that step no other.
struct Clues {
    step_of: Vec<Option<usize>>,
    is_stated: Vec<bool>,
}

impl Clues {
    fn new(problem: &Problem) -> Self {
        let area = problem.board.area() as usize;
        let mut clues = Self { step_of: vec![None; area], is_stated: vec![false; area] };
        for (square, step) in problem.anchors().into_iter().map(|clue| (clue.square, clue.step as usize - 1)) {
            (clues.step_of[problem.board.index(square)], clues.is_stated[step]) = (Some(step), true);
        }
        clues
    }

    fn allow(&self, index: u32, step: usize) -> bool {
        self.step_of[index as usize].map_or(!self.is_stated[step], |own| own == step)
    }
}

pub(super) fn begin(
    problem: &Problem,
    method: Method,
    mut choices: impl Choices,
    control: &Control,
) -> Result<Box<dyn Walker>, Stopped> {
    let (board, area) = (problem.board, problem.board.area() as usize);
    let (mut left_for, mut entered) = (vec![None; area], vec![false; area]);
    for step in problem.given_moves() {
        (left_for[board.index(step.from)], entered[board.index(step.to)]) = (Some(step.to), true);
    }
    let (mut targets, mut degrees) = (Vec::new(), vec![None; if method == Method::Degree { area } else { 0 }]);
    for (index, from) in board.squares().enumerate() {
        control.check_at(index)?;
        let allowed = |&to: &Square| {
            left_for[index].map_or(!entered[board.index(to)] && problem.end != Some(from), |given| given == to)
        };
        targets.clear();
        targets.extend(problem.targets(from).filter(allowed));
        if method == Method::Degree {
            targets
                .sort_by_key(|&to| *degrees[board.index(to)].get_or_insert_with(|| problem.targets(to).count() as u32));
        }
        choices.add(from, &targets);
    }
    let textbook_start = (method != Method::Backtrack).then_some(Square::new(2, 3));
    let others = board.squares().filter(|&square| Some(square) != textbook_start);
    let starts =
        problem.start.into_iter().chain(textbook_start).chain(others).filter(|&square| problem.has_square(square));
    let clues = (!problem.clues.is_empty()).then(|| Box::new(Clues::new(problem)));
    let tried = if (problem.open || clues.is_some()) && problem.start.is_none() { area } else { 1 };
    let may_begin = |&index: &u32| !problem.open || !entered[index as usize];
    let mut starts: Vec<u32> = starts.take(tried).map(|square| board.index(square) as u32).filter(may_begin).collect();
    starts.reverse();
    let fewest_first = method == Method::Warnsdorff;
    Ok(Box::new(Path { choices, fewest_first, visited: vec![false; area], squares: Vec::new(), starts, clues }))
}

impl<C: Choices> Path<C> {
    /// The path, which passes all squares, if it is a tour.
    fn tour(&self, problem: &Problem) -> Option<Tour> {
        let last = self.squares.last()?.0;
        let square = problem.board.square(last as usize);
        let ends_well = if problem.open {
            problem.end.is_none_or(|end| end == square) && problem.given_moves().all(|step| step.from != square)
        } else {
            self.choices.allows(last, self.squares[0].0)
        };
        let indices = || self.squares.iter().map(|step| step.0).collect();
        let tour = ends_well.then(|| problem.tour(indices()))?;
        problem.symmetry.is_none_or(|symmetry| tour.is_kept_by(symmetry, &tour.steps())).then_some(tour)
    }

    /// `None` once there is nothing left to try.
    #[inline(always)]
    fn turn(&mut self, effort: &mut Effort) -> Option<Turn> {
        loop {
            let next = match self.squares.last_mut() {
                None => self.starts.pop()?,
                Some(&mut (index, 0)) => {
                    self.visited[index as usize] = false;
                    effort.backtracks += 1;
                    self.squares.pop();
                    return Some(Turn::Backtrack(index));
                }
                Some((index, untried)) => self.choices.take(*index, untried),
            };
            if self.clues.as_ref().is_none_or(|clues| clues.allow(next, self.squares.len())) {
                self.visited[next as usize] = true;
                let untried = self.choices.lay_out(next, &self.visited, self.fewest_first);
                self.squares.push((next, untried));
                effort.visits += 1;
                return Some(Turn::Place(next));
            }
        }
    }
}

impl<C: Choices> Walker for Path<C> {
    fn advance(&mut self, problem: &Problem, effort: &mut Effort, control: &Control) -> Result<Option<Tour>, Stopped> {
        let squares = problem.square_count() as usize;
        while let Some(turn) = self.turn(effort) {
            if let Turn::Place(_) = turn {
                if effort.visits.is_multiple_of(1 << 16) {
                    control.check()?;
                    control.report("search", effort.visits as usize, "visits");
                }
                if self.squares.len() == squares
                    && let Some(tour) = self.tour(problem)
                {
                    return Ok(Some(tour));
                }
            }
        }
        Ok(None)
    }

    fn event(&mut self, problem: &Problem, effort: &mut Effort) -> Option<(Event, Option<Tour>)> {
        let (turn, length) = (self.turn(effort)?, self.squares.len() as u32);
        Some(match turn {
            Turn::Place(index) => {
                let tour = if u64::from(length) == problem.square_count() { self.tour(problem) } else { None };
                (Event::Place(problem.board.square(index as usize), length), tour)
            }
            Turn::Backtrack(index) => (Event::Backtrack(problem.board.square(index as usize), length + 1), None),
        })
    }

    fn is_exhausted(&self) -> bool {
        self.squares.is_empty() && self.starts.is_empty()
    }
}
