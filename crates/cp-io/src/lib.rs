// This file is the core: it reads a line, splits it into tokens, parses them, and prints.
// A submitted file leaves out everything that is marked `not(cp_bundle)`. The manual is `guide.md`.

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
use local::stdout;

#[cfg(cp_bundle)]
pub use self::print as answer;
#[cfg(cp_bundle)]
use std::io::{stdin, stdout};

use std::cell::Cell;
use std::io::{BufRead, BufWriter, StdinLock, Write};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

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
        let $($name)+ = $crate::RuntimeReadable::read($reader, &mut $crate::lock_reader());
        $($crate::input! { $($rest)* })?
    };
    ($($name:ident)+: $kind:path $(, $($rest:tt)*)?) => {
        let $($name)+ = <$kind as $crate::Readable>::read(&mut $crate::lock_reader());
        $($crate::input! { $($rest)* })?
    };
    (from $source:expr, $($declarations:tt)*) => {
        $crate::proconio_input! { from $source, $($declarations)* }
    };
    // Only arrays and tuples get this far, so most submitted files need none of proconio's macros.
    // `@from` borrows the lock. The public `from` would keep it until the caller's block ends.
    ($($declarations:tt)*) => {
        let mut lock = $crate::lock_reader();
        $crate::proconio_input! { @from [&mut lock] @rest $($declarations)* }
        ::std::mem::drop(lock);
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
    /// A `u64` in `MIN..=MAX`. `Int<1>` accepts any positive `u64`, and `Int` alone accepts 0 too.
    Int: u64, from 0
}
integer! {
    /// An `i64` in `MIN..=MAX`. `Signed` alone accepts any `i64`.
    Signed: i64, from { i64::MIN }
}
integer! {
    /// A `usize` in `MIN..=MAX`, for a length or an index. `Usize` alone accepts any `usize`.
    Usize: usize, from 0
}

/// Reads standard input a line at a time, as a dialogue needs.
struct Reader {
    /// The current line. `has_more` may put the blank lines that it skipped in front of it.
    line: String,
    /// Where the unread part of `line` starts.
    position: usize,
    #[cfg(not(cp_bundle))]
    input: local::Input,
}

impl Reader {
    /// Replaces the current line with the next. Returns `None` at the end of the input.
    fn read_line(&mut self) -> Option<()> {
        self.line.clear();
        self.position = 0;
        #[cfg(not(cp_bundle))]
        self.input.read_line(&mut self.line);
        #[cfg(cp_bundle)]
        run(&BEFORE_READING);
        #[cfg(cp_bundle)]
        stdin().read_line(&mut self.line).unwrap_or_else(|_| bad_input());
        (!self.line.is_empty()).then_some(())
    }
}

#[cfg(cp_bundle)]
static READER: Mutex<Reader> = Mutex::new(Reader { line: String::new(), position: 0 });
#[cfg(not(cp_bundle))]
static READER: Mutex<Reader> =
    Mutex::new(Reader { line: String::new(), position: 0, input: local::Input::new() });

// Whether this thread holds a `ReaderLock`. Waiting for a second one would never end.
thread_local! {
    static IS_READING: Cell<bool> = const { Cell::new(false) };
}

/// What `input!` reads from. One lock serves a whole variable, even a long list.
#[doc(hidden)]
pub struct ReaderLock(MutexGuard<'static, Reader>);

#[doc(hidden)]
#[inline]
pub fn lock_reader() -> ReaderLock {
    let was_reading = IS_READING.with(|flag| flag.replace(true));
    assert!(!was_reading, "cannot start a read inside another `input!`");
    // A parser that panics leaves the reader in a good state.
    ReaderLock(READER.lock().unwrap_or_else(PoisonError::into_inner))
}

impl Drop for ReaderLock {
    #[inline]
    fn drop(&mut self) {
        IS_READING.with(|flag| flag.set(false));
    }
}

impl Source<StdinLock<'static>> for ReaderLock {
    fn next_token(&mut self) -> Option<&str> {
        let reader = &mut *self.0;
        let start = loop {
            match reader.line[reader.position..].find(|c| !is_blank(c)) {
                Some(offset) => break reader.position + offset,
                None => reader.read_line()?,
            }
        };
        let token = reader.line[start..].split(is_blank).next()?;
        reader.position = start + token.len();
        #[cfg(not(cp_bundle))]
        let token = reader.input.clean(token);
        Some(token)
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
        !self.0.has_token()
    }
}

/// Reads `count` values. `collect` would allocate for all of them first, even if `count` is absurd.
fn read_many<T>(count: u64, mut read: impl FnMut() -> T) -> Vec<T> {
    let mut values = Vec::new();
    for _ in 0..count {
        values.push(read());
    }
    values
}

/// Whether `c` separates tokens. The three characters that are named are Ctrl-Z, the byte-order
/// mark and the zero-width space. The first test is there only for speed.
fn is_blank(c: char) -> bool {
    !c.is_ascii_graphic() && (c.is_whitespace() || matches!(c, '\x1A' | '\u{FEFF}' | '\u{200B}'))
}

/// A NUL means that the file is UTF-16 with no byte-order mark. A `\r` means that it has the line
/// endings of an old Mac. A number needs no such check, because it would not parse.
fn is_text(text: &str) -> bool {
    !text.contains('\0') && !text.contains('\r')
}

// Only an `Output` sets these hooks, so a submitted file without one needs none of its code.
static BEFORE_READING: OnceLock<fn()> = OnceLock::new();
static BEFORE_PRINTING: OnceLock<fn()> = OnceLock::new();

fn run(hook: &OnceLock<fn()>) {
    if let Some(function) = hook.get() {
        function();
    }
}

/// Prints a value and a newline, at once. For many thousands of lines, [`Output`] is faster.
///
/// A closed pipe ends the program quietly. Any other failed write is reported, with exit code 2.
pub fn print(value: impl std::fmt::Display) {
    run(&BEFORE_PRINTING);
    let mut output = BufWriter::new(stdout());
    writeln!(output, "{value}").unwrap();
    output.flush().unwrap();
}

fn bad_input() -> ! {
    eprintln!("bad input");
    std::process::exit(2)
}
