//! A graph that shrinks by reductions, each of which keeps a Hamiltonian cycle if there is one. It knows no direction.
//!
//! An edge keeps its number while its ends are merged with other vertices, so a cycle of what is left is a set of the
//! first graph's edges. Only the inside of each piece that was replaced must then be filled in.

use super::multigraph::{Edge, Multigraph, Vertex};
use crate::options::Stopped;

/// Smaller graphs are left as they are, since a short cycle may then be the whole.
pub(super) const FEWEST_VERTICES: usize = 5;

/// It is proved that there is no cycle.
#[derive(Debug)]
pub(crate) struct NoCycle;

pub(super) type Reduced<T> = Result<Result<T, NoCycle>, Stopped>;

/// Some vertices through which a cycle passes just once, so that it enters at one and leaves at another.
pub(super) struct Piece {
    pub vertices: Vec<Vertex>,
    /// Each pair between which it may, the smaller first, with the edges of one such path.
    pub ways: Vec<([Vertex; 2], Vec<Edge>)>,
}

struct Replaced {
    /// The edges that leave it, each with its end inside.
    boundary: Vec<(Edge, Vertex)>,
    ways: Vec<([Vertex; 2], Vec<Edge>)>,
}

pub(crate) struct Kernel {
    ends: Vec<[Vertex; 2]>,
    /// A forced edge may have been merged into another.
    is_forced: Vec<bool>,
    /// Empty for a vertex that is gone.
    incident: Vec<Vec<Edge>>,
    pub vertex_count: usize,
    first_edges: usize,
    pending: Vec<Vertex>,
    replaced: Vec<Replaced>,
    /// For each vertex, its place in the set that was last marked, if that set has it there.
    places: Vec<u32>,
}

impl Kernel {
    pub fn new(graph: &Multigraph) -> Result<Self, NoCycle> {
        let (incidence, count) = (graph.incidence(), graph.vertex_count);
        let mut kernel = Self {
            ends: graph.ends().collect(),
            is_forced: graph.links.iter().map(|link| link.is_forced).collect(),
            incident: (0..count as Vertex)
                .map(|vertex| incidence.of(vertex).iter().map(|each| each.1).collect())
                .collect(),
            vertex_count: count,
            first_edges: graph.links.len(),
            pending: (0..count as Vertex).collect(),
            replaced: Vec::new(),
            places: vec![0; count],
        };
        if kernel.incident.iter().any(Vec::is_empty) {
            return Err(NoCycle);
        }
        (0..count as Vertex)
            .filter(|_| count >= FEWEST_VERTICES)
            .try_for_each(|vertex| kernel.remove_parallels(vertex))?;
        kernel.propagate().map(|()| kernel)
    }

    pub fn vertices(&self) -> impl Iterator<Item = Vertex> + '_ {
        (0..self.incident.len() as Vertex).filter(|&vertex| self.has(vertex))
    }

    pub(super) fn vertex_range(&self) -> usize {
        self.incident.len()
    }

    pub(super) fn has(&self, vertex: Vertex) -> bool {
        !self.incident[vertex as usize].is_empty()
    }

    pub(super) fn degree(&self, vertex: Vertex) -> usize {
        self.incident[vertex as usize].len()
    }

    pub(super) fn is_forced(&self, edge: Edge) -> bool {
        self.is_forced[edge as usize]
    }

    /// A vertex's edges, after their other ends.
    #[inline]
    pub(super) fn edges(&self, vertex: Vertex) -> impl Iterator<Item = (Vertex, Edge)> + '_ {
        self.incident[vertex as usize].iter().map(move |&edge| (self.other_end(edge, vertex), edge))
    }

    #[inline]
    fn other_end(&self, edge: Edge, vertex: Vertex) -> Vertex {
        self.ends[edge as usize][0] ^ self.ends[edge as usize][1] ^ vertex
    }

    fn mark(&mut self, vertices: &[Vertex]) {
        (0..).zip(vertices).for_each(|(place, &vertex)| self.places[vertex as usize] = place);
    }

    /// The place of a vertex among those that were last marked.
    fn place(&self, vertices: &[Vertex], vertex: Vertex) -> Option<u32> {
        Some(self.places[vertex as usize]).filter(|&place| vertices.get(place as usize) == Some(&vertex))
    }

    /// The graph on some vertices.
    pub fn induced(&mut self, vertices: &[Vertex]) -> Induced {
        self.mark(vertices);
        let graph = Multigraph { vertex_count: vertices.len(), links: Vec::new() };
        let mut induced = Induced { graph, edges: Vec::new(), boundary: Vec::new() };
        for (place, &vertex) in (0..).zip(vertices) {
            for (other, edge) in self.edges(vertex) {
                match self.place(vertices, other) {
                    Some(theirs) if theirs > place => {
                        induced.graph.add([place, theirs], self.is_forced(edge));
                        induced.edges.push(edge);
                    }
                    Some(_) => {}
                    None => induced.boundary.push((edge, place)),
                }
            }
        }
        induced
    }

    fn remove(&mut self, edge: Edge) -> Result<(), NoCycle> {
        for end in self.ends[edge as usize] {
            let list = &mut self.incident[end as usize];
            list.retain(|&other| other != edge);
            self.pending.push(end);
            if list.is_empty() {
                return Err(NoCycle);
            }
        }
        if self.is_forced(edge) { Err(NoCycle) } else { Ok(()) }
    }

    fn move_end(&mut self, edge: Edge, from: Vertex, to: Vertex) {
        self.ends[edge as usize] = [self.other_end(edge, from), to];
    }

    /// A vertex with two edges takes both, and one that has taken two is only a bend in one edge.
    fn propagate(&mut self) -> Result<(), NoCycle> {
        while let Some(vertex) = self.pending.pop().filter(|_| self.vertex_count >= FEWEST_VERTICES) {
            let edges = &self.incident[vertex as usize];
            let mut taken = edges.iter().copied().filter(|&edge| edges.len() == 2 || self.is_forced(edge));
            let [one, other] = match [taken.next(), taken.next(), taken.next()] {
                [Some(one), Some(other), None] => [one, other],
                [.., None] if edges.len() != 1 => continue,
                _ => return Err(NoCycle),
            };
            for edge in edges.clone().into_iter().filter(|&edge| edge != one && edge != other) {
                self.remove(edge)?;
            }
            let [first, last] = [one, other].map(|edge| self.other_end(edge, vertex));
            if first == last {
                return Err(NoCycle);
            }
            (self.is_forced[one as usize], self.is_forced[other as usize]) = (true, true);
            self.move_end(one, vertex, last);
            self.incident[last as usize].iter_mut().filter(|edge| **edge == other).for_each(|edge| *edge = one);
            self.incident[vertex as usize].clear();
            self.vertex_count -= 1;
            self.pending.extend([first, last]);
            self.remove_parallels(if self.degree(first) < self.degree(last) { first } else { last })?;
        }
        Ok(())
    }

    /// Of parallel edges, a forced one stays.
    fn remove_parallels(&mut self, vertex: Vertex) -> Result<(), NoCycle> {
        let mut edges: Vec<(Vertex, Edge)> = self.edges(vertex).collect();
        edges.sort_by_key(|&(other, edge)| (other, !self.is_forced(edge)));
        edges.windows(2).filter(|pair| pair[0].0 == pair[1].0).try_for_each(|pair| self.remove(pair[1].1))
    }

    /// Puts one vertex in the place of a piece, or two that a forced edge joins. Returns false if neither has the same ways.
    pub(super) fn replace(&mut self, Piece { vertices, ways }: Piece) -> Result<bool, NoCycle> {
        let &([first, second], _) = ways.first().ok_or(NoCycle)?;
        if self.vertex_count + 2 < vertices.len() + FEWEST_VERTICES {
            return Ok(false);
        }
        let boundary =
            self.induced(&vertices).boundary.into_iter().map(|(edge, place)| (edge, vertices[place as usize]));
        let (boundary, unused): (Vec<_>, Vec<_>) =
            boundary.partition(|each| ways.iter().any(|way| way.0.contains(&each.1)));
        let has_way = |one: Vertex, other: Vertex| ways.iter().any(|way| way.0 == [one.min(other), one.max(other)]);
        let mut doors: Vec<Vertex> = boundary.iter().map(|each| each.1).collect();
        doors.dedup();
        let on_far_side = doors.iter().filter(|&&door| has_way(first, door)).count();
        let is_edge = ways.len() == on_far_side * (doors.len() - on_far_side)
            && ways.iter().all(|&([one, other], _)| has_way(first, one) != has_way(first, other));
        let is_vertex = doors.len() == boundary.len() && 2 * ways.len() == doors.len() * (doors.len() - 1);
        if !is_vertex && (!is_edge || vertices.len() == 2) {
            return Ok(false);
        }
        unused.into_iter().try_for_each(|(edge, _)| self.remove(edge))?;
        vertices.iter().for_each(|&vertex| self.incident[vertex as usize].clear());
        for &(edge, door) in &boundary {
            let stand_in = if !is_vertex && has_way(first, door) { second } else { first };
            self.move_end(edge, door, stand_in);
            self.incident[stand_in as usize].push(edge);
        }
        let stand_ins = &[first, second][..if is_vertex { 1 } else { 2 }];
        if !is_vertex {
            stand_ins.iter().for_each(|&end| self.incident[end as usize].push(self.ends.len() as Edge));
            self.ends.push([first, second]);
            self.is_forced.push(true);
        }

        self.vertex_count -= vertices.len() - stand_ins.len();
        self.replaced.push(Replaced { boundary, ways });
        self.pending.extend(stand_ins);
        stand_ins.iter().try_for_each(|&vertex| self.remove_parallels(vertex))?;
        self.propagate().map(|()| true)
    }

    /// The first graph's edges in the cycle that has these edges of what is left.
    pub fn lift(&self, cycle: impl Iterator<Item = Edge>) -> Vec<Edge> {
        let mut is_used = self.is_forced.clone();
        cycle.for_each(|edge| is_used[edge as usize] = true);
        for Replaced { boundary, ways } in self.replaced.iter().rev() {
            let mut doors: Vec<Vertex> =
                boundary.iter().filter(|each| is_used[each.0 as usize]).map(|each| each.1).collect();
            doors.sort_unstable();
            ways.iter()
                .filter(|way| way.0[..] == doors)
                .flat_map(|way| &way.1)
                .for_each(|&edge| is_used[edge as usize] = true);
        }
        (0..self.first_edges as Edge).filter(|&edge| is_used[edge as usize]).collect()
    }
}

/// A part of a kernel, whose vertices are numbered by their places.
pub(crate) struct Induced {
    pub graph: Multigraph,
    /// The kernel's number for each edge.
    pub edges: Vec<Edge>,
    /// The edges that leave it, each with its end inside, in the order of those.
    pub boundary: Vec<(Edge, Vertex)>,
}
