//! Passes the entries of one stream to a second thread, so that inflating does not wait for
//! parsing. They keep their order.

use super::sink::{Entry, Loss, Sink};
use std::io::{self, Cursor, Read};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;

/// The files that matter lie side by side in an archive, so the queue must hold many of them. Each
/// waits with at most its head and one chunk.
const WAITING_ENTRIES: usize = 2048;
const WAITING_CHUNKS: usize = 1;
const CHUNK_BYTES: u64 = 32 << 10;

/// Calls `read` with a sink that relays to `sink`, and returns when `sink` has taken everything.
pub fn with_relay(sink: &dyn Sink, read: impl FnOnce(&dyn Sink)) {
    let (entries, waiting) = sync_channel(WAITING_ENTRIES);
    thread::scope(|scope| {
        scope.spawn(|| {
            for WaitingEntry {
                path,
                is_whole_input,
                head,
                mut content,
            } in waiting
            {
                sink.take(Entry {
                    path: &path,
                    is_whole_input,
                    head: &head,
                    content: &mut content,
                });
            }
        });
        read(&Relay { sink, entries });
    });
}

/// The reading thread's end.
struct Relay<'a> {
    sink: &'a dyn Sink,
    entries: SyncSender<WaitingEntry>,
}

/// An `Entry` that owns its data.
struct WaitingEntry {
    path: String,
    is_whole_input: bool,
    head: Vec<u8>,
    content: Chunks,
}

impl Sink for Relay<'_> {
    fn enters(&self, folder: &str) -> bool {
        self.sink.enters(folder)
    }

    fn wants(&self, file: &str) -> bool {
        self.sink.wants(file)
    }

    fn take(&self, entry: Entry<'_>) {
        let (chunks, coming) = sync_channel(WAITING_CHUNKS);
        // Sending fails only if the other thread needs no more of this entry, or has panicked.
        _ = self.entries.send(WaitingEntry {
            path: entry.path.into(),
            is_whole_input: entry.is_whole_input,
            head: entry.head.into(),
            content: Chunks {
                current: Cursor::default(),
                coming,
            },
        });
        loop {
            let mut chunk = Vec::with_capacity(entry.head.len());
            let ending = entry.content.take(CHUNK_BYTES).read_to_end(&mut chunk);
            let is_wanted = chunk.is_empty() || chunks.send(Ok(chunk)).is_ok();
            match ending {
                Ok(count) if is_wanted && count as u64 == CHUNK_BYTES => {}
                Ok(_) => return,
                Err(error) => {
                    _ = chunks.send(Err(error));
                    return;
                }
            }
        }
    }

    fn lose(&self, path: Option<&str>, loss: Loss, why: io::Error) {
        self.sink.lose(path, loss, why);
    }
}

/// An entry's content, up to its end or its first error.
struct Chunks {
    current: Cursor<Vec<u8>>,
    coming: Receiver<io::Result<Vec<u8>>>,
}

impl Read for Chunks {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.current.position() == self.current.get_ref().len() as u64
            && let Ok(chunk) = self.coming.recv()
        {
            self.current = Cursor::new(chunk?);
        }
        self.current.read(buffer)
    }
}
