//! The parts of a web to one of which any tour is confined.

use super::web::{Node, Web};

/// For a path these are the connected parts. For a cycle they are the blocks: parts that no one square cuts in two.
/// Each is in order and has all required squares, and the largest come first.
pub(super) fn regions(web: &Web) -> Vec<Vec<Node>> {
    let (mut regions, squares) = (Vec::new(), web.squares.len());
    // When the search came to each node, from 1, and the earliest node that a move from its subtree reaches.
    let (mut arrival, mut lowest, mut clock) = (vec![0u32; squares], vec![0u32; squares], 0);
    for root in 0..squares as Node {
        if arrival[root as usize] > 0 {
            continue;
        }
        let (mut path, mut unplaced, mut next) = (Vec::new(), Vec::new(), Some(root));
        loop {
            if let Some(node) = next.take() {
                clock += 1;
                (arrival[node as usize], lowest[node as usize]) = (clock, clock);
                path.push((node, web.moves_from(node), unplaced.len()));
                unplaced.push(node);
            }
            let Some((node, ways, place)) = path.last_mut() else { break };
            let (node, place) = (*node as usize, *place);
            match ways
                .map(|way| web.way(way))
                .find(|way| !(way.is_wrong && web.way(way.back).is_wrong))
                .map(|way| way.to)
            {
                Some(other) if arrival[other as usize] == 0 => next = Some(other),
                Some(other) => lowest[node] = lowest[node].min(arrival[other as usize]),
                None => match (path.pop(), path.last()) {
                    (_, Some(&(parent, ..))) if web.hub.is_none() && lowest[node] >= arrival[parent as usize] => {
                        regions.push(unplaced.drain(place..).chain([parent]).collect());
                    }
                    (_, Some(&(parent, ..))) => lowest[parent as usize] = lowest[parent as usize].min(lowest[node]),
                    (_, None) => regions.push(std::mem::take(&mut unplaced)),
                },
            }
        }
    }
    let required = |nodes: &mut dyn Iterator<Item = Node>| nodes.filter(|&node| web.is_required[node as usize]).count();
    let (all, least) = (required(&mut (0..squares as Node)), web.fewest_squares() as usize);
    regions.retain(|nodes: &Vec<Node>| nodes.len() >= least && required(&mut nodes.iter().copied()) == all);
    regions.iter_mut().for_each(|nodes| nodes.sort_unstable());
    regions.sort_by_key(|nodes| std::cmp::Reverse(nodes.len()));
    regions
}
