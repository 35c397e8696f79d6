//! A tour as variables: one for each move, and one for each node in each leg.
//!
//! An open tour is closed through one more node, the *hub*. The hub and the waypoints are the *stops*, and leg k runs
//! from stop k up to the next. The two ends of a move are in one leg, unless it leads to a stop.

use crate::algorithms::adjacency::Lists;
use crate::algorithms::cdcl::{Literal, Variable};
use crate::graph::Instance;
use crate::graph::arcs::{Arcs, BACK, FORWARD};
use crate::model::Motion;

/// Why every tour meets a clause, in the words of the referee. `None` is the hub.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axiom {
    /// One move leaves a node, or enters it.
    Passes(Option<u32>, usize),
    NoLoop,
    Given,
    Symmetry,
    Legs,
    Uncrossed,
}

pub(crate) enum Meaning {
    Move([Option<u32>; 2]),
    /// The leg is known by the number of its waypoint, from 1. The hub's is 0.
    Leg(Option<u32>, u32),
}

pub(crate) struct Encoding {
    pub(super) arcs: Arcs,
    /// The two nodes of each move. Its place is its variable.
    pub(super) moves: Vec<[u32; 2]>,
    /// The moves from each node, and those to it.
    pub(super) at: [Lists; 2],
    pub(super) legs: u32,
    stops: Vec<u32>,
    is_stop: Vec<bool>,
    /// The side of each square, if an open tour has one end on either.
    pub(super) sides: Option<Vec<bool>>,
}

pub(super) fn truly(variable: Variable) -> Literal {
    Literal::new(variable, true)
}

fn leg_count(arcs: &Arcs) -> usize {
    if arcs.waypoints.is_empty() { 0 } else { arcs.waypoints.len() + usize::from(!arcs.closed) }
}

/// At most.
pub(super) fn variable_count(arcs: &Arcs) -> u64 {
    arcs.near[FORWARD].all().len() as u64 + (arcs.area as u64 + 1) * (2 + leg_count(arcs) as u64)
}

impl Encoding {
    pub(super) fn new(instance: &Instance<'_>, arcs: Arcs) -> Self {
        let (problem, hub) = (instance.problem, arcs.area as u32);
        let leaps = arcs.squares.iter().flat_map(|&from| arcs.near[FORWARD].of(from).iter().map(move |&to| [from, to]));
        let mut moves: Vec<[u32; 2]> = leaps.collect();
        let colouring = instance.colouring.as_ref().filter(|each| each.end_sides[0] != each.end_sides[1]);
        let sides =
            colouring.filter(|_| problem.open && !problem.has_fixed_end()).map(|each| each.of_nodes(problem.board));
        for which in [0, 1] {
            for side in if sides.is_some() { 0..2 } else { which..which + 1 } {
                instance.for_each_possible_end(side, |end| moves.push([[hub, end as u32], [end as u32, hub]][which]));
            }
        }
        let at = [FORWARD, BACK].map(|way| Lists::new(arcs.area + 1, moves.iter().map(|ends| ends[way]).zip(0..)));
        let stops = (!arcs.closed).then_some(hub).into_iter().chain(arcs.waypoints.iter().copied());
        let (stops, mut is_stop) = (stops.take(leg_count(&arcs)).collect::<Vec<_>>(), vec![false; arcs.area + 1]);
        stops.iter().for_each(|&stop| is_stop[stop as usize] = true);
        Self { arcs, moves, at, legs: stops.len() as u32, stops, is_stop, sides }
    }

    pub(super) fn hub(&self) -> u32 {
        self.arcs.area as u32
    }

    pub(super) fn nodes(&self) -> impl Iterator<Item = u32> + '_ {
        self.arcs.squares.iter().copied().chain((!self.arcs.closed).then_some(self.hub()))
    }

    pub(super) fn variable_count(&self) -> usize {
        self.moves.len() + self.is_stop.len() * self.legs as usize
    }

    #[inline]
    pub(super) fn in_leg(&self, node: u32, leg: u32) -> Variable {
        self.moves.len() as Variable + node * self.legs + leg
    }

    /// The node and the leg of a variable that is no move.
    #[inline]
    pub(super) fn node_and_leg(&self, variable: Variable) -> Option<(u32, u32)> {
        variable.checked_sub(self.moves.len() as Variable).map(|rest| (rest / self.legs, rest % self.legs))
    }

    /// If a move is made, its end in one direction is in a leg just when this variable of its other end is true.
    #[inline]
    pub(super) fn partner(&self, step: Variable, direction: usize, leg: u32) -> Variable {
        let ends = self.moves[step as usize];
        let shift = if direction == FORWARD { 1 } else { self.legs - 1 };
        self.in_leg(
            ends[1 - direction],
            if self.is_stop[ends[BACK] as usize] { (leg + shift) % self.legs } else { leg },
        )
    }

    #[inline]
    pub(super) fn move_between(&self, from: u32, to: u32) -> Option<Variable> {
        let (node, direction) = if from == self.hub() { (to, BACK) } else { (from, FORWARD) };
        self.at[direction].of(node).iter().copied().find(|&step| self.moves[step as usize] == [from, to])
    }

    pub fn meaning(&self, variable: Variable) -> Meaning {
        match self.node_and_leg(variable) {
            Some((node, leg)) => Meaning::Leg(self.square(node), leg + u32::from(self.arcs.closed)),
            None => Meaning::Move(self.moves[variable as usize].map(|node| self.square(node))),
        }
    }

    fn square(&self, node: u32) -> Option<u32> {
        (node != self.hub()).then_some(node)
    }

    /// Gives `state` each clause that every tour meets, beside the rules that the solver has built in.
    pub(super) fn clauses<E>(&self, mut state: impl FnMut(Axiom, Vec<Literal>) -> Result<(), E>) -> Result<(), E> {
        let arcs = &self.arcs;
        let any = |pairs: &[[u32; 2]]| {
            pairs.iter().filter_map(|&[from, to]| self.move_between(from, to)).map(truly).collect::<Vec<_>>()
        };
        for node in self.nodes() {
            for direction in [FORWARD, BACK] {
                state(
                    Axiom::Passes(self.square(node), direction),
                    self.at[direction].of(node).iter().copied().map(truly).collect(),
                )?;
            }
            if self.legs > 0 {
                state(Axiom::Legs, (0..self.legs).map(|leg| truly(self.in_leg(node, leg))).collect())?;
            }
        }
        for (&stop, leg) in self.stops.iter().zip(0..) {
            state(Axiom::Legs, vec![truly(self.in_leg(stop, leg))])?;
        }
        for (from, &to) in (0..).zip(&arcs.given[FORWARD]).filter(|each| (*each.1 as usize) < arcs.area) {
            state(Axiom::Given, any(&[[from, to]]))?;
        }
        for &[one, other] in &arcs.edges {
            state(Axiom::Given, any(&[[one, other], [other, one]]))?;
        }
        for (step, ends) in
            (0..).zip(&self.moves).filter(|each| !arcs.motions.is_empty() && !each.1.contains(&self.hub()))
        {
            let image = |motion: &Motion| match ends.map(|end| motion.of(end)) {
                [to, from] if motion.reverses => [from, to],
                image => image,
            };
            let images: Vec<[u32; 2]> = arcs.motions.iter().map(image).collect();
            if !images.contains(ends) {
                state(Axiom::Symmetry, [vec![!truly(step)], any(&images)].concat())?;
            }
        }
        Ok(())
    }
}
