//! A layer on the core that helps a person at a terminal. A submitted file leaves it out.
//!
//! It reads files however they were saved. Where the core would print "bad input", it names the cause.

mod input;
mod messages;
mod saved;
mod stdin;
mod stdout;
mod unread;

use crate::Reader;
use crate::lines::contains_token;
use std::fmt::Display;

pub use input::{Input, lines_read};
pub use messages::{refuse, refuse_integer, refuse_other_arguments, refuse_value_of};
pub use stdout::stdout;
pub use unread::look_for_unread_input_at_exit;

/// Prints a value and a newline, as [`print()`](crate::print) does. If input is still unread when
/// the program ends, there is a warning on stderr.
pub fn answer(value: impl Display) {
    crate::print(value);
    look_for_unread_input_at_exit();
}

impl Reader {
    /// At a terminal, whether a token is left on the line that was typed. Elsewhere, `None`.
    pub(crate) fn is_more_typed(&mut self) -> Option<bool> {
        if !stdin::is_terminal() || self.input.has_arrived() {
            return None;
        }
        if lines_read() == 0 {
            self.read_line();
        }
        Some(contains_token(&self.line[self.position..]))
    }

    /// Stops with an error if the line that was just read has a control character.
    pub(crate) fn check_is_text(&self, line: &str) {
        if saved::has_control_character(line) {
            let lines_below = self.line[self.position..].split_inclusive('\n').skip(1).count();
            fail_as_not_text(lines_read() - lines_below);
        }
    }
}

fn fail_as_not_text(line: usize) -> ! {
    fail(&format!("line {line}: the input is not text in UTF-8; save it as UTF-8"))
}

fn fail(message: &str) -> ! {
    crate::buffer::flush();
    crate::note(message);
    std::process::exit(2)
}
