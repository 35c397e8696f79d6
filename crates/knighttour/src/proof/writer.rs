//! The two texts of a proof: the rules that it uses, as OPB, and its steps, for VeriPB.
//!
//! A rule is written when it is first used. Steps name each other from the end, so they need not wait for the number
//! of rules.

use rustc_hash::{FxHashMap, FxHashSet};

use super::limits::{MOST_BYTES, check_squares, too_large, unfounded};
use super::rules::{Literal, OUTSIDE, Place, Rule, Rules, Variable};
use crate::algorithms::cdcl::{self, Note};
use crate::error::Error;
use crate::options::Control;

/// A constraint that VeriPB holds.
#[derive(Clone, Copy)]
pub(super) enum Line {
    /// Each counts from 1.
    Stated(u64),
    Derived(u64),
}

pub(super) struct Writer<'a> {
    rules: &'a Rules<'a>,
    control: &'a Control,
    formula: Vec<u8>,
    steps: Vec<u8>,
    /// By rule and sign.
    lines: FxHashMap<(Rule, i64), Line>,
    stated: u64,
    derived: u64,
    defined: u32,
    /// "At most so many ends" need speak only of the ends that other rules do, so its place in `formula` waits.
    postponed: Vec<(usize, Rule)>,
    ends: FxHashSet<Variable>,
    /// The clauses that a search has learnt, by their conflicts.
    learnt: FxHashMap<u32, Line>,
}

fn number(text: &mut Vec<u8>, number: impl itoa::Integer) {
    text.extend(itoa::Buffer::new().format(number).as_bytes());
}

impl Rules<'_> {
    /// `3_4` is row 3 and column 4, and `0_0` the outside.
    fn write_place(&self, text: &mut Vec<u8>, place: Place) {
        if place == OUTSIDE {
            return text.extend(b"0_0");
        }
        let square = self.square(place);
        number(text, square.row);
        text.push(b'_');
        number(text, square.column);
    }

    fn write_variable(&self, text: &mut Vec<u8>, variable: Variable) {
        let (letter, one, other) = match variable {
            Variable::Move(from, to) => (b'm', from, to),
            Variable::Link(one, other) => (b'l', one, other),
            Variable::Before(one, other) => (b'b', one, other),
            Variable::Step(square, step) | Variable::Leg(square, step) => {
                text.push(if matches!(variable, Variable::Step(..)) { b's' } else { b'w' });
                self.write_place(text, square);
                text.push(b'_');
                return number(text, step);
            }
            Variable::Defined(count) => {
                text.push(b'd');
                return number(text, count);
            }
        };
        text.push(letter);
        self.write_place(text, one);
        text.push(b'_');
        self.write_place(text, other);
    }

    fn write_rule(
        &self,
        text: &mut Vec<u8>,
        rule: &Rule,
        sign: i64,
        mut is_written: impl FnMut(Variable) -> bool,
    ) -> Result<(), Error> {
        let (label, place) = match *rule {
            Rule::Leaves(place) => ("@leaves_", Some(place)),
            Rule::Enters(place) => ("@enters_", Some(place)),
            Rule::Meets(place) => ("@meets_", Some(place)),
            Rule::Links(..) => ("@link", None),
            Rule::Given(..) | Rule::GivenEdge(..) => ("@given", None),
            Rule::NoLoop(_) => ("@noloop", None),
            Rule::Order(..) => ("@order", None),
            Rule::Written { ref label, .. } => (label.as_str(), None),
            Rule::Impossible => ("@impossible", None),
            Rule::Side(_) => unreachable!("it is derived"),
        };
        text.extend(label.as_bytes());
        if let Some(place) = place {
            self.write_place(text, place);
        }
        let (terms, total) = self.equation(rule);
        if matches!(rule, Rule::NoLoop(_))
            && total + 1 >= self.problem.square_count() as i64 + i64::from(self.problem.open)
        {
            // A loop through all places is a tour.
            return Err(unfounded());
        }
        for (variable, coefficient) in terms.into_iter().filter(|term| is_written(term.0)) {
            text.extend(if coefficient == sign { b" +1 " } else { b" -1 " });
            self.write_variable(text, variable);
        }
        text.extend(b" >= ");
        number(text, sign * total);
        text.extend(b" ;\n");
        Ok(())
    }
}

impl<'a> Writer<'a> {
    pub fn new(rules: &'a Rules<'a>, control: &'a Control) -> Self {
        let (lines, postponed, ends, learnt) = Default::default();
        let (formula, steps) = ("* knighttour proof 4\n".into(), "pseudo-Boolean proof version 3.0\n".into());
        Self { rules, control, formula, steps, lines, stated: 0, derived: 0, defined: 0, postponed, ends, learnt }
    }

    /// Lets VeriPB know a rule from below (1) or above (-1).
    pub fn rule(&mut self, rule: &Rule, sign: i64) -> Result<Line, Error> {
        let key = (rule.clone(), sign);
        if let Some(&line) = self.lines.get(&key) {
            return Ok(line);
        }
        let line = if let Rule::Side(side) = *rule {
            check_squares(self.rules.problem.square_count())?;
            let doubled = self.sum(&self.rules.colour_count(side, sign))?;
            self.steps.extend(b"pol");
            self.name(doubled);
            self.end_step(" 2 d")?
        } else {
            if sign < 0 && matches!(rule, Rule::Leaves(OUTSIDE) | Rule::Enters(OUTSIDE) | Rule::Meets(OUTSIDE)) {
                self.postponed.push((self.formula.len(), rule.clone()));
            } else {
                self.rules.write_rule(&mut self.formula, rule, sign, |variable| {
                    self.ends.extend(variable.end().map(|_| variable));
                    true
                })?;
            }
            self.stated += 1;
            self.check()?;
            Line::Stated(self.stated)
        };
        self.lines.insert(key, line);
        Ok(line)
    }

    /// States a clause that every tour meets, for the reason that the label names.
    pub fn axiom(&mut self, label: String, clause: &[Literal]) -> Result<(), Error> {
        let mut terms: Vec<(Variable, i64)> =
            clause.iter().map(|&(variable, value)| (variable, if value { 1 } else { -1 })).collect();
        terms.sort_unstable();
        let least = 1 - clause.iter().filter(|literal| !literal.1).count() as i64;
        self.rule(&Rule::Written { label, terms, least }, 1).map(drop)
    }

    /// Writes the notes of a search by CDCL, whose variables have a `meaning` unless they are false. `state` takes its axioms.
    pub fn notes<A>(
        &mut self,
        notes: Vec<Note<A>>,
        meaning: impl Fn(cdcl::Variable) -> Option<Variable>,
        state: impl Fn(A, &[Literal], &mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let translated = |clause: &[cdcl::Literal]| -> Vec<Literal> {
            clause.iter().filter_map(|each| Some((meaning(each.variable())?, each.is_positive()))).collect()
        };
        for note in notes {
            match note {
                Note::Axiom(axiom, clause) => state(axiom, &translated(&clause), self)?,
                Note::Clause(clause, conflict) => {
                    let line = self.clause(translated(&clause))?;
                    self.learnt.insert(conflict, line);
                }
                Note::Forgotten(conflict) => {
                    self.learnt.remove(&conflict).into_iter().for_each(|line| self.forget(line))
                }
            }
        }
        Ok(())
    }

    pub fn sum(&mut self, sum: &[(Rule, i64)]) -> Result<Line, Error> {
        let parts = sum.iter().map(|(rule, factor)| Ok((self.rule(rule, factor.signum())?, factor.unsigned_abs())));
        let parts = parts.collect::<Result<Vec<_>, Error>>()?;
        self.add(&parts)
    }

    /// Adds lines, each times a factor. They are added in pairs, and those in pairs, as VeriPB copies both each time.
    pub fn add(&mut self, parts: &[(Line, u64)]) -> Result<Line, Error> {
        if let [(line, 1)] = parts {
            return Ok(*line);
        }
        self.steps.extend(b"pol");
        for (count, &(line, factor)) in (1usize..).zip(parts) {
            self.name(line);
            if factor > 1 {
                self.steps.push(b' ');
                number(&mut self.steps, factor);
                self.steps.extend(b" *");
            }
            let waiting = if count == parts.len() { count.count_ones() - 1 } else { 0 };
            for _ in 0..count.trailing_zeros() + waiting {
                self.steps.extend(b" +");
            }
        }
        self.end_step("")
    }

    /// A clause that follows by unit propagation.
    pub fn clause(&mut self, literals: impl IntoIterator<Item = Literal>) -> Result<Line, Error> {
        self.begin_clause("rup", literals);
        self.end_step("")
    }

    /// A new variable that is true if one of some literals is, and the line that says that it is no more than their sum.
    pub fn either(&mut self, literals: &[Literal]) -> Result<(Variable, Line), Error> {
        self.defined += 1;
        let either = Variable::Defined(self.defined);
        let mut define = |value: bool, others: &[Literal]| {
            self.begin_clause(
                "red",
                [(either, value)].into_iter().chain(others.iter().map(|each| (each.0, each.1 != value))),
            );
            self.steps.extend(b" : ");
            self.rules.write_variable(&mut self.steps, either);
            self.end_step(if value { " -> 1" } else { " -> 0" })
        };
        let at_most = define(false, literals)?;
        literals.iter().try_for_each(|&literal| define(true, &[literal]).map(drop))?;
        Ok((either, at_most))
    }

    /// Tells VeriPB that a line of [`Self::add`] or [`Self::clause`] is needed no more.
    pub fn forget(&mut self, line: Line) {
        self.steps.extend(b"del id");
        self.name(line);
        self.steps.extend(b" ;\n");
    }

    /// The two texts. By now unit propagation must end in a conflict.
    pub fn finish(mut self) -> Result<[String; 2], Error> {
        self.clause([])?;
        self.steps.extend(b"output NONE ;\nconclusion UNSAT : -1 ;\nend pseudo-Boolean proof ;\n");
        for (offset, rule) in std::mem::take(&mut self.postponed).into_iter().rev() {
            let mut line = Vec::new();
            self.rules.write_rule(&mut line, &rule, -1, |variable| self.ends.contains(&variable))?;
            self.formula.splice(offset..offset, line);
        }
        self.check()?;
        Ok([self.formula, self.steps].map(|text| String::from_utf8(text).expect("it is ASCII")))
    }

    fn begin_clause(&mut self, step: &str, literals: impl IntoIterator<Item = Literal>) {
        self.steps.extend(step.as_bytes());
        for (variable, value) in literals {
            self.steps.extend(if value { &b" 1 "[..] } else { b" 1 ~" });
            self.rules.write_variable(&mut self.steps, variable);
        }
        self.steps.extend(b" >= 1");
    }

    fn name(&mut self, line: Line) {
        self.steps.push(b' ');
        match line {
            Line::Stated(count) => number(&mut self.steps, count),
            Line::Derived(count) => number(&mut self.steps, count as i64 - self.derived as i64 - 1),
        }
    }

    fn end_step(&mut self, ending: &str) -> Result<Line, Error> {
        self.steps.extend(ending.as_bytes());
        self.steps.extend(b" ;\n");
        self.derived += 1;
        self.check().map(|()| Line::Derived(self.derived))
    }

    fn check(&self) -> Result<(), Error> {
        self.control.check_at(((self.stated + self.derived) as usize) << 6 | 0x3F)?;
        match self.formula.len() as u64 + self.steps.len() as u64 {
            ..=MOST_BYTES => Ok(()),
            _ => Err(too_large("take more than 4 GiB")),
        }
    }
}
