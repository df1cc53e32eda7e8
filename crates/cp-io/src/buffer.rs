//! The one buffer behind every `Output`. It is emptied before `print` writes, before the reader
//! waits, and at exit.

use crate::{OUTPUT_FLUSHER, stdout};
use std::io::{self, Write};
use std::sync::Mutex;

static PENDING: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// `process::exit` drops no local variable, but on some systems it drops its thread's thread-locals.
struct FlushAtExit;

impl Drop for FlushAtExit {
    fn drop(&mut self) {
        // The exit code can no longer be changed.
        let _ = flush_to(io::stdout());
    }
}

pub fn push(bytes: &[u8]) {
    // Declared here, it is left out of a submitted file that has no `Output`.
    thread_local! {
        static FLUSH_AT_EXIT: FlushAtExit = const { FlushAtExit };
    }
    OUTPUT_FLUSHER.get_or_init(|| flush);
    let _ = FLUSH_AT_EXIT.try_with(|_| ());
    let mut pending = PENDING.lock().unwrap();
    pending.extend_from_slice(bytes);
    if pending.len() >= 1 << 16 {
        drop(pending);
        flush();
    }
}

pub fn flush() {
    flush_to(stdout()).unwrap();
}

fn flush_to(mut stdout: impl Write) -> io::Result<()> {
    // Another thread may hold `stdout().lock()` for good, so wait for it only with something to say.
    if PENDING.lock().unwrap().is_empty() {
        return Ok(());
    }
    let _turn = io::stdout().lock();
    let bytes = std::mem::take(&mut *PENDING.lock().unwrap());
    stdout.write_all(&bytes)?;
    stdout.flush()
}
