//! Regions that get cut off. A *region* is a connected set of pieces that have no number. Some stretch from one number to
//! the next must pass through it, and each number must still be able to reach the next.

use std::ops::Range;

use super::links::{Fault, Links};
use crate::graph::arcs::NONE;

/// A region with more ends of pieces is taken to lead everywhere, so that a look costs the same on any board.
const LARGEST_REGION: usize = 64;

pub(super) struct Regions {
    /// For each cell, the number of its region among all that were ever found.
    serial: Vec<usize>,
    /// Those of earlier looks.
    past: usize,
    /// For each region, where the ends of numbered pieces beside it stand in `borders`. `None` if it is too large.
    found: Vec<Option<Range<usize>>>,
    borders: Vec<u32>,
    cells: Vec<u32>,
}

impl Regions {
    pub fn new(area: usize) -> Self {
        Self { serial: vec![0; area], past: 1, found: Vec::new(), borders: Vec::new(), cells: Vec::new() }
    }

    /// Looks round the cells that were touched by all but the first `old` decisions.
    pub fn check(&mut self, links: &Links<'_>, old: usize) -> Result<(), Fault> {
        self.past += self.found.drain(..).count();
        self.borders.clear();
        for decision in &links.trail[old..] {
            let far_ends = decision.tips.map(|tip| tip.0).into_iter().filter(|_| decision.is_linked);
            for cell in links.sides.ends[decision.side as usize].into_iter().chain(far_ends) {
                let beside = links.sides_at(cell, None).map(|side| links.sides.across(side, cell));
                for cell in beside.chain([cell]).filter(|&cell| links.lacking[cell as usize] > 0) {
                    match links.tips[cell as usize].number {
                        NONE => _ = self.region_of(links, cell)?,
                        _ => self.borders.push(cell),
                    }
                }
            }
        }
        let mut ends = self.borders.clone();
        ends.sort_unstable();
        ends.dedup();
        ends.into_iter().try_for_each(|end| self.check_piece(links, end))
    }

    /// A numbered piece must reach the number before its least from one end, and that after its greatest from the other.
    fn check_piece(&mut self, links: &Links<'_>, end: u32) -> Result<(), Fault> {
        let other = links.tips[end as usize].other;
        let [own, far] = [end, other].map(|cell| links.tips[cell as usize].number);
        let (least, greatest, mut fault) = (own.min(far), own.max(far), None);
        for [low, high] in [[end, other], [other, end]] {
            // The first and the last number are ends of the path, and lead to no other.
            let wants = [
                (low, least, least.checked_sub(1)),
                (high, greatest, Some(greatest + 1).filter(|&next| (next as usize) < links.numbers.len())),
            ];
            let is_way_round = |&(cell, number, next): &(u32, u32, Option<u32>)| {
                links.tips[cell as usize].number == number && (next.is_some() || links.numbers[number as usize] == cell)
            };
            if wants.iter().all(is_way_round) {
                fault = None;
                for (cell, next) in wants.into_iter().filter_map(|(cell, _, next)| Some((cell, next?))) {
                    if !self.reaches(links, cell, next)? {
                        fault = Some(Fault::Apart(cell, next));
                    }
                }
                if fault.is_none() {
                    break;
                }
            }
        }
        fault.map_or(Ok(()), Err)
    }

    fn reaches(&mut self, links: &Links<'_>, end: u32, wanted: u32) -> Result<bool, Fault> {
        for cell in links.sides_at(end, None).map(|side| links.sides.across(side, end)) {
            let has_it = |cell: &u32| links.tips[*cell as usize].number == wanted;
            let is_reached = match links.tips[cell as usize].number {
                NONE => self.region_of(links, cell)?.is_none_or(|borders| self.borders[borders].iter().any(has_it)),
                _ => has_it(&cell),
            };
            if is_reached {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The borders of the region of a cell.
    fn region_of(&mut self, links: &Links<'_>, first: u32) -> Result<Option<Range<usize>>, Fault> {
        if let Some(known) = self.serial[first as usize].checked_sub(self.past) {
            return Ok(self.found[known].clone());
        }
        let (own, first_border, mut next, mut is_small) = (self.past + self.found.len(), self.borders.len(), 0, true);
        self.serial[first as usize] = own;
        self.cells.splice(.., [first]);
        while is_small && let Some(&cell) = self.cells.get(next) {
            next += 1;
            let beside = links.sides_at(cell, None).map(|side| links.sides.across(side, cell));
            for cell in beside.chain([links.tips[cell as usize].other]) {
                let serial = &mut self.serial[cell as usize];
                if links.tips[cell as usize].number != NONE {
                    self.borders.push(cell);
                } else if *serial < self.past {
                    *serial = own;
                    self.cells.push(cell);
                } else {
                    // Only the search of a large region stops before it has met all its cells.
                    is_small &= *serial == own;
                }
            }
            is_small &= self.cells.len() <= LARGEST_REGION;
        }
        if !is_small {
            self.borders.truncate(first_border);
        }
        let borders = is_small.then_some(first_border..self.borders.len());
        self.found.push(borders.clone());
        let mut numbers: Vec<u32> =
            self.borders[first_border..].iter().map(|&cell| links.tips[cell as usize].number).collect();
        numbers.sort_unstable();
        if is_small && !numbers.windows(2).any(|pair| pair[0] + 1 == pair[1]) {
            return Err(Fault::CutOff(self.cells.clone()));
        }
        Ok(borders)
    }
}
