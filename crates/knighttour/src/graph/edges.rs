//! Setting up the edges of an instance, in either way of keeping them.

use std::sync::Arc;

use super::strides::{self, LEAP_BITS};
use super::table::{self, HUB_BITS};
use super::{Bits, Instance, Node, Set, Slots, Strides, Table};
use crate::model::{Leaper, Move, Problem};

/// What the engines are generic over.
pub(crate) trait Edges: Slots {
    /// A node for each square. All that the given moves leave possible is free, and nothing is taken.
    fn undirected(instance: &Instance<'_>) -> Self;

    /// Two nodes for each square, and otherwise the same, of the edges that have not been ruled out.
    fn into_split(self, instance: &Instance<'_>) -> Self;

    /// The index that each given move leaves, and its slot there.
    fn given_slots(instance: &Instance<'_>) -> impl Iterator<Item = (u32, u32)>;
}

impl Edges for Strides {
    fn undirected(instance: &Instance<'_>) -> Self {
        let (problem, leaper) = (instance.problem, instance.problem.leaper());
        let mut free = leap_masks(problem, leaper);
        for step in problem.forbidden.iter().filter(|step| problem.forbids(step.reversed())) {
            free[problem.board.index(step.from)] &= !leaper.leap_of(*step).map_or(0, |leap| 1 << leap);
        }
        for (which, bit) in [strides::START_BIT, strides::END_BIT].into_iter().enumerate() {
            instance.for_each_possible_end(which, |index| free[index] |= bit);
        }
        let (exits, entries) = (&instance.given.exits, &instance.given.entries);
        let has_room = spread(exits.iter().zip(entries).map(|(&exit, &entry)| exit == 0 || entry == 0));
        let towards_room = towards(&has_room, leaper.strides(problem.board));
        for (((edges, &room), &towards_room), (&exit, &entry)) in
            free.iter_mut().zip(&has_room).zip(&towards_room).zip(exits.iter().zip(entries))
        {
            *edges &= usable(room, towards_room & !(exit | entry));
        }
        Self::new(leaper, problem.board, 0, free)
    }

    fn into_split(self, instance: &Instance<'_>) -> Self {
        let (problem, leaper) = (instance.problem, self.leaper);
        let either_end = if problem.has_fixed_end() { 0 } else { strides::START_BIT | strides::END_BIT };
        let [may_leave, may_enter] =
            [&instance.given.exits, &instance.given.entries].map(|given| spread(given.iter().map(|&bit| bit == 0)));
        let [towards_entries, towards_exits] =
            [&may_enter, &may_leave].map(|room| towards(room, leaper.strides(self.board)));
        let area = may_leave.len();
        let (own_free, own_taken, may_enter) = (&self.free[..area], &self.taken[..area], &may_enter[..area]);
        let (towards_entries, towards_exits) = (&towards_entries[..area], &towards_exits[..area]);
        let mut free: Vec<[u16; 2]> = Vec::with_capacity(area + 1);
        free.extend((0..area).map(|index| {
            let edges = own_free[index] | own_taken[index];
            let edges = edges | if edges & !LEAP_BITS != 0 { either_end } else { 0 };
            [
                edges & !strides::START_BIT & usable(may_leave[index], towards_entries[index]),
                edges & !strides::END_BIT & usable(may_enter[index], towards_exits[index]),
            ]
        }));
        let mut free = free.into_flattened();
        drop(self);
        for &step in &problem.forbidden {
            if let Some(leap) = leaper.leap_of(step) {
                free[2 * problem.board.index(step.from)] &= !(1 << leap);
                free[2 * problem.board.index(step.to) + 1] &= !(1 << (leap ^ 3));
            }
        }
        Self::new(leaper, problem.board, 1, free)
    }

    fn given_slots(instance: &Instance<'_>) -> impl Iterator<Item = (u32, u32)> {
        instance.given.leaps()
    }
}

/// All bits for true, and none for false. Given moves rule out many edges, and in this form the
/// processor clears those of many squares at once.
fn spread(flags: impl Iterator<Item = bool>) -> Vec<u8> {
    flags.map(|flag| if flag { u8::MAX } else { 0 }).collect()
}

/// For each index, the leaps whose strides lead to an index with `room`.
fn towards(room: &[u8], strides: [u32; 8]) -> Vec<u8> {
    let mut leaps = vec![0; room.len()];
    for (bit, stride) in strides.into_iter().map(u32::cast_signed).enumerate() {
        let [from, to] = [stride.saturating_neg(), stride].map(|skipped| (skipped.max(0) as usize).min(room.len()));
        for (leaps, room) in leaps[from..].iter_mut().zip(&room[to..]) {
            *leaps |= room & 1 << bit;
        }
    }
    leaps
}

/// The edges that a node may keep: some leaps and the hubs if it has `room`, and otherwise none.
#[inline]
fn usable(room: u8, leaps: u8) -> u16 {
    u16::from_le_bytes([room & leaps, room])
}

/// For each index, the leaps that stay on the board and clear of holes.
fn leap_masks(problem: &Problem, leaper: Leaper) -> Vec<u16> {
    let leaps = leaper.leaps();
    let staying = |position: u32, length: u32, offset: fn((i32, i32)) -> i32| -> u16 {
        let stays = |&bit: &u32| position.checked_add_signed(offset(leaps[bit as usize])).is_some_and(|to| to < length);
        Bits(leaper.distinct_leaps()).filter(stays).map(|bit| 1 << bit).sum()
    };
    let by_column: Vec<u16> =
        (0..problem.columns()).map(|column| staying(column, problem.columns(), |leap| leap.1)).collect();
    let mut masks = Vec::with_capacity(problem.board.area() as usize + 2);
    for row in 0..problem.rows() {
        let by_row = staying(row, problem.rows(), |leap| leap.0);
        masks.extend(by_column.iter().map(|mask| mask & by_row));
    }
    let strides = leaper.strides(problem.board);
    for &hole in &problem.holes {
        let index = problem.board.index(hole);
        for bit in Bits(std::mem::take(&mut masks[index])) {
            masks[(index as u32).wrapping_add(strides[bit as usize]) as usize] &= !(1 << (bit ^ 3));
        }
    }
    masks
}

impl Edges for Table {
    fn undirected(instance: &Instance<'_>) -> Self {
        let (problem, bare) = (instance.problem, bare(instance));
        let mut table = Self::new(Arc::clone(&bare.rows), 0, bare.words[Set::Free as usize].clone());
        for which in 0..2 {
            instance.for_each_possible_end(which, |index| table.toggle(Set::Free, index as Node, which as u32));
        }
        for step in problem.given_moves() {
            let index = problem.board.index(step.from);
            table.rule_out(problem, step);
            if instance.given.entries[index] != 0 {
                table.isolate(index as Node);
            }
        }
        table
    }

    fn into_split(self, instance: &Instance<'_>) -> Self {
        let problem = instance.problem;
        let either_end = if problem.has_fixed_end() { 0 } else { HUB_BITS };
        let mut free = Vec::with_capacity(2 * self.rows.word_count());
        for index in 0..self.first_hub + 2 {
            for other_end in [table::START_BIT, table::END_BIT] {
                let first = free.len();
                free.extend(self.possible(index));
                free[first] = (free[first] | if free[first] & HUB_BITS == 0 { 0 } else { either_end }) & !other_end;
            }
        }
        let mut table = Self::new(self.rows, 1, free);
        for step in problem.given_moves() {
            table.isolate(2 * problem.board.index(step.from) as Node);
            table.isolate(2 * problem.board.index(step.to) as Node + 1);
        }
        problem.barred().for_each(|step| table.rule_out(problem, step));
        table
    }

    fn given_slots(instance: &Instance<'_>) -> impl Iterator<Item = (u32, u32)> {
        let (problem, rows) = (instance.problem, &bare(instance).rows);
        let slot = |step: Move| {
            let [from, to] = [step.from, step.to].map(|square| problem.board.index(square) as u32);
            (from, rows.slot(from, to).expect("the given moves have been checked"))
        };
        let mut slots: Vec<(u32, u32)> = problem.given_moves().map(slot).collect();
        slots.sort_unstable();
        slots.dedup();
        slots.into_iter()
    }
}

fn bare<'a>(instance: &'a Instance<'_>) -> &'a Table {
    instance.table.as_ref().expect("the instance chooses the kind of edges")
}
