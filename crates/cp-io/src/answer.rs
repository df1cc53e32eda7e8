//! The last step of a task that reads everything and prints once.

use crate::stdin::reader;
use crate::{Output, has_more, note};
use std::fmt::Display;
use std::io::{self, IsTerminal};

/// Prints the whole answer and a newline. See [`answer_lines`].
pub fn answer(value: impl Display) {
    answer_lines([value]);
}

/// Prints the whole answer, an item a line, and checks that the input is used up.
///
/// Oversized input is refused before anything is printed, and unread input gets a warning on
/// stderr afterwards. Both read on, so call this once, last, and never in a dialogue.
pub fn answer_lines(lines: impl IntoIterator<Item = impl Display>) {
    let mut input = reader();
    // Input this long was not typed, so reading it to the end will not block for long.
    if input.taken + input.ready >= 4096 && !io::stdin().is_terminal() {
        while input.refill(true) {}
    }
    let has_read = input.taken > 0;
    drop(input);
    let mut output = Output::new();
    lines.into_iter().for_each(|line| output.print(line));
    drop(output);
    if has_read && has_more() {
        note(format!("warning: {}", reader().place("the input goes on after the last value read")));
    }
}
