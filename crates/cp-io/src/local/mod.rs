//! A layer on the core that helps a person at a terminal. It is left out of a submitted file.
//!
//! It never changes an answer. Where the core is about to say "bad input", it says more first.

mod messages;
mod streams;

use crate::{LINE, is_blank, read_line};
use std::fmt::Display;
use streams::{bytes_ready, bytes_taken, is_terminal};

pub use messages::{
    a_value_of, check_is_text, count_lines, explain, explain_integer, line_number,
    refuse_other_arguments,
};
pub use streams::{stdin, stdout};

/// Prints the whole answer and a newline. See [`answer_lines`](crate::answer_lines).
pub fn answer(value: impl Display) {
    let has_read = before_the_answer();
    crate::print(value);
    after_the_answer(has_read);
}

/// Reads the rest of a long input, so that an oversized one is refused before anything is printed.
/// Returns whether the program has read anything at all.
pub fn before_the_answer() -> bool {
    // Input this long was not typed, so reading it to the end will not block for long.
    if bytes_taken() + bytes_ready() >= 4096 && !is_terminal() {
        LINE.lock().unwrap().0.extend(std::iter::from_fn(read_line));
    }
    bytes_taken() > 0
}

pub fn after_the_answer(has_read: bool) {
    if has_read && crate::has_more() {
        let (line, at) = &*LINE.lock().unwrap();
        let number = line_number(line[*at..].trim_start_matches(is_blank));
        crate::note(format!("warning: line {number}: the input goes on after the last value read"));
    }
}

/// At a terminal, whether a token is left on the line that was typed. Elsewhere, `None`.
pub fn is_more_typed() -> Option<bool> {
    if !is_terminal() || bytes_ready() > 0 {
        return None;
    }
    let (line, at) = &mut *LINE.lock().unwrap();
    if bytes_taken() == 0 {
        *line = read_line().unwrap_or_default();
    }
    Some(!line[*at..].chars().all(is_blank))
}
