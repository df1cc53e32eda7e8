//! Picks out what matters in a program's stderr.

/// Whether a line is a step of Python's, Java's or Node's stack trace.
pub fn is_frame(line: &str) -> bool {
    ["  File \"", "\tat ", "    at "].iter().any(|start| line.starts_with(start))
}
