//! Errors that say what was expected, what was found, and on which line.

use super::fail;
use super::saved::MINUS_SIGNS;
use super::stdin::{line_number, progress};
use crate::LINE;
use std::any::type_name;
use std::env;
use std::fmt::Display;
use std::ops::RangeInclusive;

/// Ends the program if the latest token `is_bad`. `found` is that token, if the input had one.
pub fn explain(is_bad: bool, expected: impl FnOnce() -> String, found: Option<&str>) {
    if is_bad {
        let (line, at) = &*LINE.lock().unwrap();
        let place = line_of(found, line.split_at(*at)).map(|number| format!("line {number}: "));
        let found = found.map_or("the end of the input".into(), quote);
        fail(&format!("{}expected {}, found {found}", place.unwrap_or_default(), expected()));
    }
}

/// `None` if it did not come from stdin, but through `input! { from source, ... }`.
fn line_of(found: Option<&str>, (used, unread): (&str, &str)) -> Option<usize> {
    let Some(token) = found else {
        let has_ended = progress().has_ended;
        return has_ended.then(|| line_number(""));
    };
    let plain = |text: &str| text.replace(MINUS_SIGNS, "-");
    plain(used).ends_with(&plain(token)).then(|| line_number(unread))
}

/// Ends the program unless `value` is in `range`. Only a token that is an integer needs to hear of the range.
pub fn explain_integer<T: Display + Ord>(
    value: Option<T>,
    range: &RangeInclusive<T>,
    found: Option<&str>,
) {
    let expected = || {
        let digits = found.map_or("", |token| token.strip_prefix(['+', '-']).unwrap_or(token));
        if crate::token::are_digits(digits) {
            format!("an integer in {}..={}", range.start(), range.end())
        } else {
            "an integer".into()
        }
    };
    explain(!value.is_some_and(|value| range.contains(&value)), expected, found);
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
