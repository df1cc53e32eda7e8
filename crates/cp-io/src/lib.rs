// This file is the core: read a line, hand out its tokens, parse, print. The manual
// is `guide.md`. A submitted file leaves out whatever is marked `not(cp_bundle)`.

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

use std::io::{BufRead, StdinLock, Write};
use std::sync::{Mutex, OnceLock};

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
                let value = token.and_then(|text| text.parse().ok());
                #[cfg(not(cp_bundle))]
                local::explain_integer(value, &(MIN..=MAX), token);
                value.filter(|n| (MIN..=MAX).contains(n)).unwrap_or_else(|| bad_input())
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

/// The line being read, and where its unread part starts. [`has_more`] may add the lines that it
/// has looked at, each after a `\n`.
static LINE: Mutex<(String, usize)> = Mutex::new((String::new(), 0));

/// An [`Output`] sets this, to be emptied in time. It is given the input if that is to be read.
static FLUSH_OUTPUT: OnceLock<fn(Option<&mut dyn BufRead>)> = OnceLock::new();

/// What `input!` reads from. It holds a copy of the latest token, so that no lock is held while
/// the caller's code runs.
#[doc(hidden)]
#[derive(Default)]
pub struct Tokens(String);

impl Source<StdinLock<'static>> for Tokens {
    #[inline]
    fn next_token(&mut self) -> Option<&str> {
        let (line, at) = &mut *LINE.lock().unwrap();
        while line[*at..].chars().all(is_blank) {
            (*line, *at) = (read_line()?, 0);
        }
        let rest = line[*at..].trim_start_matches(is_blank);
        rest.split(is_blank).next()?.clone_into(&mut self.0);
        *at = line.len() - rest.len() + self.0.len();
        #[cfg(not(cp_bundle))]
        local::tidy(&mut self.0, &line[*at..]);
        Some(&self.0)
    }

    fn next_token_unwrap(&mut self) -> &str {
        let token = self.next_token();
        #[cfg(not(cp_bundle))]
        local::explain(token.is_none(), || "a value".into(), None);
        token.filter(|token| is_text(token)).unwrap_or_else(|| bad_input())
    }

    fn is_empty(&mut self) -> bool {
        !lines::has_token()
    }
}

#[inline]
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\x1A' | '\u{FEFF}' | '\u{200B}')
}

/// A NUL shows UTF-16 with no byte-order mark, and a `\r` an old Mac's lines. A number needs no
/// such check, as it would not parse.
fn is_text(text: &str) -> bool {
    !text.contains('\0') && !text.contains('\r')
}

/// The next line without its ending, or `None` at the end of the input.
fn read_line() -> Option<String> {
    let mut input = stdin().lock();
    FLUSH_OUTPUT.get().iter().for_each(|flush| flush(Some(&mut input)));
    Some(input.lines().next()?.unwrap_or_else(|_| bad_input()))
}

/// Prints a value and a newline, at once. For many thousands of lines, [`Output`] is faster.
///
/// A closed pipe ends the program quietly. Any other failed write is reported, with exit code 2.
pub fn print(value: impl std::fmt::Display) {
    FLUSH_OUTPUT.get().iter().for_each(|flush| flush(None));
    stdout().write_all(format!("{value}\n").as_bytes()).unwrap();
}

fn bad_input() -> ! {
    eprintln!("bad input");
    std::process::exit(2)
}
