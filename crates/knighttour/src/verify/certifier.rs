//! Certifying many tours of one small problem, by a table of the moves that it allows.

use super::certify;
use crate::checks::is_legal;
use crate::error::Error;
use crate::model::{Move, Problem, Tour};
use crate::support::Engine;

/// The most squares that a table is made for.
const SQUARES: usize = 256;

pub(crate) struct Certifier {
    /// For each square, the squares that may follow it. It is empty if there is more to check than moves and ends.
    allowed: Vec<[bool; SQUARES]>,
}

impl Certifier {
    pub fn new(problem: &Problem) -> Self {
        let board = problem.board;
        if !problem.suits(Engine::MoveTable)
            || !(4..=SQUARES as u64).contains(&problem.square_count())
            || board.area() > SQUARES as u64
        {
            return Self { allowed: Vec::new() };
        }
        let allows = |step: Move| {
            let is_on_board = problem.has_square(step.from) && problem.has_square(step.to);
            is_on_board && is_legal(problem, step) && !problem.forbids(step)
        };
        let row =
            |from| std::array::from_fn(|to| to < board.area() as usize && allows(Move::new(from, board.square(to))));
        Self { allowed: board.squares().map(row).collect() }
    }

    /// As [`certify`], which has the last word on any tour that the table does not pass.
    #[inline]
    pub fn certify(&self, problem: &Problem, tour: &Tour) -> Result<(), Error> {
        if !self.allowed.is_empty() && self.passes(problem, tour) { Ok(()) } else { certify(problem, tour) }
    }

    fn passes(&self, problem: &Problem, tour: &Tour) -> bool {
        let (indices, board) = (&tour.indices[..], problem.board);
        if tour.board != board || indices.len() as u64 != problem.square_count() || tour.closed == problem.open {
            return false;
        }
        let allows = |from: u32, to: u32| self.allowed.get(from as usize).is_some_and(|row| row[to as usize % SQUARES]);
        let (first, mut seen) = (indices[0], [0u8; SQUARES]);
        let (mut last, mut is_allowed) = (first, true);
        seen[first as usize % SQUARES] = 1;
        for &index in &indices[1..] {
            is_allowed &= allows(std::mem::replace(&mut last, index), index);
            seen[index as usize % SQUARES] = 1;
        }
        // Each of the sums is small enough for a byte, so that they are made many at a time.
        let sums = seen.as_chunks::<64>().0.iter().map(|part| part.iter().fold(0u8, |sum, &one| sum.wrapping_add(one)));
        let mut ends = [problem.start, problem.end].into_iter().zip([first, last]);
        is_allowed
            && sums.map(usize::from).sum::<usize>() == indices.len()
            && if problem.open { (last as usize) < self.allowed.len() } else { allows(last, first) }
            && ends.all(|(wanted, index)| wanted.is_none_or(|wanted| wanted == board.square(index as usize)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_passes_just_what_the_judge_does() {
        let mut random = fastrand::Rng::with_seed(1);
        for facts in ["size(6).", "size(5). open. start(1,1).", "size(5). forbidden(1,1). forbiddenmove(1,3,2,1)."] {
            let problem = Problem::parse(facts).unwrap();
            let (certifier, mut passed) = (Certifier::new(&problem), 0);
            for mut tour in
                knighttour::list(&problem, &knighttour::Options::new()).unwrap().take(500).map(Result::unwrap)
            {
                let [one, other] = [(); 2].map(|()| random.usize(..tour.indices.len()));
                match random.u8(..6) {
                    0 => tour.indices.swap(one, other),
                    1 => tour.indices[one] = tour.indices[other],
                    2 => tour.indices[one..].reverse(),
                    3 => tour.indices.reverse(),
                    4 => tour.indices.truncate(one + 1),
                    _ => {}
                }
                assert_eq!(certifier.passes(&problem, &tour), certify(&problem, &tour).is_ok(), "{facts} {tour:?}");
                passed += usize::from(certifier.passes(&problem, &tour));
            }
            assert!(passed > 0, "{facts}");
        }
    }
}
