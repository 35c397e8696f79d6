//! The rules that the search of a partial numbering has built in, as they would be too many clauses.
//!
//! A square has one step, a step one square, and a square one move out and one in. A move carries what is known of one
//! square's steps to the other's. And moves close no loop.

use super::encoding::{Encoding, NEVER, truly};
use crate::algorithms::cdcl::{Literal, Trail, Variable};
use crate::algorithms::path_ends::PathEnds;
use crate::graph::arcs::{Arcs, BACK, FORWARD};

/// Each holds the other literals of its clause, which are false.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Rule {
    OnlyOne(Literal),
    Joins([Literal; 2]),
    /// The move would lead from the end of a path of moves back to its beginning.
    Loop,
}

/// A literal that is false, although a rule implies it.
pub(super) type Conflict = (Literal, Rule);

pub(super) struct Rules {
    /// How much of the trail has been propagated.
    pub head: usize,
    /// The last variable that was true of each square, and of each step. It may have lost its value since.
    of_square: Vec<Variable>,
    of_step: Vec<Variable>,
    /// The move that is made from each square, and to it.
    made: [Vec<Variable>; 2],
    paths: PathEnds,
}

#[inline(always)]
fn only(trail: &mut Trail<Rule>, one: Variable, all: impl ExactSizeIterator<Item = Variable>) -> Result<(), Conflict> {
    trail.steps += all.len() as u64 / 2;
    for other in all {
        if other != one {
            trail.imply(!truly(other), Rule::OnlyOne(!truly(one)))?;
        }
    }
    Ok(())
}

/// `one` is true, so the other two are alike.
#[inline(always)]
fn join(trail: &mut Trail<Rule>, one: Variable, others: [Variable; 2]) -> Result<(), Conflict> {
    let (one, first, second) = (truly(one), truly(others[0]), truly(others[1]));
    match (trail.value(first), trail.value(second)) {
        (Some(true), _) => trail.imply(second, Rule::Joins([!one, !first])),
        (_, Some(true)) => trail.imply(first, Rule::Joins([!one, !second])),
        (Some(false), _) => trail.imply(!second, Rule::Joins([!one, first])),
        (_, Some(false)) => trail.imply(!first, Rule::Joins([!one, second])),
        (None, None) => Ok(()),
    }
}

impl Rules {
    pub fn new(arcs: &Arcs) -> Self {
        Self {
            // The first literal is the one that denies `NEVER`.
            head: 1,
            of_square: vec![NEVER; arcs.area],
            of_step: vec![NEVER; arcs.squares.len()],
            made: [(); 2].map(|()| vec![NEVER; arcs.area]),
            paths: PathEnds::new(arcs.area),
        }
    }

    /// Propagates the next literal of the trail.
    #[inline]
    pub fn propagate_one(&mut self, arcs: &Arcs, code: &Encoding, trail: &mut Trail<Rule>) -> Result<(), Conflict> {
        let literal = trail.literals[self.head];
        self.head += 1;
        trail.steps += 2;
        match (literal.variable(), literal.is_positive()) {
            (at, true) if at < code.first_move => self.place(arcs, code, trail, at),
            (at, false) if at < code.first_move => self.cross_out(arcs, code, trail, at),
            (step, true) => self.make(arcs, code, trail, step),
            (step, false) => {
                let arc = code.arc(step);
                [FORWARD, BACK].into_iter().try_for_each(|direction| {
                    match self.of_square[arc.ends[direction] as usize] {
                        at if trail.value_of(at) == Some(true) => {
                            join(trail, at, [step, code.partners(at, direction)[arc.slots[direction] as usize]])
                        }
                        _ => Ok(()),
                    }
                })
            }
        }
    }

    fn place(&mut self, arcs: &Arcs, code: &Encoding, trail: &mut Trail<Rule>, at: Variable) -> Result<(), Conflict> {
        let (square, step) = (code.square(at), code.step(at));
        only(trail, at, code.of_square(square))?;
        only(trail, at, code.of_step.of(step).iter().copied())?;
        (self.of_square[square as usize], self.of_step[step as usize]) = (at, at);
        trail.steps += 8;
        [FORWARD, BACK].into_iter().try_for_each(|direction| {
            let mut pairs = code.moves(arcs, square, direction).iter().zip(code.partners(at, direction));
            pairs.try_for_each(|(&step, &partner)| join(trail, at, [step, partner]))
        })
    }

    #[inline]
    fn cross_out(&self, arcs: &Arcs, code: &Encoding, trail: &mut Trail<Rule>, at: Variable) -> Result<(), Conflict> {
        let (square, step) = (code.square(at), code.step(at));
        for direction in [FORWARD, BACK] {
            let made = self.made[direction][square as usize];
            if made != NEVER {
                join(trail, made, [at, code.partners(at, direction)[code.arc(made).slots[direction] as usize]])?;
            } else if let Some(beside) = arcs.beside(step, direction)
                && let placed = self.of_step[beside as usize]
                && trail.value_of(placed) == Some(true)
                && let Some(slot) = code.partners(at, direction).iter().position(|&partner| partner == placed)
            {
                join(trail, placed, [at, code.moves(arcs, square, direction)[slot]])?;
            }
        }
        Ok(())
    }

    fn make(&mut self, arcs: &Arcs, code: &Encoding, trail: &mut Trail<Rule>, step: Variable) -> Result<(), Conflict> {
        let arc = code.arc(step);
        for direction in [FORWARD, BACK] {
            only(trail, step, code.moves(arcs, arc.ends[direction], direction).iter().copied())?;
        }
        // An open tour may close no loop at all.
        let cycle = if arcs.closed { arcs.squares.len() } else { 0 };
        let closing = self.paths.join(arc.ends, self.head - 1, cycle).map_err(|()| (!truly(step), Rule::Loop))?;
        for direction in [FORWARD, BACK] {
            self.made[direction][arc.ends[direction] as usize] = step;
        }
        if let Some([last, first]) = closing {
            trail.imply(!truly(code.move_between(arcs, last, first)), Rule::Loop)?;
        }
        [FORWARD, BACK].into_iter().try_for_each(|direction| {
            let (mut own, slot) = (code.of_square(arc.ends[direction]), arc.slots[direction] as usize);
            trail.steps += own.len() as u64;
            own.try_for_each(|at| join(trail, step, [at, code.partners(at, direction)[slot]]))
        })
    }

    /// Forgets all but the first `kept` literals of the trail.
    pub fn retreat(&mut self, kept: usize) {
        self.head = self.head.min(kept);
        let [exits, entries] = &mut self.made;
        self.paths.retreat(kept, |[from, to]| (exits[from as usize], entries[to as usize]) = (NEVER, NEVER));
    }

    /// Adds the false literals by which a rule implies `literal`.
    pub fn explain(&self, code: &Encoding, literal: Literal, rule: Rule, clause: &mut Vec<Literal>) {
        match rule {
            Rule::OnlyOne(other) => clause.push(other),
            Rule::Joins(others) => clause.extend(others),
            Rule::Loop => {
                let moves = self.paths.closed_by(code.arc(literal.variable()).ends);
                clause.extend(moves.map(|[from, _]| !truly(self.made[FORWARD][from as usize])));
            }
        }
    }
}
