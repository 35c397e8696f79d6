//! Pencil marks: the steps that distance leaves to each square, kept up to date as numbers are written and rubbed out.

use crate::clues::{DeadEnd, Gap, PartialNumbering, Reach, Span};
use crate::graph::arcs::Arcs;

enum Change {
    Wrote(u32),
    Opened(u32),
    Closed(Gap, Vec<Span>),
}

pub(super) struct Pencil<'a> {
    pub arcs: &'a Arcs,
    pub numbering: PartialNumbering,
    /// How many squares each missing step has, and how many steps each empty square.
    pub squares_of: Vec<u32>,
    pub steps_of: Vec<u32>,
    reach: Reach,
    /// By their first steps, which are listed at each square that they can reach.
    gaps: Vec<Option<(Gap, Vec<Span>)>>,
    gaps_at: Vec<Vec<u32>>,
    changes: Vec<Change>,
}

impl<'a> Pencil<'a> {
    /// At least one step must be written in.
    pub fn new(arcs: &'a Arcs, numbering: PartialNumbering) -> Self {
        let gaps: Vec<Gap> = numbering.gaps(arcs).collect();
        let mut pencil = Self {
            arcs,
            numbering,
            squares_of: vec![0; arcs.squares.len()],
            steps_of: vec![0; arcs.area],
            reach: Reach::new(arcs),
            gaps: vec![None; arcs.squares.len()],
            gaps_at: vec![Vec::new(); arcs.area],
            changes: Vec::new(),
        };
        for gap in gaps {
            pencil.open(gap);
        }
        pencil
    }

    /// The squares that a missing step may have.
    pub fn squares(&self, step: u32) -> Vec<u32> {
        let gap = self.numbering.gap_at(self.arcs, step);
        let offset = (step + self.arcs.steps() - gap.first) % self.arcs.steps();
        let spans = self.gaps[gap.first as usize].iter().flat_map(|gap| &gap.1);
        let holds =
            |span: &&Span| (span.first..=span.last).contains(&offset) && (offset - span.first).is_multiple_of(2);
        spans.filter(holds).map(|span| span.square).collect()
    }

    /// The steps that an empty square may have.
    pub fn steps(&self, square: u32) -> Vec<u32> {
        let gaps = self.gaps_at[square as usize].iter().filter_map(|&first| self.gaps[first as usize].as_ref());
        let in_gap = |(gap, spans): &(Gap, Vec<Span>)| {
            let own = spans.iter().filter(|span| span.square == square);
            own.flat_map(|span| span.offsets()).map(|offset| gap.step(self.arcs, offset)).collect::<Vec<_>>()
        };
        // A gap is listed twice where both odd and even steps reach the square.
        let mut steps: Vec<u32> = gaps.flat_map(in_gap).collect();
        steps.sort_unstable();
        steps.dedup();
        steps
    }

    /// Writes a step on one of its squares, and names a step or a square that this leaves with nothing.
    pub fn write(&mut self, square: u32, step: u32) -> Option<DeadEnd> {
        let (arcs, own, before) = (self.arcs, self.numbering.gap_at(self.arcs, step), self.changes.len());
        let mut reopened = Vec::new();
        while let Some(&first) = self.gaps_at[square as usize].last() {
            let (gap, spans) = self.remove(first);
            reopened.extend((first != own.first).then_some(gap));
            self.changes.push(Change::Closed(gap, spans));
        }
        self.numbering.write(square, step);
        self.changes.push(Change::Wrote(step));
        let beside = [0, 1].into_iter().filter_map(|direction| arcs.beside(step, direction));
        reopened.extend(beside.filter(|&next| !self.numbering.has(next)).map(|next| self.numbering.gap_at(arcs, next)));
        for &gap in &reopened {
            self.open(gap);
        }
        let mut steps =
            reopened.iter().flat_map(|&gap| (0..gap.length).map(move |offset| (gap.step(arcs, offset), gap)));
        if let Some((step, gap)) = steps.find(|&(step, _)| self.squares_of[step as usize] == 0) {
            return Some(DeadEnd::Step(step, gap));
        }
        let closed = self.changes[before..]
            .iter()
            .filter_map(|change| if let Change::Closed(_, spans) = change { Some(spans) } else { None });
        let mut squares = closed.flatten().map(|span| span.square);
        squares
            .find(|&square| self.numbering.is_empty(square) && self.steps_of[square as usize] == 0)
            .map(DeadEnd::Square)
    }

    /// Does something, and then rubs out all that it wrote.
    pub fn trying<T>(&mut self, trial: impl FnOnce(&mut Self) -> T) -> T {
        let (before, outcome) = (self.changes.len(), trial(self));
        for change in self.changes.split_off(before).into_iter().rev() {
            match change {
                Change::Wrote(step) => self.numbering.erase(step),
                Change::Opened(first) => _ = self.remove(first),
                Change::Closed(gap, spans) => self.add(gap, spans),
            }
        }
        outcome
    }

    fn open(&mut self, gap: Gap) {
        let spans = self.reach.spans(self.arcs, &self.numbering, gap);
        self.add(gap, spans);
        self.changes.push(Change::Opened(gap.first));
    }

    fn add(&mut self, gap: Gap, spans: Vec<Span>) {
        for span in &spans {
            self.steps_of[span.square as usize] += span.count();
            self.gaps_at[span.square as usize].push(gap.first);
        }
        for (offset, count) in (0..).zip(gap.squares_of_each_step(&spans)) {
            self.squares_of[gap.step(self.arcs, offset) as usize] = count;
        }
        self.gaps[gap.first as usize] = Some((gap, spans));
    }

    fn remove(&mut self, first: u32) -> (Gap, Vec<Span>) {
        let (gap, spans) = self.gaps[first as usize].take().expect("only open gaps are listed");
        for span in &spans {
            self.steps_of[span.square as usize] -= span.count();
            self.gaps_at[span.square as usize].retain(|&each| each != first);
        }
        (gap, spans)
    }
}
