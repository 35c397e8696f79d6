//! A tour as a handful of repeated pieces, so that positions and squares convert by division.
//!
//! Every block makes a *socket* move out of its top right corner. To add a block on the right, the
//! tour leaves by that corner instead, runs through the new block, and comes back to where the
//! socket move would have landed. A row of k equal blocks is thus k copies of a block's squares up
//! to its socket, going right, then k copies of the rest, coming back. Rows of blocks are stacked in
//! the same way, by a socket in the bottom left corner of their first block.

use super::blocks::{Kind, block};
use crate::error::Error;
use crate::model::{Board, Move, Square};

/// The height of a row of blocks below the first.
const BAND_HEIGHT: u32 = 6;
const ABSENT: u8 = u8::MAX;

/// Copies of something `extent` rows or columns across, side by side.
#[derive(Clone, Copy, Debug)]
struct Repeat {
    /// The rows or columns before the first copy.
    before: u32,
    extent: u32,
    times: u32,
    /// The tour takes the last copy first.
    returning: bool,
}

impl Repeat {
    fn once(extent: u32) -> Self {
        Self { before: 0, extent, times: 1, returning: false }
    }

    /// What to add to a coordinate within the copy that is taken at `turn`.
    fn shift(self, turn: u32) -> i32 {
        (self.before + self.extent * if self.returning { self.times - 1 - turn } else { turn }) as i32
    }

    /// The turn of the copy that holds a coordinate, and the coordinate within it from 0.
    fn locate(self, coordinate: i32) -> Option<(u64, u32)> {
        let inside = (coordinate as u32 - 1).checked_sub(self.before)?;
        let copy = Some(inside / self.extent).filter(|&copy| copy < self.times)?;
        Some((if self.returning { self.times - 1 - copy } else { copy }.into(), inside % self.extent))
    }
}

/// Some squares of a block, repeated along a row of blocks.
#[derive(Debug)]
struct Run {
    squares: Vec<Square>,
    across: Repeat,
    /// For each square of the block, its place in `squares`.
    places: Vec<u8>,
}

/// Some runs, repeated down the board.
#[derive(Debug)]
struct Band {
    runs: Vec<Run>,
    down: Repeat,
    /// The number of squares in one copy.
    length: u64,
}

#[derive(Debug)]
pub(super) struct Plan {
    bands: Vec<Band>,
    /// Plans are made for boards no higher than wide.
    transposed: bool,
}

/// A position in the tour, taken apart.
#[derive(Default)]
pub(super) struct Cursor {
    band: usize,
    band_turn: u32,
    run: usize,
    run_turn: u32,
    place: usize,
}

impl Run {
    fn new(squares: &[Square], height: u32, across: Repeat) -> Self {
        let block = Board { rows: height, columns: across.extent };
        let mut places = vec![ABSENT; block.area() as usize];
        for (place, &square) in (0..).zip(squares) {
            places[block.index(square)] = place;
        }
        Self { squares: squares.to_vec(), across, places }
    }

    fn length(&self) -> u64 {
        self.squares.len() as u64 * u64::from(self.across.times)
    }
}

/// The first block's share of a side: the least length from `least` that leaves whole blocks of `unit`.
fn root_extent(side: u32, least: u32, unit: u32) -> u32 {
    if side < least { side } else { least + (side - least) % unit }
}

fn right_socket(width: u32) -> Move {
    Move::from_numbers([1, width as i32, 3, width as i32 - 1])
}

/// The squares up to a socket move, and those after it.
fn split(squares: &[Square], socket: Move) -> Option<[&[Square]; 2]> {
    let place = squares.windows(2).position(|pair| Move::new(pair[0], pair[1]) == socket)?;
    Some(squares.split_at(place + 1).into())
}

impl Plan {
    /// The board must have an open tour. The plan is closed if it has a closed one.
    pub fn new(board: Board) -> Result<Self, Error> {
        let transposed = board.rows > board.columns;
        let Board { rows, columns } = if transposed { board.transposed() } else { board };
        let (least_width, unit) = match rows {
            3 if columns % 2 == 0 => (10, 8),
            3 => (7, 8),
            4 => (5, 4),
            5 => (5, 6),
            _ => (6, 6),
        };
        let root = Board { rows: root_extent(rows, 6, BAND_HEIGHT), columns: root_extent(columns, least_width, unit) };
        let across =
            Repeat { before: root.columns, extent: unit, times: (columns - root.columns) / unit, returning: false };
        let down = Repeat {
            before: root.rows,
            extent: BAND_HEIGHT,
            times: (rows - root.rows) / BAND_HEIGHT,
            returning: false,
        };
        let (first, top) = (block(Kind::Root, root)?, Repeat::once(root.rows));
        if down.times == 0 {
            return Ok(Self { bands: vec![Band::new(&first, across, top)?], transposed });
        }
        let next = block(Kind::Down, Board { rows: BAND_HEIGHT, ..root })?;
        let halves = |squares, height: u32| {
            let socket = right_socket(height);
            split(squares, Move::new(socket.from.transposed(), socket.to.transposed()))
                .ok_or_else(|| Error::internal("a block lacks its socket"))
        };
        let ([opening, closing], [outward, homeward]) = (halves(&first, root.rows)?, halves(&next, BAND_HEIGHT)?);
        let parts = [(opening, top), (outward, down), (homeward, Repeat { returning: true, ..down }), (closing, top)];
        Ok(Self {
            bands: parts
                .into_iter()
                .map(|(squares, down)| Band::new(squares, across, down))
                .collect::<Result<_, _>>()?,
            transposed,
        })
    }

    /// The position of a square of the board, from 0.
    pub fn position(&self, square: Square) -> Option<u64> {
        let square = if self.transposed { square.transposed() } else { square };
        let mut before = 0;
        for band in &self.bands {
            if let Some((band_turn, row)) = band.down.locate(square.row) {
                let mut position = before + band_turn * band.length;
                for run in &band.runs {
                    if let Some((run_turn, column)) = run.across.locate(square.column)
                        && let place = run.places[(row * run.across.extent + column) as usize]
                        && place != ABSENT
                    {
                        return Some(position + run_turn * run.squares.len() as u64 + u64::from(place));
                    }
                    position += run.length();
                }
            }
            before += band.length * u64::from(band.down.times);
        }
        None
    }

    /// The position must be less than the area.
    pub fn cursor(&self, mut position: u64) -> Cursor {
        let mut find = |lengths: &mut dyn Iterator<Item = (u64, u32)>| {
            for (index, (length, times)) in lengths.enumerate() {
                if position / length < times.into() {
                    let turn = (position / length) as u32;
                    position %= length;
                    return (index, turn);
                }
                position -= length * u64::from(times);
            }
            (0, 0)
        };
        let (band, band_turn) = find(&mut self.bands.iter().map(|band| (band.length, band.down.times)));
        let (run, run_turn) =
            find(&mut self.bands[band].runs.iter().map(|run| (run.squares.len() as u64, run.across.times)));
        Cursor { band, band_turn, run, run_turn, place: position as usize }
    }

    /// The square at the cursor, which moves on, and from the last square back to the first.
    #[inline]
    pub fn next(&self, cursor: &mut Cursor) -> Square {
        let band = &self.bands[cursor.band];
        let run = &band.runs[cursor.run];
        let local = run.squares[cursor.place];
        let square = Square::new(
            local.row + band.down.shift(cursor.band_turn),
            local.column + run.across.shift(cursor.run_turn),
        );
        let _ = wraps(&mut cursor.place, run.squares.len())
            && wraps(&mut cursor.run_turn, run.across.times)
            && wraps(&mut cursor.run, band.runs.len())
            && wraps(&mut cursor.band_turn, band.down.times)
            && wraps(&mut cursor.band, self.bands.len());
        if self.transposed { square.transposed() } else { square }
    }
}

/// Turns one wheel of an odometer, and says whether it came round to 0.
#[inline]
fn wraps<T: From<u8> + std::ops::AddAssign + PartialEq + Copy>(wheel: &mut T, size: T) -> bool {
    *wheel += T::from(1);
    let wrapped = *wheel == size;
    if wrapped {
        *wheel = T::from(0);
    }
    wrapped
}

impl Band {
    /// Some squares of a row's first block, with the rest of the row spliced in at any socket among them.
    fn new(mut squares: &[Square], across: Repeat, down: Repeat) -> Result<Self, Error> {
        let (height, first) = (down.extent, Repeat::once(across.before));
        let mut runs = Vec::new();
        if across.times > 0 {
            let strands = Strand::all(height, across)?;
            let next_socket = |squares: &[Square]| {
                let strand_at =
                    |pair: &[Square]| strands.iter().find(|strand| strand.socket == Move::new(pair[0], pair[1]));
                squares.windows(2).enumerate().find_map(|(place, pair)| Some((place + 1, strand_at(pair)?)))
            };
            while let Some((place, strand)) = next_socket(squares) {
                runs.push(Run::new(&squares[..place], height, first));
                runs.push(Run::new(&strand.outward, height, across));
                runs.push(Run::new(&strand.homeward, height, Repeat { returning: true, ..across }));
                squares = &squares[place..];
            }
        }
        runs.push(Run::new(squares, height, first));
        Ok(Self { length: runs.iter().map(Run::length).sum(), runs, down })
    }
}

/// A way out through the blocks of a row and back, in place of the first block's `socket`.
struct Strand {
    socket: Move,
    outward: Vec<Square>,
    homeward: Vec<Square>,
}

impl Strand {
    /// On four rows a tour must finish one half of the squares before it starts on their mirror
    /// image, so there are two strands, and the second may run either way.
    fn all(height: u32, across: Repeat) -> Result<Vec<Self>, Error> {
        let squares = block(Kind::Right, Board { rows: height, columns: across.extent })?;
        let [outward, homeward] =
            split(&squares, right_socket(across.extent)).ok_or_else(|| Error::internal("a block lacks its socket"))?;
        let socket = right_socket(across.before);
        let mut strands = vec![Self { socket, outward: outward.into(), homeward: homeward.into() }];
        if height == 4 {
            let mirror = |square: &Square| Square::new(5 - square.row, square.column);
            let socket = Move::new(mirror(&socket.from), mirror(&socket.to));
            strands.push(Self {
                socket,
                outward: outward.iter().map(mirror).collect(),
                homeward: homeward.iter().map(mirror).collect(),
            });
            let [outward, homeward] = [homeward, outward].map(|part| part.iter().rev().map(mirror).collect());
            strands.push(Self { socket: socket.reversed(), outward, homeward });
        }
        Ok(strands)
    }
}
