//! Joining neighbouring cycles by exchanging two edges, whatever that costs. It takes no longer than a look at each square.

use super::census::Census;
use super::weave::Weave;
use super::web::{Node, WayId, Web};
use crate::options::{Control, Stopped};

/// Later passes over a cover join very few cycles.
const JOINING_PASSES: u32 = 4;

/// An edge at a node and one of another cycle, to be replaced by two that join their ends.
struct Exchange {
    /// That of the first edge, at the node.
    slot: usize,
    dropped: [WayId; 2],
    taken: [WayId; 2],
}

pub(super) fn join(web: &Web, weave: &mut Weave, keeps_direction: bool, control: &Control) -> Result<(), Stopped> {
    // Each node has a node of its cycle, and so on to one that has itself.
    let mut heads = Vec::new();
    for pass in 0..JOINING_PASSES {
        // The image of an exchange may part what that has joined.
        if pass == 0 || !web.images.is_empty() {
            heads = Census::with_cycles(web, weave).1.heads;
        }
        let mut has_joined = false;
        for node in web.square_nodes() {
            control.check_at(node as usize)?;
            if let Some(Exchange { slot, dropped, taken }) = exchange_at(web, weave, keeps_direction, node, &mut heads)
            {
                let [one, other] = [node, web.way(taken[0]).to].map(|node| head(&mut heads, node));
                (heads[one as usize], has_joined) = (other, true);
                for (way, slot) in dropped.into_iter().zip([slot, 1 - slot]) {
                    web.orbit(way).for_each(|way| weave.unlink(web, way, slot));
                }
                taken.into_iter().flat_map(|way| web.orbit(way)).for_each(|way| weave.link(web, way, slot));
            }
        }
        if !has_joined {
            break;
        }
    }
    Ok(())
}

fn exchange_at(web: &Web, weave: &Weave, keeps_direction: bool, node: Node, heads: &mut [Node]) -> Option<Exchange> {
    let is_open = |way: WayId, slot: usize| !(web.way(way).is_shunned || keeps_direction && web.is_wrong_in(way, slot));
    for taken in web.moves_from(node).filter(|_| !weave.is_unused(node)) {
        let other = web.way(taken).to;
        if weave.is_unused(other) || head(heads, other) == head(heads, node) {
            continue;
        }
        for (slot, other_slot) in [(0, 1), (1, 0), (0, 0), (1, 1)].into_iter().take(if keeps_direction { 2 } else { 4 })
        {
            let dropped = [weave.at(node)[slot], weave.at(other)[other_slot]];
            let [next, other_next] = dropped.map(|way| web.way(way).to);
            let corners = [node, other, next, other_next];
            let are_apart =
                || corners.iter().flat_map(|&each| web.alike(each).skip(1)).all(|image| !corners.contains(&image));
            if let Some(closing) = web.between(other_next, next)
                && [taken, closing].iter().all(|&way| is_open(way, slot) && !weave.has(web, way))
                && dropped.iter().all(|&way| !web.way(way).is_settled())
                && are_apart()
            {
                return Some(Exchange { slot, dropped, taken: [taken, closing] });
            }
        }
    }
    None
}

fn head(heads: &mut [Node], mut node: Node) -> Node {
    while heads[node as usize] != node {
        heads[node as usize] = heads[heads[node as usize] as usize];
        node = heads[node as usize];
    }
    node
}
