//! Errors that say what was expected, what was found, and on which line.

use super::fail;
use super::saved::MINUS_SIGNS;
use crate::token::are_digits;
use std::any::type_name;
use std::env;
use std::fmt::Display;
use std::ops::RangeInclusive;

/// Ends the program over the latest token. `found` is that token, if the input had one.
pub fn refuse(expected: &str, found: Option<&str>) -> ! {
    let place = line_of(found).map(|number| format!("line {number}: ")).unwrap_or_default();
    let found = found.map_or("the end of the input".into(), quote);
    fail(&format!("{place}expected {expected}, found {found}"))
}

/// `None` if it did not come from stdin, but through `input! { from source, ... }`.
fn line_of(found: Option<&str>) -> Option<usize> {
    let reader = crate::reader();
    let plain = |text: &str| text.replace(MINUS_SIGNS, "-");
    match found {
        Some(token) => {
            let is_from_stdin = plain(&reader.text[..reader.position]).ends_with(&plain(token));
            is_from_stdin.then(|| reader.line_number_at(reader.position))
        }
        None => reader.progress.has_ended.then(|| reader.line_number_at(reader.text.len())),
    }
}

/// Only a token that is an integer needs to hear of the range.
pub fn refuse_integer<T: Display>(range: &RangeInclusive<T>, found: Option<&str>) -> ! {
    let digits = found.map_or("", |token| token.strip_prefix(['+', '-']).unwrap_or(token));
    if are_digits(digits) {
        refuse(&format!("an integer in {}..={}", range.start(), range.end()), found)
    }
    refuse("an integer", found)
}

pub fn refuse_value_of<T>(found: Option<&str>) -> ! {
    let name = type_name::<T>().rsplit("::").next().unwrap_or_default();
    refuse(&format!("a value of type {name}"), found)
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
