//! Fits text to the terminal. Text that goes to a file or a pipe is left as it is.

use ::console::Term;
use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};

#[derive(Clone, Copy)]
pub struct Terminal {
    pub rows: usize,
    columns: usize,
}

impl Terminal {
    /// The size that stdout has now. A file or a pipe is as large as any text.
    pub fn now() -> Self {
        let (rows, columns) = Term::stdout().size_checked().unwrap_or((u16::MAX, u16::MAX));
        Self { rows: rows.into(), columns: columns.into() }
    }

    /// Breaks each long line between words, and keeps its indent. A command stays in one piece, so
    /// that it can be copied.
    pub fn wrap(self, text: &str) -> String {
        let mut lines = Vec::new();
        for line in text.lines() {
            if line.trim_start().starts_with("cargo cp ") || display_width(line) <= self.columns {
                lines.push(line.to_owned());
                continue;
            }
            // In an input or in code, a deeper indent shows that this is still the same line.
            let deeper = if line.starts_with("    ") { 2 } else { 0 };
            let indent = " ".repeat(line.len() - without_marker(line).len() + deeper);
            let options = Options::new(self.columns)
                .subsequent_indent(&indent)
                .word_splitter(WordSplitter::NoHyphenation)
                .break_words(false);
            lines.push(textwrap::fill(line, options));
        }
        lines.join("\n")
    }

    /// Like `wrap`, for Markdown that was written for a wider screen. The rest of a long line joins
    /// the next line of its paragraph.
    pub fn reflow(self, markdown: &str) -> String {
        let (mut text, mut is_code, mut has_overflowed) = (String::new(), false, false);
        for line in markdown.lines() {
            let is_fence = line.starts_with("```");
            is_code ^= is_fence;
            let is_prose =
                !(is_code || is_fence || line.trim().is_empty() || line.starts_with(['#', '|']));
            let starts_item = without_marker(line) != line.trim_start();
            if has_overflowed && is_prose && !starts_item {
                text += &format!(" {}", line.trim_start());
            } else {
                text += &format!("\n{line}");
            }
            has_overflowed = is_prose && display_width(line) > self.columns;
        }
        self.wrap(text.trim_start_matches('\n'))
    }

    /// How many rows the terminal needs for `text`.
    pub fn rows_for(self, text: &str) -> usize {
        text.split('\n').map(|line| display_width(line).div_ceil(self.columns).max(1)).sum()
    }
}

/// A line without its indent, and without a list's `- ` or `1. `.
fn without_marker(line: &str) -> &str {
    let text = line.trim_start();
    let after_number = text.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(". ");
    text.strip_prefix("- ").or(text.strip_prefix("* ")).or(after_number).unwrap_or(text)
}
