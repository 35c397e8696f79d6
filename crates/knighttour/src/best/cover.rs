//! Cycles that cover as many squares as they can.
//!
//! The largest set of moves makes cycles and paths. The ends of the paths are joined by alternating paths, or eaten away
//! where they cannot be, which costs few squares. Then the cycles are joined.

use super::move_graph::{HalfEdgeId, MoveGraph, NO_HALF_EDGE, Node};
use super::two_matching::TwoMatching;
use super::two_opt::join;
use crate::options::{Control, Stopped};
use crate::random::Random;

/// A cover that is made without push-relabel looks so far for room, in turn. Further costs more than the windows would.
const REACHES_FOR_ROOM: [usize; 4] = [1, 16, 256, 4096];
/// An end of a path first looks so far for another, in gaps that it could move to.
const FIRST_REACH_OF_AN_END: usize = 64;
/// For each end, so often a required one may pass its gap to a neighbour.
const ESCAPES: usize = 20;

/// A 2-matching of cycles with all forced edges and required squares, unless it fails to find one. It sets out from `filled`,
/// or else from moves of its own choosing.
pub(super) fn cover(
    graph: &MoveGraph,
    keeps_direction: bool,
    filled: Option<&TwoMatching>,
    random: &mut Random,
    control: &Control,
) -> Result<Option<TwoMatching>, Stopped> {
    let Some(matching) = filled.cloned().or_else(|| TwoMatching::forced(graph, keeps_direction)) else {
        return Ok(None);
    };
    let (marks, has_images) = (vec![0; 2 * graph.node_count()], !graph.images.is_empty());
    let mut cover = Cover { graph, matching, keeps_direction, has_images, marks, searches: 0, queue: Vec::new() };
    if filled.is_none() {
        cover.fill(random, control)?;
    }
    if !cover.close_ends(random, control)? {
        return Ok(None);
    }
    join(graph, &mut cover.matching, keeps_direction, control)?;
    Ok(Some(cover.matching))
}

struct Cover<'a> {
    graph: &'a MoveGraph,
    matching: TwoMatching,
    keeps_direction: bool,
    has_images: bool,
    /// The number of the last search that came to each node. Where direction is kept, it has one for either slot.
    marks: Vec<u32>,
    searches: u32,
    /// The gaps that a search has moved to, after the one that it began with.
    queue: Vec<Gap>,
}

#[derive(Clone, Copy)]
struct Gap {
    node: Node,
    /// The place in the queue of the one before, and the step from that.
    before: u32,
    step: Step,
}

/// A gap takes one half-edge, and the far end of that gives up another or none.
type Step = [HalfEdgeId; 2];

#[derive(Clone, Copy, PartialEq)]
enum Aim {
    /// One more edge.
    AnyRoom,
    /// Two gaps fewer.
    OtherEnd,
    /// The gap at a square that may be left out.
    Escape,
}

impl Cover<'_> {
    /// Whether this is the first time that the search comes to a node, or to an image of it.
    fn visit(&mut self, node: Node, slot: usize) -> bool {
        let place = |node: Node| 2 * node as usize + slot * usize::from(self.keeps_direction);
        let is_new = self.marks[place(node)] != self.searches;
        if is_new && self.has_images {
            self.graph.alike(node).for_each(|image| self.marks[place(image)] = self.searches);
        } else if is_new {
            self.marks[place(node)] = self.searches;
        }
        is_new
    }

    fn change(&mut self, half: HalfEdgeId, slot: usize, removes: bool) {
        for half in self.graph.orbit(half).filter(|&half| half != NO_HALF_EDGE) {
            if removes {
                self.matching.unlink(self.graph, half, slot)
            } else {
                self.matching.link(self.graph, half, slot)
            }
        }
    }

    /// Fills a slot by the shortest alternating path, and gives the node at its end. Otherwise it says whether it has
    /// seen all that it could, in `reach` gaps.
    fn search(
        &mut self,
        (node, slot): (Node, usize),
        aim: Aim,
        reach: usize,
        random: &mut Random,
    ) -> Result<Node, bool> {
        self.searches += 1;
        self.queue.clear();
        self.queue.push(Gap { node, before: 0, step: [NO_HALF_EDGE; 2] });
        self.visit(node, slot);
        let turn = random.bits() >> 8;
        for place in 0..reach {
            let gap = *self.queue.get(place).ok_or(true)?;
            if let Some(last) = self.move_on(place as u32, slot, aim, turn, random) {
                return Ok(self.follow(gap, last, slot));
            }
        }
        Err(false)
    }

    /// Queues the gaps that one can move to, unless there is a step from it that ends the path.
    #[inline]
    fn move_on(&mut self, place: u32, slot: usize, aim: Aim, turn: u32, random: &mut Random) -> Option<Step> {
        let (graph, gap) = (self.graph, self.queue[place as usize]);
        let (half_edges, own) = (
            if aim == Aim::AnyRoom { graph.moves_from(gap.node) } else { graph.half_edges_from(gap.node) },
            self.matching.at(gap.node),
        );
        let first = half_edges.start + turn % (half_edges.len() as u32).max(1);
        for taken in (first..half_edges.end).chain(half_edges.start..first) {
            let half = graph.half_edge(taken);
            let is_barred = match self.keeps_direction {
                true => graph.is_wrong_in(taken, slot) || own[slot] == taken,
                false => own.contains(&taken) || half.is_shunned,
            };
            if is_barred {
                continue;
            } else if aim == Aim::OtherEnd && self.closes_by_itself(taken) {
                return Some([taken, NO_HALF_EDGE]);
            } else if !self.visit(half.to, 1 - slot) {
                continue;
            }
            let links = self.matching.at(half.to);
            let links = if self.keeps_direction { &links[1 - slot..][..1] } else { &links[..] };
            if links.contains(&NO_HALF_EDGE) {
                if aim != Aim::OtherEnd || self.matching.gap(graph, half.to).is_some() {
                    return Some([taken, NO_HALF_EDGE]);
                }
                continue;
            }
            for &dropped in links {
                let node = graph.half_edge(dropped).to;
                if graph.half_edge(dropped).is_forced || !self.visit(node, slot) {
                    continue;
                }
                let is_done = match aim {
                    Aim::AnyRoom => false,
                    Aim::OtherEnd => self.matching.at(node).contains(&NO_HALF_EDGE),
                    Aim::Escape => random.one_in(2),
                };
                if is_done && !graph.is_required[node as usize] {
                    return Some([taken, dropped]);
                }
                self.queue.push(Gap { node, before: place, step: [taken, dropped] });
            }
        }
        None
    }

    /// Whether a half-edge leads from a gap to its own image, or back to a root that has room for both ends of the path.
    fn closes_by_itself(&self, taken: HalfEdgeId) -> bool {
        let (half, root) = (self.graph.half_edge(taken), self.queue[0].node);
        match self.has_images {
            true => self.graph.images[taken as usize] == half.back,
            false => half.to == root && !self.keeps_direction && self.matching.is_unused(root),
        }
    }

    /// Makes the steps from its root to a gap, and one more.
    fn follow(&mut self, gap: Gap, last: Step, slot: usize) -> Node {
        let earlier = std::iter::successors(Some(gap), |gap| Some(self.queue[gap.before as usize])).map(|gap| gap.step);
        let steps: Vec<Step> = earlier.take_while(|step| step[0] != NO_HALF_EDGE).chain([last]).collect();
        for step in &steps {
            self.change(step[1], 1 - slot, true);
        }
        for step in &steps {
            self.change(step[0], slot, false);
        }
        self.graph.half_edge(if last[1] == NO_HALF_EDGE { last[0] } else { last[1] }).to
    }

    /// Adds moves at random, and then wherever a short path makes room for one.
    fn fill(&mut self, random: &mut Random, control: &Control) -> Result<(), Stopped> {
        let slots = 2 - usize::from(self.keeps_direction);
        for reach in REACHES_FOR_ROOM {
            for root in self.graph.square_nodes() {
                control.check_at((root as usize) << 8 | 0xFF)?;
                while self.matching.at(root)[..slots].contains(&NO_HALF_EDGE)
                    && self.search((root, 0), Aim::AnyRoom, reach, random).is_ok()
                {}
            }
        }
        Ok(())
    }

    /// Leaves only cycles, unless a required square is in the way.
    fn close_ends(&mut self, random: &mut Random, control: &Control) -> Result<bool, Stopped> {
        let graph = self.graph;
        let mut ends: Vec<Node> = graph.nodes().filter(|&node| self.matching.gap(graph, node).is_some()).collect();
        let (mut reach, mut escapes) = (FIRST_REACH_OF_AN_END, ESCAPES * (1 + ends.len()));
        while !ends.is_empty() {
            // An end in a pocket must give way before one in the open does, so each looks only so far in its turn.
            let mut waiting = Vec::new();
            while let Some(end) = ends.pop() {
                control.check()?;
                let Some(slot) = self.matching.gap(graph, end) else { continue };
                let kept = self.matching.at(end)[1 - slot];
                match self.search((end, slot), Aim::OtherEnd, reach, random) {
                    Ok(_) => ends.push(end),
                    Err(false) => waiting.push(end),
                    Err(true) if !graph.is_required[end as usize] => {
                        self.change(kept, 1 - slot, true);
                        ends.push(graph.half_edge(kept).to);
                    }
                    Err(true) => match self.search((end, slot), Aim::Escape, usize::MAX, random) {
                        Ok(other) if escapes > 0 => {
                            ends.extend([end, other]);
                            escapes -= 1;
                        }
                        _ => return Ok(false),
                    },
                }
            }
            (ends, reach) = (waiting, reach.saturating_mul(4));
        }
        Ok(true)
    }
}
