//! Splits input into tokens and lines. It takes a line at a time, and only when it needs one.

use crate::decode::decode;
use crate::error::fail;
use std::io::{self, BufRead, ErrorKind};

#[cfg(test)]
mod tests;

/// Moves the rest of a line, or as much of it as `input` has ready, to `bytes`. Returns how many
/// more bytes are ready.
#[inline]
pub fn take(mut input: impl BufRead, bytes: &mut Vec<u8>) -> io::Result<usize> {
    let ready = input.fill_buf()?;
    // With no early exit inside a block, the compiler checks all of its bytes at once.
    let blocks = ready
        .chunks_exact(32)
        .take_while(|block| block.iter().fold(true, |all, &b| all & (b != b'\n')));
    let start = 32 * blocks.count();
    let taken =
        ready[start..].iter().position(|&b| b == b'\n').map_or(ready.len(), |end| start + end + 1);
    let left = ready.len() - taken;
    bytes.extend_from_slice(&ready[..taken]);
    input.consume(taken);
    Ok(left)
}

pub struct Reader<Take> {
    /// Calls [`take`] on the input. Owning standard input instead would lock all others out.
    take: Take,
    /// The line before, whose memory serves for the next.
    spare: String,
    text: String,
    /// Where the unread part of `text` starts, and how far it is known to be blank.
    at: usize,
    next: usize,
    /// Whether a token has been read from the line that `at` is in.
    mid_line: bool,
    /// The numbers of the lines that `at` and `next` are in.
    at_line: usize,
    next_line: usize,
    /// How many bytes have been taken, and how many more can be without waiting.
    pub taken: usize,
    pub ready: usize,
    ended: bool,
}

impl<Take> Reader<Take> {
    pub const fn new(take: Take) -> Self {
        Self {
            take,
            spare: String::new(),
            text: String::new(),
            at: 0,
            next: 0,
            mid_line: false,
            at_line: 1,
            next_line: 1,
            taken: 0,
            ready: 0,
            ended: false,
        }
    }
}

impl<Take: FnMut(&mut Vec<u8>) -> io::Result<usize>> Reader<Take> {
    /// Whether a token follows in what has been taken so far.
    #[inline]
    pub fn sees_token(&mut self) -> bool {
        // Bytes are quicker to skip than characters, and nearly always enough.
        while let Some(&byte) = self.text.as_bytes().get(self.next) {
            self.next += match byte {
                b'!'..=b'~' => return true,
                b' ' => 1,
                b'\n' | b'\r' => {
                    let is_half = byte == b'\r' && self.text[self.next..].starts_with("\r\n");
                    self.next_line += usize::from(!is_half);
                    1
                }
                _ => match self.text[self.next..].chars().next() {
                    Some(c) if is_blank(c) => c.len_utf8(),
                    _ => return true,
                },
            };
        }
        false
    }

    /// Leaves blank lines for [`Self::line`].
    pub fn has_token(&mut self) -> bool {
        while !self.sees_token() {
            // Keeping all that was read before would fill the memory.
            self.text.drain(..self.at);
            (self.at, self.next) = (0, self.next - self.at);
            if !self.refill(true) {
                return false;
            }
        }
        true
    }

    #[inline]
    pub fn token(&mut self) -> Option<&str> {
        while !self.sees_token() {
            if !self.refill(false) {
                return None;
            }
        }
        Some(self.read_to(is_blank))
    }

    /// The rest of the current line, or the next line if tokens have used this one up.
    pub fn line(&mut self) -> Option<&str> {
        let is_break = |c| c == '\n' || c == '\r';
        let rest = &self.text[self.at..];
        let rest = rest.trim_start_matches(|c| self.mid_line && is_blank(c) && !is_break(c));
        let below =
            rest.strip_prefix("\r\n").or(rest.strip_prefix(is_break)).filter(|_| self.mid_line);
        self.at = self.text.len() - below.unwrap_or(rest).len();
        (self.next, self.next_line) = (self.at, self.at_line + usize::from(below.is_some()));
        if self.at == self.text.len() {
            self.refill(false);
        }
        let has_line = !matches!(&self.text[self.at..], "" | "\x1A");
        if has_line { Some(self.read_to(|c| is_break(c) || c == '\x1A')) } else { None }
    }

    /// Stops before the character that ends the text, even if that also ends the line.
    #[inline]
    fn read_to(&mut self, is_end: impl Fn(char) -> bool) -> &str {
        let start = self.next;
        let (bytes, mut end) = (self.text.as_bytes(), start);
        while matches!(bytes.get(end), Some(b'!'..=b'~')) {
            end += 1;
        }
        // Nearly every token is plain ASCII up to its end.
        if !bytes.get(end).is_some_and(|&b| matches!(b, b' ' | b'\n') && is_end(b.into())) {
            for c in self.text[end..].chars().take_while(|&c| !is_end(c)) {
                if c < ' ' && c != '\t' {
                    fail(&self.place("the input is not text; save it as UTF-8"));
                }
                end += c.len_utf8();
            }
        }
        (self.at, self.next, self.at_line, self.mid_line) = (end, end, self.next_line, true);
        &self.text[start..end]
    }

    /// Takes the next line, to follow `text` or to replace it. False at the end of the input.
    pub fn refill(&mut self, keep: bool) -> bool {
        // A file that starts with 0xFE or 0xFF is UTF-16, and is taken whole.
        let mut bytes = std::mem::take(&mut self.spare).into_bytes();
        bytes.clear();
        while !self.ended && !matches!(bytes[..], [b'\n'] | [..=0xFD, .., b'\n']) {
            if self.ready == 0 {
                crate::output::flush();
            }
            let before = bytes.len();
            match (self.take)(&mut bytes) {
                Ok(ready) => (self.ready, self.ended) = (ready, bytes.len() == before),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => fail(&format!("cannot read the input: {error}")),
            }
            if self.taken + bytes.len() > 64 << 20 {
                fail("the input is larger than 64 MiB");
            }
        }
        if bytes.is_empty() {
            return false;
        }
        let is_start = self.taken == 0;
        self.taken += bytes.len();
        let mut fresh = decode(bytes);
        if is_start && fresh.starts_with('\u{FEFF}') {
            fresh.remove(0);
        }
        if keep && !is_start {
            self.text += &fresh;
        } else {
            self.spare = std::mem::replace(&mut self.text, fresh);
            (self.at, self.next) = (0, 0);
        }
        true
    }

    /// Puts the number of the line last looked at before `message`.
    pub fn place(&self, message: &str) -> String {
        format!("line {}: {message}", self.next_line)
    }
}

#[inline(always)]
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\x1A' | '\u{FEFF}' | '\u{200B}')
}
