//! Inputs, outputs and their differences, as text that fits a screen and hides nothing.

use crate::Difference;

const WIDTH: usize = 72;

/// Writes a byte that is not UTF-8 like `\xE9`.
pub fn text(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02X}")));
    }
    text
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A part of `line` that fits the screen, from character `from`, with invisible characters escaped.
pub fn clip(line: &str, from: usize) -> String {
    clip_to(WIDTH, line, from)
}

fn clip_to(width: usize, line: &str, from: usize) -> String {
    let escape =
        |c: char| if "'\"\\".contains(c) { c.to_string() } else { c.escape_debug().to_string() };
    let shown: String = line.chars().skip(from).take(width).map(escape).collect();
    let dots = |is_cut| if is_cut { "..." } else { "" };
    format!("{}{shown}{}", dots(from > 0), dots(line.chars().nth(from + width).is_some()))
}

pub fn input(bytes: &[u8]) -> String {
    block("input", bytes, 12)
}

pub fn output(label: &str, bytes: &[u8]) -> String {
    block(label, bytes, 6)
}

/// The last lines of a message, or nothing if it is blank. Its words matter, so they get more room.
pub fn end_of(label: &str, text: &str, most_lines: usize) -> String {
    let lines: Vec<_> = text.trim().lines().collect();
    let shown = |line: &&str| format!("    {}\n", clip_to(3 * WIDTH, line, 0));
    let end: String = lines[lines.len().saturating_sub(most_lines)..].iter().map(shown).collect();
    if end.is_empty() { end } else { format!("  {label}:\n{end}") }
}

fn block(label: &str, bytes: &[u8], most_lines: usize) -> String {
    let text = text(bytes);
    let mut block = format!("  {label}:{}\n", if text.is_empty() { " (nothing)" } else { "" });
    let mut lines = text.lines();
    block.extend(lines.by_ref().take(most_lines).map(|line| format!("    {}\n", clip(line, 0))));
    if let more @ 1.. = lines.count() {
        block += &format!("    ... and {}\n", count(more, "more line"));
    }
    block
}

pub fn difference(Difference { line, expected, actual }: &Difference) -> String {
    let [a, b] = [expected, actual].map(|text| text.as_deref().unwrap_or_default());
    let common = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
    let from = if common < WIDTH - 10 { 0 } else { common - 20 };
    let [expected, actual] = [expected, actual].map(|text| match text.as_deref() {
        None => "(no more lines)".to_owned(),
        Some("") => "(an empty line)".to_owned(),
        Some(text) => clip(text, from),
    });
    let mut text = format!("  first difference, on line {line}:\n");
    text += &format!("    expected: {expected}\n    actual:   {actual}\n");
    // Latin `a` and Cyrillic `а` look alike, and a space is easy to miss.
    if let Some((a, b)) = a.chars().nth(common).zip(b.chars().nth(common))
        && !(a.is_ascii_graphic() && b.is_ascii_graphic())
    {
        let [a, b] = [a, b].map(|c| format!("{c:?} (U+{:04X})", u32::from(c)));
        text += &format!("    character {} should be {a}, and is {b}\n", common + 1);
    }
    text
}
