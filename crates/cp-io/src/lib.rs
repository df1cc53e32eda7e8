// This file is the core: read a line, hand out its tokens, parse, print. The manual is `guide.md`.
// A submitted file leaves out whatever is marked `not(cp_bundle)`.

#![doc = include_str!("../guide.md")]
#![warn(missing_docs)]

mod buffer;
mod lines;
mod lists;
#[cfg(not(cp_bundle))]
mod local;
mod markers;
mod output;
mod side_channels;
#[cfg(test)]
mod tests;
mod token;

pub use lines::{has_more, line};
pub use lists::{answer_lines, print_lines};
pub use markers::{Digits, List, Parsed};
pub use output::Output;
#[doc(hidden)]
pub use proconio::input as proconio_input;
pub use proconio::marker::{Bytes, Chars, Isize1, Usize1};
#[doc(hidden)]
pub use proconio::source::{Readable, RuntimeReadable, Source};
pub use side_channels::{flag, note};
pub use token::{Times, Token, digits, int, token};

#[cfg(not(cp_bundle))]
pub use local::answer;
#[cfg(not(cp_bundle))]
use local::{stdin, stdout};

#[cfg(cp_bundle)]
pub use self::print as answer;
#[cfg(cp_bundle)]
use std::io::{stdin, stdout};

use std::io::{BufRead, BufWriter, StdinLock, Write};
use std::mem;
use std::sync::{Mutex, MutexGuard, OnceLock};

/// Declares variables and fills them from standard input, in [proconio]'s grammar.
///
/// ```no_run
/// use cp_io::{Int, List, Signed, input};
///
/// // Inside a tuple, a marker that has a comma needs an alias.
/// type Month = Int<1, 12>;
///
/// input! { year: Int<1900, 2100>, mut balances: List<Signed>, payday: (Month, Int) }
/// ```
#[macro_export]
macro_rules! input {
    () => {};
    ($($name:ident)+: with $reader:expr $(, $($rest:tt)*)?) => {
        let $($name)+ = $crate::RuntimeReadable::read($reader, &mut $crate::Tokens::default());
        $($crate::input! { $($rest)* })?
    };
    ($($name:ident)+: $kind:path $(, $($rest:tt)*)?) => {
        let $($name)+ = <$kind as $crate::Readable>::read(&mut $crate::Tokens::default());
        $($crate::input! { $($rest)* })?
    };
    (from $source:expr, $($declarations:tt)*) => {
        $crate::proconio_input! { from $source, $($declarations)* }
    };
    // Only arrays and tuples get this far, so most submitted files need none of proconio's macros.
    ($($declarations:tt)*) => {
        $crate::proconio_input! { from $crate::Tokens::default(), $($declarations)* }
    };
}

/// Declares a type that `input!` reads as an integer from `MIN` to `MAX`.
macro_rules! integer {
    ($(#[$doc:meta])* $name:ident: $int:ident, from $min:tt) => {
        $(#[$doc])*
        pub enum $name<const MIN: $int = $min, const MAX: $int = { $int::MAX }> {}

        impl<const MIN: $int, const MAX: $int> Readable for $name<MIN, MAX> {
            type Output = $int;

            fn read<R: BufRead, S: Source<R>>(source: &mut S) -> $int {
                let token = source.next_token();
                let number = token.and_then(|text| text.parse().ok());
                let valid = number.filter(|number| (MIN..=MAX).contains(number));
                #[cfg(not(cp_bundle))]
                if valid.is_none() {
                    local::refuse_integer(&(MIN..=MAX), token);
                }
                valid.unwrap_or_else(|| bad_input())
            }
        }
    };
}

integer! {
    /// A `u64` in `MIN..=MAX`. `Int<1>` is any positive one, and `Int` any at all.
    Int: u64, from 0
}
integer! {
    /// An `i64` in `MIN..=MAX`. `Signed` alone is any.
    Signed: i64, from { i64::MIN }
}
integer! {
    /// A `usize` in `MIN..=MAX`, for a length or an index. `Usize` alone is any.
    Usize: usize, from 0
}

/// Reads standard input a line at a time, as a dialogue needs.
struct Reader {
    /// The current line, and any further lines that have been looked at.
    text: String,
    /// Where the part of `text` that has not been read starts.
    position: usize,
    /// Where the last token in `text` ends.
    tokens_end: usize,
    /// The latest token. [`Tokens`] borrows this buffer, and gives it back.
    token: String,
    /// How many whole lines std's buffer holds. With none, a read may have to wait.
    lines_ready: usize,
    #[cfg(not(cp_bundle))]
    progress: local::Progress,
}

static READER: Mutex<Reader> = Mutex::new(Reader::new());

fn reader() -> MutexGuard<'static, Reader> {
    READER.lock().unwrap()
}

impl Reader {
    const fn new() -> Self {
        Self {
            text: String::new(),
            position: 0,
            tokens_end: 0,
            token: String::new(),
            lines_ready: 0,
            #[cfg(not(cp_bundle))]
            progress: local::Progress::new(),
        }
    }

    /// Like the methods below, it returns `None` at the end of the input.
    fn read_token(&mut self) -> Option<()> {
        while self.position >= self.tokens_end {
            self.read_line()?;
        }
        let rest = self.text[self.position..].trim_start_matches(is_blank);
        let length = rest.find(is_blank).unwrap_or(rest.len());
        self.token.clear();
        self.token.push_str(&rest[..length]);
        self.position = self.text.len() - rest.len() + length;
        #[cfg(not(cp_bundle))]
        self.tidy_token();
        Some(())
    }

    fn read_line(&mut self) -> Option<()> {
        self.text.clear();
        (self.position, self.tokens_end) = (0, 0);
        self.append_line()?;
        self.tokens_end = self.text.trim_end_matches(is_blank).len();
        Some(())
    }

    fn append_line(&mut self) -> Option<()> {
        let mut input = stdin().lock();
        #[cfg(not(cp_bundle))]
        let mut input = self.progress.watch(&mut input);
        if self.lines_ready == 0 {
            flush_output();
            let ready = input.fill_buf().unwrap_or_else(|_| bad_input());
            if ready.is_empty() {
                return None;
            }
            self.lines_ready = ready.iter().filter(|&&byte| byte == b'\n').count();
        }
        self.lines_ready = self.lines_ready.saturating_sub(1);
        let length = input.read_line(&mut self.text).unwrap_or_else(|_| bad_input());
        (length > 0).then_some(())
    }
}

/// What `input!` reads from. It holds the latest token, so that the reader is not locked while the
/// caller's code runs.
#[doc(hidden)]
#[derive(Default)]
pub struct Tokens {
    latest: String,
}

impl Source<StdinLock<'static>> for Tokens {
    fn next_token(&mut self) -> Option<&str> {
        let mut reader = reader();
        reader.read_token()?;
        mem::swap(&mut self.latest, &mut reader.token);
        Some(&self.latest)
    }

    fn next_token_unwrap(&mut self) -> &str {
        let token = self.next_token();
        #[cfg(not(cp_bundle))]
        if token.is_none() {
            local::refuse("a value", None);
        }
        token.filter(|token| is_text(token)).unwrap_or_else(|| bad_input())
    }

    fn is_empty(&mut self) -> bool {
        !reader().has_token()
    }
}

impl Drop for Tokens {
    fn drop(&mut self) {
        reader().token = mem::take(&mut self.latest);
    }
}

/// Besides spaces: Ctrl-Z, a byte-order mark, and a space of no width.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\x1A' | '\u{FEFF}' | '\u{200B}')
}

/// A NUL shows UTF-16 with no byte-order mark, and a `\r` an old Mac's lines. A number needs no
/// such check, as it would not parse.
fn is_text(text: &str) -> bool {
    !text.contains('\0') && !text.contains('\r')
}

/// An [`Output`] sets this, so that a submitted file that has none needs none of its code.
static OUTPUT_FLUSHER: OnceLock<fn()> = OnceLock::new();

fn flush_output() {
    if let Some(flush) = OUTPUT_FLUSHER.get() {
        flush();
    }
}

/// Prints a value and a newline, at once. For many thousands of lines, [`Output`] is faster.
///
/// A closed pipe ends the program quietly. Any other failed write is reported, with exit code 2.
pub fn print(value: impl std::fmt::Display) {
    flush_output();
    let mut output = BufWriter::new(stdout());
    writeln!(output, "{value}").unwrap();
    output.flush().unwrap();
}

fn bad_input() -> ! {
    eprintln!("bad input");
    std::process::exit(2)
}
