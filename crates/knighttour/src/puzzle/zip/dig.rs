//! Digging a Zip. At first every cell has a number, and some sides have walls. One goes if the rules can do without it.

use super::links::{Links, Sides};
use super::rules::Solver;
use crate::error::Error;
use crate::model::{Difficulty, Move, Problem};
use crate::options::Control;
use crate::puzzle::pattern::{Pattern, batch_size};
use crate::random::Random;

/// Of the sides that the path does not cross, one in so many has a wall at first. With more it would be a maze.
const SIDES_FOR_A_WALL: u32 = 3;

pub(in crate::puzzle) struct Digger<'a> {
    pub board: &'a Problem,
    pub solution: &'a [u32],
    pub grade: Difficulty,
    pub pattern: &'a Pattern,
    pub control: &'a Control,
}

/// What stands in the puzzle, by cell and by side.
struct Clues {
    numbers: Vec<bool>,
    walls: Vec<bool>,
}

impl Digger<'_> {
    pub fn dig(&self, has_walls: bool, random: &mut Random) -> Result<Problem, Error> {
        let (Self { board, solution, .. }, sides) = (self, Sides::new(self.board));
        let square = |cell: u32| board.board.square(cell as usize);
        let ends = [solution[0], solution[solution.len() - 1]];
        let is_kept = |cell: u32| ends.contains(&cell) || board.waypoints().any(|waypoint| waypoint == square(cell));
        let mut numbers = self.pattern.loose_orbits(solution.iter().copied(), is_kept);
        let path: Vec<u32> = solution.windows(2).filter_map(|pair| sides.between([pair[0], pair[1]])).collect();
        let mut walls = if has_walls { self.some_walls(&sides, &path, random) } else { Vec::new() };
        let mut clues = Clues { numbers: board.presence(), walls: vec![false; sides.ends.len()] };
        walls.iter().flatten().for_each(|&side| clues.walls[side as usize] = true);
        random.shuffle(&mut numbers);
        random.shuffle(&mut walls);
        for batch in numbers.chunks(batch_size(solution.len())) {
            batch.iter().flatten().for_each(|&cell| clues.numbers[cell as usize] = false);
            let is_placed = self.placed(&self.solved(&sides, &clues)?.links, &path, &clues);
            let needed = batch.iter().filter(|orbit| orbit.iter().any(|&cell| !is_placed[cell as usize]));
            needed.flatten().for_each(|&cell| clues.numbers[cell as usize] = true);
        }
        for batch in walls.chunks(batch_size(solution.len())) {
            batch.iter().flatten().for_each(|&side| clues.walls[side as usize] = false);
            let state = self.solved(&sides, &clues)?.links.state;
            let needed = batch.iter().filter(|orbit| orbit.iter().any(|&side| state[side as usize].is_none()));
            needed.flatten().for_each(|&side| clues.walls[side as usize] = true);
        }
        let waypoints = self.numbered(&clues).map(square).zip(1..).collect();
        let walls = sides.ends.iter().zip(&clues.walls).filter(|each| *each.1);
        let walled = board.without_edges(walls.map(|(&[one, other], _)| Move::new(square(one), square(other))));
        Ok(Problem { waypoints, start: Some(square(ends[0])), end: Some(square(ends[1])), ..walled })
    }

    /// Orbits of sides, none of which the path crosses.
    fn some_walls(&self, sides: &Sides, path: &[u32], random: &mut Random) -> Vec<Vec<u32>> {
        let mut is_used = vec![false; sides.ends.len()];
        path.iter().for_each(|&side| is_used[side as usize] = true);
        let orbit = |first: u32| {
            let (mut orbit, mut side) = (Vec::new(), first);
            while orbit.is_empty() || side != first {
                orbit.push(side);
                let image = sides.between(sides.ends[side as usize].map(|end| self.pattern.image(end)));
                side = image.filter(|&image| image >= first && !is_used[image as usize])?;
            }
            Some(orbit)
        };
        (0..sides.ends.len() as u32).filter_map(orbit).filter(|_| random.one_in(SIDES_FOR_A_WALL)).collect()
    }

    fn numbered<'a>(&'a self, clues: &'a Clues) -> impl Iterator<Item = u32> + 'a {
        self.solution.iter().copied().filter(|&cell| clues.numbers[cell as usize])
    }

    fn solved<'a>(&'a self, sides: &'a Sides, clues: &Clues) -> Result<Solver<'a>, Error> {
        self.control.check()?;
        self.control.report("dig", self.numbered(clues).count(), "numbers");
        let walls = (0..).zip(&clues.walls).filter(|each| *each.1).map(|each| (each.0, false));
        let given =
            self.board.given_moves().filter_map(|step| Some((sides.between(Sides::ends_of(self.board, step))?, true)));
        let mut solver = Solver::new(sides, self.numbered(clues).collect(), walls.chain(given), self.control)?;
        solver.solve(self.grade)?;
        Ok(solver)
    }

    /// Whether each cell is linked to the numbers before and after it, so that a number of its own would tell nothing.
    fn placed(&self, links: &Links<'_>, path: &[u32], clues: &Clues) -> Vec<bool> {
        let (mut is_placed, mut first) = (vec![false; clues.numbers.len()], 0);
        for last in (1..self.solution.len()).filter(|&step| clues.numbers[self.solution[step] as usize]) {
            if path[first..last].iter().all(|&side| links.state[side as usize].is_some()) {
                self.solution[first..last].iter().for_each(|&cell| is_placed[cell as usize] = true);
            }
            first = last;
        }
        is_placed
    }
}
