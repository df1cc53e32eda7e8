//! A layer on the core that helps a person at a terminal. It is left out of a submitted file.
//!
//! It reads files however they were saved, and where the core would say "bad input", it says more.

mod messages;
mod saved;
mod stdin;
mod stdout;
mod unread;

use crate::{LINE, is_blank, read_line};
use std::fmt::Display;

pub use messages::{a_value_of, explain, explain_integer, refuse_other_arguments};
pub use saved::{check_is_text, tidy};
pub use stdin::stdin;
#[cfg(test)]
pub use stdin::{line_number, progress};
pub use stdout::stdout;
pub use unread::look_for_unread_input_at_exit;

/// Prints a value and a newline, as [`print()`](crate::print) does. If input is still unread when
/// the program ends, there is a warning on stderr.
pub fn answer(value: impl Display) {
    crate::print(value);
    look_for_unread_input_at_exit();
}

/// At a terminal, whether a token is left on the line that was typed. Elsewhere, `None`.
pub fn is_more_typed() -> Option<bool> {
    if !stdin::is_terminal() || !stdin::progress().ahead().is_empty() {
        return None;
    }
    let (line, at) = &mut *LINE.lock().unwrap();
    if stdin::progress().bytes_taken == 0 {
        *line = read_line().unwrap_or_default();
    }
    Some(!line[*at..].chars().all(is_blank))
}

fn fail(message: &str) -> ! {
    crate::buffer::flush();
    crate::note(message);
    std::process::exit(2)
}
