//! Each step of a count, with all that is done beside it.
//!
//! A sweep by columns passes through every shorter board on its way. A cycle that closes with just the first n columns
//! finished, and the later ones untouched, is a tour of the board of n columns.

use super::fold::{Fold, Mirror};
use super::frontier::{Pattern, Step};
use super::lookahead::Lookahead;
use super::vertex_order::{Front, VertexOrder};
use crate::graph::Node;

pub(super) struct SweepStep {
    pub step: Step,
    /// The patterns in which a closed cycle is a tour, each with the place of its board among the lengths.
    pub closings: Vec<(Pattern, usize)>,
    pub lookahead: Option<Lookahead>,
    /// What follows the step.
    pub fold: Option<Fold>,
}

#[derive(Clone)]
pub(super) struct SweepSteps<'a> {
    front: Front<'a>,
    mirrors: Vec<Mirror>,
    /// The columns of each board, in order, and how many nodes it has.
    lengths: Vec<(u32, usize)>,
    done: usize,
}

impl<'a> SweepSteps<'a> {
    /// The last of `lengths` is the vertex order's own. If there are others, the vertex order must go by columns.
    pub fn new(vertex_order: &'a VertexOrder, lengths: &[u32]) -> Self {
        let lengths = lengths.iter().map(|&columns| (columns, 0)).collect();
        let mut sweep_steps =
            Self { front: vertex_order.front(), mirrors: Mirror::all(&vertex_order.residual), lengths, done: 0 };
        for &node in &vertex_order.nodes {
            let first = sweep_steps.first_board(node);
            sweep_steps.lengths[first].1 += 1;
        }
        for place in 1..sweep_steps.lengths.len() {
            sweep_steps.lengths[place].1 += sweep_steps.lengths[place - 1].1;
        }
        sweep_steps
    }

    /// The shortest board that has a node.
    fn first_board(&self, node: Node) -> usize {
        let residual = self.front.residual;
        let column = if residual.is_square(node) { node % residual.board.columns + 1 } else { 0 };
        self.lengths.partition_point(|length| length.0 < column)
    }

    pub fn front(&self) -> &Front<'a> {
        &self.front
    }

    /// A lookahead and a fold take time to work out, which only a layer of some size repays.
    pub fn next(&mut self, is_large: bool) -> Option<SweepStep> {
        let mut step = self.front.next()?;
        self.done += 1;
        let (own, front) = (self.first_board(step.node), &self.front);
        // What lies beyond a board's end says nothing about its tours.
        for edge in step.edges.iter_mut().filter(|edge| self.first_board(edge.link.node) > own) {
            edge.least = 0;
        }
        let lookahead = (is_large && own + 1 == self.lengths.len()).then(|| Lookahead::new(front));
        let closing = |board: usize| {
            let on_board = front.nodes().filter(|seat| self.first_board(seat.1) <= board);
            let pattern = on_board.fold(0, |pattern: Pattern, (slot, _)| pattern | 2 << (2 * slot));
            (self.done + pattern.count_ones() as usize == self.lengths[board].1).then_some((pattern, board))
        };
        let closings = (own..self.lengths.len()).map_while(closing).collect();
        let mut fold = None;
        for mirror in &mut self.mirrors {
            if mirror.pass(front, step.node) && is_large {
                fold = Some(mirror.fold(front));
            }
        }
        Some(SweepStep { step, closings, lookahead, fold })
    }
}
