//! Changes to source text, for stages that must keep its comments or its lines.

use std::ops::Range;

/// Byte ranges of the original text that do not overlap, each with what replaces it.
pub type Edits = Vec<(Range<usize>, String)>;

pub fn edited(mut text: String, mut edits: Edits) -> String {
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    for (range, replacement) in edits.into_iter().rev() {
        text.replace_range(range, &replacement);
    }
    text
}

pub fn indented(text: &str) -> String {
    let line = |line: &str| if line.is_empty() { "\n".into() } else { format!("    {line}\n") };
    text.lines().map(line).collect()
}
