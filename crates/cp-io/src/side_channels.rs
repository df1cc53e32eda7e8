//! What a solution may use besides its input and output: one flag, and notes on stderr.

use std::fmt::Display;
use std::io::{Write, stderr};

/// Whether the program was started with `name`, its one flag.
///
/// Any other argument gets a usage message and exit code 2. A program that never calls this
/// ignores its arguments.
///
/// ```
/// assert!(!cp_io::flag("--explain"));
/// ```
pub fn flag(name: &str) -> bool {
    #[cfg(not(cp_bundle))]
    crate::local::refuse_other_arguments(name);
    std::env::args_os().skip(1).any(|arg| arg == name)
}

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic when stderr is closed.
pub fn note(message: impl Display) {
    let _ = stderr().write_all(format!("{message}\n").as_bytes());
}
