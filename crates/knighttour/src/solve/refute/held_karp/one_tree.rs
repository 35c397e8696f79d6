//! The minimum 1-tree, by Kruskal's algorithm: the lightest graph that has a tour's shape, if the degrees are left free.
//!
//! An open tour is a spanning tree with an edge to each hub. A closed tour is a spanning tree and its
//! own heaviest edge, which weighs no less than the heaviest of the lightest tree; so that one counts twice.

use crate::algorithms::union_find::UnionFind;
use crate::solve::network::{Network, Vertex};

/// The bits of one pass of the radix sort.
const DIGIT: u32 = 11;

pub(super) struct Tree {
    /// The paths of taken edges, which every tree includes.
    paths: UnionFind,
    path_count: u32,
    parts: UnionFind,
    /// Each leap's weight, and its ends.
    sorted: Vec<(u32, [Vertex; 2])>,
    spare: Vec<(u32, [Vertex; 2])>,
    starts: Vec<u32>,
    /// How many more edges than it needs each vertex had in the last tree.
    pub excess: Vec<i32>,
}

impl Tree {
    pub fn new(network: &Network) -> Self {
        let (mut paths, mut path_count) = (UnionFind::default(), 0);
        network.vertices().for_each(|_| paths.add(1));
        for (vertex, &far) in (0..).zip(&network.far_end).filter(|(vertex, _)| !network.hubs.contains(vertex)) {
            path_count += u32::from(vertex <= far);
            if vertex < far {
                paths.join(vertex, far);
            }
        }
        let (sorted, spare, starts, excess) = Default::default();
        Self { parts: paths.clone(), paths, path_count, sorted, spare, starts, excess }
    }

    /// How much more the lightest tree weighs than a tour would. Above 0, there is no tour.
    pub fn surplus(&mut self, network: &Network, weights: &[i32]) -> i64 {
        self.sort(network, weights);
        self.excess.clear();
        self.excess.extend(network.need.iter().map(|&need| -i32::from(need)));
        self.parts.reset_to(&self.paths);
        let mut parts = self.path_count;
        for &(_, ends) in &self.sorted {
            let [one, other] = ends.map(|end| self.parts.find(end));
            if one != other {
                self.parts.join(one, other);
                parts -= 1;
                let times = if parts == 1 && network.hubs.is_empty() { 2 } else { 1 };
                for end in ends {
                    self.excess[end as usize] += times;
                }
                if parts == 1 {
                    break;
                }
            }
        }
        for &hub in &network.hubs {
            let ends = network.incident(hub).iter().map(|incident| incident.0 as usize);
            ends.min_by_key(|&end| weights[end]).into_iter().for_each(|end| self.excess[end] += 1);
            self.excess[hub as usize] = 0;
        }
        if parts > 1 || self.path_count < 2 {
            return i64::MIN;
        }
        self.excess.iter().zip(weights).map(|(&excess, &weight)| i64::from(excess) * i64::from(weight)).sum()
    }

    fn sort(&mut self, network: &Network, weights: &[i32]) {
        let weigh = |&[one, other]: &[Vertex; 2]| weights[one as usize] + weights[other as usize];
        let leaps = &network.edges[..network.leap_count as usize];
        let (least, most) =
            leaps.iter().map(weigh).fold((i32::MAX, i32::MIN), |(least, most), each| (least.min(each), most.max(each)));
        self.sorted.clear();
        self.sorted.extend(leaps.iter().map(|ends| (weigh(ends).abs_diff(least), *ends)));
        self.spare.resize(leaps.len(), (0, [0; 2]));
        let spread = most.abs_diff(least);
        for shift in (0..u32::BITS).step_by(DIGIT as usize).take_while(|shift| spread >> shift > 0) {
            let digit = |weight: u32| (weight >> shift & ((1 << DIGIT) - 1)) as usize;
            self.starts.clear();
            self.starts.resize((spread >> shift).min(1 << DIGIT) as usize + 2, 0);
            for leap in &self.sorted {
                self.starts[digit(leap.0) + 1] += 1;
            }
            for place in 1..self.starts.len() {
                self.starts[place] += self.starts[place - 1];
            }
            for &leap in &self.sorted {
                let start = &mut self.starts[digit(leap.0)];
                self.spare[*start as usize] = leap;
                *start += 1;
            }
            std::mem::swap(&mut self.sorted, &mut self.spare);
        }
    }
}
