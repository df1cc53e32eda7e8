//! The one buffer that every `Output` shares. It is flushed before `print` writes, before the reader
//! waits for input, and at exit.

use crate::{BEFORE_PRINTING, BEFORE_READING, stdout};
use std::io::{self, BufRead, IsTerminal, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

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
    BEFORE_PRINTING.get_or_init(|| flush);
    BEFORE_READING.get_or_init(|| flush_if_the_read_may_wait);
    let _ = FLUSH_AT_EXIT.try_with(|_| ());
    let mut pending = PENDING.lock().unwrap();
    pending.extend_from_slice(bytes);
    if pending.len() >= 1 << 16 {
        drop(pending);
        flush();
    }
}

/// Runs before each line is read. A flush for every line would be slow, so this counts the whole
/// lines in std's buffer, and flushes only when they have all been read.
fn flush_if_the_read_may_wait() {
    // The reader is locked, so no other thread uses this between the load and the store.
    static LINES_READY: AtomicUsize = AtomicUsize::new(0);
    let mut lines_ready = LINES_READY.load(Relaxed);
    if lines_ready == 0 {
        flush();
        // A terminal reports Ctrl-D only once, and the reader must be the one that sees it.
        if !io::stdin().is_terminal() {
            let mut stdin = io::stdin().lock();
            // If this fails, the reader tries again and reports the error.
            let bytes = stdin.fill_buf().unwrap_or_default();
            lines_ready = bytes.iter().filter(|&&byte| byte == b'\n').count();
        }
    }
    LINES_READY.store(lines_ready.saturating_sub(1), Relaxed);
}

pub fn flush() {
    flush_to(stdout()).unwrap();
}

fn flush_to(mut stdout: impl Write) -> io::Result<()> {
    // Another thread may hold `stdout().lock()` for ever, so wait for it only if there is output.
    if PENDING.lock().unwrap().is_empty() {
        return Ok(());
    }
    let _turn = io::stdout().lock();
    let bytes = std::mem::take(&mut *PENDING.lock().unwrap());
    stdout.write_all(&bytes)?;
    stdout.flush()
}
