//! The backtracking itself: a path that grows by one square, or gives up its last.

use super::Method;
use super::choices::Choices;
use crate::model::{Problem, Square, Tour};
use crate::options::{Control, Stopped};

#[derive(Clone, Copy, Default)]
pub(super) struct Effort {
    pub visits: u64,
    pub backtracks: u64,
}

/// A [`Path`] with either kind of choices.
pub(super) trait Walker: Send + Sync {
    fn advance(&mut self, problem: &Problem, effort: &mut Effort, control: &Control) -> Result<Option<Tour>, Stopped>;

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
    let tried = if problem.open && problem.start.is_none() { area } else { 1 };
    let may_begin = |&index: &u32| !problem.open || !entered[index as usize];
    let mut starts: Vec<u32> = starts.take(tried).map(|square| board.index(square) as u32).filter(may_begin).collect();
    starts.reverse();
    let fewest_first = method == Method::Warnsdorff;
    Ok(Box::new(Path { choices, fewest_first, visited: vec![false; area], squares: Vec::new(), starts }))
}

impl<C: Choices> Path<C> {
    /// Whether a path through all squares, which ends at `last`, is a tour.
    fn ends_well(&self, problem: &Problem, last: u32) -> bool {
        let square = problem.board.square(last as usize);
        if problem.open {
            problem.end.is_none_or(|end| end == square) && problem.given_moves().all(|step| step.from != square)
        } else {
            self.choices.allows(last, self.squares[0].0)
        }
    }
}

impl<C: Choices> Walker for Path<C> {
    fn advance(&mut self, problem: &Problem, effort: &mut Effort, control: &Control) -> Result<Option<Tour>, Stopped> {
        let squares = problem.square_count() as usize;
        loop {
            let next = match self.squares.last_mut() {
                None => match self.starts.pop() {
                    Some(start) => start,
                    None => return Ok(None),
                },
                Some(&mut (index, 0)) => {
                    self.visited[index as usize] = false;
                    effort.backtracks += 1;
                    self.squares.pop();
                    continue;
                }
                Some((index, untried)) => self.choices.take(*index, untried),
            };
            self.visited[next as usize] = true;
            let untried = self.choices.lay_out(next, &self.visited, self.fewest_first);
            self.squares.push((next, untried));
            effort.visits += 1;
            if effort.visits.is_multiple_of(1 << 16) {
                control.check()?;
                control.report("search", effort.visits as usize, "visits");
            }
            if self.squares.len() == squares && self.ends_well(problem, next) {
                let indices = self.squares.iter().map(|step| step.0).collect();
                return Ok(Some(Tour { board: problem.board, closed: !problem.open, indices }));
            }
        }
    }

    fn is_exhausted(&self) -> bool {
        self.squares.is_empty() && self.starts.is_empty()
    }
}
