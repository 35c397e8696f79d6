//! The trail: the values that the search has given its variables, in order, each with its reason.

use std::ops::Not;

pub(crate) type Variable = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Literal(pub u32);

impl Literal {
    #[inline]
    pub fn new(variable: Variable, value: bool) -> Self {
        Self(2 * variable + u32::from(!value))
    }

    #[inline]
    pub fn variable(self) -> Variable {
        self.0 >> 1
    }

    #[inline]
    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Because<R> {
    /// A decision, or a fact if nothing has been decided yet.
    Chosen,
    Clause(u32),
    /// A rule that the search has built in.
    Rule(R),
}

#[derive(Clone, Copy)]
pub(crate) struct Assignment<R> {
    pub level: u32,
    pub position: u32,
    pub because: Because<R>,
}

pub(crate) struct Trail<R> {
    /// For each literal.
    values: Vec<Option<bool>>,
    assignments: Vec<Assignment<R>>,
    pub literals: Vec<Literal>,
    /// The position of each decision.
    decisions: Vec<usize>,
    /// Counts memory accesses, roughly.
    pub steps: u64,
}

impl<R: Copy> Trail<R> {
    pub fn new(variables: usize) -> Self {
        Self {
            values: vec![None; 2 * variables],
            assignments: vec![Assignment { level: 0, position: 0, because: Because::Chosen }; variables],
            literals: Vec::new(),
            decisions: Vec::new(),
            steps: 0,
        }
    }

    #[inline]
    pub fn value(&self, literal: Literal) -> Option<bool> {
        self.values[literal.0 as usize]
    }

    #[inline]
    pub fn value_of(&self, variable: Variable) -> Option<bool> {
        self.value(Literal::new(variable, true))
    }

    #[inline]
    pub fn assignment(&self, literal: Literal) -> Assignment<R> {
        self.assignments[literal.variable() as usize]
    }

    #[inline]
    pub fn level(&self) -> u32 {
        self.decisions.len() as u32
    }

    #[inline]
    pub fn assign(&mut self, literal: Literal, because: Because<R>) {
        (self.values[literal.0 as usize], self.values[(!literal).0 as usize]) = (Some(true), Some(false));
        self.assignments[literal.variable() as usize] =
            Assignment { level: self.level(), position: self.literals.len() as u32, because };
        self.literals.push(literal);
    }

    /// Makes a literal true by a rule. If it is false already, both are handed back.
    #[inline(always)]
    pub fn imply(&mut self, literal: Literal, rule: R) -> Result<(), (Literal, R)> {
        match self.value(literal) {
            Some(true) => Ok(()),
            Some(false) => Err((literal, rule)),
            None => {
                self.assign(literal, Because::Rule(rule));
                Ok(())
            }
        }
    }

    /// Phase saving: notes the values of all but the first `kept` literals.
    pub fn save_phases(&self, kept: usize, phases: &mut [bool]) {
        for literal in &self.literals[kept..] {
            phases[literal.variable() as usize] = literal.is_positive();
        }
    }

    pub fn decide(&mut self, literal: Literal) {
        self.decisions.push(self.literals.len());
        self.assign(literal, Because::Chosen);
    }

    /// The decision of each level from 1, as far as it stands.
    pub fn decisions(&self) -> impl Iterator<Item = Literal> + '_ {
        self.decisions.iter().filter_map(|&position| self.literals.get(position).copied())
    }

    /// How many literals there are up to a level.
    pub fn length_at(&self, level: u32) -> usize {
        self.decisions.get(level as usize).copied().unwrap_or(self.literals.len())
    }

    /// Takes back all decisions after the first `level`, and shows `undone` each literal that goes with them.
    pub fn backtrack(&mut self, level: u32, mut undone: impl FnMut(Literal)) {
        let Some(&kept) = self.decisions.get(level as usize) else { return };
        self.decisions.truncate(level as usize);
        for literal in self.literals.drain(kept..) {
            (self.values[literal.0 as usize], self.values[(!literal).0 as usize]) = (None, None);
            undone(literal);
        }
    }
}
