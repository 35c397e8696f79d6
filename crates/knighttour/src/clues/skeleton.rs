//! A tour that meets the clues in the right order, though not yet at the right steps.
//!
//! Short paths are laid from each clue to the next, except across the longest gap. They become given moves, and the
//! solver visits all other squares within that gap. If it cannot, the next paths keep away from where it failed.

use super::numbering::{Gap, PartialNumbering};
use crate::error::Error;
use crate::graph::arcs::{Arcs, BACK, FORWARD, NONE};
use crate::model::Problem;
use crate::options::Control;
use crate::random::Random;
use crate::side_constraints::Router;

pub(super) struct Skeleton {
    router: Router,
    pub work: u64,
}

impl Skeleton {
    pub fn new(arcs: &Arcs) -> Self {
        Self { router: Router::new(arcs), work: 0 }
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
        let (mut problem, square) = (relaxed.clone(), |index: u32| relaxed.board.square(index as usize));
        self.router.begin(numbering.written().map(|step| numbering.square_at[step as usize]));
        self.work += 200 * arcs.squares.len() as u64;
        for &gap in &gaps[..gaps.len().saturating_sub(1)] {
            control.check()?;
            let sides = gap.sides.map(|side| side.map(|step| numbering.square_at[step as usize]));
            let Some(path) = self.path(arcs, sides, gap.length, random) else {
                self.router.make_room(arcs, sides.into_iter().flatten());
                return Ok(None);
            };
            self.router.lay(&path, &mut problem);
            problem.start = problem.start.or(sides[BACK].is_none().then(|| square(path[0])));
            problem.end = problem.end.or(sides[FORWARD].is_none().then(|| square(path[path.len() - 1])));
        }
        Ok(self.router.finish(arcs, &problem, random, control)?.map(|tour| tour.indices))
    }

    /// A cheap path across a gap. At an end of the tour it has one move or none, so that the gap lacks an even number.
    fn path(&mut self, arcs: &Arcs, sides: [Option<u32>; 2], length: u32, random: &mut Random) -> Option<Vec<u32>> {
        let router = &mut self.router;
        if let [Some(to), Some(from)] = sides {
            // Exchanges seldom turn an odd length into an even one: round a cylinder, say, they never do.
            let mut parities = [Some(length.is_multiple_of(2)), None].into_iter();
            return parities.find_map(|is_odd| router.cheapest(arcs, [from, to], is_odd, random));
        }
        let direction = if sides[BACK].is_some() { FORWARD } else { BACK };
        let mut path = vec![sides[1 - direction]?];
        // A given move must be made before the tour can end.
        while path.len() % 2 == length as usize % 2 || arcs.given[direction][path[path.len() - 1] as usize] != NONE {
            let free =
                arcs.near[direction].of(path[path.len() - 1]).iter().filter(|&&near| !router.is_taken[near as usize]);
            let next = *free.min_by_key(|&&near| router.toll(near, random))?;
            router.is_taken[next as usize] = true;
            path.push(next);
        }
        if direction == BACK {
            path.reverse();
        }
        Some(path)
    }
}
