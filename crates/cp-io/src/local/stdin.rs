//! A stand-in for `std::io::stdin`, which decodes the input, counts its lines, and caps it.

use super::{fail, saved, stdout};
use std::collections::VecDeque;
use std::io::{self, BufRead, ErrorKind, IsTerminal, Read, Write};
use std::sync::{Mutex, MutexGuard, OnceLock};

#[cfg(test)]
use crate::tests::stdin as real_stdin;
#[cfg(not(test))]
use std::io::stdin as real_stdin;

const MOST_BYTES: usize = 64 << 20;

/// How far the reader has come.
pub struct Progress {
    pub bytes_taken: usize,
    pub has_ended: bool,
    pub lines_given: usize,
    /// Lines that were decoded together with an earlier one.
    pub waiting: VecDeque<String>,
    /// A copy of what std's buffer was last filled with, as a look at that buffer may wait.
    buffered: Vec<u8>,
    /// How much of it has not been taken.
    bytes_ahead: usize,
}

pub fn progress() -> MutexGuard<'static, Progress> {
    static PROGRESS: Mutex<Progress> = Mutex::new(Progress {
        bytes_taken: 0,
        has_ended: false,
        lines_given: 0,
        waiting: VecDeque::new(),
        buffered: Vec::new(),
        bytes_ahead: 0,
    });
    PROGRESS.lock().unwrap()
}

impl Progress {
    /// The input that has arrived, and has not been taken.
    pub fn ahead(&self) -> &[u8] {
        &self.buffered[self.buffered.len() - self.bytes_ahead..]
    }
}

/// The line on which `unread` starts. That is all that the core has been given and not yet used.
pub fn line_number(unread: &str) -> usize {
    (progress().lines_given - unread.matches('\n').count()).max(1)
}

pub fn is_terminal() -> bool {
    static ANSWER: OnceLock<bool> = OnceLock::new();
    *ANSWER.get_or_init(|| io::stdin().is_terminal())
}

pub struct Stdin;

pub fn stdin() -> Stdin {
    Stdin
}

impl Stdin {
    pub fn lock(&self) -> impl BufRead {
        Watched(real_stdin().lock(), progress())
    }
}

struct Watched<R>(R, MutexGuard<'static, Progress>);

impl<R: BufRead> BufRead for Watched<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        let Self(input, progress) = self;
        // A terminal says only once that the input has ended, and would then wait again.
        if progress.has_ended && is_terminal() {
            return Ok(&[]);
        }
        if progress.bytes_ahead == 0 {
            show_prompt();
        }
        let ready = input.fill_buf().map_err(|error| match error.kind() {
            ErrorKind::Interrupted => error,
            _ => fail(&format!("cannot read the input: {error}")),
        })?;
        if ready.len() != progress.bytes_ahead {
            ready.clone_into(&mut progress.buffered);
            progress.bytes_ahead = ready.len();
        }
        progress.has_ended = ready.is_empty();
        Ok(ready)
    }

    fn consume(&mut self, count: usize) {
        let Self(input, progress) = self;
        input.consume(count);
        progress.bytes_ahead -= count;
        progress.bytes_taken += count;
        if progress.bytes_taken > MOST_BYTES {
            fail("the input is larger than 64 MiB");
        }
    }

    fn read_line(&mut self, line: &mut String) -> io::Result<usize> {
        *line = match self.1.waiting.pop_front() {
            Some(waiting) => waiting,
            None => self.decode_line()?,
        };
        self.1.lines_given += usize::from(!line.is_empty());
        Ok(line.len())
    }
}

impl<R: BufRead> Watched<R> {
    /// Any further lines that come with it are left waiting.
    fn decode_line(&mut self) -> io::Result<String> {
        let mut bytes = Vec::with_capacity(64);
        self.read_until(b'\n', &mut bytes)?;
        // In UTF-16, a line feed's byte may be half of any character.
        if saved::is_utf16(&bytes) {
            self.read_to_end(&mut bytes)?;
        }
        let is_plain = saved::is_plain(&bytes);
        let text = saved::decode(bytes).unwrap_or_else(|| saved::not_text(self.1.lines_given + 1));
        if is_plain {
            return Ok(text);
        }
        self.1.waiting = saved::lines(&text);
        Ok(self.1.waiting.pop_front().unwrap_or_default())
    }
}

impl<R: BufRead> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

/// `print!("n = ")` leaves its text in std's buffer. Other threads do not flush that, as they would
/// wait for ever if `main` holds `stdout().lock()`.
fn show_prompt() {
    if std::thread::current().name() == Some("main") {
        stdout().flush().unwrap();
    }
}
