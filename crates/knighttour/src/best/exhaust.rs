//! The complete search for the longest cycle of a web.
//!
//! A path grows from a root, by the square with the fewest ways on first. It is given up once the squares that it can
//! still pass through are too few, of either colour, to beat the best so far.

use super::weave::Weave;
use super::web::{NO_WAY, Node, WayId, Web};
use crate::options::Control;

pub(super) struct Exhaustion<'a> {
    web: &'a Web,
    colours: Option<&'a [bool]>,
    /// The path, the forced edges, and the images of both.
    weave: Weave,
    edges: usize,
    is_used: Vec<bool>,
    /// The squares of the path, and the required ones that it lacks.
    length: u64,
    lacking: usize,
    /// The moves from the head to each square that it can reach, and those squares.
    distances: Vec<u32>,
    reached: Vec<Node>,
    work: u64,
    /// The squares of the longest cycle so far, or of one that was known.
    pub longest: u64,
    /// That cycle, with one of its nodes, if it was found here.
    pub found: Option<(Weave, Node)>,
}

impl<'a> Exhaustion<'a> {
    pub fn new(web: &'a Web, colours: Option<&'a [bool]>, known: u64) -> Self {
        let weave = Weave::forced(web, false).unwrap_or_else(|| Weave::empty(web));
        Self {
            web,
            colours,
            edges: weave.0.iter().flatten().filter(|&&way| way != NO_WAY).count() / 2,
            weave,
            is_used: vec![false; web.node_count()],
            length: 0,
            lacking: web.is_required.iter().filter(|&&is_required| is_required).count(),
            distances: vec![0; web.node_count()],
            reached: Vec::new(),
            work: 0,
            longest: known,
            found: None,
        }
    }

    /// Whether it has tried everything, or met a bound, within so much work.
    pub fn run(&mut self, bound: u64, most_work: u64, control: &Control) -> bool {
        let web = self.web;
        let needed = web.anchor().or_else(|| web.nodes().find(|&node| web.is_required[node as usize]));
        for root in needed.map_or(web.nodes(), |root| root..root + 1) {
            self.set_used(root, true);
            // Each way of the path, with whether it was new, and where the ways that are left to try after it begin.
            let (mut path, mut untried) = (Vec::<(WayId, bool, usize)>::new(), self.ways_on(root, root, NO_WAY));
            for turn in 1usize.. {
                if self.longest >= bound {
                    return true;
                } else if self.work > most_work
                    || (turn % 64 == 0 || web.node_count() > 1000) && control.check().is_err()
                {
                    return false;
                }
                if let Some((way, is_new, _)) = path.pop_if(|last| last.2 == untried.len()) {
                    self.set_used(web.way(way).to, false);
                    self.leave(way, is_new);
                    continue;
                }
                let Some(way) = untried.pop() else { break };
                let (to, is_new) = (web.way(way).to, !self.weave.has(web, way));
                if is_new && !self.take(way) {
                    continue;
                } else if to == root {
                    self.close(root);
                    self.leave(way, is_new);
                    continue;
                }
                self.set_used(to, true);
                path.push((way, is_new, untried.len()));
                if self.has_hope(root, to) {
                    untried.extend(self.ways_on(root, to, web.way(way).back));
                }
            }
            // Every cycle through this root has been seen, so it stays out of the rest.
            self.length = 0;
        }
        true
    }

    fn set_used(&mut self, node: Node, is_used: bool) {
        self.is_used[node as usize] = is_used;
        let (square, required) =
            (u64::from(Some(node) != self.web.hub), usize::from(self.web.is_required[node as usize]));
        match is_used {
            true => (self.length, self.lacking) = (self.length + square, self.lacking - required),
            false => (self.length, self.lacking) = (self.length - square, self.lacking + required),
        }
    }

    /// The step of a square that is so many after the last of the path.
    fn step_after(&self, moves: u64) -> u64 {
        self.web.anchor().map_or(0, |anchor| u64::from(self.web.step(anchor).saturating_sub(1))) + self.length + moves
    }

    /// The most promising come last.
    fn ways_on(&self, root: Node, head: Node, back: WayId) -> Vec<WayId> {
        let web = self.web;
        let fits = |to: Node| {
            to == root || !self.is_used[to as usize] && [0, self.step_after(1)].contains(&web.step(to).into())
        };
        let is_open = |&way: &WayId| way != back && !web.way(way).is_wrong && fits(web.way(way).to);
        let mut ways: Vec<WayId> = web.ways_from(head).filter(is_open).collect();
        let exits = |to: Node| {
            if to == root { 0 } else { web.neighbours(to).filter(|&next| !self.is_used[next as usize]).count() }
        };
        ways.sort_by_cached_key(|&way| std::cmp::Reverse(exits(web.way(way).to)));
        ways
    }

    /// Adds an edge and its images, if there is room for all.
    fn take(&mut self, way: WayId) -> bool {
        let web = self.web;
        for (done, image) in web.orbit(way).enumerate() {
            if [web.from(image), web.way(image).to].iter().any(|&node| !self.weave.at(node).contains(&NO_WAY)) {
                web.orbit(way).take(done).for_each(|image| self.weave.unlink(web, image, 0));
                self.edges -= done;
                return false;
            }
            self.weave.link(web, image, 0);
            self.edges += 1;
        }
        true
    }

    fn leave(&mut self, way: WayId, was_new: bool) {
        for image in self.web.orbit(way).filter(|_| was_new) {
            self.weave.unlink(self.web, image, 0);
            self.edges -= 1;
        }
    }

    fn close(&mut self, root: Node) {
        let has_all = self.lacking == 0 && self.edges as u64 == self.length + u64::from(self.web.hub.is_some());
        if has_all && self.length > self.longest && self.length >= self.web.fewest_squares().into() {
            (self.longest, self.found) = (self.length, Some((self.weave.clone(), root)));
        }
    }

    /// Whether the path might yet become a longer cycle than the best.
    fn has_hope(&mut self, root: Node, head: Node) -> bool {
        let (web, is_open) = (self.web, self.web.hub.is_some());
        let colour =
            |node: Node| usize::from(self.colours.is_some_and(|each| each[node as usize] == each[head as usize]));
        // By whether they have the head's colour: the squares that can be passed through, and those that can only be last.
        let (mut passable, mut last, mut required) = ([0u64; 2], [0u64; 2], 0);
        let (mut next, mut closes, mut is_late) = (0, is_open, false);
        self.reached.push(head);
        while let Some(&node) = self.reached.get(next) {
            let mut exits = 0;
            for other in web.neighbours(node) {
                exits += usize::from(!self.is_used[other as usize] || other == head || other == root);
                closes |= other == root;
                if !self.is_used[other as usize] && self.distances[other as usize] == 0 {
                    self.distances[other as usize] = self.distances[node as usize] + 1;
                    self.reached.push(other);
                }
            }
            next += 1;
            if node != head && (exits >= 2 || is_open) {
                if exits >= 2 {
                    passable[colour(node)] += 1
                } else {
                    last[colour(node)] = 1
                }
                required += usize::from(web.is_required[node as usize]);
                is_late |= (1..self.step_after(self.distances[node as usize].into())).contains(&web.step(node).into());
            }
        }
        self.work += 8 + self.reached.len() as u64;
        self.reached.drain(..).for_each(|node| self.distances[node as usize] = 0);
        let alternating =
            |[other, same]: [u64; 2]| if self.colours.is_some() { (2 * other).min(2 * same + 1) } else { other };
        let more =
            alternating([passable[0] + last[0], passable[1]]).max(alternating([passable[0], passable[1] + last[1]]));
        let most = (self.length + more) & !u64::from(self.colours.is_some() && !is_open);
        closes && !is_late && required == self.lacking && most > self.longest
    }
}
