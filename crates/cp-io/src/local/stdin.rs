//! Takes lines of bytes from `std::io::stdin`, and limits their total size.
//!
//! The program may read `std::io::stdin` too, so every byte comes straight from std's buffer. What
//! is remembered about that buffer can then be out of date, and is never used for a value.

use super::{fail, stdout};
use crate::lines::contains_token;
use crate::{BEFORE_READING, run};
use std::io::{self, BufRead, ErrorKind, IsTerminal, Write};
use std::sync::OnceLock;

#[cfg(test)]
use crate::tests::stdin;
#[cfg(not(test))]
use std::io::stdin;

const MOST_BYTES: usize = 64 << 20;

pub struct Stdin {
    has_ended: bool,
    bytes_taken: usize,
    /// Whether the last read left bytes in std's buffer. Asking std could wait for more input.
    pub has_bytes_ready: bool,
    /// How many blank lines those bytes start with. `None` if they are all blank.
    pub blank_lines_before_text: Option<usize>,
}

impl Stdin {
    pub const fn new() -> Self {
        Self {
            has_ended: false,
            bytes_taken: 0,
            has_bytes_ready: false,
            blank_lines_before_text: None,
        }
    }

    /// Appends a line to `bytes`, with its line feed. Returns false at the end of the input.
    pub fn append_line(&mut self, bytes: &mut Vec<u8>) -> bool {
        // A terminal reports the end of the input only once, and would then wait again.
        if self.has_ended && is_terminal() {
            return false;
        }
        if !self.has_bytes_ready {
            show_prompt();
        }
        run(&BEFORE_READING);
        let mut stdin = stdin().lock();
        loop {
            let mut ready = match stdin.fill_buf() {
                Ok(ready) => ready,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => fail(&format!("cannot read the input: {error}")),
            };
            let length = ready.read_until(b'\n', bytes).expect("reading a slice cannot fail");
            self.remember(ready);
            stdin.consume(length);
            self.bytes_taken += length;
            if self.bytes_taken > MOST_BYTES {
                fail("the input is larger than 64 MiB");
            }
            self.has_ended = length == 0;
            if self.has_ended || bytes.ends_with(b"\n") {
                return !self.has_ended;
            }
        }
    }

    /// `rest` is what stays in std's buffer after a line has been taken.
    fn remember(&mut self, rest: &[u8]) {
        self.blank_lines_before_text = match self.blank_lines_before_text {
            _ if rest.first().is_some_and(u8::is_ascii_graphic) => Some(0),
            // These two arms keep a long run of blank lines from being scanned for each line.
            Some(count @ 1..) => Some(count - 1),
            None if self.has_bytes_ready => None,
            _ => {
                let mut lines = rest.split(|&byte| byte == b'\n');
                lines.position(|line| contains_token(&String::from_utf8_lossy(line)))
            }
        };
        self.has_bytes_ready = !rest.is_empty();
    }
}

pub fn is_terminal() -> bool {
    static ANSWER: OnceLock<bool> = OnceLock::new();
    *ANSWER.get_or_init(|| io::stdin().is_terminal())
}

/// `print!("n = ")` leaves its text in std's buffer. Only the main thread flushes that buffer,
/// because another thread would wait for ever if `main` holds `stdout().lock()`.
fn show_prompt() {
    if std::thread::current().name() == Some("main") {
        stdout().flush().unwrap();
    }
}
