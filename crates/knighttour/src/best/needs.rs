//! What follows from the given moves for a tour of any length.
//!
//! A square that is entered by one move is entered by no other, and one that must be visited and has one way in left is
//! entered by that. Likewise for leaving. Unlike the solver's rules, these never assume that a square is visited.

use super::web::{Node, WayId, Web};

/// Forces and rules out moves. `None` if that leaves a required square without a way in or out.
pub(super) fn narrow(mut web: Web) -> Option<Web> {
    let mut due: Vec<Node> = web.nodes().filter(|&node| web.is_required[node as usize]).collect();
    while let Some(node) = due.pop() {
        for enters in [false, true] {
            let travelled = |web: &Web, way: WayId| if enters { web.way(way).back } else { way };
            let ways = web.ways_from(node).map(|way| travelled(&web, way));
            let left: Vec<WayId> = ways.filter(|&way| !web.way(way).is_wrong).collect();
            let is_made = |&way: &WayId| web.way(way).is_forced && web.way(web.way(way).back).is_wrong;
            match (&left[..], left.iter().copied().find(is_made)) {
                ([], _) => return None,
                (&[only], None) => {
                    web.force(web.from(only), web.way(only).to)?;
                    due.extend([web.from(only), web.way(only).to]);
                }
                (_, Some(made)) => {
                    for way in left.into_iter().filter(|&way| way != made) {
                        web.ways[way as usize].is_wrong = true;
                        // The hub has so many ways that it is not worth another look.
                        let other = if enters { web.from(way) } else { web.way(way).to };
                        due.extend(
                            Some(other).filter(|&other| web.is_required[other as usize] && Some(other) != web.hub),
                        );
                    }
                }
                _ => {}
            }
        }
    }
    Some(web)
}
