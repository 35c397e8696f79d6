//! CDCL with a variable for each edge, in which the degrees and the ban on short cycles are propagators.
//!
//! Taken edges form paths whose ends know each other, so the first model is a Hamiltonian cycle. Two modes take turns, and
//! share their clauses. In one, the edge that would close a path is dropped at once, as by the `circuit` constraint of
//! Caseau and Laburthe (1997). In the other it may be taken, and the conflict is that no edge leaves the cycle: a cut
//! of Dantzig, Fulkerson and Johnson. That rules out all cycles on those vertices, of which a lattice has many.
//!
//! Unlike `solve/complete/sat` this keeps no cover and cannot count, so long leapers take it 3 to 5 times as long. But it
//! needs no two sides, and settles kernels in a second on which the other stalls.

use super::multigraph::{Edge, Multigraph, Vertex};
use crate::algorithms::adjacency::Lists;
use crate::algorithms::cdcl::{Because, Cdcl, Learner, Literal, Satisfiability};
use crate::options::{Control, Stopped};
use crate::random::Random;

const NO_EDGE: Edge = Edge::MAX;
/// A mode lasts for so many steps, and a tenth of all the earlier ones; or so many times that with cuts.
const STEPS_OF_A_MODE: u64 = 1_000_000;
const LEAD_OF_CUTS: u64 = 3;
/// The decay of VSIDS without cuts, and with them. Which of the two suits a graph cannot be told beforehand.
const DECAYS: [f64; 2] = [0.95, 0.99];
/// A cut of up to so many edges is kept, as a learnt clause of this glue would be.
const LONGEST_KEPT_CUT: usize = 100;
const GLUE_OF_A_CUT: u32 = 4;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Rule {
    /// This other edge is taken, at a vertex that has room for one.
    Rival(Edge),
    /// The vertex has its two edges.
    Full(Vertex),
    /// The vertex has only two edges left.
    Starved(Vertex),
    /// It would close a short cycle.
    Subtour,
}

/// An edge that is taken, with its place on the trail and the far ends of the two paths that it joined.
struct Join {
    position: usize,
    edge: Edge,
    far_ends: [Vertex; 2],
}

pub(crate) struct Search {
    core: Cdcl<Rule>,
    /// The edges that are not forced, which are the variables; and their numbers in the whole graph.
    ends: Vec<[Vertex; 2]>,
    numbers: Vec<Edge>,
    incidence: Lists<(Vertex, Edge)>,
    /// For each vertex, the other end of its forced edge, or else itself.
    ties: Vec<Vertex>,
    /// For each end of a path, the other.
    far_ends: Vec<Vertex>,
    /// Each vertex's taken edges, the earlier first.
    taken: Vec<[Edge; 2]>,
    joins: Vec<Join>,
    /// How many joins make the cycle.
    joins_needed: usize,
    /// How much of the trail the rules have seen.
    head: usize,
    /// The value that each variable had last, and gets when it is decided (Pipatsrisawat and Darwiche, 2007).
    phases: Vec<bool>,
    /// Each vertex's side, if there are two.
    sides: Option<Vec<bool>>,
    is_marked: Vec<bool>,
    makes_cuts: bool,
    /// The step at which the mode changes.
    next_mode: u64,
}

impl Search {
    /// Each vertex must have one forced edge, or else none and three others or more. No two may be parallel.
    pub fn new(graph: &Multigraph, random: &mut Random) -> Self {
        Self::with_variables(graph, 0, random)
    }

    /// With more variables after those of the edges, for a caller's own clauses. The edges must settle them by propagation.
    pub fn with_variables(graph: &Multigraph, more: usize, random: &mut Random) -> Self {
        let count = graph.vertex_count;
        let (mut ties, mut numbers) = ((0..count as Vertex).collect::<Vec<_>>(), Vec::new());
        let mut free = Multigraph { vertex_count: count, links: Vec::new() };
        for (edge, link) in (0..).zip(&graph.links) {
            if link.is_forced {
                (ties[link.ends[0] as usize], ties[link.ends[1] as usize]) = (link.ends[1], link.ends[0]);
            } else {
                free.links.push(*link);
                numbers.push(edge);
            }
        }
        let (mut core, incidence) = (Cdcl::new(numbers.len() + more), free.incidence());
        for vertex in (0..count as Vertex).filter(|&vertex| ties[vertex as usize] != vertex) {
            core.require(&mut incidence.of(vertex).iter().map(|each| Literal::new(each.1, true)).collect());
        }
        let mut order: Vec<Edge> = (0..numbers.len() as Edge).collect();
        random.shuffle(&mut order);
        order.into_iter().for_each(|edge| core.activity.bump(edge));
        core.activity.decay();
        Self {
            core,
            ends: free.ends().collect(),
            incidence,
            far_ends: ties.clone(),
            ties,
            taken: vec![[NO_EDGE; 2]; count],
            joins: Vec::new(),
            joins_needed: count + numbers.len() - graph.links.len(),
            head: 0,
            sides: graph.sides(),
            is_marked: vec![false; count],
            makes_cuts: false,
            next_mode: STEPS_OF_A_MODE,
            phases: (0..numbers.len() + more).map(|variable| variable < numbers.len()).collect(),
            numbers,
        }
    }

    /// Adds a clause, before the search has begun.
    pub fn require(&mut self, mut clause: Vec<Literal>) {
        self.core.require(&mut clause);
    }

    /// Goes on for so many more steps. Gives the edges of the cycle that are not forced.
    pub fn run(&mut self, steps: u64, control: &Control) -> Result<Satisfiability<Vec<Edge>>, Stopped> {
        let last_step = self.steps().saturating_add(steps);
        loop {
            match self.search(last_step.min(self.next_mode), control)? {
                Satisfiability::Undecided if self.steps() < last_step => self.change_mode(),
                verdict => {
                    return Ok(
                        verdict.map(|()| self.joins.iter().map(|join| self.numbers[join.edge as usize]).collect())
                    );
                }
            }
        }
    }

    pub(super) fn without_cuts(self) -> Self {
        Self { next_mode: u64::MAX, ..self }
    }

    pub(super) fn change_mode(&mut self) {
        self.backtrack(0);
        self.makes_cuts ^= true;
        self.core.activity.decay = DECAYS[usize::from(self.makes_cuts)];
        self.next_mode =
            self.steps() + (STEPS_OF_A_MODE + self.steps() / 10) * if self.makes_cuts { LEAD_OF_CUTS } else { 1 };
    }

    pub fn steps(&self) -> u64 {
        self.core.trail.steps
    }

    fn is_tied(&self, vertex: Vertex) -> bool {
        self.ties[vertex as usize] != vertex
    }

    fn take(&mut self, edge: Edge) -> Result<(), ()> {
        let ends = self.ends[edge as usize];
        ends.into_iter().try_for_each(|vertex| self.drop_others(vertex, edge))?;
        let far_ends = ends.map(|end| self.far_ends[end as usize]);
        let joins_left = self.joins_needed - self.joins.len() - 1;
        if far_ends[0] == ends[1] && joins_left > 0 {
            self.core.clause = if self.makes_cuts {
                self.cut(edge)
            } else {
                self.subtour(edge).chain([Literal::new(edge, false)]).collect()
            };
            return Err(());
        }
        self.joins.push(Join { position: self.head - 1, edge, far_ends });
        for (which, end) in ends.into_iter().enumerate() {
            let taken = &mut self.taken[end as usize];
            taken[usize::from(taken[0] != NO_EDGE)] = edge;
            self.far_ends[far_ends[which] as usize] = far_ends[1 - which];
        }
        let near = usize::from(self.incidence.of(far_ends[1]).len() < self.incidence.of(far_ends[0]).len());
        if joins_left > 1
            && !self.makes_cuts
            && let Some(&(_, closing)) =
                self.incidence.of(far_ends[near]).iter().find(|each| each.0 == far_ends[1 - near])
            && self.core.trail.value_of(closing).is_none()
        {
            self.core.trail.assign(Literal::new(closing, false), Because::Rule(Rule::Subtour));
        }
        Ok(())
    }

    /// Drops the other edges of a vertex, if this one is the last that it needs.
    fn drop_others(&mut self, vertex: Vertex, edge: Edge) -> Result<(), ()> {
        let (earlier, rule) = match self.taken[vertex as usize][0] {
            _ if self.is_tied(vertex) => (edge, Rule::Rival(edge)),
            NO_EDGE => return Ok(()),
            earlier => (earlier, Rule::Full(vertex)),
        };
        let (edges, Cdcl { trail, clause, .. }) = (self.incidence.of(vertex), &mut self.core);
        trail.steps += edges.len() as u64;
        for &(_, other) in edges {
            match trail.value_of(other) {
                None => trail.assign(Literal::new(other, false), Because::Rule(rule)),
                Some(true) if other != edge && other != earlier => {
                    clause.extend([edge, earlier, other].map(|each| Literal::new(each, false)));
                    return Err(());
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Takes the edges of a vertex that needs two, if it has no others left.
    fn take_last(&mut self, vertex: Vertex) -> Result<(), ()> {
        let (edges, Cdcl { trail, clause, .. }) = (self.incidence.of(vertex).iter().map(|each| each.1), &mut self.core);
        let mut left = edges.clone().filter(|&edge| trail.value_of(edge) != Some(false));
        match [left.next(), left.next(), left.next()] {
            [.., Some(_)] => {}
            [Some(one), Some(other), _] => {
                for edge in [one, other] {
                    if trail.value_of(edge).is_none() {
                        trail.assign(Literal::new(edge, true), Because::Rule(Rule::Starved(vertex)));
                    }
                }
            }
            _ => {
                clause.extend(
                    edges.map(|edge| Literal::new(edge, true)).filter(|&each| trail.value(each) == Some(false)),
                );
                return Err(());
            }
        }
        Ok(())
    }

    /// That the path between the ends of an edge is not taken.
    fn subtour(&self, closing: Edge) -> impl Iterator<Item = Literal> + '_ {
        let ([mut vertex, last], mut arrival) = (self.ends[closing as usize], NO_EDGE);
        std::iter::from_fn(move || {
            vertex = Some(self.ties[vertex as usize]).filter(|&vertex| vertex != last)?;
            let [first, second] = self.taken[vertex as usize];
            arrival = if first == arrival { second } else { first };
            vertex ^= self.ends[arrival as usize][0] ^ self.ends[arrival as usize][1];
            Some(Literal::new(arrival, false))
        })
    }

    /// That an edge leaves the cycle that this one closes. Where there are two sides, one leaves from each.
    fn cut(&mut self, closing: Edge) -> Vec<Literal> {
        let edges = self.subtour(closing).map(Literal::variable).chain([closing]);
        let mut vertices: Vec<Vertex> = edges.flat_map(|edge| self.ends[edge as usize]).collect();
        vertices.retain(|&vertex| !std::mem::replace(&mut self.is_marked[vertex as usize], true));
        let (mut cuts, trail) = (vec![Vec::new(); 1 + usize::from(self.sides.is_some())], &mut self.core.trail);
        for &vertex in &vertices {
            let leaving = self.incidence.of(vertex).iter().filter(|each| !self.is_marked[each.0 as usize]);
            let cut = &mut cuts[usize::from(self.sides.as_ref().is_some_and(|sides| sides[vertex as usize]))];
            cut.extend(leaving.map(|each| Literal::new(each.1, true)).filter(|&each| trail.assignment(each).level > 0));
        }
        vertices.iter().for_each(|&vertex| self.is_marked[vertex as usize] = false);
        trail.steps += 4 * vertices.len() as u64;
        for cut in cuts.iter_mut().filter(|cut| (2..=LONGEST_KEPT_CUT).contains(&cut.len())) {
            cut.sort_unstable_by_key(|&each| std::cmp::Reverse(trail.assignment(each).position));
            self.core.clauses.add(cut, GLUE_OF_A_CUT, 0);
        }
        cuts.into_iter().min_by_key(Vec::len).unwrap_or_default()
    }
}

impl Learner for Search {
    type Rule = Rule;

    fn core(&mut self) -> &mut Cdcl<Rule> {
        &mut self.core
    }

    fn propagate(&mut self) -> Result<(), ()> {
        self.core.clause.clear();
        loop {
            self.core.propagate()?;
            let Some(&literal) = self.core.trail.literals.get(self.head) else { return Ok(()) };
            self.head += 1;
            match self.ends.get(literal.variable() as usize) {
                Some(_) if literal.is_positive() => self.take(literal.variable())?,
                Some(&ends) => {
                    ends.into_iter().try_for_each(|end| if self.is_tied(end) { Ok(()) } else { self.take_last(end) })?
                }
                None => {}
            }
        }
    }

    fn decide(&mut self) -> bool {
        let Some(edge) = self.core.activity.next(&mut self.core.trail) else { return false };
        self.core.trail.decide(Literal::new(edge, self.phases[edge as usize]));
        true
    }

    fn explain_rule(&mut self, literal: Literal, rule: Rule) {
        match rule {
            Rule::Rival(edge) => self.core.clause.push(Literal::new(edge, false)),
            Rule::Full(vertex) | Rule::Starved(vertex) => {
                let Cdcl { trail, clause, .. } = &mut self.core;
                let causes = self.incidence.of(vertex).iter().map(|each| Literal::new(each.1, literal.is_positive()));
                clause.extend(causes.filter(|&cause| {
                    trail.value(cause) == Some(false)
                        && trail.assignment(cause).position < trail.assignment(literal).position
                }));
            }
            Rule::Subtour => {
                let mut clause = std::mem::take(&mut self.core.clause);
                clause.extend(self.subtour(literal.variable()));
                self.core.clause = clause;
            }
        }
    }

    fn retreat(&mut self, kept: usize) {
        self.head = self.head.min(kept);
        for literal in &self.core.trail.literals[kept..] {
            self.phases[literal.variable() as usize] = literal.is_positive();
        }
        while let Some(Join { edge, far_ends, .. }) = self.joins.pop_if(|join| join.position >= kept) {
            for (end, far) in self.ends[edge as usize].into_iter().zip(far_ends) {
                let taken = &mut self.taken[end as usize];
                taken[usize::from(taken[0] != edge)] = NO_EDGE;
                (self.far_ends[end as usize], self.far_ends[far as usize]) = (far, end);
            }
        }
    }

    fn lone_cause(rule: Rule) -> Option<Literal> {
        if let Rule::Rival(edge) = rule { Some(Literal::new(edge, false)) } else { None }
    }
}
