//! Buffered output with quick numbers, for texts of any length.

use std::io::Write;

use crate::error::Error;

/// The capacity of a pipe on Linux.
const CHUNK: usize = 1 << 16;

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
