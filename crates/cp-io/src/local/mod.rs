//! A layer on the core that helps a person at a terminal. It is left out of a submitted file.
//!
//! It reads files however they were saved, and where the core would say "bad input", it says more.

mod messages;
mod progress;
mod saved;
mod stdout;
mod unread;

use crate::Reader;
use std::fmt::Display;

pub use messages::{refuse, refuse_integer, refuse_other_arguments, refuse_value_of};
pub use progress::Progress;
pub use stdout::stdout;
pub use unread::look_for_unread_input_at_exit;

#[cfg(test)]
pub use crate::tests::stdin;
#[cfg(not(test))]
pub use std::io::stdin;

/// Prints a value and a newline, as [`print()`](crate::print) does. If input is still unread when
/// the program ends, there is a warning on stderr.
pub fn answer(value: impl Display) {
    crate::print(value);
    look_for_unread_input_at_exit();
}

impl Reader {
    /// At a terminal, whether a token is left on the line that was typed. Elsewhere, `None`.
    pub(crate) fn is_more_typed(&mut self) -> Option<bool> {
        if !progress::is_terminal() || !self.progress.ahead().is_empty() {
            return None;
        }
        if self.progress.lines_given == 0 {
            self.read_line();
        }
        Some(self.position < self.tokens_end)
    }

    /// Refuses a token that is not text, and gives a pasted number a plain minus.
    pub(crate) fn tidy_token(&mut self) {
        if !saved::is_plain(&self.token) {
            self.check_is_text(&self.token);
            saved::mend_minus(&mut self.token);
        }
    }

    pub(crate) fn check_is_text(&self, text: &str) {
        if text.bytes().any(|byte| byte < b' ' && byte != b'\t') {
            fail_as_not_text(self.line_number_at(self.position));
        }
    }

    /// The number of the line that has this position in `text`.
    pub(crate) fn line_number_at(&self, position: usize) -> usize {
        let lines_below = self.text[position..].split_inclusive('\n').skip(1).count();
        self.progress.lines_given.saturating_sub(lines_below).max(1)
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
