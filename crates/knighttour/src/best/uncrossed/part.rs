//! Some squares of a move graph as a drawing to be swept, and the tours that come of it.

use rustc_hash::FxHashMap;

use super::frontier::{Drawing, Role};
use crate::algorithms::adjacency::Lists;
use crate::best::move_graph::{HalfEdgeId, MoveGraph, NO_HALF_EDGE, Node};
use crate::best::two_matching::TwoMatching;
use crate::model::{Problem, Square, Tour};

pub(super) struct Part {
    pub drawing: Drawing,
    pub span: usize,
    /// One for each edge of the drawing.
    half_edges: Vec<HalfEdgeId>,
}

/// The row and the column of a square in a sweep, which may go along the columns.
pub(super) fn place(square: Square, by_columns: bool) -> (i32, i32) {
    if by_columns { (square.column, square.row) } else { (square.row, square.column) }
}

impl Part {
    /// `None` if it is too wide to be swept.
    pub fn new(
        graph: &MoveGraph,
        (mut nodes, by_columns): (Vec<Node>, bool),
        role: impl Fn(Node) -> Role,
        is_usable: impl Fn(HalfEdgeId) -> bool,
        is_open: bool,
    ) -> Option<Self> {
        let place = |node: Node| place(graph.squares[node as usize], by_columns);
        nodes.sort_by_key(|&node| place(node));
        let vertices: FxHashMap<Node, u32> = nodes.iter().copied().zip(0..).collect();
        let mut edges: Vec<([u32; 2], HalfEdgeId)> = Vec::new();
        for (low, half) in
            (0..).zip(&nodes).flat_map(|(low, &node)| graph.moves_from(node).map(move |half| (low, half)))
        {
            let high = vertices.get(&graph.half_edge(half).to).filter(|&&high| high > low && is_usable(half));
            edges.extend(high.map(|&high| ([low, high], half.min(graph.half_edge(half).back))));
        }
        edges.sort_unstable();
        let (edges, half_edges): (Vec<_>, Vec<_>) = edges.into_iter().unzip();
        let (ids, mut crossers) =
            (half_edges.iter().copied().zip(0..).collect::<FxHashMap<_, u32>>(), Lists::default());
        for &half in &half_edges {
            crossers.push(graph.crossers(half).iter().filter_map(|other| ids.get(other).copied()));
        }
        let is_forced = half_edges.iter().map(|&half| graph.half_edge(half).is_forced).collect();
        let roles = nodes.iter().map(|&node| role(node)).collect();
        let mut drawing = Drawing { roles, edges, is_forced, crossers, is_open, mirror: Vec::new() };
        drawing.mirror =
            mirror(&drawing, &nodes.iter().map(|&node| place(node)).collect::<Vec<_>>()).unwrap_or_default();
        Some(Self { span: drawing.span()?, drawing, half_edges })
    }

    /// The tour that some of its edges make with those that are kept. Its loose ends are joined to the hub.
    pub fn tour(&self, graph: &MoveGraph, problem: &Problem, mut kept: TwoMatching, edges: &[usize]) -> Option<Tour> {
        edges.iter().for_each(|&edge| kept.link(graph, self.half_edges[edge], 0));
        for node in graph.square_nodes().filter(|_| graph.hub.is_some()) {
            if !kept.is_unused(node) && kept.at(node).contains(&NO_HALF_EDGE) {
                kept.link(graph, graph.moves_from(node).end, 0);
            }
        }
        Some(kept.tour(graph, problem, graph.from(self.half_edges[*edges.first()?])))
    }
}

/// The reflection in the middle of the rows, if that keeps a drawing whose vertices have these places.
fn mirror(drawing: &Drawing, places: &[(i32, i32)]) -> Option<Vec<u32>> {
    let columns = || places.iter().map(|place| place.1);
    let sum = columns().min()? + columns().max()?;
    let images: Vec<u32> = places
        .iter()
        .map(|&(row, column)| Some(places.binary_search(&(row, sum - column)).ok()? as u32))
        .collect::<Option<_>>()?;
    let keeps_edge = |(ends, &is_forced): (&[u32; 2], &bool)| {
        let [one, other] = ends.map(|end| images[end as usize]);
        drawing
            .edges
            .binary_search(&[one.min(other), one.max(other)])
            .is_ok_and(|image| drawing.is_forced[image] == is_forced)
    };
    let keeps_roles = images.iter().zip(&drawing.roles).all(|(&image, &role)| drawing.roles[image as usize] == role);
    (keeps_roles && drawing.edges.iter().zip(&drawing.is_forced).all(keeps_edge)).then_some(images)
}
