//! The clauses of a sweep. They run from its last step back to its first, and each says that a state leads to one of
//! the last states. For a branch, those get variables, of which one is then proved to be true.

use rustc_hash::FxHashMap;

use super::plan::Step;
use super::sweep::{Degrees, LEAVING, Seat, State, Sweep};
use crate::error::Error;
use crate::proof::rules::{Literal, Place, Rule, Variable};
use crate::proof::writer::Writer;

/// What a later sweep needs of a branch.
#[derive(Default)]
pub(super) struct Lemma {
    /// For each place and way, the moves that the sweep decided.
    moves: FxHashMap<(Place, usize), Vec<Variable>>,
    /// "One of its first so many moves is made."
    so_far: FxHashMap<(Place, usize, usize), Variable>,
    /// For each last state, a variable that is true if it does not hold.
    denials: Vec<Variable>,
}

impl Lemma {
    /// Takes in more moves of a place, and a variable that is true if one of them is made.
    fn extend(
        &mut self,
        (place, way): (Place, usize),
        moves: &[Variable],
        any: Variable,
        degrees: &Degrees,
        writer: &mut Writer<'_>,
    ) -> Result<(), Error> {
        let own = self.moves.entry((place, way)).or_default();
        let earlier = self.so_far.get(&(place, way, own.len())).copied();
        own.extend(moves);
        let Some(earlier) = earlier else {
            self.so_far.insert((place, way, own.len()), any);
            return Ok(());
        };
        for &other in moves.iter().filter(|&&other| other != any).chain([&any]) {
            writer.clause([(earlier, false), (other, false)])?;
        }
        if own.len() == degrees[&place][way] {
            writer.clause([(earlier, true), (any, true)])?;
        } else {
            self.so_far.insert((place, way, own.len()), writer.either(&[(earlier, true), (any, true)])?.0);
        }
        Ok(())
    }

    /// The clause that a state does not hold.
    fn denial(&self, state: &State, frontier: &[Seat], degrees: &Degrees) -> Vec<Literal> {
        let mut denial = Vec::new();
        for (slot, &(place, counts)) in state.slots.iter().zip(frontier) {
            for way in (0..2).filter(|&way| (1..degrees[&place][way]).contains(&counts[way])) {
                denial.push((self.so_far[&(place, way, counts[way])], !slot.done[way]));
            }
            if let (Some(tail), true) = (slot.far, slot.done[LEAVING]) {
                denial.push((Variable::Before(place, frontier[usize::from(tail)].0), false));
            }
        }
        denial
    }
}

impl Sweep {
    /// `lemmas` has those of its branches. If no state is left, unit propagation then ends in a conflict.
    pub fn write(
        &self,
        lemmas: &FxHashMap<usize, Lemma>,
        degrees: &Degrees,
        writer: &mut Writer<'_>,
    ) -> Result<Lemma, Error> {
        let mut own = self.define_prefixes(lemmas, degrees, writer)?;
        self.write_order(writer)?;
        for state in &self.states {
            own.denials.push(writer.either(&own.denial(state, &self.frontier, degrees))?.0);
        }
        let holds: Vec<Literal> = own.denials.iter().map(|&denial| (denial, false)).collect();
        let goal = if holds.is_empty() { None } else { Some((writer.either(&holds)?.0, true)) };
        // VeriPB slows down with every clause that it keeps.
        let mut needed_until = vec![Vec::new(); self.layers.len() + 1];
        for (taken, (layer, &step)) in self.layers.iter().zip(&self.plan.steps).enumerate().rev() {
            for (state, choices) in &layer.forks {
                let mut clause = own.denial(state, &layer.frontier, degrees);
                clause.extend(goal);
                for (bit, step) in self.plan.steps[..taken].iter().enumerate().filter(|_| self.plan.orbit.is_some()) {
                    if let Step::Move([from, to]) = *step {
                        clause.push((Variable::Move(from, to), state.made >> bit & 1 == 0));
                    }
                }
                // Propagation finds the last case, once the others are ruled out.
                let cases: Vec<Literal> = match step {
                    Step::Move([from, to]) => vec![(Variable::Move(from, to), false)],
                    Step::Branch(branch) => {
                        choices[1..].iter().map(|&choice| (lemmas[&branch].denials[choice], true)).collect()
                    }
                };
                let cases: Vec<_> = cases
                    .into_iter()
                    .map(|case| writer.clause(clause.iter().copied().chain([case])))
                    .collect::<Result<_, _>>()?;
                needed_until[state.origin].push(writer.clause(clause)?);
                cases.into_iter().for_each(|line| writer.forget(line));
            }
            needed_until[taken + 1].drain(..).for_each(|line| writer.forget(line));
        }
        goal.map_or(Ok(()), |goal| writer.clause([goal]).map(drop))?;
        Ok(own)
    }

    fn define_prefixes(
        &self,
        lemmas: &FxHashMap<usize, Lemma>,
        degrees: &Degrees,
        writer: &mut Writer<'_>,
    ) -> Result<Lemma, Error> {
        let mut own = Lemma::default();
        for step in &self.plan.steps[..self.layers.len()] {
            match *step {
                Step::Move(ends @ [from, to]) => {
                    let variable = Variable::Move(from, to);
                    (0..2).try_for_each(|way| own.extend((ends[way], way), &[variable], variable, degrees, writer))?;
                }
                Step::Branch(branch) => {
                    let Lemma { moves, so_far, .. } = &lemmas[&branch];
                    let mut open: Vec<_> =
                        moves.iter().filter(|((place, way), moves)| moves.len() < degrees[place][*way]).collect();
                    open.sort_unstable();
                    for (&(place, way), moves) in open {
                        own.extend((place, way), moves, so_far[&(place, way, moves.len())], degrees, writer)?;
                    }
                }
            }
        }
        Ok(own)
    }

    fn write_order(&self, writer: &mut Writer<'_>) -> Result<(), Error> {
        for &(head, middle, tail) in &self.joins {
            let Some([from, to]) = middle.places() else { continue };
            let before = |one: Place, other: Place| (one != other).then_some(Variable::Before(one, other));
            let (after, outcome) = if head == to { (None, None) } else { (before(to, tail), before(head, tail)) };
            if outcome != Some(middle) {
                writer.rule(
                    &Rule::Order([before(head, from), Some(middle), after].into_iter().flatten().collect(), outcome),
                    -1,
                )?;
            }
        }
        Ok(())
    }
}
