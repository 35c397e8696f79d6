//! Conflict-driven clause learning (Marques-Silva and Sakallah, 1996) over the edges of a network.
//!
//! It differs from a general SAT solver in three ways. The rules of paths are built in. A cover that
//! agrees with the trail is always at hand, and finds the conflicts that need counting. And each
//! decision follows that cover, so that only the variables of cuts and conflicts need deciding at all.

use super::Satisfiability;
use super::activity::Activity;
use super::clauses::Clauses;
use super::ends::Ends;
use super::flow::Flow;
use super::notes::{Note, Notes};
use super::paths::{Paths, count_edges, explain_count};
use super::trail::{Because, Literal, Trail};
use crate::options::{Control, Stopped};
use crate::solve::network::Network;
use crate::tuning::sat::{FIRST_THINNING, RESTART_UNIT, STEPS_BETWEEN_CHECKS, THINNING_GROWTH};

pub(super) struct Solver {
    pub network: Network,
    pub trail: Trail,
    pub flow: Flow,
    pub ends: Ends,
    pub notes: Notes,
    clauses: Clauses,
    paths: Paths,
    activity: Activity,
    refuted: bool,
    conflicts: u64,
    /// Knuth's pair that generates Luby's sequence, and the conflict at which to restart.
    restart: (u64, u64, u64),
    /// The conflict at which to thin the clauses, and the wait after that.
    thinning: (u64, u64),
    /// A false clause that is being resolved away, or the cause of one literal.
    clause: Vec<Literal>,
    seen: Vec<bool>,
}

impl Solver {
    /// `path_count` is that of the whole graph.
    pub fn new(network: Network, path_count: usize, control: &Control) -> Result<Self, Stopped> {
        let ends = Ends::new(&network, control)?;
        let (variables, meanings) = (ends.variable_count(), ends.clauses().collect::<Vec<_>>());
        let mut solver = Self {
            trail: Trail::new(variables),
            flow: Flow::new(&network),
            clauses: Clauses::new(variables),
            paths: Paths::new(&network, path_count),
            activity: Activity::new(variables),
            notes: Notes::default(),
            refuted: false,
            conflicts: 0,
            restart: (1, 1, RESTART_UNIT),
            thinning: (FIRST_THINNING, FIRST_THINNING),
            clause: Vec::new(),
            seen: vec![false; variables],
            network,
            ends,
        };
        meanings.into_iter().for_each(|mut clause| solver.require(&mut clause));
        for vertex in 0..solver.network.inside {
            solver.refuted |= count_edges(&solver.network, vertex, false, &mut solver.trail, &mut Vec::new()).is_err();
        }
        Ok(solver)
    }

    /// Adds a clause that every tour meets, and draws the search's attention to it.
    pub fn cut(&mut self, clause: &mut Vec<Literal>) {
        self.backtrack(0);
        self.ends.shorten(clause);
        self.notes.add(|| Note::Clause { literals: clause.clone(), conflict: 0 });
        self.require(clause);
        clause.iter().for_each(|literal| self.activity.bump(literal.variable()));
    }

    fn require(&mut self, clause: &mut Vec<Literal>) {
        clause.retain(|&literal| self.trail.value(literal) != Some(false));
        match clause[..] {
            _ if clause.iter().any(|&literal| self.trail.value(literal) == Some(true)) => {}
            [] => self.refuted = true,
            [fact] => self.trail.assign(fact, Because::Chosen),
            _ => _ = self.clauses.add(clause, 0, 0),
        }
    }

    /// Searches until the flow is a cover that meets all clauses, or the trail has counted `last_step` steps.
    pub fn solve(&mut self, last_step: u64, control: &Control) -> Result<Satisfiability<()>, Stopped> {
        let mut next_check = self.trail.steps;
        while !self.refuted {
            if self.trail.steps >= last_step {
                return Ok(Satisfiability::Undecided);
            } else if self.trail.steps >= next_check {
                control.check()?;
                next_check = self.trail.steps + STEPS_BETWEEN_CHECKS;
            }
            if self.propagate().is_err() {
                self.learn();
            } else if self.conflicts >= self.restart.2 {
                self.restart();
            } else if let Some(variable) = self.activity.next(&mut self.trail) {
                let value = if (variable as usize) < self.network.edges.len() {
                    self.flow.is_chosen(&self.network, variable)
                } else {
                    self.ends.value(variable, |hub| self.flow.chosen(hub)[0])
                };
                self.trail.decide(Literal::new(variable, value));
            } else {
                return Ok(Satisfiability::Possible(()));
            }
        }
        self.note_facts();
        Ok(Satisfiability::Impossible)
    }

    /// The cheap rules go first. Fails with a false `self.clause`.
    fn propagate(&mut self) -> Result<(), ()> {
        self.clause.clear();
        loop {
            if let Err(clause) = self.clauses.propagate(&mut self.trail) {
                self.clause.extend(self.clauses.consult(clause));
                return Err(());
            } else if self.paths.head == self.trail.literals.len() {
                break;
            }
            if let Err(rule) = self.paths.propagate_one(&self.network, &mut self.trail, &mut self.clause) {
                if rule == Because::Loop {
                    self.notes.add(|| Note::Loop(self.clause.clone()));
                }
                return Err(());
            }
        }
        self.note_facts();
        self.flow.repair(&self.network, &mut self.trail, &mut self.clause).inspect_err(|()| {
            self.ends.shorten(&mut self.clause);
            self.notes.add(|| {
                let vertices: Vec<_> = self.flow.reached().collect();
                Note::Shortage { side: self.network.side[vertices[0] as usize], vertices }
            });
        })
    }

    /// Notes what holds before any decision. Conflicts never ask for its causes, and its clauses may be forgotten.
    #[inline]
    fn note_facts(&mut self) {
        while self.notes.are_kept()
            && self.trail.level() == 0
            && let Some(&fact) = self.trail.literals.get(self.notes.facts)
        {
            self.notes.facts += 1;
            if self.trail.assignment(fact).because == Because::Loop {
                let mut clause = vec![fact];
                self.paths.explain_loop(&self.network, fact.variable(), &mut clause);
                self.notes.add(|| Note::Loop(clause));
            }
            self.notes.add(|| Note::Clause { literals: vec![fact], conflict: 0 });
        }
    }

    fn backtrack(&mut self, level: u32) {
        self.trail.backtrack(level, |literal| self.activity.restore(literal.variable()));
        let kept = self.trail.literals.len();
        (self.clauses.head, self.flow.head) = (self.clauses.head.min(kept), self.flow.head.min(kept));
        self.paths.backtrack(&self.network, kept);
    }

    fn restart(&mut self) {
        self.backtrack(0);
        let (count, length, _) = self.restart;
        let (count, length) = if count & count.wrapping_neg() == length { (count + 1, 1) } else { (count, 2 * length) };
        self.restart = (count, length, self.conflicts + RESTART_UNIT * length);
        if self.conflicts >= self.thinning.0 {
            self.clauses.thin(&mut self.trail, |conflict| self.notes.add(|| Note::Forgotten(conflict)));
            self.thinning = (self.conflicts + self.thinning.1, self.thinning.1 + THINNING_GROWTH);
        }
    }

    /// Puts in `self.clause` the false literals that made `literal` true.
    fn explain(&mut self, literal: Literal) {
        let assignment = self.trail.assignment(literal);
        self.clause.clear();
        match assignment.because {
            Because::Chosen => {}
            Because::Clause(clause) => {
                self.clause.extend(self.clauses.consult(clause).iter().filter(|&&each| each != literal))
            }
            Because::Degree(vertex) => {
                explain_count(
                    &self.network,
                    vertex,
                    !literal.is_positive(),
                    assignment.position,
                    &self.trail,
                    &mut self.clause,
                );
            }
            Because::Loop => {
                self.paths.explain_loop(&self.network, literal.variable(), &mut self.clause);
                self.notes.add(|| Note::Loop([&self.clause[..], &[literal]].concat()));
            }
        }
        self.trail.steps += 4 + 2 * self.clause.len() as u64;
    }

    /// Resolves the conflict down to one literal of its last decision, and goes back to where that is forced.
    fn learn(&mut self) {
        self.conflicts += 1;
        let level = self.clause.iter().map(|&literal| self.trail.assignment(literal).level).max().unwrap_or(0);
        if level == 0 {
            self.refuted = true;
            return;
        }
        self.backtrack(level);
        let mut learnt = self.resolve(level);
        learnt[1..].sort_by_key(|&literal| std::cmp::Reverse(self.trail.assignment(literal).level));
        let conflict = self.conflicts as u32;
        self.notes.add(|| Note::Clause { literals: learnt.clone(), conflict });
        let level_of = |literal: &Literal| self.trail.assignment(*literal).level;
        let glue = learnt.chunk_by(|one, other| level_of(one) == level_of(other)).count() as u32;
        self.backtrack(learnt.get(1).map_or(0, level_of));
        let because =
            if learnt.len() > 1 { Because::Clause(self.clauses.add(&learnt, glue, conflict)) } else { Because::Chosen };
        self.trail.assign(learnt[0], because);
        self.activity.decay();
    }

    /// The clause at the first unique implication point, which is its first literal.
    fn resolve(&mut self, level: u32) -> Vec<Literal> {
        let (mut earlier, mut unresolved, mut position) = (Vec::new(), 0, self.trail.literals.len());
        let point = loop {
            for &literal in &self.clause {
                let own_level = self.trail.assignment(literal).level;
                if own_level > 0 && !std::mem::replace(&mut self.seen[literal.variable() as usize], true) {
                    self.activity.bump(literal.variable());
                    if own_level == level { unresolved += 1 } else { earlier.push(literal) }
                }
            }
            let mut later_first = self.trail.literals[..position].iter().rev();
            position -= 1 + later_first.position(|literal| self.seen[literal.variable() as usize]).unwrap_or(0);
            let literal = self.trail.literals[position];
            self.seen[literal.variable() as usize] = false;
            unresolved -= 1;
            if unresolved == 0 {
                break !literal;
            }
            self.explain(literal);
        };
        let mut learnt = vec![point];
        learnt.extend(earlier.iter().filter(|&&literal| !self.is_redundant(literal)));
        earlier.into_iter().for_each(|literal| self.seen[literal.variable() as usize] = false);
        learnt
    }

    /// Whether a literal of the learnt clause is false only because others of it are.
    fn is_redundant(&mut self, literal: Literal) -> bool {
        self.trail.assignment(literal).because != Because::Chosen && {
            self.explain(!literal);
            self.clause
                .iter()
                .all(|&each| self.seen[each.variable() as usize] || self.trail.assignment(each).level == 0)
        }
    }
}
