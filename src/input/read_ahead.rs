//! Runs a decoder and its reader on two threads.

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::{panic, thread};

/// The decoder is at most this far ahead: 6 MiB, or about 3,000 CSRs in a tar.
const CHUNKS: usize = 24;
const CHUNK_BYTES: usize = 256 << 10;

/// Gives what `read` makes of `decoder`'s bytes. The decoder stays on this thread, since it may
/// borrow from an archive that cannot be shared.
pub fn read_ahead<T: Send>(
    mut decoder: impl Read,
    read: impl FnOnce(&mut dyn Read) -> T + Send,
) -> T {
    let (filled, coming) = channel();
    let (used, returned) = channel();
    thread::scope(|scope| {
        let reader = scope.spawn(|| {
            read(&mut Chunks {
                current: Cursor::default(),
                coming,
                used,
                error: None,
            })
        });
        let new = std::iter::repeat_with(Vec::new).take(CHUNKS);
        for mut chunk in new.chain(returned) {
            let ending = fill(&mut decoder, &mut chunk);
            let is_last = chunk.len() < CHUNK_BYTES;
            // Sending fails once the reader has all that it wants.
            if filled.send((chunk, ending.err())).is_err() || is_last {
                break;
            }
        }
        drop(filled);
        reader
            .join()
            .unwrap_or_else(|panic| panic::resume_unwind(panic))
    })
}

/// Unlike `read_to_end`, this does not clear a used chunk's bytes before it overwrites them.
fn fill(decoder: &mut impl Read, chunk: &mut Vec<u8>) -> io::Result<()> {
    chunk.resize(CHUNK_BYTES, 0);
    let mut length = 0;
    let ending = loop {
        match decoder.read(&mut chunk[length..]) {
            Ok(count) if count > 0 && length + count < CHUNK_BYTES => length += count,
            outcome => break outcome.map(|count| length += count),
        }
    };
    chunk.truncate(length);
    ending
}

/// The reader's end. Each chunk comes with the error that follows it, if any.
struct Chunks {
    current: Cursor<Vec<u8>>,
    error: Option<io::Error>,
    coming: Receiver<(Vec<u8>, Option<io::Error>)>,
    used: Sender<Vec<u8>>,
}

impl Read for Chunks {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.current.position() == self.current.get_ref().len() as u64 {
            // Both an archive's member and the archive itself must get the error.
            if let Some(error) = &self.error {
                return Err(io::Error::new(error.kind(), error.to_string()));
            }
            let Ok((chunk, error)) = self.coming.recv() else {
                return Ok(0);
            };
            self.error = error;
            let spent = std::mem::replace(&mut self.current, Cursor::new(chunk));
            _ = self.used.send(spent.into_inner());
        }
        self.current.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::{CHUNK_BYTES, CHUNKS, read_ahead};
    use std::io::{self, ErrorKind};

    #[test]
    fn every_byte_arrives_in_order() {
        for length in [0, 1, CHUNK_BYTES, 2 * CHUNKS * CHUNK_BYTES + 1] {
            let bytes: Vec<u8> = (0..length).map(|index| (index % 251) as u8).collect();
            let mut copy = Vec::new();
            read_ahead(&bytes[..], |stream| stream.read_to_end(&mut copy)).unwrap();
            assert!(copy == bytes);
        }
    }

    #[test]
    fn an_error_follows_the_bytes_before_it_and_repeats() {
        let cut = crate::input::meter::Exactly {
            inner: &b"abc"[..],
            left: 9,
        };
        read_ahead(cut, |stream| {
            let mut copy = Vec::new();
            for _ in 0..2 {
                assert_eq!(
                    stream.read_to_end(&mut copy).unwrap_err().kind(),
                    ErrorKind::UnexpectedEof
                );
            }
            assert_eq!(copy, b"abc");
        });
    }

    #[test]
    fn the_decoder_stops_with_its_reader() {
        assert_eq!(
            read_ahead(io::repeat(7), |stream| stream.read(&mut [0]).unwrap()),
            1
        );
    }
}
