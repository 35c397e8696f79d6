//! What the readers of graphs share: a graph that is being read, and its limits.

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use crate::error::Error;
use crate::model::{Move, Vertices, as_integer};
use crate::notation::problem::statements::Statements;
use crate::notation::source::clipped;

const MAX_VERTICES: u64 = 10_000_000;
const MAX_EDGES: u64 = 25_000_000;
const LONGEST_NAME: usize = 1000;

/// A vertex is known by its place, from 0. The caller gives each error its place in the text.
#[derive(Default)]
pub(in crate::notation::problem) struct Collector {
    /// The number of vertices and the name of the first, if they are numbered.
    numbering: Option<(u32, i64)>,
    places: FxHashMap<String, u32>,
    /// The smaller vertex first.
    edges: Vec<[u32; 2]>,
    arcs: Vec<[u32; 2]>,
    positions: FxHashMap<u32, [f32; 2]>,
    pub has_weights: bool,
    pub are_strings: bool,
    /// Names that are all numbers are sorted, unless the input has given them an order.
    pub keeps_order: bool,
}

fn too_many(what: &str, most: u64) -> Error {
    Error::limit(format!("the graph has too many {what}: the limit is {most}"))
}

/// A count in a heading.
fn amount(word: &str, what: &str, most: u64) -> Result<u64, Error> {
    if word.is_empty() || !word.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Error::input(format!("`{}` is not a number of {what}", clipped(word))));
    }
    word.parse().ok().filter(|&amount| amount <= most).ok_or_else(|| too_many(what, most))
}

/// It may count each edge twice.
pub(super) fn edge_amount(word: &str) -> Result<u64, Error> {
    amount(word, "edges", u64::MAX)
        .and_then(|amount| if amount <= 2 * MAX_EDGES { Ok(amount) } else { Err(too_many("edges", MAX_EDGES)) })
}

pub(super) fn vertex_amount(word: &str) -> Result<u64, Error> {
    amount(word, "vertices", MAX_VERTICES)
}

impl Collector {
    pub fn numbered(count: u64, first: i64) -> Result<Self, Error> {
        match count {
            0 => Err(Error::input("the graph has no vertices")),
            1..=MAX_VERTICES => Ok(Self { numbering: Some((count as u32, first)), ..Self::default() }),
            _ => Err(too_many("vertices", MAX_VERTICES)),
        }
    }

    /// With the vertices in this order. The positions count if each has one.
    pub fn of_names(names: &[impl AsRef<str>], positions: &[[f32; 2]]) -> Result<Self, Error> {
        let mut graph = Self { keeps_order: true, ..Self::default() };
        for (place, name) in (0..).zip(names) {
            if graph.vertex(name.as_ref())? != place {
                return Err(Error::input(format!("two vertices are named `{}`", clipped(name.as_ref()))));
            }
            positions.get(place as usize).into_iter().for_each(|&position| graph.place(place, position));
        }
        Ok(graph)
    }

    pub fn vertex_count(&self) -> usize {
        self.numbering.map_or(self.places.len(), |numbering| numbering.0 as usize)
    }

    /// The vertex of this name, which is new unless they are numbered.
    pub fn vertex(&mut self, name: &str) -> Result<u32, Error> {
        if let Some((count, first)) = self.numbering {
            let (first, last) = (i128::from(first), i128::from(first) + i128::from(count) - 1);
            return match name.parse::<i128>() {
                Ok(vertex) if (first..=last).contains(&vertex) => Ok((vertex - first) as u32),
                Ok(vertex) => Err(Error::input(format!("there is no vertex {vertex}: the graph has {count}"))
                    .help(format!("vertices count from {first} to {last}"))),
                Err(_) => Err(Error::input(format!("`{}` is not a vertex", clipped(name)))
                    .help("a vertex is a whole number here")),
            };
        }
        match self.places.get(name) {
            Some(&place) => Ok(place),
            None if name.trim().is_empty() => Err(Error::input("a vertex has no name here")),
            None if name.contains(|letter: char| letter.is_control() || letter == char::REPLACEMENT_CHARACTER) => {
                Err(Error::input(
                    "the name of a vertex cannot hold a line break, a control character or bytes that are not UTF-8",
                ))
            }
            None if name.len() > LONGEST_NAME => {
                Err(Error::limit(format!("the name of a vertex is too long: the limit is {LONGEST_NAME} bytes")))
            }
            None if self.places.len() as u64 == MAX_VERTICES => Err(too_many("vertices", MAX_VERTICES)),
            None => {
                self.places.insert(name.into(), self.places.len() as u32);
                Ok(self.places.len() as u32 - 1)
            }
        }
    }

    /// Adds an edge, or an arc from the one to the other.
    pub fn join(&mut self, [one, other]: [u32; 2], is_directed: bool) -> Result<(), Error> {
        // An edge may be listed from both its ends.
        if (self.edges.len() + self.arcs.len()) as u64 == 2 * MAX_EDGES {
            return Err(too_many("edges", MAX_EDGES));
        } else if is_directed {
            self.arcs.push([one, other]);
        } else {
            self.edges.push([one.min(other), one.max(other)]);
        }
        Ok(())
    }

    pub fn place(&mut self, vertex: u32, position: [f32; 2]) {
        if position.iter().all(|length| length.is_finite()) {
            self.positions.insert(vertex, position);
        }
    }

    /// Drops repeats, and gives the number of different edges and arcs.
    pub fn distinct(&mut self) -> u64 {
        for list in [&mut self.edges, &mut self.arcs] {
            list.sort_unstable();
            list.dedup();
        }
        (self.edges.len() + self.arcs.len()) as u64
    }

    /// Whether some arcs are listed both ways, and others only one way.
    pub fn has_some_opposite_arcs(&mut self) -> bool {
        self.distinct();
        let arcs = self.arcs.iter().filter(|[one, other]| one != other);
        let mut are_opposed = arcs.map(|&[one, other]| self.arcs.binary_search(&[other, one]).is_ok());
        are_opposed.next().is_some_and(|first| are_opposed.any(|other| other != first))
    }

    /// Two names that may be one, spelt in two ways. Short ones such as `a` and `A` count only if one has a single edge.
    pub fn lookalikes(&self) -> Option<[&str; 2]> {
        let mut degrees = vec![0u32; self.vertex_count()];
        self.edges.iter().chain(&self.arcs).flatten().for_each(|&end| degrees[end as usize] += 1);
        let mut names: Vec<(&str, u32)> = self.places.iter().map(|(name, &place)| (name.as_str(), place)).collect();
        names.retain(|each| as_integer(each.0).is_none());
        names.sort_unstable_by_key(|each| each.1);
        let mut earlier = FxHashMap::default();
        names.into_iter().find_map(|(name, place)| {
            let plain: String = name.trim_end_matches('.').nfkc().flat_map(char::to_lowercase).collect();
            let (other, its_place) = earlier.insert(plain, (name, place))?;
            (name.len() > 2 || degrees[place as usize].min(degrees[its_place as usize]) == 1).then_some([other, name])
        })
    }

    pub fn forget_direction(&mut self) {
        self.edges.extend(self.arcs.drain(..).map(|[one, other]| [one.min(other), one.max(other)]));
    }

    /// States the graph. It returns where each vertex has gone, if they have been sorted.
    pub fn finish(mut self, said: &mut Statements) -> Result<Vec<u32>, Error> {
        if self.vertex_count() == 0 {
            return Err(Error::input("the graph has no vertices"));
        } else if self.distinct() - self.arcs.len() as u64 / 2 > MAX_EDGES {
            return Err(too_many("edges", MAX_EDGES));
        }
        let (count, mut named): (_, Vec<(String, u32)>) = (self.vertex_count(), self.places.into_iter().collect());
        let sorts = !self.keeps_order && named.iter().all(|each| as_integer(&each.0).is_some());
        named.sort_by_cached_key(|(name, place)| if sorts { as_integer(name).unwrap_or(0) } else { *place as i32 });
        let mut places: Vec<u32> = (0..count as u32).collect();
        for (place, &(_, old)) in (0..).zip(&named) {
            places[old as usize] = place;
        }
        let mut vertices = match self.numbering {
            Some((count, first)) => Vertices::numbered(count, first),
            None => Vertices::named(named.into_iter().map(|each| each.0).collect()),
        };
        vertices.are_strings = self.are_strings;
        if self.positions.len() == count {
            vertices.positions = vec![[0.0; 2]; count];
            for (vertex, position) in self.positions {
                vertices.positions[places[vertex as usize] as usize] = position;
            }
        }
        said.set_graph(vertices)?;
        let step = |[one, other]: [u32; 2]| {
            Move::new(Vertices::square(places[one as usize]), Vertices::square(places[other as usize]))
        };
        let both_ways = self.edges.into_iter().map(step).flat_map(|edge| [edge, edge.reversed()]);
        said.draft.extra.moves.extend(both_ways.chain(self.arcs.into_iter().map(step)));
        if self.has_weights {
            said.warnings
                .push("the graph's weights are ignored: any tour is an answer, and its weight is not minimised".into());
        }
        Ok(places)
    }
}
