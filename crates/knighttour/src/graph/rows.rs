//! Each square's neighbours, as a sorted row of strides.
//!
//! Squares that follow one another mostly have the same strides, and then share a row. So a torus or a box
//! needs little more than a plain board, and a graph has a row for each vertex.

use crate::model::{Grid, Move, Problem};
use crate::options::{Control, Stopped};

/// The slots before those of the leaps.
pub(super) const HUB_SLOTS: u32 = 2;

#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    first: u32,
    pub length: u32,
    /// The words that the slots of all earlier squares take.
    pub word: u32,
}

impl Row {
    #[inline]
    pub fn words(self) -> u32 {
        (self.length + HUB_SLOTS).div_ceil(u32::BITS)
    }
}

/// Holes and forbidden moves are not left out. An extra move is listed at both its ends.
pub(super) struct Rows {
    /// One for each index, and two empty ones for the hubs.
    pub rows: Vec<Row>,
    strides: Vec<i32>,
}

impl Rows {
    pub fn new(problem: &Problem, control: &Control) -> Result<Self, Stopped> {
        let board = problem.board;
        let ends = |step: &Move| [step.from, step.to].map(|square| board.index(square) as u32);
        let mut extra: Vec<[u32; 2]> = problem.extra.moves.iter().chain(&problem.extra.against).map(ends).collect();
        extra.sort();
        // The strides can change only at a column from which some leap lands in the first, or in its place past the last.
        let mut is_break = vec![false; board.columns as usize];
        is_break[0] = true;
        for [.., right] in problem.grid().into_iter().flat_map(Grid::offsets) {
            for further in 0..=i64::from(problem.is_hexagonal()) {
                is_break[(-i64::from(right) - further).rem_euclid(board.columns.into()) as usize] = true;
            }
        }
        let mut this = Self { rows: Vec::with_capacity(board.area() as usize + 2), strides: Vec::new() };
        let (mut row, mut extra, mut had_extra) = (Row::default(), extra.as_slice(), false);
        for (index, square) in (0u32..).zip(board.squares()) {
            control.check_at(index as usize)?;
            let own;
            (own, extra) = extra.split_at(extra.iter().take_while(|ends| ends[0] == index).count());
            if is_break[square.column as usize - 1] || had_extra || !own.is_empty() {
                let landings = problem.landings(square).map(|to| board.index(to) as u32);
                row.first = this.strides.len() as u32;
                this.strides.extend(landings.chain(own.iter().map(|ends| ends[1])).map(|to| to as i32 - index as i32));
                this.strides[row.first as usize..].sort_unstable();
                (row.length, had_extra) = (this.strides.len() as u32 - row.first, !own.is_empty());
            }
            this.rows.push(row);
            row.word += row.words();
        }
        this.rows.extend([0, 1].map(|hub| Row { first: 0, length: 0, word: row.word + hub }));
        Ok(this)
    }

    pub fn word_count(&self) -> usize {
        self.rows.last().map_or(0, |last| last.word + last.words()) as usize
    }

    #[inline]
    pub fn strides(&self, row: Row) -> &[i32] {
        &self.strides[row.first as usize..][..row.length as usize]
    }

    /// The slot at one index of the leap to another.
    #[inline]
    pub fn slot(&self, from: u32, to: u32) -> Option<u32> {
        let place = self.strides(self.rows[from as usize]).binary_search(&to.wrapping_sub(from).cast_signed());
        place.ok().map(|place| place as u32 + HUB_SLOTS)
    }
}
