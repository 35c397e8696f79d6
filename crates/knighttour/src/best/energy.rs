//! What a 2-matching costs, in a form that shows at once what one edge more or less would change.

use super::move_graph::{HalfEdgeId, MoveGraph, is_turn};
use super::two_matching::TwoMatching;
use super::window::Window;
use crate::model::{Lines, Move};

/// The largest change of cost in one step of a worm that has a weight of its own.
pub(super) const STEEPEST: i32 = 31;

pub(super) trait Energy {
    /// Squares may be left out, and the cost is the length of the main cycle, negated.
    const COUNTS_SQUARES: bool = false;
    const COUNTS_BENDS: bool = false;
    const COUNTS_EDGES: bool = false;

    /// The cost of a square whose two half-edges have these headings. It is within `STEEPEST` of 0.
    #[inline]
    fn bend(&self, _one: i32, _other: i32) -> i32 {
        0
    }

    /// The same in the cost by which a 2-matching is judged, where it is not that which guides a worm.
    #[inline]
    fn judged_bend(&self, one: i32, other: i32) -> i32 {
        self.bend(one, other)
    }

    /// The cost of an edge, with all others as they are.
    #[inline]
    fn load(&self, _half: HalfEdgeId) -> i32 {
        0
    }

    /// Twice an edge's share of the cost that is judged, if it is chosen.
    #[inline]
    fn share(&self, _half: HalfEdgeId) -> i32 {
        0
    }

    /// Hears that an edge is added, with 1, or removed, with -1.
    #[inline]
    fn change(&mut self, _half: HalfEdgeId, _by: i32) {}
}

pub(super) struct Squares;

impl Energy for Squares {
    const COUNTS_SQUARES: bool = true;
}

pub(super) struct Turns {
    pub sign: i32,
}

impl Energy for Turns {
    const COUNTS_BENDS: bool = true;

    #[inline]
    fn bend(&self, one: i32, other: i32) -> i32 {
        self.sign * i32::from(is_turn(one, other))
    }
}

pub(super) struct Crossings {
    sign: i32,
    /// The edge of each half-edge. The first edge stands for all that have no line.
    edges: Vec<u32>,
    /// For each edge, a range of `crossers`.
    first: Vec<u32>,
    crossers: Vec<u32>,
    /// The chosen edges that cross each edge, times the sign; and those among them that never change.
    loads: Vec<i32>,
    fixed_loads: Vec<i32>,
}

impl Crossings {
    pub fn new(sign: i32, whole: &MoveGraph, matching: &TwoMatching, window: &Window) -> Self {
        let is_free = |half: usize| !window.graph.half_edges[half].is_forced;
        let own_line = |half: usize| whole.line(window.outer_half_edges[half]).filter(|_| is_free(half));
        let half_edges = 0..window.outer_half_edges.len();
        let once = half_edges.clone().filter(|&half| half < window.graph.half_edges[half].back as usize);
        let free = Lines::new(once.filter_map(own_line).collect());
        let edge = |line: Move| free.sorted.binary_search(&line).map_or(0, |place| place as u32 + 1);
        let edges = half_edges.map(|half| own_line(half).map_or(0, edge)).collect();
        let (mut first, mut crossers) = (vec![0, 0], Vec::new());
        for &line in &free.sorted {
            crossers.extend(free.crossing(line).map(|other| other as u32 + 1));
            first.push(crossers.len() as u32);
        }
        let rows = window
            .graph
            .squares
            .first()
            .zip(window.graph.squares.last())
            .map_or([0; 2], |(top, end)| [top.row, end.row]);
        let columns = window.graph.squares.iter().map(|square| square.column);
        let (left, right) = (columns.clone().min().unwrap_or(0), columns.max().unwrap_or(0));
        let is_near = |line: &Move| {
            let columns = [line.from.column, line.to.column];
            line.to.row >= rows[0]
                && line.from.row <= rows[1]
                && columns.iter().any(|&at| at >= left)
                && columns.iter().any(|&at| at <= right)
        };
        let mut loads = vec![0; free.sorted.len() + 1];
        let mut fixed_loads = loads.clone();
        let chosen = matching.0.iter().flatten().filter(|&&half| half < whole.half_edge(half).back);
        for line in chosen.filter_map(|&half| whole.line(half)).filter(is_near) {
            let fixed = if edge(line) == 0 { sign } else { 0 };
            for other in free.crossing(line) {
                loads[other + 1] += sign;
                fixed_loads[other + 1] += fixed;
            }
        }
        Self { sign, edges, first, crossers, loads, fixed_loads }
    }

    /// The number of edges that cross an edge, on average.
    pub fn crowding(&self) -> f32 {
        self.crossers.len() as f32 / self.loads.len() as f32
    }
}

impl Energy for Crossings {
    const COUNTS_EDGES: bool = true;

    #[inline]
    fn load(&self, half: HalfEdgeId) -> i32 {
        self.loads[self.edges[half as usize] as usize]
    }

    #[inline]
    fn share(&self, half: HalfEdgeId) -> i32 {
        self.load(half) + self.fixed_loads[self.edges[half as usize] as usize]
    }

    #[inline]
    fn change(&mut self, half: HalfEdgeId, by: i32) {
        let edge = self.edges[half as usize] as usize;
        for &other in &self.crossers[self.first[edge] as usize..self.first[edge + 1] as usize] {
            self.loads[other as usize] += self.sign * by;
        }
    }
}
