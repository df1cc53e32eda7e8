// This file is the core: read a line, decode it, hand out its tokens, parse, print. The manual
// is `guide.md`. A submitted file leaves out whatever is marked `not(cp_bundle)`.

#![doc = include_str!("../guide.md")]
#![warn(missing_docs)]

mod buffer;
mod lines;
#[cfg(not(cp_bundle))]
mod local;
mod markers;
mod output;
mod side_channels;
#[cfg(test)]
mod tests;
mod token;

pub use lines::{has_more, line};
pub use markers::{Digits, List, Parsed};
pub use output::{Output, answer_lines, print_lines};
pub use proconio::marker::{Bytes, Chars, Isize1, Usize1};
#[doc(hidden)]
pub use proconio::{input as proconio_input, source as proconio_source};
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

use proconio::source::{Readable, Source};
use std::io::{BufRead, Read, StdinLock, Write, stderr};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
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
        let tokens = &mut $crate::Tokens::default();
        let $($name)+ = $crate::proconio_source::RuntimeReadable::read($reader, tokens);
        $crate::input! { $($($rest)*)? }
    };
    ($($name:ident)+: $kind:path $(, $($rest:tt)*)?) => {
        let tokens = &mut $crate::Tokens::default();
        let $($name)+ = <$kind as $crate::proconio_source::Readable>::read(tokens);
        $crate::input! { $($($rest)*)? }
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
                let value = value.filter(|n| (MIN..=MAX).contains(n));
                #[cfg(not(cp_bundle))]
                local::explain_integer(value.is_none(), &(MIN..=MAX), token);
                value.unwrap_or_else(|| fail("bad input"))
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

/// The line being read, and where its unread part starts.
static LINE: Mutex<(String, usize)> = Mutex::new((String::new(), 0));

/// A task that uses the output buffer sets this, to have it emptied in time.
static FLUSH_BUFFER: OnceLock<fn()> = OnceLock::new();

/// Whether std's buffer has no whole line left, so that the next read may have to wait.
static MAY_WAIT: AtomicBool = AtomicBool::new(true);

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
        // Bytes are quicker to pass than characters, and nearly every token is all plain ASCII.
        let plain = rest.bytes().take_while(u8::is_ascii_graphic).count();
        let length = rest[plain..].find(is_blank).map_or(rest.len(), |n| plain + n);
        *at = line.len() - rest.len() + length;
        rest[..length].clone_into(&mut self.0);
        if length > plain {
            #[cfg(not(cp_bundle))]
            local::check_is_text(&self.0, &line[*at..]);
            tidy(&mut self.0);
        }
        Some(&self.0)
    }

    fn next_token_unwrap(&mut self) -> &str {
        let token = self.next_token();
        #[cfg(not(cp_bundle))]
        local::explain(token.is_none(), || "a value".into(), None);
        token.unwrap_or_else(|| fail("bad input"))
    }

    fn is_empty(&mut self) -> bool {
        !lines::has_token()
    }
}

#[inline]
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\x1A' | '\u{FEFF}' | '\u{200B}')
}

/// Refuses what is not text, and gives a number that was pasted as `−5` or `–5` a plain minus.
fn tidy(token: &mut String) {
    let plain = token.replace(['\u{2212}', '\u{2013}'], "-");
    if token.contains(|c| c < ' ') {
        fail("bad input");
    } else if plain.ends_with(char::is_numeric) && plain.parse::<f64>().is_ok() {
        *token = plain;
    }
}

/// The next line with its ending, or all of a UTF-16 file. `None` at the end of the input.
fn read_line() -> Option<String> {
    if MAY_WAIT.load(Relaxed) {
        flush();
    }
    let (mut input, mut bytes) = (stdin().lock(), Vec::with_capacity(64));
    let ready = input.fill_buf().unwrap_or_default();
    let last_break = ready.iter().rposition(|&byte| byte == b'\n');
    input.read_until(b'\n', &mut bytes).unwrap();
    MAY_WAIT.store(last_break < Some(bytes.len()), Relaxed);
    if matches!(bytes.first()?, 0xFE | 0xFF) {
        input.read_to_end(&mut bytes).unwrap();
    }
    #[cfg(not(cp_bundle))]
    local::count_lines(&bytes);
    Some(String::from_utf8(bytes).unwrap_or_else(|bad| decode(bad.as_bytes())))
}

/// Decodes what is not UTF-8. Whatever is not text becomes a NUL, which is refused if it is read.
fn decode(bytes: &[u8]) -> String {
    let unit = |pair: &[u8]| match (bytes[0], pair) {
        (0xFF, &[low, high]) | (0xFE, &[high, low]) => u16::from_le_bytes([low, high]),
        (_, [0x1A]) => 0x1A,
        _ => 0,
    };
    if matches!(bytes, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
        let characters = char::decode_utf16(bytes.chunks(2).map(unit));
        return characters.map(|c| c.unwrap_or('\0')).collect();
    }
    // 0xA0 is the no-break space in every Windows code page.
    bytes.iter().map(|&b| if b < 0x80 || b == 0xA0 { b as char } else { '\0' }).collect()
}

/// Prints a value and a newline, at once. For many thousands of lines, [`Output`] is faster.
///
/// A closed pipe ends the program quietly. Any other failed write is reported, with exit code 2.
pub fn print(value: impl std::fmt::Display) {
    FLUSH_BUFFER.get().into_iter().for_each(|flush| flush());
    stdout().write_all(format!("{value}\n").as_bytes()).unwrap();
}

/// Sends what has been printed, so that the other side of a dialogue can answer it.
fn flush() {
    FLUSH_BUFFER.get().into_iter().for_each(|flush| flush());
    // `print!("n = ")` leaves its text in std's buffer. Other threads do not flush that, as they
    // would wait for ever if `main` holds `stdout().lock()`.
    if std::thread::current().name() == Some("main") {
        stdout().flush().unwrap();
    }
}

fn fail(message: &str) -> ! {
    #[cfg(not(cp_bundle))]
    buffer::flush();
    let _ = writeln!(stderr(), "{message}");
    std::process::exit(2)
}
