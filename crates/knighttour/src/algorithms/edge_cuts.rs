//! The cuts of at most three edges, after Nadara, Radecki, Smulewicz and Sokołowski (2021).
//!
//! Each back edge of a depth-first search gets a random word, and each tree edge the sum, modulo 2, of those that pass
//! over it. The words of a cut then add up to 0, and those of other edges hardly ever do. If a cut has a back edge, that
//! is one of a few that can be named for a tree edge of the cut. One of three tree edges is missed, and may be found from
//! another tree.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::adjacency::Lists;

const NONE: u32 = u32::MAX;

/// Vertices are known by their places in `order`, so that a subtree is a range.
pub(crate) struct Cuts {
    pub order: Vec<u32>,
    /// One side of each cut: a subtree, less a subtree inside it or an empty range. Chance may have made a cut larger.
    pub sides: Vec<[Range<u32>; 2]>,
}

/// Of the component of the root. Each vertex lists its neighbours with the numbers of the edges, and each edge has a random word.
pub(crate) fn small_cuts(graph: &Lists<(u32, u32)>, root: u32, words: &[u64]) -> Cuts {
    let (mut places, mut order) = (vec![NONE; graph.key_count()], vec![root]);
    let (mut parents, mut ends, mut sums) = (vec![NONE], vec![0], vec![0]);
    // The lower end, the upper end and the word.
    let (mut back_edges, mut stack) = (Vec::new(), vec![(0, NONE, graph.of(root).iter())]);
    places[root as usize] = 0;
    while let Some((place, arrival, untried)) = stack.last_mut() {
        let (place, next) = (*place, order.len() as u32);
        match untried.next() {
            Some(&(other, edge)) if places[other as usize] == NONE => {
                places[other as usize] = next;
                order.push(other);
                parents.push(place);
                ends.push(0);
                sums.push(0);
                stack.push((next, edge, graph.of(other).iter()));
            }
            Some(&(other, edge)) if edge != *arrival && places[other as usize] < place => {
                let (upper, word) = (places[other as usize], words[edge as usize]);
                back_edges.push((place, upper, word));
                sums[place as usize] ^= word;
                sums[upper as usize] ^= word;
            }
            Some(_) => {}
            None => {
                ends[place as usize] = next;
                stack.pop();
                if let Some(parent) = stack.last() {
                    sums[parent.0 as usize] ^= sums[place as usize];
                }
            }
        }
    }
    let subtree = |place: u32| place..ends[place as usize];
    let tree_edges: FxHashMap<u64, u32> = (1..order.len() as u32).map(|place| (sums[place as usize], place)).collect();
    let back_words: FxHashSet<u64> = back_edges.iter().map(|edge| edge.2).collect();
    let mut pairs = Vec::new();
    let mut consider = |place: u32, word: u64| {
        let rest = sums[place as usize] ^ word;
        pairs.extend((rest == 0 || back_words.contains(&rest)).then_some([place, NONE]));
        pairs.extend(
            tree_edges.get(&rest).filter(|&&other| other != place).map(|&other| [place.min(other), place.max(other)]),
        );
    };
    (1..order.len() as u32).for_each(|place| consider(place, 0));
    for kind in 0..3 {
        back_edges.sort_by_key(|&(lower, upper, _)| Reverse([upper, lower, !lower][kind]));
        // Each tree edge gets the first back edge that passes over it, and is skipped from then on.
        let mut above: Vec<u32> = (0..order.len() as u32).collect();
        for &(mut place, upper, word) in &back_edges {
            while place > upper {
                if above[place as usize] == place {
                    consider(place, word);
                    above[place as usize] = parents[place as usize];
                }
                above[place as usize] = above[above[place as usize] as usize];
                place = above[place as usize];
            }
        }
    }
    pairs.sort_unstable();
    pairs.dedup();
    pairs.retain(|&[outer, inner]| inner == NONE || subtree(outer).contains(&inner));
    let side = |[outer, inner]: [u32; 2]| [subtree(outer), if inner == NONE { outer..outer } else { subtree(inner) }];
    Cuts { sides: pairs.into_iter().map(side).collect(), order }
}
