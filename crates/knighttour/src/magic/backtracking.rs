//! The complete search: backtracking from both ends of the tour in turn.
//!
//! The numbers that are left then lie close together, so a line soon cannot make up for what it lacks. Each empty square
//! has an earliest and a latest step, by its distance from the two ends, and a line's sum must lie between theirs.

use std::sync::Arc;

use super::ground::Ground;
use crate::algorithms::adjacency::Lists;
use crate::algorithms::cdcl::Satisfiability;
use crate::clues::PartialNumbering;
use crate::graph::arcs::{Arcs, BACK, FORWARD, NONE};
use crate::model::Tour;
use crate::options::{Control, Stopped};
use crate::random::Random;
use crate::verify::obeys;

const UNREACHABLE: i16 = i16::MAX / 2;

pub(super) struct Backtracking {
    ground: Arc<Ground>,
    /// From each square to every other, and to each from every other.
    distances: [Vec<i16>; 2],
    of_line: Lists,
    lines: Lists,
    is_empty: Vec<bool>,
    /// The first and the last step that the clues leave to each square.
    limits: [Vec<i16>; 2],
    /// The neighbours in either direction.
    near: Lists,
    numbering: PartialNumbering,
    /// The last square from the start, and the first from the end.
    heads: [u32; 2],
    /// What the steps of each line's empty squares must add up to.
    needs: Vec<i32>,
    empties: Vec<i32>,
    /// Empty squares with their steps.
    known: Vec<(u32, i32)>,
    /// The neighbours of each square that are empty or are heads.
    exits: Vec<i16>,
    /// The earliest and the latest step of each empty square. Any other has 0.
    bounds: [Vec<i16>; 2],
    untried: Vec<u32>,
    /// For each square that is placed, where those left to try after it begin.
    marks: Vec<usize>,
    random: Random,
}

fn distances(arcs: &Arcs, direction: usize) -> Vec<i16> {
    let mut table = vec![UNREACHABLE; arcs.area * arcs.area];
    for (origin, moves) in (0..).zip(table.chunks_mut(arcs.area)) {
        let mut queue = std::collections::VecDeque::from([origin]);
        moves[origin as usize] = 0;
        while let Some(square) = queue.pop_front() {
            for &next in arcs.near[direction].of(square) {
                if moves[next as usize] == UNREACHABLE {
                    moves[next as usize] = moves[square as usize] + 1;
                    queue.push_back(next);
                }
            }
        }
    }
    table
}

impl Backtracking {
    pub fn new(ground: Arc<Ground>, mut random: Random) -> Self {
        let (arcs, known) = (&ground.arcs, &*ground);
        let on_lines: Vec<(u32, u32)> =
            arcs.squares.iter().flat_map(|&square| ground.lines(square).map(move |line| (line, square))).collect();
        let lines = Lists::new(arcs.area, on_lines.iter().map(|&(line, square)| (square, line)));
        let of_line = Lists::new(ground.line_count(), on_lines.into_iter());
        let (mut near, squares) = (Lists::default(), 0..arcs.area as u32);
        for square in squares.clone() {
            let entries = arcs.near[BACK].of(square).iter().filter(|&&from| !arcs.allows(square, from));
            near.push(arcs.near[FORWARD].of(square).iter().chain(entries).copied());
        }
        let steps =
            |square: u32| (0..arcs.steps()).filter(move |&step| known.allows(square, step)).map(|step| step as i16);
        let firsts = squares.clone().map(|square| steps(square).next().unwrap_or(UNREACHABLE)).collect();
        let lasts = squares.clone().map(|square| steps(square).next_back().unwrap_or(0)).collect();
        let mut untried = arcs.squares.clone();
        random.shuffle(&mut untried);
        Self {
            distances: [FORWARD, BACK].map(|direction| distances(arcs, direction)),
            needs: (0..ground.line_count())
                .map(|line| ground.sum(line) - of_line.of(line as u32).len() as i32)
                .collect(),
            empties: (0..ground.line_count() as u32).map(|line| of_line.of(line).len() as i32).collect(),
            of_line,
            lines,
            is_empty: ground.problem.presence(),
            known: Vec::new(),
            limits: [firsts, lasts],
            numbering: PartialNumbering::blank(arcs),
            heads: [NONE; 2],
            exits: squares.map(|square| near.of(square).len() as i16).collect(),
            near,
            bounds: [(); 2].map(|()| vec![0; arcs.area]),
            untried,
            marks: Vec::new(),
            random,
            ground,
        }
    }

    /// The next tour, unless that takes more than so much work. `Impossible` once all have been given.
    pub fn next(&mut self, work: u64, control: &Control) -> Result<Satisfiability<Tour>, Stopped> {
        for turn in 0..=work / self.ground.arcs.area as u64 {
            control.check_at((turn as usize) << 6 | 0x3F)?;
            while self.marks.pop_if(|mark| *mark == self.untried.len()).is_some() {
                self.take_back();
            }
            let Some(square) = self.untried.pop() else { return Ok(Satisfiability::Impossible) };
            if !self.place(square) {
                continue;
            } else if self.numbering.blanks == 0 {
                let tour = self.ground.problem.tour(self.numbering.square_at.clone());
                if obeys(&self.ground.problem, &tour) {
                    return Ok(Satisfiability::Possible(tour));
                }
            } else if self.marks.len() < 2 || self.has_no_dead_end() && self.may_get_sums() && self.keeps_other_rules()
            {
                self.offer_next();
            }
        }
        Ok(Satisfiability::Undecided)
    }

    /// The direction and the step of the square that is placed after so many.
    fn turn(&self, placed: usize) -> (usize, u32) {
        let from_its_end = placed as u32 / 2;
        if placed.is_multiple_of(2) {
            (FORWARD, from_its_end)
        } else {
            (BACK, self.ground.arcs.steps() - 1 - from_its_end)
        }
    }

    /// The head that a square placed after so many takes the place of.
    fn earlier_head(&self, placed: usize) -> u32 {
        placed.checked_sub(2).map_or(NONE, |earlier| self.numbering.square_at[self.turn(earlier).1 as usize])
    }

    fn place(&mut self, square: u32) -> bool {
        let (direction, step) = self.turn(self.marks.len());
        if !self.ground.allows(square, step) {
            return false;
        }
        self.numbering.write(square, step);
        self.count(square, step, -1);
        self.heads[direction] = square;
        self.marks.push(self.untried.len());
        true
    }

    fn take_back(&mut self) {
        let (direction, step) = self.turn(self.marks.len());
        self.count(self.heads[direction], step, 1);
        self.heads[direction] = self.earlier_head(self.marks.len());
        self.numbering.erase(step);
    }

    #[inline]
    fn count(&mut self, square: u32, step: u32, sign: i32) {
        self.is_empty[square as usize] = sign > 0;
        for &line in self.lines.of(square) {
            self.needs[line as usize] += sign * step as i32;
            self.empties[line as usize] += sign;
        }
        let retired = self.earlier_head(self.marks.len());
        if retired != NONE {
            for &near in self.near.of(retired) {
                self.exits[near as usize] += sign as i16;
            }
        }
    }

    fn offer_next(&mut self) {
        let (arcs, direction, first) = (&self.ground.arcs, self.turn(self.marks.len()).0, self.untried.len());
        let squares = match self.heads[direction] {
            NONE if arcs.closed => arcs.near[BACK].of(self.heads[FORWARD]),
            NONE => &arcs.squares,
            head => arcs.near[direction].of(head),
        };
        self.untried.extend(squares.iter().filter(|&&square| self.numbering.is_empty(square)));
        self.random.shuffle(&mut self.untried[first..]);
    }

    fn has_no_dead_end(&self) -> bool {
        !self
            .exits
            .iter()
            .zip(&self.is_empty)
            .fold(false, |has_one, (&exits, &is_empty)| has_one | (is_empty & (exits < 2)))
    }

    /// Whether each empty square has a step left, and each line can still get its sum.
    fn may_get_sums(&mut self) -> bool {
        for way in [FORWARD, BACK] {
            let head = self.heads[way] as usize;
            let (step, moves) =
                (self.numbering.step_of[head] as i16, &self.distances[way][head * self.ground.arcs.area..]);
            for ((bound, &limit), (&moves, &is_empty)) in
                self.bounds[way].iter_mut().zip(&self.limits[way]).zip(moves.iter().zip(&self.is_empty))
            {
                *bound = i16::from(is_empty)
                    * if way == FORWARD { limit.max(step + moves) } else { limit.min(step - moves) };
            }
        }
        let [earliest, latest] = &self.bounds;
        if earliest.iter().zip(latest).fold(false, |is_late, (earliest, latest)| is_late | (earliest > latest)) {
            return false;
        }
        let fits = |(line, &need): (u32, &i32)| {
            let sum = |bounds: &[i16]| {
                self.of_line.of(line).iter().map(|&square| i32::from(bounds[square as usize])).sum::<i32>()
            };
            sum(earliest) <= need && need <= sum(latest)
        };
        (0..).zip(&self.needs).all(fits) && self.last_squares_agree()
    }

    /// The last empty square of a line has a known step. Whether any two of those are near enough for theirs.
    fn last_squares_agree(&mut self) -> bool {
        let area = self.ground.arcs.area;
        self.known.clear();
        for (line, &need) in (0..).zip(&self.needs).filter(|each| self.empties[each.0 as usize] == 1) {
            let Some(&square) = self.of_line.of(line).iter().find(|&&square| self.is_empty[square as usize]) else {
                continue;
            };
            let agrees = |&(other, step): &(u32, i32)| {
                let moves = self.distances[usize::from(step < need)][square as usize * area + other as usize];
                (other == square) == (step == need) && i32::from(moves) <= (step - need).abs()
            };
            if !self.ground.allows(square, need as u32) || !self.known.iter().all(agrees) {
                return false;
            }
            self.known.push((square, need));
        }
        true
    }

    /// Whether the last move leaves room for the given edges and for its own image, and crosses none where it may not.
    /// The verifier has the last word on these, and on waypoints.
    fn keeps_other_rules(&self) -> bool {
        let (arcs, placed, step_of) = (&self.ground.arcs, self.marks.len() - 1, &self.numbering.step_of);
        let made = [self.earlier_head(placed), self.heads[self.turn(placed).0]];
        let is_made = |ends: [u32; 2]| match ends.map(|end| step_of[end as usize]) {
            [NONE, _] | [_, NONE] => false,
            [one, other] => one.abs_diff(other) == 1 || arcs.closed && one.abs_diff(other) == arcs.steps() - 1,
        };
        let may_be_made = |ends: [u32; 2]| {
            is_made(ends) || ends.iter().all(|end| self.numbering.is_empty(*end) || self.heads.contains(end))
        };
        made[0] == NONE
            || arcs.edges.iter().all(|&edge| may_be_made(edge))
                && arcs.motions.iter().take(1).all(|motion| may_be_made(made.map(|end| motion.of(end))))
                && !arcs.crossing(made).any(is_made)
    }
}
