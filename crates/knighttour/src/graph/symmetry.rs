//! What a symmetry asks of a graph.
//!
//! A map of a tour onto itself either *shifts* it along, by a half or a quarter of its length, or *reverses* it about two
//! pivots. A pivot is a square or a move that is its own image, or the gap between the ends of an open tour. Either way
//! it is a map of the graph's nodes, under which an edge and its image are both taken or both dropped.

use super::Change;
use super::{Conflict, Edges, Graph, Instance, Mark, Node};
use crate::model::{Asymmetry, Motion, Move, Reason, Square};
use crate::options::{Control, Stopped};

impl Instance<'_> {
    /// Each way in which the problem's symmetry may map a tour onto itself. It is empty if the symmetry asks nothing.
    pub fn symmetric_motions(&self) -> Result<Vec<Motion>, Reason> {
        let (problem, board) = (self.problem, self.problem.board);
        let Some(symmetry) = problem.symmetry else { return Ok(Vec::new()) };
        let motion = Motion::of_symmetry(problem, &self.present, symmetry)
            .map_err(|square| Asymmetry::Shape(board).reason(problem, symmetry, vec![square]))?;
        let squares = || board.squares().zip(&self.present).filter(|each| *each.1).map(|each| each.0);
        let image = |square: Square| symmetry.image(board, square);
        let Some(moved) = squares().find(|&square| image(square) != square) else { return Ok(Vec::new()) };
        let fixed: Vec<Square> = squares().filter(|&square| image(square) == square).collect();
        let is_move = |step: Move| problem.targets(step.from).any(|to| to == step.to);
        let is_swapped = |step: &Move| step.from < step.to && (is_move(*step) || is_move(step.reversed()));
        let swapped =
            squares().map(|square| Move::new(square, image(square))).filter(is_swapped).take(2).count() as u64;
        // Along the tour, the colour tells whether a square is an odd number of moves from its image.
        let changes_colour =
            self.colouring.as_ref().map(|each| each.side(board, moved) != each.side(board, image(moved)));
        let fits = |is_odd: bool| changes_colour.is_none_or(|changes| changes == is_odd);
        let (count, pivots) = (problem.square_count(), fixed.len() as u64 + u64::from(problem.open));
        let shifts = pivots == 0 && fits(count / symmetry.order() % 2 == 1);
        let reverses = symmetry.order() == 2 && (2 - swapped..=2).contains(&pivots) && fits(fixed.is_empty());
        let ways = [shifts.then_some(false), reverses.then_some(true)];
        match ways.into_iter().flatten().map(|reverses| motion.reversing(reverses)).collect::<Vec<_>>() {
            motions if motions.is_empty() => {
                let (open, changes_colour) = (problem.open, changes_colour == Some(true));
                Err(Asymmetry::Neither { open, squares: count, swapped, changes_colour }
                    .reason(problem, symmetry, fixed))
            }
            motions => Ok(motions),
        }
    }
}

impl Instance<'_> {
    /// The motions that must keep a tour, if it has the problem's symmetry and `also` keeps its moves too. Each tour is
    /// kept by just one of the lists. A graph that is not split needs only one, which knows no direction.
    pub fn ways_to_keep(&self, also: Option<&Motion>, is_split: bool) -> Vec<Vec<Motion>> {
        let (open, Ok(mut own)) = (self.problem.open, self.symmetric_motions()) else { return Vec::new() };
        let ways = if is_split && !open { &[false, true][..] } else { &[open] };
        own.truncate(ways.len());
        let own = if own.is_empty() { vec![None] } else { own.into_iter().map(Some).collect() };
        let also = also.map_or(vec![None], |also| ways.iter().map(|&way| Some(also.reversing(way))).collect());
        own.iter().flat_map(|own| also.iter().map(move |also| own.iter().chain(also).cloned().collect())).collect()
    }
}

impl<E: Edges> Graph<E> {
    /// The graph without direction, with all that follows from the problem's symmetry and from `also`, and the motions
    /// that stand for those. `None` if that leaves no tour.
    pub fn symmetric(
        instance: &Instance<'_>,
        also: Option<&Motion>,
        control: &Control,
    ) -> Result<Option<(Self, Vec<Motion>)>, Stopped> {
        let found = Self::deduced(instance, control)?.ok().zip(instance.ways_to_keep(also, false).pop());
        Ok(found.and_then(|(mut graph, motions)| graph.impose(&motions).ok().map(|()| (graph, motions))))
    }

    #[inline]
    pub fn image(&self, motion: &Motion, node: Node) -> Node {
        let turned = u32::from(motion.reverses);
        match self.hub_number(node) {
            Some(which) => self.first_hub + (which as Node ^ turned),
            None => motion.of(node >> self.split) << self.split | ((node ^ turned) & self.split),
        }
    }

    /// Whether two nodes are tied, or joined by a taken edge.
    pub fn is_taken(&self, [one, other]: [Node; 2]) -> bool {
        self.partners(one.min(other)).any(|partner| partner == one.max(other))
    }

    /// Each edge that is free or taken, with the lower node first. The ties are none.
    pub fn possible_edges(&self) -> impl Iterator<Item = [Node; 2]> + '_ {
        (0..self.first_hub).flat_map(move |node| {
            let others = self.neighbours(node).chain(self.partners(node).skip(self.split as usize));
            others.filter(move |&other| other > node).map(move |other| [node, other])
        })
    }

    /// Makes a propagated graph its own image under some motions, and propagates. It fails with a node that is left without a way.
    pub fn impose(&mut self, motions: &[Motion]) -> Result<(), Node> {
        if motions.is_empty() {
            return Ok(());
        }
        let mut due = Vec::new();
        for edge in self.possible_edges() {
            for motion in motions {
                let image = edge.map(|node| self.image(motion, node));
                match [edge, image].map(|[one, other]| self.adjacent(one, other)) {
                    [true, false] => due.push((edge, self.is_taken(image))),
                    [false, _] if !self.is_taken(image) => due.push((image, true)),
                    _ => {}
                }
            }
        }
        let mark = self.mark();
        for (edge, is_taken) in due {
            self.decide(edge, is_taken)?;
        }
        self.follow(motions, mark)
    }

    /// Propagates, and does to its images whatever has been done to an edge since a mark.
    #[inline]
    pub fn follow(&mut self, motions: &[Motion], Mark(mut place): Mark) -> Result<(), Node> {
        self.propagate().map_err(Conflict::node)?;
        while !motions.is_empty()
            && let Some([change, later @ ..]) = self.trail.as_ref().and_then(|trail| trail.get(place..))
        {
            let (Change::Dropped { node, slot } | Change::Taken { node, slot, .. }) = *change;
            // An edge stops being free just before it is taken.
            let is_taken = matches!(later.first(), Some(Change::Taken { .. }));
            let edge = [node, self.edges.target(node, slot)];
            place += 1 + usize::from(is_taken);
            for motion in motions {
                self.decide(edge.map(|node| self.image(motion, node)), is_taken)?;
            }
        }
        Ok(())
    }

    fn decide(&mut self, edge @ [one, other]: [Node; 2], is_taken: bool) -> Result<(), Node> {
        match self.adjacent(one, other) {
            true if is_taken => self.take(one, other),
            true => self.drop_edge(one, other),
            false if self.is_taken(edge) != is_taken => return Err(one.min(other)),
            false => {}
        }
        self.propagate().map_err(Conflict::node)
    }
}
