//! The complete search for a tour that extends a partial numbering, by CDCL over its steps and moves.

use super::encoding::{Axiom, Encoding, Meaning, NEVER, truly};
use super::rules::{Rule, Rules};
use crate::algorithms::adjacency::Lists;
use crate::algorithms::cdcl::{self, Because, Cdcl, Learner, Literal, Satisfiability};
use crate::graph::arcs::Arcs;
use crate::options::{Control, Stopped};

type Note = cdcl::Note<Axiom>;

pub(crate) struct Solver {
    arcs: std::sync::Arc<Arcs>,
    code: Encoding,
    core: Cdcl<Rule>,
    rules: Rules,
    /// The value that each variable had last, and gets when it is decided.
    phases: Vec<bool>,
    notes: Option<Vec<Note>>,
    noted_facts: usize,
}

impl Solver {
    pub fn new(arcs: &std::sync::Arc<Arcs>, steps: Lists, control: &Control) -> Result<Self, Stopped> {
        Self::noting(arcs, steps, None, control)
    }

    pub(crate) fn noting(
        arcs: &std::sync::Arc<Arcs>,
        steps: Lists,
        mut notes: Option<Vec<Note>>,
        control: &Control,
    ) -> Result<Self, Stopped> {
        let code = Encoding::new(arcs, steps);
        let (mut core, mut count) = (Cdcl::new(code.variable_count()), 0);
        core.trail.assign(!truly(NEVER), Because::Chosen);
        code.clauses(arcs, |axiom, clause| {
            if let Some(notes) = &mut notes {
                notes.push(Note::Axiom(axiom, clause.clone()));
            }
            core.require(clause);
            count += 1;
            control.check_at(count)
        })?;
        // The moves settle the steps, which need deciding only once they have been in a conflict.
        for step in code.first_move..code.variable_count() as u32 {
            core.activity.bump(step);
        }
        let phases = (0..code.variable_count() as u32).map(|variable| variable >= code.first_move).collect();
        let (rules, arcs) = (Rules::new(arcs), arcs.clone());
        Ok(Self { arcs, code, core, rules, phases, notes, noted_facts: 1 })
    }

    pub(crate) fn encoding(&self) -> &Encoding {
        &self.code
    }

    pub(crate) fn take_notes(&mut self) -> Vec<Note> {
        self.notes.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// The work done so far.
    pub fn work(&self) -> u64 {
        self.core.trail.steps
    }

    /// Makes the search set out from a tour, given as the square of each step.
    pub fn prefer(&mut self, order: &[u32]) {
        self.phases.fill(false);
        for (step, &square) in (0..).zip(order) {
            self.phases[self.code.at(square, step) as usize] = true;
            let next = order[(step as usize + 1) % order.len()];
            self.phases[self.code.move_between(&self.arcs, square, next) as usize] = true;
        }
    }

    /// From now on, only tours count that lack at least one of these pairs of a square and a step.
    pub fn exclude(&mut self, pairs: impl Iterator<Item = (u32, u32)>) {
        self.backtrack(0);
        self.core.require(&mut pairs.map(|(square, step)| !truly(self.code.at(square, step))).collect());
    }

    /// A tour, as the square of each step, unless it takes more than so much work to tell.
    pub fn solve(&mut self, work: u64, control: &Control) -> Result<Satisfiability<Vec<u32>>, Stopped> {
        let last_step = self.work().saturating_add(work);
        loop {
            let found = self.search(last_step, control)?.map(|()| self.order());
            let Satisfiability::Possible(order) = &found else { return Ok(found) };
            let Some(mut clause) = self.code.against_disorder(&self.arcs, order) else { return Ok(found) };
            if let Some(notes) = &mut self.notes {
                notes.push(Note::Axiom(Axiom::Waypoints, clause.clone()));
            }
            self.backtrack(0);
            self.core.require(&mut clause);
        }
    }

    fn order(&self) -> Vec<u32> {
        let mut order = vec![0; self.arcs.squares.len()];
        for literal in self.core.trail.literals.iter().filter(|literal| literal.is_positive()) {
            if let Some(Meaning::At { square, step }) = self.code.meaning(literal.variable()) {
                order[step as usize] = square;
            }
        }
        order
    }
}

impl Learner for Solver {
    type Rule = Rule;

    #[inline]
    fn core(&mut self) -> &mut Cdcl<Rule> {
        &mut self.core
    }

    fn propagate(&mut self) -> Result<(), ()> {
        self.core.clause.clear();
        loop {
            while self.rules.head < self.core.trail.literals.len() {
                self.rules
                    .propagate_one(&self.arcs, &self.code, &mut self.core.trail)
                    .map_err(|conflict| self.fail(conflict))?;
            }
            self.core.propagate()?;
            if self.rules.head == self.core.trail.literals.len() {
                self.note_facts();
                return Ok(());
            }
        }
    }

    fn decide(&mut self) -> bool {
        self.core.decide_by_phase(&self.phases)
    }

    fn note_facts(&mut self) {
        if self.notes.is_some() {
            self.noted_facts = self.note_facts_from(self.noted_facts);
        }
    }

    #[inline]
    fn explain_rule(&mut self, literal: Literal, rule: Rule) {
        self.rules.explain(&self.code, literal, rule, &mut self.core.clause);
        if let Some(notes) = &mut self.notes
            && !matches!(rule, Rule::OnlyOne(_))
        {
            let axiom = if rule == Rule::Loop { Axiom::NoLoop } else { Axiom::Joins };
            notes.push(Note::Axiom(axiom, [&self.core.clause[..], &[literal]].concat()));
        }
    }

    fn lone_cause(rule: Rule) -> Option<Literal> {
        if let Rule::OnlyOne(cause) = rule { Some(cause) } else { None }
    }

    fn retreat(&mut self, kept: usize) {
        self.rules.retreat(kept);
        self.core.trail.save_phases(kept, &mut self.phases);
    }

    fn note_learnt(&mut self, clause: &[Literal], conflict: u32) {
        if let Some(notes) = &mut self.notes {
            notes.push(Note::Clause(clause.into(), conflict));
        }
    }

    fn note_forgotten(&mut self, conflict: u32) {
        if let Some(notes) = &mut self.notes {
            notes.push(Note::Forgotten(conflict));
        }
    }
}
