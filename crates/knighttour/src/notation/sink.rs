//! Buffered output with quick numbers, for texts of any length.

use std::borrow::Cow;
use std::io::Write;

use crate::error::Error;

/// The capacity of a pipe on Linux.
const CHUNK: usize = 1 << 16;

/// For each number, its digits, a comma and a space; and in the last byte, how long that is.
static SHORT_ENTRIES: [[u8; 8]; 1000] = {
    let (mut entries, mut number) = ([[0; 8]; 1000], 0);
    while number < 1000 {
        let [hundreds, tens, ones] =
            [b'0' + (number / 100) as u8, b'0' + (number / 10 % 10) as u8, b'0' + (number % 10) as u8];
        entries[number] = match number {
            ..10 => [ones, b',', b' ', 0, 0, 0, 0, 3],
            10..100 => [tens, ones, b',', b' ', 0, 0, 0, 4],
            _ => [hundreds, tens, ones, b',', b' ', 0, 0, 5],
        };
        number += 1;
    }
    entries
};

pub(super) struct Sink<'a> {
    pub buffer: Vec<u8>,
    out: &'a mut dyn Write,
}

impl<'a> Sink<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self { buffer: Vec::with_capacity(1024), out }
    }

    #[inline]
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.buffer.extend_from_slice(text.as_bytes());
        self
    }

    #[inline]
    pub fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.text(itoa::Buffer::new().format(number))
    }

    /// Numbers below 1,000, with a comma and a space between them. Each is one copy from a table.
    pub fn short_list(&mut self, numbers: impl ExactSizeIterator<Item = u32>) -> &mut Self {
        let mut end = self.buffer.len();
        self.buffer.resize(end + 5 * numbers.len() + 8, 0);
        for number in numbers {
            let entry = &SHORT_ENTRIES[number as usize];
            self.buffer[end..][..8].copy_from_slice(entry);
            end += usize::from(entry[7]);
        }
        self.buffer.truncate(end - 2);
        self
    }

    /// Passes the text on once there is enough of it.
    #[inline]
    pub fn drain(&mut self) -> Result<(), Error> {
        if self.buffer.len() >= CHUNK {
            self.out.write_all(&self.buffer[..CHUNK])?;
            self.buffer.drain(..CHUNK);
        }
        Ok(())
    }

    /// Gives `out` the chance to refuse, now and then in a loop that has nothing to write yet.
    #[inline]
    pub fn ask_at(&mut self, turn: u64) -> Result<(), Error> {
        if turn & 0xF_FFFF == 0xF_FFFF { Ok(self.out.flush()?) } else { Ok(()) }
    }

    pub fn finish(self) -> Result<(), Error> {
        Ok(self.out.write_all(&self.buffer)?)
    }
}

/// Someone's text as a cell of CSV. A spreadsheet would run what begins like a formula, so that gets an apostrophe.
pub(crate) fn csv_cell(text: &str) -> Cow<'_, str> {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '\'']) && text.parse::<i64>().is_err();
    let text: Cow<'_, str> = if is_formula { format!("'{text}").into() } else { text.into() };
    let is_bare = !text.contains([',', ';', '"', '\t', '\r', '\n']) && text.trim() == text;
    if is_bare { text } else { format!("\"{}\"", text.replace('"', "\"\"")).into() }
}
