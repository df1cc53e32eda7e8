//! The one output buffer. It is emptied before `print` writes, and before the reader waits.

use crate::{FLUSH_BUFFER, stdout};
use std::io::{self, Write};
use std::sync::Mutex;

static PENDING: Mutex<Vec<u8>> = Mutex::new(Vec::new());

pub fn push(bytes: &[u8]) {
    FLUSH_BUFFER.get_or_init(|| flush);
    let mut pending = PENDING.lock().unwrap();
    pending.extend_from_slice(bytes);
    if pending.len() >= 1 << 16 {
        drop(pending);
        flush();
    }
}

pub fn flush() {
    // Another thread may hold `stdout().lock()` for good, so wait for it only with something to say.
    if PENDING.lock().unwrap().is_empty() {
        return;
    }
    let _turn = io::stdout().lock();
    let mut pending = PENDING.lock().unwrap();
    stdout().write_all(&pending).and_then(|()| stdout().flush()).unwrap();
    pending.clear();
}
