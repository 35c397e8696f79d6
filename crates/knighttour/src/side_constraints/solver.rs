//! The complete search, by CDCL over moves and legs.
//!
//! These rules are built in, as they would be too many clauses: a node has one move out, one move in and one leg; a move
//! carries a leg from one end to the other; moves close no loop; and none crosses another.

use super::encoding::{Axiom, Encoding, truly};
use crate::algorithms::cdcl::{self, Cdcl, Learner, Literal, Satisfiability, Trail, Variable};
use crate::algorithms::path_ends::PathEnds;
use crate::error::Error;
use crate::graph::Instance;
use crate::graph::arcs::{Arcs, BACK, FORWARD};
use crate::model::{Problem, Tour};
use crate::options::{Control, Stopped};

type Note = cdcl::Note<Axiom>;

/// Each holds the other literals of its clause, which are false.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Rule {
    /// A proof has it by propagation, unless it names an axiom.
    Excludes(Literal, Option<Axiom>),
    Carries([Literal; 2]),
    /// The move would lead from the end of a path of moves back to its beginning.
    Loop,
}

/// A literal that is false, although a rule implies it.
type Conflict = (Literal, Rule);

pub(crate) struct Solver {
    code: Encoding,
    core: Cdcl<Rule>,
    /// How much of the trail the rules have seen.
    head: usize,
    paths: PathEnds,
    /// The value that each variable had last, and gets when it is decided.
    phases: Vec<bool>,
    notes: Option<Vec<Note>>,
    noted_facts: usize,
}

impl Solver {
    /// The problem must have a tour without its side constraints.
    pub fn new(problem: &Problem, mut notes: Option<Vec<Note>>, control: &Control) -> Result<Self, Error> {
        let instance = Instance::compile(problem, control)?.map_err(Error::internal)?;
        let code = Encoding::new(&instance, Arcs::new(problem, control)?);
        let (mut core, mut count) = (Cdcl::new(code.variable_count()), 0);
        code.clauses(|axiom, mut clause| {
            if let Some(notes) = &mut notes {
                notes.push(Note::Axiom(axiom, clause.clone()));
            }
            core.require(&mut clause);
            count += 1;
            control.check_at(count)
        })?;
        // The moves settle the legs, which need deciding only once they have been in a conflict.
        (0..code.moves.len() as Variable).for_each(|step| core.activity.bump(step));
        let phases = (0..code.variable_count()).map(|variable| variable < code.moves.len()).collect();
        Ok(Self { paths: PathEnds::new(code.arcs.area + 1), code, core, head: 0, phases, notes, noted_facts: 0 })
    }

    pub fn encoding(&self) -> &Encoding {
        &self.code
    }

    pub fn take_notes(&mut self) -> Vec<Note> {
        self.notes.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Makes the search set out from a tour.
    pub fn prefer(&mut self, tour: &Tour) {
        self.phases.fill(false);
        let nodes: Vec<u32> = tour.indices.iter().copied().chain((!tour.closed).then_some(self.code.hub())).collect();
        for (&from, &to) in nodes.iter().zip(nodes.iter().cycle().skip(1)) {
            if let Some(step) = self.code.move_between(from, to) {
                self.phases[step as usize] = true;
            }
        }
    }

    /// A tour, unless it takes more than so much work to tell.
    pub fn solve(&mut self, problem: &Problem, work: u64, control: &Control) -> Result<Satisfiability<Tour>, Stopped> {
        let found = self.search(self.core.trail.steps.saturating_add(work), control)?;
        let listed_first = problem.start.map_or(self.code.arcs.squares[0], |start| problem.board.index(start) as u32);
        Ok(found.map(|()| {
            let nodes = self.paths.from(if problem.open { self.code.hub() } else { listed_first });
            problem.tour(nodes.skip(problem.open.into()).take(self.code.arcs.squares.len()).collect())
        }))
    }

    fn propagate_move(&mut self, step: Variable) -> Result<(), Conflict> {
        let (code, trail) = (&self.code, &mut self.core.trail);
        let ends = code.moves[step as usize];
        for direction in [FORWARD, BACK] {
            exclude(trail, step, code.at[direction].of(ends[direction]).iter().copied(), None)?;
        }
        let crossing = (!ends.contains(&code.hub())).then(|| code.arcs.crossing(ends)).into_iter().flatten();
        exclude(trail, step, crossing.filter_map(|[from, to]| code.move_between(from, to)), Some(Axiom::Uncrossed))?;
        if let (Some(sides), Some(way)) = (&code.sides, ends.iter().position(|&end| end == code.hub())) {
            let is_alike =
                |other: &Variable| sides[code.moves[*other as usize][way] as usize] == sides[ends[1 - way] as usize];
            exclude(trail, step, code.at[1 - way].of(code.hub()).iter().copied().filter(is_alike), None)?;
        }
        let nodes = code.arcs.squares.len() + usize::from(!code.arcs.closed);
        match self.paths.join(ends, self.head - 1, nodes) {
            Err(()) => return Err((!truly(step), Rule::Loop)),
            Ok(closing) => {
                let closing = closing.and_then(|[from, to]| code.move_between(from, to));
                closing.map_or(Ok(()), |closing| trail.imply(!truly(closing), Rule::Loop))?;
            }
        }
        (0..code.legs)
            .try_for_each(|leg| carry(trail, step, [code.in_leg(ends[FORWARD], leg), code.partner(step, FORWARD, leg)]))
    }

    fn propagate_one(&mut self) -> Result<(), Conflict> {
        let (code, trail) = (&self.code, &mut self.core.trail);
        let literal = trail.literals[self.head];
        (self.head, trail.steps) = (self.head + 1, trail.steps + 2);
        let Some((node, leg)) = code.node_and_leg(literal.variable()) else {
            return if literal.is_positive() { self.propagate_move(literal.variable()) } else { Ok(()) };
        };
        if literal.is_positive() {
            exclude(trail, literal.variable(), code.in_leg(node, 0)..code.in_leg(node + 1, 0), Some(Axiom::Legs))?;
        }
        [FORWARD, BACK].into_iter().try_for_each(|direction| {
            let mut moves = code.at[direction].of(node).iter();
            moves.try_for_each(|&step| carry(trail, step, [literal.variable(), code.partner(step, direction, leg)]))
        })
    }
}

/// `one` is true, so the others are false.
#[inline(always)]
fn exclude(
    trail: &mut Trail<Rule>,
    one: Variable,
    all: impl Iterator<Item = Variable>,
    axiom: Option<Axiom>,
) -> Result<(), Conflict> {
    all.filter(|&other| other != one).try_for_each(|other| {
        trail.steps += 1;
        trail.imply(!truly(other), Rule::Excludes(!truly(one), axiom))
    })
}

/// If the move is made, the two variables are alike.
#[inline(always)]
fn carry(trail: &mut Trail<Rule>, step: Variable, both: [Variable; 2]) -> Result<(), Conflict> {
    trail.steps += 1;
    let known = both.map(|variable| trail.value_of(variable).map(|value| Literal::new(variable, value)));
    let like = |known: Literal, other: Variable| {
        (Literal::new(other, known.is_positive()), Rule::Carries([!truly(step), !known]))
    };
    let (literal, rule) = match (trail.value_of(step), known) {
        (Some(true), [Some(one), _]) => like(one, both[1]),
        (Some(true), [None, Some(other)]) => like(other, both[0]),
        (None, [Some(one), Some(other)]) if one.is_positive() != other.is_positive() => {
            (!truly(step), Rule::Carries([!one, !other]))
        }
        _ => return Ok(()),
    };
    trail.imply(literal, rule)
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
            self.core.propagate()?;
            if self.head == self.core.trail.literals.len() {
                self.note_facts();
                return Ok(());
            }
            while self.head < self.core.trail.literals.len() {
                self.propagate_one().map_err(|conflict| self.fail(conflict))?;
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

    fn explain_rule(&mut self, literal: Literal, rule: Rule) {
        let Self { code, core: Cdcl { clause, .. }, paths, notes, .. } = self;
        let axiom = match rule {
            Rule::Excludes(other, axiom) => {
                clause.push(other);
                axiom
            }
            Rule::Carries(others) => {
                clause.extend(others);
                Some(Axiom::Legs)
            }
            Rule::Loop => {
                let moves = paths.closed_by(code.moves[literal.variable() as usize]);
                clause.extend(moves.filter_map(|[from, to]| code.move_between(from, to)).map(|step| !truly(step)));
                Some(Axiom::NoLoop)
            }
        };
        if let Some((notes, axiom)) = notes.as_mut().zip(axiom) {
            notes.push(Note::Axiom(axiom, [&clause[..], &[literal]].concat()));
        }
    }

    fn lone_cause(rule: Rule) -> Option<Literal> {
        if let Rule::Excludes(cause, None) = rule { Some(cause) } else { None }
    }

    fn retreat(&mut self, kept: usize) {
        self.head = self.head.min(kept);
        self.paths.retreat(kept, |_| {});
        self.core.trail.save_phases(kept, &mut self.phases);
    }

    fn note_learnt(&mut self, clause: &[Literal], conflict: u32) {
        self.notes.iter_mut().for_each(|notes| notes.push(Note::Clause(clause.into(), conflict)));
    }

    fn note_forgotten(&mut self, conflict: u32) {
        self.notes.iter_mut().for_each(|notes| notes.push(Note::Forgotten(conflict)));
    }
}
