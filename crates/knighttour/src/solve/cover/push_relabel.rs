//! Finding a cycle cover by push-relabel, or a set of nodes that proves there is none.
//!
//! The graph is bipartite, so a cover is a matching in which some nodes take two edges. Most gaps of
//! a first `tiling` are closed by `augment`. Where the board has no tiling, `greedy` does both jobs.
//! The rest are closed by push-relabel (Goldberg and Tarjan).
//!
//! Each node has a height, which is about its distance to a gap on the true side. A node of the false
//! side that has a gap takes an edge to its lowest neighbour, displacing another, so that gaps roll
//! downhill. Now and then a breadth-first search makes the heights exact, and shows which gaps can
//! never be closed.

use super::augment::augment;
use super::cycle_cover::Cover;
use super::greedy::greedy_cover;
use super::tiling::TiledCover;
use crate::graph::{Edges, Graph, NO_NODE, Node};
use crate::model::Reason;
use crate::options::{Control, Stopped};
use crate::random::Random;

const UNREACHED: u32 = u32::MAX / 2;

struct Matcher<'a, E: Edges> {
    graph: &'a Graph<E>,
    cover: Cover,
    heights: Vec<u32>,
    queue: Vec<Node>,
    control: &'a Control,
}

/// Covers the graph, keeping what it can of an earlier cover.
pub(crate) fn find_cover<E: Edges>(
    graph: &Graph<E>,
    earlier: Option<Cover>,
    random: &mut Random,
    control: &Control,
) -> Result<Result<Cover, Reason>, Stopped> {
    assert!(graph.is_bipartite, "only a graph with two sides is covered");
    let (cover, gaps) = match graph.regular() {
        Some(graph) => {
            let mut tiled = earlier
                .map_or_else(|| TiledCover::tiled(graph, control), |earlier| Ok(TiledCover::kept(graph, &earlier)))?;
            let gaps = augment(&mut tiled, random, control)?;
            (tiled.into_cover(control.threads), gaps)
        }
        None => greedy_cover(graph, earlier, random, control)?,
    };
    let (sources, mut sinks): (Vec<Node>, Vec<Node>) = gaps.into_iter().partition(|&node| !graph.side(node));
    let mut matcher = Matcher { graph, cover, heights: Vec::new(), queue: Vec::new(), control };
    // A hub looks at the whole board each time it is displaced, so it joins in last.
    let (hubs, squares) = sources.into_iter().partition(|&node| graph.is_hub(node));
    let mut stuck = Vec::new();
    for sources in [squares, hubs] {
        matcher.close_gaps(sources, &mut sinks, &mut stuck, random)?;
    }
    // Later pushes can move a gap that was stuck, so a shortage is read only from a cover in which nothing moves.
    while matcher.close_gaps(std::mem::take(&mut stuck), &mut sinks, &mut stuck, random)? {}
    sinks.retain(|&node| matcher.has_gap(node));
    if !stuck.is_empty() || !sinks.is_empty() {
        return super::hall_set::smallest(graph, &matcher.cover, [&stuck, &sinks], control).map(Err);
    }
    matcher.cover.tie_paths(graph);
    matcher.cover.check_invariants(graph);
    Ok(Ok(matcher.cover))
}

impl<E: Edges> Matcher<'_, E> {
    #[inline]
    fn has_gap(&self, node: Node) -> bool {
        self.cover.has_gap(self.graph, node)
    }

    /// Rolls the gaps of `sources` into those of `sinks`. Those that cannot get there go to `stuck`.
    /// Returns whether any could.
    fn close_gaps(
        &mut self,
        mut sources: Vec<Node>,
        sinks: &mut Vec<Node>,
        stuck: &mut Vec<Node>,
        random: &mut Random,
    ) -> Result<bool, Stopped> {
        let (mut displaced, mut moved) = (Vec::new(), false);
        sources.retain(|&node| self.has_gap(node));
        while !sources.is_empty() {
            self.control.report("cover", sources.len(), "gaps");
            sinks.retain(|&node| self.has_gap(node));
            sources.sort_unstable();
            sources.dedup();
            self.measure_heights(&sources, sinks)?;
            stuck.extend(sources.extract_if(.., |&mut node| self.heights[node as usize] == UNREACHED));
            moved |= !sources.is_empty();
            // One gap follows the exact heights all the way, so that every round makes progress.
            let mut rolling = sources.pop();
            while let Some(node) = rolling {
                rolling = self.push(node, 0, 0);
                if self.has_gap(node) {
                    sources.push(node);
                }
            }
            let (mut work, allowance) = (0, self.queue.len() / 2 + 8 * sources.len());
            while !sources.is_empty() && work < allowance {
                let scramble = random.bits();
                for node in sources.drain(..) {
                    while self.has_gap(node) {
                        work += if self.graph.is_hub(node) { self.graph.degree(node) / 8 } else { 0 } + 1;
                        self.control.check_at(work)?;
                        let pushed = self.push(node, scramble.wrapping_add(work as u32), 1);
                        displaced.extend(pushed);
                        if pushed == Some(node) {
                            break;
                        }
                    }
                }
                std::mem::swap(&mut sources, &mut displaced);
            }
            sources.retain(|&node| self.has_gap(node));
        }
        Ok(moved)
    }

    /// Gives a node with a gap an edge to its lowest neighbour, and returns the node that this
    /// displaces: itself if it has no edge to take. An edge that doubles back seems higher by `reluctance`.
    #[inline]
    fn push(&mut self, node: Node, scramble: u32, reluctance: u32) -> Option<Node> {
        let (graph, cover) = (self.graph, &mut self.cover);
        let (held, back) = (cover.links[node as usize][0], cover.doubling_back(graph, node));
        let (mut lowest, mut second) = (u64::MAX, u64::MAX);
        let mut rank = |other: Node| {
            let height = if other == held {
                UNREACHED
            } else {
                self.heights[other as usize] + reluctance * u32::from(other == back)
            };
            // The node is only a tie-break here, and the mask varies it.
            let key = u64::from(height) << 32 | u64::from(other ^ scramble.wrapping_mul(0x9E37_79B1));
            (lowest, second) = (lowest.min(key), second.min(lowest.max(key)));
        };
        graph.leap_neighbours(node, 0).for_each(&mut rank);
        if graph.open {
            graph.hub_neighbours(node).for_each(rank);
        }
        if lowest >> 32 >= UNREACHED.into() {
            return Some(node);
        }
        let other = lowest as u32 ^ scramble.wrapping_mul(0x9E37_79B1);
        let height =
            |heights: &[u32], link: Node| heights.get(link as usize).map_or(0, |&height| (height + 1).min(UNREACHED));
        self.heights[node as usize] = ((second >> 32) as u32).min(UNREACHED - 1) + 1;
        let [first, last] = cover.links[other as usize];
        let takes_two = graph.need(other) == 2;
        let slot =
            usize::from(takes_two && first != NO_NODE && height(&self.heights, last) < height(&self.heights, first));
        let displaced = std::mem::replace(&mut cover.links[other as usize][slot], node);
        cover.replace(node, NO_NODE, other);
        let kept = if takes_two { height(&self.heights, [last, first][slot]) } else { UNREACHED };
        self.heights[other as usize] = kept.min(height(&self.heights, node));
        let links = cover.links.get_mut(displaced as usize)?;
        *links = [links[usize::from(links[0] == other)], NO_NODE];
        Some(displaced)
    }

    /// Searches back from the sinks until it has reached every source, or all that it can.
    fn measure_heights(&mut self, sources: &[Node], sinks: &[Node]) -> Result<(), Stopped> {
        let (graph, heights, queue) = (self.graph, &mut self.heights, &mut self.queue);
        heights.clear();
        heights.resize(graph.node_count(), UNREACHED);
        queue.clear();
        queue.extend(sinks);
        for &sink in sinks {
            heights[sink as usize] = 0;
        }
        let (mut unreached, mut place) = (sources, 0);
        while let Some(&node) = queue.get(place) {
            self.control.check_at(place)?;
            place += 1;
            let (height, [first, second]) = (heights[node as usize], self.cover.links[node as usize]);
            let mut reach = |other: Node| {
                if heights[other as usize] == UNREACHED && other != first && other != second {
                    heights[other as usize] = height + 1;
                    for link in self.cover.links[other as usize] {
                        if link != NO_NODE && heights[link as usize] == UNREACHED {
                            heights[link as usize] = height + 2;
                            queue.push(link);
                        }
                    }
                }
            };
            graph.leap_neighbours(node, 0).for_each(&mut reach);
            if graph.open {
                graph.hub_neighbours(node).for_each(reach);
            }
            while let [source, rest @ ..] = unreached
                && heights[*source as usize] != UNREACHED
            {
                unreached = rest;
            }
            if unreached.is_empty() {
                for each in heights.iter_mut() {
                    *each = (*each).min(height + 3);
                }
                break;
            }
        }
        Ok(())
    }
}
