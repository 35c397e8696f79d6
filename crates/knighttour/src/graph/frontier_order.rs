//! Orders of the nodes that keep the frontier small: by the lines of a board, or from the graph alone.
//!
//! The *frontier* is the nodes that are not in the order yet, but have a neighbour that is. Without lines, each step
//! takes the node that adds least to it. The best of several such orders, from random starts and with random ties, is kept.

use super::{Edges, Graph, Node};
use crate::options::{Control, Stopped};
use crate::random::Random;

/// Without lines to go by, so many orders are tried, as one a node narrower has a third of the states.
const MOST_ORDERS: usize = 300;
/// But fewer on a large graph: so many nodes take about a tenth of a second.
const NODES_IN_ALL_ORDERS: usize = 30_000;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Ahead,
    Frontier,
    Done,
}

impl<E: Edges> Graph<E> {
    /// The unfinished nodes, with the hubs last; `None` if no order was found whose frontier has at most `widest`.
    fn narrow_order(&self, widest: usize, control: &Control) -> Result<Option<Vec<Node>>, Stopped> {
        let (nodes, hubs): (Vec<Node>, Vec<Node>) = self.unfinished().partition(|&node| !self.is_hub(node));
        let (mut random, mut best) = (Random::new(0), None);
        let mut cheapest = f64::MAX;
        for attempt in 0..(NODES_IN_ALL_ORDERS / nodes.len().max(1)).clamp(1, MOST_ORDERS) {
            control.check()?;
            let first = if attempt == 0 { 0 } else { random.below(nodes.len() as u32) as usize };
            let starts = nodes[first..].iter().chain(&nodes[..first]).copied();
            if let Some((order, cost)) =
                self.greedy_order(starts, widest.saturating_sub(hubs.len()), cheapest, &mut random, control)?
            {
                (best, cheapest) = (Some(order), cost);
            }
        }
        Ok(best.map(|order| [order, hubs].concat()))
    }

    /// The nodes by rows or by columns, with the hubs last.
    ///
    /// Along a line they go from one side to the other; or, `in_pairs`, from both sides inwards, with the two next to the
    /// sides left to the last. For a knight that has half the states although it is wider, and lets every second step fold.
    pub fn by_lines(&self, by_columns: bool, in_pairs: bool) -> Vec<Node> {
        let mut nodes: Vec<Node> = self.unfinished().collect();
        let length = if by_columns { self.board.rows } else { self.board.columns } as i32;
        nodes.sort_by_key(|&node| {
            let square = if by_columns { self.square(node).transposed() } else { self.square(node) };
            match square.column.min(length + 1 - square.column) {
                _ if self.is_hub(node) => (i32::MAX, 0),
                _ if !in_pairs => (square.row, 0),
                2 => (square.row, length),
                depth => (square.row, depth),
            }
        });
        nodes
    }

    /// The lines either way, and a [`Self::narrow_order`] if there is one.
    pub fn sweep_orders(&self, widest: usize, control: &Control) -> Result<Vec<Vec<Node>>, Stopped> {
        Ok([false, true]
            .map(|by_columns| self.by_lines(by_columns, false))
            .into_iter()
            .chain(self.narrow_order(widest, control)?)
            .collect())
    }

    /// A path counts as an edge between its ends.
    fn near(&self, node: Node) -> impl Iterator<Item = Node> + '_ {
        let far = Some(self.far_end(node)).filter(|&far| far != node && !self.is_hub(far));
        self.leap_neighbours(node, 0).chain(far)
    }

    /// The order and its cost, which grows as the states of a sweep do; `None` once that reaches `cheapest`.
    fn greedy_order(
        &self,
        starts: impl Iterator<Item = Node>,
        widest: usize,
        cheapest: f64,
        random: &mut Random,
        control: &Control,
    ) -> Result<Option<(Vec<Node>, f64)>, Stopped> {
        let (mut stages, mut frontier) = (vec![Stage::Ahead; self.node_count()], Vec::new());
        let (mut order, mut cost, favours_old) = (Vec::new(), 0.0, random.one_in(2));
        for start in starts {
            let mut next = (stages[start as usize] == Stage::Ahead).then_some(start);
            while let Some(node) = next {
                control.check_at(order.len() << 8 | 0xFF)?;
                order.push(node);
                stages[node as usize] = Stage::Done;
                frontier.retain(|&other| other != node);
                for other in self.near(node) {
                    if stages[other as usize] == Stage::Ahead {
                        stages[other as usize] = Stage::Frontier;
                        frontier.push(other);
                    }
                }
                cost += (0..frontier.len().min(widest)).fold(1.0, |states, _| 4.0 * states);
                if frontier.len() > widest || cost >= cheapest {
                    return Ok(None);
                }
                let stage = |node: Node| stages[node as usize];
                let candidates = frontier.iter().flat_map(|&near| self.near(near).take(widest).chain([near]));
                let rank = |&node: &Node| {
                    let fresh = self.near(node).take(2 * widest).filter(|&other| stage(other) == Stage::Ahead).count();
                    (fresh + usize::from(stage(node) == Stage::Ahead), if favours_old { 0 } else { random.bits() })
                };
                next = candidates.filter(|&node| stage(node) != Stage::Done).min_by_key(rank);
            }
        }
        Ok(Some((order, cost)))
    }
}
