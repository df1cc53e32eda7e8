//! The warning about input that a program never read.

use crate::{READER, Reader, is_blank, note};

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
        let Ok(reader) = READER.try_lock() else { return };
        if let Some(number) = first_unread_line(&reader) {
            note(format!("warning: line {number}: the input goes on after the last value read"));
        }
    }
}

fn first_unread_line(reader: &Reader) -> Option<usize> {
    if let Some(offset) = reader.text[reader.position..].find(|c| !is_blank(c)) {
        return Some(reader.line_number_at(reader.position + offset));
    }
    let ahead = String::from_utf8_lossy(reader.progress.ahead());
    let blank_lines = ahead.lines().position(|line| !line.chars().all(is_blank))?;
    Some(reader.progress.lines_given + blank_lines + 1)
}
