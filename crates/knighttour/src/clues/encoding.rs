//! A partial numbering as variables: one for each square at each of its steps, and one for each move that two of those allow.

use std::ops::Range;

use crate::algorithms::adjacency::Lists;
use crate::algorithms::cdcl::{Literal, Variable};
use crate::graph::arcs::{Arcs, BACK, FORWARD};
use crate::model::Motion;

/// Stands for whatever distance has ruled out, and is false.
pub(super) const NEVER: Variable = 0;

/// Why every tour meets a constraint, in the words of the referee.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Axiom {
    /// Each of these three is a group of variables, of which exactly one is true.
    Square(u32),
    Step(u32),
    /// The moves that leave a square or enter it. An end of the tour stands for the one that it lacks.
    Passes(u32, usize),
    /// A square at a step has a neighbour at the next step, or at the one before.
    Beside(usize),
    /// Of a move and the steps of its two squares, any two imply the third.
    Joins,
    NoLoop,
    Given,
    /// If a move is made, so is one of its images.
    Symmetry,
    /// The steps of one or two waypoints leave only some to another.
    Waypoints,
    Uncrossed,
}

pub(crate) enum Meaning {
    At { square: u32, step: u32 },
    Move([u32; 2]),
}

#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub ends: [u32; 2],
    /// Its place among the moves forward from the first end, and among those back from the second.
    pub slots: [u32; 2],
}

pub(crate) struct Encoding {
    /// The steps of each square. Their places among all, plus one, are the first variables.
    steps: Lists,
    squares: Vec<u32>,
    pub(super) of_step: Lists,
    pub(super) first_move: Variable,
    pub(super) arcs: Vec<Arc>,
    /// In each direction, the variable of each entry of the lists of neighbours.
    moves: [Vec<Variable>; 2],
    /// In each direction, for each square at each step, the variable of each neighbour at the step beside.
    partners: [Vec<Variable>; 2],
    rows: [Vec<u32>; 2],
}

pub(super) fn truly(variable: Variable) -> Literal {
    Literal::new(variable, true)
}

impl Encoding {
    pub(super) fn new(arcs: &Arcs, steps: Lists) -> Self {
        let owners = arcs.squares.iter().flat_map(|&square| steps.range(square).map(move |_| square));
        let squares: Vec<u32> = std::iter::once(0).chain(owners).collect();
        let rows = arcs.near.each_ref().map(|near| {
            let lengths = squares[1..].iter().map(|&square| near.range(square).len() as u32);
            let ends = lengths.scan(0, |end, length| {
                *end += length;
                Some(*end)
            });
            [0, 0].into_iter().chain(ends).collect::<Vec<u32>>()
        });
        let mut encoding = Self {
            of_step: Lists::new(arcs.squares.len(), steps.all().iter().copied().zip(1..)),
            first_move: squares.len() as Variable,
            arcs: Vec::new(),
            moves: arcs.near.each_ref().map(|near| vec![NEVER; near.all().len()]),
            partners: rows.each_ref().map(|rows| vec![NEVER; rows[squares.len()] as usize]),
            rows,
            squares,
            steps,
        };
        encoding.link(arcs);
        encoding
    }

    fn link(&mut self, arcs: &Arcs) {
        let mut before = vec![NEVER; arcs.squares.len()];
        for &from in &arcs.squares {
            let next_steps = |own: &Self| {
                let steps = own.of_square(from).zip(own.steps.of(from));
                steps.filter_map(|(at, &step)| Some((at, arcs.beside(step, FORWARD)? as usize))).collect::<Vec<_>>()
            };
            let next_steps = next_steps(self);
            for &(at, next) in &next_steps {
                before[next] = at;
            }
            for (slot, &to) in (0..).zip(arcs.near[FORWARD].of(from)) {
                let back = arcs.near[BACK].of(to).iter().position(|&each| each == from).unwrap_or(0) as u32;
                let mut is_needed = arcs.given[FORWARD][from as usize] == to;
                for (later, &step) in self.of_square(to).zip(self.steps.of(to)) {
                    let earlier = before[step as usize];
                    if earlier != NEVER {
                        self.partners[FORWARD][(self.rows[FORWARD][earlier as usize] + slot) as usize] = later;
                        self.partners[BACK][(self.rows[BACK][later as usize] + back) as usize] = earlier;
                        is_needed = true;
                    }
                }
                if is_needed {
                    let variable = self.variable_count() as Variable;
                    self.moves[FORWARD][(arcs.near[FORWARD].range(from).start + slot) as usize] = variable;
                    self.moves[BACK][(arcs.near[BACK].range(to).start + back) as usize] = variable;
                    self.arcs.push(Arc { ends: [from, to], slots: [slot, back] });
                }
            }
            for &(_, next) in &next_steps {
                before[next] = NEVER;
            }
        }
    }

    pub fn variable_count(&self) -> usize {
        self.first_move as usize + self.arcs.len()
    }

    pub fn meaning(&self, variable: Variable) -> Option<Meaning> {
        match variable {
            NEVER => None,
            at if at < self.first_move => Some(Meaning::At { square: self.square(at), step: self.step(at) }),
            step => Some(Meaning::Move(self.arc(step).ends)),
        }
    }

    #[inline]
    pub(super) fn square(&self, at: Variable) -> u32 {
        self.squares[at as usize]
    }

    #[inline]
    pub(super) fn step(&self, at: Variable) -> u32 {
        self.steps.all()[at as usize - 1]
    }

    #[inline]
    pub(super) fn arc(&self, variable: Variable) -> Arc {
        self.arcs[(variable - self.first_move) as usize]
    }

    #[inline]
    pub(super) fn of_square(&self, square: u32) -> Range<Variable> {
        let range = self.steps.range(square);
        range.start + 1..range.end + 1
    }

    pub(super) fn at(&self, square: u32, step: u32) -> Variable {
        self.of_square(square).find(|&at| self.step(at) == step).unwrap_or(NEVER)
    }

    #[inline]
    pub(super) fn moves(&self, arcs: &Arcs, square: u32, direction: usize) -> &[Variable] {
        let range = arcs.near[direction].range(square);
        &self.moves[direction][range.start as usize..range.end as usize]
    }

    #[inline]
    pub(super) fn move_between(&self, arcs: &Arcs, from: u32, to: u32) -> Variable {
        let slot = arcs.near[FORWARD].of(from).iter().position(|&each| each == to);
        slot.map_or(NEVER, |slot| self.moves(arcs, from, FORWARD)[slot])
    }

    #[inline]
    pub(super) fn partners(&self, at: Variable, direction: usize) -> &[Variable] {
        let rows = &self.rows[direction];
        &self.partners[direction][rows[at as usize] as usize..rows[at as usize + 1] as usize]
    }

    /// A clause that a tour breaks if its waypoints are out of order. There are too many to state them all beforehand.
    pub(super) fn against_disorder(&self, arcs: &Arcs, order: &[u32]) -> Option<Vec<Literal>> {
        let step_of = |square: u32| order.iter().position(|&each| each == square).unwrap_or(0) as u32;
        let &first = arcs.waypoints.first()?;
        let origin = if arcs.closed { step_of(first) } else { 0 };
        let time = |step: u32| step.wrapping_sub(origin);
        let pair = arcs.waypoints.windows(2).find(|pair| time(step_of(pair[0])) > time(step_of(pair[1])))?;
        let later = self.of_square(pair[1]).filter(|&at| time(self.step(at)) > time(step_of(pair[0]))).map(truly);
        let placed = arcs.closed.then_some(first).into_iter().chain([pair[0]]);
        Some(placed.map(|square| !truly(self.at(square, step_of(square)))).chain(later).collect())
    }

    /// Gives `state` each clause that every tour meets. A literal may be of [`NEVER`].
    pub(super) fn clauses<E>(
        &self,
        arcs: &Arcs,
        mut state: impl FnMut(Axiom, &mut Vec<Literal>) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut clause = Vec::new();
        for (step, arc) in (self.first_move..).zip(&self.arcs) {
            let crossing = arcs.crossing(arc.ends).map(|[from, to]| self.move_between(arcs, from, to));
            crossing
                .filter(|&other| other > step)
                .try_for_each(|other| state(Axiom::Uncrossed, &mut vec![!truly(step), !truly(other)]))?;
        }
        let mut state = |axiom: Axiom, first: Literal, others: &[Variable]| {
            clause.clear();
            clause.push(first);
            clause.extend(others.iter().copied().map(truly));
            state(axiom, &mut clause)
        };
        for &square in &arcs.squares {
            state(Axiom::Square(square), truly(NEVER), &self.of_square(square).collect::<Vec<_>>())?;
            if let Some(&to) =
                arcs.near[FORWARD].of(square).iter().find(|&&to| to == arcs.given[FORWARD][square as usize])
            {
                state(Axiom::Given, truly(self.move_between(arcs, square, to)), &[])?;
            }
        }
        for (step, arc) in (self.first_move..).zip(&self.arcs).filter(|_| !arcs.motions.is_empty()) {
            let image = |motion: &Motion| match arc.ends.map(|end| motion.of(end)) {
                [to, from] if motion.reverses => self.move_between(arcs, from, to),
                [from, to] => self.move_between(arcs, from, to),
            };
            let images: Vec<Variable> = arcs.motions.iter().map(image).collect();
            if !images.contains(&step) {
                state(Axiom::Symmetry, !truly(step), &images)?;
            }
        }
        for &[one, other] in &arcs.edges {
            state(Axiom::Given, truly(self.move_between(arcs, one, other)), &[self.move_between(arcs, other, one)])?;
        }
        for step in 0..arcs.steps() {
            state(Axiom::Step(step), truly(NEVER), self.of_step.of(step))?;
        }
        for direction in [FORWARD, BACK] {
            for &square in &arcs.squares {
                let end = self.of_square(square).find(|&at| arcs.beside(self.step(at), direction).is_none());
                state(
                    Axiom::Passes(square, direction),
                    truly(end.unwrap_or(NEVER)),
                    self.moves(arcs, square, direction),
                )?;
                for at in self.of_square(square).filter(|&at| Some(at) != end) {
                    state(Axiom::Beside(direction), !truly(at), self.partners(at, direction))?;
                }
            }
        }
        Ok(())
    }
}
