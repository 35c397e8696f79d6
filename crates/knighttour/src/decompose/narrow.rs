//! The choice of a tree decomposition, and the three questions that the tables answer with it.

use num_bigint::BigUint;

use super::multigraph::{Edge, Multigraph, Vertex};
use super::semiring::{Census, Longest, Semiring, Witness};
use super::tables::{Progress, Tables, WIDEST};
use crate::algorithms::cdcl::Satisfiability;
use crate::algorithms::elimination::Elimination;
use crate::graph::{Edges, Graph, Instance, Node, ResidualGraph};
use crate::options::{Control, Stopped};
use crate::random::Random;

/// The tables of a search are given up at this size.
const MOST_BYTES: usize = 512 << 20;
/// Ties are broken in up to so many ways, as a decomposition that is one narrower has a third of the states.
const MOST_TRIES: usize = 8;
/// Another try costs about as much for each vertex as so many states do, by [`Elimination::cost`].
const STATES_WORTH_A_TRY: f64 = 3000.0;

/// The cheapest elimination of some vertex orders and of the minimum fill-in heuristic. If all of them stop at
/// vertices with more than `widest` neighbours, it is what that heuristic could eliminate.
pub(crate) fn narrowest(
    graph: &Multigraph,
    orders: &[Vec<Vertex>],
    widest: usize,
    control: &Control,
) -> Result<Elimination, Stopped> {
    let (count, mut random) = (graph.vertex_count, Random::new(0));
    let mut by_fill_in = || {
        let ranks: Vec<u32> = (0..count).map(|_| random.bits()).collect();
        Elimination::by_fill_in(graph.ends(), &ranks, widest, control)
    };
    let cost = |elimination: &Elimination| if elimination.order.len() < count { f64::MAX } else { elimination.cost() };
    let cheaper = |one: Elimination, other: Elimination| if cost(&other) < cost(&one) { other } else { one };
    let along = orders.iter().map(|order| Elimination::along(count, graph.ends(), order, widest));
    let mut best = along.fold(by_fill_in()?, cheaper);
    for tries in 1..MOST_TRIES {
        if (STATES_WORTH_A_TRY * (tries * count) as f64..f64::MAX).contains(&cost(&best)) {
            best = cheaper(best, by_fill_in()?);
        }
    }
    Ok(best)
}

fn tables_if_narrow<S: Semiring>(
    graph: Multigraph,
    orders: &[Vec<Vertex>],
    semiring: S,
    control: &Control,
) -> Result<Option<Tables<S>>, Stopped> {
    let elimination = narrowest(&graph, orders, WIDEST, control)?;
    Ok((elimination.order.len() == graph.vertex_count).then(|| Tables::new(graph, elimination, semiring, MOST_BYTES)))
}

/// Goes on for so many more states, and gives the result if that is enough. The tables are dropped once they end.
fn finish<S: Semiring>(tables: &mut Option<Tables<S>>, states: u64, control: &Control) -> Result<Option<S>, Stopped> {
    let progress = tables.as_mut().map(|tables| tables.run(tables.work.saturating_add(states), control)).transpose()?;
    let ended = tables.take_if(|_| progress != Some(Progress::Paused));
    Ok(ended.filter(|_| progress == Some(Progress::Finished)).map(|tables| tables.semiring))
}

/// A search by tables, which can be put down and taken up again.
pub(crate) struct NarrowSearch(Option<Tables<Witness>>);

impl NarrowSearch {
    /// The search of a graph and its [`Multigraph::of`]. The minimum fill-in heuristic does badly on grids and on rings,
    /// so the orders of a sweep are tried as well.
    pub fn of<E: Edges>(
        graph: &Graph<E>,
        flat: Multigraph,
        nodes: &[Node],
        control: &Control,
    ) -> Result<Self, Stopped> {
        let vertices = |order: Vec<Node>| {
            let with_bridge = std::iter::once(graph.node_count() as Node).chain(order);
            with_bridge.filter_map(|node| Some(nodes.binary_search(&node).ok()? as Vertex)).collect()
        };
        Self::new(flat, &graph.sweep_orders(WIDEST, control)?.into_iter().map(vertices).collect::<Vec<_>>(), control)
    }

    /// It never answers if the graph is too wide.
    pub(super) fn new(graph: Multigraph, orders: &[Vec<Vertex>], control: &Control) -> Result<Self, Stopped> {
        tables_if_narrow(graph, orders, Witness::default(), control).map(Self)
    }

    pub fn is_narrow(&self) -> bool {
        self.0.is_some()
    }

    /// Goes on for about so many more states.
    pub fn run(&mut self, states: u64, control: &Control) -> Result<Satisfiability<Vec<Edge>>, Stopped> {
        Ok(finish(&mut self.0, states, control)?.map_or(Satisfiability::Undecided, |witness| witness.verdict()))
    }
}

/// A search for the longest cycle by tables, which can be put down and taken up again.
pub(crate) struct NarrowLongest(Option<Tables<Longest>>);

/// No cycle has more. With the edges of one that has so many, if that was found here.
pub(crate) struct MostVertices(pub usize, pub Option<Vec<Edge>>);

impl NarrowLongest {
    /// The ends of forced edges must be required. It never answers if the graph is too wide.
    pub fn new(
        graph: Multigraph,
        orders: &[Vec<Vertex>],
        is_required: Vec<bool>,
        control: &Control,
    ) -> Result<Self, Stopped> {
        let longest = Longest { witness: Witness::default(), length: 0, is_required };
        tables_if_narrow(graph, orders, longest, control).map(Self)
    }

    /// Goes on for about so many more states, and looks for more vertices than `known`. `None` until it is done.
    pub fn run(&mut self, known: usize, states: u64, control: &Control) -> Result<Option<MostVertices>, Stopped> {
        self.0.iter_mut().for_each(|tables| tables.semiring.length = tables.semiring.length.max(known));
        let longest = finish(&mut self.0, states, control)?;
        Ok(longest.map(|Longest { witness, length, .. }| {
            MostVertices(length, witness.edges().filter(|edges| edges.len() == length))
        }))
    }
}

/// A count by tables.
pub(crate) struct NarrowCount {
    residual: ResidualGraph,
    graph: Multigraph,
    elimination: Elimination,
}

impl NarrowCount {
    /// `None` if no decomposition is found of at most this width, or propagation leaves nothing to count.
    pub fn plan<E: Edges>(instance: &Instance<'_>, widest: usize, control: &Control) -> Result<Option<Self>, Stopped> {
        let Some(graph) = Graph::<E>::deduced(instance, control)?.ok().filter(|graph| !graph.is_complete()) else {
            return Ok(None);
        };
        let residual = ResidualGraph::new(instance, &graph);
        let graph = Multigraph::of(&residual).0;
        let elimination = narrowest(&graph, &[], widest.min(WIDEST), control)?;
        Ok((elimination.order.len() == graph.vertex_count).then_some(Self { residual, graph, elimination }))
    }

    pub fn width(&self) -> usize {
        self.elimination.width()
    }

    /// `None` if it would take more memory, or far too long.
    pub fn count(self, both_directions: bool, bytes: u64, control: &Control) -> Result<Option<BigUint>, Stopped> {
        control.report("tables", self.width(), "wide");
        let mut tables =
            Tables::new(self.graph, self.elimination, Census::default(), bytes.try_into().unwrap_or(usize::MAX));
        let is_finished = tables.run(u64::MAX, control)? == Progress::Finished;
        Ok(is_finished.then(|| self.residual.tours(tables.semiring.0, both_directions)))
    }
}
