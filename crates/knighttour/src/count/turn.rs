//! Each step of a count, with all that is done beside it.
//!
//! A sweep by columns passes through every shorter board on its way. A cycle that closes with just the first n columns
//! finished, and the later ones untouched, is a tour of the board of n columns.

use super::course::{Course, Front};
use super::fold::{Fold, Mirror};
use super::frontier::{Pattern, Step};
use super::outlook::Outlook;
use crate::graph::Node;

pub(super) struct Turn {
    pub step: Step,
    /// The patterns in which a closed cycle is a tour, each with the place of its board among the lengths.
    pub closings: Vec<(Pattern, usize)>,
    pub outlook: Option<Outlook>,
    /// What follows the step.
    pub fold: Option<Fold>,
}

#[derive(Clone)]
pub(super) struct Turns<'a> {
    front: Front<'a>,
    mirrors: Vec<Mirror>,
    /// The columns of each board, in order, and how many nodes it has.
    lengths: Vec<(u32, usize)>,
    done: usize,
}

impl<'a> Turns<'a> {
    /// The last of `lengths` is the course's own. If there are others, the course must go by columns.
    pub fn new(course: &'a Course, lengths: &[u32]) -> Self {
        let lengths = lengths.iter().map(|&columns| (columns, 0)).collect();
        let mut turns = Self { front: course.front(), mirrors: Mirror::all(&course.remainder), lengths, done: 0 };
        for &node in &course.nodes {
            let first = turns.first_board(node);
            turns.lengths[first].1 += 1;
        }
        (1..turns.lengths.len()).for_each(|place| turns.lengths[place].1 += turns.lengths[place - 1].1);
        turns
    }

    /// The shortest board that has a node.
    fn first_board(&self, node: Node) -> usize {
        let remainder = self.front.remainder;
        let column = if remainder.is_square(node) { node % remainder.board.columns + 1 } else { 0 };
        self.lengths.partition_point(|length| length.0 < column)
    }

    pub fn front(&self) -> &Front<'a> {
        &self.front
    }

    /// An outlook and a fold take time to work out, which only a layer of some size repays.
    pub fn next(&mut self, is_large: bool) -> Option<Turn> {
        let mut step = self.front.next()?;
        self.done += 1;
        let (own, front) = (self.first_board(step.node), &self.front);
        // What lies beyond a board's end says nothing about its tours.
        step.edges.iter_mut().filter(|edge| self.first_board(edge.link.node) > own).for_each(|edge| edge.least = 0);
        let outlook = (is_large && own + 1 == self.lengths.len()).then(|| Outlook::new(front));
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
        Some(Turn { step, closings, outlook, fold })
    }
}
