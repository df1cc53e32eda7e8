//! The warning about input that a program never read.

use super::lines_read;
use crate::lines::contains_token;
use crate::{READER, Reader, note};

/// A thread-local of the main thread is dropped when the program ends, even by `process::exit`.
struct LookAtExit;

thread_local! {
    static LOOK_AT_EXIT: LookAtExit = const { LookAtExit };
}

pub fn look_for_unread_input_at_exit() {
    // When any other thread ends, the program may still read more.
    if std::thread::current().name() == Some("main") {
        let _ = LOOK_AT_EXIT.try_with(|_| ());
    }
}

impl Drop for LookAtExit {
    /// It looks only at what has already arrived, and so never waits.
    fn drop(&mut self) {
        // The reader is still locked if the program is stopping because of bad input.
        let Ok(reader) = READER.try_lock() else { return };
        if let Some(number) = first_unread_line(&reader) {
            note(format!("warning: line {number}: the input goes on after the last value read"));
        }
    }
}

fn first_unread_line(reader: &Reader) -> Option<usize> {
    if contains_token(&reader.line[reader.position..]) {
        return Some(lines_read());
    }
    Some(lines_read() + reader.input.blank_lines_before_text()? + 1)
}
