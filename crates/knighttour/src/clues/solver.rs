//! The complete search for a tour that extends a partial numbering, by CDCL over its steps and moves.

use super::arcs::Arcs;
use super::encoding::{Axiom, Encoding, Meaning, NEVER, truly};
use super::rules::{Rule, Rules};
use crate::algorithms::adjacency::Lists;
use crate::algorithms::cdcl::{Because, Cdcl, Learner, Literal, Satisfiability};
use crate::options::{Control, Stopped};

/// What the search writes down when a proof is wanted.
pub(crate) enum Note {
    Axiom(Axiom, Vec<Literal>),
    /// It follows by propagation. One that was learnt has the number of its conflict, and the others 0.
    Clause(Vec<Literal>, u32),
    Forgotten(u32),
}

pub(crate) struct Solver {
    arcs: std::sync::Arc<Arcs>,
    code: Encoding,
    core: Cdcl<Rule>,
    rules: Rules,
    /// The value that each variable had last, and gets when it is decided.
    phases: Vec<bool>,
    /// The decisions that bound the part of the search in hand, each with whether its other value is done.
    branch: Vec<(Literal, bool)>,
    /// The levels at which the first of those were found to hold.
    levels: Vec<u32>,
    found: u64,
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
        Ok(Self {
            arcs,
            code,
            core,
            rules,
            phases,
            branch: Vec::new(),
            levels: Vec::new(),
            found: 0,
            notes,
            noted_facts: 1,
        })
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
        Ok(self.search(self.work().saturating_add(work), control)?.map(|()| self.order()))
    }

    /// Leaves the tour that was just found behind. Only the first is shut out by a clause, which leaves the search
    /// free to prove that it is alone. From then on the decisions are turned one by one, which takes no memory.
    pub fn pass_on(&mut self) {
        self.found += 1;
        let decided = self.core.trail.decisions().skip(self.levels.last().map_or(0, |&level| level as usize));
        let decided: Vec<Literal> = decided.collect();
        if self.found == 1 {
            self.backtrack(0);
            return self.core.require(&mut decided.into_iter().map(|literal| !literal).collect());
        }
        for literal in decided {
            self.branch.push((literal, false));
            self.levels.push(self.core.trail.assignment(literal).level);
        }
        self.turn_branch();
    }

    fn follow_branch(&mut self, literal: Literal) {
        match self.core.trail.value(literal) {
            Some(false) => {
                self.branch.truncate(self.levels.len() + 1);
                return self.turn_branch();
            }
            Some(true) => {}
            None => self.core.trail.decide(literal),
        }
        self.levels.push(self.core.trail.level());
    }

    /// All that the branch allows has been seen.
    fn turn_branch(&mut self) {
        let Some(place) = self.branch.iter().rposition(|decision| !decision.1) else {
            self.core.refuted = true;
            return;
        };
        self.branch.truncate(place + 1);
        self.branch[place] = (!self.branch[place].0, true);
        self.levels.truncate(place);
        self.backtrack(self.levels.last().copied().unwrap_or(0));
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
                if let Err((literal, rule)) = self.rules.propagate_one(&self.arcs, &self.code, &mut self.core.trail) {
                    self.explain_rule(literal, rule);
                    self.core.clause.push(literal);
                    return Err(());
                }
            }
            self.core.propagate()?;
            if self.rules.head == self.core.trail.literals.len() {
                self.note_facts();
                return Ok(());
            }
        }
    }

    fn decide(&mut self) -> bool {
        if let Some(&(literal, _)) = self.branch.get(self.levels.len()) {
            self.follow_branch(literal);
            return true;
        }
        let variable = self.core.activity.next(&mut self.core.trail);
        variable
            .inspect(|&variable| self.core.trail.decide(Literal::new(variable, self.phases[variable as usize])))
            .is_some()
    }

    fn note_facts(&mut self) {
        while self.notes.is_some()
            && self.noted_facts < self.core.trail.length_at(0)
            && let fact = self.core.trail.literals[self.noted_facts]
        {
            self.noted_facts += 1;
            if let Because::Rule(rule) = self.core.trail.assignment(fact).because {
                self.core.clause.clear();
                self.explain_rule(fact, rule);
            }
            self.note_learnt(&[fact], 0);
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
        self.rules.retreat(&self.code, kept);
        let trail = &self.core.trail;
        for each in &trail.literals[kept..] {
            self.phases[each.variable() as usize] = each.is_positive();
        }
        while self.levels.pop_if(|level| trail.length_at(*level) > kept).is_some() {}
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
