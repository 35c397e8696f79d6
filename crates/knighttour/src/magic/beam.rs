//! Beam search for a tour of quartes with equal sums.
//!
//! The tour grows from its ends and from its middle at once, so that large numbers and small ones can cancel as they are
//! laid. A state is judged by the `odds` that its sums come right, and by the moves that are left among its empty squares.

use super::ground::Ground;
use super::odds::{PlaceOdds, SumOdds};
use super::quartes::{Quarte, Quartes};
use crate::algorithms::cdcl::Satisfiability;
use crate::graph::arcs::{BACK, FORWARD, NONE};
use crate::model::{Symmetry, Tour};
use crate::options::{Control, Stopped};
use crate::random::Random;
use crate::verify::obeys;

/// What it costs that an edge is gone from among the empty squares, and that two ends which must meet are far apart.
const COST_OF_AN_EDGE: f32 = 0.35;
const COST_OF_DISTANCE: f32 = 0.1;
/// Chance adds up to so much. With less, all states descend from a few, and share their dead end.
const NOISE: f32 = 3.0;
/// It stands in for an infinite cost in a sum from which that may be taken again.
const HOPELESS: f32 = 1e3;
/// The states of a layer have at most so many slots in all, which takes some 200 MB.
const MOST_SLOTS: usize = 1 << 24;

#[derive(Clone)]
struct State {
    /// The quarte in each slot.
    slots: Vec<u32>,
    /// The squares that are used in each block.
    used: Vec<u16>,
    bands: Vec<Band>,
    /// The excess of each diagonal, and its empty squares.
    diagonals: [(i32, usize); 2],
    lost_edges: u32,
    /// A Zobrist hash of the squares that are used and of all sums.
    hash: u64,
}

/// The excess of its slots and of the places in each line, and the quartes that it lacks.
#[derive(Clone, Copy)]
struct Band {
    slots: i32,
    places: [i32; 4],
    lacking: usize,
}

struct Child {
    cost: f32,
    key: u64,
    parent: u32,
    quarte: u32,
}

/// All that is the same for the states of one layer.
struct Layer<'a> {
    ground: &'a Ground,
    quartes: &'a Quartes,
    places: &'a PlaceOdds,
    slots: SumOdds,
    steps: Option<SumOdds>,
    slot: usize,
    /// The slots that were filled just before, whose ends are still loose.
    latest: &'a [usize],
    is_allowed: Vec<bool>,
    hashes: Vec<u64>,
}

fn excess(value: usize, count: usize) -> i32 {
    2 * value as i32 + 1 - count as i32
}

/// `Impossible` if the beam was never full, so that a wider one would find nothing either.
pub(super) fn search(
    ground: &Ground,
    quartes: &Quartes,
    width: usize,
    mut random: Random,
    control: &Control,
) -> Result<Satisfiability<Tour>, Stopped> {
    let (board, count) = (ground.arcs.board, ground.arcs.area / 4);
    let (width, longest) = (width.min(MOST_SLOTS / count), board.rows.max(board.columns) as usize);
    let order: Vec<usize> =
        (0..count / 4).flat_map(|slot| [slot, count - 1 - slot, count / 2 - 1 - slot, count / 2 + slot]).collect();
    let band = |first_line: u32| Band {
        slots: 0,
        places: [0; 4],
        lacking: if first_line < board.rows { board.columns } else { board.rows } as usize,
    };
    let mut states = vec![State {
        slots: vec![NONE; count],
        used: vec![0; count / 4],
        bands: (0..board.rows + board.columns).step_by(4).map(band).collect(),
        diagonals: [(0, longest); 2],
        lost_edges: 0,
        hash: 0,
    }];
    let [of_square, of_line] =
        [ground.arcs.area, ground.line_count()].map(|count| (0..count).map(|_| random.word()).collect::<Vec<_>>());
    let (places, mut is_complete) = (PlaceOdds::new(longest), true);
    for (done, &slot) in order.iter().enumerate() {
        let rest = &order[done + 1..];
        let steps =
            || rest.iter().flat_map(|slot| 4 * slot..4 * slot + 4).map(|step| excess(step, 4 * count)).collect();
        let hash = |quarte: &Quarte| {
            let of_step = |(&square, step): (&u32, usize)| {
                let lines = ground.lines(square).fold(0u64, |sum, line| sum.wrapping_add(of_line[line as usize]));
                lines.wrapping_mul(step as u64).wrapping_add(of_square[square as usize])
            };
            quarte.squares.iter().zip(4 * slot..).map(of_step).fold(0, u64::wrapping_add)
        };
        let layer = Layer {
            ground,
            quartes,
            places: &places,
            slots: SumOdds::new(rest.iter().map(|&slot| excess(slot, count)).collect(), longest),
            steps: ground.problem.is_magic().then(|| SumOdds::new(steps(), longest)),
            slot,
            latest: &order[done.saturating_sub(3)..done],
            is_allowed: quartes
                .all
                .iter()
                .map(|quarte| {
                    quarte.squares.iter().zip(4 * slot as u32..).all(|(&square, step)| ground.allows(square, step))
                })
                .collect(),
            hashes: quartes.all.iter().map(hash).collect(),
        };
        let (mut children, mut cutoff) = (Vec::<Child>::new(), f32::INFINITY);
        for (parent, state) in (0..).zip(&states) {
            control.check_at((parent as usize) << 8 | 0xFF)?;
            layer.expand(state, |cost, key, quarte| {
                children.extend((cost < cutoff).then_some(Child { cost, key, parent, quarte }))
            });
            if children.len() > 4 * width {
                keep_best(&mut children, width);
                cutoff = children.get(width - 1).map_or(cutoff, |last| last.cost);
            }
        }
        keep_best(&mut children, width);
        is_complete &= children.len() < width;
        states = children.iter().map(|child| layer.child(&states[child.parent as usize], child.quarte)).collect();
    }
    let tours = states.iter().map(|state| {
        ground.problem.tour(state.slots.iter().flat_map(|&quarte| quartes.all[quarte as usize].squares).collect())
    });
    let nothing = if is_complete { Satisfiability::Impossible } else { Satisfiability::Undecided };
    Ok(tours.into_iter().find(|tour| obeys(&ground.problem, tour)).map_or(nothing, Satisfiability::Possible))
}

/// Of children with one key, which have the same future, it keeps one.
fn keep_best(children: &mut Vec<Child>, width: usize) {
    children.sort_by(|one, other| one.cost.total_cmp(&other.cost).then(one.key.cmp(&other.key)));
    children.dedup_by_key(|child| child.key);
    children.truncate(width);
}

impl Layer<'_> {
    /// The first and the third quarter of the tour grow forward.
    fn direction(&self, slot: usize) -> usize {
        slot * 16 / self.ground.arcs.area % 2
    }

    /// The last square of a slot's quarte in a direction, if it has one.
    fn end(&self, state: &State, slot: usize, direction: usize) -> Option<u32> {
        Some(self.quartes.all.get(state.slots[slot] as usize)?.squares[3 - 3 * direction])
    }

    #[inline]
    fn cost(&self, band: Band) -> f32 {
        self.slots.cost(band.slots, band.lacking) + self.places.cost(band.places, band.lacking)
    }

    #[inline]
    fn bands(&self, state: &State, quarte: &Quarte) -> [Band; 2] {
        [0, 1].map(|axis| {
            let Band { slots, places, lacking } = state.bands[quarte.bands[axis]];
            let places = std::array::from_fn(|line| places[line] + 2 * quarte.places[axis][line] - 3);
            Band { slots: slots + excess(self.slot, state.slots.len()), places, lacking: lacking - 1 }
        })
    }

    fn diagonals(&self, state: &State, quarte: &Quarte) -> [(i32, usize); 2] {
        let (mut diagonals, first) = (state.diagonals, 4 * state.bands.len());
        for (&square, step) in quarte.squares.iter().zip(4 * self.slot..) {
            for line in self.ground.lines(square).skip(2) {
                let (sum, empty) = &mut diagonals[line as usize - first];
                (*sum, *empty) = (*sum + excess(step, self.ground.arcs.area), *empty - 1);
            }
        }
        diagonals
    }

    #[inline]
    fn lost_edges(&self, state: &State, quarte: &Quarte) -> u32 {
        state.lost_edges
            + quarte.inner_edges
            + quarte.outer_edges.iter().filter(|&&(block, bit)| state.used[block] & bit == 0).count() as u32
    }

    /// Gives `found` the cost, the key and the quarte of each child.
    fn expand(&self, state: &State, mut found: impl FnMut(f32, u64, u32)) {
        let (arcs, count, direction) = (&self.ground.arcs, state.slots.len(), self.direction(self.slot));
        let before = self
            .slot
            .checked_sub(1)
            .or(arcs.closed.then_some(count - 1))
            .and_then(|slot| self.end(state, slot, FORWARD));
        let after = Some((self.slot + 1) % count)
            .filter(|&slot| arcs.closed || slot > 0)
            .and_then(|slot| self.end(state, slot, BACK));
        let all: Vec<u32>;
        let candidates = match (before, after) {
            (Some(square), _) => self.quartes.beside[FORWARD].of(square),
            (_, Some(square)) => self.quartes.beside[BACK].of(square),
            _ => {
                all = (0..self.quartes.all.len() as u32).collect();
                &all
            }
        };
        // The end that this one grows towards, and the slots between them.
        let filled = |slot: usize| Some((self.end(state, slot, 1 - direction)?, slot.abs_diff(self.slot) - 1));
        let aim = if direction == FORWARD {
            (self.slot + 1..count).find_map(filled)
        } else {
            (0..self.slot).rev().find_map(filled)
        };
        let mut ends = 1;
        for &slot in self.latest {
            // At first the other end of a quarte matters too.
            let own = if self.latest.len() < 3 {
                Some(state.slots[slot])
            } else {
                self.end(state, slot, self.direction(slot))
            };
            ends = Random::new(ends ^ u64::from(own.unwrap_or(0))).word();
        }
        // A half turn shifts a tour by half its length.
        let twin = self.quartes.all.get(state.slots[(self.slot + count / 2) % count] as usize);
        let image = arcs
            .motions
            .first()
            .zip(twin)
            .filter(|_| self.ground.problem.symmetry == Some(Symmetry::Half) && arcs.closed);
        let image = image.map(|(motion, twin)| twin.squares.map(|square| motion.of(square)));
        let of_others: f32 = state.bands.iter().map(|&band| self.cost(band).min(HOPELESS)).sum();
        for &id in candidates {
            let quarte = &self.quartes.all[id as usize];
            let (used, tip) = (state.used[quarte.block], quarte.squares[3 - 3 * direction]);
            if used & quarte.bits != 0
                || !self.quartes.can_be_filled[usize::from(used | quarte.bits)]
                || !self.is_allowed[id as usize]
                || after.is_some_and(|after| !arcs.allows(quarte.squares[3], after))
                || image.is_some_and(|image| image != quarte.squares)
            {
                continue;
            }
            let replaced: f32 = quarte.bands.iter().map(|&band| self.cost(state.bands[band]).min(HOPELESS)).sum();
            let mut cost =
                of_others - replaced + self.bands(state, quarte).into_iter().map(|band| self.cost(band)).sum::<f32>();
            if let Some(steps) = &self.steps {
                cost +=
                    self.diagonals(state, quarte).into_iter().map(|(sum, empty)| steps.cost(sum, empty)).sum::<f32>();
            }
            let is_empty = |next: &u32| {
                let (block, bit) = self.quartes.cells[*next as usize];
                state.used[block] & bit == 0 && !quarte.squares.contains(next)
            };
            if cost >= HOPELESS || before.zip(after).is_none() && !arcs.near[direction].of(tip).iter().any(is_empty) {
                continue;
            }
            if let Some((other, between)) = aim {
                let [one, other] = [tip, other].map(|square| arcs.board.square(square as usize));
                let distance = one.row.abs_diff(other.row) + one.column.abs_diff(other.column);
                cost += COST_OF_DISTANCE * distance.pow(2) as f32 / (between as f32 + 0.5);
            }
            let own = if self.latest.len() < 3 { id } else { tip };
            let mut random = Random::new(
                state.hash.wrapping_add(self.hashes[id as usize]) ^ ends.wrapping_mul(2 * u64::from(own) + 1),
            );
            found(
                cost + COST_OF_AN_EDGE * self.lost_edges(state, quarte) as f32 + NOISE * random.fraction(),
                random.word(),
                id,
            );
        }
    }

    fn child(&self, parent: &State, id: u32) -> State {
        let quarte = &self.quartes.all[id as usize];
        let (diagonals, lost_edges) = (self.diagonals(parent, quarte), self.lost_edges(parent, quarte));
        let mut state =
            State { diagonals, lost_edges, hash: parent.hash.wrapping_add(self.hashes[id as usize]), ..parent.clone() };
        state.slots[self.slot] = id;
        state.used[quarte.block] |= quarte.bits;
        for (band, new) in quarte.bands.into_iter().zip(self.bands(parent, quarte)) {
            state.bands[band] = new;
        }
        state
    }
}
