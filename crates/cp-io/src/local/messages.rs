//! Errors that say what was expected, what was found, and on which line.

use crate::{LINE, decode, fail};
use std::any::type_name;
use std::env;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// How many line breaks the reader has taken from the input. It changes only under `LINE`'s lock.
static BREAKS: AtomicUsize = AtomicUsize::new(0);

pub fn count_lines(bytes: &[u8]) {
    let breaks = match bytes {
        [0xFE | 0xFF, ..] => breaks_in(decode(bytes).as_bytes()),
        _ if bytes.contains(&b'\r') => breaks_in(bytes),
        _ => bytes.ends_with(b"\n").into(),
    };
    BREAKS.store(BREAKS.load(Relaxed) + breaks, Relaxed);
}

fn breaks_in(text: &[u8]) -> usize {
    let breaks = text.iter().filter(|&&byte| byte == b'\n' || byte == b'\r').count();
    breaks - text.windows(2).filter(|pair| pair == b"\r\n").count()
}

/// The line on which `unread` starts. That is all that the reader has taken and not yet used.
pub fn line_number(unread: &str) -> usize {
    1 + BREAKS.load(Relaxed) - breaks_in(unread.as_bytes())
}

pub fn check_is_text(text: &str, unread: &str) {
    if text.bytes().any(|byte| byte < b' ' && byte != b'\t') {
        fail(&format!("line {}: the input is not text; save it as UTF-8", line_number(unread)));
    }
}

/// Ends the program if the latest token `is_bad`. `found` is that token, if the input had one.
pub fn explain(is_bad: bool, expected: impl FnOnce() -> String, found: Option<&str>) {
    if is_bad {
        let (line, at) = &*LINE.lock().unwrap();
        let (number, found) = match found {
            Some(token) => (line_number(&line[*at..]), quote(token)),
            None => (line_number(""), "the end of the input".into()),
        };
        fail(&format!("line {number}: expected {}, found {found}", expected()));
    }
}

/// Like [`explain`]. Only a token that is an integer needs to hear of the range.
pub fn explain_integer(is_bad: bool, range: &RangeInclusive<impl Display>, found: Option<&str>) {
    let expected = || {
        let digits = found.map_or("", |token| token.strip_prefix(['+', '-']).unwrap_or(token));
        if crate::token::are_digits(digits) {
            format!("an integer in {}..={}", range.start(), range.end())
        } else {
            "an integer".into()
        }
    };
    explain(is_bad, expected, found);
}

pub fn a_value_of<T>() -> String {
    format!("a value of type {}", type_name::<T>().rsplit("::").next().unwrap_or_default())
}

pub fn refuse_other_arguments(flag: &str) {
    let mut args = env::args_os().map(|arg| arg.to_string_lossy().into_owned());
    let program = args.next().unwrap_or_default();
    if let Some(other) = args.find(|arg| arg != flag) {
        let other = quote(&other);
        fail(&format!("unknown argument {other}; usage: {program} [{flag}] < input.txt"));
    }
}

/// Quotes `text` for a one-line message, shortened if it is long.
fn quote(text: &str) -> String {
    let shown: String = text.chars().take(24).collect();
    format!("{shown:?}{}", if shown == text { "" } else { "..." })
}
