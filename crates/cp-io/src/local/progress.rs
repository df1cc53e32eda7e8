//! Stands between the reader and `std::io::stdin`: decodes the input, counts its lines, and caps it.

use super::{fail, fail_as_not_text, saved, stdout};
use std::io::{self, BufRead, ErrorKind, IsTerminal, Read, Write};
use std::sync::OnceLock;

const MOST_BYTES: usize = 64 << 20;

/// How far the reader has come.
pub struct Progress {
    pub has_ended: bool,
    pub lines_given: usize,
    bytes_taken: usize,
    /// A copy of what std's buffer was last filled with, as a look at that buffer may wait.
    buffered: Vec<u8>,
    /// How much of that copy has not been taken.
    bytes_ahead: usize,
}

pub struct Watched<'a, R> {
    input: &'a mut R,
    progress: &'a mut Progress,
}

impl Progress {
    pub const fn new() -> Self {
        Self {
            has_ended: false,
            lines_given: 0,
            bytes_taken: 0,
            buffered: Vec::new(),
            bytes_ahead: 0,
        }
    }

    pub fn watch<'a, R: BufRead>(&'a mut self, input: &'a mut R) -> Watched<'a, R> {
        Watched { input, progress: self }
    }

    /// The input that has arrived, and has not been taken.
    pub fn ahead(&self) -> &[u8] {
        &self.buffered[self.buffered.len() - self.bytes_ahead..]
    }
}

impl<R: BufRead> BufRead for Watched<'_, R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        let Self { input, progress } = self;
        // A terminal says only once that the input has ended, and would then wait again.
        if progress.has_ended && is_terminal() {
            return Ok(&[]);
        }
        if progress.bytes_ahead == 0 {
            show_prompt();
        }
        loop {
            match input.fill_buf() {
                Ok(ready) => {
                    if ready.len() != progress.bytes_ahead {
                        ready.clone_into(&mut progress.buffered);
                        progress.bytes_ahead = ready.len();
                    }
                    progress.has_ended = ready.is_empty();
                    return Ok(progress.ahead());
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => fail(&format!("cannot read the input: {error}")),
            }
        }
    }

    fn consume(&mut self, count: usize) {
        self.input.consume(count);
        self.progress.bytes_ahead -= count;
        self.progress.bytes_taken += count;
        if self.progress.bytes_taken > MOST_BYTES {
            fail("the input is larger than 64 MiB");
        }
    }
}

impl<R: BufRead> Watched<'_, R> {
    /// Like std's, but it appends all of a file in UTF-16, or with an old Mac's endings, at once.
    pub fn read_line(&mut self, text: &mut String) -> io::Result<usize> {
        let start = text.len();
        let is_first = self.progress.bytes_taken == 0;
        let is_utf16 = is_first && saved::may_be_utf16(self.fill_buf()?);
        if is_utf16 {
            let mut file = Vec::new();
            self.read_to_end(&mut file)?;
            *text += &saved::from_utf16(&file).unwrap_or_else(|| fail_as_not_text(1));
        } else if BufRead::read_line(self, text).is_err() {
            fail_as_not_text(self.progress.lines_given + 1);
        }
        if is_first && text[start..].starts_with('\u{FEFF}') {
            text.remove(start);
        }
        if is_utf16 || saved::has_a_lone_return(&text[start..]) {
            let lines = saved::with_plain_endings(&text[start..]);
            text.replace_range(start.., &lines);
            self.progress.lines_given += lines.lines().count();
        } else if text.len() > start {
            self.progress.lines_given += 1;
        }
        Ok(text.len() - start)
    }
}

impl<R: BufRead> Read for Watched<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

pub fn is_terminal() -> bool {
    static ANSWER: OnceLock<bool> = OnceLock::new();
    *ANSWER.get_or_init(|| io::stdin().is_terminal())
}

/// `print!("n = ")` leaves its text in std's buffer. Other threads do not flush that, as they would
/// wait for ever if `main` holds `stdout().lock()`.
fn show_prompt() {
    if std::thread::current().name() == Some("main") {
        stdout().flush().unwrap();
    }
}
