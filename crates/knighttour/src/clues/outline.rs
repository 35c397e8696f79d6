//! A tour that meets the clues in the right order, and fills the short gaps between them exactly, by CDCL.
//!
//! Each square gets a *label*. In a short gap that is its step, but all the even steps of a long gap share one, and all
//! the odd. So the search never counts far, which it is bad at, and leaves the long gaps to segment exchange. It suits
//! the narrow or crowded boards on which the paths of a `skeleton` are in each other's way.

use rustc_hash::FxHashSet;

use super::blocks::Blocks;
use super::numbering::PartialNumbering;
use crate::algorithms::adjacency::Lists;
use crate::algorithms::cdcl::{Literal, Satisfiability};
use crate::decompose::{Multigraph, Search};
use crate::graph::arcs::{Arcs, BACK, FORWARD, NONE};
use crate::options::{Control, Stopped};
use crate::random::Random;

/// An open tour is closed through one more place, which comes after the squares and has one more step.
pub(super) struct Outline {
    places: Vec<u32>,
    /// The labels of each place. Where they stand among all is the number of a variable, counted after the moves.
    labels: Lists,
    /// The labels that may follow each other.
    pairs: FxHashSet<[u32; 2]>,
    moves: Vec<[u32; 2]>,
    /// Whether each label is that of one step alone.
    is_exact: Vec<bool>,
}

impl Outline {
    /// `steps` has those of each square. A gap is short if it has at most `longest`.
    pub fn new(arcs: &Arcs, numbering: &PartialNumbering, (steps, blocks): (&Lists, &Blocks), longest: u32) -> Self {
        let count = arcs.steps() + u32::from(!arcs.closed);
        let (mut label_of, mut is_exact): (Vec<u32>, _) = ((0..count).collect(), vec![true; count as usize]);
        for gap in numbering.gaps(arcs).filter(|gap| gap.length > longest) {
            for [earlier, between, step] in
                (2..gap.length).map(|offset| [2, 1, 0].map(|back| gap.step(arcs, offset - back)))
            {
                if !blocks.cuts.contains(&between) && !blocks.cuts.contains(&step) {
                    label_of[step as usize] = label_of[earlier as usize];
                    is_exact[label_of[step as usize] as usize] = false;
                }
            }
        }
        let pairs = (0..count).map(|step| [step, (step + 1) % count].map(|step| label_of[step as usize])).collect();
        let (outside, mut labels, mut moves) = (arcs.area as u32, Lists::default(), Vec::new());
        for square in 0..outside {
            let mut own: Vec<u32> = steps.of(square).iter().map(|&step| label_of[step as usize]).collect();
            own.sort_unstable();
            own.dedup();
            labels.push(own);
            moves.extend(arcs.near[FORWARD].of(square).iter().map(|&to| [square, to]));
            moves.extend((arcs.given[FORWARD][square as usize] == NONE).then_some([square, outside]));
            moves.extend((arcs.given[BACK][square as usize] == NONE).then_some([outside, square]));
        }
        labels.push((!arcs.closed).then_some(arcs.steps()));
        let places = arcs.squares.iter().copied().chain((!arcs.closed).then_some(outside)).collect();
        let mut outline = Self { places, labels, pairs, moves: Vec::new(), is_exact };
        let fits = |&[from, to]: &[u32; 2]| {
            outline.labels.of(from).iter().any(|&label| outline.beside(label, to, FORWARD).next().is_some())
        };
        outline.moves = moves.into_iter().filter(fits).collect();
        outline
    }

    fn variables(&self, place: u32) -> impl Iterator<Item = (u32, Literal)> + Clone + '_ {
        let literal = |index: u32| Literal::new(self.moves.len() as u32 + index, true);
        self.labels.of(place).iter().copied().zip(self.labels.range(place).map(literal))
    }

    /// That a place has a label that may follow another, or come before it.
    fn beside(&self, label: u32, place: u32, direction: usize) -> impl Iterator<Item = Literal> + '_ {
        let fits =
            move |other: u32| self.pairs.contains(&if direction == FORWARD { [label, other] } else { [other, label] });
        self.variables(place).filter(move |each| fits(each.0)).map(|each| each.1)
    }

    /// About the work of setting up a search.
    pub fn size(&self) -> u64 {
        let pairs = |&[from, to]: &[u32; 2]| (self.labels.of(from).len() * self.labels.of(to).len()) as u64;
        self.moves.iter().map(|each| 100 + 10 * pairs(each)).sum()
    }

    /// The square of each step, from any square if the tour is closed.
    pub fn tour(&self, work: u64, random: &mut Random, control: &Control) -> Result<Satisfiability<Vec<u32>>, Stopped> {
        // Each place is an exit and an entry, tied together.
        let places = &self.places;
        let exit = |place: u32| 2 * places.partition_point(|&each| each < place) as u32;
        let mut graph = Multigraph { vertex_count: 2 * places.len(), links: Vec::new() };
        self.moves.iter().for_each(|&[from, to]| graph.add([exit(from), exit(to) + 1], false));
        places.iter().for_each(|&place| graph.add([exit(place), exit(place) + 1], true));
        let mut search = Search::with_variables(&graph, self.labels.all().len(), random);
        self.clauses(|clause| search.require(clause), control)?;
        Ok(search.run(work, control)?.map(|made| {
            let mut next = vec![NONE; self.labels.key_count()];
            made.into_iter().map(|each| self.moves[each as usize]).for_each(|[from, to]| next[from as usize] = to);
            let round = std::iter::successors(places.last().copied(), |&place| Some(next[place as usize]));
            round.take(places.len()).filter(|&place| place as usize + 1 < next.len()).collect()
        }))
    }

    fn clauses(&self, mut require: impl FnMut(Vec<Literal>), control: &Control) -> Result<(), Stopped> {
        let near = [FORWARD, BACK].map(|direction| {
            let moves =
                self.moves.iter().zip(0..).map(|(ends, variable)| (ends[direction], (ends[1 - direction], variable)));
            Lists::new(self.labels.key_count(), moves)
        });
        let mut holders = vec![Vec::new(); self.is_exact.len()];
        for &place in &self.places {
            control.check()?;
            require(self.variables(place).map(|each| each.1).collect());
            for (rank, (label, has)) in self.variables(place).enumerate() {
                holders[label as usize].push(has);
                self.variables(place).take(rank).for_each(|other| require(vec![!has, !other.1]));
                for (direction, near) in near.iter().map(|near| near.of(place)).enumerate() {
                    for &(other, variable) in near {
                        require(
                            [!has, Literal::new(variable, false)]
                                .into_iter()
                                .chain(self.beside(label, other, direction))
                                .collect(),
                        );
                    }
                    require(
                        [!has]
                            .into_iter()
                            .chain(near.iter().flat_map(|each| self.beside(label, each.0, direction)))
                            .collect(),
                    );
                }
            }
        }
        holders
            .into_iter()
            .zip(&self.is_exact)
            .filter(|each| *each.1 && !each.0.is_empty())
            .for_each(|each| require(each.0));
        Ok(())
    }
}
