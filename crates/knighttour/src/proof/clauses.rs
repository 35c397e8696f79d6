//! The proof of a search by SAT: the search is run again, and its notes become steps.
//!
//! Its clauses follow by unit propagation, once the rules of its loops and the sums of its shortages and cuts are there.

use rustc_hash::{FxHashMap, FxHashSet};

use super::history::{History, Time};
use super::limits::unfounded;
use super::rules::{Literal, Rule, Rules, Sum, Variable};
use super::writer::{Line, Writer};
use crate::algorithms::cdcl::Satisfiability;
use crate::error::Error;
use crate::graph::{Edges, Graph};
use crate::model::Motion;
use crate::options::Control;
use crate::random::Random;
use crate::solve::complete::sat::{Note, SatSearch};
use crate::solve::cover::push_relabel::find_cover;
use crate::solve::network::{Network, Vertex};
use crate::solve::symmetric::{require_edge, require_symmetry};

pub(super) struct ClauseProof<'a, E: Edges> {
    rules: &'a Rules<'a>,
    graph: &'a Graph<E>,
    search: SatSearch<'a, E>,
    /// The cycles of a model may be merged: the network is whole, and no symmetry is asked for.
    may_merge: bool,
    /// For each variable of the search.
    variables: Vec<Variable>,
    /// The path of taken edges that ends at each inside vertex, kept at the lower of its two ends.
    paths: Vec<Vec<Variable>>,
    /// By conflict.
    learnt: FxHashMap<u32, Line>,
    /// Sums that only the next clause needs.
    passing: Vec<Line>,
    random: Random,
}

impl<'a, E: Edges> ClauseProof<'a, E> {
    /// Writes the rules of the network's vertices, and all that had been deduced of their edges and paths.
    pub fn new(
        history: &'a History<'a, E>,
        network: Network,
        writer: &mut Writer<'_>,
        control: &Control,
    ) -> Result<Self, Error> {
        let (rules, graph, mut random) = (history.rules, history.graph()?, Random::new(0));
        let node = |vertex: Vertex| network.nodes[vertex as usize];
        let path = |vertex: Vertex| match network.far_end[vertex as usize] > vertex {
            true => rules.of_path(graph, &graph.path_from(node(vertex)).collect::<Vec<_>>()),
            false => Vec::new(),
        };
        let paths: Vec<Vec<Variable>> = (0..network.inside).map(path).collect();
        let mut known: Vec<Literal> = paths.iter().flatten().map(|&variable| (variable, true)).collect();
        for vertex in network.vertices() {
            let (rule, is_inside) = (rules.of_node(graph, node(vertex)), vertex < network.inside);
            known.extend(history.about(&rule).filter(|literal| literal.1 || is_inside));
            for sign in [-1, 1].into_iter().take(1 + usize::from(is_inside)) {
                writer.rule(&rule, sign).map(drop)?;
            }
        }
        super::chain::derive(history, known, writer, control)?;
        let variables = network.edges.iter().map(|ends| rules.of_edge(graph, ends.map(node))).collect();
        let may_merge = network.inside as usize == graph.unfinished().count();
        let cover = find_cover(graph, None, &mut random, control)?.map_err(|_| unfounded())?;
        let mut search = SatSearch::new(graph, network, &cover, control)?;
        search.take_notes();
        let (learnt, passing) = Default::default();
        let mut proof = Self { rules, graph, search, may_merge, variables, paths, learnt, passing, random };
        proof.define_forks(writer)?;
        Ok(proof)
    }

    /// Writes the rules of a symmetry, and all that had been deduced of their edges. The network must be whole.
    pub fn require_symmetry(
        &mut self,
        history: &History<'_, E>,
        motions: &[Motion],
        writer: &mut Writer<'_>,
        control: &Control,
    ) -> Result<(), Error> {
        let (rules, graph, mut known) = (self.rules, self.graph, Vec::new());
        self.may_merge = false;
        require_symmetry(graph, motions, &mut self.search, |edge, images| {
            let images = images.iter().map(|&image| rules.of_edge(graph, image)).filter(|&image| rules.exists(image));
            let terms: Vec<_> = images.map(|image| (image, 1)).chain([(rules.of_edge(graph, edge), -1)]).collect();
            let against = terms.iter().map(|&(variable, sign)| (variable, sign < 0));
            known.extend(against.filter(|&literal| history.time(literal).is_some()));
            writer.rule(&Rule::Written { label: "@symmetry".into(), terms, least: 0 }, 1).map(drop)
        })?;
        super::chain::derive(history, known, writer, control)
    }

    /// Writes the rules of the given edges, which a split graph does not hold. The network must be whole.
    pub fn require_edges(
        &mut self,
        history: &History<'_, E>,
        writer: &mut Writer<'_>,
        control: &Control,
    ) -> Result<(), Error> {
        let mut known = Vec::new();
        for edge in self.rules.problem.given_edges() {
            let sum = self.rules.given_edge(edge);
            known.extend(history.against(&sum, Time::MAX).0);
            writer.sum(&sum)?;
            require_edge(self.graph, edge, &mut self.search);
            self.may_merge = false;
        }
        super::chain::derive(history, known, writer, control)
    }

    /// Goes on for so much work, and returns whether the proof is complete.
    pub fn run(&mut self, work: u64, writer: &mut Writer<'_>, control: &Control) -> Result<bool, Error> {
        let verdict = match self.may_merge {
            true => self.search.find_tour(work, &mut self.random, &control.silent())?.map(drop),
            false => self.search.search_region(work, control)?,
        };
        self.search.take_notes().into_iter().try_for_each(|note| self.write(note, writer))?;
        match verdict {
            Satisfiability::Possible(()) => Err(unfounded()),
            Satisfiability::Impossible => Ok(true),
            Satisfiability::Undecided => Ok(false),
        }
    }

    /// "At most one of a hub's edges" is carried up its tree, level by level, so that it holds of any two branches.
    fn define_forks(&mut self, writer: &mut Writer<'_>) -> Result<(), Error> {
        let (forks, first) = (self.search.forks(), self.variables.len());
        let mut levels: Vec<(Vertex, u32, Line)> = Vec::new();
        for fork in forks {
            let (variable, line) =
                writer.either(&fork.branches.map(|branch| (self.variables[branch as usize], true)))?;
            self.variables.push(variable);
            levels.push((fork.hub, 0, line));
        }
        for (place, fork) in forks.iter().enumerate().rev() {
            for branch in fork.branches.iter().filter_map(|&branch| (branch as usize).checked_sub(first)) {
                levels[branch].1 = levels[place].1 + 1;
            }
        }
        levels.sort_by_key(|&(hub, depth, _)| (hub, std::cmp::Reverse(depth)));
        for tree in levels.chunk_by(|one, other| one.0 == other.0) {
            let mut at_most_one = writer.rule(&self.rule(tree[0].0), -1)?;
            for level in tree.chunk_by(|one, other| one.1 == other.1) {
                let parts: Vec<_> = level.iter().map(|fork| (fork.2, 1)).chain([(at_most_one, 1)]).collect();
                at_most_one = writer.add(&parts)?;
            }
        }
        Ok(())
    }

    fn rule(&self, vertex: Vertex) -> Rule {
        self.rules.of_node(self.graph, self.search.network().nodes[vertex as usize])
    }

    /// Some edges, with the paths that end at their vertices, close no loop.
    fn no_loop(&self, edges: impl Iterator<Item = u32> + Clone) -> Rule {
        let network = self.search.network();
        let ends = edges.clone().flat_map(|edge| network.edges[edge as usize]);
        let lower_ends: FxHashSet<Vertex> = ends.map(|end| end.min(network.far_end[end as usize])).collect();
        let paths = lower_ends.into_iter().flat_map(|end| &self.paths[end as usize]).copied();
        let mut variables: Vec<Variable> = edges.map(|edge| self.variables[edge as usize]).chain(paths).collect();
        variables.sort_unstable();
        Rule::NoLoop(variables)
    }

    fn write(&mut self, note: Note, writer: &mut Writer<'_>) -> Result<(), Error> {
        let network = self.search.network();
        let sign = |vertex: Vertex, side: bool| if network.side[vertex as usize] == side { 1 } else { -1 };
        let sum: Sum = match note {
            Note::Loop(clause) => {
                return writer.rule(&self.no_loop(clause.iter().map(|literal| literal.variable())), -1).map(drop);
            }
            Note::Shortage { vertices, side } => {
                vertices.into_iter().map(|vertex| (self.rule(vertex), sign(vertex, side))).collect()
            }
            Note::Cycle { vertices, side } => {
                let members: FxHashSet<Vertex> = vertices.iter().copied().collect();
                let own = vertices.iter().copied().filter(|&vertex| sign(vertex, side) > 0);
                let edges = own.clone().flat_map(|vertex| network.incident(vertex));
                let inside = edges.filter(|edge| members.contains(&edge.0)).map(|edge| edge.1);
                own.map(|vertex| (self.rule(vertex), 1)).chain([(self.no_loop(inside), -1)]).collect()
            }
            Note::Clause { literals, conflict } => {
                let literals =
                    literals.iter().map(|each| (self.variables[each.variable() as usize], each.is_positive()));
                let line = writer.clause(literals)?;
                self.learnt.extend((conflict > 0).then_some((conflict, line)));
                for line in self.passing.drain(..) {
                    writer.forget(line);
                }
                return Ok(());
            }
            Note::Forgotten(conflict) => {
                self.learnt.remove(&conflict).into_iter().for_each(|line| writer.forget(line));
                return Ok(());
            }
        };
        let line = writer.sum(&sum)?;
        self.passing.extend((sum.len() > 1).then_some(line));
        Ok(())
    }
}
