//! Messages on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::process;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The line being read. It is global because proconio does not tell a marker its position.
pub(crate) static LINE: AtomicUsize = AtomicUsize::new(1);

const SHOWN_CHARACTERS: usize = 24;

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic when stderr is closed.
pub fn note(message: impl Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

pub(crate) fn fail(message: &str) -> ! {
    note(message);
    process::exit(2)
}

pub(crate) fn fail_on_line(message: &str) -> ! {
    fail(&format!("line {}: {message}", LINE.load(Relaxed)))
}

/// Quotes `text` for a one-line message, shortened if it is long.
pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(SHOWN_CHARACTERS) {
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{text:?}"),
    }
}
