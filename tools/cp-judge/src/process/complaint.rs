//! Picks out what matters in a program's stderr.

use super::execution::{Ending, Execution};
use cp_workspace::describe;

impl Execution {
    /// The last line of its stderr that names an error, such as `EOFError: EOF when reading a line`.
    pub(crate) fn error_line(&self) -> Option<String> {
        const SIGNS: [&str; 7] = [
            "Error",
            "Exception",
            "error",
            "panicked",
            "Assertion",
            "terminate called",
            "Sanitizer: ",
        ];
        let lines: Vec<_> = self.stderr.lines().collect();
        // Frames and quoted code are indented.
        let at = lines.iter().rposition(|line| {
            !line.starts_with([' ', '\t']) && SIGNS.iter().any(|sign| line.contains(sign))
        })?;
        // Rust gives the place, and on the next line the message.
        let more = lines.get(at + 1).filter(|_| lines[at].ends_with(':')).unwrap_or(&"");
        Some(format!("{} {more}", lines[at]).trim().chars().take(200).collect())
    }

    /// The last lines of stderr, for a report. If a long stack trace follows the line that names the
    /// error, that line is shown too.
    pub(crate) fn end_of_stderr(&self, most_lines: usize) -> String {
        let end = describe::end_of("end of stderr", &self.stderr, most_lines);
        let is_shown = |error: &String| {
            self.stderr
                .trim()
                .lines()
                .rev()
                .take(most_lines)
                .map(str::trim)
                // `error` may be two lines joined, or a long line cut short.
                .any(|line| !line.is_empty() && error.starts_with(line) || line.starts_with(error))
        };
        let error =
            self.error_line().filter(|error| self.ending != Ending::Exited(0) && !is_shown(error));
        describe::end_of("the error", &error.unwrap_or_default(), 1) + &end
    }
}

/// Whether a line is a step of Python's, Java's or Node's stack trace.
pub fn is_frame(line: &str) -> bool {
    ["  File \"", "\tat ", "    at "].iter().any(|start| line.starts_with(start))
}
