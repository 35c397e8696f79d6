//! Writing on a thread of its own, so that a long answer is formatted while the system takes the last piece.

use std::io::{self, Write};
use std::sync::mpsc::{SyncSender, sync_channel};

use knighttour::Error;

/// Waking the other thread for less would cost more than it saves.
const PIECE: usize = 1 << 18;
const PIECES_WAITING: usize = 2;

struct Relay {
    piece: Vec<u8>,
    sender: SyncSender<Vec<u8>>,
}

impl Write for Relay {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.piece.extend_from_slice(bytes);
        if self.piece.len() >= PIECE {
            self.flush()?;
        }
        Ok(bytes.len())
    }

    /// Fails only once the other thread has, whose error then counts.
    fn flush(&mut self) -> io::Result<()> {
        let piece = std::mem::replace(&mut self.piece, Vec::with_capacity(PIECE));
        self.sender.send(piece).map_err(|_| io::ErrorKind::Other.into())
    }
}

/// Passes what `produce` writes on to `out`. `None` if no thread can be started.
pub fn relay(
    out: &mut (impl Write + Send),
    produce: &impl Fn(&mut dyn Write) -> Result<(), Error>,
) -> Option<Result<(), Error>> {
    let (sender, receiver) = sync_channel::<Vec<u8>>(PIECES_WAITING);
    std::thread::scope(|scope| {
        let drain = move || receiver.into_iter().try_for_each(|piece| out.write_all(&piece));
        let writer = std::thread::Builder::new().spawn_scoped(scope, drain).ok()?;
        let mut relay = Relay { piece: Vec::new(), sender };
        let produced = produce(&mut relay).and_then(|()| Ok(relay.flush()?));
        drop(relay);
        let written = writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        Some(written.map_err(Error::from).and(produced))
    })
}
