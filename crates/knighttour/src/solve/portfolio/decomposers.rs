//! The engines of `decompose`, as they take their turns: tables on the whole graph, and the search of its kernel.

use crate::algorithms::cdcl::Satisfiability;
use crate::decompose::{Edge, Multigraph, NarrowSearch, ReducedSearch};
use crate::graph::{Edges, Graph, Instance, Node, ResidualGraph};
use crate::model::Tour;
use crate::options::{Control, Stopped};
use crate::random::Random;
use crate::solve::cover::cycle_cover::Cover;
use crate::solve::halt::Halt;

pub(crate) struct Decomposers<'a, E: Edges> {
    /// As the other engines have it.
    graph: &'a Graph<E>,
    /// The same without direction, and its instance, if it is split. That is half as wide. But it is of no use if
    /// propagation has completed it.
    undirected: Option<(Graph<E>, &'a Instance<'a>)>,
    tables: (Flat, NarrowSearch),
    /// Empty until its first turn.
    reduced: Option<(Flat, ReducedSearch)>,
    random: Random,
}

/// A graph as those engines take it, with the node of each vertex.
struct Flat {
    graph: Multigraph,
    nodes: Vec<Node>,
}

impl Flat {
    fn new<E: Edges>(graph: &Graph<E>, directions: Option<&Instance<'_>>) -> Self {
        let (graph, nodes) = Multigraph::of(&ResidualGraph::of(graph, directions));
        Self { graph, nodes }
    }

    fn tour<E: Edges>(&self, graph: &Graph<E>, cycle: Vec<Edge>, control: &Control) -> Result<Tour, Stopped> {
        let links = cycle.into_iter().map(|edge| self.graph.links[edge as usize]).filter(|link| !link.is_forced);
        let cover = Cover::of_edges(graph, links.map(|link| link.ends.map(|end| self.nodes[end as usize])));
        graph.tour(&cover.links, control)
    }
}

impl<'a, E: Edges> Decomposers<'a, E> {
    /// The graph must not be complete.
    pub fn new(
        graph: &'a Graph<E>,
        instance: Option<&'a Instance<'a>>,
        random: Random,
        control: &Control,
    ) -> Result<Self, Halt> {
        control.report("decompose", graph.path_count(), "paths");
        let undirected = match instance.filter(|_| graph.is_split()) {
            Some(instance) => {
                Some((Graph::<E>::deduced(instance, control)??, instance)).filter(|each| !each.0.is_complete())
            }
            None => None,
        };
        let (narrowest, directions) =
            undirected.as_ref().map_or((graph, None), |(graph, instance)| (graph, Some(*instance)));
        let flat = Flat::new(narrowest, directions.filter(|instance| instance.direction.matters));
        let tables = NarrowSearch::of(narrowest, flat.graph.clone(), &flat.nodes, control)?;
        Ok(Self { graph, undirected, tables: (flat, tables), reduced: None, random })
    }

    /// Whether the tables may yet answer.
    pub fn is_narrow(&self) -> bool {
        self.tables.1.is_narrow()
    }

    pub fn run_tables(&mut self, work: u64, control: &Control) -> Result<Satisfiability<Tour>, Stopped> {
        control.report("tables", self.graph.path_count(), "paths");
        let verdict = self.tables.1.run(work, control)?;
        self.tour(&self.tables.0, self.undirected.as_ref(), verdict, control)
    }

    /// The reductions know no direction, so they need the split graph where that matters.
    pub fn run_reduced(&mut self, work: u64, control: &Control) -> Result<Satisfiability<Tour>, Stopped> {
        let undirected = self.undirected.as_ref().filter(|each| !each.1.direction.matters);
        let (flat, mut search) = self.reduced.take().unwrap_or_else(|| {
            let flat = Flat::new(undirected.map_or(self.graph, |each| &each.0), None);
            let search = ReducedSearch::new(&flat.graph, self.random.fork());
            (flat, search)
        });
        let verdict = self.tour(&flat, undirected, search.run(work, control)?, control);
        self.reduced = Some((flat, search));
        verdict
    }

    fn tour(
        &self,
        flat: &Flat,
        undirected: Option<&(Graph<E>, &Instance<'_>)>,
        verdict: Satisfiability<Vec<Edge>>,
        control: &Control,
    ) -> Result<Satisfiability<Tour>, Stopped> {
        let cycle = match verdict {
            Satisfiability::Possible(cycle) => cycle,
            Satisfiability::Impossible => return Ok(Satisfiability::Impossible),
            Satisfiability::Undecided => return Ok(Satisfiability::Undecided),
        };
        let Some((graph, instance)) = undirected else {
            return flat.tour(self.graph, cycle, control).map(Satisfiability::Possible);
        };
        let mut tour = flat.tour(graph, cycle, control)?;
        instance.turn_to_fit(&mut tour);
        Ok(Satisfiability::Possible(tour))
    }
}
