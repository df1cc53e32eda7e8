//! Errors that say what was expected, what was found, and on which line.

use super::{fail, lines_read};
use crate::IS_READING;
use crate::token::are_digits;
use std::any::type_name;
use std::cell::Cell;
use std::env;
use std::fmt::Display;
use std::ops::RangeInclusive;

/// Stops with an error about the latest token. `found` is `None` if the input has ended.
pub fn refuse(expected: &str, found: Option<&str>) -> ! {
    // `input! { from source, ... }` does not read stdin, so its line number is not known.
    let is_from_stdin = IS_READING.with(Cell::get);
    let place = if is_from_stdin { format!("line {}: ", lines_read().max(1)) } else { "".into() };
    let found = found.map_or("the end of the input".into(), quote);
    fail(&format!("{place}expected {expected}, found {found}"))
}

/// The message gives the range only if the token is an integer.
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
