//! A heuristic for a small vertex separator that leaves many parts.
//!
//! Finding the best is NP-hard, but a vertex of a minimal one shows nearby: its neighbours fall into groups with no other
//! neighbour in common. So all such vertices are taken out, and those that turn out to touch too few parts are put back.

use super::union_find::UnionFind;
use crate::options::{Control, Stopped};

/// Putting one vertex back can let another follow, but seldom for long.
const PASSES: usize = 4;

pub(crate) struct Separator {
    pub gates: Vec<u32>,
    pub is_gate: Vec<bool>,
    /// The components of the rest.
    pub parts: UnionFind,
}

/// A gate must touch so many parts that have at least this size.
#[derive(Clone, Copy)]
pub(crate) struct Touching {
    pub parts: usize,
    pub of_size: u32,
}

/// The vertices are below `size`. `groups` is as the function of that name. `None` if there are no gates.
pub(crate) fn separator<V: Iterator<Item = u32>, N: Iterator<Item = u32>>(
    size: usize,
    vertices: impl Fn() -> V,
    neighbours: impl Fn(u32) -> N,
    mut groups: impl FnMut(u32, &[bool]) -> u32,
    wanted: Touching,
    control: &Control,
) -> Result<Option<Separator>, Stopped> {
    let (mut out, mut gates) = (vec![false; size], Vec::new());
    for vertex in vertices() {
        control.check_at(vertex as usize)?;
        gates.extend((groups(vertex, &out) > 1).then_some(vertex));
    }
    // Two gates may share neighbours, so ways round that lead through a suspect do not count.
    for &gate in &gates {
        out[gate as usize] = true;
    }
    let (mut gates, cleared): (Vec<u32>, Vec<u32>) =
        gates.iter().partition(|&&gate| groups(gate, &out) as usize >= wanted.parts);
    for vertex in cleared {
        out[vertex as usize] = false;
    }
    if gates.is_empty() {
        return Ok(None);
    }
    let mut parts = UnionFind::default();
    for _ in 0..size {
        parts.add(1);
    }
    for vertex in vertices().filter(|&vertex| !out[vertex as usize]) {
        control.check_at(vertex as usize)?;
        neighbours(vertex).filter(|&other| other < vertex && !out[other as usize]).for_each(|other| {
            parts.unite(vertex, other);
        });
    }
    // A true gate's neighbours are suspects too. They go back first, as their own neighbours are mostly in.
    gates.sort_by_cached_key(|&gate| neighbours(gate).filter(|&other| out[other as usize]).count());
    for most_touched in (1..wanted.parts).flat_map(|most| [most; PASSES]) {
        control.check()?;
        gates.retain(|&gate| {
            let mut touched: Vec<u32> =
                neighbours(gate).filter(|&other| !out[other as usize]).map(|other| parts.find(other)).collect();
            touched.sort_unstable();
            touched.dedup();
            out[gate as usize] =
                touched.iter().filter(|&&part| parts.size(part) >= wanted.of_size).count() > most_touched;
            if !out[gate as usize] {
                for part in touched {
                    parts.unite(gate, part);
                }
            }
            out[gate as usize]
        });
    }
    Ok((!gates.is_empty()).then_some(Separator { gates, is_gate: out, parts }))
}

/// The groups of a vertex's neighbours, where two are together if they are adjacent, or have a neighbour in
/// common that is not `out`. `marks` has a 0 for each vertex, before and after.
#[inline]
pub(crate) fn groups<N: Iterator<Item = u32>>(
    neighbours: impl Fn(u32) -> N,
    vertex: u32,
    out: &[bool],
    marks: &mut [u64],
) -> u32 {
    // A vertex with more neighbours than a mark has bits is a suspect anyway.
    let most = u64::BITS as usize;
    if neighbours(vertex).nth(most).is_some() {
        return u64::BITS;
    }
    let is_way_round = |&far: &u32| far != vertex && !out[far as usize];
    let reached = |neighbour: u32| neighbours(neighbour).take(most).filter(is_way_round).chain([neighbour]);
    let mut groups: Vec<u64> = Vec::new();
    for (place, neighbour) in neighbours(vertex).enumerate() {
        let mut group = 1 << place;
        for far in reached(neighbour) {
            group |= marks[far as usize];
            marks[far as usize] |= 1 << place;
        }
        let met = group;
        groups.extract_if(.., |earlier| *earlier & met != 0).for_each(|earlier| group |= earlier);
        groups.push(group);
    }
    neighbours(vertex).flat_map(reached).for_each(|far| marks[far as usize] = 0);
    groups.len() as u32
}
