//! Splitting at small cuts. A cycle crosses a cut of at most three edges just twice, and so passes once through each side.
//! So it does at a separating pair of vertices. A side is solved by itself, and replaced: by the tables if it is
//! narrow, and otherwise by a search with a budget.

use std::ops::Range;

use super::kernel::{Kernel, NoCycle, Piece, Reduced};
use super::kernel_search::KernelSearch;
use super::multigraph::{Edge, Multigraph, Vertex};
use super::semiring::Witness;
use super::tables::{Progress, Tables};
use crate::algorithms::adjacency::{Adjacency, Lists};
use crate::algorithms::biconnected::LowpointSearch;
use crate::algorithms::cdcl::Satisfiability;
use crate::algorithms::edge_cuts::small_cuts;
use crate::algorithms::elimination::Elimination;
use crate::options::{Control, Stopped};
use crate::random::Random;

/// A side is narrow if it has a tree decomposition of this width, and its tables take no more work for each vertex.
const WIDEST_SIDE: usize = 10;
const WORK_PER_VERTEX: u64 = 20_000;
const ELIMINATING_PER_VERTEX: u64 = 100;
const BYTES_FOR_A_SIDE: usize = 256 << 20;

pub(super) struct Splitter<'a> {
    pub kernel: &'a mut Kernel,
    pub random: &'a mut Random,
    pub control: &'a Control,
    /// The work that may still go into wide sides.
    pub patience: u64,
    pub work: u64,
}

impl Splitter<'_> {
    /// Replaces sides of the cuts that one search finds: narrow ones, the largest first; or with patience, wide ones, the smallest first.
    pub fn at_edges(&mut self) -> Reduced<()> {
        let mut vertices: Vec<Vertex> = self.kernel.vertices().collect();
        self.random.shuffle(&mut vertices);
        let mut graph = self.kernel.induced(&vertices).graph;
        self.random.shuffle(&mut graph.links);
        let words: Vec<u64> = graph.links.iter().map(|_| self.random.word()).collect();
        let (cuts, count) = (small_cuts(&graph.incidence(), 0, &words), vertices.len() as u32);
        self.work += 8 * words.len() as u64;
        if cuts.order.len() < vertices.len() {
            return Ok(Err(NoCycle));
        }
        let both_sides = |[outer, inner]: &[Range<u32>; 2]| {
            [[outer.start..inner.start, inner.end..outer.end, 0..0], [0..outer.start, inner.clone(), outer.end..count]]
        };
        let size = |side: &[Range<u32>; 3]| side.iter().map(ExactSizeIterator::len).sum::<usize>();
        let mut sides: Vec<_> = cuts
            .sides
            .iter()
            .flat_map(both_sides)
            .filter(|side| (3..vertices.len() - 2).contains(&size(side)))
            .collect();
        if sides.is_empty() {
            return Ok(Ok(()));
        }
        // What cannot be eliminated from the whole graph marks the wide sides.
        let mut is_wide = vec![true; vertices.len()];
        self.eliminated(&graph)?.order.iter().for_each(|&vertex| is_wide[vertex as usize] = false);
        let mut wide_before = vec![0];
        for &vertex in &cuts.order {
            wide_before.push(wide_before[wide_before.len() - 1] + usize::from(is_wide[vertex as usize]));
        }
        let wide_in = |range: &Range<u32>| wide_before[range.end as usize] - wide_before[range.start as usize];
        let wide = |side: &[Range<u32>; 3]| side.iter().map(wide_in).sum::<usize>();
        if self.patience == 0 {
            sides.retain(|side| wide(side) <= 2 * WIDEST_SIDE);
            sides.sort_by_key(|side| std::cmp::Reverse(size(side)));
        } else {
            sides.retain(|side| wide(side) > 0 && 2 * size(side) <= vertices.len());
            sides.sort_by_key(size);
        }
        let mut is_tried = vec![false; vertices.len()];
        for side in sides {
            if side.iter().cloned().flatten().all(|place| !is_tried[place as usize]) {
                side.iter().cloned().flatten().for_each(|place| is_tried[place as usize] = true);
                let members = side.into_iter().flatten().map(|place| vertices[cuts.order[place as usize] as usize]);
                if let Err(proof) = self.replace(members.collect())? {
                    return Ok(Err(proof));
                }
            }
        }
        Ok(Ok(()))
    }

    /// Looks for the partner of each of so many vertices among the cut vertices of the rest. A pair of which both have
    /// three edges is left to [`Self::at_edges`].
    pub fn at_vertices(&mut self, tries: usize) -> Reduced<()> {
        let vertices: Vec<Vertex> = self.kernel.vertices().collect();
        let incidence = self.kernel.induced(&vertices).graph.incidence();
        let mut firsts: Vec<Vertex> =
            (0..vertices.len() as Vertex).filter(|&vertex| incidence.of(vertex).len() > 3).collect();
        self.random.shuffle(&mut firsts);
        for &first in firsts.iter().take(tries) {
            self.work += incidence.all().len() as u64 / 4;
            let (mut search, mut blocks) = (LowpointSearch::new(vertices.len()), Vec::new());
            let root = Vertex::from(first == 0);
            search.run(&Without(&incidence, first), root, self.control, |second, visited, start| {
                blocks.push((second, start..visited.len()))
            })?;
            if search.visited.len() + 1 < vertices.len() {
                return Ok(Err(NoCycle));
            }
            // The smaller side is the likelier to be narrow.
            let Some((second, block)) =
                blocks.into_iter().find(|block| (2..vertices.len() - 3).contains(&block.1.len()))
            else {
                continue;
            };
            let (visited, is_small) = (&search.visited, 2 * block.len() < vertices.len());
            let side =
                (0..visited.len()).filter(|place| block.contains(place) == is_small || visited[*place] == second);
            let members = side.map(|place| visited[place]).chain([first]).map(|vertex| vertices[vertex as usize]);
            if let Err(proof) = self.replace(members.collect())? {
                return Ok(Err(proof));
            }
        }
        Ok(Ok(()))
    }

    fn eliminated(&mut self, graph: &Multigraph) -> Result<Elimination, Stopped> {
        let ranks: Vec<u32> = (0..graph.vertex_count).map(|_| self.random.bits()).collect();
        self.work += ELIMINATING_PER_VERTEX * graph.vertex_count as u64;
        Elimination::by_fill_in(graph.ends(), &ranks, WIDEST_SIDE, self.control)
    }

    fn solve(&mut self, side: &Multigraph) -> Result<Satisfiability<Vec<Edge>>, Stopped> {
        if self.patience > 0 {
            let Ok(mut kernel) = Kernel::new(side) else { return Ok(Satisfiability::Impossible) };
            let mut search = KernelSearch::new(&mut kernel, self.random, self.control)?;
            // Half is kept for the sides to come.
            let verdict = search.run(&kernel, self.patience / 2, self.control)?;
            self.patience = self.patience.saturating_sub(search.work);
            self.work += search.work + ELIMINATING_PER_VERTEX * side.vertex_count as u64;
            return Ok(verdict);
        }
        let elimination = self.eliminated(side)?;
        if elimination.order.len() < side.vertex_count {
            return Ok(Satisfiability::Undecided);
        }
        let mut tables = Tables::new(side.clone(), elimination, Witness::default(), BYTES_FOR_A_SIDE);
        let progress = tables.run(WORK_PER_VERTEX * side.vertex_count as u64, self.control)?;
        self.work += tables.work;
        Ok(if progress == Progress::Finished { tables.semiring.verdict() } else { Satisfiability::Undecided })
    }

    /// Replaces some vertices, if they are still there, a cycle can still pass through them only once, and they can be solved.
    fn replace(&mut self, vertices: Vec<Vertex>) -> Reduced<()> {
        if !vertices.iter().all(|&vertex| self.kernel.has(vertex)) || vertices.len() == self.kernel.vertex_count {
            return Ok(Ok(()));
        }
        let mut side = self.kernel.induced(&vertices);
        let mut doors: Vec<Vertex> = side.boundary.iter().map(|each| each.1).collect();
        doors.dedup();
        if (side.boundary.len() > 3 && doors.len() > 2) || doors.len() == vertices.len() {
            return Ok(Ok(()));
        }
        let forced: Vec<Vertex> =
            side.boundary.iter().filter(|each| self.kernel.is_forced(each.0)).map(|each| each.1).collect();
        let pairs = (0..doors.len())
            .flat_map(|one| (0..one).map(move |other| [other, one]))
            .map(|pair| pair.map(|place| doors[place]));
        let (inner_edges, mut ways) = (side.edges.len(), Vec::new());
        for pair in pairs.filter(|pair| forced.iter().all(|door| pair.contains(door))) {
            // The rest of the graph is one forced edge.
            side.graph.links.truncate(inner_edges);
            side.graph.add(pair, true);
            let cycle = match self.solve(&side.graph)? {
                Satisfiability::Possible(cycle) => cycle,
                Satisfiability::Impossible => continue,
                Satisfiability::Undecided => return Ok(Ok(())),
            };
            let [one, other] = pair.map(|door| vertices[door as usize]);
            ways.push((
                [one.min(other), one.max(other)],
                cycle.iter().filter_map(|&edge| side.edges.get(edge as usize).copied()).collect(),
            ));
        }
        Ok(self.kernel.replace(Piece { vertices, ways }).map(drop))
    }
}

/// A graph less one vertex.
struct Without<'a>(&'a Lists<(Vertex, Edge)>, Vertex);

impl Adjacency for Without<'_> {
    type Cursor = Range<u32>;

    fn cursor(&self, vertex: Vertex) -> Range<u32> {
        self.0.range(vertex)
    }

    fn next(&self, _: Vertex, cursor: &mut Range<u32>) -> Option<Vertex> {
        cursor.map(|place| self.0.all()[place as usize].0).find(|&other| other != self.1)
    }
}
