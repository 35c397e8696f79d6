//! Following the cycles of a cover, square by square.
//!
//! That is a chain of dependent reads all over the board, which on a large board is quick only if the cover is
//! first put into a compact form.

use super::bits::StrideTable;
use super::{Edges, Graph, NO_NODE, Node, Set, Slots, Strides};
use crate::options::{Control, Stopped};
use crate::threads::Threads;

const NO_LEAP: u8 = 15;
const HUB_SLOT: u32 = Strides::HUB_SLOT;

pub(crate) struct Circuits {
    split: u32,
    first_hub: Node,
    /// The index that each hub is joined to.
    hub_squares: [u32; 2],
    ways: Ways,
}

/// The two edges of each square: its exit's first in a split graph.
enum Ways {
    /// As two slots of four bits each, with what each leap adds to an index.
    Packed(Vec<u8>, [u32; 8]),
    /// As the exits of the squares that they lead to, or as hubs.
    Listed(Vec<[Node; 2]>),
}

impl Circuits {
    /// Gives `visit` the exit of each square on the cycle through `first`, and each hub, in order.
    #[inline]
    pub fn follow(&self, first: Node, control: &Control, mut visit: impl FnMut(Node)) -> Result<(), Stopped> {
        let (split, first_hub) = (self.split, self.first_hub);
        let from_hub = first >= first_hub;
        let start = if from_hub { self.hub_squares[0] } else { first >> split };
        let mut index = start;
        match &self.ways {
            Ways::Packed(edges, strides) => {
                let mut arrival = if from_hub { HUB_SLOT } else { u32::from(edges[start as usize] >> 4) };
                for turn in 0.. {
                    control.check_at(turn)?;
                    visit(index << split);
                    let both = u32::from(edges[index as usize]);
                    let departure = (both ^ both >> 4 ^ arrival) & 15;
                    (index, arrival) = match departure.checked_sub(HUB_SLOT) {
                        None => (index.wrapping_add(strides[departure as usize & 7]), departure ^ 3),
                        Some(hub) => (self.cross_hubs(hub, &mut visit), departure ^ 1),
                    };
                    if index == start {
                        break;
                    }
                }
            }
            Ways::Listed(ways) => {
                let mut previous = if from_hub { first_hub } else { ways[start as usize][1] };
                for turn in 0.. {
                    control.check_at(turn)?;
                    visit(index << split);
                    let next = ways[index as usize][0] ^ ways[index as usize][1] ^ previous;
                    (index, previous) = match next.checked_sub(first_hub) {
                        None => (next >> split, index << split),
                        Some(hub) => (self.cross_hubs(hub, &mut visit), first_hub + (hub ^ 1)),
                    };
                    if index == start {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    /// Visits one hub and then the other, and returns the index beyond them.
    #[inline]
    fn cross_hubs(&self, hub: u32, visit: &mut impl FnMut(Node)) -> u32 {
        visit(self.first_hub + hub);
        visit(self.first_hub + (hub ^ 1));
        self.hub_squares[(hub ^ 1) as usize]
    }
}

impl<E: Edges> Graph<E> {
    /// The taken edges together with `links[node]` at each node that still needs some.
    pub fn circuits(&self, links: &[[Node; 2]], threads: Threads) -> Circuits {
        let joined = |hub: Node| self.hub(hub).taken.unwrap_or_else(|| links[hub as usize][0]);
        let hub_nodes = self.open.then(|| [self.first_hub, self.first_hub + 1].map(joined));
        let ways = match self.regular() {
            Some(graph) => Ways::Packed(graph.packed(links, hub_nodes, threads), graph.leaper().strides(self.board)),
            None => Ways::Listed(self.listed(links, threads)),
        };
        let hub_squares = hub_nodes.unwrap_or_default().map(|node| node >> self.split);
        Circuits { split: self.split, first_hub: self.first_hub, hub_squares, ways }
    }

    fn listed(&self, links: &[[Node; 2]], threads: Threads) -> Vec<[Node; 2]> {
        let ends = |node: Node| {
            let chosen = links[node as usize][..self.need(node)].iter().copied();
            let exit = |other: Node| if self.is_hub(other) { other } else { other & !self.split };
            chosen.chain(self.slots(Set::Taken, node).map(move |slot| self.edges.target(node, slot))).map(exit)
        };
        let mut ways = vec![[0; 2]; (self.first_hub >> self.split) as usize];
        threads.fill(&mut ways, |first, ways| {
            for (index, both) in (first as Node..).zip(ways) {
                let mut own = ends(index << self.split);
                let (first, second) =
                    (own.next(), if self.is_split() { ends(2 * index + 1).next() } else { own.next() });
                *both = [first, second].map(|end| end.unwrap_or(NO_NODE));
            }
        });
        ways
    }
}

impl Graph<Strides> {
    fn packed(&self, links: &[[Node; 2]], hub_nodes: Option<[Node; 2]>, threads: Threads) -> Vec<u8> {
        let mut edges = vec![0; (self.first_hub >> self.split) as usize];
        threads.fill(&mut edges, |first, edges| self.pack_leaps(links, first, edges));
        for (which, node) in (0..).zip(hub_nodes.into_iter().flatten()) {
            // A square's edge to a hub goes where it has no leap.
            let both = &mut edges[(node >> self.split) as usize];
            let shift = if self.is_split() { 4 * (node & 1) } else { 4 * u32::from(*both & 15 != NO_LEAP) };
            *both = *both & !(15 << shift) | ((HUB_SLOT + which) << shift) as u8;
        }
        edges
    }

    /// Fills in the leaps of the squares from `first` on.
    fn pack_leaps(&self, links: &[[Node; 2]], first: usize, edges: &mut [u8]) {
        let lowest = |leaps: u8| (u32::from(leaps) | 1 << NO_LEAP).trailing_zeros() as u8;
        let nodes = first << self.split..(first + edges.len()) << self.split;
        let (free, taken, links) =
            (&self.edges.free[nodes.clone()], &self.edges.taken[nodes.clone()], &links[nodes.clone()]);
        // A link that is no edge to choose, such as one to the far end of a path, matches no free edge.
        let used = |place: usize, slot: usize, table: &StrideTable| {
            let stride = links[place][slot].wrapping_sub((nodes.start + place) as Node);
            table.leaps(stride) & free[place] as u8 | taken[place] as u8
        };
        let [even, odd] = &self.edges.leaps_by_stride;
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
}
