//! Dynamic programming over a tree decomposition, which finds a Hamiltonian cycle, counts them, or finds the longest cycle.
//!
//! The edges below a bag form paths. All that they mean for the other edges is a *state*: which vertices of the bag are
//! untouched, finished, or the two ends of one path, and which way that path must run. A vertex is eliminated by joining
//! the tables of its children, and then choosing the edges that it still lacks.

use rustc_hash::FxHashMap;

use super::multigraph::{Edge, Multigraph, Vertex};
use super::semiring::Semiring;
use crate::algorithms::adjacency::Lists;
use crate::algorithms::elimination::Elimination;
use crate::graph::Way;
use crate::options::{Control, Stopped};

/// Each vertex keeps one slot of a state for as long as it is in a bag.
const SLOTS: usize = 16;
pub(crate) const WIDEST: usize = SLOTS - 1;

/// The code of a slot is one of these two; or else `END`, the slot of the path's other end, and perhaps a direction.
const UNTOUCHED: u8 = 0;
const FINISHED: u8 = 0x80;
const END: u8 = 0x40;
const HEAD: u8 = 0x10;
const TAIL: u8 = 0x20;
const PARTNER: u8 = 0x0F;

/// A bit for each slot.
const LOW_BITS: u128 = u128::MAX / 0xFF;

type State = [u8; SLOTS];

/// For each slot, its degree in the low bits of its byte.
fn degrees(state: State) -> u128 {
    u128::from_le_bytes(state) >> 6 & (3 * LOW_BITS)
}

/// What lies below a table.
#[derive(Clone, Copy, Default)]
struct Below {
    eliminated: usize,
    /// Those of the eliminated vertices that every cycle must have.
    required: usize,
    /// For each slot, how many of its vertex's edges are decided, and how many of those are forced.
    edges: [[u32; 2]; SLOTS],
}

struct Table<V> {
    below: Below,
    entries: Vec<(State, V)>,
}

/// A table that is being filled.
struct Draft<'a, S: Semiring> {
    semiring: &'a mut S,
    below: Below,
    /// A bit for each slot whose vertex is required, if no required vertex is still to come.
    required: Option<u128>,
    /// The degrees from which each slot can still come to 2, or stay at 0; and a bit for each that gets no more edges.
    least: u128,
    most: u128,
    settled: u128,
    places: FxHashMap<u128, u32>,
    entries: Vec<(State, S::Value)>,
    is_satisfied: bool,
}

/// What a new path makes of a state.
enum Extension {
    Open,
    Closed { is_one_way: bool },
    Impossible,
}

/// Adds a path between two slots, which has this direction at the first.
#[inline(always)]
fn extend(state: &mut State, slots: [usize; 2], direction: u8) -> Extension {
    let codes = slots.map(|slot| state[slot % SLOTS]);
    let turned = |direction: u8| (direction & HEAD) << 1 | (direction & TAIL) >> 1;
    // Each path that is met continues the new one, so its own end there has the other direction.
    let direction = direction | turned(codes[0]) | (codes[1] & (HEAD | TAIL));
    if (codes[0] | codes[1]) & FINISHED != 0 || direction == HEAD | TAIL {
        return Extension::Impossible;
    }
    let far = [0, 1].map(|end| if codes[end] == UNTOUCHED { slots[end] } else { usize::from(codes[end] & PARTNER) });
    slots.into_iter().for_each(|slot| state[slot % SLOTS] = FINISHED);
    if far[0] == slots[1] {
        return Extension::Closed { is_one_way: direction != 0 };
    }
    state[far[0] % SLOTS] = END | direction | far[1] as u8;
    state[far[1] % SLOTS] = END | turned(direction) | far[0] as u8;
    Extension::Open
}

impl<S: Semiring> Draft<'_, S> {
    /// Whether no degree is out of bounds. A borrow shows in the top bit of a byte.
    #[inline(always)]
    fn fits(&self, degrees: u128) -> bool {
        let tops = 0x80 * LOW_BITS;
        ((degrees | tops) - self.least) & ((self.most | tops) - degrees) & tops == tops && degrees & self.settled == 0
    }

    #[inline(always)]
    fn offer(&mut self, state: State, outcome: Extension, [one, other]: [&S::Value; 2]) {
        match outcome {
            Extension::Open => {
                let fresh = self.entries.len() as u32;
                match *self.places.entry(u128::from_le_bytes(state)).or_insert(fresh) {
                    place if place == fresh => self.entries.push((state, self.semiring.times(one, other))),
                    place => self.semiring.add(&mut self.entries[place as usize].1, one, other),
                }
            }
            Extension::Closed { is_one_way } => {
                let (has_ends, finished) = (degrees(state) & LOW_BITS != 0, degrees(state) >> 1 & LOW_BITS);
                if !has_ends && self.required.is_some_and(|required| required & !finished == 0) {
                    let cycles = self.semiring.times(one, other);
                    self.is_satisfied |=
                        self.semiring.close(cycles, self.below.eliminated + finished.count_ones() as usize, is_one_way);
                }
            }
            Extension::Impossible => {}
        }
    }
}

/// How far the program has got.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Progress {
    Finished,
    Paused,
    /// It would take too much memory, or a join too much time.
    TooLarge,
}

pub(crate) struct Tables<S: Semiring> {
    pub semiring: S,
    graph: Multigraph,
    incidence: Lists<(Vertex, Edge)>,
    elimination: Elimination,
    /// Each vertex's place in the order, and its slot.
    places: Vec<u32>,
    slots: Vec<u8>,
    /// Each vertex's number of forced edges.
    forced: Vec<u32>,
    required: usize,
    /// For each place, the tables of its children so far.
    waiting: Vec<Vec<Table<S::Value>>>,
    done: usize,
    held_states: usize,
    pub work: u64,
    most_bytes: usize,
}

/// With its place in a hash table, and a number of some digits.
const BYTES_PER_STATE: usize = 100;
/// A join that would compare more pairs is not begun.
const LARGEST_JOIN: u64 = 1 << 33;

impl<S: Semiring> Tables<S> {
    /// The elimination must be complete, and no wider than [`WIDEST`].
    pub fn new(graph: Multigraph, elimination: Elimination, semiring: S, most_bytes: usize) -> Self {
        let (mut places, mut slots) = (vec![0; graph.vertex_count], vec![0; graph.vertex_count]);
        for (place, &vertex) in elimination.order.iter().enumerate().rev() {
            let taken = elimination
                .separators
                .of(place as u32)
                .iter()
                .fold(0u32, |taken, &other| taken | 1 << slots[other as usize]);
            (places[vertex as usize], slots[vertex as usize]) = (place as u32, taken.trailing_ones() as u8);
        }
        let mut forced = vec![0; graph.vertex_count];
        graph
            .links
            .iter()
            .filter(|link| link.is_forced)
            .flat_map(|link| link.ends)
            .for_each(|end| forced[end as usize] += 1);
        let (incidence, waiting) = (graph.incidence(), std::iter::repeat_with(Vec::new).take(places.len()).collect());
        Self {
            required: (0..places.len() as Vertex).filter(|&vertex| semiring.is_required(vertex)).count(),
            semiring,
            graph,
            incidence,
            elimination,
            places,
            slots,
            forced,
            waiting,
            done: 0,
            held_states: 0,
            work: 0,
            most_bytes,
        }
    }

    /// Goes on until it has done so much work in all, which is about the states that it has looked at.
    pub fn run(&mut self, last_work: u64, control: &Control) -> Result<Progress, Stopped> {
        while self.done < self.places.len() {
            if self.work >= last_work {
                return Ok(Progress::Paused);
            }
            match self.step(last_work - self.work, control)? {
                Progress::Paused => {}
                end => return Ok(end),
            }
        }
        Ok(Progress::Finished)
    }

    /// Joins two tables of the next vertex, or eliminates it. A join that takes more than `work` is left for later.
    fn step(&mut self, work: u64, control: &Control) -> Result<Progress, Stopped> {
        let place = self.done;
        control.check_at(place << 10 | 0x3FF)?;
        self.waiting[place].sort_by_key(|table| std::cmp::Reverse(table.entries.len()));
        let children = [(); 2].map(|()| self.waiting[place].pop());
        let held: usize = children.iter().flatten().map(|table| table.entries.len()).sum();
        let (made, parent) = match children {
            [Some(one), Some(other)] => match self.join([&one, &other], work, control)? {
                Err(Progress::Paused) => {
                    self.waiting[place].extend([other, one]);
                    return Ok(Progress::Paused);
                }
                made => (made, Some(place as u32)),
            },
            [table, _] => {
                let leaf =
                    || Table { below: Below::default(), entries: vec![([UNTOUCHED; SLOTS], self.semiring.one())] };
                let made = self.eliminate(table.unwrap_or_else(leaf), control)?;
                self.done += 1;
                (
                    made,
                    self.elimination.separators.of(place as u32).iter().map(|&other| self.places[other as usize]).min(),
                )
            }
        };
        Ok(match (made, parent) {
            (Ok(table), Some(parent)) if !table.entries.is_empty() => {
                self.held_states += table.entries.len();
                self.held_states -= held;
                self.waiting[parent as usize].push(table);
                Progress::Paused
            }
            // A cycle that leaves out this component may lie in another.
            (Ok(table), _) if !table.entries.is_empty() => Progress::Paused,
            (Ok(_), _) => Progress::Finished,
            (Err(end), _) => end,
        })
    }

    /// The states for which there is room.
    fn room(&self) -> usize {
        (self.most_bytes.saturating_sub(self.semiring.bytes()) / BYTES_PER_STATE).saturating_sub(self.held_states)
    }

    fn draft(&mut self, below: Below) -> Draft<'_, S> {
        let [mut required, mut least, mut most, mut settled] = [[0; SLOTS]; 4];
        let separator = self.elimination.separators.of(self.done as u32);
        for &vertex in separator.iter().chain([&self.elimination.order[self.done]]) {
            let (slot, edges) = (usize::from(self.slots[vertex as usize]), self.incidence.of(vertex));
            let forced = self.forced[vertex as usize];
            let to_come = edges.len() as u32 - below.edges[slot][0];
            (required[slot], settled[slot]) = (self.semiring.is_required(vertex).into(), (to_come == 0).into());
            least[slot] = required[slot] * 2u32.saturating_sub(to_come) as u8;
            most[slot] = 2u32.saturating_sub(forced.saturating_sub(below.edges[slot][1])) as u8;
        }
        let [required, least, most, settled] = [required, least, most, settled].map(u128::from_le_bytes);
        let required = (below.required + required.count_ones() as usize == self.required).then_some(required);
        let (places, entries) = Default::default();
        Draft {
            semiring: &mut self.semiring,
            below,
            required,
            least,
            most,
            settled,
            places,
            entries,
            is_satisfied: false,
        }
    }

    fn join(
        &mut self,
        [one, other]: [&Table<S::Value>; 2],
        most_work: u64,
        control: &Control,
    ) -> Result<Made<S>, Stopped> {
        let mut below = one.below;
        (below.eliminated, below.required) =
            (below.eliminated + other.below.eliminated, below.required + other.below.required);
        for (sum, &more) in below.edges.as_flattened_mut().iter_mut().zip(other.below.edges.as_flattened()) {
            *sum += more;
        }
        // States with the same degrees are refused together.
        let sorted = |table: &'_ Table<S::Value>| {
            let mut keyed: Vec<(u128, usize)> = table.entries.iter().map(|entry| degrees(entry.0)).zip(0..).collect();
            keyed.sort_unstable();
            keyed
        };
        let (sorted, room, mut work) = ([sorted(one), sorted(other)], self.room(), 0);
        let [groups, other_groups] =
            sorted.each_ref().map(|keyed| keyed.chunk_by(|one, other| one.0 == other.0).collect::<Vec<_>>());
        if groups.len() as u64 * other_groups.len() as u64 > LARGEST_JOIN {
            return Ok(Err(Progress::TooLarge));
        }
        let mut draft = self.draft(below);
        for (turn, group) in groups.into_iter().enumerate() {
            work += other_groups.len() as u64 / 8;
            for other_group in &other_groups {
                if !draft.fits(group[0].0 + other_group[0].0) {
                    continue;
                }
                work += (group.len() * other_group.len()) as u64;
                for (own, theirs) in
                    group.iter().flat_map(|own| other_group.iter().map(move |theirs| (own.1, theirs.1)))
                {
                    let (own, theirs) = (&one.entries[own], &other.entries[theirs]);
                    let mut state = theirs.0;
                    let outcome = overlay(&mut state, &own.0);
                    draft.offer(state, outcome, [&own.1, &theirs.1]);
                }
            }
            control.check_at(turn << 10 | 0x3FF)?;
            if draft.is_satisfied || draft.entries.len() > room {
                return Ok(Err(if draft.is_satisfied { Progress::Finished } else { Progress::TooLarge }));
            } else if work > most_work {
                self.work += work;
                return Ok(Err(Progress::Paused));
            }
        }
        let entries = draft.entries;
        self.work += work + (one.entries.len() + other.entries.len()) as u64;
        Ok(Ok(Table { below, entries }))
    }

    /// Decides the edges from the next vertex to later ones, one after another, and frees its slot.
    fn eliminate(&mut self, mut table: Table<S::Value>, control: &Control) -> Result<Made<S>, Stopped> {
        let vertex = self.elimination.order[self.done];
        let slot = usize::from(self.slots[vertex as usize]);
        for incident in self.incidence.range(vertex) {
            let (other, edge) = self.incidence.all()[incident as usize];
            if (self.places[other as usize] as usize) < self.done {
                continue;
            }
            let (link, slots) = (self.graph.links[edge as usize], [slot, self.slots[other as usize].into()]);
            let direction = match (link.way, link.ends[0] == vertex) {
                (Way::Both, _) => 0,
                (Way::Out, true) | (Way::In, false) => HEAD,
                (Way::Neither, _) => HEAD | TAIL,
                _ => TAIL,
            };
            for slot in slots {
                table.below.edges[slot][0] += 1;
                table.below.edges[slot][1] += u32::from(link.is_forced);
            }
            self.work += 2 * table.entries.len() as u64 + 8;
            let (room, added) = (self.room(), slots.iter().map(|slot| 1 << (8 * slot)).sum::<u128>());
            let mut draft = self.draft(table.below);
            let (one, own) = (draft.semiring.one(), draft.semiring.edge(edge));
            draft.places.reserve(table.entries.len());
            for (turn, &(mut state, ref value)) in table.entries.iter().enumerate() {
                control.check_at(turn)?;
                if !link.is_forced && draft.fits(degrees(state)) {
                    draft.offer(state, Extension::Open, [value, &one]);
                }
                if draft.fits(degrees(state) + added) {
                    let outcome = extend(&mut state, slots, direction);
                    draft.offer(state, outcome, [value, &own]);
                }
            }
            if draft.is_satisfied || draft.entries.len() > room {
                return Ok(Err(if draft.is_satisfied { Progress::Finished } else { Progress::TooLarge }));
            }
            table.entries = draft.entries;
        }
        let is_required = self.semiring.is_required(vertex);
        table.entries.retain_mut(|(state, value)| match std::mem::replace(&mut state[slot], UNTOUCHED) {
            FINISHED => self.semiring.keeps(value, false),
            code => code == UNTOUCHED && !is_required && self.semiring.keeps(value, true),
        });
        table.below.required += usize::from(is_required);
        (table.below.edges[slot], table.below.eliminated) = ([0; 2], table.below.eliminated + 1);
        Ok(Ok(table))
    }
}

/// A table, or else why the program ends.
type Made<S> = Result<Table<<S as Semiring>::Value>, Progress>;

/// Adds the paths of another state. No degree may pass 2.
#[inline(always)]
fn overlay(state: &mut State, other: &State) -> Extension {
    let mut outcome = Extension::Open;
    for (slot, &code) in other.iter().enumerate() {
        if code == FINISHED {
            state[slot] = FINISHED;
        } else if code & END != 0 && usize::from(code & PARTNER) > slot {
            // No path can follow a cycle.
            outcome = match outcome {
                Extension::Open => extend(state, [slot, (code & PARTNER).into()], code & (HEAD | TAIL)),
                _ => return Extension::Impossible,
            };
        }
    }
    outcome
}
