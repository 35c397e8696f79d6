//! Conflict-driven clause learning, or CDCL (Marques-Silva and Sakallah, 1996), for a search that brings its own
//! propagators and makes its own decisions.

mod all_models;
mod clauses;
mod trail;
mod vsids;

pub(crate) use trail::{Because, Literal, Trail, Variable};

use all_models::Branch;
use clauses::Clauses;
use vsids::Vsids;

use crate::options::{Control, Stopped};

/// Restarts come after this many conflicts, times Luby's sequence 1, 1, 2, 1, 1, 2, 4, …
const RESTART_UNIT: u64 = 64;
/// So many conflicts come before learnt clauses are first thinned, so small searches keep all.
const FIRST_THINNING: u64 = 2000;
/// Each wait is longer by this, so the clauses that are kept grow as the root of the conflicts.
const THINNING_GROWTH: u64 = 300;
/// About a millisecond between two questions to the caller.
const STEPS_BETWEEN_CHECKS: u64 = 1 << 17;

pub(crate) enum Satisfiability<T> {
    Possible(T),
    Impossible,
    Undecided,
}

impl<T> Satisfiability<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Satisfiability<U> {
        match self {
            Self::Possible(model) => Satisfiability::Possible(change(model)),
            Self::Impossible => Satisfiability::Impossible,
            Self::Undecided => Satisfiability::Undecided,
        }
    }
}

/// What a search writes down when a proof is wanted. `A` says why every model meets an axiom.
pub(crate) enum Note<A> {
    Axiom(A, Vec<Literal>),
    /// It follows by propagation. One that was learnt has the number of its conflict, and the others 0.
    Clause(Vec<Literal>, u32),
    Forgotten(u32),
}

pub(crate) struct Cdcl<R> {
    pub trail: Trail<R>,
    pub clauses: Clauses,
    pub activity: Vsids,
    pub refuted: bool,
    /// A false clause that is being resolved away, or the cause of one literal.
    pub clause: Vec<Literal>,
    conflicts: u64,
    /// Knuth's pair that generates Luby's sequence, and the conflict at which to restart.
    restart: (u64, u64, u64),
    /// The conflict at which to thin the clauses, and the wait after that.
    thinning: (u64, u64),
    seen: Vec<bool>,
    branch: Branch,
}

impl<R: Copy> Cdcl<R> {
    pub fn new(variables: usize) -> Self {
        Self {
            trail: Trail::new(variables),
            clauses: Clauses::new(variables),
            activity: Vsids::new(variables),
            refuted: false,
            clause: Vec::new(),
            conflicts: 0,
            restart: (1, 1, RESTART_UNIT),
            thinning: (FIRST_THINNING, FIRST_THINNING),
            seen: vec![false; variables],
            branch: Branch::default(),
        }
    }

    /// Adds a clause for good. Nothing may be decided.
    pub fn require(&mut self, clause: &mut Vec<Literal>) {
        clause.retain(|&literal| self.trail.value(literal) != Some(false));
        match clause[..] {
            _ if clause.iter().any(|&literal| self.trail.value(literal) == Some(true)) => {}
            [] => self.refuted = true,
            [fact] => self.trail.assign(fact, Because::Chosen),
            _ => _ = self.clauses.add(clause, 0, 0),
        }
    }

    /// Draws all that follows from the clauses. Fails with a false `self.clause`.
    #[inline]
    pub fn propagate(&mut self) -> Result<(), ()> {
        self.clauses.propagate(&mut self.trail).map_err(|clause| self.clause.extend(self.clauses.consult(clause)))
    }

    /// Gives the most active variable its phase, unless all have values.
    pub fn decide_by_phase(&mut self, phases: &[bool]) -> bool {
        let variable = self.activity.next(&mut self.trail);
        variable.inspect(|&variable| self.trail.decide(Literal::new(variable, phases[variable as usize]))).is_some()
    }

    fn is_due_to_restart(&self) -> bool {
        self.conflicts >= self.restart.2
    }

    fn level_of(&self, literal: Literal) -> u32 {
        self.trail.assignment(literal).level
    }
}

/// A search by CDCL. It brings the rules and the decisions, and gets the loop, the learning and the restarts.
pub(crate) trait Learner {
    type Rule: Copy + PartialEq;

    fn core(&mut self) -> &mut Cdcl<Self::Rule>;

    /// Draws all that follows from the clauses and the rules. Fails with a false clause in the core.
    fn propagate(&mut self) -> Result<(), ()>;
    /// Makes one more decision, unless the trail is a model already.
    fn decide(&mut self) -> bool;
    /// Notes what holds before any decision. Conflicts never ask for its causes, and its clauses may be forgotten.
    fn note_facts(&mut self) {}

    /// Adds to the core's clause the false literals that made `literal` true.
    fn explain_rule(&mut self, literal: Literal, rule: Self::Rule);

    /// All but the first `kept` literals of the trail are about to be taken back.
    fn retreat(&mut self, kept: usize);

    fn note_learnt(&mut self, _clause: &[Literal], _conflict: u32) {}

    fn note_forgotten(&mut self, _conflict: u32) {}

    /// The false literal of a rule that has just one other.
    fn lone_cause(_rule: Self::Rule) -> Option<Literal> {
        None
    }

    /// Puts in the core the false clause of a rule that implies a false literal.
    fn fail(&mut self, (literal, rule): (Literal, Self::Rule)) {
        self.explain_rule(literal, rule);
        self.core().clause.push(literal);
    }

    /// Notes each fact from a position of the trail on, after its rule. Gives the position after the last.
    fn note_facts_from(&mut self, first: usize) -> usize {
        let end = self.core().trail.length_at(0);
        for position in first..end {
            let core = self.core();
            let fact = core.trail.literals[position];
            if let Because::Rule(rule) = core.trail.assignment(fact).because {
                core.clause.clear();
                self.explain_rule(fact, rule);
            }
            self.note_learnt(&[fact], 0);
        }
        end
    }

    /// Searches until it has a model, or the trail has counted `last_step` steps.
    fn search(&mut self, last_step: u64, control: &Control) -> Result<Satisfiability<()>, Stopped> {
        let mut next_check = self.core().trail.steps;
        while !self.core().refuted && !self.core().branch.is_exhausted {
            let steps = self.core().trail.steps;
            if steps >= last_step {
                return Ok(Satisfiability::Undecided);
            } else if steps >= next_check {
                control.check()?;
                next_check = steps + STEPS_BETWEEN_CHECKS;
            }
            if self.propagate().is_err() {
                self.learn();
            } else if self.core().is_due_to_restart() {
                self.restart();
            } else if let Cdcl { branch, trail, .. } = self.core()
                && let Some(level) = branch.follow(trail)
            {
                self.backtrack(level);
            } else if !self.decide() {
                return Ok(Satisfiability::Possible(()));
            }
        }
        self.note_facts();
        Ok(Satisfiability::Impossible)
    }

    /// Leaves the model that was just found behind, so that the next search finds another.
    fn pass_on(&mut self) {
        let Cdcl { branch, trail, .. } = self.core();
        match branch.leave_model(trail) {
            Ok(level) => self.backtrack(level),
            Err(mut blocking) => {
                self.backtrack(0);
                self.core().require(&mut blocking);
            }
        }
    }

    fn backtrack(&mut self, level: u32) {
        let kept = self.core().trail.length_at(level);
        self.retreat(kept);
        let Cdcl { trail, activity, clauses, branch, .. } = self.core();
        branch.retreat(level);
        trail.backtrack(level, |literal| activity.restore(literal.variable()));
        clauses.head = clauses.head.min(kept);
    }

    fn restart(&mut self) {
        self.backtrack(0);
        let (core, mut forgotten) = (self.core(), Vec::new());
        let (count, length, _) = core.restart;
        let (count, length) = if count & count.wrapping_neg() == length { (count + 1, 1) } else { (count, 2 * length) };
        core.restart = (count, length, core.conflicts + RESTART_UNIT * length);
        if core.conflicts >= core.thinning.0 {
            core.clauses.thin(&mut core.trail, |conflict| forgotten.push(conflict));
            core.thinning = (core.conflicts + core.thinning.1, core.thinning.1 + THINNING_GROWTH);
        }
        for conflict in forgotten {
            self.note_forgotten(conflict);
        }
    }

    /// Resolves the conflict down to one literal of its last decision, and goes back to where that is forced.
    fn learn(&mut self) {
        let core = self.core();
        core.conflicts += 1;
        let level = core.clause.iter().map(|&literal| core.level_of(literal)).max().unwrap_or(0);
        if level == 0 {
            core.refuted = true;
            return;
        }
        self.backtrack(level);
        let mut learnt = resolve(self, level);
        let core = self.core();
        learnt[1..].sort_by_key(|&literal| std::cmp::Reverse(core.level_of(literal)));
        let glue = learnt.chunk_by(|&one, &other| core.level_of(one) == core.level_of(other)).count() as u32;
        let (conflict, level) = (core.conflicts as u32, learnt.get(1).map_or(0, |&literal| core.level_of(literal)));
        self.note_learnt(&learnt, conflict);
        self.backtrack(level);
        let core = self.core();
        let because =
            if learnt.len() > 1 { Because::Clause(core.clauses.add(&learnt, glue, conflict)) } else { Because::Chosen };
        core.trail.assign(learnt[0], because);
        core.activity.decay();
    }
}

/// Puts in the core's clause the false literals that made `literal` true.
fn explain(learner: &mut (impl Learner + ?Sized), literal: Literal) {
    let core = learner.core();
    core.clause.clear();
    match core.trail.assignment(literal).because {
        Because::Chosen => {}
        Because::Clause(clause) => {
            core.clause.extend(core.clauses.consult(clause).iter().filter(|&&each| each != literal))
        }
        Because::Rule(rule) => learner.explain_rule(literal, rule),
    }
    let core = learner.core();
    core.trail.steps += 4 + 2 * core.clause.len() as u64;
}

/// The clause at the first unique implication point, which is its first literal.
fn resolve(learner: &mut (impl Learner + ?Sized), level: u32) -> Vec<Literal> {
    let (mut earlier, mut unresolved, mut position) = (Vec::new(), 0, learner.core().trail.literals.len());
    let point = loop {
        let Cdcl { trail, activity, clause, seen, .. } = learner.core();
        for &literal in &*clause {
            let own_level = trail.assignment(literal).level;
            if own_level > 0 && !std::mem::replace(&mut seen[literal.variable() as usize], true) {
                activity.bump(literal.variable());
                if own_level == level { unresolved += 1 } else { earlier.push(literal) }
            }
        }
        let mut later_first = trail.literals[..position].iter().rev();
        position -= 1 + later_first.position(|literal| seen[literal.variable() as usize]).unwrap_or(0);
        let literal = trail.literals[position];
        seen[literal.variable() as usize] = false;
        unresolved -= 1;
        if unresolved == 0 {
            break !literal;
        }
        explain(learner, literal);
    };
    add_lone_causes(learner, &mut earlier);
    let mut learnt = vec![point];
    learnt.extend(earlier.iter().filter(|&&literal| !is_redundant(learner, literal)));
    for literal in earlier {
        learner.core().seen[literal.variable() as usize] = false;
    }
    learnt
}

/// Adds each literal that alone has made one of the learnt clause false. It often makes many of them redundant.
fn add_lone_causes<L: Learner + ?Sized>(learner: &mut L, earlier: &mut Vec<Literal>) {
    let Cdcl { trail, activity, seen, .. } = learner.core();
    for place in 0..earlier.len() {
        if let Because::Rule(rule) = trail.assignment(earlier[place]).because
            && let Some(cause) = L::lone_cause(rule)
            && !std::mem::replace(&mut seen[cause.variable() as usize], true)
        {
            activity.bump(cause.variable());
            earlier.push(cause);
        }
    }
}

/// Whether a literal of the learnt clause is false only because others of it are.
fn is_redundant(learner: &mut (impl Learner + ?Sized), literal: Literal) -> bool {
    learner.core().trail.assignment(literal).because != Because::Chosen && {
        explain(learner, !literal);
        let core = learner.core();
        core.clause.iter().all(|&each| core.seen[each.variable() as usize] || core.level_of(each) == 0)
    }
}
