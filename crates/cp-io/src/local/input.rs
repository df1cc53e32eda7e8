//! Turns the input into numbered lines of text, however it was saved.

use super::stdin::Stdin;
use super::{fail_as_not_text, saved};
use crate::lines::contains_token;
use std::mem;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// An error message needs this while the reader is locked, so it is kept outside the reader.
static LINES_READ: AtomicUsize = AtomicUsize::new(0);

/// This is also the number of the line that has the latest token.
pub fn lines_read() -> usize {
    LINES_READ.load(Relaxed)
}

pub struct Input {
    stdin: Stdin,
    /// A file in UTF-16, or with an old Mac's line breaks, is taken from stdin whole and kept here.
    decoded: String,
    /// Where the unread part of `decoded` starts.
    position: usize,
    /// Whether the tokens of the latest line need no cleaning.
    is_line_plain: bool,
    cleaned_token: String,
}

impl Input {
    pub const fn new() -> Self {
        Self {
            stdin: Stdin::new(),
            decoded: String::new(),
            position: 0,
            is_line_plain: true,
            cleaned_token: String::new(),
        }
    }

    #[cfg(test)]
    pub fn restarted() -> Self {
        LINES_READ.store(0, Relaxed);
        Self::new()
    }

    /// Fills the empty `line`. It stays empty at the end of the input.
    pub fn read_line(&mut self, line: &mut String) {
        if self.position == self.decoded.len() {
            self.read_from_stdin(line);
        }
        if self.position < self.decoded.len() {
            line.extend(self.decoded[self.position..].split_inclusive('\n').next());
            self.position += line.len();
        }
        if !line.is_empty() {
            // The reader is locked, so the slower `fetch_add` is not needed.
            LINES_READ.store(lines_read() + 1, Relaxed);
        }
    }

    /// Fills `line`, or fills `decoded` if what it takes from stdin may be several lines.
    fn read_from_stdin(&mut self, line: &mut String) {
        let mut bytes = mem::take(line).into_bytes();
        self.stdin.append_line(&mut bytes);
        self.is_line_plain = saved::is_plain(&bytes);
        let is_first = lines_read() == 0;
        let is_utf16 = is_first && saved::may_be_utf16(&bytes);
        let text = if is_utf16 {
            while self.stdin.append_line(&mut bytes) {}
            saved::from_utf16(&bytes)
        } else {
            String::from_utf8(bytes).ok()
        };
        *line = text.unwrap_or_else(|| fail_as_not_text(lines_read() + 1));
        if is_first && line.starts_with('\u{FEFF}') {
            line.remove(0);
        }
        if is_utf16 || !self.is_line_plain && saved::has_carriage_returns(line) {
            (self.decoded, self.position) = (saved::with_plain_line_breaks(line), 0);
            line.clear();
        }
    }

    /// Gives a pasted number a plain minus. Stops with an error if `token` is not text.
    #[inline]
    pub fn clean<'a>(&'a mut self, token: &'a str) -> &'a str {
        if self.is_line_plain { token } else { self.clean_unusual(token) }
    }

    fn clean_unusual<'a>(&'a mut self, token: &'a str) -> &'a str {
        if saved::has_control_character(token) {
            fail_as_not_text(lines_read());
        }
        match saved::with_plain_minus(token) {
            Some(number) => {
                self.cleaned_token = number;
                &self.cleaned_token
            }
            None => token,
        }
    }

    /// Whether more input has already arrived after the latest line.
    pub fn has_arrived(&self) -> bool {
        self.position < self.decoded.len() || self.stdin.has_bytes_ready
    }

    /// How many blank lines follow the latest line. `None` if no text has arrived after them.
    pub fn blank_lines_before_text(&self) -> Option<usize> {
        let decoded = &self.decoded[self.position..];
        match decoded.lines().position(contains_token) {
            Some(count) => Some(count),
            None => Some(decoded.lines().count() + self.stdin.blank_lines_before_text?),
        }
    }
}
