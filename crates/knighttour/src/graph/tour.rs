//! From a cycle through all nodes back to a tour.

use super::bits::StrideTable;
use super::{Graph, HUB_BIT, NO_NODE, Node, Premises};
use crate::model::{Problem, Tour};
use crate::options::{Control, Stopped};
use crate::threads::Threads;

const NO_LEAP: u8 = 15;

/// A cover with a byte for each square. Following a cycle is a chain of dependent reads all over the
/// board, which on a large board is quick only in so compact a form.
pub(crate) struct Circuits<'a> {
    graph: &'a Graph,
    /// The bits of a square's two edges, four bits each: its exit's first in a split graph.
    edges: Vec<u8>,
    /// The index that each hub is joined to.
    hub_squares: [u32; 2],
}

impl Circuits<'_> {
    /// Gives `visit` the exit of each square on the cycle through `first`, and each hub, in order.
    #[inline]
    pub fn follow(&self, first: Node, control: &Control, mut visit: impl FnMut(Node)) -> Result<(), Stopped> {
        let graph = self.graph;
        let strides = graph.square_strides();
        let (start, mut arrival) = match first.checked_sub(graph.first_hub) {
            Some(_) => (self.hub_squares[0], HUB_BIT),
            None => (first >> graph.split, u32::from(self.edges[(first >> graph.split) as usize] >> 4)),
        };
        let mut index = start;
        for turn in 0.. {
            control.check_at(turn)?;
            visit(index << graph.split);
            let both = u32::from(self.edges[index as usize]);
            let departure = (both ^ both >> 4 ^ arrival) & 15;
            (index, arrival) = match departure.checked_sub(HUB_BIT) {
                None => (index.wrapping_add(strides[departure as usize & 7]), departure ^ 3),
                Some(hub) => {
                    visit(graph.first_hub + hub);
                    visit(graph.first_hub + (hub ^ 1));
                    (self.hub_squares[(hub ^ 1) as usize], departure ^ 1)
                }
            };
            if index == start {
                break;
            }
        }
        Ok(())
    }
}

impl Graph {
    /// The taken edges together with `links[node]` at each node that still needs some.
    pub fn circuits(&self, links: &[[Node; 2]], threads: Threads) -> Circuits<'_> {
        let mut edges = vec![0; (self.first_hub >> self.split) as usize];
        threads.fill(&mut edges, |first, edges| self.pack_leaps(links, first, edges));
        let joined = |hub: Node| self.hub(hub).taken.unwrap_or_else(|| links[hub as usize][0]);
        let mut hub_squares = [0; 2];
        for (which, square) in (0..).zip(&mut hub_squares).filter(|_| self.open) {
            let node = joined(self.first_hub + which);
            *square = node >> self.split;
            // A square's edge to a hub goes where it has no leap.
            let both = &mut edges[*square as usize];
            let shift = if self.is_split() { 4 * (node & 1) } else { 4 * u32::from(*both & 15 != NO_LEAP) };
            *both = *both & !(15 << shift) | ((HUB_BIT + which) << shift) as u8;
        }
        Circuits { graph: self, edges, hub_squares }
    }

    /// Fills in the leaps of the squares from `first` on.
    fn pack_leaps(&self, links: &[[Node; 2]], first: usize, edges: &mut [u8]) {
        let lowest = |leaps: u8| (u32::from(leaps) | 1 << NO_LEAP).trailing_zeros() as u8;
        let nodes = first << self.split..(first + edges.len()) << self.split;
        let (free, taken, links) = (&self.free[nodes.clone()], &self.taken[nodes.clone()], &links[nodes.clone()]);
        // A link that is no edge to choose, such as one to the far end of a path, matches no free edge.
        let used = |place: usize, slot: usize, table: &StrideTable| {
            let stride = links[place][slot].wrapping_sub((nodes.start + place) as Node);
            table.leaps(stride) & free[place] as u8 | taken[place] as u8
        };
        let [even, odd] = &self.leaps_by_stride;
        if self.is_split() {
            for (place, both) in edges.iter_mut().enumerate() {
                *both = lowest(used(2 * place, 0, even)) | lowest(used(2 * place + 1, 0, odd)) << 4;
            }
        } else {
            for (place, both) in edges.iter_mut().enumerate() {
                let leaps = used(place, 0, even) | used(place, 1, even);
                *both = lowest(leaps) | lowest(leaps & leaps.wrapping_sub(1)) << 4;
            }
        }
    }

    /// The tour of a cover that is one cycle. An open tour runs from the first hub to the second.
    pub fn tour(&self, links: &[[Node; 2]], control: &Control) -> Result<Tour, Stopped> {
        let mut indices = Vec::with_capacity(self.squares as usize);
        let present = |&node: &Node| self.is_present(node);
        let first = (0..if self.open { 0 } else { self.first_hub }).find(present).unwrap_or(self.first_hub);
        self.circuits(links, control.threads).follow(first, control, |node| {
            if !self.is_hub(node) {
                indices.push(node >> self.split);
            }
        })?;
        Ok(Tour { board: self.board, closed: !self.open, indices })
    }

    /// The tour of a graph that is complete.
    pub fn completed_tour(&self, control: &Control) -> Result<Tour, Stopped> {
        self.tour(&vec![[0; 2]; self.node_count()], control)
    }

    /// Each node's two neighbours in a tour that [`Self::tour`] gave.
    pub fn links(&self, tour: &Tour) -> Vec<[Node; 2]> {
        let hub = |which: Node| self.open.then_some(self.first_hub + which);
        let visited = tour
            .indices
            .iter()
            .flat_map(|&index| (0..=self.split).rev().map(move |entry| (index << self.split) + entry));
        let nodes: Vec<Node> = hub(0).into_iter().chain(visited).chain(hub(1)).collect();
        let mut links = vec![[NO_NODE; 2]; self.node_count()];
        for (&node, &next) in nodes.iter().zip(nodes.iter().cycle().skip(1)) {
            (links[node as usize][0], links[next as usize][1]) = (next, node);
        }
        links
    }
}

/// Turns a tour that was found without direction to follow the given moves, and begins a closed
/// one at the start.
pub(crate) fn orient(problem: &Problem, found_with_direction: bool, tour: &mut Tour) {
    if let Some(given) = problem.given.first().filter(|_| !found_with_direction)
        && !tour.moves().any(|step| step == given.step)
    {
        tour.reverse();
    }
    if let Some(start) = problem.start.filter(|_| tour.closed) {
        tour.begin_at(start);
    }
}

impl Premises<'_> {
    /// The tour of a board with one square, which needs no graph.
    pub fn lone_square(&self) -> Option<Tour> {
        let index = (self.problem.square_count() == 1).then(|| self.present.iter().position(|&present| present))??;
        Some(Tour { board: self.problem.board, closed: false, indices: vec![index as u32] })
    }
}
