//! Checking a refutation by weights, from the problem alone and in exact integers.
//!
//! A move weighs as much as leaving its first square and entering its second. A tour leaves each
//! square but its end and enters each but its start, which bounds its weight from above. Its moves
//! include the given ones and join all squares, which bounds it from below.

use crate::model::{Cause, Move, Problem, Reason, Square};

const LEAVING: usize = 0;
const ENTERING: usize = 1;

/// The reason that these weights give, if they prove anything. Other squares weigh nothing.
pub(crate) fn certify_weights(problem: &Problem, weighed: Vec<(Square, [u32; 2])>) -> Option<Reason> {
    if problem.board.held_area().is_err() || !weighed.iter().all(|each| problem.has_square(each.0)) {
        return None;
    }
    let scales = Scales::new(problem, &weighed);
    let (tour, connection) = (scales.heaviest_tour()?, scales.lightest_connection()?);
    let ((squares, weights), open, given) = (weighed.into_iter().unzip(), problem.open, !problem.given.is_empty());
    (connection > tour).then(|| Cause::Weights { squares, weights, tour, connection, open, given }.into())
}

struct Scales<'a> {
    problem: &'a Problem,
    /// With at most 10^8 squares, no sum of these passes 2^60.
    weights: Vec<[u32; 2]>,
    /// Distinct, and on the board.
    given: Vec<Move>,
    /// Whether a given move leaves each square, and whether one enters it.
    spoken_for: Vec<[bool; 2]>,
}

impl<'a> Scales<'a> {
    fn new(problem: &'a Problem, weighed: &[(Square, [u32; 2])]) -> Self {
        let (board, area) = (problem.board, problem.board.area() as usize);
        let (mut weights, mut spoken_for) = (vec![[0; 2]; area], vec![[false; 2]; area]);
        for &(square, both) in weighed {
            weights[board.index(square)] = both;
        }
        let mut given: Vec<Move> = problem.given_moves().collect();
        given.retain(|step| problem.has_square(step.from) && problem.has_square(step.to));
        given.sort_unstable();
        given.dedup();
        for step in &given {
            spoken_for[board.index(step.from)][LEAVING] = true;
            spoken_for[board.index(step.to)][ENTERING] = true;
        }
        Self { problem, weights, given, spoken_for }
    }

    fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        self.problem.board.squares().filter(|&square| !self.problem.is_hole(square))
    }

    fn weight(&self, square: Square, way: usize) -> u64 {
        self.weights[self.problem.board.index(square)][way].into()
    }

    fn weigh(&self, step: Move) -> u64 {
        self.weight(step.from, LEAVING) + self.weight(step.to, ENTERING)
    }

    fn is_free(&self, square: Square, way: usize) -> bool {
        !self.spoken_for[self.problem.board.index(square)][way]
    }

    fn heaviest_tour(&self) -> Option<u64> {
        let problem = self.problem;
        let total: u64 =
            self.squares().map(|square| self.weight(square, LEAVING) + self.weight(square, ENTERING)).sum();
        if !problem.open {
            return Some(total);
        }
        let colours = self.colours();
        let colour = |square: Square| colours.as_ref().map(|colours| colours[problem.board.index(square)]);
        let lightest_end = |fixed: Option<Square>, unused: usize, wanted: Option<bool>| {
            let possible = |&square: &Square| {
                fixed.is_none_or(|fixed| fixed == square) && self.is_free(square, unused) && colour(square) == wanted
            };
            self.squares().filter(possible).map(|square| self.weight(square, unused)).min()
        };
        // If moves change colour, an odd number of squares starts and ends on the commoner one.
        let count = problem.square_count();
        let commoner = 2 * self.squares().filter(|&square| colour(square) == Some(true)).count() as u64 > count;
        let cases = match colours {
            None => vec![[None; 2]],
            Some(_) if count % 2 == 1 => vec![[Some(commoner); 2]],
            Some(_) => vec![[Some(false), Some(true)], [Some(true), Some(false)]],
        };
        let ends = |[first, last]: [Option<bool>; 2]| {
            Some(lightest_end(problem.start, ENTERING, first)? + lightest_end(problem.end, LEAVING, last)?)
        };
        total.checked_sub(cases.into_iter().filter_map(ends).min()?)
    }

    fn moves(&self) -> impl Iterator<Item = Move> + '_ {
        self.squares().flat_map(|from| self.problem.targets(from).map(move |to| Move::new(from, to)))
    }

    /// Two colours that every move changes, if there are such. Each square has a copy in either colour, and a
    /// move joins copies that differ. A board in several parts has no lightest connection, so its colours do not matter.
    fn colours(&self) -> Option<Vec<bool>> {
        let board = self.problem.board;
        let mut leaders: Vec<usize> = (0..2 * board.area() as usize).collect();
        for step in self.moves() {
            for colour in 0..2 {
                unite(&mut leaders, [2 * board.index(step.from) + colour, 2 * board.index(step.to) + 1 - colour]);
            }
        }
        let first = 2 * board.index(self.squares().next()?);
        let [own, other] = [first, first + 1].map(|copy| leader(&mut leaders, copy));
        (own != other).then(|| (0..board.area() as usize).map(|index| leader(&mut leaders, 2 * index) == own).collect())
    }

    /// Kruskal's algorithm, after the given moves. A closed tour has one move more: take away its
    /// heaviest that is not given, and the rest still join all squares, so that move is at least as
    /// heavy as the last one chosen here.
    fn lightest_connection(&self) -> Option<u64> {
        let (problem, board) = (self.problem, self.problem.board);
        let mut moves: Vec<Move> =
            self.moves().filter(|step| self.is_free(step.from, LEAVING) && self.is_free(step.to, ENTERING)).collect();
        moves.sort_by_cached_key(|&step| self.weigh(step));
        let mut leaders: Vec<usize> = (0..board.area() as usize).collect();
        let mut joins_two_parts =
            |step: &&Move| unite(&mut leaders, [step.from, step.to].map(|square| board.index(square)));
        let made: Vec<u64> = self.given.iter().filter(&mut joins_two_parts).map(|&step| self.weigh(step)).collect();
        let chosen: Vec<u64> = moves.iter().filter(&mut joins_two_parts).map(|&step| self.weigh(step)).collect();
        let closing = if problem.open { 0 } else { *chosen.last()? };
        let joins_all = (made.len() + chosen.len() + 1) as u64 == problem.square_count();
        joins_all.then(|| made.iter().chain(&chosen).sum::<u64>() + closing)
    }
}

/// Returns whether the two were apart.
fn unite(leaders: &mut [usize], members: [usize; 2]) -> bool {
    let [one, other] = members.map(|member| leader(leaders, member));
    leaders[one.max(other)] = one.min(other);
    one != other
}

fn leader(leaders: &mut [usize], mut index: usize) -> usize {
    while leaders[index] != index {
        leaders[index] = leaders[leaders[index]];
        index = leaders[index];
    }
    index
}
