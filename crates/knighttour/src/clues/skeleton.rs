//! A tour that meets the clues in the right order, though not yet at the right steps.
//!
//! Short paths are laid from each clue to the next, except across the longest gap. They become given moves, and the
//! solver visits all other squares within that gap. If it cannot, the next paths keep away from where it failed.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::arcs::{Arcs, BACK, FORWARD, NONE};
use super::numbering::{Gap, PartialNumbering};
use crate::error::Error;
use crate::model::{Given, Move, Outcome, Problem};
use crate::options::Control;
use crate::random::Random;

/// What a square costs a path, before chance adds as much again at most.
const USUAL_TOLL: u32 = 8;

pub(super) struct Skeleton {
    tolls: Vec<u32>,
    pub work: u64,
}

impl Skeleton {
    pub fn new(arcs: &Arcs) -> Self {
        Self { tolls: vec![USUAL_TOLL; arcs.area], work: 0 }
    }

    /// One attempt. `relaxed` is the problem without its clues.
    pub fn tour(
        &mut self,
        relaxed: &Problem,
        (arcs, numbering): (&Arcs, &PartialNumbering),
        random: &mut Random,
        control: &Control,
    ) -> Result<Option<Vec<u32>>, Error> {
        let mut gaps: Vec<Gap> = numbering.gaps(arcs).collect();
        random.shuffle(&mut gaps);
        gaps.sort_by_key(|gap| gap.length);
        let (mut problem, mut router) = (relaxed.clone(), Router::new(numbering));
        let square = |index: u32| relaxed.board.square(index as usize);
        self.work += 200 * arcs.squares.len() as u64;
        for &gap in &gaps[..gaps.len().saturating_sub(1)] {
            control.check()?;
            let Some(path) = router.path(arcs, numbering, gap, &self.tolls, random) else {
                let sides = gap.sides.into_iter().flatten().map(|step| numbering.square_at[step as usize]);
                self.make_room(arcs, sides, &router);
                return Ok(None);
            };
            problem.given.extend(path.windows(2).map(|pair| Given::from(Move::new(square(pair[0]), square(pair[1])))));
            problem.start = problem.start.or(gap.sides[BACK].is_none().then(|| square(path[0])));
            problem.end = problem.end.or(gap.sides[FORWARD].is_none().then(|| square(path[path.len() - 1])));
        }
        match crate::solve::search(&problem, random.bits().into(), &control.silent())? {
            Outcome::Tour(tour) => Ok(Some(tour.indices)),
            Outcome::NoTour(reason) => {
                let blamed = reason.squares().iter().take(8).map(|&square| relaxed.board.index(square) as u32);
                self.make_room(arcs, blamed, &router);
                Ok(None)
            }
        }
    }

    /// A square that was cut off should lie on a path, or else have its neighbours left to it.
    fn make_room(&mut self, arcs: &Arcs, blamed: impl Iterator<Item = u32>, router: &Router) {
        for square in blamed {
            self.tolls[square as usize] /= 2;
            for &near in
                arcs.near.iter().flat_map(|near| near.of(square)).filter(|&&near| router.is_taken[near as usize])
            {
                self.tolls[near as usize] = self.tolls[near as usize].saturating_add(USUAL_TOLL / 2).min(1 << 10);
            }
        }
    }
}

struct Router {
    is_taken: Vec<bool>,
    /// For each square twice over: after an even number of moves, and after an odd one.
    came_from: Vec<u32>,
}

impl Router {
    fn new(numbering: &PartialNumbering) -> Self {
        Self {
            is_taken: numbering.step_of.iter().map(|&step| step != NONE).collect(),
            came_from: vec![NONE; 2 * numbering.step_of.len()],
        }
    }

    /// A cheap path across a gap. At an end of the tour it has one move or none, so that the gap lacks an even number.
    fn path(
        &mut self,
        arcs: &Arcs,
        numbering: &PartialNumbering,
        gap: Gap,
        tolls: &[u32],
        random: &mut Random,
    ) -> Option<Vec<u32>> {
        let sides = gap.sides.map(|side| side.map(|step| numbering.square_at[step as usize]));
        let path = match sides {
            // Exchanges seldom turn an odd length into an even one: round a cylinder, say, they never do.
            [Some(to), Some(from)] => [Some(gap.length.is_multiple_of(2)), None]
                .into_iter()
                .find_map(|is_odd| self.cheapest(arcs, [from, to], is_odd, tolls, random))?,
            _ => {
                let direction = if sides[BACK].is_some() { FORWARD } else { BACK };
                let mut path = vec![sides[1 - direction]?];
                // A given move must be made before the tour can end.
                while path.len() % 2 == gap.length as usize % 2
                    || arcs.given[direction][path[path.len() - 1] as usize] != NONE
                {
                    let free = arcs.near[direction]
                        .of(path[path.len() - 1])
                        .iter()
                        .filter(|&&near| !self.is_taken[near as usize]);
                    let next = *free.min_by_key(|&&near| tolls[near as usize] + random.below(USUAL_TOLL))?;
                    self.is_taken[next as usize] = true;
                    path.push(next);
                }
                if direction == BACK {
                    path.reverse();
                }
                path
            }
        };
        for &square in &path {
            self.is_taken[square as usize] = true;
        }
        Some(path)
    }

    /// `None` too if the cheapest walk whose number of moves `is_odd` crosses itself.
    fn cheapest(
        &mut self,
        arcs: &Arcs,
        [from, to]: [u32; 2],
        is_odd: Option<bool>,
        tolls: &[u32],
        random: &mut Random,
    ) -> Option<Vec<u32>> {
        let (turn, goal) = (u32::from(is_odd.is_some()), 2 * to + u32::from(is_odd == Some(true)));
        let (mut queue, mut seen) = (BinaryHeap::from([Reverse((0u32, 2 * from))]), Vec::new());
        while let Some(Reverse((cost, state))) = queue.pop()
            && self.came_from[goal as usize] == NONE
        {
            for &square in arcs.near[FORWARD].of(state / 2) {
                let next = 2 * square + (state + turn) % 2;
                if (next == goal || !self.is_taken[square as usize]) && self.came_from[next as usize] == NONE {
                    self.came_from[next as usize] = state;
                    seen.push(next);
                    queue.push(Reverse((cost.saturating_add(tolls[square as usize] + random.below(USUAL_TOLL)), next)));
                }
            }
        }
        let before = |&state: &u32| Some(self.came_from[state as usize]).filter(|&before| before != NONE);
        let mut path: Vec<u32> = std::iter::successors(Some(goal), before).map(|state| state / 2).collect();
        for state in seen {
            self.came_from[state as usize] = NONE;
        }
        path.reverse();
        (path.len() > 1 && path.iter().collect::<HashSet<_>>().len() == path.len()).then_some(path)
    }
}
