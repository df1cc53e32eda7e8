//! The warning about input that a program never read.

use super::stdin::{line_number, progress};
use crate::{LINE, is_blank, note};

/// A thread-local of the main thread is dropped when the program ends, even by `process::exit`.
struct LookAtExit;

thread_local! {
    static LOOK_AT_EXIT: LookAtExit = const { LookAtExit };
}

pub fn look_for_unread_input_at_exit() {
    // When any other thread ends, the program may yet read on.
    if std::thread::current().name() == Some("main") {
        let _ = LOOK_AT_EXIT.try_with(|_| ());
    }
}

impl Drop for LookAtExit {
    /// It looks only at what has already arrived, and so never waits.
    fn drop(&mut self) {
        // The lock is taken if the program is ending on bad input.
        let Ok(reader) = LINE.try_lock() else { return };
        let rest = &reader.0[reader.1..];
        let (current, progress) = (line_number(rest), progress());
        let waiting: String = progress.waiting.iter().map(String::as_str).collect();
        let unread = format!("{rest}\n{waiting}{}", String::from_utf8_lossy(progress.ahead()));
        if let Some(start) = unread.find(|c| !is_blank(c)) {
            let number = current + unread[..start].matches('\n').count();
            note(format!("warning: line {number}: the input goes on after the last value read"));
        }
    }
}
