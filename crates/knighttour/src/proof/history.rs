//! What was known when: the stages of a graph done again, with the time of each decision.
//!
//! What the given moves and the colours rule out at once is never an edge of the graph. It is worked out when asked
//! for, so that a conflict in a corner costs no look at the rest.

use rustc_hash::FxHashMap;

use super::limits::unfounded;
use super::peeling::peel;
use super::rules::{Literal, OUTSIDE, Place, Rule, Rules, Sum, Variable};
use crate::error::Error;
use crate::graph::{Conflict, Edges, Graph, Instance, Node};
use crate::model::{Move, Stages};
use crate::options::Control;
use crate::random::Random;
use crate::solve::cover::push_relabel::find_cover;
use crate::solve::refute::dulmage_mendelsohn::prune;

pub(super) type Time = u64;

/// A given move or edge or a fixed end, and then its link, and then what those rule out.
pub(super) const STATED: Time = 1;
const LINKED: Time = 2;
const RULED_OUT: Time = 3;

/// How a decision was made.
#[derive(Clone, Copy)]
pub(super) enum Event {
    /// By propagation, on this edge of the undirected (0) or the split graph.
    Propagated { graph: usize, edge: [Node; 2] },
    /// By one of [`History::tight_sums`].
    Pruned(usize),
}

pub(super) struct History<'a, E> {
    pub rules: &'a Rules<'a>,
    /// Without them nothing is known.
    instance: Option<&'a Instance<'a>>,
    /// The places that given moves and edges join to each end of a given edge.
    partners: FxHashMap<Place, Vec<Place>>,
    /// Whether it is known on which colours the ends lie.
    pub knows_colours: bool,
    /// Pruning and propagation may disagree, so a variable can be here with both values.
    events: FxHashMap<Literal, (Time, Event)>,
    /// The last of them. It goes in twos, as a dropped link rules out its moves just after.
    clock: Time,
    /// The undirected graph and any split one, as they ended.
    pub graphs: Vec<Graph<E>>,
    pub tight_sums: Vec<(Time, Sum)>,
}

impl<'a, E: Edges> History<'a, E> {
    pub fn new(rules: &'a Rules<'a>, instance: Option<&'a Instance<'a>>) -> Self {
        let (events, graphs, tight_sums) = Default::default();
        let mut partners = FxHashMap::<Place, Vec<Place>>::default();
        let steps = rules
            .problem
            .given_edges()
            .map(|edge| (edge, true))
            .chain(rules.problem.given_moves().map(|step| (step, false)));
        for (step, is_edge) in steps.filter(|_| instance.is_some() && !rules.problem.given_edges.is_empty()) {
            for [near, far] in [[step.from, step.to], [step.to, step.from]].map(|ends| ends.map(|end| rules.place(end)))
            {
                if (is_edge || partners.contains_key(&near)) && !partners.entry(near).or_default().contains(&far) {
                    partners.entry(near).or_default().push(far);
                }
            }
        }
        Self { rules, instance, partners, knows_colours: true, events, clock: RULED_OUT + 1, graphs, tight_sums }
    }

    /// The last graph.
    pub fn graph(&self) -> Result<&Graph<E>, Error> {
        self.graphs.last().ok_or_else(unfounded)
    }

    /// Goes through the stages, and returns the conflict that ends them, if one does.
    pub fn replay(&mut self, stages: Stages, control: &Control) -> Result<Option<Conflict>, Error> {
        let instance = self.instance.ok_or_else(unfounded)?;
        let mut graph = Graph::<E>::undirected(instance).map_err(|_| unfounded())?;
        let mut conflict = self.advance(&mut graph, stages, control)?;
        if stages.split && conflict.is_none() {
            self.graphs.push(graph.clone());
            graph = graph.into_split(instance);
            conflict = self.advance(&mut graph, stages, control)?;
        }
        if let Some(Conflict::Loop(node)) = conflict {
            // The edge that would close the path is the last that one of its ends has.
            self.note(&graph, [node, graph.far_end(node)], true);
        }
        self.graphs.push(graph);
        Ok(conflict)
    }

    fn advance(&mut self, graph: &mut Graph<E>, stages: Stages, control: &Control) -> Result<Option<Conflict>, Error> {
        graph.mark();
        let mut conflict = if stages.settled { graph.settle(control)?.err() } else { None };
        self.record(graph, control)?;
        let mut cover = None;
        for _ in 0..stages.prunings[usize::from(graph.is_split())] {
            if conflict.is_some() || !graph.is_bipartite {
                return Err(unfounded());
            }
            let found = find_cover(graph, cover.take(), &mut Random::new(0), control)?.map_err(|_| unfounded())?;
            for tight in peel(graph, &found, control)? {
                self.clock += 2;
                for &(edge, value) in &tight.settles {
                    let event = (self.clock, Event::Pruned(self.tight_sums.len()));
                    self.events.entry((self.rules.of_edge(graph, edge), value)).or_insert(event);
                }
                let signed = |&node: &Node| {
                    (self.rules.of_node(graph, node), if graph.side(node) == tight.needy { 1 } else { -1 })
                };
                self.tight_sums.push((self.clock, tight.nodes.iter().map(signed).collect()));
            }
            conflict = prune(graph, &found, control)?.err();
            self.record(graph, control)?;
            cover = Some(found);
        }
        Ok(conflict)
    }

    fn record(&mut self, graph: &mut Graph<E>, control: &Control) -> Result<(), Error> {
        let decisions: Vec<_> = graph.drain_decisions().collect();
        self.events.reserve(decisions.len());
        for (turn, (edge, value)) in decisions.into_iter().enumerate() {
            control.check_at(turn)?;
            self.note(graph, edge, value);
        }
        Ok(())
    }

    fn note(&mut self, graph: &Graph<E>, edge: [Node; 2], value: bool) {
        self.clock += 2;
        let event = Event::Propagated { graph: usize::from(graph.is_split()), edge };
        self.events.entry((self.rules.of_edge(graph, edge), value)).or_insert((self.clock, event));
    }

    /// The decision that was made at this time, unless the literal was known by other means.
    pub fn event(&self, literal: Literal, time: Time) -> Option<Event> {
        self.events.get(&literal).filter(|event| event.0 == time).map(|event| event.1)
    }

    /// When a literal became known to be true, if it did.
    pub fn time(&self, literal: Literal) -> Option<Time> {
        self.time_at_outset(literal).or_else(|| {
            let by_link = match literal {
                (Variable::Move(from, to), false) if self.is_crowded_out(from, to) => Some(RULED_OUT),
                (Variable::Move(from, to), false) => {
                    self.events.get(&(Variable::link(from, to), false)).map(|event| event.0)
                }
                _ => None,
            };
            self.events.get(&literal).map(|event| event.0).into_iter().chain(by_link.map(|time| time + 1)).min()
        })
    }

    /// Whether a variable may still be true.
    pub fn is_possible(&self, variable: Variable) -> bool {
        self.time((variable, false)).is_none()
    }

    /// Whether the problem says that the tour makes this move.
    pub fn is_stated(&self, from: Place, to: Place) -> bool {
        let (Some(instance), rules) = (self.instance, self.rules) else { return false };
        match (from, to) {
            (OUTSIDE, _) => instance.problem.start == Some(rules.square(to)),
            (_, OUTSIDE) => instance.problem.end == Some(rules.square(from)),
            _ => instance.given.contains(instance.problem, Move::new(rules.square(from), rules.square(to))),
        }
    }

    /// Whether one of two places has its two links to others, and a given edge is among them.
    fn is_crowded_out(&self, one: Place, other: Place) -> bool {
        let is_full =
            |near: Place, far: Place| self.partners.get(&near).is_some_and(|own| own.len() >= 2 && !own.contains(&far));
        is_full(one, other) || is_full(other, one)
    }

    fn is_given_edge(&self, one: Place, other: Place) -> bool {
        let edge = || Move::new(self.rules.square(one), self.rules.square(other)).undirected();
        other != OUTSIDE
            && self.partners.contains_key(&one)
            && self.rules.problem.given_edges.binary_search(&edge()).is_ok()
    }

    fn time_at_outset(&self, (variable, value): Literal) -> Option<Time> {
        let given = &self.instance?.given;
        let has = |moves: &[u8], place: Place| moves.get(place as usize).is_some_and(|&bits| bits != 0);
        let is_full = |place: Place| has(&given.exits, place) && has(&given.entries, place);
        match (variable, value) {
            (Variable::Move(from, to), true) => self.is_stated(from, to).then_some(STATED),
            (Variable::Link(one, other), true) if self.is_given_edge(one, other) => Some(STATED),
            (Variable::Link(one, other), true) => {
                (self.is_stated(one, other) || self.is_stated(other, one)).then_some(LINKED)
            }
            (Variable::Move(from, to), false) => {
                let is_barred = has(&given.exits, from) || has(&given.entries, to) || self.has_no_end_left(variable);
                (is_barred && !self.is_stated(from, to)).then_some(RULED_OUT)
            }
            (Variable::Link(one, other), false) => {
                ((is_full(one) || is_full(other) || self.is_crowded_out(one, other))
                    && self.time_at_outset((variable, true)).is_none())
                .then_some(RULED_OUT)
            }
            _ => None,
        }
    }

    /// Whether this is a start or an end on a colour that has none but those that are stated.
    fn has_no_end_left(&self, variable: Variable) -> bool {
        let rules = self.rules;
        let Some(side) = variable.end().and_then(|square| rules.side(square)) else { return false };
        let stated =
            rules.problem.fixed_ends().into_iter().flatten().filter(|&end| rules.side(rules.place(end)) == Some(side));
        self.knows_colours && rules.ends_on(side) <= stated.count() as i64
    }

    /// The literals that keep a sum from being met, and were known before a time; and whether it cannot be met.
    pub fn against(&self, sum: &[(Rule, i64)], before: Time) -> (Vec<Literal>, bool) {
        let ((terms, least), mut known, mut most) = (self.rules.add_up(sum), Vec::new(), 0);
        for (variable, coefficient) in terms {
            let literal = (variable, coefficient < 0);
            let is_known = self.time(literal).is_some_and(|time| time < before);
            known.extend(is_known.then_some(literal));
            most += i128::from(if is_known { coefficient.min(0) } else { coefficient.max(0) });
        }
        (known, most < least)
    }

    /// All that is known of the variables of a rule.
    pub fn about(&self, rule: &Rule) -> impl Iterator<Item = Literal> + '_ {
        let literals = self.rules.equation(rule).0.into_iter().flat_map(|term| [(term.0, false), (term.0, true)]);
        literals.filter(|&literal| self.time(literal).is_some())
    }
}
