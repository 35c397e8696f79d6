//! From a problem to its graph.

use super::bits::{Nonzero, StrideTable};
use super::{Bits, Conflict, Graph, HUB_BIT, Hub, LEAP_BITS, Node, Premises};
use crate::model::{Basis, Problem, Reason, Square};
use crate::options::{Control, Stopped};

const START_BIT: u16 = 1 << HUB_BIT;
const END_BIT: u16 = 2 << HUB_BIT;

impl Graph {
    /// The graph whose cycles are the problem's tours, with all forced moves made.
    ///
    /// A directed problem is first propagated without direction, which sees what the split graph
    /// cannot: that a square with two neighbours uses both.
    pub fn propagated(premises: &Premises<'_>, control: &Control) -> Result<Result<Self, Reason>, Stopped> {
        let undirected = match Self::undirected(premises) {
            Ok(graph) => graph.settled(control)?,
            Err(reason) => Err(reason),
        };
        match undirected {
            Ok(graph) if premises.directed => graph.into_split(premises).settled(control),
            other => Ok(other),
        }
    }

    /// Propagates from every node.
    pub fn settled(mut self, control: &Control) -> Result<Result<Self, Reason>, Stopped> {
        self.basis = self.basis.max(Basis::Forced);
        for (turn, node) in Nonzero::new(&self.suspects()).enumerate() {
            control.check_at(turn)?;
            if let Err(conflict) = self.examine(node).and_then(|()| self.propagate()) {
                return Ok(Err(self.explain(conflict)));
            }
        }
        Ok(Ok(self))
    }

    /// The graph without direction, with the given moves taken and nothing deduced.
    pub fn undirected(premises: &Premises<'_>) -> Result<Self, Reason> {
        let problem = premises.problem;
        let mut free = leap_masks(problem);
        for step in problem.forbidden.iter().filter(|step| problem.forbids(step.reversed())) {
            free[problem.board.index(step.from)] &= !problem.leaper.leap_of(*step).map_or(0, |leap| 1 << leap);
        }
        let mut side = Vec::with_capacity(free.len() + 2);
        for row in 1..=problem.rows() as i32 {
            side.extend((0..problem.columns() as i32).map(|column| problem.leaper.side(Square::new(row, column + 1))));
        }
        if problem.open {
            let ends = [premises.fixed_start(), problem.end].map(|end| end.map(|square| problem.board.index(square)));
            for ((end, end_side), bit) in ends.into_iter().zip(premises.end_sides).zip([START_BIT, END_BIT]) {
                let allowed = |&index: &usize| premises.present[index] && side[index] == end_side;
                end.map_or(0..free.len(), |index| index..index + 1)
                    .filter(allowed)
                    .for_each(|index| free[index] |= bit);
            }
        }
        side.extend(premises.end_sides.map(|side| !side));
        let (strides, [exits, entries]) = (problem.strides(), [&premises.given_exits, &premises.given_entries]);
        let has_room = spread(exits.iter().zip(entries).map(|(&exit, &entry)| exit == 0 || entry == 0));
        let towards_room = towards(&has_room, strides);
        for (((edges, &room), &towards_room), (&exit, &entry)) in
            free.iter_mut().zip(&has_room).zip(&towards_room).zip(exits.iter().zip(entries))
        {
            *edges &= usable(room, towards_room & !(exit | entry));
        }
        let need = premises.present.iter().map(|&present| 2 * u8::from(present)).collect();
        let mut graph = Self::assemble(problem, 0, free, need, side);
        for (node, leap) in premises.given_leaps() {
            let other = graph.target(node, leap);
            if graph.far_end(node) == other && graph.paths > 1 {
                return Err(graph.explain(Conflict::Loop(other)));
            }
            graph.join(node, leap);
        }
        Ok(graph)
    }

    /// Splits each square of an undirected graph, keeping the edges that it has not ruled out.
    pub fn into_split(self, premises: &Premises<'_>) -> Self {
        let problem = premises.problem;
        let either_end = if problem.has_fixed_end() { 0 } else { START_BIT | END_BIT };
        let [may_leave, may_enter] =
            [&premises.given_exits, &premises.given_entries].map(|given| spread(given.iter().map(|&bit| bit == 0)));
        let [towards_entries, towards_exits] = [&may_enter, &may_leave].map(|room| towards(room, problem.strides()));
        let area = may_leave.len();
        let (own_free, own_taken, may_enter) = (&self.free[..area], &self.taken[..area], &may_enter[..area]);
        let (towards_entries, towards_exits) = (&towards_entries[..area], &towards_exits[..area]);
        let mut free: Vec<[u16; 2]> = Vec::with_capacity(area + 1);
        free.extend((0..area).map(|index| {
            let edges = own_free[index] | own_taken[index];
            let edges = edges | if edges & !LEAP_BITS != 0 { either_end } else { 0 };
            [
                edges & !START_BIT & usable(may_leave[index], towards_entries[index]),
                edges & !END_BIT & usable(may_enter[index], towards_exits[index]),
            ]
        }));
        let mut free = free.into_flattened();
        let basis = self.basis;
        drop(self);
        for &step in &problem.forbidden {
            if let Some(leap) = problem.leaper.leap_of(step) {
                free[2 * problem.board.index(step.from)] &= !(1 << leap);
                free[2 * problem.board.index(step.to) + 1] &= !(1 << (leap ^ 3));
            }
        }
        let need = premises.present.iter().map(|&present| [u8::from(present); 2]).collect::<Vec<_>>().into_flattened();
        // Exits are one side and entries the other. The start hub acts as an exit.
        let side = [false, true].repeat(area + 1);
        let mut graph = Self::assemble(problem, 1, free, need, side);
        graph.basis = graph.basis.max(basis);
        premises.given_leaps().for_each(|(index, leap)| _ = graph.join(2 * index, leap));
        graph
    }

    /// Adds the hubs and ties to the nodes of the squares.
    fn assemble(problem: &Problem, split: u32, mut free: Vec<u16>, mut need: Vec<u8>, side: Vec<bool>) -> Self {
        let first_hub = free.len() as Node;
        let hubs = [START_BIT, END_BIT].map(|bit| {
            let nodes = if problem.open { 0..first_hub } else { 0..0 };
            let candidates: Vec<Node> = nodes.filter(|&node| free[node as usize] & bit != 0).collect();
            Hub { degree: candidates.len(), candidates, taken: None }
        });
        free.extend([0; 2]);
        need.extend([u8::from(problem.open); 2]);
        let mut far_end: Vec<Node> = (0..first_hub + 2).map(|node| node ^ split).collect();
        far_end[first_hub as usize..].copy_from_slice(&[first_hub + 1, first_hub]);
        let strides = [split, split.wrapping_neg()]
            .map(|turn| problem.strides().map(|stride| (stride << split).wrapping_add(turn)));
        Self {
            board: problem.board,
            leaper: problem.leaper,
            split,
            strides,
            leaps_by_stride: strides.map(StrideTable::new),
            taken: vec![0; free.len()],
            free,
            need,
            far_end,
            side,
            first_hub,
            hubs,
            open: problem.open,
            squares: problem.square_count(),
            paths: problem.square_count() as usize + usize::from(problem.open),
            basis: if problem.given.is_empty() { Basis::Board } else { Basis::Given },
            pending: Vec::new(),
            trail: None,
        }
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
        leaps[from..].iter_mut().zip(&room[to..]).for_each(|(leaps, room)| *leaps |= room & 1 << bit);
    }
    leaps
}

/// The edges that a node may keep: some leaps and the hubs if it has `room`, and otherwise none.
#[inline]
fn usable(room: u8, leaps: u8) -> u16 {
    u16::from_le_bytes([room & leaps, room])
}

/// For each index, the leaps that stay on the board and clear of holes.
fn leap_masks(problem: &Problem) -> Vec<u16> {
    let leaps = problem.leaper.leaps();
    let staying = |position: u32, length: u32, offset: fn((i32, i32)) -> i32| -> u16 {
        let stays = |&bit: &u32| position.checked_add_signed(offset(leaps[bit as usize])).is_some_and(|to| to < length);
        Bits(problem.leaper.distinct_leaps()).filter(stays).map(|bit| 1 << bit).sum()
    };
    let by_column: Vec<u16> =
        (0..problem.columns()).map(|column| staying(column, problem.columns(), |leap| leap.1)).collect();
    let mut masks = Vec::with_capacity(problem.board.area() as usize + 2);
    for row in 0..problem.rows() {
        let by_row = staying(row, problem.rows(), |leap| leap.0);
        masks.extend(by_column.iter().map(|mask| mask & by_row));
    }
    let strides = problem.strides();
    for &hole in &problem.holes {
        let index = problem.board.index(hole);
        for bit in Bits(std::mem::take(&mut masks[index])) {
            masks[(index as u32).wrapping_add(strides[bit as usize]) as usize] &= !(1 << (bit ^ 3));
        }
    }
    masks
}
