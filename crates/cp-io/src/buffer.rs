//! The one buffer behind every `Output`. It is emptied before `print` writes, before the reader
//! waits, and at exit.

use crate::{FLUSH_OUTPUT, stdout};
use std::io::{self, BufRead, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static PENDING: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// How many whole lines std's buffer holds. With none, the next read may have to wait.
static LINES_READY: AtomicUsize = AtomicUsize::new(0);

/// `process::exit` drops no local variable, but it does drop its thread's thread-locals.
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
    FLUSH_OUTPUT.get_or_init(|| flush_in_time);
    let _ = FLUSH_AT_EXIT.try_with(|_| ());
    let mut pending = PENDING.lock().unwrap();
    pending.extend_from_slice(bytes);
    if pending.len() >= 1 << 16 {
        drop(pending);
        flush();
    }
}

/// Flushing before every read would make 200,000 writes of 200,000 cases.
fn flush_in_time(to_be_read: Option<&mut dyn BufRead>) {
    let Some(input) = to_be_read else { return flush() };
    let mut ready = LINES_READY.load(Relaxed);
    if ready == 0 {
        flush();
        ready = input.fill_buf().unwrap_or_default().iter().filter(|&&byte| byte == b'\n').count();
    }
    LINES_READY.store(ready.saturating_sub(1), Relaxed);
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
