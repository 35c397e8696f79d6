//! Random small problems with clues, and their solutions by brute force.

use fastrand::Rng;
use knighttour::{Problem, ProblemBuilder, Square};

use crate::brute::{board, cases, fits};

/// Every way to number the squares that some tours of a problem without clues stand for.
pub fn numberings(problem: &Problem, tours: &[Vec<Square>]) -> Vec<Vec<Square>> {
    let firsts = if problem.is_open() || problem.start().is_some() { 1 } else { board(problem).len() };
    tours.iter().flat_map(|tour| (0..firsts).map(|first| [&tour[first..], &tour[..first]].concat())).collect()
}

pub fn with_clues(problem: &Problem, clues: impl IntoIterator<Item = (Square, u32)>) -> Problem {
    let mut builder = ProblemBuilder::from(problem.clone());
    for (square, step) in clues {
        builder.clue(square, step);
    }
    builder.build().unwrap()
}

/// A problem with clues, all its solutions, and every numbering that it has without the clues.
pub struct Clued {
    pub problem: Problem,
    pub solutions: Vec<Vec<Square>>,
    pub unclued: Vec<Vec<Square>>,
}

/// Some [`cases`] with clues, which mostly come from one or two of their tours.
pub fn clued_cases(seed: u64, count: usize) -> impl Iterator<Item = Clued> {
    with_some_clues(seed, cases(seed, count))
}

pub fn with_some_clues(
    seed: u64,
    cases: impl Iterator<Item = (Problem, Vec<Vec<Square>>)>,
) -> impl Iterator<Item = Clued> {
    let mut rng = Rng::with_seed(seed);
    cases.filter_map(move |(bare, tours)| {
        let (squares, unclued) = (board(&bare), numberings(&bare, &tours));
        if squares.is_empty() || (tours.is_empty() && rng.u8(..8) > 0) {
            return None;
        }
        let planted = [0, 1].map(|_| rng.choice(&unclued).unwrap_or(&squares));
        let (number, astray) = (rng.usize(1..=(squares.len() / 2).max(1)), [0, 0, 2, 5][rng.usize(..4)]);
        let clue = |rng: &mut Rng| {
            let place = rng.usize(..squares.len());
            match rng.u8(..10) {
                0 if astray == 2 => (squares[place], rng.u32(..squares.len() as u32 + 2)),
                chance => (planted[usize::from(chance < astray)][place], place as u32 + 1),
            }
        };
        let problem = with_clues(&bare, (0..number).map(|_| clue(&mut rng)).collect::<Vec<_>>());
        let solutions = unclued.iter().filter(|tour| problem.clues().all(|clue| fits(tour, clue))).cloned().collect();
        Some(Clued { problem, solutions, unclued })
    })
}
