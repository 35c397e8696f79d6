//! The moves from each square in the order to try them, and those of the path that are yet to be tried.

use crate::model::{Board, Leaper, Move, Square};

pub(super) trait Choices: Send + Sync + 'static {
    /// Notes the moves from the next square of the board.
    fn add(&mut self, from: Square, targets: &[Square]);

    fn allows(&self, from: u32, to: u32) -> bool;

    /// A token for the moves to unvisited squares; with `fewest_first`, in Warnsdorff's order. It is 0 when there are none.
    fn lay_out(&mut self, from: u32, visited: &[bool], fewest_first: bool) -> u32;

    /// Takes the next move of the last token that is not used up.
    fn take(&mut self, from: u32, untried: &mut u32) -> u32;
}

/// For a lone leaper. Leaps have four bits each, from the bottom, holding the leap's number plus 1.
pub(super) struct Packed {
    leaper: Leaper,
    strides: [u32; 8],
    moves: Vec<u32>,
}

fn packed(leaps: impl DoubleEndedIterator<Item = u32>) -> u32 {
    leaps.rev().fold(0, |packed, leap| packed << 4 | (leap + 1))
}

#[inline]
fn unpacked(mut leaps: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let leap = (leaps & 15).checked_sub(1)?;
        leaps >>= 4;
        Some(leap)
    })
}

impl Packed {
    pub fn new(board: Board, leaper: Leaper) -> Self {
        Self { leaper, strides: leaper.strides(board), moves: Vec::new() }
    }

    #[inline]
    fn target(&self, index: u32, leap: u32) -> u32 {
        index.wrapping_add(self.strides[leap as usize & 7])
    }

    #[inline]
    fn onward(&self, index: u32, visited: &[bool]) -> u32 {
        let (mut onward, mut shift) = (0, 0);
        for leap in unpacked(self.moves[index as usize]) {
            let is_free = u32::from(!visited[self.target(index, leap) as usize]);
            onward |= ((leap + 1) * is_free) << shift;
            shift += 4 * is_free;
        }
        onward
    }

    #[inline(never)]
    fn fewest_first(&self, from: u32, onward: u32, visited: &[bool]) -> u32 {
        let mut leaps: Vec<u32> = unpacked(onward).collect();
        leaps.sort_by_key(|&leap| unpacked(self.onward(self.target(from, leap), visited)).count());
        packed(leaps.into_iter())
    }
}

impl Choices for Packed {
    fn add(&mut self, from: Square, targets: &[Square]) {
        self.moves.push(packed(targets.iter().filter_map(|&to| self.leaper.leap_of(Move::new(from, to)))));
    }

    fn allows(&self, from: u32, to: u32) -> bool {
        unpacked(self.moves[from as usize]).any(|leap| self.target(from, leap) == to)
    }

    #[inline(always)]
    fn lay_out(&mut self, from: u32, visited: &[bool], fewest_first: bool) -> u32 {
        let onward = self.onward(from, visited);
        if fewest_first { self.fewest_first(from, onward, visited) } else { onward }
    }

    #[inline]
    fn take(&mut self, from: u32, untried: &mut u32) -> u32 {
        let leap = (*untried & 15) - 1;
        *untried >>= 4;
        self.target(from, leap)
    }
}

/// For any other problem. A token counts a square's moves on a stack.
pub(super) struct Listed {
    board: Board,
    targets: Vec<u32>,
    /// Where each square's targets begin, and where the last end.
    offsets: Vec<u32>,
    untried: Vec<u32>,
}

impl Listed {
    pub fn new(board: Board) -> Self {
        Self { board, targets: Vec::new(), offsets: vec![0], untried: Vec::new() }
    }

    fn of(&self, index: u32) -> &[u32] {
        &self.targets[self.offsets[index as usize] as usize..self.offsets[index as usize + 1] as usize]
    }
}

impl Choices for Listed {
    fn add(&mut self, _: Square, targets: &[Square]) {
        self.targets.extend(targets.iter().map(|&to| self.board.index(to) as u32));
        self.offsets.push(self.targets.len() as u32);
    }

    fn allows(&self, from: u32, to: u32) -> bool {
        self.of(from).contains(&to)
    }

    fn lay_out(&mut self, from: u32, visited: &[bool], fewest_first: bool) -> u32 {
        let mut stack = std::mem::take(&mut self.untried);
        let (before, onward) =
            (stack.len(), |from: u32| self.of(from).iter().copied().filter(|&to| !visited[to as usize]));
        stack.extend(onward(from));
        if fewest_first {
            stack[before..].sort_by_cached_key(|&to| onward(to).count());
        }
        stack[before..].reverse();
        self.untried = stack;
        (self.untried.len() - before) as u32
    }

    fn take(&mut self, _: u32, untried: &mut u32) -> u32 {
        *untried -= 1;
        self.untried.pop().expect("the token counts what is on the stack")
    }
}
