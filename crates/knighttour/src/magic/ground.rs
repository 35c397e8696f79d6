//! What the searches for equal sums know beforehand. Steps count from 0, and a square is known by its index.

use crate::algorithms::adjacency::Lists;
use crate::clues::{Candidates, PartialNumbering, Prepared, prepare};
use crate::error::Error;
use crate::graph::arcs::Arcs;
use crate::model::{Outcome, Problem, Reason, Tour};
use crate::options::Control;

/// The tables have an entry for each pair of squares. No search would end on a larger board anyway.
const LARGEST_AREA: u64 = 2500;

pub(crate) struct Ground {
    pub(super) problem: Problem,
    pub(super) arcs: Arcs,
    /// A tour that obeys the rules about moves.
    pub(super) plain_tour: Tour,
    /// For each step, the squares that the clues and the ends leave to it.
    is_allowed: Vec<bool>,
}

impl Ground {
    /// Gives the reason if there is no tour even without the sums.
    pub(super) fn new(problem: &Problem, control: &Control) -> Result<Result<Self, Reason>, Error> {
        if problem.board.area() > LARGEST_AREA {
            let size = problem.size();
            return Err(Error::limit(format!(
                "a board of {size} is too large to search for equal sums: the limit is 2,500 squares"
            )));
        }
        if !problem.clues.is_empty()
            && let Prepared::Refuted(reason) = prepare(&Problem { magic: None, ..problem.clone() }, control)?
        {
            return Ok(Err(reason));
        }
        let relaxed = problem.without_clues().without_side_constraints();
        let plain_tour = match crate::solve::search(&relaxed, 0, &control.silent())? {
            Outcome::Tour(tour) => tour,
            Outcome::NoTour(reason) => return Ok(Err(reason.of_relaxed(problem, &relaxed))),
        };
        let (arcs, mut steps) = (Arcs::new(problem, control)?, None);
        if !problem.anchors().is_empty() {
            let numbering = PartialNumbering::of(problem, &arcs);
            steps = match Candidates::new(&arcs, &numbering, control)? {
                Ok(candidates) => candidates.can_be_searched().then(|| candidates.steps(&arcs, &numbering)),
                Err(_) => Some(Lists::new(arcs.area, std::iter::empty())),
            };
        }
        let mut is_allowed = vec![steps.is_none(); arcs.area * arcs.squares.len()];
        for (square, steps) in
            steps.iter().flat_map(|steps| arcs.squares.iter().map(|&square| (square, steps.of(square))))
        {
            steps.iter().for_each(|&step| is_allowed[step as usize * arcs.area + square as usize] = true);
        }
        Ok(Ok(Self { problem: problem.clone(), arcs, plain_tour, is_allowed }))
    }

    #[inline]
    pub(super) fn allows(&self, square: u32, step: u32) -> bool {
        self.is_allowed[step as usize * self.arcs.area + square as usize]
    }

    pub(super) fn line_count(&self) -> usize {
        (self.arcs.board.rows + self.arcs.board.columns) as usize + if self.problem.is_magic() { 2 } else { 0 }
    }

    /// The numbers of the lines through a square: the rows come first, then the columns, and then any diagonals.
    pub(super) fn lines(&self, square: u32) -> impl Iterator<Item = u32> + use<> {
        let (rows, columns, is_magic) = (self.arcs.board.rows, self.arcs.board.columns, self.problem.is_magic());
        let (row, column) = (square / columns, square % columns);
        let diagonals = (0..2).filter(move |&way| is_magic && row == [column, columns - 1 - column][way as usize]);
        [row, rows + column].into_iter().chain(diagonals.map(move |way| rows + columns + way))
    }

    /// What the numbers from 1 must add up to along a line.
    pub(super) fn sum(&self, line: usize) -> i32 {
        let (board, steps) = (self.arcs.board, self.arcs.steps());
        (steps * (steps + 1) / 2 / if line < board.rows as usize { board.rows } else { board.columns }) as i32
    }
}
