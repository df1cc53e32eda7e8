//! Inputs, outputs and their differences, as text that fits a screen and hides nothing.

use crate::compare::Difference;
use crate::text::lines;

pub use crate::text::escape_invalid as text;

const WIDTH: usize = 72;
/// An input within both of these is shown whole.
const SMALL_BYTES: usize = 2000;
const SMALL_LINES: usize = 60;
/// How much is shown of any other input, and of an output.
const INPUT_LINES: usize = 8;
const OUTPUT_LINES: usize = 6;
/// How many lines are shown on each side of a difference.
const CONTEXT: usize = 2;

/// Like [`text`], and escapes the control characters that could command a terminal.
pub fn printable(bytes: &[u8]) -> String {
    let mut printable = String::new();
    for c in text(bytes).replace("\r\n", "\n").chars() {
        if c.is_control() && c != '\n' && c != '\t' {
            printable.extend(c.escape_debug());
        } else {
            printable.push(c);
        }
    }
    printable
}

/// For a table's cell: with every control character escaped, line breaks too.
pub fn one_line(text: &str) -> String {
    printable(text.as_bytes()).replace('\n', "\\n").replace('\t', "\\t")
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// One a line, and past the `most` only how many more there are.
pub fn first_lines(mut lines: Vec<String>, most: usize) -> String {
    if let Some(more @ 1..) = lines.len().checked_sub(most) {
        lines.splice(most.., [format!("and {more} more")]);
    }
    lines.join("\n")
}

/// Such as `a, b, c, d, e and 2 more`.
pub fn first_few(names: Vec<String>) -> String {
    const MOST_NAMED: usize = 5;
    if names.len() <= MOST_NAMED {
        return names.join(", ");
    }
    format!("{} and {} more", names[..MOST_NAMED].join(", "), names.len() - MOST_NAMED)
}

pub fn memory(kib: Option<u64>) -> String {
    kib.map_or("-".to_owned(), |kib| format!("{:.1} MB", kib as f64 / 1024.0))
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
    let is_small = bytes.len() <= SMALL_BYTES && lines(bytes).count() <= SMALL_LINES;
    if is_small {
        return block("input", bytes, SMALL_LINES, SMALL_BYTES);
    }
    block("input", bytes, INPUT_LINES, WIDTH)
}

pub fn output(label: &str, bytes: &[u8]) -> String {
    block(label, bytes, OUTPUT_LINES, WIDTH)
}

/// Both outputs: the lines round their `difference`, or with none their starts.
pub fn outputs(expected: &[u8], actual: &[u8], difference: Option<&Difference>) -> String {
    let shown = |label: &str, bytes: &[u8]| {
        let line = difference.map_or(0, |found| found.line);
        if line + CONTEXT <= OUTPUT_LINES {
            return output(label, bytes);
        }
        let first = line - CONTEXT;
        let mut rest = lines(bytes).skip(first - 1);
        let window: Vec<_> = rest.by_ref().take(2 * CONTEXT + 1).collect();
        let more = if rest.next().is_some() { "    ...\n" } else { "" };
        indented(&format!("{label}, from line {first}"), &window, WIDTH) + more
    };
    shown("expected", expected) + &shown("actual", actual)
}

/// The last lines of a message, or nothing if it is blank. Its words matter, so they get more room.
pub fn end_of(label: &str, text: &str, most_lines: usize) -> String {
    let lines: Vec<_> = text.trim().lines().collect();
    let shown = |line: &&str| format!("    {}\n", clip_to(3 * WIDTH, line, 0));
    let end: String = lines[lines.len().saturating_sub(most_lines)..].iter().map(shown).collect();
    if end.is_empty() { end } else { format!("  {label}:\n{end}") }
}

fn block(label: &str, bytes: &[u8], most_lines: usize, width: usize) -> String {
    let mut rest = lines(bytes);
    let shown: Vec<_> = rest.by_ref().take(most_lines).collect();
    let mut block = indented(label, &shown, width);
    if let more @ 1.. = rest.count() {
        block += &format!("    ... and {}\n", count(more, "more line"));
    }
    block
}

fn indented(label: &str, lines: &[&[u8]], width: usize) -> String {
    let mut block = format!("  {label}:{}\n", if lines.is_empty() { " (nothing)" } else { "" });
    block.extend(lines.iter().map(|line| format!("    {}\n", clip_to(width, &text(line), 0))));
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

#[test]
fn a_small_input_is_whole_and_a_difference_has_its_neighbours() {
    let small = "1\n".repeat(30) + &"2 ".repeat(100) + "end\n";
    assert!(
        input(small.as_bytes()).ends_with("2 2 end\n") && !input(small.as_bytes()).contains("...")
    );

    let expected: String = (1..=500).map(|n| format!("{n}\n")).collect();
    let (expected, actual) = (expected.as_bytes(), expected.replace("\n300\n", "\nx\n"));
    let found = crate::Compare::Lines.first_difference(expected, actual.as_bytes(), None);
    let shown = outputs(expected, actual.as_bytes(), found.as_ref());
    assert!(
        shown
            .contains("actual, from line 298:\n    298\n    299\n    x\n    301\n    302\n    ...")
    );
}
