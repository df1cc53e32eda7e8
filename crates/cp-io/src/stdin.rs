//! The one reader on standard input, and proconio's view of it.

use crate::error::fail;
use crate::reader::{Reader, take};
use proconio::source::Source;
use std::cell::Cell;
use std::io::{self, IsTerminal, StdinLock};
use std::sync::{Mutex, MutexGuard};

type Stdin = Reader<fn(&mut Vec<u8>) -> io::Result<usize>>;

static STDIN: Mutex<Stdin> = Mutex::new(Reader::new(|bytes| take(io::stdin().lock(), bytes)));

/// The lock is never held while a caller's code runs, so that code may read and print too.
#[inline]
pub fn reader() -> MutexGuard<'static, Stdin> {
    STDIN.lock().unwrap()
}

fn ended(expected: &str) -> ! {
    fail(&reader().place(&format!("expected {expected}, found the end of the input")))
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
    let mut reader = reader();
    if reader.taken == 0 {
        reader.refill(true);
    }
    reader.sees_token() || (reader.ready > 0 || !io::stdin().is_terminal()) && reader.has_token()
}

/// Reads a line as it is, without its ending.
///
/// After `input!` has read a line's last value, this is the next line. If values are left, it is
/// the rest of the line, from the first of them. The end of the input is an error, with exit code 2.
pub fn line() -> String {
    let line = reader().line().map(String::from);
    line.unwrap_or_else(|| ended("a line"))
}

/// What `input!` reads from. It holds a copy of the latest token.
pub struct Tokens(String);

thread_local! {
    // The memory of the last `Tokens`, so that an `input!` in a loop allocates nothing.
    static SPARE: Cell<String> = const { Cell::new(String::new()) };
}

impl Default for Tokens {
    #[inline]
    fn default() -> Self {
        Self(SPARE.with(Cell::take))
    }
}

impl Drop for Tokens {
    #[inline]
    fn drop(&mut self) {
        SPARE.with(|spare| spare.set(std::mem::take(&mut self.0)));
    }
}

impl Source<StdinLock<'static>> for Tokens {
    #[inline]
    fn next_token(&mut self) -> Option<&str> {
        let mut reader = reader();
        let token = reader.token()?;
        self.0.clear();
        self.0 += token;
        if !token.is_ascii() {
            let number = token.replace(['\u{2212}', '\u{2013}'], "-");
            if number.ends_with(|c: char| c.is_ascii_digit()) && number.parse::<f64>().is_ok() {
                self.0 = number;
            }
        }
        Some(&self.0)
    }

    fn next_token_unwrap(&mut self) -> &str {
        self.next_token().unwrap_or_else(|| ended("a value"))
    }

    fn is_empty(&mut self) -> bool {
        !reader().has_token()
    }
}
