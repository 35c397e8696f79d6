//! Small pieces that behave as one vertex or one edge. Reductions from other problems, and to graphs of low degree, are full of them.
//!
//! A set is grown from each vertex, always by the neighbour that leaves the fewest edges on its boundary. Whenever few of
//! its vertices have such an edge, every way of covering it with paths is tried. It is a gadget if each has one path.

use super::kernel::{Kernel, NoCycle, Piece, Reduced};
use super::multigraph::{Edge, Vertex};
use crate::options::Control;
use crate::random::Random;

const LARGEST: usize = 28;
const MOST_DOORS: usize = 5;
/// A vertex of higher degree joins no set.
const HIGHEST_DEGREE: usize = 64;
/// The choices after which a set is given up.
const MOST_CHOICES: u32 = 3000;

/// Tries each vertex once, and returns the work that it took.
pub(super) fn replace_gadgets(kernel: &mut Kernel, random: &mut Random, control: &Control) -> Reduced<u64> {
    let mut seeds: Vec<Vertex> = kernel.vertices().collect();
    random.shuffle(&mut seeds);
    let mut growth = Growth { links: vec![0; kernel.vertex_range()], members: Vec::new(), around: Vec::new(), work: 0 };
    for (turn, seed) in seeds.into_iter().enumerate() {
        control.check_at(turn << 10 | 0x3FF)?;
        while kernel.has(seed) {
            match growth.try_from(seed, kernel, random) {
                Ok(true) => {}
                Ok(false) => break,
                Err(proof) => return Ok(Err(proof)),
            }
        }
    }
    Ok(Ok(growth.work))
}

struct Growth {
    /// For each vertex, its edges into the set.
    links: Vec<usize>,
    members: Vec<Vertex>,
    around: Vec<Vertex>,
    work: u64,
}

impl Growth {
    /// Returns whether a gadget was replaced.
    fn try_from(&mut self, seed: Vertex, kernel: &mut Kernel, random: &mut Random) -> Result<bool, NoCycle> {
        self.members.drain(..).chain(self.around.drain(..)).for_each(|vertex| self.links[vertex as usize] = 0);
        let mut next = Some(seed).filter(|&seed| kernel.degree(seed) <= HIGHEST_DEGREE);
        while let Some(vertex) = next.filter(|_| self.members.len() < LARGEST.min(kernel.vertex_count - 1)) {
            self.members.push(vertex);
            for (other, _) in kernel.edges(vertex) {
                if self.links[other as usize] == 0 && other != seed {
                    self.around.push(other);
                }
                self.links[other as usize] += 1;
            }
            let is_door = |&&member: &&Vertex| self.links[member as usize] < kernel.degree(member);
            if self.members.len() > 2
                && self.members.iter().filter(is_door).count() <= MOST_DOORS
                && let Some(piece) = self.as_piece(kernel)
                && kernel.replace(piece)?
            {
                return Ok(true);
            }
            self.work += (self.members.len() + self.around.len()) as u64 / 4;
            let rank = |&place: &usize| {
                let (links, degree) = (self.links[self.around[place] as usize], kernel.degree(self.around[place]));
                (usize::from(links == 1) * LARGEST + (place * 2 + random.below(8) as usize) / 4, degree)
            };
            let may_join = |&place: &usize| kernel.degree(self.around[place]) <= HIGHEST_DEGREE;
            next = (0..self.around.len()).filter(may_join).min_by_key(rank).map(|place| self.around.remove(place));
        }
        Ok(false)
    }

    fn as_piece(&mut self, kernel: &mut Kernel) -> Option<Piece> {
        let induced = kernel.induced(&self.members);
        let mut covers = Covers {
            edges: induced.graph.links.iter().map(|link| (link.ends.map(|end| end as usize), link.is_forced)).collect(),
            outside: [[0; 2]; LARGEST],
            to_come: [0; LARGEST],
            degrees: [0; LARGEST],
            far_ends: std::array::from_fn(|place| place),
            size: self.members.len(),
            chosen: Vec::new(),
            ways: Vec::new(),
            choices: 0,
        };
        for &(edge, door) in &induced.boundary {
            covers.outside[door as usize][0] += u8::from(kernel.is_forced(edge));
            covers.outside[door as usize][1] += 1;
        }
        induced.graph.ends().flatten().for_each(|end| covers.to_come[end as usize] += 1);
        let is_gadget = covers.extend(0).is_some();
        self.work += u64::from(covers.choices) / 2 + 4 * self.members.len() as u64;
        let way = |(doors, edges): ([usize; 2], Vec<usize>)| {
            let [one, other] = doors.map(|door| self.members[door]);
            ([one.min(other), one.max(other)], edges.into_iter().map(|edge| induced.edges[edge]).collect::<Vec<Edge>>())
        };
        is_gadget.then(|| Piece { vertices: self.members.clone(), ways: covers.ways.into_iter().map(way).collect() })
    }
}

/// A search through the ways of covering a set with paths that end at its doors.
struct Covers {
    edges: Vec<([usize; 2], bool)>,
    /// For each vertex, the fewest and the most edges that it may have to the outside.
    outside: [[u8; 2]; LARGEST],
    to_come: [u8; LARGEST],
    degrees: [u8; LARGEST],
    far_ends: [usize; LARGEST],
    size: usize,
    chosen: Vec<usize>,
    ways: Vec<([usize; 2], Vec<usize>)>,
    choices: u32,
}

impl Covers {
    /// `None` as soon as one cover has several paths.
    fn extend(&mut self, edge: usize) -> Option<()> {
        self.choices = Some(self.choices + 1).filter(|&choices| choices < MOST_CHOICES)?;
        let Some(&(ends, is_forced)) = self.edges.get(edge) else {
            let first = (0..self.size)
                .find(|&vertex| self.degrees[vertex] == 1)
                .filter(|_| self.chosen.len() + 1 == self.size)?;
            if self.ways.iter().all(|way| way.0 != [first, self.far_ends[first]]) {
                self.ways.push(([first, self.far_ends[first]], self.chosen.clone()));
            }
            return Some(());
        };
        ends.into_iter().for_each(|end| self.to_come[end] -= 1);
        if !is_forced && ends.iter().all(|&end| self.degrees[end] + self.to_come[end] + self.outside[end][1] >= 2) {
            self.extend(edge + 1)?;
        }
        let far = ends.map(|end| self.far_ends[end]);
        if far[0] != ends[1] && ends.iter().all(|&end| self.degrees[end] + self.outside[end][0] < 2) {
            (self.far_ends[far[0]], self.far_ends[far[1]]) = (far[1], far[0]);
            ends.into_iter().for_each(|end| self.degrees[end] += 1);
            self.chosen.push(edge);
            self.extend(edge + 1)?;
            self.chosen.pop();
            for (near, far) in ends.into_iter().zip(far) {
                self.degrees[near] -= 1;
                (self.far_ends[near], self.far_ends[far]) = (far, near);
            }
        }
        ends.into_iter().for_each(|end| self.to_come[end] += 1);
        Some(())
    }
}
