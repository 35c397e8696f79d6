//! The steps that each square can have, or the first thing that distance alone rules out.

use super::numbering::{Gap, PartialNumbering};
use super::reach::{Reach, Span};
use crate::algorithms::adjacency::Lists;
use crate::graph::arcs::Arcs;
use crate::options::{Control, Stopped};

/// Pairs of a square and a step, times the moves from a square. A knight's 2,000,000 pairs take about 700 MB.
const MOST_LINKS: u64 = 14_000_000;

#[derive(Clone, Copy)]
pub(crate) enum DeadEnd {
    /// A step of this gap has no square.
    Step(u32, Gap),
    /// A square has no step.
    Square(u32),
}

pub(crate) struct Candidates {
    /// The number of pairs of a square and a step.
    pub pairs: u64,
    /// `None` if there are too many to search.
    gaps: Option<Vec<(Gap, Vec<Span>)>>,
}

impl Candidates {
    pub fn new(arcs: &Arcs, numbering: &PartialNumbering, control: &Control) -> Result<Result<Self, DeadEnd>, Stopped> {
        let (mut reach, mut is_reached) = (Reach::new(arcs), vec![false; arcs.area]);
        let most_pairs = MOST_LINKS / (arcs.near[0].all().len() as u64 / u64::from(arcs.steps())).max(7);
        let mut candidates = Self { pairs: (arcs.steps() - numbering.blanks).into(), gaps: Some(Vec::new()) };
        for gap in numbering.gaps(arcs) {
            control.check()?;
            let spans = reach.spans(arcs, numbering, gap);
            if let Some(offset) = gap.squares_of_each_step(&spans).position(|count| count == 0) {
                return Ok(Err(DeadEnd::Step(gap.step(arcs, offset as u32), gap)));
            }
            for span in &spans {
                is_reached[span.square as usize] = true;
            }
            candidates.pairs += spans.iter().map(|span| u64::from(span.count())).sum::<u64>();
            match &mut candidates.gaps {
                Some(gaps) if candidates.pairs <= most_pairs => gaps.push((gap, spans)),
                gaps => *gaps = None,
            }
        }
        let unreached = arcs.squares.iter().find(|&&square| numbering.is_empty(square) && !is_reached[square as usize]);
        Ok(unreached.map_or(Ok(candidates), |&square| Err(DeadEnd::Square(square))))
    }

    pub fn can_be_searched(&self) -> bool {
        self.gaps.is_some()
    }

    /// The steps of each square, if they [`Self::can_be_searched`].
    pub fn steps(&self, arcs: &Arcs, numbering: &PartialNumbering) -> Lists {
        let written = (0..arcs.steps())
            .filter(|&step| numbering.has(step))
            .map(|step| (numbering.square_at[step as usize], step));
        let open = self.gaps.iter().flatten().flat_map(|(gap, spans)| {
            spans.iter().flat_map(move |span| span.offsets().map(move |offset| (span.square, gap.step(arcs, offset))))
        });
        Lists::new(arcs.area, written.chain(open))
    }
}
