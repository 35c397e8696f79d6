//! CDCL over the edges of a network.
//!
//! It differs from a general SAT solver in three ways. The rules of paths are built in. A cover that
//! agrees with the trail is always at hand, and finds the conflicts that need counting. And each
//! decision follows that cover, so that only the variables of cuts and conflicts need deciding at all.

use super::ends::Ends;
use super::flow::Flow;
use super::notes::{Note, Notes};
use super::paths::{Paths, Rule, count_edges, explain_count};
use crate::algorithms::cdcl::{Because, Cdcl, Learner, Literal};
use crate::options::{Control, Stopped};
use crate::solve::network::Network;

pub(super) struct Solver {
    pub network: Network,
    pub core: Cdcl<Rule>,
    pub flow: Flow,
    pub ends: Ends,
    pub notes: Notes,
    paths: Paths,
}

impl Solver {
    /// `path_count` is that of the whole graph.
    pub fn new(network: Network, path_count: usize, control: &Control) -> Result<Self, Stopped> {
        let ends = Ends::new(&network, control)?;
        let (variables, meanings) = (ends.variable_count(), ends.clauses().collect::<Vec<_>>());
        let mut solver = Self {
            core: Cdcl::new(variables),
            flow: Flow::new(&network),
            paths: Paths::new(&network, path_count),
            notes: Notes::default(),
            network,
            ends,
        };
        for mut clause in meanings {
            solver.core.require(&mut clause);
        }
        for vertex in 0..solver.network.inside {
            solver.core.refuted |=
                count_edges(&solver.network, vertex, false, &mut solver.core.trail, &mut Vec::new()).is_err();
        }
        Ok(solver)
    }

    /// Adds a clause that every tour meets, and draws the search's attention to it.
    pub fn cut(&mut self, clause: &mut Vec<Literal>) {
        self.backtrack(0);
        self.ends.shorten(clause);
        self.notes.add(|| Note::Clause { literals: clause.clone(), conflict: 0 });
        self.core.require(clause);
        for literal in clause.iter() {
            self.core.activity.bump(literal.variable());
        }
    }
}

impl Learner for Solver {
    type Rule = Rule;

    #[inline]
    fn core(&mut self) -> &mut Cdcl<Rule> {
        &mut self.core
    }

    /// The cheap rules go first.
    fn propagate(&mut self) -> Result<(), ()> {
        self.core.clause.clear();
        loop {
            self.core.propagate()?;
            if self.paths.head == self.core.trail.literals.len() {
                break;
            }
            if let Err(rule) = self.paths.propagate_one(&self.network, &mut self.core.trail, &mut self.core.clause) {
                if rule == Rule::Loop {
                    self.notes.add(|| Note::Loop(self.core.clause.clone()));
                }
                return Err(());
            }
        }
        self.note_facts();
        self.flow.repair(&self.network, &mut self.core.trail, &mut self.core.clause).inspect_err(|()| {
            self.ends.shorten(&mut self.core.clause);
            self.notes.add(|| {
                let vertices: Vec<_> = self.flow.reached().collect();
                Note::Shortage { side: self.network.side[vertices[0] as usize], vertices }
            });
        })
    }

    /// It follows the cover, which is a model once no variable of a cut or a conflict is left.
    fn decide(&mut self) -> bool {
        let Some(variable) = self.core.activity.next(&mut self.core.trail) else { return false };
        let value = if (variable as usize) < self.network.edges.len() {
            self.flow.is_chosen(&self.network, variable)
        } else {
            self.ends.value(variable, |hub| self.flow.chosen(hub)[0])
        };
        self.core.trail.decide(Literal::new(variable, value));
        true
    }

    #[inline]
    fn note_facts(&mut self) {
        while self.notes.are_kept()
            && self.core.trail.level() == 0
            && let Some(&fact) = self.core.trail.literals.get(self.notes.facts)
        {
            self.notes.facts += 1;
            if self.core.trail.assignment(fact).because == Because::Rule(Rule::Loop) {
                let mut clause = vec![fact];
                self.paths.explain_loop(&self.network, fact.variable(), &mut clause);
                self.notes.add(|| Note::Loop(clause));
            }
            self.notes.add(|| Note::Clause { literals: vec![fact], conflict: 0 });
        }
    }

    fn explain_rule(&mut self, literal: Literal, rule: Rule) {
        let Cdcl { trail, clause, .. } = &mut self.core;
        match rule {
            Rule::Degree(vertex) => {
                let position = trail.assignment(literal).position;
                explain_count(&self.network, vertex, !literal.is_positive(), position, trail, clause);
            }
            Rule::Loop => {
                self.paths.explain_loop(&self.network, literal.variable(), clause);
                self.notes.add(|| Note::Loop([&clause[..], &[literal]].concat()));
            }
        }
    }

    fn retreat(&mut self, kept: usize) {
        self.flow.head = self.flow.head.min(kept);
        self.paths.backtrack(&self.network, kept);
    }

    fn note_learnt(&mut self, clause: &[Literal], conflict: u32) {
        self.notes.add(|| Note::Clause { literals: clause.into(), conflict });
    }

    fn note_forgotten(&mut self, conflict: u32) {
        self.notes.add(|| Note::Forgotten(conflict));
    }
}
