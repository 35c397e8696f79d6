//! Writing a tour as `move/4` facts, which is most of the time that a large construction takes.

use crate::error::Error;
use crate::model::{Square, Walk};
use crate::notation::sink::Sink;

/// The four decimal digits of each number, a byte each, the first in the lowest.
static DIGITS: [u32; 10_000] = {
    let (mut digits, mut number) = ([0; 10_000], 1);
    while number < digits.len() {
        digits[number] = digits[number / 10] >> 8 | (number as u32 % 10) << 24;
        number += 1;
    }
    digits
};

/// The text is gathered in pieces of about this size.
const PIECE: usize = 1 << 12;
/// More than one square's text, with the unused ends of its words.
const MARGIN: usize = 128;

/// A short text in one word, lowest byte first. Storing the whole word and counting only `length` is much
/// faster than copying a slice of unknown length.
#[derive(Clone, Copy)]
struct Word {
    bytes: u128,
    length: usize,
}

impl Word {
    #[inline(always)]
    fn of(text: &str) -> Self {
        Self { bytes: text.bytes().rev().fold(0, |bytes, byte| bytes << 8 | u128::from(byte)), length: text.len() }
    }

    /// A number and a comma.
    #[inline(always)]
    fn argument(number: i32) -> Self {
        let (digits, length) = match number as usize {
            short @ ..10_000 => (u64::from(DIGITS[short]) | 0x2C_3030_3030, 5),
            long @ ..10_000_000 => (
                u64::from(DIGITS[long / 10_000] >> 8) | u64::from(DIGITS[long % 10_000]) << 24 | 0x2C30_3030_3030_3030,
                8,
            ),
            _ => return Self::long_argument(number),
        };
        let zeros = (digits & 0x0F0F_0F0F_0F0F_0F0F).trailing_zeros() / 8;
        Self { bytes: (digits >> (8 * zeros)).into(), length: length - zeros as usize }
    }

    #[cold]
    fn long_argument(number: i32) -> Self {
        let digits = Self::of(itoa::Buffer::new().format(number));
        Self { bytes: digits.bytes | u128::from(b',') << (8 * digits.length), length: digits.length + 1 }
    }
}

struct Piece {
    bytes: [u8; PIECE + MARGIN],
    length: usize,
}

impl Piece {
    #[inline(always)]
    fn push(&mut self, word: Word) {
        self.bytes[self.length..][..16].copy_from_slice(&word.bytes.to_le_bytes());
        self.length += word.length;
    }

    /// Ends the open fact at a square.
    #[inline(always)]
    fn arrive(&mut self, [row, column]: [Word; 2]) {
        self.push(row);
        self.push(Word { length: column.length - 1, ..column });
        self.push(Word::of(")."));
    }

    fn pass_to(&mut self, sink: &mut Sink<'_>) -> Result<(), Error> {
        sink.buffer.extend_from_slice(&self.bytes[..std::mem::take(&mut self.length)]);
        sink.drain()
    }
}

pub(super) fn write(walk: &impl Walk, sink: &mut Sink<'_>) -> Result<(), Error> {
    let mut piece = Piece { bytes: [0; PIECE + MARGIN], length: 0 };
    let (mut moves_left, mut first) = (walk.length() - u64::from(!walk.closed()), None);
    walk.visit(|square: Square| {
        let here = [Word::argument(square.row), Word::argument(square.column)];
        let opening = if first.is_some() {
            piece.arrive(here);
            Word::of(" move(")
        } else {
            first = Some(here);
            Word::of("move(")
        };
        if moves_left > 0 {
            moves_left -= 1;
            for word in [opening, here[0], here[1]] {
                piece.push(word);
            }
        }
        if piece.length < PIECE { Ok(()) } else { piece.pass_to(sink) }
    })?;
    if walk.closed()
        && let Some(first) = first
    {
        piece.arrive(first);
    }
    piece.pass_to(sink)
}
