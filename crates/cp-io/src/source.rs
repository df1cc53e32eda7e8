//! Standard input as a proconio `Source`.
//!
//! It reads no further than the token asked for, so typed input needs no end-of-file.

use crate::args;
use crate::decode::Encoding;
use crate::error::{LINE, fail, fail_on_line, note};
use proconio::source::Source;
use std::io::{self, ErrorKind, IsTerminal, Read, StdinLock};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

const MAX_BYTES: usize = 64 << 20;
/// Input this long was not typed, so reading it to the end will not block for long.
const BULK_BYTES: usize = 4096;
const CHUNK_BYTES: usize = 16 << 10;
const CTRL_Z: u8 = 0x1A;

static STDIN: Mutex<Input> = Mutex::new(Input {
    undecoded: Vec::new(),
    encoding: None,
    bytes_read: 0,
    ended: false,
    text: String::new(),
    position: 0,
    after_carriage_return: false,
    warned: false,
});

pub struct Input {
    undecoded: Vec<u8>,
    encoding: Option<Encoding>,
    bytes_read: usize,
    ended: bool,
    text: String,
    /// Where the unread part of `text` starts.
    position: usize,
    after_carriage_return: bool,
    warned: bool,
}

/// Lends the reader to `input!`.
pub fn lock_stdin() -> MutexGuard<'static, Input> {
    STDIN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether another token follows, for a list that has no count. At a terminal, Enter ends the list.
///
/// ```no_run
/// use cp_io::{Signed, input};
///
/// while cp_io::has_more() {
///     input! { number: Signed }
/// }
/// ```
pub fn has_more() -> bool {
    lock_stdin().has_more()
}

impl Input {
    fn has_more(&mut self) -> bool {
        if self.bytes_read == 0 {
            self.refill();
        }
        self.skip_blanks() || (!io::stdin().is_terminal() && !self.is_empty())
    }

    /// Reads the rest of a bulk input, so that an oversized one is refused before any answer.
    pub(crate) fn check_size(&mut self) {
        if self.bytes_read >= BULK_BYTES && !io::stdin().is_terminal() {
            while self.refill() {}
        }
    }

    pub(crate) fn warn_if_unread(&mut self) {
        if self.bytes_read > 0 && !self.warned && self.has_more() {
            self.warned = true;
            let line = LINE.load(Relaxed);
            note(format!("warning: line {line}: the input goes on after the last value read"));
        }
    }

    /// Moves to the next token in `text`, counting lines. False if there is none.
    #[inline(always)]
    fn skip_blanks(&mut self) -> bool {
        while let Some(&byte) = self.text.as_bytes().get(self.position) {
            if !is_blank(byte) {
                return true;
            }
            if byte == b'\r' || byte == b'\n' && !self.after_carriage_return {
                LINE.store(LINE.load(Relaxed) + 1, Relaxed);
            }
            self.after_carriage_return = byte == b'\r';
            self.position += 1;
        }
        false
    }

    /// Moves to the next token, reads on until all of it is in `text`, and returns its length.
    #[cold]
    fn find_token(&mut self) -> usize {
        if self.is_empty() {
            fail_on_line("expected a value, found the end of the input");
        }
        let mut length = 0;
        loop {
            let rest = &self.text.as_bytes()[self.position + length..];
            match token_end(rest) {
                Some(end) if is_blank(rest[end]) => return length + end,
                Some(_) => fail_on_line("the input is not text; save it as UTF-8"),
                None => length += rest.len(),
            }
            if !self.refill() {
                return length;
            }
        }
    }

    /// Drops the text already read and waits for more. False at the end of the input.
    #[cold]
    fn refill(&mut self) -> bool {
        args::reject_undeclared();
        if self.ended {
            return false;
        }
        self.text.drain(..self.position);
        self.position = 0;
        self.read_bytes();
        self.encoding = self.encoding.or(Encoding::detect(&self.undecoded, self.ended));
        if let Some(encoding) = self.encoding {
            let mut taken = 0;
            while let count @ 1.. = encoding.decode(&self.undecoded[taken..], &mut self.text) {
                taken += count;
            }
            self.undecoded.drain(..taken);
        }
        if self.ended && !matches!(self.undecoded[..], [] | [CTRL_Z]) {
            self.text.push('\0');
        }
        true
    }

    fn read_bytes(&mut self) {
        let mut chunk = [0; CHUNK_BYTES];
        match io::stdin().read(&mut chunk) {
            Ok(count) => {
                self.undecoded.extend_from_slice(&chunk[..count]);
                self.bytes_read += count;
                self.ended = count == 0;
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => fail(&format!("cannot read the input: {error}")),
        }
        if self.bytes_read > MAX_BYTES {
            fail("the input is larger than 64 MiB");
        }
    }
}

impl Source<StdinLock<'static>> for Input {
    /// Never `None`: proconio would panic on it.
    #[inline(always)]
    fn next_token(&mut self) -> Option<&str> {
        let rest = &self.text.as_bytes()[self.position..];
        let length = match token_end(rest) {
            Some(end @ 1..) if is_blank(rest[end]) => end,
            _ => self.find_token(),
        };
        self.after_carriage_return = false;
        self.position += length;
        Some(&self.text[self.position - length..self.position])
    }

    #[inline(always)]
    fn is_empty(&mut self) -> bool {
        while !self.skip_blanks() {
            if !self.refill() {
                return true;
            }
        }
        false
    }
}

#[inline]
fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r' | CTRL_Z)
}

/// Finds the first space or control character, looking at eight bytes in each step.
#[inline]
fn token_end(bytes: &[u8]) -> Option<usize> {
    const ONES: u64 = u64::MAX / 0xFF;
    let mut start = 0;
    while let Some(Ok(word)) = bytes.get(start..start + 8).map(<[u8; 8]>::try_from) {
        // The subtraction sets the top bit of the first byte that is below `!`.
        let word = u64::from_le_bytes(word);
        let low = word.wrapping_sub(ONES * u64::from(b'!')) & !word & (ONES << 7);
        if low != 0 {
            return Some(start + low.trailing_zeros() as usize / 8);
        }
        start += 8;
    }
    bytes[start..].iter().position(|&byte| byte <= b' ').map(|end| start + end)
}
