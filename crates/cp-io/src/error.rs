//! Messages on standard error.

use std::fmt::Display;
use std::io::{self, Write};

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic when stderr is closed.
pub fn note(message: impl Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

pub fn fail(message: &str) -> ! {
    crate::output::flush();
    note(message);
    std::process::exit(2)
}

/// Quotes `text` for a one-line message, shortened if it is long.
pub fn quote(text: &str) -> String {
    let shown: String = text.chars().take(24).collect();
    format!("{shown:?}{}", if shown == text { "" } else { "..." })
}
