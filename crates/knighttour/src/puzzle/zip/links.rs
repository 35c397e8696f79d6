//! The links that are decided, with undo, and the easy rules. Links that are made form *pieces* of the path.

use crate::algorithms::adjacency::Lists;
use crate::graph::arcs::NONE;
use crate::model::{Difficulty, Move, Problem};

/// The pairs of cells that a move joins in either direction. A cell is known by its index on the board.
pub(super) struct Sides {
    /// Sorted, each with the lesser first.
    pub ends: Vec<[u32; 2]>,
    pub at: Lists,
    pub cell_count: u32,
}

impl Sides {
    pub fn new(problem: &Problem) -> Self {
        let mut ends: Vec<[u32; 2]> = problem.edges().map(|edge| Self::ends_of(problem, edge)).collect();
        ends.sort_unstable();
        let at = Lists::new(
            problem.board.area() as usize,
            ends.iter().zip(0..).flat_map(|(ends, side)| ends.map(|end| (end, side))),
        );
        Self { ends, at, cell_count: problem.square_count() as u32 }
    }

    pub fn ends_of(problem: &Problem, step: Move) -> [u32; 2] {
        [step.from, step.to].map(|end| problem.board.index(end) as u32)
    }

    #[inline]
    pub fn across(&self, side: u32, cell: u32) -> u32 {
        self.ends[side as usize][0] ^ self.ends[side as usize][1] ^ cell
    }

    pub fn between(&self, [one, other]: [u32; 2]) -> Option<u32> {
        self.at.of(one).iter().copied().find(|&side| self.across(side, one) == other)
    }
}

/// Why a side is linked, or is not.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Why {
    /// It is stated, or is being tried.
    Assumed,
    /// This cell has no more open sides than it needs.
    Corridor(u32),
    /// This cell has all its links.
    Full(u32),
    Loop,
    /// It would join numbers that do not follow one another.
    Order,
    /// It would complete the path with cells left over.
    Early,
    /// The opposite fails.
    Trial(Difficulty),
}

pub(super) enum Fault {
    /// This cell has too few open sides.
    DeadEnd(u32),
    /// No stretch from one number to the next can pass through these cells.
    CutOff(Vec<u32>),
    /// The piece that ends on this cell cannot reach this number.
    Apart(u32, u32),
}

/// What is known at an end of a piece. A cell without links is both ends of one.
#[derive(Clone, Copy)]
pub(super) struct Tip {
    pub other: u32,
    length: u32,
    /// The piece's number that is nearest to this end, from 0; or `NONE`.
    pub number: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Decision {
    pub side: u32,
    pub is_linked: bool,
    pub why: Why,
    /// Of a link: the far ends of its two pieces, as they were.
    pub tips: [(u32, Tip); 2],
}

pub(super) struct Links<'a> {
    pub sides: &'a Sides,
    /// The cell of each number.
    pub numbers: Vec<u32>,
    pub state: Vec<Option<bool>>,
    /// For each cell, the links that it lacks and its sides that are undecided.
    pub lacking: Vec<u32>,
    undecided: Vec<u32>,
    pub tips: Vec<Tip>,
    pub trail: Vec<Decision>,
    /// Cells that may have become corridors.
    due: Vec<u32>,
}

impl<'a> Links<'a> {
    /// The path runs from the first of the numbers to the last.
    pub fn new(sides: &'a Sides, numbers: Vec<u32>) -> Result<Self, Fault> {
        let cells = 0..sides.at.key_count() as u32;
        let undecided: Vec<u32> = cells.clone().map(|cell| sides.at.of(cell).len() as u32).collect();
        let mut links = Self {
            sides,
            state: vec![None; sides.ends.len()],
            lacking: undecided.iter().map(|&count| if count == 0 { 0 } else { 2 }).collect(),
            undecided,
            tips: cells.clone().map(|cell| Tip { other: cell, length: 1, number: NONE }).collect(),
            trail: Vec::new(),
            due: cells.collect(),
            numbers,
        };
        (0..).zip(&links.numbers).for_each(|(number, &cell)| links.tips[cell as usize].number = number);
        for end in links.path_ends() {
            links.lacking[end as usize] = links.lacking[end as usize].min(1);
        }
        links.numbers.clone().into_iter().try_for_each(|cell| links.rule_out_at(cell)).map(|()| links)
    }

    fn path_ends(&self) -> [u32; 2] {
        [self.numbers[0], self.numbers[self.numbers.len() - 1]]
    }

    pub fn is_solved(&self) -> bool {
        self.tips[self.numbers[0] as usize].length == self.sides.cell_count
    }

    /// The sides of a cell that are in a state.
    pub fn sides_at(&self, cell: u32, state: Option<bool>) -> impl Iterator<Item = u32> + '_ {
        self.sides.at.of(cell).iter().copied().filter(move |&side| self.state[side as usize] == state)
    }

    /// The links from an end of a piece inwards, each with the cell that it leads to.
    pub fn walk(&self, end: u32) -> impl Iterator<Item = (u32, u32)> + '_ {
        let onward = |&(last, cell): &(u32, u32)| {
            self.sides_at(cell, Some(true)).find(|&side| side != last).map(|side| (side, self.sides.across(side, cell)))
        };
        std::iter::successors(onward(&(NONE, end)), onward)
    }

    /// Decides a side, and rules out the links that can then no longer be made.
    pub fn decide(&mut self, side: u32, is_linked: bool, why: Why) -> Result<(), Fault> {
        let ends = self.sides.ends[side as usize];
        match self.state[side as usize] {
            Some(state) if state == is_linked => return Ok(()),
            Some(_) => return Err(Fault::DeadEnd(ends[0])),
            None => self.state[side as usize] = Some(is_linked),
        }
        let near = ends.map(|end| self.tips[end as usize]);
        let tips = near.map(|tip| (tip.other, self.tips[tip.other as usize]));
        self.trail.push(Decision { side, is_linked, why, tips });
        for end in ends {
            self.undecided[end as usize] -= 1;
            self.lacking[end as usize] -= u32::from(is_linked);
        }
        if !is_linked {
            self.due.extend(ends);
            let is_short = |&end: &u32| self.undecided[end as usize] < self.lacking[end as usize];
            return ends.into_iter().find(is_short).map_or(Ok(()), |end| Err(Fault::DeadEnd(end)));
        }
        for (own, (far, old)) in tips.into_iter().enumerate() {
            let number = if old.number == NONE { near[1 - own].number } else { old.number };
            self.tips[far as usize] = Tip { other: tips[1 - own].0, length: near[0].length + near[1].length, number };
        }
        ends.into_iter().chain(tips.map(|tip| tip.0)).try_for_each(|cell| self.rule_out_at(cell))
    }

    fn rule_out_at(&mut self, cell: u32) -> Result<(), Fault> {
        for &side in self.sides.at.of(cell) {
            if self.state[side as usize].is_none()
                && let Some(why) = self.objection(self.sides.ends[side as usize])
            {
                self.decide(side, false, why)?;
            }
        }
        Ok(())
    }

    fn objection(&self, ends: [u32; 2]) -> Option<Why> {
        let [one, other] = ends.map(|end| self.tips[end as usize]);
        match ends.into_iter().find(|&end| self.lacking[end as usize] == 0) {
            Some(full) => Some(Why::Full(full)),
            None if one.other == ends[1] => Some(Why::Loop),
            None if one.number.max(other.number) == NONE => None,
            None if one.number.abs_diff(other.number) != 1 => Some(Why::Order),
            None => {
                let is_whole = [one, other].iter().all(|tip| self.path_ends().contains(&tip.other));
                (is_whole && one.length + other.length < self.sides.cell_count).then_some(Why::Early)
            }
        }
    }

    /// Makes the links of all cells that are now corridors, and returns how many that was.
    pub fn follow_corridors(&mut self) -> Result<usize, Fault> {
        let is_corridor = |&cell: &u32| self.undecided[cell as usize] == self.lacking[cell as usize];
        let corridors = self.due.iter().copied().filter(is_corridor);
        let forced: Vec<(u32, u32)> =
            corridors.flat_map(|cell| self.sides_at(cell, None).map(move |side| (side, cell))).collect();
        self.due.clear();
        let mut count = 0;
        for (side, cell) in forced {
            count += usize::from(self.state[side as usize].is_none());
            self.decide(side, true, Why::Corridor(cell))?;
        }
        Ok(count)
    }

    /// Takes back all but so many decisions. No corridor may have been waiting then.
    pub fn undo(&mut self, kept: usize) {
        self.due.clear();
        for Decision { side, is_linked, tips, .. } in self.trail.drain(kept..).rev() {
            self.state[side as usize] = None;
            for (end, (far, tip)) in self.sides.ends[side as usize].into_iter().zip(tips) {
                self.undecided[end as usize] += 1;
                if is_linked {
                    self.lacking[end as usize] += 1;
                    self.tips[far as usize] = tip;
                }
            }
        }
    }
}
