//! A tour of a large board as straight lines, with strips along its borders and patches where those meet.
//!
//! A stencil serves the boards that are some whole *pumps* larger than its smallest. Each of its pieces is a picture of
//! the two moves of some squares, which is painted at a place, and so many times along a step. Places and numbers grow
//! evenly with the pumps. Later pieces cover earlier ones, and what none covers is the field of straight lines.
//!
//! The program that finds stencils shares this file, so it needs nothing else of the library.

use std::fmt;

/// A knight's leaps as rows and columns. Leap `d ^ 4` undoes leap `d`, and a square's moves are a bit for each.
pub const LEAPS: [[i32; 2]; 8] = [[1, 2], [2, 1], [2, -1], [1, -2], [-1, -2], [-2, -1], [-2, 1], [-1, 2]];
/// A letter for each pair of leaps, in the order of their bits as numbers.
const LETTERS: &[u8; 28] = b"abcdefghijklmnopqrstuvwxyz01";

/// Further from the border than this, a tour that is to be stretched repeats.
pub const WOVEN_BORDER: i32 = 6;

/// Rows and columns, or the pumps of each.
pub type Pair = [i32; 2];

/// A number for the smallest board, and what a pump of the rows and one of the columns add to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Growing(pub [i32; 3]);

impl Growing {
    pub fn at(self, pumps: Pair) -> i32 {
        self.0[0] + self.0[1] * pumps[0] + self.0[2] * pumps[1]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    /// Every line goes two rows down for each column right.
    Parallel,
    /// On a square, each line meets its border steeply, and is mirrored at the diagonals and the middle lines.
    Folded,
}

impl Field {
    /// The leaps of the lines through a square, counted from 0, on a board with so many columns.
    pub fn moves(self, [row, column]: Pair, side: i32) -> u8 {
        // Halfway along a move, in half squares.
        let heading = |row: i32, column: i32| {
            let (is_low, is_right) = (row > side, column > side);
            let [down, across] =
                [(row, is_low), (column, is_right)].map(|(at, is_far)| if is_far { 2 * side - 2 - at } else { at });
            [[1, 0], [2, 3]][usize::from(is_low != is_right)][usize::from(across < down)]
        };
        match self {
            Self::Parallel => 1 << 1 | 1 << 5,
            Self::Folded => (0..8)
                .filter(|&leap| heading(2 * row + LEAPS[leap][0], 2 * column + LEAPS[leap][1]) == leap % 4)
                .map(|leap| 1 << leap)
                .sum(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    /// Where the top left of the picture goes.
    pub place: [Growing; 2],
    pub step: Pair,
    pub times: Growing,
    /// Rows of the moves of squares; 0 leaves a square as it is.
    pub picture: Vec<Vec<u8>>,
}

impl Piece {
    /// The squares of one repeat, each with its moves. Some may be off the board.
    pub fn squares(&self, pumps: Pair, repeat: i32) -> impl Iterator<Item = (Pair, u8)> + '_ {
        let [top, left] = [0, 1].map(|axis| self.place[axis].at(pumps) + repeat * self.step[axis]);
        let rows = (top..).zip(&self.picture);
        rows.flat_map(move |(row, line)| (left..).zip(line).map(move |(column, &moves)| ([row, column], moves)))
            .filter(|each| each.1 != 0)
    }

    pub fn paint(&self, pumps: Pair, sheet: &mut Sheet) {
        for (square, moves) in (0..self.times.at(pumps)).flat_map(|repeat| self.squares(pumps, repeat)) {
            sheet.index(square).into_iter().for_each(|index| sheet.moves[index] = moves);
        }
    }
}

/// The moves of every square of a board.
#[derive(Clone)]
pub struct Sheet {
    pub size: Pair,
    pub moves: Vec<u8>,
}

impl Sheet {
    /// From pairs of squares that are a knight's move apart.
    #[allow(dead_code, reason = "only the programs that find stencils need it")]
    pub fn of_moves(size: Pair, steps: impl Iterator<Item = [Pair; 2]>) -> Self {
        let mut sheet = Self { size, moves: vec![0; size[0] as usize * size[1] as usize] };
        for (from, to) in steps.flat_map(|[one, other]| [(one, other), (other, one)]) {
            let leap = LEAPS.iter().position(|&leap| leap == [to[0] - from[0], to[1] - from[1]]);
            sheet.index(from).zip(leap).into_iter().for_each(|(index, leap)| sheet.moves[index] |= 1 << leap);
        }
        sheet
    }

    /// The least shift, of up to 10 rows or columns, that leaves the middle of a square as it is.
    pub fn period(&self) -> Option<i32> {
        let (middle, moves) =
            (WOVEN_BORDER..self.size[0] - WOVEN_BORDER, |square| self.index(square).map(|index| self.moves[index]));
        (2..=10).find(|period| {
            let first = |at: i32| WOVEN_BORDER + (at - WOVEN_BORDER) % period;
            middle
                .clone()
                .all(|row| middle.clone().all(|column| moves([row, column]) == moves([first(row), first(column)])))
        })
    }

    pub fn index(&self, [row, column]: Pair) -> Option<usize> {
        let is_inside = (0..self.size[0]).contains(&row) && (0..self.size[1]).contains(&column);
        is_inside.then(|| row as usize * self.size[1] as usize + column as usize)
    }

    /// The squares that follow one, from a first leap on. They end if the next does not have the move back.
    pub fn walk(&self, from: Pair, leap: u32) -> impl Iterator<Item = Pair> + '_ {
        let next = |&([row, column], leap): &(Pair, u32)| {
            let [down, right] = *LEAPS.get(leap as usize)?;
            let (square, back) = ([row + down, column + right], 1 << (leap ^ 4));
            let moves = self.moves[self.index(square)?];
            (moves & back != 0).then(|| (square, (moves ^ back).trailing_zeros()))
        };
        std::iter::successors(Some((from, leap)), next).skip(1).map(|each| each.0)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stencil {
    /// `turns` or `crossings`.
    pub measure: String,
    /// The turns or the crossings of its tour.
    pub cost: Growing,
    pub field: Field,
    pub smallest: Pair,
    pub pump: Pair,
    pub pieces: Vec<Piece>,
}

impl Stencil {
    /// The pumps that make it fit a board, which has no more rows than columns.
    pub fn pumps_for(&self, size: Pair) -> Option<Pair> {
        let fits = |axis: usize| {
            size[axis] >= self.smallest[axis] && (size[axis] - self.smallest[axis]) % self.pump[axis] == 0
        };
        let has_shape = size[0] == size[1] || size[0] < size[1] && self.field == Field::Parallel;
        (has_shape && fits(0) && fits(1))
            .then(|| [0, 1].map(|axis| (size[axis] - self.smallest[axis]) / self.pump[axis]))
    }

    pub fn sheet(&self, pumps: Pair) -> Sheet {
        let size = [0, 1].map(|axis| self.smallest[axis] + pumps[axis] * self.pump[axis]);
        let row = |row: i32| (0..size[1]).map(move |column| self.field.moves([row, column], size[1]));
        let mut sheet = Sheet { size, moves: (0..size[0]).flat_map(row).collect() };
        for piece in &self.pieces {
            piece.paint(pumps, &mut sheet);
        }
        sheet
    }

    /// Reads what it displays as: a line of its own, and one for each piece.
    pub fn parse(text: &str) -> Option<Self> {
        let mut lines = text.lines().map(|line| line.split(' ').collect::<Vec<_>>());
        let [measure, cost, field, smallest, pump] = lines.next()?[..] else { return None };
        let field = [Field::Parallel, Field::Folded].into_iter().find(|each| format!("{each:?}") == field)?;
        let moves =
            |letter: u8| LETTERS.iter().zip(pairs_of_leaps()).find(|each| *each.0 == letter).map_or(0, |each| each.1);
        let piece = |words: Vec<&str>| {
            let [row, column, step, times, picture] = words[..] else { return None };
            let picture = picture.split('/').map(|line| line.bytes().map(moves).collect()).collect();
            let place = [Growing(numbers(row)?), Growing(numbers(column)?)];
            Some(Piece { place, step: numbers(step)?, times: Growing(numbers(times)?), picture })
        };
        let pieces = lines.map(piece).collect::<Option<_>>()?;
        let cost = Growing(numbers(cost)?);
        Some(Self { measure: measure.into(), cost, field, smallest: numbers(smallest)?, pump: numbers(pump)?, pieces })
    }
}

fn pairs_of_leaps() -> impl Iterator<Item = u8> {
    (1..8).flat_map(|high| (0..high).map(move |low| 1 << high | 1 << low))
}

fn numbers<const COUNT: usize>(text: &str) -> Option<[i32; COUNT]> {
    text.split(',').map(|number| number.parse().ok()).collect::<Option<Vec<i32>>>()?.try_into().ok()
}

impl fmt::Display for Stencil {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |numbers: &[i32]| numbers.iter().map(i32::to_string).collect::<Vec<_>>().join(",");
        let letter =
            |&moves: &u8| pairs_of_leaps().position(|each| each == moves).map_or('.', |place| LETTERS[place].into());
        writeln!(
            out,
            "{} {} {:?} {} {}",
            self.measure,
            list(&self.cost.0),
            self.field,
            list(&self.smallest),
            list(&self.pump)
        )?;
        for Piece { place: [row, column], step, times, picture } in &self.pieces {
            let lines: Vec<String> = picture.iter().map(|line| line.iter().map(letter).collect()).collect();
            writeln!(
                out,
                "{} {} {} {} {}",
                list(&row.0),
                list(&column.0),
                list(step),
                list(&times.0),
                lines.join("/")
            )?;
        }
        Ok(())
    }
}
