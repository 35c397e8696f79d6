//! The deductions that matter: from what a contradiction needs, back to the facts of the problem.
//!
//! The history has the time of each decision but not its cause, which is found here: a rule that left no choice
//! by then, the sum that pruning rests on, or else the path that an edge would have closed.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::history::{Event, History, STATED, Time};
use super::limits::unfounded;
use super::rules::{Literal, OUTSIDE, Place, Rule, Sum, Variable};
use super::writer::Writer;
use crate::error::Error;
use crate::graph::{Edges, Graph, Node};
use crate::options::Control;

/// The premises leave the sum no way to be met but the conclusions.
pub(super) struct Step {
    pub sum: Sum,
    pub premises: Vec<Literal>,
    pub conclusions: Vec<Literal>,
    /// When the first of the conclusions became known.
    time: Time,
}

/// Conclusions with the same cause share a step.
#[derive(PartialEq, Eq, Hash)]
enum Cause {
    /// A rule that is met from below or above, and its premises.
    Rule(Rule, i64, Vec<Literal>),
    Tight(usize),
}

/// How many of a rule's terms may be false, or true, and those that are, the earliest first.
type Tally = Rc<(usize, Vec<(Time, Variable)>)>;

struct Tracer<'a, E> {
    history: &'a History<'a, E>,
    tallies: FxHashMap<(Rule, bool), Tally>,
}

/// The steps that some known literals rest on, each after those that it rests on itself.
pub(super) fn chain<E: Edges>(
    history: &History<'_, E>,
    mut wanted: Vec<Literal>,
    control: &Control,
) -> Result<Vec<Step>, Error> {
    let mut tracer = Tracer { history, tallies: FxHashMap::default() };
    let (mut steps, mut places, mut seen) = (Vec::<Step>::new(), FxHashMap::default(), FxHashSet::default());
    while let Some(literal) = wanted.pop() {
        if !seen.insert(literal) {
            continue;
        }
        control.check_at(seen.len() << 4 | 0xF)?;
        let time = history.time(literal).ok_or_else(unfounded)?;
        let place = *places.entry(tracer.cause(literal, time).ok_or_else(unfounded)?).or_insert_with_key(|cause| {
            let (sum, premises) = match cause {
                Cause::Rule(rule, sign, premises) => (vec![(rule.clone(), *sign)], premises.clone()),
                Cause::Tight(place) => {
                    let (time, sum) = &history.tight_sums[*place];
                    (sum.clone(), history.against(sum, *time).0)
                }
            };
            wanted.extend(&premises);
            steps.push(Step { sum, premises, conclusions: Vec::new(), time });
            steps.len() - 1
        });
        steps[place].conclusions.push(literal);
        steps[place].time = steps[place].time.min(time);
    }
    for step in &mut steps {
        step.conclusions.sort_unstable();
    }
    steps.sort_by_key(|step| (step.time, step.conclusions[0]));
    let looks_back =
        |step: &Step| step.premises.iter().all(|&each| history.time(each).is_some_and(|time| time < step.time));
    if steps.iter().all(looks_back) { Ok(steps) } else { Err(unfounded()) }
}

impl<E: Edges> Tracer<'_, E> {
    fn cause(&mut self, literal: Literal, time: Time) -> Option<Cause> {
        let (history, (variable, value)) = (self.history, literal);
        let [one, other] = variable.places()?;
        let is_earlier = |premise: &Literal| history.time(*premise).is_some_and(|own| own < time);
        let by_link = |premise: Literal| Cause::Rule(Rule::Links(one.min(other), one.max(other)), -1, vec![premise]);
        let same_in_other_terms = match literal {
            (Variable::Move(..), true) if time == STATED && variable.end().is_none() => {
                return Some(Cause::Rule(Rule::Given(one, other), 1, Vec::new()));
            }
            (Variable::Link(..), true) if time == STATED => {
                return Some(Cause::Rule(Rule::GivenEdge(one, other), 1, Vec::new()));
            }
            (Variable::Link(..), true) => [(one, other), (other, one)]
                .into_iter()
                .find(|&(from, to)| history.is_stated(from, to))
                .map(|(from, to)| (Variable::Move(from, to), true)),
            (Variable::Move(..), false) => {
                let link = Variable::link(one, other);
                history.rules.between(one, other, false).any(|each| each == link).then_some((link, false))
            }
            _ => None,
        };
        if let Some(premise) = same_in_other_terms.filter(is_earlier) {
            return Some(by_link(premise));
        }
        let by_degree =
            self.degree_rules(variable)?.into_iter().find_map(|rule| self.left_no_choice(rule, literal, time));
        by_degree.or_else(|| match history.event(literal, time)? {
            Event::Pruned(place) => Some(Cause::Tight(place)),
            Event::Propagated { .. } if value => None,
            Event::Propagated { graph, edge } => {
                let graph = &history.graphs[graph];
                let was_taken = |edge: [Node; 2]| {
                    history.rules.of_path(graph, &edge).into_iter().all(|each| is_earlier(&(each, true)))
                };
                let path = history.rules.of_path(graph, &path_between(graph, edge, was_taken)?);
                let premises = path.iter().map(|&variable| (variable, true)).collect();
                Some(Cause::Rule(Rule::NoLoop([path, vec![variable]].concat()), -1, premises))
            }
        })
    }

    /// The rules that count a variable, those of squares first, as they keep a proof to one neighbourhood.
    fn degree_rules(&self, variable: Variable) -> Option<Vec<Rule>> {
        let (rules, [one, other]) = (self.history.rules, variable.places()?);
        let mut counting: Vec<(Place, Rule)> = Vec::new();
        if let Variable::Move(from, to) = variable {
            counting.extend([(from, Rule::Leaves(from)), (to, Rule::Enters(to))]);
        }
        if rules.between(one, other, false).any(|each| each == variable) {
            counting.extend([one, other].map(|place| (place, Rule::Meets(place))));
            counting
                .extend(variable.end().and_then(|square| rules.side(square)).map(|side| (OUTSIDE, Rule::Side(side))));
        }
        counting.sort_by_key(|each| each.0 == OUTSIDE);
        Some(counting.into_iter().map(|each| each.1).collect())
    }

    /// A term is true if as many others are false as may be, and false if as many are true.
    fn left_no_choice(&mut self, rule: Rule, (variable, value): Literal, time: Time) -> Option<Cause> {
        let tally = self.tally(&rule, !value);
        let (most, known) = &*tally;
        let earlier =
            Some(&known[..known.partition_point(|each| each.0 < time)]).filter(|earlier| earlier.len() >= *most)?;
        let others = earlier.iter().filter(|each| each.1 != variable);
        let premises: Vec<Literal> = others.take(*most).map(|each| (each.1, !value)).collect();
        (premises.len() == *most).then_some(Cause::Rule(rule, if value { 1 } else { -1 }, premises))
    }

    fn tally(&mut self, rule: &Rule, value: bool) -> Tally {
        let count = || {
            let (terms, total) = self.history.rules.equation(rule);
            let most = usize::try_from(if value { total } else { terms.len() as i64 - total }).unwrap_or(0);
            let mut known: Vec<_> =
                terms.iter().filter_map(|term| Some((self.history.time((term.0, value))?, term.0))).collect();
            known.sort_unstable();
            known.truncate(most + 1);
            Rc::new((most, known))
        };
        // Only the rules of the ends are long, and are asked for again and again.
        match rule {
            Rule::Leaves(OUTSIDE) | Rule::Enters(OUTSIDE) | Rule::Meets(OUTSIDE) | Rule::Side(_) => {
                Rc::clone(self.tallies.entry((rule.clone(), value)).or_insert_with(count))
            }
            _ => count(),
        }
    }
}

/// The path that led from one node to another. It may have grown since at both ends, and even have closed.
fn path_between<E: Edges>(
    graph: &Graph<E>,
    [first, last]: [Node; 2],
    was_taken: impl Fn([Node; 2]) -> bool,
) -> Option<Vec<Node>> {
    graph.partners(first).find_map(|second| {
        let mut path = vec![first, second];
        while let [.., previous, node] = path[..]
            && node != first
            && was_taken([previous, node])
        {
            if node == last {
                return Some(path);
            }
            path.push(graph.partners(node).find(|&next| next != previous)?);
        }
        None
    })
}

/// Writes what unit propagation needs to arrive at some known literals.
pub(super) fn derive<E: Edges>(
    history: &History<'_, E>,
    known: Vec<Literal>,
    writer: &mut Writer<'_>,
    control: &Control,
) -> Result<(), Error> {
    chain(history, known, control)?.iter().try_for_each(|step| writer.sum(&step.sum).map(drop))
}
