//! A compiler's rejection of a file.

use cp_workspace::describe::printable;
use std::fmt;

/// The compiler works, and rejected the file.
#[derive(Clone, Debug)]
pub struct CompileError(pub String);

impl CompileError {
    /// The start of the compiler's message, indented. The rest is seldom of use.
    pub fn first_lines(&self) -> String {
        // The first line is ours, and has the file's path.
        let said = printable(self.0.as_bytes());
        let indented = |line| format!("    {line}").trim_end().to_owned() + "\n";
        let mut lines = said.lines().skip(1);
        let start: String = lines.by_ref().take(15).map(indented).collect();
        if lines.next().is_some() { start + "    ...\n" } else { start }
    }

    /// The compiler's first error, without its warnings or the code that it quotes.
    pub fn first_error(&self) -> &str {
        const SIGNS: [&str; 5] = ["error:", "Error:", "Fatal:", "error[", "undefined reference"];
        let said = || self.0.lines().skip(1);
        // Code is quoted indented, or behind a bar.
        let is_error = |line: &&str| {
            !line.starts_with(' ')
                && !line.contains(" | ")
                && SIGNS.iter().any(|sign| line.contains(sign))
        };
        said().find(is_error).or(said().next()).unwrap_or(&self.0)
    }
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for CompileError {}
