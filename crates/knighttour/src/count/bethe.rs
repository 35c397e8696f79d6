//! The Bethe approximation of how many ways lead on from a state, up to a factor that all states of a layer share.
//!
//! It is Bethe's formula for the covers of what is left: a product with a factor for each node, divided by one for each
//! edge. A node near the frontier *sees* the degrees of a few neighbours, and for the rest goes by their usual messages.
//! So its factor is a small table. The guess is 0 only where there is no way on.

use super::belief_propagation::{Beliefs, Message, by_number_taken};
use super::frontier::{Choice, MOST_SLOTS, Step};
use super::vertex_order::Front;
use crate::graph::Node;

/// No factor is smaller than this share of the largest in its table, unless it is 0.
const LEAST_FACTOR: f64 = 1e-6;

/// With its own, a node has five degrees to look at, and so its place in its table fits in a byte.
const MOST_SEEN: usize = 4;
const MOST_TABLES: usize = 128;
/// The places in so many tables are added up at once, in one number.
const AT_ONCE: usize = 16;

/// A place in each table.
type Places = [[u8; AT_ONCE]; MOST_TABLES / AT_ONCE];

/// A node that has a table, and the nodes of the frontier whose degrees are the digits of a place in it, with their slots.
struct Watcher {
    node: Node,
    seen: Vec<(Node, u32)>,
}

pub(super) struct BetheEstimate {
    tables: Vec<[f32; 256]>,
    /// The first so many tables are all that the step can change.
    changing: usize,
    /// For each set of tables: the slots that they look at, with what each degree adds to their places.
    digits: Vec<Vec<(usize, [u128; 4])>>,
    /// What each edge of the step adds, and last what none does.
    by_edge: Vec<Places>,
}

/// What the choices of one state have in common.
pub(super) struct Common {
    places: Places,
    product: f64,
}

struct Scene<'a> {
    front: &'a Front<'a>,
    beliefs: &'a Beliefs,
}

impl Scene<'_> {
    fn ahead(&self, node: Node) -> impl Iterator<Item = (Node, f64)> + '_ {
        self.beliefs.heard_by(node).iter().copied().filter(|each| !self.front.is_done(each.0))
    }

    /// A hub has too many neighbours to see them, or to be seen.
    fn watcher(&self, node: Node) -> Watcher {
        let (is_square, seat) =
            (|node| self.front.residual.is_square(node), |node| Some((node, self.front.slot_of(node)?)));
        let others =
            self.ahead(node).filter(|each| is_square(node) && is_square(each.0)).filter_map(|each| seat(each.0));
        Watcher { node, seen: seat(node).into_iter().chain(others.take(MOST_SEEN)).collect() }
    }

    fn need(&self, node: Node, degree: usize) -> Option<usize> {
        2usize.checked_sub(degree + self.front.ties_ahead(node) as usize)
    }

    /// What a node tells a neighbour at each degree, scaled so that the factor of their edge is 1 if the neighbour's
    /// message is the usual one.
    fn messages(&self, node: Node, to: Node) -> [Message; 3] {
        let others = by_number_taken(self.ahead(node).filter(|each| each.0 != to).map(|each| [1.0, each.1]));
        let usual = self.ahead(node).find(|each| each.0 == to).map_or(0.0, |each| each.1);
        [0, 1, 2].map(|degree| {
            let Some(need) = self.need(node, degree) else { return [0.0; 2] };
            let [out, taken] = [others[need], need.checked_sub(1).map_or(0.0, |rest| others[rest])];
            let whole = out + taken * usual;
            if whole > 0.0 { [out / whole, taken / whole] } else { [0.0; 2] }
        })
    }

    fn table(&self, watcher: &Watcher, all: &[Watcher], roots: u32) -> [f32; 256] {
        let node = watcher.node;
        let is_seated = watcher.seen.first().is_some_and(|seat| seat.0 == node);
        let seen = &watcher.seen[usize::from(is_seated)..];
        let unseen = self.ahead(node).filter(|each| seen.iter().all(|seat| seat.0 != each.0));
        let unseen = by_number_taken(unseen.map(|each| [1.0, each.1]));
        let needs = (0..if is_seated { 3 } else { 1 }).map(|degree| self.need(node, degree));
        // Each entry is its own degree, the weights of taking so many edges, and the factors of its edges.
        let mut entries: Vec<(usize, [f64; 3], f64)> = (0..needs.len()).map(|degree| (degree, unseen, 1.0)).collect();
        for &(other, _) in seen {
            let is_mutual = all.iter().any(|each| each.node == other && each.seen.iter().any(|seat| seat.0 == node));
            let (heard, told) = (self.messages(other, node), self.messages(node, other));
            let extended = heard.into_iter().flat_map(|[out, taken]| {
                entries.iter().map(move |&(degree, [none, one, two], shared)| {
                    let edge = if is_mutual { out * told[degree][0] + taken * told[degree][1] } else { 1.0 };
                    (degree, [none * out, one * out + none * taken, two * out + one * taken], shared * edge)
                })
            });
            entries = extended.collect();
        }
        let needs: Vec<Option<usize>> = needs.collect();
        // Two nodes that see each other share the factor of their edge.
        let factor = |&(degree, weights, shared): &(usize, [f64; 3], f64)| match needs[degree] {
            Some(need) if shared > 0.0 => (0..roots).fold(weights[need] / shared.sqrt(), |factor, _| factor.sqrt()),
            _ => 0.0,
        };
        let factors: Vec<f64> = entries.iter().map(factor).collect();
        let most = factors.iter().copied().fold(0.0, f64::max);
        std::array::from_fn(|place| match factors.get(place) {
            Some(&factor) if factor > 0.0 => (factor / most).max(LEAST_FACTOR) as f32,
            _ => 0.0,
        })
    }
}

impl BetheEstimate {
    /// The guess after a step. Where only one of each 2 or 4 images is free to choose, it takes 1 or 2 square `roots`.
    pub fn new(front: &Front<'_>, beliefs: &Beliefs, step: &Step, roots: u32) -> Self {
        let scene = Scene { front, beliefs };
        let mut nodes: Vec<Node> = front.nodes().map(|seat| seat.1).collect();
        for (_, node) in front.nodes().filter(|seat| front.residual.is_square(seat.1)) {
            for (other, _) in scene.ahead(node) {
                if nodes.len() < MOST_TABLES && !nodes.contains(&other) {
                    nodes.push(other);
                }
            }
        }
        let mut watchers: Vec<Watcher> = nodes.into_iter().map(|node| scene.watcher(node)).collect();
        let is_steady =
            |watcher: &Watcher| watcher.seen.iter().all(|seat| step.edges.iter().all(|edge| edge.slot != seat.1));
        watchers.sort_by_key(is_steady);
        let mut by_slot = [Places::default(); MOST_SLOTS];
        for (table, watcher) in watchers.iter().enumerate() {
            for (digit, seat) in (0..).zip(&watcher.seen) {
                by_slot[seat.1 as usize].as_flattened_mut()[table] = 3u8.pow(digit);
            }
        }
        let digits = |set: usize| {
            let units = by_slot.iter().map(|places| u128::from_le_bytes(places[set])).enumerate();
            units.filter(|each| each.1 != 0).map(|(slot, unit)| (slot, [0, unit, 2 * unit, 0])).collect()
        };
        Self {
            tables: watchers.iter().map(|watcher| scene.table(watcher, &watchers, roots)).collect(),
            changing: watchers.partition_point(|watcher| !is_steady(watcher)),
            digits: (0..watchers.len().div_ceil(AT_ONCE)).map(digits).collect(),
            by_edge: step.edges.iter().map(|edge| by_slot[edge.slot as usize]).chain([Places::default()]).collect(),
        }
    }

    /// The degrees are those before the step; or after it, and then no choice is to be added.
    #[inline]
    pub fn common(&self, degrees: &[u8; MOST_SLOTS]) -> Common {
        let mut places = Places::default();
        for (places, digits) in places.iter_mut().zip(&self.digits) {
            let added = digits.iter().map(|(slot, added)| added[usize::from(degrees[slot % MOST_SLOTS]) % 4]);
            *places = added.fold(0, u128::wrapping_add).to_le_bytes();
        }
        Common { product: product(&self.tables[self.changing..], &places.as_flattened()[self.changing..]), places }
    }

    #[inline]
    pub fn after(&self, common: &Common, choice: Choice) -> f64 {
        let [one, other] = choice.map(|place| &self.by_edge[place.map_or(self.by_edge.len() - 1, usize::from)]);
        let sets = self.tables[..self.changing].chunks(AT_ONCE).enumerate();
        sets.fold(common.product, |guess, (set, tables)| {
            let places: [u8; AT_ONCE] =
                std::array::from_fn(|at| common.places[set][at] + one[set][at] + other[set][at]);
            guess * product(tables, &places)
        })
    }
}

/// Two at a time, so that fewer products wait for each other.
#[inline]
fn product(tables: &[[f32; 256]], places: &[u8]) -> f64 {
    let (pairs, last) = tables.as_chunks::<2>();
    let at = |table: &[f32; 256], place: u8| table[usize::from(place)];
    let first = last.first().map_or(1.0, |table| at(table, places[tables.len() - 1]).into());
    let factors = pairs
        .iter()
        .zip(places.as_chunks::<2>().0)
        .map(|(two, places)| at(&two[0], places[0]) * at(&two[1], places[1]));
    factors.fold(first, |product, factor| product * f64::from(factor))
}
