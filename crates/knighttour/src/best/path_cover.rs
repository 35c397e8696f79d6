//! A small path cover, by simulated annealing over Pósa's rotations.
//!
//! The end of a path takes an edge to a neighbour, which gives up one of its own if it has two. So paths merge, turn
//! about and trade their tails, and never grow in number. A short path costs less than a long one, which drains those
//! that cannot be merged down to single nodes: a plot can leave those out.

use super::move_graph::{MoveGraph, Node};
use crate::options::{Control, Stopped};
use crate::random::Random;

/// A step costs as much as moving so many nodes from one path to another.
const WORK_OF_A_STEP: u64 = 20;
const STAGES: u64 = 10;

#[derive(Clone)]
pub(super) struct PathCover<'a> {
    graph: &'a MoveGraph,
    pub paths: Vec<Vec<Node>>,
    /// Each node's path, and its place in that.
    places: Vec<(u32, u32)>,
}

fn cost(length: usize) -> f32 {
    if length == 0 { 0.0 } else { 1.0 - 0.5 / (length as f32).sqrt() }
}

impl<'a> PathCover<'a> {
    /// The paths, and each other node by itself.
    pub fn new(graph: &'a MoveGraph, paths: Vec<Vec<Node>>) -> Self {
        let mut cover = Self { graph, paths, places: vec![(u32::MAX, 0); graph.node_count()] };
        (0..cover.paths.len()).for_each(|path| _ = cover.number(path, 0));
        for node in graph.nodes() {
            if cover.places[node as usize].0 == u32::MAX {
                cover.paths.push(vec![node]);
                cover.number(cover.paths.len() - 1, 0);
            }
        }
        cover
    }

    /// Notes the places of a path's nodes from this one on, and gives their number.
    fn number(&mut self, path: usize, first: usize) -> u64 {
        let nodes = &self.paths[path][first..];
        for (place, &node) in (first as u32..).zip(nodes) {
            self.places[node as usize] = (path as u32, place);
        }
        nodes.len() as u64
    }

    fn place(&self, node: Node) -> (usize, usize) {
        let (path, place) = self.places[node as usize];
        (path as usize, place as usize)
    }

    /// Whether its ends are a move apart.
    pub fn closes(&self, path: &[Node]) -> bool {
        path.len() > 2 && self.graph.between(path[0], path[path.len() - 1]).is_some()
    }

    /// Cools from a temperature at which 1 is the cost of a long path, and ends early with one path.
    pub fn anneal(
        &mut self,
        temperature: f32,
        work: u64,
        random: &mut Random,
        control: &Control,
    ) -> Result<(), Stopped> {
        for stage in (0..STAGES).rev() {
            control.check()?;
            let (share, mut spent) = (stage as f32 / (STAGES - 1) as f32, 0);
            while spent < work / STAGES && self.paths.len() > 1 {
                spent += WORK_OF_A_STEP + self.step(temperature * share * share, random);
            }
        }
        Ok(())
    }

    /// Gives the number of nodes that it has moved.
    fn step(&mut self, temperature: f32, random: &mut Random) -> u64 {
        let own = random.below(self.paths.len() as u32) as usize;
        let (path, length) = (&self.paths[own], self.paths[own].len());
        // A cycle can be opened anywhere.
        let is_cycle = self.closes(path);
        let end = if is_cycle { random.below(length as u32) as usize } else { random.below(2) as usize * (length - 1) };
        let moves = self.graph.moves_from(path[end]);
        let (other, place) = self.place(self.graph.half_edge(moves.start + random.below(moves.len() as u32)).to);
        if other == own {
            // A long path is turned so seldom that it takes no more time than a short one.
            let is_due = !is_cycle && random.below(length as u32) < 100;
            return if is_due { self.rotate(own, end, place) } else { 0 };
        }
        let (total, takes_tail) = (self.paths[other].len(), random.one_in(2));
        let taken = match self.closes(&self.paths[other]) {
            true => total,
            false if takes_tail => total - place,
            false => place + 1,
        };
        let rise = cost(length + taken) + cost(total - taken) - cost(length) - cost(total);
        let is_due = taken == total || random.below((length + total) as u32) < 200;
        if !is_due || rise > temperature * random.exponential() {
            return 0;
        }
        self.attach((own, end), (other, place), takes_tail)
    }

    /// Pósa's rotation: the end is joined to the node at `place`, whose neighbour on that side becomes the end.
    fn rotate(&mut self, path: usize, end: usize, place: usize) -> u64 {
        let nodes = &mut self.paths[path];
        if end == 0 {
            nodes[..place].reverse();
            return self.number(path, 0);
        }
        nodes[place + 1..].reverse();
        self.number(path, place + 1)
    }

    /// Goes on from a node of one path, which is an end or on a cycle, to a node of another, and along that to its tail or head.
    fn attach(&mut self, (own, end): (usize, usize), (other, place): (usize, usize), takes_tail: bool) -> u64 {
        let mut rest = std::mem::take(&mut self.paths[other]);
        let (is_cycle, path) = (self.closes(&rest), &mut self.paths[own]);
        if end == 0 {
            path.reverse()
        } else {
            path.rotate_left(end + 1)
        }
        if is_cycle {
            rest.rotate_left(place);
            path.append(&mut rest);
        } else if takes_tail {
            path.extend(rest.drain(place..));
        } else {
            path.extend(rest.drain(..=place).rev());
        }
        self.paths[other] = rest;
        let mut moved = self.number(own, 0);
        if self.paths[other].is_empty() {
            self.paths.swap_remove(other);
        }
        if other < self.paths.len() {
            moved += self.number(other, 0);
        }
        moved
    }

    /// Joins a node that is by itself to a neighbour, unless that would leave another by itself.
    pub fn take_in(&mut self, node: Node) -> bool {
        let (own, _) = self.place(node);
        let choice = self.graph.neighbours(node).map(|other| self.place(other)).find_map(|(other, place)| {
            let after = self.paths[other].len() - 1 - place;
            let takes_tail = place != 1 && (place == 0 || place >= after || after == 1);
            (if takes_tail { place } else { after } != 1).then_some(((other, place), takes_tail))
        });
        choice
            .filter(|_| self.paths[own].len() == 1)
            .map(|(other, takes_tail)| self.attach((own, 0), other, takes_tail))
            .is_some()
    }
}
