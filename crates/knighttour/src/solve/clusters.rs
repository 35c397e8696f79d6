//! Nested clusters of a network, which follow its rooms without knowing any geometry.
//!
//! An edge is strong if it lies on many cycles of four, which an edge through a gate does not. Each
//! vertex joins its strongest neighbour, and the clusters then do the same, until every connected
//! part is one cluster. This is the aggregation of algebraic multigrid.

use super::network::{Network, Vertex};
use crate::options::{Control, Stopped};

const UNPLACED: u32 = u32::MAX;
/// The cycles are counted among so many neighbours of each vertex, so that their number fits in a byte.
const MOST_NEIGHBOURS: usize = 15;

/// The clusters of one size.
pub(crate) struct Level {
    /// The cluster of each member of the level below; at the first level, of each vertex.
    pub parents: Vec<u32>,
    /// The number of leaps that leave each cluster.
    pub boundaries: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Bond {
    other: u32,
    leaps: u32,
    strength: f32,
}

/// The graph of one level's clusters.
#[derive(Default)]
struct Bonds {
    ends: Vec<usize>,
    bonds: Vec<Bond>,
    sizes: Vec<u32>,
}

/// From the smallest clusters to the largest.
pub(crate) fn levels(network: &Network, control: &Control) -> Result<Vec<Level>, Stopped> {
    let (mut graph, mut levels) = (Bonds::of_vertices(network, control)?, Vec::new());
    while !graph.bonds.is_empty() {
        control.check()?;
        let (parents, count) = graph.pair_off();
        graph = graph.contracted(&parents, count);
        let boundary = |cluster: usize| graph.of(cluster).iter().map(|bond| bond.leaps).sum();
        levels.push(Level { parents, boundaries: (0..count).map(boundary).collect() });
    }
    Ok(levels)
}

/// Sorts vertices so that each cluster's stand together.
pub(crate) fn sort_by_cluster<T>(levels: &[Level], items: &mut [T], vertex: impl Fn(&T) -> Vertex) {
    items.sort_by_cached_key(|item| {
        let mut member = vertex(item);
        let mut ancestors: Vec<u32> = Vec::with_capacity(levels.len());
        for level in levels {
            member = level.parents[member as usize];
            ancestors.push(member);
        }
        ancestors.reverse();
        ancestors
    });
}

impl Bonds {
    fn of_vertices(network: &Network, control: &Control) -> Result<Self, Stopped> {
        let mut graph = Self { sizes: vec![1; network.nodes.len()], ..Self::default() };
        // How many neighbours each vertex shares with the one at hand.
        let mut shared = vec![0u8; network.nodes.len()];
        for vertex in network.vertices() {
            control.check_at(vertex as usize)?;
            let some_near = |vertex: Vertex| network.leap_neighbours(vertex).take(MOST_NEIGHBOURS);
            let two_away = || some_near(vertex).flat_map(some_near);
            two_away().for_each(|far| shared[far as usize] += 1);
            shared[vertex as usize] = 1;
            for other in network.leap_neighbours(vertex) {
                let cycles: u8 = some_near(other).map(|far| shared[far as usize].saturating_sub(1)).sum();
                graph.bonds.push(Bond { other, leaps: 1, strength: 0.3 + f32::from(cycles) });
            }
            two_away().for_each(|far| shared[far as usize] = 0);
            graph.ends.push(graph.bonds.len());
        }
        Ok(graph)
    }

    fn of(&self, member: usize) -> &[Bond] {
        &self.bonds[member.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[member]]
    }

    /// The new cluster of each member, and their number.
    fn pair_off(&self) -> (Vec<u32>, usize) {
        let (mut parents, mut count) = (vec![UNPLACED; self.ends.len()], 0);
        for member in 0..parents.len() {
            if parents[member] != UNPLACED {
                continue;
            }
            // A neighbour that is still alone counts double, which keeps the clusters small.
            let pull = |bond: &Bond| {
                let alone = parents[bond.other as usize] == UNPLACED;
                bond.strength * if alone { 2.0 } else { 1.0 } / (self.sizes[bond.other as usize] as f32).sqrt()
            };
            let strongest = self.of(member).iter().max_by(|one, other| pull(one).total_cmp(&pull(other)));
            let partner = strongest.map_or(member, |bond| bond.other as usize);
            if parents[partner] == UNPLACED {
                parents[partner] = count;
                count += 1;
            }
            parents[member] = parents[partner];
        }
        (parents, count as usize)
    }

    fn contracted(&self, parents: &[u32], count: usize) -> Self {
        let mut members: Vec<u32> = (0..parents.len() as u32).collect();
        members.sort_by_key(|&member| parents[member as usize]);
        let (mut graph, mut slots) = (Self::default(), vec![usize::MAX; count]);
        for cluster in members.chunk_by(|&one, &other| parents[one as usize] == parents[other as usize]) {
            let (own, first) = (parents[cluster[0] as usize], graph.bonds.len());
            for bond in cluster.iter().flat_map(|&member| self.of(member as usize)) {
                let other = parents[bond.other as usize];
                let slot = &mut slots[other as usize];
                if (first..graph.bonds.len()).contains(slot) {
                    graph.bonds[*slot].leaps += bond.leaps;
                    graph.bonds[*slot].strength += bond.strength;
                } else if other != own {
                    *slot = graph.bonds.len();
                    graph.bonds.push(Bond { other, ..*bond });
                }
            }
            graph.ends.push(graph.bonds.len());
            graph.sizes.push(cluster.iter().map(|&member| self.sizes[member as usize]).sum());
        }
        graph
    }
}
