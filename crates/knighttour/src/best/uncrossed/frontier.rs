//! What a sweep must remember of an uncrossed drawing, and how that changes at one vertex.
//!
//! The edges that are drawn matter only by the later ones that they rule out, and by how their paths pair up. An edge that
//! could never be part of a tour is ruled out too, so that many more drawings come to the same state.

use crate::algorithms::adjacency::Lists;
use crate::algorithms::bits::ones;

/// A state knows so many vertices from the present one on, and so many edges. That is 15 columns for a knight.
const SLOTS: usize = 32;
const BITS: usize = 128;
/// Any other mate is a slot, plus one.
const UNTOUCHED: u8 = 0;
const AN_END: u8 = 0x40;
const VISITED: u8 = 0x80;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Optional,
    Required,
    End,
}

/// A graph that is drawn with straight lines, with its vertices in the order of the sweep.
pub(super) struct Drawing {
    pub roles: Vec<Role>,
    /// In order, each with its smaller vertex first.
    pub edges: Vec<[u32; 2]>,
    pub is_forced: Vec<bool>,
    pub crossers: Lists,
    pub is_open: bool,
    /// What a reflection that keeps the drawing, and each of its rows, makes of each vertex. It is empty if there is none.
    pub mirror: Vec<u32>,
}

/// It is packed so that a state of the sweep fills one cache line.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C, packed)]
pub(super) struct Frontier {
    /// A bit for each edge that is ruled out, from the first of the present vertex on.
    pub blocked: u128,
    /// For each vertex with one edge, the far end of its path. A vertex has the slot of its remainder by `SLOTS`.
    pub mates: [u8; SLOTS],
    /// The ends of an open tour that may still lie anywhere.
    pub spare_ends: u8,
}

/// All that a change of state at one vertex needs to know. Edges are bits, as in a state.
pub(super) struct Step {
    slot: usize,
    own_edges: u32,
    forced: u32,
    /// The slots of each edge's two ends.
    ends: [[u8; 2]; BITS],
    crossers: [u128; BITS],
    incident: [u128; SLOTS],
    /// The slots whose vertices have no edges beyond those that the state knows.
    is_whole: u32,
    roles: [Role; SLOTS],
    is_open: bool,
    /// Nothing is required beyond what the state knows.
    may_finish: bool,
}

/// The reflection of the states between two rows: the image of each edge as a set, and of each slot.
pub(super) struct Reflection {
    edges: [u128; BITS],
    slots: [u8; SLOTS],
}

/// Why a state does not go on.
pub(super) enum Fate {
    /// A whole tour has been drawn.
    Finished,
    Fails,
}

impl Drawing {
    fn first_edge(&self, vertex: usize) -> usize {
        self.edges.partition_point(|edge| (edge[0] as usize) < vertex)
    }

    /// The most vertices from one end of an edge to the other, if a state has room for all that it must know.
    pub fn span(&self) -> Option<usize> {
        let fits = |(id, &[low, high]): (u32, &[u32; 2])| {
            let last = self
                .crossers
                .of(id)
                .iter()
                .map(|&other| other as usize + 1)
                .fold(self.first_edge(high as usize + 1), usize::max);
            let first = self.first_edge(low as usize);
            last - first <= BITS && self.first_edge(low as usize + 1) - first <= 16
        };
        let span = self.edges.iter().map(|&[low, high]| (high - low) as usize).max().unwrap_or(0);
        (span < SLOTS && (0..).zip(&self.edges).all(fits)).then_some(span)
    }

    pub fn first_frontier(&self) -> Frontier {
        let fixed = self.roles.iter().filter(|&&role| role == Role::End).count() as u8;
        Frontier { blocked: 0, mates: [UNTOUCHED; SLOTS], spare_ends: if self.is_open { 2 - fixed } else { 0 } }
    }

    /// The edges of a choice at a vertex.
    pub fn chosen(&self, vertex: usize, choice: u16) -> impl Iterator<Item = usize> + use<> {
        let first = self.first_edge(vertex);
        (0..16).filter(move |bit| choice >> bit & 1 == 1).map(move |bit| first + bit)
    }

    /// `None` unless the drawing has a mirror, and a row begins at this vertex.
    pub fn reflection(&self, vertex: usize) -> Option<Reflection> {
        if self.mirror.get(vertex..)?.iter().take(SLOTS).min() != Some(&(vertex as u32)) {
            return None;
        }
        let (first, mut reflection) = (self.first_edge(vertex), Reflection { edges: [0; BITS], slots: [0; SLOTS] });
        for (other, &image) in self.mirror.iter().enumerate().skip(vertex).take(SLOTS) {
            reflection.slots[other % SLOTS] = (image as usize % SLOTS) as u8;
        }
        for (ends, bit) in self.edges[first..].iter().zip(&mut reflection.edges) {
            let [one, other] = ends.map(|end| self.mirror[end as usize]);
            // An edge whose image is too far to be known was ruled out only by propagation, and may be forgotten.
            let image = self.edges.binary_search(&[one.min(other), one.max(other)]).ok()?;
            *bit = 1u128.checked_shl((image - first) as u32).unwrap_or(0);
        }
        Some(reflection)
    }

    /// `last_needed` is the last vertex that is required, and the last with a forced edge to a later one.
    pub fn step(&self, vertex: usize, last_needed: [usize; 2]) -> Step {
        let first = self.first_edge(vertex);
        let known = first..self.first_edge(vertex + SLOTS).min(first + BITS);
        let bit = |edge: usize| if known.contains(&edge) { 1u128 << (edge - first) } else { 0 };
        let whole = (vertex..vertex + SLOTS).filter(|&other| self.first_edge(other + 1) <= known.end);
        let own = first..self.first_edge(vertex + 1);
        let mut step = Step {
            slot: vertex % SLOTS,
            own_edges: own.len() as u32,
            forced: own.filter(|&edge| self.is_forced[edge]).map(|edge| bit(edge) as u32).sum(),
            ends: [[0; 2]; BITS],
            crossers: [0; BITS],
            incident: [0; SLOTS],

            is_whole: whole.skip(1).map(|other| 1 << (other % SLOTS)).sum(),
            roles: [Role::Optional; SLOTS],
            is_open: self.is_open,
            may_finish: last_needed[0] < vertex + SLOTS && last_needed[1] <= vertex,
        };
        for (other, &role) in self.roles.iter().enumerate().skip(vertex).take(SLOTS) {
            step.roles[other % SLOTS] = role;
        }
        for edge in known.clone() {
            // An end that is too far stands as the present vertex, which is never looked at again.
            step.ends[edge - first] = self.edges[edge]
                .map(|end| if (end as usize) < vertex + SLOTS { end as usize } else { vertex } as u8 % SLOTS as u8);
            step.crossers[edge - first] = self.crossers.of(edge as u32).iter().map(|&other| bit(other as usize)).sum();
            for end in self.edges[edge].into_iter().filter(|&end| (end as usize) < vertex + SLOTS) {
                step.incident[end as usize % SLOTS] |= bit(edge);
            }
        }
        step
    }
}

impl Frontier {
    #[inline]
    fn words(&self) -> [u64; SLOTS / 8] {
        let words = self.mates.as_chunks::<8>().0;
        std::array::from_fn(|word| u64::from_le_bytes(words[word]))
    }

    #[inline]
    pub fn hash(&self) -> u64 {
        let mix = |one: u64, other: u64| {
            let product = u128::from(one ^ 0x9E37_79B9_7F4A_7C15) * u128::from(other ^ 0xBF58_476D_1CE4_E5B9);
            product as u64 ^ (product >> 64) as u64
        };
        let [a, b, c, d] = self.words();
        mix(mix(a, b) ^ mix(self.blocked as u64, (self.blocked >> 64) as u64), mix(c, d) ^ u64::from(self.spare_ends))
    }

    /// The vertices that have one edge.
    #[inline]
    pub fn loose_ends(&self) -> u8 {
        self.mates.iter().map(|&mate| u8::from(mate & !VISITED != 0)).sum()
    }
}

impl Reflection {
    /// One of a state and its image, whichever of them is given.
    pub fn canonical(&self, own: Frontier) -> Frontier {
        let mut image = Frontier { blocked: 0, mates: [UNTOUCHED; SLOTS], ..own };
        image.blocked = wide_ones(own.blocked).fold(0, |blocked, edge| blocked | self.edges[edge]);
        for (slot, &mate) in own.mates.iter().enumerate().filter(|each| *each.1 != UNTOUCHED) {
            image.mates[usize::from(self.slots[slot])] =
                self.slots.get(usize::from(mate) - 1).map_or(mate, |slot| slot + 1);
        }
        if (image.words(), image.blocked) < (own.words(), own.blocked) { image } else { own }
    }
}

impl Step {
    /// Gives `attempt` each choice of edges from the vertex.
    #[inline]
    pub fn choices(&self, frontier: &Frontier, mut attempt: impl FnMut(u16)) {
        let free = !frontier.blocked as u32 & ((1 << self.own_edges) - 1);
        let (mate, may_end) = (self.mate(frontier, self.slot), frontier.spare_ends > 0);
        let [none, one, two] = match mate {
            VISITED => [true, false, false],
            UNTOUCHED => [self.roles[self.slot] == Role::Optional, may_end, true],
            _ => [may_end, true, false],
        };
        let mut attempt = |choice: u32| {
            if choice & self.forced == self.forced {
                attempt(choice as u16);
            }
        };
        if none {
            attempt(0);
        }
        for first in ones(free.into()) {
            if one {
                attempt(1 << first);
            }
            for second in ones((free >> first >> 1).into()).filter(|_| two) {
                attempt(1 << first | 2 << (first + second));
            }
        }
    }

    #[inline]
    fn mate(&self, frontier: &Frontier, slot: usize) -> u8 {
        match frontier.mates[slot % SLOTS] {
            UNTOUCHED if self.roles[slot % SLOTS] == Role::End => AN_END,
            mate => mate,
        }
    }

    /// Draws the edges of a choice, and moves on to the next vertex.
    #[inline]
    pub fn draw(&self, frontier: &mut Frontier, choice: u16) -> Result<(), Fate> {
        let (before, mut due) = (frontier.blocked, 0);
        for edge in ones(choice.into()) {
            let both = self.ends[edge].map(usize::from);
            // A vertex without an edge is a path by itself.
            let far = both.map(|slot| {
                Some(self.mate(frontier, slot)).filter(|&mate| mate != UNTOUCHED).unwrap_or(slot as u8 + 1)
            });
            frontier.blocked |= self.crossers[edge];
            due |= 1 << both[1];
            for (slot, far) in both.into_iter().zip(far) {
                if usize::from(far) != slot + 1 {
                    self.fill(frontier, slot);
                }
            }
            if usize::from(far[0]) == both[1] + 1 {
                return Err(if self.is_open { Fate::Fails } else { self.finish(frontier) });
            }
            self.pair(frontier, far, choice >> edge >> 1 == 0)?;
        }
        if frontier.mates[self.slot] & !VISITED != 0 {
            self.end_at(frontier, self.slot)?;
        }
        frontier.blocked |= self.incident[self.slot];
        self.propagate(frontier, before, due)?;
        (frontier.mates[self.slot], frontier.blocked) = (UNTOUCHED, frontier.blocked >> self.own_edges);
        Ok(())
    }

    /// A vertex takes no more edges.
    #[inline]
    fn fill(&self, frontier: &mut Frontier, slot: usize) {
        frontier.blocked |= self.incident[slot % SLOTS];
        frontier.mates[slot % SLOTS] = if self.roles[slot % SLOTS] == Role::Optional { UNTOUCHED } else { VISITED };
    }

    /// Makes two mates of each other.
    #[inline]
    fn pair(&self, frontier: &mut Frontier, far: [u8; 2], is_last_edge: bool) -> Result<(), Fate> {
        for (own, other) in [(far[0], far[1]), (far[1], far[0])] {
            if own != AN_END {
                frontier.mates[usize::from(own - 1) % SLOTS] = other;
            }
        }
        match far {
            [AN_END, AN_END] if is_last_edge => Err(self.finish(frontier)),
            [AN_END, AN_END] => Err(Fate::Fails),
            _ => Ok(()),
        }
    }

    #[inline]
    fn end_at(&self, frontier: &mut Frontier, slot: usize) -> Result<(), Fate> {
        frontier.spare_ends = frontier.spare_ends.checked_sub(1).ok_or(Fate::Fails)?;
        let mate = frontier.mates[slot % SLOTS];
        self.fill(frontier, slot);
        self.pair(frontier, [mate, AN_END], true)
    }

    #[cold]
    fn finish(&self, frontier: &Frontier) -> Fate {
        let is_done = |(&mate, &role): (&u8, &Role)| mate == if role == Role::Optional { UNTOUCHED } else { VISITED };
        if self.may_finish && frontier.mates.iter().zip(&self.roles).all(is_done) {
            Fate::Finished
        } else {
            Fate::Fails
        }
    }

    /// Draws the consequences for the `due` slots, and for the ends of all edges that were not blocked `before`.
    #[inline]
    fn propagate(&self, frontier: &mut Frontier, mut before: u128, mut due: u32) -> Result<(), Fate> {
        loop {
            let new = frontier.blocked & !before;
            before = frontier.blocked;
            for edge in wide_ones(new) {
                due |= 1 << self.ends[edge % BITS][0] | 1 << self.ends[edge % BITS][1];
            }
            if due & self.is_whole == 0 {
                return Ok(());
            }
            for slot in ones((std::mem::take(&mut due) & self.is_whole).into()) {
                let free = self.incident[slot % SLOTS] & !frontier.blocked;
                if free & free.wrapping_sub(1) != 0 {
                    continue;
                }
                match (frontier.mates[slot % SLOTS], self.roles[slot % SLOTS], frontier.spare_ends) {
                    (UNTOUCHED, Role::Optional, 0) => frontier.blocked |= free,
                    (UNTOUCHED, Role::Required | Role::End, _) if free == 0 => return Err(Fate::Fails),
                    (UNTOUCHED | VISITED, ..) => {}
                    _ if free == 0 => self.end_at(frontier, slot)?,
                    (.., 0) => frontier.blocked |= self.crossers[free.trailing_zeros() as usize % BITS],
                    _ => {}
                }
            }
        }
    }
}

#[inline]
fn wide_ones(word: u128) -> impl Iterator<Item = usize> {
    ones(word as u64).chain(ones((word >> 64) as u64).map(|bit| bit + 64))
}
