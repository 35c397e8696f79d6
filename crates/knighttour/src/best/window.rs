//! A part of a web, to be changed while the rest stays as it is.
//!
//! Each path that leaves the part and comes back becomes one forced edge, so the window has the same cycles as the whole.

use super::weave::Weave;
use super::web::{NO_NODE, NO_WAY, Node, Way, WayId, Web};

pub(super) struct Window {
    pub web: Web,
    /// The node and the way of the whole that each of its own stands for.
    pub outer_nodes: Vec<Node>,
    pub outer_ways: Vec<WayId>,
    /// For each way, what lies along it outside the window.
    pub beyond: Vec<Beyond>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Beyond {
    pub squares: u32,
    pub has_required: bool,
}

/// The wanted nodes nearest to a centre, which come first, with their images. There are about `most`.
pub(super) fn ball(web: &Web, centre: Node, most: usize, is_wanted: impl Fn(Node) -> bool) -> Vec<Node> {
    let (mut nodes, mut seen) = (vec![centre], rustc_hash::FxHashSet::from_iter([centre]));
    let mut next = 0;
    while next < nodes.len() && nodes.len() < most {
        let around = web.neighbours(nodes[next]).chain(web.alike(nodes[next]));
        nodes.extend(around.filter(|&other| is_wanted(other) && seen.insert(other)).collect::<Vec<_>>());
        next += 1;
    }
    let images: Vec<Node> = nodes.iter().flat_map(|&node| web.alike(node)).collect();
    nodes.extend(images.into_iter().filter(|&image| seen.insert(image)));
    nodes
}

impl Window {
    /// The window of some squares, the hub and the clues, and what a weave of cycles has in it. `outside` is empty,
    /// unless the whole is a window itself.
    pub fn new(whole: &Web, outside: &[Beyond], weave: &Weave, mut nodes: Vec<Node>) -> (Self, Weave) {
        nodes.extend(whole.hub);
        nodes.extend((0..).zip(&whole.steps).filter(|each| *each.1 > 0).flat_map(|each| whole.alike(each.0)));
        nodes.sort_unstable();
        nodes.dedup();
        let mut inner = vec![NO_NODE; whole.node_count()];
        (0..).zip(&nodes).for_each(|(node, &outer)| inner[outer as usize] = node);
        let is_inside = |node: Node| inner[node as usize] != NO_NODE;
        let [hub, first_clue] = [whole.hub, whole.first_clue].map(|node| node.map(|node| inner[node as usize]));
        let mut web = Web { hub, first_clue, last_step: whole.last_step, ..Web::default() };
        let mut outer_ways = vec![NO_WAY];
        for &node in &nodes {
            web.first.push(outer_ways.len() as WayId);
            web.squares.extend(whole.squares.get(node as usize));
            web.steps.extend(whole.steps.get(node as usize));
            web.is_required.push(whole.is_required[node as usize]);
            let is_kept = |way: &WayId| is_inside(whole.way(*way).to) || weave.at(node).contains(way);
            outer_ways.extend(whole.ways_from(node).filter(is_kept));
        }
        web.first.push(outer_ways.len() as WayId);
        let inner_way = |outer: WayId| {
            let node = Some(inner[whole.from(outer) as usize]).filter(|&node| node != NO_NODE && outer != NO_WAY);
            let among =
                node.map_or(0..0, |node| web.first[node as usize] as usize..web.first[node as usize + 1] as usize);
            outer_ways[among.clone()].binary_search(&outer).map_or(NO_WAY, |place| (among.start + place) as WayId)
        };
        let (mut ways, mut beyond) =
            (vec![Way::default(); outer_ways.len()], vec![Beyond::default(); outer_ways.len()]);
        for (id, &outer) in (0..).zip(&outer_ways).skip(1) {
            if ways[id as usize].back != NO_WAY {
                continue;
            }
            let (mut last, mut passed, mut wrong) = (outer, Beyond::default(), [false; 2]);
            loop {
                let way = whole.way(last);
                wrong = [wrong[0] | way.is_wrong, wrong[1] | whole.way(way.back).is_wrong];
                let along = outside.get(last as usize).copied().unwrap_or_default();
                passed = Beyond {
                    squares: passed.squares + along.squares,
                    has_required: passed.has_required | along.has_required,
                };
                if is_inside(way.to) {
                    break;
                }
                passed.squares += 1;
                passed.has_required |= whole.is_required[way.to as usize];
                last = weave.after(whole, last);
            }
            let (outer_back, back) = (whole.way(last).back, inner_way(whole.way(last).back));
            for (own, outer, other, outer_other, is_wrong) in
                [(id, outer, back, outer_back, wrong[0]), (back, outer_back, id, outer, wrong[1])]
            {
                let (way, to) = (*whole.way(outer), inner[whole.from(outer_other) as usize]);
                ways[own as usize] =
                    Way { to, back: other, is_wrong, is_forced: way.is_forced || passed.squares > 0, ..way };
                beyond[own as usize] = passed;
            }
        }
        let images = outer_ways.iter().filter_map(|&outer| whole.images.get(outer as usize));
        let images = images.map(|&image| inner_way(image)).collect();
        let own = Weave(nodes.iter().map(|&node| weave.at(node).map(inner_way)).collect());
        (web.ways, web.images) = (ways, images);
        (Self { web, outer_nodes: nodes, outer_ways, beyond }, own)
    }

    pub fn put_back(&self, own: &Weave, weave: &mut Weave) {
        for (&node, links) in self.outer_nodes.iter().zip(&own.0) {
            weave.0[node as usize] = links.map(|way| self.outer_ways[way as usize]);
        }
    }
}
